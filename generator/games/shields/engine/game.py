"""The rules of a whole game. Bots and the referee take the same steps, and each step checks itself.

A round is `roll`, any `flip`, a `draw` by each player, the solo `reroll`, any `ignore`, then `land_attacks`.
Seats count from 0, and the next seat is to the left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from generator.games.shields.design import NO_POWER
from generator.games.shields.engine.grid import Bitboard, members
from generator.games.shields.engine.sheet import (
    ALL_SIX,
    Jobs,
    Move,
    PlayerSheet,
    Power,
    adjusted,
    broken,
    draw_shape,
    extend,
    flipped,
    printed_sheet,
    recharge,
    repair,
)
from generator.geometry.country import REGIONS

PLAYERS = range(1, 7)
SHIELDS, CITY_FELL, STALLED = "shields", "city", "stalled"


@dataclass(slots=True)
class Round:
    """What has happened in one round. Dictionaries are by seat."""

    #: The shared dice as rolled, and as they lie after any flips.
    rolled: tuple[int, ...]
    shared: tuple[int, ...]
    own: tuple[int, ...]
    #: The sheets when the round began, which is all that a player knows of the others'.
    shown: tuple[PlayerSheet, ...]
    moves: dict[int, Move] = field(default_factory=dict)
    powers: dict[int, Power] = field(default_factory=dict)
    reroll: int | None = None
    #: The region where an attack filled a box or destroyed the city.
    hits: dict[int, int] = field(default_factory=dict)

    def dice(self, seat: int) -> tuple[int, ...]:
        return (*self.shared, self.own[seat])


class ShieldsGame:
    def __init__(
        self,
        grid: Bitboard,
        players: int = 1,
        setup: Sequence[int] = (),
        hard: bool = False,
        direction_card: bool = False,
    ) -> None:
        self.grid, self.players = grid, players
        self.setup, self.hard, self.direction_card = tuple(setup), hard, direction_card
        sheet = printed_sheet(grid)
        for region in (*setup, *(REGIONS if hard else ())):
            sheet = sheet.fill(region)
        self.sheets = [sheet] * players
        self.rounds: list[Round] = []
        #: Those whose attacks have landed.
        self.rounds_done = 0
        self.ending: str | None = None
        self.winners: tuple[int, ...] = ()
        #: By seat, the region whose city fell.
        self.fallen: dict[int, int] = {}

    def seat_order(self) -> list[int]:
        """From this round's starting player. The shared dice pass to the left."""
        return [(len(self.rounds) - 1 + step) % self.players for step in range(self.players)]

    def direction(self) -> int:
        """1 if this round's attacks go left, -1 if right."""
        return -1 if self.direction_card and len(self.rounds) % 2 == 0 else 1

    def victim(self, seat: int) -> int:
        return (seat + self.direction()) % self.players

    def attacker(self, seat: int) -> int:
        return (seat - self.direction()) % self.players

    def ready_powers(self, seat: int) -> dict[str, int]:
        """The powers that `seat` may still use this round, each with a city that has it."""
        now = self.rounds[-1]
        return {} if seat in now.powers else now.shown[seat].ready_powers()

    def roll(self, shared: Sequence[int], own: Sequence[int]) -> None:
        if self.ending:
            raise broken("game_over", round=len(self.rounds))
        self.rounds.append(Round(tuple(shared), tuple(shared), tuple(own), tuple(self.sheets)))

    def flip(self, seat: int, power: Power) -> None:
        self._spend(seat, power, ("flip",))
        if power.die not in (1, 2):
            raise broken("flip_shared")
        self.rounds[-1].shared = flipped(self.rounds[-1].shared, power.die)

    def draw(self, seat: int, move: Move) -> None:
        now, power = self.rounds[-1], move.power
        name = self._spend(seat, power, ("adjust", "extend", "recharge", "repair")) if power else None
        dice = now.dice(seat)
        if power and name == "adjust":
            if power.by not in (1, -1):
                raise broken("adjust_by_one", by=power.by)
            dice = adjusted(dice, power.die, power.by)
        if sorted(dice) != sorted(move.jobs):
            raise broken("dice_jobs", dice=dice, **move.jobs._asdict())
        sheet = draw_shape(self.sheets[seat], move)
        if power and name == "extend":
            sheet = extend(sheet, power.cells)
        elif power and name == "recharge":
            sheet = recharge(sheet, power)
        elif power and name == "repair":
            sheet = repair(sheet, power.target)
        self.sheets[seat], now.moves[seat] = sheet, move
        if len(now.moves) == self.players:
            complete = [other for other, sheet in enumerate(self.sheets) if sheet.pillars == ALL_SIX]
            if complete:
                self._end(SHIELDS, complete)

    def needs_reroll(self) -> bool:
        now = self.rounds[-1]
        waiting = self.players == 1 and now.reroll is None and not self.ending
        return waiting and self.sheets[0].is_shielded(now.moves[0].attack)

    def reroll(self, face: int) -> None:
        if not self.needs_reroll():
            raise broken("no_reroll", region=self.rounds[-1].moves[0].attack)
        self.rounds[-1].reroll = face

    def incoming(self, seat: int) -> int | None:
        """The region where an attack is about to land on `seat`, unless a shield or a win stops it."""
        now = self.rounds[-1]
        if self.needs_reroll():
            raise broken("must_reroll", region=now.moves[0].attack)
        region = now.reroll or now.moves[self.attacker(seat)].attack
        return None if self.ending or self.sheets[seat].is_shielded(region) else region

    def ignore(self, seat: int, power: Power) -> None:
        landing = self.incoming(seat)
        self._spend(seat, power, ("ignore",))
        if landing is None:
            raise broken("ignore_nothing")

    def land_attacks(self) -> None:
        now = self.rounds[-1]
        for seat, sheet in enumerate(self.sheets):
            region, power = self.incoming(seat), now.powers.get(seat)
            if region is None or (power and self.grid.rules.powers[power.city - 1] == "ignore"):
                continue
            now.hits[seat] = region
            if standing := sheet.attacked(region):
                self.sheets[seat] = standing
            else:
                self.fallen[seat] = region
        self.rounds_done += 1
        if self.fallen:
            destroyers = [self.attacker(seat) for seat in self.fallen] if self.players > 1 else []
            self._end(CITY_FELL, [seat for seat in destroyers if seat not in self.fallen] or destroyers)

    def solo_round(self, dice: Sequence[int], move: Move, reroll: int) -> None:
        """A whole round without powers. `reroll` is used only if the attack meets a shield."""
        self.roll(dice[:2], dice[2:])
        self.draw(0, move)
        if self.needs_reroll():
            self.reroll(reroll)
        self.land_attacks()

    def _spend(self, seat: int, power: Power, timely: tuple[str, ...]) -> str:
        now, city = self.rounds[-1], 1 << power.city - 1
        name = self.grid.rules.powers[power.city - 1]
        if name == NO_POWER:
            raise broken("no_power", city=power.city)
        if seat in now.powers:
            raise broken("one_power")
        if not now.shown[seat].unlocked & city:
            raise broken("locked", city=power.city)
        if now.shown[seat].used & city:
            raise broken("used", city=power.city)
        if name not in timely:
            raise broken("untimely", city=power.city)
        now.powers[seat] = power
        self.sheets[seat] = self.sheets[seat]._replace(used=self.sheets[seat].used | city)
        return name

    def _end(self, ending: str, contenders: list[int]) -> None:
        ranks = {
            seat: (self.sheets[seat].shields.bit_count(), -sum(self.sheets[seat].filled))
            for seat in contenders
        }
        self.ending = ending
        self.winners = tuple(sorted(seat for seat in ranks if ranks[seat] == max(ranks.values())))


