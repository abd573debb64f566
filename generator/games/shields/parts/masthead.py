"""The band at the top of the sheet: title, aim, name field, and an invented board's level and code."""

from collections.abc import Sequence
from functools import cache

from generator.components.edition import FINE, FIRM
from generator.games.shields.board_code import write_code
from generator.games.shields.parts.colours import GLOW, NAVY, NAVY_FIELD, TEAL_FIELD
from generator.games.shields.parts.icons import SHIELD, power_icon
from generator.games.shields.parts.panels import Panel, ShieldsEdition
from generator.geometry.lattice import ROW_HEIGHT
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, Symbol, icon_in
from generator.scene.palette import MUTED, ON_DARK, PAPER, field
from generator.scene.paths import joined, polygon, rectangle
from generator.scene.typeset import Align, Style, height_of
from generator.text.locale import Phrase, isolated

_FACET = field("#1b3d61")
_CODE = Style(8, colour=NAVY)


@cache
def crest() -> Symbol:
    bolt = Group(power_icon("recharge", ON_DARK).nodes, at(0, 0, 0.56))
    return Symbol("crest", [Shape(SHIELD.transformed(at(0, 0, 0.94)), TEAL_FIELD, GLOW, 0.05), bolt])


def night_sky(edition: ShieldsEdition, box: Rect, side: float, radius: float = 0) -> list[Node]:
    """A navy field, faceted with the game's triangles."""
    outline = rectangle(box, radius)
    if edition.line_art:
        return [Shape(outline, PAPER, NAVY, FIRM)]
    height = side * ROW_HEIGHT
    facets = joined(
        polygon([(x, y + height), (x + side / 2, y), (x + side, y + height)])
        for row in range(int(box.height / height) + 1)
        for column in range(-1, int(box.width / side) + 1)
        for x, y in [(box.x + (column + row % 2 / 2) * side, box.y + row * height)]
    )
    return [Shape(outline, NAVY_FIELD), Group([Shape(facets, _FACET)], clip=outline)]


def masthead(
    edition: ShieldsEdition, width: float, name: list[Phrase] | None, caption: Sequence[Phrase]
) -> Panel:
    """`name` is written in the name field, on a sheet that shows a game already played."""
    narrow = width < 170
    band = Rect(0, 0, width, (16 if narrow else 19) + 2 * edition.bilingual).inset(FIRM / 2)
    nodes = night_sky(edition, band, band.height / 3 / ROW_HEIGHT, 2.2)
    badge, rest = band.inset(3, 1.6).cut_side(band.height - 6.5, 2.4, right=edition.rtl)
    name_box, words = rest.cut_side(width * 0.27, 3, right=not edition.rtl)
    aim, title = words.cut_bottom(6.4 if edition.bilingual else 4.4, 0.2)
    side: Align = "right" if edition.rtl else "left"
    nodes += [
        icon_in(crest(), badge),
        edition.write(edition.say("title"), title, Style(27, "display", ON_DARK), smallest=9, inline=True),
        edition.write(edition.say("aim"), aim, Style(9, colour=GLOW, leading=0.85), side),
    ]
    name_box = Rect.around(*name_box.centre, name_box.width, 10)
    label, blank = name_box.inset(1.6, 0.6).cut_side(9, 0.5, right=edition.rtl)
    nodes += [
        Shape(rectangle(name_box, 1.4), PAPER, NAVY, FINE),
        edition.write(edition.say("name"), label, Style(7, colour=MUTED, leading=0.85), side),
        edition.write(name, blank, Style(11, "bold"), side) if name else Area("name", blank, Role.WRITING),
    ]
    height = band.bottom + FIRM / 2
    if edition.design.board.level:
        line = _level_and_code(edition, Rect(0, height + 1, width, 0), caption)
        return Panel(line.height, nodes + line.nodes)
    return Panel(height, nodes)


def _level_and_code(edition: ShieldsEdition, row: Rect, caption: Sequence[Phrase]) -> Panel:
    board = edition.design.board
    level_box, code_box = row.cut_side(row.width * (0.4 if edition.bilingual else 0.26), 2, right=edition.rtl)
    # A code may wrap after any of its dashes.
    code = isolated(write_code(board).replace("-", "-\u200b"))
    phrases = edition.say("code", code=code)[:1]
    lines = edition.typesetter.lines(edition.paragraphs(phrases, _CODE), code_box.width)
    height = max(4.6, height_of(lines))
    level = edition.say(f"level_{board.level}")
    level = (
        edition.say("book_level", board=list(caption), level=level)
        if caption
        else edition.say("level", level=level)
    )
    nodes: list[Node] = [
        edition.write(level, level_box._replace(height=height), Style(9, "bold", NAVY), inline=True),
        edition.write(phrases, code_box._replace(height=height), _CODE, "end"),
    ]
    return Panel(row.y + height, nodes)
