"""The Rivals engine: games between bots, and the proof that a design can be played."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from generator.engine.contract import Engine, Outcome, Playability, Score, Settings, Terms
from generator.errors import PrintplayError
from generator.games.expeditions.engine import deck_terms, leaders, worked_score
from generator.games.expeditions.suits import Card
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.bots import (
    BotMaker,
    HastyRivalsBot,
    RandomRivalsBot,
    RivalsBot,
    SkilledRivalsBot,
)
from generator.games.rivals.engine.referee import replay, written
from generator.games.rivals.engine.table import (
    PLAYER_COUNTS,
    RivalsTable,
    RivalsTurn,
    shortage,
    wagers_suffice,
)
from generator.messages import Message

BOT_MAKERS: dict[str, BotMaker] = {"skilled": SkilledRivalsBot, "random": RandomRivalsBot}
USUAL_PLAYERS = 2
#: Every build waits for the proof. With more cards than this, its players only reveal.
_LONGEST_SKILLED_PROOF = 200


def settle(design: RivalsDesign, settings: Settings) -> Settings:
    settled = settings.checked(design.game, PLAYER_COUNTS, USUAL_PLAYERS)
    if reason := shortage(design, settled.players or USUAL_PLAYERS):
        raise PrintplayError(reason)
    return settled


def terms(design: RivalsDesign, settings: Settings) -> Terms:
    return deck_terms(design, ["finished"], ("auctions", "coins_paid", "removed", "unplayable", "bonuses"))


def play(design: RivalsDesign, settings: Settings, rng: Random, record: bool = False) -> Outcome:
    return play_game(design, [BOT_MAKERS[settings.bot]] * (settings.players or USUAL_PLAYERS), rng, record)


def prove(design: RivalsDesign) -> Playability:
    """Playable means for every number of players that the rulebook promises."""
    for players in PLAYER_COUNTS:
        if reason := shortage(design, players):
            return Playability("unplayable", reason)
    cards, most = len(design.deck.cards), PLAYER_COUNTS[-1]
    bot = SkilledRivalsBot if cards <= _LONGEST_SKILLED_PROOF else HastyRivalsBot
    reason = Message("rivals.playable", cards=cards, low=PLAYER_COUNTS[0], high=most)
    return Playability("playable", reason, play_game(design, [bot] * most, Random(0), record=True).record)


def score(design: RivalsDesign, cards: Sequence[str]) -> Score:
    return worked_score(design, cards, lambda parts: Message("rivals.footprints", footprints=parts.sum))


def dealt_wagers(design: RivalsDesign, players: int, rng: Random) -> list[list[str]]:
    """Each seat's suits. A draw that would leave later seats without different suits is made again."""
    pool, count = [card.suit for card in design.starting_wagers], design.rules.wagers_dealt
    dealt: list[list[str]] = []
    while len(dealt) < players:
        rng.shuffle(pool)
        own = list(dict.fromkeys(pool))[:count]
        left = Counter(pool) - Counter(own)
        if wagers_suffice(list(left.values()), players - len(dealt) - 1, count):
            dealt.append(own)
            pool = list(left.elements())
    return dealt


def play_game(design: RivalsDesign, makers: Sequence[BotMaker], rng: Random, record: bool) -> Outcome:
    """A game that seat 0 starts. Each turn reveals a card, so it always ends."""
    wagers, deck = dealt_wagers(design, len(makers), rng), list(design.deck.cards)
    rng.shuffle(deck)
    game = RivalsTable(design, wagers)
    bots = [make(game, seat, rng) for seat, make in enumerate(makers)]
    turns = [_turn(game, bots, card) for card in deck]
    return Outcome(
        ending="finished",
        lengths=(game.turns,),
        winners=leaders(game.scores()),
        scores=(game.scores(),),
        uses=_uses(game, turns),
        record=written(design, wagers, turns) if record else None,
    )


def _turn(game: RivalsTable, bots: Sequence[RivalsBot], top_card: Card) -> RivalsTurn:
    turn = RivalsTurn(top_card)
    if not game.bar_to_auction() and bots[game.seat].auctions():
        auction, bids = game.open_auction(), []
        while not auction.over:
            bids.append(bots[auction.bidders[0]].bid(auction))
            auction.bid(bids[-1])
        turn = RivalsTurn(top_card, bids, *bots[auction.leader].choose())
        game.buy(auction, turn.take, turn.remove)
    game.reveal(top_card)
    return turn


def _uses(game: RivalsTable, turns: Sequence[RivalsTurn]) -> dict[str, dict[str, int]]:
    prices = [max(bid or 0 for bid in turn.bids) for turn in turns if turn.bids]
    spoiled = sum(turn.remove is not None for turn in turns)
    expeditions = [values for own in game.expeditions for values in own.values()]
    return {
        "suits": Counter(card.suit for turn in turns for card in turn.take),
        "events": {
            "auctions": len(prices),
            "coins_paid": sum(prices),
            "removed": spoiled,
            "unplayable": len(game.removed) - spoiled,
            "bonuses": sum(game.rules.breakdown(values).bonus > 0 for values in expeditions),
        },
    }


ENGINE = Engine(settle, terms, play, prove, replay, score)
