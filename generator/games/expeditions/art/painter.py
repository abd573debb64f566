"""Paints motifs back to front, in flat colour under the light of an hour, or as line art."""

import math
import random
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from generator.components.edition import FINE, HAIRLINE
from generator.geometry.plane import Point, Rect, Size, at
from generator.scene.nodes import Group, Node, Shape
from generator.scene.palette import PAPER, Colour, Rgb, deepened, field, mark, mix
from generator.scene.paths import Path, rectangle

from .hatching import hatching
from .light import Light, Recolouring

#: Scenes are composed on a stage of this size. A picture of other proportions shows more land or more sky.
STAGE_WIDTH, STAGE_HEIGHT = 100.0, 112.0
HORIZON = 62.0
#: A low picture shrinks the stage to show this much of it, but is cropped rather than grow endlessly wide.
_LEAST_HEIGHT, _MOST_WIDTH = 106.0, 800.0
#: The stages of a journey, each with a foreground of its own.
LEGS = 9
#: How far the eye is raised at each leg, so that the horizon does not stay in one place.
_TILTS = (8, -3, 5, -5, 3, -2, 2, 1, 2)
#: Nothing that stands lower on the stage is hazy.
_CLEAR_AIR = 98.0
_SEARCHES = 30
#: In line art, things hazier than this recede: their lines are thinner and their hatching more open.
_FAR_HAZE = 0.15
_HATCH_GAP_MM = 0.8
#: The least contrast of line art with paper. Less than text needs, so that yellow stays yellow.
_LINE_CONTRAST = 3.0
#: A motif loses its details when it is drawn smaller than this, in mm for each of its units.
_FINEST_DETAIL_MM = 0.2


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
    kind: Kind = Kind.BODY
    #: The outline that it stays inside.
    within: Path | None = None
    #: Whether it gives its own light, so that dusk does not dim it.
    glows: bool = False


Motif = Sequence[Coat]


def shade(path: Path, colour: str | Rgb, within: Path | None = None) -> Coat:
    return Coat(path, colour, Kind.SHADE, within)


def solid(path: Path, colour: str | Rgb) -> Coat:
    return Coat(path, colour, Kind.SOLID)


def detail(path: Path, colour: str | Rgb, within: Path | None = None) -> Coat:
    return Coat(path, colour, Kind.DETAIL, within)


def tint(path: Path, colour: str | Rgb, within: Path | None = None) -> Coat:
    return Coat(path, colour, Kind.TINT, within)


def glow(path: Path, colour: str | Rgb, kind: Kind = Kind.TINT, within: Path | None = None) -> Coat:
    return Coat(path, colour, kind, within, glows=True)


def moved(motif: Motif, x: float, y: float, scale: float = 1.0, flip: bool = False) -> list[Coat]:
    """`motif` as a part of a larger one."""
    transform = at(x, y, scale, flip=flip)
    return [
        coat._replace(
            path=coat.path.transformed(transform), within=coat.within and coat.within.transformed(transform)
        )
        for coat in motif
    ]


