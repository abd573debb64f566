"""A score pad: tables with a column for each suit of two players, which lead through the sum."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.components.colours import GOLD, NIGHT, TERRACOTTA
from generator.components.edition import FINE, FIRM, HAIRLINE
from generator.components.ornaments.emblems import emblem
from generator.components.parts import SheetPage, Sheets
from generator.components.pictures import logo_beside
from generator.components.rulebook.sketch import step_badge
from generator.components.rulebook.theme import EXPEDITIONS
from generator.errors import DoesNotFit
from generator.games.expeditions.art.journeys import arcade
from generator.games.expeditions.cards import DeckEdition
from generator.games.expeditions.suits import Suit
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, Use, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import MUTED, PAPER, WHITE, Colour, deepened, field, legible_on, mark, mix
from generator.scene.paths import line, rectangle, star
from generator.scene.typeset import Style
from generator.text.locale import Phrase

PLAYERS_ACROSS = 2
# In mm.
_LEAST_ROW, _TALLEST_ROW, _LEAST_CELL = 6.0, 15.5, 5.0
_TABLE_GAP, _PLAYER_GAP, _PADDING = 2.5, 2.0, 1.5
#: A page this wide has art in its title band, and numbers its steps.
_WIDE_PAGE, _BAND_WITH_ART, _BADGE = 170.0, 24.0, 4.2
#: Around each box to write in, and the radius of its corners.
_CELL_MARGIN, _CORNER = 0.5, 1.3
_LABEL = Style(9, colour=mark(NIGHT), leading=0.8)
#: A label shrinks this far before every row grows to give it another line.
_SMALLEST_LABEL_PT = 7.5
_RULE = "#8a8f9c"
#: A pad is used once, so it is pale: the ground of a table, and of the title band and a total.
_PANEL, _BAND = field("#fefaf0"), field("#fbe9bb")


class PadRow(NamedTuple):
    """`suits` heads the columns, `step` has a box a suit, the others one a player; `total` adds a star."""

    kind: Literal["name", "suits", "step", "whole", "total"]
    label: list[Phrase]


PadTable = Sequence[PadRow]


def bonus_row(edition: DeckEdition) -> PadRow:
    rules = edition.design.rules
    label = edition.say("score_bonus", bonus=rules.bonus, cards=rules.bonus_cards, count=rules.bonus_cards)
    return PadRow("step", label)


def score_pad(
    edition: DeckEdition, hint: list[Phrase], tables: Sequence[PadTable], repeated: PadTable = ()
) -> Sheets:
    """`tables` are kept whole, on as many pages as they need. `repeated` stands at the top of each page."""
    suits, size = edition.design.deck.suits, edition.handout_room()
    page = Rect(0, 0, *size).inset(FIRM)
    label_width = max(0.25 * page.width, min(42.0, 0.31 * page.width)) + _badge_room(page)
    rows = {tuple(row.label): row for table in (repeated, *tables) for row in table}.values()
    least = max(_LEAST_ROW, *(_label_height(edition, row, label_width - _badge_room(page)) for row in rows))
    tops = [repeated] if repeated else []
    layouts = []
    # The title band has art where that costs no page.
    for has_art in (True, False) if page.width >= _WIDE_PAGE else (False,):
        heading, body = _heading(edition, page, hint, has_art)
        layouts.append((_paginated(tables, tops, body.height, least), heading, body))
    pages, heading, body = min(layouts, key=lambda layout: len(layout[0]))
    cell = (page.width - label_width - PLAYERS_ACROSS * _PLAYER_GAP) / PLAYERS_ACROSS / len(suits)
    height = min(_TALLEST_ROW, *(_row_height(on_page, body.height) for on_page in pages))
    if height < least or cell < _LEAST_CELL:
        raise DoesNotFit("box.score_too_small", across=max(0, size[0]), down=max(0, size[1]))
    drawn = []
    for on_page in pages:
        nodes, rest = list(heading), body
        for table in on_page:
            rect, rest = rest.cut_top(height * len(table), _TABLE_GAP)
            nodes += _table(edition, suits, table, rect, label_width)
        drawn.append(SheetPage(Face(size, nodes)))
    return Sheets(drawn, is_handout=True)


def _badge_room(page: Rect) -> float:
    """For the number before each step."""
    return _BADGE + _PADDING if page.width >= _WIDE_PAGE else 0.0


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


def _label_height(edition: DeckEdition, row: PadRow, width: float) -> float:
    if row.kind not in ("step", "whole"):
        return 0
    style = _LABEL._replace(size=_SMALLEST_LABEL_PT)
    text = edition.write(row.label, Rect(0, 0, width - 2 * _PADDING, 1000), style, smallest=style.size)
    return math.ceil(10 * (ink_bounds([text]) or Rect(0, 0, 0, 0)).height) / 10 + 1


def _heading(edition: DeckEdition, page: Rect, hint: list[Phrase], has_art: bool) -> tuple[list[Node], Rect]:
    """The title band, the hint under it and the credit at the foot; and the room between them."""
    gap = page.height / 120
    low = min(17.0, max(11.0, page.height / 17))
    band, rest = page.cut_top(_BAND_WITH_ART if has_art else low, gap)
    logo, band = logo_beside(edition, band, page.width / 5, right=not edition.rtl)
    title, picture, kind = band.inset(4, 1.5).columns(
        (1.25, 1.5, 1) if has_art else (2, 0, 1), 2, edition.rtl
    )
    foot, rest = rest.cut_bottom(3.4 * len(edition.locales), 1)
    note = edition.write(hint, rest, _LABEL._replace(leading=0.9), valign="top", smallest=_LABEL.size)
    _, rest = rest.cut_top((ink_bounds([note]) or band).bottom - rest.y, max(2, 1.2 * gap))
    # One size for both titles, so that they share their baselines.
    display = Style((0.85 if edition.bilingual else 1.35) * low, "display", mark(NIGHT), leading=0.8)
    warm = display._replace(colour=mark(deepened(TERRACOTTA, _BAND.rgb)))
    nodes: list[Node] = [
        Shape(rectangle(band, 2), _BAND, mark(NIGHT), FINE),
        *logo,
        *(arcade(edition, edition.design.deck.suits, picture.inset(0, 1)) if has_art else ()),
        edition.write(edition.say("title"), title, display, edition.near_side, smallest=8),
        edition.write(edition.say("score_title"), kind, warm, edition.far_side, smallest=8),
        note._replace(box=Rect.between(page.x, note.box.y, page.right, rest.y)),
        edition.write(edition.credit(), foot, Style(7, colour=MUTED, leading=0.8), "centre"),
    ]
    return nodes, rest


def _table(
    edition: DeckEdition, suits: Sequence[Suit], table: PadTable, rect: Rect, label_width: float
) -> list[Node]:
    """On a panel of its own, with a lane in each suit's colour under its emblem."""
    rim = mark(NIGHT if edition.line_art else GOLD)
    nodes: list[Node] = [Shape(rectangle(rect, _CORNER + _CELL_MARGIN), _PANEL, rim, HAIRLINE)]
    steps, step = sum(row.kind == "step" for row in table), 0
    for row, strip in zip(table, rect.rows(len(table)), strict=True):
        label, rest = strip.cut_side(label_width, _PLAYER_GAP, right=edition.rtl)
        step += row.kind == "step"
        if row.kind == "total":
            nodes.append(Shape(rectangle(strip, _CORNER + _CELL_MARGIN), _BAND, mark(NIGHT), FIRM))
        nodes += _label(edition, row, label, step, _badge_room(rect))
        for box in rest.columns(PLAYERS_ACROSS, _PLAYER_GAP, edition.rtl):
            cells = zip(suits, box.columns(len(suits), rtl=edition.rtl), strict=True)
            if row.kind == "suits":
                nodes += [node for suit, cell in cells for node in _lane(suit, cell, steps)]
            elif row.kind == "step":
                for suit, cell in cells:
                    nodes += _writing_box(cell, mark(mix(suit.color, _RULE, 0.45)))
            elif row.kind == "total":
                nodes += _writing_box(box.inset(0.3), mark(GOLD), FIRM)
                nodes.append(_winners_star(box, edition.rtl))
            else:
                nodes += _writing_box(box, mark(_RULE))
    return nodes


