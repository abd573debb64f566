"""The rulebook of Raise the Shields: its facts, examples that the engine judges or plays, and figures.

The figures are drawn from the real board, in mm.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.ornaments.emblems import die
from generator.components.rulebook.book import Book
from generator.components.rulebook.sketch import LABEL_LINE, Sketch, step_badge
from generator.components.rulebook.template import icon
from generator.components.rulebook.theme import Theme
from generator.engine.contract import IllegalMove, Settings
from generator.games.shields.board_layout import Rim, outer_radius
from generator.games.shields.design import NO_POWER, POWERS, ShieldsDesign, ShieldsRules, standard_design
from generator.games.shields.engine import FACES, bot_game
from generator.games.shields.engine.game import PLAYERS, Snapshot, Turn, snapshots
from generator.games.shields.engine.grid import Bitboard, grid_of, members
from generator.games.shields.engine.sheet import JOBS, Move, PlayerSheet, draw_shape, printed_sheet
from generator.games.shields.parts.art.cover import NIGHT, siege
from generator.games.shields.parts.board import Marks, board_nodes, half_circle
from generator.games.shields.parts.colours import AMBER_HEX, GOLD, NAVY, NAVY_HEX, OCEAN, PENCIL, TEAL_HEX
from generator.games.shields.parts.icons import fitting_side, job_icon, power_icon, shape_picture
from generator.games.shields.parts.island import inset_outline, track_cells
from generator.games.shields.parts.panels import shape_tiles
from generator.geometry.country import CITY, REGIONS, TERRAIN, ZONE, Board, Cell, Country
from generator.geometry.plane import Point, Rect, Transform, at, box_of
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, icon_in, node_bounds
from generator.scene.palette import PAPER
from generator.scene.paths import circle, line, polar, polygon, rectangle
from generator.scene.typeset import Align, Style

#: The part of the board in which placements are tried, for triangles of side 1.
TRIAL_GROUND = Rect(-2.75, -3.75, 5.5, 4.1)
_REGION = 1
#: Where the earlier shape is drawn, and where each trial is, as nearly as can be.
_EARLIER = (-0.4, -1.3)
_AIMS = {"joined": (-1.0, -2.4), "spills": (1.0, -1.3), "corner": (0.9, -2.4), "city": (0.0, -2.3)}
_ALLOWED = {"joined", "spills"}
_CLEAREST_SIZE = 3
_GAMES_SEARCHED = 4
#: In order of preference, so that the first round's three dice differ.
_OPENING_FACES, _OPENING_TARGETS = (3, 2, 5, 6, 4, 1), (4, 5, 6, 2, 3, 1)

_HEXAGON = polygon(polar(0.5, 30 + 60 * corner) for corner in range(6))
_THEME = Theme(NAVY_HEX, TEAL_HEX, "#fbf4e2", AMBER_HEX, _HEXAGON)
_GAP, _OFFING = 2.5, 1.0
_BADGE = 2.5
#: Where each part's number stands: a share of the board's radius, and an angle in degrees.
_BADGES = {
    "generator": (0.27, 284),
    "region": (1.1, 322),
    "city": (0.36, 26),
    "zone": (0.56, 84),
    "boxes": (1.14, 133),
    "arrows": (0.72, 167),
    "pillar": (1.1, 38),
    "shield": (1.14, 222),
    "terrain": (0.62, 202),
}
_STEP_GAP, _HEAD, _TALLEST, _DICE_HEIGHT = 3.5, 6.2, 54.0, 40.0
#: A narrower figure puts its first step above the other two.
_THREE_ACROSS = 130.0


class Tries(NamedTuple):
    region: int
    shape: int
    earlier: Sequence[str]
    #: The cells of each, by its kind in `_AIMS`.
    trials: Mapping[str, Sequence[str]]


class FirstRound(NamedTuple):
    region: int
    shape: int
    attack: int
    cells: Sequence[str]


class WorkedRound(NamedTuple):
    turn: Turn
    #: The player's sheet after the round, and the sheet that they attacked.
    own: Snapshot
    victim: Snapshot
    links: bool
    raised: tuple[int, ...]
    boxes_left: int


@lru_cache(maxsize=4)
def placement_tries(grid: Bitboard) -> Tries | None:
    """Legal and illegal ways to draw one shape beside an earlier one. `None` if there is no legal way."""
    sheet, shapes = printed_sheet(grid), grid.country.shapes
    starts = [grid.placements[index] for face in FACES for index in members(sheet.placements(_REGION, face))]
    if not starts:
        return None
    cells = grid.country.cells
    earlier = min(starts, key=lambda p: (len(p.cells), _distance([cells[i] for i in p.cells], _EARLIER)))
    sheet = sheet.hatch(earlier)
    shape = min(FACES, key=lambda face: abs(len(shapes[face - 1]) - _CLEAREST_SIZE))
    found: dict[str, list[tuple[Cell, ...]]] = {kind: [] for kind in _AIMS}
    for position in grid.country.placements(shapes[shape - 1], grid.rules.mirror, _is_on_trial_ground):
        if kind := _kind(sheet, shape, position):
            found[kind].append(position)
    nearest = {
        kind: min((_distance(p, _AIMS[kind]), p) for p in all_)[1] for kind, all_ in found.items() if all_
    }
    trials = {kind: [cell.name for cell in position] for kind, position in nearest.items()}
    return Tries(_REGION, shape, grid.names(earlier.cells), trials) if trials.keys() & _ALLOWED else None


def first_round(grid: Bitboard) -> FirstRound | None:
    """An opening move in the top region whose attack fills a box. `None` if there is no such move."""
    sheet = printed_sheet(grid)
    shapes = [face for face in _OPENING_FACES if sheet.placements(_REGION, face)]
    targets = [region for region in _OPENING_TARGETS if sheet.empty_boxes(region)]
    if not shapes or not targets:
        return None
    patches = (grid.placements[index] for index in members(sheet.placements(_REGION, shapes[0])))
    best = min(patches, key=lambda patch: (bool(patch.cities), patch.gaps[0], sum(patch.gaps[:2])))
    return FirstRound(_REGION, shapes[0], targets[0], grid.names(best.cells))


def _distance(cells: Sequence[Cell], aim: Point) -> float:
    return round(sum(math.dist(cell.triangle.centre(), aim) for cell in cells), 6)


def _is_on_trial_ground(cell: Cell) -> bool:
    return box_of(cell.triangle.corners()).excess(TRIAL_GROUND) < 0


def _kind(sheet: PlayerSheet, shape: int, position: Sequence[Cell]) -> str | None:
    """What `position` is an example of, by the referee's verdict."""
    cells = tuple(sheet.grid.index[cell.name] for cell in position)
    inside = {cell.region for cell in position} == {_REGION}
    try:
        draw_shape(sheet, Move(_REGION, shape, 1, cells))
    except IllegalMove as refusal:
        if refusal.message.key == "shields.loose" and inside:
            network = (sheet.grid.country.cells[index] for index in members(sheet.network))
            corners = {vertex for cell in network for vertex in cell.triangle.vertices()}
            return "corner" if any(corners.intersection(c.triangle.vertices()) for c in position) else None
        only_fault = any(map(sheet.touches, cells)) and not any(sheet.network >> cell & 1 for cell in cells)
        return "city" if refusal.message.key == "shields.on_city" and only_fault else None
    return "joined" if inside else "spills"


