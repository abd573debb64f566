import json
from dataclasses import replace
from statistics import stdev

import pytest

from generator.engine.contract import Outcome, Settings, Tally, Terms
from generator.engine.simulation import BalanceReport, Mean, Totals, game_rng, share
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import Message
from generator.targets import engine_of, load_design
from tests.games.playing import simulate

RANDOM = Settings(bot="random")


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_same_report_for_one_job_and_for_two(game):
    one, two, other = (
        json.dumps(simulate(load_design(game), games=6, seed=seed, jobs=jobs).as_json() | {"seed": 0})
        for seed, jobs in ((7, 1), (7, 2), (8, 1))
    )
    assert one == two != other


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", ["en", "fa"])
def test_every_part_of_a_report_can_be_read_and_each_value_lies_in_its_interval(game, lang):
    report = simulate(load_design(game), Settings(2, "random"), games=10)
    rows = [row for section in report.sections for row in section.rows]
    titles = [part.title for part in (report, *report.sections, *report.histograms)]
    assert all(message.render(lang) for message in (*titles, *(row.label for row in rows)))
    assert all(row.interval[0] <= row.value <= row.interval[1] for row in rows)
    assert sum(report.as_json()["endings"].values()) == pytest.approx(1)
    assert sum(report.as_json()["seats"].values()) == pytest.approx(1)


def test_card_games_report_scores_per_player_per_round_and_turns_of_all_players():
    design = load_design("cities")
    matches = [engine_of(design).play(design, RANDOM, game_rng(0, number), True) for number in range(4)]
    moves = sum(len(round_["moves"]) for match in matches for round_ in match.record["rounds"])
    points = sum(sum(deal) for match in matches for deal in match.scores)
    report = simulate(design, RANDOM, games=4).as_json()
    assert report["games"] == 4
    assert (report["mean_turns"], report["mean_score"]) == pytest.approx((moves / 12, points / 24))
    redraws = sum(str(match.record).count("redraw") for match in matches)
    assert report["uses"]["events"]["redraws"] == redraws / 4


def test_a_report_sums_its_outcomes():
    word = Message("engine.finished")
    terms = Terms(
        length="rounds",
        length_title=word,
        score_title=word,
        endings={"won": word, "stalled": word},
        tallies=(Tally("powers", word, {"1": word, "2": word}),),
    )
    first = Outcome(ending="won", lengths=(10,), winners=(1,), scores=((2, 6),), heat={"1.2.1": 2})
    totals = Totals()
    totals.add(first)
    totals.add(replace(first, lengths=(14,), winners=(0, 1), uses={"powers": {"2": 3}}, heat={"1.2.1": 1}))
    report = BalanceReport("game", "name", Settings(2), 0, terms, totals).as_json()
    assert (report["mean_rounds"], report["endings"]) == (12, {"won": 1, "stalled": 0})
    assert report["seats"] == {"1": 0, "2": 0.5, "shared": 0.5, "nobody": 0}
    assert (report["seat_scores"], report["uses"]) == ({"1": 2, "2": 6}, {"powers": {"1": 0, "2": 1.5}})
    assert report["heat"] == {"1.2.1": 0.75}
    assert report["histograms"] == {"length": {"10": 1, "14": 1}, "score": {"2": 2, "6": 2}}


def test_progress_rises_to_the_whole():
    counts = []
    simulate(load_design("rivals"), RANDOM, games=101, progress=counts.append)
    assert counts == [count / 101 for count in (*range(2, 101, 2), 101)]


def test_one_game_gives_a_mean_with_no_interval():
    assert simulate(load_design("rivals"), RANDOM, games=1).as_json()["intervals"]["mean_score"] is None


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("cities", {"settings": Settings(players=3)}, "cities is for 2 players"),
        ("rivals", {"settings": Settings(players=0)}, "rivals is for 2 to 4 players"),
        ("cities", {"settings": Settings(flags={"hard": True})}, "--hard does not apply to cities"),
        ("rivals", {"settings": Settings(flags={"direction_card": True})}, "--direction-card does not apply"),
        ("rivals", {"settings": Settings(bot="clever")}, "Choose from: skilled, random"),
        ("rivals", {"games": 0}, "--games 0"),
        ("rivals", {"jobs": 0}, "--jobs 0"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(game, options, words):
    with pytest.raises(PrintplayError, match=words):
        simulate(load_design(game), **options)


def test_a_card_list_has_no_rules_to_play_by():
    with pytest.raises(PrintplayError, match="no rules to play by"):
        simulate(replace(load_design("cities"), game="cards"))


@pytest.mark.parametrize(
    ("count", "interval"),
    [(0, (0, 0.0370)), (50, (0.4038, 0.5962)), (95, (0.8882, 0.9785)), (100, (0.9630, 1))],
)
def test_a_share_has_wilsons_interval(count, interval):
    assert share(count, 100).interval == pytest.approx(interval, abs=1e-4)


def test_a_mean_has_students_interval_and_repeats_within_a_game_do_not_narrow_it():
    values, single, tripled = [3, 9, 4, 12, 7, 1, 8, 8, 15, 2], Mean(), Mean()
    for value in values:
        single.add(value)
        tripled.add(3 * value, 3)
    reach = 2.262 * stdev(values) / 10**0.5
    assert single.estimate().interval == pytest.approx((6.9 - reach, 6.9 + reach), abs=0.002)
    assert tripled.estimate().interval == pytest.approx(single.estimate().interval)
