"""Slices of a column: the space between them, and what it costs to break there. Lengths are in mm."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.rulebook.columns import KEEP, Strip, natural_height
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
