"""Where crop marks, corner ticks, the label and the ruler go, so that none touches a piece."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.geometry.plane import Point, Rect, box_of

Segment = tuple[Point, Point]

# All in mm.
MARK_LENGTH = 4.0
MARK_GAP = 0.4
SHORTEST_MARK = 0.5
TICK_LENGTH = 1.4
#: The depth that a label or a ruler needs.
BAY_DEPTH = 3.3
#: The depth that a ruler needs without its caption.
SLIM_BAY_DEPTH = 1.0
_BAY_CLEARANCE = 0.25
_BAY_END = 1.5


class Bay(NamedTuple):
    """A free strip beside the pieces. An upright one runs along the side of the page."""

    rect: Rect
    upright: bool

    @property
    def length(self) -> float:
        return self.rect.height if self.upright else self.rect.width


def crop_marks(trims: Sequence[Rect], covered: Sequence[Rect], area: Rect) -> list[Segment]:
    """Marks that carry each cut outwards, clear of what is `covered` and inside `area`."""
    marks = []
    for across in (False, True):
        # Seen with the axes swapped, the horizontal cuts are found just as the vertical ones are.
        boxes, obstacles, (limit,) = (
            [_swapped(r) if across else r for r in rs] for rs in (trims, covered, [area])
        )
        for x in sorted({round(edge, 6) for box in boxes for edge in (box.x, box.right)}):
            crossed = [box for box in obstacles if box.x - MARK_GAP <= x <= box.right + MARK_GAP]
            above = min(box.y for box in crossed) - MARK_GAP
            below = max(box.bottom for box in crossed) + MARK_GAP
            top, bottom = max(limit.y, above - MARK_LENGTH), min(limit.bottom, below + MARK_LENGTH)
            for start, end in ((top, above), (below, bottom)):
                if end - start >= SHORTEST_MARK and limit.x <= x <= limit.right:
                    marks.append(((start, x), (end, x)) if across else ((x, start), (x, end)))
    return marks


def corner_ticks(trim: Rect) -> list[tuple[Point, Point, Point]]:
    """An angle along the trim at each corner, which survives the first cut and goes with rounded corners."""
    inner = trim.inset(TICK_LENGTH).corners()
    return [((ix, y), (x, y), (x, iy)) for (x, y), (ix, iy) in zip(trim.corners(), inner, strict=True)]


def bays(block: Rect, lines: Sequence[Segment], area: Rect) -> list[Bay]:
    """The strips along the edges of `area` that are clear of `block` and of `lines`, longest first.

    They are slim only if the pieces leave no room for any other.
    """
    return _bays(block, lines, area, BAY_DEPTH) or _bays(block, lines, area, SLIM_BAY_DEPTH)


def _bays(block: Rect, lines: Sequence[Segment], area: Rect, depth: float) -> list[Bay]:
    found = []
    for upright in (False, True):
        limit, taken = (_swapped(rect) if upright else rect for rect in (area, block))
        boxes = [_swapped(box_of(line)) if upright else box_of(line) for line in lines]
        for strip in (limit.cut_bottom(depth)[0], limit.cut_top(depth)[0]):
            padded = strip.inset(0, -_BAY_CLEARANCE)
            if not padded.overlap(taken):
                stops = sorted({limit.x, limit.right, *(box.x for box in boxes if padded.overlap(box))})
                for start, end in pairwise(stops):
                    rect = Rect.between(start + _BAY_END, strip.y, end - _BAY_END, strip.bottom)
                    found.append(Bay(_swapped(rect) if upright else rect, upright))
    found.sort(key=lambda bay: -round(bay.length))
    # Two strips may meet in a corner.
    return [bay for bay in found if bay is found[0] or not bay.rect.overlap(found[0].rect)]


def _swapped(rect: Rect) -> Rect:
    return Rect(rect.y, rect.x, rect.height, rect.width)
