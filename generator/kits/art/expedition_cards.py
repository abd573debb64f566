"""The faces of the cards of Lost Cities and Rivals."""

from collections.abc import Callable, Sequence
from functools import partial

from generator.design.model import Design
from generator.design.suits import WAGER, Deck, Suit
from generator.geometry.card_face import CardFace, card_face, miniature_face
from generator.geometry.plane import MM_PER_POINT, Rect, Size, at
from generator.kits.art.card_backs import border
from generator.kits.art.card_frame import framed, lettering, picture_area
from generator.kits.art.emblems import emblem, footprint, wager_emblem
from generator.kits.art.house import IVORY, NIGHT
from generator.kits.art.indices import index
from generator.kits.art.journeys import journey
from generator.kits.art.wagers import wager_picture
from generator.kits.edition import HAIRLINE, SMALLEST_TYPE, Edition
from generator.kits.parts import SAFE, Piece
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import MUTED, field, on_field
from generator.scene.paths import rectangle
from generator.scene.typeset import Style

_NAME_PT = 13.0


def nearness(value: int, values: Sequence[int]) -> float:
    """How far along the journey a number is: 0 for the lowest of `values`, and 1 for the highest."""
    steps = sorted({*values, value} - {WAGER})
    return steps.index(value) / (len(steps) - 1) if len(steps) > 1 else 1.0


def deck_pieces(
    edition: Edition[Design],
    deck: Deck,
    back: Callable[[], Face],
    footprints: Callable[[int], int] = lambda _: 0,
) -> list[Piece]:
    """Every card of `deck`. Copies of a card share one front, so that it is drawn once."""
    suits = {suit.key: suit for suit in deck.suits}
    fronts = {
        card: partial(
            expedition_face, edition, suits[card.suit], card.value, deck.values, None, footprints(card.value)
        )
        for card in deck.cards
    }
    return [Piece(card.id, fronts[card], back, "deck") for card in deck.cards]


def expedition_face(
    edition: Edition[Design],
    suit: Suit,
    value: int,
    values: Sequence[int],
    size: Size | None = None,
    footprints: int = 0,
) -> Face:
    """The card `value`, or a wager, of a suit whose numbers are `values`."""
    size = size or edition.options.card
    names = edition.pick(suit.names, f"suits.{suit.key}.name")
    layout = card_face(size, SAFE, len(str(value)), footprints > 0, len(names))
    nodes = [border(size, IVORY), *_drawing(edition, layout, suit, value, values, footprints)]
    if layout.name:
        rows = layout.name.rows(len(names))
        points = max(SMALLEST_TYPE, min(_NAME_PT * layout.scale, 0.9 * rows[0].height / MM_PER_POINT))
        style = Style(points, "display", lettering(suit.color, edition.line_art), leading=0.7)
        nodes += [
            edition.write([name], row, style, "centre", "ink", SMALLEST_TYPE)
            for name, row in zip(names, rows, strict=True)
        ]
    return Face(size, nodes)


def miniature(
    edition: Edition[Design], suit: Suit, value: int, values: Sequence[int], size: Size, footprints: int = 0
) -> Node:
    """A small picture of a card, from (0, 0), for a rulebook or a box."""
    layout = miniature_face(size, len(str(value)), footprints > 0)
    card = rectangle(Rect(0, 0, *size).inset(HAIRLINE / 2), 3 * layout.scale)
    drawing = _drawing(edition, layout, suit, value, values, footprints)
    return Group([Shape(card, field(IVORY), MUTED, HAIRLINE), *drawing])


def _drawing(
    edition: Edition[Design], layout: CardFace, suit: Suit, value: int, values: Sequence[int], footprints: int
) -> list[Node]:
    area, line_art = picture_area(layout), edition.line_art
    ink = lettering(suit.color, line_art)
    if value == WAGER:
        picture = wager_picture(suit.color, suit.emblem, area.size, line_art)
        corners = [_icon(wager_emblem(ink), box) for box in layout.indices]
    else:
        picture = journey(suit, nearness(value, values), area.size, line_art)
        numbers = edition.number(value)
        # With two languages, each has the corner where its lines begin.
        left, right = (numbers[-1], numbers[0]) if edition.rtl else (numbers[0], numbers[-1])
        corners = [
            index(edition, left, layout.indices[0], ink),
            index(edition, right, layout.indices[1], ink),
        ]
    return [
        *framed(layout, [Use(picture, at(area.x, area.y))], suit.key, suit.color, line_art),
        *corners,
        *(_icon(emblem(suit.emblem, ink), box) for box in layout.emblems),
        *(_footprints(layout.footprints, footprints, line_art) if layout.footprints else ()),
    ]


def _icon(symbol: Symbol, box: Rect) -> Node:
    return Use(symbol, at(*box.centre, min(box.size)), Role.ICON)


def _footprints(box: Rect, count: int, line_art: bool) -> list[Node]:
    """Left and right feet by turns, on a tablet of their own so that they are not taken for emblems."""
    (x, y), foot = box.centre, footprint(on_field(NIGHT))
    length = min(0.76 * box.height, 1.45 * box.width / max(2, count))
    tablet = rectangle(Rect.around(x, y, box.width, min(box.height, 1.4 * length)), 0.3 * length)
    nodes: list[Node] = [Shape(tablet, field(IVORY), on_field(NIGHT), HAIRLINE)]
    for step in range(count):
        offset = step - (count - 1) / 2
        stride = 0.07 * length * (-1) ** step * (count > 1)
        nodes.append(
            Use(foot, at(x + 0.6 * length * offset, y + stride, length, flip=step % 2 == 0), Role.ICON)
        )
    return nodes
