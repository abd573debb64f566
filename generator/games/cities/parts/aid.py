"""What the reference card of Lost Cities says: the turn, and then the score."""

from functools import partial

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.parts import Stack
from generator.components.reference_card import Drawing, Entry, Words, reference_cards
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.cities.parts.cards import pack_of
from generator.games.cities.parts.multipliers import chip_rows, multiplier_chips
from generator.games.expeditions.backs import reference_colour
from generator.games.expeditions.card_row import ACROSS, card_row
from generator.games.expeditions.rulebook_examples import spread
from generator.games.expeditions.suits import WAGER

#: The height of a row of multipliers, in ems.
_CHIP_ROW = 1.7
#: By whether there is a cost, and whether there are wagers.
_SUMS = {
    (True, True): "aid_sum",
    (True, False): "aid_plain_sum",
    (False, True): "aid_free_sum",
    (False, False): "aid_bare_sum",
}


def aid(edition: Edition[CitiesDesign]) -> Stack:
    return reference_cards(edition, _topics, reference_colour(edition.design, NIGHT), PLAYERS)


def _topics(edition: Edition[CitiesDesign], brief: bool) -> tuple[list[Entry], list[Entry]]:
    design, rules, deck = edition.design, edition.design.rules, edition.design.deck
    say = partial(
        edition.say,
        cost=rules.expedition_cost,
        cards=rules.bonus_cards,
        count=rules.bonus_cards,
        bonus=edition.number(rules.bonus, "+"),
        penalty=edition.number(-rules.hand_penalty),
    )
    short, wager = "_brief" * brief, (WAGER,) * min(1, deck.wagers)
    turn: list[Entry] = [
        Words("heading", say("aid_turn")),
        Words("step", say("aid_play" + short)),
        Words("step", say(("aid_draw_any" if rules.draw_from_discards else "aid_draw_deck") + short)),
        *([Words("note", say("aid_redraw" + short))] if rules.redraw else []),
        Words("note", say(("aid_order" if wager else "aid_rise") + short)),
        card_row(edition, pack_of(design), 0, wager + spread(deck.numbers, ACROSS - len(wager))),
    ]
    chips = Drawing(partial(multiplier_chips, edition), lambda _, em: _CHIP_ROW * em * chip_rows(design))
    score: list[Entry] = [
        *([] if brief else [Words("heading", say("aid_end"))]),
        Words("note", say(("aid_last_draw" if rules.round_end == "last-draw" else "aid_play_out") + short)),
        Words("heading", say("aid_score")),
        Words("sum", say(_SUMS[bool(rules.expedition_cost), bool(wager)])),
        *([chips] if wager else []),
    ]
    notes = {
        # Only the full wording speaks of wagers.
        "aid_bonus" + (short if wager else "_brief"): design.possible_bonus,
        "aid_unstarted" + short: rules.expedition_cost,
        "aid_hand" + short: rules.hand_penalty,
    }
    return turn, [*score, *(Words("note", say(key)) for key, applies in notes.items() if applies)]
