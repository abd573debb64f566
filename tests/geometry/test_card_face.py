"""The layout of an expedition card."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.design.options import CARD_SIDES_MM, CARDS
from generator.geometry.card_face import card_face, hand_face, miniature_face
from generator.geometry.plane import Rect

SAFE = 3.0
sides = st.floats(*CARD_SIDES_MM) | st.floats(CARD_SIDES_MM[0], 130)
digits = st.sampled_from([1, 1.4, 2])


def contents(face):
    return [box for box in (*face.indices, *face.emblems, face.footprints, face.name) if box]


def assert_apart(boxes):
    assert all(box.width > 0 and box.height > 0 for box in boxes)
    assert not any(first.overlap(second) for first, second in combinations(boxes, 2))


@given(sides, sides, digits, st.booleans(), st.integers(1, 2))
def test_on_any_card_everything_is_safe_and_apart(width, height, digits, footprints, names):
    face = card_face((width, height), SAFE, digits, footprints, names)
    assert all(box.excess(Rect(0, 0, width, height)) <= -SAFE for box in contents(face))
    assert all(box.excess(face.panel) < 0 for box in (*contents(face), face.window))
    assert_apart([*contents(face), face.window])
    assert face.panel.y < face.apex <= face.window.y


@given(sides, sides, digits, st.booleans(), st.integers(1, 2))
def test_what_a_fan_shows_is_safe_and_clear_of_the_picture(width, height, digits, footprints, scripts):
    face = hand_face((width, height), SAFE, digits, footprints, scripts, scripts)
    window, (across, down) = face.window, face.notch
    boxes = [*contents(face), *face.fan_emblems, *face.fan_indices]
    assert all(box.excess(Rect(0, 0, width, height)) <= -SAFE for box in boxes)
    assert_apart([*boxes, window.inset(across, 0)])
    assert_apart([*boxes, window.cut_top(down)[1]])


@given(sides, sides)
def test_the_border_is_even_and_survives_a_bad_cut(width, height):
    panel = card_face((width, height), SAFE).panel
    assert [panel.y, width - panel.right, height - panel.bottom] == pytest.approx([panel.x] * 3)
    assert panel.x > 1.5


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("digits", [1, 2])
def test_the_top_14_mm_holds_both_indices_the_emblems_and_the_footprints(card, digits):
    face = card_face(CARDS[card], SAFE, digits, footprints=True)
    left, right = face.indices
    assert left.x == pytest.approx(CARDS[card][0] - right.right)
    assert all(box.bottom <= 14 for box in (left, right, *face.emblems, face.footprints))
    assert min(left.height, face.footprints.width) > 6
    assert min(box.width for box in face.emblems) > 3.5


@given(st.floats(8, 60), st.floats(1.2, 1.8), digits, st.booleans())
def test_a_miniature_has_no_name_and_keeps_its_parts_apart(width, proportion, digits, footprints):
    face = miniature_face((width, width * proportion), digits, footprints)
    assert face.name is None
    assert_apart([*contents(face), face.window])
