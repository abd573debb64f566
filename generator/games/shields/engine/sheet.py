"""One player's sheet. It never changes: each pencil mark gives a new one."""

from typing import NamedTuple

from generator.games.shields.engine.grid import Bitboard, Patch, as_set, members

#: All pillars, shields or cities as a set, in which bit 0 is number 1.
ALL_SIX = 0b111111


def shields_on(pillars: int) -> int:
    """The shields that stand when `pillars` are linked. Shield N spans pillars N and N + 1."""
    return pillars & (pillars >> 1 | pillars << 5)


class Sheet(NamedTuple):
    grid: Bitboard
    #: The generator and every hatched cell.
    network: int
    #: The placements that share an edge with the network, and those that overlap it.
    touching: int
    blocked: int
    #: For each pillar, the fewest triangles that would link it.
    gaps: tuple[int, ...]
    pillars: int
    #: Filled attack boxes, by region.
    filled: tuple[int, ...]
    unlocked: int
    used: int

    @property
    def shields(self) -> int:
        return shields_on(self.pillars)

    @property
    def hatched(self) -> int:
        return self.network & self.grid.open_cells

    def is_shielded(self, region: int) -> bool:
        return bool(shields_on(self.pillars) >> region - 1 & 1)

    def empty_boxes(self, region: int) -> int:
        return self.grid.boxes - self.filled[region - 1]

    def can_erase(self, region: int) -> bool:
        """Whether the track has a box filled in pencil. One that is printed filled cannot be erased."""
        return self.filled[region - 1] > self.grid.rules.prefilled[region - 1]

    def ready_powers(self) -> dict[str, int]:
        """Each power that is unlocked and unused, with a city that has it."""
        powers = self.grid.rules.powers
        return {powers[city]: city + 1 for city in members(self.unlocked & ~self.used)}

    def placements(self, region: int, shape: int) -> int:
        """Every legal way to draw the shape of die `shape` in the work region."""
        return self.touching & self.grid.allowed[region - 1][shape - 1] & ~self.blocked

    def touches(self, cell: int) -> bool:
        return bool(self.network & self.grid.beside[cell])

    def free_neighbours(self, region: int) -> list[int]:
        """The empty open cells of `region` that share an edge with the network."""
        empty = self.grid.region_cells[region - 1] & self.grid.open_cells & ~self.network
        return [cell for cell in members(empty) if self.touches(cell)]

    def pillars_with(self, patch: Patch) -> int:
        """The pillars that are linked once `patch` is hatched."""
        if 0 not in patch.gaps:
            return self.pillars
        return self.pillars | as_set(pillar for pillar, gap in enumerate(patch.gaps) if not gap)

    def hatch(self, patch: Patch) -> "Sheet":
        grid, touching, blocked = self.grid, self.touching, self.blocked
        for cell in patch.cells:
            touching |= grid.touching[cell]
            blocked |= grid.covering[cell]
        gaps = tuple(map(min, self.gaps, patch.gaps))
        pillars = self.pillars_with(patch)
        network, unlocked = self.network | patch.cell_set, self.unlocked | patch.cities
        return Sheet(grid, network, touching, blocked, gaps, pillars, self.filled, unlocked, self.used)

    def fill(self, region: int, boxes: int = 1) -> "Sheet":
        """With more boxes filled in `region`, as far as its track has them; fewer if `boxes` is negative."""
        filled = list(self.filled)
        filled[region - 1] = min(filled[region - 1] + boxes, self.grid.boxes)
        return self._replace(filled=tuple(filled))

    def attacked(self, region: int) -> "Sheet | None":
        """After an attack on `region`, or `None` if its city falls."""
        if self.is_shielded(region):
            return self
        return self.fill(region) if self.empty_boxes(region) else None


def printed_sheet(grid: Bitboard) -> Sheet:
    """The sheet as it leaves the printer."""
    nothing = Sheet(grid, 0, 0, 0, grid.singles[grid.generator[0]].gaps, 0, grid.rules.prefilled, 0, 0)
    return nothing.hatch(grid.patch(grid.generator))
