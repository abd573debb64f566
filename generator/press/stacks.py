"""Cards and other pieces of one size: which are printed, and how they lie on a page or over several."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from generator.checks.survey import Survey
from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import Piece, Stack
from generator.design.model import MOST_CARDS, Design
from generator.design.options import Options
from generator.errors import DoesNotFit, PrintplayError
from generator.geometry import registration
from generator.geometry.imposition import OVERLAP, Grid, PageSlots, impose, windows
from generator.geometry.marks import MARK_GAP, Bay
from generator.geometry.paper import oriented, page_areas, printable
from generator.geometry.plane import Point, Rect, Size
from generator.messages import Message
from generator.press.fingerprints import fingerprint
from generator.press.marks import cut_marks, footer, label_and_ruler, outlines, said_once, surround
from generator.press.picking import ids_of, picked
from generator.scene.nodes import Group, Node, Shape
from generator.scene.pages import BACK, DUPLEX_SLIP, Face, Lazy, Page, Placement
from generator.scene.palette import MUTED, Rgb
from generator.scene.paths import rectangle
from generator.text.log import cached_with_log, recording

_FACES_KEPT = 256
#: So many of a stack's commonest backs are compared, at so many steps along each edge.
_BACKS_COMPARED, _RIM_STEPS = 64, 4
#: Colours that are nearer than this, in levels of red, green and blue, do not show a slip.
_SAME_COLOUR = 20
#: The room around a tile's window for its marks, in mm.
_MARKS = 3.0
MOST_TILES = 200


def stack_pages(edition: Edition[Design], stack: Stack, copies: int) -> tuple[Sequence[Page], str, int]:
    """The pages, their kind, and how many of them lie on a sheet."""
    options = edition.options
    pieces = chosen_pieces(stack, options.only, copies)
    backs = any(piece.back for _, piece in pieces)
    try:
        grid = _grid(stack.size, backs, options)
    except DoesNotFit:
        if not stack.tiles:
            raise
        return tiled_pages(edition, stack.size, pieces, options.layout if backs else "fronts"), "tiles", 1
    # Only a deck's backs can be done without. Those of other pieces follow the fronts, to be glued on.
    apart = backs and grid.layout == "fronts" and not stack.is_deck
    pages = _pages(edition, grid, pieces, backs, apart)
    return pages, "apart" if apart else grid.layout, grid.sides(backs)


def _grid(size: Size, backs: bool, options: Options) -> Grid:
    layout = options.layout if backs or options.layout == "single" else "fronts"
    # Fronts alone lie as they would with backs, so that backs which are printed later meet them.
    offset = options.back_offset if backs else (0.0, 0.0)
    corners = (registration.CORNER, registration.INSET) if options.cutter == "silhouette" else (0.0, 0.0)
    paper = options.press_sheet or options.paper
    return impose(
        paper, size, layout, options.margin, options.bleed, options.flip, offset, options.gap, corners
    )


def with_backs_apart(stack: Stack, options: Options) -> Options:
    """With a bleed, if unlike backs would meet on a cut, where the printer's least slip would mark them."""
    if options.bleed or options.gap or options.layout in ("fold", "single"):
        return options
    backs = Counter(piece.back for piece in stack.pieces if piece.back).most_common(_BACKS_COMPARED)
    with recording():
        rims = [_rim(draw(), options.ink) for draw, _ in backs] if len(backs) > 1 else []
    if all(math.dist(a, b) < _SAME_COLOUR for rim in rims for a, b in zip(rim, rims[0], strict=True)):
        return options
    spaced = replace(options, bleed=DUPLEX_SLIP)
    with suppress(DoesNotFit):
        if len(_grid(stack.size, True, options).fronts) > 1 and _grid(stack.size, True, spaced):
            return spaced
    return options


@dataclass(frozen=True, eq=False, kw_only=True)
class UnseenFace(Face):
    """Its drawing is no part of the scene, and is added to the written page."""

    #: Its colours at the `rim_points`.
    rim: Sequence[Rgb]


def rim_points(trim: Rect) -> list[Point]:
    """Along a face's edge, as far in as a slip would show."""
    edge, shares = trim.inset(DUPLEX_SLIP / 2), [step / _RIM_STEPS for step in range(_RIM_STEPS + 1)]
    points = [(edge.x + s * edge.width, y) for s in shares for y in (edge.y, edge.bottom)]
    return points + [(x, edge.y + s * edge.height) for s in shares for x in (edge.x, edge.right)]


def _rim(face: Face, ink: str) -> Sequence[Rgb]:
    if isinstance(face, UnseenFace):
        return face.rim
    survey = Survey(face.nodes)
    return [survey.colour_at(*point).resolve(ink) for point in rim_points(Rect(0, 0, *face.size))]


