"""The score of a Lost Cities expedition and round. A wager's value is `WAGER`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.games.cities.design import CitiesRules
from generator.games.expeditions.suits import WAGER


class Breakdown(NamedTuple):
    """`total` is (`sum` - `cost`) x `multiplier` + `bonus`."""

    sum: int
    cost: int
    wagers: int
    multiplier: int
    bonus: int
    total: int


def multiplier(rules: CitiesRules, wagers: int) -> int:
    return 1 << wagers if rules.wagers == "double" else 1 + wagers


def breakdown(rules: CitiesRules, values: Sequence[int]) -> Breakdown:
    """One expedition. An empty one was never started, so it costs nothing."""
    points, wagers = sum(values), values.count(WAGER)
    cost = rules.expedition_cost if values else 0
    times = multiplier(rules, wagers)
    bonus = rules.bonus if len(values) >= rules.bonus_cards else 0
    return Breakdown(points, cost, wagers, times, bonus, (points - cost) * times + bonus)


def round_score(rules: CitiesRules, expeditions: Iterable[Sequence[int]], cards_in_hand: int) -> int:
    return sum(breakdown(rules, values).total for values in expeditions) - rules.hand_penalty * cards_in_hand
