"""What a bot sees and is asked, and the bot that plays at random."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from generator.games.shields.engine.grid import members
from generator.games.shields.engine.moves import Move, Power, adjusted, draw_shape
from generator.games.shields.engine.sheet import Sheet
from generator.geometry.country import REGIONS

_Choice = TypeVar("_Choice")


class View(NamedTuple):
    """All that a player knows while choosing. It holds nobody's choice for this round."""

    sheet: Sheet
    #: The two shared dice and the player's own.
    dice: tuple[int, ...]
    #: The powers that may be used now, each with a city that has it.
    powers: Mapping[str, int]
    #: The sheet that this player attacks, as last shown; `None` in solo.
    victim: Sheet | None
    #: The dice of the player who attacks this one; none in solo.
    threats: tuple[int, ...]


class Bot(Protocol):
    def flip(self, view: View) -> int | None:
        """The shared die to turn over, 1 or 2. Asked only while that power is ready."""

    def move(self, view: View) -> Move: ...

    def ignores(self, sheet: Sheet, region: int) -> bool:
        """Whether to ignore the attack that is landing. Asked only while that power is ready."""


def pick(rng: Random, choices: Sequence[_Choice]) -> _Choice:
    # Of all Random's methods, only `random` promises the same values in every version of Python.
    return choices[int(rng.random() * len(choices))]


class RandomBot:
    """Picks evenly among the ways to assign the dice, then to draw. Takes half its chances of a power."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def flip(self, view: View) -> int | None:
        return pick(self.rng, (1, 2, None, None))

    def ignores(self, sheet: Sheet, region: int) -> bool:
        return self._heads()

    def move(self, view: View) -> Move:
        dice, sheet = view.dice, view.sheet
        name = pick(self.rng, list(view.powers)) if view.powers and self._heads() else None
        power = None
        if name == "adjust":
            power = Power(view.powers[name], die=pick(self.rng, (1, 2, 3)), by=pick(self.rng, (1, -1)))
            dice = adjusted(dice, power.die, power.by)
        region, shape, attack = pick(self.rng, list(permutations(dice)))
        legal = list(members(sheet.placements(region, shape)))
        move = Move(
            region, shape, attack, sheet.grid.placements[pick(self.rng, legal)].cells if legal else ()
        )
        if name == "extend":
            power = self._extend(draw_shape(sheet, move), view.powers[name])
        elif name in ("recharge", "repair"):
            used = [city + 1 for city in members(sheet.used)]
            targets = used if name == "recharge" else list(filter(sheet.can_erase, REGIONS))
            power = Power(view.powers[name], target=pick(self.rng, targets)) if targets else None
        return move._replace(power=power)

    def _heads(self) -> bool:
        return pick(self.rng, (True, False))

    def _extend(self, sheet: Sheet, city: int) -> Power | None:
        starts = [(region, cell) for region in REGIONS for cell in sheet.free_neighbours(region)]
        if not starts:
            return None
        region, first = pick(self.rng, starts)
        seconds = sheet.hatch(sheet.grid.singles[first]).free_neighbours(region)
        return Power(city, cells=(first, pick(self.rng, seconds)) if seconds else (first,))
