"""The title band and the figures of the Rivals rulebook. Lengths are in mm."""

from generator.components.colours import GOLD, NIGHT
from generator.components.edition import FINE, HAIRLINE, Edition
from generator.components.ornaments.emblems import coin
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.games.expeditions.rulebook_examples import spread
from generator.games.expeditions.rulebook_figures import (
    GAP,
    Pack,
    ScoreRow,
    card_size,
    empty_place,
    tableau_figure,
    turned_card,
)
from generator.games.expeditions.suits import WAGER, Card
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import Game
from generator.games.rivals.engine.scoring import breakdown
from generator.games.rivals.parts.drachm import DIAMETER, drachm
from generator.games.rivals.parts.rulebook_examples import Tableau, WorkedAuction
from generator.geometry.plane import Point, Rect, at
from generator.scene.nodes import Node, Shape, Use
from generator.scene.palette import PAPER, field, mark, mix, on_field
from generator.scene.paths import circle, polar, rectangle
from generator.scene.typeset import Align, Style

#: In mm at full size. Any smaller, and the coin's finest lines would not print.
_TITLE_COIN = 21.0
_MOST_PILES_SHOWN = 4
#: The width of the place where the later piles wait.
_LATER_PILES = 26.0
_COIN_SHADE = mix(GOLD, NIGHT, 0.45)


