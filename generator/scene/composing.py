"""Turns shaped paragraphs into lines: each word's place, and each line's height and baseline."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from generator.geometry.plane import MM_PER_POINT, Rect, union
from generator.scene.nodes import SLANT, SetWord
from generator.scene.paragraphs import Line, Paragraph
from generator.text.leading import USUAL, Leading, own_leading, tallest
from generator.text.lines import ICON_ADVANCE_EM, Chunk, Run, left_to_right, shape_paragraph

ICON_CENTRE_EM = -0.3
_UNDERLINE_GAP_EM, _UNDERLINE_EM = 0.07, 0.07
_CLEARANCE_EM = 0.06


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
    runs: list[Run]
    chunks: list[Chunk]
    #: That of its tallest font, if any is taller than usual.
    leading: Leading | None = None
    #: In that case, the highest and lowest y of its ink about the baseline, in mm.
    reach: tuple[float, float] = (0.0, 0.0)


def shape(paragraph: Paragraph, runs: list[Run]) -> Shaped:
    chunks = shape_paragraph(runs, paragraph.rtl)
    used = {(chunk.word.font, chunk.word.rtl) for chunk in chunks if chunk.word and chunk.word.ink}
    if not (leading := tallest(own_leading(font, rtl) for font, rtl in used)):
        return Shaped(paragraph, runs, chunks)
    inks = [(chunk.word.ink, runs[chunk.run].size) for chunk in chunks if chunk.word and chunk.word.ink]
    reach = min(ink.y * em for ink, em in inks), max(ink.bottom * em for ink, em in inks)
    return Shaped(paragraph, runs, chunks, max(leading, USUAL[paragraph.rtl]), reach)


def compose(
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
    last_run = None
    for word, advance, _, run, _, _, _ in left_to_right(chunks):
        if run != last_run:
            _, style, icon, _ = paragraph.spans[last_run := run]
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
        runs = sorted({chunk.run for chunk in chunks})
        largest = max((paragraph.spans[run].style for run in runs), key=lambda style: style.size)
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
    side = {"start": paragraph.rtl, "end": not paragraph.rtl, "left": 0, "centre": 0.5, "right": 1}[
        paragraph.align
    ]
    return Line(
        tuple(words),
        "".join([chunk.word.text for chunk in chunks if chunk.word]),
        (width - x) * side,
        top,
        top + above,
        height,
        ink,
        tuple(underlines),
        tuple(icons),
    )
