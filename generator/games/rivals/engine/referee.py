"""A Rivals record: read, refereed and written. It names each card as it is revealed, so it needs no deck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from generator.engine.contract import RECORD_FORMAT, IllegalMove, Record, Replay
from generator.games.expeditions.engine import SUITS, ids, read_card, read_cards, refereed, standing
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.table import PLAYER_COUNTS, RivalsTable, RivalsTurn
from generator.messages import Message
from generator.read.fields import Field, plain_key, whole_number

PASS = "pass"


@dataclass(frozen=True, kw_only=True)
class RivalsReplay(Replay):
    #: After the last legal move. There is none if the setup itself is illegal.
    table: RivalsTable | None = None


def replay(record: Field, design: RivalsDesign) -> RivalsReplay:
    (start, turns), illegal = read(record, design), Message("engine.illegal")
    try:
        game, reason = refereed(start, turns)
    except IllegalMove as error:
        in_setup = Message("rivals.in_setup", fault=error.message)
        return RivalsReplay(finished=False, scores=(), summary=illegal, reason=in_setup)
    return RivalsReplay(
        finished=reason is None and game.over,
        scores=game.scores(),
        summary=illegal if reason else standing(game.scores(), game.over),
        reason=reason,
        table=game,
    )


def read(record: Field, design: RivalsDesign) -> tuple[Callable[[], RivalsTable], list[RivalsTurn]]:
    """What sets the table as the record has it, and the turns that the record says were played."""
    with record.gathering() as fields:
        fields.allow(("format", "game", "first", "wagers", "moves"))
        seats = fields["wagers"].items(PLAYER_COUNTS[0], PLAYER_COUNTS[-1])
        wagers = [[suit.choice(SUITS) for suit in own.items()] for own in seats]
        first = fields.get("first", 1).number(1, len(seats) or PLAYER_COUNTS[-1]) - 1
        return partial(RivalsTable, design, wagers, first), [_turn(move) for move in fields["moves"].items()]


def written(design: RivalsDesign, wagers: list[list[str]], turns: Sequence[RivalsTurn]) -> Record:
    moves = [_written_turn(turn) for turn in turns]
    return {"format": RECORD_FORMAT, "game": design.game, "first": 1, "wagers": wagers, "moves": moves}


def _turn(field: Field) -> RivalsTurn:
    field.allow(("bids", "take", "remove", "reveal"))
    return RivalsTurn(
        read_card(field["reveal"]),
        [_bid(bid) for bid in field["bids"].items(1)] if "bids" in field else (),
        read_cards(field.get("take", [])),
        read_card(field["remove"]) if "remove" in field else None,
    )


def _bid(field: Field) -> int | None:
    coins = whole_number(field.value)
    if coins is None and not (isinstance(field.value, str) and plain_key(field.value) == PASS):
        field.expected(Message("rivals.a_bid"))
    return coins


def _written_turn(turn: RivalsTurn) -> Record:
    fields = {
        "bids": [bid or PASS for bid in turn.bids],
        "take": ids(turn.take),
        "remove": turn.remove and turn.remove.id,
        "reveal": turn.reveal.id,
    }
    return {key: value for key, value in fields.items() if value}
