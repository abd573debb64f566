"""Slices of a column: the space between them, what a break costs, and where columns break.

`break_columns` is a pure function from heights to positions. Lengths are in mm.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from generator.geometry.plane import Rect, at
from generator.read.markdown.model import (
    Block,
    Callout,
    CodeBlock,
    Divider,
    Figure,
    Heading,
    Items,
    Pictures,
    Prose,
    TableBlock,
)
from generator.scene.nodes import Group, Node

#: The cost of a break that is made only when no other is possible.
KEEP = math.inf
#: A column that falls this short costs 1, and the cost grows as the square.
_SHORTFALL = 5.0
#: A shortfall on the last page, which need not reach its foot, counts for this share.
_ON_LAST_PAGE = 0.6
#: A bad break is this much worse at the foot of a page.
_PAGE_TURN = 2.5
#: Breaks are weighed only if they leave a column at least this full.
_LEAST_FILL = 0.6
#: A last page should be at least this full.
_LAST_PAGE_FILL = 0.25
#: The last page is tried at so many heights, this far apart, from the one that would be exactly level.
_LEVELLING_STEPS, _LEVELLING_STEP = 24, 4.0
_ROUNDING = 1e-6

_SET_OFF = (Figure, Pictures, CodeBlock, Callout, TableBlock, Divider)
#: Inside a frame. One that is taller than the other may go on in the next column.
PADDING, _TALLEST_WHOLE_FRAME = 3.2, 110.0
_SPACE, _AROUND_FRAME, _ABOVE_SECTION = 1.9, 3.2, 5.0
#: The cost of breaking a column at each kind of place.
_AT_BLOCK, AT_ITEM, _BEFORE_FIGURE = 4.0, 14.0, 30.0
IN_PARAGRAPH, LONE_ITEM, IN_TABLE = 40.0, 120.0, 160.0
#: A paragraph or step of so many lines, or a table of so many rows, is never split.
SHORT_PARAGRAPH, SHORT_TABLE = 5, 5
#: A section no taller than this is split only to save a page, at this cost.
_SHORT_SECTION, IN_SHORT_SECTION = 62.0, 400.0
#: A break within this height of a longer section's start strands its heading, and costs more still.
_SECTION_OPENING, _IN_OPENING = 40.0, 1200.0


class Strip(NamedTuple):
    """What cannot be split: a line, a table's row or a picture."""

    height: float
    #: The space above it, which is dropped at the head of a column.
    gap: float = 0.0
    #: The cost of starting a column with it.
    cost: float = 0.0


def break_columns(strips: Sequence[Strip], across: int, first: float, later: float) -> list[list[range]]:
    """Each page's columns, as ranges of `strips`, on as few pages as can be and with the last balanced.

    Columns are `first` tall on the first page and `later` on the others. A strip that is taller than its
    column stands alone in it.
    """
    measured = _Strips(strips)
    # For each place where the next column could start, the cheapest breaks that lead there.
    routes: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}
    height = first
    while not (endings := list(measured.endings(routes, across, height))):
        for column in range(1, across + 1):
            routes = measured.onward(routes, height, _PAGE_TURN if column == across else 1)
        height = later
        # A route that lags a page behind cannot end on the fewest pages, and there would be ever more such.
        lead = max(routes)
        routes = {at: route for at, route in routes.items() if measured.height(at, lead) <= across * later}
    columns = [range(start, end) for start, end in pairwise(min(endings)[1])]
    return [columns[at : at + across] for at in range(0, len(columns), across)]


def tops(strips: Sequence[Strip]) -> list[float]:
    """Where each strip of one column starts. Gaps never stretch, so a column may end short."""
    steps = (above.height + strip.gap for above, strip in pairwise(strips))
    return list(accumulate(steps, initial=0.0))[: len(strips)]


def natural_height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - strips[0].gap if strips else 0.0


_Routes = dict[int, tuple[float, tuple[int, ...]]]


