"""Reads a design's `[languages]` and `[text]`, and the files of messages that they name."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from generator.design.catalogue import (
    CODE,
    NAME_KEY,
    PROJECT_KEY,
    bundled_languages,
    bundled_messages,
    language_of,
    placeholders,
    plain_code,
    retired_keys,
)
from generator.design.message_files import (
    SUFFIXES,
    NotYetWritten,
    Translation,
    has_changed,
    read_translations,
    slip,
    text_of,
)
from generator.design.model import Design, Language, Provenance, read_fonts
from generator.digits import ARABIC, LATIN, PERSIAN
from generator.errors import PrintplayError, Source, place_of
from generator.findings import Finding, Findings
from generator.messages import Message, nearest
from generator.plurals import FORMS, Wording, counts_by_form, forms_of
from generator.read.fields import LONGEST_MESSAGE, Field
from generator.read.spelling import is_persian_code, persian_letters

DIGIT_SETS = {"latin": LATIN, "persian": PERSIAN, "arabic": ARABIC}
#: For a file of messages that is not there. It stops a build, but not `translate`, which makes it.
NO_MESSAGES_FILE = "no-messages-file"
#: What is left of a text that was saved in a code page without its letters.
_LOST_LETTERS = re.compile(r"(?=.*\?{3})(\{\w+\}|[^\w{]|\d)+", re.DOTALL)
_UNKNOWN_KEYS_NAMED = 20


def read_words(root: Field, templates: str, folder: Path) -> dict[str, Any]:
    """The fields of `Design` that hold its languages and its own messages. Its files lie in `folder`."""
    languages, owns = _languages(root, folder), dict[str, OwnMessages]()
    for lang in languages:
        owns[lang] = own = OwnMessages(templates, lang, "piece" in root)
        table, settings = root.table("text").table(lang), root.table("languages").table(lang)
        if "messages" in settings:
            path = folder / settings["messages"].file_name()
            try:
                own.read_file(path, root.file.encoding)
            except NotYetWritten as error:
                words = "printplay", "translate", root.file.name, "--lang", lang, "--to", str(path)
                message = Message("languages.write_it", problem=error.message, command=shlex.join(words))
                own.found.add(Finding(NO_MESSAGES_FILE, message, settings["messages"].place))
        table.allow([*own.english, *filter(own.knows, table.names())])
        own.add({key: (_wording(table, key, lang), table[key].source) for key in table.names()})
        for key in list(filter(NAME_KEY.fullmatch, own.text)):
            if (names := _names(root, key)) and names.sets(lang):
                own.add({key: (names[lang].text(lang), names[lang].source)})
        seen = settings.table("source")
        for key in filter(table.sets, seen.names()):
            own.provenance[key] = Provenance(table[key].source, (seen[key].text(),))
        own.provenance = {key: _of_name(root, key, known) for key, known in own.provenance.items()}
    return {"languages": languages, **_fields_of(owns)}


def _fields_of(owns: Mapping[str, "OwnMessages"]) -> dict[str, Any]:
    """Of a `Design`."""
    return {
        "text": {lang: own.text for lang, own in owns.items() if own.text},
        "origins": {f"text.{lang}.{k}": one for lang, own in owns.items() for k, one in own.sources.items()},
        "provenance": {(lang, k): one for lang, own in owns.items() for k, one in own.provenance.items()},
        "message_files": tuple(file for own in owns.values() for file in own.files),
        "findings": tuple(finding for own in owns.values() for finding in own.findings()),
    }


def list_messages_file(card_list: Path, code: str, suffix: str) -> Path:
    """Where a list's other words are kept, such as those of its box."""
    return card_list.with_name(f"{card_list.stem}-messages-{code}{suffix}")


def list_in_languages(design: Design, card_list: Path, langs: Iterable[str], encoding: str | None) -> Design:
    """A card list takes any language whose code is known, and the files of messages that lie beside it."""
    codes = (code for lang in langs for code in plain_code(lang).split("+"))
    languages = {code: found for code in codes if (found := language_of(code))}
    languages = {**design.languages, **languages, **design.languages}
    owns, text = {code: OwnMessages(design.templates, code) for code in languages}, {}
    for code, own in owns.items():
        files = list(filter(Path.is_file, (list_messages_file(card_list, code, end) for end in SUFFIXES)))
        if len(files) > 1:
            raise PrintplayError("languages.two_files", files=files)
        for path in files:
            own.read_file(path, encoding)
        # A new language calls the deck what the bundled one of the same direction does.
        text[code] = {**design.text.get(code, design.text["fa" if languages[code].rtl else "en"]), **own.text}
    words = _fields_of(owns)
    words["text"] = text
    words["origins"] = {**design.origins, **words["origins"]}
    words["findings"] = (*design.findings, *words["findings"])
    return replace(design, languages=languages, **words)


