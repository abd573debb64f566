"""Flattens a drawing into the things that checks measure."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from generator.geometry.plane import IDENTITY, Rect, Size, Transform
from generator.scene.nodes import Area, Group, Node, Picture, Role, Shape, Symbol, Text, Use, node_bounds
from generator.scene.palette import PAPER, Colour, Tone
from generator.scene.paths import Path

_KEEPS_TEXT_OFF = (Role.ICON, Role.WRITING)
_Clips = tuple[tuple[Path, Transform], ...]
#: Something that may lie under text. A plain tuple, as a deck has many thousands.
Layer = tuple[Shape | Use | Picture, Transform, _Clips]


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
        self.thinnest = Stroke()
        self.layers: list[Layer] = []
        self._walk(nodes, IDENTITY, (), False)

    @property
    def is_plain_art(self) -> bool:
        return not (
            self.lettering or self.icons or self.writing or self.cells or self.pictures or self.creases
        )

    def colour_at(self, x: float, y: float, depth: int | None = None) -> Colour | None:
        """The topmost fill among the first `depth` layers: `PAPER` if bare.

        `None` on a picture or a see-through shape, whose colour is not known.
        """
        found = self._fill_at(x, y, depth)
        return PAPER if found is None else found if isinstance(found, Colour) else None

    def _fill_at(self, x: float, y: float, depth: int | None = None) -> Colour | Picture | Shape | None:
        for node, transform, clips in reversed(self.layers[:depth]):
            u, v = (x, y) if transform is IDENTITY else transform.point_before(x, y)
            found: Colour | Picture | Shape | None = None
            if isinstance(node, Use):
                u, v = node.transform.point_before(u, v)
                found = _surveyed(node.symbol)._fill_at(u, v) if _holds(node.symbol.bounds, u, v) else None
            elif isinstance(node, Picture):
                found = node if _holds(node.rect, u, v) else None
            elif _holds(node.path.bounds, u, v) and node.path.contains(u, v):
                found = node.fill if node.opacity == 1 else node
            if found and all(clip.contains(*where.point_before(x, y)) for clip, where in clips):
                return found
        return None

    def _walk(self, nodes: Sequence[Node], transform: Transform, clips: _Clips, in_icon: bool) -> None:
        scale, art_role = transform.scale, Role.ART
        for node in nodes:
            if isinstance(node, Shape) and node.role is art_role and node.fill and not node.stroke:
                self.layers.append((node, transform, clips))  # Nearly all of a picture is this.
                continue
            if isinstance(node, Text):
                self.lettering.append(Lettering(node, transform, len(self.layers)))
                continue
            if isinstance(node, Picture):
                self.pictures.append((node, transform))
                self.layers.append((node, transform, clips))
                continue
            if node.role is not art_role and not in_icon:
                self._note_role(node, transform)
            if isinstance(node, Shape):
                if node.stroke and node.width * scale < self.thinnest.width:
                    self.thinnest = Stroke(node.width * scale, node, transform)
                if node.fill:
                    self.layers.append((node, transform, clips))
            elif isinstance(node, Group) and node.transform.scale:
                inner = node.transform.then(transform)
                own_clips = (*clips, (node.clip, inner)) if node.clip else clips
                self._walk(node.nodes, inner, own_clips, in_icon or node.role is Role.ICON)
            elif isinstance(node, Use) and node.transform.scale:
                art = _surveyed(node.symbol)
                if not art.is_plain_art:
                    inner = node.transform.then(transform)
                    self._walk(node.symbol.nodes, inner, clips, in_icon or node.role is Role.ICON)
                    continue
                self.layers.append((node, transform, clips))
                if (width := art.thinnest.width * node.transform.scale * scale) < self.thinnest.width:
                    self.thinnest = Stroke(width, node, transform, art.thinnest.picture_in(node.symbol))

    def _note_role(self, node: Shape | Area | Group | Use, transform: Transform) -> None:
        if node.role is Role.CELL and isinstance(node, Area):
            self.cells.append((node.rect.width * transform.scale, transform.rect(node.rect)))
        elif node.role in (Role.CUT, Role.FOLD) and isinstance(node, Shape):
            self.creases.append((node, transform))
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


def _holds(rect: Rect | None, x: float, y: float) -> bool:
    return rect is not None and 0 <= x - rect[0] <= rect[2] and 0 <= y - rect[1] <= rect[3]
