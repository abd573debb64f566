"""A whole table for Tabletop Simulator: decks, tiles, the rulebook and dice, as one saved object.

Each part's writer makes its images, and the objects that show them. `Tabletop.finish` lays those out.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count, product, repeat
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from PIL import Image

from generator.components.edition import Edition
from generator.components.parts import Stack
from generator.design.model import Design
from generator.design.options import Options
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.findings import Finding
from generator.geometry.plane import Size
from generator.messages import Message
from generator.press.exports.images import Copy, FaceWriter, ImagesWriter, Listings, centred, shape_of
from generator.press.folder import Staged
from generator.press.formats import FormatWriter, Label, Writer, stage_file
from generator.scene.pages import Document, Face

SERVICE, RULES = "tts", "rules"
MOST_COLUMNS, MOST_ROWS = 10, 7
#: The last slot of each sheet is kept for the hidden face.
MOST_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1
#: The game's own import dialog offers no smaller grid.
_FEWEST = 2
LARGEST_TEXTURE = 4096
#: A card's id is its sheet's number times this, plus its slot.
_IDS_A_SHEET = 100
#: In the game's units, at a scale of 1: the height of a card and of a tile. Widths follow their images.
_CARD_HEIGHT, _TILE_HEIGHT = 3.06, 2.0
#: A poker card has the game's own size, and all else is in proportion to it.
_UNITS_A_MM = _CARD_HEIGHT / 88
#: In units: the width of a row, the space between things, and the room for a die and for the rulebook.
_ROW, _GAP, _DIE, _BOOK = 40.0, 1.0, (1.0, 1.0), (6.0, 8.0)
_THICKNESS = 0.1
#: The game's numbers for each shape of tile, and of card.
_TILE_TYPES, _CARD_TYPES = {"rectangle": 0, "hex": 1, "circle": 2}, {"rectangle": 0, "hex": 3, "circle": 4}
#: A part with more pieces than this comes in a bag.
_MOST_LOOSE = 20
_DICE = re.compile(r"([1-9]\d?)?d(4|6|8|10|12|20)")
#: An address that a file's name can be added to, and those that only open a site's own page.
_FOLDER_URL = re.compile(r"(https?://[^/?#\s]+|file://)[^?#]*", re.IGNORECASE)
_PAGE_URL = re.compile(
    r"//(www\.)?((drive|docs|photos)\.google\.com|(dropbox|imgur|icloud)\.com|1drv\.ms|mega\.nz"
    r"|github\.com/[^/]+/[^/]+(/tree|/blob|$))|\.(png|jpg|json|zip|html)$",
    re.IGNORECASE,
)
#: What the game would take for a style in a name.
_STYLE_TAG = re.compile(r"\[(?=/?([bisuc]|su[bp]|url[^\]]*|[0-9a-f]{6,8}|-)\])", re.IGNORECASE)

_State = dict[str, Any]
DrawStack = Callable[[Edition[Design]], Stack]


class _Spot(NamedTuple):
    """Objects that lie on top of each other, and the room that they take."""

    size: Size
    states: Sequence[_State]


class Atlas(NamedTuple):
    columns: int
    rows: int
    #: Whole pixels for each card, so that no slot shows an edge of its neighbour.
    pixels: tuple[int, int]


def slots_for(cards: int, size: Size) -> Atlas:
    """The grid in which that many cards are sharpest."""

    def scale(grid: tuple[int, int]) -> float:
        return min(LARGEST_TEXTURE // n / side for n, side in zip(grid, size, strict=True))

    grids = product(range(_FEWEST, MOST_COLUMNS + 1), range(_FEWEST, MOST_ROWS + 1))
    best = max((g for g in grids if g[0] * g[1] > cards), key=lambda g: (scale(g), -g[0] * g[1]))
    return Atlas(*best, (round(size[0] * scale(best)), round(size[1] * scale(best))))


def address_of(host: str | PurePath, name: str) -> str:
    """The game's own saves spell a local path as the system does, with nothing escaped."""
    if isinstance(host, str):
        return f"{host}/{quote(name)}"
    return f"file:///{str(host / name).removeprefix('/')}"


