"""Ways to make outlines that the drawings share."""

from collections.abc import Sequence
from itertools import pairwise

from generator.geometry.plane import Point, Rect, Transform, at
from generator.scene.paths import Path, circle, closed, joined, polygon, rectangle, trace


def clockwise(loop: Path) -> Path:
    """One closed loop, running the way that circles do, so that joining them leaves no hole."""
    points = loop.points
    area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise((*points, points[0])))
    return loop if area > 0 else _reversed(loop)


def _reversed(loop: Path) -> Path:
    return Path("M" + loop.verbs[-2:0:-1] + "Z", loop.points[::-1])


def pierced(outer: Path, *holes: Path) -> Path:
    """A closed loop with real holes in it."""
    return clockwise(outer) + joined(_reversed(clockwise(hole)) for hole in holes)


def figure(*loops: str) -> Path:
    """Closed loops in `trace`'s notation, merged into one silhouette."""
    return joined(clockwise(trace(f"M {loop} Z")) for loop in loops)


def box(left: float, top: float, width: float, height: float, radius: float = 0) -> Path:
    return rectangle(Rect(left, top, width, height), radius)


def stretched(path: Path, x: float, y: float, across: float, up: float | None = None) -> Path:
    """`path` scaled about its origin, which then moves to (x, y)."""
    return path.transformed(Transform(across, 0, 0, across if up is None else up, x, y))


def curve(points: Sequence[Point], is_loop: bool = False) -> Path:
    """A smooth line through `points`, which a loop carries back to the first."""
    padded = [points[-1], *points, *points[:2]] if is_loop else [points[0], *points, points[-1]]
    controls = [points[0]]
    for (x0, y0), (x1, y1), (x2, y2), (x3, y3) in zip(
        padded, padded[1:], padded[2:], padded[3:], strict=False
    ):
        controls += [
            (x1 + (x2 - x0) / 6, y1 + (y2 - y0) / 6),
            (x2 - (x3 - x1) / 6, y2 - (y3 - y1) / 6),
            (x2, y2),
        ]
    return Path("M" + "C" * (len(padded) - 3) + "Z" * is_loop, controls)


def down_to(skyline: Path, floor: float) -> Path:
    """The ground under an open line."""
    (left, _), (right, _) = skyline.points[0], skyline.points[-1]
    return Path(skyline.verbs + "LLZ", (*skyline.points, (right, floor), (left, floor)))


def ribbon(spine: Sequence[Point], widths: Sequence[float]) -> Path:
    """A road or a trunk: a smooth strip, as wide from left to right as `widths` say at each point."""
    pairs = list(zip(spine, widths, strict=True))
    left = curve([(x - width / 2, y) for (x, y), width in pairs])
    right = curve([(x + width / 2, y) for (x, y), width in reversed(pairs)])
    return clockwise(closed(left, right))


def strand(spine: Sequence[Point], *widths: float) -> Path:
    """A branch or a rope: a smooth strip along `spine`, whose width passes evenly through `widths`."""
    left, right = list[Point](), list[Point]()
    padded, steps = [complex(*point) for point in (spine[0], *spine, spine[-1])], (*widths, widths[-1])
    for n, (x, y) in enumerate(spine):
        step, share = divmod(n * (len(widths) - 1) / (len(spine) - 1), 1)
        width = steps[int(step)] * (1 - share) + steps[int(step) + 1] * share
        heading = padded[n + 2] - padded[n]
        side = 0.5j * width * heading / abs(heading)
        left.append((x - side.real, y - side.imag))
        right.append((x + side.real, y + side.imag))
    return clockwise(closed(curve(left), curve(right[::-1])))


def discs(*circles: tuple[float, float, float]) -> Path:
    """Circles, each given as x, y and radius, merged into one silhouette."""
    return joined(circle(*each) for each in circles)


def limb(start: Point, end: Point, width: float, tip: float | None = None) -> Path:
    """A straight bar that tapers from `width` to `tip`."""
    (x0, y0), (x1, y1) = start, end
    length = abs(complex(x1 - x0, y1 - y0))
    dx, dy = (y1 - y0) / length / 2, (x0 - x1) / length / 2
    tip = width if tip is None else tip
    corners = ((start, width), (end, tip), (end, -tip), (start, -width))
    return polygon((x + dx * across, y + dy * across) for (x, y), across in corners)


def lens(x: float, y: float, width: float, thickness: float, turn: float = 0) -> Path:
    """A sliver with pointed ends: a ripple, a glint or a streak of cloud."""
    if turn:
        return lens(0, 0, width, thickness).transformed(at(x, y, turn=turn))
    left, right, reach, bulge = x - width / 2, x + width / 2, width / 6, thickness * 2 / 3
    above = [(x - reach, y - bulge), (x + reach, y - bulge)]
    return Path(
        "MCCZ", [(left, y), *above, (right, y), (x + reach, y + bulge), (x - reach, y + bulge), (left, y)]
    )
