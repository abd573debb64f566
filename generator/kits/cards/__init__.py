"""The kit of a card list."""

from generator.kits.cards.box import box
from generator.kits.cards.cards import cards

PARTS = {
    "cards": cards,
    "box": box,
}
