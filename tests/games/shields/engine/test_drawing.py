from itertools import permutations

import pytest

from tests.games.shields.engine.staging import (
    begin_solo,
    breaks,
    draw,
    link,
    new_game,
    solo_round,
    stage,
    variant,
)


def hatched(sheet):
    return {name for name, index in sheet.grid.index.items() if sheet.hatched >> index & 1}


@pytest.mark.parametrize("region", range(6))
def test_positions_of_each_shape_in_a_work_region(region):
    assert [allowed.bit_count() for allowed in new_game().grid.allowed[region]] == [45, 87, 80, 28, 82, 67]


def test_each_pillar_is_nine_triangles_from_the_generator():
    assert new_game().sheets[0].gaps == (9,) * 6


@pytest.mark.parametrize("jobs", list(permutations((1, 2, 3))))
def test_the_three_dice_take_the_three_jobs_in_any_order(jobs):
    game = new_game()
    game.roll((1, 2), (3,))
    draw(game, *jobs)
    assert len(hatched(game.sheets[0])) == jobs[1] + 1


def test_a_die_takes_only_one_job():
    game = new_game()
    game.roll((1, 2), (3,))
    with breaks("dice_jobs"):
        draw(game, 1, 1, 3)


def test_a_shape_grows_from_the_generator_or_from_an_earlier_shape():
    game = new_game()
    solo_round(game, 1, 1, 1, "1.2.2 1.2.1")
    assert hatched(solo_round(game, 1, 1, 1, "1.3.2 1.3.1")) == set(link(1, 4).split())


@pytest.mark.parametrize(
    ("rule", "shape", "names"),
    [
        ("loose", 1, "1.6.4 1.6.5"),
        ("loose", 1, "1.3.5 1.3.4"),
        ("on_hatched", 1, "1.2.1 1.3.2"),
        ("on_generator", 1, "1.1.1 2.1.1"),
        ("on_city", 1, "1.3.2 1.3.3"),
        ("on_pillar", 1, "1.6.1 1.6.2"),
        ("shape_size", 2, "1.3.2 1.3.1"),
        ("shape_size", 1, "1.3.2 1.3.1 1.3.1"),
        ("cell_twice", 2, "1.3.2 1.3.1 1.3.1"),
        ("other_shape", 1, "1.3.2 1.2.3"),
        ("other_shape", 4, "1.3.2 1.3.1 1.4.2 1.4.1"),
        ("outside_region", 1, "2.2.2 2.2.1"),
        ("must_draw", 1, ""),
    ],
)
def test_an_illegal_drawing_names_its_rule(rule, shape, names):
    with breaks(rule):
        begin_solo(stage(new_game(), hatched=link(1, 2)), 1, shape, 1, names)


def test_terrain_is_impassable():
    game = new_game(design=variant("P.........P\n...zzz...\n..zCz..\n..C..\nX..\nG"))
    with breaks("on_terrain"):
        begin_solo(game, 1, 1, 1, "1.2.2 1.2.1")


@pytest.mark.parametrize("region", [1, 2])
def test_a_shape_may_spill_over_if_one_triangle_is_in_the_work_region(region):
    sheet = solo_round(new_game(), region, 2, 1, "1.2.2 1.2.3 2.2.1")
    assert hatched(sheet) == {"1.2.2", "1.2.3", "2.2.1"}


def test_a_shape_spills_only_into_the_two_regions_beside_the_work_region():
    design, arc = variant(shapes=("v^/ v^/  v",) * 6), "1.2.3 2.2.1 2.2.2 2.2.3 3.2.1"
    assert len(hatched(solo_round(new_game(design=design), 2, 1, 1, arc))) == 5
    with breaks("spills_too_far"):
        begin_solo(new_game(design=design), 1, 1, 1, arc)


def test_shapes_may_be_turned_and_mirrored_unless_the_design_forbids_mirroring():
    turned, mirrored = "4.2.2 4.2.3 4.3.4 4.3.5", "4.2.2 4.2.1 4.3.2 4.3.1"
    for names in (turned, mirrored):
        assert hatched(solo_round(new_game(), 4, 3, 1, names)) == set(names.split())
    begin_solo(new_game(design=variant(mirror=False)), 4, 3, 1, turned)
    with breaks("mirrored"):
        begin_solo(new_game(design=variant(mirror=False)), 4, 3, 1, mirrored)


def test_branches_and_dead_ends_are_legal():
    sheet = solo_round(stage(new_game(), links=[1]), 1, 1, 1, "1.2.3 1.3.4")
    assert len(hatched(sheet)) == 11


def test_a_shape_that_fits_nowhere_in_the_region_is_not_drawn_and_the_attack_still_happens():
    sheet = solo_round(new_game(design=variant(shapes=("^v^/v^v",) * 6)), 1, 4, 2, "")
    assert not sheet.hatched and sheet.filled == (0, 1, 0, 0, 0, 0)


def test_a_triangle_on_an_attack_track_counts_like_any_other():
    game = stage(new_game(), links=[1], hatched="1.6.3 1.6.4")
    solo_round(game, 1, 1, 2, "1.6.5 1.6.6")
    assert solo_round(game, 1, 3, 3, "1.6.7 1.6.8 1.6.9 1.6.10").is_shielded(1)


@pytest.mark.parametrize(("names", "pillars"), [("1.5.1 1.6.2", 1), ("1.5.1 6.5.9", 0)])
def test_a_pillar_is_linked_by_an_edge_and_not_by_a_corner(names, pillars):
    assert solo_round(stage(new_game(), hatched=link(1, 7)), 1, 1, 1, names).pillars == pillars


def test_a_shield_needs_both_pillars_and_each_pillar_serves_two_shields():
    assert stage(new_game(), links=[1, 3]).sheets[0].shields == 0
    sheet = stage(new_game(), links=[6, 1, 2]).sheets[0]
    assert [region for region in range(1, 7) if sheet.is_shielded(region)] == [1, 6]


def test_pillars_and_cities_carry_no_current():
    with breaks("loose"):
        begin_solo(stage(new_game(), links=[1]), 6, 1, 1, "6.6.10 6.6.9")
    with breaks("loose"):
        begin_solo(stage(new_game(), hatched=link(1, 3)), 1, 1, 1, "1.3.4 1.3.5")
