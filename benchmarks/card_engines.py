"""Speed and strength of the Lost Cities and Rivals engines, on one core, in process CPU time.

Run as `python benchmarks/card_engines.py`. Exits with 1 if a target is missed.
"""

import sys
from collections.abc import Callable
from time import process_time

from generator.design.model import Design
from generator.engine.contract import Settings
from generator.engine.simulation import game_rng, simulate
from generator.games.cities import engine as cities
from generator.games.cities.engine import play_match
from generator.games.rivals import engine as rivals
from generator.games.rivals.engine import play_game
from generator.targets import engine_of, load_design, read_design

RANDOM_CLASSIC_ROUNDS_A_SECOND = 1500
SKILLED_WINS = 0.95
DUELS = 400


def seconds(job: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = process_time()
        job()
        times.append(process_time() - start)
    return min(times)


def deals_a_second(design: Design, bot: str, games: int) -> float:
    deals = simulate(engine_of(design), design, Settings(bot=bot), 1).totals.lengths.total() * games
    return deals / seconds(lambda: simulate(engine_of(design), design, Settings(bot=bot), games))


def skilled_wins(design: Design) -> float:
    """The share of two-player matches that `skilled` wins outright against `random`, seats alternating."""
    engine, play = (cities, play_match) if design.game == "cities" else (rivals, play_game)
    wins = 0
    for number in range(DUELS):
        seat = number % 2
        makers = [engine.BOT_MAKERS["skilled" if other == seat else "random"] for other in range(2)]
        wins += play(design, makers, game_rng(0, number), False).winners == (seat,)
    return wins / DUELS


def proof_seconds(design: Design) -> float:
    return seconds(lambda: engine_of(design).prove(design))


def main() -> int:
    designs = {
        "classic": load_design("cities").with_rules("classic"),
        "house": load_design("cities"),
        "rivals": load_design("rivals"),
    }
    met = True
    for name, design in designs.items():
        speed, wins = deals_a_second(design, "random", 500), skilled_wins(design)
        print(
            f"{name}: {speed:.0f} random and {deals_a_second(design, 'skilled', 30):.0f} skilled rounds/s;"
            f" skilled beats random in {wins:.1%} of {DUELS}; proof in {proof_seconds(design):.3f} s"
        )
        met &= wins >= SKILLED_WINS and (name != "classic" or speed >= RANDOM_CLASSIC_ROUNDS_A_SECOND)
    for game in ("cities", "rivals"):
        huge = read_design({"game": game, "deck": {"values": [*range(1, 41)] * 100, "wagers": 0}}, game)
        print(f"{game} with 20,000 cards: proof in {proof_seconds(huge):.3f} s")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
