"""The hour of the day, and a design's own colour, as they change a scene's colours."""

import colorsys
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from generator.design.suits import bundled_suits
from generator.scene.palette import Rgb, mix, rgb

#: A suit's colour this far from the built-in one, in RGB, takes over its scene as fully as any does.
_FULL_CHANGE = 110.0
#: Enough of the scene's own hues remain to tell water from stone.
_MOST_RECOLOURED = 0.8


class Light(NamedTuple):
    zenith: str | Rgb
    middle: str | Rgb
    horizon: str | Rgb
    #: What white looks like in this light.
    cast: str | Rgb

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
        red, green, blue = (own * cast // 255 for own, cast in zip(rgb(colour), rgb(self.cast), strict=True))
        return red, green, blue


def light_at(hours: Sequence[Light], nearness: float) -> Light:
    """The light at a point of a journey that passes through `hours`."""
    position = nearness * (len(hours) - 1)
    index = min(int(position), len(hours) - 2)
    return Light(*(mix(a, b, position - index) for a, b in zip(hours[index], hours[index + 1], strict=True)))


@cache
def _built_in_colours() -> dict[str, Rgb]:
    return {suit.key: rgb(suit.color) for suit in bundled_suits()}


def _hls(colour: Rgb) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in colour))


class Recolouring:
    """Turns a scene's hues towards the colour that a design gives its suit, keeping light and dark."""

    def __init__(self, key: str, colour: str) -> None:
        change = math.dist(rgb(colour), _built_in_colours()[key])
        self._share = _MOST_RECOLOURED * min(1.0, change / _FULL_CHANGE)
        self._hue, _, self._saturation = _hls(rgb(colour))

    def __call__(self, colour: Rgb) -> Rgb:
        if not self._share:
            return colour
        dyed = colorsys.hls_to_rgb(self._hue, _hls(colour)[1], 0.85 * self._saturation)
        red, green, blue = (round(255 * channel) for channel in dyed)
        return mix(colour, (red, green, blue), self._share)
