"""The kit of Raise the Shields."""

from generator.components.parts import drawn_by

PARTS = drawn_by(__name__, sheet="sheet", rules="rulebook", direction="direction")
