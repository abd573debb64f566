"""Which boxes keep their places around a map, a lopsided picture or `2/5`, when a face is mirrored.

They form a block, which changes sides as one. It takes in whatever reaches into it, so nothing collides.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from generator.checks.survey import BoxIndex
from generator.geometry.plane import Rect, box_of, union
from generator.projects.greys import is_lopsided, points_right
from generator.projects.layouts.blank import Blank
from generator.projects.model import BoxId
from generator.read.pictures import PictureFile

if TYPE_CHECKING:
    from generator.projects.layouts.arrangement import Placed

#: In mm: the furthest that a label lies from its map, and from the next in line; and the widest label.
_FROM_MAP, _FROM_NEXT, WIDEST_LABEL = 15.0, 5.0, 30.0
#: In mm. On a card, what lies next to a picture or a map is seldom about it.
_WIDEST_ON_A_CARD = 70.0
#: Captions are no more, and have a strip of so many mm to themselves.
_MOST_CAPTIONS, _CLEAR = 3, 20.0
#: Wider than any piece, in mm.
_FAR = 2000.0
#: Places that differ by less are the same, in mm.
_SLACK = 0.4


def pins_of(places: Sequence["Placed"], blank: Blank) -> dict[BoxId, float]:
    """For each box of a block, how far right of its parent's middle its own lies. `places` are unmirrored."""
    face, blocks, pins = _Face(places), list[set[BoxId]](), dict[BoxId, float]()
    for number, anchor in enumerate(face.places, 1):
        box, area = anchor.item.box, anchor.on_face
        if box.repeat and box.id in pins:
            continue
        if is_link := box.is_pair or points_right(box.image):
            tied = _flanks(anchor, face.places)
        elif box.map:
            tied = list(_labels(anchor, face.places))
        # One that covers the piece may be only a background, so there the user is asked.
        elif box.is_backdrop and isinstance(box.image, PictureFile) and not blank.is_covered_by(area):
            peers = (one for one in face.places[number:] if one.item.box.parent in (box.parent, box.id))
            near = (
                *(p for p in peers if p.on_face.excess(area) < _SLACK),
                *_captions(anchor, area, face.places),
            )
            tied = [one for one in near if one.item.box.mirror_is_assumed]
            tied = tied if tied and is_lopsided(box.image) else []
        else:
            continue
        if not tied:
            continue
        ids = {one.item.box.id for one in tied} if is_link else face.in_line_with(tied)
        block, parent = face.block({box.id, *ids}, blocks)
        blocks.append(block)
        outermost = [face.by_id[one] for one in block if face.by_id[one].item.box.parent == parent]
        whole = union(Rect.around(*one.rect.centre, *one.on_face.size) for one in outermost) or area
        moves = all(one.item.box.mirror for one in outermost)
        for place in map(face.by_id.__getitem__, block):
            own = place.item.box.parent
            middle = (face.by_id[own].rect if own else blank.trim).centre[0]
            shift = 2 * (middle - whole.centre[0]) if moves and own == parent else 0
            pins[place.item.box.id] = place.rect.centre[0] - middle + shift
    return pins


class _Face:
    """Its boxes, but for those on the cells of maps."""

    def __init__(self, places: Sequence["Placed"]) -> None:
        self.places = [p for p in places if not any(isinstance(at, str) for at, _ in p.item.box.repeat)]
        self.by_id = {place.item.box.id: place for place in self.places}
        self._index = BoxIndex([place.on_face for place in self.places])
        self._inside = defaultdict[BoxId, list["Placed"]](list)
        for place in self.places:
            self._inside[place.item.box.parent].append(place)

    def in_line_with(self, labels: Sequence["Placed"]) -> set[BoxId]:
        """These, and the boxes that go on from them in a row or a column."""
        found, waiting = {label.item.box.id for label in labels}, list(labels)
        for label in (label for label in waiting if label.on_face.width <= WIDEST_LABEL):
            (x, y), reach = label.on_face.centre, label.on_face.inset(-_FROM_NEXT)
            for other in map(self.places.__getitem__, self._index.near(reach)):
                box, its = other.item.box, other.on_face
                is_in_line = its.x < x < its.right or its.y < y < its.bottom
                if is_in_line and box.id not in found and its.overlap(reach) and not _spans(its, reach):
                    found.add(box.id)
                    waiting.append(other)
        return found

    def block(self, ids: set[BoxId], earlier: Collection[set[BoxId]]) -> tuple[set[BoxId], BoxId]:
        """With all that must move along with these, and the box that it moves within."""
        while True:
            paths = [self._path(one) for one in ids]
            *_, parent = (one for one in paths[0] if all(one in path[:-1] for path in paths))
            inner = {one for path in paths for one in path[path.index(parent) + 1 : -1]}
            whole = (union(self.by_id[one].on_face for one in ids | inner) or Rect(0, 0, 0, 0)).inset(_SLACK)
            # One that is held in place holds all that is level with it, which might else land on it.
            if not all(self.by_id[one].item.box.mirror for one in ids):
                whole = whole.inset(-_FAR, 0)
            more = [
                p for p in self._inside[parent] if p.on_face.overlap(whole) and not _spans(p.on_face, whole)
            ]
            more += (place for one in inner for place in self._inside[one])
            grown = ids.union(inner, (p.item.box.id for p in more), *(one for one in earlier if one & ids))
            if grown == ids:
                return ids, parent
            ids = grown

    def _path(self, box: BoxId) -> list[BoxId]:
        """From the face itself, which is `()`."""
        return [*self._path(self.by_id[box].item.box.parent), box] if box else [()]


