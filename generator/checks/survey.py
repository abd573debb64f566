"""Flattens a drawing into the things that checks measure, and names its texts for their findings."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from generator.errors import Source
from generator.findings import Finding
from generator.geometry.plane import IDENTITY, Rect, Size, Transform, crosses, union
from generator.messages import Message
from generator.scene.nodes import (
    SAMPLES,
    Area,
    Group,
    Node,
    Picture,
    Role,
    Shape,
    Symbol,
    Text,
    Use,
    node_bounds,
)
from generator.scene.palette import PAPER, Colour, Tone, mix
from generator.scene.paths import Path

_KEEPS_TEXT_OFF = (Role.ICON, Role.WRITING)
#: Up to this many boxes are quicker to try one by one than to index.
_FEW_BOXES = 24
_Clips = tuple[tuple[Path, Transform], ...]
#: Something that may lie under text, and its groups' opacity. A plain tuple, as a deck has many thousands.
Layer = tuple[Shape | Use | Picture, Transform, _Clips, float]
#: A colour and its opacity. It is `None` where a box is not all of one colour.
_Paint = tuple[Colour | None, float]


class Lettering(NamedTuple):
    text: Text
    transform: Transform
    #: How many of the survey's layers lie under it.
    depth: int


class Stroke(NamedTuple):
    width: float = math.inf
    #: The shape, or the use of the symbol that holds it.
    node: Shape | Use | None = None
    transform: Transform = IDENTITY
    #: The name of the user's picture that has it, if one does.
    picture: str = ""

    def picture_in(self, symbol: Symbol) -> str:
        """For a stroke of `symbol`. A picture is a symbol with its file's name and its own colours."""
        colour = self.node.stroke if isinstance(self.node, Shape) else None
        return symbol.name if colour and colour.tone is Tone.PICTURE else self.picture


