"""The title band and the figures of the Shields rulebook, drawn from the real board. Lengths are in mm."""

import math
from dataclasses import replace

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.rulebook.sketch import LABEL_LINE, Sketch, step_badge
from generator.games.shields import board_layout as layout
from generator.games.shields.design import ShieldsDesign
from generator.games.shields.engine.snapshots import Snapshot
from generator.games.shields.parts.board import board_nodes, board_radius, inset_outline
from generator.games.shields.parts.colours import GLOW, NAVY
from generator.games.shields.parts.icons import die, shape_picture, shape_size
from generator.games.shields.parts.masthead import night_sky
from generator.games.shields.parts.pencil import Marks, hatching
from generator.games.shields.parts.rulebook_examples import TRIAL_GROUND, Tries, WorkedRound
from generator.geometry.country import CITY, REGIONS, TERRAIN, ZONE, Country, country_of
from generator.geometry.plane import Point, Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, icon_in, node_bounds
from generator.scene.palette import PAPER, on_field
from generator.scene.paths import arc, circle, line, polar, polygon, rectangle, star
from generator.scene.typeset import Align

_GAP = 2.5
_BADGE = 2.5
#: Where each part's number stands: a share of the board's radius, and an angle in degrees.
_BADGES = {
    "generator": (0.27, 284),
    "region": (1.12, 314),
    "city": (0.4, 24),
    "zone": (0.66, 86),
    "track": (0.7, 162),
    "pillar": (1.12, 40),
    "shield": (1.12, 224),
    "terrain": (1.12, 138),
}
#: Attacks that break on the title's dome: the angle that each comes from, and its length in radii.
_STRIKES = ((-52, 0.62), (-126, 0.5), (48, 0.5), (135, 0.42))
_FLARE = on_field("#ffc46b")


