"""The kit of Lost Cities."""

from generator.kits.cities.cards import cards

PARTS = {
    "cards": cards,
}
