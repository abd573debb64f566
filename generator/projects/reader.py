"""From a project's root table to its design, with the translations of its own words."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.design.branding import BrandedDesign, Branding, pictures_beside, read_picture, refuse_piece
from generator.design.catalogue import PROJECT_KEY
from generator.design.model import Design, Language, OwnText
from generator.design.rules_files import Rulebooks, read_rulebooks
from generator.digits import latin_digits
from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding, Findings
from generator.games import PROJECT
from generator.games.expeditions.suits import DeckDesign, bundled_suits
from generator.games.game import Game
from generator.messages import Message, nearest
from generator.plurals import Wording, forms_of
from generator.projects.artwork import ICON_MARKS, Artwork
from generator.projects.expressions.sandbox import Expression, Sandbox
from generator.projects.expressions.values import TextValue, ValueTable, as_text
from generator.projects.layouts.reader import Layout, read_layouts
from generator.projects.layouts.scattering import MapRule, fixed_maps, read_maps
from generator.projects.layouts.scope import SEED, Names, Scope
from generator.projects.layouts.settings import Reading, Setting
from generator.projects.lists.columns import column_name, meaning_of
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.table import NO_LIST
from generator.projects.lists.vocabulary import disagree
from generator.projects.model import BOX_SUFFIX, PieceSet, Project, side_named
from generator.projects.pieces import PieceReader
from generator.projects.translated import Authors, Borrowings
from generator.read.fields import Field, plain_key
from generator.read.pictures import PictureFile
from generator.resources import bundled_toml
from generator.text.locale import Locale

#: By language and key.
_Messages = Mapping[str, Mapping[str, Wording]]
_ICON = re.compile(r"(?<!\{)\{[\w./\u200c-]+\}")
_WORKED_OUT = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
_CHANCE = re.compile(r"\broll\(\w*|\bpick\(|\bshuffle\(")
if TYPE_CHECKING:
    from generator.read.markdown.reader import MarkdownFile

MOST_PIECES, MOST_VALUES = 100, 500
_EXPRESSION = re.compile(r"(?<!\\)\{\{(?:[^{}]|\{[^{}]*\})+\}\}")
_OUR_NAMES = re.compile(r"\bcount[.\[]|\{\{ ?(version|(game_)?title) ?\}\}")


class Translations:
    """Those of a design's messages whose keys are a layout's or a piece's."""

    def __init__(self, text: _Messages, origins: Mapping[str, Source], reading: Reading) -> None:
        self._reading = reading
        #: By key and then by language.
        self._given: dict[str, dict[str, tuple[str, Source]]] = {}
        for lang, messages in text.items():
            for name in filter(PROJECT_KEY.fullmatch, messages):
                source = origins[f"text.{lang}.{name}"]
                words = forms_of(messages[name])["other"]
                self._given.setdefault(name, {})[lang] = words, source
        self._known: dict[str, Mapping[str, str]] = {}
        #: What the project prints, by key.
        self.texts: dict[str, OwnText] = {}

    def list_values(self, printed: Iterable[Setting], part: str, borrowed: Borrowings | None = None) -> None:
        """The texts of `[values]` that a part prints."""
        for text in printed:
            self._list(text.key.key, text.typed, part)
            if borrowed:
                lacking = (lang for lang in self._reading.languages if lang not in text.translations)
                borrowed.see(lacking, Source(key=text.key.key), text.typed)

    def pieces(self, pieces: Mapping[str, PieceSet], layouts: Mapping[str, Layout]) -> dict[str, PieceSet]:
        """With their titles translated. Also gathers `texts`."""
        titled, boxes = dict(pieces), sum(piece.has_box for piece in pieces.values())
        for name, piece in pieces.items():
            used = dict.fromkeys(side.layout for side in piece.sides)
            for setting in (s for layout in used for s in layouts[layout].texts if s.has_words):
                self._list(setting.key.key, setting.typed, name)
            if piece.has_box and (piece.title or boxes > 1):
                key, written = f"piece.{plain_key(name)}.title", piece.title or {ANY_LANGUAGE: name}
                title = {**written, **{lang: words for lang, words, _ in self._wanted(key, written)}}
                self._list(key, written, name + BOX_SUFFIX)
                piece.borrowed.see(self._reading.languages, Source(key=key), title)
                titled[name] = replace(piece, title=title)
        # A text with no words of its own stays with its translator once it has been translated.
        for key, written in self._known.items():
            if written and key in self._given and key not in self.texts:
                self._list(key, written)
        for key in sorted(self._given.keys() - self._known):
            message = Message("languages.unknown_message", key=key, hint=nearest(key, self.texts))
            for _, place in self._given[key].values():
                self._reading.findings.add(Finding("unknown-message", message, place_of_key(place)))
        return titled

    def _list(self, key: str, written: Mapping[str, str], *more: str) -> None:
        parts = self.texts[key].parts if key in self.texts else ()
        given = {lang: words for lang, (words, _) in self._given.get(key, {}).items()}
        corrected = "" if self._reading.authors.lacks("en", written) else given.get("en", "")
        self.texts[key] = OwnText(written, given, tuple(dict.fromkeys((*parts, *more))), corrected)

    def _wanted(self, key: str, written: Mapping[str, str]) -> Iterator[tuple[str, str, Source]]:
        """What the project itself says in a language wins."""
        self._known[key] = written
        for lang, (words, place) in self._given.get(key, {}).items():
            if lang not in written:
                yield lang, words, place
            elif words != written[lang]:
                message = Message("languages.overridden", keys=[key])
                self._reading.findings.add(
                    Finding("overridden-message", message, place_of_key(place), is_note=True)
                )

    def translated(self, setting: Setting) -> Setting:
        key, findings, translations = setting.key.key, self._reading.findings, {}
        typed = setting.typed.get("en") or next(iter(setting.typed.values()), "")
        for words in (other for other in setting.typed.values() if other != typed):
            self._compare(key, typed, words, setting.key)
        for lang, words, place in self._wanted(key, setting.typed):
            try:
                if key.startswith("layout.") and key.endswith(".text"):
                    given = self._reading.given(words, "text")
                else:  # A value keeps its type, and may be a list.
                    given = self._reading.value(place, words).by_language[ANY_LANGUAGE]
            except PrintplayError as wrong:
                findings.mistake_in(place, wrong.message)
                continue
            translations[lang] = Setting(place, {lang: given}, {lang: words})
            original = setting.given(self._reading.languages["en"])
            icons = _ICON.findall(typed)
            self._compare(key, typed, words, place)
            # An icon may go by its name in another language.
            gone = {icon for icon in icons if icon not in words and len(_ICON.findall(words)) < len(icons)}
            if lost := sorted(_values(original) - _values(given) | gone):
                message = Message("project.values_dropped", key=key, names=lost)
                findings.add(Finding("placeholder-dropped", message, place_of_key(place)))
        return replace(setting, translations=translations) if translations else setting

    def _compare(self, key: str, typed: str, words: str, place: Source) -> None:
        """What a roll gives follows from its place in the text."""
        rolls_differ = _CHANCE.findall(latin_digits(typed)) != _CHANCE.findall(latin_digits(words))
        if rolls_differ or disagree(*(_WORKED_OUT.sub("", one) for one in (typed, words))):
            message = Message("project.other_rolls" if rolls_differ else "project.other_figures", key=key)
            self._reading.findings.add(Finding("stale-translation", message, place_of_key(place)))