def host_of(url: str) -> tuple[str, Sequence[Finding]]:
    url = url.strip().rstrip("/")
    if _FOLDER_URL.fullmatch(url) and not _PAGE_URL.search(url):
        return url, ()
    return url, [Finding("unusable-url", Message("exports.unusable_url", url=url), Message("exports.url"))]


def read_dice(value: str) -> list[int]:
    """The sides of each die in `2d6,d20`."""
    found = [_DICE.fullmatch(word.strip()) for word in re.split("[,،+]", latin_digits(value).lower())]
    if value != "none" and not all(found):
        raise PrintplayError("exports.bad_dice", value=value)
    return [int(dice[2]) for dice in found if dice for _ in range(int(dice[1] or 1))]


def in_squares(draw: DrawStack, edition: Edition[Design]) -> Stack:
    """The game cuts a circle or a hexagon from a square image itself. A hexagon lies on a side there."""
    stack = draw(edition)
    (shape, is_pointed), size = shape_of(stack), (max(stack.size), max(stack.size))
    if shape == "rectangle":
        return stack

    @cache
    def squared(face: Callable[[], Face], turn: int) -> Callable[[], Face]:
        return lambda: centred(face(), size, turn * is_pointed)

    pieces = [
        p._replace(front=squared(p.front, 90), back=p.back and squared(p.back, -90)) for p in stack.pieces
    ]
    return stack._replace(size=size, pieces=pieces)


class Tabletop(NamedTuple):
    #: The address or the folder where the images will lie.
    host: str | Path
    #: The sides of each die.
    dice: Sequence[int]
    decks: Sequence[str]
    listings: Listings

    def writer(self, label: Label, document: Document, options: Options) -> Writer:
        maker = _DeckWriter if label.part in self.decks else _TileWriter
        return (_RulebookWriter if label.part == RULES else maker)(self, label, document, options)

    def address(self, path: str) -> str:
        return address_of(self.host, path.rpartition("/")[2])

    def finish(self, files: list[Staged]) -> list[Staged]:
        """With a saved object for each language. One that is a deck alone is named for that deck."""
        tables, labels, titles = defaultdict[str, list[_Spot]](list), defaultdict[str, set[Label]](set), {}
        for file in (file for file in files if "table" in file.entry):
            label, title, spots = file.entry.pop("table")
            tables[label.lang] += spots
            labels[label.lang].add(label)
            titles[label.lang] = title
        for lang, spots in tables.items():
            spots += [_Spot(_DIE, [_state(f"Die_{sides}", "")]) for sides in self.dice]
            saved = {"SaveName": titles[lang], "ObjectStates": _laid_out(spots)}
            data = json.dumps(saved, ensure_ascii=False, indent=1).encode(errors="replace")
            label, *others = labels[lang]
            is_deck = not others and label.part in self.decks
            label = label if is_deck else label._replace(part="table", suffix="")
            path = f"{SERVICE}/{label.stem}{'-deck' * is_deck}.json"
            files.append(stage_file(label, path, data, format=SERVICE, pages=1, pieces=[]))
        return files


def _state(
    name: str, nickname: str, scale: float = 1, turn: int = 0, face_down: bool = False, **more: Any
) -> _State:
    """An object at the table's middle. Half a turn sets it upright for the nearest player."""
    transform: dict[str, float] = {
        "posX": 0,
        "posY": 1,
        "posZ": 0,
        "rotX": 0,
        "rotY": 180 + turn,
        "rotZ": 180 * face_down,
    }
    transform |= {"scaleX": round(scale, 5), "scaleY": 1, "scaleZ": round(scale, 5)}
    return {"Name": name, "Nickname": _STYLE_TAG.sub("[\u200b", nickname), "Transform": transform, **more}


