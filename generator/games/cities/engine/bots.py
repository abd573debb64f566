"""The Lost Cities bots. A bot is given the table and its own hand, and nothing else."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, sqrt
from random import Random
from typing import Protocol

from generator.games.cities.engine.round import DECK, OpenCards
from generator.games.expeditions.suits import WAGER, Card

# The skilled bot's weights.
#: Of the wanted cards that a player draws, the part that comes in time to be played.
IN_TIME = 0.8
#: The least that a turn is worth while cards are still to come, in cards of mean value.
LEAST_TURN_PRICE = 0.1
#: With none to come, a turn is worth just enough, in points, to prefer playing to discarding.
LAST_TURN_PRICE = 0.5
#: The gain that makes a discard better than the deck's unknown card, in cards of mean value.
PILE_GAIN = 0.6
#: How much of a discard's worth to the opponent counts against discarding it.
GIFT = 0.5
#: The chance that the opponent wants a card of a suit that they have not started.
UNSTARTED_WANT = 0.4
#: How much the freedom to leave an expedition unstarted is worth, for each point of uncertainty.
FREEDOM = 0.6


class CitiesBot(Protocol):
    def lay(self) -> tuple[Card, bool]:
        """A card of the hand, and whether to play it rather than discard it."""

    def source(self, barred: str | None) -> str:
        """`DECK` or a suit, where piles may be drawn from. `barred` is the pile just discarded to."""

    def redraws(self) -> bool:
        """Whether to give up the unplayable card just drawn."""


#: Seats a bot for one round, given the table, its seat, its hand and its chance.
BotMaker = Callable[[OpenCards, int, Sequence[Card], Random], CitiesBot]


class RandomCitiesBot:
    """Picks uniformly among legal choices, by picking among all choices until one is legal."""

    def __init__(self, table: OpenCards, seat: int, hand: Sequence[Card], rng: Random) -> None:
        self._hand, self._tops, self._discards = hand, table.tops[seat], table.discards
        self._sources = (DECK, *table.suits)
        self._rules, self._chance = table.design.rules, rng.random

    def lay(self) -> tuple[Card, bool]:
        while True:
            pick = int(self._chance() * 2 * len(self._hand))
            card = self._hand[pick >> 1]
            if pick & 1:
                return card, False
            if self._rules.follows(self._tops[card.suit], card.value):
                return card, True

    def source(self, barred: str | None) -> str:
        while True:
            source = self._sources[int(self._chance() * len(self._sources))]
            if source == DECK or (source != barred and self._discards[source]):
                return source

    def redraws(self) -> bool:
        return self._chance() < 0.5


class HastyCitiesBot(RandomCitiesBot):
    """Draws only from the deck, so that even a huge deck runs out quickly."""

    def source(self, barred: str | None) -> str:
        return DECK


class SkilledCitiesBot:
    """Forecasts each expedition from the cards held and those that may still come.

    Turns are scarce, so each card in a forecast is charged the price of a turn: the gain of the
    best card that there will be no time to play.
    """

    def __init__(self, table: OpenCards, seat: int, hand: Sequence[Card], rng: Random) -> None:
        self._table, self._seat, self._hand = table, seat, hand
        self._rules, deck = table.design.rules, table.design.deck
        self._tops, self._expeditions = table.tops[seat], table.expeditions[seat]
        self._mean_value = sum(deck.values) / len(deck.values)
        #: For each suit, how many of each value are not face up on the table.
        self._hidden = {suit: Counter(deck.values) for suit in table.suits}
        self._shown = self._taken = 0
        # Draws from piles are rationed, or two bots could trade discards for ever: each card is
        # fetched once for a started expedition, and only a few other draws put off the end.
        self._fetched: set[Card] = set()
        self._delays_left = self._rules.hand_size
        self._held: dict[str, list[int]] = {}
        self._coming: dict[str, list[tuple[int, float]]] = {}
        self._turn_price = 0.0
        #: Whether the hand holds more cards to play than there are turns left.
        self._pressed = False

    def lay(self) -> tuple[Card, bool]:
        self._look(self._turns_left(before_laying=True))
        options: list[tuple[float, Card, bool]] = []
        for suit, held in self._held.items():
            if not held:
                continue
            laid = self._expeditions[suit]
            now = self._forecast(suit, laid, held)
            for value in dict.fromkeys(held):
                card, rest = Card(suit, value), list(held)
                rest.remove(value)
                kept = now
                if self._rules.follows(self._tops[suit], value):
                    options.append((self._forecast(suit, [*laid, value], rest) - now, card, True))
                    kept = self._forecast(suit, laid, rest)
                options.append((kept - now - self._gift(card), card, False))
        _, card, played = max(options, key=lambda option: option[0])
        return card, played

    def source(self, barred: str | None) -> str:
        self._look(self._turns_left(before_laying=False))
        gains = {}
        for suit, pile in self._table.discards.items():
            if pile and suit != barred:
                laid, held = self._expeditions[suit], self._held[suit]
                more = sorted([*held, pile[-1].value])
                gains[suit] = self._forecast(suit, laid, more) - self._forecast(suit, laid, held)
        if not gains:
            return DECK
        best = max(gains, key=gains.__getitem__)
        card = self._table.discards[best][-1]
        wanted = gains[best] > PILE_GAIN * self._mean_value
        if wanted and self._expeditions[best] and card not in self._fetched:
            self._fetched.add(card)
            return best
        if self._delays_left and (wanted or self._pressed):
            self._delays_left -= 1
            return best
        return DECK

    def redraws(self) -> bool:
        return not self._pressed

    def _turns_left(self, before_laying: bool) -> int:
        if self._rules.round_end == "last-draw":
            return (self._table.deck_left + 1) // 2 if before_laying else (self._table.deck_left - 1) // 2
        return self._table.deck_left // 2 + self._rules.hand_size

    def _look(self, turns: int) -> None:
        """Count the cards, and price a turn when `turns` are left."""
        table = self._table
        for cards, change in ((table.shown[self._shown :], -1), (table.taken[self._taken :], 1)):
            for suit, value in cards:
                self._hidden[suit][value] += change
        self._shown, self._taken = len(table.shown), len(table.taken)
        self._held = {suit: [] for suit in table.suits}
        for suit, value in sorted(self._hand):
            self._held[suit].append(value)
        draws = min(table.deck_left // 2, max(0, turns - 1))
        chance = draws / (table.deck_left + self._rules.hand_size)
        plays: list[tuple[float, float]] = []
        sure_plays = 0
        for suit, held in self._held.items():
            laid, top = self._expeditions[suit], self._tops[suit]
            self._coming[suit] = [
                (value, IN_TIME * (1 - (1 - chance) ** count))
                for value, count in self._hidden[suit].items()
                if value > top and count and value not in held
            ]
            if laid:
                times = self._rules.multiplier(laid.count(WAGER))
                sure = [(value, 1.0) for value in set(held) if value > top]
                sure_plays += len(sure)
                plays += [(value * times, odds) for value, odds in sure + self._coming[suit]]
        self._pressed = sure_plays > turns
        self._turn_price = LEAST_TURN_PRICE * self._mean_value if draws else LAST_TURN_PRICE
        room = float(turns)
        for gain, odds in sorted(plays, reverse=True):
            room -= odds
            if room <= 0:
                self._turn_price = max(self._turn_price, gain)
                break

    def _forecast(self, suit: str, laid: list[int], held: list[int]) -> float:
        """The expected score of an expedition, less the price of the turns that it will take."""
        top = laid[-1] if laid else WAGER
        price, wagers = self._turn_price, laid.count(WAGER)
        cards = [(value, 1.0) for value in dict.fromkeys(held) if value > top]
        cards += [(value, odds) for value, odds in self._coming[suit] if value > top]
        outcomes = []
        for more in range(held.count(WAGER) + 1 if top == WAGER else 1):
            times = self._rules.multiplier(wagers + more)
            worth = (sum(laid) - self._rules.expedition_cost) * times - more * price
            length, variance = float(len(laid) + more), 0.0
            for value, odds in cards:
                if (gain := value * times - price) > 0:
                    worth += odds * gain
                    length += odds
                    variance += odds * (1 - odds) * gain * gain
            worth += self._rules.bonus * _rising((length - self._rules.bonus_cards + 0.5) * 2)
            if not laid:
                # It need never be started, so it is worth a little even when the forecast is poor.
                doubt = FREEDOM * sqrt(variance)
                worth = (worth + sqrt(worth * worth + doubt * doubt)) / 2
            outcomes.append(worth)
        return max(outcomes)

    def _gift(self, card: Card) -> float:
        """What a discard may hand to the opponent."""
        table, other = self._table, 1 - self._seat
        if not (
            self._rules.draw_from_discards and self._rules.follows(table.tops[other][card.suit], card.value)
        ):
            return 0.0
        laid = table.expeditions[other][card.suit]
        times = self._rules.multiplier(laid.count(WAGER)) if laid else UNSTARTED_WANT
        return GIFT * times * (card.value or self._mean_value / 2)


def _rising(lead: float) -> float:
    """A chance that rises smoothly from 0 to 1 as `lead` passes 0."""
    return 1 / (1 + exp(min(50.0, -lead)))
