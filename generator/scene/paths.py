"""Outlines made of lines and cubic curves."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from generator.geometry.plane import Point, Rect, Transform, box_of

_POINTS_OF = {"M": 1, "L": 1, "C": 3, "Z": 0}
_CURVE_STEPS = 6


class Path:
    """`verbs` are M, L, C and Z, as in SVG, and take their points from `points` in turn.

    A path is never changed. Its inside is found by the non-zero winding rule, so a loop
    that runs against the one around it is a hole. With `even_odd`, any loop inside another is.
    """

    def __init__(self, verbs: str = "", points: Sequence[Point] = (), even_odd: bool = False) -> None:
        self.verbs, self.points, self.even_odd = verbs, tuple(points), even_odd

    def __add__(self, other: "Path") -> "Path":
        return Path(self.verbs + other.verbs, self.points + other.points, self.even_odd)

    def transformed(self, transform: Transform) -> "Path":
        a, b, c, d, e, f = transform
        return Path(
            self.verbs, [(a * x + c * y + e, b * x + d * y + f) for x, y in self.points], self.even_odd
        )

    @cached_property
    def bounds(self) -> Rect | None:
        points = [point for loop in self.loops for point in loop] if "C" in self.verbs else self.points
        return box_of(points) if points else None

    @cached_property
    def loops(self) -> list[list[Point]]:
        """Each subpath, with its curves as short lines."""
        loops, index = list[list[Point]](), 0
        for verb in self.verbs:
            if verb == "M":
                loops.append([])
            points = self.points[index : index + _POINTS_OF[verb]]
            loops[-1] += _flattened(loops[-1][-1], *points) if verb == "C" else points
            index += len(points)
        return loops

    def contains(self, x: float, y: float) -> bool:
        winding = 0
        for loop in self.loops:
            x0, y0 = loop[-1]
            for x1, y1 in loop:
                if (y0 <= y) != (y1 <= y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                    winding += 1 if y1 > y0 else -1
                x0, y0 = x1, y1
        return (winding % 2 if self.even_odd else winding) != 0


_BEZIER_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
]


def _flattened(*controls: Point) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = controls
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _BEZIER_WEIGHTS
    ]


def joined(paths: Iterable[Path]) -> Path:
    parts = list(paths)
    return Path("".join(part.verbs for part in parts), [point for part in parts for point in part.points])


def line(*points: Point) -> Path:
    return Path("M" + "L" * (len(points) - 1), points)


def polygon(points: Iterable[Point]) -> Path:
    corners = tuple(points)
    return Path("M" + "L" * (len(corners) - 1) + "Z", corners)


def rectangle(rect: Rect, radius: float = 0) -> Path:
    radius = min(radius, rect.width / 2, rect.height / 2)
    if radius <= 0:
        return polygon(rect.corners())
    centres = rect.inset(radius).corners()
    corners = [arc(x, y, radius, 180 + 90 * turn, 270 + 90 * turn) for turn, (x, y) in enumerate(centres)]
    return Path("MCLCLCLCZ", joined(corners).points)


def arc(x: float, y: float, radius: float, start: float, end: float) -> Path:
    """Part of a circle. Angles are in degrees, clockwise from three o'clock."""
    count = max(1, math.ceil(abs(end - start) / 90 - 1e-9))
    angles = [math.radians(start + (end - start) * step / count) for step in range(count + 1)]
    reach = 4 / 3 * math.tan((angles[1] - angles[0]) / 4)
    spokes = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    points = [(x + spokes[0][0], y + spokes[0][1])]
    for (x0, y0), (x1, y1) in pairwise(spokes):
        points += [
            (x + x0 - reach * y0, y + y0 + reach * x0),
            (x + x1 + reach * y1, y + y1 - reach * x1),
            (x + x1, y + y1),
        ]
    return Path("M" + "C" * count, points)


def closed(*lines: Path) -> Path:
    """One loop that runs along each of the open `lines`, and straight from one to the next."""
    whole = joined(lines)
    return Path("M" + whole.verbs[1:].replace("M", "L") + "Z", whole.points)


_UNIT_CIRCLE = closed(arc(0, 0, 1, 0, 360))


def circle(x: float, y: float, radius: float, y_radius: float | None = None) -> Path:
    """A circle, or with `y_radius` an ellipse."""
    return _UNIT_CIRCLE.transformed(Transform(radius, 0, 0, radius if y_radius is None else y_radius, x, y))


def polar(radius: float, angle: float, centre: Point = (0, 0)) -> Point:
    """The point at `angle` degrees clockwise from twelve o'clock."""
    radians = math.radians(angle)
    return centre[0] + radius * math.sin(radians), centre[1] - radius * math.cos(radians)


def star(x: float, y: float, outer: float, inner: float, points: int, turn: float = 0) -> Path:
    radii = (outer, inner) * points
    return polygon(polar(radius, turn + 180 * step / points, (x, y)) for step, radius in enumerate(radii))


def trace(text: str) -> Path:
    """A path in SVG's notation, with absolute M, L, Q, C and Z only, and spaces between all items."""
    verbs, points, verb = "", list[Point](), "M"
    items = iter(text.split())
    for item in items:
        if item == "Z":
            verbs += item
        elif item in "MLQC":
            verb = item
        else:
            count = 2 if verb == "Q" else _POINTS_OF[verb]
            numbers = [float(item), *(float(next(items)) for _ in range(2 * count - 1))]
            step = list(zip(numbers[::2], numbers[1::2], strict=True))
            if verb == "Q":
                (cx, cy), ends = step[0], (points[-1], step[1])
                step = [*(((x + 2 * cx) / 3, (y + 2 * cy) / 3) for x, y in ends), step[1]]
            verbs, points = verbs + verb.replace("Q", "C"), points + step
            verb = verb.replace("M", "L")
    return Path(verbs, points)
