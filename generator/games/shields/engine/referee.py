"""Records: writing one, reading one back, and replaying it as far as its first illegal move."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from generator.digits import latin_digits
from generator.engine.contract import RECORD_FORMAT, IllegalMove, Record, Replay
from generator.games.shields.design import ShieldsDesign
from generator.games.shields.engine.game import PLAYERS, SHIELDS, Round, ShieldsGame, Snapshot, snapshots
from generator.games.shields.engine.grid import Bitboard, grid_of
from generator.games.shields.engine.sheet import JOBS, Move, Power, broken
from generator.messages import Message
from generator.read.fields import Field

MOST_RECORDED_ROUNDS = 2000
#: What a record says about each power, besides its city.
_POWER_KEYS = {
    "ignore": (),
    "adjust": ("die", "by"),
    "extend": ("cells",),
    "recharge": ("target",),
    "flip": ("die",),
    "repair": ("target",),
}
_MOVE_KEYS = (*JOBS, "cells", "power")


class RecordedRound(NamedTuple):
    shared: Sequence[int]
    own: Sequence[int]
    #: By seat. Each holds the player's power, whenever in the round it was used.
    moves: Sequence[Move]
    reroll: int | None


def write_record(game: ShieldsGame) -> Record:
    head = {"format": RECORD_FORMAT, "game": "shields"}
    if game.players == 1:
        rounds = [
            {"dice": [*now.rolled, *now.own], **_write_move(game.grid, now, 0)}
            | ({"reroll": now.reroll} if now.reroll else {})
            for now in game.rounds
        ]
        return {**head, "hard": game.hard, "setup": list(game.setup), "rounds": rounds}
    rounds = [
        {
            "shared": list(now.rolled),
            "moves": [{"die": die, **_write_move(game.grid, now, seat)} for seat, die in enumerate(now.own)],
        }
        for now in game.rounds
    ]
    return {**head, "players": game.players, "direction_card": game.direction_card, "rounds": rounds}


def _write_move(grid: Bitboard, now: Round, seat: int) -> Record:
    move = now.moves[seat]
    written: Record = {**move.jobs._asdict(), "cells": grid.names(move.cells)}
    if power := now.powers.get(seat):
        values = {**power._asdict(), "cells": grid.names(power.cells)}
        keys = ("city", *_POWER_KEYS[grid.rules.powers[power.city - 1]])
        written["power"] = {key: values[key] for key in keys}
    return written


def read_game(record: Field, grid: Bitboard) -> tuple[ShieldsGame, list[RecordedRound]]:
    """The game as it was set up, and the rounds that the record says were played."""
    # How the rounds are read depends on the number of players, so the head must be right first.
    with record.gathering() as fields:
        fields.allow(("format", "game", "players", "hard", "direction_card", "setup", "rounds"))
        players = fields.get("players", 1).number(PLAYERS[0], PLAYERS[-1])
        hard, direction_card = fields.get("hard", False).flag(), fields.get("direction_card", False).flag()
        if players > 1 and (hard or fields.get("setup", []).items()):
            fields["hard" if hard else "setup"].mistake(Message("shields.solo_field"))
    with record.gathering() as fields:
        setup = _dice(fields["setup"], 3) if players == 1 else []
        rounds = [
            _solo_round(field, grid) if players == 1 else _table_round(field, grid, players)
            for field in fields["rounds"].items(0, MOST_RECORDED_ROUNDS)
        ]
    return ShieldsGame(grid, players, setup, hard, direction_card), rounds


def _solo_round(field: Field, grid: Bitboard) -> RecordedRound:
    field.allow(("dice", *_MOVE_KEYS, "reroll"))
    dice = _dice(field["dice"], 3)
    reroll = field["reroll"].number(1, 6) if "reroll" in field else None
    return RecordedRound(dice[:2], dice[2:], [_move(field, grid)], reroll)


def _table_round(field: Field, grid: Bitboard, players: int) -> RecordedRound:
    field.allow(("shared", "moves"))
    shared, moves = _dice(field["shared"], 2), field["moves"].items(players, players)
    for move in moves:
        move.allow(("die", *_MOVE_KEYS))
    own = [move["die"].number(1, 6) for move in moves]
    return RecordedRound(shared, own, [_move(move, grid) for move in moves], None)


def _dice(field: Field, count: int) -> list[int]:
    return [die.number(1, 6) for die in field.items(count, count)]


def _move(field: Field, grid: Bitboard) -> Move:
    region, shape, attack = (field[job].number(1, 6) for job in JOBS)
    power = _power(field["power"], grid) if "power" in field else None
    return Move(region, shape, attack, _cells(field["cells"], grid), power)


def _power(field: Field, grid: Bitboard) -> Power:
    city = field["city"].number(1, 6)
    keys = _POWER_KEYS.get(grid.rules.powers[city - 1])
    if keys is None or field["city"].is_mistaken:
        # A city without a power: the referee says so, whatever was tried with it.
        return Power(city)
    field.allow(("city", *keys))
    return Power(
        city,
        field["die"].number(1, 3) if "die" in keys else 0,
        field["by"].whole() if "by" in keys else 0,
        _cells(field["cells"], grid) if "cells" in keys else (),
        field["target"].number(1, 6) if "target" in keys else 0,
    )


def _cells(field: Field, grid: Bitboard) -> tuple[int, ...]:
    cells = []
    for cell in field.items():
        name = "".join(latin_digits(cell.value).split()) if isinstance(cell.value, str) else ""
        if name in grid.index:
            cells.append(grid.index[name])
        else:
            cell.expected(Message("shields.a_cell", rows=grid.country.rows))
    return tuple(cells)


@dataclass(frozen=True, kw_only=True)
class ShieldsReplay(Replay):
    """`scores` are the shields raised. Everything stands as it did after the last legal round."""

    #: `sheets[seat][N]` is that player's sheet after round N; `sheets[seat][0]` is before play.
    sheets: tuple[tuple[Snapshot, ...], ...]
    #: "shields" or "city", once the game is over.
    ending: str | None
    #: Seats from 0.
    winners: tuple[int, ...]

    def as_json(self, lang: str = "en") -> dict[str, object]:
        report = super().as_json(lang)
        if self.legal:
            winners = [seat + 1 for seat in self.winners]
            report |= {"rounds": len(self.sheets[0]) - 1, "ending": self.ending, "winners": winners}
        return report


def replay(record: Field, design: ShieldsDesign) -> ShieldsReplay:
    game, rounds = read_game(record, grid_of(design.board, design.rules))
    reason = None
    try:
        for recorded in rounds:
            _play_round(game, recorded)
    except IllegalMove as error:
        reason = Message("shields.in_round", round=game.rounds_done + 1, problem=error.message)
    sheets, played = snapshots(game), game.rounds_done
    # A round that was refused halfway may have seemed to end the game.
    finished = game.ending is not None and played == len(game.rounds)
    return ShieldsReplay(
        finished=finished,
        scores=tuple(len(stages[-1].shields) for stages in sheets),
        summary=_ending(game) if finished else Message("shields.unfinished", rounds=played),
        reason=reason,
        sheets=sheets,
        ending=game.ending if finished else None,
        winners=game.winners if finished else (),
    )


def _play_round(game: ShieldsGame, recorded: RecordedRound) -> None:
    def powers(name: str) -> dict[int, Power]:
        used = ((seat, recorded.moves[seat].power) for seat in game.seat_order())
        return {seat: power for seat, power in used if power and names[power.city - 1] == name}

    names = game.grid.rules.powers
    game.roll(recorded.shared, recorded.own)
    flips, ignores = powers("flip"), powers("ignore")
    for seat, power in flips.items():
        with _blamed(game, seat):
            game.flip(seat, power)
    for seat, move in enumerate(recorded.moves):
        with _blamed(game, seat):
            game.draw(seat, move._replace(power=None) if seat in flips or seat in ignores else move)
    # After a sixth shield no attack lands, so a reroll changes nothing and is let pass.
    if recorded.reroll and not game.ending:
        game.reroll(recorded.reroll)
    for seat, power in ignores.items():
        with _blamed(game, seat):
            game.ignore(seat, power)
    game.land_attacks()


@contextmanager
def _blamed(game: ShieldsGame, seat: int) -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        if game.players == 1:
            raise
        raise broken("by_player", player=seat + 1, problem=error.message) from error


def _ending(game: ShieldsGame) -> Message:
    rounds, winners = len(game.rounds), [seat + 1 for seat in game.winners]
    if game.players == 1:
        if game.ending == SHIELDS:
            return Message("shields.solo_won", rounds=rounds)
        return Message("shields.solo_lost", rounds=rounds, city=game.fallen[0])
    key = "shared_win" if len(winners) > 1 else "won_by_shields" if game.ending == SHIELDS else "won_by_city"
    return Message(f"shields.{key}", rounds=rounds, players=winners)