@dataclass(frozen=True)
class Turn:
    """What one player did in one round, and what was done to them."""

    #: The two shared dice and the player's own: as rolled, then as any powers left them.
    rolled: tuple[int, ...]
    dice: tuple[int, ...]
    jobs: Jobs
    #: The cells of the shape; none if it fitted nowhere.
    cells: tuple[str, ...]
    #: The cells hatched by the power `extend`.
    extra_cells: tuple[str, ...]
    #: The power used, one of `POWERS`.
    power: str | None
    reroll: int | None
    #: The region of this sheet where an attack filled a box or destroyed the city.
    hit: int | None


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


def snapshots(game: ShieldsGame) -> tuple[tuple[Snapshot, ...], ...]:
    """By seat: the sheet before play, then after each round that every player has finished."""
    stages = [*(now.shown for now in game.rounds), tuple(game.sheets)][: game.rounds_done + 1]
    return tuple(
        tuple(_snapshot(game, seat, number, sheets[seat]) for number, sheets in enumerate(stages))
        for seat in range(game.players)
    )


def _snapshot(game: ShieldsGame, seat: int, number: int, sheet: PlayerSheet) -> Snapshot:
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


def _turn(game: ShieldsGame, seat: int, number: int) -> Turn:
    now = game.rounds[number - 1]
    move, power = now.moves[seat], now.powers.get(seat)
    return Turn(
        rolled=(*now.rolled, now.own[seat]),
        dice=adjusted(now.dice(seat), power.die, power.by) if power and power.by else now.dice(seat),
        jobs=move.jobs,
        cells=tuple(game.grid.names(move.cells)),
        extra_cells=tuple(game.grid.names(power.cells if power else ())),
        power=game.grid.rules.powers[power.city - 1] if power else None,
        reroll=now.reroll,
        hit=now.hits.get(seat),
    )


def _numbers(six: int) -> tuple[int, ...]:
    return tuple(sorted(index + 1 for index in members(six)))