class BoxIndex:
    """Finds which of many boxes may meet another, by a coarse grid. A page may hold thousands."""

    def __init__(self, boxes: Sequence[Rect | None]) -> None:
        self._boxes, self._all, self._asked = boxes, range(len(boxes)), 0
        self._whole = union(boxes) if len(boxes) > _FEW_BOXES else None

    def near(self, box: Rect) -> Sequence[int]:
        """In rising order. A few questions do not repay the making of the grid."""
        self._asked += 1
        if not self._whole or self._asked <= _FEW_BOXES:
            return self._all
        return sorted({index for square in self._squares_of(box) for index in self._squares[square]})

    @cached_property
    def _squares(self) -> defaultdict[tuple[int, int], list[int]]:
        squares = defaultdict[tuple[int, int], list[int]](list)
        for index, box in enumerate(self._boxes):
            for square in self._squares_of(box):
                squares[square].append(index)
        return squares

    def _squares_of(self, box: Rect | None) -> Iterable[tuple[int, int]]:
        if not (box and self._whole and (box := box.overlap(self._whole))):
            return ()
        side = max(*self._whole.size, 1) / math.sqrt(len(self._all))
        spans = (box.x, box.right), (box.y, box.bottom)
        across, down = (range(int(low // side), int(high // side) + 1) for low, high in spans)
        return product(across, down)


class Survey:
    """Every place is in the drawing's own coordinates."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.lettering: list[Lettering] = []
        self.icons: list[Rect] = []
        self.writing: list[Rect] = []
        #: The inside of each box that players fill, in mm, and its place.
        self.blanks: list[tuple[Size, Area, Rect]] = []
        #: Cuts and folds.
        self.creases: list[tuple[Shape, Transform]] = []
        #: The side of each cell, and its place.
        self.cells: list[tuple[float, Rect]] = []
        self.pictures: list[tuple[Picture, Transform]] = []
        #: Each with its place, and how many layers lie under it.
        self.figures: list[tuple[Node, Rect, int]] = []
        self.thinnest = Stroke()
        self.layers: list[Layer] = []
        self._walk(nodes, IDENTITY, (), False)

    @property
    def is_plain_art(self) -> bool:
        return not (
            self.lettering or self.icons or self.writing or self.cells or self.pictures or self.creases
        )

    def colour_at(self, x: float, y: float, depth: int | None = None) -> Colour:
        """What the first `depth` layers show there, pictures included: `PAPER` if it is bare."""
        return self.colour_under(Rect(x, y, 0, 0), depth) or PAPER

    def colour_under(self, box: Rect, depth: int | None = None) -> Colour | None:
        """As `colour_at`, for all of `box`. It is `None` on a picture, or if an edge runs through it."""
        seen = PAPER
        for colour, opacity in reversed(self._paints(box, depth)):
            if not colour:
                return None
            tone = seen.tone if seen.tone is Tone.PICTURE or opacity < 0.5 else colour.tone
            seen = colour if opacity == 1 else Colour(tone, mix(seen.rgb, colour.rgb, opacity))
        return seen

    def opacity_at(self, x: float, y: float) -> float:
        return 1 - math.prod(1 - opacity for _, opacity in self._paints(Rect(x, y, 0, 0)))

    def _paints(self, box: Rect, depth: int | None = None) -> list[_Paint]:
        """From the top, down to the first that hides the rest."""
        layers, paints = self.layers[:depth], list[_Paint]()
        if len(self.lettering) > _FEW_BOXES:
            layers = [layers[index] for index in self._layer_index.near(box) if index < len(layers)]
        for node, transform, clips, opacity in reversed(layers):
            if not (found := _paints_of(node, _before(transform, box))):
                continue
            shown = min([_cover(clip, _before(where, box)) for clip, where in clips], default=_Cover.ALL)
            if shown is not _Cover.NONE:
                paints += [(colour if shown is _Cover.ALL else None, own * opacity) for colour, own in found]
                if paints[-1][1] == 1:
                    break
        return paints

    @cached_property
    def _layer_index(self) -> BoxIndex:
        return BoxIndex([node_bounds(node, transform) for node, transform, *_ in self.layers])

    def _walk(
        self, nodes: Sequence[Node], transform: Transform, clips: _Clips, in_icon: bool, opacity: float = 1.0
    ) -> None:
        scale, art_role = transform.scale, Role.ART
        for node in nodes:
            if isinstance(node, Shape) and node.role is art_role and node.fill and not node.stroke:
                self.layers.append((node, transform, clips, opacity))  # Nearly all of a picture.
                continue
            if isinstance(node, Text):
                self.lettering.append(Lettering(node, transform, len(self.layers)))
                for icon in node.extras:
                    if isinstance(icon, Use) and _surveyed(icon.symbol).figures:
                        self._note_role(icon._replace(role=Role.FIGURE), transform)
                continue
            if isinstance(node, Picture):
                self.pictures.append((node, transform))
                self.layers.append((node, transform, clips, opacity))
                continue
            if node.role is not art_role and not in_icon:
                self._note_role(node, transform)
            if isinstance(node, Shape):
                if node.stroke and node.width * scale < self.thinnest.width:
                    self.thinnest = Stroke(node.width * scale, node, transform)
                if node.fill:
                    self.layers.append((node, transform, clips, opacity))
            elif isinstance(node, Group) and node.transform.scale:
                inner = node.transform.then(transform)
                own_clips = (*clips, (node.clip, inner)) if node.clip else clips
                self._walk(
                    node.nodes, inner, own_clips, in_icon or node.role is Role.ICON, opacity * node.opacity
                )
            elif isinstance(node, Use) and node.transform.scale:
                art = _surveyed(node.symbol)
                if not art.is_plain_art:
                    inner = node.transform.then(transform)
                    self._walk(node.symbol.nodes, inner, clips, in_icon or node.role is Role.ICON, opacity)
                    continue
                self.layers.append((node, transform, clips, opacity))
                if (width := art.thinnest.width * node.transform.scale * scale) < self.thinnest.width:
                    self.thinnest = Stroke(width, node, transform, art.thinnest.picture_in(node.symbol))

    def _note_role(self, node: Shape | Area | Group | Use, transform: Transform) -> None:
        if node.role is Role.CELL and isinstance(node, Area):
            self.cells.append((node.rect.width * transform.scale, transform.rect(node.rect)))
        elif node.role in (Role.CUT, Role.FOLD) and isinstance(node, Shape):
            self.creases.append((node, transform))
        elif node.role is Role.FIGURE and (place := node_bounds(node, transform)):
            self.figures.append((node, place, len(self.layers)))
        elif node.role in _KEEPS_TEXT_OFF:
            box = transform.rect(node.rect) if isinstance(node, Area) else node_bounds(node, transform)
            if box:
                (self.icons if node.role is Role.ICON else self.writing).append(box)
            if box and node.role is Role.WRITING and isinstance(node, Area):
                self.blanks.append(
                    ((node.rect.width * transform.scale, node.rect.height * transform.scale), node, box)
                )


_SURVEYS: WeakKeyDictionary[Symbol, Survey] = WeakKeyDictionary()


def _surveyed(symbol: Symbol) -> Survey:
    return _SURVEYS.get(symbol) or _SURVEYS.setdefault(symbol, Survey(symbol.nodes))


class _Cover(IntEnum):
    NONE = 0
    SOME = 1
    ALL = 2


def _cover(path: Path, box: Rect) -> _Cover:
    """How much of `box` lies inside `path`."""
    if not (path.bounds and path.bounds.overlap(box)):
        return _Cover.NONE
    if box.width or box.height:
        return _cover_of_area(path, box)
    return _Cover.ALL if path.contains(box.x, box.y) else _Cover.NONE


# Card after card sets its words in the same boxes, on the same shapes and symbols.
@lru_cache(maxsize=1024)
def _cover_of_area(path: Path, box: Rect) -> _Cover:
    if any(crosses(box, *edge) for loop in path.loops for edge in pairwise([*loop, loop[0]])):
        return _Cover.SOME
    return _Cover.ALL if path.contains(*box.centre) else _Cover.NONE


@lru_cache(maxsize=1024)
def _symbol_paints(symbol: Symbol, transform: Transform, box: Rect) -> list[_Paint]:
    own = _before(transform, box)
    return _surveyed(symbol)._paints(own) if symbol.bounds and symbol.bounds.overlap(own) else []


def _paints_of(node: Shape | Use | Picture, box: Rect) -> Sequence[_Paint]:
    if isinstance(node, Shape):
        cover = _cover(node.path, box)
        return () if cover is _Cover.NONE else [(node.fill if cover is _Cover.ALL else None, node.opacity)]
    if isinstance(node, Use):
        return _symbol_paints(node.symbol, node.transform, box)
    if not node.rect.overlap(box) or not min(node.rect.size):
        return ()
    if box.width or box.height:
        return [(None, 1.0)]
    x, y = (min(SAMPLES - 1, int(SAMPLES * (box[n] - node.rect[n]) / node.rect[2 + n])) for n in (0, 1))
    red, green, blue, alpha = node.bitmap.samples[4 * (y * SAMPLES + x) :][:4]
    return [(Colour(Tone.PICTURE, (red, green, blue)), alpha / 255)] if alpha else ()


def _before(transform: Transform, box: Rect) -> Rect:
    """The box around what `transform` takes to `box`."""
    return box if transform is IDENTITY else transform.inverse().rect(box)


def text_name(source: Source | str) -> Message | str:
    if isinstance(source, str):
        return source
    return source.key or Message("findings.cell", column=source.column, row=source.row)


class Inked(NamedTuple):
    """A text, and the box around its ink in the drawing."""

    lettering: Lettering
    rect: Rect

    @property
    def name(self) -> Message | str:
        text = self.lettering.text
        return text_name(text.source) if text.source or not text.lines else text.lines[0].content

    @property
    def source(self) -> Source | str:
        return self.lettering.text.source or str(self.name)

    @property
    def kind(self) -> str:
        """The same for a whole column, and for texts that differ only in a number, such as indices."""
        return re.sub(r"\d+", "#", self.source) if isinstance(self.source, str) else self.source.column

    def finding(
        self, code: str, message: Message, cause: Hashable = None, rect: Rect | None = None
    ) -> Finding:
        return Finding(
            code,
            message,
            cause=self.kind if cause is None else cause,
            rect=rect or self.rect,
            source=self.source,
        )

    def overlap(self, other: Message, kind: str, common: Rect) -> Finding:
        message = Message("findings.overlap", text=self.name, other=other, depth=min(common.size))
        return self.finding("overlap", message, (self.kind, kind), common)

    def glyphs(self, near: Rect) -> list[Rect]:
        """The ink of each glyph and inline icon, on the lines that reach into `near`."""
        text, transform, _ = self.lettering
        boxes = [node_bounds(extra, transform) for extra in text.extras]
        for line in text.lines:
            if line.ink and transform.rect(line.ink).overlap(near):
                for word, x, size, _, _ in line.words:
                    for glyph in word.glyphs:
                        if ink := word.font.glyph_ink(glyph.id):
                            left, top = (
                                line.x + x + (glyph.x + ink.x) * size,
                                line.y + (glyph.y + ink.y) * size,
                            )
                            boxes.append(transform.rect(Rect(left, top, ink.width * size, ink.height * size)))
        return [box for box in boxes if box and box.overlap(near)]
