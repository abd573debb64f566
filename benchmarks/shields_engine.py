"""Speed of the Raise the Shields engine, on one core, in process CPU time.

Run as `python benchmarks/shields_engine.py`. Exits with 1 if a target is missed.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time
from typing import cast

from generator.engine.simulation import simulate
from generator.games.shields.design import LEVELS, ShieldsDesign
from generator.games.shields.engine.invent import invent_board
from generator.games.shields.engine.proof import prove
from generator.geometry.country import Board
from generator.geometry.lattice import free_shapes, write_shape
from generator.targets import engine_of, load_design

GAMES_A_SECOND = 400
STANDARD_PROOF_S = 0.2
VERDICT_S = 10
MEDIAN_INVENTION_S = 10
GAMES, NASTY_BOARDS, SEEDS_A_LEVEL = 2000, 40, 5


def nasty_boards() -> Iterator[Board]:
    """Nine rows with scattered terrain, few boxes and unwieldy shapes: many placements and many dead ends."""
    rng = Random(1)
    for _ in range(NASTY_BOARDS):
        marks, regions = "X" + "." * rng.choice((7, 10, 15, 30, 1000)), []
        for _ in range(6):
            rows = ["".join(rng.choices(marks, k=2 * row - 1)) for row in range(8, 3, -1)]
            regions.append("\n".join(["P" + "." * 15 + "P", *rows, "..C..", "...", "G"]))
        sizes = rng.choice(((4, 5), (5, 6), (6, 7), (8,)))
        shapes = [
            write_shape(rng.choice(free_shapes(rng.choice(sizes)))) for _ in range(rng.choice((1, 2, 6)))
        ]
        yield Board(tuple(regions), tuple(shapes * 6)[:6], rng.choice((1, 1, 4)))


def main() -> int:
    standard = cast(ShieldsDesign, load_design("shields"))
    start = process_time()
    prove(standard)
    proof_s = process_time() - start
    print(f"standard board's proof, with nothing cached: {proof_s:.3f} s")

    start = process_time()
    simulate(engine_of(standard), standard, games=GAMES, seed=1)
    speed = GAMES / (process_time() - start)
    print(f"skilled solo games a second: {speed:.0f}")

    verdicts: dict[str, list[float]] = {}
    for board in nasty_boards():
        start = process_time()
        verdict = prove(replace(standard, board=board)).verdict
        verdicts.setdefault(verdict, []).append(process_time() - start)
    for name, times in verdicts.items():
        print(f"9-row boards, {name}: {len(times)}, median {median(times):.2f} s, slowest {max(times):.2f} s")

    medians = []
    for level in LEVELS:
        times = []
        for seed in range(SEEDS_A_LEVEL):
            start = process_time()
            invent_board(seed, level)
            times.append(process_time() - start)
        medians.append(median(times))
        print(f"inventing a board, {level}: median {median(times):.1f} s, slowest {max(times):.1f} s")

    slowest_verdict = max(map(max, verdicts.values()))
    in_time = proof_s < STANDARD_PROOF_S and slowest_verdict < VERDICT_S and max(medians) < MEDIAN_INVENTION_S
    return 0 if in_time and speed >= GAMES_A_SECOND else 1


if __name__ == "__main__":
    sys.exit(main())
