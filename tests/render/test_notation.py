from hypothesis import given
from hypothesis import strategies as st

from generator.render.notation import numbers, pdf_path
from generator.scene.paths import line


def test_only_idle_zeros_are_dropped():
    assert numbers((100, 10.5, 0.001, -20.0), 3) == "100 10.5 0.001 -20"
    assert pdf_path(line((100, 0), (1.05, 2000))) == "100 0 m 1.05 2000 l "


def test_zero_has_one_spelling_whatever_was_spelt_before():
    assert numbers((-0.0, 7), 2) == numbers((0.0, 7), 2) == "0 7"


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=6))
def test_numbers_read_back_as_they_were_rounded(values):
    assert list(map(float, numbers(tuple(values), 4).split())) == [round(value, 4) for value in values]
