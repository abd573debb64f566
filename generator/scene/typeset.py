"""Sets paragraphs of styled spans into the scene, fitting them to a box.

A `Paragraph` is shaped once, broken into `Line`s at a width and a scale, and then placed as a `Text` node.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import starmap
from typing import Literal, NamedTuple

from generator.errors import Source
from generator.geometry.plane import MM_PER_POINT, Rect, at, union
from generator.read.markdown.model import Run
from generator.scene.nodes import SLANT, Node, SetWord, Shape, Symbol, Text, TextLine, Use
from generator.scene.palette import INK, Colour, Tone, rgb
from generator.scene.paths import rectangle
from generator.text.bidi import ICON
from generator.text.fonts import USUAL, FontChain, Leading, for_heading, own_leading
from generator.text.lines import (
    ICON_ADVANCE_EM,
    Chunk,
    Typeface,
    break_lines,
    even_lines,
    left_to_right,
    shape_paragraph,
    width_of,
)

Align = Literal["start", "end", "centre", "left", "right"]


#: `ink` centres the ink itself, for a numeral in a badge.
VAlign = Literal["top", "middle", "bottom", "ink"]
#: The chain of each face.
Fonts = Mapping[str, FontChain]

#: The share of a line's spare room that lies on its left: in left-to-right text, and in right-to-left.
_SHARE_ON_LEFT = {"start": (0, 1), "end": (1, 0), "left": (0, 0), "centre": (0.5, 0.5), "right": (1, 1)}
_SHRINK_STEP = 0.95
_MOST_OVERHANG_MM = 1.0
_LINE_FEED = re.compile("[\n\v\f\x85\u2028\u2029]")


ICON_CENTRE_EM = -0.3
_UNDERLINE_GAP_EM, _UNDERLINE_EM = 0.07, 0.07
_CLEARANCE_EM = 0.06


class Style(NamedTuple):
    #: In points.
    size: float
    face: Literal["regular", "bold", "display"] = "regular"
    colour: Colour = INK
    italic: bool = False
    underline: bool = False
    #: The distance between lines, as a multiple of the script's usual one.
    leading: float = 1.0
    struck: bool = False


class Span(NamedTuple):
    """Text as the typesetter takes it, with its size, face and colour settled."""

    text: str
    style: Style
    #: Shown instead of text. It is drawn in a square of side 1 around its origin.
    icon: Symbol | None = None
    #: Its language, where that is not its paragraph's.
    lang: str = ""

    @staticmethod
    def of(run: Run, style: Style, icon: Symbol | None = None) -> "Span":
        """`run` in a text of this `style`. Italics within italics stand upright."""
        if run.bold or run.italic or run.struck or run.underlined or run.colour:
            tone = Tone.PICTURE if run.colour and run.is_sign else Tone.MARK
            style = style._replace(
                face="bold" if run.bold and style.face == "regular" else style.face,
                italic=style.italic != run.italic,
                colour=Colour(tone, rgb(run.colour)) if run.colour else style.colour,
                struck=run.struck,
                underline=run.underlined,
            )
        return Span(run.text, style, icon)


class Paragraph(NamedTuple):
    """A line feed in a span starts a new line."""

    spans: Sequence[Span]
    rtl: bool = False
    lang: str = "en"
    align: Align = "start"
    #: In mm.
    space_before: float = 0.0

    def turned(self) -> "Paragraph":
        """In the other direction, and still on the same side."""
        other: Mapping[Align, Align] = {"start": "end", "end": "start"}
        return self._replace(rtl=not self.rtl, align=other.get(self.align, self.align))


def side_by_side(paragraphs: Sequence[Paragraph]) -> Paragraph:
    """As one, in which each keeps its direction. A middle dot between them would read as the Persian zero."""
    spans: list[Span] = []
    for one in paragraphs:
        opening, style = " | " * bool(spans) + ("\u2067" if one.rtl else "\u2066"), one.spans[0].style
        fenced = Span(opening, style), *one.spans, Span("\u2069", style)
        spans += (span._replace(lang=one.lang) for span in fenced)
    return paragraphs[0]._replace(spans=spans)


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


class LineRoom(Enum):
    """What the lines of a tall font get."""

    #: What its metrics ask.
    ASKED = auto()
    #: What the paragraph's highest and lowest letters need.
    EVEN = auto()
    #: What each line's own letters need.
    LEAST = auto()


class Shaped(NamedTuple):
    paragraph: Paragraph
    faces: list[Typeface]
    chunks: list[Chunk]
    #: That of its tallest font, if any is taller than usual.
    leading: Leading | None = None
    #: In that case, the highest and lowest y of its ink about the baseline, in mm.
    reach: tuple[float, float] = (0.0, 0.0)


class Typesetter:
    def __init__(self, fonts: Fonts, by_language: Mapping[str, Fonts] | None = None) -> None:
        self._fonts, self._by_language = fonts, by_language or {}

    def lines(self, paragraphs: Sequence[Paragraph], width: float) -> list[Line]:
        """The paragraphs broken into lines. Any slice of them can go to `place`, to split across pages."""
        shaped = self._shape(paragraphs)
        if any(one.leading for one in shaped):
            # A tall font's strokes also reach further sideways than a box's padding allows for.
            return _within(shaped, width)[0]
        return _compose(shaped, _full_lines, width)

    def even_lines(self, paragraphs: Sequence[Paragraph], width: float, justify: bool = False) -> list[Line]:
        """As `lines`, but each paragraph is broken as a whole, for running text."""
        return _compose(
            self._shape(paragraphs),
            lambda shaped, width: even_lines(shaped.chunks, shaped.faces, width, justify),
            width,
        )

    def width(self, paragraphs: Sequence[Paragraph]) -> float:
        """The width that keeps each paragraph on one line."""
        return max((width_of(shaped.chunks) for shaped in self._shape(paragraphs)), default=0)

    def tallness(self, face: str, lang: str, rtl: bool) -> float:
        """How many times the usual leading a language's first font asks for: 1 for the bundled fonts."""
        font = self._by_language.get(lang, self._fonts)[face][0]
        return (own_leading(font, rtl) or USUAL[rtl]).height / USUAL[rtl].height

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
        is_tall, room = any(one.leading for one in shaped), LineRoom.ASKED
        while True:
            lines, ink = _within(shaped, box.width, scale, room)
            if not ink or (ink.height <= box.height and ink.width <= box.width):
                break
            # A tall font gives up its spare leading before it shrinks, and its even leading last of all.
            if is_tall and room is LineRoom.ASKED:
                room = LineRoom.EVEN
            elif scale > least:
                # Lines both narrow and flatten as they shrink, so a long text takes a longer stride.
                stride = (max(0.0, box.height) / ink.height) ** 0.4
                scale = max(least, scale * min(_SHRINK_STEP, stride))
            elif room is LineRoom.EVEN:
                room = LineRoom.LEAST
            else:
                break
        return _placed(lines, ink, box, valign, source)

    def _shape(self, paragraphs: Sequence[Paragraph]) -> list[Shaped]:
        return [
            _shaped(paragraph, [self._typeface(span, paragraph) for span in paragraph.spans])
            for whole in paragraphs
            for paragraph in _split_at_line_feeds(whole)
        ]

    def _typeface(self, span: Span, paragraph: Paragraph) -> Typeface:
        lang = span.lang or paragraph.lang
        fonts = self._by_language.get(lang, self._fonts)[span.style.face]
        if span.style.face == "display":
            fonts = for_heading(
                fonts, "".join([one.text for one in paragraph.spans if one.lang == span.lang])
            )
        return Typeface(fonts, span.style.size * MM_PER_POINT, lang)


