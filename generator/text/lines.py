"""From styled text to lines of shaped words: bidi, shaping, line breaking and reordering."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import fsum
from typing import NamedTuple
from unicodedata import east_asian_width

from unicode_segmentation_rs import line_break_units

from generator.text.bidi import levels, visual_order
from generator.text.fallback import neighbours, shape_word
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
_SIGN = re.compile(r"[-+−–±×](?<![\w%٪)\]\u200c].)[$€£.]?(?=(\d))")
#: The sign of `5+`. Among Persian words that is how `+5` is typed, and `5-` is nearly always minus five.
_LAST_SIGN = re.compile(r"(\d)[+±×](?!\d)")
#: The x of `2 x 5` is a sign, and no Latin word that would draw a number to its side.
_TIMES = re.compile(r"(?<=\d )[xX](?= \d)")
#: These count as digits, so that `-½`, `2^7` and `10 000` stay as they are typed.
_IN_A_NUMBER = re.compile(r"[¼-¾⅐-⅞]|(?<=\d)(?:\^(?=\d)|[ \u202f](?=\d{3}))")
#: A display font's space is so narrow that `1 1/2` would read as `11/2`.
_SPACED_DIGITS, _NARROW_SPACE_EM, _DIGITS_APART_EM = re.compile(r"\d \d"), 0.2, 1 / 3
#: The suit of `K♦` stays with its letter.
_RANKS_SUIT = re.compile("(?<=[A-Z])[♠-♧]")
#: The 3 of `3d6` belongs to its word, and not to a Persian word before it.
_LEADING_DIGITS = re.compile(r"(?<!\d)[0-9]++(?=[A-Za-z])")


#: What must not be parted from its neighbours, and a character that the standard keeps with them.
_TAILORING = {
    # An inline icon is a letter of its word, as in 2{coin}.
    "x": "\ufffc",
    # Guillemets set off by spaces, as in French, are brackets.
    "(": r"(?<!\S)[«‹](?= )",
    ")": r"(?<= )[»›](?!\w)",
    # 2–4 and +1/+1 are each one number.
    "0": r"(?<=\d)(?:–(?=\d)|/(?=[-+−]?\d))",
}
_STAND_INS = list(_TAILORING)
_TAILORED = re.compile("(?=[\ufffc«‹»›–/])(?:" + "|".join(f"({rule})" for rule in _TAILORING.values()) + ")")


class Typeface(NamedTuple):
    """All that shaping needs to know of a text's style. `size` is its em in mm."""

    fonts: FontChain
    size: float
    lang: str


class Chunk(NamedTuple):
    """A word, a part of one, a space or an icon."""

    #: `None` for an icon.
    word: Word | None
    width: float
    level: int
    #: Which span it came from.
    span: int
    is_space: bool
    breaks_after: bool
    #: What follows it if the line breaks there, at a soft hyphen.
    hyphen: "Chunk | None" = None


def shape_paragraph(texts: Sequence[str], faces: Sequence[Typeface], rtl: bool) -> list[Chunk]:
    """The chunks, in reading order, of a paragraph whose spans have these `texts` and `faces`."""
    text = _SURROGATE.sub("\ufffd", "".join(texts))
    # A sign that counts as a digit stays on its number's left, in either direction.
    kinds = _IN_A_NUMBER.sub("0", _TIMES.sub("×", text)) if rtl else text
    kinds = _SIGN.sub(lambda sign: sign[1] * len(sign[0]), kinds)
    kinds = _RANKS_SUIT.sub("x", kinds)
    if not any(map(str.isalpha, text)):
        # In a sum, a Persian question mark is no Persian word.
        kinds = _LAST_SIGN.sub(r"\1\1", kinds) if rtl else kinds.replace("؟", "?")
    if not (rtl or text.isascii()):
        kinds = _LEADING_DIGITS.sub(lambda digits: "x" * len(digits[0]), kinds)
    level_of, breaks = bytes(levels(kinds, rtl)), break_offsets(text)
    chunks: list[Chunk] = []
    end = 0
    for index, face in enumerate(faces):
        start, span_end = end, end + len(texts[index])
        for end in breaks[bisect_right(breaks, start) : bisect_right(breaks, span_end)]:
            # Most words stand between spaces, and touch nothing.
            is_alone = text[start - 1] == text[end - 1] == " "
            before, after = ("", "") if is_alone else neighbours(text, start, end)
            chunks += _unit(text[start:end], level_of[start:end], face, index, True, before, after)
            start = end
        if start < (end := span_end):
            chunks += _unit(
                text[start:end], level_of[start:end], face, index, False, *neighbours(text, start, end)
            )
    if chunks and chunks[-1].hyphen:
        chunks[-1] = chunks[-1]._replace(hyphen=None)
    return _with_digits_apart(chunks, faces) if _SPACED_DIGITS.search(text) else chunks


