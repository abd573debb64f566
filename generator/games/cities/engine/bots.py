"""The simple Lost Cities bots. A bot is given the table and its own hand, and nothing else."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from generator.games.cities.engine.round import DECK, OpenCards, follows
from generator.games.expeditions.suits import Card


class Bot(Protocol):
    def lay(self) -> tuple[Card, bool]:
        """A card of the hand, and whether to play it rather than discard it."""

    def source(self, barred: str | None) -> str:
        """`DECK` or a suit, where piles may be drawn from. `barred` is the pile just discarded to."""

    def redraws(self) -> bool:
        """Whether to give up the unplayable card just drawn."""


#: Seats a bot for one round, given the table, its seat, its hand and its chance.
BotMaker = Callable[[OpenCards, int, Sequence[Card], Random], Bot]


class RandomBot:
    """Picks uniformly among legal choices, by picking among all choices until one is legal."""

    def __init__(self, table: OpenCards, seat: int, hand: Sequence[Card], rng: Random) -> None:
        self._hand, self._tops, self._discards = hand, table.tops[seat], table.discards
        self._sources = (DECK, *table.suits)
        self._chance = rng.random

    def lay(self) -> tuple[Card, bool]:
        while True:
            pick = int(self._chance() * 2 * len(self._hand))
            card = self._hand[pick >> 1]
            if pick & 1:
                return card, False
            if follows(self._tops[card.suit], card.value):
                return card, True

    def source(self, barred: str | None) -> str:
        while True:
            source = self._sources[int(self._chance() * len(self._sources))]
            if source == DECK or (source != barred and self._discards[source]):
                return source

    def redraws(self) -> bool:
        return self._chance() < 0.5


class HastyBot(RandomBot):
    """Draws only from the deck, so that even a huge deck runs out quickly."""

    def source(self, barred: str | None) -> str:
        return DECK