def cover(pack: Pack, edition: Edition[RivalsDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """A display of cards in an arc, over the two sides of a coin."""
    unit, suits = min(band.height / 90, band.width / 184), pack.deck.suits
    values, (x, _), step = spread(sorted(set(pack.deck.values)), len(suits), 0.4), band.centre, 4.6
    size = (29 * unit, 40.5 * unit) if len(suits) < 6 else (24.5 * unit, 34.2 * unit)
    reach = (size[0] + 4.6 * unit) / 0.08
    nodes: list[Node] = []
    for place, suit in enumerate(suits):
        turn = (place - (len(suits) - 1) / 2) * (-step if edition.rtl else step)
        centre = polar(reach, turn, (x, band.y + 0.28 * band.height + reach))
        card = Card(suit.key, values[place % len(values)])
        nodes.append(turned_card(pack, edition, card, Rect.around(*centre, *size), turn))
    title = Rect.between(band.x, band.y + 0.58 * band.height, band.right, band.bottom).inset(
        5 * unit, 4 * unit
    )
    if title.height >= _TITLE_COIN and title.width >= 7 * _TITLE_COIN:
        for obverse in (True, False):
            seat, title = title.cut_side(_TITLE_COIN, 4, right=obverse == edition.rtl)
            nodes.append(Use(drachm(obverse, edition.line_art), at(*seat.centre, _TITLE_COIN / DIAMETER)))
    return nodes, title, "centre"


def _coin(centre: Point, side: float) -> list[Node]:
    return [
        Shape(circle(*centre, 0.48 * side), field(_COIN_SHADE)),
        Use(coin(on_field(GOLD)), at(*centre, side)),
    ]


def setup_figure(pack: Pack, game: Game, sketch: Sketch[RivalsDesign]) -> None:
    say, piles = sketch.edition.say, min(game.rules.piles, _MOST_PILES_SHOWN)
    width, height = card_size(sketch.width - 8, 6)
    y = LABEL_LINE + 1.5
    first = _LATER_PILES + 5 if piles > 1 else 4
    pack.face_down(sketch, Rect(first, y, width, height), 3)
    for pile in range(piles - 1):
        x = (_LATER_PILES - width) / 2 + 0.42 * width * (pile - (piles - 2) / 2)
        pack.face_down(sketch, Rect(x, y, width, height), 3)
    if piles > 1:
        sketch.label(say("rules_later_piles"), Rect(0, 0, _LATER_PILES, LABEL_LINE))
    sketch.label(say("rules_draw_pile"), Rect(max(0, first - 3.5), 0, width + 7, LABEL_LINE))
    display = Rect.between(first + width + 8, y, sketch.width, y + height)
    sketch.arrow((display.x - 6.5, display.centre[1]), (display.x - 1.2, display.centre[1]))
    empty_place(sketch, display)
    sketch.label(say("rules_display"), display.inset(1))
    seats = Rect(0, display.bottom + 4, sketch.width, LABEL_LINE + height + 13).columns(game.players, GAP)
    for seat, place in enumerate(seats):
        _seat(pack, game, sketch, seat, place, (width, height))


def _seat(pack: Pack, game: Game, sketch: Sketch[RivalsDesign], seat: int, place: Rect, size: Point) -> None:
    edition = sketch.edition
    sketch.nodes.append(Shape(rectangle(sketch.box(place), 1.2), PAPER, mark(NIGHT), HAIRLINE))
    name, rest = place.inset(1, 1.2).cut_top(LABEL_LINE, 0.8)
    sketch.label(edition.say("rules_player", number=seat + 1), name, style=sketch.bold())
    suits = [suit for suit, values in game.expeditions[seat].items() if values]
    step = min(size[0] + 0.6, (rest.width - size[0]) / max(1, len(suits) - 1))
    for number, suit in enumerate(suits):
        x = rest.centre[0] + (number - (len(suits) - 1) / 2) * step - size[0] / 2
        pack.show(sketch, Card(suit, WAGER), Rect(x, rest.y, *size))
    _coins(sketch, game.coins[seat], rest.cut_bottom(8)[0])


def _coins(sketch: Sketch[RivalsDesign], count: int, box: Rect) -> None:
    (x, y), side = box.centre, min(5.4, box.width / 2.4)
    sketch.nodes += _coin(sketch.point(x + side / 2 + 0.3, y), side)
    figure = Rect.between(box.x, box.y, x - 0.3, box.bottom)
    sketch.label(sketch.edition.number(count), figure, "end", "ink", Style(13, "display", mark(NIGHT)))


def auction_figure(pack: Pack, auction: WorkedAuction, sketch: Sketch[RivalsDesign]) -> None:
    say = sketch.edition.say
    strip = Rect(0, 0, sketch.width, 13)
    for (seat, bid), place in zip(auction.bids, strip.columns(len(auction.bids), 1), strict=True):
        won = bid == auction.price
        edge = (mark(sketch.theme.accent), 2.4 * FINE) if won else (mark(NIGHT), HAIRLINE)
        sketch.nodes.append(Shape(rectangle(sketch.box(place), 1.2), PAPER, *edge))
        name, rest = place.inset(0.6, 1).cut_top(LABEL_LINE)
        sketch.label(say("rules_player", number=seat + 1), name, style=Style(7, colour=mark(NIGHT)))
        if bid:
            _coins(sketch, bid, rest)
        else:
            sketch.label(say("rules_pass"), rest, style=sketch.bold())
    width, height = card_size(sketch.width, len(auction.display))
    places = sketch.row(len(auction.display), width, GAP, strip.bottom + 3.5, height)
    for card, place in zip(auction.display, places, strict=True):
        pack.show(sketch, card, place)
        fate = "taken" if card in auction.taken else "removed" if card == auction.removed else "stays"
        if fate != "stays":
            sketch.verdict(fate == "taken", place.centre[0], place.bottom)
        sketch.label(say(f"rules_{fate}"), Rect(place.x, place.bottom + 3.2, width, LABEL_LINE))


def scored_figure(pack: Pack, tableau: Tableau, sketch: Sketch[RivalsDesign]) -> None:
    number = sketch.edition.number
    scores = [breakdown(sketch.edition.design.rules, values) for _, values in tableau.expeditions]
    rows: list[ScoreRow] = [
        ("rules_footprints_row", [number(score.footprints) for score in scores]),
        ("rules_multiplier", [number(score.multiplier, "×") for score in scores]),
        ("rules_multiplied", [number(score.total - score.bonus) for score in scores]),
        ("rules_bonus", [number(score.bonus, "+") if score.bonus else None for score in scores]),
        ("rules_score", [number(score.total) for score in scores]),
    ]
    tableau_figure(pack, tableau.expeditions, rows, sketch)
