"""A player's sheet, laid out afresh for each paper size. What does not fit goes on its back.

Recorded games and statistics are drawn on the real sheet and board.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from generator.components.edition import FINE, FIRM, SMALLEST_TYPE
from generator.components.parts import SheetPage, Sheets
from generator.components.pictures import logo_beside, logo_of
from generator.games.shields.board_code import write_code
from generator.games.shields.board_layout import Rim
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.engine.referee import ShieldsReplay
from generator.games.shields.parts.art.cover import MORNING, SIEGE_HEIGHT, morning_sky, siege
from generator.games.shields.parts.art.motifs import BOLT
from generator.games.shields.parts.board import SMALLEST_HATCHED, Marks, board_in, heat_colour, playing_board
from generator.games.shields.parts.chart import city_names, corner_key, key_items, key_panel, open_sea
from generator.games.shields.parts.colours import AMBER, EMBER, NAVY, OCEAN, TEAL, TEAL_FIELD
from generator.games.shields.parts.icons import SHIELD
from generator.games.shields.parts.island import track_cells
from generator.games.shields.parts.panels import (
    GAP,
    LOG_WIDTH,
    WIDE,
    Panel,
    ShieldsEdition,
    credit_line,
    in_each_language,
    least_log_height,
    page_within,
    powers_panel,
    round_log,
    round_panel,
    shapes_column,
    shapes_panel,
    side_by_side,
    stacked,
)
from generator.geometry.country import country_of
from generator.geometry.lattice import Triangle
from generator.geometry.plane import MM_PER_POINT, Rect, Size, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, Symbol, icon_in
from generator.scene.pages import Face
from generator.scene.palette import MUTED, PAPER
from generator.scene.paths import circle, line, rectangle
from generator.scene.typeset import Align, Style, height_of
from generator.text.locale import Phrase, isolated

_CODE = Style(8, colour=NAVY)
#: The name field's height, in mm.
_NAME = 9.5
#: In mm.
_SMALLEST_ROOM = (70.0, 100.0)
#: A board whose half edge is shorter, in mm, may do better with the shapes beside it.
_AMPLE_HALF_EDGE = 29.0
#: In mm: the sea beyond the shields, the width of a column of shapes, and the picture's corners.
_OFFING, _SHAPES_WIDTH, _CORNER = 0.6, 20.0, 3.0
#: How far below the horizon the rays of the sky meet, in mm.
_SUN_DEPTH = 9.0
#: The line round the sheet's picture, in mm.
_FRAME = 0.6
#: In mm: the least height of a book's head that has a picture, and the most that its words take.
_LEAST_PICTURE, _TALLEST_TITLE = 55.0, 36.0

_HEAT_STEPS = 5
_BOLT = Shape(BOLT.transformed(at(0, 0, 0.58)), AMBER)
_CREST = Symbol("crest", [Shape(SHIELD.transformed(at(0, 0, 0.94)), TEAL_FIELD, NAVY, 0.05), _BOLT])


def title_picture(edition: ShieldsEdition, subtitle: Sequence[Phrase], box: Rect) -> list[Node]:
    """The head of a book: its title on the morning sky, over the besieged island if `box` is tall enough."""
    box = box.inset(FIRM / 2)
    frame, is_picture = rectangle(box, _CORNER), box.height >= _LEAST_PICTURE
    if is_picture:
        words, shore = box.inset(4), (box.centre[0], box.y + 0.86 * box.height)
        radius = min(0.43 * box.width, 0.6 * box.height / SIEGE_HEIGHT)
        sky = shore[1] - SIEGE_HEIGHT * radius - words.y
        badge, words = words.cut_top(max(0, sky - _TALLEST_TITLE))
        words = words.cut_top(sky - badge.height)[0]
        art = siege(box, shore, radius, words, None if edition.line_art else MORNING)
        badge = Rect.around(*badge.centre, badge.width / 2, 0.62 * badge.height)
    else:
        inner = Rect.around(*box.centre, box.width - 6, min(box.height - 2.6, _TALLEST_TITLE * 2 / 3))
        badge, words = inner.cut_side(0.8 * inner.height, 2.2, right=edition.rtl)
        art = morning_sky(box, (box.centre[0], box.bottom + _SUN_DEPTH), edition.line_art)
    if (logo := logo_of(edition)) and is_picture and badge.height >= _NAME:
        art.append(logo.plate(Rect.around(*badge.centre, *logo.plate_size(badge.size))))
    elif logo:
        plate, words = logo_beside(edition, words, box.width / 6.5, right=not edition.rtl)
        art += plate
    elif badge.height >= _NAME:
        art.append(icon_in(_CREST, badge))
    below, title = words.cut_bottom(0.34 * words.height, 0.3)
    align: Align = "centre" if is_picture else "start"
    large = Style(2 * words.height, "display", NAVY, leading=0.75)
    small = Style(max(8, words.height / 2), colour=EMBER, leading=0.8)
    return [
        Group(art, clip=frame),
        Shape(frame, None, NAVY, FIRM),
        edition.write(edition.say("title"), title, large, align, "ink", 9, inline=not is_picture),
        edition.write(subtitle, below, small, align, smallest=6, inline=not is_picture),
    ]


def is_solo(edition: ShieldsEdition, caption: Sequence[Phrase]) -> bool:
    """Whether the sheet is a page of a solo booklet."""
    return bool(caption) and not edition.design.board.players


def masthead(
    edition: ShieldsEdition, width: float, name: list[Phrase] | None, caption: Sequence[Phrase]
) -> Panel:
    """What stands on the sky. `name` fills the name field, on a sheet that shows a game played."""
    band = Rect(0, 0, width, 18 if edition.bilingual or width < WIDE else 16)
    inner, aim = band.inset(3, 1.3).moved(0, 0.5), "aim_solo" if is_solo(edition, caption) else "aim"
    logo, inner = logo_beside(edition, inner.inset(0, 0.8), width / 6.5, right=edition.rtl, gap=3)
    inner = inner.inset(0, -0.8)
    if edition.bilingual:
        left, name_box, right = inner.columns((2, 1, 2), 3)
        first, second = side_by_side(edition)
        nodes = _title(first, left, aim, 0.48) + _title(second, right, aim, 0.48)
    else:
        # A logo takes the crest's place.
        badge, rest = (inner, inner) if logo else inner.cut_side(band.height - 5.5, 2.2, right=edition.rtl)
        name_box, words = rest.cut_side(width * 0.26, 3, right=not edition.rtl)
        nodes = [] if logo else [icon_in(_CREST, badge)]
        nodes += _title(edition, words, aim, 0.29 if width >= WIDE else 0.46)
    name_box = Rect.around(*name_box.centre, name_box.width, _NAME)
    label, blank = name_box.inset(1.6, 0.6).cut_side(8, 0.5, right=edition.rtl)
    nodes += [
        *logo,
        Shape(rectangle(name_box, 1.6), PAPER, NAVY, FINE),
        edition.write(edition.say("name"), label, Style(7, colour=MUTED, leading=0.85), edition.near_side),
        edition.write(name, blank, Style(11, "bold", leading=0.8), smallest=6)
        if name
        else Area("name", blank, Role.WRITING),
    ]
    if edition.design.board.level or caption:
        line = _level_and_code(edition, Rect(inner.x, band.bottom - 0.6, inner.width, 0), caption)
        return Panel(line.height, nodes + line.nodes)
    return Panel(band.bottom, nodes)


def _title(edition: ShieldsEdition, box: Rect, aim: str, aim_share: float) -> list[Node]:
    below, title = box.cut_bottom(aim_share * box.height, 0.3)
    # Persian letters reach the full height of their box.
    title = title.cut_top(1.0 * edition.rtl)[1]
    size = 8 if aim_share > 1 / 3 else 9
    return [
        edition.write(edition.say("title"), title, Style(29, "display", NAVY), valign="ink", smallest=9),
        edition.write(edition.say(aim), below, Style(size, colour=EMBER, leading=0.8), smallest=6),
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
    level = list(caption)
    if board.level:
        level = edition.say(f"level_{board.level}")
        if board.players:
            level = edition.say("level_for_table", level=level, count=board.players)
        level = edition.say("book_level" if caption else "level", board=list(caption) or "", level=level)
    nodes: list[Node] = [
        edition.write(level, level_box._replace(height=height), Style(9, "bold", NAVY), inline=True),
        edition.write(phrases, code_box._replace(height=height), _CODE, "end"),
    ]
    return Panel(row.y + height + 0.6, nodes)


def sheet(edition: ShieldsEdition) -> Sheets:
    faces = sheet_faces(edition, edition.handout_room())
    return Sheets([SheetPage(face) for face in faces], is_handout=True, two_sided=len(faces) == 2)


class _Front(NamedTuple):
    """Where everything goes on the front."""

    rim: Rim
    sea: Rect
    log: Rect | None
    shapes: Rect | None
    #: What the sea's corners hold of the key.
    key: list[Node]
    below: list[Panel]
    behind: list[Panel]


def sheet_faces(
    edition: ShieldsEdition,
    room: Size,
    name: list[Phrase] | None = None,
    stages: Sequence[Snapshot] = (),
    caption: Sequence[Phrase] = (),
) -> list[Face]:
    """The front and, if one is needed, the back. `caption` names an invented board in a booklet.

    With a player's `name` and `stages`, it shows their game.
    """
    country_of(edition.design.board)  # A malformed board is reported before a page that is too small.
    page, scale = page_within(room, _SMALLEST_ROOM)
    head = masthead(edition, page.width, name, caption)
    credit, body = credit_line(edition, page)
    sky, body = body.cut_top(head.height)
    plan = _best_plan(edition, page, body, solo=is_solo(edition, caption))
    picture = rectangle(Rect.between(page.x, page.y, page.right, plan.sea.bottom).inset(_FRAME / 2), _CORNER)
    grounds = [
        Shape(rectangle(body), OCEAN),
        *open_sea(edition, plan.rim, plan.sea),
        *morning_sky(sky, (plan.sea.centre[0], sky.bottom + _SUN_DEPTH), edition.line_art),
    ]
    grounds.append(Shape(line((sky.x, sky.bottom), (sky.right, sky.bottom)), None, TEAL, FIRM))
    drawing = [
        *playing_board(edition, plan.rim, final_marks(stages) if stages else None),
        *city_names(edition, plan.rim),
        *round_numbers(edition, stages, plan.rim.side),
    ]
    entries = [stage.turn.jobs for stage in stages if stage.turn]
    gap = GAP + max(0, body.bottom - plan.sea.bottom - _depth(plan.below)) / max(1, len(plan.below))
    front: list[Node] = [
        Group(grounds, clip=picture),
        Shape(picture, None, NAVY, _FRAME),
        *head.nodes,
        *plan.key,
        Group(drawing, at(*plan.sea.centre)),
        *(round_log(edition, plan.log, entries) if plan.log else ()),
        *(shapes_column(edition, plan.shapes) if plan.shapes else ()),
        Group(stacked(plan.below, gap).nodes, at(0, plan.sea.bottom + gap)),
        credit,
    ]
    back = stacked(plan.behind, GAP).nodes
    if not plan.log:
        _, log_box = page.cut_top(_depth(plan.behind))
        log_box = log_box._replace(height=max(log_box.height, least_log_height(edition, blocks=3)))
        back += round_log(edition, log_box, entries)
    return [Face(room, [Group(nodes, at(0, 0, scale))]) for nodes in (front, back) if nodes]


def _best_plan(edition: ShieldsEdition, page: Rect, body: Rect, solo: bool) -> _Front:
    """The first that leaves the board roomy, with as little as possible on the back."""
    draws = (powers_panel, partial(round_panel, solo=solo))
    texts = [panel for draw in draws if (panel := in_each_language(edition, page.width, draw)).nodes]
    shapes, plans = shapes_panel(edition, page.width), list[_Front]()
    items = key_items(edition)
    splits = [(items, texts[:kept], texts[kept:]) for kept in range(len(texts), -1, -1)]
    splits += [
        (items[n:], [], [key_panel(edition, page.width, items[:n]), *texts])
        for n in (len(items) - 4, len(items))
    ]
    for keyed, below, behind in splits:
        # The log may need the back too, and then the board gives way instead.
        if behind and _depth(behind) + least_log_height(edition, blocks=3) > page.height:
            break
        tried = [_plan(edition, body, keyed, [shapes, *below], behind, shapes_beside=False)]
        if page.width >= WIDE and not (tried[0].rim.is_roomy and tried[0].rim.half_edge >= _AMPLE_HALF_EDGE):
            tried.append(_plan(edition, body, keyed, below, behind, shapes_beside=True))
        if roomy := [plan for plan in tried if plan.rim.is_roomy]:
            return max(roomy, key=lambda plan: plan.rim.side)
        plans += tried
    return max(plans, key=lambda plan: (round(plan.rim.side, 2), plan.rim.scale))


def _plan(
    edition: ShieldsEdition,
    body: Rect,
    items: list[str],
    below: list[Panel],
    behind: list[Panel],
    shapes_beside: bool,
) -> _Front:
    """The key's `items` take the corners of the sea as far as those hold them, and a panel has the rest."""
    country = edition.design.country
    for in_corners in (len(items), 4, 0):
        others = items[: max(0, len(items) - in_corners)]
        panels = [key_panel(edition, body.width, others), *below] if others else below
        sea, _ = body.cut_top(max(4 * GAP, body.height - _depth(panels)))
        # The log is on the right in every language, so that a right hand does not rest on the map.
        has_log = body.width >= WIDE and sea.height - 2 * GAP >= least_log_height(edition, blocks=1)
        _, rest = sea.cut_side(LOG_WIDTH + GAP, right=True) if has_log else (None, sea)
        _, rest = rest.cut_side(_SHAPES_WIDTH + GAP) if shapes_beside else rest.cut_side(_OFFING)
        rim = Rim.within(country, rest.inset(_OFFING + 1, _OFFING).size)
        # Height that the board cannot use is shared with the panels.
        spare = rest.height - rim.size[1] - 2 * _OFFING
        sea = rest._replace(height=rest.height - min(0.6 * spare, GAP * len(panels)))
        if (key := corner_key(edition, rim, sea, items[len(others) :]) if in_corners else []) is not None:
            break
    beside = Rect(body.x, sea.y, body.width, sea.height).inset(GAP)
    log_box = beside.cut_side(LOG_WIDTH, right=True)[0] if has_log else None
    shapes_box = beside.cut_side(_SHAPES_WIDTH)[0] if shapes_beside else None
    return _Front(rim, sea, log_box, shapes_box, key or [], panels, behind)


