"""Where each box lies on a face: mirrored for its direction, turned, and lined up in rows and columns."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from generator.components.edition import SMALLEST_TYPE
from generator.geometry.lattice import fitted_cells, inner_square
from generator.geometry.plane import IDENTITY, Point, Rect, Size, Transform, at, box_of
from generator.projects.greys import is_lopsided
from generator.projects.layouts.anchors import pins_of
from generator.projects.layouts.blank import Blank, box_around, text_room
from generator.projects.model import Box, BoxId, Length
from generator.projects.paragraphs import LocalText, Passage, TextSetter
from generator.read.pictures import PictureFile

#: Between a box's fill or stroke and what it holds, in mm, and at most as a share of its shorter side.
_PADDING, _MOST_PADDING_SHARE = 1.2, 0.12
#: A letter's ink may reach this far beyond its advance, in mm.
_OVERHANG = 0.4
_SHRINK_STEP, _MOST_GAP_SHARE = 0.94, 0.2
_GROUPS_KEPT, _LARGEST_GROUP_KEPT = 512, 150
#: Of the spare room, by alignment. Any other has half before it.
_SHARE_BEFORE = {"start": 0, "left": 0, "top": 0, "end": 1, "right": 1, "bottom": 1}


class BoxItem(NamedTuple):
    """A box, with its text in each of the edition's languages."""

    box: Box
    texts: tuple[LocalText, ...]

    def pinned(self, pin: float) -> "BoxItem":
        own = [one._replace(text=self.box.text_in_place or one.text) for one in self.texts[:1]]
        return BoxItem(self.box._replace(pin=pin), (*own, *self.texts[1:]))


class Placed(NamedTuple):
    item: BoxItem
    rect: Rect
    #: The part of `rect` that its text, its map or the boxes that it lines up may take.
    room: Rect
    #: From these two to the face.
    transform: Transform
    #: The box around `rect`, once it is turned.
    on_face: Rect
    is_mirrored: bool
    #: Of its type, in points.
    size: float
    smallest: float
    #: `row` or `column`, if it is in one.
    flow: str | None

    def cells(self) -> dict[str, list[Point]]:
        """The corners of each cell of its map, by name, before it is turned."""
        box = self.item.box
        assert box.map
        land = box.map.map
        outlines = fitted_cells(land.shape, tuple(land.places.values()), self.room, box.side)
        return dict(zip(land.cells, outlines, strict=True))


class _Need(NamedTuple):
    """A box's length along a flow."""

    length: float
    grows: bool


class Arranger:
    """For the faces of one piece. A box, with all that is inside it, is placed once if many faces have it."""

    def __init__(self, blank: Blank, rtl: bool, setter: TextSetter) -> None:
        self._rtl, self._blank, self._arrange = rtl, blank, partial(_Arrangement, blank, setter)
        self._arrange_once = lru_cache(_GROUPS_KEPT)(self._arrange)

    def arrange(self, items: Sequence[BoxItem]) -> list[Placed]:
        """In the order of `items`, where each comes after the one that it is inside."""
        if self._rtl and any(box.map or box.is_backdrop or box.is_pair for box, _ in items):
            pins = pins_of(self._placed(items, False), self._blank)
            items = [item.pinned(pins[item.box.id]) if item.box.id in pins else item for item in items]
        return self._placed(items, self._rtl)

    def _placed(self, items: Sequence[BoxItem], rtl: bool) -> list[Placed]:
        groups, group_of = list[list[BoxItem]](), dict[BoxId, list[BoxItem]]()
        for item in items:
            if not item.box.parent:
                groups.append([])
            group_of[item.box.id] = group = group_of[item.box.parent] if item.box.parent else groups[-1]
            group.append(item)
        placed: dict[BoxId, Placed] = {}
        for group in groups:
            is_kept = len(group) <= _LARGEST_GROUP_KEPT and not group[0].box.map
            placed |= (self._arrange_once if is_kept else self._arrange)(rtl, *group).placed
        return [placed[item.box.id] for item in items if item.box.id in placed]


