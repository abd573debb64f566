"""Rectangles and transforms on the page, in mm, with y downwards."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[float, float]

MM_PER_INCH = 25.4
MM_PER_POINT = MM_PER_INCH / 72


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> "Rect":
        return Rect(left, top, right - left, bottom - top)

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Rect":
        return Rect(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> Size:
        return self.width, self.height

    def corners(self) -> tuple[Point, Point, Point, Point]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        """Smaller by `dx` at each side and `dy` above and below. Negative amounts grow it."""
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """A strip off the top, and what is left below the gap."""
        rest = Rect.between(self.x, self.y + height + gap, self.right, self.bottom)
        return Rect(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """A strip off the bottom, and what is left above the gap."""
        rest = Rect(self.x, self.y, self.width, self.height - height - gap)
        return Rect(self.x, self.bottom - height, self.width, height), rest

    def cut_side(self, width: float, gap: float = 0, right: bool = False) -> tuple["Rect", "Rect"]:
        """A strip off the left or the right, and what is left beyond the gap."""
        strip = Rect(self.x, self.y, width, self.height)
        rest = Rect.between(self.x + width + gap, self.y, self.right, self.bottom)
        return (strip.mirrored(self), rest.mirrored(self)) if right else (strip, rest)

    def columns(self, weights: int | Sequence[float], gap: float = 0, rtl: bool = False) -> list["Rect"]:
        """Equal or weighted columns, in reading order."""
        columns = [
            Rect(x, self.y, width, self.height) for x, width in _shares(self.x, self.width, weights, gap)
        ]
        return [column.mirrored(self) for column in columns] if rtl else columns

    def rows(self, weights: int | Sequence[float], gap: float = 0) -> list["Rect"]:
        return [
            Rect(self.x, y, self.width, height) for y, height in _shares(self.y, self.height, weights, gap)
        ]

    def grid(self, across: int, down: int, gap: float = 0, rtl: bool = False) -> list["Rect"]:
        """Equal cells, in reading order."""
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap, rtl)]

    def mirrored(self, within: "Rect") -> "Rect":
        return Rect(within.x + within.right - self.right, self.y, self.width, self.height)

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y, width, height = self
        ox, oy, other_width, other_height = other
        if ox > x + width or oy > y + height or x > ox + other_width or y > oy + other_height:
            return None  # As most pairs are, and this is much the quicker test.
        left, right = max(x, ox), min(x + width, ox + other_width)
        top, bottom = max(y, oy), min(y + height, oy + other_height)
        return Rect(left, top, right - left, bottom - top) if left <= right and top <= bottom else None

    def excess(self, limit: "Rect") -> float:
        """How far this reaches outside `limit`: negative when it is clear inside."""
        x, y, width, height = self
        lx, ly, limit_width, limit_height = limit
        return max(lx - x, ly - y, x + width - lx - limit_width, y + height - ly - limit_height)


def _shares(start: float, length: float, weights: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * weights if isinstance(weights, int) else weights
    unit = (length - gap * (len(weights) - 1)) / sum(weights)
    shares = []
    for weight in weights:
        shares.append((start, weight * unit))
        start += weight * unit + gap
    return shares


def crosses(rect: Rect, start: Point, end: Point) -> bool:
    """Whether any of the straight line from `start` to `end` lies in `rect`."""
    (left, top, width, height), (x0, y0), (x1, y1) = rect, start, end
    right, bottom = left + width, top + height
    # Most lines lie wholly to one side.
    if (x0 < left and x1 < left) or (x0 > right and x1 > right):
        return False
    if (y0 < top and y1 < top) or (y0 > bottom and y1 > bottom):
        return False
    first, last = 0.0, 1.0
    for low, high, begin, finish in ((left, right, x0, x1), (top, bottom, y0, y1)):
        if begin != finish:
            enters, leaves = sorted((edge - begin) / (finish - begin) for edge in (low, high))
            first, last = max(first, enters), min(last, leaves)
    return first <= last


def is_near(first: Sequence[float], second: Sequence[float], within: float) -> bool:
    """Whether two points or sizes differ by no more along each axis."""
    return all(abs(a - b) <= within for a, b in zip(first, second, strict=True))


def box_of(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect.between(min(xs), min(ys), max(xs), max(ys))


def union(rects: Iterable[tuple[float, float, float, float] | None]) -> Rect | None:
    left = top = math.inf
    right = bottom = -math.inf
    for rect in rects:
        if rect:
            x, y, width, height = rect
            left, top = x if x < left else left, y if y < top else top
            right = x + width if x + width > right else right
            bottom = y + height if y + height > bottom else bottom
    return Rect(left, top, right - left, bottom - top) if left <= right else None


class Transform(NamedTuple):
    """The matrix of PDF and SVG: (x, y) goes to (a x + c y + e, b x + d y + f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def rect(self, rect: Rect) -> Rect:
        """The box around `rect` once transformed."""
        if self is IDENTITY:
            return rect
        a, b, c, d, e, f = self
        x, y, width, height = rect
        if b == c == 0 and a > 0 and d > 0:
            return Rect(a * x + e, d * y + f, a * width, d * height)
        return box_of(self.point(*corner) for corner in rect.corners())

    def then(self, outer: "Transform") -> "Transform":
        if self is IDENTITY:
            return outer
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Transform(
            a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u
        )

    def inverse(self) -> "Transform":
        a, b, c, d, e, f = self
        det = a * d - b * c
        return Transform(d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)

    @property
    def scale(self) -> float:
        return 1.0 if self is IDENTITY else math.sqrt(abs(self.a * self.d - self.b * self.c))

    @property
    def is_square(self) -> bool:
        """Whether upright rectangles stay upright."""
        return self.b == self.c == 0 or self.a == self.d == 0


IDENTITY = Transform()


def at(x: float, y: float, scale: float = 1.0, turn: float = 0.0, flip: bool = False) -> Transform:
    """Flip left to right, scale, turn clockwise by `turn` degrees, then move the origin to (x, y)."""
    # Rounded, so that quarter turns are exact.
    cos, sin = (round(f(math.radians(turn)), 12) * scale for f in (math.cos, math.sin))
    return Transform(-cos, -sin, -sin, cos, x, y) if flip else Transform(cos, sin, -sin, cos, x, y)


def turned_into(rect: Rect, quarters: int) -> Transform:
    """Puts a drawing whose origin is its top left corner into `rect`, turned clockwise by quarters."""
    return at(*rect.corners()[quarters % 4], turn=90 * quarters)