def _within(
    shaped: Sequence[Shaped], width: float, scale: float = 1.0, room: LineRoom = LineRoom.ASKED
) -> tuple[list[Line], Rect | None]:
    """Lines and their ink, broken again if a letter's ink reaches beyond its advance and the width."""
    lines = _compose(shaped, _full_lines, width, scale, room)
    ink = _ink(lines)
    if ink and len(lines) > 1 and 0 < (overhang := ink.width - width) < _MOST_OVERHANG_MM:
        lines = _compose(shaped, _full_lines, width - 2 * overhang - _MOST_OVERHANG_MM / 2, scale, room)
        ink = _ink(lines)
    return lines, ink


def _full_lines(shaped: Shaped, width: float) -> list[list[Chunk]]:
    return break_lines(shaped.chunks, width)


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
    return _placed(lines, _ink(lines), box, valign, source)


def _placed(lines: Sequence[Line], ink: Rect | None, box: Rect, valign: VAlign, source: Source | str) -> Text:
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
        for rule, colour in line.underlines:
            extras.append(Shape(rectangle(rule.moved(x, y)), colour))
        for icon, centre, em in line.icons:
            extras.append(Use(icon, at(x + centre, y + ICON_CENTRE_EM * em, em)))
    return Text(source, box, tuple(placed), tuple(extras))


def _ink(lines: Sequence[Line]) -> Rect | None:
    return union([line.ink.moved(line.x, line.baseline) for line in lines if line.ink])


