"""Inline Markdown, in a rulebook or in a cell, as runs of styled text."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

#: Stands for an empty message, which would otherwise change the meaning of the markup around it.
NOTHING = "\ufeff"


class Styled(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    #: The name of an icon that is shown instead of text.
    icon: str | None = None


@cache
def parser(*rules: str) -> "MarkdownIt":
    """It knows only these of markdown-it's rules. Any other markup stays text."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(list(rules))


def styled(tokens: Sequence["Token"]) -> tuple[Styled, ...]:
    runs: list[Styled] = []
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type == "image":
            runs.append(Styled("", icon=str(token.attrs["src"])))
        elif text := {"softbreak": " ", "hardbreak": "\n"}.get(
            token.type, token.content.replace(NOTHING, "")
        ):
            run = Styled(text, depth["strong"] > 0, depth["em"] > 0)
            if runs and runs[-1][1:] == run[1:]:
                run = run._replace(text=runs.pop().text + text)
            runs.append(run)
    return tuple(runs)
