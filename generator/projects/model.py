"""A project, once it is read and checked. No expression is left in it: every row has filled in its boxes."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from generator.design.branding import BrandedDesign
from generator.errors import PrintplayError, Source
from generator.geometry.plane import Size
from generator.messages import Message, nearest
from generator.projects.lists.columns import plain
from generator.projects.lists.model import ListedCard, ListedDeck
from generator.projects.maps import Map
from generator.projects.translated import Borrowings
from generator.read.markdown.model import OwnRules, RichText, words_of
from generator.read.pictures import PictureFile
from generator.scene.pages import Face

#: Ends the name of the part that is a deck's box.
BOX_SUFFIX = "-box"
LARGEST_PIP_MM = 15
_PAIR = re.compile(r"\W*\d+ ?[-–/:=+>→] ?[-+−]?\d+\W*")


class Length(NamedTuple):
    amount: float
    #: Whether `amount` is a share of the piece, or of the box that this one is inside, and not mm.
    is_share: bool = False


class BoxGrid(NamedTuple):
    shape: str
    #: In mm.
    side: float
    color: str | None = None
    stroke_width: float = 0.3
    numbered: bool = False


class RepeatStep(NamedTuple):
    """One repeat of a box, or one cell of a map."""

    #: Its index, or its cell's name.
    at: int | str
    #: Its item, if that is a word or a number.
    item: str = ""


#: From the outermost.
Repeat = tuple[RepeatStep, ...]
#: A box's name, and its indices and cells. It is the same in every language.
BoxId = tuple[int | str, ...]


def repeat_named(seed: int | None, repeat: Repeat) -> list[Message]:
    """Such as `seed 3, cell B2`."""
    steps = [] if seed is None else [Message("findings.seed", seed=seed)]
    for at, item in repeat:
        key = "in_map_cell" if isinstance(at, str) else "named_item" if item else "item"
        steps.append(Message(f"findings.{key}", at=at, item=item))
    return steps


class DrawnMap(NamedTuple):
    """A map as one face has it."""

    name: str
    map: Map
    #: Before anything is scattered.
    template: Map
    #: Each as it is typed, and whether it holds.
    requirements: tuple[tuple[str, bool], ...]
    #: Whether each repeat has its own, so that its name alone does not tell which.
    is_repeated: bool


class Box(NamedTuple):
    """A field that a layout can set is named after its key. Lengths are in mm, and type is in points."""

    name: str
    #: The column that it prints, or else its own line of the project. Rows share boxes: see `in_row`.
    source: Source
    #: Its place in its layout.
    order: int = 0
    id: BoxId = ()
    #: The id of the box that it is inside.
    parent: BoxId = ()
    repeat: Repeat = ()
    #: The cell of its parent's map that it is drawn on.
    cell: str = ""
    #: Whether it is that whole cell, in its shape.
    fills_cell: bool = False
    x: Length | None = None
    y: Length | None = None
    width: Length | None = None
    height: Length | None = None
    rotate: float = 0.0
    #: Whether a cell says which way it points, so that it turns that way in every language.
    keeps_turn: bool = False
    mirror: bool = True
    #: Whether it is mirrored only because neither it nor its layout says otherwise.
    mirror_is_assumed: bool = False
    inside: str | None = None
    flow: str | None = None
    #: Its text if it stays with a map or a picture, where its arrows do not turn.
    text_in_place: RichText = ()
    #: How far right of its parent's middle its own lies, if it stays with a map or a picture.
    pin: float | None = None
    columns: int | None = None
    snake: bool = False
    gap: float = 1.5
    grow: bool = False
    padding: float | None = None
    shape: str = "rectangle"
    fill: str | None = None
    #: Whether its fill tells one repeat, cell or pip from another, and so is printed in every ink.
    keeps_fill: bool = False
    #: Whether its length is worked out, and is its figure.
    is_bar: bool = False
    #: Whether it is a bare shape whose angle is worked out.
    is_needle: bool = False
    #: Whether its place is worked out.
    is_marker: bool = False
    #: Whether it has a `when`, and whether its fill is worked out.
    is_conditional: bool = False
    has_chosen_fill: bool = False
    #: Whether its fill or its number of repeats is worked out, and so tells players something.
    shows_data: bool = False
    stroke: str | None = None
    stroke_width: float = 0.3
    dash: tuple[float, ...] = ()
    radius: float = 0.0
    opacity: float = 1.0
    stamp: bool = False
    writing: bool = False
    #: The writing boxes that its text may lie in: itself, and those that it is inside.
    labels: tuple[str, ...] = ()
    grid: BoxGrid | None = None
    map: DrawnMap | None = None
    #: The longest that its map's cells may have.
    side: float = math.inf
    borders: str | None = None
    border_width: float = 0.8
    #: A file, or the name of one of our emblems.
    image: PictureFile | str | None = None
    #: Whether every face of its type has this very picture.
    is_backdrop: bool = False
    fit: Literal["cover", "contain", "auto"] = "contain"
    tint: str | None = None
    optional: bool = False
    text: RichText = ()
    font: Literal["regular", "bold", "display"] | Path = "regular"
    size: float = 9.0
    smallest: float = 6.0
    italic: bool = False
    leading: float = 1.0
    color: str | None = None
    align: str | None = None
    valign: Literal["top", "middle", "bottom"] | None = None
    outline: str | None = None
    outline_width: float | None = None
    #: Whether it was given a text or an image, and this row has neither.
    is_empty: bool = False
    #: Whether it prints the game's title, and no cell.
    is_title: bool = False
    #: The columns that its text prints, each with its words.
    expected_text: tuple[tuple[Source, str], ...] = ()

    @property
    def is_pair(self) -> bool:
        """Whether it prints two numbers from the list, as `2/5`. They run from the left in any language."""
        return bool(self.expected_text and not self.text[1:] and _PAIR.fullmatch(words_of(self.text[0])))


def in_row(source: Source, row: int) -> Source:
    """A column's cell in `row`. A line of the project stays as it is."""
    return Source(source.file, row, source.column) if source.column else source


