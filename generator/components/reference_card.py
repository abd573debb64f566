"""Each player's reference card: a topic a side, or with two languages, a language a side. In mm."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, FIRM, SMALLEST_TYPE, D, Edition
from generator.components.parts import OVERRUN, SAFE, Piece, Stack
from generator.design.model import Design
from generator.design.options import CARDS
from generator.geometry.plane import MM_PER_POINT, Rect, Size
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK, PAPER, field, mark, on_field
from generator.scene.paths import circle, joined, polygon, rectangle, star
from generator.scene.typeset import Line, Style, height_of, ink_height, place
from generator.text.locale import Phrase

#: The full wording is used where it fits at this size, in points, and so are pictures.
_COMFORTABLE = 7.5
_SIZE_STEP = 0.25
_BORDER = 2.0
#: A heading's height, in ems of the body.
_BANNER = 2.0


class Words(NamedTuple):
    """A `step` is numbered, a `note` starred, a `lead` plain, and a `sum` stands in a frame."""

    kind: Literal["heading", "lead", "step", "note", "sum"]
    phrases: Sequence[Phrase]


class Drawing(NamedTuple):
    draw: Callable[[Rect], Sequence[Node]]
    #: Its height, from the width of the text and the size of its em.
    height: Callable[[float, float], float]
    #: Whether it is left out where the words need its room.
    is_optional: bool = False


Entry = Words | Drawing
#: The entries of each of the card's two topics, in full or else in brief.
Topics = Callable[[Edition[D], bool], tuple[list[Entry], list[Entry]]]


def reference_cards(edition: Edition[D], topics: Topics[D], ground: str, players: int) -> Stack:
    def side(number: int) -> Face:
        alone = edition.alone(edition.locales[-number])

        def entries(brief: bool) -> list[Entry]:
            both = topics(alone, brief)
            return [*both[0], *both[1]] if edition.bilingual else both[number]

        return _side(alone, entries, ground)

    front, back = cache(lambda: side(0)), cache(lambda: side(1))
    pieces = [Piece("aid", front, back)] * players
    if edition.options.layout in ("fronts", "backs"):
        # With one side printed, the other is a card of its own.
        pieces += [Piece("aid-reverse", back, front)] * players
    return Stack(_size(edition), pieces)


def _size(edition: Edition[Design]) -> Size:
    """The deck's size, but no smaller than a mini card, below which the rules cannot be read."""
    (width, height), (short, long) = edition.options.card, CARDS["mini"]
    return (
        (max(width, short), max(height, long)) if width <= height else (max(width, long), max(height, short))
    )


def _side(edition: Edition[Design], entries_of: Callable[[bool], list[Entry]], ground: str) -> Face:
    card = Rect(0, 0, *_size(edition))
    box = card.inset(max(SAFE + 0.2, min(card.size) / 12 - 0.6))
    largest = max(_COMFORTABLE, min(13.0, round(box.width / 5.6)))
    for brief, pictures in ((False, True), (False, False), (True, True), (True, False)):
        entries = [e for e in entries_of(brief) if pictures or isinstance(e, Words) or not e.is_optional]
        size, smallest = largest, SMALLEST_TYPE if brief and not pictures else _COMFORTABLE
        while (spare := box.height - _height(edition, entries, box, size)) < 0 and size > smallest:
            size = max(smallest, size - _SIZE_STEP * (1 + int(-20 * spare / box.height)))
        if spare >= 0:
            break
    gap = min(max(0.0, spare) / len(entries), size * MM_PER_POINT)
    panel = card.inset(_BORDER)
    nodes: list[Node] = [
        Shape(rectangle(card.inset(-OVERRUN)), field(ground)),
        Shape(
            rectangle(panel, 1.6), field(IVORY), mark(ground) if edition.line_art else on_field(GOLD), FIRM
        ),
    ]
    rest, steps = box, 0
    for entry in entries:
        height, lines = _measured(edition, entry, box.width, size)
        row, rest = rest.cut_top(height, gap + _space(size))
        if isinstance(entry, Drawing):
            nodes += entry.draw(row)
        elif entry.kind == "heading":
            nodes += _banner(edition, entry.phrases, row, size, ground)
        else:
            steps += entry.kind == "step"
            nodes += _paragraph(edition, entry, lines, row, size, steps)
    return Face(card.size, nodes)


def _space(size: float) -> float:
    return 0.22 * size * MM_PER_POINT


def _indent(words: Words, size: float) -> float:
    return max(3.3, 1.6 * size * MM_PER_POINT) if words.kind in ("step", "note") else 0.0


def _height(edition: Edition[Design], entries: Sequence[Entry], box: Rect, size: float) -> float:
    return sum(_measured(edition, e, box.width, size)[0] + _space(size) for e in entries) - _space(size)


def _measured(edition: Edition[Design], entry: Entry, width: float, size: float) -> tuple[float, list[Line]]:
    """The entry's height with body text of `size` points, and its lines if it is a paragraph."""
    em = size * MM_PER_POINT
    if isinstance(entry, Drawing):
        return entry.height(width, em), []
    if entry.kind == "heading":
        return _BANNER * em, []
    is_sum = entry.kind == "sum"
    style = Style(size, "bold" if entry.kind in ("lead", "sum") else "regular", mark(NIGHT), leading=0.9)
    paragraphs = edition.paragraphs(entry.phrases, style, "centre" if is_sum else "start")
    lines = edition.typesetter.lines(paragraphs, width - _indent(entry, size))
    return max(height_of(lines), ink_height(lines)) + (0.6 if is_sum else 0.1) * em, lines


def _banner(
    edition: Edition[Design], words: Sequence[Phrase], row: Rect, size: float, ground: str
) -> list[Node]:
    """A heading on a ribbon with pointed ends."""
    (_, y), tip = row.centre, 0.4 * row.height
    left, right = row.x + tip, row.right - tip
    ribbon = polygon(
        [(row.x, y), (left, row.y), (right, row.y), (row.right, y), (right, row.bottom), (left, row.bottom)]
    )
    stars = joined(
        star(x, y, 0.2 * row.height, 0.13 * row.height, 8) for x in (left + tip / 4, right - tip / 4)
    )
    style = Style(1.25 * size, "display", ON_DARK)
    return [
        edition.panel(ribbon, field(ground), mark(ground)),
        Shape(stars, mark(GOLD)),
        edition.write(words, row.inset(2 * tip, 0.25), style, "centre", "ink", SMALLEST_TYPE),
    ]


def _paragraph(
    edition: Edition[Design], words: Words, lines: Sequence[Line], row: Rect, size: float, step: int
) -> list[Node]:
    indent = _indent(words, size)
    margin, column = row.cut_side(indent, right=edition.rtl)
    text = place(lines, column, "middle", words.phrases[0].key)
    if words.kind == "sum":
        return [Shape(rectangle(row, 1.2), PAPER, mark(TERRACOTTA), FINE), text]
    if words.kind == "lead" or not lines:
        return [text]
    spot = margin.cut_side(0.82 * indent, right=edition.rtl)[0].cut_top(lines[0].height)[0]
    radius = spot.width / 2
    if words.kind == "note":
        return [Shape(star(*spot.centre, 0.55 * radius, 0.36 * radius, 4), mark(TERRACOTTA)), text]
    box = Rect.around(*spot.centre, 1.6 * radius, 1.6 * radius)
    return [
        edition.panel(circle(*spot.centre, radius), field(TERRACOTTA), mark(TERRACOTTA)),
        edition.write(edition.number(step), box, Style(size, "display", ON_DARK), "centre", "ink"),
        text,
    ]
