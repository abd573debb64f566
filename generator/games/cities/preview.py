"""What the preview shows of Lost Cities. The engine makes each move of a proof, and gives every figure."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.referee import read
from generator.games.cities.engine.round import DECK, CitiesMove, CitiesRound
from generator.games.expeditions.engine import standing
from generator.games.expeditions.preview import Seat, Step, card_names, scored
from generator.games.expeditions.suits import Card
from generator.messages import Message
from generator.read.fields import Field


def proof_steps(record: Any, design: CitiesDesign, ui: str) -> Iterator[Step]:
    transcript, names = read(Field(record), design), card_names(design.deck, ui)
    earlier: list[tuple[int, ...]] = []
    for number, (deal, moves) in enumerate(transcript.rounds, 1):
        round_, place = CitiesRound(transcript.design, deal), {"round": number, "rounds": transcript.length}
        lines = [Message("proofs.dealt", count=round_.rules.hand_size, seat=deal.first + 1)]
        lines += [Message("proofs.start_card", card=names[card]) for card in round_.table.shown]
        yield _step(Message("proofs.deal", **place), lines, round_, earlier)
        for move in moves:
            seat = round_.seat
            round_.make(move)
            title = Message("proofs.move", move=round_.turns, **place)
            lines = list(_moved(round_, seat, move, names))
            if round_.ending:
                lines.append(Message(f"proofs.ends_{round_.ending}"))
            step = _step(title, lines, round_, earlier)
            if round_.ending and number == transcript.length:
                lines.append(standing([seat.score for seat in step.seats], True))
            yield step._replace(actor=seat, laid=[move.card] * move.played)
        earlier.append(round_.scores())


def _moved(
    round_: CitiesRound, seat: int, move: CitiesMove, names: Mapping[Card, Message]
) -> Iterator[Message]:
    yield Message("proofs.plays" if move.played else "proofs.discards", seat=seat + 1, card=names[move.card])
    if move.source is None:
        return
    drawn = names[round_.hands[seat][-1]]
    if move.redraw:
        yield Message("proofs.redraws", first=names[round_.table.shown[-1]], card=drawn)
    else:
        yield Message("proofs.draws" if move.source == DECK else "proofs.draws_discard", card=drawn)


def _step(
    title: Message, lines: Sequence[Message], round_: CitiesRound, earlier: Sequence[tuple[int, ...]]
) -> Step:
    table, seats = round_.table, []
    for seat, hand in enumerate(round_.hands):
        before = [(Message("proofs.earlier", round=n), scores[seat]) for n, scores in enumerate(earlier, 1)]
        penalty = round_.penalty(seat)
        held = [(Message("proofs.penalty", count=len(hand)), -penalty)] if penalty else []
        score = round_.scores()[seat] + sum(points for _, points in before)
        seats.append(
            Seat(scored(round_.rules, table.expeditions[seat]), score, [*held, *before], sorted(hand))
        )
    tops = [pile[-1] for pile in table.discards.values() if pile]
    left = Message("proofs.deck_left", count=table.deck_left)
    return Step(title, lines, seats, Message("proofs.discard_tops"), tops, [left])
