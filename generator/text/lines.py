"""From styled text to lines of shaped words: bidi, shaping, line breaking and reordering."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from generator.text.bidi import levels, visual_order
from generator.text.fonts import FontChain, Word

#: Stands in the text for an inline icon.
ICON = "\ufffc"
ICON_ADVANCE_EM = 1.1
_INVISIBLE = re.compile("[\x00-\x1f\x7f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# A line may break at a space, after a hyphen or dash between letters, and after an ideograph.
# These are compiled when first needed, which for most decks is never.
_TOKEN = (
    r"[ \t]+|\ufffc"
    r"|[^ \t\ufffc]*?(?:(?<=[^\W\d])[-—](?=[^\W\d])|[\u200b\u3040-\u30ff\u4e00-\u9fff])"
    r"|[^ \t\ufffc]+"
)
_BREAKS_AFTER = "(?:[^\\W\\d][-—]|[\u200b\u3040-\u30ff\u4e00-\u9fff])$"
_MAY_BREAK_INSIDE = re.compile("[-—\t\u200b]")
_FIRST_IDEOGRAPHIC = "\u3040"
_PLAIN_TOKEN = " +|[^ ]+"


class Run(NamedTuple):
    """Text of one style. `size` is its em in mm."""

    text: str
    fonts: FontChain
    size: float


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


def shape_paragraph(runs: Sequence[Run], rtl: bool, lang: str) -> list[Chunk]:
    """The paragraph's chunks in reading order."""
    text = "".join(run.text for run in runs)
    level_of = levels(text, rtl)
    plain = not _MAY_BREAK_INSIDE.search(text) and max(text, default="") < _FIRST_IDEOGRAPHIC
    visible = not _INVISIBLE.search(text)
    chunks, start = [], 0
    for index, run in enumerate(runs):
        run_start, run_end = start, start + len(run.text)
        for token in re.findall(_PLAIN_TOKEN if plain else _TOKEN, run.text):
            token_end = start + len(token)
            for level, length in _level_runs(level_of[start:token_end]):
                end = start + length
                piece = text[start:end]
                if piece == ICON:
                    chunks.append(Chunk(None, ICON_ADVANCE_EM * run.size, level, index, False, False))
                elif piece[0] in " \t":
                    word = _shape(run.fonts, " ", level, lang)
                    chunks.append(Chunk(word, word.advance * run.size, level, index, True, True))
                elif shown := piece if visible else _INVISIBLE.sub("", piece):
                    before = text[max(0, start - 2) : start] if start == run_start else ""
                    word = _shape(
                        run.fonts, shown, level, lang, before, text[end : end + 2] if end == run_end else ""
                    )
                    breaks = not plain and end == token_end and bool(re.search(_BREAKS_AFTER, piece))
                    chunks.append(Chunk(word, word.advance * run.size, level, index, False, breaks))
                start = end
    return chunks


def _level_runs(token: list[int]) -> list[tuple[int, int]]:
    if token.count(token[0]) == len(token):
        return [(token[0], len(token))]
    return [(level, len(list(same))) for level, same in groupby(token)]


def _shape(fonts: FontChain, text: str, level: int, lang: str, before: str = "", after: str = "") -> Word:
    font = fonts[0]
    if len(fonts) > 1:
        font = next((font for font in fonts if font.covers(text)), fonts[-1])
    return font.shape(text, level % 2 == 1, lang, before, after)


def break_lines(chunks: Sequence[Chunk], width: float) -> list[list[Chunk]]:
    """Lines no wider than `width`, without spaces at their ends. A word that is too long stands alone."""
    lines, start, last_break, used = [], 0, 0, 0.0
    for index, chunk in enumerate(chunks):
        used += chunk.width
        if used > width + 1e-6 and not chunk.is_space and last_break > start:
            lines.append(_trimmed(chunks[start:last_break]))
            start = last_break
            used = sum(carried.width for carried in chunks[start : index + 1])
        if chunk.breaks_after:
            last_break = index + 1
    lines.append(_trimmed(chunks[start:]))
    return [line for line in lines if line] or [[]]


def _trimmed(chunks: Sequence[Chunk]) -> list[Chunk]:
    line = list(chunks)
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
