"""What a sheet prints around its pieces: the marks to cut and fold by, the label and the ruler."""

from collections.abc import Iterable, Sequence

from generator.components.edition import HAIRLINE, SMALLEST_TYPE, Edition
from generator.design.model import Design
from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.marks import BAY_DEPTH, Bay, Segment, bays, corner_ticks, crop_marks
from generator.geometry.paper import Grid
from generator.geometry.plane import Point, Rect, Size, box_of, turned_into
from generator.geometry.registration import CORNER, registration_marks
from generator.messages import Message
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use
from generator.scene.pages import DUPLEX_SLIP, Page, Placement
from generator.scene.palette import INK, MUTED, Colour, mark
from generator.scene.paths import joined, line, rectangle
from generator.scene.typeset import Align, Style, fits
from generator.text.locale import Locale, Phrase, fenced
from generator.text.log import cached_with_log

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
    crops, inner = list[Segment](), list[Sequence[Point]]()
    if options.marks != "none" and is_square:
        crops = crop_marks(trims, shown if fronts else [block], area)
        ticks = (tick for trim in fronts for tick in corner_ticks(trim))
        inner += _full_lines(fronts, block) if options.marks == "lines" else ticks
    nodes = [cut_marks(crops), cut_marks(([_within(point, area) for point in one] for one in inner), _TICK)]
    folds = [_fold_line(grid, area)] if grid.layout == "fold" else []
    nodes += [
        Shape(line(*fold), stroke=INK, width=HAIRLINE, dash=_FOLD_DASH, role=Role.FOLD) for fold in folds
    ]
    free = bays(block, crops + folds, grid.printable)
    if options.cutter == "silhouette" and fronts:
        free = [clear for bay in free if (clear := _off_corners(bay, grid.page))]
    return shown, Use(Symbol("marks", nodes)), free


def cut_marks(lines: Iterable[Sequence[Point]], colour: Colour = INK) -> Node:
    return Shape(joined(line(*points) for points in lines), stroke=colour, width=HAIRLINE, role=Role.CUT)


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


def _within(point: Point, area: Rect) -> Point:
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


NO_ROOM = "no-room"
_STYLE = Style(SMALLEST_TYPE, colour=MUTED)
_RULER_LENGTHS_MM = (50, 30, 20, 10)
#: A bay this long holds the label and the ruler together, in mm.
_SHARED_BAY = 125.0
_RULER_SHARE = 68.0


def label_and_ruler(edition: Edition[Design], bays: Sequence[Bay], detail: Phrase) -> list[Node]:
    """A label that ends with `detail`, and a ruler, in the first bays. A slim bay has a bare ruler."""
    label, ruler, boxes = list[Node](), list[Node](), [Rect(0, 0, b.length, min(b.rect.size)) for b in bays]
    if bays and boxes[0].height < BAY_DEPTH - HAIRLINE:
        room, bays = boxes[0].inset(HAIRLINE), [bays[0]] * 2
        ruler = [_scale(room, length) for length in _RULER_LENGTHS_MM if length <= room.width][:1]
    elif bays:
        if len(bays) < 2 or bays[0].length >= _SHARED_BAY:
            end, rest = boxes[0].cut_side(min(_RULER_SHARE, boxes[0].width / 2), 2, right=not edition.rtl)
            boxes, bays = [rest, end], [bays[0]] * 2
        label, ruler = _label(edition, boxes[0], detail), _ruler(edition, boxes[1])
    for lacking in [name for name, nodes in (("label", label), ("ruler", ruler)) if not nodes]:
        edition.report(Finding(NO_ROOM, Message(f"press.no_{lacking}"), cause=lacking, is_note=True))
    placed = zip((label, ruler), bays, strict=False)
    return [Group(nodes, turned_into(bay.rect, 3 if bay.upright else 0)) for nodes, bay in placed if nodes]


def footer(edition: Edition[Design], area: Rect, bottom: float, detail: Phrase) -> list[Node]:
    """The label and the ruler of a page that has one piece across `area`."""
    strip = Rect(area.x, bottom - BAY_DEPTH, area.width, BAY_DEPTH)
    return label_and_ruler(edition, [Bay(strip, upright=False)], detail)


def _label(edition: Edition[Design], box: Rect, detail: Phrase) -> list[Node]:
    """As much as fits of the game, the language and the detail."""
    locale = edition.locales[0]
    items = [said_once(locale, "title").text, edition.lang, detail.text]
    for first in range(len(items)):
        text = " | ".join(fenced(" ".join(item.split()), edition.rtl) for item in items[first:])
        if nodes := _if_it_fits(edition, Phrase(text, locale.language, "page_label"), box, "start"):
            return nodes
    return []


def _new_ruler(edition: Edition[Design], box: Rect) -> list[Node]:
    box = box.inset(HAIRLINE, 0)
    for length in _RULER_LENGTHS_MM:
        scale, rest = box.cut_side(length, 1.2, right=not edition.rtl)
        if caption := _if_it_fits(edition, edition.locales[0].say("ruler", length=length), rest, "end"):
            return [_scale(scale.inset(0, 0.5), length), *caption]
    return []


# These are the same on nearly every page of a deck.
said_once = cached_with_log(Locale.say, 16)
_ruler = cached_with_log(_new_ruler, 4)


def _scale(box: Rect, length: int) -> Node:
    """Millimetres from the left of `box`, with the centimetres as tall as it is."""
    shares = ((x, 1 if x % 10 == 0 else 0.7 if x % 5 == 0 else 0.4) for x in range(length + 1))
    ticks = [line((box.x + x, box.bottom), (box.x + x, box.bottom - s * box.height)) for x, s in shares]
    path = joined([line((box.x, box.bottom), (box.x + length, box.bottom)), *ticks])
    return Shape(path, stroke=INK, width=HAIRLINE, role=Role.ICON)


def _if_it_fits(edition: Edition[Design], phrase: Phrase, box: Rect, align: Align) -> list[Node]:
    # Without its key it is not expected on the page: what is left out here gets a note of its own.
    text = edition.write([phrase._replace(key="")], box, _STYLE, align, smallest=_STYLE.size)
    return [text._replace(source=phrase.key)] if len(text.lines) == 1 and fits(text) else []
