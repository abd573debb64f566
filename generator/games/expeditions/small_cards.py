"""A game's real cards as small pictures, for its rulebook, box, reference card and drawn games. In mm."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA, TURQUOISE
from generator.components.edition import FINE, HAIRLINE
from generator.components.ornaments.emblems import emblem
from generator.components.reference_card import Drawing
from generator.components.rulebook.sketch import Sketch
from generator.games.expeditions.cards import DeckEdition, back_colour, own_small_back, small_card
from generator.games.expeditions.suits import Card, DeckDesign, spread
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import GRID, MUTED, deepened, field, mark, on_field
from generator.scene.paths import circle, joined, polar, rectangle, star
from generator.scene.typeset import Style
from generator.text.locale import Phrase

DeckSketch = Sketch[DeckDesign]

#: As much of a small card as shows in a column.
OVERLAP = 5.0
GAP = 1.6
_WIDEST_CARD = 17.0
_PROPORTIONS = 88 / 63
_PILE_STEP = 0.45
#: Between two cards of an arc, in degrees.
_FAN_TURN = 4.6
_BACK_STARS = ((-1, -1), (1, -1), (0, -0.8), (-1, 1), (1, 1), (0, 0.8))
#: A reference card's row has room for so many cards, which are never narrower than this, or closer than that.
ACROSS, _NARROWEST, _GAP = 4, 11.0, 1.2
#: The size of a card in a drawn game.
_CARD = (23.5, 32.8)
#: How much of a covered card shows, at most, in mm.
_STEP = 8.0
_SEATS_A_PAGE = 2


def show_card(sketch: DeckSketch, card: Card, rect: Rect, covered: bool = False) -> None:
    sketch.put(small_card(sketch.edition, card, rect.size, covered), rect)


def show_expedition(sketch: DeckSketch, suit: str, values: Sequence[int], first: Rect) -> float:
    """A column that starts at `first`. Returns its foot."""
    for step, value in enumerate(values):
        rect = first.moved(0, step * OVERLAP)
        show_card(sketch, Card(suit, value), rect, covered=step < len(values) - 1)
    return first.bottom + (len(values) - 1) * OVERLAP


def show_pile(sketch: DeckSketch, rect: Rect, depth: int = 1) -> None:
    """One card face down, or a pile that looks `depth` thick."""
    edition, design = sketch.edition, sketch.edition.design
    ours = _back(rect.size, back_colour(design), edition.line_art, design.back_device)
    back = own_small_back(edition, ours, rect.size)
    for step in range(depth):
        rise = (step - (depth - 1) / 2) * _PILE_STEP
        sketch.put(back, rect.moved(-rise, -rise))


@lru_cache(maxsize=16)
def _back(size: Size, ground: str, line_art: bool, device: str | None) -> Symbol:
    """The real back, simplified: its lines would be too fine at this size."""
    card = Rect(0, 0, *size)
    (x, y), radius, frame = card.centre, 0.25 * card.width, card.inset(0.08 * card.width)
    gold = mark(ground) if line_art else on_field(GOLD)
    spots = [(x + across * 0.27 * card.width, y + down * 0.34 * card.height) for across, down in _BACK_STARS]
    stars = joined(star(*spot, 0.55 * radius, 0.38 * radius, 10) for spot in spots)
    nodes = [
        Shape(rectangle(card, 0.8), field(ground), on_field(IVORY), HAIRLINE),
        Shape(stars, field(TURQUOISE), gold, HAIRLINE),
        Shape(joined(star(*spot, 0.3 * radius, 0.18 * radius, 10) for spot in spots), field(IVORY)),
        Shape(rectangle(frame), None, gold, 1.5 * HAIRLINE),
        Shape(circle(x, y, radius), field(IVORY), gold, 0.2 * radius),
    ]
    compass = Shape(star(x, y, 0.75 * radius, 0.22 * radius, 4), mark(ground))
    middle = Use(emblem(device, mark(ground)), at(x, y, 1.3 * radius)) if device else compass
    return Symbol("small-back", [*nodes, middle])


def card_size(room: float, count: int, gap: float = GAP) -> Size:
    """The size at which `count` cards stand side by side in `room`."""
    width = round(min(_WIDEST_CARD, (room + gap) / count - gap) - 0.05, 1)
    return width, round(width * _PROPORTIONS, 1)


def turned_card(edition: DeckEdition, card: Card, rect: Rect, turn: float) -> Node:
    """A card turned about the middle of `rect`."""
    centred = at(-rect.width / 2, -rect.height / 2).then(at(*rect.centre, turn=turn))
    return Group([small_card(edition, card, rect.size)], centred)


def fan(edition: DeckEdition, box: Rect, most: int = 6) -> list[Node]:
    """A card of each suit, or of the first `most`, side by side in an arc that fills `box`."""
    suits = edition.design.deck.suits[:most]
    values = spread(edition.design.deck.numbers, len(suits), 0.4)
    width = round(
        min(box.width / (1.16 * len(suits) + 0.1), box.height / (_PROPORTIONS + 0.05 * len(suits))), 1
    )
    size = width, round(width * _PROPORTIONS, 1)
    reach = 1.16 * width / math.radians(_FAN_TURN)
    pivot = box.centre[0], box.centre[1] - 0.02 * len(suits) * width + reach
    nodes = []
    for place, suit in enumerate(suits):
        turn = (place - (len(suits) - 1) / 2) * (-_FAN_TURN if edition.rtl else _FAN_TURN)
        card = Card(suit.key, values[place % len(values)])
        nodes.append(turned_card(edition, card, Rect.around(*polar(reach, turn, pivot), *size), turn))
    return nodes


def card_row(edition: DeckEdition, suit: int, values: Sequence[int]) -> Drawing:
    """`values` of the deck's suit number `suit`, or as many of them as can be shown legibly."""
    suits = edition.design.deck.suits

    def draw(box: Rect) -> list[Node]:
        across, size = _row_of(box.width)
        cards = [Card(suits[suit % len(suits)].key, value) for value in values[:across]]
        row = Rect.around(*box.centre, len(cards) * (size[0] + _GAP) - _GAP, size[1])
        places = zip(cards, row.columns(len(cards), _GAP, edition.rtl), strict=True)
        return [Group([small_card(edition, card, size)], at(place.x, place.y)) for card, place in places]

    return Drawing(draw, lambda width, _: _row_of(width)[1][1], is_optional=True)


