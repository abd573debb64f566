"""The kit of Raise the Shields."""

from generator.kits.shields.direction import direction
from generator.kits.shields.rulebook import rules
from generator.kits.shields.sheet import sheet

PARTS = {
    "sheet": sheet,
    "rules": rules,
    "direction": direction,
}
