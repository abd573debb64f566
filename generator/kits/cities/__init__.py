"""The kit of Lost Cities."""

from generator.design.cities import CitiesDesign
from generator.kits.cities.aid import aid
from generator.kits.cities.board import board
from generator.kits.cities.box import box
from generator.kits.cities.cards import cards
from generator.kits.cities.rulebook import rules
from generator.kits.cities.score import score
from generator.messages import Message

PARTS = {
    "cards": cards,
    "board": board,
    "score": score,
    "aid": aid,
    "rules": rules,
    "box": box,
}


def notes(design: CitiesDesign) -> list[Message]:
    return [Message(f"cities.follows_{design.rules.preset}")]
