"""Invents a board, by changing its landscape until the `skilled` bot wins as often as its level says."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from generator.design.options import choose
from generator.engine.contract import Record, Settings
from generator.games.shields.design import LEVELS, Board, ShieldsDesign, standard_design
from generator.games.shields.engine.bots import pick
from generator.games.shields.engine.grid import members
from generator.games.shields.engine.landscape import SETTLEMENTS, Landmark, Landscape
from generator.games.shields.engine.proof import prove
from generator.games.shields.engine.table import bot_game
from generator.geometry.country import REGIONS
from generator.geometry.shapes import Shape, free_shapes, orientations, write_shape


class Level(NamedTuple):
    #: The solo win rate of the `skilled` bot, in percent.
    band: tuple[int, int]
    #: What a measured rate must be: inside the band by two standard errors of `CONFIRMING_GAMES`.
    aim: tuple[int, int]
    #: Attack boxes, each with how many of the four large shapes are straight and so slip through passes.
    #: On open ground no pair is hard enough for medium or expert: the map has to make the level.
    outfits: tuple[tuple[int, int], ...]
    least_terrain: int
    #: The most triangles between the generator and a pillar. On open ground there are 9.
    longest_link: int


LEVEL_PLANS = {
    "easy": Level((88, 100), (91, 100), ((4, 2), (4, 2), (4, 1), (5, 0)), 24, 13),
    "medium": Level((60, 82), (65, 78), ((4, 1), (4, 0)), 34, 16),
    "expert": Level((25, 52), (30, 47), ((4, 0), (4, 0), (3, 2)), 44, 19),
}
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


class Invention(NamedTuple):
    board: Board
    #: The share that ended by six shields, of `games` games on dice that played no part in shaping the board.
    win_rate: float
    games: int
    proof: Record
    #: The mean length of those games, on a board for a table.
    rounds: float | None = None


def invent_board(seed: int, level: str, progress: Callable[[], None] | None = None) -> Invention:
    """The same board for the same seed and level. `progress` is called several times a second."""
    level = choose("--level", level, LEVELS)
    plan, standard = LEVEL_PLANS[level], standard_design()
    rng, fresh_dice = Random(f"map/{level}/{seed}"), Random(f"confirm/{level}/{seed}")
    while True:
        boxes, straight = pick(rng, plan.outfits)
        bare = Board((pick(rng, SETTLEMENTS),) * 6, random_shapes(straight, rng), boxes, level)
        for design in _promising(replace(standard, board=bare), plan, rng, progress):
            trial = _Trial(design, fresh_dice, progress)
            trial.play(CONFIRMING_GAMES)
            if trial.miss(plan) == 0 and trial.is_even() and (proof := prove(design).proof):
                return Invention(design.board, trial.wins / trial.games, trial.games, proof)


class _Trial:
    """Solo games of the `skilled` bot on one board."""

    def __init__(self, design: ShieldsDesign, dice: Random, progress: Callable[[], None] | None) -> None:
        self.design, self.dice, self.progress = design, dice, progress
        self.games = self.wins = 0
        self.linked: Counter[int] = Counter()

    def play(self, games: int) -> None:
        for _ in range(games):
            game = bot_game(self.design, Settings(), self.dice)
            self.games += 1
            self.wins += bool(game.winners)
            self.linked.update(members(game.sheets[0].pillars))
            if self.progress and self.games % LOOKS[0][0] == 0:
                self.progress()

    def miss(self, plan: Level, slack: int = 0) -> int:
        """1 if the board is too easy, -1 if it is too hard, else 0."""
        low, high = (plan.aim[0] - slack) * self.games, (plan.aim[1] + slack) * self.games
        return (100 * self.wins > high) - (100 * self.wins < low)

    def is_even(self) -> bool:
        return all(100 * self.linked[pillar] >= LEAST_LINKED_PERCENT * self.games for pillar in range(6))


def _promising(
    bare: ShieldsDesign, plan: Level, rng: Random, progress: Callable[[], None] | None
) -> Iterator[ShieldsDesign]:
    """Designs that seem to be of the level. A map that is too easy is made harder; others lose a landmark."""
    landscape = Landscape(bare.board, plan.longest_link)
    landmarks: list[Landmark] = []
    for _ in range(_CHANGES):
        if not furnish(landscape, landmarks, plan.least_terrain, rng):
            return
        design = replace(bare, board=landscape.board(landmarks))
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
        excess = 100 * trial.wins // trial.games - sum(plan.aim) // 2
        harder = made_harder(landscape, landmarks, excess // _PERCENT_A_POINT, rng)
        if harder == landmarks:
            return
        landmarks = harder


def made_harder(landscape: Landscape, landmarks: list[Landmark], points: int, rng: Random) -> list[Landmark]:
    """The map with up to `points` more: one for each triangle of terrain, and two for each of detour."""

    def hardness(landmarks: list[Landmark]) -> int:
        return 2 * landscape.total_link(landmarks) + sum(map(len, landmarks))

    enough = hardness(landmarks) + points
    for _ in range(_MOVES):
        lost = pick(rng, [None, *landmarks])
        kept = [landmark for landmark in landmarks if landmark != lost]
        if added := landscape.landmark(kept, pick(rng, REGIONS), rng):
            landmarks = max(landmarks, [*kept, added], key=hardness)
        if hardness(landmarks) >= enough:
            break
    return landmarks


def furnish(landscape: Landscape, landmarks: list[Landmark], least_terrain: int, rng: Random) -> bool:
    """Add landmarks, in the barest regions, until the map has enough. False if there is no room."""
    for _ in range(_MOVES):
        terrain = Counter(landscape.country.at[t].region for landmark in landmarks for t in landmark)
        least = min(terrain[region] for region in REGIONS)
        if least >= LEAST_REGION_TERRAIN and terrain.total() >= least_terrain:
            return True
        barest = [region for region in REGIONS if terrain[region] <= least + 1]
        if added := landscape.landmark(landmarks, pick(rng, barest), rng):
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


def _lying_flat(shape: Shape) -> str:
    return min(map(write_shape, orientations(shape)), key=lambda text: (text.count("/"), len(text), text))
