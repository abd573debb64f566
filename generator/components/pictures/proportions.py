"""Tells from a finished picture's size how much bleed it has, and whether it lies on its side."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.geometry.plane import MM_PER_INCH, Size

#: A piece is also drawn at its size in inches, to the nearest eighth, if that is within this many mm.
_INCH_STEP_MM, _SAME_PIECE_MM = MM_PER_INCH / 8, 1.5
#: Bleeds that proportions alone reveal, in mm: 3 mm, 36 pixels at 300 dpi, 1/8 inch and 2 mm.
_USUAL_BLEEDS = (3.0, 3.048, 3.175, 2.0)
#: These need the exact number of pixels as well, since unrelated pictures would match them by chance.
_RARE_BLEEDS = (1.0, 1.5, 1.5875, 2.5, 4.0, 5.0, 6.35)
_USUAL_DPI = (300, 600, 1200)
#: How far proportions may be out, as a share. A picture is stretched by no more to meet the trim.
_SLACK, _GUESSED_BLEED_SLACK = 0.006, 0.002


class Framing(NamedTuple):
    #: The share of the picture's width and height that lies inside the trim, once it is turned.
    inside: Size
    on_its_side: bool


def framing_of(pixels: Size, trim: Size, bleed: float | None) -> Framing | None:
    """`None` if the picture is not this piece's shape with `bleed`, or if that is `None` with a usual one."""
    matches = [
        (rank, on_its_side, inside)
        for on_its_side, size in ((False, pixels), (True, (pixels[1], pixels[0])))
        for rank, inside in _matches(size, trim, bleed)
    ]
    if not matches:
        return None
    _, on_its_side, inside = min(matches, key=lambda match: match[1::-1])
    return Framing(inside, on_its_side)


def _matches(pixels: Size, trim: Size, given: float | None) -> Iterator[tuple[tuple[int, float], Size]]:
    """Each way to read the picture, with a rank: the exact pixels, then no bleed, then the nearest shape."""
    inches = round(trim[0] / _INCH_STEP_MM) * _INCH_STEP_MM, round(trim[1] / _INCH_STEP_MM) * _INCH_STEP_MM
    for width, height in (trim, inches) if math.dist(trim, inches) < _SAME_PIECE_MM else (trim,):
        for bleed in (0, *_USUAL_BLEEDS, *_RARE_BLEEDS) if given is None else (given,):
            across, down = width + 2 * bleed, height + 2 * bleed
            inside = width / across, height / down
            error = abs(math.log(pixels[0] / pixels[1] * down / across))
            miss = min(
                max(abs(side * dpi / MM_PER_INCH - n) for side, n in zip((across, down), pixels, strict=True))
                for dpi in _USUAL_DPI
            )
            if miss < 1:
                yield (0, miss), inside
            elif bleed in (0, given):
                if error < _SLACK:
                    yield (1, error), inside
            elif bleed in _USUAL_BLEEDS and error < _GUESSED_BLEED_SLACK:
                yield (2, error), inside
