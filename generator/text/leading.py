"""How much room a line takes above and below its baseline, from its fonts' metrics."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.text.fonts import Font

_ALEF = "\u0627"


class Leading(NamedTuple):
    """In ems."""

    height: float
    baseline_below_middle: float


#: The least, by direction. Persian hangs further below its baseline than Latin, and needs more room.
USUAL = {False: Leading(1.32, 0.33), True: Leading(1.58, 0.24)}


@lru_cache(maxsize=128)
def own_leading(font: Font, rtl: bool) -> Leading | None:
    """What a font asks for its words of one direction, where that is more than usual."""
    # A font with Arabic letters is measured for them, and its Latin ones need no such room.
    if font.ascent + font.descent <= USUAL[rtl].height or (not rtl and font.covers(_ALEF)):
        return None
    return Leading(font.ascent + font.descent, (font.ascent - font.descent) / 2)


def tallest(leadings: Iterable[Leading | None]) -> Leading | None:
    return max(filter(None, leadings), default=None)
