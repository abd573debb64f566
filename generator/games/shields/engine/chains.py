"""Searches for chains of shapes from the generator to the pillars, for a player who chooses the dice.

Each shape of a chain touches the one before. Any winning drawing holds such a chain to every pillar,
so a search that runs out of chains, rather than out of effort, has proved that there is none.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random

from generator.games.shields.engine.grid import Bitboard, members
from generator.games.shields.engine.sheet import Sheet, printed_sheet

#: Sets of this many placements take about twice as long to combine as small ones.
_LARGE_SET = 3000
#: A step is one look at a placement. Trying a shape on the sheet takes as long as this many.
_STEPS_A_SHAPE = 20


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
        self._within: dict[int, list[int]] = {}
        self._forks: dict[int, list[int]] = {}

    def next_to(self, placements: int) -> int:
        """The placements that touch one of `placements` without overlapping that one."""
        self._spend(1 + placements.bit_count())
        found = 0
        for index in members(placements):
            found |= self._following(index)
        return found

    def rings(self, pillar: int, blocked: int = 0) -> Iterator[int]:
        """The placements that link `pillar`, then those that are one shape short of it, and so on.

        Only shapes next to each other are kept from overlapping, so a real chain is never shorter.
        """
        ring, seen = self.grid.closer[pillar][1] & ~blocked, blocked
        while ring:
            yield ring
            seen |= ring
            ring = self.next_to(ring) & ~seen

    def reaches(self, sheet: Sheet, pillar: int) -> bool:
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
        self, sheet: Sheet, options: int, pillars: Sequence[int], rounds: int | None, rng: Random | None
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

    def _on_time(self, sheet: Sheet, shield: int, rounds: int) -> int:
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

    def _nearing(self, pillar: int) -> list[int]:
        """Item N holds the placements after which N more may link `pillar`."""
        if pillar not in self._within:
            within = [0]
            for ring in self.rings(pillar):
                within.append(within[-1] | ring)
            self._within[pillar] = within[1:] or [0]
        return self._within[pillar]

    def _forking(self, shield: int) -> list[int]:
        """Item N holds the placements from which a tree of N more may link both pillars of `shield`."""
        if shield not in self._forks:
            one, other = self._nearing(shield), self._nearing((shield + 1) % 6)
            forks, new = [0], 0
            while new or len(forks) <= len(one) + len(other):
                count = len(forks) - 1
                found = forks[-1] | self.next_to(new)
                for share in range(min(count + 1, len(one))):
                    found |= one[share] & _up_to(other, count - share)
                new = found & ~forks[-1]
                forks.append(found)
            self._forks[shield] = forks[1:]
        return self._forks[shield]


def _up_to(growing: list[int], count: int) -> int:
    return growing[min(count, len(growing) - 1)] if count >= 0 else 0
