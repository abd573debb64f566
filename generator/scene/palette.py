"""Colours as roles. What a role prints as is settled last, by `--ink`."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

Rgb = tuple[int, int, int]
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
#: How much light each level of sRGB gives.
_LINEAR: list[float] = [
    c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (v / 255 for v in range(256))
]


class Tone(IntEnum):
    """A number, because colours are hashed for every shape, and a plain `Enum` hashes slowly."""

    #: Text, lines and small emblems: kept in `low`, black in `mono`.
    MARK = auto()
    #: An area of colour, pale or strong: left as paper in `low` and `mono`.
    FIELD = auto()
    #: Text and lines that stand on a field: black once the field is paper.
    ON_FIELD = auto()
    #: A colour of a user's drawing: kept in `low` and grey in `mono`, as a photo is.
    PICTURE = auto()


class Colour(NamedTuple):
    tone: Tone
    rgb: Rgb

    def resolve(self, ink: str) -> Rgb:
        if ink == "full":
            return self.rgb
        if self.tone in (Tone.MARK, Tone.PICTURE) and ink == "low":
            return self.rgb
        if self.tone is Tone.PICTURE:
            grey = grey_of(self.rgb)
            return grey, grey, grey
        return WHITE if self.tone is Tone.FIELD else BLACK


def grey_of(colour: Rgb) -> int:
    return round(0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2])


@lru_cache(maxsize=4096)
def rgb(colour: str | Rgb) -> Rgb:
    if isinstance(colour, str):
        return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)
    return colour


def hex_of(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def mark(colour: str | Rgb) -> Colour:
    return Colour(Tone.MARK, rgb(colour))


def field(colour: str | Rgb) -> Colour:
    return Colour(Tone.FIELD, rgb(colour))


def on_field(colour: str | Rgb) -> Colour:
    return Colour(Tone.ON_FIELD, rgb(colour))


def mix(first: str | Rgb, second: str | Rgb, share: float) -> Rgb:
    """`first` with a `share` (0 to 1) of `second` stirred in."""
    (red, green, blue), (r, g, b) = rgb(first), rgb(second)
    return (
        round(red + (r - red) * share),
        round(green + (g - green) * share),
        round(blue + (b - blue) * share),
    )


def luminance(colour: str | Rgb) -> float:
    """WCAG's relative luminance, from 0 for black to 1 for white."""
    red, green, blue = rgb(colour)
    return 0.2126 * _LINEAR[red] + 0.7152 * _LINEAR[green] + 0.0722 * _LINEAR[blue]


def contrast(first: str | Rgb, second: str | Rgb) -> float:
    """WCAG's contrast ratio, from 1 to 21."""
    one, other = luminance(first) + 0.05, luminance(second) + 0.05
    return one / other if one > other else other / one


def legible_on(background: str | Rgb) -> Colour:
    """Black or white, whichever reads better on a field of `background`."""
    return on_field(BLACK if contrast(BLACK, background) >= contrast(WHITE, background) else WHITE)


def deepened(colour: str | Rgb, against: str | Rgb = WHITE, ratio: float = 4.6) -> Rgb:
    """`colour`, darkened just enough to be read on the light colour `against`."""
    shades = (mix(colour, BLACK, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, against) >= ratio), BLACK)


INK = mark(BLACK)
MUTED = mark("#555555")
GRID = mark("#b4b4b4")
PAPER = field(WHITE)
ON_DARK = on_field(WHITE)
