"""Paints motifs back to front, in flat colour under the light of an hour, or as line art."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import groupby
from typing import NamedTuple

from generator.components.edition import FINE, HAIRLINE
from generator.games.expeditions.suits import bundled_suits
from generator.geometry.plane import Point, Rect, Size, Transform, at
from generator.scene.nodes import Group, Node, Shape
from generator.scene.palette import BLACK, PAPER, WHITE, Colour, Rgb, deepened, field, mark, mix, rgb
from generator.scene.paths import Path, rectangle

#: Scenes are composed on a stage of this size. A picture of other proportions shows more land or more sky.
STAGE_WIDTH, STAGE_HEIGHT = 100.0, 116.0
#: All ground reaches down to here, which no picture shows.
FLOOR = 120.0
#: A low picture shrinks the stage to show this much of it, but is cropped rather than grow endlessly wide.
_LEAST_HEIGHT, _MOST_WIDTH = 104.0, 800.0
#: A tall picture loses the stage's sides, down to this width, before it shows more than this height.
_LEAST_WIDTH, _MOST_HEIGHT = 86.0, 128.0
#: How much a scene is enlarged for a number that falls halfway between it and the next.
_MOST_ZOOM = 0.16
#: In line art, things hazier than this recede: their lines are thinner and their hatching more open.
_FAR_HAZE = 0.15
_HATCH_GAP_MM = 0.8
#: The least contrast of line art with paper. Less than text needs, so that yellow stays yellow.
_LINE_CONTRAST = 3.0
#: A motif loses its details when it is drawn smaller than this, in mm for each of its units.
_FINEST_DETAIL_MM = 0.2
#: A suit's colour this far from the built-in one, in RGB, takes over its scene as fully as any does.
_FULL_CHANGE = 110.0
#: In line art, a pattern stands for each suit's colour. Its sets of lines:
#: how far they lean from upright (`None` is level), and how far apart they are.
_RULINGS: dict[str, tuple[tuple[int | None, float], ...]] = {
    "yellow": ((1, 1.9),),
    "blue": ((None, 1.0),),
    "white": ((1, 1.7),),
    "green": ((0, 1.0),),
    "red": ((1, 2.2), (-1, 2.2)),
    "purple": ((0, 1.6), (None, 1.6)),
}
#: The suit whose lines are broken into grains of sand.
_DOTTED = "yellow"


class Kind(Enum):
    """What a coat is, which decides how line art shows it."""

    #: A thing: outlined, and hiding what lies behind it.
    BODY = auto()
    #: The side away from the light: hatched.
    SHADE = auto()
    #: A doorway or a traveller: solid.
    SOLID = auto()
    #: Brickwork or a ripple: solid, unless too small to print.
    DETAIL = auto()
    #: Colour alone: left out.
    TINT = auto()


class Coat(NamedTuple):
    path: Path
    #: As seen at noon.
    colour: str | Rgb
    #: The outline that it stays inside.
    within: Path | None = None
    kind: Kind = Kind.BODY
    #: Whether it gives its own light, so that dusk does not dim it.
    glows: bool = False


Motif = Sequence[Coat]
shade = partial(Coat, kind=Kind.SHADE)
solid = partial(Coat, kind=Kind.SOLID)
detail = partial(Coat, kind=Kind.DETAIL)
tint = partial(Coat, kind=Kind.TINT)


def glow(path: Path, colour: str | Rgb, kind: Kind = Kind.TINT, within: Path | None = None) -> Coat:
    return Coat(path, colour, within, kind, glows=True)


def moved(
    motif: Motif, x: float, y: float, scale: float = 1.0, flip: bool = False, turn: float = 0.0
) -> list[Coat]:
    """`motif` as a part of a larger one."""
    return transformed(motif, at(x, y, scale, turn, flip))


def transformed(motif: Motif, transform: Transform) -> list[Coat]:
    return [
        coat._replace(
            path=coat.path.transformed(transform), within=coat.within and coat.within.transformed(transform)
        )
        for coat in motif
    ]


def shadow(motif: Motif, colour: str | Rgb, fall: Transform) -> list[Coat]:
    """The outline of `motif` in one colour, which `fall` lays on the ground. Line art leaves it out."""
    whole = (coat for coat in motif if coat.kind in (Kind.BODY, Kind.SOLID))
    return transformed([coat._replace(colour=colour, kind=Kind.TINT, glows=False) for coat in whole], fall)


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


def _recoloured(colour: Rgb, built_in: Rgb, dye: Rgb) -> Rgb:
    """Turns a scene's hues towards the `dye` that a design gives its suit, keeping light and dark.

    What was in the suit's own hue changes most, so that stone still stands out from sea or forest.
    """
    if dye == built_in:
        return colour
    wanted, own = _grey(colour), _grey(dye)
    if wanted < own:
        dyed = mix(dye, BLACK, 1 - wanted / own)
    else:
        dyed = mix(dye, WHITE, (wanted - own) / max(1, 255 - own))
    share = min(1.0, math.dist(dye, built_in) / _FULL_CHANGE)
    return mix(colour, dyed, share * (0.66 + 0.28 * _kinship(colour, built_in)))


class Painter:
    """One picture in the making. On its stage x is 0 in the middle, and y runs downwards."""

    def __init__(
        self, key: str, colour: str, nearness: float, size: Size, line_art: bool, light: Light, past: float
    ) -> None:
        """A number `past` its scene, or short of it, sees it from closer, or the other way round."""
        self.light, self.line_art = light, line_art
        self.random = random.Random(f"{key} {nearness:.4f}")
        self._size, self._key, self._ink = size, key, mark(deepened(colour, ratio=_LINE_CONTRAST))
        self._built_in = next(rgb(suit.color) for suit in bundled_suits() if suit.key == key)
        self._dye, self._air, self._mirrored = rgb(colour), light.air, past < -1e-6
        zoom = 1 + 2 * _MOST_ZOOM * max(past, -past / 3)
        self._mm = zoom * max(
            min(size[0] / STAGE_WIDTH, size[1] / _LEAST_HEIGHT),
            min(size[0] / _LEAST_WIDTH, size[1] / _MOST_HEIGHT),
            size[0] / _MOST_WIDTH,
        )
        width, height = size[0] / self._mm, size[1] / self._mm
        #: All that shows. Spare height is sky, and a low picture loses more sky than ground.
        self.view = Rect(
            -width / 2, (1 if height > STAGE_HEIGHT else 0.65) * (STAGE_HEIGHT - height), width, height
        )
        self._nodes: list[Node] = []
        self._colours: dict[tuple[str | Rgb, bool, float], Colour] = {}

    def across(self, gap: float, jitter: float = 0.0) -> list[float]:
        """Places about `gap` apart, from beyond the left edge to beyond the right."""
        start = self.view.x - gap * self.random.uniform(0.4, 1.0)
        count = int((self.view.right - start) / gap + 2.4)
        return [start + gap * (step + self.random.uniform(-jitter, jitter)) for step in range(count)]

    def flanks(self, gap: float, start: float = 72.0) -> list[float]:
        """Places `gap` apart on both sides, from `start` outwards. Only a wide picture has any."""
        count = math.ceil((self.view.right + 20 - start) / gap)
        return [side * (start + gap * step) for step in range(count) for side in (-1, 1)]

    def scatter(self, count: int, top: float, bottom: float) -> list[Point]:
        """`count` places to a stage's width, spread evenly across and at random between two heights."""
        view, uniform = self.view, self.random.uniform
        count = math.ceil(count * min(4, view.width / STAGE_WIDTH))
        return [
            (view.x + view.width * (n + uniform(0, 1)) / count, uniform(top, bottom)) for n in range(count)
        ]

    def draw(
        self,
        motif: Motif,
        x: float = 0,
        y: float = 0,
        scale: float = 1,
        flip: bool = False,
        turn: float = 0,
        haze: float = 0,
    ) -> None:
        """Paints `motif` over what is there. `haze`, from 0 to 1, fades it into the air."""
        mm = scale * self._mm
        motif = [c for c in motif if c.path.verbs and (mm >= _FINEST_DETAIL_MM or c.kind is not Kind.DETAIL)]
        nodes = self._lines(motif, mm, haze) if self.line_art else self._fields(motif, haze)
        self._nodes.append(Group(nodes, at(x, y, scale, turn, flip)))

    def picture(self) -> Node:
        stage = at(self._size[0] / 2, -self.view.y * self._mm, self._mm, flip=self._mirrored)
        return Group([Group(self._nodes, stage)], clip=rectangle(Rect(0, 0, *self._size)))

    def _fields(self, motif: Motif, haze: float) -> list[Node]:
        nodes: list[Node] = []
        for within, coats in groupby(motif, lambda coat: coat.within):
            shapes = [Shape(coat.path, self._colour(coat, haze)) for coat in coats]
            nodes += _clipped(shapes, within)
        return nodes

    def _colour(self, coat: Coat, haze: float) -> Colour:
        key = coat.colour, coat.glows, haze
        if key not in self._colours:
            lit = coat.colour if coat.glows else self.light.on(coat.colour)
            self._colours[key] = field(_recoloured(mix(lit, self._air, haze), self._built_in, self._dye))
        return self._colours[key]

    def _lines(self, motif: Motif, mm: float, haze: float) -> list[Node]:
        """`mm` is the printed length of one of the motif's units."""
        far, hair, ink = haze > _FAR_HAZE, HAIRLINE / mm, self._ink
        outline = hair if far or mm < _FINEST_DETAIL_MM else 0.8 * FINE / mm
        gap = _HATCH_GAP_MM * (1.4 if far else 1) / mm
        nodes: list[Node] = []
        for path, _, within, kind, _ in motif:
            if kind is Kind.BODY and path.verbs.count("M") == 1:
                nodes += _clipped([Shape(path, PAPER, ink, outline)], within)
            elif kind is Kind.BODY:
                # The paper goes on after the line, so that overlapping loops share one outline.
                nodes += _clipped([Shape(path, stroke=ink, width=2 * outline), Shape(path, PAPER)], within)
            elif kind in (Kind.SOLID, Kind.DETAIL):
                nodes += _clipped([Shape(path, ink)], within)
            elif kind is Kind.SHADE and path.bounds:
                hatched = Group([hatching(self._key, path.bounds, gap, ink, hair)], clip=path)
                nodes += _clipped([hatched, Shape(path, stroke=ink, width=hair)], within)
        return nodes


