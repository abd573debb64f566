"""What one box prints in another language than its edition's."""

from collections.abc import Iterator, Mapping

from generator.design.model import Language
from generator.games.custom.project.rows import Rows
from generator.games.custom.project.settings import Setting
from generator.games.custom.translated import Authors, has_words
from generator.sources import Source


def borrowed_words(
    text: Setting, cells: Mapping[Source, str], language: Language, rows: Rows, authors: Authors
) -> Iterator[tuple[str, Source]]:
    """`cells` are those that the box prints."""
    lang = language.code
    if text.has_words and lang not in text.translations and authors.lacks(lang, text.typed):
        yield lang, Source(key=text.key.source.key)
    for source, words in cells.items():
        if has_words(words) and authors.lacks(lang, {rows.language_under(source.column): words}):
            yield lang, source