def _row_of(width: float) -> tuple[int, Size]:
    """How many cards a row of `width` holds, and their size."""
    across = min(ACROSS, int((width + _GAP) // (_NARROWEST + _GAP)))
    return across, card_size(width, across, _GAP)


class DrawnSeat(NamedTuple):
    #: The values played in each suit.
    expeditions: Mapping[str, Sequence[int]]
    total: int
    #: What else counts, such as coins or cards in hand.
    extras: list[Phrase]
    hand: Sequence[Card] = ()


def tableau_faces(edition: DeckEdition, heading: list[Phrase], seats: Sequence[DrawnSeat]) -> list[Face]:
    page = Rect(0, 0, *edition.room())
    head, body = page.cut_top(12, 3)
    title, subtitle = head.columns(2, 2, edition.rtl)
    faces = []
    for first in range(0, max(1, len(seats)), _SEATS_A_PAGE):
        nodes: list[Node] = [
            edition.write(edition.say("title"), title, Style(22, "display", mark(NIGHT))),
            edition.write(heading, subtitle, Style(14, "display", mark(TERRACOTTA)), "end"),
        ]
        for index, box in zip(range(first, len(seats)), body.rows(_SEATS_A_PAGE, 4), strict=False):
            nodes += _seat(edition, index + 1, seats[index], box)
        faces.append(Face(page.size, nodes))
    return faces


def _seat(edition: DeckEdition, number: int, seat: DrawnSeat, box: Rect) -> list[Node]:
    head, body = box.inset(4, 3).cut_top(8, 2)
    (name, total), large = head.columns(2, 2, edition.rtl), Style(15, "display", mark(NIGHT))
    nodes: list[Node] = [
        Shape(rectangle(box.inset(FINE), 3), field(IVORY), GRID, FINE),
        edition.write(edition.say("player", number=number), name, large),
        edition.write(edition.say("game_total", score=seat.total), total, large, "end"),
    ]
    *columns, last = body.columns([1] * len(edition.design.deck.suits) + [1.25], 2, edition.rtl)
    for suit, column in zip(edition.design.deck.suits, columns, strict=True):
        top, pile = column.cut_top(7, 1.5)
        icon, score = Rect.around(*top.centre, _CARD[0], top.height).cut_side(6, 1, right=edition.rtl)
        nodes.append(
            Use(emblem(suit.emblem, mark(deepened(suit.color, IVORY, 3))), at(*icon.centre, 5.5), Role.ICON)
        )
        values = seat.expeditions[suit.key]
        points = edition.number(edition.design.rules.breakdown(values).total)
        nodes.append(edition.write(points, score, Style(12, "bold"), "centre"))
        nodes += _column(edition, [Card(suit.key, value) for value in values], pile)
    top, pile = last.cut_top(7, 1.5)
    nodes.append(edition.write(seat.extras, top, Style(9, colour=MUTED), "centre"))
    return nodes + (_column(edition, seat.hand, pile) if seat.hand else [])


def _column(edition: DeckEdition, cards: Sequence[Card], box: Rect) -> list[Node]:
    x = box.centre[0] - _CARD[0] / 2
    if not cards:
        return [Shape(rectangle(Rect(x, box.y, *_CARD), 1.5), None, GRID, FINE, (1, 1))]
    step = min(_STEP, (box.height - _CARD[1]) / max(1, len(cards) - 1))
    return [
        Group([small_card(edition, card, _CARD)], at(x, box.y + n * step)) for n, card in enumerate(cards)
    ]
