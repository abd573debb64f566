"""Reads `[map]`, and draws a map for one face: scattered again and again, until its requirements hold."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from generator.errors import PrintplayError, place_of_key
from generator.findings import Finding
from generator.geometry.lattice import CELL_SHAPES
from generator.messages import Message
from generator.projects.expressions.chance import Chance
from generator.projects.expressions.operations import FUNCTIONS, members_of
from generator.projects.expressions.sandbox import TooMuchWork
from generator.projects.expressions.values import as_text
from generator.projects.layouts import keys
from generator.projects.layouts.scope import SEED, Names, Scope, ValueFailed
from generator.projects.layouts.settings import Reading, Setting, names_in
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import NO_LIST
from generator.projects.maps import EMPTY, NO_CELL, OPEN, Map, NoWay, kinds_in, misplaced_row
from generator.projects.model import DrawnMap
from generator.read.fields import Field, shown

MOST_MAPS, MOST_CELLS, MOST_REQUIREMENTS = 200, 5_000, 50
MOST_TRIES = 10_000
_KEYS = ("shape", "cells", "scatter", "require")
#: After this many seeds in a row have no map, the requirements are at fault, and no more seeds are searched.
_MOST_FAILURES = 2
#: Scattering or searching this many cells counts as one step.
_CELLS_A_STEP = 20
#: The methods of `Map` that a requirement can call.
_QUESTIONS = ("count", "connected", "apart", "steps")


class MapRule(NamedTuple):
    name: str
    shape: str
    cells: Setting
    scatter: Setting
    require: tuple[Setting, ...]

    @property
    def settings(self) -> tuple[Setting, ...]:
        return self.cells, self.scatter, *self.require


def read_maps(table: Field, reading: Reading) -> dict[str, MapRule | None]:
    """One with a mistake is `None`."""
    if len(table.names()) > MOST_MAPS:
        raise PrintplayError("project.too_many_maps", limit=MOST_MAPS)
    maps: dict[str, MapRule | None] = dict.fromkeys(table.names())
    for name in maps:
        own, parts = table.table(name), dict[str, Any]()
        with reading.findings.catching(own.source):
            if len(reading.known_keys(own, (*_KEYS, "names"))) < len(own.names()):
                continue
            own.table("names").names()  # Only the preview shows them.
            for key in _KEYS:
                with reading.findings.catching(own[key].source):
                    parts[key] = _read(own, key, reading)
            maps[name] = MapRule(name, **parts) if len(parts) == len(_KEYS) else None
    return maps


def _read(table: Field, key: str, reading: Reading) -> object:
    if key == "shape":
        return keys.choice(*CELL_SHAPES)(table.get(key, "square").value)
    if key != "require":
        return reading.value(table[key].source, table.get(key, {} if key == "scatter" else None).value)
    given = table.get(key, [])
    texts = [
        one.text() for one in ([given] if isinstance(given.value, str) else given.items(0, MOST_REQUIREMENTS))
    ]
    return tuple(
        Setting(given.source, {ANY_LANGUAGE: reading.given(text, "when")}, {ANY_LANGUAGE: text})
        for text in texts
    )


def fixed_maps(maps: Mapping[str, MapRule | None], reading: Reading) -> dict[str, Map]:
    """Those that are typed out, with nothing to scatter. An engine may use one as a shape."""
    scope, found = Scope(Names("", NO_LIST, reading), NO_LIST.header, ANY_LANGUAGE, {}), {}
    for rule in filter(None, maps.values()):
        if not rule.cells.expressions and not rule.scatter.leaves:
            with suppress(ValueFailed):  # It is a mistake only where it is drawn.
                found[rule.name], _ = _worked_out(rule.cells, scope, partial(_template, rule.shape))
    return found


def _never_a_cell(kinds: set[str], names: Names) -> Iterator[Message]:
    """What `cell` is compared with by a slip: a whole word, or one of a map's letters in the other case."""
    words = [] if "cell" in names.rows.columns else names.reading.sandbox.compared_with("cell")
    for word in words:
        if len(word) > 1 or (word not in kinds and word.swapcase() in kinds.difference(words)):
            test = f"cell == '{word}'"
            yield Message(
                "project.no_such_kind", requirement=test, kinds=word, choices=sorted(kinds - {NO_CELL})
            )