def moved_on_frame(places: Sequence[Placed], blank: Blank) -> Iterator[tuple[Box, PictureFile]]:
    """Each bare text or icon that has changed sides on a lopsided picture which covers the piece."""
    for frame in (p.item.box for p in places if p.item.box.is_backdrop and blank.is_covered_by(p.on_face)):
        filled = {place.item.box.id for place in places if place.item.box.fill}
        for (box, _), rect in ((place.item, place.on_face) for place in places if place.is_mirrored):
            is_bare = (box.text or box.image) and filled.isdisjoint((box.id, box.parent))
            has_moved = is_bare and box.mirror_is_assumed and not rect.overlap(rect.mirrored(blank.trim))
            if has_moved and isinstance(frame.image, PictureFile) and is_lopsided(frame.image):
                yield box, frame.image


class _Arrangement:
    def __init__(self, blank: Blank, setter: TextSetter, rtl: bool, *items: BoxItem) -> None:
        self._blank, self._rtl, self._setter = blank, rtl, setter
        self._inside: defaultdict[BoxId, list[BoxItem]] = defaultdict(list)
        for item in items:
            self._inside[item.box.parent].append(item)
        self.placed: dict[BoxId, Placed] = {}
        self._heights: dict[tuple[BoxId, float, float], float] = {}
        self._place_freely(items[0], blank.trim, IDENTITY)

    def _place_freely(self, item: BoxItem, within: Rect, transform: Transform) -> None:
        box = item.box
        x, y = self._length(box.x, within, 0) or 0.0, self._length(box.y, within, 1) or 0.0
        width, height = self._length(box.width, within, 0), self._length(box.height, within, 1)
        width = max(0.0, within.width - x) if width is None else width
        height = max(0.0, within.height - y) if height is None else height
        rect = Rect(within.x + x, within.y + y, width, height)
        rect = rect.mirrored(within) if self._rtl and box.mirror else rect
        self._place(item, rect, transform, 1.0, None)

    def _place_on_cells(self, land: Placed) -> None:
        """A box with a place or a shape of its own lies in the square around the cell's inner circle."""
        cells = land.cells()
        for item in self._inside[land.item.box.id]:
            corners = cells[item.box.cell]
            if item.box.fills_cell:
                self._place(item, box_of(corners), land.transform, 1.0, None)
            else:
                self._place_freely(item, inner_square(corners), land.transform)

    def _length(self, length: Length | None, within: Rect, axis: int) -> float | None:
        if length is None:
            return None
        return length.amount * (within[2 + axis] if length.is_share else self._blank.stretch[axis])

    def _size(self, box: Box, scale: float) -> float:
        return max(self._smallest(box), box.size * scale * min(self._blank.stretch))

    def _smallest(self, box: Box) -> float:
        """Type that can be read stays so, on a sheet that is scaled down."""
        smallest = min(box.size, box.smallest)
        return max(smallest, min(smallest, SMALLEST_TYPE) / (self._blank.sheet_scale or 1.0))

    def _place(self, item: BoxItem, rect: Rect, transform: Transform, scale: float, flow: str | None) -> None:
        box, is_mirrored = item.box, self._rtl and item.box.mirror
        if box.pin is not None:
            within = self.placed[box.parent].rect if box.parent else self._blank.trim
            rect, is_mirrored = rect._replace(x=within.centre[0] + box.pin - rect.width / 2), False
        if box.rotate:
            x, y = rect.centre
            # A quarter turn keeps the box's place on the face, and turns what it holds.
            if box.rotate % 180 == 90 and (flow or box.id in self._inside or not box.is_needle):
                rect = Rect.around(x, y, rect.height, rect.width)
            degrees = -box.rotate if is_mirrored and not box.keeps_turn else box.rotate
            turn = at(-x, -y).then(at(x, y, turn=degrees))
            transform = turn.then(transform)
        room, on_face = rect, transform.rect(rect)
        if box.map:
            # Lines straddle the edges of its cells.
            lines = [
                one.box.stroke_width for one in self._inside[box.id] if one.box.stroke and one.box.fills_cell
            ]
            room = rect.inset((box.padding or 0.0) + max([box.border_width * bool(box.borders), *lines]) / 2)
        elif item.texts or box.flow:
            room = text_room(box.shape, rect).inset(self._padding(box, min(rect.size)))
            if transform.is_square and not box.cell and self._blank.with_bleed(on_face) is not on_face:
                room = transform.inverse().rect(self._blank.safe_part(transform.rect(room)))
        sizes = self._size(box, scale), self._smallest(box)
        self.placed[box.id] = placed = Placed(item, rect, room, transform, on_face, is_mirrored, *sizes, flow)
        if box.map:
            self._place_on_cells(placed)
        elif box.flow:
            (self._wrap if box.columns else self._line_up)(box, room, transform, scale)
        else:
            for inner in self._inside.get(box.id, ()):
                self._place_freely(inner, rect.inset(box.padding or 0.0), transform)

    def _padding(self, box: Box, side: float = float("inf")) -> float:
        if box.padding is not None:
            return box.padding
        if box.flow and self._blank.sheet_scale:  # The rows of a table stay in line, shaded or not.
            return 0.0
        rim = box.stroke_width if box.stroke and not box.fills_cell else 0.0
        is_panel = box.shape == "rectangle" and (box.fill or box.stroke)
        return rim + (min(_PADDING, _MOST_PADDING_SHARE * side) if is_panel else 0.0)

    def _members(self, parent: Box) -> list[BoxItem]:
        """Those inside it that have something to show, and the blanks of a table or a track."""

        def takes_room(box: Box) -> bool:
            if box.is_empty:
                length = box.width if parent.flow == "row" else box.height
                return bool(box.repeat and (parent.columns or length))
            return not box.flow or bool(self._members(box))

        return [item for item in self._inside.get(parent.id, ()) if takes_room(item.box)]

    def _line_up(self, parent: Box, room: Rect, transform: Transform, scale: float) -> None:
        if not (members := self._members(parent)):
            return
        axis = int(parent.flow == "column")
        # Many pips leave less between them.
        are_pips = all(box.repeat and box.image for box, _ in members)
        gap = min(parent.gap, _MOST_GAP_SHARE * room[2 + axis] / len(members)) if are_pips else parent.gap
        free = max(0.0, room[2 + axis] - gap * (len(members) - 1))
        needs = self._needs(members, room, axis, scale)
        # Texts shrink together, so that one does not end up smaller than its neighbour.
        while (total := sum(need.length for need in needs)) > free and self._can_shrink(parent, scale):
            smaller = self._needs(members, room, axis, scale * _SHRINK_STEP)
            if sum(need.length for need in smaller) >= total:
                break  # No text is the cause.
            scale, needs = scale * _SHRINK_STEP, smaller
        lengths = _shared_out(needs, free)
        along, across = (parent.align, parent.valign) if axis == 0 else (parent.valign, parent.align)
        spare = free - sum(lengths)
        if along == "spread" and len(members) > 1:
            spare, gap = 0.0, gap + spare / (len(members) - 1)
        is_mirrored = self._rtl and parent.mirror and not (axis == 0 and all(map(_spells, members)))
        start = room[axis] + spare * _SHARE_BEFORE.get(along or "start", 0.5)
        for item, length in zip(members, lengths, strict=True):
            own = self._length(item.box.width if axis else item.box.height, room, 1 - axis)
            breadth = room[3 - axis] if own is None else own
            side = room[1 - axis] + (room[3 - axis] - breadth) * _SHARE_BEFORE.get(across or "centre", 0.5)
            rect = Rect(side, start, breadth, length) if axis else Rect(start, side, length, breadth)
            self._place(item, rect.mirrored(room) if is_mirrored else rect, transform, scale, parent.flow)
            start += length + gap

    def _wrap(self, parent: Box, room: Rect, transform: Transform, scale: float) -> None:
        """Into rows of equal places, which share the room unless every member has its own size."""
        if not (members := self._members(parent)):
            return
        counts, gap = _columns_and_rows(parent, len(members)), parent.gap
        # On a card, rows of bare squares are a shape, which a mirror would change. Two runs are a gauge.
        looks = list(groupby((box.fill, box.image) for box, _ in members))
        is_shape = (
            counts[1] > 1
            and len(looks) > 2
            and not (self._blank.sheet_scale or any(own for _, own in members))
        )
        is_mirrored, sides, starts = self._rtl and parent.mirror and not is_shape, [], []
        for axis, (count, align) in enumerate(zip(counts, (parent.align, parent.valign), strict=True)):
            free = max(0.0, room[2 + axis] - gap * (count - 1))
            sides.append(min(free / count, self._own_length(members, room, axis) or math.inf))
            starts.append(
                room[axis] + (free - count * sides[axis]) * _SHARE_BEFORE.get(align or "start", 0.5)
            )
        for number, item in enumerate(members):
            row, column = divmod(number, counts[0])
            column = counts[0] - 1 - column if parent.snake and row % 2 else column
            rect = Rect(starts[0] + column * (sides[0] + gap), starts[1] + row * (sides[1] + gap), *sides)
            own = (min(sides[axis], self._own_length([item], room, axis) or math.inf) for axis in (0, 1))
            rect = Rect.around(*rect.centre, *own)
            self._place(item, rect.mirrored(room) if is_mirrored else rect, transform, scale, "row")

    def _own_length(self, members: Sequence[BoxItem], room: Rect, axis: int) -> float | None:
        """The longest, if each has its own."""
        lengths = [self._length(box.height if axis else box.width, room, axis) for box, _ in members]
        return max(filter(None, lengths)) if all(lengths) else None

    def _needs(self, members: Sequence[BoxItem], room: Rect, axis: int, scale: float) -> list[_Need]:
        """The repeats of a box that grows are of one length, whatever each holds."""
        needs, longest = (
            [self._need(item, room, axis, scale) for item in members],
            defaultdict[str, float](float),
        )
        for (box, _), need in zip(members, needs, strict=True):
            longest[box.name] = max(longest[box.name], need.length)
        pairs = zip(members, needs, strict=True)
        return [_Need(longest[box.name], True) if need.grows else need for (box, _), need in pairs]

    def _can_shrink(self, parent: Box, scale: float) -> bool:
        return any(
            (item.texts and self._size(item.box, scale) > self._smallest(item.box))
            or (item.box.flow and self._can_shrink(item.box, scale))
            for item in self._members(parent)
        )

    def _need(self, item: BoxItem, room: Rect, axis: int, scale: float) -> _Need:
        box = item.box
        width, height = self._length(box.width, room, 0), self._length(box.height, room, 1)
        if (given := height if axis else width) is not None:
            return _Need(given, box.grow)
        own = width if axis else height
        breadth = room[3 - axis] if own is None else own
        if box.shape == "line":
            return _Need(0.0, box.grow)
        if box.flow:
            extent = (breadth, room.height) if axis else (room.width, breadth)
            return self._need_of_flow(box, extent, axis, scale)
        is_badge = box.image is not None or box.shape not in ("rectangle", "ellipse")
        if is_badge and (axis == 0 or width is not None):
            return _Need(breadth, box.grow)
        if not item.texts or box.map or box.rotate % 180:
            return _Need(0.0, True)
        padding, size = 2 * self._padding(box), self._size(box, scale)
        if axis == 0:
            length = self._setter.width(Passage.of(box, item.texts, size)) + _OVERHANG
        else:
            key = box.id, size, breadth / box_around(box.shape, 1) - padding
            if key not in self._heights:
                self._heights[key] = self._setter.height(Passage.of(box, item.texts, size), key[2])
            length = self._heights[key]
        return _Need(box_around(box.shape, length + padding), box.grow or bool(box.writing and box.repeat))

    def _need_of_flow(self, box: Box, size: Size, axis: int, scale: float) -> _Need:
        padding = self._padding(box)
        room, members = Rect(0, 0, *size).inset(padding), self._members(box)
        if box.columns:
            count, own = _columns_and_rows(box, len(members))[axis], self._own_length(members, room, axis)
            return _Need(count * ((own or 0.0) + box.gap) - box.gap + 2 * padding, box.grow or not own)
        needs = self._needs(members, room, axis, scale)
        lengths = [need.length for need in needs]
        is_along = axis == int(box.flow == "column")
        length = sum(lengths) + box.gap * (len(members) - 1) if is_along else max(lengths)
        grows = (any if is_along else all)(need.grows for need in needs)
        return _Need(length + 2 * padding, box.grow or grows)


def _spells(item: BoxItem) -> bool:
    """Whether it repeats for each Latin letter that a list gives."""
    box = item.box
    return bool(box.shows_data and box.repeat and box.text and re.fullmatch("[A-Za-z]", box.repeat[-1].item))


def _columns_and_rows(flow: Box, members: int) -> tuple[int, int]:
    columns = flow.columns or members
    return columns, math.ceil(members / columns)


def _shared_out(needs: Sequence[_Need], free: float) -> list[float]:
    """Spare room goes to those that grow. A shortfall is taken from all, for validation to report."""
    total, growing = sum(need.length for need in needs), sum(need.grows for need in needs)
    if total > free:
        return [need.length * free / total for need in needs]
    return [need.length + ((free - total) / growing if need.grows else 0) for need in needs]
