"""A Lost Cities record: read, refereed and written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from generator.engine.contract import RECORD_FORMAT, IllegalMove, Record, Replay
from generator.games.cities.design import PRESETS, CitiesDesign
from generator.games.cities.engine.round import DECK, PLAYERS, CitiesMove, CitiesRound, Deal, shortage
from generator.games.expeditions.engine import (
    SUITS,
    check_among,
    ids,
    read_card,
    read_cards,
    refereed,
    standing,
)
from generator.messages import Message
from generator.read.fields import Field

MOST_ROUNDS = 999


@dataclass(frozen=True, kw_only=True)
class CitiesReplay(Replay):
    #: The design under the record's preset.
    design: CitiesDesign
    #: Each round that was legally dealt, after its last legal move.
    rounds: Sequence[CitiesRound]


class CitiesRecord(NamedTuple):
    #: The design under the record's preset.
    design: CitiesDesign
    #: The number of rounds that the players agreed on.
    length: int
    rounds: list[tuple[Deal, list[CitiesMove]]]


def replay(record: Field, design: CitiesDesign) -> CitiesReplay:
    transcript = read(record, design)
    rounds: list[CitiesRound] = []
    reason = _first_illegal(transcript, rounds)
    scores = tuple(sum(round_.scores()[seat] for round_ in rounds) for seat in range(PLAYERS))
    done = sum(bool(round_.ending) for round_ in rounds)
    finished = reason is None and done == transcript.length
    summary = standing(scores, finished)
    if not finished:
        summary = Message("cities.rounds_done", standing=summary, done=done, length=transcript.length)
    return CitiesReplay(
        finished=finished,
        scores=scores,
        summary=Message("engine.illegal") if reason else summary,
        reason=reason,
        design=transcript.design,
        rounds=rounds,
    )


def _first_illegal(transcript: CitiesRecord, rounds: list[CitiesRound]) -> Message | None:
    """Plays the recorded rounds, adding each to `rounds`, until one breaks a rule."""
    design = transcript.design
    for number, (deal, moves) in enumerate(transcript.rounds, 1):
        try:
            if rounds and not rounds[-1].ending:
                raise IllegalMove("cities.last_not_over", last=number - 1)
            if number > transcript.length:
                raise IllegalMove("cities.match_over", length=transcript.length)
            _check_deal(design, deal)
        except IllegalMove as illegal:
            return Message("cities.in_round", round=number, fault=illegal.message)
        round_, reason = refereed(partial(CitiesRound, design, deal), moves)
        rounds.append(round_)
        if reason:
            return Message("cities.in_round", round=number, fault=reason)
    return None


def _check_deal(design: CitiesDesign, deal: Deal) -> None:
    if reason := shortage(design):
        raise IllegalMove(reason)
    for seat, hand in enumerate(deal.hands, 1):
        if len(hand) != design.rules.hand_size:
            raise IllegalMove("cities.hand_size", seat=seat, count=len(hand), size=design.rules.hand_size)
    dealt = [*deal.hands[0], *deal.hands[1], *deal.deck]
    check_among(dealt, design.deck.cards)
    if missing := Counter(design.deck.cards) - Counter(dealt):
        raise IllegalMove("engine.not_dealt", cards=ids(missing.elements()))


def read(record: Field, design: CitiesDesign) -> CitiesRecord:
    with record.gathering() as fields:
        fields.allow(("format", "game", "rules", "match_rounds", "rounds"))
        design = design.with_rules(fields.get("rules", design.rules.preset).choice(PRESETS))
        length = fields.get("match_rounds", design.rules.rounds).number(1, MOST_ROUNDS)
        return CitiesRecord(design, length, [_round(field) for field in fields["rounds"].items()])


def written(
    design: CitiesDesign, length: int, deals: Sequence[Deal], moves: Sequence[list[CitiesMove]]
) -> Record:
    return {
        "format": RECORD_FORMAT,
        "game": design.game,
        "rules": design.rules.preset,
        **({} if length == design.rules.rounds else {"match_rounds": length}),
        "rounds": [
            {
                "first": deal.first + 1,
                "hands": [ids(hand) for hand in deal.hands],
                "deck": ids(deal.deck),
                "moves": [_written_move(move) for move in made],
            }
            for deal, made in zip(deals, moves, strict=True)
        ],
    }


def _round(field: Field) -> tuple[Deal, list[CitiesMove]]:
    field.allow(("first", "hands", "deck", "moves"))
    deal = Deal(
        field["first"].number(1, PLAYERS) - 1,
        [read_cards(hand) for hand in field["hands"].items(PLAYERS, PLAYERS)],
        read_cards(field["deck"]),
    )
    return deal, [_move(move) for move in field["moves"].items()]


def _move(field: Field) -> CitiesMove:
    field.allow(("play", "discard", "draw", "redraw"))
    played = "play" in field
    if played == ("discard" in field) and not field.has_unknown_key:
        field.mistake(Message("cities.play_or_discard"))
    return CitiesMove(
        read_card(field["play" if played else "discard"]),
        played,
        field["draw"].choice((DECK, *SUITS)) if "draw" in field else None,
        field.get("redraw", False).flag(),
    )


def _written_move(move: CitiesMove) -> Record:
    fields = {"play" if move.played else "discard": move.card.id, "draw": move.source, "redraw": move.redraw}
    return {key: value for key, value in fields.items() if value}
