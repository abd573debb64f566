"""Where things lie on the paper: a sheet, two half sheets, a grid of pieces, or the tiles of a large one.

Imposition is a pure function from sizes to the place of every front and back. Nothing is ever scaled.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from generator.errors import DoesNotFit
from generator.geometry.plane import IDENTITY, Point, Rect, Size, Transform

#: The strip along the foot of the printable area that holds the page's label and ruler, in mm.
FOOTER = 5.0
#: Between two sheets on one page, in mm. The cut runs down its middle.
TWO_UP_GAP = 10.0

#: Between the fold and the nearest trim, in mm.
GUTTER = 2.0
_ROUNDING = 1e-6


def oriented(paper: Size, landscape: bool = False) -> Size:
    short, long = sorted(paper)
    return (long, short) if landscape else (short, long)


def printable(page: Size, margin: float) -> Rect:
    return Rect(0, 0, *page).inset(margin)


def page_areas(paper: Size, margin: float, landscape: bool = False, halved: bool = False) -> list[Rect]:
    """The place of each sheet. Halves stand side by side on a landscape page."""
    _, area = printable(oriented(paper, landscape or halved), margin).cut_bottom(FOOTER)
    return area.columns(2, TWO_UP_GAP) if halved else [area]


def page_room(paper: Size, margin: float, landscape: bool = False, halved: bool = False) -> Size:
    return page_areas(paper, margin, landscape, halved)[0].size


def too_large(size: Size, room: Size, key: str = "findings.too_large") -> DoesNotFit:
    across, down = (max(0.0, side) for side in room)
    return DoesNotFit(key, width=size[0], height=size[1], across=across, down=down)


class Slot(NamedTuple):
    #: Which piece, counting from 0.
    piece: int
    side: str
    trim: Rect
    upside_down: bool = False


class PageSlots(NamedTuple):
    """One printed page."""

    #: The sheet of paper, counting from 1.
    sheet: int
    slots: tuple[Slot, ...]


class Grid(NamedTuple):
    layout: str
    page: Size
    #: Where a printer can put ink. `None` on a print shop's page.
    printable: Rect | None
    #: The trim boxes of a full sheet's fronts, row by row.
    fronts: tuple[Rect, ...]
    #: Takes a front to where its back is printed.
    behind: Transform = IDENTITY

    def sheets(self, count: int) -> int:
        return math.ceil(count / len(self.fronts))

    def sides(self, backs: bool) -> int:
        """How many pages a sheet has."""
        return 2 if backs and self.layout in ("duplex", "single") else 1

    def page_slots(self, index: int, count: int, backs: bool) -> PageSlots:
        """Of one page, counting from 0, of a stack of `count` pieces."""
        sheet, is_behind = divmod(index, self.sides(backs))
        first, slots = sheet * len(self.fronts), list[Slot]()
        trims = list(zip(range(first, count), self.fronts, strict=False))
        if not (is_behind or (backs and self.layout == "backs")):
            slots += [Slot(n, "front", trim) for n, trim in trims]
        if is_behind or (backs and self.layout in ("backs", "fold")):
            # A card is turned over about its upright axis, so a back reached head over heels is inverted.
            slots += [Slot(n, "back", self.behind.rect(trim), self.behind.d < 0) for n, trim in trims]
        return PageSlots(sheet + 1, tuple(slots))


def impose(
    paper: Size,
    piece: Size,
    layout: str = "duplex",
    margin: float = 6.35,
    bleed: float = 0.0,
    flip: str = "long",
    back_offset: Point = (0.0, 0.0),
    gap: float = 0.0,
    corners: tuple[float, float] = (0.0, 0.0),
) -> Grid:
    """The grid that holds the most pieces, on an upright page if turning it gains nothing.

    `corners` keeps room for a cutter's marks: so far from the paper's edge one way, and so far the other.
    """
    with_bleed = piece[0] + 2 * bleed, piece[1] + 2 * bleed
    if layout == "single":
        return Grid(
            layout, with_bleed, None, (Rect(bleed, bleed, *piece),), turn_over(with_bleed, sideways=True)
        )
    grids = []
    for page in (paper, paper[::-1]):
        area, landscape = printable(page, margin), page[0] > page[1]
        free = [
            area.overlap(Rect(0, 0, *page).inset(*sides)) for sides in dict.fromkeys((corners, corners[::-1]))
        ]
        if layout == "fold":
            grids += [_folded(page, area, piece, bleed, gap, sideways) for sideways in (True, False)]
            continue
        # The offset is the upright paper's, and a wide page is turned clockwise to lie on it.
        offset = (back_offset[1], -back_offset[0]) if landscape else back_offset
        behind = turn_over(page, (flip == "long") != landscape, offset)
        for clear in free:
            # Fronts stay where their backs, once moved by the offset, can be printed too.
            both = clear.overlap(behind.inverse().rect(area)) if clear and any(offset) else clear
            fronts = _block(both or Rect(0, 0, 0, 0), area.centre, piece, bleed, gap)
            grids.append(Grid(layout, page, area, fronts, behind))
    best = max(grids, key=lambda grid: len(grid.fronts))
    if not best.fronts:
        key = "findings.fold_too_large" if layout == "fold" else "findings.too_large"
        raise too_large(with_bleed, printable(paper, margin).size, key)
    return best


def turn_over(page: Size, sideways: bool, offset: Point = (0.0, 0.0)) -> Transform:
    """Where a point shows through once the page is turned, or folded, sideways or head over heels."""
    if sideways:
        return Transform(-1, 0, 0, 1, page[0] + offset[0], offset[1])
    return Transform(1, 0, 0, -1, offset[0], page[1] + offset[1])


def _folded(page: Size, area: Rect, piece: Size, bleed: float, gap: float, sideways: bool) -> Grid:
    middle_x, middle_y = area.centre
    gutter = max(0.0, GUTTER - bleed)
    if sideways:
        half, centre = Rect.between(area.x, area.y, middle_x - gutter, area.bottom), (math.inf, middle_y)
    else:
        half, centre = Rect.between(area.x, area.y, area.right, middle_y - gutter), (middle_x, math.inf)
    return Grid("fold", page, area, _block(half, centre, piece, bleed, gap), turn_over(page, sideways))


def _block(area: Rect, centre: Point, piece: Size, bleed: float, gap: float) -> tuple[Rect, ...]:
    """As many pieces as `area` holds, as near to `centre` as it allows."""
    starts = []
    for low, length, middle, side in zip(area[:2], area.size, centre, piece, strict=True):
        pitch = side + 2 * bleed + gap
        count = max(0, math.floor((length + gap + _ROUNDING) / pitch))
        span = count * pitch - gap
        start = max(low, min(middle - span / 2, low + length - span))
        starts.append([start + bleed + step * pitch for step in range(count)])
    return tuple(Rect(x, y, *piece) for y in starts[1] for x in starts[0])


#: Neighbours share a strip this wide: one is trimmed along its middle, and glued over the other.
OVERLAP = 10.0


def windows(piece: Rect, rooms: Sequence[Size]) -> tuple[int, list[list[Rect]]]:
    """Which of `rooms` takes the fewest pages, and the rows of equal windows on `piece` for it."""

    def pages(side: float, room: float) -> int:
        return max(1, math.ceil((side - OVERLAP) / (room - OVERLAP) - 1e-9))

    counts = [list(map(pages, piece.size, room)) for room in rooms]
    best = min(range(len(rooms)), key=lambda index: math.prod(counts[index]))
    across, down = counts[best]
    return best, [row.columns(across, -OVERLAP) for row in piece.rows(down, -OVERLAP)]