def _pages(
    edition: Edition[Design], grid: Grid, pieces: list[tuple[str, Piece]], backs: bool, apart: bool
) -> Sequence[Page]:
    # For each slot in turn, its piece, and whether it has that piece's back in place of its front.
    order = [(index, False) for index in range(len(pieces))]
    order += [(index, True) for index, (_, piece) in enumerate(pieces) if apart and piece.back]
    options, sheets = edition.options, grid.sheets(len(order))
    drawn = cached_with_log(lambda draw: draw(), _FACES_KEPT)
    fingerprint_of = lru_cache(_FACES_KEPT)(lambda *faces: fingerprint(faces, options))

    @cache  # Most pages have the same slots, and so the same marks.
    def around(slots: tuple[tuple[str, Rect], ...], is_square: bool) -> tuple[list[Rect], Node, list[Bay]]:
        return surround(grid, slots, options, is_square)

    def page(number: int) -> Page:
        side = grid.page_slots(number, len(order), backs)
        is_square = not drawn(pieces[order[side.slots[0].piece][0]][1].front).outline
        shown, marks, free = around(tuple((slot.side, slot.trim) for slot in side.slots), is_square)
        placements = []
        for slot, box in zip(side.slots, shown, strict=True):
            index, is_turned = order[slot.piece]
            name, piece = pieces[index]
            if slot.side == "front" or piece.back:
                faces = [drawn(draw) for draw in (piece.front, piece.back) if draw]
                face = faces[slot.side == "back" or is_turned]
                placed = name + BACK * is_turned, slot.side, face, slot.trim, box, 2 * slot.upside_down
                placements.append(Placement(*placed, piece.shuffled_with, 0.0, fingerprint_of(*faces), index))
        nodes: list[Node] = []
        if grid.printable:
            nodes = [marks, *outlines(placements, options), *_label_and_ruler(edition, side, sheets, free)]
        return Page(grid.page, nodes, placements, grid.printable)

    return Lazy(sheets * grid.sides(backs), page)


def _label_and_ruler(edition: Edition[Design], side: PageSlots, sheets: int, free: list[Bay]) -> list[Node]:
    locale = edition.locales[0]
    sides = {slot.side for slot in side.slots}
    which = said_once(locale, f"side_{sides.pop()}" if len(sides) == 1 else "side_both")
    numbered = locale.say("sheet_number", number=side.sheet, count=sheets, side=which)
    return label_and_ruler(edition, free, numbered)


def tiled_pages(
    edition: Edition[Design], size: Size, pieces: Sequence[tuple[str, Piece]], layout: str
) -> Sequence[Page]:
    """Row by row from the top left. A back follows its front as pages of its own, to be glued behind it."""
    options = edition.options
    paper, whole = options.press_sheet or options.paper, Rect(0, 0, *size)
    areas = [page_areas(paper, options.margin, landscape)[0] for landscape in (False, True)]
    rooms = [area.inset(_MARKS).size for area in areas]
    landscape, rows = windows(whole.inset(-options.bleed), rooms) if min(rooms[0]) > 2 * OVERLAP else (0, [])
    if not 0 < sum(map(len, rows)) <= MOST_TILES:
        raise DoesNotFit(Message("press.too_many_tiles", width=size[0], height=size[1], limit=MOST_TILES))
    page, area = oriented(paper, bool(landscape)), areas[landscape]
    limit = printable(page, options.margin)
    places = [
        (row, column, window) for row, its in enumerate(rows, 1) for column, window in enumerate(its, 1)
    ]

    def sides(piece: Piece) -> list[int]:
        """Those to print: 0 is the front, and 1 the back."""
        return [0] * (layout != "backs") + [1] * (layout != "fronts" and piece.back is not None)

    tiles = [
        (n, side, place) for n, (_, piece) in enumerate(pieces) for side in sides(piece) for place in places
    ]
    faces_of = cached_with_log(lambda *draws: [draw() for draw in draws if draw], 1)

    def tile(index: int) -> Page:
        source, side, (row, column, window) = tiles[index]
        name, piece = pieces[source]
        faces, shown = faces_of(piece.front, piece.back), Rect.around(*area.centre, *window.size)
        trim = whole.moved(shown.x - window.x, shown.y - window.y)
        placed = Placement(name + BACK * side, "front", faces[side], trim, shown)
        placed = placed._replace(fingerprint=fingerprint(faces, options), source=source)
        place = edition.locales[0].say(
            "tile_place", row=row, rows=len(rows), column=column, columns=len(rows[0])
        )
        return Page(
            page, [*_tile_marks(placed), *footer(edition, area, limit.bottom, place)], [placed], limit
        )

    return Lazy(len(tiles), tile)


def _tile_marks(piece: Placement) -> list[Node]:
    """Beside the window, a mark in line with each edge of the piece and with the middle of each overlap."""
    trim, shown = piece.trim, piece.shown
    near, far = shown.inset(-MARK_GAP), shown.inset(-_MARKS + HAIRLINE)
    cuts = Rect.between(
        trim.x if trim.x >= shown.x - HAIRLINE else shown.x + OVERLAP / 2,
        trim.y if trim.y >= shown.y - HAIRLINE else shown.y + OVERLAP / 2,
        trim.right if trim.right <= shown.right + HAIRLINE else shown.right - OVERLAP / 2,
        trim.bottom if trim.bottom <= shown.bottom + HAIRLINE else shown.bottom - OVERLAP / 2,
    )
    downs, acrosses = ((far.y, near.y), (near.bottom, far.bottom)), ((far.x, near.x), (near.right, far.right))
    marks = [((x, a), (x, b)) for x in (cuts.x, cuts.right) for a, b in downs]
    marks += [((a, y), (b, y)) for y in (cuts.y, cuts.bottom) for a, b in acrosses]
    nodes = [cut_marks(marks)]
    if outline := piece.face.outline:
        nodes.append(
            Group([Shape(outline.transformed(piece.transform), None, MUTED, HAIRLINE)], clip=rectangle(shown))
        )
    return nodes


def chosen_pieces(stack: Stack, only: Sequence[str], copies: int) -> list[tuple[str, Piece]]:
    """The pieces to print, each with an id of its own. A stack that has none of `only` is whole."""
    pieces = [stack.pieces[index] for index in picked(stack.names, only)] or list(stack.pieces)
    if len(pieces) * copies > MOST_CARDS:
        raise PrintplayError("design.too_many_cards", count=len(pieces) * copies, limit=MOST_CARDS)
    pieces *= copies
    return list(zip(ids_of(piece.name for piece in pieces), pieces, strict=True))
