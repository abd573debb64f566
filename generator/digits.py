"""Digits as people type them and as each language prints them."""

from functools import cache
from typing import Self

LATIN = "0123456789"
PERSIAN = "۰۱۲۳۴۵۶۷۸۹"
ARABIC = "٠١٢٣٤٥٦٧٨٩"
#: By their names in CLDR.
NUMBERING_SYSTEMS = {
    "arab": ARABIC,
    "arabext": PERSIAN,
    "beng": "০১২৩৪৫৬৭৮৯",
    "deva": "०१२३४५६७८९",
    "mymr": "၀၁၂၃၄၅၆၇၈၉",
    "tibt": "༠༡༢༣༤༥༦༧༨༩",
}
_TO_LATIN = str.maketrans(PERSIAN + ARABIC + "٫−", LATIN * 2 + ".-")


class TypedNumber(float):
    """It prints as it was typed or shown, as `+1` and `2.50` do."""

    shown: str

    def __new__(cls, number: float, shown: str = "") -> Self:
        typed = super().__new__(cls, number)
        typed.shown = shown
        return typed


def latin_digits(text: str) -> str:
    """`text` with Persian and Arabic digits, decimal marks and minus signs as Python reads them."""
    return text.translate(_TO_LATIN)


def local_digits(text: str, digits: str) -> str:
    """A formatted number, written with the ten `digits` of a language."""
    if digits == LATIN:
        return text
    return text.translate(_from_latin(digits))


@cache
def _from_latin(digits: str) -> dict[int, int]:
    return str.maketrans(LATIN + ".%", digits + ("٫٪" if digits in (PERSIAN, ARABIC) else ".%"))