def _values(given: object) -> set[str]:
    if not isinstance(given, Expression):
        return set()
    words = {f"'{word}'" for _, word in (*given.compared, *given.searched) if isinstance(word, str)}
    return words | set(map(column_name, {*given.names, *given.headers} - given.loop_names)) - {"row"}


def authors_of(root: Field, languages: Mapping[str, Language]) -> Authors:
    """A project is written in the first language of each direction that it gives a title itself."""
    titled = [one for code, one in languages.items() if root.table("text").table(code).sets("title")]
    titles = (root.table("text").table(code).get("title", "").value for code in root.table("text").names())
    usual = Authors()
    return Authors(
        ltr=next((one.code for one in titled if not one.rtl), usual.ltr),
        rtl=next((one.code for one in titled if one.rtl), usual.rtl),
        title=str(next(filter(None, titles), "")),
    )


def title_texts(given: _Messages, translated: Collection[tuple[str, str]], name: str) -> dict[str, OwnText]:
    """A game with no title has its file's `name`. `translated` holds pairs of language and key."""
    texts = {}
    for key in ("title", "box_title"):
        titles = {lang: forms_of(text[key])["other"] for lang, text in given.items() if key in text}
        written = {lang: title for lang, title in titles.items() if (lang, key) not in translated}
        if written or key == "title":
            spare = " ".join(name.replace("_", " ").split()) or name
            texts[key] = OwnText(written or {ANY_LANGUAGE: spare}, titles)
    return texts


