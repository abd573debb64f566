"""Sheets, rulebook pages, boards and nets: one or two to a page, folded as booklets, or ganged."""

from collections.abc import Sequence
from itertools import accumulate

from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import SheetPage, Sheets
from generator.design.model import Design
from generator.design.options import PAPER_SIDES_MM, Options
from generator.geometry.imposition import impose
from generator.geometry.marks import crop_marks
from generator.geometry.paper import TWO_UP_GAP, oriented, page_areas, printable, too_large
from generator.geometry.plane import Rect, Size, at
from generator.geometry.registration import EDGE
from generator.press.fingerprints import fingerprint
from generator.press.marks import cut_marks, footer
from generator.scene.nodes import Node, Role, Shape, ink_bounds
from generator.scene.pages import Lazy, Page, Placement
from generator.scene.palette import MUTED
from generator.scene.paths import line
from generator.text.log import cached_with_log

#: A cut-out's own cut line straddles its edge, and shows this far beyond it. In mm.
_CUT_LINE_ROOM = 0.3
_CUT_DASH = (1.5, 1.5)
_ROUNDING = 1e-6
_PAGES_A_SHEET = 4
_FACES_KEPT = 64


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
    drawn = cached_with_log(lambda index: sheets.pages[index], _FACES_KEPT)

    def page(index: int) -> Page:
        own, is_back = places[index], sheets.two_sided and index % 2 == 1
        landscape = turns[own[0] % len(turns)]
        made = _page(edition, list(map(drawn, own)), landscape, halved, index + 1, len(places), is_back)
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


def _page(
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
