"""The kit of Lost Cities: Rivals."""

from generator.kits.rivals.cards import cards

PARTS = {
    "cards": cards,
}
