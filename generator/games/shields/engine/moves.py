"""What a player does in a round, and the rules for drawing it on their own sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.shields.engine.grid import as_set
from generator.games.shields.engine.sheet import Sheet
from generator.geometry.country import CITY, GENERATOR, PILLAR, TERRAIN, work_regions
from generator.geometry.shapes import normalised, orientations
from generator.messages import Message

_COVERS = {GENERATOR: "on_generator", CITY: "on_city", PILLAR: "on_pillar", TERRAIN: "on_terrain"}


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


class Move(NamedTuple):
    """A player's secret choice: the number that each job got, and the cells of the shape."""

    region: int
    shape: int
    attack: int
    cells: tuple[int, ...]
    power: Power | None = None


def broken(rule: str, **values: object) -> IllegalMove:
    return IllegalMove(Message(f"shields.{rule}", **values))


def flipped(dice: Sequence[int], die: int) -> tuple[int, ...]:
    return (*dice[: die - 1], 7 - dice[die - 1], *dice[die:])


def adjusted(dice: Sequence[int], die: int, by: int) -> tuple[int, ...]:
    return (*dice[: die - 1], (dice[die - 1] + by - 1) % 6 + 1, *dice[die:])


def draw_shape(sheet: Sheet, move: Move) -> Sheet:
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


def extend(sheet: Sheet, cells: Sequence[int]) -> Sheet:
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


def recharge(sheet: Sheet, power: Power) -> Sheet:
    if power.target == power.city:
        raise broken("recharge_itself")
    city = 1 << power.target - 1
    if not sheet.used & city:
        raise broken("recharge_unused", city=power.target)
    return sheet._replace(used=sheet.used ^ city)


def repair(sheet: Sheet, region: int) -> Sheet:
    if not sheet.can_erase(region):
        raise broken("repair_printed" if sheet.filled[region - 1] else "repair_nothing", region=region)
    return sheet.fill(region, -1)


def _check_empty(sheet: Sheet, index: int) -> None:
    cell = sheet.grid.country.cells[index]
    if not cell.is_open:
        raise broken(_COVERS[cell.kind], cell=cell.name)
    if sheet.network >> index & 1:
        raise broken("on_hatched", cell=cell.name)


def _misdrawn(sheet: Sheet, move: Move) -> IllegalMove:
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
