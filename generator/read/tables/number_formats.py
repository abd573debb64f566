"""What a spreadsheet shows for a value under one of Excel's number formats (ECMA-376, 18.8.31).

The separators are always `.` and `,`: a workbook does not store those of its author's country.
"""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from generator.digits import ARABIC, LATIN, PERSIAN
from generator.read.tables.cells import error_cell, general, number_cell

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+\.?\d*)\]")
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|colou?r ?\d+)\]", re.IGNORECASE)
_CURRENCY_AND_LOCALE = re.compile(r"\[\$([^-\]]*)(?:-([^\]]*))?\]")
_FRACTION = re.compile(r"(.*?)(9+)'*/'*([91]+)([^91]*)")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
#: For sections that state none, by how many there are.
_USUAL_CONDITIONS: dict[int, list[tuple[str, float] | None]] = {
    1: [None],
    2: [(">=", 0), None],
    3: [(">", 0), ("<", 0), None],
}
#: By the first of a locale's seven hexadecimal digits.
_DIGIT_SETS = {0: LATIN, 1: LATIN, 2: ARABIC, 3: PERSIAN}
#: What each placeholder shows where the number has no digit for it.
_PADDING = {"0": "0", "#": "", "?": " "}
_LONGEST_CODE = 255
#: Enough for the largest number with the most decimals that a code can ask for.
_EXACT = Context(prec=1200, rounding=ROUND_HALF_UP)


class UnknownFormat(ValueError):
    """A code that asks for more than is worked out here, such as Chinese numerals."""


class _Section(NamedTuple):
    #: A letter for each of `texts`: `9` a placeholder, `1` another digit, `'` literal text, `G` General,
    #: `E` an exponent's mark, or one of `.,%/@`.
    kinds: str
    texts: tuple[str, ...]
    condition: tuple[str, float] | None
    digits: str


def formatted(value: float | str, code: str, row: int, index: int) -> str:
    """The cell that shows `value` under Excel's number format `code`."""
    try:
        if isinstance(value, str):
            return shown_text(value, code)
        return number_cell(shown_number(value, code), value)
    except (UnknownFormat, OverflowError):
        return error_cell(code, "unknown_format", row, index)


def shown_text(text: str, code: str) -> str:
    """Text under a format such as `"Level "@`."""
    if "@" not in code or code == "@":
        return text
    last = _sections(code)[-1]
    if "@" not in last.kinds:
        return text
    return "".join(text if kind == "@" else own for kind, own in zip(last.kinds, last.texts, strict=True))


def shown_number(value: float, code: str) -> str:
    """`shown_number(-1234.5, "#,##0.00;(#,##0.00)")` is `(1,234.50)`. The padding that aligns is dropped."""
    if not math.isfinite(value):
        raise UnknownFormat(code)
    sections = [section for section in _sections(code or "General")[:3] if "@" not in section.kinds]
    if not sections:
        return general(value)
    section, is_signed = _section_for(value, sections)
    pieces = list(section.texts)
    is_zero = _fill(pieces, section.kinds, abs(value))
    text = " ".join("".join(pieces).split()).translate(str.maketrans(LATIN, section.digits))
    return "-" + text if value < 0 and is_signed and text and not is_zero else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    if len(code) > _LONGEST_CODE:
        raise UnknownFormat(code)
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return [_section(tokens) for tokens in groups]


def _section(tokens: list[str]) -> _Section:
    condition, digits, parts = None, LATIN, list[tuple[str, str]]()
    for token in tokens:
        if found := _CONDITION.fullmatch(token):
            condition = found[1], float(found[2])
        elif found := _CURRENCY_AND_LOCALE.fullmatch(token):
            parts.append(("'", found[1]))
            if re.fullmatch("[0-9A-Fa-f]{7,8}", found[2] or ""):
                digits = _DIGIT_SETS.get(int(found[2][:-6], 16), "")
        elif not _COLOUR.fullmatch(token):
            parts.append(_part(token))
    if not digits:
        raise UnknownFormat
    return _Section("".join(kind for kind, _ in parts), tuple(text for _, text in parts), condition, digits)


def _part(token: str) -> tuple[str, str]:
    if token[0] == "[":
        raise UnknownFormat(token)
    if token[0] in '"\\_*':
        return "'", {'"': token.strip('"'), "\\": token[1:]}.get(token[0], " ")
    if len(token) > 1:
        return token[0].upper(), token
    return "9" if token in _PADDING else "1" if token in LATIN else token if token in ".,%/@" else "'", token


