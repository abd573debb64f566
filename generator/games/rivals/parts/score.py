"""The score pad for a game of Rivals."""

from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Sheets
from generator.components.score_pad import PLAYERS_ACROSS, PadRow, score_pad
from generator.games.expeditions.arcade import arcade
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine.game import PLAYER_COUNTS
from generator.games.rivals.engine.scoring import multiplier


def score(edition: Edition[RivalsDesign]) -> Sheets:
    say, rules = edition.say, edition.design.rules
    bonus = PadRow(
        "step", say("score_bonus", bonus=rules.bonus, cards=rules.bonus_cards, count=rules.bonus_cards)
    )
    multiply = PadRow("step", say("score_multiply", base=multiplier(0)))
    table = [
        PadRow("name", say("score_name")),
        PadRow("suits", say("score_expeditions")),
        PadRow("step", say("score_footprints")),
        *([multiply] if edition.design.most_wagers else []),
        *([bonus] if edition.design.possible_bonus else []),
        PadRow("whole", say("score_together")),
        PadRow("whole", say("score_coins")),
        PadRow("total", say("score_total")),
    ]
    tables = [table] * len(range(0, PLAYER_COUNTS[-1], PLAYERS_ACROSS))
    suits = edition.design.deck.suits
    return score_pad(edition, suits, say("score_hint"), tables, partial(arcade, edition, suits))
