"""The cards of Rivals: the deck, the starting wagers and the starting player's card."""

from functools import partial

from generator.design.rivals import RivalsDesign
from generator.kits.art.card_backs import card_back
from generator.kits.art.expedition_cards import deck_pieces
from generator.kits.edition import Edition
from generator.kits.parts import Stack

_DECK_BACK = "#7d2a1c"


def cards(edition: Edition[RivalsDesign]) -> Stack:
    design, size = edition.design, edition.options.card
    back = partial(card_back, size, _DECK_BACK, edition.line_art, "footprint")
    return Stack(size, deck_pieces(edition, design.deck, back, design.rules.footprints), is_deck=True)
