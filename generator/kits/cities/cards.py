"""The Lost Cities deck."""

from functools import partial

from generator.design.cities import CitiesDesign
from generator.kits.art.card_backs import card_back
from generator.kits.art.expedition_cards import deck_pieces
from generator.kits.art.house import NIGHT
from generator.kits.edition import Edition
from generator.kits.parts import Stack


def cards(edition: Edition[CitiesDesign]) -> Stack:
    size = edition.options.card
    back = partial(card_back, size, NIGHT, edition.line_art)
    return Stack(size, deck_pieces(edition, edition.design.deck, back), is_deck=True)
