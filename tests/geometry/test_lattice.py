import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.errors import BadBoard
from generator.geometry.lattice import (
    Triangle,
    clusters,
    free_shapes,
    orientations,
    outlines,
    read_shape,
    write_shape,
)

steps = st.integers(-40, 40)
triangles = st.builds(lambda i, j, k: Triangle(3 * i + k, 3 * j + k), steps, steps, st.sampled_from([1, 2]))
shapes = st.integers(1, 8).flatmap(lambda size: st.sampled_from(free_shapes(size)))


@given(triangles)
def test_neighbours_share_an_edge_and_point_the_other_way(triangle):
    assert len(set(triangle.neighbours())) == 3
    for other in triangle.neighbours():
        assert triangle in other.neighbours()
        assert other.points_up != triangle.points_up
        assert len(set(other.vertices()) & set(triangle.vertices())) == 2


@given(triangles)
def test_a_turn_is_sixty_degrees_clockwise_and_a_mirror_swaps_left_and_right(triangle):
    x, y = triangle.centre()
    turned = complex(x, y) * complex(0.5, math.sqrt(3) / 2)
    assert triangle.turned().centre() == pytest.approx((turned.real, turned.imag), abs=1e-9)
    assert triangle.mirrored().centre() == pytest.approx((-x, y), abs=1e-9)
    assert triangle.turned(2).turned(4) == triangle == triangle.mirrored().mirrored()


def test_free_shapes_are_counted_as_in_oeis_a000577():
    assert [len(free_shapes(size)) for size in range(1, 9)] == [1, 1, 1, 3, 4, 12, 24, 66]


@given(shapes)
def test_every_orientation_is_one_piece_and_survives_being_written(shape):
    assert 12 % len(orientations(shape)) == 0
    for turned in orientations(shape):
        assert len(clusters(turned)) == len(outlines(turned)) == 1
        assert read_shape(write_shape(turned)) == turned


def test_without_mirroring_a_handed_shape_has_half_its_orientations():
    assert [len(orientations(read_shape("v^v^"), mirror)) for mirror in (True, False)] == [6, 3]


@pytest.mark.parametrize("text", ["", "vv", "v v", "v/^", "v/v", "v^x", "v^v^v^v^v", "^//v"])
def test_a_malformed_shape_is_refused(text):
    with pytest.raises(BadBoard):
        read_shape(text)
