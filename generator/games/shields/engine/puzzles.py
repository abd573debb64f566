"""Puzzles: a bot's game near its end, with dice rolled and boxes filled until one answer is left.

Attacks never change what can be drawn. So the drawings are searched once, without them, and the lines
found are then tried against any filled boxes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from math import inf
from random import Random
from typing import Any, NamedTuple

from generator.engine.contract import Record
from generator.errors import PrintplayError
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.engine import FACES
from generator.games.shields.engine.bots import SkilledBot, View, pick
from generator.games.shields.engine.game import ShieldsGame, Snapshot, snapshots
from generator.games.shields.engine.grid import Bitboard, grid_of, members
from generator.games.shields.engine.proof import OutOfEffort
from generator.games.shields.engine.referee import write_record
from generator.games.shields.engine.sheet import ALL_SIX, Jobs, Move, PlayerSheet, draw_shape, printed_sheet
from generator.geometry.country import REGIONS
from generator.geometry.lattice import Triangle
from generator.workers import parallel_calls

Roll = tuple[int, ...]
#: Why a first move fails, however it and the later rounds are played: one pillar cannot be linked; each
#: can, but not all; all can, but a certain city falls first; or one of several cities does.
OUT_OF_REACH, NOT_ALL, CITY_FALLS, A_CITY_FALLS = FAILURES = ("pillar", "pillars", "city", "cities")
_SETUP_DICE = 3
#: In rounds, for each row of the board. A game that lasts longer is taken to be stuck.
_LONGEST_GAME_A_ROW = 6
ROUNDS = (2, 3)
#: In shapes drawn. A board that yields no puzzle for this much effort is given up.
_EFFORT, _EFFORT_A_GAME, _EFFORT_A_ROLL = 2_000_000, 400, 10
#: Any sound puzzle will do once this share of the effort is left.
_PATIENCE = 0.96
_ROLLS_A_POSITION, _FILLS_A_ROLL = 12, 8
#: Boxes seldom shut out more sequences than this.
_MOST_SEQUENCES = 12
#: The empty boxes that an unshielded region may be left with.
_EMPTY_BOXES = (0, 0, 0, 0, 1, 1, 2, 3, 8)
#: A position lacks at least this many triangles for each round, so that no round is idle.
_LEAST_GAP_A_ROUND = 2.5
_LEAST_FALSE_STARTS = 3
PUZZLES_FORMAT = 1
#: A puzzle that repeats another is composed afresh, at most this often.
_RETRIES = 20
#: The example is the easiest of so many, and if possible one in which an attack lands.
_EXAMPLES = 4


class PuzzleMove(NamedTuple):
    jobs: Jobs
    #: None are hatched if the shape fits nowhere.
    cells: tuple[int, ...]
    #: Those linked once it is drawn.
    pillars: int


#: Rounds played until the pillars are linked, which may be before the rolls run out.
Line = tuple[PuzzleMove, ...]


def assignments(roll: Roll) -> list[Jobs]:
    return [Jobs(*jobs) for jobs in sorted(set(permutations(roll)))]


def numbers(line: Line) -> tuple[Jobs, ...]:
    return tuple(step.jobs for step in line)


def fallen_city(sheet: PlayerSheet, line: Line) -> int | None:
    """The city that falls on the way. The last round's attack never lands, as the sixth shield is first."""
    for step in line[:-1]:
        standing = sheet._replace(pillars=step.pillars).attacked(step.jobs.attack)
        if not standing:
            return step.jobs.attack
        sheet = standing
    return None


def answers(sheet: PlayerSheet, lines: Iterable[Line]) -> dict[tuple[Jobs, ...], Line]:
    """Each sequence of numbers that wins, with one way to draw it."""
    return {numbers(line): line for line in lines if not fallen_city(sheet, line)}


