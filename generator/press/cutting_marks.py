"""What a sheet of pieces prints to cut and fold by."""

from collections.abc import Sequence

from generator.components.edition import HAIRLINE
from generator.design.options import Options
from generator.geometry.imposition import Grid
from generator.geometry.marks import BAY_DEPTH, Bay, Segment, bays, corner_ticks, crop_marks
from generator.geometry.plane import Rect, Size, box_of
from generator.geometry.registration import CORNER, registration_marks
from generator.scene.nodes import Node, Role, Shape, Symbol, Use
from generator.scene.pages import DUPLEX_SLIP, Page, Placement
from generator.scene.palette import INK, mark
from generator.scene.paths import joined, line, rectangle

#: Shows on a light border and on a dark one.
_TICK = mark("#8c8c8c")
_FOLD_DASH = (2.4, 1.0, 0.2, 1.0)


def surround(
    grid: Grid, slots: tuple[tuple[str, Rect], ...], options: Options, is_square: bool
) -> tuple[list[Rect], Node, list[Bay]]:
    """How much of each piece shows, the marks around them, and the room that is left."""
    trims, bleed = [trim for _, trim in slots], options.bleed
    shown = [trim.inset(-bleed) for trim in trims]
    if grid.printable is None:
        return shown, Use(Symbol("marks", ())), []
    area = grid.printable.inset(HAIRLINE / 2)
    fronts = [trim for side, trim in slots if side == "front"]
    if not fronts and bleed < DUPLEX_SLIP:
        shown = _with_slip(shown, DUPLEX_SLIP - bleed, options.gap, grid.printable)
    block = box_of(corner for rect in shown for corner in rect.corners())
    crops = (
        crop_marks(trims, shown if fronts else [block], area) if options.marks != "none" and is_square else []
    )
    nodes: list[Node] = [
        Shape(joined(line(*crop) for crop in crops), stroke=INK, width=HAIRLINE, role=Role.CUT)
    ]
    inner = (
        []
        if options.marks == "none" or not is_square
        else _full_lines(fronts, block)
        if options.marks == "lines"
        else [tick for trim in fronts for tick in corner_ticks(trim)]
    )
    within = joined(line(*(_within(point, area) for point in points)) for points in inner)
    nodes.append(Shape(within, stroke=_TICK, width=HAIRLINE, role=Role.CUT))
    folds = [_fold_line(grid, area)] if grid.layout == "fold" else []
    nodes += [
        Shape(line(*fold), stroke=INK, width=HAIRLINE, dash=_FOLD_DASH, role=Role.FOLD) for fold in folds
    ]
    free = bays(block, crops + folds, grid.printable)
    if options.cutter == "silhouette" and fronts:
        free = [clear for bay in free if (clear := _off_corners(bay, grid.page))]
    return shown, Use(Symbol("marks", nodes)), free


def outlines(pieces: Sequence[Placement], options: Options) -> list[Node]:
    """The line to cut along, on each front that is no rectangle."""
    fronts = (piece for piece in pieces if piece.side == "front" and options.marks != "none")
    paths = [piece.face.outline.transformed(piece.transform) for piece in fronts if piece.face.outline]
    return [Shape(joined(paths), stroke=_TICK, width=HAIRLINE, role=Role.CUT)] if paths else []


def with_registration(page: Page) -> Page:
    """A Silhouette's marks, if there are fronts to cut. They hold for the page as it now lies."""
    if not any(piece.side == "front" for piece in page.cut_outs):
        return page
    return page._replace(
        nodes=[*page.nodes, Shape(joined(map(rectangle, registration_marks(page.size))), INK)]
    )


def _off_corners(bay: Bay, page: Size) -> Bay | None:
    rect = bay.rect.overlap(Rect(0, 0, *page).inset(*((0, CORNER) if bay.upright else (CORNER, 0))))
    return bay._replace(rect=rect) if rect and max(rect.size) > BAY_DEPTH else None


def _full_lines(trims: Sequence[Rect], block: Rect) -> list[Segment]:
    """Each cut, right across the pieces."""
    fronts = box_of(corner for trim in trims for corner in trim.corners()) if trims else block
    reach = fronts.inset(fronts.excess(block)).overlap(block) or block
    xs = sorted({round(x, 6) for trim in trims for x in (trim.x, trim.right)})
    ys = sorted({round(y, 6) for trim in trims for y in (trim.y, trim.bottom)})
    return [*(((x, reach.y), (x, reach.bottom)) for x in xs), *(((reach.x, y), (reach.right, y)) for y in ys)]


def _within(point: tuple[float, float], area: Rect) -> tuple[float, float]:
    return min(max(point[0], area.x), area.right), min(max(point[1], area.y), area.bottom)


def _with_slip(shown: list[Rect], slip: float, gap: float, area: Rect) -> list[Rect]:
    """Each box grown as far as its neighbours let it."""
    x, y, width, height = shown[0]

    def cell(box: Rect) -> tuple[int, int]:
        return round((box.x - x) / (width + gap)), round((box.y - y) / (height + gap))

    taken = set(map(cell, shown))

    def reach(box: Rect, dx: int, dy: int) -> float:
        column, row = cell(box)
        return min(slip, gap / 2) if (column + dx, row + dy) in taken else slip

    grown = (
        Rect.between(
            b.x - reach(b, -1, 0), b.y - reach(b, 0, -1), b.right + reach(b, 1, 0), b.bottom + reach(b, 0, 1)
        )
        for b in shown
    )
    return [box.overlap(area) or box for box in grown]


def _fold_line(grid: Grid, area: Rect) -> Segment:
    x, y = area.centre
    return ((x, area.y), (x, area.bottom)) if grid.behind.a < 0 else ((area.x, y), (area.right, y))
