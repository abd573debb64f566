"""A key's value as the project gives it: for all languages or for each, fixed or worked out from the row."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from generator.design.model import Language
from generator.digits import latin_digits
from generator.errors import PrintplayError, Source
from generator.findings import Findings
from generator.messages import Message, nearest
from generator.projects.expressions.operations import MOST_ITEMS, check_length
from generator.projects.expressions.sandbox import (
    Expression,
    Form,
    Sandbox,
    has_expression,
    is_one_expression,
)
from generator.projects.layouts.keys import one_value
from generator.projects.lists.columns import column_name
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.translated import Authors, has_words
from generator.read.fields import Field, plain_key
from generator.read.spelling import is_persian_code, persian_letters

#: Of layouts that extend one another, of boxes inside boxes, and of values that hold or read others.
DEEPEST = 16
#: Room to write in, after a label.
_WIDE_GAP = re.compile(r"(?<=[:؟?]) {4,}")
#: A fixed value is as TOML gave it. Each member of a list or a table is a setting of its own.
Given = Expression | str | float | bool | list["Setting"] | dict[str, "Setting"]


@dataclass(frozen=True, eq=False)
class Setting:
    key: Source
    by_language: Mapping[str, Given]
    #: The same, as the user typed them.
    typed: Mapping[str, str] = field(default_factory=dict)
    #: A translator's texts, by language. Each has its own place, where its mistakes are reported.
    translations: Mapping[str, "Setting"] = field(default_factory=dict)

    def in_language(self, language: Language) -> "Setting":
        """The translation that `language` prints, or else this one."""
        codes = (c for c in _preferred(language) if c in self.by_language or c in self.translations)
        return self.translations.get(next(codes, ANY_LANGUAGE), self)

    @cached_property
    def has_words(self) -> bool:
        values = self.by_language.values()
        return any(v.has_words if isinstance(v, Expression) else has_words(str(v)) for v in values)

    def given(self, language: Language) -> Given:
        """Rather than nothing, another language's."""
        given = self.by_language
        return given[next(code for code in (*_preferred(language), *given) if code in given)]

    @property
    def versions(self) -> tuple["Setting", ...]:
        return self, *self.translations.values()

    @cached_property
    def leaves(self) -> list["Setting"]:
        """Itself; or the single values in its list or table."""
        given = self.by_language.get(ANY_LANGUAGE)
        if not isinstance(given, list | dict):
            return [self]
        return [leaf for one in (given.values() if isinstance(given, dict) else given) for leaf in one.leaves]

    @cached_property
    def placed_expressions(self) -> list[tuple[Source, Expression]]:
        """With those of its translations, and where each is written."""
        versions = (own for leaf in self.leaves for own in leaf.versions)
        return [
            (v.key, one) for v in versions for one in v.by_language.values() if isinstance(one, Expression)
        ]

    @property
    def expressions(self) -> list[Expression]:
        return [expression for _, expression in self.placed_expressions]

    @property
    def fixed(self) -> Given | None:
        """Its one value, if that is the same for every row and language."""
        given = self.by_language.get(ANY_LANGUAGE)
        return None if isinstance(given, Expression) else given


def names_in(settings: Iterable[Setting]) -> set[str]:
    """The columns and other names that they read."""
    expressions = (expression for setting in settings for expression in setting.expressions)
    return {column_name(name) for one in expressions for name in (*one.names, *one.headers)}


def _preferred(language: Language) -> tuple[str, ...]:
    return language.code, ANY_LANGUAGE, language.fallback or "en", "en"


