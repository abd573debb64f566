"""A country as bitboards.

Two kinds of set are held in integers: sets of cells, by their index in `Country.cells`, and sets of
placements, by their index in `Bitboard.placements`. Finding every legal move then takes two `&`.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from generator.games.shields.design import NO_POWER, ShieldsRules
from generator.geometry.country import GENERATOR, REGIONS, ZONE, Board, Cell, country_of, work_regions

#: The gap to a pillar that no open cells lead to.
WALLED_OFF = 999


def members(bits: int) -> Iterator[int]:
    """The indices in a set, highest first."""
    while bits:
        index = bits.bit_length() - 1
        bits ^= 1 << index
        yield index


def united(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def as_set(indices: Iterable[int]) -> int:
    return united(1 << index for index in indices)


class Patch(NamedTuple):
    """Cells that are hatched together: one position of a shape, or a single triangle."""

    cells: tuple[int, ...]
    cell_set: int
    #: For each pillar, the fewest triangles that still lie between these cells and it.
    gaps: tuple[int, ...]
    #: The cities whose power it unlocks; bit 0 is city 1.
    cities: int


class Bitboard:
    """Lists by region, pillar, city or die face start at 0 for number 1."""

    def __init__(self, board: Board, rules: ShieldsRules) -> None:
        self.country = country = country_of(board)
        self.rules = rules
        self.boxes = country.attack_boxes
        self.index = {cell.name: index for index, cell in enumerate(country.cells)}
        self._index_at = {cell.triangle: index for index, cell in enumerate(country.cells)}
        self.neighbours = [self._indices(country.neighbours(cell)) for cell in country.cells]
        self.beside = list(map(as_set, self.neighbours))
        self.open_cells = as_set(self._indices(cell for cell in country.cells if cell.is_open))
        self.generator = self._indices(country.select(GENERATOR))
        self.region_cells = [
            as_set(self._indices(cell for cell in country.cells if cell.region == region))
            for region in REGIONS
        ]
        gaps = zip(*(self._gaps(self._indices(country.pillar(number))) for number in REGIONS), strict=True)
        self.singles = [
            Patch((index,), 1 << index, gap, self._unlocked_by(cell))
            for index, (cell, gap) in enumerate(zip(country.cells, gaps, strict=True))
        ]
        self.placements: list[Patch] = []
        #: From the cells of a placement to its index.
        self.placement_on: dict[int, int] = {}
        #: By work region, then shape: the placements that those two dice allow.
        self.allowed = [[0] * 6 for _ in REGIONS]
        #: By cell: the placements that cover it.
        self.covering = [0] * len(country.cells)
        self._place_shapes()
        #: By cell: the placements that share an edge with it.
        self.touching = [self.covering_any(neighbours) for neighbours in self.neighbours]
        #: By pillar, then gap: the placements that leave a smaller gap. `closer[p][1]` link the pillar.
        self.closer = [self._closer(pillar) for pillar in range(6)]
        #: By city: the placements that unlock it.
        self.unlocking = [
            self.covering_any(single.cells[0] for single in self.singles if single.cities >> city & 1)
            for city in range(6)
        ]

    @cached_property
    def dead_ends(self) -> int:
        """The placements that stop one triangle short of a pillar, with no room for a shape to link it."""
        found = 0
        for index, patch in enumerate(self.placements):
            if 1 in patch.gaps:
                linking = self.closer[patch.gaps.index(1)][1]
                found |= (not linking & self.following(patch)) << index
        return found

    def following(self, patch: Patch) -> int:
        """The placements that touch `patch` without overlapping it."""
        return united(self.touching[cell] for cell in patch.cells) & ~self.covering_any(patch.cells)

    def covering_any(self, cells: Iterable[int]) -> int:
        return united(self.covering[cell] for cell in cells)

    def patch(self, cells: tuple[int, ...]) -> Patch:
        singles = [self.singles[cell] for cell in cells]
        gaps = tuple(map(min, singles[0].gaps, *[single.gaps for single in singles]))
        return Patch(cells, as_set(cells), gaps, united(single.cities for single in singles))

    def names(self, cells: Iterable[int]) -> list[str]:
        return [self.country.cells[cell].name for cell in cells]

    def _indices(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple([self._index_at[cell.triangle] for cell in cells])

    def _unlocked_by(self, cell: Cell) -> int:
        city = cell.region - 1
        return 1 << city if cell.kind == ZONE and self.rules.powers[city] != NO_POWER else 0

    def _gaps(self, pillar: tuple[int, ...]) -> list[int]:
        gaps = [WALLED_OFF] * len(self.neighbours)
        reached = [(cell, -1) for cell in pillar]
        for cell, gap in reached:
            for neighbour in self.neighbours[cell]:
                is_open = self.open_cells >> neighbour & 1
                if gaps[neighbour] == WALLED_OFF and (is_open or neighbour in self.generator):
                    gaps[neighbour] = gap + 1
                    if is_open:
                        reached.append((neighbour, gap + 1))
        return gaps

    def _place_shapes(self) -> None:
        for face, shape in enumerate(self.country.shapes):
            for position in self.country.placements(shape, self.rules.mirror):
                if not (regions := work_regions(position)):
                    continue
                patch = self.patch(tuple(sorted(self._indices(position))))
                index = self.placement_on.setdefault(patch.cell_set, len(self.placements))
                placement = 1 << index
                if index == len(self.placements):
                    self.placements.append(patch)
                    for cell in patch.cells:
                        self.covering[cell] |= placement
                for region in regions:
                    self.allowed[region - 1][face] |= placement

    def _closer(self, pillar: int) -> list[int]:
        gaps = [single.gaps[pillar] for single in self.singles]
        closer = [0] * (max(gap for gap in (0, *gaps) if gap != WALLED_OFF) + 2)
        for cell, gap in enumerate(gaps):
            if gap != WALLED_OFF:
                closer[gap + 1] |= self.covering[cell]
        return list(accumulate(closer, or_))


@lru_cache(maxsize=4)
def grid_of(board: Board, rules: ShieldsRules) -> Bitboard:
    """Raises `BadBoard` if the board is malformed."""
    return Bitboard(board, rules)
