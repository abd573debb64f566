"""Reads a design's `[languages]` and `[text]`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from generator.design.catalogue import bundled_languages, bundled_messages, placeholders, retired_keys
from generator.design.model import Language, Notice
from generator.design.table import Table
from generator.digits import ARABIC, LATIN, PERSIAN
from generator.messages import Message
from generator.plurals import FORMS, Wording, forms_of

_Messages = Mapping[str, Wording]
_DIGIT_SETS = {"latin": LATIN, "persian": PERSIAN, "arabic": ARABIC}


def read_words(root: Table, templates: str, folder: Path) -> dict[str, Any]:
    """The fields of `Design` that hold its languages and its own messages. Its files lie in `folder`."""
    languages, english = _languages(root), bundled_messages(templates, "en")
    retired, tables = retired_keys(templates), root.table("text")
    text, notices = {}, []
    for lang in filter(tables.sets, languages):
        table = tables.table(lang)
        table.allow([*english, *(key for key in table.names() if key in retired)])
        given = {key: _wording(table, key, lang) for key in table.names()}
        text[lang], unprinted = _under_current_keys(given, retired, bundled_messages(templates, lang))
        if unprinted:
            where = Message("findings.in_design", key=f"text.{lang}")
            message = Message("languages.retired", keys=unprinted)
            notices.append(Notice("retired-message", where, message, is_note=True))
    notices += _misspelt_placeholders(text, english)
    return {"languages": languages, "text": text, "notices": tuple(notices)}


def _languages(root: Table) -> dict[str, Language]:
    languages = dict(bundled_languages())
    tables = root.table("languages")
    for code in (*tables.names(), *root.table("text").names()):
        if not re.fullmatch("[a-z]{2,3}(_[a-z0-9]{2,8})?", code):
            raise (tables if code in tables else root.table("text")).error(
                code, Message("design.language_code")
            )
        table = tables.table(code)
        table.allow(("direction", "digits", "fallback"))
        known = languages.get(code, Language(code))
        languages[code] = Language(
            code,
            table.choice("direction", ("ltr", "rtl")) == "rtl" if "direction" in table else known.rtl,
            _digits(table) if "digits" in table else known.digits,
            table.choice("fallback", list(bundled_languages())) if "fallback" in table else known.fallback,
        )
    return languages


def _digits(table: Table) -> str:
    digits = table.text("digits").strip()
    digits = _DIGIT_SETS.get(digits.lower(), digits)
    if len(digits) != 10 or len(set(digits)) != 10:
        raise table.error("digits", Message("design.ten_digits"))
    return digits


def _wording(table: Table, key: str, lang: str) -> Wording:
    if not isinstance(table.raw(key), dict):
        return table.text(key, lang)
    forms = table.table(key)
    forms.allow(FORMS)
    return {name: forms.text(name, lang) for name in FORMS if name in forms or name == "other"}


def _under_current_keys(
    given: _Messages, retired: Mapping[str, str], bundled: _Messages
) -> tuple[dict[str, Wording], list[str]]:
    """The messages, with the text of each retired key moved to its successor; and the keys left over."""
    text = {key: wording for key, wording in given.items() if key not in retired}
    unprinted = []
    # Whole messages move first, so that a single form has one to join.
    for key in sorted(given.keys() & retired.keys(), key=lambda key: ("." in retired[key], key)):
        successor, _, form = retired[key].partition(".")
        whole = text.get(successor, bundled.get(successor))
        if form and whole is not None:
            text[successor] = {**forms_of(whole), form: forms_of(given[key])["other"]}
        elif successor and not form and successor not in text:
            text[successor] = given[key]
        else:
            unprinted.append(key)
    return text, unprinted


def _misspelt_placeholders(text: Mapping[str, _Messages], english: _Messages) -> Iterator[Notice]:
    """A strange word in braces, in a message that has lost one of its own."""
    for lang, messages in text.items():
        for key, message in messages.items():
            own, usual = (set(placeholders(wording)) for wording in (message, english[key]))
            if own - usual and usual - own:
                words = {"word": f"{{{min(own - usual)}}}", "known": [f"{{{w}}}" for w in sorted(usual)]}
                where = Message("findings.in_design", key=f"text.{lang}.{key}")
                yield Notice("unknown-placeholder", where, Message("design.unknown_placeholder", **words))
