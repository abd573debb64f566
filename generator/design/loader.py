"""Reads what every design has. Built-in designs and users' files take the same road."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from generator.design.catalogue import PLACEHOLDER, bundled_languages, bundled_messages
from generator.design.model import FORMAT, Design, FontFiles, Language, Notice
from generator.design.table import Table
from generator.digits import ARABIC, LATIN, PERSIAN
from generator.errors import PrintplayError
from generator.messages import Message
from generator.resources import bundled_toml

D = TypeVar("D", bound=Design)
_COMMON_KEYS = ("format", "game", "text", "languages", "font")
_Messages = Mapping[str, str]
_DIGIT_SETS = {"latin": LATIN, "persian": PERSIAN, "arabic": ARABIC}


def kit_name(path: Path) -> str:
    """The file's stem, made safe as the name of one folder."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", path.stem).strip(". ") or "design"


def game_in(table: Mapping[str, Any], file: str, games: Sequence[str]) -> str:
    """Which of `games` a parsed TOML `table` is a design of, if its format is one that we read."""
    head = Table(table, {"format": FORMAT}, file)
    if (found := head.whole("format")) > FORMAT:
        raise PrintplayError(Message("design.newer_format", file=file, found=found, known=FORMAT))
    head.number("format", 1, FORMAT)
    return head.choice("game", games)


def read_as(game: str, read: Callable[..., D], table: Mapping[str, Any], name: str, path: Path | None) -> D:
    """The design in `table`, whose fonts lie beside `path`. The game's `read` adds what is its own."""
    templates = f"games/{game}"
    defaults = bundled_toml(f"{templates}/design.toml")
    root = Table(table, defaults, str(path or name))
    root.allow({**dict.fromkeys(_COMMON_KEYS), **defaults})
    languages, english = _languages(root), bundled_messages(templates, "en")
    text = _text(root.table("text"), english, languages)
    return read(
        root,
        game=game,
        templates=templates,
        name=name,
        languages=languages,
        text=text,
        notices=tuple(_misspelt_placeholders(text, english)),
        fonts=_fonts(root.table("font"), path.parent if path else Path()),
    )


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


def _fonts(table: Table, folder: Path) -> FontFiles:
    table.allow(("regular", "bold", "display"))
    return FontFiles(**{key: folder / table.text(key) for key in table.names()})
