"""A piece that is larger than the paper, as windows that overlap. Lengths are in mm."""

import math
from collections.abc import Sequence

from generator.geometry.plane import Rect, Size

#: Neighbours share a strip this wide: one is trimmed along its middle, and glued over the other.
OVERLAP = 10.0


def windows(piece: Rect, rooms: Sequence[Size]) -> tuple[int, list[list[Rect]]]:
    """Which of `rooms` takes the fewest pages, and the rows of equal windows on `piece` for it."""
    counts = [
        [
            max(1, math.ceil((side - OVERLAP) / (room - OVERLAP) - 1e-9))
            for side, room in zip(piece.size, size, strict=True)
        ]
        for size in rooms
    ]
    best = min(range(len(rooms)), key=lambda index: math.prod(counts[index]))
    across, down = counts[best]
    return best, [row.columns(across, -OVERLAP) for row in piece.rows(down, -OVERLAP)]
