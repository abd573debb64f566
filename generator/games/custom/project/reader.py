"""From a project's root table to its design."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from generator.design.catalogue import PROJECT_KEY
from generator.design.model import Language, OwnText
from generator.design.picture_files import PictureFile
from generator.design.rules.files import read_rulebooks
from generator.design.table import Table
from generator.games.custom.lists.model import ANY_LANGUAGE
from generator.games.custom.lists.reader import few_of_each
from generator.games.custom.project.artwork import Artwork
from generator.games.custom.project.layouts import Layout, read_layouts
from generator.games.custom.project.mistakes import Mistakes, Wrong
from generator.games.custom.project.model import Project
from generator.games.custom.project.naming import side_named
from generator.games.custom.project.own_texts import Translations
from generator.games.custom.project.pieces import PieceReader
from generator.games.custom.project.sandbox import Sandbox
from generator.games.custom.project.settings import Reading
from generator.games.custom.project.values import Words
from generator.games.custom.translated import Authors
from generator.messages import Message
from generator.plurals import Wording, forms_of
from generator.sources import Source

MOST_PIECES = 100


def read_project(root: Table, **common: Any) -> Project:
    """`common` are the fields that every design has."""
    mistakes, folder, languages = Mistakes(), Path(root.source("game").file).parent, common["languages"]
    reading = Reading(folder, languages, Sandbox(), mistakes, _authors(root, languages))
    translations = Translations(common["text"], common["origins"], reading)
    messages = {
        lang: {key: words for key, words in given.items() if not PROJECT_KEY.fullmatch(key)}
        for lang, given in common["text"].items()
    }
    text = _with_titles(messages, common["name"], languages)
    version, icons, layouts = "", "", dict[str, Layout]()
    with mistakes.at(root, "version"):
        # TOML reads 1.10 as 1.1, so a version with a point must be in quotes.
        version = str(root.whole("version")) if isinstance(root.raw("version"), int) else root.text("version")
    with mistakes.at(root, "icons"):
        icons = root.text("icons")
        if icons and not os.path.isdir(folder / icons.replace("\\", "/")):
            raise Wrong("no_folder", folder=folder / icons)
    with mistakes.at(root, "layout"):
        layouts = translations.layouts(read_layouts(root.table("layout"), reading))
    own = {
        lang: {"title": Words(forms_of(text[lang]["title"])["other"]), "lang": lang}
        | ({"version": Words(version)} if root.sets("version") else {})
        for lang in languages
    }
    reader = PieceReader(reading, layouts, Artwork(folder, icons), own)
    with mistakes.at(root, "piece"):
        tables = root.tables("piece")
        if len(tables) > MOST_PIECES:
            raise Wrong("too_many_pieces", limit=MOST_PIECES)
        for number, table in enumerate(tables, 1):
            reader.add(table, number)
        if not len(mistakes) and not any(piece.entries for piece in reader.pieces.values()):
            raise Wrong("no_pieces")
    mistakes.refuse()
    for name, layout in layouts.items():
        if name not in reader.used_layouts:
            mistakes.note("unused-layout", layout.key, Message("project.unused_layout", name=name))
    pieces = {name: piece for name, piece in reader.pieces.items() if piece.entries}
    pieces = translations.pieces(pieces, layouts, reading.authors)
    icon = partial(_icon, reader.artwork, root.source("icons"))
    rules = read_rulebooks(root, "file", languages, icon, partial(side_named, pieces))
    notices = (
        *common.get("notices", ()),
        *few_of_each([*mistakes.notices, *reader.column_notices()]),
        *rules.notices,
    )
    return Project(
        **{**common, "text": text, "notices": notices},
        pieces=pieces,
        own_texts=_titles(messages, text) | translations.texts,
        used_files=rules.files | reader.artwork.used,
        rulebook=rules.texts,
    )


def _icon(artwork: Artwork, source: Source, word: str) -> str | PictureFile | Message:
    return artwork.icon(word, source, Path()) or artwork.icon_hint(word)


def _authors(root: Table, languages: Mapping[str, Language]) -> Authors:
    """A project is written in the first language of each direction that it gives a title itself."""
    titled = [one for code, one in languages.items() if root.table("text").table(code).sets("title")]
    usual = Authors()
    return Authors(
        ltr=next((one.code for one in titled if not one.rtl), usual.ltr),
        rtl=next((one.code for one in titled if one.rtl), usual.rtl),
    )


def _titles(
    given: Mapping[str, Mapping[str, Wording]], filled: Mapping[str, Mapping[str, Wording]]
) -> dict[str, OwnText]:
    """Without the titles that only stand in for a language's own. A box's follows the game's."""
    titles = {}
    for key in ("title", "box_title"):
        written = {lang: forms_of(text[key])["other"] for lang, text in given.items() if key in text}
        if written or key == "title":
            titles[key] = OwnText(written or {ANY_LANGUAGE: forms_of(filled["en"][key])["other"]})
    return titles


def _with_titles(
    text: Mapping[str, Mapping[str, Wording]], name: str, languages: Mapping[str, Language]
) -> dict[str, dict[str, Wording]]:
    """A game keeps its one title in a language that gives it no other. With none, it has its file's name."""
    titles = [text[lang]["title"] for lang in ("en", *text) if "title" in text.get(lang, {})]
    spare = titles[0] if titles else " ".join(name.replace("_", " ").split()) or name
    own = {lang: {"title": spare, **text.get(lang, {})} for lang in languages}
    return {lang: {"box_title": messages["title"], **messages} for lang, messages in own.items()}
