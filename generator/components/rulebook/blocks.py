"""Reads a rulebook's Markdown as blocks.

A quotation is a call-out box, or if it opens with a figure, that figure and its key.
`![caption](figures/NAME)` is a figure, and `![](NAME)` an inline icon.
A first-level heading is the opening paragraph, which is set larger.
The first `---` ends page one, and any other is a rule across its column.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from generator.text.markup import Styled, parser, styled

if TYPE_CHECKING:
    from markdown_it.token import Token

_RULES = ("heading", "list", "blockquote", "table", "emphasis", "image", "entity", "newline", "hr")
_FIGURES = "figures/"


Inline = tuple[Styled, ...]


class Prose(NamedTuple):
    words: Inline


class Heading(NamedTuple):
    words: Inline
    level: int


class Items(NamedTuple):
    items: tuple[Inline, ...]
    numbered: bool


class TableBlock(NamedTuple):
    #: The heading row first.
    rows: tuple[tuple[Inline, ...], ...]
    centred: tuple[bool, ...]


class Figure(NamedTuple):
    name: str
    caption: Inline


class Callout(NamedTuple):
    blocks: tuple["Block", ...]


class Divider(NamedTuple):
    """A `---`."""


Block = Prose | Heading | Items | TableBlock | Figure | Callout | Divider


def read_blocks(markdown: str) -> tuple[Block, ...]:
    return tuple(_blocks(iter(parser(*_RULES).parse(markdown))))


def figure_of(block: Block) -> Figure | None:
    """The figure that a block is, or opens with."""
    first = block.blocks[0] if isinstance(block, Callout) and block.blocks else block
    return first if isinstance(first, Figure) else None


def _blocks(tokens: Iterator["Token"]) -> Iterator[Block]:
    for opening in tokens:
        if opening.tag == "hr":
            yield Divider()
            continue
        inside = list(_up_to_close(opening, tokens))
        inlines = [token.children or [] for token in inside if token.type == "inline"]
        if opening.tag == "blockquote":
            yield Callout(tuple(_blocks(iter(inside))))
        elif opening.tag in ("ul", "ol"):
            yield Items(tuple(map(styled, inlines)), opening.tag == "ol")
        elif opening.tag == "table":
            centred = tuple("center" in str(token.attrs) for token in inside if token.type == "th_open")
            cells, across = tuple(map(styled, inlines)), len(centred)
            yield TableBlock(tuple(cells[at : at + across] for at in range(0, len(cells), across)), centred)
        elif opening.tag != "p":
            yield Heading(styled(inlines[0]), int(opening.tag[1]))
        elif (source := str(inlines[0][0].attrs.get("src"))).startswith(_FIGURES):
            yield Figure(source.removeprefix(_FIGURES), styled(inlines[0][0].children or []))
        else:
            yield Prose(styled(inlines[0]))


def _up_to_close(opening: "Token", tokens: Iterator["Token"]) -> Iterator["Token"]:
    for token in tokens:
        if token.level == opening.level:
            return
        yield token