class Search:
    """Effort is counted in shapes drawn rather than seconds, so that every machine stops at one point."""

    def __init__(self, effort: float = inf) -> None:
        self.effort_left = effort

    def spend(self, shapes: int) -> None:
        self.effort_left -= shapes
        if self.effort_left < 0:
            raise OutOfEffort

    def lines(self, sheet: PlayerSheet, rolls: Sequence[Roll], goal: int = ALL_SIX) -> list[Line]:
        """The ways to link the pillars of `goal`. Of those that attacks cannot tell apart, one is kept."""
        return self.lines_of(sheet, [assignments(roll) for roll in rolls], goal)

    def lines_of(
        self, sheet: PlayerSheet, choices: Sequence[Sequence[Jobs]], goal: int = ALL_SIX
    ) -> list[Line]:
        """The same, given the jobs that may be chosen in each round."""
        found: dict[object, Line] = {}
        for line in self._lines(sheet, choices, goal):
            found.setdefault(tuple((step.jobs, step.pillars) for step in line), line)
        return list(found.values())

    def _lines(self, sheet: PlayerSheet, choices: Sequence[Sequence[Jobs]], goal: int) -> Iterator[Line]:
        now, later = choices[0], choices[1:]
        in_time = _in_time(sheet, later, goal)
        for jobs in now:
            legal = sheet.placements(jobs.region, jobs.shape)
            if later and not legal:
                idle = PuzzleMove(jobs, (), sheet.pillars)
                yield from ((idle, *rest) for rest in self._lines(sheet, later, goal))
            for index in members(legal & in_time):
                self.spend(1)
                patch = sheet.grid.placements[index]
                step = PuzzleMove(jobs, patch.cells, sheet.pillars_with(patch))
                if not goal & ~step.pillars:
                    yield (step,)
                else:
                    yield from ((step, *rest) for rest in self._lines(sheet.hatch(patch), later, goal))


def _in_time(sheet: PlayerSheet, later: Sequence[Sequence[Jobs]], goal: int) -> int:
    """The placements after which the `later` rounds might still link `goal`. It omits none that can."""
    grid, found = sheet.grid, -1
    shapes, unlinked = grid.country.shapes, list(members(goal & ~sheet.pillars))
    triangles = sum(max(len(shapes[jobs.shape - 1]) for jobs in choice) for choice in later)
    for pillar in unlinked:
        if sheet.gaps[pillar] > triangles:
            found &= grid.closer[pillar][min(triangles + 1, len(grid.closer[pillar]) - 1)]
    if len(later) == 1:
        # Of two pillars that no one shape links, one must be linked now.
        for one, other in combinations([grid.closer[pillar][1] for pillar in unlinked], 2):
            if not one & other:
                found &= one | other
    return found


class Trap(NamedTuple):
    jobs: Jobs
    #: One of `FAILURES`.
    failure: str
    #: The pillar that is out of reach, or the city that falls, from 1. Otherwise 0.
    place: int = 0


def trap(sheet: PlayerSheet, rolls: Sequence[Roll], jobs: Jobs) -> Trap:
    """Why `jobs`, which no answer begins with, fail."""
    search, choices = Search(), [[jobs], *map(assignments, rolls[1:])]
    if lines := search.lines_of(sheet, choices):
        city, *others = {fallen_city(sheet, line) for line in lines}
        assert city, "a line in which no city falls is an answer"
        return Trap(jobs, A_CITY_FALLS) if others else Trap(jobs, CITY_FALLS, city)
    for pillar in members(ALL_SIX & ~sheet.pillars):
        if not search.lines_of(sheet, choices, 1 << pillar):
            return Trap(jobs, OUT_OF_REACH, pillar + 1)
    return Trap(jobs, NOT_ALL)


def false_starts(sheet: PlayerSheet, rolls: Sequence[Roll], right: Jobs) -> int:
    """The first moves, each with its drawing, that get nearer to a pillar and lose no city, but cannot win.

    `right` is how the only answer begins.
    """
    count = 0
    for jobs in assignments(rolls[0]):
        for index in members(sheet.placements(jobs.region, jobs.shape)):
            after = sheet.hatch(sheet.grid.placements[index]).attacked(jobs.attack)
            if after and after.gaps != sheet.gaps:
                count += jobs != right or not answers(after, Search().lines(after, rolls[1:]))
    return count


