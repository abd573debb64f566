"""The deck of a card list."""

from functools import partial

from generator.design.cards.model import CardList
from generator.kits.cards.backs import back
from generator.kits.cards.framed_face import framed_face
from generator.kits.cards.lettering import Letterer
from generator.kits.cards.picture_face import picture_face
from generator.kits.edition import Edition
from generator.kits.parts import Piece, Stack


def cards(edition: Edition[CardList]) -> Stack:
    letterer = Letterer(edition)
    backs = {card.back.number: card.back for card in edition.design.cards}
    drawn = {number: partial(back, letterer, its_back) for number, its_back in backs.items()}
    pieces = []
    for card in edition.design.cards:
        front = partial(picture_face if card.picture else framed_face, letterer, card)
        pieces += [Piece(card.name, front, drawn[card.back.number], f"back-{card.back.number}")] * card.count
    return Stack(edition.options.card, pieces, is_deck=True)
