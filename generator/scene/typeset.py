"""Sets paragraphs of styled spans into the scene, fitting them to a box."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from generator.geometry.plane import MM_PER_POINT, Rect, at, union
from generator.scene.nodes import SLANT, Node, SetWord, Shape, Symbol, Text, TextLine, Use
from generator.scene.palette import INK, Colour
from generator.scene.paths import rectangle
from generator.sources import Source
from generator.text.fonts import FontChain
from generator.text.lines import (
    ICON,
    ICON_ADVANCE_EM,
    Chunk,
    Run,
    break_lines,
    left_to_right,
    shape_paragraph,
)

Align = Literal["start", "end", "centre", "left", "right"]
#: `ink` centres the ink itself, for a numeral in a badge.
VAlign = Literal["top", "middle", "bottom", "ink"]

# By direction: Persian hangs further below its baseline than Latin, and needs more room between lines.
_LEADING_EM = {False: 1.32, True: 1.58}
_BASELINE_BELOW_MIDDLE_EM = {False: 0.33, True: 0.24}
_ICON_CENTRE_EM = -0.3
_UNDERLINE_GAP_EM, _UNDERLINE_EM = 0.07, 0.07
_SHRINK_STEP = 0.95
_MOST_OVERHANG_MM = 1.0


class Style(NamedTuple):
    #: In points.
    size: float
    face: Literal["regular", "bold", "display"] = "regular"
    colour: Colour = INK
    italic: bool = False
    underline: bool = False
    #: The distance between lines, as a multiple of the script's usual one.
    leading: float = 1.0


class Span(NamedTuple):
    text: str
    style: Style
    #: Shown instead of text. It is drawn in a square of side 1 around its origin.
    icon: Symbol | None = None


class Paragraph(NamedTuple):
    """A line feed in a span starts a new line."""

    spans: Sequence[Span]
    rtl: bool = False
    lang: str = "en"
    align: Align = "start"
    #: In mm.
    space_before: float = 0.0


class Line(NamedTuple):
    """A line that is not yet placed. `top` and `baseline` are from the top of the first line."""

    words: tuple[SetWord, ...]
    content: str
    x: float
    top: float
    baseline: float
    height: float
    #: From the line's own origin, underlines and icons included.
    ink: Rect | None
    underlines: tuple[tuple[Rect, Colour], ...]
    icons: tuple[tuple[Symbol, float, float], ...]


class _Shaped(NamedTuple):
    paragraph: Paragraph
    chunks: list[Chunk]


class Typesetter:
    def __init__(self, fonts: Mapping[str, FontChain]) -> None:
        self._fonts = fonts

    def lines(self, paragraphs: Sequence[Paragraph], width: float) -> list[Line]:
        """The paragraphs broken into lines. Any slice of them can go to `place`, to split across pages."""
        return _compose(self._shape(paragraphs), width, 1.0)

    def width(self, paragraphs: Sequence[Paragraph]) -> float:
        """The width that keeps each paragraph on one line."""
        return max(
            (sum(chunk.width for chunk in shaped.chunks) for shaped in self._shape(paragraphs)), default=0
        )

    def fit(
        self,
        paragraphs: Sequence[Paragraph],
        box: Rect,
        valign: VAlign = "top",
        smallest: float | None = None,
        source: Source | str = "",
    ) -> Text:
        """Text in `box`, shrunk if need be until its smallest style is `smallest` points.

        What still does not fit is set all the same, for validation to report.
        """
        shaped = self._shape(paragraphs)
        size = min((span.style.size for paragraph in paragraphs for span in paragraph.spans), default=1)
        least, scale = min(1.0, (smallest or size) / size), 1.0
        while True:
            lines = _compose(shaped, box.width, scale)
            ink = _ink(lines)
            if ink and len(lines) > 1 and 0 < (overhang := ink.width - box.width) < _MOST_OVERHANG_MM:
                # Lines are broken by their advances, and a letter's ink may reach beyond its own.
                lines = _compose(shaped, box.width - 2 * overhang - _MOST_OVERHANG_MM / 2, scale)
                ink = _ink(lines)
            if scale <= least or not ink or (ink.height <= box.height and ink.width <= box.width):
                return place(lines, box, valign, source)
            # Lines both narrow and flatten as they shrink, so a long text takes a longer stride.
            stride = (max(0.0, box.height) / ink.height) ** 0.4
            scale = max(least, scale * min(_SHRINK_STEP, stride))

    def _shape(self, paragraphs: Sequence[Paragraph]) -> list[_Shaped]:
        shaped = []
        for paragraph in (part for whole in paragraphs for part in _split_at_line_feeds(whole)):
            runs = [
                Run(
                    ICON if icon else text.replace(ICON, ""),
                    self._fonts[style.face],
                    style.size * MM_PER_POINT,
                )
                for text, style, icon in paragraph.spans
            ]
            shaped.append(_Shaped(paragraph, shape_paragraph(runs, paragraph.rtl, paragraph.lang)))
        return shaped


def fits(text: Text) -> bool:
    """Whether all of a text's lines lie inside its box."""
    return all(line.ink.excess(text.box) < 1e-6 for line in text.lines if line.ink)


