"""Cards and other pieces of one size, imposed on pages with their cutting marks."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from generator.components.edition import Edition
from generator.components.parts import Piece, Stack
from generator.design.model import Design
from generator.errors import DoesNotFit
from generator.geometry import registration
from generator.geometry.imposition import Grid, Side, impose
from generator.geometry.marks import Bay
from generator.geometry.plane import Rect
from generator.press.cutting_marks import outlines, surround
from generator.press.fingerprints import fingerprint
from generator.press.labels import label_and_ruler
from generator.press.picking import chosen_pieces
from generator.press.tiles import tiled_pages
from generator.scene.nodes import Node
from generator.scene.pages import Face, Page, Placement

_FACES_KEPT = 256
#: From the number of sheets to those that are wanted, counting from 1.
SheetChoice = Callable[[int], Iterable[int]]


def stack_pages(
    edition: Edition[Design], stack: Stack, sheets: SheetChoice | None = None
) -> tuple[int, Iterator[Page], str, int]:
    """The number of pages, the pages, their layout, and the number of sheets that can be drawn alone."""
    options = edition.options
    pieces = chosen_pieces(stack, options.only, options.copies)
    backs = any(piece.back for _, piece in pieces)
    layout = options.layout if backs or options.layout == "single" else "fronts"
    # Fronts alone lie as they would with backs, so that backs which are printed later meet them.
    offset = options.back_offset if backs else (0.0, 0.0)
    corners = (registration.CORNER, registration.INSET) if options.cutter == "silhouette" else (0.0, 0.0)
    paper = options.press_sheet or options.paper
    try:
        grid = impose(
            paper,
            stack.size,
            layout,
            options.margin,
            options.bleed,
            options.flip,
            offset,
            options.gap,
            corners,
        )
    except DoesNotFit:
        if not stack.tiles:
            raise
        return *tiled_pages(edition, stack.size, pieces, layout), "tiles", 0
    count = grid.sheets(len(pieces))
    sides = grid.sides(len(pieces), backs, sheets(count) if sheets else None)
    return grid.pages(len(pieces), backs), _pages(edition, grid, pieces, sides), layout, count


def _pages(
    edition: Edition[Design], grid: Grid, pieces: list[tuple[str, Piece]], sides: Iterable[Side]
) -> Iterator[Page]:
    options, drawn = edition.options, lru_cache(_FACES_KEPT)(lambda draw: draw())

    @lru_cache(_FACES_KEPT)
    def sides_of(*draws: Callable[[], Face] | None) -> tuple[list[Face], str]:
        faces = [drawn(draw) for draw in draws if draw]
        return faces, fingerprint(faces, options)

    @cache  # Most pages have the same slots, and so the same marks.
    def around(slots: tuple[tuple[str, Rect], ...], is_square: bool) -> tuple[list[Rect], Node, list[Bay]]:
        return surround(grid, slots, options, is_square)

    for side in sides:
        is_square = not drawn(pieces[side.slots[0].piece][1].front).outline
        shown, marks, free = around(tuple((slot.side, slot.trim) for slot in side.slots), is_square)
        placements = []
        for (index, which, trim, upside_down), box in zip(side.slots, shown, strict=True):
            name, piece = pieces[index]
            if which == "front" or piece.back:
                faces, its_print = sides_of(piece.front, piece.back)
                face, quarters = faces[which == "back"], 2 if upside_down else 0
                placements.append(
                    Placement(name, which, face, trim, box, quarters, piece.shuffled_with, 0.0, its_print)
                )
        nodes: list[Node] = []
        if grid.printable:
            label = _label_and_ruler(edition, side, grid.sheets(len(pieces)), free)
            nodes = [marks, *outlines(placements, options), *label]
        yield Page(grid.page, nodes, placements, grid.printable)


def _label_and_ruler(edition: Edition[Design], side: Side, sheets: int, free: list[Bay]) -> list[Node]:
    locale = edition.locales[0]
    sides = {slot.side for slot in side.slots}
    which = locale.say(f"side_{sides.pop()}" if len(sides) == 1 else "side_both")
    return label_and_ruler(
        edition, free, [locale.say("sheet_number", number=side.sheet, count=sheets, side=which)]
    )
