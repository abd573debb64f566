"""The net of a tuck box: its size from the deck, its panels, and how it is brought onto the paper."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.geometry.paper import too_large
from generator.geometry.plane import Point, Rect, Size, Transform, at, box_of

# All in mm.
CARD_THICKNESS = 0.30
#: What a sleeve adds to a card's width, and to its height.
SLEEVE_RIM = 3.5
#: Room for the flaps and the folds, and for the deck to slide, in each direction.
CLEARANCE = 2.0
#: Two folds any closer cannot be made by hand.
LEAST_DEPTH = 6.0
NOTCH_DEPTH = 6.0
_NOTCH_WIDTH = 20.0
_WIDEST_TAB = 10.0
LONGEST_FLAP = 16.0
#: A tuck flap is this much narrower than the box at each side, to slide in.
_TUCK_PLAY = 0.6
_ARC_STEPS = 10

Edge = tuple[Point, Point]


class BoxSize(NamedTuple):
    """Inside measures, as the box stands facing you."""

    width: float
    height: float
    depth: float


class NetPanel(NamedTuple):
    name: str
    outline: tuple[Point, ...]

    @property
    def rect(self) -> Rect:
        return box_of(self.outline)

    @property
    def edges(self) -> list[Edge]:
        """Each with its ends in one order and rounded, so that two panels give the same shared edge."""
        points = [(round(x, 6), round(y, 6)) for x, y in self.outline]
        return [(min(ends), max(ends)) for ends in zip(points, [*points[1:], points[0]], strict=True)]


class Net(NamedTuple):
    """Panels that are cut out in one piece, from (0, 0). An edge that two of them share is a fold."""

    panels: tuple[NetPanel, ...]

    @property
    def size(self) -> Size:
        return box_of(point for panel in self.panels for point in panel.outline).size

    @property
    def cuts(self) -> list[Edge]:
        return self._edges_of(1)

    @property
    def folds(self) -> list[Edge]:
        return self._edges_of(2)

    def _edges_of(self, panels: int) -> list[Edge]:
        counts = Counter(edge for panel in self.panels for edge in panel.edges)
        return [edge for edge, count in counts.items() if count == panels]


class Packing(NamedTuple):
    box: BoxSize
    #: The whole net, or its two halves.
    nets: tuple[Net, ...]
    #: How many such boxes the deck needs, and the most cards in one.
    boxes: int
    cards_each: int


def box_for(card: Size, cards: int, sleeve: float) -> BoxSize:
    play = CLEARANCE + (SLEEVE_RIM if sleeve else 0)
    depth = cards * (CARD_THICKNESS + sleeve) + CLEARANCE
    return BoxSize(card[0] + play, card[1] + play, max(LEAST_DEPTH, depth))


def pack(card: Size, cards: int, sleeve: float, rooms: Sequence[Size]) -> Packing:
    """The fewest boxes that hold the deck and whose net, whole or else halved, fits one of `rooms`."""
    # Deeper than this, a box topples and its lid no longer stays tucked.
    most = max(1, int(min(card) / (CARD_THICKNESS + sleeve)))
    counts = range(1, min(max(1, cards), most) + 1)
    limit = bisect_left(counts, True, key=lambda count: not _nets_within(box_for(card, count, sleeve), rooms))
    if not limit:
        raise too_large(halves(box_for(card, 1, sleeve))[0].size, rooms[0], "box.too_large")
    boxes = max(1, math.ceil(cards / limit))
    each = math.ceil(cards / boxes)
    box = box_for(card, each, sleeve)
    return Packing(box, _nets_within(box, rooms), boxes, each)


def _nets_within(box: BoxSize, rooms: Sequence[Size]) -> tuple[Net, ...]:
    for nets in ((whole_net(box),), halves(box)):
        sizes = [net.size for net in nets]
        if all(any(width <= across and height <= down for across, down in rooms) for width, height in sizes):
            return nets
    return ()


def whole_net(box: BoxSize) -> Net:
    """From the left: the glue tab, a spine, the front, a spine, the back. The lid hinges on the back."""
    return _net([_tab(box, "glue-front"), *_front_half(box), *_back_half(box, box.depth + box.width)])


def halves(box: BoxSize) -> tuple[Net, Net]:
    """The net cut in two. Each half's tab is glued behind the other's free edge."""
    return (
        _net([_tab(box, "glue-front"), *_front_half(box)]),
        _net([_tab(box, "glue-back"), *_back_half(box, 0)]),
    )


def _net(panels: Sequence[NetPanel]) -> Net:
    left, top, _, _ = box_of(point for panel in panels for point in panel.outline)
    return Net(tuple(_placed(name, outline, at(-left, -top)) for name, outline in panels))


def _placed(name: str, outline: Sequence[Point], place: Transform) -> NetPanel:
    return NetPanel(name, tuple(place.point(*point) for point in outline))


def _front_half(box: BoxSize) -> list[NetPanel]:
    front = Rect(box.depth, 0, box.width, box.height)
    top_left, *others = front.corners()
    return [
        *_spine(box, "left", 0),
        NetPanel("front", (top_left, *notch(front), *others)),
        *_closure(box, "bottom", at(front.right, front.bottom, turn=180)),
    ]


def _back_half(box: BoxSize, x: float) -> list[NetPanel]:
    back = Rect(x + box.depth, 0, box.width, box.height)
    return [*_spine(box, "right", x), NetPanel("back", back.corners()), *_closure(box, "lid", at(back.x, 0))]


def _tab(box: BoxSize, name: str) -> NetPanel:
    width = min(_WIDEST_TAB, box.width / 3)
    return NetPanel(name, ((0, 0), (0, box.height), (-width, box.height - width / 2), (-width, width / 2)))


def _flap_length(box: BoxSize) -> float:
    return min(LONGEST_FLAP, 0.45 * box.width, 0.45 * box.height)


def _spine(box: BoxSize, name: str, x: float) -> list[NetPanel]:
    """A narrow side, with a dust flap at each end."""
    length, taper = _flap_length(box), min(3.0, box.depth / 5)
    flap = ((0, 0), (taper, -length), (box.depth - taper, -length), (box.depth, 0))
    return [
        NetPanel(name, Rect(x, 0, box.depth, box.height).corners()),
        _placed(f"dust-{name}-top", flap, at(x, 0)),
        _placed(f"dust-{name}-bottom", flap, at(x + box.depth, box.height, turn=180)),
    ]


def _closure(box: BoxSize, name: str, place: Transform) -> list[NetPanel]:
    """An end of the box and its tuck flap, drawn upwards from a hinge that starts at the origin."""
    length = _flap_length(box)
    radius, tip = 0.6 * length, -box.depth - length
    angles = (math.pi / 2 * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    corner = [(_TUCK_PLAY + radius * (1 - math.cos(a)), tip + radius * (1 - math.sin(a))) for a in angles]
    side = [(0, -box.depth), (_TUCK_PLAY, -box.depth - _TUCK_PLAY), *corner]
    return [
        _placed(name, Rect(0, -box.depth, box.width, box.depth).corners(), place),
        _placed(f"tuck-{name}", [*side, *((box.width - x, y) for x, y in reversed(side))], place),
    ]


def notch(front: Rect) -> list[Point]:
    """An arc out of the front's top edge, where a thumb finds the lid's flap."""
    half = min(_NOTCH_WIDTH, front.width / 3) / 2
    depth = NOTCH_DEPTH * 2 * half / _NOTCH_WIDTH
    radius = (half**2 + depth**2) / (2 * depth)
    angles = (math.asin(half / radius) * step / _ARC_STEPS for step in range(-_ARC_STEPS, _ARC_STEPS + 1))
    return [(front.centre[0] + radius * math.sin(a), depth - radius * (1 - math.cos(a))) for a in angles]
