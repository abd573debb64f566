"""A Lost Cities: Rivals design."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from generator.games.expeditions.suits import WAGER, Breakdown, Card, DeckDesign, DeckRules, read_deck
from generator.read.fields import Field

DECK_BACK = "#7d2a1c"


@dataclass(frozen=True)
class RivalsRules(DeckRules):
    repeats = True
    coins: int
    piles: int
    #: Starting wager cards in each suit.
    starting_wagers: int
    #: Starting wagers, all of different suits, that each player lays out.
    wagers_dealt: int
    #: The lowest number that shows two footprints.
    two_footprints_from: int
    bonus: int
    #: Number cards in an expedition that earn the bonus.
    bonus_cards: int

    def footprints(self, value: int) -> int:
        return 0 if value == WAGER else 1 if value < self.two_footprints_from else 2

    def breakdown(self, values: Sequence[int]) -> Breakdown:
        wagers = values.count(WAGER)
        bonus = self.bonus if len(values) - wagers >= self.bonus_cards else 0
        return Breakdown(sum(map(self.footprints, values)), 0, wagers, self.multiplier(wagers), bonus)


@dataclass(frozen=True, kw_only=True)
class RivalsDesign(DeckDesign):
    cover_suit, usual_back, back_device = "blue", DECK_BACK, "footprint"
    rules: RivalsRules

    @property
    def starting_wagers(self) -> tuple[Card, ...]:
        return tuple(
            Card(suit.key, WAGER) for suit in self.deck.suits for _ in range(self.rules.starting_wagers)
        )

    @property
    def most_wagers(self) -> int:
        """A player's starting wagers are all of different suits, so an expedition has one of them at most."""
        return self.deck.wagers + min(1, self.rules.starting_wagers, self.rules.wagers_dealt)


_RANGES = {
    "coins": (1, 600),
    "piles": (1, 12),
    "starting_wagers": (0, 9),
    "wagers_dealt": (0, 6),
    "two_footprints_from": (1, 100),
    "bonus": (0, 999),
    "bonus_cards": (1, 99),
}


def read(root: Field, **common: Any) -> RivalsDesign:
    table = root.table("rules")
    table.allow(_RANGES)
    rules = RivalsRules(**{key: table[key].number(*limits) for key, limits in _RANGES.items()})
    return RivalsDesign(deck=read_deck(root, common["languages"]), rules=rules, **common)
