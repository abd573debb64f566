"""A player's country: the cells that the sheet prints and the engine plays on."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from generator.errors import BadBoard
from generator.geometry.lattice import Polyiamond, Triangle, orientations, point, read_shape

OPEN, GENERATOR, CITY, ZONE, PILLAR, TERRAIN = KINDS = (".", "G", "C", "z", "P", "X")
REGIONS = (1, 2, 3, 4, 5, 6)
ROWS = range(4, 10)
ATTACK_BOXES = range(1, 9)
_KIND_OF = {kind.lower(): kind for kind in KINDS}


@dataclass(frozen=True)
class Board:
    """A board as a design writes it."""

    #: The maps of regions 1 to 6, each as region 1 is printed.
    regions: tuple[str, ...]
    shapes: tuple[str, ...]
    attack_boxes: int
    #: Set on an invented board, whose sheet prints its level and code.
    level: str | None = None
    #: Set on a board that was invented for a table of this many, which its sheet prints with its level.
    players: int | None = None


class Cell(NamedTuple):
    #: 1 to 6, clockwise from the top.
    region: int
    #: From 1 at the centre.
    row: int
    #: 1 to 2 * row - 1, clockwise.
    place: int
    kind: str
    triangle: Triangle

    @property
    def name(self) -> str:
        return f"{self.region}.{self.row}.{self.place}"

    @property
    def is_open(self) -> bool:
        return self.kind in (OPEN, ZONE)


class Track(NamedTuple):
    """The line from the middle of a region's outer edge to its city, for triangles of side 1."""

    start: tuple[float, float]
    end: tuple[float, float]
    cells: tuple[Cell, ...]


@dataclass(frozen=True, eq=False)
class Country:
    rows: int
    #: By region, then row, then place.
    cells: tuple[Cell, ...]
    #: For dice 1 to 6.
    shapes: tuple[Polyiamond, ...]
    attack_boxes: int

    @cached_property
    def at(self) -> dict[Triangle, Cell]:
        return {cell.triangle: cell for cell in self.cells}

    @cached_property
    def named(self) -> dict[str, Cell]:
        return {cell.name: cell for cell in self.cells}

    def select(self, kind: str, region: int | None = None) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.kind == kind and region in (None, cell.region))

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple(self.at[triangle] for triangle in cell.triangle.neighbours() if triangle in self.at)

    def pillar(self, number: int) -> tuple[Cell, Cell]:
        """Pillar N stands where region N begins, clockwise. Shield N spans pillars N and N + 1."""
        region, before = (number - 1) % 6 + 1, (number - 2) % 6 + 1
        return self.named[f"{before}.{self.rows}.{2 * self.rows - 1}"], self.named[f"{region}.{self.rows}.1"]

    def placements(
        self, shape: Polyiamond, mirror: bool = True, fits: Callable[[Cell], bool] = lambda cell: cell.is_open
    ) -> Iterator[tuple[Cell, ...]]:
        """Every position of `shape` that covers only cells that it `fits` on."""
        free = {cell.triangle: cell for cell in self.cells if fits(cell)}
        for turned in orientations(shape, mirror):
            first = turned[0]
            for anchor in free:
                if anchor.points_up == first.points_up:
                    moved = [Triangle(u + anchor.u - first.u, v + anchor.v - first.v) for u, v in turned]
                    if all(triangle in free for triangle in moved):
                        yield tuple(free[triangle] for triangle in moved)

    def track(self, region: int) -> Track:
        """The attack track, which heads for the city's nearest triangle and stops on reaching the city."""
        middle = Triangle(self.rows, -2 * self.rows).turned(region - 1)
        i, j = Fraction(middle.u, 2), Fraction(middle.v, 2)
        offsets = [
            (Fraction(c.triangle.u, 3) - i, Fraction(c.triangle.v, 3) - j) for c in self.select(CITY, region)
        ]
        di, dj = min(offsets, key=lambda d: d[0] ** 2 + d[0] * d[1] + d[1] ** 2)
        crossings = {Fraction(0), Fraction(1)}
        for start, change in ((i, di), (j, dj), (i + j, di + dj)):
            low, high = sorted((start, start + change))
            if change:
                crossings.update(
                    (line - start) / change for line in range(math.ceil(low), math.floor(high) + 1)
                )
        passed = []
        for entry, leave in pairwise(sorted(crossings)):
            u, v = i + di * (entry + leave) / 2, j + dj * (entry + leave) / 2
            third = 2 if u % 1 + v % 1 > 1 else 1
            cell = self.at[Triangle(3 * math.floor(u) + third, 3 * math.floor(v) + third)]
            if cell.kind == CITY:
                break
            passed.append(cell)
        end = float(i + di * entry), float(j + dj * entry)
        return Track(point((float(i), float(j))), point(end), tuple(passed))


