"""The score of a Rivals expedition and game. A wager's value is `WAGER`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.games.expeditions.suits import WAGER
from generator.games.rivals.design import RivalsRules


class Breakdown(NamedTuple):
    """`total` is `footprints` x `multiplier` + `bonus`."""

    footprints: int
    wagers: int
    multiplier: int
    bonus: int
    total: int


def multiplier(wagers: int) -> int:
    return 1 + wagers


def breakdown(rules: RivalsRules, values: Sequence[int]) -> Breakdown:
    footprints, wagers = sum(map(rules.footprints, values)), values.count(WAGER)
    bonus = rules.bonus if len(values) - wagers >= rules.bonus_cards else 0
    return Breakdown(footprints, wagers, multiplier(wagers), bonus, footprints * multiplier(wagers) + bonus)


def final_score(rules: RivalsRules, expeditions: Iterable[Sequence[int]], coins: int) -> int:
    return sum(breakdown(rules, values).total for values in expeditions) + coins
