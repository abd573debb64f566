"""What each colour prints as. The checks and the PDF both ask here, so they cannot disagree.

A press's ICC `Profile` says which inks print a colour, and what those inks look like.
"""

import hashlib
import io
import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from generator.design.options import Options
from generator.errors import PrintplayError
from generator.geometry.plane import MM_PER_POINT
from generator.read.text import read_bytes
from generator.resources import TEMPLATES
from generator.scene.nodes import Group, Node, Shape, Symbol, Text, Use
from generator.scene.palette import BLACK, Colour, Rgb, Tone, luminance

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageCms import ImageCmsTransform


BUNDLED = TEMPLATES / "profiles" / "coated-fogra39.icc"
LARGEST_PROFILE_MB = 50
#: Cyan, magenta, yellow and black, each from 0 to `SOLID`.
Inks = tuple[int, int, int, int]
SOLID = 255
#: CIE L*, a* and b*, with the paper as white.
Lab = tuple[float, float, float]
_TRIALS = 4
_REACH_DELTA_E = 3.0

#: Dark text and lines finer than these use black ink alone, since plates never register exactly. In mm.
FINE_TEXT, FINE_LINE = 11.999 * MM_PER_POINT, 0.2999
#: Luminances under which a colour is dark. Above them it is there for its hue, and keeps it.
_DARK_TEXT, _DARK_LINE, _DARK_GREY = 0.1, 0.05, 0.25
#: The same for a coloured sign, or text on a picture, whose hue is the user's choice.
_DARK_HUE = 0.01
#: A colour whose channels differ by no more has no hue to keep.
_GREYISH_LEVELS = 24
#: A print that is nearer than this to its design, in CIE76 ΔE, looks the same.
_SAME_DELTA_E = 2.3
_BLACK_ALONE: Inks = (0, 0, 0, SOLID)


class Profile:
    """Conversions are relative colorimetric: a colour that the press can reach is printed as it is."""

    def __init__(self, path: Path) -> None:
        from PIL import ImageCms

        self.data = read_bytes(path, LARGEST_PROFILE_MB)
        #: The name under which the ICC has registered the printing condition, if we know it.
        self.condition = "FOGRA39" if path == BUNDLED else None
        self._transform = cache(self._new_transform)
        try:
            own = ImageCms.ImageCmsProfile(io.BytesIO(self.data))
            if (space := own.profile.xcolor_space.strip()) != "CMYK":
                raise PrintplayError("colour.not_cmyk", path=path, space=space)
            if own.profile.device_class != "prtr":
                raise PrintplayError("colour.not_for_output", path=path)
            self.name = own.profile.profile_description or path.stem
            srgb, lab = (ImageCms.ImageCmsProfile(ImageCms.createProfile(its)) for its in ("sRGB", "LAB"))
            self._spaces = {"CMYK": own, "RGB": srgb, "LAB": lab}
            # Its tables are not read until they are used.
            self._transform("LAB", "CMYK")
            self._transform("CMYK", "LAB")
        except (OSError, ValueError, ImageCms.PyCMSError) as error:
            raise PrintplayError("colour.not_a_profile", path=path) from error

    def __repr__(self) -> str:
        """By its content, since pictures that it has separated are stored under this."""
        return f"Profile({hashlib.sha256(self.data).hexdigest()})"

    def inks(self, colour: Rgb) -> Inks:
        """A profile's table is coarse, so the aim is corrected by each miss, which its proof shows."""
        wanted = aim = self.lab(colour)
        trials: list[tuple[float, Inks]] = []
        for _ in range(_TRIALS):
            cyan, magenta, yellow, black = self._pixel(_lab_pixel(aim), "LAB", "CMYK")
            got = self.lab(inks := (cyan, magenta, yellow, black))
            trials.append((math.dist(got, wanted), inks))
            aim = (aim[0] + wanted[0] - got[0], aim[1] + wanted[1] - got[1], aim[2] + wanted[2] - got[2])
        miss, inks = min(trials)
        # Of a colour that is out of reach, the profile's maker chose what to give up.
        return inks if miss < _REACH_DELTA_E else trials[0][1]

    def proof(self, inks: Inks) -> Rgb:
        red, green, blue = self._pixel(inks, "CMYK", "RGB")
        return red, green, blue

    def lab(self, colour: Rgb | Inks) -> Lab:
        lightness, *axes = self._pixel(colour, "RGB" if len(colour) == 3 else "CMYK", "LAB")
        a, b = (axis - 256 * (axis > 127) for axis in axes)
        return lightness * 100 / 255, a, b

    @cached_property
    def black_for_grey(self) -> list[int]:
        """For each level of grey, the tint of black ink that is nearest to it in lightness."""
        tints = [self.lab((0, 0, 0, black))[0] for black in range(SOLID + 1)]
        greys = [self.lab((level, level, level))[0] for level in range(1, 255)]
        between = [min(range(SOLID, -1, -1), key=lambda black: abs(tints[black] - grey)) for grey in greys]
        return [SOLID, *between, 0]

    def separated(self, image: "Image", keep_shadows: bool) -> "Image":
        """A picture's inks. `keep_shadows` lightens what is too dark for the press, to keep its detail."""
        from PIL import Image, ImageChops

        image = image.convert("RGB")
        red, green, blue = image.split()
        if ImageChops.difference(red, green).getbbox() or ImageChops.difference(red, blue).getbbox():
            return self._transform("RGB", "CMYK", keep_shadows).apply(image)
        bare = Image.new("L", image.size)
        return Image.merge("CMYK", [bare, bare, bare, red.point(self.black_for_grey)])

    def _pixel(self, values: tuple[int, ...], source: str, target: str) -> bytes:
        from PIL import Image

        return self._transform(source, target).apply(Image.frombytes(source, (1, 1), bytes(values))).tobytes()

    def _new_transform(self, source: str, target: str, keep_shadows: bool = False) -> "ImageCmsTransform":
        from PIL.ImageCms import Flags, Intent, buildTransform

        # Without its cache of one pixel, a transform can be shared by threads.
        flags = Flags.NOCACHE | (Flags.BLACKPOINTCOMPENSATION if keep_shadows else Flags.NONE)
        # Pictures need the speed of a table. Single colours are more exact without one.
        flags |= Flags.NONE if (source, target) == ("RGB", "CMYK") else Flags.NOOPTIMIZE
        spaces = self._spaces[source], self._spaces[target]
        return buildTransform(*spaces, source, target, Intent.RELATIVE_COLORIMETRIC, flags)


def _lab_pixel(lab: Lab) -> tuple[int, ...]:
    axes = (min(127, max(-128, round(axis))) % 256 for axis in lab[1:])
    return min(255, max(0, round(lab[0] * 255 / 100))), *axes


def profile_of(options: Options) -> Profile | None:
    """The profile that separates a build's PDFs, or `None` if they are RGB."""
    if not options.cmyk:
        return None
    path = options.icc or BUNDLED
    return _loaded(path.absolute(), path.stat().st_mtime_ns) if path.is_file() else Profile(path)


@lru_cache(maxsize=4)
def _loaded(path: Path, _modified: int) -> Profile:
    return Profile(path)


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
        dark = _DARK_HUE if colour.tone is Tone.PICTURE else _DARK_TEXT
        return _paint(self, colour, dark if size < FINE_TEXT else None)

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