class Reading(NamedTuple):
    """What the readers of one project share."""

    folder: Path
    languages: Mapping[str, Language]
    sandbox: Sandbox
    findings: Findings
    authors: Authors
    #: By language, our own names: the title and so on.
    own: Mapping[str, Mapping[str, object]]
    #: `[values]`, by name.
    values: dict[str, Setting]

    def value(
        self, key: Source, data: object, done: Callable[[Setting], Setting] = lambda one: one
    ) -> Setting:
        """One value, a list or a table, any part of which may be given by language.

        A text that is all in one pair of braces keeps its type. Each text is put through `done`.
        """
        counted = count()

        def read(key: Source, versions: Mapping[str, Any], depth: int) -> Setting:
            if next(counted) > MOST_ITEMS or depth > DEEPEST:
                raise PrintplayError("project.value_too_large", limit=MOST_ITEMS, deepest=DEEPEST)
            only = versions.get(ANY_LANGUAGE)
            if isinstance(only, dict) and only and all(plain_key(code) in self.languages for code in only):
                versions = {plain_key(code): one for code, one in only.items()}
            members = {lang: _members(one) for lang, one in versions.items()}
            if len({None if own is None else frozenset(own) for own in members.values()}) > 1:
                raise PrintplayError("project.languages_differ")
            if (names := next(iter(members.values()))) is None:
                return done(self._single(key, versions))
            inner = {
                name: read(
                    key._replace(key=f"{key.key}.{plain_key(name)}"),
                    {lang: own[name] for lang, own in members.items() if own},
                    depth + 1,
                )
                for name in names
            }
            is_list = isinstance(next(iter(versions.values())), list)
            return Setting(key, {ANY_LANGUAGE: list(inner.values()) if is_list else inner})

        return read(key, {ANY_LANGUAGE: data}, 0)

    def _single(self, key: Source, versions: Mapping[str, object]) -> Setting:
        typed, given = dict[str, str](), dict[str, Given]()
        for lang, value in versions.items():
            given[lang] = one_value(value)
            if isinstance(value, str):
                check_length(len(value))
                typed[lang] = text = persian_letters(value) if is_persian_code(lang) else value
                form: Form = "value" if is_one_expression(text) else "text"
                given[lang] = self.sandbox.expression(text, form) if has_expression(text) else text
        return Setting(key, given, typed)

    def setting(self, table: Field, name: str) -> Setting:
        typed = self.by_language(table, name)
        given = {code: self.given(value, name) for code, value in typed.items()}
        return Setting(table[name].source, given, {code: str(value) for code, value in typed.items()})

    def by_language(self, table: Field, name: str) -> dict[str, str | float]:
        if not (table[name].value and isinstance(table[name].value, dict)):
            return {ANY_LANGUAGE: _scalar(table, name)}
        each = table.table(name)
        for code in each.names():
            if code not in self.languages:
                raise PrintplayError("project.not_a_language", code=code, choices=list(self.languages))
        return {code: _scalar(each, code, code) for code in each.names()}

    def given(self, value: str | float, name: str) -> Given:
        if isinstance(value, str) and name == "text":
            value = _WIDE_GAP.sub(lambda gap: gap[0].replace(" ", "\xa0", len(gap[0]) - 1), value)
        if isinstance(value, str) and (name == "when" or has_expression(value)):
            return self.sandbox.expression(value, "condition" if name == "when" else "text")
        return value

    def known_keys(self, table: Field, keys: Collection[str]) -> list[str]:
        """The table's keys that are among `keys`. Each other one is a mistake."""
        for name in table.names():
            if name not in keys:
                hint = nearest(_MEANT[name] if _MEANT.get(name) in keys else name, keys)
                self.findings.mistake_in(table[name].source, Message("design.unknown_key", hint=hint))
        return [name for name in table.names() if name in keys]


#: Other tools' words for our keys.
_MEANT = {
    **{"background": "fill", "border": "stroke", "picture": "image", "file": "list", "sheet": "worksheet"},
    **{"font_size": "size", "if": "when", "angle": "rotate", "position": "at", "bold": "font"},
    **{"layout": "front", "quantity": "count", "copies": "count", "extends": "like"},
    **{"repeat": "each", "for": "each", "wrap": "columns", "dashed": "dash", "alpha": "opacity"},
}


def _members(data: object) -> dict[str, object] | None:
    """Of a list or a table, by their names in a key. A list's count from 1."""
    if isinstance(data, list):
        return {str(at): one for at, one in enumerate(data, 1)}
    return {latin_digits(name): one for name, one in data.items()} if isinstance(data, dict) else None


def _scalar(table: Field, name: str, lang: str = "") -> str | float:
    return table[name].text(lang) if isinstance(table[name].value, str) else one_value(table[name].value)
