"""What the names in an expression mean on one face."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import dropwhile
from typing import Any, NamedTuple

from generator.checks.omissions import letters
from generator.design.catalogue import PROJECT_KEY
from generator.design.model import Language
from generator.digits import latin_digits
from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.messages import Message, nearest
from generator.projects.expressions.sandbox import Cells, Expression
from generator.projects.expressions.values import Number, TextValue, ValueTable, cell_value, identity
from generator.projects.layouts.settings import DEEPEST, Reading, Setting, names_in
from generator.projects.lists.columns import column_name
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import Table
from generator.projects.lists.vocabulary import CROSSES, DASHES, NONES, answer
from generator.projects.model import Repeat, repeat_named
from generator.read.fields import yes_or_no
from generator.read.pictures import BRACED
from generator.read.tables.cells import Row

#: These differ from one face of a row to the next.
NUMBER, TOTAL, SEED = "number", "total", "seed"
#: The Persian for "no" also means "good", as against "evil".
_GOOD, _EVIL = "خیر", "شر"


class ValueFailed(PrintplayError):
    """A mistake in one of `[values]`, which is told on that value's own line."""

    def __init__(self, key: Source, message: Message) -> None:
        super().__init__(message)
        self.key = key


class Inputs(NamedTuple):
    """What some settings can read on a face."""

    columns: tuple[int, ...]
    #: Whether they can tell one row from another whose `columns` hold the same.
    has_row: bool
    #: Which of `NUMBER` and `SEED`.
    place: tuple[str, ...]
    #: Whether they can differ from one language to another.
    is_local: bool

    def given(self, row: Row, place: Mapping[str, int]) -> Hashable:
        """Equal for two faces only if they give the same results. A workbook's cell is more than it shows."""
        cells = [row.cell(at) for at in self.columns]
        is_plain = not self.has_row and all(type(cell) is str for cell in cells)
        return tuple(cells) if is_plain else row.number, *map(place.get, self.place)


class Names:
    """The names that one piece knows: its columns, the project's values, and our own."""

    def __init__(self, piece: str, rows: Table, reading: Reading) -> None:
        """A column comes before any other name but the version."""
        self.piece, self.rows, self.reading = piece, rows, reading
        self.values = {name: value for name, value in reading.values.items() if name not in rows.columns}
        ours = (*next(iter(reading.own.values())), NUMBER, TOTAL, SEED)
        free = (name for name in ours if name == "version" or name not in rows.columns)
        self.own = {"row", *free} - self.values.keys()
        #: The places of the columns that something reads.
        self.used: set[int] = set()
        #: What each text of `[values]` came to, in any language.
        self.words: dict[Setting, set[str]] = {}
        #: The words that are printed; and those that each text of `[values]` is made of.
        self._printed: set[str] = set()
        self._made_of: dict[str, set[str]] = {}
        self.results: dict[Hashable, object] = {}
        self.answers = cache(self._answers)

    def _answers(self, at: int) -> Mapping[str, bool | None]:
        """What a column's cells say in a condition. `N` is north, unless `Y` or the like is there too."""
        cells = {row.cell(at) for row in self.rows.body} - {""}
        if cells <= {*DASHES}:
            return {}
        if None not in (answers := {cell: answer(cell) for cell in cells}).values():
            # A cross stands for yes where nothing else does.
            is_ticked = any(is_yes and cell not in CROSSES for cell, is_yes in answers.items())
            return answers | dict.fromkeys(CROSSES, False) if is_ticked and all(answers.values()) else answers
        has_signs = any(len(cell) == 1 and not cell.isalnum() for cell in cells - {*DASHES})
        nothings = (cell for cell in cells if cell.lower() in NONES and not (cell in DASHES and has_signs))
        noes = [cell for cell in cells if yes_or_no(cell) is False] if any(map(yes_or_no, cells)) else []
        return dict.fromkeys((*nothings, *noes), False) | {_GOOD: _EVIL in cells}

    def with_values(self, settings: Sequence[Setting], repeated: Collection[str] = ()) -> list[Setting]:
        """These, the values that they read, those that these read, and so on."""
        found, seen = list(settings), set[str]()
        for setting in found:
            hidden = seen.union(repeated if setting in settings else ())
            names = sorted((names_in([setting]) & self.values.keys()) - hidden)
            found += map(self.values.__getitem__, names)
            seen.update(names)
        return found

    def inputs(self, settings: Sequence[Setting]) -> Inputs:
        settings = self.with_values(settings)
        names, columns = names_in(settings), self.rows.columns
        is_random = any(expression.is_random for setting in settings for expression in setting.expressions)
        own = (names & self.own) | ({SEED, "row"} if is_random else set())
        is_translated = any(
            len(leaf.by_language) > 1 or leaf.translations for s in settings for leaf in s.leaves
        )
        is_translated |= any(len(columns.get(name, ())) > 1 for name in names)
        return Inputs(
            tuple(at for name in sorted(names & columns.keys()) for at in columns[name].values()),
            "row" in own,
            tuple(name for name in (NUMBER, SEED) if name in own),
            is_translated or not names.isdisjoint(("row", "title", "game_title", "lang")),
        )

    def note_words(self, text: str, spelt: Iterable[object], is_printed: bool) -> None:
        """Of the values that were `spelt` into `text`, those that did not end up in an icon's name."""
        shown = comparable(text)
        words = {str(one) for one in spelt if isinstance(one, str) and comparable(one) in shown}
        words = words.union(*(self._made_of.get(one, ()) for one in words))
        (self._printed if is_printed else self._made_of.setdefault(text, set())).update(words)

    def printed_values(self) -> list[Setting]:
        """The texts of `[values]` that are printed, as against those that name a colour or a file."""
        return [text for text, versions in self.words.items() if versions & self._printed]

    def slips(self, expression: Expression, repeated: Collection[str] = ()) -> Iterator[Message]:
        """Also counts its columns as used, whether or not a row ever gets to them."""
        known = {*self.own, *self.values, *repeated}
        asked = [(name, False) for name in expression.names if column_name(name) not in known]
        for name, is_header in (*asked, *((header, True) for header in expression.headers)):
            try:
                self.places(name if is_header else column_name(name), repeated)
            except PrintplayError as wrong:
                if is_header or name not in expression.optional:
                    yield wrong.message

    def knows(self, setting: Setting) -> bool:
        """Whether it knows every name in that, and in the values that it reads."""
        return not any(any(self.slips(one)) for s in self.with_values([setting]) for one in s.expressions)

    def places(self, header: str, repeated: Collection[str] = ()) -> Mapping[str, int]:
        places = self.rows.places(header) if header in self.rows.columns else self.rows.under(header)
        if places is None:
            hint = nearest(
                column_name(header), [*self.rows.columns, *sorted(self.own), *self.values, *repeated]
            )
            if header in ("item", "index", "cell", "cell_name"):
                hint = Message("project.only_in_repeats")
            key = "project.unknown_column" if self.rows.file else "project.unknown_name"
            raise PrintplayError(key, name=header[:60], file=self.rows.file, hint=hint)
        self.used.update(places.values())
        return places


