"""A face as it is drawn: what lies under each point, and so which role a colour has there under `--ink`."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.checks.survey import BoxIndex, Inked, Lettering, Survey
from generator.errors import Source
from generator.geometry.plane import IDENTITY, Point, Rect
from generator.projects.layouts.arrangement import Placed
from generator.projects.model import Repeat
from generator.read.pictures import PictureFile
from generator.scene.nodes import Area, Group, Node, Role, Shape, Text
from generator.scene.palette import (
    INK,
    PAPER,
    WHITE,
    Colour,
    Rgb,
    Tone,
    contrast,
    legible_on,
    mark,
    on_field,
    rgb,
)
from generator.scene.paths import Path

#: A line or an icon with this contrast can be seen on bare paper.
_SEEN_ON_PAPER = 3.0
#: These many are quicker to try one by one than to look up.
_FEW_TEXTS = 8
#: Face after face asks about the same points of the same paths.
_contains = lru_cache(2048)(Path.contains)


class Backdrop(NamedTuple):
    colour: Colour

    def text(self, colour: str | Rgb | None) -> Colour:
        """With no colour given, black or white: whichever reads better."""
        if self.colour is PAPER:
            return mark(colour) if colour else INK
        own = rgb(colour) if colour else legible_on(self.colour.rgb).rgb
        # A picture is printed in every ink, so text on it keeps its own lightness.
        return on_field(own) if self.colour.tone is Tone.FIELD else Colour(Tone.PICTURE, own)

    def line(self, colour: str | Rgb) -> Colour:
        """For strokes and icons, which keep their colour under `--ink low` if paper shows it."""
        is_kept = self.colour.tone is Tone.FIELD and contrast(colour, WHITE) >= _SEEN_ON_PAPER
        return mark(colour) if is_kept else self.text(colour)


class Canvas:
    """One face, as far as it is drawn."""

    def __init__(self, places: Sequence[Placed]) -> None:
        self.nodes: list[Node] = []
        self._places, self._index = places, BoxIndex([place.on_face for place in places])
        #: By the number of their box: its fills and pictures; and its text, with the middle of each line.
        self._layers: dict[int, list[Node]] = {}
        self._lettered: dict[int, tuple[Text, Sequence[Rect]]] = {}
        #: Of each box so far that shows all of a picture, or a telling colour: its top, left and number.
        self._icons: list[tuple[float, float, int]] = []
        self._at = 0

    def boxes(self) -> Iterator[Placed]:
        """What is added belongs to the last of these."""
        for at, place in enumerate(self._places):
            self._at, box = at, place.item.box
            self.nodes.append(Area(box.name, place.on_face, Role.ART))
            yield place
            if (box.image and box.fit == "contain") or (box.shows_data and box.fill):
                insort(self._icons, (place.on_face.y, place.on_face.x, at))

    def add(self, place: Placed, *nodes: Node) -> None:
        role = Role.STAMP if place.item.box.stamp else Role.ART
        is_plain = place.transform is IDENTITY and role is Role.ART
        self.nodes += nodes if is_plain else [Group(nodes, place.transform, role=role)]

    def add_layer(self, place: Placed, node: Node) -> None:
        self.add(place, node)
        self._layers.setdefault(self._at, []).append(self.nodes[-1])

    def add_text(self, place: Placed, text: Text, middles: Sequence[Rect]) -> None:
        self.add(place, text)
        self._lettered[self._at] = text, middles

    def ground(self, x: float, y: float) -> Backdrop:
        # Most often it is the box's own fill.
        for own in self._layers.get(self._at, [])[-1:]:
            if isinstance(own, Shape) and own.fill and own.opacity == 1 and _contains(own.path, x, y):
                return Backdrop(own.fill)
        point = Rect(x, y, 0, 0)
        near = [at for at in self._index.near(point) if at in self._layers]
        layers = [node for at in near if self._places[at].on_face.overlap(point) for node in self._layers[at]]
        for node in reversed(layers):
            if not isinstance(node, Shape) or node.opacity < 1:
                return Backdrop(Survey(layers).colour_at(x, y))
            if _contains(node.path, x, y):
                return Backdrop(node.fill or PAPER)
        return Backdrop(PAPER)

    def repeat_at(self, spot: Point, source: Source | str) -> Repeat:
        """That of the nearest text which prints `source`, or else of the nearest box at `spot`."""
        texts = ((at, middles) for at, (text, middles) in self._lettered.items() if text.source == source)
        near = [(middle, at) for at, middles in texts for middle in middles] or [
            (place.on_face, at)
            for at, place in enumerate(self._places)
            if place.on_face.overlap(Rect(*spot, 0, 0))
        ]
        # Of two that are as near, the later is inside the other.
        ranked = ((round(math.dist(rect.centre, spot), 2), -at) for rect, at in near)
        return self._places[-min(ranked)[1]].item.box.repeat if near else ()

    def has_picture_under(self, place: Placed) -> bool:
        near = (self._places[at] for at in self._index.near(place.on_face) if at in self._layers)
        return any(
            isinstance(one.item.box.image, PictureFile) and one.on_face.overlap(place.on_face) for one in near
        )

    def is_taken(self, place: Placed) -> bool:
        """Whether an earlier box has filled exactly this place."""
        return any(self._places[at].on_face == place.on_face for at in self._layers)

    def icons_within(self, place: Placed) -> Iterator[Placed]:
        """The earlier boxes that show all of a picture, or a telling colour, and lie wholly inside this one.

        A colour may be meant to give way to a picture, or to another in its very place.
        """
        rect = place.on_face
        # Every cell of a map asks, so boxes that begin above, below or left of it are passed over.
        level = self._icons[bisect_left(self._icons, (rect.y,)) : bisect_left(self._icons, (rect.bottom,))]
        for at in sorted([at for _, left, at in level if left >= rect.x]):
            one, box = self._places[at], self._places[at].item.box
            gives_way = place.item.box.image or one.on_face == rect
            if one.on_face.excess(rect) <= 0 and ((box.image and box.fit == "contain") or not gives_way):
                yield one

    def lettered(self, place: Placed) -> Iterator[tuple[Inked, Rect]]:
        """The middles of the lines of text that reach into a box."""
        reach = place.on_face.inset(-place.item.box.stroke_width / 2)
        near = self._index.near(reach) if len(self._lettered) > _FEW_TEXTS else self._lettered
        for at in filter(self._lettered.__contains__, near):
            text, middles = self._lettered[at]
            inked = Inked(Lettering(text, self._places[at].transform, 0), reach)
            yield from ((inked, middle) for middle in middles if middle.overlap(reach))
