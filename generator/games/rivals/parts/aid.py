"""The players' aids of Rivals: the reference card and the score pad."""

import math
from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Sheets, Stack
from generator.components.reference_card import Entry, Words, reference_cards
from generator.games.expeditions.cards import reference_colour
from generator.games.expeditions.score_pad import PLAYERS_ACROSS, PadRow, bonus_row, score_pad
from generator.games.expeditions.small_cards import ACROSS, card_row
from generator.games.expeditions.suits import WAGER, spread
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.table import PLAYER_COUNTS


def aid(edition: Edition[RivalsDesign]) -> Stack:
    return reference_cards(edition, _topics, reference_colour(edition.design), PLAYER_COUNTS[-1])


def _topics(edition: Edition[RivalsDesign], brief: bool) -> tuple[list[Entry], list[Entry]]:
    design, rules, deck = edition.design, edition.design.rules, edition.design.deck
    bonus = edition.number(rules.bonus, "+")
    say = partial(edition.say, count=rules.bonus_cards, bonus=bonus, base=rules.multiplier(0))
    short, wager = "_brief" * brief, (WAGER,) * min(1, design.most_wagers)
    # The two lowest cards are equal in the usual deck, which shows that numbers may repeat.
    laid = wager + deck.values[:2] + (spread(deck.values[2:], 2, 0.7) if deck.values[2:] else ())
    turn: list[Entry] = [
        Words("heading", say("aid_turn")),
        Words("lead", say("aid_choose" + short)),
        *(Words("step", say(key + short)) for key in ("aid_bid", "aid_take", "aid_next")),
        *([Words("note", say("aid_payday" + short))] if rules.piles > 1 else []),
        Words("note", say("aid_last" + short)),
    ]
    score: list[Entry] = [
        Words("heading", say("score_expeditions")),
        Words("note", say(("aid_order" if deck.wagers else "aid_rise") + short)),
        card_row(edition, 1, laid[:ACROSS]),
        *([] if brief else [Words("heading", say("aid_score"))]),
        Words("sum", say("aid_sum" if wager else "aid_plain_sum")),
        *([Words("note", say("aid_bonus" + short))] if design.possible_bonus else []),
        Words("note", say("aid_coins" + short)),
    ]
    return turn, score


def score(edition: Edition[RivalsDesign]) -> Sheets:
    say, rules = edition.say, edition.design.rules
    multiply = PadRow("step", say("score_multiply", base=rules.multiplier(0)))
    table = [
        PadRow("name", say("score_name")),
        PadRow("suits", say("score_expeditions")),
        PadRow("step", say("score_footprints")),
        *([multiply] if edition.design.most_wagers else []),
        *([bonus_row(edition)] if edition.design.possible_bonus else []),
        PadRow("whole", say("score_together")),
        PadRow("whole", say("score_coins")),
        PadRow("total", say("score_total")),
    ]
    return score_pad(edition, say("score_hint"), [table] * math.ceil(PLAYER_COUNTS[-1] / PLAYERS_ACROSS))