@lru_cache(maxsize=4)
def worked_round(grid: Bitboard) -> WorkedRound | None:
    """The most instructive round of a few games between two bots, in which a shape and a hit are seen."""
    best: WorkedRound | None = None
    for seed in range(_GAMES_SEARCHED):
        rounds = [*([best] if best else []), *_rounds(grid, Random(seed))]
        best = max(rounds, key=_merits, default=None)
        if best and all(_merits(best)):
            break
    return best


def _merits(worked: WorkedRound) -> tuple[bool, ...]:
    turn = worked.turn
    return worked.raised == (turn.jobs.region,), worked.links, len(set(turn.dice)) == 3, worked.boxes_left > 0


def _rounds(grid: Bitboard, rng: Random) -> Iterator[WorkedRound]:
    seats = snapshots(bot_game(grid, Settings(players=2), rng))
    for own, other in (seats, seats[::-1]):
        for before, after, victim in zip(own, own[1:], other[1:], strict=False):
            turn, hit = after.turn, victim.turn and victim.turn.hit
            is_plain = turn and turn.cells and not turn.power and turn.dice == turn.rolled
            if turn and is_plain and hit and not victim.fallen:
                raised = tuple(shield for shield in after.shields if shield not in before.shields)
                left = grid.boxes - victim.filled[hit - 1]
                yield WorkedRound(turn, after, victim, after.pillars != before.pillars, raised, left)


