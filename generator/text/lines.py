"""From styled text to lines of shaped words: bidi, shaping, line breaking and reordering. Lengths are in mm.

`even_lines` breaks a paragraph as a whole, so that its lines are even, and justifies them. Persian is
justified with kashidas too, which lengthen the join between two letters.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import fsum, inf
from typing import NamedTuple
from unicodedata import east_asian_width

from unicode_segmentation_rs import line_break_units

from generator.text.bidi import ICON, levels, visual_order
from generator.text.fonts import BOLD, Font, FontChain, Word, neighbours, shape_word

ICON_ADVANCE_EM = 1.1
#: A line may be this much too long, in mm, for the sake of rounding.
SLACK = 1e-6
_SOFT_HYPHEN = "\u00ad"
_INVISIBLE = re.compile("[\x00-\x1f\x7f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
#: Word's optional hyphen and direction marks, which many type for a half-space, and what it pastes as.
_FALSE_HALF_SPACE = re.compile("[\u00ad\x1f¬\u200e\u200f](?<=[ء-ی].)(?=[ء-ی])")
_SPACES = " \t"
#: So many spaces in a row are a blank, and keep their width.
_BLANK = 4
_TOKEN = re.compile("[ \t]+|\ufffc|[^ \t\ufffc]+")
#: The sign of a number, and not a hyphen or an operator after a word or another number. A unit that followed
#: would turn up beside the sign, so that is taken too.
_SIGN = re.compile(r"[-+−–±×](?<![\w%٪)\]\u200c].)[$€£.]?(?=(\d))(?:[\d.,٫]++[%٪$€£°])?")
#: The sign of `5+`. Among Persian words that is how `+5` is typed, and `5-` is nearly always minus five.
_LAST_SIGN = re.compile(r"(\d)[+±×](?!\d)")
#: The x of `2 x 5` is a sign, and no Latin word that would draw a number to its side.
_TIMES = re.compile(r"(?<=\d )[xX](?= \d)|(?<=\ufffc)x(?=\d)")
#: These count as digits, so that `-½`, `2^7` and `10 000` stay as they are typed.
_IN_A_NUMBER = re.compile(
    r"[¼-¾⅐-⅞]|√(?=\d)|(?<=\d)(?:\^(?=\d)|°(?=[CF])|\u202f(?=\d{3})| (?=(?:\d{3} )?[0۰]\d\d))"
)
_NUMBER, _OPERATOR = r"\d++(?:[.٫]\d++)?", " ?[-+−×÷=*/] ?"
_TERM = rf"(?:{_NUMBER}|[?؟□]|_++|\.\.\.|…|\b[a-z]\b|\({_NUMBER}(?:{_OPERATOR}{_NUMBER})++\))"
_SUM = re.compile(rf"(?<![\d_]){_TERM}(?:{_OPERATOR}{_TERM})++")
#: A display font's space is so narrow that `1 1/2` would read as `11/2`.
_SPACED_DIGITS, _NARROW_SPACE_EM, _DIGITS_APART_EM = re.compile(r"\d \d"), 0.2, 1 / 3
_NOT_LATIN = str.maketrans("۰۱۲۳۴۵۶۷۸۹" + ICON, "٠" * 10 + "\u200f")
_UNFENCED = re.compile("(\u2066[^\u2069]*|\u202a[^\u202c]*)|[^\u2066\u202a]+")
#: The first number of `3 VP + 2 XP` runs with the rest.
_FIRST_OF_CODES = re.compile(r"[-+−]?(?<!\w)[0-9]{1,4}(?= [A-Za-z]{1,9}[ ,+]{1,3}[-−]?[0-9])")
#: Several Latin words keep their own ? or !.
_LATIN_SENTENCE = re.compile(r"(?<=x )(x{2,30})[?!]")
#: The suit of `K♦` stays with its letter.
_RANKS_SUIT = re.compile("(?<=[A-Z])[♠-♧]")
#: With a Latin letter, it is one Latin word: no part of `3d6` or `+X/+1` goes with the Persian around it.
_FORMULA = re.compile(
    r"(?:(?<![\w\u200c])[-+−])?[A-Za-z\d]++(?:(?:[-+−–×*]|/[-+−]?|(?<=\d)[.,٫٬](?=\d))[A-Za-z\d]++)*+"
    r"(?:(?<=[A-Z])(?:\+\+?|[#-])(?![\w\u200c]))?"
)

#: What must not be parted from its neighbours, and a character that the standard keeps with them.
_TAILORING = {
    # An inline icon is a letter of its word, as in 2{coin}.
    "x": "\ufffc",
    # Guillemets set off by spaces, as in French, are brackets.
    "(": r"(?<!\S)[«‹](?= )",
    ")": r"(?<= )[»›](?!\w)",
    # 2–4 and +1/+1 are each one number.
    "0": r"(?<=\d)(?:–(?=\d)|/(?=[-+−]?\d))|/(?=[-+−]\w)",
}
#: An address or a code may break after a sign, and inside what has a digit or is longer than a real word.
_CODE = re.compile(r"[!-~]{24,}")
_FEW_LETTERS = re.compile(r"[._=&?#|:](?=[A-Za-z])|[^\W_]{8}(?=\w{0,24}\d\w{3})|\w{8}(?=\w{37})|\W{8}")
_STAND_INS = list(_TAILORING)
_TAILORED = re.compile("(?=[\ufffc«‹»›–/])(?:" + "|".join(f"({rule})" for rule in _TAILORING.values()) + ")")

#: What justifying may do to each space: take a share of it; add ems before any word is drawn out; and add
#: ems at most. A line that needs more is left short.
_SHRINK, _EASY_EM, _LOOSEST_EM = 0.15, 0.2, 0.3
_MOST_KASHIDAS = 2
#: A last line shorter than this share of the measure looks left over.
_SHORT_LAST_LINE = 0.15
#: Costs. A ragged line that falls one em short costs 1, as does a justified one whose spaces grow easily.
_LINE, _KASHIDA_EM, _INSIDE_WORD, _HYPHEN, _SHORT_END = 12.0, 2.5, 10.0, 25.0, 15.0
_LEFT_SHORT, _LONE_WORD, _TOO_LONG = 300.0, 1e5, 1e9

_TATWEEL = "\u0640"
LONGEST_KASHIDA_EM = 0.62
_SHORTEST_WORD = 3
_MARKS = "[\u064b-\u065f\u0670]*"
#: Letters that join the next one and may be drawn out. Lam may not, nor kaf, whose stroke would hang alone.
_DRAWN_OUT = "بپتثجچحخسشصضطظعغفقمنهیيئ"
#: The places for a kashida, best first. None comes before the letters that hang from the join: ی, ج and م.
_PLACES = [
    # After the teeth of sin or the loop of sad.
    f"[سشصض]{_MARKS}(?=[بپتثدذرزژطظعغفقکكگنوهةا]|[یيم]\\w)",
    # Before the last letter of the word.
    f"[{_DRAWN_OUT}]{_MARKS}(?=[بپتثدذرزژفقکكگنهة]{_MARKS}\\W*$)",
    # Before a letter that ends a joined group, but not straight after the word's first letter.
    f"(?<=\\w)[{_DRAWN_OUT}]{_MARKS}(?=[ادذرزژو])",
]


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


def _as_one_number(found: re.Match[str]) -> str:
    """A sum runs from the left. `2 - 4` is more likely a range, and `4 - 6 = 2 coins` a table's line."""
    start = re.match(r"(\d+) - (\d+) ?=", found[0])
    is_range = start and float(start[1]) < float(start[2])
    is_sum = not is_range and re.search("[÷−]|( - |[+×*/]).*=|[+×*].* - | - .*[+×*]", found[0])
    is_rising = (pair := re.fullmatch(r"(\d+)-(\d+)", found[0])) and float(pair[1]) < float(pair[2])
    is_sum = is_sum or (
        "-" in found[0]
        and not is_rising
        and re.search(r"\b(حاصل|تفریق|چند می)\b(?!\u200cخیز)", found.string[:200])
    )
    return "0" * len(found[0]) if is_sum else found[0]


