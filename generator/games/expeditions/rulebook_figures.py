"""The figures that the books of the two card games share, drawn from the real cards. Lengths are in mm."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from generator.components.colours import GOLD, IVORY, TURQUOISE
from generator.components.edition import FIRM, HAIRLINE, Edition
from generator.components.ornaments.emblems import emblem, footprint
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.design.model import Design
from generator.games.expeditions.backs import own_small_back
from generator.games.expeditions.cards import miniature
from generator.games.expeditions.rulebook_examples import Order, colour_name, place_name, spread
from generator.games.expeditions.suits import HIGHEST_VALUE, WAGER, Card, Deck
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.palette import PAPER, field, mark, on_field
from generator.scene.paths import circle, joined, polar, rectangle, star
from generator.scene.typeset import Style
from generator.text.locale import Phrase

#: As much of a small card as shows in a column.
OVERLAP = 5.0
GAP = 1.6
_WIDEST_CARD = 17.0
_PROPORTIONS = 88 / 63
_TABLE_ROW = 5.4
_FOOT, _FOOT_STRIDE = 3.9, 2.3
_PILE_STEP = 0.45
#: Between two cards of an arc, in degrees.
_FAN_TURN = 4.6
_BACK_STARS = ((-1, -1), (1, -1), (0, -0.8), (-1, 1), (1, 1), (0, 0.8))

#: The key of a row's label, and a figure or nothing for each expedition.
ScoreRow = tuple[str, Sequence[list[Phrase] | None]]


class Pack(NamedTuple):
    """A game's cards, as figures show them."""

    deck: Deck
    #: The colour of their backs.
    back: str
    footprints: Callable[[int], int] = lambda _: 0
    #: The emblem on their backs, if it is not the compass.
    device: str | None = None

    def face(self, edition: Edition[Design], card: Card, size: Size, covered: bool = False) -> Node:
        suit = next(suit for suit in self.deck.suits if suit.key == card.suit)
        # Covered cards all share the lightest picture, which keeps the file small.
        values = (card.value, HIGHEST_VALUE + 1) if covered else self.deck.values
        return miniature(edition, suit, card.value, values, size, self.footprints(card.value))

    def show(self, sketch: Sketch[Any], card: Card, rect: Rect) -> None:
        sketch.put(self.face(sketch.edition, card, rect.size), rect)

    def column(self, sketch: Sketch[Any], suit: str, values: Sequence[int], first: Rect) -> float:
        """An expedition that starts at `first`. Returns its foot."""
        for step, value in enumerate(values):
            face = self.face(sketch.edition, Card(suit, value), first.size, covered=step < len(values) - 1)
            sketch.put(face, first.moved(0, step * OVERLAP))
        return first.bottom + (len(values) - 1) * OVERLAP

    def face_down(self, sketch: Sketch[Any], rect: Rect, depth: int = 1) -> None:
        """One card, or a pile that looks `depth` thick."""
        ours = _back(rect.size, self.back, sketch.edition.line_art, self.device)
        back = own_small_back(sketch.edition, ours, rect.size, self.back)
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
    nodes = [
        Shape(rectangle(card, 0.8), field(ground), on_field(IVORY), HAIRLINE),
        Shape(
            joined(star(*spot, 0.55 * radius, 0.38 * radius, 10) for spot in spots),
            field(TURQUOISE),
            gold,
            HAIRLINE,
        ),
        Shape(joined(star(*spot, 0.3 * radius, 0.18 * radius, 10) for spot in spots), field(IVORY)),
        Shape(rectangle(frame), None, gold, 1.5 * HAIRLINE),
        Shape(circle(x, y, radius), field(IVORY), gold, 0.2 * radius),
    ]
    compass = Shape(star(x, y, 0.75 * radius, 0.22 * radius, 4), mark(ground))
    return Symbol(
        "small-back",
        [*nodes, Use(emblem(device, mark(ground)), at(x, y, 1.3 * radius)) if device else compass],
    )


def card_size(room: float, count: int, gap: float = GAP) -> Size:
    """The size at which `count` cards stand side by side in `room`."""
    width = round(min(_WIDEST_CARD, (room + gap) / count - gap) - 0.05, 1)
    return width, round(width * _PROPORTIONS, 1)


def empty_place(sketch: Sketch[Any], rect: Rect) -> None:
    """Where cards will lie."""
    outline = rectangle(sketch.box(rect), 1.2)
    sketch.nodes.append(Shape(outline, None, mark(sketch.theme.dark), HAIRLINE, (0.9, 0.9)))


def tracks(sketch: Sketch[Any], count: int, x: float, y: float) -> None:
    foot = footprint(mark(sketch.theme.dark))
    for step in range(count):
        where = sketch.point(x + (step + 0.5) * _FOOT_STRIDE, y)
        sketch.nodes.append(Use(foot, at(*where, _FOOT, flip=(step % 2 == 0) != sketch.edition.rtl)))