def _laid_out(spots: Sequence[_Spot]) -> list[_State]:
    """In centred rows, with the deepest things furthest away, so that nothing touches."""
    rows: list[list[_Spot]] = [[]]
    for spot in sorted(spots, key=lambda spot: -spot.size[1]):
        if rows[-1] and sum(one.size[0] + _GAP for one in rows[-1]) + spot.size[0] > _ROW:
            rows.append([])
        rows[-1].append(spot)
    states, top = [], sum(row[0].size[1] + _GAP for row in rows) / 2
    for row in rows:
        left = -sum(spot.size[0] + _GAP for spot in row) / 2
        for (width, depth), pile in row:
            for level, state in enumerate(pile):
                x, y, z = left + width / 2, 1 + 2 * _THICKNESS * level, top - depth / 2
                place = {"posX": round(x, 3), "posY": round(y, 3), "posZ": round(z, 3)}
                states.append(state | {"Transform": state["Transform"] | place})
            left += width + _GAP
        top -= row[0].size[1] + _GAP
    return states


def _in_units(size: Size) -> Size:
    return size[0] * _UNITS_A_MM, size[1] * _UNITS_A_MM


def _with_spots(files: list[Staged], label: Label, title: str, spots: Sequence[_Spot]) -> list[Staged]:
    """A part's objects travel with its first file, from the process that wrote it to `Tabletop.finish`."""
    files[0].entry["table"] = label, title, spots
    return files


