"""The bots. `skilled` looks one move ahead, and counts in whole points so that every machine agrees."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from generator.games.shields.engine.grid import WALLED_OFF, Patch, members
from generator.games.shields.engine.sheet import (
    ALL_SIX,
    Move,
    PlayerSheet,
    Power,
    adjusted,
    draw_shape,
    flipped,
    shields_on,
)
from generator.geometry.country import REGIONS

_Choice = TypeVar("_Choice")
#: For each triangle nearer to a pillar.
STEP = 10
#: Added to `STEP` for each unshielded region beside the pillar, by its empty boxes.
URGENCY = (14, 9, 5, 2, 0, 0, 0, 0, 0)
LINK = 12
SHIELD = 10
UNLOCK = {"ignore": 22, "adjust": 18, "extend": 22, "recharge": 16, "flip": 12, "repair": 22}
WIN = 100_000
#: What it costs to be forced into one of the grid's `dead_ends`.
DEAD_END = 150
#: What an attack costs the region that it lands on, by its empty boxes.
DAMAGE = (1500, 60, 28, 14, 8, 5, 3, 2, 1)
#: What a fatal attack costs when a power can still save the city.
RESCUE = 90
#: A die is changed only to gain this much, and that is looked into only when the roll is worth less.
DIE_CHANGE = 35
GOOD_ROLL = 40
#: The order in which used powers are wanted back.
RECHARGE_ORDER = ("ignore", "repair", "extend", "adjust", "flip")
#: Points, the cells hatched if any, and the shields that then stand. A plain tuple is quicker to make.
_Drawing = tuple[int, Patch | None, int]


class View(NamedTuple):
    """All that a player knows while choosing. It holds nobody's choice for this round."""

    sheet: PlayerSheet
    #: The two shared dice and the player's own.
    dice: tuple[int, ...]
    #: The powers that may be used now, each with a city that has it.
    powers: Mapping[str, int] = {}
    #: The sheet that this player attacks, as last shown; `None` in solo.
    victim: PlayerSheet | None = None
    #: The dice of the player who attacks this one; none in solo.
    threats: tuple[int, ...] = ()


class Bot(Protocol):
    def flip(self, view: View) -> int | None:
        """The shared die to turn over, 1 or 2. Asked only while that power is ready."""

    def move(self, view: View) -> Move: ...

    def ignores(self, sheet: PlayerSheet, region: int) -> bool:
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

    def ignores(self, sheet: PlayerSheet, region: int) -> bool:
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

    def _extend(self, sheet: PlayerSheet, city: int) -> Power | None:
        starts = [(region, cell) for region in REGIONS for cell in sheet.free_neighbours(region)]
        if not starts:
            return None
        region, first = pick(self.rng, starts)
        seconds = sheet.hatch(sheet.grid.singles[first]).free_neighbours(region)
        return Power(city, cells=(first, pick(self.rng, seconds)) if seconds else (first,))


class _Assignment(NamedTuple):
    points: int
    jobs: tuple[int, ...]
    patch: Patch | None
    shields: int


@cache
def _unlock_points(powers: tuple[str, ...]) -> list[int]:
    """By set of cities."""
    return [sum(UNLOCK.get(powers[city], 0) for city in members(cities)) for cities in range(ALL_SIX + 1)]


@lru_cache(maxsize=512)
def _step_points(gap: int, step: int) -> list[int]:
    """For a pillar that is `gap` away: the points for each gap that a shape may leave."""
    points = [step * (gap - left) + (0 if left else LINK) for left in range(gap)]
    return points + [0] * (WALLED_OFF + 1 - gap)


