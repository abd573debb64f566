"""Draws one face's boxes in order: each one's shape, picture, grid, stroke and text.

What already lies under a point settles which role a colour has there under `--ink`.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from statistics import mode
from typing import NamedTuple

from generator.checks.drawing import SMALLEST_CELL_MM, TOLERANCE, has_colour
from generator.checks.survey import BoxIndex, Inked, Lettering, Survey
from generator.components.edition import FINE, SMALLEST_TYPE, Edition
from generator.components.miniatures import as_art
from generator.components.ornaments.emblems import emblem
from generator.components.parts import OVERRUN
from generator.components.pictures import (
    finished_picture,
    fitted,
    framing_of,
    has_clear_parts,
    kept_white,
    may_fill,
    picture_in,
    placed,
)
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.geometry.lattice import cell_area, grid_cells, inner_square
from generator.geometry.plane import IDENTITY, MM_PER_POINT, Point, Rect, Transform, at, crosses
from generator.messages import Message
from generator.projects.layouts.anchors import WIDEST_LABEL
from generator.projects.layouts.arrangement import Placed, moved_on_frame
from generator.projects.layouts.blank import Blank, shape_box, shape_path, text_room
from generator.projects.model import LARGEST_PIP_MM, Box, BoxGrid, Repeat, Side, in_row, repeat_named
from generator.projects.paragraphs import Passage, TextSetter
from generator.read.pictures import PictureFile
from generator.scene.nodes import ROUND_PEN, Area, Group, Node, Pen, Role, Shape, Text, Use
from generator.scene.pages import DUPLEX_SLIP
from generator.scene.palette import (
    GRID,
    INK,
    PAPER,
    WHITE,
    Colour,
    Rgb,
    Tone,
    contrast,
    deepened,
    field,
    legible_on,
    mark,
    on_field,
    rgb,
)
from generator.scene.paths import Path, circle, joined, line
from generator.scene.typeset import Align, Style, VAlign, fits

#: A line or an icon with this contrast can be seen on bare paper.
_SEEN_ON_PAPER = 3.0
#: With no more, it is lost there.
_FAINT = 1.3
#: Colours whose levels of 0 to 255 lie nearer than the one look alike. Those of a grey lie within the other.
_SAME_COLOUR, _GREYISH = 8, 64
#: These many are quicker to try one by one than to look up.
_FEW_TEXTS = 8
#: Face after face asks about the same points of the same paths.
_contains = lru_cache(2048)(Path.contains)
#: How far the rim of outlined text reaches, in ems; and where it must clear an emblem.
_RIM_EM, _WIDE_RIM_EM = 0.07, 0.2
#: A picture over a whole piece was made for it, perhaps with a bleed, if its proportions differ by less.
_FINISHED_DIFFERS = 0.06
_ALIGNS: dict[str, Align] = {"start": "start", "end": "end", "left": "left", "right": "right"}
_MIRRORED_ALIGNS: dict[str, Align] = {**_ALIGNS, "left": "right", "right": "left"}
#: A label stays by what it names.
_LABEL_ALIGNS: dict[str, Align] = {**_ALIGNS, "start": "left", "end": "right"}
#: Text cannot be read through anything that is this opaque.
_HIDING = 0.6
#: Of a picture's box, in mm.
_LEAST_SHOWN = 0.5
#: As a share of a box's own length.
_MOST_SQUEEZED = 0.5
#: As a share of a text's room.
_POINTED_INSET = 0.08
_BOXES_KEPT = 2048
MOST_CELLS, MOST_NUMBERED_CELLS = 20_000, 2_000
#: The circle inside the smallest triangle that can be hatched, in mm.
_NARROWEST_CELL = SMALLEST_CELL_MM / math.sqrt(3)
#: The side of the square that a cell's number may take, as a share of the cell's side.
_NUMBER_ROOM = {"square": 0.8, "hex": 1.2, "triangle": 0.45}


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
        own = rgb(colour)
        is_pale = _FAINT <= contrast(own, WHITE) < _SEEN_ON_PAPER and max(own) - min(own) < _GREYISH
        if is_pale and contrast(own, self.colour.rgb) < _SEEN_ON_PAPER:
            return Colour(Tone.PICTURE, own)  # In black, it would drown what it lies behind.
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
        self._at = 0

    def boxes(self) -> Iterator[Placed]:
        """What is added belongs to the last of these."""
        for number, place in enumerate(self._places):
            self._at = number
            self.nodes.append(Area(place.item.box.name, place.on_face, Role.ART))
            yield place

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
        near = [number for number in self._index.near(point) if number in self._layers]
        under = (number for number in near if self._places[number].on_face.overlap(point))
        layers = [node for number in under for node in self._layers[number]]
        for node in reversed(layers):
            if not isinstance(node, Shape) or node.opacity < 1:
                return Backdrop(Survey(layers).colour_at(x, y))
            if _contains(node.path, x, y):
                return Backdrop(node.fill or PAPER)
        return Backdrop(PAPER)

    def repeat_at(self, spot: Point, source: Source | str) -> Repeat:
        """That of the nearest text which prints `source`, or else of the nearest box at `spot`."""
        texts = ((n, middles) for n, (text, middles) in self._lettered.items() if text.source == source)
        boxes = ((place.on_face, n) for n, place in enumerate(self._places))
        near = [(middle, n) for n, middles in texts for middle in middles]
        near = near or [(rect, n) for rect, n in boxes if rect.overlap(Rect(*spot, 0, 0))]
        # Of two that are as near, the later is inside the other.
        ranked = ((round(math.dist(rect.centre, spot), 2), -number) for rect, number in near)
        return self._places[-min(ranked)[1]].item.box.repeat if near else ()

    def has_picture_under(self, place: Placed) -> bool:
        near = (self._places[number] for number in self._index.near(place.on_face) if number in self._layers)
        return any(
            isinstance(one.item.box.image, PictureFile) and one.on_face.overlap(place.on_face) for one in near
        )

    def is_on_emblem(self, middle: Rect) -> bool:
        """Whether one of ours with no tint, which is black and white, lies under the middle of a line."""
        near = (self._places[number] for number in self._index.near(middle) if number in self._layers)
        top = [one for one in near if one.on_face.overlap(Rect(*middle.centre, 0, 0))][-1:]
        emblems = (
            one.on_face for one in top if isinstance(one.item.box.image, str) and not one.item.box.tint
        )
        return any(math.dist(one.centre, middle.centre) < min(one.size) / 4 for one in emblems)

    def is_taken(self, place: Placed) -> bool:
        """Whether an earlier box has filled exactly this place."""
        return any(self._places[number].on_face == place.on_face for number in self._layers)

    def hidden(self) -> Iterator[tuple[Box, Box]]:
        """Each box that tells players something, with a later one that hides it."""
        for number, place in enumerate(self._places):
            if _is_icon(box := place.item.box) or _is_figure(box):
                middle = place.on_face.inset(min(place.on_face.size) / 4)
                for later in (n for n in self._index.near(middle) if n > number and n in self._layers):
                    if _may_hide(over := self._places[later], place):
                        opacity_at = Survey(self._layers[later]).opacity_at
                        if all(opacity_at(*spot) == 1 for spot in (middle.centre, *middle.corners())):
                            yield box, over.item.box

    def lettered(self, place: Placed) -> Iterator[tuple[Inked, Rect]]:
        """The middles of the lines of text that reach into a box."""
        reach = place.on_face.inset(-place.item.box.stroke_width / 2)
        near = self._index.near(reach) if len(self._lettered) > _FEW_TEXTS else self._lettered
        for number in filter(self._lettered.__contains__, near):
            text, middles = self._lettered[number]
            inked = Inked(Lettering(text, self._places[number].transform, 0), reach)
            yield from ((inked, middle) for middle in middles if middle.overlap(reach))


class FacePainter:
    """For the faces of one piece. What many of them share is drawn once."""

    def __init__(self, edition: Edition[Design], setter: TextSetter, blank: Blank) -> None:
        self._edition, self._setter, self._blank = edition, setter, blank
        self._fill = lru_cache(_BOXES_KEPT)(self._draw_fill)
        self._stroke = lru_cache(_BOXES_KEPT)(self._draw_stroke)
        self._text = lru_cache(_BOXES_KEPT)(self._set_text)

    def paint(self, places: Sequence[Placed], side: Side, is_back: bool) -> Canvas:
        canvas = Canvas(places)
        for box, frame in islice(moved_on_frame(places, self._blank), 1) if self._edition.rtl else ():
            message = Message("project.mirrored_on_picture", box=box.name, picture=frame.name)
            self._edition.report(Finding("ambiguous-input", message, cause=side.layout, source=box.source))
        # A map's borders lie over its cells.
        last_inside = {place.item.box.parent: place for place in places}
        maps = (place for place in places if place.item.box.map and place.item.box.borders)
        bordered = {last_inside.get(land.item.box.id, land).item.box.id: land for land in maps}
        for place in canvas.boxes():
            if drawn := list(self._draw(canvas, place, side.row, is_back)):
                self._report_hidden_text(canvas, place, drawn, side)
            if place.item.texts:
                self._write(canvas, place, side.row)
            if land := bordered.get(place.item.box.id):
                canvas.add(land, _map_borders(land, canvas.ground(*land.on_face.centre)))
        for box, over in canvas.hidden():
            self._report("picture-cropped", "picture_hidden", box, side.row, over=over.name)
        return canvas

    def _report(self, code: str, key: str, box: Box, row: int, **values: object) -> None:
        message = Message(f"project.{key}", box=box.name, **values)
        self._edition.report(Finding(code, message, cause=box.name, source=in_row(box.source, row)))

    def _draw(self, canvas: Canvas, place: Placed, row: int, is_back: bool) -> Iterator[Node]:
        """All but its text. Gives whatever could hide an earlier text."""
        box, middle = place.item.box, place.on_face.centre
        # A picture that is missing leaves whatever stood in for it.
        is_absent = box.optional and box.is_empty and canvas.is_taken(place)
        if box.fill and box.shape != "line" and not is_absent:
            # A veil over a picture is part of it, in every ink.
            is_veil = box.opacity < 1 and canvas.has_picture_under(place)
            if _is_pip(place) and self._is_lost(box, canvas.ground(*middle).colour):
                self._report("low-contrast", "pip_unseen", box, row)
            canvas.add_layer(place, shape := self._fill(place, box.keeps_fill or is_veil))
            yield shape
        if box.image and min(place.rect.size) > 0:
            picture = self._image(place, box.image, canvas.ground(*middle), row, is_back)
            picture = Group([picture], opacity=box.opacity) if box.opacity < 1 else picture
            canvas.add_layer(place, picture)
            yield picture
        if box.grid:
            grid = _grid_nodes(self._edition, place, box.grid, canvas.ground(*middle), self._blank)
            canvas.add(place, *grid)
            yield from grid[:1]
        if box.stroke and box.shape != "line" and not box.dash and self._is_whole(place):
            add = canvas.add if self._edition.line_art else canvas.add_layer
            add(place._replace(transform=IDENTITY), border := self._border(box, box.stroke))
            yield from [border] if place.transform is IDENTITY else []
        elif (box.stroke and not _is_one_shape(box)) or box.shape == "line":
            canvas.add(place, shape := self._stroke(place, canvas.ground(*middle)))
            yield shape
        if box.writing:
            rim = box.stroke_width if box.stroke and not box.fills_cell else 0
            canvas.add(place, Area(box.name, text_room(box.shape, place.rect).inset(rim), Role.WRITING))
        self._report_lost(place, row)

    def _is_lost(self, pip: Box, ground: Colour) -> bool:
        """Line art leaves out the colour under it, and gives an edge to one that has no stroke."""
        colours = [rgb(colour) for colour in (pip.fill, pip.stroke) if colour]
        if self._edition.line_art:
            is_bared = bool(pip.stroke) and ground.tone is Tone.FIELD and ground is not PAPER
            return is_bared and all(contrast(colour, WHITE) < _FAINT for colour in colours)
        is_flat = not (pip.has_chosen_fill or pip.cell) and pip.opacity == 1
        return is_flat and all(math.dist(colour, ground.rgb) < _SAME_COLOUR for colour in colours)

    def _report_lost(self, place: Placed, row: int) -> None:
        """What lies off the piece, or is squeezed out of shape."""
        box = place.item.box
        is_counted = _is_figure(box) or (box.repeat and box.keeps_fill)
        is_telling = box.image or (is_counted and min(place.rect.size) > 2 * _LEAST_SHOWN)
        is_measured = (box.fill and box.is_bar) or (box.grid and not self._blank.is_covered_by(place.on_face))
        is_cut_short = is_measured and place.on_face.excess(self._blank.trim) > OVERRUN
        if is_cut_short or (is_telling and not self._blank.trim.overlap(place.on_face.inset(_LEAST_SHOWN))):
            self._report("picture-cropped", "picture_off_piece", box, row)
        if place.flow and box.repeat and box.stroke and _is_squeezed(place):
            self._report("cell-too-small", "squeezed", box, row)

    def _is_whole(self, place: Placed) -> bool:
        """Whether the box is the whole piece, so that its own shape is the cut."""
        is_alike = place.item.box.shape in ("rectangle", self._blank.shape)
        return is_alike and place.transform.is_square and self._blank.is_covered_by(place.on_face)

    def _bled(self, place: Placed, bleed: float = OVERRUN) -> Rect | None:
        """The box's rectangle run on into the bleed, if it reaches the trim."""
        grown = self._blank.with_bleed(place.on_face, bleed)
        if not place.transform.is_square or grown is place.on_face:
            return None
        is_plain = place.item.box.shape == "rectangle" or self._is_whole(place)
        return place.transform.inverse().rect(grown) if is_plain else None

    def _path(self, place: Placed, bleed: float = OVERRUN) -> Path:
        box = place.item.box
        if bled := self._bled(place, bleed):
            return shape_path("rectangle", bled, 0 if self._is_whole(place) else box.radius)
        return shape_path(box.shape, place.rect, box.radius)

    def _draw_fill(self, place: Placed, is_kept: bool) -> Shape:
        box = place.item.box
        assert box.fill
        fill = Colour(Tone.PICTURE, rgb(box.fill)) if is_kept else field(box.fill)
        if _is_one_shape(box):
            return self._draw_stroke(place, Backdrop(fill))._replace(fill=fill)
        # Line art leaves a field as paper, and shows it by its edge.
        edge = mark(deepened(box.fill, ratio=3)) if self._edition.line_art and not box.stroke else None
        return Shape(self._path(place), fill, edge, FINE, opacity=box.opacity)

    def _draw_stroke(self, place: Placed, ground: Backdrop) -> Shape:
        """It lies inside the box, but for a cell's, which it shares with the next cell."""
        box, width = place.item.box, place.item.box.stroke_width
        if box.shape == "line":
            is_straight = min(place.on_face.size) == 0 and place.transform is IDENTITY
            rect = self._blank.with_bleed(place.on_face) if is_straight else place.rect
            path = shape_path("line", rect, mirrored=place.is_mirrored)
        elif box.fills_cell:
            path = self._path(place)
        else:
            rect = self._bled(place) or place.rect
            path = shape_path(box.shape, rect.inset(width / 2), box.radius - width / 2)
        given = box.stroke or box.fill
        colour = ground.line(given) if given else ground.text(None)
        # A dash of no length is a dot, which only a round pen makes.
        pen = Pen(cap="butt") if box.dash and box.dash[0] else ROUND_PEN
        return Shape(path, None, colour, width, box.dash, pen=pen, opacity=box.opacity)

    def _border(self, box: Box, colour: str) -> Shape:
        """The stroke of a whole piece runs on into the bleed."""
        trim, width = self._blank.trim, box.stroke_width
        inside = shape_path(self._blank.shape, trim.inset(width), box.radius - width)
        if self._edition.line_art:
            return Shape(inside, stroke=mark(deepened(colour, ratio=3)), width=FINE)
        return Shape(_with_hole(trim.inset(-OVERRUN), inside), field(colour), opacity=box.opacity)

    def _image(
        self, place: Placed, image: PictureFile | str, ground: Backdrop, row: int, is_back: bool
    ) -> Node:
        box = place.item.box
        tint = self._tint(place, ground, box.tint) if box.tint else None
        is_backed = bool(box.fill or box.stroke or box.fills_cell) and box.shape != "rectangle"
        room = (text_room(box.shape, place.rect) if is_backed else place.rect).inset(box.padding or 0.0)
        if isinstance(image, str):
            colour = tint or self._tint(place, ground, ground.text(None).rgb)
            return Use(emblem(image, colour), at(*room.centre, min(room.size)))
        if tint and not image.is_svg and has_clear_parts(image):
            self._report("left-out", "untinted", box, 0, picture=image.name)
        tint = tint or kept_white(image, ground.text(None))
        is_made_for = self._is_made_for(place, image)
        is_face = is_made_for or (box.fit == "auto" and not has_clear_parts(image))
        differs = abs(image.size[0] * self._blank.size[1] / (image.size[1] * self._blank.size[0]) - 1)
        is_face |= box.fit == "cover" and differs <= _FINISHED_DIFFERS
        if is_face and self._is_whole(place) and place.transform is IDENTITY and not tint:
            return finished_picture(self._edition, image, self._blank.size, in_row(box.source, row), is_back)
        if box.fit == "cover" or is_made_for or (box.fit == "auto" and may_fill(image, place.rect)):
            return self._cover(place, image, tint, is_back)
        picture = picture_in(self._edition, image, room, "contain", tint)
        if box.shape != "rectangle" or box.radius:
            return Group([picture], clip=shape_path(box.shape, place.rect, box.radius))
        return picture

    def _is_made_for(self, place: Placed, image: PictureFile) -> bool:
        """Whether it has the shape of a box that reaches the trim, before `--card` stretches that."""
        width, height = (side / by for side, by in zip(place.rect.size, self._blank.stretch, strict=True))
        if place.item.box.padding or not min(width, height) or not self._bled(place):
            return False
        bleed = self._edition.options.picture_bleed if self._is_whole(place) and not image.from_camera else 0
        framing = framing_of(image.size, (width, height), bleed)
        return bool(framing and not framing.on_its_side)

    def _cover(self, place: Placed, image: PictureFile, tint: Colour | None, is_back: bool) -> Node:
        """What shows inside the trim is the same whatever the bleed."""
        edition, box, options = self._edition, place.item.box, self._edition.options
        bleed = max(options.bleed, DUPLEX_SLIP if is_back or self._blank.outline else 0.0)
        rect = shape_box(box.shape, place.rect)
        shown = self._bled(place, bleed) or rect
        picture = placed(edition, image, fitted(image.size, rect, "cover"), shown, tint)
        return Group([picture], clip=self._path(place, bleed + box.radius))

    def _tint(self, place: Placed, ground: Backdrop, tint: str | Rgb) -> Colour:
        """Under a number, an icon keeps its lightness in every ink, or the number would be lost on it."""
        if not place.item.texts:
            return ground.line(tint)
        is_lost = self._edition.line_art and contrast(tint, WHITE) < contrast(GRID.rgb, WHITE)
        return Colour(Tone.PICTURE, GRID.rgb if is_lost else rgb(tint))

    def _write(self, canvas: Canvas, place: Placed, row: int) -> None:
        box, ground = place.item.box, canvas.ground(*place.transform.point(*place.room.centre))
        if self._edition.options.ink == "mono" and ground.colour.tone is Tone.PICTURE:
            ground = Backdrop(Colour(Tone.PICTURE, ground.colour.resolve("mono")))
        colour = ground.text(box.color)
        if box.outline:
            # Its rim is its ground, in every ink.
            colour = Colour(Tone.PICTURE, rgb(box.color) if box.color else legible_on(box.outline).rgb)
        tint = ground.line(box.tint) if box.tint and not box.image else None
        text, rim, middles = self._text(place, colour, tint)
        if not (box.color or box.outline) and canvas.has_picture_under(place):
            # A picture is uneven, so it is read where the letters lie.
            colour = _most_legible(
                [ground, *(canvas.ground(*spot) for one in middles for spot in _spots(one))]
            )
            text, rim, middles = self._text(place, colour, tint)
        if not (box.color or box.outline) and any(map(canvas.is_on_emblem, middles)):
            outlined = box._replace(outline="#ffffff", outline_width=_WIDE_RIM_EM * place.size * MM_PER_POINT)
            return self._write(canvas, place._replace(item=place.item._replace(box=outlined)), row)
        if rim:
            canvas.add(place, rim)
        source = "title" if box.is_title else in_row(box.source, row)
        canvas.add_text(place, text._replace(source=source), middles)

    def _set_text(
        self, place: Placed, colour: Colour, tint: Colour | None
    ) -> tuple[Text, Shape | None, list[Rect]]:
        """The text, any rim under it, and the middle of each line on the face."""
        (box, texts), rim = place.item, None
        is_badge = box.shape != "rectangle" or box.image is not None or place.flow == "row" or bool(box.cell)
        is_badge |= self._blank.shape != "rectangle"
        is_label = box.pin is not None and place.on_face.width <= WIDEST_LABEL
        aligns = _MIRRORED_ALIGNS if place.is_mirrored else _LABEL_ALIGNS if is_label else _ALIGNS
        align = aligns.get(box.align or ("centre" if is_badge else "start"), "centre")
        passage = Passage.of(box, texts, place.size)._replace(align=align, colour=colour, tint=tint)
        valign: VAlign = box.valign or "middle"
        if valign == "middle" and all(run.text.isdecimal() for runs in box.text for run in runs):
            valign = "ink"
        reach = (box.outline_width or _RIM_EM * place.size * MM_PER_POINT) if box.outline else 0.0
        text = self._setter.fit(passage, place.room.inset(reach), valign, place.smallest)
        if len(text.lines) > 1 and box.shape in ("diamond", "star", "triangle"):
            # Several lines reach the corners of their room, which lie outside a pointed shape.
            inner = place.room.inset(reach + _POINTED_INSET * min(place.room.size))
            text = one if fits(one := self._setter.fit(passage, inner, valign, place.smallest)) else text
        if box.outline:
            outline = Colour(Tone.PICTURE, rgb(box.outline))
            letters = joined(n.path for n in as_art([text._replace(extras=())], 1) if isinstance(n, Shape))
            # An icon in the letters' colour stands on a disc of the rim's. Another might be lost on that.
            spots = (one.transform for one in text.extras if isinstance(one, Use) and has_colour(one, colour))
            letters += joined(circle(*spot.point(0, 0), spot.scale / 2) for spot in spots)
            text, rim = text._replace(outline=outline), Shape(letters, outline, outline, 2 * reach)
        text = text._replace(label_of=box.labels)
        inks = (one.ink for one in text.lines if one.ink)
        return text, rim, [place.transform.rect(ink.inset(min(ink.size) / 4)) for ink in inks]

    def _report_hidden_text(self, canvas: Canvas, place: Placed, drawn: Sequence[Node], side: Side) -> None:
        box = place.item.box
        for text, middle in canvas.lettered(place):
            if any(_hides(node, text, middle, place.transform.inverse()) for node in drawn):
                message = Message("project.text_hidden", text=text.name, box=box.name)
                if where := repeat_named(side.seed, box.repeat):
                    message = Message("findings.within", where=where, problem=message)
                self._edition.report(
                    Finding("overlap", message, cause=("hidden", box.name), source=text.source)
                )
                return


