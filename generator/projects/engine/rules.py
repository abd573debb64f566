"""Runs a designer's rules file on the very sheets that are printed, and tells its mistakes by line and round.

The file is a program. It is run only when the user names it, and always in a worker process, where it
can neither print among our output nor hang the command.
"""

import faulthandler
import json
import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from math import isfinite, prod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import IO, Any, NamedTuple, TypeVar

from generator.errors import PrintplayError, Source, error_at
from generator.messages import Message, nearest
from generator.projects.maps import Map
from generator.projects.model import Entry, PieceSet, Project
from generator.read.text import read_text
from generator.workers import OnProgress, parallel_map

T = TypeVar("T")
State = Hashable
Dice = tuple[int, ...]
#: What is written in each cell, by its map's name and its own.
Marks = Mapping[tuple[str, str], str]
LARGEST_RULES_MB = 1
MOST_DICE, MOST_SIDES = 20, 1000
MOST_ROUNDS = 10_000
#: For one call of one function.
LONGEST_CALL_SECONDS = 10
#: The arguments of each function that a rules file must have.
_FUNCTIONS = {
    "start": "sheet",
    "moves": "sheet, state, dice",
    "play": "sheet, state, dice, move",
    "ending": "sheet, state",
    "score": "sheet, state",
}
#: Its name in tracebacks.
_FILE = "<rules>"


@dataclass(frozen=True, eq=False)
class PrintedSheet:
    piece: str
    #: As a spreadsheet shows it, or 0 for a piece with no list.
    row_number: int
    seed: int
    #: Its cells, by their headers and by the names that a layout has for them.
    row: Mapping[str, Any]
    #: `[values]`, before any translation.
    values: Mapping[str, Any]
    #: Those on its front and back, and any fixed ones that nothing draws.
    maps: Mapping[str, Map]


def sheets_of(project: Project) -> list[PrintedSheet]:
    """Each different one, in the order that they print."""
    return [sheet for sheet, _ in _sheets(project).values()]


def entry_of(project: Project, sheet: PrintedSheet) -> tuple[PieceSet, Entry]:
    return project.pieces[sheet.piece], _sheets(project)[sheet.piece, sheet.row_number, sheet.seed][1]


def _sheets(project: Project) -> dict[tuple[str, int, int], tuple[PrintedSheet, Entry]]:
    """By piece, row and seed."""
    found = {}
    for piece in (piece for piece in project.pieces.values() if piece.is_sheet):
        for entry in piece.entries:
            drawn = {one.name: one.map for side in (entry.back, entry.front) if side for one in side.maps}
            key = piece.name, entry.row, 1 if entry.seed is None else entry.seed
            found[key] = PrintedSheet(*key, entry.cells, entry.values, {**project.fixed_maps, **drawn}), entry
    return found


class RulesFile(NamedTuple):
    name: str
    text: str

    @staticmethod
    def read(path: Path) -> "RulesFile":
        return RulesFile(str(path), read_text(path, LARGEST_RULES_MB))

    def error(self, problem: Message, line: int = 0) -> PrintplayError:
        return error_at(Source(self.name, line=line), problem)


class _Watchdog:
    """Ends this process, and logs where it was, unless it is fed. It works even in a loop of native code."""

    def __init__(self) -> None:
        self.log: IO[str] | None = None
        self._due = 0.0

    def feed(self) -> None:
        # Winding it starts a thread, so that is done once a second.
        if (now := time.monotonic()) >= self._due and self.log:
            self._due = now + 1
            faulthandler.dump_traceback_later(LONGEST_CALL_SECONDS + 1, exit=True, file=self.log)

    @contextmanager
    def watching(self, log: Path) -> Iterator[None]:
        with log.open("a") as self.log:
            self._due = 0.0
            try:
                yield
            finally:
                faulthandler.cancel_dump_traceback_later()
                self.log = None


#: faulthandler has one timer for the whole process.
_WATCHDOG = _Watchdog()


