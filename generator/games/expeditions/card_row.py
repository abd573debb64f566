"""An expedition laid out in a row, as a reference card shows one. Lengths are in mm."""

from collections.abc import Sequence
from functools import partial

from generator.components.edition import Edition
from generator.components.reference_card import Drawing
from generator.design.model import Design
from generator.games.expeditions.pack import Pack, card_size
from generator.games.expeditions.suits import Card
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node

#: A row has room for so many cards, which are never narrower than this.
ACROSS, _NARROWEST = 4, 11.0
_GAP = 1.2


def card_row(edition: Edition[Design], pack: Pack, suit: int, values: Sequence[int]) -> Drawing:
    """`values` of the deck's suit number `suit`, or as many of them as can be shown legibly."""
    key = pack.deck.suits[suit % len(pack.deck.suits)].key
    cards = [Card(key, value) for value in values]
    return Drawing(partial(_row, edition, pack, cards), lambda width, _: _size(width)[1], is_optional=True)


def _across(width: float) -> int:
    return min(ACROSS, int((width + _GAP) // (_NARROWEST + _GAP)))


def _size(width: float) -> tuple[float, float]:
    return card_size(width, _across(width), _GAP)


def _row(edition: Edition[Design], pack: Pack, cards: Sequence[Card], box: Rect) -> list[Node]:
    cards, size = cards[: _across(box.width)], _size(box.width)
    row = Rect.around(*box.centre, len(cards) * (size[0] + _GAP) - _GAP, size[1])
    places = zip(cards, row.columns(len(cards), _GAP, edition.rtl), strict=True)
    return [Group([pack.face(edition, card, size)], at(place.x, place.y)) for card, place in places]
