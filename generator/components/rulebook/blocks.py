"""Reads a rulebook's Markdown as blocks.

A quotation is a call-out box, or if it opens with a figure, that figure and its key.
`![caption](figures/NAME)` is a figure, and `![](NAME)` an inline icon.
A first-level heading is the opening paragraph, which is set larger.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

#: Stands for an empty message, which would otherwise change the meaning of the markup around it.
NOTHING = "\ufeff"
_FIGURES = "figures/"


class Words(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    #: The name of an icon that is shown instead of text.
    icon: str | None = None


Inline = tuple[Words, ...]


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


Block = Prose | Heading | Items | TableBlock | Figure | Callout


def read_blocks(markdown: str) -> tuple[Block, ...]:
    return tuple(_blocks(iter(_parser().parse(markdown))))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(
        ["heading", "list", "blockquote", "table", "emphasis", "image", "entity", "newline"]
    )


def _blocks(tokens: Iterator["Token"]) -> Iterator[Block]:
    for opening in tokens:
        inside = list(_up_to_close(opening, tokens))
        inlines = [token.children or [] for token in inside if token.type == "inline"]
        if opening.tag == "blockquote":
            yield Callout(tuple(_blocks(iter(inside))))
        elif opening.tag in ("ul", "ol"):
            yield Items(tuple(map(_inline, inlines)), opening.tag == "ol")
        elif opening.tag == "table":
            centred = tuple("center" in str(token.attrs) for token in inside if token.type == "th_open")
            cells, across = tuple(map(_inline, inlines)), len(centred)
            yield TableBlock(tuple(cells[at : at + across] for at in range(0, len(cells), across)), centred)
        elif opening.tag != "p":
            yield Heading(_inline(inlines[0]), int(opening.tag[1]))
        elif (source := str(inlines[0][0].attrs.get("src"))).startswith(_FIGURES):
            yield Figure(source.removeprefix(_FIGURES), _inline(inlines[0][0].children or []))
        else:
            yield Prose(_inline(inlines[0]))


def _up_to_close(opening: "Token", tokens: Iterator["Token"]) -> Iterator["Token"]:
    for token in tokens:
        if token.level == opening.level:
            return
        yield token


def _inline(tokens: Sequence["Token"]) -> Inline:
    words: list[Words] = []
    style = {"strong": False, "em": False}
    for token in tokens:
        if token.tag in style:
            style[token.tag] = token.nesting > 0
        elif token.type == "image":
            words.append(Words("", icon=str(token.attrs["src"])))
        elif text := " " if token.type == "softbreak" else token.content.replace(NOTHING, ""):
            run = Words(text, style["strong"], style["em"])
            if words and words[-1][1:] == run[1:]:
                run = run._replace(text=words.pop().text + text)
            words.append(run)
    return tuple(words)
