"""A short code that holds a whole Shields board, to be read off a sheet and typed in.

A code is a version, one long number and two check characters, in Crockford's base 32. The number is a
series of choices, each taking less room the likelier it is (an asymmetric numeral system). Printed codes
must be readable for ever, so nothing that shapes those choices may change: that takes a new version.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from generator.digits import latin_digits
from generator.errors import BadBoard, PrintplayError
from generator.geometry.country import Board, Cell, Country, cell_triangle, country_of, write_region
from generator.geometry.lattice import Polyiamond, Triangle, free_shapes, orientations, write_shape

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LONGEST_GROUP = 5
LONGEST_CODE = 2000
_LOOK_ALIKES = str.maketrans("OIL", "011")
#: The largest prime that two characters hold. It catches every wrong character, and every swap of two.
_CHECK_PRIME = 1021
_VERSION = "1"
#: As version 1, after a choice of the number of players. Only a board for a table takes it.
_TABLE_VERSION = "T"
_PLAYERS = {2: 1, 3: 1, 4: 1, 5: 1, 6: 1}

# Version 1: each choice's values, with their odds. These copy nothing from the game, which may change.
_LEVELS = {None: 1, "easy": 1, "medium": 1, "expert": 1}
_ROWS = {6: 59, 4: 1, 5: 1, 7: 1, 8: 1, 9: 1}
_BOXES = {4: 19, 3: 4, 5: 4, 1: 1, 2: 1, 6: 1, 7: 1, 8: 1}
#: By how many triangles a shape outgrows the one before, counting round from 8 to 1.
_GROWTH = {1: 36, 0: 22, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1}
#: After how many regions the map repeats.
_PERIODS = {6: 12, 1: 2, 2: 1, 3: 1}
_FIRST_TOWN = {(3, 3): "C", (4, 4): "C", (4, 3): "z", (4, 5): "z", (5, 4): "z", (5, 5): "z", (5, 6): "z"}
_SAME_TOWN = {True: 15, False: 1}
_SAME_KIND_ODDS = 40
#: Odds of open ground and of terrain, by what lies near; see `_surroundings`. They adapt to each board.
_TERRAIN_ODDS = ((120, 1), (36, 8), (36, 1), (16, 14), (10, 21), (1, 30))

_Value = TypeVar("_Value")


def write_code(board: Board) -> str:
    """Raises `BadBoard` if the board is malformed."""
    choices, version = _Choices(), _TABLE_VERSION if board.players else _VERSION
    if board.players:
        choices.choose(_PLAYERS, board.players)
    _spell(choices, country_of(board), board.level)
    number, digits = choices.as_number(), ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        digits = ALPHABET[digit] + digits
    code = version + digits + _check(version + digits)
    groups = -(-len(code) // LONGEST_GROUP)
    cuts = [-(-len(code) * group // groups) for group in range(groups + 1)]
    return "-".join(code[start:end] for start, end in pairwise(cuts))


def read_code(code: str) -> Board:
    """Letter case, dashes, spaces and the script of digits do not matter; O is 0, and I and L are 1."""
    typed = latin_digits(unicodedata.normalize("NFKC", code)).upper().translate(_LOOK_ALIKES)
    # Dashes of any kind, spaces, and the invisible marks that come with text copied from a Persian page.
    typed = "".join(c for c in typed if unicodedata.category(c) not in ("Pd", "Pc", "Zs", "Cc", "Cf"))
    for character in typed:
        if character not in ALPHABET:
            raise PrintplayError("shields.code_character", code=code, character=character)
    mistyped = PrintplayError("shields.code_mistyped", code=code)
    if not 3 <= len(typed) <= LONGEST_CODE or _check(typed[:-2]) != typed[-2:]:
        raise mistyped
    if typed[0] not in (_VERSION, _TABLE_VERSION):
        raise PrintplayError("shields.code_newer", code=code)
    choices = _Choices(_number(typed[1:-2]))
    players = choices.choose(_PLAYERS, None) if typed[0] == _TABLE_VERSION else None
    board = replace(_spell(choices, None, None), players=players)
    try:
        country_of(board)
    except BadBoard as error:
        raise mistyped from error
    if choices.unread:
        raise mistyped
    return board


def _number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(ALPHABET) + ALPHABET.index(digit)
    return number


def _check(digits: str) -> str:
    high, low = divmod(-_number(digits) * len(ALPHABET) ** 2 % _CHECK_PRIME, len(ALPHABET))
    return ALPHABET[high] + ALPHABET[low]


class _Choices:
    """Reads choices from a number, or, given none, notes the choices made."""

    def __init__(self, number: int | None = None) -> None:
        self.unread = number
        self._made: list[tuple[int, int, int]] = []

    def choose(self, odds: dict[_Value, int], known: object) -> _Value:
        total, start = sum(odds.values()), 0
        for value, share in odds.items():
            if self.unread is None:
                if value == known:
                    self._made.append((start, share, total))
                    return value
            elif self.unread % total < start + share:
                self.unread = self.unread // total * share + self.unread % total - start
                return value
            start += share
        raise ValueError(f"a code cannot hold {known!r}")

    def as_number(self) -> int:
        number = 0
        for start, share, total in reversed(self._made):
            number = number // share * total + start + number % share
        return number


def _spell(choices: _Choices, known: Country | None, level: str | None) -> Board:
    """Every choice that makes a board, in order. Writing and reading share it, so they cannot disagree."""
    level = choices.choose(_LEVELS, level)
    rows = choices.choose(_ROWS, known and known.rows)
    boxes = choices.choose(_BOXES, known and known.attack_boxes)
    shapes, size = [], 1
    for face in range(6):
        growth = choices.choose(_GROWTH, known and (len(known.shapes[face]) - size) % 8)
        size = (size + growth - 1) % 8 + 1
        shapes.append(choices.choose(dict.fromkeys(_every_shape(size), 1), known and known.shapes[face]))
    period = choices.choose(_PERIODS, known and _period(known))
    cells = _spell_terrain(choices, known, _spell_towns(choices, known, rows, period))
    country = Country(rows, tuple(cells), tuple(shapes), boxes)
    regions = tuple(write_region(country, region % period + 1) for region in range(6))
    return Board(regions, tuple(map(write_shape, shapes)), boxes, level)


def _every_shape(size: int) -> list[Polyiamond]:
    return sorted(turned for shape in free_shapes(size) for turned in orientations(shape))


def _period(country: Country) -> int:
    maps = [write_region(country, region + 1) for region in range(6)]
    return next(period for period in (1, 2, 3, 6) if maps == maps[period:] + maps[:period])


def _spell_towns(choices: _Choices, known: Country | None, rows: int, period: int) -> list[Cell]:
    """The first `period` regions without their terrain. A city and zone are likely to be like the last."""
    fixed = {(1, 1): "G", (rows, 1): "P", (rows, 2 * rows - 1): "P"}
    spots = [(row, place) for row in range(1, rows + 1) for place in range(1, 2 * row)]
    town = {spot: _FIRST_TOWN.get(spot, ".") for spot in spots if spot not in fixed}
    cells = []
    for region in range(1, period + 1):
        actual = {
            (row, place): known.named[f"{region}.{row}.{place}"].kind.replace("X", ".") if known else None
            for row, place in town
        }
        if not choices.choose(_SAME_TOWN, actual == town):
            for spot, last in town.items():
                town[spot] = choices.choose(dict.fromkeys(".zC", 1) | {last: _SAME_KIND_ODDS}, actual[spot])
        kinds = town | fixed
        cells += [Cell(region, *spot, kinds[spot], cell_triangle(region, *spot)) for spot in spots]
    return cells


def _spell_terrain(choices: _Choices, known: Country | None, cells: Sequence[Cell]) -> list[Cell]:
    odds = [{".": clear, "X": terrain} for clear, terrain in _TERRAIN_ODDS]
    kinds: dict[Triangle, str] = {}
    for cell in cells:
        if cell.kind == ".":
            likely = odds[_surroundings(cell, kinds)]
            kinds[cell.triangle] = choices.choose(likely, known and known.at[cell.triangle].kind)
            likely[kinds[cell.triangle]] += 1
    return [cell._replace(kind=kinds.get(cell.triangle, cell.kind)) for cell in cells]


def _surroundings(cell: Cell, kinds: dict[Triangle, str]) -> int:
    """Which of `_TERRAIN_ODDS` applies, going by the cells spelt so far. Terrain lies in clumps."""
    beside = [kinds.get(neighbour) for neighbour in cell.triangle.neighbours()]
    if "X" in beside:
        return 3 if "." in beside else 4 if beside.count("X") == 1 else 5
    if cell.row <= 2:
        return 0
    return 2 if beside.count(".") > 1 else 1
