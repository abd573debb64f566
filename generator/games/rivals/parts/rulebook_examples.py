"""The worked examples of the Rivals rulebook, each played out by the engine."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from generator.engine.contract import IllegalMove
from generator.games.expeditions.rulebook_examples import LONGEST_SHOWN, spread
from generator.games.expeditions.suits import WAGER, Card, Suit
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import PLAYER_COUNTS, Auction, Game, shortage
from generator.games.rivals.engine.match import dealt_wagers
from generator.games.rivals.engine.scoring import final_score

_SEED = 2
#: By the number of players: from the auctioneer on, with `None` for a pass.
_BIDS = {2: (1, 2, 3, 4, None), 3: (1, 2, None, 3, 5, None)}
_FIRST_BIDS = {2: (1, 2, None), 3: (1, 2, None, None)}
_COINS_LEFT = 5
_COINS_PAID = 23


class Share(NamedTuple):
    """Coins that are shared among the players."""

    coins: int
    players: int
    each: int
    left: int


class WorkedAuction(NamedTuple):
    #: Each seat that speaks, with its bid.
    bids: Sequence[tuple[int, int | None]]
    display: Sequence[Card]
    taken: Sequence[Card]
    removed: Card
    winner: int
    price: int
    #: The seat whose turn follows.
    next: int


class FirstTurns(NamedTuple):
    """Two cards are revealed, and then auctioned."""

    #: Each seat that reveals, with its card.
    reveals: Sequence[tuple[int, Card]]
    bids: Sequence[tuple[int, int | None]]
    winner: int
    price: int
    #: The winner's expeditions that took the cards, by suit.
    expeditions: Sequence[tuple[str, Sequence[int]]]
    next: int


class Tableau(NamedTuple):
    expeditions: Sequence[tuple[str, tuple[int, ...]]]
    coins: int
    subtotal: int
    total: int


def share(coins: int, players: int) -> Share:
    return Share(coins, players, *divmod(coins, players))


def player_counts(design: RivalsDesign) -> list[int]:
    """Those that the pieces suffice for, or all if they suffice for none."""
    return [count for count in PLAYER_COUNTS if not shortage(design, count)] or list(PLAYER_COUNTS)


def new_game(design: RivalsDesign) -> Game | None:
    """For three players if it can be, else for two."""
    players = next((count for count in (3, 2) if not shortage(design, count)), None)
    return Game(design, dealt_wagers(design, players, Random(_SEED))) if players else None


def may_follow(design: RivalsDesign, suit: Suit, laid: Sequence[int], value: int) -> bool:
    """Only for a design that `new_game` can set up."""
    game = new_game(design)
    assert game
    game.expeditions[0][suit.key] = list(laid)
    return game.can_play(0, Card(suit.key, value))


def payday_example(design: RivalsDesign) -> Share | None:
    game = new_game(design)
    return share(min(_COINS_PAID, design.rules.coins), game.players) if game else None


def first_turns_example(design: RivalsDesign) -> FirstTurns | None:
    if not (game := new_game(design)):
        return None
    # The second bidder wins, and the first card suits a starting wager of theirs.
    own = game.expeditions[3 % game.players]
    suits = sorted(game.suits, key=lambda suit: not own[suit])
    low, middle = (spread(design.deck.values, 1, along)[0] for along in (0.15, 0.5))
    cards, reveals = [Card(suits[0], low), Card(suits[-1], middle)], []
    try:
        for card in cards:
            reveals.append((game.seat, card))
            game.reveal(card)
        auction = game.open_auction()
        bids = _bidding(auction, _FIRST_BIDS[game.players])
        game.buy(auction, cards, None)
        game.reveal(next(game.unseen.elements(), cards[0]))
    except IllegalMove:
        # The design has too few coins or cards for such a start.
        return None
    won = {card.suit: game.expeditions[auction.leader][card.suit] for card in cards}
    if any(len(values) > 2 for values in won.values()):
        return None
    return FirstTurns(reveals, bids, auction.leader, auction.price, list(won.items()), game.seat)


def _bidding(auction: Auction, bids: Sequence[int | None]) -> list[tuple[int, int | None]]:
    """Makes the bids, and gives each with its seat."""
    spoken = []
    for bid in bids:
        spoken.append((auction.bidders[0], bid))
        auction.bid(bid)
    return spoken


def auction_example(design: RivalsDesign) -> WorkedAuction | None:
    game, deck = new_game(design), design.deck
    if not game:
        return None
    first, second, third = (deck.suits[place % len(deck.suits)].key for place in (0, 1, -1))
    low, high = (spread(deck.values, 1, along)[0] for along in (0.15, 0.9))
    wanted = [Card(first, low), Card(second, WAGER), Card(second, low), Card(third, high), Card(first, high)]
    try:
        for card in dict.fromkeys(card for card in wanted if game.unseen[card]):
            game.reveal(card)
        display, game.seat = list(game.display), 0
        auction = game.open_auction()
        bids = _bidding(auction, _BIDS[game.players])
        if len(display) < 3:
            return None
        taken, removed = display[:-2], display[-2]
        game.buy(auction, taken, removed)
        game.reveal(next(game.unseen.elements(), removed))
    except IllegalMove:
        # The design has too few coins or cards for such an auction.
        return None
    return WorkedAuction(bids, display, taken, removed, auction.leader, auction.price, game.seat)


def tableau_example(design: RivalsDesign) -> Tableau:
    """A long expedition, a short one with a wager, and one without."""
    deck, rules = design.deck, design.rules
    one, two = ((WAGER,) * min(count, design.most_wagers) for count in (1, 2))
    # Without wagers in the deck, a player has only those that were dealt.
    later = one if deck.wagers else ()
    columns = (
        two + spread(deck.values, min(rules.bonus_cards + 1, LONGEST_SHOWN - len(two))),
        later + spread(deck.values, 3, 0.15, 0.85),
        deck.values[:2] + spread(deck.values[2:], 1, 0.7) if deck.values[2:] else deck.values,
    )
    expeditions = [
        (suit.key, values) for suit, values in zip(deck.suits[::-1], columns, strict=False) if values
    ]
    laid, coins = [values for _, values in expeditions], min(_COINS_LEFT, rules.coins)
    return Tableau(expeditions, coins, final_score(rules, laid, 0), final_score(rules, laid, coins))
