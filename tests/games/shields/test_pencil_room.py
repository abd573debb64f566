"""What a hand with a pencil and an eraser needs of the sheet, measured on what is printed."""

import math
from itertools import combinations, pairwise
from statistics import fmean

import pytest
from PIL import ImageStat

from generator.checks.drawing import inspect_drawing
from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.options import read_options
from generator.games.shields.board_layout import BOX_LINE, Rim, outer_radius
from generator.games.shields.parts.board import PENCIL_WIDTH, Marks, board_nodes, playing_board
from generator.games.shields.parts.colours import PENCIL
from generator.games.shields.parts.icons import outline_of
from generator.games.shields.parts.island import track_cells
from generator.geometry.country import REGIONS, country_of
from generator.geometry.plane import IDENTITY, Rect, at
from generator.scene.nodes import Area, Group, Shape, Use
from generator.targets import game_named, read_design
from tests.proofs import proof, share_that_differs, shared_part


def walk(nodes, transform=IDENTITY):
    for node in nodes:
        if isinstance(node, Group):
            yield from walk(node.nodes, node.transform.then(transform))
        else:
            yield node, transform


def edition_of(ink="full", **changes):
    return Edition(read_design({"game": "shields", **changes}, "shields"), read_options(ink=ink), "en")


def outlines(nodes, name, grown=0.0):
    """The corners of each writing area of that name, in mm."""
    return [
        [transform.point(*corner) for corner in node.rect.inset(-grown).corners()]
        for node, transform in walk(nodes)
        if isinstance(node, Area) and node.name == name
    ]


def to_line(point, start, end):
    (x, y), (ax, ay), (bx, by) = point, start, end
    along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / (math.dist(start, end) ** 2 or 1)
    along = min(1, max(0, along))
    return math.dist(point, (ax + along * (bx - ax), ay + along * (by - ay)))


def apart(first, second):
    """Between two runs of points that do not cross."""
    return min(
        to_line(point, *edge)
        for points, edges in ((first, second), (second, first))
        for point in points
        for edge in pairwise(edges)
    )


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("lang", "count"), [("en", 4), ("fa", 4), ("en+fa", 4), ("en", 7)])
def test_attack_boxes_are_large_enough_and_an_eraser_takes_only_one(paper, lang, count):
    nodes = (
        shared_part("shields", "sheet", lang, {"board": {"attack_boxes": count}}, paper=paper)
        .pages[0]
        .face.nodes
    )
    insides = outlines(nodes, "attack box")
    assert len(insides) == 6 * count
    assert all(math.dist(a, b) >= 4.5 and math.dist(b, c) >= 3.5 for a, b, c, _ in insides)
    boxes = [[*box, box[0]] for box in outlines(nodes, "attack box", grown=BOX_LINE)]
    assert min(apart(*pair) for pair in combinations(boxes, 2)) >= 1


@pytest.mark.parametrize("count", [1, 4, 8])
def test_no_line_that_a_player_draws_comes_near_an_attack_box(count):
    edition = edition_of(board={"attack_boxes": count})
    country = country_of(edition.design.board)
    rim = Rim.within(country, (160, 166))
    everything = [cell.name for cell in country.cells if cell.is_open]
    marks = Marks(everything, shapes=[everything], pillars=REGIONS, shields=REGIONS, used=REGIONS)
    nodes = playing_board(edition, rim, marks)
    # Hatching is in a group of its own, clipped to the outline that is among these.
    strokes = [
        (loop, n.width)
        for n in nodes
        if isinstance(n, Shape) and PENCIL in (n.stroke, n.fill)
        for loop in n.path.loops
    ]
    assert len(strokes) > 6 * 6 and max(width for _, width in strokes) >= PENCIL_WIDTH
    for box in outlines(nodes, "attack box", grown=BOX_LINE)[:: count - 1 or 1]:
        assert min(apart([*box, box[0]], loop) - width / 2 for loop, width in strokes) >= 0.9


@pytest.mark.parametrize("count", [4, 5])
def test_attack_boxes_are_filled_from_the_die_towards_the_city(count):
    country = country_of(edition_of(board={"attack_boxes": count}).design.board)
    rim = Rim.of(country, 11)
    boxes = rim.attack_boxes()
    assert rim.die_box.centre[0] == 0 and 0 < boxes[0].y - rim.die_box.bottom < 1
    assert [box.y for box in boxes] == sorted(box.y for box in boxes) and boxes[0].y < boxes[-1].y < 0
    assert sum(box.centre[0] for box in boxes) == pytest.approx(0)


