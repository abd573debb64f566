"""The Rivals bots. A bot is given the table, which does not know the order of the deck."""

from collections import Counter
from collections.abc import Callable
from math import exp
from random import Random
from typing import Protocol

from generator.games.expeditions.suits import WAGER, Card
from generator.games.rivals.engine.table import Auction, RivalsTable

# The skilled bot's weights.
#: Of a player's even share of the cards to come, the part that they can expect to win and lay out.
REACH = 0.9
#: Of the wagers to come, the part that comes before an expedition's first number.
WAGERS_IN_TIME = 0.5
#: What a coin is worth, in points, at the start of a pile and at its end.
FRESH_COIN = 2.0
STALE_COIN = 0.6
#: The gain, in points, that makes a display worth auctioning.
WORTH_AUCTIONING = 3.0


class RivalsBot(Protocol):
    def auctions(self) -> bool:
        """Whether to start an auction, where one is allowed."""

    def bid(self, auction: Auction) -> int | None:
        """A raise, or `None` to pass. The opening bid may not be a pass."""

    def choose(self) -> tuple[list[Card], Card | None]:
        """On winning an auction: the cards to take, and the one to remove."""


#: Seats a bot for one game, given the table, its seat and its chance.
BotMaker = Callable[[RivalsTable, int, Random], RivalsBot]


class RandomRivalsBot:
    """Makes each decision uniformly among its legal answers."""

    def __init__(self, game: RivalsTable, seat: int, rng: Random) -> None:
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
            is_taken = self._game.can_play(self._seat, card) and self._rng.random() < 0.5
            (take if is_taken else rest).append(card)
        return take, self._rng.choice(rest)


class HastyRivalsBot(RandomRivalsBot):
    """Only reveals, so that even a huge deck runs out quickly."""

    def auctions(self) -> bool:
        return False


class SkilledRivalsBot:
    """Values a card by its points now, less the lower cards that it would shut out."""

    def __init__(self, game: RivalsTable, seat: int, rng: Random) -> None:
        self._game, self._seat = game, seat
        falling = game.design.deck.numbers[::-1]
        self._numbers = {suit: [Card(suit, value) for value in falling] for suit in game.suits}
        self._offered: dict[str, list[tuple[Card, int]]] = {}
        self._lots: dict[int, tuple[float, list[Card]]] = {}
        self._looked = -1
        self._pile = game.deck_left / game.rules.piles

    def auctions(self) -> bool:
        gain = self._lot(self._seat)[0]
        if gain < WORTH_AUCTIONING and self._game.deck_left > self._game.players:
            return False
        price = max(1, self._rival_limit(list(range(self._game.players))))
        # A rich display that is too dear to win is sold all the same, before it grows into a bargain.
        return self._limit(self._seat) >= price or gain >= 2 * WORTH_AUCTIONING

    def bid(self, auction: Auction) -> int | None:
        limit = self._limit(self._seat)
        if auction.price >= limit:
            return None if auction.price else 1
        # Jumping to the most that any rival will pay leaves them no raise.
        return min(limit, max(auction.price + 1, self._rival_limit(auction.bidders)))

    def choose(self) -> tuple[list[Card], Card | None]:
        take = self._lot(self._seat)[1]
        rest = Counter(self._game.display) - Counter(take)
        rivals = [seat for seat in range(self._game.players) if seat != self._seat]
        threats = {card: max(self._points(seat, card) for seat in rivals) for card in rest}
        worst = max(threats, key=threats.__getitem__, default=None)
        return take, worst if worst and threats[worst] > 0 else None

    def _points(self, seat: int, card: Card) -> float:
        if not self._game.can_play(seat, card):
            return 0.0
        before, after = self._forecasts(seat, card.suit, [(card, 1)])
        return after - before

    def _rival_limit(self, seats: list[int]) -> int:
        return max(self._limit(seat) for seat in seats if seat != self._seat)

    def _limit(self, seat: int) -> int:
        """The most that the display is worth to `seat`, in coins that it has."""
        game = self._game
        payday = next((left for left in game.paydays if left < game.deck_left), 0)
        to_come = min(1.0, (game.deck_left - payday - 1) / self._pile)
        # After the last payday a coin kept is a point.
        stale = STALE_COIN if payday else 1.0
        return max(
            0, min(game.coins[seat], int(self._lot(seat)[0] / (stale + (FRESH_COIN - stale) * to_come)))
        )

    def _lot(self, seat: int) -> tuple[float, list[Card]]:
        """The most that `seat` can gain from the display, and the cards that gain it."""
        self._look()
        if seat not in self._lots:
            gain = 0.0
            take: list[Card] = []
            for suit, cards in self._offered.items():
                offered = [(card, count) for card, count in cards if self._game.can_play(seat, card)]
                if not offered:
                    continue
                # A card below one that is taken shuts nothing out, so the best choice is the lowest few.
                worths = self._forecasts(seat, suit, offered)
                gain += max(worths) - worths[0]
                for card, count in offered[: worths.index(max(worths))]:
                    take += [card] * count
            self._lots[seat] = gain, take
        return self._lots[seat]

    def _look(self) -> None:
        """Sort the display, once a turn."""
        if self._looked != self._game.turns:
            self._lots, self._offered, self._looked = {}, {}, self._game.turns
            for card, count in sorted(Counter(self._game.display).items()):
                self._offered.setdefault(card.suit, []).append((card, count))

    def _forecasts(self, seat: int, suit: str, offered: list[tuple[Card, int]]) -> list[float]:
        """An expedition's expected score as it stands, then after each of the rising `offered` cards."""
        game, rules = self._game, self._game.rules
        laid = game.expeditions[seat][suit]
        now = rules.breakdown(laid)
        footprints, wagers, numbers = float(now.sum), now.wagers, len(laid) - now.wagers
        # The last card is never sold.
        share = REACH / game.players * (1 - 1 / game.deck_left)
        coming = [(card.value, share * game.unseen[card]) for card in self._numbers[suit]]
        cards_to_come = sum(expected for _, expected in coming)
        footprints += sum(expected * rules.footprints(value) for value, expected in coming)
        worths = []
        for (_, top), count in [(Card(suit, game.top(seat, suit)), 0), *offered]:
            while coming and coming[-1][0] < top:
                value, expected = coming.pop()
                cards_to_come -= expected
                footprints -= expected * rules.footprints(value)
            footprints += count * rules.footprints(top)
            times: float = rules.multiplier(wagers)
            if top == WAGER:
                wagers += count
                times = rules.multiplier(wagers) + share * game.unseen[Card(suit, WAGER)] * WAGERS_IN_TIME
            else:
                numbers += count
            bonus = rules.bonus * _chance_of_at_least(rules.bonus_cards - numbers, cards_to_come)
            worths.append(footprints * times + bonus)
        return worths


def _chance_of_at_least(count: int, expected: float) -> float:
    """By Poisson's law, for cards that come `expected` at a time."""
    chance, term = 1.0, exp(-expected)
    for fewer in range(count):
        chance -= term
        term *= expected / (fewer + 1)
    return chance
