from collections import Counter
from random import Random

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from generator.engine.contract import BOTS, Settings
from generator.errors import PrintplayError
from generator.games.cities import engine as cities
from generator.games.cities.engine import dealt, next_first, play_match
from generator.games.cities.engine.bots import RandomCitiesBot, SkilledCitiesBot
from generator.games.cities.engine.round import DECK, CitiesRound, Deal, shortage
from generator.games.expeditions.suits import Card
from generator.referee import referee
from tests.games.expeditions.card_games import card, cards, design_of
from tests.games.playing import simulate
from tests.properties import for_examples

PRESETS = ("house", "classic")
SWITCHES = {
    "start_card": [True, False],
    "draw_from_discards": [True, False],
    "redraw": [True, False],
    "round_end": ["play-out", "last-draw"],
    "hand_penalty": [0, 5],
    "wagers": ["add", "double"],
}
DESIGNS = st.builds(
    design_of,
    st.just("cities"),
    st.fixed_dictionaries(
        {"values": st.lists(st.integers(1, 12), min_size=1, max_size=10), "wagers": st.integers(0, 4)}
    ),
    st.integers(1, 6),
    rounds=st.integers(1, 3),
    hand_size=st.integers(1, 9),
    **{key: st.sampled_from(values) for key, values in SWITCHES.items()},
)


def check_match(design, bot, seed):
    outcome = cities.play(design, Settings(2, bot), Random(seed), record=True)
    replay = referee(outcome.record, design)[1]
    assert (replay.legal, replay.finished, outcome.ending) == (True, True, "finished")
    assert replay.scores == tuple(map(sum, zip(*outcome.scores, strict=True)))
    assert outcome.lengths == tuple(state.turns for state in replay.rounds)
    for state in replay.rounds:
        laid = [Card(suit, n) for own in state.table.expeditions for suit in own for n in own[suit]]
        piles = [laid, *state.table.discards.values()]
        found = Counter(card for pile in (*piles, *state.hands, state.deck) for card in pile)
        assert found == Counter(design.deck.cards)


@for_examples(100, DESIGNS, st.sampled_from(BOTS), st.integers())
def test_on_any_design_a_bots_match_ends_passes_replay_and_conserves_the_cards(design, bot, seed):
    assume(shortage(design) is None)
    check_match(design, bot, seed)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("key", "value"), [(key, value) for key in SWITCHES for value in SWITCHES[key]])
def test_each_rule_can_be_switched_alone(preset, key, value):
    for suits, bot in zip((5, 6), BOTS, strict=True):
        check_match(design_of("cities", suits=suits, preset=preset, rounds=1, **{key: value}), bot, 1)


@pytest.mark.parametrize(
    ("preset", "suits", "left"), [("house", 5, 43), ("classic", 5, 44), ("classic", 6, 56)]
)
def test_the_deal_is_eight_cards_each(preset, suits, left):
    design = design_of("cities", suits=suits, preset=preset)
    round_ = CitiesRound(design, dealt(design, design.deck.cards, 0, Random(0)))
    assert (list(map(len, round_.hands)), len(round_.deck)) == ([8, 8], left)


def test_the_leader_starts_the_next_round_or_when_level_whoever_did_not_start_the_last():
    assert [next_first([9, 3], last) for last in (0, 1)] == [0, 0]
    assert [next_first([4, 4], last) for last in (0, 1)] == [1, 0]
    for seed in range(10):
        outcome = cities.play(design_of("cities"), Settings(2, "random"), Random(seed), record=True)
        totals = [one + two for one, two, _ in zip(*outcome.scores, strict=True)]
        second, third = (round_["first"] - 1 for round_ in outcome.record["rounds"][1:])
        assert (second, third) == (next_first(outcome.scores[0], 0), next_first(totals, second))


def test_the_highest_total_wins_and_a_tied_match_is_shared():
    outcome = play_match(design_of("cities"), [RandomCitiesBot, SkilledCitiesBot], Random(0), False)
    assert (len(outcome.scores), outcome.winners) == (3, (1,))
    pointless = design_of("cities", {"values": [1] * 6, "wagers": 0}, expedition_cost=1, preset="classic")
    assert play_match(pointless, [RandomCitiesBot] * 2, Random(0), False).winners == (0, 1)


def test_players_who_never_draw_from_the_deck_are_stalled():
    class Stubborn(RandomCitiesBot):
        def lay(self):
            return self._hand[0], False

        def source(self, barred):
            return next((suit for suit, pile in self._discards.items() if pile and suit != barred), DECK)

    design = design_of("cities", preset="classic")
    outcome = play_match(design, [Stubborn] * 2, Random(0), True)
    replay = referee(outcome.record, design)[1]
    assert (outcome.ending, outcome.winners, replay.legal, replay.finished) == ("stalled", (), True, False)


