"""The score pad for a game of Rivals."""

from generator.design.rivals import RivalsDesign
from generator.engine.rivals.game import PLAYER_COUNTS
from generator.engine.rivals.scoring import multiplier
from generator.kits.edition import Edition
from generator.kits.parts import Sheets
from generator.kits.score_pad import PLAYERS_ACROSS, Row, score_pad


def score(edition: Edition[RivalsDesign]) -> Sheets:
    say, rules = edition.say, edition.design.rules
    bonus = Row("step", say("score_bonus", bonus=rules.bonus, cards=rules.bonus_cards))
    table = [
        Row("name", say("score_name")),
        Row("suits", say("score_expeditions")),
        Row("step", say("score_footprints")),
        Row("step", say("score_multiply", base=multiplier(0))),
        *([bonus] if rules.bonus else []),
        Row("whole", say("score_together")),
        Row("whole", say("score_coins")),
        Row("total", say("score_total")),
    ]
    tables = [table] * len(range(0, PLAYER_COUNTS[-1], PLAYERS_ACROSS))
    return score_pad(edition, edition.design.deck.suits, say("score_hint"), tables)
