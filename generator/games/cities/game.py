"""What Lost Cities offers. Its deck and its box are drawn as the card games' shared parts."""

from dataclasses import replace
from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Sheets, Stack
from generator.components.rulebook.book import rulebook
from generator.games.cities import preview
from generator.games.cities.design import (
    PRESETS,
    ROUND_ENDS,
    WAGER_RULES,
    CitiesDesign,
    read,
    standard_design,
)
from generator.games.cities.engine import ENGINE
from generator.games.cities.engine.referee import CitiesReplay
from generator.games.cities.engine.round import PLAYERS
from generator.games.cities.parts import aid, board
from generator.games.cities.parts.rulebook import book
from generator.games.expeditions.box import expedition_box
from generator.games.expeditions.cards import deck_back, deck_pieces
from generator.games.expeditions.preview import deck_settings, suit_names, tile, told
from generator.games.expeditions.small_cards import DrawnSeat, tableau_faces
from generator.games.expeditions.suits import alike_suits
from generator.games.game import Game
from generator.messages import Message
from generator.scene.pages import Face


def cards(edition: Edition[CitiesDesign]) -> Stack:
    return Stack(edition.options.card, deck_pieces(edition), is_deck=True)


def box(edition: Edition[CitiesDesign]) -> Sheets:
    """It holds the deck and each player's reference card."""
    players = edition.say("box_players", count=PLAYERS)
    return expedition_box(edition, len(edition.design.deck.cards), PLAYERS, players)


def game_faces(edition: Edition[CitiesDesign], replay: CitiesReplay) -> list[Face]:
    """Each round of a recorded match, laid out with the real cards."""
    edition, faces = edition.varied(replay.design), []
    for number, round_ in enumerate(replay.rounds, 1):
        seats = [
            DrawnSeat(
                own, total, edition.say("game_hand", score=-round_.penalty(seat)), sorted(round_.hands[seat])
            )
            for seat, (own, total) in enumerate(zip(round_.table.expeditions, round_.scores(), strict=True))
        ]
        faces += tableau_faces(edition, edition.say("game_round", number=number), seats)
    return faces or tableau_faces(edition, edition.say("game_round", number=1), [])


def notes(design: CitiesDesign) -> list[Message]:
    rules = design.rules
    # Players agree on the number of rounds under any rules.
    usual = replace(standard_design().presets[rules.preset], rounds=rules.rounds)
    kept = "follows" if rules == usual and design.has_published_deck else "changes"
    return [Message(f"cities.{kept}_{rules.preset}")]


GAME = Game[CitiesDesign](
    read=read,
    parts={
        "cards": cards,
        "board": board.board,
        "score": aid.score,
        "aid": aid.aid,
        "rules": partial(rulebook, book_of=book),
        "box": box,
    },
    engine=ENGINE,
    presets=PRESETS,
    checks=[alike_suits],
    notes=notes,
    draw_replay=game_faces,
    back=deck_back,
    tile=tile,
    settings=partial(deck_settings, preset=PRESETS, round_end=ROUND_ENDS, wagers=WAGER_RULES),
    names=suit_names,
    tell_proof=partial(told, preview.proof_steps),
)
