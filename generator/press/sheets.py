"""Sheets, rulebook pages, boards and nets, one or two to a page."""

from collections.abc import Iterator, Sequence

from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import SheetPage, Sheets
from generator.design.model import Design
from generator.errors import DoesNotFit
from generator.geometry.marks import BAY_DEPTH, Bay
from generator.geometry.paper import oriented, page_areas, printable
from generator.geometry.plane import Rect, at
from generator.messages import Message
from generator.press.labels import label_and_ruler
from generator.scene.nodes import Group, Node, Role, Shape
from generator.scene.pages import Page, Placement
from generator.scene.palette import MUTED
from generator.scene.paths import line

#: A cut-out's own cut line straddles its edge, and shows this far beyond it. In mm.
_CUT_LINE_ROOM = 0.3
_CUT_DASH = (1.5, 1.5)
_ROUNDING = 1e-6


def sheet_pages(edition: Edition[Design], sheets: Sheets) -> tuple[int, Iterator[Page], str | None]:
    """The number of pages, the pages, and the edge to turn on if they are printed on both sides."""
    options = edition.options
    halved = sheets.is_handout and options.two_up
    copies = options.copies if sheets.is_handout else 1
    # Two to a page, copies come in pairs: the spare half is one more sheet, not blank paper.
    drawn = list(sheets.pages) * ((copies + 1) // 2 if halved else copies)
    turns = [halved or _lies_on_its_side(edition, sheet) for sheet in drawn]
    pages = (
        _page(edition, sheet, landscape, halved, number, len(drawn), sheets.two_sided)
        for number, (sheet, landscape) in enumerate(zip(drawn, turns, strict=True), 1)
    )
    return len(drawn), pages, options.flip if sheets.two_sided else None


def _lies_on_its_side(edition: Edition[Design], sheet: SheetPage) -> bool:
    width, height = sheet.face.size
    for landscape in (False, True):
        across, down = edition.room(landscape)
        if width <= across + _ROUNDING and height <= down + _ROUNDING:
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
    two_sided: bool,
) -> Page:
    options, locale = edition.options, edition.locales[0]
    size = oriented(options.paper, landscape)
    limit = printable(size, options.margin)
    # A sheet is turned over sideways, so its back is inverted where the printer turns it head over heels.
    inverted = two_sided and number % 2 == 0 and (options.flip == "long") == landscape
    nodes: list[Node] = []
    pieces = []
    for area in page_areas(options.paper, options.margin, landscape, halved):
        trim = Rect.around(*area.centre, *sheet.face.size)
        if sheet.name:
            shown = trim.inset(-_CUT_LINE_ROOM).overlap(limit) or trim
            pieces.append(Placement(f"{sheet.name}#1", "front", sheet.face, trim, shown))
        else:
            nodes.append(Group(sheet.face.nodes, at(trim.x, trim.y)))
        footer = Bay(Rect(area.x, limit.bottom - BAY_DEPTH, area.width, BAY_DEPTH), upright=False)
        nodes += label_and_ruler(edition, [footer], [locale.say("page_number", number=number, count=count)])
    if halved:
        x, room = limit.centre[0], limit.inset(HAIRLINE)
        nodes.append(Shape(line((x, room.y), (x, room.bottom)), None, MUTED, HAIRLINE, _CUT_DASH, Role.CUT))
    return Page(size, _inverted(nodes, size) if inverted else nodes, pieces, limit)


def _inverted(nodes: Sequence[Node], size: tuple[float, float]) -> list[Node]:
    return [Group(nodes, at(*size, turn=180))]