@lru_cache(maxsize=4)
def won_game(board: Board, rules: ShieldsRules) -> Snapshot | None:
    """The sheet at the end of a solo game that a bot won, if it wins one of a few."""
    # A recharge erases another power's mark, and the picture would then look impossible.
    rules = replace(rules, powers=tuple(NO_POWER if name == "recharge" else name for name in rules.powers))
    for seed in range(_GAMES_SEARCHED):
        game = bot_game(grid_of(board, rules), Settings(), Random(seed))
        if game.winners:
            return snapshots(game)[0][-1]
    return None


def book(edition: Edition[ShieldsDesign], in_booklet: bool = False) -> Book:
    """In a booklet it has no kit to make, and may teach solo first."""
    board, rules = edition.design.board, edition.design.rules
    grid, solo_first = grid_of(board, rules), in_booklet and not board.players
    parts = list(part_places(grid.country))
    # A booklet has a won game for every board at its back.
    worked, won = (None, None) if in_booklet else (worked_round(grid), won_game(board, rules))
    figures = {"country": country_figure, "shapes": shapes_figure}
    cities = {power: [city for city in REGIONS if rules.powers[city - 1] == power] for power in rules.powers}
    facts = {
        "rules": rules,
        "fewest": PLAYERS[0],
        "most": PLAYERS[-1],
        # Chooses the plural form of the tagline.
        "count": PLAYERS[-1],
        "in_booklet": in_booklet,
        "is_standard": board == standard_design().board,
        "solo_first": solo_first,
        "parts": parts,
        "terrain": in_booklet or "terrain" in parts,
        "boxes": board.attack_boxes,
        "prefilled": any(rules.prefilled),
        # In the hard game, one box and then all three dice may go to one region.
        "setup_can_overflow": max(rules.prefilled) + 1 + 3 > board.attack_boxes,
        "powers": {power: numbers for power, numbers in cities.items() if power != NO_POWER},
        "powerless": cities.get(NO_POWER),
        "die": _die,
        "dice": lambda faces: edition.locales[0].join([_die(face) for face in faces]),
    }
    icons = {f"die-{face}": die(face) for face in REGIONS}
    icons |= {power: power_icon(power) for power in POWERS}
    icons |= {job: job_icon(job) for job in JOBS}
    icons["half-circle"] = Symbol("half circle", [Shape(half_circle(0, -0.2, 0.46), PAPER, NAVY, 0.07)])
    band = partial(map_band, edition) if in_booklet else None
    return Book(_THEME, cover, facts, figures, icons, wide={"first"}, band=band).with_examples(
        first=(first_round(grid), partial(first_round_figure, solo_first)),
        tries=(placement_tries(grid), tries_figure),
        worked=(worked, worked_figure),
        won=(won, won_figure),
    )


def _die(face: int) -> str:
    return icon(f"die-{face}")


