"""The hour of the day, and a design's own colour, as they change a scene's colours."""

import math
from typing import NamedTuple

from generator.games.expeditions.suits import bundled_suits
from generator.scene.palette import BLACK, WHITE, Rgb, mix, rgb

#: A suit's colour this far from the built-in one, in RGB, takes over its scene as fully as any does.
_FULL_CHANGE = 110.0


class Light(NamedTuple):
    zenith: str | Rgb
    middle: str | Rgb
    horizon: str | Rgb
    #: What white looks like in this light.
    cast: str | Rgb = WHITE

    @property
    def air(self) -> Rgb:
        """What distance fades things into."""
        return mix(self.horizon, self.middle, 0.55)

    def sky(self, height: float) -> Rgb:
        """The sky's colour, from 0 at the horizon to 1 overhead."""
        if height < 0.5:
            return mix(self.horizon, self.middle, 2 * height)
        return mix(self.middle, self.zenith, 2 * height - 1)

    def on(self, colour: str | Rgb) -> Rgb:
        (red, green, blue), (r, g, b) = rgb(colour), rgb(self.cast)
        return red * r // 255, green * g // 255, blue * b // 255


def _grey(colour: Rgb) -> float:
    """How light a colour looks, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _kinship(first: Rgb, second: Rgb) -> float:
    """1 for colours of one hue, -1 for opposite hues, and 0 if either is a grey."""
    a, b = ([channel - sum(colour) / 3 for channel in colour] for colour in (first, second))
    return sum(x * y for x, y in zip(a, b, strict=True)) / (math.hypot(*a) * math.hypot(*b) or 1)


class Recolouring:
    """Turns a scene's hues towards the colour that a design gives its suit, keeping light and dark.

    What was in the suit's own hue changes most, so that stone still stands out from sea or forest.
    """

    def __init__(self, key: str, colour: str) -> None:
        self._built_in = next(rgb(suit.color) for suit in bundled_suits() if suit.key == key)
        self._dye = rgb(colour)
        self._share = min(1.0, math.dist(self._dye, self._built_in) / _FULL_CHANGE)

    def __call__(self, colour: Rgb) -> Rgb:
        if not self._share:
            return colour
        wanted, own = _grey(colour), _grey(self._dye)
        if wanted < own:
            dyed = mix(self._dye, BLACK, 1 - wanted / own)
        else:
            dyed = mix(self._dye, WHITE, (wanted - own) / max(1, 255 - own))
        return mix(colour, dyed, self._share * (0.66 + 0.28 * _kinship(colour, self._built_in)))