def _is_icon(box: Box) -> bool:
    return bool(box.image) and box.fit == "contain"


def _is_figure(box: Box) -> bool:
    """Whether it is a shape whose colour, number, place or presence tells players something."""
    return bool(box.fill or box.stroke) and (box.shows_data or box.is_marker or box.is_conditional)


def _is_pip(place: Placed) -> bool:
    """Whether it is a bare shape that is there to be counted or found. A larger one may be a panel."""
    box, is_small = place.item.box, max(place.rect.size) <= LARGEST_PIP_MM
    is_bare = not (box.text or box.image or box.flow or box.grid or box.writing)
    return is_bare and bool(box.repeat or box.is_bar or (is_small and (box.is_marker or box.is_conditional)))


def _may_hide(over: Placed, under: Placed) -> bool:
    """What lies under an optional picture stands in for it. A colour may give way to others too."""
    box, its, rect = under.item.box, over.item.box, under.on_face
    if not (_is_icon(box) or box.shows_data or box.is_marker):
        # Even a rim tells that it is there.
        is_inside = rect.excess(over.on_face) <= 0 and its.shape == "rectangle" and not its.is_conditional
    else:
        is_inside = rect.inset(min(rect.size) / 10).excess(over.on_face) <= 0
    gives_way = not _is_icon(box) and (its.image or rect == over.on_face)
    return is_inside and not (its.optional or gives_way)