def height_of(lines: Sequence[Line]) -> float:
    return lines[-1].top + lines[-1].height - lines[0].top if lines else 0.0


def ink_height(lines: Sequence[Line]) -> float:
    """More than `height_of` where a tall script is set with a short one's leading."""
    ink = _ink(lines)
    return ink.height if ink else 0.0


def place(lines: Sequence[Line], box: Rect, valign: VAlign = "top", source: Source | str = "") -> Text:
    """`lines` as a node in `box`. Ink that would poke out of a box that can hold it is nudged inside."""
    ink = _ink(lines)
    if ink is None:
        return Text(source, box, ())
    spare = box.height - height_of(lines)
    if valign == "ink":
        dy = (box.height - ink.height) / 2 - ink.y
    else:
        dy = {"top": 0, "middle": spare / 2, "bottom": spare}[valign] - lines[0].top
    dy = box.y + max(-ink.y, min(dy, box.height - ink.bottom))
    dx = box.x + (max(-ink.x, min(0, box.width - ink.right)) if ink.width <= box.width else 0)
    placed, extras = [], list[Node]()
    for line in lines:
        x, y = dx + line.x, dy + line.baseline
        placed.append(TextLine(line.words, line.content, x, y, line.ink and line.ink.moved(x, y)))
        extras += [Shape(rectangle(rule.moved(x, y)), colour) for rule, colour in line.underlines]
        extras += [Use(icon, at(x + centre, y + _ICON_CENTRE_EM * em, em)) for icon, centre, em in line.icons]
    return Text(source, box, tuple(placed), tuple(extras))


def _ink(lines: Sequence[Line]) -> Rect | None:
    return union([line.ink.moved(line.x, line.baseline) for line in lines if line.ink])


def _split_at_line_feeds(paragraph: Paragraph) -> Iterator[Paragraph]:
    spans: list[Span] = []
    for span in paragraph.spans:
        first, *others = span.text.split("\n")
        spans.append(span._replace(text=first) if others else span)
        for text in others:
            yield paragraph._replace(spans=spans)
            paragraph, spans = paragraph._replace(space_before=0.0), [span._replace(text=text)]
    if spans:
        yield paragraph._replace(spans=spans)


def _compose(shaped: Sequence[_Shaped], width: float, scale: float) -> list[Line]:
    lines: list[Line] = []
    top = 0.0
    for paragraph, chunks in shaped:
        top += paragraph.space_before * scale if lines else 0
        for chunk_line in break_lines(chunks, width / scale):
            lines.append(_line(paragraph, chunk_line, width, scale, top))
            top += lines[-1].height
    return lines


def _line(paragraph: Paragraph, chunks: list[Chunk], width: float, scale: float, top: float) -> Line:
    words, underlines, icons, boxes, x = [], [], [], [], 0.0
    for word, advance, _, run, _, _ in left_to_right(chunks):
        _, style, icon = paragraph.spans[run]
        em = style.size * MM_PER_POINT * scale
        if icon:
            icons.append((icon, x + ICON_ADVANCE_EM * em / 2, em))
            boxes.append(Rect.around(icons[-1][1], _ICON_CENTRE_EM * em, em, em))
        elif word:
            words.append(SetWord(word, x, em, style.colour, style.italic))
            if word.ink:
                left, above, across, tall = word.ink
                if style.italic:
                    left, across = left - (above + tall) * SLANT, across + tall * SLANT
                boxes.append(Rect(x + left * em, above * em, across * em, tall * em))
                if style.underline:
                    y = max(0, boxes[-1].bottom) + _UNDERLINE_GAP_EM * em
                    underlines.append(
                        (Rect(boxes[-1].x, y, boxes[-1].width, _UNDERLINE_EM * em), style.colour)
                    )
                    boxes.append(underlines[-1][0])
        x += advance * scale
    runs = {chunk.run for chunk in chunks} or {0}
    largest = max((paragraph.spans[run].style for run in sorted(runs)), key=lambda style: style.size)
    em = largest.size * MM_PER_POINT * scale
    height = em * _LEADING_EM[paragraph.rtl] * largest.leading
    side = {"start": paragraph.rtl, "end": not paragraph.rtl, "left": 0, "centre": 0.5, "right": 1}[
        paragraph.align
    ]
    return Line(
        tuple(words),
        "".join([chunk.word.text for chunk in chunks if chunk.word]),
        (width - x) * side,
        top,
        top + height / 2 + _BASELINE_BELOW_MIDDLE_EM[paragraph.rtl] * em,
        height,
        union(boxes),
        tuple(underlines),
        tuple(icons),
    )
