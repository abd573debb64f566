"""Lays a part out on pages of paper.

A `Stack` has pieces of one size: those that are printed lie in a grid, or each over several pages. `Sheets`
are handouts, rulebook pages, boards and nets: one or two to a page, folded as booklets, or ganged.
"""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate

from generator.checks.fingerprints import fingerprint
from generator.checks.survey import Survey
from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import Piece, SheetPage, Sheets, Stack
from generator.design.model import MOST_CARDS, Design
from generator.design.options import PAPER_SIDES_MM, Options
from generator.errors import DoesNotFit, PrintplayError
from generator.geometry import registration
from generator.geometry.marks import MARK_GAP, Bay, crop_marks
from generator.geometry.paper import (
    OVERLAP,
    TWO_UP_GAP,
    Grid,
    PageSlots,
    impose,
    oriented,
    page_areas,
    printable,
    too_large,
    windows,
)
from generator.geometry.plane import Point, Rect, Size, at
from generator.geometry.registration import EDGE
from generator.press.marks import cut_marks, footer, label_and_ruler, outlines, said_once, surround
from generator.press.orders import ids_of, picked
from generator.scene.nodes import Group, Node, Role, Shape, ink_bounds
from generator.scene.pages import BACK, DUPLEX_SLIP, Face, Lazy, Page, Placement
from generator.scene.palette import MUTED, Rgb
from generator.scene.paths import line, rectangle
from generator.text.log import cached_with_log, recording

_FACES_KEPT = 256
#: So many of a stack's commonest backs are compared, at so many steps along each edge.
_BACKS_COMPARED, _RIM_STEPS = 64, 4
#: Colours that are nearer than this, in levels of red, green and blue, do not show a slip.
_SAME_COLOUR = 20
#: The room around a tile's window for its marks, in mm.
_MARKS = 3.0
MOST_TILES = 200

#: A cut-out's own cut line straddles its edge, and shows this far beyond it. In mm.
_CUT_LINE_ROOM = 0.3
_CUT_DASH = (1.5, 1.5)
_ROUNDING = 1e-6
_PAGES_A_SHEET = 4
_SHEETS_KEPT = 64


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
    pages = _grid_pages(edition, grid, pieces, backs, apart)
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


