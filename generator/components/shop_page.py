"""The first page of a kit in one file: what a copy shop is to print, on what, and how to finish it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.survey import Survey
from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import FINE, HAIRLINE, Edition, run_together
from generator.components.parts import Part, SheetPage, Sheets, Stack
from generator.design.catalogue import bundled_messages
from generator.design.model import Design
from generator.design.options import paper_name
from generator.geometry.paper import oriented
from generator.geometry.plane import Rect, Size
from generator.scene.nodes import Node, Shape
from generator.scene.pages import BACK, Document, Face
from generator.scene.palette import GRID, ON_DARK, field, mark, on_field
from generator.scene.paths import line, rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase, fenced, isolated
from generator.text.log import recording

#: Each column's share of the width.
_COLUMNS = {"pages": 1.15, "part": 1.7, "stock": 2.0, "sides": 1.7, "copies": 1.3, "finish": 4.2}
#: What each kind of part is printed on.
_STOCKS = {"duplex": "card", "fronts": "card", "backs": "card", "single": "card", "fold": "light"}
_STOCKS |= {"apart": "light", "cut_out": "board", "tiles": "board"}
_STOCKS |= {"handout": "plain", "pages": "plain", "booklet": "plain"}
#: A piece with boxes to fill in is a sheet to write on, and no card, if its shorter side is this long. In mm.
_SMALLEST_SHEET = 100
_ROWS_A_PAGE = 10
_TALLEST_ROW_MM = 24.0


class Item(NamedTuple):
    """A part's row. One that could not be printed has no pages."""

    part: str
    pages: int = 0
    #: As `Document.kind`.
    kind: str = ""
    #: Upright, in mm.
    paper: Size = (0, 0)
    stock: str = ""
    #: `one`; `long` or `short`, the edge to turn on; `pairs` for a face a page; `backs` for backs alone.
    sides: str = ""
    #: How many copies of the part its pages hold.
    copies: int = 1
    #: Whether backs follow the fronts as pieces of their own.
    is_glued: bool = False


def item_of(part: Part, document: Document, copies: int) -> Item:
    """Read off the part's own pages, so that the shop is told nothing that the pages belie."""
    with recording():
        pages, last = document.pages[: document.sides], document.pages[-1]
    fronts = [piece.face for page in pages for piece in page.pieces if piece.side == "front"]
    sides = document.flip or ("pairs" if len(pages) > 1 else "one" if fronts else "backs")
    stock = _STOCKS[document.kind]
    if isinstance(part, Stack) and min(part.size) >= _SMALLEST_SHEET and fronts:
        stock = "plain" if Survey(fronts[0].nodes).writing else stock
    paper = oriented(pages[0].size, False)
    is_glued = any(piece.id.endswith(BACK) for piece in last.pieces)
    return Item(document.part, len(document.pages), document.kind, paper, stock, sides, copies, is_glued)


def shop_page(edition: Edition[Design], items: Sequence[Item], sheet: Size | None = None) -> Sheets:
    """`items` follow it in the file, in order, ganged on any press `sheet`."""
    edition = edition.varied(press_sheet=sheet)
    starts = range(0, len(items), _ROWS_A_PAGE)
    rows, first, papers = [], len(starts) + 1, {item.paper for item in items if item.pages}
    # The note names the paper if there is only one. Otherwise each row does.
    paper = papers.pop() if len(papers) == 1 else None
    note = edition.say("shop_note", paper=_size(edition, paper)) if paper else edition.say("shop_note_sizes")
    for item in items:
        rows.append(_cells(edition, item, first, not paper))
        first += item.pages
    faces = (_face(edition, note, rows[start : start + _ROWS_A_PAGE]) for start in starts)
    return Sheets([SheetPage(face) for face in faces])


def part_name(edition: Edition[Design], part: str) -> list[Phrase]:
    """Its title in the design; or else what we call such a part; or else the name that the user gave it."""
    if titles := edition.design.title_of(part):
        spare = next(iter(titles.values()))
        return [Phrase(titles.get(one.language.code, spare), one.language) for one in edition.locales]
    if f"shop_part_{part}" in bundled_messages(edition.design.templates, "en"):
        return edition.say(f"shop_part_{part}")
    if part.endswith("-box"):
        return edition.say("shop_box_of", name=part_name(edition, part.removesuffix("-box")))
    words = re.sub("[-_]", " ", part).capitalize()
    return [Phrase(fenced(words, edition.rtl), edition.locales[0].language)]


def _size(edition: Edition[Design], paper: Size) -> list[Phrase] | str:
    width, height = (round(side, 1) for side in paper)
    name = paper_name((width, height))
    return isolated(name) if name else edition.say("shop_size", width=width, height=height)


def _cells(edition: Edition[Design], item: Item, first: int, with_size: bool) -> list[list[Phrase]]:
    options, last, name = edition.options, first + item.pages - 1, part_name(edition, item.part)
    if not item.pages:
        dash = [Phrase("–", edition.locales[0].language)]
        return [dash, name, dash, dash, dash, edition.say("shop_left_out")]
    is_cards = item.kind in ("duplex", "fronts", "apart", "backs")
    finish = ["cards" if is_cards else "trim" if (item.kind, item.sides) == ("single", "one") else item.kind]
    if options.cutter and (is_cards or item.kind == "cut_out"):
        finish = ["cutter"]
    elif options.two_up and item.kind == "handout":
        finish = ["two_up"]
    if options.press_sheet and item.kind in ("handout", "pages", "booklet", "cut_out"):
        finish.insert(0, "ganged")
    if item.is_glued:
        finish.append("apart")
    steps = [edition.say(f"shop_finish_{step}") for step in finish]
    if item.copies > 1:
        steps.append(edition.say("shop_sets", count=item.copies))
    stock = [edition.say(f"shop_stock_{item.stock}")]
    if with_size:
        stock.insert(0, edition.say("shop_on", paper=_size(edition, item.paper)))
    is_free = item.kind == "handout" and item.copies == 1
    return [
        edition.say("shop_range", low=first, high=last) if last > first else edition.number(first)[:1],
        name,
        run_together(*stock),
        edition.say(f"shop_sides_{item.sides}"),
        edition.say("shop_copies_any" if is_free else "shop_copies_once"),
        run_together(*steps),
    ]


def _face(edition: Edition[Design], words: list[Phrase], rows: Sequence[Sequence[list[Phrase]]]) -> Face:
    page = Rect(0, 0, *edition.room())
    scale = min(1.0, page.width / 190)
    band, rest = page.inset(FINE).cut_top(30 * scale * (1.3 if edition.bilingual else 1), 4 * scale)
    title, purpose = band.inset(6 * scale, 3 * scale).rows((2, 1))
    note, rest = rest.cut_top(17 * scale * len(edition.locales), 3 * scale)
    large, small = Style(28 * scale, "display", ON_DARK), Style(12 * scale, "bold", on_field(GOLD))
    nodes: list[Node] = [
        edition.panel(rectangle(band, 3), field(NIGHT), mark(NIGHT)),
        edition.write(edition.say("title"), title, large, valign="ink", smallest=8, inline=True),
        edition.write(edition.say("shop_heading"), purpose, small, inline=True),
        edition.write(words, note, Style(max(7, 10.5 * scale)), smallest=6),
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