def shape_paragraph(texts: Sequence[str], faces: Sequence[Typeface], rtl: bool) -> list[Chunk]:
    """The chunks, in reading order, of a paragraph whose spans have these `texts` and `faces`."""
    text = _FALSE_HALF_SPACE.sub("\u200c", _SURROGATE.sub("\ufffd", "".join(texts)))
    # A sign that counts as a digit stays on its number's left, in either direction.
    kinds = _SUM.sub(_as_one_number, _IN_A_NUMBER.sub("0", _TIMES.sub("×", text))) if rtl else text
    # A Persian comma counts as a Persian letter, so that the Latin words on its two sides keep their order.
    kinds = _RANKS_SUIT.sub("x", kinds.replace("، ", "ء ") if rtl else kinds)
    if rtl or not text.isascii():
        kinds = _FORMULA.sub(
            lambda one: "x" * len(one[0]) if re.search("[A-Za-z]", one[0]) else one[0], kinds
        )
    kinds = _LATIN_SENTENCE.sub(r"\1x", kinds) if rtl else kinds
    kinds = _FIRST_OF_CODES.sub(lambda one: "x" * len(one[0]), kinds) if rtl else kinds
    kinds = _SIGN.sub(lambda sign: sign[1] * len(sign[0]), kinds)
    if not any(map(str.isalpha, text)):
        # In a sum, a Persian question mark is no Persian word.
        kinds = _LAST_SIGN.sub(r"\1\1", kinds) if rtl else kinds.replace("؟", "?")
    # As Arabic ones do, Persian digits stand apart from a Latin word before them, and so do icons.
    kinds = _UNFENCED.sub(lambda one: one[1] or one[0].translate(_NOT_LATIN), kinds) if rtl else kinds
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
    tailored = _CODE.sub(lambda code: _FEW_LETTERS.sub(lambda few: few[0][:-1] + " ", code[0]), tailored)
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
            chunks += _chunks(" ", face, level, span) * (len(piece) if len(piece) >= _BLANK else 1)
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


