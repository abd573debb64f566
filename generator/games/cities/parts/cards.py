"""The Lost Cities deck."""

from functools import cache, partial

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.parts import Stack
from generator.games.cities.design import CitiesDesign
from generator.games.expeditions.backs import back_colour, deck_back
from generator.games.expeditions.cards import deck_pieces
from generator.games.expeditions.pack import Pack


def pack_of(design: CitiesDesign) -> Pack:
    return Pack(design.deck, back_colour(design, NIGHT))


def cards(edition: Edition[CitiesDesign]) -> Stack:
    size = edition.options.card
    back = cache(partial(deck_back, edition, NIGHT))
    return Stack(size, deck_pieces(edition, edition.design.deck, back), is_deck=True)
