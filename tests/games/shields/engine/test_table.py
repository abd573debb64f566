from itertools import repeat
from random import Random

import pytest
from hypothesis import strategies as st

from generator.engine.contract import BOTS, Settings
from generator.errors import BadBoard, PrintplayError
from generator.games.shields import engine
from generator.games.shields.design import POWERS
from generator.games.shields.engine import play, settle, terms
from generator.games.shields.engine.bots import RandomBot, SkilledBot
from generator.games.shields.engine.grid import members
from generator.geometry.country import work_regions
from tests.games.playing import simulate
from tests.games.shields.engine.staging import STANDARD, link, new_game, odd_designs, stage, variant
from tests.properties import for_examples


def win_rate(games, hard=False, **options):
    return (
        simulate(STANDARD, Settings(flags={"hard": hard}, **options), games, seed=1).totals.endings["shields"]
        / games
    )


@pytest.mark.parametrize("games", [100, pytest.param(2000, marks=pytest.mark.sweep)])
def test_skill_wins_on_the_standard_board_and_chance_does_not(games):
    assert win_rate(games) >= 0.94
    assert win_rate(games, hard=True) >= 0.65
    assert win_rate(games, bot="random") < 0.05


@pytest.mark.parametrize("bot", BOTS)
def test_each_bot_uses_every_power_and_shape(bot):
    outcomes = [play(STANDARD, Settings(1, bot), Random(seed)) for seed in range(60)]
    assert {power for outcome in outcomes for power in outcome.uses["powers"]} == set(POWERS)
    assert {shape for outcome in outcomes for shape in outcome.uses["shapes"]} == set("123456")


def test_the_skilled_bot_does_not_stop_where_no_shape_can_finish_the_link():
    narrow = variant("P.X......XP\n...zzz...\n..zCz..\n..C..\n...\nG")
    game = stage(new_game(design=narrow), hatched=link(1, 6))
    game.roll((1, 1), (1,))
    move = SkilledBot().move(engine._view(game, 0))
    assert move.cells and "1.5.1" not in game.grid.names(move.cells)


def test_a_bot_sees_no_choice_made_in_this_round():
    views = []

    class Watcher(RandomBot):
        def move(self, view):
            views.append((view, game.rounds[-1].shown))
            return super().move(view)

    rng, game = Random(3), new_game(3)
    engine.play_out(game, [Watcher(rng)] * 3, lambda: rng.randint(1, 6))
    assert len(views) == 3 * len(game.rounds)
    for at, (view, shown) in enumerate(views):
        assert view.victim == shown[(at + 1) % 3]
        assert view.sheet.network == shown[at % 3].network


def test_a_game_that_cannot_go_on_is_stalled(monkeypatch):
    game = stage(new_game(), links=[1, 2])
    engine.play_out(game, [SkilledBot()], repeat(1).__next__)
    monkeypatch.setattr(engine, "bot_game", lambda *_: game)
    outcome = play(STANDARD, Settings(1), Random(0))
    assert (outcome.ending, outcome.lengths, outcome.winners) == ("stalled", (engine.MOST_ROUNDS,), ())


def test_a_board_on_which_nothing_fits_ends_by_a_fallen_city():
    outcome = play(variant("PXXXXXP\nXXCXX\nXXX\nG"), Settings(2), Random(0))
    assert outcome.ending == "city" and not outcome.heat


@pytest.mark.parametrize("refused", [Settings(0), Settings(7), Settings(2, flags={"hard": True})])
def test_a_table_has_one_to_six_players_and_only_solo_is_hard(refused):
    with pytest.raises(PrintplayError, match="--players"):
        settle(STANDARD, refused)


def test_a_malformed_board_is_refused_before_play():
    with pytest.raises(BadBoard):
        settle(variant(attack_boxes=0), Settings())


def test_the_report_counts_only_the_powers_that_the_design_has():
    assert [tally.key for tally in terms(variant(powers=("none",) * 6), Settings(1)).tallies] == ["shapes"]


@for_examples(15, odd_designs(), st.integers(0, 10**6))
def test_bitboards_allow_the_same_moves_as_the_printed_cells(design, seed):
    sheet = engine.bot_game(new_game(design=design).grid, Settings(1, "random"), Random(seed)).sheets[0]
    grid, country = sheet.grid, sheet.grid.country
    network = {country.cells[index] for index in members(sheet.network)}
    for face, shape in enumerate(country.shapes, 1):
        fitting = [
            cells
            for cells in country.placements(shape, design.rules.mirror)
            if network.isdisjoint(cells) and any(network & set(country.neighbours(cell)) for cell in cells)
        ]
        for region in range(1, 7):
            offered = [grid.placements[index].cells for index in members(sheet.placements(region, face))]
            assert {frozenset(country.cells[index] for index in cells) for cells in offered} == {
                frozenset(cells) for cells in fitting if region in work_regions(cells)
            }