def _depth(panels: Sequence[Panel]) -> float:
    return sum(panel.height + GAP for panel in panels)


def game_faces(edition: ShieldsEdition, replay: ShieldsReplay) -> list[Face]:
    """Each player's sheet as the game left it."""
    faces = []
    for seat, stages in enumerate(replay.sheets, 1):
        faces += sheet_faces(edition, edition.room(), edition.say("player", number=seat), stages)
    return faces


def final_marks(stages: Sequence[Snapshot]) -> Marks:
    """The last stage, with each round's shape outlined apart."""
    return replace(Marks.of(stages[-1]), shapes=[cells for _, cells in _drawn(stages)])


def round_numbers(
    edition: ShieldsEdition, stages: Sequence[Snapshot], side: float, on_hatching: bool = False
) -> list[Node]:
    """The number of the round that drew each shape, if possible on a triangle that bears no arrow."""
    country = edition.design.country
    covered = {cell.triangle for cell in track_cells(country)}
    style = Style(max(SMALLEST_TYPE, 0.3 * side / MM_PER_POINT), "bold")
    nodes: list[Node] = []
    for number, cells in _drawn(stages):
        triangles = [country.named[name].triangle for name in cells]
        middle = _middle(triangles, covered)
        box = Rect.around(*middle.centre(side), side, side)
        if on_hatching or middle in covered or side >= SMALLEST_HATCHED:
            nodes.append(Shape(circle(*box.centre, 0.72 * style.size * MM_PER_POINT), PAPER))
        nodes.append(edition.write(edition.number(number)[:1], box, style, "centre", "ink"))
    return nodes


