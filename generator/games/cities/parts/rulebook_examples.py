"""The worked examples of the Lost Cities rulebook, each played out by the engine."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.match import dealt
from generator.games.cities.engine.round import DECK, Deal, Move, Round, shortage
from generator.games.cities.engine.scoring import round_score
from generator.games.expeditions.rulebook_examples import LONGEST_SHOWN, spread
from generator.games.expeditions.suits import WAGER, Card

_SEED = 4
_CARDS_LEFT_IN_HAND = 3


class Turn(NamedTuple):
    """A play, and then a draw of a card that is too low to follow it."""

    played: Card
    drawn: Card
    #: The card drawn in its place, if the rules allow that.
    redrawn: Card | None


class FirstTurn(NamedTuple):
    seat: int
    card: Card
    #: The expedition that the card then ends, or nothing if it was discarded.
    expedition: tuple[int, ...]
    #: The discard that was drawn, if the draw was not from the deck.
    taken: Card | None


class Tableau(NamedTuple):
    expeditions: Sequence[tuple[str, tuple[int, ...]]]
    in_hand: int
    subtotal: int
    total: int


def dealt_round(design: CitiesDesign) -> Round | None:
    return None if shortage(design) else Round(design, dealt(design, design.deck.cards, 0, Random(_SEED)))


def first_turns_example(design: CitiesDesign) -> list[FirstTurn]:
    """One player starts an expedition and adds to it. The other discards, and then starts one too."""
    deck, rules = design.deck, design.rules
    ours, spare, theirs = (deck.suits[place % len(deck.suits)].key for place in (-1, 1, 0))
    low, middle = (spread(deck.numbers, 1, along)[0] for along in (0.1, 0.3))
    moves = [
        Move(Card(ours, WAGER if deck.wagers else low), True, DECK),
        Move(Card(spare, low), False, DECK),
        Move(Card(ours, low if deck.wagers else middle), True, spare if rules.draw_from_discards else DECK),
        Move(Card(theirs, middle), True, DECK),
    ]
    cards = [move.card for move in moves]
    rest, others = list((Counter(deck.cards) - Counter(cards)).elements()), rules.hand_size - 2
    if others < 0 or len(rest) + len(cards) > len(deck.cards):
        return []
    hands = [*cards[::2], *rest[:others]], [*cards[1::2], *rest[others : 2 * others]]
    if len(pile := rest[2 * others :]) <= len(moves):
        return []
    round_, turns = Round(design, Deal(0, hands, pile)), []
    for move in moves:
        seat = round_.seat
        try:
            round_.make(move)
        except IllegalMove:
            # The deck has too few different numbers for such a start.
            return []
        laid = tuple(round_.table.expeditions[seat][move.card.suit]) if move.played else ()
        turns.append(
            FirstTurn(seat, move.card, laid, None if move.source == DECK else round_.hands[seat][-1])
        )
    return turns


def turn_example(design: CitiesDesign) -> Turn | None:
    suits, numbers = design.deck.suits, design.deck.numbers
    suit, size = suits[1 % len(suits)].key, design.rules.hand_size
    staged = [Card(suit, value) for value in spread(numbers, 2, 0.15, 0.5)]
    staged.append(Card(suits[-1].key, numbers[-1]))
    rest = list((Counter(design.deck.cards) - Counter(staged)).elements())
    if len(set(staged)) < 3 or len(rest) < 2 * size:
        return None
    drawn, played, spare = staged
    hands = [played, *rest[: size - 1]], rest[size - 1 : 2 * size - 1]
    start = rest[2 * size - 1 :][: design.rules.start_card]
    round_ = Round(design, Deal(0, hands, [*start, drawn, spare, *rest[2 * size - 1 + len(start) :]]))
    round_.lay(played, played=True)
    round_.draw(DECK)
    if round_.bar_to_redraw():
        return Turn(played, drawn, None)
    round_.redraw()
    return Turn(played, drawn, round_.hands[0][-1])


def tableau_example(design: CitiesDesign) -> Tableau:
    """A long expedition, a short one, a wager that falls short, and a wager alone."""
    deck, rules = design.deck, design.rules
    numbers, one, two = (
        deck.numbers,
        (WAGER,) * min(1, deck.wagers),
        (WAGER,) * min(2, deck.wagers),
    )
    columns = (
        two + spread(numbers, max(1, min(rules.bonus_cards, LONGEST_SHOWN) - len(two))),
        spread(numbers, 3, 0.4, 1),
        one + spread(numbers, 3, 0.1, 0.6),
        one,
    )
    expeditions = [
        (suit.key, values) for suit, values in zip(deck.suits[::-1], columns, strict=False) if values
    ]
    # A round that ends on a draw leaves a full hand.
    in_hand = rules.hand_size if rules.round_end == "last-draw" else min(_CARDS_LEFT_IN_HAND, rules.hand_size)
    laid = [values for _, values in expeditions]
    return Tableau(expeditions, in_hand, round_score(rules, laid, 0), round_score(rules, laid, in_hand))
