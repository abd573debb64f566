from dataclasses import replace

import pytest

from generator.games.cities.engine.round import DECK, CitiesMove, CitiesRound, Deal
from tests.games.expeditions.card_games import card, cards, design_of, refused

DECK_OF_SIX = "green-2 green-3 green-4 green-5 green-6 green-7"


def dealt(one, two="white-2 white-3 white-4", deck=DECK_OF_SIX, preset="classic", **rules):
    return CitiesRound(
        design_of("cities", preset=preset, **rules), Deal(0, [cards(one), cards(two)], cards(deck))
    )


def play(round_, name, source=DECK, redraw=False):
    round_.make(CitiesMove(card(name), True, source, redraw))


def discard(round_, name, source=DECK, redraw=False):
    round_.make(CitiesMove(card(name), False, source, redraw))


def after_playing(first, one, **rules):
    """Player 1 has played `first`, and is in turn again."""
    round_ = dealt(f"{first} {one}", **rules)
    play(round_, first)
    discard(round_, "white-2")
    return round_


def test_a_card_goes_to_the_players_own_expedition_and_a_draw_follows():
    round_ = dealt("red-5 blue-2")
    play(round_, "red-5")
    assert [own["red"] for own in round_.table.expeditions] == [[5], []]
    assert (round_.hands[0], round_.seat) == (cards("blue-2 green-2"), 1)


def test_a_discard_goes_on_the_pile_of_its_colour():
    round_ = dealt("red-5")
    discard(round_, "red-5")
    assert round_.table.discards["red"] == cards("red-5")


def test_only_a_card_in_hand_is_laid():
    with refused("white-2 is not in the player's hand"):
        play(dealt("red-5"), "white-2")


@pytest.mark.parametrize("second", ["red-4", "red-5"])
def test_numbers_must_rise_even_where_the_deck_repeats_them(second):
    with refused("must rise"):
        play(after_playing("red-5", second), second)


def test_wagers_go_only_before_the_first_number():
    round_ = after_playing("red-w", "red-w")
    play(round_, "red-w")
    assert round_.table.expeditions[0]["red"] == [0, 0]
    with refused("only before the first number"):
        play(after_playing("red-2", "red-w"), "red-w")


def test_the_opponents_expedition_bars_nothing():
    round_ = dealt("white-9")
    play(round_, "white-9")
    play(round_, "white-2")
    assert [own["white"] for own in round_.table.expeditions] == [[9], [2]]


def test_a_draw_follows_every_move():
    with refused("a draw must follow"):
        play(dealt("red-5"), "red-5", None)


@pytest.mark.parametrize("top", ["blue-7", "blue-w"])
def test_the_start_card_is_turned_up_even_a_wager_and_belongs_to_nobody(top):
    round_ = dealt("red-5", deck=f"{top} green-2", start_card=True)
    assert (round_.table.discards["blue"], list(round_.deck)) == (cards(top), cards("green-2"))
    assert round_.scores() == (0, 0)


def test_classic_has_no_start_card():
    assert not any(dealt("red-5").table.discards.values())


def test_classic_draws_the_top_of_any_pile():
    round_ = dealt("white-9 red-2 red-3")
    discard(round_, "white-9")
    discard(round_, "white-2")
    play(round_, "red-2", "white")
    assert (round_.hands[0][-1], round_.table.discards["white"]) == (card("white-2"), cards("white-9"))
    assert len(round_.deck) == 4


def test_the_card_just_discarded_is_not_drawn_back():
    with refused("just discarded"):
        discard(dealt("red-5"), "red-5", "red")


def test_the_pile_of_the_colour_just_played_may_be_drawn_from():
    round_ = after_playing("red-2", "white-9")
    play(round_, "white-9", "white")
    assert card("white-2") in round_.hands[0]


@pytest.mark.parametrize("suit", ["blue", "purple"])
def test_an_empty_pile_gives_no_card(suit):
    with refused(f"the {suit} discard pile has no card"):
        play(dealt("red-5"), "red-5", suit)


def test_in_house_discards_never_return():
    with refused("only from the deck"):
        play(dealt("red-5", preset="house"), "red-5", "green")


