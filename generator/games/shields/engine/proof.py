"""Whether a board can be won solo without any power, by a player who is given the right dice.

Once one shield stands, every attack and reroll can go to it. So a board is playable exactly when chains of
shapes can link all six pillars, and can raise one shield while there are still boxes to take the attacks.
Each shape of a chain touches the one before. Any winning drawing holds such a chain to every pillar,
so a search that runs out of chains, rather than out of effort, has proved that there is none.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, count, islice, product
from operator import or_
from random import Random

from generator.engine.contract import Playability
from generator.games.shields.design import ShieldsDesign
from generator.games.shields.engine.game import ShieldsGame
from generator.games.shields.engine.grid import WALLED_OFF, Bitboard, grid_of, members, united
from generator.games.shields.engine.referee import write_record
from generator.games.shields.engine.sheet import Move, PlayerSheet, printed_sheet
from generator.geometry.country import REGIONS
from generator.messages import Message

#: Sets of this many placements take about twice as long to combine as small ones.
_LARGE_SET = 3000
#: A step is one look at a placement. Trying a shape on the sheet takes as long as this many.
_STEPS_A_SHAPE = 20
#: Limits in the steps that `Chains` counts, of which a core takes one or two million a second.
FIRST_TRY_EFFORT = 300_000
ARGUMENT_EFFORT = 1_200_000
ONE_PILLAR_EFFORT = 100_000
SEARCH_EFFORT = 2_500_000
#: The first of the many searches may take this much, and later ones ever more.
_RESTART_EFFORT = 10_000
#: An everyday roll, used for the setup when the board can spare its boxes.
_USUAL_SETUP = (2, 4, 5)


class OutOfEffort(Exception):
    """The search was cut short, and shows nothing."""


class Chains:
    """Effort is counted in steps rather than seconds, so that every machine reaches the same verdict."""

    def __init__(self, grid: Bitboard) -> None:
        self.grid = grid
        self.start = printed_sheet(grid)
        self.effort_left = 0
        self._step_effort = 1 + len(grid.placements) // _LARGE_SET
        self._following = cache(lambda index: grid.following(grid.placements[index]))
        self._nearing, self._forking = cache(self._near), cache(self._forks)

    def next_to(self, placements: int) -> int:
        """The placements that touch one of `placements` without overlapping that one."""
        self._spend(1 + placements.bit_count())
        return united(map(self._following, members(placements)))

    def rings(self, pillar: int, blocked: int = 0) -> Iterator[int]:
        """The placements that link `pillar`, then those that are one shape short of it, and so on.

        Only shapes next to each other are kept from overlapping, so a real chain is never shorter.
        """
        ring, seen = self.grid.closer[pillar][1] & ~blocked, blocked
        while ring:
            yield ring
            seen |= ring
            ring = self.next_to(ring) & ~seen

    def reaches(self, sheet: PlayerSheet, pillar: int) -> bool:
        return not sheet.gaps[pillar] or any(
            ring & sheet.touching for ring in self.rings(pillar, sheet.blocked)
        )

    def can_raise(self, shield: int, rounds: int) -> bool:
        """False only if no `rounds` shapes can link both pillars of `shield`."""
        return bool(self.start.touching & self._on_time(self.start, shield, rounds))

    def search(
        self, pillars: Sequence[int], rounds: int | None = None, rng: Random | None = None
    ) -> list[int] | None:
        """Placements that link `pillars` in that order, or `None` if there are none.

        With `rounds`, the first two pillars are a shield's, and must be linked in that many rounds.
        With `rng`, ties are broken at random, and each step looks out for every pillar still to come.
        """
        drawn: list[int] = []
        stack = [(self.start, self._next_shapes(self.start, self.start.touching, pillars, rounds, rng))]
        while stack:
            before, untried = stack[-1]
            del drawn[len(stack) - 1 :]
            index = next(untried, None)
            if index is None:
                stack.pop()
                continue
            self._spend(_STEPS_A_SHAPE)
            drawn.append(index)
            sheet = before.hatch(self.grid.placements[index])
            left = [pillar for pillar in pillars if sheet.gaps[pillar]]
            if not left:
                return drawn
            if rng and not all(self.reaches(sheet, pillar) for pillar in left[1:]):
                continue
            same_chain = left[0] == next(pillar for pillar in pillars if before.gaps[pillar])
            # A shape that also touches the older network could have been drawn without the last one.
            options = self.next_to(1 << index) & ~before.touching if same_chain else sheet.touching
            spare = None if rounds is None or sheet.shields else rounds - len(drawn)
            stack.append((sheet, self._next_shapes(sheet, options, pillars, spare, rng)))
        return None

    def _spend(self, steps: int) -> None:
        self.effort_left -= self._step_effort * steps
        if self.effort_left < 0:
            raise OutOfEffort

    def _next_shapes(
        self, sheet: PlayerSheet, options: int, pillars: Sequence[int], rounds: int | None, rng: Random | None
    ) -> Iterator[int]:
        """Those of `options` that lead to the first unlinked pillar, nearest first."""
        pillar = next(pillar for pillar in pillars if sheet.gaps[pillar])
        options &= ~sheet.blocked
        if rounds is not None and rng:
            first, second = pillars[:2]
            options &= self._on_time(sheet, first if second == (first + 1) % 6 else second, rounds)
        placements = self.grid.placements
        for ring in islice(self.rings(pillar, sheet.blocked), rounds):
            if not options:
                return
            yield from sorted(
                members(ring & options),
                key=lambda index: rng.random() if rng else len(placements[index].cells),
            )
            options &= ~ring

    def _on_time(self, sheet: PlayerSheet, shield: int, rounds: int) -> int:
        """The placements that may be next on the way to raising `shield` within `rounds`."""
        if rounds < 1:
            return 0
        found = _up_to(self._forking(shield), rounds - 1)
        pillars = shield, (shield + 1) % 6
        for this, other in (pillars, pillars[::-1]):
            needs = (at + 1 for at, within in enumerate(self._nearing(other)) if within & sheet.touching)
            other_rounds = next(needs, rounds) if sheet.gaps[other] else 0
            found |= _up_to(self._nearing(this), rounds - 1 - other_rounds)
        return found

    def _near(self, pillar: int) -> list[int]:
        """Item N holds the placements after which N more may link `pillar`."""
        return list(accumulate(self.rings(pillar), or_)) or [0]

    def _forks(self, shield: int) -> list[int]:
        """Item N holds the placements from which a tree of N more may link both pillars of `shield`."""
        one, other = self._nearing(shield), self._nearing((shield + 1) % 6)
        forks, new = [0], 0
        while new or len(forks) <= len(one) + len(other):
            count = len(forks) - 1
            found = forks[-1] | self.next_to(new)
            for share in range(min(count + 1, len(one))):
                found |= one[share] & _up_to(other, count - share)
            new = found & ~forks[-1]
            forks.append(found)
        return forks[1:]


def _up_to(growing: list[int], count: int) -> int:
    return growing[min(count, len(growing) - 1)] if count >= 0 else 0


def prove(design: ShieldsDesign) -> Playability:
    grid = grid_of(design.board, design.rules)
    chains = Chains(grid)
    if WALLED_OFF in chains.start.gaps:
        return _unplayable_pillar("walled_off", chains.start.gaps.index(WALLED_OFF))
    # Three dice on the fullest track waste the fewest boxes.
    best_setup = (min(REGIONS, key=chains.start.empty_boxes),) * 3
    rounds = _rounds_unshielded(grid, best_setup)
    drawn = None
    chains.effort_left = FIRST_TRY_EFFORT
    with suppress(OutOfEffort):
        drawn = chains.search(range(6), rounds)
    if not drawn:
        if argument := _argue(chains, rounds):
            return argument
        drawn = _search_widely(chains, rounds)
    if not drawn:
        return Playability("undecided", Message("shields.undecided"))
    game = _play(grid, drawn, _USUAL_SETUP)
    if not game.winners:
        game = _play(grid, drawn, best_setup)
    return Playability("playable", Message("shields.playable", rounds=len(game.rounds)), write_record(game))


def _rounds_unshielded(grid: Bitboard, setup: tuple[int, ...]) -> int:
    """The last round in which the first shield can go up. It stops that round's attack."""
    return sum(map(ShieldsGame(grid, setup=setup).sheets[0].empty_boxes, REGIONS)) + 1


