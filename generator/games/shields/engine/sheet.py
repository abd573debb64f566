"""One player's sheet, and the rules for drawing a move on it. Each pencil mark gives a new sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.shields.engine.grid import Bitboard, Patch, as_set, members
from generator.geometry.country import CITY, GENERATOR, PILLAR, TERRAIN, work_regions
from generator.geometry.lattice import normalised, orientations

#: All pillars, shields or cities as a set, in which bit 0 is number 1.
ALL_SIX = 0b111111
_COVERS = {GENERATOR: "on_generator", CITY: "on_city", PILLAR: "on_pillar", TERRAIN: "on_terrain"}


def shields_on(pillars: int) -> int:
    """The shields that stand when `pillars` are linked. Shield N spans pillars N and N + 1."""
    return pillars & (pillars >> 1 | pillars << 5)


class PlayerSheet(NamedTuple):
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

    def hatch(self, patch: Patch) -> "PlayerSheet":
        grid, touching, blocked = self.grid, self.touching, self.blocked
        for cell in patch.cells:
            touching |= grid.touching[cell]
            blocked |= grid.covering[cell]
        gaps = tuple(map(min, self.gaps, patch.gaps))
        pillars = self.pillars_with(patch)
        network, unlocked = self.network | patch.cell_set, self.unlocked | patch.cities
        return PlayerSheet(grid, network, touching, blocked, gaps, pillars, self.filled, unlocked, self.used)

    def fill(self, region: int, boxes: int = 1) -> "PlayerSheet":
        """With more boxes filled in `region`, as far as its track has them; fewer if `boxes` is negative."""
        filled = list(self.filled)
        filled[region - 1] = min(filled[region - 1] + boxes, self.grid.boxes)
        return self._replace(filled=tuple(filled))

    def attacked(self, region: int) -> "PlayerSheet | None":
        """After an attack on `region`, or `None` if its city falls."""
        if self.is_shielded(region):
            return self
        return self.fill(region) if self.empty_boxes(region) else None


def printed_sheet(grid: Bitboard) -> PlayerSheet:
    """The sheet as it leaves the printer."""
    nothing = PlayerSheet(grid, 0, 0, 0, grid.singles[grid.generator[0]].gaps, 0, grid.rules.prefilled, 0, 0)
    return nothing.hatch(grid.patch(grid.generator))


class Power(NamedTuple):
    """One use of the power of `city`. Each power reads only the fields that it needs."""

    city: int
    #: `adjust` and `flip`: 1 or 2 for a shared die, 3 for the player's own.
    die: int = 0
    #: `adjust`: 1 or -1.
    by: int = 0
    #: `extend`: the triangles, in the order hatched.
    cells: tuple[int, ...] = ()
    #: `recharge`: the city. `repair`: the region.
    target: int = 0


class Jobs(NamedTuple):
    """The number that each job gets. Equal dice that change places are the same `Jobs`."""

    region: int
    shape: int
    attack: int


JOBS = Jobs._fields


class Move(NamedTuple):
    """A player's secret choice: the number that each job got, and the cells of the shape."""

    region: int
    shape: int
    attack: int
    cells: tuple[int, ...]
    power: Power | None = None

    @property
    def jobs(self) -> Jobs:
        return Jobs(*self[:3])


def broken(rule: str, **values: object) -> IllegalMove:
    return IllegalMove(f"shields.{rule}", **values)


def flipped(dice: Sequence[int], die: int) -> tuple[int, ...]:
    return (*dice[: die - 1], 7 - dice[die - 1], *dice[die:])


def adjusted(dice: Sequence[int], die: int, by: int) -> tuple[int, ...]:
    return (*dice[: die - 1], (dice[die - 1] + by - 1) % 6 + 1, *dice[die:])


def draw_shape(sheet: PlayerSheet, move: Move) -> PlayerSheet:
    legal = sheet.placements(move.region, move.shape)
    if not move.cells:
        if legal:
            example = sheet.grid.names(sheet.grid.placements[legal.bit_length() - 1].cells)
            raise broken("must_draw", shape=move.shape, region=move.region, cells=example)
        return sheet
    index = sheet.grid.placement_on.get(as_set(move.cells))
    if index is None or not legal >> index & 1 or len(move.cells) != len(sheet.grid.placements[index].cells):
        raise _misdrawn(sheet, move)
    return sheet.hatch(sheet.grid.placements[index])


def extend(sheet: PlayerSheet, cells: Sequence[int]) -> PlayerSheet:
    if not 1 <= len(cells) <= 2:
        raise broken("extend_two", count=len(cells))
    region = sheet.grid.country.cells[cells[0]].region
    for index in cells:
        cell = sheet.grid.country.cells[index]
        _check_empty(sheet, index)
        if cell.region != region:
            raise broken("extend_one_region")
        if not sheet.touches(index):
            raise broken("extend_loose", cell=cell.name)
        sheet = sheet.hatch(sheet.grid.singles[index])
    if len(cells) == 1 and (others := sheet.free_neighbours(region)):
        raise broken("extend_second", cell=sheet.grid.names(others)[0])
    return sheet


def recharge(sheet: PlayerSheet, power: Power) -> PlayerSheet:
    if power.target == power.city:
        raise broken("recharge_itself")
    city = 1 << power.target - 1
    if not sheet.used & city:
        raise broken("recharge_unused", city=power.target)
    return sheet._replace(used=sheet.used ^ city)


def repair(sheet: PlayerSheet, region: int) -> PlayerSheet:
    if not sheet.can_erase(region):
        raise broken("repair_printed" if sheet.filled[region - 1] else "repair_nothing", region=region)
    return sheet.fill(region, -1)


def _check_empty(sheet: PlayerSheet, index: int) -> None:
    cell = sheet.grid.country.cells[index]
    if not cell.is_open:
        raise broken(_COVERS[cell.kind], cell=cell.name)
    if sheet.network >> index & 1:
        raise broken("on_hatched", cell=cell.name)


def _misdrawn(sheet: PlayerSheet, move: Move) -> IllegalMove:
    """The rule that an illegal drawing breaks."""
    country = sheet.grid.country
    cells, shape = [country.cells[index] for index in move.cells], country.shapes[move.shape - 1]
    if len(cells) != len(shape):
        return broken("shape_size", shape=move.shape, needed=len(shape), count=len(cells))
    for at, index in enumerate(move.cells):
        _check_empty(sheet, index)
        if index in move.cells[:at]:
            return broken("cell_twice", cell=cells[at].name)
    drawn = normalised(cell.triangle for cell in cells)
    if drawn not in orientations(shape, sheet.grid.rules.mirror):
        return broken("mirrored" if drawn in orientations(shape) else "other_shape", shape=move.shape)
    if all(cell.region != move.region for cell in cells):
        return broken("outside_region", region=move.region)
    if move.region not in work_regions(cells):
        return broken("spills_too_far", region=move.region)
    return broken("loose")
