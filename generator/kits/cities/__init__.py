"""The kit of Lost Cities."""

from generator.design.cities import CitiesDesign
from generator.kits.parts import drawn_by
from generator.messages import Message

PARTS = drawn_by(
    __name__, cards="cards", board="board", score="score", aid="aid", rules="rulebook", box="box"
)


def notes(design: CitiesDesign) -> list[Message]:
    return [Message(f"cities.follows_{design.rules.preset}")]
