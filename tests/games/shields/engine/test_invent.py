from dataclasses import replace
from functools import cache
from itertools import combinations
from math import sqrt

import pytest

from generator.errors import PrintplayError
from generator.games.shields.board_code import read_code, write_code
from generator.games.shields.design import LEVELS
from generator.games.shields.engine.invent import invent_board
from generator.geometry.country import REGIONS, TERRAIN, ZONE, country_of
from generator.geometry.lattice import clusters
from generator.referee import referee
from tests.games.playing import simulate
from tests.games.shields.engine.staging import STANDARD

BANDS = {"easy": (0.88, 1), "medium": (0.60, 0.82), "expert": (0.25, 0.52)}
TICKS = []


@cache
def invented(seed, level):
    return invent_board(seed, level, progress=lambda: TICKS.append(level))


def win_rate(board, games):
    return simulate(replace(STANDARD, board=board), games=games, seed=77).totals.endings["shields"] / games


def check_invention(seed, level):
    found = invented(seed, level)
    board, country = found.board, country_of(found.board)
    assert board.level == level and BANDS[level][0] <= found.win_rate <= BANDS[level][1]
    result = referee(found.proof, replace(STANDARD, board=board))[1]
    assert result.legal and result.ending == "shields"
    assert read_code(write_code(board)) == board
    assert len(write_code(board).replace("-", "")) <= 40
    assert min(map(len, clusters(cell.triangle for cell in country.select(TERRAIN)))) >= 3
    for region in REGIONS:
        track = country.track(region).cells
        assert [(cell.row, cell.place, cell.is_open) for cell in track] == [(6, 6, True), (5, 5, True)]
        assert len(country.select(ZONE, region)) >= 5 and len(country.select(TERRAIN, region)) >= 2


@pytest.mark.sweep
def test_an_invented_board_is_proved_and_looks_designed():
    check_invention(0, "expert")
    assert "expert" in TICKS


def test_a_seed_and_level_give_the_same_board_on_every_machine():
    assert write_code(invented(0, "expert").board) == "1XQ8A-GT7P-1Z9SC-CEXG-8T1Z0-M3DD"


def test_the_level_comes_from_the_map():
    board = invented(0, "expert").board
    bare = replace(board, regions=tuple(region.replace("X", ".") for region in board.regions))
    assert win_rate(bare, 150) > BANDS["expert"][1]


def test_an_unknown_level_is_refused():
    with pytest.raises(PrintplayError, match="easy, medium, expert"):
        invent_board(1, "hard")


@pytest.mark.sweep
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(10))
def test_a_board_holds_its_band_on_fresh_games(seed, level):
    check_invention(seed, level)
    rate, (low, high) = win_rate(invented(seed, level).board, 1000), BANDS[level]
    error = 1.96 * sqrt(rate * (1 - rate) / 1000)
    assert low - error <= rate <= high + error


@pytest.mark.sweep
def test_any_two_maps_differ_in_twelve_cells():
    maps = [country_of(invented(seed, level).board).cells for level in LEVELS for seed in range(10)]
    assert min(len(set(one) - set(other)) for one, other in combinations(maps, 2)) >= 12
