"""The cards of Rivals, their tuck box, and a recorded game laid out with them."""

import math
from collections import Counter
from functools import cache, partial

from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import Edition
from generator.components.ornaments.tilework import border, card_back, compass_rose, girih, shamseh
from generator.components.parts import SAFE, Piece, Sheets, Stack
from generator.games.expeditions.art.card_frame import framed, picture_area
from generator.games.expeditions.box import expedition_box
from generator.games.expeditions.cards import back_colour, caption, card_piece, deck_pieces, with_logo
from generator.games.expeditions.small_cards import DrawnSeat, tableau_faces
from generator.games.rivals.design import DECK_BACK, RivalsDesign
from generator.games.rivals.engine.referee import RivalsReplay
from generator.games.rivals.engine.table import PLAYER_COUNTS
from generator.games.rivals.parts.coins import coin_layers
from generator.geometry.card_face import hand_face
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Node, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import Colour, mark, on_field, rgb
from generator.scene.paths import star

_STARTING_BACK = "#135f66"


def cards(edition: Edition[RivalsDesign]) -> Stack:
    design, size = edition.design, edition.options.card
    pieces, back = deck_pieces(edition), cache(partial(_starting_back, edition))
    for card, count in Counter(design.starting_wagers).items():
        piece = card_piece(edition, card, back, "card_starting_wager")
        pieces += [piece._replace(name=f"start-{card.id}", shuffled_with="starting-wagers")] * count
    marker = Piece(
        "first-player",
        partial(_first_player, edition, IVORY),
        partial(_first_player, edition, back_colour(design)),
        title=lambda: edition.say("card_first_player")[0].text,
    )
    return Stack(size, [*pieces, marker], is_deck=True)


def _starting_back(edition: Edition[RivalsDesign]) -> Face:
    """It must be told from the deck's, so it takes whichever of our two colours is less like that one."""
    rim = back_colour(edition.design)
    ground = max(_STARTING_BACK, DECK_BACK, key=lambda colour: math.dist(rgb(colour), rgb(rim)))
    back = card_back(edition.options.card, ground, edition.line_art, "wager", lozenge=True, rim=rim)
    return with_logo(edition, back, ground, may_cover_device=False)


def _first_player(edition: Edition[RivalsDesign], rim: str) -> Face:
    """It is never shuffled, so it shows the compass on both sides, each within its neighbours' `rim`."""
    size, line_art, words = edition.options.card, edition.line_art, edition.say("card_first_player")
    layout = hand_face(size, SAFE, names=len(words))
    area = picture_area(layout)
    (x, y), radius = layout.window.centre, 0.42 * min(layout.window.size)
    picture: list[Node] = [
        Use(girih(area.size, NIGHT, line_art, 3 if line_art else 5), at(area.x, area.y)),
        *shamseh(x, y, radius, NIGHT, line_art),
        *compass_rose(x, y, 0.63 * radius, NIGHT, line_art),
    ]
    gold = mark(NIGHT) if line_art else on_field(GOLD)
    nodes = [border(size, rim), *framed(layout, picture, "blue", NIGHT, line_art)]
    nodes += [_spark(box, 0.5, gold) for box in layout.indices]
    nodes += [_spark(box, 0.26, gold) for box in (*layout.emblems, *layout.fan_emblems)]
    if layout.name:
        nodes += caption(edition, words, layout.name, layout.scale, text_colour_on(NIGHT, line_art))
    return Face(size, nodes)


def _spark(box: Rect, share: float, ink: Colour) -> Shape:
    radius = share * min(box.size)
    return Shape(star(*box.centre, radius, 0.45 * radius, 8), ink)


def box(edition: Edition[RivalsDesign]) -> Sheets:
    """It holds all the cards, a reference card for each player, and the coins."""
    design, most = edition.design, PLAYER_COUNTS[-1]
    cards = len(design.deck.cards) + len(design.starting_wagers) + 1
    players = edition.say("box_players", fewest=PLAYER_COUNTS[0], count=most)
    return expedition_box(edition, cards, most + coin_layers(edition), players)


def game_faces(edition: Edition[RivalsDesign], replay: RivalsReplay) -> list[Face]:
    table = replay.table
    players = zip(table.expeditions, table.scores(), table.coins, strict=True) if table else ()
    seats = [DrawnSeat(own, total, edition.say("game_coins", count=coins)) for own, total, coins in players]
    return tableau_faces(edition, edition.say("game_turns", count=table.turns if table else 0), seats)
