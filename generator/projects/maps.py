"""A map of squares, hexagons or triangles: as it is printed, tested and played on."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest

from generator.digits import latin_digits
from generator.geometry import lattice
from generator.projects.expressions.chance import Chance
from generator.read.spelling import persian_letters
from generator.read.tables.cells import column_letter
from generator.text.bidi import levels, visual_order

#: In a map's text: no cell; a cell that may be scattered on; and such a cell that stayed empty.
NO_CELL, OPEN, EMPTY = "-", "?", "."
#: Spaces, and the marks that editors add for direction and for emoji, which nobody sees.
_UNSEEN = ("Zs", "Cc", "Cf", "Mn")
#: What a phone or a Persian keyboard gives instead.
_RETYPED = str.maketrans({"؟": OPEN, "–": NO_CELL, "−": NO_CELL, "—": 2 * NO_CELL, "…": 3 * EMPTY})


class NoWay(Exception):
    """`steps` found none."""


def kinds_in(text: str) -> str:
    """A character for each cell, however it was typed."""
    plain = unicodedata.normalize("NFC", persian_letters(latin_digits(text))).translate(_RETYPED)
    return "".join(mark for mark in plain if unicodedata.category(mark) not in _UNSEEN)


def _as_shown(text: str) -> Iterator[str]:
    """Its rows as an editor shows them, in Persian too. A list's cell may have `\\n` for a line break."""
    for line in unicodedata.normalize("NFC", text).replace("\\n", "\n").splitlines():
        row = line.lstrip("\u200f")
        yield "".join(row[at] for at in visual_order(tuple(levels(row, False))) if row[at] != "\u200e")


@lru_cache(maxsize=64)
def misplaced_row(shape: str, text: str) -> str:
    """A row whose spaces, which are ignored, or commas suggest other cells than those that it prints."""
    rows = [row.expandtabs(2).rstrip() for row in _as_shown(text) if row.strip()]
    places = [[found.start() for found in re.finditer(r"\S", row)] for row in rows]
    pitch = min((b - a for row in places for a, b in pairwise(row)), default=1)
    shifts = [[x / pitch - (shape == "hex") * (at % 2) / 2 for x in row] for at, row in enumerate(places)]
    least = [min(x for x in column if x is not None) for column in zip_longest(*shifts)]
    for row, own in zip(rows, shifts, strict=True):
        is_number = " " in row.strip() and re.search(r"(?<!\S)(\S\d|\d\S|[-+]\d+)(?!\S)", row)
        is_listed = re.fullmatch(r" *[^,](, ?[^,]){2,},?", row)
        if is_number or is_listed or any(x - first >= 1 for x, first in zip(own, least, strict=False)):
            return row.strip()
    return ""


@dataclass(frozen=True)
class Map:
    """A cell is named as in a spreadsheet. `kinds` is a string of the characters that are meant.

    >>> land = Map.read("square", "S.\\n.E")
    >>> land.where("SE"), land.neighbours("A1"), land.steps("S", "E", ".")
    (('A1', 'B2'), ('B1', 'A2'), 2)
    """

    shape: str
    rows: tuple[str, ...]

    @staticmethod
    def read(shape: str, text: str) -> "Map":
        lines = "\n".join(map(kinds_in, _as_shown(text)))
        return Map(shape, tuple(lines.strip().split("\n")))

    @cached_property
    def cells(self) -> dict[str, str]:
        """Each one's character, by its name, in reading order."""
        return dict(zip(self.places, "".join(self.rows).replace(NO_CELL, ""), strict=True))

    @property
    def places(self) -> Mapping[str, lattice.Cell]:
        """Each one's column and row, from 0."""
        return self._lattice[0]

    def neighbours(self, name: str) -> tuple[str, ...]:
        return self._lattice[1][name]

    def where(self, kinds: Collection[str]) -> tuple[str, ...]:
        return tuple([name for name, kind in self.cells.items() if kind in kinds])

    def placements(self, shape: "str | Map") -> tuple[tuple[str, ...], ...]:
        """Each set of cells that a small map, or its text, can cover, turned and mirrored."""
        figure = Map.read(self.shape, shape) if isinstance(shape, str) else shape
        if figure.shape != self.shape or not figure.cells:
            raise ValueError(f"a shape on this map needs at least one cell, and {self.shape} ones")
        return _placements(self.shape, tuple(figure.places.values()), tuple(self.places.values()))

    def scattered(self, counts: Mapping[str, int], chance: Chance) -> "Map":
        """With that many of each kind on the `?` cells, and `.` on the rest of them."""
        marks = list("\n".join(self.rows))
        kinds = "".join(kind * counts[kind] for kind in sorted(counts))
        chosen = chance.sample([at for at, mark in enumerate(marks) if mark == OPEN], len(kinds))
        for at, kind in zip(chosen, kinds, strict=True):
            marks[at] = kind
        return Map(self.shape, tuple("".join(marks).replace(OPEN, EMPTY).split("\n")))

    def count(self, kinds: str) -> int:
        return len(self.where(kinds))

    def connected(self, kinds: str) -> bool:
        cells = self.where(kinds)
        return sum(self.cells[name] in kinds for name, _ in self._reached(cells[:1], kinds)) == len(cells)

    def apart(self, kinds: str) -> float:
        """The fewest steps between two such cells, over any cells. Infinite if no two are joined."""
        fewest, any_kind = math.inf, set(self.cells.values())
        for start in self.where(kinds):
            for name, steps in self._reached([start], any_kind):
                if steps >= fewest:
                    break
                if steps and self.cells[name] in kinds:
                    fewest = steps
        return fewest

    def steps(self, start: str, end: str, through: str) -> int:
        """The fewest from a `start` cell to an `end` cell, with only `through` cells between."""
        for name, steps in self._reached(self.where(start), through):
            if self.cells[name] in end:
                return steps
        raise NoWay

    def _reached(self, starts: Collection[str], through: Collection[str]) -> Iterator[tuple[str, int]]:
        """Each cell with its steps from the nearest of `starts`, the nearest first."""
        seen, waiting = set(starts), [(name, 0) for name in starts]
        cells, neighbours = self.cells, self._lattice[1]
        for name, steps in waiting:
            yield name, steps
            for other in neighbours[name] if not steps or cells[name] in through else ():
                if other not in seen:
                    seen.add(other)
                    waiting.append((other, steps + 1))

    @cached_property
    def _lattice(self) -> tuple[dict[str, lattice.Cell], dict[str, tuple[str, ...]]]:
        places = [(x, y) for y, row in enumerate(self.rows) for x, kind in enumerate(row) if kind != NO_CELL]
        return _joined(self.shape, tuple(places))


def _name(cell: lattice.Cell) -> str:
    return f"{column_letter(cell[0])}{cell[1] + 1}"


@lru_cache(maxsize=64)
def _joined(
    shape: str, cells: tuple[lattice.Cell, ...]
) -> tuple[dict[str, lattice.Cell], dict[str, tuple[str, ...]]]:
    """By name, each cell's place and its neighbours. All the seeds of a map share them."""
    names = {cell: _name(cell) for cell in cells}
    beside = {
        n: tuple(names[c] for c in lattice.neighbours(shape, at) if c in names) for at, n in names.items()
    }
    return {name: cell for cell, name in names.items()}, beside


@lru_cache(maxsize=256)
def _placements(
    shape: str, figure: tuple[lattice.Cell, ...], within: tuple[lattice.Cell, ...]
) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(_name, covered)) for covered in lattice.placements(shape, figure, within))