@pytest.mark.parametrize("ink", ["full", "low", "mono"])
def test_each_mark_shows_in_every_ink(ink):
    edition = edition_of(ink)

    def picture(**marks):
        return proof([Group(board_nodes(edition, 11, Marks(**marks)), at(85, 85))], (170, 85), ink)

    blank = picture()
    for marks in (
        {"used": [1]},
        {"shields": [1]},
        {"hatched": ["1.6.6"]},
        {"hatched": ["1.5.4"]},
    ):
        assert share_that_differs(blank, picture(**marks)) * 170 * 85 > 5, marks  # In square mm.


@pytest.mark.parametrize("city", REGIONS)
def test_a_used_power_is_marked_inside_its_city_and_hides_nothing(city):
    edition = edition_of()
    blank, used = (board_nodes(edition, 11.3, Marks(used=cities)) for cities in ([], [city]))
    (pencil,) = (node for node in used if isinstance(node, Shape) and node.fill == PENCIL)
    empty = used[used.index(pencil) - 1].path
    walls = outline_of([cell.triangle for cell in country_of(edition.design.board).select("C", city)], 11.3)
    (loop,), (edge,) = empty.loops, walls.loops
    assert len(used) == len(blank) + 1 and empty.bounds.height >= 3.5
    assert math.dist(empty.bounds.centre, walls.bounds.centre) < 3 and apart(loop, [*edge, edge[0]]) > 0.1
    emblem = used[used.index(pencil) + 1]
    assert apart([emblem.transform.point(0, 0)], loop) > emblem.transform.scale / 2


def test_in_grey_no_plant_is_as_dark_as_a_pencil_and_zones_stand_out():
    edition, per_mm = edition_of(), 8
    grey = proof([Group(board_nodes(edition, 11), at(85, 85))], (170, 170), per_mm=per_mm).convert("L")
    country = country_of(edition.design.board)

    def middle(cell):
        x, y = (per_mm * (85 + axis) for axis in cell.triangle.centre(11))
        return ImageStat.Stat(grey.crop([round(edge) for edge in (x - 12, y - 12, x + 12, y + 12)]))

    land, zones = (
        [middle(c) for c in country.select(kind) if c not in track_cells(country)] for kind in ".z"
    )
    assert min(stat.extrema[0][0] for stat in land) >= 205
    assert fmean(stat.mean[0] for stat in land) - max(stat.mean[0] for stat in zones) >= 8


def test_a_pillar_that_is_walled_off_is_crossed_out_for_the_painter():
    regions = ["PX.......XP\n...zzz...\n..zCz..\n..C..\n...\nG"] * 6
    usual, walled = edition_of().design, edition_of(board={"regions": regions}).design
    painting = game_named("shields").boards.painting
    (plain, none), (crossed, facts) = painting(usual, usual), painting(usual, walled)
    assert none["marked"] == [] and len(facts["marked"]) == 12 and "1.6.1" in facts["marked"]
    assert len(crossed.nodes[0].nodes) == len(plain.nodes[0].nodes) + 6 * 2


def test_the_board_stays_inside_the_radius_that_the_preview_is_told():
    edition = edition_of(board={"attack_boxes": 8})
    nodes = board_nodes(edition, 11)
    printed = [
        inner
        for node in nodes
        for inner in (node.symbol.nodes if isinstance(node, Use) and node.transform == IDENTITY else [node])
    ]
    reach = max(
        math.hypot(*point) + node.width / 2 * bool(node.stroke)
        for node in printed
        if isinstance(node, Shape)
        for loop in node.path.loops
        for point in loop
    )
    assert reach == pytest.approx(11 * outer_radius(country_of(edition.design.board)), abs=0.3)


def test_a_large_map_on_small_paper_shrinks_its_boxes_before_its_cells_and_says_so():
    rows = ["P" + "." * 13 + "P", *("." * n for n in (13, 11, 9, 7)), "..C..", "...", "G"]
    edition = edition_of(board={"region": "\n".join(rows)})
    rim = Rim.within(country_of(edition.design.board), (124.5, 150))
    assert rim.side >= 7 and Rect(0, 0, *rim.size).excess(Rect(0, 0, 124.5, 150)) <= 0
    found = inspect_drawing(Survey(playing_board(edition, rim)), "full")
    assert ("writing-area-too-small", "warning") in {(finding.code, finding.severity) for finding in found}