class _Outlook:
    """What each choice is worth on one sheet."""

    def __init__(self, sheet: PlayerSheet, victim: PlayerSheet | None) -> None:
        self.sheet, self.victim, self.shields = sheet, victim, sheet.shields
        grid, shields = sheet.grid, self.shields
        self.empty = empty = [grid.boxes - filled for filled in sheet.filled]
        urgency = [0 if shields >> region & 1 else URGENCY[empty[region]] for region in range(6)]
        self.steps = []
        useful = 0
        for pillar, gap in enumerate(sheet.gaps):
            wanted = 0 if gap == WALLED_OFF else gap
            self.steps.append(_step_points(wanted, STEP + urgency[pillar] + urgency[pillar - 1]))
            useful |= grid.closer[pillar][wanted]
            if not sheet.unlocked >> pillar & 1:
                useful |= grid.unlocking[pillar]
        self.locked, self.unlocks = ALL_SIX ^ sheet.unlocked, _unlock_points(grid.rules.powers)
        self.legal = sheet.touching & ~sheet.blocked
        self.safe = self.legal & ~grid.dead_ends
        self.useful = self.safe & useful
        self.drawings: dict[tuple[int, int], _Drawing] = {}

    def plan(self, dice: tuple[int, ...], can_rescue: bool = False) -> _Assignment:
        best = None
        for jobs in permutations(dice):
            region, shape, attack = jobs
            points, patch, shields = self.drawings.get((region, shape)) or self._best_drawing(region, shape)
            # In solo an attack only costs, so a drawing that is behind cannot catch up.
            if best is None or self.victim or points > best.points:
                points += self._attack(attack, shields, can_rescue)
                if best is None or points > best.points:
                    best = _Assignment(points, jobs, patch, shields)
        assert best
        return best

    def best_of(self, patches: Sequence[Patch], among: int) -> _Drawing:
        """The best of those `patches` whose index is in the set `among`, if any is worth a point."""
        # Most of a simulation's time is spent in this loop, so the six pillars are written out.
        one, two, three, four, five, six = self.steps
        most, best, best_shields, unlocks, locked = 0, None, self.shields, self.unlocks, self.locked
        while among:
            index = among.bit_length() - 1
            among ^= 1 << index
            _, _, (a, b, c, d, e, f), cities = patch = patches[index]
            points = one[a] + two[b] + three[c] + four[d] + five[e] + six[f] + unlocks[cities & locked]
            shields = self.shields
            if not (a and b and c and d and e and f):
                shields = shields_on(self.sheet.pillars_with(patch))
                points += WIN if shields == ALL_SIX else SHIELD * (shields ^ self.shields).bit_count()
            if points > most:
                most, best, best_shields = points, patch, shields
        return most, best, best_shields

    def _best_drawing(self, region: int, shape: int) -> _Drawing:
        grid = self.sheet.grid
        allowed = grid.allowed[region - 1][shape - 1]
        if useful := self.useful & allowed:
            drawing = self.best_of(grid.placements, useful)
        elif forced := self.safe & allowed or self.legal & allowed:
            points = 0 if forced & self.safe else -DEAD_END
            drawing = points, grid.placements[forced.bit_length() - 1], self.shields
        else:
            drawing = 0, None, self.shields
        self.drawings[region, shape] = drawing
        return drawing

    def _attack(self, region: int, shields: int, can_rescue: bool) -> int:
        if self.victim:
            return 0 if self.victim.is_shielded(region) else DAMAGE[self.victim.empty_boxes(region)] // 2
        worst = RESCUE if can_rescue else DAMAGE[0]
        if not shields >> region - 1 & 1:
            return -min(DAMAGE[self.empty[region - 1]], worst)
        rerolled = [min(DAMAGE[empty], worst) for at, empty in enumerate(self.empty) if not shields >> at & 1]
        return -(sum(rerolled) // 6)


class SkilledBot:
    """Shortens the way to each pillar, most of all beside threatened cities, and saves powers for need."""

    def flip(self, view: View) -> int | None:
        outlook = _Outlook(view.sheet, view.victim)
        points = outlook.plan(view.dice, _can_rescue(view)).points
        if points >= GOOD_ROLL:
            return None
        best, die = max((outlook.plan(flipped(view.dice, die)).points, die) for die in (1, 2))
        return die if best >= points + DIE_CHANGE else None

    def ignores(self, sheet: PlayerSheet, region: int) -> bool:
        return not sheet.empty_boxes(region)

    def move(self, view: View) -> Move:
        outlook = _Outlook(view.sheet, view.victim)
        plan = outlook.plan(view.dice, _can_rescue(view))
        power = None
        if "adjust" in view.powers and plan.points < GOOD_ROLL:
            needed = plan.points + DIE_CHANGE
            for die in (1, 2, 3):
                for by in (1, -1):
                    other = outlook.plan(adjusted(view.dice, die, by))
                    if other.points >= needed:
                        plan, needed = other, other.points + 1
                        power = Power(view.powers["adjust"], die=die, by=by)
        (region, shape, attack), patch = plan.jobs, plan.patch
        if view.powers and not power and plan.shields != ALL_SIX:
            power = _after_drawing(view, view.sheet.hatch(patch) if patch else view.sheet, attack)
        return Move(region, shape, attack, patch.cells if patch else (), power)


def _can_rescue(view: View) -> bool:
    return "ignore" in view.powers or "repair" in view.powers


def _after_drawing(view: View, sheet: PlayerSheet, attack: int) -> Power | None:
    powers = view.powers
    exposed = view.threats or (REGIONS if sheet.is_shielded(attack) else (attack,))
    doomed = [region for region in exposed if not sheet.empty_boxes(region) and not sheet.is_shielded(region)]
    link = _linking_cells(sheet) if "extend" in powers else None
    if link:
        extended = sheet.hatch(sheet.grid.patch(link))
        if all(map(extended.is_shielded, doomed)):
            return Power(powers["extend"], cells=link)
    if doomed:
        if "ignore" in powers:
            # The round's one power is kept for the attack.
            return None
        if "repair" in powers and (erasable := list(filter(sheet.can_erase, doomed))):
            return Power(powers["repair"], target=erasable[0])
    if link:
        return Power(powers["extend"], cells=link)
    if "recharge" in powers:
        used = {sheet.grid.rules.powers[city]: city + 1 for city in members(sheet.used)}
        for name in RECHARGE_ORDER:
            if name in used:
                return Power(powers["recharge"], target=used[name])
    return None


def _linking_cells(sheet: PlayerSheet) -> tuple[int, ...] | None:
    """The best use of `extend` that links a pillar."""
    near = [pillar for pillar, gap in enumerate(sheet.gaps) if gap in (1, 2)]
    if not near:
        return None
    grid, linking = sheet.grid, []
    for region in sorted({(pillar - side) % 6 + 1 for pillar in near for side in (0, 1)}):
        for first in sheet.free_neighbours(region):
            if all(grid.singles[first].gaps[pillar] >= sheet.gaps[pillar] for pillar in near):
                continue
            seconds = sheet.hatch(grid.singles[first]).free_neighbours(region)
            patches = [grid.patch((first, second)) for second in seconds] or [grid.singles[first]]
            linking += [patch for patch in patches if sheet.pillars_with(patch) != sheet.pillars]
    _, best, _ = _Outlook(sheet, None).best_of(linking, (1 << len(linking)) - 1)
    return best.cells if best else None