def _split_at_line_feeds(paragraph: Paragraph) -> Iterator[Paragraph]:
    spans: list[Span] = []
    for span in paragraph.spans:
        first, *others = _LINE_FEED.split(span.text)
        spans.append(span._replace(text=first) if others else span)
        for text in others:
            yield paragraph._replace(spans=spans)
            paragraph, spans = paragraph._replace(space_before=0.0), [span._replace(text=text)]
    if spans:
        yield paragraph._replace(spans=spans)


def _shaped(paragraph: Paragraph, faces: list[Typeface]) -> Shaped:
    texts = [ICON if span.icon else span.text.replace(ICON, "") for span in paragraph.spans]
    chunks = shape_paragraph(texts, faces, paragraph.rtl)
    used = {(chunk.word.font, chunk.word.rtl) for chunk in chunks if chunk.word and chunk.word.ink}
    if not (leading := max(filter(None, starmap(own_leading, used)), default=None)):
        return Shaped(paragraph, faces, chunks)
    inks = [(chunk.word.ink, faces[chunk.span].size) for chunk in chunks if chunk.word and chunk.word.ink]
    reach = min(ink.y * em for ink, em in inks), max(ink.bottom * em for ink, em in inks)
    return Shaped(paragraph, faces, chunks, max(leading, USUAL[paragraph.rtl]), reach)


def _compose(
    paragraphs: Sequence[Shaped],
    breaker: Callable[[Shaped, float], list[list[Chunk]]],
    width: float,
    scale: float = 1.0,
    room: LineRoom = LineRoom.ASKED,
) -> list[Line]:
    lines: list[Line] = []
    top = 0.0
    for shaped in paragraphs:
        top += shaped.paragraph.space_before * scale if lines else 0
        for chunks in breaker(shaped, width / scale):
            lines.append(_line(shaped, chunks, width, scale, top, room))
            top += lines[-1].height
    return lines


def _line(
    shaped: Shaped, chunks: list[Chunk], width: float, scale: float, top: float, room: LineRoom
) -> Line:
    paragraph = shaped.paragraph
    words, underlines, icons, x = [], [], [], 0.0
    # Plain tuples, since each word has one, and a `Rect` takes several times as long to make.
    boxes: list[tuple[float, float, float, float]] = []
    last_span = None
    for word, advance, _, span, _, _, _ in left_to_right(chunks):
        if span != last_span:
            _, style, icon, _ = paragraph.spans[last_span := span]
            em = style.size * MM_PER_POINT * scale
        if icon:
            icons.append((icon, x + ICON_ADVANCE_EM * em / 2, em))
            boxes.append(Rect.around(icons[-1][1], ICON_CENTRE_EM * em, em, em))
        elif word:
            words.append(SetWord(word, x, em, style.colour, style.italic))
            if word.ink:
                left, above, across, tall = word.ink
                if style.italic:
                    left, across = left - (above + tall) * SLANT, across + tall * SLANT
                boxes.append((x + left * em, above * em, across * em, tall * em))
                if style.underline:
                    box = Rect(*boxes[-1])
                    rule = Rect(
                        box.x, max(0, box.bottom) + _UNDERLINE_GAP_EM * em, box.width, _UNDERLINE_EM * em
                    )
                    underlines.append((rule, style.colour))
                    boxes.append(rule)
            if style.struck:
                rule = Rect(x, ICON_CENTRE_EM * em, advance * scale, _UNDERLINE_EM * em)
                underlines.append((rule, style.colour))
        x += advance * scale
    largest = paragraph.spans[0].style
    if len(paragraph.spans) > 1 and chunks:
        used = sorted({chunk.span for chunk in chunks})
        largest = max((paragraph.spans[span].style for span in used), key=lambda style: style.size)
    em = largest.size * MM_PER_POINT * scale
    ink, leading = union(boxes), (room is LineRoom.ASKED and shaped.leading) or USUAL[paragraph.rtl]
    height = em * leading.height * largest.leading
    above = height / 2 + leading.baseline_below_middle * em
    if shaped.leading and ink:
        # However tight the style, a tall font's lines never touch.
        highest, lowest = (ink.y, ink.bottom) if room is LineRoom.LEAST else (y * scale for y in shaped.reach)
        clear = _CLEARANCE_EM * em / 2
        below, above = max(height - above, lowest + clear), max(above, clear - highest)
        height = above + below
    return Line(
        tuple(words),
        "".join([chunk.word.text for chunk in chunks if chunk.word]),
        (width - x) * _SHARE_ON_LEFT[paragraph.align][paragraph.rtl],
        top,
        top + above,
        height,
        ink,
        tuple(underlines),
        tuple(icons),
    )
