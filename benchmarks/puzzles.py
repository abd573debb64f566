"""Composing puzzles and inventing boards for a table, on one core, in process CPU time.

Run as `python -m benchmarks puzzles`. Exits with 1 if a target is missed.
"""

import sys
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import cast

from generator.engine.contract import Settings
from generator.games.shields.design import LEVELS, ShieldsDesign
from generator.games.shields.engine import bot_game
from generator.games.shields.engine.game import SHIELDS
from generator.games.shields.engine.grid import grid_of
from generator.games.shields.engine.invent import ROUNDS_BAND, SHIELDS_BAND, invent_board
from generator.games.shields.engine.puzzles import compose
from generator.targets import load_design

#: By the number of rounds.
MEDIAN_PUZZLE_S = {2: 1, 3: 10}
PUZZLES, TABLES, SEEDS_A_TABLE, FRESH_GAMES = 30, (2, 3, 6), 5, 1000
#: In standard errors: a 95% interval, and the same for the best of all the seats that are tried.
SAMPLING_ERROR, SEAT_ERROR = 1.96, 3.1


def puzzles_in_time(design: ShieldsDesign, rounds: int) -> bool:
    times = []
    for seed in range(PUZZLES):
        start = process_time()
        compose(design, rounds, str(seed))
        times.append(process_time() - start)
    print(f"a puzzle of {rounds} rounds: median {median(times):.2f} s, slowest {max(times):.2f} s")
    return median(times) < MEDIAN_PUZZLE_S[rounds]


def within(samples: list[int], band: tuple[float, float]) -> bool:
    error = SAMPLING_ERROR * stdev(samples) / sqrt(len(samples))
    return band[0] - error <= fmean(samples) <= band[1] + error


def table_holds(standard: ShieldsDesign, players: int, seed: int) -> bool:
    start, level = process_time(), LEVELS[seed % len(LEVELS)]
    design = replace(standard, board=invent_board(seed, level, players).board)
    seconds, dice = process_time() - start, Random(f"benchmark/{seed}")
    games = (
        bot_game(grid_of(design.board, design.rules), Settings(players=players), dice)
        for _ in range(FRESH_GAMES)
    )
    outcomes = [(int(game.ending == SHIELDS), len(game.rounds), game.winners) for game in games]
    by_shields, rounds, winners = map(list, zip(*outcomes, strict=True))
    seats = [fmean(seat in won for won in winners) for seat in range(players)]
    even = fmean(seats)
    lead = (max(seats) - even) / sqrt(even * (1 - even) / FRESH_GAMES)
    print(
        f"{players} players, seed {seed}, {level}: invented in {seconds:.1f} s; {fmean(by_shields):.1%} by "
        f"six shields, {fmean(rounds):.1f} rounds, best seat {lead:.1f} standard errors ahead",
        flush=True,
    )
    return within(by_shields, SHIELDS_BAND) and within(rounds, ROUNDS_BAND) and lead <= SEAT_ERROR


def main() -> int:
    standard = cast(ShieldsDesign, load_design("shields"))
    met = [puzzles_in_time(standard, rounds) for rounds in MEDIAN_PUZZLE_S]
    met += [table_holds(standard, players, seed) for players in TABLES for seed in range(SEEDS_A_TABLE)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