class _Strips:
    def __init__(self, strips: Sequence[Strip]) -> None:
        self.strips, self.count = strips, len(strips)
        self.feet = list(accumulate((strip.gap + strip.height for strip in strips), initial=0.0))
        self.costs = [*(strip.cost for strip in strips), 0.0]

    def height(self, start: int, end: int) -> float:
        return self.feet[end] - self.feet[start] - self.strips[start].gap if end > start else 0.0

    def ends(self, start: int, height: float, forced: bool = True) -> Iterator[int]:
        """Where a column may end, fullest first. If it may nowhere, then with `forced` where it must."""
        if start == self.count:
            yield start
            return
        last = bisect_right(self.feet, self.feet[start] + self.strips[start].gap + height + _ROUNDING) - 1
        for end in range(last, start, -1):
            if self.costs[end] < KEEP:
                forced = False
                yield end
        if forced:
            yield max(last, start + 1)

    def onward(self, routes: _Routes, height: float, weight: float) -> _Routes:
        """The routes, one column further."""
        further: _Routes = {}
        for start, (cost, breaks) in routes.items():
            for rank, end in enumerate(self.ends(start, height)):
                filled = self.height(start, end)
                if rank and filled < _LEAST_FILL * height:
                    break
                total = (
                    cost + ((height - filled) / _SHORTFALL) ** 2 + min(weight * self.costs[end], height**2)
                )
                if end not in further or total < further[end][0]:
                    further[end] = total, (*breaks, end)
        return further

    def endings(self, routes: _Routes, across: int, height: float) -> Iterator[tuple[float, tuple[int, ...]]]:
        """The routes that can finish on this page, each finished with level columns."""
        for start, (cost, breaks) in routes.items():
            if (ends := self._filled(start, across, height, forced=True))[-1] < self.count:
                continue
            level = self.height(start, self.count) / across
            trials = (
                self._filled(start, across, min(height, level + _LEVELLING_STEP * step), forced=False)
                for step in range(_LEVELLING_STEPS)
            )
            for finish in {ends, *(trial for trial in trials if trial[-1] == self.count)}:
                heights = [self.height(*column) for column in pairwise((start, *finish))]
                faults = max(heights) - min(heights), max(0.0, _LAST_PAGE_FILL * height - max(heights))
                own = sum((_ON_LAST_PAGE * fault / _SHORTFALL) ** 2 for fault in faults)
                yield cost + own + sum(min(self.costs[end], height**2) for end in finish), (*breaks, *finish)

    def _filled(self, start: int, across: int, height: float, forced: bool) -> tuple[int, ...]:
        ends = []
        for _ in range(across):
            start = next(self.ends(start, height, forced), start)
            ends.append(start)
        return tuple(ends)


class Frame(NamedTuple):
    #: `figure` or `box`.
    kind: str
    #: Tells it from its neighbour.
    number: int
    #: Its left edge and width.
    measure: Rect


class Slice(NamedTuple):
    strip: Strip
    nodes: Sequence[Node]
    #: Slices with the same frame stand on one ground.
    frame: Frame | None = None
    #: Drawn only if it starts a column.
    opening: Sequence[Node] = ()

    def under(self, head: "Slice") -> "Slice":
        """With room for `head` above it, which its gap takes back except at the top of a column."""
        (height, gap, cost), rise = self.strip, head.strip.height
        nodes = [Group(self.nodes, at(0, rise))]
        return Slice(Strip(height + rise, gap - rise, cost), nodes, self.frame, head.nodes)

    def spaced(self, gap: float, cost: float) -> "Slice":
        return self._replace(strip=Strip(self.strip.height, gap, cost))


def joint(previous: Block | None, block: Block) -> tuple[float, float]:
    """The gap between two blocks, and the cost of a break there."""
    if isinstance(previous, Heading) and previous.level > 1:
        return (_SPACE if previous.level == 2 else 0.6), KEEP
    if isinstance(block, Heading):
        return (_ABOVE_SECTION, 0.0) if block.level == 2 else (_AROUND_FRAME, _AT_BLOCK)
    introduced = isinstance(previous, Prose) and isinstance(block, Items | TableBlock)
    cost = KEEP if introduced else _AT_BLOCK
    if isinstance(block, Callout) and block.blocks and isinstance(block.blocks[0], Prose):
        cost = IN_TABLE  # With no picture or heading of its own, it is lost away from its rule.
    elif isinstance(block, Figure | Pictures | CodeBlock | Callout | Divider):
        cost = _BEFORE_FIGURE
    set_off = any(isinstance(one, _SET_OFF) for one in (previous, block))
    return _AROUND_FRAME if set_off else _SPACE, cost


def with_short_sections_whole(slices: list[Slice], headings: Sequence[tuple[int, int]]) -> list[Slice]:
    for start, level in headings:
        end = next((at for at, other in headings if at > start and other <= level), len(slices))
        is_short = natural_height([part.strip for part in slices[start:end]]) <= _SHORT_SECTION
        depth, least = slices[start].strip.height, IN_SHORT_SECTION if is_short else _IN_OPENING
        for place in range(start + 1, end):
            if not (is_short or (level == 2 and depth < _SECTION_OPENING)):
                break
            height, gap, cost = slices[place].strip
            slices[place] = slices[place].spaced(gap, max(cost, least))
            depth += gap + height
    return slices


def kept(slices: Sequence[Slice]) -> list[Slice]:
    return [part._replace(strip=part.strip._replace(cost=KEEP)) for part in slices]


def framed(slices: Sequence[Slice], frame: Frame) -> list[Slice]:
    if not slices:
        return []
    top, bottom = Slice(Strip(PADDING), []), Slice(Strip(PADDING - 0.6, 0, KEEP), [])
    is_whole = natural_height([part.strip for part in slices]) <= _TALLEST_WHOLE_FRAME
    padded = [top, slices[0].spaced(0, KEEP), *(kept(slices[1:]) if is_whole else slices[1:]), bottom]
    return [part._replace(frame=frame) for part in padded]