class Scope:
    """One face in one language. `lang` is `ANY_LANGUAGE` for the words as they are before translation."""

    def __init__(self, names: Names, row: Row, lang: str, place: Mapping[str, int]) -> None:
        self.names, self.row, self.place, self._lang = names, row, place, lang
        self.language: Language = names.reading.languages[lang or "en"]
        #: The repeat or cell that is being filled in, and the names that it gives.
        self.repeat: Repeat = ()
        self.repeated: Mapping[str, object] = {}
        #: The cells that the last expression was given.
        self.read: list[tuple[TextValue | Number, Source]] = []
        self._cells: dict[str, tuple[TextValue | Number, Source]] = {}
        self._values: dict[str, tuple[object, list[tuple[TextValue | Number, Source]]]] = {}
        self._working_out: list[str] = []
        self._cells_in, self._untranslated = lang, dict[str, "Scope"]()

    @property
    def source(self) -> Source:
        return Source(self.names.rows.file, self.row.number)

    def untranslated(self, is_in_repeat: bool = True, cells_in: str = ANY_LANGUAGE) -> "Scope":
        """Its `lang`, and any key that is given by language, are still this one's."""
        if not (scope := self._untranslated.get(cells_in)):
            scope = self._untranslated[cells_in] = Scope(self.names, self.row, ANY_LANGUAGE, self.place)
            scope.language, scope._cells_in = self.language, cells_in
        scope.repeat, scope.repeated = (self.repeat, self.repeated) if is_in_repeat else ((), {})
        scope.read = self.read
        return scope

    def located(self, problem: Message) -> Message:
        """With the seed, item and cell that have it."""
        where = repeat_named(self.place.get(SEED), self.repeat)
        return Message("findings.within", where=where, problem=problem) if where else problem

    def resolve(self, setting: Setting, owner: str) -> object:
        """A value, list or table. `owner` is the name that its chance follows from."""
        language = self.names.reading.languages[self._lang or "en"]
        given = (setting.in_language(language) if self._lang else setting).given(language)
        if isinstance(given, dict):
            return ValueTable({key: self.resolve(one, f"{owner}.{key}") for key, one in given.items()})
        if isinstance(given, list):
            return [self.resolve(one, f"{owner}.{at}") for at, one in enumerate(given, 1)]
        versions = [
            given,
            *(v for one in setting.versions for v in one.by_language.values() if v is not given),
        ]
        value, *others = (
            self.work_out(one, owner, setting.key) if isinstance(one, Expression) else one for one in versions
        )
        value = _with_others(value, others)
        if setting.has_words and PROJECT_KEY.fullmatch(setting.key.key):
            self.names.words.setdefault(setting, set()).update(_texts_in(value))
        return cell_value(value) if type(value) is str else value

    def work_out(self, expression: Expression, owner: str, key: Source, digits: str | None = None) -> object:
        """`key` is where it is written."""
        names, values, sandbox = self.names, self.arguments(expression), self.names.reading.sandbox
        # Most columns hold few different values.
        is_kept = not expression.is_random and all(isinstance(v, str | int | float) for v in values.values())
        known = is_kept and (expression.template, digits, *map(identity, values.values()))
        if known in names.results:
            return names.results[known]
        chance = self.chance(owner, *(step.at for step in self.repeat)) if expression.is_random else ()
        result = sandbox.work_out(expression, values, digits, chance)
        if names.words and (digits or self._working_out):
            names.note_words(str(result), sandbox.spelt, bool(digits))
        if missed := sandbox.missed:
            self.report(Finding("past-the-end", missed, cause=key), key)
        if known:
            names.results[known] = result
        return result

    def chance(self, *names: str | int) -> tuple[str | int, ...]:
        """What the chance of something on this face follows from. Printed seeds depend on it."""
        return (self.place.get(SEED, 1), self.names.piece, self.row.number, *names)

    def arguments(self, expression: Expression) -> dict[str, object]:
        names, values = self.names, dict[str, object]()
        for typed in expression.names:
            if (name := column_name(typed)) in self.repeated:
                values[typed] = self.repeated[name]
            elif name in names.own:
                values[typed] = self._own(name)
            elif name in names.values:
                values[typed] = self.value(name)
            elif name in names.rows.columns:
                values[typed] = self.cell(name)
        return values

    def report(self, finding: Finding, key: Source) -> None:
        """It names the first face that has it."""
        message, cause = self.located(finding.message), (key.key, finding.cause or str(finding.message))
        if self.read:
            message = Message("project.in_row", file=self.source.file, row=self.row.number, problem=message)
        self.names.reading.findings.add(replace(finding, message=message, at=place_of_key(key), cause=cause))

    def cell(self, header: str) -> TextValue | Number:
        if header not in self._cells:
            rows = self.names.rows
            cell, others, at = rows.translated(self.row, self.names.places(header), self._cells_in)
            if (is_yes := self.names.answers(at).get(cell)) is not None:
                others += ("yes" if is_yes else "no",)
            self._cells[header] = cell_value(cell, others), Source(rows.file, self.row.number, rows.title(at))
        self.read.append(self._cells[header])
        return self._cells[header][0]

    def value(self, name: str) -> object:
        """One of `[values]`. It is the same all over the face, so it sees no repeat."""
        if name not in self._values:
            setting, outer = self.names.values[name], (self.repeat, self.repeated, self.read)
            if name in self._working_out or len(self._working_out) > DEEPEST:
                names = sorted(dropwhile(name.__ne__, self._working_out)) or self._working_out
                circle = Message("project.circle", names=names, limit=DEEPEST)
                raise ValueFailed(self.names.values[names[0]].key, circle)
            self._working_out.append(name)
            self.repeat, self.repeated, self.read = (), {}, []
            try:
                self._values[name] = self.resolve(setting, f"values.{name}"), self.read
            except ValueFailed:
                raise
            except PrintplayError as error:
                raise ValueFailed(setting.key, error.message) from error
            finally:
                self._working_out.pop()
                self.repeat, self.repeated, self.read = outer
        value, read = self._values[name]
        self.read += read
        return value

    def _own(self, name: str) -> object:
        if name == "row":
            return Cells(self.cell)
        if name in (NUMBER, TOTAL) and name not in self.place:
            raise PrintplayError("project.not_yet_counted", name=name)
        if name in (NUMBER, TOTAL, SEED):
            return self.place.get(name, 1)
        return self.names.reading.own[self.language.code][name]


def _with_others(value: Any, others: Sequence[Any]) -> object:
    """Each text in `value` equals what its other languages have in its place."""
    alike = [other for other in others if isinstance(other, type(value))]
    if alike and isinstance(value, list | tuple):
        return [_with_others(one, [o[at] for o in alike if at < len(o)]) for at, one in enumerate(value)]
    if alike and isinstance(value, dict):
        return ValueTable({k: _with_others(one, [o[k] for o in alike if k in o]) for k, one in value.items()})
    return cell_value(value, tuple(o for o in alike if o != value)) if alike and type(value) is str else value


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield str(value)
    elif isinstance(value, list | tuple | dict):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(one)


def comparable(text: str) -> str:
    """Without the icons, marks, digits and letter case that an expression may change."""
    return letters(latin_digits(BRACED.sub("", text))).casefold()