def cover(
    worked: WorkedRound | None, edition: Edition[ShieldsDesign], band: Rect
) -> tuple[list[Node], Rect, Align]:
    """A game in progress, under a dome that attacks break on."""
    radius = min(0.43 * band.height, 0.22 * band.width)
    stage, title = band.cut_side(2.5 * radius, 0, right=not edition.rtl)
    sky = band.inset(FIRM / 2)
    marks = _settled(worked.own) if worked else Marks()
    rings: list[Node] = [
        Shape(arc(0, 0, reach * radius, start, start + sweep), None, GLOW, width)
        for reach, sweep, width, count in ((1.045, 360, 2 * FIRM, 1), (1.1, 46, FIRM, 6), (1.15, 6, FINE, 30))
        for start in range(7, 367, 360 // count)
    ]
    for angle, length in _STRIKES:
        rings += _strike(angle, 1.06 * radius, length * radius, edition.line_art)
    dome = Group([*rings, *board_nodes(edition, radius / board_radius(edition), marks)], at(*stage.centre))
    art = [*night_sky(edition, sky, band.height / 8, 3), Group([dome], clip=rectangle(sky, 3))]
    return art, title.inset(0.045 * band.width, 0.13 * band.height), "start"


def _strike(angle: float, radius: float, length: float, line_art: bool) -> list[Node]:
    head = polar(radius, angle)
    trail = polygon([polar(radius, angle - 1.6), polar(radius + length, angle), polar(radius, angle + 1.6)])
    burst = star(*head, 0.11 * radius, 0.045 * radius, 8, angle)
    return [Shape(path, PAPER, _FLARE, FINE) if line_art else Shape(path, _FLARE) for path in (trail, burst)]


def part_places(country: Country) -> dict[str, list[Point]]:
    """Each part that the country has, with every place where a label could point to it."""
    middles = {
        name: [cell.triangle.centre() for cell in country.select(kind)]
        for name, kind in (("zone", ZONE), ("terrain", TERRAIN))
    }
    tracked = {cell.triangle.centre() for region in REGIONS for cell in country.track(region).cells}
    bar = layout.shield_bar(country)
    places = {
        "generator": [polar(0.84, 60 * turn) for turn in range(6)],
        "region": [polar(0.8 * country.rows, 60 * region - 43) for region in REGIONS],
        # Towards a corner, clear of the skyline.
        "city": [
            corner for cell in country.select(CITY) for corner in inset_outline(cell.triangle, 1, 0.7).points
        ],
        "zone": [middle for middle in middles["zone"] if middle not in tracked] or middles["zone"],
        "track": [
            place.point(x, box.centre[1])
            for region in REGIONS
            for box, place in layout.attack_boxes(country, region)
            for x in (box.x - 0.05, box.right + 0.05)
        ],
        "pillar": [polar(country.rows - 0.5, 60 * number - 90) for number in REGIONS],
        "shield": [layout.facing(r).point(bar.x + 0.2 * bar.width, bar.centre[1]) for r in REGIONS],
        "terrain": middles["terrain"],
    }
    return {part: points for part, points in places.items() if points}


def country_figure(sketch: Sketch[ShieldsDesign]) -> None:
    edition, radius = sketch.edition, sketch.width / 2 - 0.5
    side = radius / board_radius(edition)
    nodes = board_nodes(edition, side, Marks())
    for number, (part, places) in enumerate(part_places(country_of(edition.design.board)).items(), 1):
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
    sketch.nodes.append(Group(nodes, at(sketch.width / 2, radius + 0.2)))


def shapes_figure(sketch: Sketch[ShieldsDesign]) -> None:
    shapes = country_of(sketch.edition.design.board).shapes
    widest, tallest = (max(sizes) for sizes in zip(*map(shape_size, shapes), strict=True))
    across = Rect(0, 0, sketch.width, 0).columns(3, _GAP)
    side = min(5.6, (across[0].width - 10) / widest)
    height = max(8, tallest * side + 2.5)
    for number, shape in enumerate(shapes):
        tile = across[number % 3]._replace(y=number // 3 * (height + 1.5), height=height)
        # As on the sheet, the shapes keep their order in every language.
        face, picture = tile.inset(1.5, 1).cut_side(5.5, 1)
        sketch.nodes += [
            sketch.edition.panel(rectangle(tile, 1.2), PAPER, NAVY, HAIRLINE),
            icon_in(die(number + 1), face),
            shape_picture(shape, *picture.centre, side),
        ]


def _close_up(sketch: Sketch[ShieldsDesign], marks: Marks, ground: Rect, rect: Rect) -> None:
    """The part `ground` of the board, in sides of a triangle, filling `rect`."""
    side, window = rect.width / ground.width, sketch.box(rect)
    place = at(window.x - ground.x * side, window.y - ground.y * side)
    # A die that the edge would cut through is left out whole.
    shown = [
        node
        for node in board_nodes(sketch.edition, side, marks)
        if getattr(node, "role", None) is not Role.ICON
        or (node_bounds(node, place) or window).excess(window) < 0
    ]
    # A city is drawn over the pencil, and would hide a shape that covers it.
    shown += hatching(country_of(sketch.edition.design.board), Marks(wrong=marks.wrong), side, {})
    frame = rectangle(window, 1.2)
    sketch.nodes += [
        Shape(frame, PAPER),
        Group([Group(shown, place)], clip=frame),
        Shape(frame, None, NAVY, HAIRLINE),
    ]


def tries_figure(tries: Tries, sketch: Sketch[ShieldsDesign]) -> None:
    width = (sketch.width - _GAP) / 2
    height = width * TRIAL_GROUND.height / TRIAL_GROUND.width
    for row, first in enumerate(range(0, len(tries.trials), 2)):
        pair = tries.trials[first : first + 2]
        rects = sketch.row(len(pair), width, _GAP, row * (height + LABEL_LINE + 3), height)
        for (kind, cells, allowed), rect in zip(pair, rects, strict=True):
            marks = Marks(tries.earlier, fresh=cells) if allowed else Marks(tries.earlier, wrong=cells)
            _close_up(sketch, marks, TRIAL_GROUND, rect)
            sketch.verdict(allowed, rect.x + 3.6, rect.y + 3.6)
            label = Rect(rect.x, rect.bottom + 0.8, width, LABEL_LINE)
            sketch.label(sketch.edition.say(f"rules_try_{kind}"), label, style=sketch.bold())


def worked_figure(worked: WorkedRound, sketch: Sketch[ShieldsDesign]) -> None:
    say, turn, width = sketch.edition.say, worked.turn, (sketch.width - _GAP) / 2
    jobs = {"region": turn.region, "shape": turn.shape, "attack": turn.attack}
    for (job, face), rect in zip(jobs.items(), sketch.row(3, 22, 1.5, 0, 7), strict=True):
        picture, name = rect.cut_side(7, 1.5)
        sketch.nodes.append(icon_in(die(face), sketch.box(picture)))
        sketch.label(say(f"log_{job}"), name, "start", style=sketch.bold(9))
    rows = country_of(sketch.edition.design.board).rows
    views = (
        ("rules_own_sheet", Marks.of(worked.own), turn.region),
        ("rules_victim_sheet", _settled(worked.victim), turn.attack),
    )
    for (key, marks, region), rect in zip(views, sketch.row(2, width, _GAP, 9.5, width), strict=True):
        ground = Rect.around(*polar(0.56 * rows, 60 * (region - 1)), 1.3 * rows, 1.3 * rows)
        _close_up(sketch, marks, ground, rect)
        sketch.label(say(key), Rect(rect.x, rect.bottom + 0.8, width, LABEL_LINE), style=sketch.bold())


def won_figure(sheet: Snapshot, sketch: Sketch[ShieldsDesign]) -> None:
    radius = sketch.width / 2 - 0.5
    nodes = board_nodes(sketch.edition, radius / board_radius(sketch.edition), _settled(sheet))
    sketch.nodes.append(Group(nodes, at(sketch.width / 2, radius + 0.2)))


def _settled(sheet: Snapshot) -> Marks:
    """With no shape picked out as new."""
    return replace(Marks.of(sheet), fresh=())
