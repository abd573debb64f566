"""The Lost Cities deck."""

from functools import partial

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.card_backs import card_back
from generator.components.parts import Stack
from generator.games.cities.design import CitiesDesign
from generator.games.expeditions.cards import deck_pieces


def cards(edition: Edition[CitiesDesign]) -> Stack:
    size = edition.options.card
    back = partial(card_back, size, NIGHT, edition.line_art)
    return Stack(size, deck_pieces(edition, edition.design.deck, back), is_deck=True)
