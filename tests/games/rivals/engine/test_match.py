from collections import Counter
from random import Random

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from generator.engine.contract import BOTS, Settings
from generator.errors import PrintplayError
from generator.games.expeditions.suits import Card
from generator.games.rivals import engine as rivals
from generator.games.rivals.engine import play_game
from generator.games.rivals.engine.bots import HastyRivalsBot, RandomRivalsBot, SkilledRivalsBot
from generator.games.rivals.engine.table import shortage
from generator.referee import referee
from tests.games.expeditions.card_games import design_of
from tests.games.playing import simulate
from tests.properties import for_examples

RIVALS = design_of("rivals")
DESIGNS = st.builds(
    design_of,
    st.just("rivals"),
    st.fixed_dictionaries(
        {"values": st.lists(st.integers(1, 10), min_size=1, max_size=13), "wagers": st.integers(0, 3)}
    ),
    st.integers(1, 6),
    coins=st.integers(1, 50),
    piles=st.integers(1, 6),
    starting_wagers=st.integers(0, 4),
    wagers_dealt=st.integers(0, 3),
)


@for_examples(
    100,
    st.just(RIVALS) | DESIGNS,
    st.integers(2, 4),
    st.sampled_from(BOTS),
    st.integers(),
    st.integers(0, 80),
)
def test_a_bots_game_passes_replay_and_conserves_cards_and_coins(design, players, bot, seed, stop):
    assume(shortage(design, players) is None)
    outcome = rivals.play(design, Settings(players, bot), Random(seed), record=True)
    record = outcome.record
    whole, part = (referee(record | {"moves": record["moves"][:end]}, design)[1] for end in (None, stop))
    assert (whole.legal, whole.finished, whole.scores) == (True, True, outcome.scores[0])
    assert (part.legal, part.finished) == (True, stop >= len(design.deck.cards))
    for table in (whole.table, part.table):
        assert (sum(table.coins) + table.centre, min(table.coins) >= 0) == (design.rules.coins, True)
        laid = [Card(suit, value) for own in table.expeditions for suit in own for value in own[suit]]
        came = [move["reveal"] for move in record["moves"][: table.turns]]
        came += [f"{suit}-w" for own in record["wagers"] for suit in own]
        assert Counter(card.id for card in (*laid, *table.display, *table.removed)) == Counter(came)
    assert Counter(move["reveal"] for move in record["moves"]) == Counter(
        card.id for card in design.deck.cards
    )


@for_examples(100, st.integers(2, 4), st.integers(), st.integers(0, 79), st.data())
def test_a_record_spoiled_in_one_move_is_refused_at_that_move(players, seed, at, data):
    record = rivals.play(RIVALS, Settings(players, "random"), Random(seed), record=True).record
    before = referee(record | {"moves": record["moves"][:at]})[1].table
    absent = data.draw(st.sampled_from(sorted(set(RIVALS.deck.cards) - set(before.display)))).id
    spoils = [{"bids": [37]}, {"bids": [1, 1]}, {"take": [absent]}, {"remove": absent}, {"reveal": "red-11"}]
    record["moves"][at] |= data.draw(st.sampled_from(spoils))
    replay = referee(record)[1]
    assert (replay.legal, replay.finished) == (False, False)
    assert str(replay.reason).startswith(f"move {at + 1} (player ")
    assert vars(replay.table) == vars(before)


def test_a_false_setup_is_illegal_and_a_malformed_bid_is_named():
    record = {"game": "rivals", "wagers": [["red", "red"], ["blue", "green"]], "moves": []}
    assert str(referee(record)[1].reason).startswith("setup: player 1 must lay out")
    with pytest.raises(PrintplayError, match=r"moves\[0\].bids\[1\]: expected a number of coins"):
        referee(record | {"moves": [{"bids": ["۲", "no"], "reveal": "red-2"}]})
    with pytest.raises(PrintplayError, match="wagers: the list must have 2 to 4 items"):
        referee(record | {"wagers": [["red", "blue"]]})


def test_a_tie_is_shared():
    outcome = play_game(RIVALS, [HastyRivalsBot] * 3, Random(0), True)
    assert outcome.winners == (0, 1, 2)
    assert str(referee(outcome.record)[1].summary) == "Players 1, 2, 3 share the win. Scores: 12, 12, 12."


@pytest.mark.parametrize("games", [12, pytest.param(400, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_skilled_beats_random(players, games):
    wins = 0
    for seed in range(games):
        makers = [SkilledRivalsBot if seat == seed % players else RandomRivalsBot for seat in range(players)]
        wins += play_game(RIVALS, makers, Random(seed), False).winners == (seed % players,)
    assert wins >= 0.95 * games


def test_skilled_bots_together_score_far_more_than_random_ones():
    skilled, random = (simulate(RIVALS, Settings(3, bot), games=15).as_json() for bot in BOTS)
    assert skilled["mean_score"] > 1.5 * random["mean_score"]
    assert skilled["mean_turns"] == random["mean_turns"] == 80


@pytest.mark.parametrize(
    "design",
    [
        RIVALS,
        design_of("rivals", suits=4),
        design_of("rivals", suits=3, starting_wagers=4, wagers_dealt=3),
        pytest.param(
            design_of("rivals", {"values": [*range(1, 41)] * 100, "wagers": 0}), marks=pytest.mark.sweep
        ),
    ],
)
def test_the_proof_is_a_finished_game_and_always_the_same(design):
    proof = rivals.prove(design).proof
    assert referee(proof, design)[1].finished
    assert rivals.prove(design).proof == proof


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        (design_of("rivals", {"values": [2], "wagers": 0}, piles=6), "5 cards, too few to make 6 piles"),
        (design_of("rivals", suits=3), "4 players cannot each lay out 2"),
        (design_of("rivals", suits=1, starting_wagers=9), "players cannot each lay out 2"),
        (design_of("rivals", coins=3), "4 players need at least one coin each"),
    ],
)
def test_a_design_that_cannot_be_set_up_for_every_number_of_players_is_unplayable(design, reason):
    playability = rivals.prove(design)
    assert (playability.verdict, playability.proof) == ("unplayable", None)
    assert reason in str(playability.reason)
    with pytest.raises(PrintplayError, match=reason):
        simulate(design, Settings(players=4))
