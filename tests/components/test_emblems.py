"""Emblems, which carry a suit where colour cannot."""

from itertools import combinations

import pytest

from generator.components.ornaments.emblems import emblem, emblem_outline
from generator.games.expeditions.art.painter import hatching
from generator.games.expeditions.suits import EMBLEMS, bundled_suits
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Use
from generator.scene.palette import INK
from tests.proofs import proof, share_that_differs

NAMES = (*EMBLEMS, "wager", "footprint", "coin")


@pytest.mark.parametrize("name", NAMES)
def test_an_emblem_fills_its_square_and_stays_in_it(name):
    bounds = emblem(name, INK).bounds
    assert bounds.excess(Rect.around(0, 0, 1, 1)) <= 1e-9
    assert max(bounds.size) > 0.9


@pytest.mark.parametrize(
    ("name", "hole", "body"),
    [("wager", (0, 0.18), (0.3, 0.2)), ("flame", (0, 0.25), (0, -0.15)), ("peak", (-0.08, -0.1), (0, 0.3))],
)
def test_holes_are_real(name, hole, body):
    assert emblem_outline(name).contains(*body)
    assert not emblem_outline(name).contains(*hole)


def test_no_two_emblems_look_alike():
    pictures = [proof([Use(emblem(name, INK), at(5, 5, 10))], (10, 10), per_mm=4) for name in NAMES]
    assert min(share_that_differs(a, b, by=128) for a, b in combinations(pictures, 2)) > 0.12


def test_each_suit_has_its_own_hatching():
    patterns = [hatching(suit.key, Rect(0, 0, 10, 10), 0.7, INK, 0.25) for suit in bundled_suits()]
    pictures = [proof([pattern], (10, 10), per_mm=12) for pattern in patterns]
    assert min(share_that_differs(a, b, by=128) for a, b in combinations(pictures, 2)) > 0.15
