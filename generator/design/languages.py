"""Reads a design's `[languages]` and `[text]`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from generator.design.catalogue import PLACEHOLDER, bundled_languages, bundled_messages
from generator.design.model import Language, Notice
from generator.design.table import Table
from generator.digits import ARABIC, LATIN, PERSIAN
from generator.messages import Message

_Messages = Mapping[str, str]
_DIGIT_SETS = {"latin": LATIN, "persian": PERSIAN, "arabic": ARABIC}


def read_words(root: Table, templates: str, folder: Path) -> dict[str, Any]:
    """The fields of `Design` that hold its languages and its own messages. Its files lie in `folder`."""
    languages, english = _languages(root), bundled_messages(templates, "en")
    text = _text(root.table("text"), english, languages)
    return {"languages": languages, "text": text, "notices": tuple(_misspelt_placeholders(text, english))}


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


def _text(tables: Table, english: _Messages, languages: Mapping[str, Language]) -> dict[str, dict[str, str]]:
    text = {}
    for lang in filter(tables.sets, languages):
        table = tables.table(lang)
        table.allow(english)
        text[lang] = {key: table.text(key, lang) for key in table.names()}
    return text


def _misspelt_placeholders(text: Mapping[str, _Messages], english: _Messages) -> Iterator[Notice]:
    """A strange word in braces, in a message that has lost one of its own."""
    for lang, messages in text.items():
        for key, message in messages.items():
            own, usual = (set(PLACEHOLDER.findall(t)) for t in (message, english[key]))
            if own - usual and usual - own:
                words = {"word": f"{{{min(own - usual)}}}", "known": [f"{{{w}}}" for w in sorted(usual)]}
                where = Message("findings.in_design", key=f"text.{lang}.{key}")
                yield Notice("unknown-placeholder", where, Message("design.unknown_placeholder", **words))
