"""A piece before anything is drawn on it: its cut, its bleed and its safe area; and the shapes of boxes."""

import math
from functools import lru_cache
from typing import NamedTuple

from generator.components.parts import OVERRUN, SAFE
from generator.geometry.lattice import ROW_HEIGHT, Cell, hexagon, hexagon_in, points_up
from generator.geometry.plane import Rect, Size
from generator.scene.paths import Path, circle, line, polygon, rectangle, star

#: A box that ends this near the trim reaches it, in mm.
_REACH = 0.05
#: Text is kept this much further inside than it must be, in mm, for the sake of rounding.
_SPARE = 0.02
#: The share of a shape's width and height that its text may take. Letters seldom fill their corners.
_TEXT_SHARE = {"circle": 0.76, "ellipse": 0.76, "hex": 0.74, "diamond": 0.56, "star": 0.4, "square": 0.84}
#: Of a triangle: how far its middle is from its top, as a share of its height, and the share for its text.
_MIDDLE, _TRIANGLE_TEXT_SHARE = {"triangle": 2 / 3, "inverted triangle": 1 / 3}, 0.5
#: Of a star: the radius between its points, as a share of theirs.
_STAR_WAIST = 0.5


class Blank(NamedTuple):
    size: Size
    shape: str
    #: Its width and height, against those that its layouts were written for.
    stretch: tuple[float, float] = (1.0, 1.0)
    #: What a sheet is scaled by to fit its paper. A sheet is not cut, and so has no bleed.
    sheet_scale: float | None = None

    @property
    def trim(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def outline(self) -> Path | None:
        return None if self.shape == "rectangle" else shape_path(self.shape, self.trim)

    def with_bleed(self, rect: Rect, bleed: float = OVERRUN) -> Rect:
        """`rect`, run on past the trim at each side where it reaches it."""
        if self.sheet_scale:
            return rect
        left, top, width, height = rect
        right, bottom, (across, down) = left + width, top + height, self.size
        if left > _REACH and top > _REACH and right < across - _REACH and bottom < down - _REACH:
            return rect
        return Rect.between(
            min(left, -bleed) if left <= _REACH else left,
            min(top, -bleed) if top <= _REACH else top,
            max(right, across + bleed) if right >= across - _REACH else right,
            max(bottom, down + bleed) if bottom >= down - _REACH else bottom,
        )

    def is_covered_by(self, rect: Rect) -> bool:
        return not self.sheet_scale and self.trim.excess(rect) <= _REACH

    def safe_part(self, rect: Rect) -> Rect:
        """As much of `rect` as text may take."""
        safe = self.trim.inset(SAFE + _SPARE)
        if self.shape != "rectangle":
            (x, y), radius = self.trim.centre, max(0.0, min(safe.size) / 2)
            # A flat box can be wider than a tall one.
            reach = max(abs(rect.y - y), abs(rect.bottom - y))
            half_height = reach if reach < 0.9 * radius else radius / math.sqrt(2)
            safe = Rect.around(x, y, 2 * math.sqrt(radius**2 - half_height**2), 2 * half_height)
        return rect.overlap(safe) or rect


def cell_shape(lattice: str, cell: Cell) -> str:
    """That of a box which fills it. Unlike a `rectangle`, a `square` never runs on into the bleed."""
    return "inverted triangle" if lattice == "triangle" and not points_up(cell) else lattice


def shape_box(shape: str, rect: Rect) -> Rect:
    """The part of `rect` that a shape takes: a circle, a star and a hexagon keep their proportions."""
    if shape in ("circle", "star"):
        return Rect.around(*rect.centre, min(rect.size), min(rect.size))
    return hexagon_in(rect) if shape == "hex" else rect


@lru_cache(maxsize=1024)
def shape_path(shape: str, rect: Rect, radius: float = 0.0, mirrored: bool = False) -> Path:
    if shape in ("rectangle", "square"):
        return rectangle(rect, radius)
    rect = shape_box(shape, rect)
    x, y = rect.centre
    if shape == "hex":
        return polygon(hexagon(rect))
    if shape == "diamond":
        return polygon([(x, rect.y), (rect.right, y), (x, rect.bottom), (rect.x, y)])
    if shape == "triangle":
        return polygon([(x, rect.y), *rect.corners()[2:]])
    if shape == "inverted triangle":
        return polygon([*rect.corners()[:2], (x, rect.bottom)])
    if shape == "star":
        return star(x, y, rect.width / 2, _STAR_WAIST * rect.width / 2, 5)
    if shape == "line":
        return line(*rect.corners()[mirrored::2])
    return circle(x, y, rect.width / 2, rect.height / 2)


@lru_cache(maxsize=1024)
def text_room(shape: str, rect: Rect) -> Rect:
    if shape in _MIDDLE:
        side = _TRIANGLE_TEXT_SHARE * min(rect.width, rect.height / ROW_HEIGHT)
        return Rect.around(rect.centre[0], rect.y + _MIDDLE[shape] * rect.height, side, side)
    if shape not in _TEXT_SHARE:
        return rect
    rect = shape_box(shape, rect)
    return Rect.around(*rect.centre, rect.width * _TEXT_SHARE[shape], rect.height * _TEXT_SHARE[shape])


def box_around(shape: str, length: float) -> float:
    """The side of a shape whose text takes `length`."""
    return length / (_TRIANGLE_TEXT_SHARE if shape in _MIDDLE else _TEXT_SHARE.get(shape, 1.0))
