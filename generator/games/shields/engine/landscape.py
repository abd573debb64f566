"""The maps of invented boards: mountains and lakes around the cities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from generator.games.shields.design import Board
from generator.games.shields.engine.bots import pick
from generator.geometry.country import GENERATOR, OPEN, REGIONS, TERRAIN, country_of, write_region
from generator.geometry.lattice import Triangle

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


class Landscape:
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
