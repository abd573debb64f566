"""The kit of Lost Cities: Rivals."""

from generator.design.rivals import RivalsDesign
from generator.kits.rivals.box import box
from generator.kits.rivals.cards import cards
from generator.kits.rivals.coins import coins
from generator.kits.rivals.rulebook import rules
from generator.kits.rivals.score import score
from generator.messages import Message

PARTS = {
    "cards": cards,
    "coins": coins,
    "score": score,
    "rules": rules,
    "box": box,
}


def notes(design: RivalsDesign) -> list[Message]:
    return [Message("rivals.not_cities")]
