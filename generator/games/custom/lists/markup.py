"""Bold, italics, line breaks and inline icons in a cell."""

import re
from collections.abc import Callable

from generator.games.custom.lists.model import PictureFile, RichText, Run
from generator.text.markup import Styled, parser, styled

_MARKED = re.compile(r"[*_\\]")
_LINE_BREAK = re.compile(r"(?<!\\)\\n|<br ?/?>|[\v\f\x85\u2028\u2029]", re.IGNORECASE)
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_ICON = re.compile(r"(\{[^{}\n]{1,200}\})")


def rich_text(cell: str, icon_named: Callable[[str], str | PictureFile | None]) -> RichText:
    """A paragraph for each line. Braces around anything but an icon's name print as typed."""
    paragraphs: list[list[Run]] = [[]]
    for run in _styled(_LINE_BREAK.sub("\n", cell)):
        for number, line in enumerate(run.text.split("\n")):
            if number:
                paragraphs.append([])
            for piece in filter(None, _ICON.split(line)):
                icon = icon_named(piece[1:-1].strip()) if _ICON.fullmatch(piece) else None
                paragraphs[-1].append(Run("" if icon else piece, run.bold, run.italic, icon))
    return tuple(map(tuple, paragraphs))


def _styled(text: str) -> tuple[Styled, ...]:
    if not _MARKED.search(text):
        return (Styled(text),)
    return styled(parser("emphasis", "escape").parseInline(_TIMES.sub(r"\\*", text))[0].children or ())
