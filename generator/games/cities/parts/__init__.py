"""The kit of Lost Cities."""

from generator.components.parts import drawn_by
from generator.games.cities.design import CitiesDesign
from generator.messages import Message

PARTS = drawn_by(
    __name__, cards="cards", board="board", score="score", aid="aid", rules="rulebook", box="box"
)


def notes(design: CitiesDesign) -> list[Message]:
    return [Message(f"cities.follows_{design.rules.preset}")]
