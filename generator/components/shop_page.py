"""The first page of a kit in one file: what a copy shop is to print, on what, and how to finish it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import FINE, HAIRLINE, Edition
from generator.components.parts import SheetPage, Sheets
from generator.design.catalogue import bundled_messages
from generator.design.model import Design
from generator.design.options import paper_name
from generator.geometry.plane import Rect, Size
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import GRID, ON_DARK, field, mark, on_field
from generator.scene.paths import line, rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase, isolated

#: Each column's share of the width.
_COLUMNS = {"pages": 1.15, "part": 1.7, "stock": 2.0, "sides": 1.7, "copies": 1.3, "finish": 4.2}
#: What each kind of part is printed on.
_STOCKS = {"duplex": "card", "fronts": "card", "backs": "card", "single": "card", "fold": "light"}
_STOCKS |= {"cut_out": "board", "tiles": "board", "handout": "plain", "pages": "plain", "booklet": "plain"}
_ROWS_A_PAGE = 10
_TALLEST_ROW_MM = 24.0


class Item(NamedTuple):
    part: str
    #: As `Document.kind`.
    kind: str
    pages: int
    #: The edge to turn on, if it is printed on both sides.
    flip: str | None


def shop_page(edition: Edition[Design], items: Sequence[Item], sheet: Size | None = None) -> Sheets:
    """`items` follow it in the file, in order, ganged on any press `sheet`."""
    edition = edition.varied(options=replace(edition.options, press_sheet=sheet))
    starts = range(0, len(items), _ROWS_A_PAGE)
    rows, first = [], len(starts) + 1
    for item in items:
        rows.append(_cells(edition, item, first))
        first += item.pages
    faces = (_face(edition, rows[start : start + _ROWS_A_PAGE]) for start in starts)
    return Sheets([SheetPage(face) for face in faces])


def part_name(edition: Edition[Design], part: str) -> list[Phrase]:
    """A part of the user's own goes by the name that they gave it."""
    if f"shop_part_{part}" in bundled_messages(edition.design.templates, "en"):
        return edition.say(f"shop_part_{part}")
    return [Phrase(isolated(part), edition.locales[0].language)]


def _cells(edition: Edition[Design], item: Item, first: int) -> list[list[Phrase]]:
    options, last = edition.options, first + item.pages - 1
    finish = ["shop_finish_" + ("cards" if item.kind in ("duplex", "fronts", "backs") else item.kind)]
    if options.cutter and item.kind in ("duplex", "fronts", "cut_out"):
        finish = ["shop_finish_cutter"]
    elif options.press_sheet and item.kind in ("handout", "pages", "booklet"):
        finish.insert(0, "shop_finish_ganged")
    elif options.two_up and item.kind == "handout":
        finish = ["shop_finish_two_up"]
    steps = zip(*map(edition.say, finish), strict=True)
    return [
        edition.say("shop_range", low=first, high=last) if last > first else edition.number(first)[:1],
        part_name(edition, item.part),
        edition.say(f"shop_stock_{_STOCKS[item.kind]}"),
        edition.say(f"shop_sides_{item.flip or 'one'}"),
        edition.say(
            "shop_copies_any" if item.kind == "handout" and options.copies == 1 else "shop_copies_once"
        ),
        [own[0]._replace(text=" ".join(step.text for step in own)) for own in steps],
    ]


def _face(edition: Edition[Design], rows: Sequence[Sequence[list[Phrase]]]) -> Face:
    page = Rect(0, 0, *edition.room())
    scale, options = min(1.0, page.width / 190), edition.options
    band, rest = page.inset(FINE).cut_top(30 * scale * (1.3 if edition.bilingual else 1), 4 * scale)
    title, purpose = band.inset(6 * scale, 3 * scale).rows((2, 1))
    note, rest = rest.cut_top(17 * scale * len(edition.locales), 3 * scale)
    paper = options.press_sheet or options.paper
    size = isolated(paper_name(paper) or "{:g} × {:g} mm".format(*paper))
    nodes: list[Node] = [
        edition.panel(rectangle(band, 3), field(NIGHT), mark(NIGHT)),
        edition.write(
            edition.say("title"),
            title,
            Style(28 * scale, "display", ON_DARK),
            valign="ink",
            smallest=8,
            inline=True,
        ),
        edition.write(
            edition.say("shop_heading"), purpose, Style(12 * scale, "bold", on_field(GOLD)), inline=True
        ),
        edition.write(edition.say("shop_note", paper=size), note, Style(max(7, 10.5 * scale)), smallest=6),
    ]
    head, body = rest.cut_top(7 * len(edition.locales) * scale)
    height = min(_TALLEST_ROW_MM * len(edition.locales), body.height / len(rows))
    strips = [head, *body.cut_top(height * len(rows))[0].rows(len(rows))]
    headings = [edition.say(f"shop_column_{column}") for column in _COLUMNS]
    nodes.append(edition.panel(rectangle(head), field(IVORY), GRID))
    for cells, strip in zip([headings, *rows], strips, strict=True):
        nodes.append(Shape(line((strip.x, strip.bottom), (strip.right, strip.bottom)), None, GRID, HAIRLINE))
        boxes = strip.columns(list(_COLUMNS.values()), rtl=edition.rtl)
        for index, (cell, box) in enumerate(zip(cells, boxes, strict=True)):
            style = Style(
                max(7, 9.5 * scale), "bold" if index < 2 or cells is headings else "regular", leading=0.9
            )
            nodes.append(edition.write(cell, box.inset(1.3 * scale, 0.6), style, smallest=6))
    return Face(page.size, nodes)
