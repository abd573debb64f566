"""What a rulebook's pages carry besides their columns. Lengths are in mm."""

from collections.abc import Callable, Mapping
from typing import Any

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.rulebook.theme import Theme
from generator.design.model import Design
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Node, Role, Shape
from generator.scene.palette import ON_DARK, field, mark, on_field
from generator.scene.paths import joined, line, rectangle
from generator.scene.typeset import Align, Style

#: Draws the art of a title band in a box, and says where the title goes and how it is aligned.
Cover = Callable[[Edition[Any], Rect], tuple[list[Node], Rect, Align]]

#: The height of the running head.
HEAD = 9.0
_CORNER = 3.0
_LOG_ROW = 10.0
_LOG_COLUMNS = {"rules_log_date": 2, "rules_log_players": 5, "rules_log_winner": 3, "rules_log_result": 2}


def title_band(
    edition: Edition[Design], theme: Theme, cover: Cover, band: Rect, facts: Mapping[str, object]
) -> list[Node]:
    art, box, align = cover(edition, band)
    ground = edition.panel(
        rectangle(band.inset(FIRM / 2), _CORNER), field(theme.dark), mark(theme.dark), FIRM
    )
    small = min(11.0, max(8.0, band.width / 17))
    credit, box = box.cut_bottom(small * (0.5 if align == "centre" else 1.0), 0 if align == "centre" else 2)
    tagline, title = box.cut_bottom(small * (0.7 if align == "centre" else 1.2))
    notice = edition.credit(" " if align == "centre" else "\n")
    display = Style(band.width / 4, "display", ON_DARK, leading=0.7 if edition.rtl else 0.78)
    return [
        ground,
        *art,
        edition.write(edition.say("title"), title, display, align, "ink", smallest=10),
        edition.write(
            edition.say("rules_tagline", **facts),
            tagline,
            Style(small + 1, "bold", on_field(theme.ornament), leading=0.9),
            align,
            smallest=6,
        ),
        edition.write(notice, credit, Style(small - 2, colour=ON_DARK), align, smallest=6),
    ]


def running_head(edition: Edition[Design], theme: Theme, head: Rect) -> list[Node]:
    strip = edition.panel(rectangle(head.inset(FINE / 2), 2), field(theme.dark), mark(theme.dark))
    title, ornaments, part = head.inset(4, 0.8).columns((3, 1, 3), rtl=edition.rtl)
    x, y = ornaments.centre
    fleurons = joined(
        theme.fleuron.transformed(at(x + 5.5 * step, y, 2.6 if step else 4.4)) for step in (-1, 0, 1)
    )
    display = Style(13, "display", ON_DARK)
    return [
        strip,
        edition.panel(fleurons, field(theme.ornament), mark(theme.accent)),
        edition.write(edition.say("title"), title, display, "start", "ink", smallest=6),
        edition.write(edition.say("rules_running_head"), part, Style(9, "bold", ON_DARK), "end", smallest=6),
    ]


def game_log(edition: Edition[Design], theme: Theme, area: Rect) -> list[Node]:
    """A table in which to write down the games played."""
    ink = mark(theme.dark)
    title, area = area.cut_top(10, 1)
    heads, area = area.cut_top(7)
    rows = area.rows(int(area.height // _LOG_ROW))
    columns = heads.columns(list(_LOG_COLUMNS.values()), rtl=edition.rtl)
    rules = [line((row.x, row.bottom), (row.right, row.bottom)) for row in rows]
    rules += [line((x, area.y), (x, area.bottom)) for x in sorted(column.x for column in columns)[1:]]
    return [
        edition.write(edition.say("rules_log"), title, Style(18, "display", ink)),
        edition.panel(rectangle(heads), field(theme.dark), ink),
        *(
            edition.write(edition.say(key), column.inset(2, 0.8), Style(9.5, "bold", ON_DARK))
            for key, column in zip(_LOG_COLUMNS, columns, strict=True)
        ),
        Shape(joined(rules), None, ink, HAIRLINE),
        Area("rules_log", area, Role.WRITING),
    ]
