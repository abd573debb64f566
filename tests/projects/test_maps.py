"""Maps, against a plain search that knows only where the corners of each cell lie."""

import math
import pickle
import random
from itertools import combinations, product

import pytest

from generator.geometry.lattice import CELL_SHAPES
from generator.projects.maps import Map, NoWay, misplaced_row

HEIGHT = math.sqrt(3) / 2


def middle(shape, column, row):
    """For a side of 1, from the manual's own words."""
    if shape == "hex":
        return (2 * column + 1 + row % 2) * HEIGHT, 1 + 1.5 * row
    if shape == "triangle":
        return (column + 1) / 2, (row + (1 / 3 if (column + row) % 2 else 2 / 3)) * HEIGHT
    return column + 0.5, row + 0.5


def middles(shape, rows):
    return {
        f"{'ABCDEFGHIJ'[column]}{row + 1}": (kind, middle(shape, column, row))
        for row, line in enumerate(rows)
        for column, kind in enumerate(line)
        if kind != "-"
    }


def touching(shape, cells):
    """Two cells share an edge if their middles are as near as any two can be."""
    pitch = {"square": 1, "hex": 2 * HEIGHT, "triangle": 2 * HEIGHT / 3}[shape]
    return {a: {b for b in cells if abs(math.dist(cells[a][1], cells[b][1]) - pitch) < 1e-9} for a in cells}


def distances(cells, beside, through):
    """By Floyd and Warshall."""
    steps = {(a, b): 0 if a == b else 1 if b in beside[a] else math.inf for a in cells for b in cells}
    for between, a, b in product([name for name in cells if cells[name][0] in through], cells, cells):
        steps[a, b] = min(steps[a, b], steps[a, between] + steps[between, b])
    return steps


def some_rows(chance):
    lines = ("".join(chance.choices("..MW-", k=chance.randint(1, 5))) for _ in range(chance.randint(1, 4)))
    return ["S" + next(lines), *lines]


@pytest.mark.parametrize("shape", CELL_SHAPES)
def test_neighbours_steps_and_connectedness_agree_with_a_plain_search(shape):
    chance, outcomes = random.Random(shape), set()
    for _ in range(120):
        rows = some_rows(chance)
        land, cells = Map.read(shape, "\n".join(" ".join(row) for row in rows)), middles(shape, rows)
        beside = touching(shape, cells)
        assert land.cells == {name: kind for name, (kind, _) in cells.items()}
        assert {name: set(land.neighbours(name)) for name in cells} == beside
        start, end, through = (
            chance.choice(["S", "W", "SM"]),
            chance.choice(["M", "W"]),
            chance.choice([".", ".W"]),
        )
        own = {kinds: [name for name in cells if cells[name][0] in kinds] for kinds in (start, end, through)}
        within, anyhow = distances(cells, beside, through), distances(cells, beside, "S.MW")
        fewest = min((within[pair] for pair in product(own[start], own[end])), default=math.inf)
        try:
            assert land.steps(start, end, through) == fewest
        except NoWay:
            assert fewest == math.inf
        is_joined = all(within[pair] < math.inf for pair in combinations(own[through], 2))
        assert land.connected(through) == is_joined
        assert land.apart(end) == min((anyhow[pair] for pair in combinations(own[end], 2)), default=math.inf)
        outcomes.add((fewest < math.inf, is_joined))
    assert len(outcomes) == 4


@pytest.mark.parametrize("shape", CELL_SHAPES)
@pytest.mark.parametrize("figure", ["X", "XX", "XXX", "XX\nX", "XXX\n--X", "X-X"])
def test_a_shape_covers_just_the_cells_that_lie_as_far_apart_as_its_own(shape, figure):
    def spans(points):
        return sorted(sorted(round(math.dist(a, b), 6) for b in points) for a in points)

    rows = ["XXXX", "X-XXX", "XXXX"]
    cells, own = middles(shape, rows), [point for _, point in middles(shape, figure.split()).values()]
    alike = [
        names for names in combinations(cells, len(own)) if spans([cells[n][1] for n in names]) == spans(own)
    ]
    land = pickle.loads(pickle.dumps(Map(shape, tuple(rows))))
    assert (
        sorted(land.placements(figure)) == sorted(land.placements(Map.read(shape, figure))) == sorted(alike)
    )


def test_a_map_reads_alike_however_it_was_typed():
    typed = "\r\n\u200f ۱\t؟ ⛰\ufe0f\r\n – …\r\n"
    assert Map.read("square", typed).rows == Map.read("square", "1?⛰\\n-...").rows == ("1?⛰", "-...")
    assert list(Map.read("square", "-" * 26 + "X").cells) == ["AA1"]


def test_persian_letters_lie_where_an_editor_shows_them():
    assert Map.read("square", "س ل ا م\n. ش . .").rows == ("مالس", ".ش..")
    assert Map.read("square", "س\u200e ل\u200e").rows == ("سل",)


def test_the_marks_that_the_painter_writes_are_no_spaces():
    assert misplaced_row("square", "ش\u200e ک\u200e ش\u200e .\n. . . ک\u200e") == ""
    assert misplaced_row("square", "ش\u200e ک\u200e ش\u200e .\n. .   ک\u200e") == ". .   ک"
