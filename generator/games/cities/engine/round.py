"""The rules of a round of Lost Cities. Bots and the referee both play through `CitiesRound`."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.cities.design import CitiesDesign
from generator.games.expeditions.engine import out_of_order, suit_name
from generator.games.expeditions.suits import WAGER, Card
from generator.messages import Message

PLAYERS = 2
#: The source of a draw that is not a suit's discard pile.
DECK = "deck"


class Deal(NamedTuple):
    #: The seat that starts, 0 or 1.
    first: int
    hands: Sequence[Sequence[Card]]
    #: Top card first, before any start card is turned up.
    deck: Sequence[Card]


class CitiesMove(NamedTuple):
    card: Card
    #: Whether the card goes to the expedition, and not to the discard pile.
    played: bool
    #: `DECK`, a suit, or `None` once the deck is empty.
    source: str | None
    redraw: bool = False


class OpenCards:
    """What both players can see. It holds no hand, and not the order of the deck."""

    def __init__(self, design: CitiesDesign, deck_left: int) -> None:
        self.design = design
        self.suits = tuple(suit.key for suit in design.deck.suits)
        self.deck_left = deck_left
        #: For each seat, the values played in each suit.
        self.expeditions: list[dict[str, list[int]]] = [
            {suit: [] for suit in self.suits} for _ in range(PLAYERS)
        ]
        #: For each seat, each suit's last number, or `WAGER` before the first.
        self.tops = [dict.fromkeys(self.suits, WAGER) for _ in range(PLAYERS)]
        self.discards: dict[str, list[Card]] = {suit: [] for suit in self.suits}
        #: Each card as it was laid face up, and each as it was taken back from a pile.
        self.shown: list[Card] = []
        self.taken: list[Card] = []


class CitiesRound:
    """A turn is `lay`, then `draw` and perhaps `redraw` while the deck lasts, then `end_turn`.

    A step that breaks a rule raises `IllegalMove` and changes nothing.
    """

    def __init__(self, design: CitiesDesign, deal: Deal) -> None:
        self.rules = design.rules
        self.deal = deal
        self.table = OpenCards(design, len(deal.deck))
        self.hands = [list(hand) for hand in deal.hands]
        self.seat = deal.first
        self.turns = 0
        #: `last_draw`, `empty_hand` or `two_discards`, once the round is over.
        self.ending: str | None = None
        #: The cards not yet drawn, top card last.
        self.deck = list(reversed(deal.deck))
        self._discarded_suit: str | None = None
        self._source: str | None = None
        self._closing_discards = 0
        if self.rules.start_card:
            self._discard(self._from_deck())

    def lay(self, card: Card, played: bool) -> None:
        hand, table, suit = self.hands[self.seat], self.table, card.suit
        try:
            place = hand.index(card)
        except ValueError:
            raise IllegalMove("cities.not_in_hand", card=card.id) from None
        if played:
            tops = table.tops[self.seat]
            if not self.rules.follows(tops[suit], card.value):
                rule = out_of_order(self.rules, tops[suit], card.value)
                raise IllegalMove("engine.cannot_play", card=card.id, rule=rule)
            tops[suit] = card.value
            table.expeditions[self.seat][suit].append(card.value)
            table.shown.append(card)
            self._discarded_suit = None
        else:
            self._discard(card)
            self._discarded_suit = suit
        del hand[place]

    def draw(self, source: str) -> None:
        if not self.deck:
            raise IllegalMove("cities.no_more_draws")
        if source == DECK:
            card = self._from_deck()
        elif not self.rules.draw_from_discards:
            raise IllegalMove("cities.deck_only")
        elif source == self._discarded_suit:
            raise IllegalMove("cities.just_discarded")
        elif pile := self.table.discards.get(source):
            card = pile.pop()
            self.table.taken.append(card)
        else:
            raise IllegalMove("cities.empty_pile", suit=suit_name(source))
        self.hands[self.seat].append(card)
        self._source = source

    def bar_to_redraw(self) -> str | None:
        """The key of the message that says why the card just drawn must be kept, if it must."""
        if not self.rules.redraw:
            return "cities.no_redraws"
        if not self.deck:
            return "cities.redraw_empty"
        if self._source != DECK:
            return "cities.redraw_source"
        card, tops = self.hands[self.seat][-1], self.table.tops[self.seat]
        return "cities.redraw_playable" if self.rules.follows(tops[card.suit], card.value) else None

    def redraw(self) -> None:
        if bar := self.bar_to_redraw():
            raise IllegalMove(bar)
        hand = self.hands[self.seat]
        self._discard(hand.pop())
        hand.append(self._from_deck())
        self._source = "redraw"

    def end_turn(self) -> None:
        if self._source is not None:
            self._source = None
            if not self.deck and self.rules.round_end == "last-draw":
                self.ending = "last_draw"
        elif self.deck:
            raise IllegalMove("cities.must_draw")
        else:
            self._closing_discards = self._closing_discards + 1 if self._discarded_suit else 0
            if not self.hands[self.seat]:
                self.ending = "empty_hand"
            elif self._closing_discards == PLAYERS:
                self.ending = "two_discards"
        self.turns += 1
        self.seat = 1 - self.seat

    def make(self, move: CitiesMove) -> None:
        """A whole turn."""
        if self.ending:
            raise IllegalMove("cities.round_over", ending=Message(f"cities.{self.ending}"))
        self.lay(move.card, move.played)
        if move.source is not None:
            self.draw(move.source)
        if move.redraw:
            self.redraw()
        self.end_turn()

    def penalty(self, seat: int) -> int:
        """What the cards in a hand cost, which is nothing until the round is over."""
        return self.rules.hand_penalty * len(self.hands[seat]) if self.ending else 0

    def scores(self) -> tuple[int, ...]:
        seats = enumerate(self.table.expeditions)
        return tuple(self.rules.points(own.values()) - self.penalty(seat) for seat, own in seats)

    def _from_deck(self) -> Card:
        self.table.deck_left -= 1
        return self.deck.pop()

    def _discard(self, card: Card) -> None:
        self.table.discards[card.suit].append(card)
        self.table.shown.append(card)


def shortage(design: CitiesDesign) -> Message | None:
    """Why the deck does not suffice for the deal, if it does not."""
    rules, deck = design.rules, design.deck
    # A round that ends on the last draw needs a card to draw.
    needed = PLAYERS * rules.hand_size + rules.start_card + (rules.round_end == "last-draw")
    cards = len(deck.cards)
    if cards >= needed:
        return None
    return Message("cities.small_deck", cards=cards, hand=rules.hand_size, needed=needed)