class _Kashida(NamedTuple):
    rank: int
    #: Which chunk of the line it lengthens, to each of `forms` in turn.
    place: int
    forms: tuple[Word, ...]


def even_lines(
    chunks: Sequence[Chunk], faces: Sequence[Typeface], width: float, justify: bool
) -> list[list[Chunk]]:
    """The lines of least cost. The last has more than one word, unless no two fit together."""
    if not (chunks := line_of(chunks)) or width_of(chunks) <= width + SLACK:
        return [list(chunks)]
    breaks = [0, *(index for index, chunk in enumerate(chunks[:-1], 1) if chunk.breaks_after), len(chunks)]
    costs = _Costs(chunks, faces, width, justify)
    # For each break, the least cost of the lines up to it, and where the last of them starts.
    best, first, most_shrunk = {0: (0.0, 0)}, 0, _SHRINK * width
    for count, end in enumerate(breaks[1:], 1):
        while first < count - 1 and costs.spare(breaks[first], end) < -most_shrunk:
            first += 1
        # A word that is too long stands alone.
        best[end] = best[breaks[count - 1]][0] + _TOO_LONG, breaks[count - 1]
        for start in breaks[first:count]:
            # No line costs less than nothing, so most starts need no more thought.
            if (before := best[start][0] + _LINE) < best[end][0]:
                best[end] = min(best[end], (before + costs.of_line(start, end), start))
    chosen = [len(chunks)]
    while chosen[-1]:
        chosen.append(best[chosen[-1]][1])
    lines = [line_of(chunks[start:end]) for start, end in pairwise(reversed(chosen))]
    return [
        _justified(line, faces, width)
        if justify and (line is not lines[-1] or width_of(line) > width)
        else line
        for line in lines
    ]


class _Costs:
    """Running totals over a paragraph's chunks, from which any line's cost follows at once."""

    def __init__(
        self, chunks: Sequence[Chunk], faces: Sequence[Typeface], width: float, justify: bool
    ) -> None:
        self._chunks, self._width, self._justify = chunks, width, justify
        self._em = max(face.size for face in faces)
        self._widths = [0.0, *accumulate(chunk.width for chunk in chunks)]
        self._spaces = [0, *accumulate(int(chunk.is_space) for chunk in chunks)]
        self._space_widths = [0.0, *accumulate(chunk.width * chunk.is_space for chunk in chunks)]
        self._kashidas = list(_kashidas(chunks, faces)) if justify else []
        self._places = [kashida.place for kashida in self._kashidas]

    def spare(self, start: int, end: int) -> float:
        return self._width - (self._widths[end] - self._widths[start])

    def of_line(self, start: int, end: int) -> float:
        last, is_last = self._chunks[end - 1], end == len(self._chunks)
        while end > start and self._chunks[end - 1].is_space:
            end -= 1
        spare = self.spare(start, end) - (last.hyphen.width if last.hyphen else 0)
        may_shrink = _SHRINK * (self._space_widths[end] - self._space_widths[start]) * self._justify
        if spare < -SLACK - may_shrink:
            return inf
        if is_last:
            if spare < -SLACK:
                return (spare / may_shrink) ** 2
            is_short = spare > (1 - _SHORT_LAST_LINE) * self._width
            return _LONE_WORD * is_lone_word(self._chunks[start:end]) + _SHORT_END * is_short
        cost = _HYPHEN if last.hyphen else 0.0 if last.is_space else _INSIDE_WORD
        spaces = self._spaces[end] - self._spaces[start]
        ragged = cost + (spare / self._em) ** 2
        if not self._justify or not spaces:
            return ragged + _LEFT_SHORT * (self._justify and spare > self._em)
        if spare < -SLACK:
            return cost + (spare / may_shrink) ** 2
        easy = _EASY_EM * self._em * spaces
        if easy < spare < (_LOOSEST_EM * spaces + _MOST_KASHIDAS * LONGEST_KASHIDA_EM) * self._em:
            inside = self._kashidas[bisect_left(self._places, start) : bisect_left(self._places, end)]
            drawn = min(spare - easy, self._reach(inside))
            cost, spare = cost + _KASHIDA_EM * drawn / self._em, spare - drawn
        # A line that is left short is not stretched, so it costs what a line of one word would.
        is_left_short = spare > _LOOSEST_EM * self._em * spaces
        return ragged + _LEFT_SHORT if is_left_short else cost + (spare / easy) ** 3

    def _reach(self, kashidas: Sequence[_Kashida]) -> float:
        reach = 0.0
        for _, index, forms in _sparing(kashidas):
            reach += _drawn_out(self._chunks[index], forms[-1]).width - self._chunks[index].width
        return reach