def test_skilled_bots_do_not_trade_discards_for_ever_when_many_cards_are_wanted():
    design = design_of("cities", {"values": [*range(1, 41)] * 2, "wagers": 0}, preset="classic", rounds=1)
    report = simulate(design, games=1).as_json()
    assert report["endings"]["stalled"] == 0
    assert report["mean_turns"] < 2 * len(design.deck.cards)


def test_the_random_bot_is_uniform_over_legal_pairs_and_draws_and_redraws_half_the_time():
    round_ = CitiesRound(
        design_of("cities"), Deal(0, [cards("red-5 red-2 blue-w blue-w"), []], cards("green-2"))
    )
    round_.lay(card("red-5"), played=True)
    round_.table.discards["red"].append(card("red-9"))
    bot, times = RandomCitiesBot(round_.table, 0, round_.hands[0], Random(0)), 6000

    def shares(choose):
        return {choice: count / times for choice, count in Counter(choose() for _ in range(times)).items()}

    pairs = {(card("red-2"), False): 0.2, (card("blue-w"), False): 0.4, (card("blue-w"), True): 0.4}
    assert shares(bot.lay) == pytest.approx(pairs, abs=0.03)
    assert shares(lambda: bot.source("red")) == pytest.approx({DECK: 0.5, "green": 0.5}, abs=0.03)
    assert shares(bot.redraws) == pytest.approx({True: 0.5, False: 0.5}, abs=0.03)


@pytest.mark.parametrize("bot", [RandomCitiesBot, SkilledCitiesBot])
def test_a_bot_sees_neither_the_other_hand_nor_the_order_of_the_deck(bot):
    design = design_of("cities", preset="classic")
    deal = dealt(design, design.deck.cards, 0, Random(0))
    hidden = [*deal.hands[1], *deal.deck][::-1]
    rounds = CitiesRound(design, deal), CitiesRound(design, Deal(0, [deal.hands[0], hidden[:8]], hidden[8:]))
    assert vars(rounds[0].table) == vars(rounds[1].table)
    assert len({bot(round_.table, 0, round_.hands[0], Random(0)).lay() for round_ in rounds}) == 1


@pytest.mark.parametrize("matches", [10, pytest.param(400, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("preset", PRESETS)
def test_skilled_beats_random(preset, matches):
    design, wins = design_of("cities", preset=preset), 0
    for seed in range(matches):
        makers = [RandomCitiesBot, SkilledCitiesBot] if seed % 2 else [SkilledCitiesBot, RandomCitiesBot]
        wins += play_match(design, makers, Random(seed), False).winners == (seed % 2,)
    assert wins >= 0.95 * matches


@pytest.mark.parametrize("preset", PRESETS)
def test_two_skilled_bots_score_well_and_do_not_dawdle(preset):
    report = simulate(design_of("cities", preset=preset), games=15).as_json()
    assert report["mean_score"] > 20
    assert 44 <= report["mean_turns"] < 60


@for_examples(40, DESIGNS)
def test_a_design_is_proved_by_a_finished_game_or_is_short_of_cards(design):
    playability = cities.prove(design)
    if playability.verdict == "playable":
        assert referee(playability.proof, design)[1].finished
    else:
        assert len(design.deck.cards) < 2 * design.rules.hand_size + 2


@pytest.mark.parametrize(
    ("rules", "needed"),
    [
        ({"preset": "house"}, 17),
        ({"preset": "classic"}, 17),
        ({"preset": "house", "start_card": False}, 16),
        ({"preset": "classic", "start_card": True}, 18),
    ],
)
def test_the_deck_must_suffice_for_the_deal(rules, needed):
    enough, short = (
        design_of("cities", {"values": list(range(1, count + 1)), "wagers": 0}, suits=1, **rules)
        for count in (needed, needed - 1)
    )
    assert referee(cities.prove(enough).proof, enough)[1].finished
    assert (cities.prove(short).verdict, cities.prove(short).proof) == ("unplayable", None)
    with pytest.raises(PrintplayError, match=f"needs at least {needed}"):
        simulate(short)


def test_the_proof_is_always_the_same():
    assert cities.prove(design_of("cities")).proof == cities.prove(design_of("cities")).proof


@pytest.mark.sweep
def test_a_huge_decks_proof_is_one_short_round():
    huge = design_of("cities", {"values": [*range(1, 41)] * 100, "wagers": 0}, preset="classic", rounds=24)
    proof = cities.prove(huge).proof
    assert [len(round_["moves"]) for round_ in proof["rounds"]] == [20_000 - 16]
    assert referee(proof, huge)[1].finished