def run_apart(
    file: RulesFile, tasks: Sequence[Callable[[OnProgress], T]], workers: int | None = None
) -> Generator[T, None, None]:
    """`parallel_map` for tasks that call the functions of `file`."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "hung.txt")
        try:
            watched = [partial(_watched, task, log, os.getpid()) for task in tasks]
            yield from parallel_map(watched, workers, apart=True)
        except PrintplayError as error:
            if hung := log.exists() and re.search(rf'"{_FILE}", line (\d+) in (\S+)', log.read_text()):
                problem = Message("own_rules.hangs", function=hung[2], limit=LONGEST_CALL_SECONDS)
                raise file.error(problem, int(hung[1])) from error
            raise


def _watched(task: Callable[[OnProgress], T], log: Path, parent: int, on_progress: OnProgress) -> T:
    with redirect_stdout(sys.stderr):
        if os.getpid() == parent:  # No worker could be started, and the watchdog would end the command.
            return task(on_progress)
        with _WATCHDOG.watching(log):
            return task(on_progress)


class Rules:
    """The functions of a rules file, on one sheet. `played` is the number of rounds before a state."""

    def __init__(self, file: RulesFile, sheet: PrintedSheet) -> None:
        self.file, self.sheet = file, sheet
        #: How often `moves` and `play` have been called. Searches count these, and never seconds.
        self.steps = 0
        self._names = self._loaded()
        self._start, self._moves, self._play, self._ending, self._score = map(self._function, _FUNCTIONS)
        self.sides: Sequence[int] = self._names.get("DICE", 0)
        self.is_winnable: bool = self._names.get("WINNABLE", "")
        if not _are_sides(self.sides):
            raise file.error(Message("own_rules.bad_dice", dice=MOST_DICE, sides=MOST_SIDES))
        if not isinstance(self.is_winnable, bool):
            raise file.error(Message("own_rules.bad_winnable"))
        self.roll_count: int = prod(self.sides)

    def roll(self, rng: Random) -> Dice:
        return tuple([1 + int(rng.random() * sides) for sides in self.sides])

    def count_step(self) -> None:
        self.steps += 1
        _WATCHDOG.feed()

    def start(self) -> State:
        with self._calling("start", 0):
            state = self._start(self.sheet)
        return self._hashable("start", state, 0)

    def moves(self, state: State, dice: Dice, played: int) -> list[Any]:
        """`[None]` if there are none. They are sorted, since a set's order differs from run to run."""
        if played >= MOST_ROUNDS:
            raise self._mistake("ending", Message("own_rules.endless", limit=MOST_ROUNDS), 0, state=state)
        self.count_step()
        try:
            moves = self._moves(self.sheet, state, dice) or ()
            if not isinstance(moves, str | int):
                return sorted(moves, key=repr) or [None]
        except (Exception, SystemExit) as error:
            raise self._failure(error, "moves", played + 1, state=state, dice=dice) from error
        raise self._gave("moves", moves, played + 1)

    def play(self, state: State, dice: Dice, move: object, played: int) -> State:
        self.count_step()
        try:
            after = self._play(self.sheet, state, dice, move)
        except (Exception, SystemExit) as error:
            raise self._failure(error, "play", played + 1, state=state, dice=dice, move=move) from error
        return self._hashable("play", after, played + 1)

    def ending(self, state: State, played: int) -> str | None:
        try:
            word: str | None = self._ending(self.sheet, state)
        except (Exception, SystemExit) as error:
            raise self._failure(error, "ending", played, state=state) from error
        if word is None or (isinstance(word, str) and word):
            return word
        raise self._gave("ending", word, played)

    def score(self, state: State, played: int) -> float:
        _WATCHDOG.feed()
        try:
            points = self._score(self.sheet, state)
            if hasattr(points, "__float__") and isfinite(points):
                return int(points) if points == int(points) else float(points)
        except (Exception, SystemExit) as error:
            raise self._failure(error, "score", played, state=state) from error
        raise self._gave("score", points, played)

    def marks(self, state: State, played: int) -> Marks:
        with self._calling("marks", played, state=state):
            marks = self._names["marks"](self.sheet, state) if "marks" in self._names else {}
        if not isinstance(marks, Mapping):
            raise self._gave("marks", marks, played)
        for place in marks:
            name, cell = place if isinstance(place, tuple) and len(place) == 2 else ("", "")
            if name not in self.sheet.maps or cell not in self.sheet.maps[name].cells:
                raise self._gave("marks", place, played)
        return {place: str(mark) for place, mark in marks.items() if mark not in (None, "")}

    def checked_moves(self, state: State, dice: Dice, played: int) -> list[Any]:
        """For a round that is really played, which can afford to ask twice."""
        moves = self._steady("moves", partial(self.moves, state, dice, played), played + 1)
        for move in moves:
            try:
                as_json(move)
            except (TypeError, ValueError) as error:
                raise self._mistake("moves", Message("own_rules.not_json"), played + 1, move=move) from error
        return moves

    def checked_play(self, state: State, dice: Dice, move: object, played: int) -> State:
        before = self._inputs(state)
        after = self._steady("play", partial(self.play, state, dice, move, played), played + 1)
        if self._inputs(state) != before:
            raise self._mistake("play", Message("own_rules.changes_its_input"), played + 1)
        self._steady("ending", partial(self.ending, after, played + 1), played + 1)
        self._steady("score", partial(self.score, after, played + 1), played + 1)
        return after

    def checked_start(self) -> State:
        return self._steady("start", self.start, 0)

    def _inputs(self, state: State) -> str:
        return repr(
            (state, self.sheet.values, self.sheet.row, [one.cells for one in self.sheet.maps.values()])
        )

    def unsteady(self, state: State, round: int) -> PrintplayError:
        """The mistake of reaching a state that a whole search did not."""
        return self._mistake("play", Message("own_rules.new_state"), round, state=state)

    def _steady(self, function: str, ask: Callable[[], T], round: int) -> T:
        if (first := ask()) != (second := ask()):
            problem = Message("own_rules.unsteady", first=repr(first)[:150], second=repr(second)[:150])
            raise self._mistake(function, problem, round)
        return first

    def _loaded(self) -> dict[str, Any]:
        # A dataclass looks for its module by name.
        module = sys.modules["printplay_rules"] = ModuleType("printplay_rules")
        module.__file__ = self.file.name
        _WATCHDOG.feed()
        try:
            exec(compile(self.file.text, _FILE, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise self.file.error(_said(error), _line_of(error)) from error
        return vars(module)

    def _function(self, name: str) -> Callable[..., Any]:
        if not callable(function := self._names.get(name)):
            others = [other for other, value in self._names.items() if callable(value)]
            hint = nearest(name, others).values.get("choice")
            key = "own_rules.misnamed" if hint and hint not in _FUNCTIONS else "own_rules.missing"
            raise self.file.error(Message(key, function=f"{name}({_FUNCTIONS[name]})", other=hint))
        return function  # type: ignore[no-any-return]

    def _hashable(self, function: str, state: Any, round: int) -> State:
        try:
            hash(state)
        except TypeError as error:
            raise self._mistake(function, Message("own_rules.unhashable"), round, state=state) from error
        if state is None and function == "play":
            raise self._gave(function, state, round)
        return state  # type: ignore[no-any-return]

    @contextmanager
    def _calling(self, function: str, round: int, **given: object) -> Iterator[None]:
        """For the functions that a search does not call, since a `with` is slower than a `try`."""
        _WATCHDOG.feed()
        try:
            yield
        except (Exception, SystemExit) as error:
            raise self._failure(error, function, round, **given) from error

    def _gave(self, function: str, value: object, round: int) -> PrintplayError:
        return self._mistake(function, Message(f"own_rules.bad_{function}", value=repr(value)[:150]), round)

    def _failure(self, error: BaseException, function: str, round: int, **given: object) -> PrintplayError:
        if isinstance(error, TypeError) and not _line_of(error) and "argument" in str(error):
            wanted = f"{function}({_FUNCTIONS.get(function, 'sheet, state')})"
            return self._mistake(function, Message("own_rules.arguments", function=wanted), 0)
        return self._mistake(function, _said(error), round, _line_of(error), **given)

    def _mistake(
        self, function: str, problem: Message, round: int, line: int = 0, **given: object
    ) -> PrintplayError:
        """On `line`, or else on the function's first."""
        key = "own_rules.in_round" if round else "own_rules.in_function"
        problem = Message(key, function=function, round=round, seed=str(self.sheet.seed), problem=problem)
        if given:
            values = [f"{name} = {value!r}" for name, value in given.items()]
            problem = Message("own_rules.given", problem=problem, values=values)
        code = getattr(self._names.get(function), "__code__", None)
        first = code.co_firstlineno if code and code.co_filename == _FILE else 0
        return self.file.error(problem, line or first)


def as_json(move: object) -> str:
    """The same text for moves that are the same as JSON: a tuple is a list, and 2.0 is 2."""
    plain = json.loads(json.dumps(move, allow_nan=False), parse_float=_number)
    return json.dumps(plain, sort_keys=True, ensure_ascii=False)


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def _are_sides(dice: object) -> bool:
    if not isinstance(dice, list | tuple) or len(dice) > MOST_DICE:
        return False
    return all(isinstance(sides, int) and 1 <= sides <= MOST_SIDES for sides in dice)


def _said(error: BaseException) -> Message:
    detail = error.msg if isinstance(error, SyntaxError) else error
    return Message("own_rules.exception", kind=type(error).__name__, detail=detail)


def _line_of(error: BaseException) -> int:
    """The innermost of the rules file's that led to `error`, or 0."""
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return error.lineno or 0
    frames = traceback.walk_tb(error.__traceback__)
    return [0, *(line for frame, line in frames if frame.f_code.co_filename == _FILE)][-1]