def _with_digits_apart(chunks: list[Chunk], faces: Sequence[Typeface]) -> list[Chunk]:
    texts = [chunk.word.text if chunk.word else ICON for chunk in chunks]
    for at, space in enumerate(chunks[1:-1], 1):
        around, em = texts[at - 1][-1:] + texts[at] + texts[at + 1][:1], faces[space.span].size
        if _SPACED_DIGITS.fullmatch(around) and space.width < _NARROW_SPACE_EM * em:
            chunks[at] = space._replace(width=_DIGITS_APART_EM * em)
    return chunks


def break_offsets(text: str) -> list[int]:
    """Where a new line may start, in order: UAX #14, tailored for games. The last is the text's end."""
    tailored = _TAILORED.sub(lambda found: _STAND_INS[(found.lastindex or 1) - 1], text)
    return list(accumulate(map(len, line_break_units(tailored))))


@lru_cache(maxsize=30_000)
def _unit(
    text: str, level_of: bytes, face: Typeface, span: int, breaks: bool, before: str, after: str
) -> tuple[Chunk, ...]:
    """Text of one style that no line may break inside: usually a word and the space after it."""
    chunks, whole = [], before + text + after
    for start, end in _pieces(text, level_of):
        piece, level = text[start:end], level_of[start]
        if piece == ICON:
            chunks.append(Chunk(None, ICON_ADVANCE_EM * face.size, level, span, False, False))
        elif piece[0] in _SPACES:
            chunks += _chunks(" ", face, level, span)
        elif shown := _INVISIBLE.sub("", piece):
            left, right = neighbours(whole, len(before) + start, len(before) + end)
            chunks += _chunks(shown, face, level, span, left, right)
    if breaks:
        hyphen = _hyphen(face, level_of[-1], span) if text[-1] == _SOFT_HYPHEN else None
        # An invisible break, alone in its style, still needs a chunk to carry it.
        last = chunks.pop() if chunks else _chunks("", face, level_of[-1], span)[0]
        chunks.append(last._replace(breaks_after=True, hyphen=hyphen))
    return tuple(chunks)


def _pieces(text: str, level_of: bytes) -> Iterator[tuple[int, int]]:
    """The start and end of each space, each icon, and each part of a word that has one direction."""
    for token in _TOKEN.finditer(text):
        start = token.start()
        for _, same in groupby(level_of[start : token.end()]):
            yield start, (start := start + len(list(same)))


def _chunks(
    text: str, face: Typeface, level: int, span: int, before: str = "", after: str = ""
) -> list[Chunk]:
    words = shape_word(face.fonts, text, level % 2 == 1, face.lang, before, after)
    return [Chunk(word, word.advance * face.size, level, span, text == " ", False) for word in words]


def _hyphen(face: Typeface, level: int, span: int) -> Chunk:
    """It is drawn, but is no part of the line's text."""
    (hyphen,) = _chunks("-", face, level, span)
    return hyphen._replace(word=hyphen.word and replace(hyphen.word, text=""))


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
    line_levels = tuple([chunk.level for chunk in line])
    if len(set(line_levels)) == 1:
        return line[::-1] if line_levels[0] % 2 else line
    return [line[index] for index in visual_order(line_levels)]
