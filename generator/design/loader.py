"""From a TARGET to a design. Built-in designs and users' files take the same road."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from generator.design.catalogue import PLACEHOLDER, bundled_languages, bundled_messages
from generator.design.decoding import read_text
from generator.design.model import FORMAT, Design, FontFiles, Language, Notice
from generator.design.table import Table
from generator.design.toml_text import parse_toml
from generator.digits import ARABIC, LATIN, PERSIAN
from generator.errors import PrintplayError
from generator.games import CARD_LIST, GAMES, game_module
from generator.messages import Message
from generator.resources import bundled_toml

CARD_LIST_SUFFIXES = (".csv", ".tsv", ".xlsx")
LARGEST_DESIGN_MB = 1
_COMMON_KEYS = ("format", "game", "text", "languages", "font")
_DIGIT_SETS = {"latin": LATIN, "persian": PERSIAN, "arabic": ARABIC}


def load_design(target: str | Path | Design) -> Design:
    """The design of a built-in game, a design file or a card list."""
    if isinstance(target, Design):
        return target
    if isinstance(target, str) and (game := target.strip().lower()) in GAMES:
        return read_design(bundled_toml("designs", f"{game}.toml"), game)
    path = Path(target)
    if path.suffix.lower() == ".toml":
        table = parse_toml(read_text(path, LARGEST_DESIGN_MB), str(path))
        return read_design(table, kit_name(path), path)
    if path.suffix.lower() in CARD_LIST_SUFFIXES:
        design: Design = game_module("design", CARD_LIST).read_card_list(path, kit_name(path))
        return design
    raise PrintplayError(Message("design.unknown_target", target=target, games=list(GAMES)))


def kit_name(path: Path) -> str:
    """The file's stem, made safe as the name of one folder."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", path.stem).strip(". ") or "design"


def read_design(table: Mapping[str, Any], name: str, path: Path | None = None) -> Design:
    """The design that a parsed TOML `table` describes. Its fonts are looked for beside `path`."""
    file = str(path or name)
    head = Table(table, {"format": FORMAT}, file)
    if head.whole("format") > FORMAT:
        raise PrintplayError(
            Message("design.newer_format", file=file, found=head.whole("format"), known=FORMAT)
        )
    head.number("format", 1, FORMAT)
    game = head.choice("game", GAMES)
    defaults = bundled_toml("designs", f"{game}.toml")
    root = Table(table, defaults, file)
    root.allow({**dict.fromkeys(_COMMON_KEYS), **defaults})
    languages = _languages(root)
    text = _text(root.table("text"), game, languages)
    design: Design = game_module("design", game).read(
        root,
        game=game,
        name=name,
        languages=languages,
        text=text,
        notices=tuple(_misspelt_placeholders(text, game)),
        fonts=_fonts(root.table("font"), path.parent if path else Path()),
    )
    return design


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


def _text(tables: Table, game: str, languages: Mapping[str, Language]) -> dict[str, dict[str, str]]:
    text = {}
    for lang in filter(tables.sets, languages):
        table = tables.table(lang)
        table.allow(bundled_messages(game, "en"))
        text[lang] = {key: table.text(key, lang) for key in table.names()}
    return text


def _misspelt_placeholders(text: Mapping[str, Mapping[str, str]], game: str) -> Iterator[Notice]:
    """A strange word in braces, in a message that has lost one of its own."""
    for lang, messages in text.items():
        for key, message in messages.items():
            own, usual = (set(PLACEHOLDER.findall(t)) for t in (message, bundled_messages(game, "en")[key]))
            if own - usual and usual - own:
                words = {"word": f"{{{min(own - usual)}}}", "known": [f"{{{w}}}" for w in sorted(usual)]}
                where = Message("findings.in_design", key=f"text.{lang}.{key}")
                yield Notice("unknown-placeholder", where, Message("design.unknown_placeholder", **words))


def _fonts(table: Table, folder: Path) -> FontFiles:
    table.allow(("regular", "bold", "display"))
    return FontFiles(**{key: folder / table.text(key) for key in table.names()})
