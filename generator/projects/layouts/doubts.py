"""Comparisons that a list's cells show to be slips."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from generator.messages import Message
from generator.projects.expressions.sandbox import Expression
from generator.projects.layouts.scope import Names
from generator.projects.lists.columns import LONG_WORD, column_name, is_slip
from generator.read.spelling import folded

#: Words that are this alike, from 0 to 1, differ by a slip or a plural.
_SLIP = 0.8
_MOST_KINDS = 200
#: A percentage is seldom compared with a larger share.
_MOST_SHARE = 4


class Doubts:
    def __init__(self, names: Names) -> None:
        self._names, self._cells = names, cache(self._cells_under)

    def of(self, expression: Expression) -> Iterator[Message]:
        for name, word in expression.compared:
            cells = self._cells(column_name(name))
            if not isinstance(word, str):
                if (word or 0) > _MOST_SHARE and any(cell.endswith(("%", "٪")) for cell in cells):
                    yield Message("project.percentage", column=name, number=word, share=word / 100)
            elif len(cells) <= _MOST_KINDS:
                yield from self._near_misses(name, word, cells)
        for name, word in expression.searched:
            cells, whole = self._cells(column_name(name)), re.compile(rf"(?i)\b{re.escape(word)}\b")
            if len(word) > 2 and any(map(whole.search, cells)):
                ending = re.compile(rf"(?i)\B{re.escape(word)}")
                for cell in [cell for cell in cells if ending.search(cell) and not whole.search(cell)][:1]:
                    yield Message("project.inside_a_word", column=name, word=word, cell=cell[:60])

    def _near_misses(self, name: str, word: str, cells: Sequence[str]) -> Iterator[Message]:
        """The slip is the word's if no cell has it, and otherwise the cell's."""
        typed, sought = {folded(cell).casefold(): cell for cell in cells}, folded(word).casefold()
        if folded(word) not in map(folded, cells) and not any(map(str.isdigit, word)):
            for close in get_close_matches(sought, typed, 1, _SLIP):
                yield Message("project.no_such_cell", column=name, word=word, close=typed[close])
        elif LONG_WORD.fullmatch(word):
            for cell in (cell for close, cell in typed.items() if close != sought and is_slip(close, sought)):
                if folded(cell) not in map(folded, self._names.reading.sandbox.compared_with()):
                    yield Message("project.near_cell", column=name, word=word, cell=cell)

    def _cells_under(self, name: str) -> list[str]:
        """Its different cells, in any language."""
        places = self._names.rows.columns.get(name, {}).values()
        return list(dict.fromkeys(row.cell(at) for row in self._names.rows.body for at in places))
