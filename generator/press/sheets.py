"""Sheets, rulebook pages, boards and nets, one or two to a page."""

from collections.abc import Iterator

from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import SheetPage, Sheets
from generator.design.model import Design
from generator.design.options import PAPER_SIDES_MM
from generator.errors import DoesNotFit
from generator.geometry.marks import BAY_DEPTH, Bay
from generator.geometry.paper import TWO_UP_GAP, oriented, page_areas, printable
from generator.geometry.plane import Rect, at
from generator.geometry.registration import INSET
from generator.messages import Message
from generator.press.fingerprints import fingerprint
from generator.press.labels import label_and_ruler
from generator.scene.nodes import Node, Role, Shape, ink_bounds
from generator.scene.pages import Page, Placement
from generator.scene.palette import MUTED
from generator.scene.paths import line

#: A cut-out's own cut line straddles its edge, and shows this far beyond it. In mm.
_CUT_LINE_ROOM = 0.3
_CUT_DASH = (1.5, 1.5)
_ROUNDING = 1e-6


def sheet_pages(edition: Edition[Design], sheets: Sheets) -> tuple[int, Iterator[Page]]:
    """The number of pages, and the pages. A back is as it is read."""
    options = edition.options
    halved = sheets.is_handout and options.two_up
    copies = options.copies if sheets.is_handout else 1
    # Two to a page, copies come in pairs: the spare half is one more sheet, not blank paper.
    drawn = list(sheets.pages) * ((copies + 1) // 2 if halved else copies)
    turns = [halved or _lies_on_its_side(edition, sheet) for sheet in drawn]
    if any(turns) and all(sheet.name for sheet in drawn):
        # The parts of one piece lie one way, if they can.
        turns = [turned or _fits(edition, sheet, True) for sheet, turned in zip(drawn, turns, strict=True)]
    pages = (
        _page(edition, sheet, landscape, halved, number, len(drawn), sheets.two_sided and number % 2 == 0)
        for number, (sheet, landscape) in enumerate(zip(drawn, turns, strict=True), 1)
    )
    return len(drawn), pages


def _fits(edition: Edition[Design], sheet: SheetPage, landscape: bool) -> bool:
    return all(
        side <= room + _ROUNDING for side, room in zip(sheet.face.size, edition.room(landscape), strict=True)
    )


def _lies_on_its_side(edition: Edition[Design], sheet: SheetPage) -> bool:
    width, height = sheet.face.size
    for landscape in (False, True):
        if _fits(edition, sheet, landscape):
            return landscape
    across, down = (max(0.0, side) for side in edition.room())
    raise DoesNotFit(Message("findings.too_large", width=width, height=height, across=across, down=down))


def _page(
    edition: Edition[Design],
    sheet: SheetPage,
    landscape: bool,
    halved: bool,
    number: int,
    count: int,
    is_back: bool,
) -> Page:
    options, locale = edition.options, edition.locales[0]
    size, side = oriented(options.paper, landscape), "back" if is_back else "front"
    # A net's margin has grown to clear the cutter's marks, which themselves print nearer the edge.
    limit = printable(size, INSET if sheet.name and options.cutter == "silhouette" else options.margin)
    areas = page_areas(options.paper, options.margin, landscape, halved)
    nodes: list[Node] = []
    pieces = []
    # Seen from behind, the halves have changed places.
    for half, area in enumerate(areas[::-1] if is_back else areas, 1):
        trim = Rect.around(*area.centre, *sheet.face.size)
        if sheet.name:
            shown = trim.inset(-_CUT_LINE_ROOM).overlap(limit) or trim
            pieces.append(Placement(f"{sheet.name}#{half}", side, sheet.face, trim, shown))
        else:
            # The paper's own edge is no cut.
            spare = TWO_UP_GAP / 2 if halved else PAPER_SIDES_MM[1]
            shown = ink_bounds(sheet.face.nodes, at(trim.x, trim.y)) or trim
            pieces.append(Placement(f"sheet#{half}", side, sheet.face, trim, shown, spare=spare))
        if sheet.labelled:
            footer = Bay(
                Rect(area.x, size[1] - options.margin - BAY_DEPTH, area.width, BAY_DEPTH), upright=False
            )
            nodes += label_and_ruler(
                edition, [footer], [locale.say("page_number", number=number, count=count)]
            )
    if halved:
        x, room = limit.centre[0], limit.inset(HAIRLINE)
        nodes.append(Shape(line((x, room.y), (x, room.bottom)), None, MUTED, HAIRLINE, _CUT_DASH, Role.CUT))
    return Page(
        size,
        nodes,
        [piece._replace(fingerprint=fingerprint([sheet.face], options)) for piece in pieces],
        limit,
    )
