"""A game round by round, in the sheet's own numbers and cell names, for those who draw it."""

from dataclasses import dataclass

from generator.games.shields.engine.game import Game
from generator.games.shields.engine.grid import members
from generator.games.shields.engine.moves import adjusted
from generator.games.shields.engine.sheet import Sheet


@dataclass(frozen=True)
class Turn:
    """What one player did in one round, and what was done to them."""

    #: The two shared dice and the player's own: as rolled, then as any powers left them.
    rolled: tuple[int, ...]
    dice: tuple[int, ...]
    region: int
    shape: int
    attack: int
    #: The cells of the shape; none if it fitted nowhere.
    cells: tuple[str, ...]
    #: The cells hatched by the power `extend`.
    extra_cells: tuple[str, ...]
    #: The power used, one of `POWERS`.
    power: str | None
    reroll: int | None
    #: The seat attacked, from 0.
    victim: int
    #: The region of this sheet where an attack filled a box or destroyed the city.
    hit: int | None

    @property
    def jobs(self) -> tuple[int, int, int]:
        return self.region, self.shape, self.attack


@dataclass(frozen=True)
class Snapshot:
    """One player's sheet after a round. Regions, pillars, shields and cities are numbered 1 to 6."""

    #: 0 before play, when there is no `turn`.
    round: int
    turn: Turn | None
    hatched: tuple[str, ...]
    #: The number of filled boxes in regions 1 to 6, including any that are printed filled.
    filled: tuple[int, ...]
    pillars: tuple[int, ...]
    shields: tuple[int, ...]
    unlocked: tuple[int, ...]
    used: tuple[int, ...]
    #: The city that fell.
    fallen: int | None


def snapshots(game: Game, rounds: int) -> tuple[tuple[Snapshot, ...], ...]:
    """By seat: the sheet before play, then after each of the first `rounds` rounds."""
    stages = [*(now.shown for now in game.rounds), tuple(game.sheets)][: rounds + 1]
    return tuple(
        tuple(_snapshot(game, seat, number, sheets[seat]) for number, sheets in enumerate(stages))
        for seat in range(game.players)
    )


def _snapshot(game: Game, seat: int, number: int, sheet: Sheet) -> Snapshot:
    return Snapshot(
        round=number,
        turn=_turn(game, seat, number) if number else None,
        hatched=tuple(game.grid.names(sorted(members(sheet.hatched)))),
        filled=sheet.filled,
        pillars=_numbers(sheet.pillars),
        shields=_numbers(sheet.shields),
        unlocked=_numbers(sheet.unlocked),
        used=_numbers(sheet.used),
        fallen=game.fallen.get(seat) if number == len(game.rounds) else None,
    )


def _turn(game: Game, seat: int, number: int) -> Turn:
    now = game.rounds[number - 1]
    move, power = now.moves[seat], now.powers.get(seat)
    return Turn(
        rolled=(*now.rolled, now.own[seat]),
        dice=adjusted(now.dice(seat), power.die, power.by) if power and power.by else now.dice(seat),
        region=move.region,
        shape=move.shape,
        attack=move.attack,
        cells=tuple(game.grid.names(move.cells)),
        extra_cells=tuple(game.grid.names(power.cells if power else ())),
        power=game.grid.rules.powers[power.city - 1] if power else None,
        reroll=now.reroll,
        victim=(seat + game.direction(number)) % game.players,
        hit=now.hits.get(seat),
    )


def _numbers(six: int) -> tuple[int, ...]:
    return tuple(sorted(index + 1 for index in members(six)))
