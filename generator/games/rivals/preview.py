"""What the preview shows of Rivals. The engine makes each move of a proof, and gives every figure."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from generator.games.expeditions.engine import standing
from generator.games.expeditions.preview import Seat, Step, card_names, scored
from generator.games.expeditions.suits import Card
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.referee import read
from generator.games.rivals.engine.table import RivalsTable, RivalsTurn
from generator.messages import Message
from generator.read.fields import Field


def proof_steps(record: Any, design: RivalsDesign, ui: str) -> Iterator[Step]:
    start, turns = read(Field(record), design)
    game, names = start(), card_names(design.deck, ui)
    opening = Message("proofs.coins_dealt", count=game.coins[0], seat=game.seat + 1)
    yield _step(Message("proofs.setup"), [opening], game)
    for number, turn in enumerate(turns, 1):
        place = {"turn": number, "turns": len(turns)}
        if turn.bids:
            step = _step(Message("proofs.auction", **place), _auctioned(game, turn, names), game)
            yield step._replace(actor=game.seat, laid=turn.take)
        seat = game.seat
        step = _step(Message("proofs.turn", **place), _revealed(game, turn.reveal, names), game)
        yield step._replace(actor=seat)


def _auctioned(game: RivalsTable, turn: RivalsTurn, names: Mapping[Card, Message]) -> list[Message]:
    """Holds the auction. A record may leave out its last passes."""
    auction, bids, lines = game.open_auction(), iter(turn.bids), list[Message]()
    while not auction.over:
        seat, bid = auction.bidders[0] + 1, next(bids, None)
        key = "proofs.passes" if bid is None else "proofs.bids" if auction.price else "proofs.opens"
        lines.append(Message(key, seat=seat, count=bid))
        auction.bid(bid)
    game.buy(auction, turn.take, turn.remove)
    lines.append(Message("proofs.pays", seat=auction.leader + 1, count=auction.price))
    lines += [Message("proofs.takes", cards=[names[card] for card in sorted(turn.take)])] if turn.take else []
    return lines + ([Message("proofs.removes", card=names[turn.remove])] if turn.remove else [])


def _revealed(game: RivalsTable, card: Card, names: Mapping[Card, Message]) -> list[Message]:
    """Turns the card up."""
    seat, removed, coins = game.seat, len(game.removed), game.coins[0]
    game.reveal(card)
    lines = [Message("proofs.reveals", seat=seat + 1, card=names[card])]
    if len(game.removed) > removed:
        lines.append(Message("proofs.unwanted"))
    if game.deck_left in game.paydays:
        lines.append(Message("proofs.payday", count=game.coins[0] - coins))
    if game.over:
        lines += [Message("proofs.deck_out"), standing(game.scores(), True)]
    return lines


def _step(title: Message, lines: Sequence[Message], game: RivalsTable) -> Step:
    seats = [
        Seat(scored(game.rules, own), score, [(Message("proofs.coins"), coins)])
        for own, coins, score in zip(game.expeditions, game.coins, game.scores(), strict=True)
    ]
    counts = [Message("proofs.deck_left", count=game.deck_left), Message("proofs.centre", count=game.centre)]
    return Step(title, lines, seats, Message("proofs.display"), tuple(game.display), counts)
