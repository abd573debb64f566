import pytest

from generator.games.rivals.engine.table import RivalsTable, RivalsTurn, pile_sizes
from generator.referee import score
from tests.games.expeditions.card_games import card, cards, design_of, refused

RIVALS = design_of("rivals")
WAGERS = [["blue", "red"], ["blue", "green"], ["white", "red"], ["yellow", "green"]]


def showing(revealed="", players=2, design=RIVALS):
    game = RivalsTable(design, WAGERS[:players])
    for name in cards(revealed):
        game.make(RivalsTurn(name))
    return game


def auction(game, bids, take="", remove=None, reveal="yellow-10"):
    game.make(RivalsTurn(card(reveal), bids, cards(take), remove and card(remove)))


def test_the_deck_has_80_cards_in_four_piles_and_there_are_ten_starting_wagers():
    assert (len(RIVALS.deck.cards), len(RIVALS.starting_wagers), showing().paydays) == (80, 10, [60, 40, 20])
    assert pile_sizes(10, 4) == [3, 3, 2, 2]


@pytest.mark.parametrize(("players", "each"), [(2, 18), (3, 12), (4, 9)])
def test_each_player_starts_with_two_wagers_and_an_even_share_of_the_coins(players, each):
    game = showing(players=players)
    assert (game.coins, game.centre) == ([each] * players, 0)
    assert game.expeditions[0] == {"blue": [0], "red": [0], "yellow": [], "white": [], "green": []}


@pytest.mark.parametrize("own", [["red", "red"], ["red"], ["red", "blue", "green"]])
def test_starting_wagers_are_two_of_different_colours(own):
    with refused("player 2 must lay out 2 starting wagers"):
        RivalsTable(RIVALS, [WAGERS[0], own])


def test_each_colour_has_only_two_starting_wagers():
    with refused("red-w is dealt 3 times"):
        RivalsTable(RIVALS, [WAGERS[0], WAGERS[2], ["red", "green"]])


def test_a_revealed_card_joins_the_display_and_the_turn_passes_left():
    game = showing("red-2 red-2", players=3)
    assert (game.display, game.seat, game.deck_left) == (cards("red-2 red-2"), 2, 78)
    with refused("no red-2 left"):
        game.make(RivalsTurn(card("red-2")))


def test_the_winner_pays_the_centre_takes_removes_reveals_and_their_left_goes_next():
    game = showing("red-5 red-2 blue-9 white-3", players=4)
    auction(game, [1, 2, 3, None, None, 4, 5, None], "red-5 red-2", "blue-9")
    assert (game.coins, game.centre, game.expeditions[2]["red"]) == ([9, 9, 4, 9], 5, [0, 2, 5])
    assert (game.display, game.removed, game.seat) == (cards("white-3 yellow-10"), cards("blue-9"), 3)


def test_the_winner_need_take_nothing_and_closing_passes_may_be_left_out():
    game = showing("red-5 red-2")
    auction(game, [1])
    assert (game.coins, game.display) == ([17, 18], cards("red-5 red-2 yellow-10"))


def test_a_player_who_has_passed_is_skipped():
    game = showing("red-5 red-2 red-3", players=3)
    auction(game, [1, None, 2, 3, 4])
    assert game.coins == [12, 12, 8]


@pytest.mark.parametrize(
    ("bids", "reason"),
    [
        ([0], "at least 1 coin"),
        ([None, 1], "at least 1 coin"),
        ([2, 2], "must bid more than 2"),
        ([1, 19], "player 2 bids 19, and has only 18"),
        ([1, None, 2], "a pass is final"),
        ([], "only by winning an auction"),
    ],
)
def test_bids_open_at_one_and_rise_within_the_bidders_coins(bids, reason):
    with refused(reason):
        auction(showing("red-5 red-2"), bids, "red-2")


def test_an_empty_display_cannot_be_auctioned():
    with refused("empty display"):
        auction(showing(), [1])


def test_a_player_without_coins_cannot_start_an_auction():
    game = showing("red-5 red-2")
    auction(game, [18])
    game.make(RivalsTurn(card("red-3")))
    with refused("without coins"):
        auction(game, [1], reveal="red-4")


@pytest.mark.parametrize(("take", "remove"), [("red-3", None), ("red-2 red-2", None), ("red-2", "red-2")])
def test_only_displayed_cards_are_taken_or_removed(take, remove):
    with refused("left in the display"):
        auction(showing("red-5 red-2"), [1], take, remove)


def holding_red_five():
    game = showing("red-5 red-5 red-4 red-w")
    auction(game, [1], "red-5", reveal="blue-2")
    return game


def test_numbers_may_repeat():
    game = holding_red_five()
    auction(game, [1, 2], "red-5")
    assert game.expeditions[0]["red"] == [0, 5, 5]


@pytest.mark.parametrize(
    ("take", "reason"), [("red-4", "not fall"), ("red-w", "only before the first number")]
)
def test_numbers_may_not_fall_and_wagers_go_only_before_them(take, reason):
    with refused(reason):
        auction(holding_red_five(), [1, 2], take)


def test_a_revealed_card_that_nobody_can_play_is_removed_and_not_replaced():
    game = holding_red_five()
    auction(game, [1], "red-5", reveal="red-3")
    assert (game.removed, game.seat, game.deck_left) == (cards("red-3"), 0, 74)
    assert game.display == cards("red-4 red-w blue-2")


def test_a_piles_last_card_splits_the_centre_and_odd_coins_stay_but_the_last_pile_ends_the_game():
    design = design_of("rivals", {"values": [2], "wagers": 0}, piles=2)
    game = showing("red-2", design=design)
    auction(game, [5], reveal="blue-2")
    assert (game.coins, game.centre) == ([18, 13], 5)
    game.make(RivalsTurn(card("green-2")))
    assert (game.coins, game.centre) == ([20, 15], 1)
    game.make(RivalsTurn(card("white-2")))
    auction(game, [3], "red-2", reveal="yellow-2")
    assert (game.over, game.coins, game.centre, game.scores()) == (True, [17, 15], 4, (19, 15))
    with refused("game ended"):
        auction(game, [1])


def test_coins_that_do_not_split_at_setup_start_in_the_centre():
    game = showing(players=3, design=design_of("rivals", coins=10))
    assert (game.coins, game.centre) == ([3, 3, 3], 1)


@pytest.mark.parametrize(
    ("typed", "total"),
    [("w", 0), ("5", 1), ("6", 2), ("w 2 2 10", 8), ("2 2 3 6", 13), ("w w 2 3 6 7", 26), ("w w w w 9", 10)],
)
def test_an_expedition_scores_footprints_times_wagers_and_an_unmultiplied_bonus(typed, total):
    assert score(RIVALS, typed.split()).total == total


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("3 2", "not fall"), ("6 6", "only 1"), ("2 2 2", "only 2"), ("w w w w w", "only 4")],
)
def test_an_expedition_that_could_not_be_played_is_illegal(typed, reason):
    with refused(reason):
        score(RIVALS, typed.split())