class Painter:
    """One picture in the making. On its stage x is 0 in the middle, and y runs downwards."""

    def __init__(
        self, key: str, colour: str, nearness: float, size: Size, line_art: bool, light: Light
    ) -> None:
        self.nearness, self.light, self.line_art = nearness, light, line_art
        self.leg = round(nearness * (LEGS - 1))
        #: -1 or 1: the side of the picture where this leg's foreground stands.
        self.side = 1 if self.leg % 2 else -1
        self.random = random.Random(f"{key} {nearness:.4f}")
        self._size, self._key, self._ink = size, key, mark(deepened(colour, ratio=_LINE_CONTRAST))
        self._recolour, self._air = Recolouring(key, colour), light.air
        self._mm = max(min(size[0] / STAGE_WIDTH, size[1] / _LEAST_HEIGHT), size[0] / _MOST_WIDTH)
        width, height = size[0] / self._mm, size[1] / self._mm
        #: All that shows. Most of any spare height is sky.
        self.view = Rect(
            -width / 2,
            (0.72 if height > STAGE_HEIGHT else 0.5) * (STAGE_HEIGHT - height) - _TILTS[self.leg],
            width,
            height,
        )
        #: What clouds and birds keep clear of.
        self.taken: list[Rect] = []
        self._layers: list[tuple[float, Node]] = []
        self._colours: dict[tuple[str | Rgb, bool, float], Colour] = {}

    def between(self, far: float, near: float) -> float:
        """A quantity that changes steadily from the journey's start to its end."""
        return far + (near - far) * self.nearness

    def approach(self, far: float, near: float) -> float:
        """A quantity that changes as a thing's size does when one walks towards it: slowly at first."""
        return far + (near - far) * self.nearness * (0.55 + 0.45 * self.nearness)

    def across(self, gap: float, jitter: float = 0.0) -> list[float]:
        """Places about `gap` apart, from beyond the left edge to beyond the right."""
        start = self.view.x - gap * self.random.uniform(0.4, 1.0)
        count = int((self.view.right - start) / gap + 2.4)
        return [start + gap * (step + self.random.uniform(-jitter, jitter)) for step in range(count)]

    def edge(self, side: int, inward: float = 0.0) -> float:
        return side * (self.view.right - inward)

    def clearing(self, size: Size, lowest: float) -> Point | None:
        """The middle of a free patch of sky above `lowest`, which is then taken."""
        view, uniform = self.view, self.random.uniform
        for _ in range(_SEARCHES):
            patch = Rect.around(uniform(view.x + 6, view.right - 6), uniform(view.y + 17, lowest), *size)
            if not any(map(patch.overlap, self.taken)):
                self.taken.append(patch)
                return patch.centre
        return None

    def claim(self, motif: Motif, x: float, y: float, scale: float, flip: bool = False) -> None:
        """Keeps clouds and birds clear of `motif`."""
        place, solids = at(x, y, scale, flip=flip), (Kind.BODY, Kind.SOLID)
        boxes = (coat.path.bounds for coat in motif if coat.kind in solids)
        self.taken += [
            place.rect(box)
            for box in boxes
            if box and scale * box.y + y < HORIZON - 10 and scale * box.width > 4
        ]

    def put(self, motif: Motif, x: float = 0, y: float = 0, scale: float = 1) -> None:
        """Paints `motif` in the sky, over what is there."""
        self.stand(motif, x, y, scale, haze=0, depth=-math.inf)

    def frame(self, motif: Motif, x: float, y: float, scale: float = 1, flip: bool = False) -> None:
        """Paints `motif` in front of everything."""
        self.stand(motif, x, y, scale, flip, haze=0, depth=math.inf)

    def stand(
        self,
        motif: Motif,
        x: float,
        y: float,
        scale: float = 1,
        flip: bool = False,
        haze: float | None = None,
        depth: float | None = None,
    ) -> None:
        """Paints `motif` on the land, where it hides whatever stands higher up than `depth`, which is `y`.

        `haze`, from 0 to 1, fades it into the air. Unless given, it grows towards the horizon.
        """
        if haze is None:
            haze = 0.42 * max(0.0, (_CLEAR_AIR - y) / (_CLEAR_AIR - HORIZON)) ** 1.5
        mm = scale * self._mm
        motif = [c for c in motif if c.path.verbs and (mm >= _FINEST_DETAIL_MM or c.kind is not Kind.DETAIL)]
        nodes = self._lines(motif, mm, haze) if self.line_art else self._fields(motif, haze)
        self._layers.append((y if depth is None else depth, Group(nodes, at(x, y, scale, flip=flip))))

    def picture(self) -> Node:
        nodes = [node for _, node in sorted(self._layers, key=lambda layer: layer[0])]
        stage = Group(nodes, at(self._size[0] / 2, -self.view.y * self._mm, self._mm))
        return Group([stage], clip=rectangle(Rect(0, 0, *self._size)))

    def _fields(self, motif: Motif, haze: float) -> list[Node]:
        nodes: list[Node] = []
        for within, coats in groupby(motif, lambda coat: coat.within):
            shapes = [Shape(coat.path, self._colour(coat, haze)) for coat in coats]
            nodes += _clipped(shapes, within)
        return nodes

    def _colour(self, coat: Coat, haze: float) -> Colour:
        key = coat.colour, coat.glows, haze
        if (colour := self._colours.get(key)) is None:
            lit = coat.colour if coat.glows else self.light.on(coat.colour)
            colour = self._colours[key] = field(self._recolour(mix(lit, self._air, haze)))
        return colour

    def _lines(self, motif: Motif, mm: float, haze: float) -> list[Node]:
        """`mm` is the printed length of one of the motif's units."""
        far, hair, ink = haze > _FAR_HAZE, HAIRLINE / mm, self._ink
        outline = hair if far or mm < _FINEST_DETAIL_MM else 0.8 * FINE / mm
        gap = _HATCH_GAP_MM * (1.4 if far else 1) / mm
        nodes: list[Node] = []
        for path, _, kind, within, _ in motif:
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


def _clipped(nodes: Iterable[Node], within: Path | None) -> list[Node]:
    return [Group(list(nodes), clip=within)] if within else list(nodes)
