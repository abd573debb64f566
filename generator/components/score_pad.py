"""A score pad: tables with a column for each suit of two players, which lead through the sum."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.parts import SheetPage, Sheets
from generator.design.model import Design
from generator.errors import DoesNotFit
from generator.geometry.plane import Rect, at
from generator.messages import Message
from generator.scene.nodes import Area, Node, Role, Shape, Use, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import MUTED, ON_DARK, Colour, field, legible_on, mark, on_field
from generator.scene.paths import rectangle, star
from generator.scene.typeset import Align, Style
from generator.text.locale import Phrase

PLAYERS_ACROSS = 2
# In mm.
_LEAST_ROW, _TALLEST_ROW, _LEAST_CELL = 6.0, 15.5, 5.0
_TABLE_GAP, _PLAYER_GAP, _PADDING = 2.5, 2.0, 1.5
_LABEL = Style(9, leading=0.8)
_RULE = mark("#8a8f9c")


class Heading(Protocol):
    """What heads a column."""

    @property
    def color(self) -> str: ...
    @property
    def emblem(self) -> str: ...


class PadRow(NamedTuple):
    """`suits` heads the columns, `step` has a box a suit, the others one a player; `total` adds a star."""

    kind: Literal["name", "suits", "step", "whole", "total"]
    label: list[Phrase]


PadTable = Sequence[PadRow]


def score_pad(
    edition: Edition[Design],
    suits: Sequence[Heading],
    hint: list[Phrase],
    tables: Sequence[PadTable],
    repeated: PadTable = (),
) -> Sheets:
    """`tables` are kept whole, on as many pages as they need. `repeated` stands at the top of each page."""
    size = edition.handout_room()
    page = Rect(0, 0, *size).inset(FIRM)
    heading, body = _heading(edition, page, hint)
    label_width = max(0.25 * page.width, min(42.0, 0.31 * page.width))
    rows = {tuple(row.label): row for table in (repeated, *tables) for row in table}.values()
    least = max(_LEAST_ROW, *(_label_height(edition, row, label_width) for row in rows))
    tops = [repeated] if repeated else []
    pages = _paginated(tables, tops, body.height, least)
    cell = (page.width - label_width - PLAYERS_ACROSS * _PLAYER_GAP) / PLAYERS_ACROSS / len(suits)
    height = min(_TALLEST_ROW, *(_row_height(on_page, body.height) for on_page in pages))
    if height < least or cell < _LEAST_CELL:
        raise DoesNotFit(Message("box.score_too_small", across=max(0, size[0]), down=max(0, size[1])))
    drawn = []
    for on_page in pages:
        nodes, rest = list(heading), body
        for table in on_page:
            rect, rest = rest.cut_top(height * len(table), _TABLE_GAP)
            nodes += _table(edition, suits, table, rect, label_width)
        drawn.append(SheetPage(Face(size, nodes)))
    return Sheets(drawn, is_handout=True)


def _row_height(tables: Sequence[PadTable], room: float) -> float:
    return (room - _TABLE_GAP * (len(tables) - 1)) / sum(map(len, tables))


def _paginated(
    tables: Sequence[PadTable], tops: list[PadTable], room: float, least: float
) -> list[list[PadTable]]:
    pages = [[*tops, tables[0]]]
    for table in tables[1:]:
        if _row_height([*pages[-1], table], room) >= least:
            pages[-1].append(table)
        elif len(table) == 1 and len(pages[-1]) > len(tops) + 1:
            # A last total is not left alone on its page.
            pages.append([*tops, pages[-1].pop(), table])
        else:
            pages.append([*tops, table])
    return pages


def _label_height(edition: Edition[Design], row: PadRow, width: float) -> float:
    if row.kind not in ("step", "whole"):
        return 0
    text = edition.write(row.label, Rect(0, 0, width - 2 * _PADDING, 1000), _LABEL, smallest=_LABEL.size)
    return math.ceil(10 * (ink_bounds([text]) or Rect(0, 0, 0, 0)).height) / 10 + 1


def _heading(edition: Edition[Design], page: Rect, hint: list[Phrase]) -> tuple[list[Node], Rect]:
    """The title band, the hint under it and the credit at the foot; and the room between them."""
    gap = page.height / 120
    band, rest = page.cut_top(min(17.0, max(11.0, page.height / 17)), gap)
    title, kind = band.inset(4, 1.5).columns((2, 1), 2, edition.rtl)
    foot, rest = rest.cut_bottom(3.4 * len(edition.locales), 1)
    note = edition.write(hint, rest, _LABEL._replace(leading=0.9), valign="top", smallest=_LABEL.size)
    _, rest = rest.cut_top((ink_bounds([note]) or band).bottom - rest.y, max(2, 1.2 * gap))
    # One size for both titles, so that they share their baselines.
    display = Style((0.85 if edition.bilingual else 1.35) * band.height, "display", ON_DARK, leading=0.8)
    nodes: list[Node] = [
        edition.panel(rectangle(band, 2), field(NIGHT)),
        edition.write(edition.say("title"), title, display, _side(edition.rtl), smallest=8),
        edition.write(
            edition.say("score_title"),
            kind,
            display._replace(colour=on_field(GOLD)),
            _side(not edition.rtl),
            smallest=8,
        ),
        note._replace(box=Rect.between(page.x, note.box.y, page.right, rest.y)),
        edition.write(edition.credit(), foot, Style(7, colour=MUTED, leading=0.8), "centre"),
    ]
    return nodes, rest


def _side(right: bool) -> Align:
    return "right" if right else "left"


def _table(
    edition: Edition[Design], suits: Sequence[Heading], table: PadTable, rect: Rect, label_width: float
) -> list[Node]:
    nodes: list[Node] = []
    firm: list[Node] = []
    for row, strip in zip(table, rect.rows(len(table)), strict=True):
        label, rest = strip.cut_side(label_width, _PLAYER_GAP, right=edition.rtl)
        nodes += _label(edition, row, label)
        for box in rest.columns(PLAYERS_ACROSS, _PLAYER_GAP, edition.rtl):
            cells = box.columns(len(suits), rtl=edition.rtl)
            if row.kind == "suits":
                nodes += [n for s, cell in zip(suits, cells, strict=True) for n in _suit_head(s, cell)]
            elif row.kind == "total":
                firm += _writing_box(box, mark(NIGHT), FIRM)
                x, y = box.cut_side(box.height + 1, right=not edition.rtl)[0].centre
                radius = min(4.2, 0.4 * box.height)
                outline = star(x, y + radius / 10, radius, radius / 2, 5)
                firm.append(Shape(outline, None, mark(TERRACOTTA), FINE, role=Role.ICON))
            else:
                boxes = cells if row.kind == "step" else [box]
                nodes += [node for cell in boxes for node in _writing_box(cell, _RULE, FINE)]
    return nodes + firm


def _label(edition: Edition[Design], row: PadRow, rect: Rect) -> list[Node]:
    box, align = rect.inset(_PADDING, 0.45), _side(edition.rtl)
    if row.kind in ("step", "whole"):
        return [
            Shape(rectangle(rect), field(IVORY), _RULE, HAIRLINE),
            edition.write(row.label, box, _LABEL, align, "ink", 7),
        ]
    fill, colour = {
        "name": (IVORY, mark(NIGHT)),
        "suits": (NIGHT, ON_DARK),
        "total": (TERRACOTTA, ON_DARK),
    }[row.kind]
    style = Style(min(14, 1.6 * rect.height), "display", colour, leading=0.72)
    return [
        Shape(rectangle(rect), field(fill), _RULE if row.kind == "name" else mark(fill), HAIRLINE),
        edition.write(row.label, box, style, align, "ink", 7, inline=row.kind == "suits"),
    ]


def _suit_head(suit: Heading, cell: Rect) -> list[Node]:
    symbol = emblem(suit.emblem, legible_on(suit.color))
    return [
        Shape(rectangle(cell), field(suit.color), _RULE, FINE),
        Use(symbol, at(*cell.centre, 0.72 * min(cell.size)), Role.ICON),
    ]


def _writing_box(rect: Rect, colour: Colour, width: float) -> list[Node]:
    return [Shape(rectangle(rect), stroke=colour, width=width), Area("score", rect, Role.WRITING)]