class _RulebookWriter(FormatWriter):
    def __init__(self, table: Tabletop, label: Label, document: Document, options: Options) -> None:
        super().__init__(label, document, replace(options, format=("pdf",)))
        self._table = table

    def close(self) -> list[Staged]:
        (pdf,), title = super().close(), self._document.title
        pdf.entry.update(path=f"{SERVICE}/{pdf.entry['path']}", format=SERVICE)
        url = self._table.address(pdf.entry["path"])
        shown = {"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        book = _state("Custom_PDF", title, 2, CustomPDF=shown)
        return _with_spots([pdf], self._label, title, [_Spot(_BOOK, [book])])


class _TileWriter(ImagesWriter):
    """Tokens, tiles, boards and sheets."""

    def __init__(self, table: Tabletop, label: Label, document: Document, options: Options) -> None:
        super().__init__(SERVICE, table.listings, label, document, options)
        self._table = table

    def pixels(self) -> tuple[int, int]:
        across, down = super().pixels()
        scale = min(1, LARGEST_TEXTURE / max(across, down))
        return max(1, round(across * scale)), max(1, round(down * scale))

    def close(self) -> list[Staged]:
        files, size, listing = super().close(), _in_units(self.size), self.listing
        fronts, spots = [file.entry for file in files if file.entry["side"] == "front"], []
        kind = {
            "Type": _TILE_TYPES[listing.shape],
            "Thickness": _THICKNESS,
            "Stackable": False,
            "Stretch": True,
        }
        for front in fronts:
            image = {
                "ImageURL": self._table.address(front["path"]),
                "ImageSecondaryURL": self._table.address(front["back"]) if front["back"] else "",
                "CustomTile": kind,
            }
            name = front["title"] if len(fronts) > 1 else listing.title
            tile = _state(
                "Custom_Tile", name, size[1] / _TILE_HEIGHT, -90 * listing.is_pointed, CustomImage=image
            )
            spots.append(_Spot(size, [tile] * len(front["cards"])))
        if len(self.cards) > _MOST_LOOSE:
            tiles = [tile for spot in spots for tile in spot.states]
            bag = _state("Bag", listing.title, ContainedObjects=tiles)
            spots = [_Spot((_CARD_HEIGHT, _CARD_HEIGHT), [bag])]
        return _with_spots(files, self.label, self.title, spots)


class _DeckWriter(FaceWriter):
    def __init__(self, table: Tabletop, label: Label, document: Document, options: Options) -> None:
        super().__init__(SERVICE, label, document, options)
        self._table, self._listing = table, table.listings[label.part, label.lang]
        self._piles: list[_Spot] = []
        # The game knows a sheet by its number, so no two decks of a table may share one.
        before = table.decks[: table.decks.index(label.part)]
        earlier = (table.listings.get((deck, label.lang)) for deck in before)
        self._first_sheet = 1 + sum(len(listing.pieces) for listing in earlier if listing)

    def close(self) -> list[Staged]:
        return _with_spots(super().close(), self.label, self.title, self._piles)

    def files(self) -> Iterator[Staged]:
        own = {card.back for card in self.cards if self._listing.pieces[card.id].has_own_back}
        own = own if len(own) > 1 else set()
        piles = defaultdict(list)
        for card in self.cards:
            piles[-1 if card.back in own else card.back].append(card)
        backs = self.backs([card for card in self.cards if card.back not in own])
        numbers = count(1)
        for back, cards in piles.items():
            sheets = [
                cards[start : start + MOST_ON_A_SHEET] for start in range(0, len(cards), MOST_ON_A_SHEET)
            ]
            common = self.path(backs[back]) if back in backs else None
            if common and back is not None:
                (picture,) = self.pictures([back], slots_for(len(sheets[0]), self.size).pixels)
                yield self.staged(common, picture, side="back")
            objects = []
            for on_sheet, number in zip(sheets, numbers, strict=False):
                files = list(self._sheets(on_sheet, number, common))
                objects += self._cards(on_sheet, number, files[-1].entry, is_unique=not common)
                yield from files
            self._piles.append(_Spot(_in_units(self.size), [self._pile(objects)]))

    def _sheets(self, cards: Sequence[Copy], number: int, common: str | None) -> Iterator[Staged]:
        """The sheet of their backs, unless they have a `common` one, and then that of their fronts."""
        slots = slots_for(len(cards), self.size)
        details = {"cards": [card.id for card in cards], "columns": slots.columns, "rows": slots.rows}
        backs = [card.front if card.back is None else card.back for card in cards]
        back = common or self.path(f"back-sheet-{number:02}")
        if not common:
            yield self.staged(back, self._sheet(slots, backs, backs[0]), side="back", **details)
        sheet = self._sheet(slots, [card.front for card in cards], backs[0])
        yield self.staged(self.path(f"sheet-{number:02}"), sheet, side="front", back=back, **details)

    def _sheet(self, slots: Atlas, faces: Sequence[int], spare: int) -> Image.Image:
        """Spare slots, and the last one, which is the hidden face, show the page `spare`."""
        (width, height), (filler,) = slots.pixels, self.pictures([spare], slots.pixels)
        sheet = Image.new("RGB", (slots.columns * width, slots.rows * height))
        places = product(range(slots.rows), range(slots.columns))
        pictures = chain(self.pictures(faces, slots.pixels), repeat(filler))
        for (row, column), picture in zip(places, pictures, strict=False):
            sheet.paste(picture, (column * width, row * height))
        return sheet

    def _cards(
        self, cards: Sequence[Copy], number: int, entry: dict[str, Any], is_unique: bool
    ) -> list[_State]:
        key = self._first_sheet + number - 1
        sheet = {
            "FaceURL": self._table.address(entry["path"]),
            "BackURL": self._table.address(entry["back"]),
            "NumWidth": entry["columns"],
            "NumHeight": entry["rows"],
            "BackIsHidden": True,
            "UniqueBack": is_unique,
            "Type": _CARD_TYPES[self._listing.shape],
        }
        return [
            self._face_down("Card", self._listing.pieces[card.id].title)
            | {"CardID": key * _IDS_A_SHEET + slot, "CustomDeck": {str(key): sheet}}
            for slot, card in enumerate(cards)
        ]

    def _pile(self, cards: Sequence[_State]) -> _State:
        if len(cards) == 1:  # A deck needs two cards.
            return cards[0]
        name = f"{self.title}: {self._listing.title}" + f" ({len(self._piles) + 1})" * bool(self._piles)
        return self._face_down("DeckCustom", name) | {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
            "ContainedObjects": cards,
        }

    def _face_down(self, name: str, nickname: str) -> _State:
        width, height = _in_units(self.size)
        turn = 90 * self._listing.is_pointed
        return _state(name, nickname, height / _CARD_HEIGHT, turn, True, SidewaysCard=width > height)