def with_titles(text: _Messages, title: OwnText, languages: Iterable[str]) -> _Messages:
    """A game keeps its own title in a language that gives it no other. A box's follows the game's."""
    own = {lang: {"title": title.original, **text.get(lang, {})} for lang in languages}
    return {lang: {"box_title": messages["title"], **messages} for lang, messages in own.items()}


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
        layouts = read_layouts(root.table("layout"), reading, translations.translated)
    reader = PieceReader(reading, layouts, maps, artwork, taken)
    with findings.catching(root["piece"].source):
        tables = root["piece"].tables()
        if len(tables) > MOST_PIECES:
            raise PrintplayError("project.too_many_pieces", limit=MOST_PIECES)
        for number, table in enumerate(tables, 1):
            reader.add(table, number)
        has_parts = any(piece.entries for piece in reader.pieces.values()) or (
            not tables and root.table("rulebook").sets("file")
        )
        if not (findings.mistakes or taken or has_parts):
            raise PrintplayError("project.no_pieces")
    reader.check_values()
    findings.refuse()
    entries = [entry for piece in reader.pieces.values() for entry in piece.entries]
    for name in (name for name in layouts if name not in reader.used_layouts):
        message = Message("project.unused_layout", name=name)
        is_wanted = meaning_of(name) == "back" and not any(one.back for one in entries)
        findings.add(
            Finding(
                "left-out" if is_wanted else "unused-layout",
                message,
                place_of_key(layouts[name].key),
                is_note=not is_wanted,
            )
        )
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
    reader.note_pictures(rules.files | artwork.used)
    found = (*common.get("findings", ()), *findings.few_of_each(), *rules.findings)
    return Project(
        **{**common, "text": text, "findings": found, "branding": Branding(artwork.logo)},
        pieces=pieces,
        own_texts=titles | translations.texts,
        used_files=rules.files | artwork.used,
        rulebook=rules.texts,
        fixed_maps=fixed_maps(maps, reading),
    )


def with_added_pieces(game: Game[Any], /, root: Field, **common: Any) -> Design:
    """A built-in game's design, whose `added` is a project of its own pieces, under the game's title."""
    assert game.read
    design: BrandedDesign = game.read(root, **common)
    text = {}
    for code, language in design.languages.items():
        own = {key: words for key, words in design.text.get(code, {}).items() if PROJECT_KEY.fullmatch(key)}
        text[code] = {"title": Locale(design, language).say("title").text, **own}
    shared = {**common, "game": PROJECT, "templates": f"games/{PROJECT}", "text": text, "findings": ()}
    defaults = {**bundled_toml(f"games/{PROJECT}/design.toml"), "rulebook": {"append": {}}}
    added = read_project(root.over(defaults), taken=list(game.parts), **shared)
    # The added rules have now been read again, with their values.
    outdated = design.branding.added_rules.findings
    if game.back and isinstance(design, DeckDesign):
        pieces = {name: _with_suits_of(design, piece) for name, piece in added.pieces.items()}
        added = replace(added, pieces=pieces, added_to=(design, game.back))
    return replace(
        design,
        added=replace(added, rulebook={}),
        branding=replace(design.branding, added_rules=Rulebooks(added.rulebook)),
        findings=(*(finding for finding in design.findings if finding not in outdated), *added.findings),
        own_texts={key: one for key, one in added.own_texts.items() if PROJECT_KEY.fullmatch(key)},
    )


def _with_suits_of(design: DeckDesign, piece: PieceSet) -> PieceSet:
    """Cards that are added to a suit of a built-in game look as the design has it."""
    if not piece.listed:
        return piece
    suits, cards = {suit.key: suit for suit in design.deck.all_suits}, list(piece.listed.cards)
    for at, card in enumerate(cards):
        if card.suit and (own := suits[card.suit.key]) not in bundled_suits():
            colour = own.color if card.colour == card.suit.color else card.colour
            cards[at] = replace(card, suit=own, colour=colour)
    return replace(piece, listed=piece.listed._replace(cards=tuple(cards)))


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
    return {
        lang: {"title": title, "game_title": title, "lang": lang, **version} for lang, title in titles.items()
    }


def _artwork(root: Field, folder: Path, findings: Findings) -> Artwork:
    icons, logo, marks = "", None, []
    with findings.catching(root["icon_marks"].source):
        marks = [mark.choice(list(ICON_MARKS)) for mark in root["icon_marks"].items()]
    with findings.catching(root["icons"].source):
        icons = root["icons"].text()
        if icons and not os.path.isdir(folder / icons.replace("\\", "/")):
            raise PrintplayError("project.no_folder", folder=folder / icons)
    with findings.catching(root["logo"].source):
        logo = read_picture(root, "logo", pictures_beside(root))
    return Artwork(folder, icons, logo, marks)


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
                if self._reading.values or _OUR_NAMES.search(found[0]):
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