def test_the_start_card_can_be_drawn_where_piles_can():
    round_ = dealt("red-5", preset="house", draw_from_discards=True)
    play(round_, "red-5", "green")
    assert round_.hands[0] == cards("green-2")


def test_a_card_made_unplayable_by_this_turns_move_may_be_redrawn_and_goes_on_its_pile():
    round_ = dealt("green-9", redraw=True)
    play(round_, "green-9", redraw=True)
    assert (round_.table.discards["green"], round_.hands[0]) == (cards("green-2"), cards("green-3"))


def test_the_replacement_is_kept_whatever_it_is():
    round_ = dealt("green-9", redraw=True)
    round_.lay(card("green-9"), played=True)
    round_.draw(DECK)
    round_.redraw()
    with refused("may only follow the turn's draw"):
        round_.redraw()


def test_a_redraw_is_optional():
    round_ = dealt("green-9", redraw=True)
    play(round_, "green-9")
    assert round_.hands[0] == cards("green-2")


def test_a_playable_card_is_not_redrawn():
    with refused("can be played"):
        play(dealt("red-9", redraw=True), "red-9", redraw=True)


def test_classic_has_no_redraw():
    with refused("no redraw"):
        play(dealt("green-9"), "green-9", redraw=True)


def test_there_is_no_redraw_from_an_empty_deck():
    with refused("empty deck"):
        play(dealt("green-9", deck="green-2", redraw=True), "green-9", redraw=True)


def test_there_is_no_redraw_after_drawing_from_a_pile():
    with refused("draw from the deck"):
        play(after_playing("red-2", "white-9", redraw=True), "white-9", "white", redraw=True)


def test_last_draw_ends_the_round_at_once():
    round_ = dealt("red-5", deck="green-2")
    play(round_, "red-5")
    assert round_.ending == "last_draw"
    with refused("already over"):
        play(round_, "white-2", None)


def test_a_redraw_of_the_last_card_is_the_last_draw():
    round_ = dealt("green-9", deck="green-2 green-3", redraw=True)
    play(round_, "green-9", redraw=True)
    assert round_.ending == "last_draw"


def emptied(one="red-2 red-3 red-4", two="white-2 white-3 white-4", **rules):
    """Player 1 has discarded and drawn the last card."""
    round_ = dealt(f"blue-2 {one}", two, "green-2", round_end="play-out", **rules)
    discard(round_, "blue-2")
    return round_


def test_play_out_ends_on_two_discards_that_both_began_with_an_empty_deck():
    round_ = emptied()
    discard(round_, "white-2", None)
    assert round_.ending is None
    discard(round_, "red-2", None)
    assert round_.ending == "two_discards"


def test_a_play_between_two_discards_keeps_the_round_going():
    round_ = emptied()
    discard(round_, "white-2", None)
    play(round_, "red-2", None)
    discard(round_, "white-3", None)
    assert round_.ending is None


@pytest.mark.parametrize("lay", [play, discard])
def test_play_out_ends_at_once_when_a_hand_is_empty(lay):
    round_ = emptied(two="white-2")
    lay(round_, "white-2", None)
    assert round_.ending == "empty_hand"


@pytest.mark.parametrize("source", [DECK, "blue"])
def test_play_out_has_no_draw_of_any_kind(source):
    with refused("nobody draws"):
        play(emptied(), "white-2", source)


def test_each_card_left_in_hand_costs_the_penalty_wagers_too_but_only_at_the_end():
    round_ = emptied("red-w red-w", "white-10", hand_penalty=5)
    assert round_.scores() == (0, 0)
    play(round_, "white-10", None)
    assert round_.scores() == (-15, -10)


def test_the_presets_are_as_tabled():
    house, classic = (design_of("cities", preset=preset).rules for preset in ("house", "classic"))
    assert house == design_of("cities").rules
    switches = ("start_card", "draw_from_discards", "redraw", "round_end", "hand_penalty", "wagers")
    assert [getattr(house, key) for key in switches] == [True, False, True, "play-out", 5, "add"]
    assert [getattr(classic, key) for key in switches] == [False, True, False, "last-draw", 0, "add"]
    assert replace(house, preset="classic", **{key: getattr(classic, key) for key in switches}) == classic
