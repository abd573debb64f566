"""Slices of a column: the space between them, and what it costs to break there. Lengths are in mm."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.rulebook.blocks import (
    Block,
    Callout,
    Divider,
    Figure,
    Heading,
    Items,
    Prose,
    TableBlock,
)
from generator.components.rulebook.columns import KEEP, Strip, natural_height
from generator.scene.nodes import Node

_SPACE, _AROUND_FRAME, _ABOVE_SECTION = 1.9, 3.2, 5.0
#: The cost of breaking a column at each kind of place.
_AT_BLOCK, AT_ITEM, _BEFORE_FIGURE = 4.0, 14.0, 30.0
IN_PARAGRAPH, LONE_ITEM, IN_TABLE = 40.0, 120.0, 160.0
#: A paragraph or step of so many lines, or a table of so many rows, is never split.
SHORT_PARAGRAPH, SHORT_TABLE = 5, 5
#: A section no taller than this is split only to save a page, at this cost.
_SHORT_SECTION, IN_SHORT_SECTION = 62.0, 400.0


class Slice(NamedTuple):
    strip: Strip
    nodes: Sequence[Node]
    #: Slices with the same frame stand on one ground: `figure` or `box`, and a number of its own.
    frame: tuple[str, int] | None = None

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
    elif isinstance(block, Figure | Callout | Divider):
        cost = _BEFORE_FIGURE
    set_off = any(isinstance(one, Figure | Callout | TableBlock | Divider) for one in (previous, block))
    return _AROUND_FRAME if set_off else _SPACE, cost


def with_short_sections_whole(slices: list[Slice], headings: Sequence[tuple[int, int]]) -> list[Slice]:
    for start, level in headings:
        end = next((at for at, other in headings if at > start and other <= level), len(slices))
        if natural_height([part.strip for part in slices[start:end]]) <= _SHORT_SECTION:
            slices[start + 1 : end] = [
                part.spaced(part.strip.gap, max(part.strip.cost, IN_SHORT_SECTION))
                for part in slices[start + 1 : end]
            ]
    return slices


def kept(slices: Sequence[Slice]) -> list[Slice]:
    return [part._replace(strip=part.strip._replace(cost=KEEP)) for part in slices]
