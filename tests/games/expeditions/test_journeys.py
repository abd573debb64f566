"""The scenes on the cards."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from generator.components.ornaments.tilework import border
from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.cards import nearness
from generator.games.expeditions.suits import bundled_suits
from generator.geometry.plane import Rect
from generator.scene.nodes import Use
from tests.proofs import mean_colour, proof, share_that_differs

SUITS = {suit.key: suit for suit in bundled_suits()}
SIZE = (55.0, 68.0)


def scene(suit, near, ink="full", size=SIZE):
    return proof([Use(journey(suit, near, size, ink != "full"))], size, ink)


def test_a_journey_runs_from_the_lowest_number_to_the_highest():
    assert [nearness(value, (1, 1, 5, 99)) for value in (1, 5, 99)] == [0, 0.5, 1]
    assert nearness(7, (7, 7)) == 1


@pytest.mark.parametrize("key", SUITS)
@pytest.mark.parametrize("ink", ["full", "mono"])
def test_no_two_numbers_share_a_picture(key, ink):
    pictures = [scene(SUITS[key], step / 8, ink) for step in range(9)]
    assert min(share_that_differs(a, b, by=20) for a, b in combinations(pictures, 2)) > 0.15


def test_neighbours_among_99_numbers_differ_too():
    first, second = (scene(SUITS["yellow"], nearness(value, range(1, 100))) for value in (50, 51))
    assert share_that_differs(first, second, by=20) > 0.05


@pytest.mark.parametrize("key", SUITS)
def test_ten_numbers_have_ten_pictures_though_there_are_nine_scenes(key):
    pictures = [scene(SUITS[key], step / 9) for step in range(10)]
    assert min(share_that_differs(a, b, by=20) for a, b in pairwise(pictures)) > 0.15


@pytest.mark.parametrize("near", [step / 8 for step in range(9)])
def test_the_suits_scenes_differ_in_colour(near):
    colours = [mean_colour(scene(suit, near)) for suit in SUITS.values()]
    assert min(math.dist(a, b) for a, b in combinations(colours, 2)) > 35


@pytest.mark.parametrize("key", SUITS)
def test_a_designs_colour_takes_over_the_scene(key):
    red, green, blue = mean_colour(scene(replace(SUITS[key], color="#ff30d0"), 0.5))
    assert min(red, blue) > green + 40


@pytest.mark.parametrize("key", SUITS)
@pytest.mark.parametrize("size", [(20, 120), (190, 30), (300, 6), (8, 8)])
def test_a_scene_fills_any_proportions(key, size):
    for near in (0, 1):
        assert_fills(journey(SUITS[key], near, size, False), size)


@pytest.mark.sweep
@pytest.mark.parametrize("key", SUITS)
@pytest.mark.parametrize("size", [(20, 120), (63, 24), (300, 6), (30, 30)])
def test_every_scene_on_the_way_fills_any_proportions(key, size):
    for step in range(1, 8):
        assert_fills(journey(SUITS[key], step / 8, size, False), size)


def assert_fills(symbol, size):
    assert symbol.bounds == Rect(0, 0, *size)
    # Whatever the scene leaves bare shows the ground that it is laid on.
    over_paper, over_colour = (
        proof([*ground, Use(symbol)], size) for ground in ([], [border(size, "#000000")])
    )
    assert share_that_differs(over_paper, over_colour, by=100) == 0
