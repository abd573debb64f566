"""What a solver must know: the rules of a puzzle, a key to its marks, and the shapes."""

from functools import partial

from generator.components.edition import FINE
from generator.games.shields.parts.board import pillar_socket
from generator.games.shields.parts.colours import ALARM, NAVY, PENCIL, TEAL
from generator.games.shields.parts.icons import outline_of
from generator.games.shields.parts.panels import (
    GAP,
    HEADING,
    HEADING_HEIGHT,
    Panel,
    ShieldsEdition,
    in_each_language,
    shape_tiles,
    step_disc,
    text_height,
    with_lead,
)
from generator.games.shields.parts.pencil import Marks, filled_in, hatching
from generator.geometry.country import TERRAIN, country_of
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape
from generator.scene.palette import PAPER
from generator.scene.paths import arc, circle, rectangle
from generator.scene.typeset import Style

_STEPS = ("choose", "draw", "link", "attack")
_MARKS = ("hatched", "linked", "unlinked", "shield", "filled", "empty")
#: In mm.
_BADGE, _SAMPLE, _TILE_HEIGHT = 4.0, 5.6, 11.5
#: From these widths, in mm, the steps take two columns, and the key or the shapes a single row.
_TWO_COLUMNS, _ONE_ROW = 150.0, 110.0
#: From this width, in mm, three shapes lie abreast, each still beside its die.
_THREE_SHAPES = 63.0


def stacked(panels: list[Panel], gap: float) -> Panel:
    nodes: list[Node] = []
    y = 0.0
    for panel in panels:
        nodes.append(Group(panel.nodes, at(0, y)))
        y += panel.height + gap
    return Panel(y - gap, nodes)


def rules_panel(edition: ShieldsEdition, width: float, size: float) -> Panel:
    """In type of `size` points."""
    steps = in_each_language(edition, width, partial(_steps, style=Style(size, leading=0.88)))
    return stacked([steps, _key(edition, width)], 1)


def _steps(edition: ShieldsEdition, width: float, style: Style) -> Panel:
    aim = edition.paragraphs(edition.say("puzzle_aim"), style._replace(face="bold", colour=TEAL))
    aim_box = Rect(0, HEADING_HEIGHT, width, text_height(edition, aim, width))
    nodes: list[Node] = [
        edition.write(edition.say("puzzle_rules"), Rect(0, 0, width, HEADING_HEIGHT), HEADING),
        edition.typesetter.fit(aim, aim_box, source="puzzle_aim"),
    ]
    columns = Rect(0, 0, width, 0).columns(2 if width >= _TWO_COLUMNS else 1, 2 * GAP, edition.rtl)
    bottoms = [aim_box.bottom] * len(columns)
    for index, step in enumerate(_STEPS):
        place, key = index * len(columns) // len(_STEPS), f"puzzle_{step}"
        text = with_lead(edition, f"{key}_name", key, style)
        if step == "draw" and country_of(edition.design.board).select(TERRAIN):
            text += with_lead(edition, "key_terrain_name", "key_terrain", style)
        height = max(_BADGE, text_height(edition, text, columns[place].width - _BADGE - 1.2))
        row = columns[place]._replace(y=bottoms[place] + 0.7, height=height)
        side, box = row.cut_side(_BADGE, 1.2, right=edition.rtl)
        nodes += step_disc(edition, index + 1, side.cut_top(_BADGE)[0], 8)
        nodes.append(edition.typesetter.fit(text, box, source=key))
        bottoms[place] = row.bottom
    return Panel(max(bottoms), nodes)


def _key(edition: ShieldsEdition, width: float) -> Panel:
    depth, style = (1 if width >= _ONE_ROW else 3), Style(7, colour=NAVY, leading=0.8)
    box = Rect(0, 0, width, depth * (_SAMPLE + 2.4 * (len(edition.locales) - 1) + (depth == 1)))
    cells = [cell for row in box.rows(depth) for cell in row.columns(len(_MARKS) // depth, 1, edition.rtl)]
    order = _MARKS if depth == 1 else (*_MARKS[1:3], _MARKS[0], *_MARKS[3:])
    nodes: list[Node] = []
    for name, cell in zip(order, cells, strict=True):
        sample, label = cell.cut_side(_SAMPLE, 0.8, right=edition.rtl)
        nodes.append(Group(_sample(edition, name), at(*sample.centre), role=Role.ICON))
        nodes.append(edition.write(edition.say(f"puzzle_key_{name}"), label, style, edition.near_side))
    return Panel(box.height, nodes)


def _sample(edition: ShieldsEdition, name: str) -> list[Node]:
    """Around the origin, and no larger than `_SAMPLE`."""
    if name == "hatched":
        country, side = country_of(edition.design.board), 4.8
        cell = country.named["1.2.2"]
        x, y = cell.triangle.centre(side)
        strokes = hatching(country, Marks([cell.name], is_printed=True), side, {})
        outline = Shape(outline_of([cell.triangle], side), None, PENCIL, FINE)
        return [Group([*strokes, outline], at(-x, 0.14 * side - y))]
    if name == "shield":
        bow = arc(0, 3, 3.3, -118, -62)
        return [
            Shape(bow, None, ink, width) for ink, width in ((TEAL, 2 + 2 * FINE), (PAPER, 2), (PENCIL, 1))
        ]
    if name in ("linked", "unlinked"):
        return [*pillar_socket(0, 0, 6.6), *([filled_in(circle(0, 0, 1.4))] if name == "linked" else [])]
    box = Rect.around(0, 0, 4.8, 3.2)
    inside = [filled_in(rectangle(box.inset(0.3), 0.4))] if name == "filled" else []
    return [Shape(rectangle(box, 0.35), PAPER, ALARM, FINE), *inside]


def shapes_grid(edition: ShieldsEdition, width: float) -> Panel:
    across = 6 if width >= _ONE_ROW else 3 if width >= _THREE_SHAPES else 2
    head = Rect(0, 0, width, HEADING_HEIGHT)
    box = Rect(0, head.bottom, width, 6 // across * (_TILE_HEIGHT + 1)).inset(FINE / 2)
    tiles = [tile for row in box.rows(6 // across, 1) for tile in row.columns(across, 1, edition.rtl)]
    title = edition.write(edition.say("shapes_title"), head, HEADING, inline=True)
    return Panel(box.bottom + FINE, [title, *shape_tiles(edition, tiles)])
