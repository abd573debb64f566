"""The deck of a card list."""

from functools import partial

from generator.components.edition import Edition
from generator.components.parts import Piece, Stack
from generator.games.custom.lists.model import CardList
from generator.games.custom.parts.backs import back
from generator.games.custom.parts.framed_face import framed_face
from generator.games.custom.parts.lettering import Letterer
from generator.games.custom.parts.picture_face import picture_face


def cards(edition: Edition[CardList]) -> Stack:
    letterer = Letterer(edition)
    backs = {card.back.number: card.back for card in edition.design.cards}
    drawn = {number: partial(back, letterer, its_back) for number, its_back in backs.items()}
    pieces = []
    for card in edition.design.cards:
        front = partial(picture_face if card.picture else framed_face, letterer, card)
        pieces += [Piece(card.name, front, drawn[card.back.number], f"back-{card.back.number}")] * card.count
    return Stack(edition.options.card, pieces, is_deck=True)
