"""What each colour prints as. The checks and the PDF both ask here, so they cannot disagree."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from generator.geometry.plane import MM_PER_POINT
from generator.scene.nodes import Group, Node, Shape, Symbol, Text, Use
from generator.scene.palette import BLACK, Colour, Rgb, Tone, luminance
from generator.scene.profile import SOLID, Inks, Profile

#: Dark text and lines finer than these use black ink alone, since plates never register exactly. In mm.
FINE_TEXT, FINE_LINE = 11.999 * MM_PER_POINT, 0.2999
#: Luminances under which a colour is dark. Above them it is there for its hue, and keeps it.
_DARK_TEXT, _DARK_LINE, _DARK_GREY = 0.1, 0.05, 0.25
#: A colour whose channels differ by no more has no hue to keep.
_GREYISH_LEVELS = 24
#: A print that is nearer than this to its design, in CIE76 ΔE, looks the same.
_SAME_DELTA_E = 2.3
_BLACK_ALONE: Inks = (0, 0, 0, SOLID)


class Paint(NamedTuple):
    #: What the reader sees.
    rgb: Rgb
    #: `None` if it is not separated.
    inks: Inks | None = None


class Separation(NamedTuple):
    """Settles colours by `--ink`, and then by the press's profile if there is one."""

    ink: str = "full"
    profile: Profile | None = None

    def fill(self, colour: Colour) -> Paint:
        return _paint(self, colour, None)

    def text(self, colour: Colour, size: float) -> Paint:
        """`size` is the em on the paper, in mm."""
        return _paint(self, colour, _DARK_TEXT if size < FINE_TEXT else None)

    def stroke(self, shape: Shape, scale: float) -> Paint:
        assert shape.stroke
        is_fine = shape.width * scale < FINE_LINE and _is_line(shape)
        return _paint(self, shape.stroke, _DARK_LINE if is_fine else None)

    def variant(self, symbol: Symbol, scale: float) -> int:
        """The same for two scales if the symbol takes the same inks at both."""
        return sum(scale < limit for limit in _limits_of(symbol)) if self.profile else 0


@lru_cache(maxsize=8192)
def _paint(separation: Separation, colour: Colour, dark_below: float | None) -> Paint:
    rgb, profile = colour.resolve(separation.ink), separation.profile
    if profile is None:
        return Paint(rgb)
    if rgb == BLACK or (dark_below and _is_dark(rgb, dark_below)):
        # WCAG's ratio already allows for a black that reflects some light.
        return Paint(BLACK, _BLACK_ALONE)

    def looks_right(inks: Inks) -> bool:
        return math.dist(profile.lab(inks), profile.lab(rgb)) < _SAME_DELTA_E

    inks = profile.inks(rgb)
    if min(rgb) == max(rgb):
        tint = (0, 0, 0, profile.black_for_grey[rgb[0]])
        # Only a grey that is darker than black ink needs the others.
        inks = inks if tint == _BLACK_ALONE and separation.ink != "mono" and not looks_right(tint) else tint
    return Paint(rgb if looks_right(inks) else profile.proof(inks), inks)


def _is_dark(rgb: Rgb, below: float) -> bool:
    return luminance(rgb) < (_DARK_GREY if max(rgb) - min(rgb) <= _GREYISH_LEVELS else below)


def _is_line(shape: Shape) -> bool:
    """A stroke in a user's drawing keeps its colour, as in a photo. So does one that only swells a fill."""
    return shape.stroke is not None and shape.stroke != shape.fill and shape.stroke.tone is not Tone.PICTURE


_LIMITS: WeakKeyDictionary[Symbol, frozenset[float]] = WeakKeyDictionary()


def _limits_of(symbol: Symbol) -> frozenset[float]:
    if symbol not in _LIMITS:
        _LIMITS[symbol] = frozenset(_limits(symbol.nodes))
    return _LIMITS[symbol]


def _limits(nodes: Sequence[Node]) -> Iterator[float]:
    """The scales under which the lines and words among `nodes` are fine."""
    for node in nodes:
        if isinstance(node, Shape):
            if node.width and _is_line(node):
                yield FINE_LINE / node.width
        elif isinstance(node, Text):
            yield from (FINE_TEXT / word.size for line in node.lines for word in line.words)
            yield from _limits(node.extras)
        elif isinstance(node, Group | Use) and node.transform.scale:
            inner = _limits(node.nodes) if isinstance(node, Group) else _limits_of(node.symbol)
            yield from (limit / node.transform.scale for limit in inner)