def _kashidas(chunks: Sequence[Chunk], faces: Sequence[Typeface]) -> Iterator[_Kashida]:
    for index, chunk in enumerate(chunks):
        if chunk.word and not chunk.is_space:
            rank, forms = elongations(chunk.word, faces[chunk.span].lang)
            if forms:
                yield _Kashida(rank, index, forms)


def _sparing(kashidas: Sequence[_Kashida]) -> list[_Kashida]:
    """A line's best few, nearest its end, and never in neighbouring words."""
    chosen: list[_Kashida] = []
    for kashida in sorted(kashidas, key=lambda kashida: (kashida.rank, -kashida.place)):
        if all(abs(kashida.place - other.place) > 2 for other in chosen):
            chosen.append(kashida)
    return chosen[:_MOST_KASHIDAS]


def _drawn_out(chunk: Chunk, form: Word) -> Chunk:
    assert chunk.word
    return chunk._replace(word=form, width=chunk.width * form.advance / chunk.word.advance)


def _justified(line: list[Chunk], faces: Sequence[Typeface], width: float) -> list[Chunk]:
    """`line` as wide as `width`, or as it was if its spaces would gape."""
    if not (spaces := [chunk for chunk in line if chunk.is_space]):
        return line
    em, filled = max(face.size for face in faces), line.copy()
    for _, index, forms in _sparing(list(_kashidas(line, faces))):
        for form in forms:
            spare, longer = width - width_of(filled), _drawn_out(line[index], form)
            if spare > _EASY_EM * em * len(spaces) and longer.width - filled[index].width <= spare:
                filled[index] = longer
    extra = (width - width_of(filled)) / len(spaces)
    if extra > _LOOSEST_EM * em + SLACK or extra < -spaces[0].width / 2:
        return line
    return [chunk._replace(width=chunk.width + extra) if chunk.is_space else chunk for chunk in filled]


@lru_cache(maxsize=4096)
def elongations(word: Word, lang: str) -> tuple[int, tuple[Word, ...]]:
    """The rank of `word`'s best place for a kashida, 0 being best, and `word` ever longer at that place.

    Its text stays as it was, so that it is found and copied as it was typed.
    """
    text, font = word.text, word.font
    too_short = sum(map(str.isalpha, text)) < _SHORTEST_WORD
    if not word.rtl or too_short or _TATWEEL in text or not _has_kashida(font):
        return 0, ()
    # In bold type, the stroke is a blot on the page.
    if font.thickened or font.face.weight >= BOLD:
        return 0, ()
    # A word shaped apart from its neighbours in another style would lose its joins to them.
    if font.shape(text, word.rtl, lang).glyphs != word.glyphs:
        return 0, ()
    for rank, place in enumerate(_PLACES):
        if found := list(re.finditer(place, text)):
            return rank, _longer(word, found[-1].end(), lang)
    return 0, ()


def _has_kashida(font: Font) -> bool:
    """In Nastaliq, joined letters step down to the baseline, and a flat stroke would break the word."""
    joined = font.shape("بسببد", True, "fa")
    return font.covers(_TATWEEL) and not any(glyph.y and glyph.advance for glyph in joined.glyphs)


def _longer(word: Word, at: int, lang: str) -> tuple[Word, ...]:
    forms = [word]
    while True:
        longer = word.font.shape(word.text[:at] + _TATWEEL * len(forms) + word.text[at:], word.rtl, lang)
        if not forms[-1].advance < longer.advance <= word.advance + LONGEST_KASHIDA_EM:
            return tuple(forms[1:])
        glyphs = tuple(glyph._replace(text=glyph.text.replace(_TATWEEL, "")) for glyph in longer.glyphs)
        forms.append(replace(longer, text=word.text, glyphs=glyphs))