def _is_squeezed(place: Placed) -> bool:
    box = place.item.box
    sides = zip((box.width, box.height), place.on_face.size, strict=True)
    return any(own and not own.is_share and side < _MOST_SQUEEZED * own.amount for own, side in sides)


def _is_one_shape(box: Box) -> bool:
    """Whether its fill and its stroke are, as those of most cells. That halves a map's drawing."""
    return bool(box.fills_cell and box.fill and box.stroke) and not (box.image or box.grid)


def _hides(node: Node, text: Inked, middle: Rect, to_node: Transform) -> bool:
    """Whether a stroke runs through the middle of a line of text, or anything else covers a letter of it."""
    if isinstance(node, Shape) and not node.fill:
        loops = (loop + loop[:1] if "Z" in node.path.verbs else loop for loop in node.path.loops)
        edges = (edge for loop in loops for edge in pairwise(loop))
        near = to_node.rect(middle).inset(-node.width / 2)
        return node.opacity >= _HIDING and any(crosses(near, *edge) for edge in edges)
    survey, letters = (
        Survey([node]),
        (one.inset(one.width / 3, one.height / 3) for one in text.glyphs(middle)),
    )
    spots = (to_node.point(*corner) for letter in letters for corner in letter.corners())
    return any(survey.opacity_at(*spot) >= _HIDING for spot in spots)