def stale_translations(design: Design, code: str) -> dict[str, Source]:
    """Those that were made from words which the design has since changed, or that still await a check."""
    originals = {key: forms_of(wording)["other"] for key, wording in design.text.get("en", {}).items()}
    originals = {} if code == "en" else originals
    originals |= {key: own.original for key, own in design.own_texts.items()}
    return {
        key: known.source
        for (lang, key), known in design.provenance.items()
        if lang == code
        and (
            known.is_outdated
            or (key in originals and (known.is_fuzzy or has_changed(originals[key], known.originals)))
        )
    }


def _of_name(root: Field, key: str, known: Provenance) -> Provenance:
    """A suit's English name is not among the design's messages, so it is compared here."""
    names = _names(root, key) if NAME_KEY.fullmatch(key) else None
    if names and names.sets("en") and has_changed(names["en"].text(), known.originals):
        return replace(known, is_outdated=True)
    return known


def _languages(root: Field, folder: Path) -> dict[str, Language]:
    languages = dict(bundled_languages())
    tables = root.table("languages")
    for code in (*tables.names(), *root.table("text").names()):
        if not CODE.fullmatch(code):
            owner = tables if code in tables else root.table("text")
            raise owner[code].error(Message("design.language_code"))
        table = tables.table(code)
        table.allow(("direction", "digits", "fallback", "messages", "font", "source"))
        known = languages.get(code) or Language(code, (language_of(code) or Language(code)).rtl)
        languages[code] = replace(
            known,
            rtl=table["direction"].choice(("ltr", "rtl")) == "rtl" if "direction" in table else known.rtl,
            digits=_digits(table) if "digits" in table else known.digits,
            fallback=table["fallback"].choice(list(bundled_languages()))
            if "fallback" in table
            else known.fallback,
            fonts=read_fonts(table.table("font"), folder) if "font" in table else None,
        )
    return languages


def _digits(table: Field) -> str:
    digits = table["digits"].text().strip()
    digits = DIGIT_SETS.get(digits.lower(), digits)
    if len(digits) != 10 or len(set(digits)) != 10:
        raise table["digits"].error(Message("design.ten_digits"))
    return digits


def _wording(table: Field, key: str, lang: str) -> Wording:
    if not isinstance(table[key].value, dict):
        return table[key].text(lang)
    forms = table.table(key)
    forms.allow(FORMS)
    return {name: forms[name].text(lang) for name in FORMS if name in forms or name == "other"}


def _names(root: Field, key: str) -> Field | None:
    """The design's own table of names by language, at a key such as `suits.blue.name`."""
    group, member, name = key.split(".")
    table = root.table(group).table(member) if root.sets(group) else None
    return table.table(name) if table and table.sets(name) and isinstance(table[name].value, dict) else None


