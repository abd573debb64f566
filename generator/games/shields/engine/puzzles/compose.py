"""Takes a bot's game near its end, rolls dice, and fills boxes until one answer is left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from generator.engine.contract import Record, Settings
from generator.errors import PrintplayError
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.engine.bots import pick
from generator.games.shields.engine.chains import OutOfEffort
from generator.games.shields.engine.game import Game
from generator.games.shields.engine.moves import Move
from generator.games.shields.engine.puzzles.analysis import Trap, false_starts, tempting_move, trap
from generator.games.shields.engine.puzzles.search import Line, Roll, Search, answers, numbers
from generator.games.shields.engine.records import write_record
from generator.games.shields.engine.sheet import Sheet
from generator.games.shields.engine.snapshots import Snapshot, snapshots
from generator.games.shields.engine.table import FACES, bot_game
from generator.geometry.country import REGIONS, country_of
from generator.geometry.lattice import Triangle
from generator.messages import Message

ROUNDS = (2, 3)
#: In shapes drawn. A board that yields no puzzle for this much effort is given up.
_EFFORT, _EFFORT_A_GAME, _EFFORT_A_ROLL = 1_000_000, 400, 10
#: Any sound puzzle will do once this share of the effort is left.
_PATIENCE = 0.9
_ROLLS_A_POSITION, _FILLS_A_ROLL = 12, 8
#: Boxes seldom shut out more sequences than this.
_MOST_SEQUENCES = 12
#: The empty boxes that an unshielded region may be left with.
_EMPTY_BOXES = (0, 0, 0, 0, 1, 1, 2, 3, 8)
#: A position lacks at least this many triangles for each round, so that no round is idle.
_LEAST_GAP_A_ROUND = 2.5
_LEAST_FALSE_STARTS = 3
_SETUP_DICE = 3


class Puzzle(NamedTuple):
    rolls: tuple[Roll, ...]
    #: The position, and then the sheet after each round of the answer.
    stages: tuple[Snapshot, ...]
    trap: Trap
    #: Its count of `false_starts`.
    difficulty: int
    #: A legal solo game that passes through the position and ends with the answer.
    record: Record


def without_powers(design: ShieldsDesign) -> ShieldsDesign:
    return replace(design, rules=replace(design.rules, powers=(NO_POWER,) * 6))


def compose(design: ShieldsDesign, rounds: int, seed: str) -> Puzzle:
    """A sound puzzle whose tempting move loses. The same seed gives the same one."""
    design, rng, search = without_powers(design), Random(f"puzzle/{rounds}/{seed}"), Search(_EFFORT)
    # In two puzzles of three the boxes shut out a wrong answer, unless the board makes those too rare.
    wants_danger = pick(rng, (True, True, False))
    # The bot leaves some pillars until last more often than others, which would make a set monotonous.
    open_pillar = pick(rng, range(6))
    try:
        while True:
            search.spend(_EFFORT_A_GAME)
            game = bot_game(design, Settings(), rng)
            played = len(game.rounds) - rounds - pick(rng, (0, 0, 1))
            drawn, is_choosy = game.rounds[max(0, played)].shown[0], search.effort_left > _EFFORT * _PATIENCE
            if played < 1 or not game.winners or sum(drawn.gaps) < _LEAST_GAP_A_ROUND * rounds:
                continue
            if is_choosy and not drawn.gaps[open_pillar]:
                continue
            least = 2 if wants_danger and is_choosy else 1
            moves = [now.moves[0] for now in game.rounds[:played]]
            for rolls, sheet, answer in _sound(drawn, rounds, least, search, rng):
                if puzzle := _puzzle(moves, sheet, rolls, answer, rng):
                    return puzzle
    except OutOfEffort:
        raise PrintplayError(Message("puzzles.none_found", count=rounds)) from None


def pattern(design: ShieldsDesign, puzzle: Puzzle) -> tuple[Triangle, ...]:
    """Its hatching, written alike for every turn and mirror image."""
    named = country_of(design.board).named
    hatched = [named[name].triangle for name in puzzle.stages[0].hatched]
    sides = hatched, [triangle.mirrored() for triangle in hatched]
    return min(tuple(sorted(t.turned(sixths) for t in side)) for side in sides for sixths in range(6))


def _sound(
    drawn: Sheet, rounds: int, least_sequences: int, search: Search, rng: Random
) -> Iterator[tuple[tuple[Roll, ...], Sheet, Line]]:
    """Rolls and filled boxes that leave the hatching of `drawn` one answer, which takes every round."""
    exposed = [region for region in REGIONS if not drawn.is_shielded(region)]
    for _ in range(_ROLLS_A_POSITION):
        search.spend(_EFFORT_A_ROLL)
        # One die of each roll is a region that still needs work, or few rolls would have any answer.
        dice = ((pick(rng, exposed), pick(rng, FACES), pick(rng, FACES)) for _ in range(rounds))
        rolls = tuple(tuple(sorted(roll)) for roll in dice)
        if any(len(set(roll)) == 1 for roll in rolls):
            continue
        lines = search.lines(drawn, rolls)
        if not least_sequences <= len(set(map(numbers, lines))) <= _MOST_SEQUENCES:
            continue
        for _ in range(_FILLS_A_ROLL):
            filled = (max(0, drawn.grid.boxes - pick(rng, _EMPTY_BOXES)) * (r in exposed) for r in REGIONS)
            sheet = drawn._replace(filled=tuple(filled))
            found = list(answers(sheet, lines).values())
            if len(found) == 1 and len(found[0]) == rounds and all(step.cells for step in found[0]):
                yield rolls, sheet, found[0]


def _puzzle(
    moves: Sequence[Move], wanted: Sheet, rolls: tuple[Roll, ...], answer: Line, rng: Random
) -> Puzzle | None:
    """`None` unless a legal game leads to it, and it has false starts of which the bot's is one."""
    if not (game := _leading_to(wanted, moves, rng)):
        return None
    sheet, right = game.sheets[0], answer[0].jobs
    tempting = tempting_move(sheet, rolls[0])
    if tempting == right or (difficulty := false_starts(sheet, rolls, right)) < _LEAST_FALSE_STARTS:
        return None
    for roll, step in zip(rolls, answer, strict=True):
        _play(game, roll, Move(*step.jobs, step.cells))
    stages = snapshots(game, len(game.rounds))[0][len(moves) :]
    return Puzzle(rolls, stages, trap(sheet, rolls, tempting), difficulty, write_record(game))


def _leading_to(wanted: Sheet, moves: Sequence[Move], rng: Random) -> Game | None:
    """A game with the drawings of `moves`, and attacks that fill the unshielded regions as `wanted`."""
    attacks = [region for region in REGIONS for _ in range(wanted.filled[region - 1])]
    shielded = list(filter(wanted.is_shielded, REGIONS))
    spare = _SETUP_DICE + len(moves) - len(attacks)
    if spare < 0 or not shielded:
        return None
    attacks += [pick(rng, shielded) for _ in range(spare)]
    attacks.sort(key=lambda _: rng.random())
    game = Game(wanted.grid, setup=attacks[:_SETUP_DICE])
    for move, attack in zip(moves, attacks[_SETUP_DICE:], strict=True):
        _play(game, (move.region, move.shape, attack), move._replace(attack=attack))
        if game.ending:
            return None
    return game


def _play(game: Game, roll: Roll, move: Move) -> None:
    """A second roll that meets the same shield is the solo game's way to have no reroll."""
    game.roll(roll[:2], roll[2:])
    game.draw(0, move)
    if game.needs_reroll():
        game.reroll(move.attack)
    game.land_attacks()
