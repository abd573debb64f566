"""A Rivals bot that bids what the display adds to its expected score."""

from collections import Counter
from math import exp
from random import Random

from generator.design.suits import WAGER, Card
from generator.engine.rivals.game import Auction, Game
from generator.engine.rivals.scoring import breakdown, multiplier

#: Of a player's even share of the cards to come, the part that they can expect to win and lay out.
REACH = 0.9
#: What a coin is worth, in points, at the start of a pile and at its end.
FRESH_COIN = 2.0
STALE_COIN = 0.6
#: The gain, in points, that makes a display worth auctioning.
WORTH_AUCTIONING = 3.0


class SkilledBot:
    """Values a card by its points now, less the lower cards that it would shut out."""

    def __init__(self, game: Game, seat: int, rng: Random) -> None:
        self._game, self._seat = game, seat
        self._values = sorted(set(game.design.deck.values))
        self._lots: dict[int, tuple[float, list[Card]]] = {}
        self._lots_turn = -1
        self._pile = game.deck_left / game.rules.piles

    def auctions(self) -> bool:
        gain = self._lot(self._seat)[0]
        price = max(1, self._rival_limit(list(range(self._game.players))))
        if self._limit(self._seat) < price:
            # Too dear to win; but sold now, the display cannot grow into a bargain for the richest.
            return gain >= 2 * WORTH_AUCTIONING
        return gain >= WORTH_AUCTIONING or self._game.deck_left <= self._game.players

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
        laid = self._game.expeditions[seat][card.suit]
        return self._forecast(card.suit, [*laid, card.value]) - self._forecast(card.suit, laid)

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
        game = self._game
        if self._lots_turn != game.turns:
            self._lots, self._lots_turn = {}, game.turns
        if seat not in self._lots:
            gain, take = 0.0, []
            for suit in game.suits:
                laid, top = game.expeditions[seat][suit], game.top(seat, suit)
                offered = sorted(
                    card.value for card in game.display if card.suit == suit and card.value >= top
                )
                if offered:
                    # A card below one that is taken shuts nothing out, so the best choice is the lowest few.
                    worths = [
                        self._forecast(suit, laid + offered[:count]) for count in range(len(offered) + 1)
                    ]
                    gain += max(worths) - worths[0]
                    take += [Card(suit, value) for value in offered[: worths.index(max(worths))]]
            self._lots[seat] = gain, take
        return self._lots[seat]

    def _forecast(self, suit: str, laid: list[int]) -> float:
        game, rules = self._game, self._game.rules
        now, top = breakdown(rules, laid), laid[-1] if laid else WAGER
        # The last card is never sold.
        share = REACH / game.players * (1 - 1 / game.deck_left)
        cards = footprints = 0.0
        for value in self._values:
            if value >= top:
                expected = share * game.unseen[Card(suit, value)]
                cards += expected
                footprints += expected * rules.footprints(value)
        wagers = share * game.unseen[Card(suit, WAGER)] / 2 if top == WAGER else 0.0
        lacking = rules.bonus_cards - (len(laid) - now.wagers)
        bonus = rules.bonus * _chance_of_at_least(lacking, cards)
        return (now.footprints + footprints) * (multiplier(now.wagers) + wagers) + bonus


def _chance_of_at_least(count: int, expected: float) -> float:
    """By Poisson's law, for cards that come `expected` at a time."""
    chance, term = 1.0, exp(-expected)
    for fewer in range(count):
        chance -= term
        term *= expected / (fewer + 1)
    return chance
