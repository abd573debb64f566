"""A Lost Cities design."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from generator.design.loader import read_as
from generator.games.expeditions.suits import WAGER, Breakdown, DeckDesign, DeckRules, read_deck
from generator.read.fields import Field
from generator.resources import bundled_toml

PRESETS, ROUND_ENDS, WAGER_RULES = ("house", "classic"), ("play-out", "last-draw"), ("add", "double")


@dataclass(frozen=True)
class CitiesRules(DeckRules):
    repeats = False
    preset: str
    start_card: bool
    draw_from_discards: bool
    redraw: bool
    #: One of `ROUND_ENDS`.
    round_end: str
    hand_penalty: int
    #: One of `WAGER_RULES`.
    wagers: str
    rounds: int
    hand_size: int
    expedition_cost: int
    bonus: int
    #: Cards in an expedition, wagers included, that earn the bonus.
    bonus_cards: int

    def multiplier(self, wagers: int) -> int:
        return 1 << wagers if self.wagers == "double" else 1 + wagers

    def breakdown(self, values: Sequence[int]) -> Breakdown:
        """An empty expedition was never started, so it costs nothing."""
        cost, wagers = self.expedition_cost if values else 0, values.count(WAGER)
        bonus = self.bonus if len(values) >= self.bonus_cards else 0
        return Breakdown(sum(values), cost, wagers, self.multiplier(wagers), bonus)


@dataclass(frozen=True, kw_only=True)
class CitiesDesign(DeckDesign):
    cover_suit = "yellow"
    rules: CitiesRules
    #: Each preset with this design's single rules laid over it.
    presets: Mapping[str, CitiesRules]

    @property
    def has_published_deck(self) -> bool:
        """Whether the published game can be played with its cards, leaving out any sixth suit."""
        deck, usual = self.deck, standard_design().deck
        has_usual_suit = (deck.values, deck.wagers) == (usual.values, usual.wagers)
        return has_usual_suit and len(deck.suits) >= len(usual.suits)

    def with_rules(self, preset: str | None) -> "CitiesDesign":
        return self if preset is None else replace(self, rules=self.presets[preset])


@cache
def standard_design() -> CitiesDesign:
    return read_as("cities", read, {}, "cities", None)


def read(root: Field, **common: Any) -> CitiesDesign:
    table = root.table("rules")
    presets = {preset: _rules(table, preset) for preset in PRESETS}
    deck = read_deck(root, common["languages"])
    return CitiesDesign(deck=deck, rules=presets[table["preset"].choice(PRESETS)], presets=presets, **common)


def _rules(table: Field, preset: str) -> CitiesRules:
    defaults = (
        bundled_toml("games/cities/design.toml")["rules"] | bundled_toml("games/cities/presets.toml")[preset]
    )
    table = table.over(defaults)
    table.allow(defaults)
    return CitiesRules(
        preset=preset,
        start_card=table["start_card"].flag(),
        draw_from_discards=table["draw_from_discards"].flag(),
        redraw=table["redraw"].flag(),
        round_end=table["round_end"].choice(ROUND_ENDS),
        hand_penalty=table["hand_penalty"].number(0, 999),
        wagers=table["wagers"].choice(WAGER_RULES),
        rounds=table["rounds"].number(1, 24),
        hand_size=table["hand_size"].number(1, 99),
        expedition_cost=table["expedition_cost"].number(0, 999),
        bonus=table["bonus"].number(0, 999),
        bonus_cards=table["bonus_cards"].number(1, 99),
    )
