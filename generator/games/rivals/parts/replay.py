"""A recorded game of Rivals, as the table stands."""

from generator.components.edition import Edition
from generator.games.expeditions.tableau import Seat, tableau_faces
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.referee import RivalsReplay
from generator.games.rivals.engine.scoring import breakdown
from generator.games.rivals.parts.cards import pack_of
from generator.scene.pages import Face


def game_faces(edition: Edition[RivalsDesign], replay: RivalsReplay) -> list[Face]:
    rules = replay.design.rules
    seats = []
    for piles, coins, total in zip(replay.expeditions, replay.coins, replay.scores, strict=True):
        scores = {
            suit: breakdown(rules, [card.value for card in cards]).total for suit, cards in piles.items()
        }
        seats.append(Seat(piles, scores, edition.say("game_coins", count=coins), (), total))
    heading = edition.say("game_turns", count=replay.turns)
    return tableau_faces(edition, pack_of(replay.design), heading, seats)