class MapDrawer:
    """For one piece. Its mistakes are `ValueFailed`, which names the map's own line."""

    def __init__(self) -> None:
        self._drawn: dict[object, DrawnMap] = {}
        #: By map and row, the seeds in a row that have failed.
        self._failures = Counter[tuple[str, int]]()

    def draw(self, rule: MapRule, scope: Scope) -> DrawnMap:
        """A map is the same all over a face, unless it takes its cells from a repeat."""
        is_repeated = not names_in(rule.settings).isdisjoint(scope.repeated)
        scope, cells_read = scope.untranslated(is_repeated), len(scope.read)
        template, typed = _worked_out(rule.cells, scope, partial(_template, rule.shape))
        if row := misplaced_row(rule.shape, typed):
            message = Message("project.map_spacing", map=rule.name, row=row)
            scope.report(Finding("ambiguous-input", message, cause=typed), rule.cells.key)
        counts = _worked_out(rule.scatter, scope, partial(_counts, template))
        key = rule.name, template, *counts.items(), scope.row.number, scope.place.get(SEED)
        if key not in self._drawn:
            # One of a list's maps may well have none of a kind that the others have.
            kinds = (
                None if scope.read[cells_read:] else {*"".join(template.rows).replace(OPEN, EMPTY), *counts}
            )
            for slip in _never_a_cell(kinds, scope.names) if kinds else ():
                scope.report(Finding("ambiguous-input", slip), rule.cells.key)
            tests = [_Requirement(setting, scope, kinds) for setting in rule.require]
            land = self._searched(rule.name, template, counts, tests, scope)
            held = tuple((test.text, test.holds(land)) for test in tests)
            self._drawn[key] = DrawnMap(rule.name, land, template, held, is_repeated)
        return self._drawn[key]

    def _searched(
        self, name: str, template: Map, counts: Mapping[str, int], tests: list["_Requirement"], scope: Scope
    ) -> Map:
        """If none meets them all, the one that got furthest through the requirements."""
        chance, sandbox = Chance(*scope.chance("map", name)), scope.names.reading.sandbox
        best = template.scattered(counts, chance)
        # Each is asked once, so that its mistakes show even if an earlier one never holds.
        met = [*(test.holds(best) for test in tests), False].index(False)
        is_fixed, series = not any(counts.values()), (name, scope.row.number)
        if self._failures[series] >= _MOST_FAILURES:
            return best
        goal = [*(test.is_hopeless(template, counts) for test in tests), True].index(True)
        for _ in range(0 if is_fixed else MOST_TRIES):
            if met == goal:
                break
            land = template.scattered(counts, chance)
            sandbox.charge(len(land.cells) // _CELLS_A_STEP)
            # The one that has failed so far is the likeliest to fail again.
            if not tests[met].holds(land):
                continue
            if (held := next((n for n, test in enumerate(tests) if not test.holds(land)), len(tests))) > met:
                best, met = land, held
        self._failures[series] = 0 if met == len(tests) else self._failures[series] + 1
        if met < len(tests):
            self._report(name, tests[met], is_fixed, self._failures[series] == _MOST_FAILURES, scope)
        return best

    def _report(self, name: str, test: "_Requirement", is_fixed: bool, is_last: bool, scope: Scope) -> None:
        seed, key = scope.place.get(SEED, 1), "project.unplayable" if is_fixed else "project.no_map_found"
        message = Message(key, map=name, requirement=test.text, seed=seed, tries=MOST_TRIES)
        if is_last and not is_fixed:
            message = Message("project.search_given_up", problem=message)
        if scope.names.rows.file:
            message = Message("project.in_row", file=scope.source.file, row=scope.row.number, problem=message)
        code, cause = "unplayable" if is_fixed else "no-map-found", (name, scope.source, is_fixed or seed)
        scope.names.reading.findings.add(Finding(code, message, place_of_key(test.key), cause))


class _Requirement:
    def __init__(self, setting: Setting, scope: Scope, kinds: set[str] | None) -> None:
        """`kinds` are those that the map can have, if that is known."""
        self.key, self.text, self._kinds = setting.key, setting.typed[ANY_LANGUAGE], kinds
        (self._expression,), self._sandbox = setting.expressions, scope.names.reading.sandbox
        self._arguments = scope.arguments(self._expression)
        #: The question that it asks first of any map, and the arguments.
        self._first: tuple[str, ...] = ()

    def is_hopeless(self, template: Map, counts: Mapping[str, int]) -> bool:
        """Whether it asks for a way that no scattering can leave. `holds` must have been called."""
        scattered = {*counts, EMPTY}
        try:
            if self._first[:1] == ("steps",):
                template.steps(*(kinds + OPEN * bool(scattered & {*kinds}) for kinds in self._first[1:]))
        except NoWay:
            return True
        return False

    def holds(self, land: Map) -> bool:
        functions = dict(FUNCTIONS)
        functions.update((name, partial(self._ask, land, name)) for name in _QUESTIONS)
        try:
            return bool(self._sandbox.work_out(self._expression, self._arguments, functions=functions))
        except NoWay:
            return False
        except TooMuchWork:
            raise
        except PrintplayError as error:
            raise ValueFailed(self.key, error.message) from error

    def _ask(self, land: Map, question: str, *arguments: object) -> object:
        asked = [kinds_in(as_text(argument)) for argument in arguments]
        self._first = self._first or (question, *asked)
        # Two cells may be asked to touch, with nothing between them.
        for kinds in [*asked[:2], *filter(None, asked[2:])]:
            if self._kinds and self._kinds.isdisjoint(kinds):
                choices = sorted(self._kinds - {NO_CELL})
                raise PrintplayError(
                    "project.no_such_kind", requirement=self.text, kinds=kinds, choices=choices
                )
        self._sandbox.spend(len(land.cells) // _CELLS_A_STEP)
        return getattr(land, question)(*asked)


def _worked_out(setting: Setting, scope: Scope, read: Callable[[object], Any]) -> Any:
    try:
        return read(scope.resolve(setting, setting.key.key))
    except (ValueFailed, TooMuchWork):
        raise
    except PrintplayError as error:
        raise ValueFailed(setting.key, error.message) from error


def _template(shape: str, cells: object) -> tuple[Map, str]:
    """From its text, or a list of its rows. Gives that text too."""
    typed = "\n".join(map(as_text, members_of(cells) if isinstance(cells, list) else [cells]))
    land = Map.read(shape, typed)
    if not land.cells:
        raise PrintplayError("project.empty_map")
    if len(land.cells) > MOST_CELLS:
        raise PrintplayError("project.map_too_large", count=len(land.cells), limit=MOST_CELLS)
    return land, typed


def _counts(template: Map, scatter: object) -> dict[str, int]:
    if not isinstance(scatter, dict):
        raise PrintplayError("project.bad_scatter", value=shown(scatter))
    counts = {kinds_in(as_text(kind)): keys.whole(0, MOST_CELLS)(as_text(n)) for kind, n in scatter.items()}
    for kind in counts:
        if len(kind) != 1 or kind in (NO_CELL, OPEN):
            raise PrintplayError("project.bad_scatter", value=shown(kind))
    if (count := sum(counts.values())) > (room := template.count(OPEN)):
        raise PrintplayError("project.no_room_to_scatter", count=count, room=room)
    return counts