def work_regions(cells: Sequence[Cell]) -> list[int]:
    """The work regions that allow a shape on `cells`: it enters the region, and at most the two beside it."""
    entered = {cell.region for cell in cells}
    return [
        region for region in sorted(entered) if all((other - region) % 6 in (0, 1, 5) for other in entered)
    ]


def cell_triangle(region: int, row: int, place: int) -> Triangle:
    third = 1 if place % 2 else 2
    return Triangle((place - 1) // 2 * 3 + third, -3 * row + third).turned(region - 1)


def write_region(country: Country, region: int) -> str:
    """One region's map, as a design writes it."""
    rows = [
        " " * (country.rows - row)
        + "".join(c.kind for c in country.cells if (c.region, c.row) == (region, row))
        for row in range(country.rows, 0, -1)
    ]
    return "\n".join(rows) + "\n"


@lru_cache(maxsize=16)
def country_of(board: Board) -> Country:
    """Raises `BadBoard` if the board is malformed."""
    regions, shapes, attack_boxes = board.regions, board.shapes, board.attack_boxes
    if len(regions) != 6:
        raise BadBoard("board.six_regions", count=len(regions))
    maps = [_read_region(text, region) for region, text in zip(REGIONS, regions, strict=True)]
    for region, rows in zip(REGIONS, maps, strict=True):
        if len(rows) != len(maps[0]):
            raise BadBoard("board.sizes_differ", region=region, rows=len(rows), first=len(maps[0]))
    if len(shapes) != 6:
        raise BadBoard("board.six_shapes", count=len(shapes))
    if attack_boxes not in ATTACK_BOXES:
        raise BadBoard("board.attack_boxes", count=attack_boxes, most=ATTACK_BOXES[-1])
    cells = tuple(
        Cell(region, row, place, kind, cell_triangle(region, row, place))
        for region, rows in zip(REGIONS, maps, strict=True)
        for row, kinds in enumerate(rows, 1)
        for place, kind in enumerate(kinds, 1)
    )
    return Country(len(maps[0]), cells, tuple(map(read_shape, shapes)), attack_boxes)


def _read_region(text: str, region: int) -> list[str]:
    """The rows of a map from the centre outwards."""
    lines = ["".join(line.split()) for line in reversed(text.splitlines()) if line.strip()]
    if len(lines) not in ROWS:
        raise BadBoard("board.row_count", region=region, count=len(lines), low=ROWS[0], high=ROWS[-1])
    rows = []
    for row, line in enumerate(lines, 1):
        for mark in line:
            if mark.lower() not in _KIND_OF:
                raise BadBoard("board.character", region=region, row=row, character=mark)
        if len(line) != 2 * row - 1:
            raise BadBoard("board.row_length", region=region, line=line, count=len(line), needed=2 * row - 1)
        rows.append("".join(_KIND_OF[mark.lower()] for mark in line))
    whole = "".join(rows)
    if rows[0] != GENERATOR or whole.count(GENERATOR) != 1:
        raise BadBoard("board.generator", region=region)
    if rows[-1][0] != PILLAR or rows[-1][-1] != PILLAR or whole.count(PILLAR) != 2:
        raise BadBoard("board.pillars", region=region)
    if CITY not in whole:
        raise BadBoard("board.no_city", region=region)
    return rows