class Scene(NamedTuple):
    light: Light
    paint: Callable[[Painter], None]


def _clipped(nodes: Iterable[Node], within: Path | None) -> list[Node]:
    return [Group(list(nodes), clip=within)] if within else list(nodes)


def _ruled(area: Rect, lean: int | None, gap: float) -> list[Point]:
    def steps(start: float, end: float) -> list[float]:
        return [step * gap for step in range(math.floor(start / gap), math.ceil(end / gap) + 1)]

    if lean is None:
        return [(x, y) for y in steps(area.y, area.bottom) for x in (area.x, area.right)]
    shifts = (area.y * lean, area.bottom * lean)
    starts = steps(area.x + min(shifts), area.right + max(shifts))
    return [(x - y * lean, y) for x in starts for y in (area.y, area.bottom)]


def hatching(suit_key: str, area: Rect, gap: float, ink: Colour, width: float) -> Shape:
    """Lines about `gap` apart that cover `area`. They run past it, so they need a clip."""
    ends = [end for lean, spacing in _RULINGS[suit_key] for end in _ruled(area, lean, spacing * gap)]
    lines = Path("ML" * (len(ends) // 2), ends)
    if suit_key == _DOTTED:
        return Shape(lines, stroke=ink, width=1.7 * width, dash=(0.1 * gap, 1.24 * gap))
    return Shape(lines, stroke=ink, width=width)