def _section_for(value: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """Also whether a minus is added: a section for negative numbers alone shows its own sign."""
    has_own = any(section.condition for section in sections)
    usual = _USUAL_CONDITIONS[len(sections)]
    for index, (section, otherwise) in enumerate(zip(sections, usual, strict=True)):
        condition = section.condition or otherwise
        if condition is None:
            return section, has_own or not index
        if _COMPARISONS[condition[0]](value, condition[1]):
            return section, not (condition[0] in ("<", "<=", "=") and condition[1] <= 0)
    raise UnknownFormat


def _fill(pieces: list[str], kinds: str, value: float) -> bool:
    """Puts the digits of `value` in place of the placeholders. Tells whether it was rounded to nought."""
    number = Decimal(f"{value:.15g}").scaleb(2 * kinds.count("%"))
    if "G" in kinds:
        pieces[kinds.index("G")] = general(float(number))
        return False
    if "9" not in kinds:
        return False
    if found := _FRACTION.fullmatch(kinds):
        return _fill_fraction(pieces, found, Fraction(number))
    mantissa, mark, _ = kinds.partition("E")
    for commas in re.finditer(r"(?<=[9.]),+(?![9,])", mantissa):
        number = number.scaleb(-3 * len(commas[0]))
    point = mantissa.find(".") if "." in mantissa else mantissa.rfind("9") + 1
    wholes, decimals = _places(kinds, 0, point), _places(kinds, point, len(mantissa))
    if mark:
        power = _power(number, len(wholes), len(decimals))
        number, at = number.scaleb(-power), len(mantissa)
        pieces[at] = pieces[at][0] + ("-" if power < 0 else pieces[at][1].strip("-"))
        _fill_whole(pieces, _places(kinds, at, len(kinds)), str(abs(power)))
    whole, _, fraction = f"{_rounded(number, len(decimals)):f}".partition(".")
    for commas in re.finditer(r"(?<=[9.]),+", mantissa):
        pieces[commas.start() : commas.end()] = [""] * len(commas[0])
    if wholes:
        _fill_whole(pieces, wholes, whole.lstrip("0"), bool(re.search("9,+9", kinds[:point])))
    else:
        pieces[point] = whole.lstrip("0") + pieces[point]
    fraction = fraction.rstrip("0")
    for rank, at in enumerate(decimals):
        pieces[at] = fraction[rank : rank + 1] or _PADDING[pieces[at]]
    return not (whole + fraction).strip("0")


def _places(kinds: str, start: int, end: int) -> list[int]:
    return [at for at in range(start, end) if kinds[at] == "9"]


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)


def _power(number: Decimal, wholes: int, decimals: int) -> int:
    """A multiple of the places before the point, as in the engineers' `##0.0E+0`."""
    step = max(1, wholes)
    power = number.adjusted() // step * step if number else 0
    return power + step if _rounded(number.scaleb(-power), decimals) >= 10**step else power


def _fill_whole(pieces: list[str], places: list[int], digits: str, is_grouped: bool = False) -> None:
    """From the right. The first place takes all the digits that are left."""
    for at in places:
        pieces[at] = _PADDING[pieces[at]]
    slots = [places[0]] * (len(digits) - len(places)) + places if places else []
    filled = dict.fromkeys(places, "")
    for rank, at in enumerate(reversed(slots)):
        digit = digits[-1 - rank] if rank < len(digits) else pieces[at]
        comma = "," if is_grouped and rank and rank % 3 == 0 and digit.isdigit() else ""
        filled[at] = digit + comma + filled[at]
    for at, text in filled.items():
        pieces[at] = text


def _fill_fraction(pieces: list[str], found: re.Match[str], number: Fraction) -> bool:
    wholes, above, below = _places(found[0], *found.span(1)), range(*found.span(2)), range(*found.span(3))
    if "1" in found[3]:
        denominator = int(re.sub("[#?]", "0", "".join(pieces[at] for at in below)))
        numerator = int(number * denominator + Fraction(1, 2))
    else:
        numerator, denominator = number.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, rest = divmod(numerator, denominator) if wholes else (0, numerator)
    pieces[: found.end(1)] = [
        "" if kind == "," else text for kind, text in zip(found[1], pieces, strict=False)
    ]
    _fill_whole(pieces, wholes, str(whole) if whole or not rest else "", "," in found[1])
    fraction = f"{rest}/{denominator}" if rest or not wholes else ""
    pieces[above.start : below.stop] = [fraction]
    return not numerator