def suits_figure(pack: Pack, sketch: Sketch[Any]) -> None:
    """A card of each suit, over the names of its colour and its place."""
    suits, numbers = pack.deck.suits, sorted(set(pack.deck.values))
    width, height = card_size(sketch.width, len(suits))
    values = spread(numbers, len(suits))
    colours = [colour_name(sketch.edition, suit) for suit in suits]
    for place, rect in enumerate(sketch.row(len(suits), width, GAP, 0, height)):
        suit = suits[place]
        pack.show(sketch, Card(suit.key, values[place % len(values)]), rect)
        box = Rect(rect.x, height + 0.8, width, LABEL_LINE).inset(-GAP / 4, 0)
        if colour := colours[place]:
            sketch.label([colour], box, style=sketch.bold())
        box = box.moved(0, LABEL_LINE * any(colours))._replace(height=1.7 * LABEL_LINE)
        style = Style(7.5, colour=mark(sketch.theme.dark), leading=0.85)
        sketch.label([place_name(sketch.edition, suit)], box, valign="top", style=style)


def order_figure(pack: Pack, order: Order, sketch: Sketch[Any]) -> None:
    say, count = sketch.edition.say, len(order.tried)
    width, height = card_size(sketch.width - 6, count + 1, 2 * GAP)
    own, others = Rect(0, 0, sketch.width, 0).cut_side(width + 6, 2)
    top = LABEL_LINE + 1.5
    pack.column(sketch, order.suit.key, order.laid, Rect(own.x + 1, top, width, height))
    sketch.label(say("rules_your_expedition"), own._replace(height=LABEL_LINE), "start", style=sketch.bold())
    sketch.label(say("rules_what_follows"), others._replace(height=LABEL_LINE), style=sketch.bold())
    sketch.arrow((width + 7.5, top + 0.6 * height), (width + 2, top + 0.6 * height))
    for (value, allowed), place in zip(order.tried, others.columns(count), strict=True):
        x = place.centre[0]
        pack.show(sketch, Card(order.suit.key, value), Rect(x - width / 2, top, width, height))
        sketch.verdict(allowed, x, top + height)
        reason = ("equal", "higher", "lower")[(value > order.laid[-1]) - (value < order.laid[-1])]
        box = Rect(place.x, top + height + 3.2, place.width, 1.7 * LABEL_LINE).inset(0.4, 0)
        sketch.label(say(f"rules_order_{'wager' if value == WAGER else reason}"), box, valign="top")


def tableau_figure(
    pack: Pack,
    expeditions: Sequence[tuple[str, Sequence[int]]],
    rows: Sequence[ScoreRow],
    sketch: Sketch[Any],
) -> None:
    """Expeditions over the steps of their scoring. The last row is bold."""
    labels, room = Rect(0, 0, sketch.width, 0).cut_side(max(16, 0.22 * sketch.width), 1)
    aside = 2 * _FOOT_STRIDE + 0.6 if any(map(pack.footprints, pack.deck.values)) else 0
    width, height = card_size(room.width - len(expeditions) * aside, len(expeditions))
    places, y = [], 0.0
    for (suit, values), place in zip(expeditions, room.columns(len(expeditions), GAP), strict=True):
        first = Rect(place.centre[0] - (width + aside) / 2, 0, width, height)
        y = max(y, pack.column(sketch, suit, values, first) + 2)
        places.append(first)
        # On cards this small the footprints are hard to count, so they are repeated at the side.
        for step, value in enumerate(values):
            tracks(sketch, pack.footprints(value), first.right + 0.6, (step + 0.5) * OVERLAP)
    sketch.nodes.append(Shape(rectangle(Rect(0, y, sketch.width, len(rows) * _TABLE_ROW)), PAPER))
    for number, (key, cells) in enumerate(rows, 1):
        last = number == len(rows)
        sketch.rule(y, FIRM if last else HAIRLINE)
        box = Rect(labels.x + 1.2, y + 0.4, labels.width - 1.2, _TABLE_ROW - 0.8)
        sketch.label(sketch.edition.say(key), box, "start", style=sketch.bold() if last else None)
        style = Style(11, "bold", mark(sketch.theme.accent)) if last else Style(9)
        for cell, place in zip(cells, places, strict=True):
            if cell:
                sketch.label(cell, box._replace(x=place.x, width=place.width), valign="ink", style=style)
        y += _TABLE_ROW


def turned_card(pack: Pack, edition: Edition[Design], card: Card, rect: Rect, turn: float) -> Node:
    """A card turned about the middle of `rect`."""
    centred = at(-rect.width / 2, -rect.height / 2).then(at(*rect.centre, turn=turn))
    return Group([pack.face(edition, card, rect.size)], centred)


def fan(pack: Pack, edition: Edition[Design], box: Rect, most: int = 6) -> list[Node]:
    """A card of each suit, or of the first `most`, side by side in an arc that fills `box`."""
    suits = pack.deck.suits[:most]
    values = spread(sorted(set(pack.deck.values)), len(suits), 0.4)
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
        nodes.append(turned_card(pack, edition, card, Rect.around(*polar(reach, turn, pivot), *size), turn))
    return nodes
