"""A project's own words as a translator gets them, and the translations that come back."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from generator.design.catalogue import PROJECT_KEY
from generator.design.model import Language, OwnText
from generator.errors import PrintplayError, Source, place_of_key
from generator.findings import Finding
from generator.messages import Message, nearest
from generator.plurals import Wording, forms_of
from generator.projects.expressions.sandbox import Expression
from generator.projects.layouts.reader import Layout
from generator.projects.layouts.settings import Reading, Setting
from generator.projects.lists.columns import column_name
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.model import BOX_SUFFIX, PieceSet
from generator.projects.translated import Authors, Borrowings
from generator.read.fields import Field, plain_key

#: By language and key.
_Messages = Mapping[str, Mapping[str, Wording]]
_ICON = re.compile(r"(?<!\{)\{[\w./\u200c-]+\}")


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

    def layouts(self, layouts: Mapping[str, Layout]) -> dict[str, Layout]:
        """A text that several boxes inherit is translated once, under the key where it is written."""
        texts = dict.fromkeys(setting for layout in layouts.values() for setting in layout.texts)
        done = {setting: self.translated(setting) for setting in texts}
        return {
            name: layout._replace(
                rules=tuple(
                    rule._replace(settings={key: done.get(one, one) for key, one in rule.settings.items()})
                    for rule in layout.rules
                )
            )
            for name, layout in layouts.items()
        }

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
        self.texts[key] = OwnText(written, given, tuple(dict.fromkeys((*parts, *more))))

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
            icons = _ICON.findall(setting.typed.get("en") or next(iter(setting.typed.values()), ""))
            # An icon may go by its name in another language.
            gone = {icon for icon in icons if icon not in words and len(_ICON.findall(words)) < len(icons)}
            if lost := sorted(_values(original) - _values(given) | gone):
                message = Message("project.values_dropped", key=key, names=lost)
                findings.add(Finding("placeholder-dropped", message, place_of_key(place)))
        return replace(setting, translations=translations) if translations else setting


def _values(given: object) -> set[str]:
    if not isinstance(given, Expression):
        return set()
    return set(map(column_name, {*given.names, *given.headers} - given.loop_names)) - {"row"}


def authors_of(root: Field, languages: Mapping[str, Language]) -> Authors:
    """A project is written in the first language of each direction that it gives a title itself."""
    titled = [one for code, one in languages.items() if root.table("text").table(code).sets("title")]
    usual = Authors()
    return Authors(
        ltr=next((one.code for one in titled if not one.rtl), usual.ltr),
        rtl=next((one.code for one in titled if one.rtl), usual.rtl),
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
