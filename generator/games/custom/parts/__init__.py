"""The kit of a card list."""

from generator.components.parts import drawn_by

PARTS = drawn_by(__name__, cards="cards", box="box")