def _spots(middle: Rect) -> list[Point]:
    return [(middle.x + share * middle.width, middle.centre[1]) for share in (0.02, 0.25, 0.5, 0.75, 0.98)]


def _most_legible(grounds: Sequence[Backdrop]) -> Colour:
    """Black or white: whichever most of them call for. The first breaks a tie."""
    colours = [ground.text(None) for ground in grounds]
    commonest = mode(colour.rgb for colour in colours)
    return next(colour for colour in colours if colour.rgb == commonest)


@lru_cache(maxsize=64)
def _with_hole(rect: Rect, hole: Path) -> Path:
    """A loop that runs the other way is a hole."""
    outside = shape_path("rectangle", rect)
    return Path(outside.verbs, outside.points[::-1]) + hole


def _grid_nodes(
    edition: Edition[Design], place: Placed, grid: BoxGrid, ground: Backdrop, blank: Blank
) -> list[Node]:
    """Its lines come first. Numbered cells are as many on a card of any size."""
    box, rect, scale = place.item.box, place.rect.inset(place.item.box.padding or 0.0), blank.sheet_scale or 1
    if grid.numbered and (least := min(blank.stretch)) != 1:
        sides = (side / by * least for side, by in zip(rect.size, blank.stretch, strict=True))
        rect, grid = Rect.around(*rect.centre, *sides), grid._replace(side=grid.side * least)
    limit = MOST_NUMBERED_CELLS if grid.numbered else MOST_CELLS
    is_too_fine = rect.width * rect.height > limit * cell_area(grid.shape, grid.side)
    cells, edges = ([], Path()) if is_too_fine else _cells(grid, rect, box.shape, place.is_mirrored)
    if not cells:
        key = "project.too_many_cells" if is_too_fine else "project.no_cells"
        message = Message(
            key, box=box.name, side=grid.side, width=rect.width, height=rect.height, limit=limit
        )
        edition.report(Finding("does-not-fit", message, cause=box.name, source=box.source))
        return []
    colour = ground.line(grid.color) if grid.color else ground.text(None)
    nodes: list[Node] = [Shape(edges, stroke=colour, width=grid.stroke_width, opacity=box.opacity)]
    if (width := inner_square(cells[0]).width * scale) < _NARROWEST_CELL - TOLERANCE:
        side = grid.side * scale
        message = Message(
            "project.cells_too_small", box=box.name, side=side, least=side * _NARROWEST_CELL / width
        )
        edition.report(Finding("cell-too-small", message, cause=box.name, source=box.source))
    if grid.numbered:
        side, smallest = grid.side * _NUMBER_ROOM[grid.shape], max(SMALLEST_TYPE, place.smallest)
        style = Style(max(smallest, min(box.size, side / MM_PER_POINT)), "bold", ground.text(box.color))
        for number, cell in enumerate(cells, 1):
            paragraphs = edition.paragraphs(edition.number(number)[:1], style, "centre")
            room = Rect.around(*inner_square(cell).centre, side, side)
            text = edition.typesetter.fit(paragraphs, room, "ink", smallest, box.source)
            nodes.append(text._replace(label_of=box.labels))
    return nodes


