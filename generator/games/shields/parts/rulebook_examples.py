"""The worked examples of the Shields rulebook, each judged or played by the engine."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from generator.engine.contract import IllegalMove, Settings
from generator.games.shields.design import NO_POWER, ShieldsRules
from generator.games.shields.engine import FACES, bot_game
from generator.games.shields.engine.game import Snapshot, Turn, snapshots
from generator.games.shields.engine.grid import Bitboard, grid_of, members
from generator.games.shields.engine.sheet import Move, PlayerSheet, draw_shape, printed_sheet
from generator.geometry.country import Board, Cell
from generator.geometry.plane import Point, Rect, box_of

#: The part of the board in which placements are tried, for triangles of side 1.
TRIAL_GROUND = Rect(-2.75, -3.75, 5.5, 4.1)
_REGION = 1
#: Where the earlier shape is drawn, and where each trial is, as nearly as can be.
_EARLIER = (-0.4, -1.3)
_AIMS = {"joined": (-1.0, -2.4), "spills": (1.0, -1.3), "corner": (0.9, -2.4), "city": (0.0, -2.3)}
_CLEAREST_SIZE = 3
_GAMES_SEARCHED = 4
#: In order of preference, so that the first round's three dice differ.
_OPENING_FACES, _OPENING_TARGETS = (3, 2, 5, 6, 4, 1), (4, 5, 6, 2, 3, 1)


class Trial(NamedTuple):
    #: One of `joined`, `spills`, `corner` and `city`.
    kind: str
    cells: tuple[str, ...]
    allowed: bool


class Tries(NamedTuple):
    region: int
    shape: int
    earlier: Sequence[str]
    trials: Sequence[Trial]


class FirstRound(NamedTuple):
    region: int
    shape: int
    attack: int
    cells: Sequence[str]


class WorkedRound(NamedTuple):
    turn: Turn
    #: The player's sheet after the round, and the sheet that they attacked.
    own: Snapshot
    victim: Snapshot
    links: bool
    raised: tuple[int, ...]
    boxes_left: int


@lru_cache(maxsize=4)
def placement_tries(grid: Bitboard) -> Tries | None:
    """Legal and illegal ways to draw one shape beside an earlier one. `None` if there is no legal way."""
    sheet, shapes = printed_sheet(grid), grid.country.shapes
    starts = [grid.placements[index] for face in FACES for index in members(sheet.placements(_REGION, face))]
    if not starts:
        return None
    cells = grid.country.cells
    earlier = min(starts, key=lambda p: (len(p.cells), _distance([cells[i] for i in p.cells], _EARLIER)))
    sheet = sheet.hatch(earlier)
    shape = min(FACES, key=lambda face: abs(len(shapes[face - 1]) - _CLEAREST_SIZE))
    found: dict[str, list[tuple[Cell, ...]]] = {kind: [] for kind in _AIMS}
    for position in grid.country.placements(shapes[shape - 1], grid.rules.mirror, _is_on_trial_ground):
        if kind := _kind(sheet, shape, position):
            found[kind].append(position)
    nearest = {
        kind: min((_distance(p, _AIMS[kind]), p) for p in all_)[1] for kind, all_ in found.items() if all_
    }
    trials = [
        Trial(kind, tuple(cell.name for cell in position), kind in ("joined", "spills"))
        for kind, position in nearest.items()
    ]
    return (
        Tries(_REGION, shape, grid.names(earlier.cells), trials) if any(t.allowed for t in trials) else None
    )


def first_round(grid: Bitboard) -> FirstRound | None:
    """An opening move in the top region whose attack fills a box. `None` if there is no such move."""
    sheet = printed_sheet(grid)
    shapes = [face for face in _OPENING_FACES if sheet.placements(_REGION, face)]
    targets = [region for region in _OPENING_TARGETS if sheet.empty_boxes(region)]
    if not shapes or not targets:
        return None
    patches = (grid.placements[index] for index in members(sheet.placements(_REGION, shapes[0])))
    best = min(patches, key=lambda patch: (bool(patch.cities), patch.gaps[0], sum(patch.gaps[:2])))
    return FirstRound(_REGION, shapes[0], targets[0], grid.names(best.cells))


def _distance(cells: Sequence[Cell], aim: Point) -> float:
    return round(sum(math.dist(cell.triangle.centre(), aim) for cell in cells), 6)


def _is_on_trial_ground(cell: Cell) -> bool:
    return box_of(cell.triangle.corners()).excess(TRIAL_GROUND) < 0


def _kind(sheet: PlayerSheet, shape: int, position: Sequence[Cell]) -> str | None:
    """What `position` is an example of, by the referee's verdict."""
    cells = tuple(sheet.grid.index[cell.name] for cell in position)
    inside = {cell.region for cell in position} == {_REGION}
    try:
        draw_shape(sheet, Move(_REGION, shape, 1, cells))
    except IllegalMove as refusal:
        if refusal.message.key == "shields.loose" and inside:
            network = (sheet.grid.country.cells[index] for index in members(sheet.network))
            corners = {vertex for cell in network for vertex in cell.triangle.vertices()}
            return "corner" if any(corners.intersection(c.triangle.vertices()) for c in position) else None
        only_fault = any(map(sheet.touches, cells)) and not any(sheet.network >> cell & 1 for cell in cells)
        return "city" if refusal.message.key == "shields.on_city" and only_fault else None
    return "joined" if inside else "spills"


@lru_cache(maxsize=4)
def worked_round(grid: Bitboard) -> WorkedRound | None:
    """The most instructive round of a few games between two bots, in which a shape and a hit are seen."""
    best: WorkedRound | None = None
    for seed in range(_GAMES_SEARCHED):
        rounds = [*([best] if best else []), *_rounds(grid, Random(seed))]
        best = max(rounds, key=_merits, default=None)
        if best and all(_merits(best)):
            break
    return best


def _merits(worked: WorkedRound) -> tuple[bool, ...]:
    turn = worked.turn
    return worked.raised == (turn.jobs.region,), worked.links, len(set(turn.dice)) == 3, worked.boxes_left > 0


def _rounds(grid: Bitboard, rng: Random) -> Iterator[WorkedRound]:
    seats = snapshots(bot_game(grid, Settings(players=2), rng))
    for own, other in (seats, seats[::-1]):
        for before, after, victim in zip(own, own[1:], other[1:], strict=False):
            turn, hit = after.turn, victim.turn and victim.turn.hit
            is_plain = turn and turn.cells and not turn.power and turn.dice == turn.rolled
            if turn and is_plain and hit and not victim.fallen:
                raised = tuple(shield for shield in after.shields if shield not in before.shields)
                left = grid.boxes - victim.filled[hit - 1]
                yield WorkedRound(turn, after, victim, after.pillars != before.pillars, raised, left)


@lru_cache(maxsize=4)
def won_game(board: Board, rules: ShieldsRules) -> Snapshot | None:
    """The sheet at the end of a solo game that a bot won, if it wins one of a few."""
    # A recharge erases another power's mark, and the picture would then look impossible.
    rules = replace(rules, powers=tuple(NO_POWER if name == "recharge" else name for name in rules.powers))
    for seed in range(_GAMES_SEARCHED):
        game = bot_game(grid_of(board, rules), Settings(), Random(seed))
        if game.winners:
            return snapshots(game)[0][-1]
    return None
