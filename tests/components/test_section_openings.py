"""A long section does not leave its heading and a few lines at the foot of a column."""

from generator.components.rulebook.columns import Slice, Strip, break_columns, with_short_sections_whole


def second_column_starts(headings):
    slices = with_short_sections_whole([Slice(Strip(10), []) for _ in range(25)], headings)
    return break_columns([part.strip for part in slices], 2, 100, 100)[0][1].start


def test_a_heading_near_the_foot_moves_to_the_next_column():
    assert second_column_starts([]) == 10
    assert second_column_starts([(8, 2)]) == 8


def test_a_section_with_room_to_begin_stays():
    assert second_column_starts([(6, 2)]) == 10
