"""What a scene is made of. Nodes are never changed, so they can be shared and measured once."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from generator.errors import Source
from generator.geometry.plane import IDENTITY, Rect, Transform, at, union
from generator.messages import Message
from generator.scene.palette import Colour
from generator.scene.paths import Path
from generator.text.fonts import Word

#: How far italic text leans, as a share of its height.
SLANT = 0.2
#: Checks read a picture's colours from a copy with this many pixels a side, which blurs them as an eye does.
SAMPLES = 64


class Role(IntEnum):
    """What a node is for, so that checks can tell a collision from layered art."""

    ART = auto()
    #: Carries meaning: text must not touch it, and it stays inside the safe area.
    ICON = auto()
    #: Where players write: text must not touch it.
    WRITING = auto()
    #: A board's cell, whose width is the side that players must hatch.
    CELL = auto()
    CUT = auto()
    FOLD = auto()
    #: Of a group: it is printed, but a reprint does not compare it.
    STAMP = auto()
    #: Of a group: a user's picture with clear parts, which must stand out from what lies under it.
    FIGURE = auto()
    #: Of an area: a writer lays a card of a user's PDF there, which its name stands for.
    UNDERLAY = auto()


class Pen(NamedTuple):
    """How a line ends and turns, in SVG's words."""

    #: `butt`, `round` or `square`.
    cap: str = "round"
    #: `miter`, `round` or `bevel`.
    join: str = "round"
    #: A sharp corner that would be longer than this many line widths is bevelled.
    miter_limit: float = 4.0


ROUND_PEN = Pen()


class Shape(NamedTuple):
    """A path, filled and then stroked."""

    path: Path
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.25
    dash: tuple[float, ...] = ()
    role: Role = Role.ART
    pen: Pen = ROUND_PEN
    #: Of the fill and of the stroke, each on its own.
    opacity: float = 1.0


class SetWord(NamedTuple):
    """A shaped word at its place on a line. `size` is its em in mm."""

    word: Word
    x: float
    size: float
    colour: Colour
    italic: bool


class TextLine(NamedTuple):
    #: From left to right.
    words: tuple[SetWord, ...]
    #: In reading order.
    content: str
    #: Where the line's origin lies: `y` is the baseline.
    x: float
    y: float
    ink: Rect | None


class Text(NamedTuple):
    """Lines set in the box that they are meant to stay inside."""

    #: A cell, or a message's key. Running text has neither, and is traced to its message by its words.
    source: Source | str
    box: Rect
    lines: tuple[TextLine, ...]
    #: Underlines and inline icons.
    extras: tuple["Node", ...] = ()
    #: The colour of a rim that is drawn under its letters, and that they are read against.
    outline: Colour | None = None
    #: The names of the writing areas that it labels, and so may lie in.
    label_of: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Bitmap:
    """An upright PNG or JPEG. One object is embedded once, however often it is shown."""

    name: Message | str
    data: bytes
    media_type: str
    pixels: tuple[int, int]
    #: Its colours separated for `--cmyk`: a JPEG for a JPEG, and otherwise deflated samples.
    inks: bytes | None = None
    #: Of a PNG with clear parts, its colours and its opacity as two PNGs. A PDF keeps them apart.
    planes: tuple[bytes, ...] = ()
    #: For checks to read: red, green, blue and alpha, in `SAMPLES` rows of as many.
    samples: bytes = b""
    #: `L` or `RGB`, whether or not it has clear parts.
    mode: str = "RGB"


class Picture(NamedTuple):
    bitmap: Bitmap
    rect: Rect


class Area(NamedTuple):
    """A named box that draws nothing."""

    name: str
    rect: Rect
    role: Role


class Group(NamedTuple):
    """Nodes that are clipped, in their own coordinates, and then transformed."""

    nodes: Sequence["Node"]
    transform: Transform = IDENTITY
    clip: Path | None = None
    role: Role = Role.ART
    #: Of all its nodes as one picture.
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Symbol:
    """A drawing that is stored and measured once, however often it is used."""

    name: str
    nodes: Sequence["Node"]

    @cached_property
    def bounds(self) -> Rect | None:
        return ink_bounds(self.nodes)


class Use(NamedTuple):
    symbol: Symbol
    transform: Transform = IDENTITY
    role: Role = Role.ART


Node = Shape | Text | Picture | Area | Group | Use


def icon_in(symbol: Symbol, box: Rect) -> Use:
    """A symbol of side 1 around its origin, as large as `box` allows, in its middle."""
    return Use(symbol, at(*box.centre, min(box.size)), Role.ICON)


def ink_bounds(nodes: Sequence[Node], transform: Transform = IDENTITY) -> Rect | None:
    """The box around everything that `nodes` print, or `None` if they print nothing."""
    return union([node_bounds(node, transform) for node in nodes])


def node_bounds(node: Node, transform: Transform = IDENTITY) -> Rect | None:
    if isinstance(node, Shape):
        box = _path_bounds(node.path, transform)
        return box.inset(-node.width * transform.scale / 2) if box and node.stroke else box
    if isinstance(node, Use):
        inner = node.transform.then(transform)
        if not inner.is_square:
            return ink_bounds(node.symbol.nodes, inner)
        return node.symbol.bounds and inner.rect(node.symbol.bounds)
    if isinstance(node, Group):
        inner = node.transform.then(transform)
        if node.clip is None:
            return ink_bounds(node.nodes, inner)
        # Art is clipped because it runs past the clip, so the clip's box serves without measuring the art.
        return _path_bounds(node.clip, inner) if node.nodes else None
    if isinstance(node, Text):
        box = union([line.ink for line in node.lines])
        return union([box and transform.rect(box), ink_bounds(node.extras, transform)])
    return transform.rect(node.rect) if isinstance(node, Picture) else None


def _path_bounds(path: Path, transform: Transform) -> Rect | None:
    if transform.is_square:
        return path.bounds and transform.rect(path.bounds)
    return path.transformed(transform).bounds
