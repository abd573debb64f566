"""A game as a record: writing one, and reading one back field by field."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.digits import latin_digits
from generator.engine.contract import Record
from generator.engine.record import RECORD_FORMAT, Field
from generator.games.shields.engine.game import PLAYERS, Game, Round
from generator.games.shields.engine.grid import Bitboard
from generator.games.shields.engine.moves import Move, Power
from generator.messages import Message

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
_MOVE_KEYS = ("region", "shape", "attack", "cells", "power")


class RecordedRound(NamedTuple):
    shared: Sequence[int]
    own: Sequence[int]
    #: By seat. Each holds the player's power, whenever in the round it was used.
    moves: Sequence[Move]
    reroll: int | None


def write_record(game: Game) -> Record:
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
    written: Record = {**move._asdict(), "cells": grid.names(move.cells)}
    del written["power"]
    if power := now.powers.get(seat):
        values = {**power._asdict(), "cells": grid.names(power.cells)}
        keys = ("city", *_POWER_KEYS[grid.rules.powers[power.city - 1]])
        written["power"] = {key: values[key] for key in keys}
    return written


def read_game(record: Field, grid: Bitboard) -> tuple[Game, list[RecordedRound]]:
    """The game as it was set up, and the rounds that the record says were played."""
    record.allow(("format", "game", "players", "hard", "direction_card", "setup", "rounds"))
    players = record.get("players", 1).number(PLAYERS[0], PLAYERS[-1])
    hard, direction_card = record.get("hard", False).flag(), record.get("direction_card", False).flag()
    rounds = record["rounds"].items(0, MOST_RECORDED_ROUNDS)
    if players == 1:
        game = Game(grid, 1, _dice(record["setup"], 3), hard, direction_card)
        return game, [_solo_round(field, grid) for field in rounds]
    if hard or record.get("setup", []).items():
        raise record["hard" if hard else "setup"].error(Message("shields.solo_field"))
    game = Game(grid, players, direction_card=direction_card)
    return game, [_table_round(field, grid, players) for field in rounds]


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
    region, shape, attack = (field[job].number(1, 6) for job in ("region", "shape", "attack"))
    power = _power(field["power"], grid) if "power" in field else None
    return Move(region, shape, attack, _cells(field["cells"], grid), power)


def _power(field: Field, grid: Bitboard) -> Power:
    city = field["city"].number(1, 6)
    keys = _POWER_KEYS.get(grid.rules.powers[city - 1])
    if keys is None:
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
        if name not in grid.index:
            raise cell.expected(Message("shields.a_cell", rows=grid.country.rows))
        cells.append(grid.index[name])
    return tuple(cells)
