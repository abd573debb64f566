"""Whole pages, several to a press sheet."""

from collections.abc import Iterator
from itertools import islice

from generator.components.edition import HAIRLINE
from generator.design.options import Options
from generator.geometry.imposition import impose
from generator.geometry.marks import crop_marks
from generator.geometry.paper import oriented, printable
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Node, Role, Shape
from generator.scene.pages import Page
from generator.scene.palette import INK
from generator.scene.paths import joined, line


def ganged(
    pages: Iterator[Page], count: int, two_sided: bool, sheet: Size, options: Options
) -> tuple[int, Iterator[Page]]:
    """Each page keeps its own margins. Backs are as they are read, behind fronts that are turned sideways."""
    grid, sides = impose(sheet, oriented(options.paper, False), "fronts", 0, gap=options.gap), 1 + two_sided
    limit = printable(grid.page, options.margin)

    def side_of(own: list[Page], slots: list[Rect], is_back: bool) -> Page:
        nodes: list[Node] = []
        pieces = []
        for number, (page, slot) in enumerate(zip(own, slots, strict=True), 1):
            # Seen from behind, a page that is turned one way is turned the other.
            upright = page.turned(3 if is_back else 1) if page.size[0] > page.size[1] else page
            placed = upright.through(at(slot.x, slot.y), 0)
            nodes += placed.nodes
            pieces += [p._replace(id=f"{p.id}/{number}") if p.spare else p for p in placed.pieces]
        if options.marks != "none":
            marks = joined(line(*crop) for crop in crop_marks(slots, slots, limit.inset(HAIRLINE)))
            nodes.append(Shape(marks, stroke=INK, width=HAIRLINE, role=Role.CUT))
        return Page(grid.page, nodes, pieces, limit)

    def sheets() -> Iterator[Page]:
        while batch := list(islice(pages, sides * len(grid.fronts))):
            for back in range(sides):
                own = batch[back::sides]
                slots = [slot.mirrored(Rect(0, 0, *grid.page)) if back else slot for slot in grid.fronts]
                yield side_of(own, slots[: len(own)], bool(back))

    return sides * grid.sheets(-(-count // sides)), sheets()
