"""The kit of Lost Cities: Rivals."""

from generator.components.parts import drawn_by
from generator.games.rivals.design import RivalsDesign
from generator.messages import Message

PARTS = drawn_by(__name__, cards="cards", coins="coins", score="score", rules="rulebook", box="box")


def notes(design: RivalsDesign) -> list[Message]:
    return [Message("rivals.not_cities")]