def bot_drawings(grid: Bitboard, rng: Random) -> list[tuple[PlayerSheet, Move]]:
    """Each sheet and move of the `skilled` bot up to its sixth shield, or none if it gets stuck.

    It plays on when a city would fall, or a hard board would seldom show an endgame.
    """
    sheet, bot, played = printed_sheet(grid), SkilledBot(), []
    for _ in range(_LONGEST_GAME_A_ROW * grid.country.rows):
        move = bot.move(View(sheet, tuple(pick(rng, FACES) for _ in range(3))))
        played.append((sheet, move))
        sheet = draw_shape(sheet, move)
        if sheet.pillars == ALL_SIX:
            return played
        sheet = sheet.attacked(move.attack) or sheet
    return []


def leading_to(wanted: PlayerSheet, moves: Sequence[Move], rng: Random) -> ShieldsGame | None:
    """A legal game with the drawings of `moves`, whose attacks fill the unshielded regions as `wanted`."""
    printed = wanted.grid.rules.prefilled
    to_fill = [region for region in REGIONS for _ in range(printed[region - 1], wanted.filled[region - 1])]
    to_fill.sort(key=lambda _: rng.random())
    shielded = list(filter(wanted.is_shielded, REGIONS))
    if not shielded or len(to_fill) > _SETUP_DICE + len(moves):
        return None
    game = ShieldsGame(
        wanted.grid, setup=[to_fill.pop() if to_fill else pick(rng, shielded) for _ in range(_SETUP_DICE)]
    )
    for number, move in enumerate(moves):
        drawn = draw_shape(game.sheets[0], move)
        harmless = [region for region in shielded if drawn.attacked(region)]
        # The boxes still to fill are spread over the rounds that are left, and the last fills the rest.
        if to_fill and (not harmless or rng.random() * (len(moves) - number) < len(to_fill)):
            attack = to_fill.pop()
        elif harmless:
            attack = pick(rng, harmless)
        else:
            return None
        # A reroll that meets the same shield stands for none, as a puzzle has none.
        game.solo_round((move.region, move.shape, attack), move._replace(attack=attack), reroll=attack)
    return game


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
    grid = grid_of(design.board, without_powers(design).rules)
    rng, search = Random(f"puzzle/{rounds}/{seed}"), Search(_EFFORT)
    # In two puzzles of three the boxes shut out a wrong answer, unless the board makes those too rare.
    wants_danger = pick(rng, (True, True, False))
    # The bot leaves some pillars until last more often than others, which would make a set monotonous.
    open_pillar = pick(rng, range(6))
    try:
        while True:
            search.spend(_EFFORT_A_GAME)
            played = bot_drawings(grid, rng)
            start = len(played) - rounds - pick(rng, (0, 0, 1))
            if start < 1:
                continue
            drawn, is_choosy = played[start][0], search.effort_left > _EFFORT * _PATIENCE
            if sum(drawn.gaps) < _LEAST_GAP_A_ROUND * rounds or (is_choosy and not drawn.gaps[open_pillar]):
                continue
            least, moves = 2 if wants_danger and is_choosy else 1, [move for _, move in played[:start]]
            for rolls, sheet, answer in _sound(drawn, rounds, least, search, rng):
                if puzzle := _puzzle(moves, sheet, rolls, answer, rng):
                    return puzzle
    except OutOfEffort:
        raise PrintplayError("puzzles.none_found", count=rounds) from None


def pattern(design: ShieldsDesign, puzzle: Puzzle) -> tuple[Triangle, ...]:
    """Its hatching, written alike for every turn and mirror image."""
    named = design.country.named
    hatched = [named[name].triangle for name in puzzle.stages[0].hatched]
    sides = hatched, [triangle.mirrored() for triangle in hatched]
    return min(tuple(sorted(t.turned(sixths) for t in side)) for side in sides for sixths in range(6))


