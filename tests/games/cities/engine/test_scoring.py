import pytest

from generator.errors import PrintplayError
from generator.games.cities.engine.round import CitiesRound, Deal
from generator.referee import score
from tests.games.expeditions.card_games import cards, design_of, refused

HOUSE = design_of("cities")


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("w 3 5 7", -10),
        ("w w 2 3 5 7 8 10", 65),
        ("5 8 10", 3),
        ("w", -40),
        ("w w w 2 3 4 5 6 7 8 9 10", 156),
        ("w w 4 5 6", -15),
        ("2 3 4 5 6 7 8", 15),
        ("", 0),
        ("W ۳ ۵ ٧", -10),
        ("ش،۳،۵،۷", -10),
        ("blue-w Blue-3 5 blue-۷", -10),
    ],
)
def test_an_expedition_scores_its_check_value(typed, total):
    assert score(HOUSE, typed.split()).total == total
    assert score(HOUSE.with_rules("classic"), [typed]).total == total


def test_wagers_add_or_double():
    double = design_of("cities", wagers="double")
    assert [HOUSE.rules.multiplier(count) for count in range(4)] == [1, 2, 3, 4]
    assert [double.rules.multiplier(count) for count in range(4)] == [1, 2, 4, 8]
    assert score(double, ["w w 4 5 6"]).total == -20


def test_the_bonus_counts_wagers_and_is_not_multiplied():
    parts = HOUSE.rules.breakdown([0, 0, 2, 3, 5, 7, 8, 10])
    assert (*parts, parts.total) == (35, 20, 2, 3, 20, 65)


def test_a_house_round_charges_for_cards_in_hand():
    round_ = CitiesRound(HOUSE, Deal(0, [cards("red-2 red-3 red-4"), []], cards("green-2")))
    round_.table.expeditions[0]["blue"], round_.ending = [0, 3, 5, 7], "empty_hand"
    assert round_.scores()[0] == -25


def test_the_numbers_are_the_designs():
    assert score(design_of("cities", expedition_cost=5, bonus=7, bonus_cards=2), ["w 9"]).total == 15


def test_the_working_shows_each_step():
    assert list(map(str, score(HOUSE, ["w w 2 3 5 7 8 10"]).working)) == [
        "Numbers less the expedition cost: 35 - 20 = 15",
        "Multiplier (wagers: 2): 15 × 3 = 45",
        "Bonus for 8 or more cards: 45 + 20 = 65",
    ]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("5 4", "must rise"),
        ("5 5", "given 2 times"),
        ("2 w", "only before the first number"),
        ("w w w w", "only 3"),
        ("11", "no 11 card"),
        ("1", "no 1 card"),
        ("red-2 blue-3", "one colour"),
        ("purple-2", "no purple cards"),
    ],
)
def test_an_expedition_that_could_not_be_played_is_illegal(typed, reason):
    with refused(reason):
        score(HOUSE, typed.split())


def test_a_number_printed_twice_is_still_played_once():
    with refused("must rise"):
        score(design_of("cities", {"values": [2, 2, 3]}), ["2", "2"])


@pytest.mark.parametrize("word", ["x", "0", "-3", "2.5", "pink-3", "blue", "9" * 5000])
def test_a_word_that_is_no_card_is_unreadable(word):
    with pytest.raises(PrintplayError, match="is not a card"):
        score(HOUSE, ["5", "4", word])