@dataclass(frozen=True, eq=False)
class Side:
    """A layout as one row fills it in. Backs that print alike are one object."""

    layout: str
    row: int
    #: Of a piece that has `seeds`.
    seed: int | None
    #: By language, those that are shown, in the order that they are drawn.
    boxes: Mapping[str, tuple[Box, ...]]

    def shown(self) -> Iterator[Box]:
        return (box for boxes in self.boxes.values() for box in boxes)

    @property
    def maps(self) -> list[DrawnMap]:
        return list(dict.fromkeys(box.map for box in self.shown() if box.map and not box.map.is_repeated))


class Entry(NamedTuple):
    """One card, token, tile or board, and its copies."""

    #: Such as `wolf` or `row-5`.
    name: str
    #: Other names that `--only` takes for it.
    aliases: tuple[str, ...]
    count: int  # type: ignore[assignment]  # A tuple's own `count` is not needed.
    #: `None` for the card list's own face.
    front: Side | None
    back: Side | None
    row: int
    #: Its title, by the language of its column.
    titles: Mapping[str, str]
    #: Of a piece that has `seeds`.
    seed: int | None = None
    #: Of a sheet, for its engine: its row, and `[values]`.
    cells: Mapping[str, object] = {}
    values: Mapping[str, object] = {}


@dataclass(frozen=True, kw_only=True)
class PieceSet:
    """What one `[[piece]]` prints."""

    name: str
    source: Source
    #: `None` follows `--card`.
    size: Size | None = None
    shape: str = "rectangle"
    entries: tuple[Entry, ...] = ()
    is_deck: bool = True
    has_box: bool = True
    is_sheet: bool = False
    box_front: Side | None = None
    #: By language. It tells one deck's box from another's.
    title: Mapping[str, str] = field(default_factory=dict)
    #: For a piece with no `front`.
    listed: ListedDeck | None = None
    borrowed: Borrowings = field(default_factory=Borrowings)

    @property
    def sides(self) -> Iterator[Side]:
        faces = (side for entry in self.entries for side in (entry.front, entry.back))
        return filter(None, (*faces, self.box_front))

    @property
    def count(self) -> int:
        return sum(entry.count for entry in self.entries)


@dataclass(frozen=True, kw_only=True)
class Project(BrandedDesign):
    pieces: Mapping[str, PieceSet]
    #: Its lists, pictures and fonts.
    used_files: frozenset[Path]
    #: By language, if it has a rulebook.
    rulebook: Mapping[str, OwnRules] = field(default_factory=dict)
    #: Those of its maps that no row or seed changes, by name.
    fixed_maps: Mapping[str, Map] = field(default_factory=dict)
    #: The design of the built-in card game that has these pieces, and what draws its cards' back.
    added_to: tuple[BrandedDesign, Callable[[Any], Face]] | None = None

    def title_of(self, part: str) -> Mapping[str, str]:
        return self.pieces[part].title if part in self.pieces else {}

    def colours_of(self, part: str) -> Mapping[str, str]:
        return listed.colours if part in self.pieces and (listed := self.pieces[part].listed) else {}

    def files(self) -> set[Path]:
        return super().files() | self.used_files


class CardList(Project):
    """A bare list: a project of one piece, `cards`, whose face is built in."""

    @property
    def deck(self) -> ListedDeck:
        deck = self.pieces["cards"].listed
        assert deck
        return deck

    @property
    def cards(self) -> tuple[ListedCard, ...]:
        return self.deck.cards


def side_named(all_pieces: Mapping[str, PieceSet], name: str) -> tuple[PieceSet, Entry, bool]:
    """What `creatures/wolf/back` names, and whether it is a back. Raises `PrintplayError` if nothing."""
    piece_name, _, card = name.partition("/")
    pieces = {plain(key): piece for key, piece in all_pieces.items()}
    if not (piece := pieces.get(plain(piece_name))):
        hint = nearest(piece_name, all_pieces)
        raise PrintplayError("project.unknown_piece", name=piece_name, hint=hint)
    named = {plain(alias): e for e in reversed(piece.entries) for alias in e.aliases}
    named |= {plain(e.name): e for e in reversed(piece.entries)} | {"": piece.entries[0]}
    is_back = plain(card) not in named and card.rpartition("/")[2] == "back"
    card = card.rpartition("/")[0] if is_back else card
    exact = (entry for entry in piece.entries if card in entry.aliases[:1])  # `-1` is not `1`.
    if not (entry := next(exact, named.get(plain(card)))):
        hint = nearest(card, dict.fromkeys(entry.name for entry in piece.entries))
        raise PrintplayError("project.unknown_card", name=card, piece=piece.name, hint=hint)
    has_own_back = piece.listed or (piece.is_deck and piece.shape == "rectangle")
    if is_back and not (entry.back or has_own_back):
        raise PrintplayError("project.no_back", piece=piece.name)
    return piece, entry, is_back