def _grid_pages(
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
        raise DoesNotFit("press.too_many_tiles", width=size[0], height=size[1], limit=MOST_TILES)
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


def sheet_pages(edition: Edition[Design], sheets: Sheets, copies: int) -> Sequence[Page]:
    """A back is as it is read."""
    options = edition.options
    halved = sheets.is_handout and options.two_up
    places = _places(sheets, copies, halved)
    measured = sheets.pages[:1] if sheets.is_series else sheets.pages
    turns = [halved or _lies_on_its_side(edition, sheet) for sheet in measured]
    if any(turns) and sheets.is_cut_out:
        # The parts of one piece lie one way, if they can.
        turns = [turned or _fits(edition, sheet, True) for sheet, turned in zip(measured, turns, strict=True)]
    drawn = cached_with_log(lambda index: sheets.pages[index], _SHEETS_KEPT)

    def page(index: int) -> Page:
        own, is_back = places[index], sheets.two_sided and index % 2 == 1
        landscape = turns[own[0] % len(turns)]
        made = _sheet_page(edition, list(map(drawn, own)), landscape, halved, index + 1, len(places), is_back)
        pieces = [
            piece._replace(
                id=piece.id if piece.spare else f"{piece.id}#{index // len(sheets.pages) + 1}",
                fingerprint=fingerprint([piece.face], options),
                source=source,
            )
            for piece, source in zip(made.pieces, own, strict=True)
        ]
        return made._replace(pieces=pieces)

    return Lazy(len(places), page)


def _places(sheets: Sheets, copies: int, halved: bool) -> list[list[int]]:
    """For each page of paper, which of the part's own pages lie on it."""
    count, sides = len(sheets.pages), 1 + sheets.two_sided
    if not halved:
        return [[index] for index in range(count)] * copies
    if sheets.is_series and count > sides:
        fronts = list(range(0, count, sides)) * copies
        pairs = (fronts[first : first + 2] for first in range(0, len(fronts), 2))
        return [[front + side for front in pair] for pair in pairs for side in range(sides)]
    # Copies come in pairs: the spare half is one more sheet, not blank paper.
    return [[index, index] for index in range(count)] * ((copies + 1) // 2)


def _fits(edition: Edition[Design], sheet: SheetPage, landscape: bool) -> bool:
    return all(
        side <= room + _ROUNDING for side, room in zip(sheet.face.size, edition.room(landscape), strict=True)
    )


def _lies_on_its_side(edition: Edition[Design], sheet: SheetPage) -> bool:
    for landscape in (False, True):
        if _fits(edition, sheet, landscape):
            return landscape
    raise too_large(sheet.face.size, edition.room())


def _sheet_page(
    edition: Edition[Design],
    sheets: Sequence[SheetPage],
    landscape: bool,
    halved: bool,
    number: int,
    count: int,
    is_back: bool,
) -> Page:
    options, locale = edition.options, edition.locales[0]
    size, side = oriented(options.paper, landscape), "back" if is_back else "front"
    # A net's margin has grown to clear the cutter's marks, which themselves print nearer the edge.
    limit = printable(size, EDGE if sheets[0].name and options.cutter == "silhouette" else options.margin)
    areas = page_areas(options.paper, options.margin, landscape, halved)
    nodes: list[Node] = []
    pieces = []
    # Seen from behind, the halves have changed places.
    for half, (sheet, area) in enumerate(zip(sheets, areas[::-1] if is_back else areas, strict=False), 1):
        trim = Rect.around(*area.centre, *sheet.face.size)
        if sheet.name:
            shown = trim.inset(-_CUT_LINE_ROOM).overlap(limit) or trim
            pieces.append(Placement(sheet.name, side, sheet.face, trim, shown))
        else:
            # The paper's own edge is no cut.
            spare = TWO_UP_GAP / 2 if halved else PAPER_SIDES_MM[1]
            shown = ink_bounds(sheet.face.nodes, at(trim.x, trim.y)) or trim
            pieces.append(Placement(f"sheet#{half}", side, sheet.face, trim, shown, spare=spare))
        if sheet.labelled:
            numbered = locale.say("page_number", number=number, count=count)
            nodes += footer(edition, area, size[1] - options.margin, numbered)
    if halved:
        x, room = limit.centre[0], limit.inset(HAIRLINE)
        nodes.append(Shape(line((x, room.y), (x, room.bottom)), None, MUTED, HAIRLINE, _CUT_DASH, Role.CUT))
    return Page(size, nodes, pieces, limit)


def half_of(paper: Size) -> Size:
    short, long = sorted(paper)
    return long / 2, short


def folding_order(count: int, rtl: bool) -> list[tuple[int, int]]:
    """The page on the left and on the right of each side, from 0. Those from `count` on are blank."""
    last = -(-count // _PAGES_A_SHEET) * _PAGES_A_SHEET - 1
    spreads = [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]
    return [(right, left) if rtl else (left, right) for left, right in spreads]


def folded(
    pages: Sequence[Page], books: Sequence[tuple[int, bool]], size: Size, margin: float
) -> Sequence[Page]:
    """Pages of `size` as booklets, one a book, the outermost sheet first. Backs are as they are read."""
    starts = accumulate((count for count, _ in books), initial=0)
    spreads = [
        [(place, n, first + n) for place, n in enumerate(spread) if n < count]
        for first, (count, rtl) in zip(starts, books, strict=False)
        for spread in folding_order(count, rtl)
    ]

    def side(index: int) -> Page:
        (width, height), nodes, pieces = size, list[Node](), list[Placement]()
        for place, in_book, in_part in spreads[index]:
            half = pages[in_part].through(at(place * width, 0), 0)
            nodes += half.nodes
            pieces += [piece._replace(id=f"page#{in_book + 1}", side="front") for piece in half.pieces]
        return Page((2 * width, height), nodes, pieces, printable((2 * width, height), margin))

    return Lazy(len(spreads), side)


def ganged(pages: Sequence[Page], two_sided: bool, sheet: Size, options: Options) -> Sequence[Page]:
    """Each page keeps its own margins. Backs are as they are read, behind fronts that are turned sideways."""
    grid, sides = impose(sheet, oriented(options.paper, False), "fronts", 0, gap=options.gap), 1 + two_sided
    limit = printable(grid.page, options.margin)

    def side(index: int) -> Page:
        is_back, batch = index % sides, sides * len(grid.fronts)
        first = index // sides * batch
        own = pages[first + is_back : first + batch : sides]
        slots = [
            slot.mirrored(Rect(0, 0, *grid.page)) if is_back else slot for slot in grid.fronts[: len(own)]
        ]
        nodes: list[Node] = []
        pieces = []
        for number, (page, slot) in enumerate(zip(own, slots, strict=True), 1):
            # Seen from behind, a page that is turned one way is turned the other.
            upright = page.turned(3 if is_back else 1) if page.size[0] > page.size[1] else page
            placed = upright.through(at(slot.x, slot.y), 0)
            nodes += placed.nodes
            pieces += [p._replace(id=f"{p.id}/{number}") if p.spare else p for p in placed.pieces]
        if options.marks != "none":
            nodes.append(cut_marks(crop_marks(slots, slots, limit.inset(HAIRLINE))))
        return Page(grid.page, nodes, pieces, limit)

    return Lazy(sides * grid.sheets(-(-len(pages) // sides)), side)