def _label(edition: DeckEdition, row: PadRow, rect: Rect, step: int, badge_room: float) -> list[Node]:
    box, align = rect.inset(_PADDING, 0.45), edition.near_side
    if row.kind in ("step", "whole"):
        margin, box = box.cut_side(badge_room, right=edition.rtl)
        centre = margin.cut_side(_BADGE, right=edition.rtl)[0].centre
        rule = line((rect.x + _PADDING, rect.y), (rect.right - _PADDING, rect.y))
        nodes: list[Node] = [
            Shape(rule, None, mark(GOLD), HAIRLINE),
            edition.write(row.label, box, _LABEL, align, "ink", 7),
        ]
        if badge_room and row.kind == "step":
            return [
                *nodes,
                *step_badge(edition.alone(edition.locales[0]), EXPEDITIONS, step, centre, _BADGE / 2),
            ]
        return [*nodes, Shape(star(*centre, 1.1, 0.75, 4), mark(TERRACOTTA))] if badge_room else nodes
    colour = mark(TERRACOTTA if row.kind == "suits" else NIGHT)
    style = Style(min(14, 1.6 * rect.height), "display", colour, leading=0.72)
    return [edition.write(row.label, box, style, align, "ink", 7)]


def _lane(suit: Suit, cell: Rect, steps: int) -> list[Node]:
    """The suit's emblem on an arch, over a tint that runs down its `steps`."""
    _, head = cell.inset(_CELL_MARGIN, 0).cut_top(2 * _CELL_MARGIN)
    lane = cell.moved(0, cell.height)._replace(height=steps * cell.height)
    radius = 0.45 * min(head.size)
    tab = rectangle(head._replace(height=head.height + radius), radius)
    return [
        Shape(rectangle(lane.inset(0.1, 0), _CORNER), field(mix(suit.color, WHITE, 0.8))),
        Group(
            [Shape(tab, field(suit.color), mark(mix(suit.color, _RULE, 0.45)), FINE)], clip=rectangle(cell)
        ),
        Use(emblem(suit.emblem, legible_on(suit.color)), at(*head.centre, 0.72 * min(head.size)), Role.ICON),
    ]


def _winners_star(box: Rect, rtl: bool) -> Node:
    x, y = box.cut_side(box.height + 1, right=not rtl)[0].centre
    radius = min(4.2, 0.34 * box.height)
    return Shape(
        star(x, y + radius / 10, radius, radius / 2, 5), None, mark(TERRACOTTA), FINE, role=Role.ICON
    )


def _writing_box(cell: Rect, colour: Colour, width: float = FINE) -> list[Node]:
    rect = cell.inset(_CELL_MARGIN)
    return [
        Shape(rectangle(rect, _CORNER), PAPER, colour, width),
        Area("score", rect.inset(width / 2), Role.WRITING),
    ]
