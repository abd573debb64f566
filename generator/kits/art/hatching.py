"""The pattern that stands for each suit's colour in line art."""

import math
from collections.abc import Callable

from generator.geometry.plane import Rect
from generator.scene.paths import Path, joined, line


def _steps(start: float, end: float, gap: float) -> range:
    return range(math.floor(start / gap), math.ceil(end / gap) + 1)


def _upright(area: Rect, gap: float, lean: float = 0) -> Path:
    top, bottom = area.y, area.bottom
    shifts = (top * lean, bottom * lean)
    steps = _steps(area.x + min(shifts), area.right + max(shifts), gap)
    return Path("ML" * len(steps), [(step * gap - y * lean, y) for step in steps for y in (top, bottom)])


def _level(area: Rect, gap: float) -> Path:
    return joined(line((area.x, n * gap), (area.right, n * gap)) for n in _steps(area.y, area.bottom, gap))


def _broken(area: Rect, gap: float) -> Path:
    """Short dashes in staggered rows, like grains of sand."""
    columns, rows = _steps(area.x, area.right, 2 * gap), _steps(area.y, area.bottom, gap)
    points = [((2 * i + j % 2 + end) * gap, j * gap) for j in rows for i in columns for end in (0, 0.45)]
    return Path("ML" * (len(points) // 2), points)


_PATTERNS: dict[str, Callable[[Rect, float], Path]] = {
    "yellow": _broken,
    "blue": _level,
    "white": lambda area, gap: _upright(area, 1.7 * gap, 1),
    "green": _upright,
    "red": lambda area, gap: _upright(area, 2.2 * gap, 1) + _upright(area, 2.2 * gap, -1),
    "purple": lambda area, gap: _upright(area, 1.6 * gap) + _level(area, 1.6 * gap),
}


def hatching(suit_key: str, area: Rect, gap: float) -> Path:
    """Lines about `gap` apart that cover `area`. They run past it, so they need a clip."""
    return _PATTERNS[suit_key](area, gap)
