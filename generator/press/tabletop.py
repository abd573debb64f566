"""Tabletop Simulator's deck sheets and saved objects."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from generator.geometry.plane import Size

MOST_COLUMNS, MOST_ROWS = 10, 7
#: The game's own import dialog offers no smaller grid.
_FEWEST = 2
LARGEST_TEXTURE = 4096
#: A card's id is its sheet's number times this, plus its slot.
_IDS_A_SHEET = 100
_PILE_SPACING = 3.0


class Slots(NamedTuple):
    columns: int
    rows: int


class Pile(NamedTuple):
    """Cards with one back."""

    back: str
    #: Each sheet's address, and the ids of its cards in order.
    sheets: list[tuple[str, list[str]]]


def cell_pixels(card: Size) -> tuple[int, int]:
    """Whole pixels for each card, so that no slot shows an edge of its neighbour."""
    scale = min(LARGEST_TEXTURE // MOST_COLUMNS / card[0], LARGEST_TEXTURE // MOST_ROWS / card[1])
    return round(card[0] * scale), round(card[1] * scale)


def sheets_of(cards: Sequence[int]) -> list[Sequence[int]]:
    """The last slot of each sheet is kept for the hidden face."""
    most = MOST_COLUMNS * MOST_ROWS - 1
    return [cards[start : start + most] for start in range(0, len(cards), most)]


def grid_for(cards: int) -> Slots:
    slots = cards + 1
    rows = max(_FEWEST, -(-slots // MOST_COLUMNS))
    return Slots(MOST_COLUMNS if rows > _FEWEST else max(_FEWEST, -(-slots // rows)), rows)


def saved_object(title: str, piles: Sequence[Pile]) -> dict[str, Any]:
    numbers = count(1)
    return {
        "SaveName": title,
        "ObjectStates": [_pile(title, p, place, numbers) for place, p in enumerate(piles)],
    }


def _pile(title: str, pile: Pile, place: int, numbers: Iterator[int]) -> dict[str, Any]:
    position = {"posX": _PILE_SPACING * place, "posY": 1, "posZ": 0}
    face_down = {**position, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
    sheets, cards = {}, []
    for address, ids in pile.sheets:
        number, grid = next(numbers), grid_for(len(ids))
        sheets[str(number)] = sheet = {
            "FaceURL": address,
            "BackURL": pile.back,
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        cards += [
            {
                "Name": "Card",
                "Nickname": card.rpartition("#")[0],
                "CardID": number * _IDS_A_SHEET + slot,
                "Transform": face_down,
                "CustomDeck": {str(number): sheet},
            }
            for slot, card in enumerate(ids)
        ]
    if len(cards) == 1:  # A deck needs two cards.
        return cards[0]
    return {
        "Name": "DeckCustom",
        "Nickname": title,
        "Transform": face_down,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
