"""The band at the top of the sheet: title, aim, name field, and an invented board's level and code."""

from collections.abc import Sequence
from functools import cache

from generator.components.edition import FINE
from generator.components.logos import logo_beside
from generator.games.shields.board_code import write_code
from generator.games.shields.parts.art.landmarks import BOLT
from generator.games.shields.parts.colours import AMBER, GLOW, NAVY, TEAL_FIELD
from generator.games.shields.parts.icons import SHIELD
from generator.games.shields.parts.panels import WIDE, Panel, ShieldsEdition, side_by_side
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Node, Role, Shape, Symbol, icon_in
from generator.scene.palette import MUTED, ON_DARK, PAPER
from generator.scene.paths import rectangle
from generator.scene.typeset import Style, height_of
from generator.text.locale import Phrase, isolated

_CODE = Style(8, colour=ON_DARK)
#: The name field's height, in mm.
_NAME = 9.5


@cache
def crest() -> Symbol:
    bolt = Shape(BOLT.transformed(at(0, 0, 0.58)), AMBER)
    return Symbol("crest", [Shape(SHIELD.transformed(at(0, 0, 0.94)), TEAL_FIELD, GLOW, 0.05), bolt])


def is_solo(edition: ShieldsEdition, caption: Sequence[Phrase]) -> bool:
    """Whether the sheet is a page of a solo booklet."""
    return bool(caption) and not edition.design.board.players


def masthead(
    edition: ShieldsEdition, width: float, name: list[Phrase] | None, caption: Sequence[Phrase]
) -> Panel:
    """What stands on the night sky. `name` fills the name field, on a sheet that shows a game played."""
    band = Rect(0, 0, width, 18 if edition.bilingual or width < WIDE else 17)
    inner, aim = band.inset(3, 1.3).moved(0, 0.5), "aim_solo" if is_solo(edition, caption) else "aim"
    logo, inner = logo_beside(edition, inner.inset(0, 0.8), width / 6.5, right=edition.rtl, gap=3)
    inner = inner.inset(0, -0.8)
    if edition.bilingual:
        left, name_box, right = inner.columns((2, 1, 2), 3)
        nodes = [
            n
            for alone, box in zip(side_by_side(edition), (left, right), strict=True)
            for n in _title(alone, box, aim, 0.48)
        ]
    else:
        # A logo takes the crest's place.
        badge, rest = (inner, inner) if logo else inner.cut_side(band.height - 5.5, 2.2, right=edition.rtl)
        name_box, words = rest.cut_side(width * 0.26, 3, right=not edition.rtl)
        nodes = [] if logo else [icon_in(crest(), badge)]
        nodes += _title(edition, words, aim, 0.29 if width >= WIDE else 0.46)
    name_box = Rect.around(*name_box.centre, name_box.width, _NAME)
    label, blank = name_box.inset(1.6, 0.6).cut_side(8, 0.5, right=edition.rtl)
    nodes += [
        *logo,
        Shape(rectangle(name_box, 1.6), PAPER, NAVY, FINE),
        edition.write(
            edition.say("name"),
            label,
            Style(7, colour=MUTED, leading=0.85),
            edition.near_side,
        ),
        edition.write(name, blank, Style(11, "bold", leading=0.8), smallest=6)
        if name
        else Area("name", blank, Role.WRITING),
    ]
    if edition.design.board.level:
        line = _level_and_code(edition, Rect(inner.x, band.bottom - 0.6, inner.width, 0), caption)
        return Panel(line.height, nodes + line.nodes)
    return Panel(band.bottom, nodes)


def _title(edition: ShieldsEdition, box: Rect, aim: str, aim_share: float) -> list[Node]:
    below, title = box.cut_bottom(aim_share * box.height, 0.3)
    # Persian letters reach the full height of their box.
    title = title.cut_top(1.0 * edition.rtl)[1]
    size = 8 if aim_share > 1 / 3 else 9
    return [
        edition.write(edition.say("title"), title, Style(29, "display", ON_DARK), valign="ink", smallest=9),
        edition.write(edition.say(aim), below, Style(size, colour=AMBER, leading=0.8), smallest=6),
    ]


def _level_and_code(edition: ShieldsEdition, row: Rect, caption: Sequence[Phrase]) -> Panel:
    board = edition.design.board
    share = (0.4 if edition.bilingual else 0.26) * (1.45 if board.players else 1)
    level_box, code_box = row.cut_side(row.width * share, 2, right=edition.rtl)
    # A code may wrap after any of its dashes.
    code = isolated(write_code(board).replace("-", "-\u200b"))
    phrases = edition.say("code", code=code)[:1]
    lines = edition.typesetter.lines(edition.paragraphs(phrases, _CODE), code_box.width)
    height = max(4.2, height_of(lines))
    level = edition.say(f"level_{board.level}")
    if board.players:
        level = edition.say("level_for_table", level=level, count=board.players)
    level = (
        edition.say("book_level", board=list(caption), level=level)
        if caption
        else edition.say("level", level=level)
    )
    nodes: list[Node] = [
        edition.write(level, level_box._replace(height=height), Style(9, "bold", GLOW), inline=True),
        edition.write(phrases, code_box._replace(height=height), _CODE, "end"),
    ]
    return Panel(row.y + height + 0.6, nodes)