def _sound(
    drawn: PlayerSheet, rounds: int, least_sequences: int, search: Search, rng: Random
) -> Iterator[tuple[tuple[Roll, ...], PlayerSheet, Line]]:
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
            sheet = drawn._replace(filled=tuple(map(max, filled, drawn.grid.rules.prefilled)))
            found = list(answers(sheet, lines).values())
            if len(found) == 1 and len(found[0]) == rounds and all(step.cells for step in found[0]):
                yield rolls, sheet, found[0]


def _puzzle(
    moves: Sequence[Move], wanted: PlayerSheet, rolls: tuple[Roll, ...], answer: Line, rng: Random
) -> Puzzle | None:
    """`None` unless a legal game leads to it, and it has false starts of which the bot's is one."""
    if not (game := leading_to(wanted, moves, rng)):
        return None
    sheet, right = game.sheets[0], answer[0].jobs
    tempting = SkilledBot().move(View(sheet, rolls[0])).jobs
    if tempting == right or (difficulty := false_starts(sheet, rolls, right)) < _LEAST_FALSE_STARTS:
        return None
    for roll, step in zip(rolls, answer, strict=True):
        game.solo_round(roll, Move(*step.jobs, step.cells), reroll=step.jobs.attack)
    stages = snapshots(game)[0][len(moves) :]
    return Puzzle(rolls, stages, trap(sheet, rolls, tempting), difficulty, write_record(game))


class PuzzleSet(NamedTuple):
    #: The shorter ones first, and then by difficulty.
    puzzles: list[Puzzle]
    example: Puzzle


def compose_set(
    design: ShieldsDesign,
    count: int,
    seed: int,
    rounds: int | None = None,
    jobs: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> PuzzleSet:
    """Without `rounds`, half are of each length. Each has its own seed, so `jobs` changes nothing."""
    lengths = [rounds or ROUNDS[index * len(ROUNDS) // count] for index in range(count)]
    example = example_for(design)
    calls = [partial(compose, design, length, f"{seed}/{index}") for index, length in enumerate(lengths)]
    found = {pattern(design, example): example}
    for index, puzzle in enumerate(parallel_calls(calls, jobs, progress)):
        retries = iter(range(_RETRIES))
        while found.setdefault(pattern(design, puzzle), puzzle) is not puzzle:
            if (retry := next(retries, None)) is None:
                raise PrintplayError("puzzles.none_found", count=lengths[index])
            puzzle = compose(design, lengths[index], f"{seed}/{index}/{retry}")
    puzzles = list(found.values())[1:]
    return PuzzleSet(sorted(puzzles, key=lambda puzzle: (len(puzzle.rolls), puzzle.difficulty)), example)


def example_for(design: ShieldsDesign) -> Puzzle:
    examples = (compose(design, ROUNDS[0], f"example/{index}") for index in range(_EXAMPLES))
    return min(
        examples, key=lambda puzzle: (puzzle.stages[0].filled == puzzle.stages[1].filled, puzzle.difficulty)
    )


def as_json(design: ShieldsDesign, puzzles: Sequence[Puzzle]) -> dict[str, Any]:
    board = design.board
    plan = {"regions": list(board.regions), "shapes": list(board.shapes), "attack_boxes": board.attack_boxes}
    own = {"mirror": design.rules.mirror, "prefilled": list(design.rules.prefilled)}
    rules = {"rules": own} if any(design.rules.prefilled) or not design.rules.mirror else {}
    return {
        "format": PUZZLES_FORMAT,
        "puzzles": [{"board": plan, **rules, **_entry(puzzle)} for puzzle in puzzles],
    }


def _entry(puzzle: Puzzle) -> dict[str, Any]:
    position, *played = puzzle.stages
    turns = [stage.turn for stage in played if stage.turn]
    return {
        "hatched": list(position.hatched),
        "filled": list(position.filled),
        "rolls": [list(roll) for roll in puzzle.rolls],
        "answer": [{**turn.jobs._asdict(), "cells": list(turn.cells)} for turn in turns],
        "difficulty": puzzle.difficulty,
        "tempting": puzzle.trap.jobs._asdict(),
        "record": puzzle.record,
    }
