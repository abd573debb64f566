"""From styled text to lines of shaped words: bidi, shaping, line breaking and reordering."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import fsum
from typing import NamedTuple
from unicodedata import east_asian_width

from generator.text.bidi import levels, visual_order
from generator.text.breaks import break_offsets
from generator.text.fallback import shape_word
from generator.text.fonts import FontChain, Word

#: Stands in the text for an inline icon.
ICON = "\ufffc"
ICON_ADVANCE_EM = 1.1
#: A line may be this much too long, in mm, for the sake of rounding.
SLACK = 1e-6
_SOFT_HYPHEN = "\u00ad"
_INVISIBLE = re.compile("[\x00-\x1f\x7f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = " \t"
_TOKEN = re.compile("[ \t]+|\ufffc|[^ \t\ufffc]+")
#: The sign of a number, and not a hyphen or an operator after a word or another number.
_SIGN = re.compile(r"[-+−–±×](?<![\w%٪)\]\u200c].)(?=(\d))")
#: How many neighbouring characters decide the shape of a letter.
_CONTEXT = 2


class Run(NamedTuple):
    """Text of one style and language. `size` is its em in mm."""

    text: str
    fonts: FontChain
    size: float
    lang: str


class Chunk(NamedTuple):
    """A word, a part of one, a space or an icon."""

    #: `None` for an icon.
    word: Word | None
    width: float
    level: int
    #: Which run it came from.
    run: int
    is_space: bool
    breaks_after: bool
    #: What follows it if the line breaks there, at a soft hyphen.
    hyphen: "Chunk | None" = None


def shape_paragraph(runs: Sequence[Run], rtl: bool) -> list[Chunk]:
    """The paragraph's chunks in reading order."""
    text = _SURROGATE.sub("\ufffd", "".join([run.text for run in runs]))
    # A sign that counts as a digit stays on its number's left, in either direction.
    level_of, breaks = levels(_SIGN.sub(r"\1", text), rtl), break_offsets(text)
    cuts = {offset for offset in breaks if offset < len(text) and text[offset - 1] != " "}
    if len(set(level_of)) > 1:
        cuts.update(offset for offset, (last, level) in enumerate(pairwise(level_of), 1) if last != level)
    visible = not _INVISIBLE.search(text)
    chunks: list[Chunk] = []
    end = 0
    for index, (run_text, fonts, size, lang) in enumerate(runs):
        for piece in _pieces(text, end, end + len(run_text), cuts):
            start, end = end, end + len(piece)
            level, may_break = level_of[start], end in breaks
            if piece == ICON:
                chunks.append(Chunk(None, ICON_ADVANCE_EM * size, level, index, False, may_break))
            elif piece[0] in _SPACES:
                (word,) = shape_word(fonts, " ", level % 2 == 1, lang)
                chunks.append(Chunk(word, word.advance * size, level, index, True, may_break))
            else:
                if shown := piece if visible else _INVISIBLE.sub("", piece):
                    before = text[max(0, start - _CONTEXT) : start] if text[start - 1 : start] != " " else ""
                    after = text[end : end + _CONTEXT] if text[end : end + 1] != " " else ""
                    *others, word = shape_word(fonts, shown, level % 2 == 1, lang, before, after)
                    for other in others:
                        chunks.append(Chunk(other, other.advance * size, level, index, False, False))
                    chunks.append(Chunk(word, word.advance * size, level, index, False, may_break))
                if not visible and may_break and chunks:
                    is_soft = piece[-1] == _SOFT_HYPHEN and end < len(text)
                    hyphen = _hyphen(runs[index], level, index) if is_soft else None
                    chunks[-1] = chunks[-1]._replace(breaks_after=True, hyphen=hyphen)
    return chunks


def _pieces(text: str, start: int, end: int, cuts: set[int]) -> Iterator[str]:
    """Words, spaces and icons, parted at each of `cuts`."""
    for token in _TOKEN.findall(text, start, end):
        stop = start + len(token)
        if cuts and (inside := sorted(cuts.intersection(range(start + 1, stop)))):
            yield from (text[left:right] for left, right in pairwise([start, *inside, stop]))
        else:
            yield token
        start = stop


def _hyphen(run: Run, level: int, index: int) -> Chunk:
    """It is drawn, but is no part of the line's text."""
    (word,) = shape_word(run.fonts, "-", level % 2 == 1, run.lang)
    return Chunk(replace(word, text=""), word.advance * run.size, level, index, False, False)


def break_lines(chunks: Sequence[Chunk], width: float) -> list[list[Chunk]]:
    """Lines no wider than `width`, each as full as it can be, except to keep a last word company.

    A word that is too long stands alone.
    """
    starts, last_break, used, width = [0], 0, 0.0, width + SLACK
    for index, chunk in enumerate(chunks):
        used += chunk.width
        needed = used + chunk.hyphen.width if chunk.hyphen else used
        if needed > width and not chunk.is_space and last_break > starts[-1]:
            starts.append(last_break)
            used = width_of(chunks[last_break : index + 1])
        if chunk.breaks_after:
            last_break = index + 1
    if len(starts) > 1 and is_lone_word(chunks[starts[-1] :]):
        starts[-1] = _earlier_start(chunks, starts[-2], starts[-1], width)
    lines = (line_of(chunks[start:end]) for start, end in pairwise([*starts, len(chunks)]))
    return [line for line in lines if line] or [[]]


def _earlier_start(chunks: Sequence[Chunk], previous: int, last: int, width: float) -> int:
    """Where the last line starts if it takes a word from the one before, and leaves no word alone there."""
    for start in range(last - 1, previous, -1):
        if (
            chunks[start - 1].breaks_after
            and not chunks[start - 1].hyphen
            and not is_lone_word(chunks[start:])
        ):
            fits = width_of(line_of(chunks[start:])) <= width
            return start if fits and not is_lone_word(chunks[previous:start]) else last
    return last


def is_lone_word(line: Sequence[Chunk]) -> bool:
    """Punctuation and icons are not words. In Chinese and Japanese, each character is one."""
    count = 0
    for word in "".join([chunk.word.text for chunk in line if chunk.word]).split():
        if letters := list(filter(str.isalnum, word)):
            count += max(1, list(map(east_asian_width, letters)).count("W"))
        if count > 1:
            return False
    return True


def width_of(chunks: Sequence[Chunk]) -> float:
    # `sum` rounds differently from one Python to the next.
    return fsum([chunk.width for chunk in chunks])


def line_of(chunks: Sequence[Chunk]) -> list[Chunk]:
    """`chunks` without spaces at their ends, and with a hyphen if they end at a soft one."""
    line = list(chunks)
    if line and line[-1].hyphen:
        line.append(line[-1].hyphen)
    while line and line[-1].is_space:
        line.pop()
    while line and line[0].is_space:
        line.pop(0)
    return line


def left_to_right(line: list[Chunk]) -> list[Chunk]:
    """A line's chunks in the order that they are drawn."""
    line_levels = [chunk.level for chunk in line]
    if len(set(line_levels)) == 1:
        return line[::-1] if line_levels[0] % 2 else line
    return [line[index] for index in visual_order(line_levels)]
