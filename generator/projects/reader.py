"""From a project's root table to its design."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.branding import BrandedDesign, Branding, pictures_beside, read_picture, refuse_piece
from generator.design.catalogue import PROJECT_KEY
from generator.design.model import Design, Language
from generator.design.rules_files import Rulebooks, read_rulebooks
from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding, Findings
from generator.games import PROJECT
from generator.messages import Message
from generator.plurals import Wording, forms_of
from generator.projects.artwork import Artwork
from generator.projects.expressions.sandbox import Sandbox
from generator.projects.expressions.values import TextValue, ValueTable, as_text
from generator.projects.layouts.reader import Layout, read_layouts
from generator.projects.layouts.scattering import MapRule, fixed_maps, read_maps
from generator.projects.layouts.scope import SEED, Names, Scope
from generator.projects.layouts.settings import Reading, Setting
from generator.projects.lists.columns import column_name
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import NO_LIST
from generator.projects.model import PieceSet, Project, side_named
from generator.projects.own_texts import Translations, authors_of, title_texts, with_titles
from generator.projects.pieces import PieceReader
from generator.read.fields import Field
from generator.read.pictures import PictureFile
from generator.resources import bundled_toml
from generator.text.locale import Locale

if TYPE_CHECKING:
    from generator.read.markdown.reader import MarkdownFile

MOST_PIECES, MOST_VALUES = 100, 500
_EXPRESSION = re.compile(r"(?<!\\)\{\{(?:[^{}]|\{[^{}]*\})+\}\}")
_COUNT = re.compile(r"\bcount[.\[]")


def read_project(root: Field, taken: Sequence[str] = (), **common: Any) -> Project:
    """`common` are the fields that every design has.

    `taken` are the parts of the game that it adds to.
    """
    findings, folder, languages = Findings(), Path(root["game"].source.file).parent, common["languages"]
    messages = {
        lang: {key: words for key, words in given.items() if not PROJECT_KEY.fullmatch(key)}
        for lang, given in common["text"].items()
    }
    titles = title_texts(messages, common["provenance"], common["name"])
    text = with_titles(messages, titles["title"], languages)
    own, artwork = _own_names(root, text, findings), _artwork(root, folder, findings)
    reading = Reading(folder, languages, Sandbox(), findings, authors_of(root, languages), own, {})
    translations = Translations(common["text"], common["origins"], reading)
    maps, layouts = dict[str, MapRule | None](), dict[str, Layout]()
    with findings.catching(root["values"].source):
        _read_values(root.table("values"), reading, translations)
    with findings.catching(root["map"].source):
        maps = read_maps(root.table("map"), reading)
    with findings.catching(root["layout"].source):
        layouts = translations.layouts(read_layouts(root.table("layout"), reading, translations.translated))
    reader = PieceReader(reading, layouts, maps, artwork, taken)
    with findings.catching(root["piece"].source):
        tables = root["piece"].tables()
        if len(tables) > MOST_PIECES:
            raise PrintplayError("project.too_many_pieces", limit=MOST_PIECES)
        for number, table in enumerate(tables, 1):
            reader.add(table, number)
        if not (findings.mistakes or taken or any(piece.entries for piece in reader.pieces.values())):
            raise PrintplayError("project.no_pieces")
    reader.check_values()
    findings.refuse()
    for name in (name for name in layouts if name not in reader.used_layouts):
        message = Message("project.unused_layout", name=name)
        findings.add(Finding("unused-layout", message, place_of_key(layouts[name].key), is_note=True))
    pieces = {name: piece for name, piece in reader.pieces.items() if piece.entries}
    for name, piece in pieces.items():
        translations.list_values(reader.fillers[name].names.printed_values(), name, piece.borrowed)
    icon = partial(_icon, artwork, root["icons"].source)
    key, check_piece = ("append", refuse_piece) if taken else ("file", partial(side_named, pieces))
    rules = read_rulebooks(
        root, key, languages, icon, check_piece, (values := RuleValues(reading, pieces)).fill
    )
    translations.list_values(values.names.printed_values(), "rules")
    pieces = translations.pieces(pieces, layouts)
    reader.note_unused_columns()
    found = (*common.get("findings", ()), *findings.few_of_each(), *rules.findings)
    return Project(
        **{**common, "text": text, "findings": found, "branding": Branding(artwork.logo)},
        pieces=pieces,
        own_texts=titles | translations.texts,
        used_files=rules.files | artwork.used,
        rulebook=rules.texts,
        fixed_maps=fixed_maps(maps, reading),
    )


def with_added_pieces(
    read: Callable[..., BrandedDesign], parts: Sequence[str], root: Field, **common: Any
) -> Design:
    """A built-in game's design, whose `added` is a project of its own pieces, under the game's title."""
    design, text = read(root, **common), {}
    for code, language in design.languages.items():
        own = {key: words for key, words in design.text.get(code, {}).items() if PROJECT_KEY.fullmatch(key)}
        text[code] = {"title": Locale(design, language).say("title").text, **own}
    shared = {**common, "game": PROJECT, "templates": f"games/{PROJECT}", "text": text, "findings": ()}
    defaults = {**bundled_toml(f"games/{PROJECT}/design.toml"), "rulebook": {"append": {}}}
    added = read_project(root.over(defaults), taken=parts, **shared)
    # The added rules have now been read again, with their values.
    outdated = design.branding.added_rules.findings
    return replace(
        design,
        added=replace(added, rulebook={}),
        branding=replace(design.branding, added_rules=Rulebooks(added.rulebook)),
        findings=(*(finding for finding in design.findings if finding not in outdated), *added.findings),
        own_texts={key: one for key, one in added.own_texts.items() if PROJECT_KEY.fullmatch(key)},
    )


def _own_names(
    root: Field, text: Mapping[str, Mapping[str, Wording]], findings: Findings
) -> dict[str, dict[str, object]]:
    """By language."""
    version, given = dict[str, object](), root["version"]
    with findings.catching(given.source):
        if root.sets("version"):
            version["version"] = TextValue("")  # If it is mistaken, its uses are not blamed too.
            is_number = isinstance(given.value, int | float)
            version["version"] = TextValue(as_text(given.value) if is_number else given.text())
    titles = {lang: TextValue(forms_of(messages["title"])["other"]) for lang, messages in text.items()}
    return {lang: {"title": title, "lang": lang, **version} for lang, title in titles.items()}


def _artwork(root: Field, folder: Path, findings: Findings) -> Artwork:
    icons, logo = "", None
    with findings.catching(root["icons"].source):
        icons = root["icons"].text()
        if icons and not os.path.isdir(folder / icons.replace("\\", "/")):
            raise PrintplayError("project.no_folder", folder=folder / icons)
    with findings.catching(root["logo"].source):
        logo = read_picture(root, "logo", pictures_beside(root))
    return Artwork(folder, icons, logo)


def _read_values(table: Field, reading: Reading, translations: Translations) -> None:
    if len(table.names()) > MOST_VALUES:
        raise PrintplayError("project.too_many_values", limit=MOST_VALUES)
    for name in table.names():
        # A value with a mistake is known all the same, so that its uses are not blamed for it.
        reading.values[column_name(name)] = Setting(table[name].source, {})
        with reading.findings.catching(table[name].source):
            if not column_name(name).isidentifier() or name in ("row", "seed", "version"):
                raise PrintplayError("project.bad_name", name=name)
            value = reading.value(table[name].source, table[name].value, translations.translated)
            reading.values[column_name(name)] = value


def _icon(artwork: Artwork, source: Source, word: str) -> str | PictureFile | Message:
    return artwork.icon(word, source, Path()) or artwork.icon_hint(word)


class RuleValues:
    """`{{ rounds }}` in a project's rules: its `[values]`, and the `count` of each piece."""

    def __init__(self, reading: Reading, pieces: Mapping[str, PieceSet]) -> None:
        self._reading, self.names = reading, Names("", NO_LIST, reading)
        counts = ValueTable(
            {key: piece.count for name, piece in pieces.items() for key in (name, column_name(name))}
        )
        self._counts = {} if "count" in reading.values else {"count": counts}

    def fill(self, text: str, language: Language, file: "MarkdownFile") -> str:
        """What cannot be worked out prints as it is typed."""
        scope, lines = Scope(self.names, NO_LIST.header, language.code, {}), text.split("\n")
        scope.repeated = self._counts

        def filled(line: int, found: re.Match[str]) -> str:
            try:
                # In a project with no values, other braces are meant as they are.
                if self._reading.values or _COUNT.search(found[0]):
                    return self._worked_out(found[0], scope, file, line)
            except PrintplayError as error:
                message = Message("project.left_as_typed", text=found[0], problem=error.message)
                file.warn(line, "unknown-placeholder", message)
            return found[0]

        return "\n".join(_EXPRESSION.sub(partial(filled, at), line) for at, line in enumerate(lines, 1))

    def _worked_out(self, typed: str, scope: Scope, file: "MarkdownFile", line: int) -> str:
        expression, key = self._reading.sandbox.expression(typed), file.source(line)
        for slip in self.names.slips(expression, self._counts):
            raise PrintplayError(slip)
        if SEED in self.names.inputs([Setting(key, {ANY_LANGUAGE: expression})]).place:
            raise PrintplayError("project.differs_by_seed")
        words = as_text(scope.work_out(expression, "", key, scope.language.digits))
        return " ".join(words.replace("\\n", "\n").splitlines())