def cover(edition: Edition[ShieldsDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """The siege, with the title beside it."""
    radius = min(0.7 * band.height, 0.27 * band.width)
    stage, title = band.cut_side(2.3 * radius, 0, right=not edition.rtl)
    _, title = title.cut_side(0.04 * band.width, right=edition.rtl)
    top = band.y + max(0.1 * band.height, 0.2 * band.height - 6)
    title = Rect.between(title.x, top, title.right, band.y + 0.85 * band.height - 1)
    picture, shore = band.inset(FIRM / 2), (stage.centre[0], band.y + 0.85 * band.height)
    art = siege(picture, shore, radius, title.inset(-4), None if edition.line_art else NIGHT)
    return [Group(art, clip=rectangle(picture, 3))], title, "start"


def map_band(edition: Edition[ShieldsDesign], band: Rect) -> list[Node]:
    """The board at sea, for a booklet whose own cover has the siege."""
    frame, radius = rectangle(band.inset(FIRM / 2), 3), 0.26 * band.width
    stage, words = band.inset(6).cut_side(2 * radius, 2, right=not edition.rtl)
    subtitle, title = Rect.around(*words.centre, words.width, min(words.height, 40)).cut_bottom(7, 1)
    board, place = board_nodes(edition, radius / outer_radius(edition.design.country)), at(*stage.centre)
    return [
        Group([Shape(frame, OCEAN), Group(_whole_dice(board, place, band), place)], clip=frame),
        Shape(frame, None, NAVY, FIRM),
        edition.write(
            edition.say("title"), title, Style(44, "display", NAVY, leading=0.7), valign="ink", smallest=10
        ),
        edition.write(edition.say("rules_running_head"), subtitle, Style(14, "bold", NAVY)),
    ]


def _whole_dice(board: list[Node], place: Transform, window: Rect) -> list[Node]:
    """Without any die that the edge of `window` would cut through."""
    return [
        node
        for node in board
        if getattr(node, "role", None) is not Role.ICON
        or (node_bounds(node, place) or window).excess(window) < 0
    ]


def part_places(country: Country) -> dict[str, list[Point]]:
    """Each part that the country has, with every place where a label could point to it."""
    middles = {
        name: [cell.triangle.centre() for cell in country.select(kind)]
        for name, kind in (("zone", ZONE), ("terrain", TERRAIN))
    }
    tracked = {cell.triangle.centre() for cell in track_cells(country)}
    rim = Rim.of(country, 1.0)
    places = {
        "generator": [polar(0.84, 60 * turn) for turn in range(6)],
        "region": [polar(0.8 * country.rows, 60 * region - 43) for region in REGIONS],
        # Towards a corner, clear of the skyline.
        "city": [
            corner for cell in country.select(CITY) for corner in inset_outline(cell.triangle, 1, 0.7).points
        ],
        "zone": [middle for middle in middles["zone"] if middle not in tracked] or middles["zone"],
        "boxes": [rim.frame(region).point(*rim.attack_boxes()[0].centre) for region in REGIONS],
        "arrows": sorted(tracked),
        "pillar": [polar(country.rows - 0.5, 60 * number - 90) for number in REGIONS],
        "shield": [rim.shield_badge(region).point(0, 4.5) for region in REGIONS],
        "terrain": middles["terrain"],
    }
    return {part: points for part, points in places.items() if points}


def _at_sea(sketch: Sketch[ShieldsDesign], marks: Marks) -> list[Node]:
    """The whole board around the origin, in a square of sea as wide as the figure."""
    side = (sketch.width / 2 - _OFFING) / outer_radius(sketch.edition.design.country)
    sea = rectangle(Rect.around(0, 0, sketch.width, sketch.width), 1.2)
    return [Shape(sea, OCEAN), *board_nodes(sketch.edition, side, marks)]


def country_figure(sketch: Sketch[ShieldsDesign]) -> None:
    edition, radius = sketch.edition, sketch.width / 2 - _OFFING
    side = radius / outer_radius(edition.design.country)
    nodes = _at_sea(sketch, Marks())
    for number, (part, places) in enumerate(part_places(edition.design.country).items(), 1):
        badge = polar(radius * _BADGES[part][0], _BADGES[part][1])
        target = min(((x * side, y * side) for x, y in places), key=lambda p: round(math.dist(p, badge), 6))
        leader, dot = line(badge, target), circle(*target, 0.45)
        nodes += [
            Shape(leader + dot, None, PAPER, 2.4 * FINE),
            Shape(leader, None, NAVY, FINE),
            Shape(dot, NAVY),
        ]
        nodes.append(Shape(circle(*badge, _BADGE + 0.45), PAPER))
        nodes += step_badge(edition, sketch.theme, number, badge, _BADGE)
    sketch.nodes.append(Group(nodes, at(sketch.width / 2, sketch.width / 2)))


def shapes_figure(sketch: Sketch[ShieldsDesign]) -> None:
    tiles = Rect(0, 0, sketch.width, 26).inset(FINE / 2).grid(3, 2, 1.5, sketch.edition.rtl)
    sketch.nodes += shape_tiles(sketch.edition, tiles, PAPER)


def close_up(sketch: Sketch[ShieldsDesign], marks: Marks, ground: Rect, rect: Rect) -> None:
    """The part `ground` of the board, in sides of a triangle, filling `rect`."""
    side, window = rect.width / ground.width, sketch.box(rect)
    place = at(window.x - ground.x * side, window.y - ground.y * side)
    board = board_nodes(sketch.edition, side, marks, at(0, 0, side).rect(ground))
    shown = _whole_dice(board, place, window)
    frame = rectangle(window, 1.2)
    sketch.nodes += [
        Shape(frame, OCEAN),
        Group([Group(shown, place)], clip=frame),
        Shape(frame, None, NAVY, HAIRLINE),
    ]


def region_ground(rows: int, region: int, aspect: float = 1.0) -> Rect:
    """One region from the generator to its shield, in sides of a triangle. `aspect` is width over height."""
    return Rect.around(*polar(0.6 * rows, 60 * (region - 1)), 1.5 * rows * aspect, 1.5 * rows)


def tries_figure(tries: Tries, sketch: Sketch[ShieldsDesign]) -> None:
    width = (sketch.width - _GAP) / 2
    height = width * TRIAL_GROUND.height / TRIAL_GROUND.width
    for row, first in enumerate(range(0, len(tries.trials), 2)):
        pair = list(tries.trials.items())[first : first + 2]
        rects = sketch.row(len(pair), width, _GAP, row * (height + LABEL_LINE + 3), height)
        for (kind, cells), rect in zip(pair, rects, strict=True):
            allowed = kind in _ALLOWED
            marks = Marks(tries.earlier, fresh=cells) if allowed else Marks(tries.earlier, wrong=cells)
            close_up(sketch, marks, TRIAL_GROUND, rect)
            sketch.verdict(allowed, rect.x + 3.6, rect.y + 3.6)
            label = Rect(rect.x, rect.bottom + 0.8, width, LABEL_LINE)
            sketch.label(sketch.edition.say(f"rules_try_{kind}"), label, style=sketch.bold())


def worked_figure(worked: WorkedRound, sketch: Sketch[ShieldsDesign]) -> None:
    say, turn, width = sketch.edition.say, worked.turn, (sketch.width - _GAP) / 2
    for job, face, rect in zip(JOBS, turn.jobs, sketch.row(3, 22, 1.5, 0, 7), strict=True):
        picture, name = rect.cut_side(7, 1.5)
        sketch.nodes.append(icon_in(die(face), sketch.box(picture)))
        sketch.label(say(f"log_{job}"), name, "start", style=sketch.bold(9))
    rows = sketch.edition.design.country.rows
    views = (
        ("rules_own_sheet", Marks.after_round(worked.own), turn.jobs.region),
        ("rules_victim_sheet", Marks.of(worked.victim), turn.jobs.attack),
    )
    for (key, marks, region), rect in zip(views, sketch.row(2, width, _GAP, 9.5, width), strict=True):
        ground = region_ground(rows, region)
        close_up(sketch, marks, ground, rect)
        sketch.label(say(key), Rect(rect.x, rect.bottom + 0.8, width, LABEL_LINE), style=sketch.bold())


def won_figure(sheet: Snapshot, sketch: Sketch[ShieldsDesign]) -> None:
    sketch.nodes.append(Group(_at_sea(sketch, Marks.of(sheet)), at(sketch.width / 2, sketch.width / 2)))


def first_round_figure(solo: bool, first: FirstRound, sketch: Sketch[ShieldsDesign]) -> None:
    whole = Rect(0, 0, sketch.width, _HEAD + _TALLEST).inset(FINE, 0)
    if sketch.width >= _THREE_ACROSS:
        steps = whole.columns((4, 5, 5), _STEP_GAP)
    else:
        dice, rest = whole.cut_top(_HEAD + _DICE_HEIGHT, _STEP_GAP)
        steps = [dice, *rest._replace(height=_HEAD + (whole.width - _STEP_GAP) / 2).columns(2, _STEP_GAP)]
    say, pictures = sketch.edition.say, []
    sheets = (None, "rules_own_sheet", "rules_own_sheet" if solo else "rules_victim_sheet")
    for number, (step, whose) in enumerate(zip(steps, sheets, strict=True), 1):
        head, picture = step.cut_top(_HEAD - 1, 1)
        badge, title = head.cut_side(head.height, 1.2)
        name = say(f"step_{number}_name")
        if whose and sketch.width >= _THREE_ACROSS:
            title, note = title.columns((2, 3))
            sketch.label(say(whose), note, "end")
        sketch.nodes += step_badge(sketch.edition, sketch.theme, number, sketch.box(badge).centre, 2.4)
        sketch.label(name, title, "start", style=sketch.bold(10))
        pictures.append(picture)
    _dice(first, sketch, pictures[0])
    _drawing(first, sketch, pictures[1])
    _attack(first, solo, sketch, pictures[2])


def _dice(first: FirstRound, sketch: Sketch[ShieldsDesign], box: Rect) -> None:
    """Each die, the column of the log that it is written in, and the shape that it gives."""
    edition = sketch.edition
    sketch.nodes.append(Shape(rectangle(sketch.box(box), 1.2), PAPER, NAVY, HAIRLINE))
    dice, arrows, head, row, below = box.inset(2.5).rows((9, 5, 10, 8, 14))
    faces = first.region, first.shape, first.attack
    for index, (job, face) in enumerate(zip(JOBS, faces, strict=True)):
        top, title, cell = (strip.columns(3)[index] for strip in (dice, head, row))
        icon, label = title.inset(0.4).rows((4, 5))
        sketch.arrow((top.centre[0], arrows.y + 0.6), (top.centre[0], arrows.bottom - 0.5))
        sketch.nodes += [
            icon_in(die(face), sketch.box(top.inset(0.3))),
            Shape(rectangle(sketch.box(title)), GOLD, NAVY, HAIRLINE),
            Shape(rectangle(sketch.box(cell)), PAPER, NAVY, HAIRLINE),
            icon_in(job_icon(job), sketch.box(icon)),
        ]
        sketch.label(edition.say(f"log_{job}"), label, style=sketch.bold())
        sketch.label(edition.number(face), cell, "centre", "ink", Style(13, "bold", PENCIL))
    shape, room = edition.design.country.shapes[first.shape - 1], below.cut_top(0.36 * below.height)[1]
    sketch.arrow((below.centre[0], below.y + 0.4), (below.centre[0], room.y - 0.4))
    side = min(6, fitting_side([shape], room.size))
    sketch.nodes.append(shape_picture(shape, *sketch.box(room).centre, side))


def _drawing(first: FirstRound, sketch: Sketch[ShieldsDesign], box: Rect) -> None:
    """The shape on the map, where the parts that page one speaks of are named."""
    country = sketch.edition.design.country
    ground = region_ground(country.rows, first.region, box.width / box.height)
    close_up(sketch, Marks(fresh=first.cells), ground, box)
    shield = Rim.of(country, 1.0).shield_badge(first.region).point(4.4, 0)
    _name(sketch, "rules_label_generator", (0.7, 0), (1, 0.9), ground, box)
    _name(sketch, "rules_label_pillar", polar(country.rows - 0.5, 30), (1, 0.62), ground, box)
    _name(sketch, "rules_label_shield", shield, (1, 0.06), ground, box)


def _attack(first: FirstRound, solo: bool, sketch: Sketch[ShieldsDesign], box: Rect) -> None:
    country, printed = sketch.edition.design.country, sketch.edition.design.rules.prefilled
    filled = [count + (region == first.attack) for region, count in zip(REGIONS, printed, strict=True)]
    ground = region_ground(country.rows, first.attack, box.width / box.height)
    close_up(sketch, Marks(fresh=first.cells if solo else (), filled=filled), ground, box)
    rim = Rim.of(country, 1.0)
    filled_box, frame = rim.attack_boxes()[printed[first.attack - 1]], rim.frame(first.attack)
    # Its side towards the tag, so that the leader does not hide the pencil.
    hit = max(frame.point(x, filled_box.centre[1]) for x in (filled_box.x - 0.6, filled_box.right + 0.6))
    _name(sketch, "rules_label_box", hit, (1, 0.94), ground, box)


def _name(
    sketch: Sketch[ShieldsDesign], key: str, part: Point, place: Point, ground: Rect, box: Rect
) -> None:
    """A tag that points at a `part` of the `ground` shown in `box`. Its `place` is in shares of the box."""
    edition, window, side = sketch.edition, sketch.box(box), box.width / ground.width
    phrases = edition.say(key)
    width = min(
        0.45 * window.width, edition.typesetter.width(edition.paragraphs(phrases, sketch.bold())) + 2.5
    )
    x = window.x + 1 + width / 2 + place[0] * (window.width - width - 2)
    tag = Rect.around(x, window.y + place[1] * window.height, width, 4.2)
    target = window.x + (part[0] - ground.x) * side, window.y + (part[1] - ground.y) * side
    leader = line(tag.centre, target)
    sketch.nodes += [
        Shape(leader, None, PAPER, 3 * FINE),
        Shape(leader, None, NAVY, 1.2 * FINE),
        Shape(rectangle(tag, 1.2), PAPER, NAVY, FINE),
    ]
    sketch.label(phrases, sketch.box(tag.inset(0.3)), style=sketch.bold())
