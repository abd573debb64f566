"""Invents a board, by changing its landscape until the `skilled` bot's games suit its level, or its table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from generator.design.options import choose, read_number
from generator.engine.contract import Record, Settings
from generator.errors import PrintplayError
from generator.games.shields.design import LEVELS, ShieldsDesign, ShieldsRules, standard_design
from generator.games.shields.engine import bot_game
from generator.games.shields.engine.bots import pick
from generator.games.shields.engine.game import PLAYERS, SHIELDS
from generator.games.shields.engine.grid import grid_of, members
from generator.games.shields.engine.proof import prove
from generator.geometry.country import (
    ATTACK_BOXES,
    GENERATOR,
    OPEN,
    REGIONS,
    TERRAIN,
    Board,
    country_of,
    write_region,
)
from generator.geometry.lattice import Polyiamond, Triangle, free_shapes, orientations, write_shape

#: One mountain or lake.
Landmark = frozenset[Triangle]

#: Every city is the same diamond on the middle line, so its track is straight and two rows long.
SETTLEMENTS = (
    "P.........P\n...zzz...\n..zCz..\n..C..\n...\nG",
    "P.........P\n...zzz...\n..zCz..\n.zCz.\n...\nG",
    "P.........P\n..zzzzz..\n..zCz..\n..C..\n...\nG",
)
LANDMARK_SIZES = (3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10)
#: The farthest that a landmark strays from its heart, as a squared distance where a triangle's side is 3.
_WIDEST = 19
#: The rows round the generator stay clear, so that every game can begin in any region.
_CLEAR_ROWS = 2
_LEAST_WITH_BAY = 5
_TRIES = 30
SMALL_SHAPE_SIZES = (2, 3)
LARGE_SHAPE_SIZES = ((4, 4, 5, 5), (4, 5, 5, 5), (4, 4, 5, 6), (4, 5, 5, 6))
#: Each look at a map plays this many more games, and allows its rate so far this many points outside the aim.
LOOKS = ((25, 12), (50, 5), (100, -1))
CONFIRMING_GAMES = 500
#: No region is trivial: each has this much terrain. None is hopeless: each pillar is linked this often.
LEAST_REGION_TERRAIN = 2
LEAST_LINKED_PERCENT = 55
#: After this many changes, the search begins again with other shapes.
_CHANGES = 12
#: How often a landmark is added or moved, at most, in making one change.
_MOVES = 40
#: About how far the win rate falls for each point that `made_harder` adds.
_PERCENT_A_POINT = 2
#: Under a design's own rules, a search starts afresh at most this often, with a box more after every few.
_MOST_STARTS, _STARTS_A_BOX = 24, 6


class BareBoard:
    """The ground of a bare board, on which landmarks are placed."""

    def __init__(self, bare: Board, longest_link: int) -> None:
        """No pillar will lie more than `longest_link` triangles from the generator."""
        self.bare, self.longest_link = bare, longest_link
        self.country = country = country_of(bare)
        tracks = {cell for region in REGIONS for cell in country.track(region).cells}
        self._ground = {
            cell.triangle for cell in country.select(OPEN) if cell.row > _CLEAR_ROWS and cell not in tracks
        }
        self._onward = {
            cell.triangle: [near.triangle for near in country.neighbours(cell) if near.is_open]
            for cell in country.cells
        }
        self._open_cells = sum(cell.is_open for cell in country.cells)

    def landmark(self, others: Sequence[Landmark], region: int, rng: Random) -> Landmark | None:
        """A new one whose heart is in `region`. It touches no other, and cuts no open cell off."""
        corners = {vertex for other in others for triangle in other for vertex in triangle.vertices()}
        free = {triangle for triangle in self._ground if corners.isdisjoint(triangle.vertices())}
        hearts = sorted(triangle for triangle in free if self.country.at[triangle].region == region)
        for _ in range(_TRIES if hearts else 0):
            grown = _grow(pick(rng, hearts), free, pick(rng, LANDMARK_SIZES), rng)
            if grown and self.total_link([*others, grown]):
                return grown
        return None

    def total_link(self, landmarks: Sequence[Landmark]) -> int:
        """The shortest links to the six pillars, added up; 0 if one is too long or a cell is cut off."""
        terrain = {triangle for landmark in landmarks for triangle in landmark}
        reached = [cell.triangle for cell in self.country.select(GENERATOR)]
        steps, generator_cells = dict.fromkeys(reached, 0), len(reached)
        for triangle in reached:
            for near in self._onward[triangle]:
                if near not in steps and near not in terrain:
                    steps[near] = steps[triangle] + 1
                    reached.append(near)
        too_long = self.longest_link + 1
        links = [
            min(steps.get(near, too_long) for cell in pillar for near in self._onward[cell.triangle])
            for pillar in map(self.country.pillar, REGIONS)
        ]
        is_whole = len(reached) - generator_cells + len(terrain) == self._open_cells
        return sum(links) if is_whole and max(links) < too_long else 0

    def board(self, landmarks: Sequence[Landmark]) -> Board:
        terrain = {triangle for landmark in landmarks for triangle in landmark}
        cells = [c._replace(kind=TERRAIN) if c.triangle in terrain else c for c in self.country.cells]
        country = replace(self.country, cells=tuple(cells))
        return replace(self.bare, regions=tuple(write_region(country, region) for region in REGIONS))


def _grow(heart: Triangle, free: set[Triangle], size: int, rng: Random) -> Landmark | None:
    """`size` triangles that crowd round a point of `heart`, if there is room."""
    i, j = pick(rng, heart.vertices())
    u, v = pick(rng, ((3 * i, 3 * j), (3 * i, 3 * j), heart))

    def distance(triangle: Triangle) -> int:
        du, dv = triangle.u - u, triangle.v - v
        return du * du + du * dv + dv * dv

    grown = {heart}
    while len(grown) < size:
        rim = sorted({near for triangle in grown for near in triangle.neighbours()} & free - grown)
        nearest = min(map(distance, rim), default=_WIDEST + 1)
        if nearest > _WIDEST:
            return None
        grown.add(pick(rng, [triangle for triangle in rim if distance(triangle) == nearest]))
    return frozenset(grown) if _is_rounded(grown) else None


def _is_rounded(triangles: set[Triangle]) -> bool:
    """Whether the outline has no notch, and hardly any bay."""
    meeting = Counter(vertex for triangle in triangles for vertex in triangle.vertices())
    counts = list(meeting.values())
    return 5 not in counts and counts.count(4) <= (len(triangles) >= _LEAST_WITH_BAY)


class Level(NamedTuple):
    #: The solo win rate of the `skilled` bot that must be measured, in percent. It lies inside the level's
    #: band (88-100, 60-82 or 25-52) by two standard errors of `CONFIRMING_GAMES`.
    aim: tuple[int, int]
    #: Attack boxes, each with how many of the four large shapes are straight and so slip through passes.
    #: On open ground no pair is hard enough for medium or expert: the map has to make the level.
    outfits: tuple[tuple[int, int], ...]
    least_terrain: int
    #: The most triangles between the generator and a pillar. On open ground there are 9.
    longest_link: int


LEVEL_PLANS = {
    "easy": Level((91, 100), ((4, 2), (4, 2), (4, 1), (5, 0)), 24, 13),
    "medium": Level((65, 78), ((4, 1), (4, 0)), 34, 16),
    "expert": Level((30, 47), ((4, 0), (4, 0), (3, 2)), 44, 19),
}

#: What suits a table, with `skilled` in every seat: the share of games that end by six shields, and the
#: mean number of rounds.
SHIELDS_BAND, ROUNDS_BAND = (0.35, 0.65), (10, 16)


#: At a table, the level says how rugged the map is, and the attack boxes then even the game out. These
#: stand for a `Level`'s least terrain and longest link.
GROUNDS = {"easy": (20, 11), "medium": (27, 12), "expert": (34, 13)}
#: By the number of players: the attack boxes that a search begins with. More players destroy a city sooner.
_FIRST_BOXES = {2: 4, 3: 4, 4: 4, 5: 5, 6: 5}
#: Each look at a map plays this many more games. Its figures must then be inside their bands by so many
#: standard errors; a negative number lets them be outside.
_TABLE_LOOKS = ((25, -0.5), (50, 0.5), (75, 1.5))
_CONFIRMING_ERRORS = 2.5
#: The best of six equal seats is this many standard errors ahead one time in twenty.
_SEAT_ERRORS = 2.4
#: After this many changes, a table's search begins again with other shapes.
_TABLE_CHANGES = 5
_HARDER_POINTS = 6
#: A share of six shields that more terrain would hardly bring into the band.
_A_BOX_TOO_MANY = 0.72


class Invention(NamedTuple):
    board: Board
    #: The share of `CONFIRMING_GAMES` that ended by six shields, on dice that did not shape the board.
    win_rate: float
    #: Only a board that a design brings can lack one.
    proof: Record | None
    #: The mean length of those games, on a board for a table.
    rounds: float | None = None


def fresh_starts(rules: ShieldsRules | None) -> Iterator[tuple[ShieldsDesign, int]]:
    """For each new start of a search: a design under `rules`, and the attack boxes that it adds.

    The levels were set for the standard rules. Others are harder, and may leave no board at a level.
    """
    standard = standard_design()
    if rules in (None, standard.rules):
        yield from repeat((standard, 0))
    assert rules
    for start in range(_MOST_STARTS):
        yield replace(standard, rules=rules), max(rules.prefilled) + start // _STARTS_A_BOX


def check_players(players: int | None) -> None:
    if players is not None:
        read_number("--players", players, (PLAYERS[0], PLAYERS[-1]))


def invent_board(
    seed: int,
    level: str,
    players: int | None = None,
    progress: Callable[[], None] | None = None,
    rules: ShieldsRules | None = None,
) -> Invention:
    """The same board for the same seed, level, table and rules. It calls `progress` every few games."""
    check_players(players)
    level, table = choose("--level", level, LEVELS), None if players == 1 else players
    name = f"{level}/{seed}/{table}" if table else f"{level}/{seed}"
    rng, fresh_dice = Random(f"map/{name}"), Random(f"confirm/{name}")
    for start, more_boxes in fresh_starts(rules):
        if table:
            region, boxes, straight = pick(rng, SETTLEMENTS), _FIRST_BOXES[table], pick(rng, (1, 2, 2))
        else:
            (boxes, straight), region = pick(rng, LEVEL_PLANS[level].outfits), pick(rng, SETTLEMENTS)
        boxes = min(boxes + more_boxes, ATTACK_BOXES[-1])
        bare = start.on(Board((region,) * 6, random_shapes(straight, rng), boxes, level, table))
        for design in (_promising_for_table if table else _promising)(bare, level, rng, progress):
            trial = _Trial(design, fresh_dice, progress)
            trial.play(CONFIRMING_GAMES)
            if table:
                suits = trial.misses(_CONFIRMING_ERRORS) == (0, 0) and trial.is_fair()
            else:
                suits = trial.miss(LEVEL_PLANS[level]) == 0 and trial.is_even()
            if suits and (proof := prove(design).proof):
                return Invention(
                    design.board, fmean(trial.by_shields), proof, fmean(trial.rounds) if table else None
                )
    raise PrintplayError("shields.no_board_found", level=level)


class _Trial:
    """Games on one board, with the `skilled` bot in every seat."""

    def __init__(self, design: ShieldsDesign, dice: Random, progress: Callable[[], None] | None) -> None:
        self.design, self.dice, self.progress = design, dice, progress
        self.by_shields: list[bool] = []
        self.rounds: list[int] = []
        #: By seat, and by the first seat's pillar.
        self.wins: Counter[int] = Counter()
        self.linked: Counter[int] = Counter()

    def play(self, games: int) -> None:
        grid = grid_of(self.design.board, self.design.rules)
        for _ in range(games):
            game = bot_game(grid, Settings(players=self.design.board.players), self.dice)
            self.by_shields.append(game.ending == SHIELDS)
            self.rounds.append(len(game.rounds))
            self.wins.update(game.winners)
            self.linked.update(members(game.sheets[0].pillars))
            if self.progress and len(self.rounds) % LOOKS[0][0] == 0:
                self.progress()

    def miss(self, plan: Level, slack: int = 0) -> int:
        """1 if a solo board is too easy, -1 if it is too hard, else 0."""
        games, points = len(self.rounds), 100 * self.wins[0]
        return (points > (plan.aim[1] + slack) * games) - (points < (plan.aim[0] - slack) * games)

    def is_even(self) -> bool:
        return all(
            100 * self.linked[pillar] >= LEAST_LINKED_PERCENT * len(self.rounds) for pillar in range(6)
        )

    def misses(self, errors: float) -> tuple[int, int]:
        """For the share of six shields, and for the length: 1 if too high, -1 if too low, else 0."""
        return _miss(self.by_shields, SHIELDS_BAND, errors), _miss(self.rounds, ROUNDS_BAND, errors)

    def is_fair(self) -> bool:
        games = len(self.rounds)
        even = self.wins.total() / (self.design.board.players or 1) / games
        return max(self.wins.values()) / games - even <= _SEAT_ERRORS * sqrt(even * (1 - even) / games)


def _miss(samples: list[int] | list[bool], band: tuple[float, float], errors: float) -> int:
    mean, margin = fmean(samples), errors * stdev(samples) / sqrt(len(samples))
    return (mean + margin > band[1]) - (mean - margin < band[0])


def _promising(
    bare: ShieldsDesign, level: str, rng: Random, progress: Callable[[], None] | None
) -> Iterator[ShieldsDesign]:
    """Designs that seem to be of the level. A map that is too easy is made harder; others lose a landmark."""
    plan = LEVEL_PLANS[level]
    land = BareBoard(bare.board, plan.longest_link)
    landmarks: list[Landmark] = []
    for _ in range(_CHANGES):
        if not furnish(land, landmarks, plan.least_terrain, rng):
            return
        design = replace(bare, board=land.board(landmarks))
        trial = _Trial(design, rng, progress)
        for games, slack in LOOKS:
            trial.play(games)
            if miss := trial.miss(plan, slack):
                break
        if not miss and trial.is_even():
            yield design
        if miss <= 0:
            landmarks.remove(pick(rng, landmarks))
            continue
        excess = 100 * trial.wins[0] // len(trial.rounds) - sum(plan.aim) // 2
        harder = made_harder(land, landmarks, excess // _PERCENT_A_POINT, rng)
        if harder == landmarks:
            return
        landmarks = harder


def _promising_for_table(
    bare: ShieldsDesign, level: str, rng: Random, progress: Callable[[], None] | None
) -> Iterator[ShieldsDesign]:
    """Designs that seem to suit the table. Another attack box makes games longer, and more end by shields."""
    least_terrain, longest_link = GROUNDS[level]
    land, boxes = BareBoard(bare.board, longest_link), bare.board.attack_boxes
    landmarks: list[Landmark] = []
    tried = set()
    for _ in range(_TABLE_CHANGES):
        if boxes not in ATTACK_BOXES or not furnish(land, landmarks, least_terrain, rng):
            return
        design = bare.on(replace(land.board(landmarks), attack_boxes=boxes))
        if design.board in tried:
            return
        tried.add(design.board)
        trial = _Trial(design, rng, progress)
        for games, errors in _TABLE_LOOKS:
            trial.play(games)
            shields, length = trial.misses(errors)
            if shields or length:
                break
        else:
            yield design
        if length > 0 and shields < 0:
            return
        if length > 0 or fmean(trial.by_shields) > _A_BOX_TOO_MANY:
            boxes -= 1
        elif shields > 0:
            landmarks = made_harder(land, landmarks, _HARDER_POINTS, rng)
        elif shields < 0 or length < 0:
            boxes += 1
        else:
            landmarks.remove(pick(rng, landmarks))


def made_harder(land: BareBoard, landmarks: list[Landmark], points: int, rng: Random) -> list[Landmark]:
    """The map with up to `points` more: one for each triangle of terrain, and two for each of detour."""

    def hardness(landmarks: list[Landmark]) -> int:
        return 2 * land.total_link(landmarks) + sum(map(len, landmarks))

    enough = hardness(landmarks) + points
    for _ in range(_MOVES):
        lost = pick(rng, [None, *landmarks])
        kept = [landmark for landmark in landmarks if landmark != lost]
        if added := land.landmark(kept, pick(rng, REGIONS), rng):
            landmarks = max(landmarks, [*kept, added], key=hardness)
        if hardness(landmarks) >= enough:
            break
    return landmarks


def furnish(land: BareBoard, landmarks: list[Landmark], least_terrain: int, rng: Random) -> bool:
    """Add landmarks, in the barest regions, until the map has enough. False if there is no room."""
    for _ in range(_MOVES):
        terrain = Counter(land.country.at[t].region for landmark in landmarks for t in landmark)
        least = min(terrain[region] for region in REGIONS)
        if least >= LEAST_REGION_TERRAIN and terrain.total() >= least_terrain:
            return True
        barest = [region for region in REGIONS if terrain[region] <= least + 1]
        if added := land.landmark(landmarks, pick(rng, barest), rng):
            landmarks.append(added)
        elif landmarks:
            landmarks.remove(pick(rng, landmarks))
    return False


def random_shapes(straight: int, rng: Random) -> tuple[str, ...]:
    """Six different shapes in rising size. `straight` of the large ones lie in one row."""
    while True:
        sizes = (*SMALL_SHAPE_SIZES, *pick(rng, LARGE_SHAPE_SIZES))
        shapes = tuple(_lying_flat(pick(rng, free_shapes(size))) for size in sizes)
        large = shapes[len(SMALL_SHAPE_SIZES) :]
        if len(set(shapes)) == len(sizes) and sum("/" not in shape for shape in large) == straight:
            return shapes


def _lying_flat(shape: Polyiamond) -> str:
    return min(map(write_shape, orientations(shape)), key=lambda text: (text.count("/"), len(text), text))