@lru_cache(maxsize=32)
def _cells(grid: BoxGrid, rect: Rect, shape: str, mirrored: bool) -> tuple[list[list[Point]], Path]:
    """Those that lie wholly in a box of `shape`, in reading order, and their edges."""
    cells = grid_cells(grid.shape, grid.side, rect) if 2 * min(rect.size) > grid.side else []
    if shape != "rectangle":
        inside = shape_path(shape, rect.inset(-0.1))
        cells = [cell for cell in cells if all(inside.contains(*corner) for corner in cell)]
    if mirrored:
        cells = [[(rect.x + rect.right - x, y) for x, y in cell] for cell in cells]
    # An edge that two cells share is drawn once.
    return cells, joined(line(*edge) for edge in dict.fromkeys(chain(*map(_edges, cells))))


def _map_borders(place: Placed, ground: Backdrop) -> Shape:
    """Around each patch of like cells."""
    box, beside = place.item.box, defaultdict[tuple[Point, ...], list[str]](list)
    assert box.map and box.borders
    for name, corners in place.cells().items():
        for edge in _edges(corners):
            beside[edge].append(box.map.map.cells[name])
    path = joined(line(*edge) for edge, kinds in beside.items() if len(kinds) == 1 or kinds[0] != kinds[1])
    return Shape(path, stroke=ground.line(box.borders), width=box.border_width)


def _edges(corners: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Each is the same for both of the cells that share it."""
    # The nudge keeps a corner that lies just between two roundings from taking both.
    rounded = [(round(x + 1e-7, 4), round(y + 1e-7, 4)) for x, y in corners]
    return [tuple(sorted(edge)) for edge in pairwise([*rounded, rounded[0]])]
