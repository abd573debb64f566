"""Which of a user's words an edition prints in another language, for want of its own."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from generator.design.catalogue import bundled_languages
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.messages import Message, first_few
from generator.projects.lists.columns import ID_NAMES, column_name, in_language
from generator.projects.lists.model import ANY_LANGUAGE
from generator.text.bidi import runs_rtl

#: An icon, a tag, a typed line break, and what a layout works out.
_NOT_WORDS = re.compile(r"\{\{.*?\}\}|\{[^{}]*\}|<[^<>]*>|\\n")
#: In an expression, what is in quotes and is neither compared nor looked up.
_QUOTED = re.compile(r"""(?:[=!]=\s*|\w\[)['"][^'"]*['"]|['"][^'"]*['"]\s*:|['"]([^'"]*)['"]""")
#: Two Latin letters that touch no digit, or one letter of another script.
_WORD = re.compile(r"(?<![a-zA-Z\d_-])[a-zA-Z]{2,}+(?![_-]?\d)|[^\W\d_a-zA-Z]")


@lru_cache(maxsize=4096)
def has_words(text: str) -> bool:
    """A code such as `A12`, or the `v` before a version, is the same in every language."""
    return bool(_WORD.search(_NOT_WORDS.sub(" ", text)))


class Authors(NamedTuple):
    """The language of words that name none, by the direction of their script."""

    ltr: str = "en"
    rtl: str = "fa"
    #: The first that the project gives. Its script tells from which side a bare arrow was meant.
    title: str = ""

    def lacks(self, lang: str, texts: Mapping[str, str]) -> bool:
        """Whether none of `texts`, which are by language, is in `lang`."""
        if lang in texts:
            return False
        if (plain := texts.get(ANY_LANGUAGE)) is None:
            return True
        words = _NOT_WORDS.sub(" ", plain) if has_words(plain) else " ".join(_QUOTED.findall(plain))
        return lang != (self.rtl if runs_rtl(words, lang == self.rtl) else self.ltr)


@dataclass
class Borrowings:
    """The cells and fixed texts of one piece that some language prints in another."""

    authors: Authors = field(default_factory=Authors)
    #: By language.
    sources: dict[str, set[Source]] = field(default_factory=dict)
    #: Each language that something is given in by name, with its column if it is a cell.
    named: set[tuple[str, str]] = field(default_factory=set)

    def see(self, langs: Iterable[str], source: Source, texts: Mapping[str, str]) -> None:
        """Each of `langs` prints what `source` holds, which is `texts` by their languages."""
        if source.row and not any(map(has_words, texts.values())):
            return
        self.named.update((lang, source.column) for lang in texts if lang)
        for lang in langs:
            if self.authors.lacks(lang, texts):
                self.sources.setdefault(lang, set()).add(source)

    def findings(self, part: str, design: Design, edition: str) -> Iterator[Finding]:
        """Warnings of the gaps in a translation that has no fallback, and notes of the rest."""

        @cache
        def name_of(column: str) -> str:
            return in_language(column_name(column), design.languages)[0]

        # A game that is in one language is the same in every edition, which needs no saying.
        if not (self.named or design.message_files or design.languages.keys() - bundled_languages().keys()):
            return
        for lang in edition.split("+"):
            sources = [one for one in self.sources.get(lang, ()) if name_of(one.column) not in ID_NAMES]
            begun = {name_of(column) for code, column in self.named if code == lang and column}
            if f"languages.{lang}.fallback" in design.origins:
                begun.clear()
            gaps = {one for one in sources if design.must_translate(lang) or name_of(one.column) in begun}
            # Once every cell is translated, so must be the layout's own words.
            gaps = set(sources) if begun and not any(one.row for one in sources) else gaps
            for is_note, some in ((False, gaps), (True, set(sources) - gaps)):
                for message in _messages(lang, some):
                    cause = part, lang, message.key, is_note
                    yield Finding("missing-translation", message, cause=cause, is_note=is_note)


def _messages(lang: str, sources: Collection[Source]) -> Iterator[Message]:
    """One for the cells among `sources`, and one for the fixed texts."""
    if cells := sorted(source for source in sources if source.row):
        columns, rows = list(dict.fromkeys(c.column for c in cells)), sorted({c.row for c in cells})
        yield Message(
            "cards.borrowed_cells",
            count=len(cells),
            lang=lang,
            columns=first_few(columns),
            rows=first_few(rows),
        )
    if keys := sorted(source.key for source in sources if not source.row):
        yield Message("project.borrowed_texts", count=len(keys), lang=lang, keys=first_few(keys))
