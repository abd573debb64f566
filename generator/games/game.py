"""What a game offers to the rest of the program."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from generator.components.edition import Edition
from generator.components.parts import Part
from generator.design.model import Design
from generator.engine.contract import Engine
from generator.errors import KeyPath
from generator.findings import Finding
from generator.geometry.plane import Rect
from generator.messages import Message
from generator.scene.nodes import Node
from generator.scene.pages import Face, Page
from generator.workers import Progress

D = TypeVar("D", bound=Design)
Draw = Callable[[Edition[D]], Part]


class Setting(NamedTuple):
    """A key of a design that the preview has a control for. The design's reader judges its value."""

    key: KeyPath
    #: `flag`, `number`, `choice`, `colour` or `picture`. A picture's value is read from the file.
    kind: str
    label: Message
    value: Any = None
    choices: Mapping[str, Message] = {}
    #: If its value is one item of a list: that list, and its place there.
    items: Sequence[Any] = ()
    place: int = 0
    #: Keys that a change makes untrue.
    drops: Sequence[KeyPath] = ()


class SettingGroup(NamedTuple):
    name: str
    title: str
    settings: Sequence[Setting]
    swatch: str | None = None


class ToldProof(NamedTuple):
    """A recorded game for the preview, as JSON values. A step's `picture`, if it has one, is a `Page`."""

    steps: Sequence[Mapping[str, Any]]
    suits: Mapping[str, Any] | None = None


class BookRequest(NamedTuple):
    """The options of `book` and `puzzle` that say what the book holds."""

    length: int
    seed: int
    level: str | None = None
    players: int | None = None
    rounds: int | None = None
    code: str | None = None


class BookContents(NamedTuple):
    design: Design
    parts: Mapping[str, Draw[Any]]
    #: Is written beside the pages, as JSON.
    data: object = None


class BookKind(NamedTuple):
    """What is printed beside a kit, once a search has found its contents."""

    #: Takes the design, the request, the most cores to use, and where to tell progress.
    compose: Callable[[Any, BookRequest, int | None, Progress | None], BookContents]
    #: The share of the progress bar that composing takes.
    composing: float
    #: For each part, drawings that need no search and between them print all its words, the usual one first.
    samples: Mapping[str, Sequence[Draw[Any]]]


class NewBoard(NamedTuple):
    design: Design
    #: A name for its file.
    name: str
    said: Sequence[Message]


class Boards(NamedTuple):
    """What a game offers whose board can be invented and painted."""

    #: Takes a seed, a level and a number of players, each optional, and where to tell progress.
    invent: Callable[[int | None, str | None, int | None, Progress | None], NewBoard]
    #: The design whose board has this code.
    restore: Callable[[str], Design]
    #: Takes a design as saved and as drafted. Gives the board's picture, and the painter's JSON values.
    painting: Callable[[Any, Any], tuple[Page, Mapping[str, Any]]]
    #: The row of a simulation's report that has the share of solo games won.
    winning_row: str


@dataclass(frozen=True, kw_only=True)
class Game(Generic[D]):
    """Its functions are those of modules, not lambdas, so that it can be sent to another process."""

    #: Draws each part, by its name.
    parts: Mapping[str, Draw[D]]
    #: Any parts that the design itself names.
    more_parts: Callable[[D], Mapping[str, Draw[D]]] | None = None
    #: The parts that `--only` picks from and `export` exports, if the design names them.
    decks: Callable[[D], Sequence[str]] | None = None
    #: Makes its design from a file's root `Table`, and the fields of `Design` as keywords.
    read: Callable[..., D] | None = None
    engine: Engine[D] | None = None
    #: What `--rules` may choose.
    presets: Sequence[str] = ()
    #: Its own checks on a design that is printed in an ink.
    checks: Sequence[Callable[[D, str], Iterable[Finding]]] = ()
    #: What a build tells its user, such as the rules that the kit follows.
    notes: Callable[[D], Sequence[Message]] | None = None
    #: Draws what its engine's `replay` gives.
    draw_replay: Callable[[Edition[D], Any], list[Face]] | None = None
    #: Draws, in a box, how often each cell was used.
    draw_heat: Callable[[Edition[D], Mapping[str, float], Rect], list[Node]] | None = None
    #: The sides of each die on a virtual table that has so many pieces of each part.
    dice: Callable[[D, Mapping[str, int]], Sequence[int]] | None = None
    #: By the name of the folder that each is written to.
    books: Mapping[str, BookKind] = field(default_factory=dict)
    boards: Boards | None = None
    #: Of its cards, which a deck that a design adds has too.
    back: Callable[[Edition[D]], Face] | None = None
    #: A small square picture of the game.
    tile: Callable[[D], Page] | None = None
    #: Its controls in the preview, in an interface language.
    settings: Callable[[D, str], Iterable[SettingGroup]] | None = None
    #: The names that a design gives by language, by their keys.
    names: Callable[[D], Mapping[str, Mapping[str, str]]] | None = None
    #: Tells a legal record step by step, in an interface language.
    tell_proof: Callable[[D, Any, str], ToldProof] | None = None

    def parts_of(self, design: D) -> Mapping[str, Draw[D]]:
        return {**self.parts, **(self.more_parts(design) if self.more_parts else {})}

    def decks_of(self, design: D) -> Sequence[str]:
        return self.decks(design) if self.decks else [name for name in self.parts if name == "cards"]