def _spans(rect: Rect, other: Rect) -> bool:
    """Whether it reaches past both sides of the other, as a ground or a frame does."""
    return rect.x < other.x - 2 * _SLACK and rect.right > other.right + 2 * _SLACK


def _flanks(pair: "Placed", places: Sequence["Placed"]) -> list["Placed"]:
    """The like labels or icons at the two ends of a pair of numbers, or of an arrow."""
    rect, reach = pair.on_face, pair.on_face.inset(-_FROM_NEXT, -_FROM_NEXT / 2)
    near = [p for p in places if (p.item.texts or p.item.box.image) and p.on_face.overlap(reach)]
    near = [p for p in near if not p.on_face.x + _SLACK < rect.centre[0] < p.on_face.right - _SLACK]
    twins = (two for two in combinations(near, 2) if two[0].on_face.mirrored(rect).overlap(two[1].on_face))
    return [
        one for two in twins if abs(two[0].on_face.width - two[1].on_face.width) < _FROM_NEXT for one in two
    ]


def _labels(land: "Placed", places: Sequence["Placed"]) -> Iterator["Placed"]:
    """The boxes on a map, beside it, and in step with its columns."""
    area = box_of([corner for corners in land.cells().values() for corner in corners])
    lines = defaultdict[object, list["Placed"]](list)
    for place in places:
        box, rect, (x, y) = place.item.box, place.on_face, place.on_face.centre
        if box.map or not rect.overlap(area.inset(-_FROM_MAP)._replace(x=rect.x)):
            continue
        widest = WIDEST_LABEL * (1.5 if place.item.texts and rect.height <= _FROM_MAP else 1)
        is_beside = rect.width <= min(widest, area.width) and box.parent == land.item.box.parent
        is_beside &= not (land.flow or land.item.box.repeat)  # In a legend, it is like a word.
        if not area.y <= y <= area.bottom:
            lines[box.parent, round(y)].append(place)
        elif not _spans(rect, area) if area.x <= x <= area.right else is_beside:
            yield from [place] if rect.overlap(area.inset(-_FROM_MAP)) else ()
    yield from _captions(land, area, places)
    named = {
        place.item.box.name for line in lines.values() if _is_in_step(line, land, area) for place in line
    }
    # Like rows run alike.
    own = land.item.box.repeat
    yield from (p for p in places if p.item.box.name in named and p.item.box.repeat[: len(own)] == own)


def _captions(anchor: "Placed", area: Rect, places: Sequence["Placed"]) -> Iterator["Placed"]:
    """The few labels over or under something wider than a card, if they head nothing else there."""
    for y in (area.y - _CLEAR, area.bottom + _SLACK) if area.width > _WIDEST_ON_A_CARD else ():
        strip, reach = area._replace(y=y, height=_CLEAR - _SLACK), area.inset(-_FROM_NEXT / 2, -_FROM_MAP)
        near = [
            p for p in places if p.on_face.overlap(strip) and not p.on_face.overlap(area.inset(_FROM_NEXT))
        ]
        near = [one for one in near if one.on_face.y > area.y or not _spans(one.on_face, area)]
        peers = (
            p for p in near if p.item.box.parent == anchor.item.box.parent and p.on_face.excess(reach) <= 0
        )
        labels = [p for p in peers if (p.item.texts or p.item.box.image) and p.on_face.width <= WIDEST_LABEL]
        yield from labels if len(labels) == len(near) <= _MOST_CAPTIONS else ()


def _is_in_step(line: Sequence["Placed"], land: "Placed", area: Rect) -> bool:
    """Whether a row has a label for each of a map's columns, or for each of some equal groups of them."""
    assert land.item.box.map
    under = [place for place in line if area.x <= place.on_face.centre[0] <= area.right]
    looks = {(round(place.on_face.width), place.item.box.stroke) for place in under}
    # It may have one more at each end.
    if len(looks) != 1 or len(line) > len(under) + 2:
        return False
    box, columns = under[0].item.box, max(map(len, land.item.box.map.map.rows))
    half_cell = area.width / columns / 2
    whole, middles = union(place.on_face for place in under) or area, [p.on_face.centre[0] for p in under]
    if len(under) == columns:
        return abs(max(middles) - min(middles) + 2 * half_cell - area.width) < 1.5 * half_cell
    spans = abs(whole.width - area.width) < half_cell and 2 * len(under) * under[0].on_face.width > area.width
    return bool(
        (spans and columns % len(under) == 0 and (box.grid or under[1:])) or (box.repeat and not box.parent)
    )