class OwnMessages:
    """A design's messages in one language, gathered from its file of messages and its `[text]`."""

    def __init__(self, templates: str, lang: str, is_project: bool = False) -> None:
        self._is_project = is_project
        self._lang, self._retired = lang, retired_keys(templates)
        self._bundled, self.english = bundled_messages(templates, lang), bundled_messages(templates, "en")
        self.text: dict[str, Wording] = {}
        self.sources: dict[str, Source] = {}
        self.provenance: dict[str, Provenance] = {}
        self.files: tuple[Path, ...] = ()
        self.found = Findings()
        #: By the code of the note that lists them.
        self._listed: dict[str, dict[str, Source]] = {}

    def knows(self, key: str) -> bool:
        """A project's reader judges the keys of its layouts and pieces."""
        if self._is_project and PROJECT_KEY.fullmatch(key):
            return True
        return key in self.english or key in self._retired or bool(NAME_KEY.fullmatch(key))

    def read_file(self, path: Path, encoding: str | None = None) -> None:
        given, unknown, provenance, self.files = {}, [], {}, (path,)
        for translation in read_translations(path, self._lang, encoding, self.found):
            key, forms, source, is_fuzzy, originals, is_marked = translation
            is_ours = _same(forms.get("other", ""), self._bundled.get(key))
            if any(map(str.strip, forms.values())) and not is_ours:
                provenance[key] = Provenance(source, originals, is_marked, is_fuzzy)
            if (wording := self._finished(translation)) is None:
                continue
            if not self.knows(key):
                unknown.append(translation)
            elif not _same(wording, self._bundled.get(key)):
                given[key] = wording, source
        for key, _, source, *_ in unknown[:_UNKNOWN_KEYS_NAMED]:
            problem = Message("languages.unknown_message", key=key, hint=nearest(key, self.english))
            self.found.add(Finding("unknown-message", problem, place_of(source)))
        self.add(given)
        self.provenance |= provenance

    def add(self, given: Mapping[str, tuple[Wording, Source]]) -> None:
        """These replace any before them. The text of a retired key goes to its successor."""
        # Whole messages move first, so that a single form has one to join.
        for key in sorted(given, key=lambda key: "." in self._retired.get(key, "")):
            wording, source = given[key]
            successor, _, form = self._retired[key].partition(".") if key in self._retired else (key, "", "")
            whole = self.text.get(successor, self._bundled.get(successor))
            if form and whole is not None:
                self.text[successor] = {**forms_of(whole), form: forms_of(wording)["other"]}
                self.sources.setdefault(successor, source)
            elif successor and not form and (successor == key or successor not in given):
                before = self.sources.get(successor, source)
                if before.file != source.file and not _same(wording, self.text[successor]):
                    self._list("overridden", successor, before)
                    self.provenance.pop(successor, None)
                self.text[successor], self.sources[successor] = wording, source
            else:
                self._list("retired", key, source)

    def findings(self) -> Iterator[Finding]:
        yield from self.found
        for kind, sources in self._listed.items():
            message = Message(f"languages.{kind}", keys=list(sources), lang=self._lang)
            code, place = "unfinished" if kind == "fuzzy" else kind, _place(next(iter(sources.values())))
            yield Finding(f"{code}-message", message, place, is_note=kind != "unfinished")
        for key, wording in self.text.items():
            # A strange word in braces, in a message that has lost one of its own.
            usual = placeholders(self.english.get(key, ""))
            for text in forms_of(wording).values():
                if word := misspelt_placeholder(text, usual):
                    known = [f"{{{name}}}" for name in sorted(usual)]
                    problem = Message("design.unknown_placeholder", word=word, known=known)
                    yield Finding("unknown-placeholder", problem, _place(self.sources[key]))
                    break

    def _finished(self, translation: Translation) -> Wording | None:
        key, forms, source, is_fuzzy, *_ = translation
        # Only what joins other words, such as a comma, may be nothing but a space.
        is_joiner = (english := forms_of(self.english.get(key, ""))["other"]) != english.strip()
        given = {form: text for form, text in forms.items() if text.strip() or (text and is_joiner)}
        if not given:
            return None
        for text in given.values():
            if len(text) > LONGEST_MESSAGE:
                raise slip(source, "too_long", length=len(text), limit=LONGEST_MESSAGE)
            if _LOST_LETTERS.fullmatch(text):
                raise slip(source, "lost_letters")
        if is_persian_code(self._lang):
            given = {form: persian_letters(text) for form, text in given.items()}
        # Russian counts whole things without the form `other`.
        general = given.get("other") or given.get(list(counts_by_form(self._lang))[-1])
        if is_fuzzy:
            self._list("fuzzy", key, source)
        elif not general or (forms.keys() & counts_by_form(self._lang).keys()) - given.keys():
            self._list("unfinished", key, source)
        if is_fuzzy or not general:
            return None
        given["other"] = general
        if len(set(given.values())) == 1:
            return general
        return {form: given[form] for form in FORMS if form in given}

    def _list(self, kind: str, key: str, source: Source) -> None:
        self._listed.setdefault(kind, {})[key] = source


def misspelt_placeholder(text: str, usual: list[str]) -> str | None:
    """What `text` has in braces, if that is none of the `usual` placeholders and one of those is lacking."""
    strange = [word for word in re.findall(r"\{[^{}\n]{1,40}\}", text) if word[1:-1] not in usual]
    return min(strange) if strange and set(usual) - set(placeholders(text)) else None


def _place(source: Source) -> Message:
    return place_of(source) if source.row or source.line else Message("findings.in_design", key=source.key)


def _same(one: Wording, other: Wording | None) -> bool:
    return other is not None and all(text_of(one, form) == text_of(other, form) for form in FORMS)
