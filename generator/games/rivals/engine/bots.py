"""The simple Rivals bots. A bot is given the table, which does not know the order of the deck."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from generator.games.expeditions.suits import Card
from generator.games.rivals.engine.game import Auction, Game


class Bot(Protocol):
    def auctions(self) -> bool:
        """Whether to start an auction, where one is allowed."""

    def bid(self, auction: Auction) -> int | None:
        """A raise, or `None` to pass. The opening bid may not be a pass."""

    def choose(self) -> tuple[list[Card], Card | None]:
        """On winning an auction: the cards to take, and the one to remove."""


#: Seats a bot for one game, given the table, its seat and its chance.
BotMaker = Callable[[Game, int, Random], Bot]


class RandomBot:
    """Makes each decision uniformly among its legal answers."""

    def __init__(self, game: Game, seat: int, rng: Random) -> None:
        self._game, self._seat, self._rng = game, seat, rng

    def auctions(self) -> bool:
        return self._rng.random() < 0.5

    def bid(self, auction: Auction) -> int | None:
        raises = range(auction.price + 1, self._game.coins[self._seat] + 1)
        return self._rng.choice([*raises, None] if auction.price else raises)

    def choose(self) -> tuple[list[Card], Card | None]:
        take: list[Card] = []
        rest: list[Card | None] = [None]
        for card in self._game.display:
            (take if self._game.can_play(self._seat, card) and self._rng.random() < 0.5 else rest).append(
                card
            )
        return take, self._rng.choice(rest)


class HastyBot(RandomBot):
    """Only reveals, so that even a huge deck runs out quickly."""

    def auctions(self) -> bool:
        return False