def _middle(shape: Sequence[Triangle], covered: set[Triangle]) -> Triangle:
    return max(shape, key=lambda t: (t not in covered, sum(other in shape for other in t.neighbours())))


def _drawn(stages: Sequence[Snapshot]) -> list[tuple[int, tuple[str, ...]]]:
    turns = [(stage.round, stage.turn) for stage in stages if stage.turn]
    return [(number, cells) for number, turn in turns for cells in (turn.cells, turn.extra_cells) if cells]


def heat_map(edition: ShieldsEdition, heat: Mapping[str, float], box: Rect) -> list[Node]:
    """How often each triangle was hatched, with a scale below."""
    scale, field = box.cut_bottom(8, 2)
    nodes = [board_in(edition, field, Marks(heat=heat))]
    strip = Rect.around(*scale.centre, min(scale.width, 70), scale.height)
    for step, cell in enumerate(strip.columns(_HEAT_STEPS, 0.8, edition.rtl)):
        share = step / (_HEAT_STEPS - 1)
        swatch, label = cell.cut_top(3.5, 0.5)
        nodes.append(Shape(rectangle(swatch), heat_colour(share), MUTED, 0.12))
        nodes.append(
            edition.write(edition.say("percent", number=round(100 * share)), label, Style(7), "centre")
        )
    return nodes
