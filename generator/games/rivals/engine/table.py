"""The rules of Rivals. Bots and the referee both play through `RivalsTable`."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.expeditions.engine import check_among, out_of_order
from generator.games.expeditions.suits import WAGER, Card
from generator.games.rivals.design import RivalsDesign
from generator.messages import Message

PLAYER_COUNTS = range(2, 5)


class RivalsTurn(NamedTuple):
    """Every turn ends by revealing a card. An auction comes before it if there are `bids`."""

    reveal: Card
    #: From the auctioneer, clockwise among those still in. `None` is a pass, as is any bid left off the end.
    bids: Sequence[int | None] = ()
    take: Sequence[Card] = ()
    remove: Card | None = None


class Auction:
    def __init__(self, coins: Sequence[int], auctioneer: int) -> None:
        self._coins = coins
        #: The seats still in, from the one that speaks next.
        self.bidders = [(auctioneer + step) % len(coins) for step in range(len(coins))]
        self.price = 0
        self.leader = auctioneer

    @property
    def over(self) -> bool:
        return len(self.bidders) == 1

    def bid(self, coins: int | None) -> None:
        """The next bidder raises to `coins`, or passes with `None`."""
        if self.over:
            raise IllegalMove("rivals.auction_over", seat=self.leader + 1)
        seat = self.bidders[0]
        if not self.price and (coins is None or coins < 1):
            raise IllegalMove("rivals.must_open")
        if coins is not None:
            if coins <= self.price:
                raise IllegalMove("rivals.must_raise", seat=seat + 1, bid=coins, price=self.price)
            if coins > self._coins[seat]:
                raise IllegalMove("rivals.cannot_pay", seat=seat + 1, bid=coins, coins=self._coins[seat])
            self.price, self.leader = coins, seat
            self.bidders.append(seat)
        del self.bidders[0]


class RivalsTable:
    """All that lies on the table, which every player sees. It does not know the order of the deck.

    A turn is `reveal`, or `open_auction`, its bids, `buy` and then `reveal`.
    """

    def __init__(self, design: RivalsDesign, wagers: Sequence[Sequence[str]], first: int = 0) -> None:
        """`wagers` has, for each seat, the suits of its starting wagers."""
        _check_setup(design, wagers)
        self.design, self.rules, self.players = design, design.rules, len(wagers)
        self.suits = tuple(suit.key for suit in design.deck.suits)
        #: For each seat, the values played in each suit.
        self.expeditions = [{suit: [WAGER] * (suit in own) for suit in self.suits} for own in wagers]
        self.coins = [0] * self.players
        self.centre = self.rules.coins
        self.display: list[Card] = []
        self.removed: list[Card] = []
        self.unseen = Counter(design.deck.cards)
        self.deck_left = self.unseen.total()
        #: The cards left in the deck when each pile but the last runs out.
        self.paydays = [
            self.deck_left - gone for gone in accumulate(pile_sizes(self.deck_left, self.rules.piles)[:-1])
        ]
        self.seat = first
        self.turns = 0
        self._share_coins()

    @property
    def over(self) -> bool:
        return not self.deck_left

    def top(self, seat: int, suit: str) -> int:
        """An expedition's last number, or `WAGER` before the first. No card below it may follow."""
        values = self.expeditions[seat][suit]
        return values[-1] if values else WAGER

    def can_play(self, seat: int, card: Card) -> bool:
        return self.rules.follows(self.top(seat, card.suit), card.value)

    def bar_to_auction(self) -> str | None:
        """The key of the message that says why the player in turn may not auction, if they may not."""
        if not self.display:
            return "rivals.empty_display"
        return None if self.coins[self.seat] else "rivals.no_coins"

    def open_auction(self) -> Auction:
        if bar := self.bar_to_auction():
            raise IllegalMove(bar)
        return Auction(self.coins, self.seat)

    def buy(self, auction: Auction, take: Sequence[Card], remove: Card | None) -> None:
        """The winner pays, lays out `take` in rising order, and becomes the player in turn."""
        seat, leaving = auction.leader, [*take, remove] if remove else take
        if lacking := Counter(leaving) - Counter(self.display):
            raise IllegalMove("rivals.not_on_display", card=next(iter(lacking)).id)
        for card in take:
            if not self.can_play(seat, card):
                rule = out_of_order(self.rules, self.top(seat, card.suit), card.value)
                raise IllegalMove("rivals.cannot_take", seat=seat + 1, card=card.id, rule=rule)
        self.coins[seat] -= auction.price
        self.centre += auction.price
        for card in leaving:
            self.display.remove(card)
        for card in sorted(take):
            self.expeditions[seat][card.suit].append(card.value)
        if remove:
            self.removed.append(remove)
        self.seat = seat

    def reveal(self, card: Card) -> None:
        if not self.unseen[card]:
            raise IllegalMove("rivals.none_left", card=card.id)
        self.unseen[card] -= 1
        self.deck_left -= 1
        wanted = any(self.can_play(seat, card) for seat in range(self.players))
        (self.display if wanted else self.removed).append(card)
        if self.deck_left in self.paydays:
            self._share_coins()
        self.turns += 1
        self.seat = (self.seat + 1) % self.players

    def make(self, turn: RivalsTurn) -> None:
        """A whole turn."""
        if self.over:
            raise IllegalMove("rivals.game_over")
        if turn.bids:
            auction = self.open_auction()
            for bid in turn.bids:
                auction.bid(bid)
            self.buy(auction, turn.take, turn.remove)
        elif turn.take or turn.remove:
            raise IllegalMove("rivals.no_auction")
        self.reveal(turn.reveal)

    def scores(self) -> tuple[int, ...]:
        return tuple(
            self.rules.points(expeditions.values()) + coins
            for expeditions, coins in zip(self.expeditions, self.coins, strict=True)
        )

    def _share_coins(self) -> None:
        each, self.centre = divmod(self.centre, self.players)
        for seat in range(self.players):
            self.coins[seat] += each


def shortage(design: RivalsDesign, players: int) -> Message | None:
    """Why the game cannot be set up for `players`, if it cannot."""
    rules, suits, cards = design.rules, len(design.deck.suits), len(design.deck.cards)
    if cards < rules.piles:
        return Message("rivals.small_deck", cards=cards, piles=rules.piles)
    if not wagers_suffice([rules.starting_wagers] * suits, players, rules.wagers_dealt):
        return Message(
            "rivals.few_wagers",
            players=players,
            count=rules.wagers_dealt,
            suits=suits,
            each=rules.starting_wagers,
        )
    if rules.coins < players:
        return Message("rivals.few_coins", coins=rules.coins, players=players)
    return None


def wagers_suffice(left: Sequence[int], players: int, dealt: int) -> bool:
    """Whether, with `left` wagers in each suit, `players` can each have `dealt` of different suits."""
    return sum(min(count, players) for count in left) >= players * dealt


def pile_sizes(cards: int, piles: int) -> list[int]:
    """As even as can be, the larger piles first."""
    return [cards // piles + (pile < cards % piles) for pile in range(piles)]


def _check_setup(design: RivalsDesign, wagers: Sequence[Sequence[str]]) -> None:
    if reason := shortage(design, len(wagers)):
        raise IllegalMove(reason)
    dealt = design.rules.wagers_dealt
    for seat, own in enumerate(wagers, 1):
        if not len(own) == len(set(own)) == dealt:
            raise IllegalMove("rivals.starting_wagers", seat=seat, count=dealt)
    check_among((Card(suit, WAGER) for own in wagers for suit in own), design.starting_wagers)