def _unplayable_pillar(argument: str, pillar: int) -> Playability:
    return Playability(
        "unplayable", Message(f"shields.{argument}", before=(pillar - 1) % 6 + 1, after=pillar + 1)
    )


def _argue(chains: Chains, rounds: int) -> Playability | None:
    """A sound reason why the board cannot be won, if one can be found."""
    chains.effort_left = ARGUMENT_EFFORT
    with suppress(OutOfEffort):
        for pillar in range(6):
            if not chains.reaches(chains.start, pillar):
                return _unplayable_pillar("no_chain", pillar)
        if not any(chains.can_raise(shield, rounds) for shield in range(6)):
            return Playability("unplayable", Message("shields.too_slow", rounds=rounds))
    for pillar in range(6):
        chains.effort_left = ONE_PILLAR_EFFORT
        with suppress(OutOfEffort):
            if not chains.search([pillar]):
                return _unplayable_pillar("no_chain", pillar)
    return None


def _search_widely(chains: Chains, rounds: int) -> list[int] | None:
    """Many short searches, because one early shape in the wrong place can keep a long one busy for ever."""
    rng, effort = Random(0), SEARCH_EFFORT
    for attempt, order in enumerate(_pillar_orders(rng), 1):
        allowed = chains.effort_left = min(effort, _RESTART_EFFORT * attempt**2)
        with suppress(OutOfEffort):
            if drawn := chains.search(order, rounds, rng):
                return drawn
        effort -= max(allowed - chains.effort_left, _RESTART_EFFORT)
        if effort <= 0:
            break
    return None


def _pillar_orders(rng: Random) -> Iterator[list[int]]:
    """Each shield's two pillars in turn, followed by the other four in any order."""
    for shield in count():
        first = [shield % 6, (shield + 1) % 6]
        others = [pillar for pillar in range(6) if pillar not in first]
        yield sorted(first, key=lambda _: rng.random()) + sorted(others, key=lambda _: rng.random())


def _play(grid: Bitboard, drawn: list[int], setup: tuple[int, ...]) -> ShieldsGame:
    """The game in which `drawn` are the shapes, as far as it gets."""
    game = ShieldsGame(grid, setup=setup)
    for index in drawn:
        region, shape = next(
            dice for dice in product(REGIONS, REGIONS) if grid.allowed[dice[0] - 1][dice[1] - 1] >> index & 1
        )
        sheet = game.sheets[0].hatch(grid.placements[index])
        shielded = list(filter(sheet.is_shielded, REGIONS))
        attack = shielded[-1] if shielded else max(REGIONS, key=sheet.empty_boxes)
        move = Move(region, shape, attack, grid.placements[index].cells)
        game.solo_round(move.jobs, move, reroll=min(shielded, default=attack))
        if game.ending:
            break
    return game
