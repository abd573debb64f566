"""Sets and measures the words of lists and layouts, each paragraph in its own direction."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from generator.components.edition import Edition
from generator.components.ornaments.emblems import emblem
from generator.components.pictures import picture_icon
from generator.design.model import Design, FontFiles, Language
from generator.errors import Source
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.projects.greys import points_right
from generator.projects.model import Box
from generator.read.markdown.model import RichText, Run, words_of
from generator.scene.nodes import Symbol, Text
from generator.scene.palette import INK, Colour, deepened, mark
from generator.scene.typeset import (
    Align,
    Paragraph,
    Span,
    Style,
    Typesetter,
    VAlign,
    fits,
    height_of,
    ink_height,
    side_by_side,
)
from generator.text.bidi import ICON, is_rtl, runs_rtl, word_directions
from generator.text.fonts import load_fonts
from generator.text.locale import fenced

#: So many of a deck's texts show which language it is in. With less than this share of right-to-left words,
#: it is in none that runs that way.
_TEXTS_SAMPLED, _FEW = 200, 0.1
_TEXTS_KEPT = 512
_DISPLAY_LEADING, _BODY_LEADING = 0.8, 0.94


class LocalText(NamedTuple):
    text: RichText
    #: That of the edition which prints it.
    language: Language


class Gaps(NamedTuple):
    """Before a paragraph, after an empty line, and before the second language, in ems."""

    paragraph: float = 0.25
    empty_line: float = 0.8
    language: float = 0.4


class Passage(NamedTuple):
    """A text in each language, and how it is set."""

    texts: tuple[LocalText, ...]
    font: Literal["regular", "bold", "display"] | Path
    #: In points.
    size: float
    italic: bool = False
    leading: float = 1.0
    #: `start` is the side of a text's language, whichever way a paragraph runs.
    align: Align = "start"
    colour: Colour = INK
    #: Of its icons, if that is not its own.
    tint: Colour | None = None
    gaps: Gaps | None = None

    @staticmethod
    def of(box: Box, texts: Sequence[LocalText], size: float) -> "Passage":
        return Passage(tuple(texts), box.font, size, box.italic, box.leading)


class TextSetter:
    """Holds what the faces of an edition share."""

    def __init__(self, edition: Edition[Design], texts_in: Callable[[str], Iterable[RichText]]) -> None:
        """`texts_in` gives what the deck prints in the language of a code."""
        self._edition, self._texts_in = edition, texts_in
        self._icon, self._with_font = cache(self._icon_symbol), cache(self._load_typesetter)
        self._deck_runs_rtl = cache(self._direction_of_deck)
        # Costs, types and stamps are the same on many cards.
        self.width = lru_cache(_TEXTS_KEPT)(self._width)
        languages = [*edition.design.languages.values(), *(v.language for v in edition.locales)]
        #: The language to shape each direction as, where a paragraph runs against its own language.
        self._codes = {language.rtl: language.code for language in languages}

    def height(self, passage: Passage, width: float) -> float:
        lines = self._typesetter(passage).lines(self._paragraphs(passage), width)
        return max(height_of(lines), ink_height(lines))

    def fit(
        self, passage: Passage, room: Rect, valign: VAlign, smallest: float, source: Source | str = ""
    ) -> Text:
        """Two languages share a line where a box is too low for a line of each."""
        fit, paragraphs = self._typesetter(passage).fit, self._paragraphs(passage)
        text = fit(paragraphs, room, valign, smallest, source)
        if len(paragraphs) == len(passage.texts) > 1 and not fits(text):
            joined = fit([side_by_side(paragraphs)], room, valign, smallest, source)
            return joined if fits(joined) else text
        return text

    def fenced(self, words: str) -> str:
        """Plain `words`, which keep their own direction beside others on a line."""
        return fenced(words, self._deck_runs_rtl(self._edition.locales[0].language))

    def _width(self, passage: Passage) -> float:
        return self._typesetter(passage).width(self._paragraphs(passage))

    def _typesetter(self, passage: Passage) -> Typesetter:
        return self._with_font(passage.font) if isinstance(passage.font, Path) else self._edition.typesetter

    def _paragraphs(self, passage: Passage) -> list[Paragraph]:
        texts, font, size, italic, leading, align, colour, tint, gaps = passage
        face = "regular" if isinstance(font, Path) else font
        leading *= _DISPLAY_LEADING if face == "display" else _BODY_LEADING
        style, tint = Style(size, face, colour, italic, leading=leading), tint or colour
        gaps = gaps or (Gaps(language=0.0) if face == "display" else Gaps())
        paragraphs, gap = [], 0.0
        for text, language in texts:
            side = align
            if align in ("start", "end"):
                side = "right" if language.rtl == (align == "start") else "left"
            above = ""
            for runs in text:
                if not (words := words_of(runs, ICON)).strip():
                    gap = gaps.empty_line
                    continue
                # The x after an icon is a sign, and an arrow icon is an arrow.
                words = words.replace(f"{ICON}x", f"{ICON}×") + "→" * any(
                    points_right(run.icon) for run in runs
                )
                rtl = runs_rtl(
                    words, language.rtl if is_rtl(words) is None else self._deck_runs_rtl(language)
                )
                rtl, above = rtl or _is_under_labels(words, above), words
                spans = [Span.of(run, style, self._icon(run, tint) if run.icon else None) for run in runs]
                lang = language.code if language.rtl == rtl else self._codes.get(rtl, language.code)
                paragraphs.append(Paragraph(spans, rtl, lang, side, gap * (size * MM_PER_POINT)))
                gap = gaps.paragraph
            gap = gaps.language
        return paragraphs

    def _icon_symbol(self, run: Run, usual: Colour) -> Symbol:
        assert run.icon
        # Line art leaves its ground as paper.
        own = deepened(run.colour, ratio=3) if run.colour and self._edition.line_art else run.colour
        colour = mark(own) if own else usual
        if isinstance(run.icon, str):
            return emblem(run.icon, colour)
        return picture_icon(self._edition, run.icon, colour)

    def _direction_of_deck(self, language: Language) -> bool:
        """That of `language`, unless the deck has no words of its own in it, and prints another's."""
        texts = islice(self._texts_in(language.code), _TEXTS_SAMPLED)
        found = [rtl for text in texts for runs in text for rtl in word_directions(words_of(runs))]
        return sum(found) >= _FEW * len(found) if language.rtl else sum(found) > len(found) / 2

    def _load_typesetter(self, font: Path) -> Typesetter:
        design, own = self._edition.design, FontFiles(regular=font)
        languages = (locale.language for locale in self._edition.locales)
        later = FontFiles(fallback=self._edition.options.font)
        by_language = {v.code: load_fonts(own, v.fonts, design.fonts, later) for v in languages if v.fonts}
        return Typesetter(load_fonts(own, design.fonts, later), by_language)


def _is_under_labels(words: str, above: str) -> bool:
    """As `۶ / ۳` is under `اول / دوم`."""
    is_alike = any(words.count(sign) == above.count(sign) > 0 for sign in (" / ", " - "))
    return is_alike and is_rtl(words) is None and bool(is_rtl(above)) and "=" not in words
