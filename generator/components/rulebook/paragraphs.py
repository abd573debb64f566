"""Sets a rulebook's words as lines. Lengths are in mm."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, zip_longest

from generator.checks.omissions import letters
from generator.components.edition import SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.pictures import picture_icon
from generator.components.rulebook.columns import IN_PARAGRAPH, Slice, Strip
from generator.components.rulebook.theme import Theme
from generator.design.model import Design, FontFiles
from generator.errors import Source
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.read.markdown.model import CodeBlock, Inline, Run, words_of
from generator.read.pictures import PictureFile
from generator.resources import FONTS
from generator.scene.nodes import Symbol, Text
from generator.scene.palette import Colour, Tone, mark
from generator.scene.typeset import Align, Line, Paragraph, Span, Style, Typesetter, place
from generator.text.bidi import ICON, runs_rtl, word_directions
from generator.text.fonts import load_fonts
from generator.text.locale import isolated

#: Ink may reach this far beyond its line.
_OVERHANG = 1.0
#: A finding quotes this many characters of a line.
_QUOTED = 32


class LineSetter:
    """One serves every size of type that a book tries, since captions and boxes are the same at most."""

    def __init__(self, edition: Edition[Design], theme: Theme, icons: Mapping[str, Symbol]) -> None:
        self.edition, self.theme, self.icons = edition, theme, icons
        self.lines, self._icon = cache(self._lines), cache(self._symbol)

    def paragraph(self, words: Inline, style: Style, align: Align = "start") -> list[Paragraph]:
        """A paragraph in a script of the other direction runs that way, from the book's side."""
        spans, rtl = [self._span(run, style) for run in words], self.edition.rtl
        own = words_of((run for run in words if not (run.is_address or run.code)), ICON)
        paragraph = Paragraph(spans, rtl, self.edition.lang, align)
        return [
            paragraph
            if runs_rtl(own, rtl) == rtl
            else paragraph.turned()._replace(lang="en" if rtl else "fa")
        ]

    def _lines(self, words: Inline, style: Style, width: float, justify: bool = False) -> list[Line]:
        (paragraph,) = self.paragraph(words, style)
        # An address has no spaces to stretch.
        justify = justify and not any(run.is_address for run in words)
        # Persian books are justified. English, without hyphenation, reads better ragged at this measure.
        lines = self.edition.typesetter.even_lines([paragraph], width, justify and paragraph.rtl)
        if len(lines) > 1 and paragraph.align != "start":
            paragraph = paragraph._replace(align="start")
            return self.edition.typesetter.even_lines([paragraph], width, justify and paragraph.rtl)
        return lines

    def caption(self, words: Inline, style: Style, width: float) -> list[Line]:
        """Centred, and smaller if a word would not fit."""
        while True:
            lines = self.edition.typesetter.lines(self.paragraph(words, style, "centre"), width)
            if style.size <= SMALLEST_TYPE or all(one.ink.width <= width for one in lines if one.ink):
                return lines
            style = style._replace(size=max(SMALLEST_TYPE, style.size - 1))

    def item_mark(self, sign: str, style: Style, box: Rect, number: int | None = None) -> Text:
        """The sign that stands for an item's bullet, or follows its number."""
        if number is not None:
            sign = self.edition.number(number)[0].text + sign
            style = style._replace(face="bold", colour=mark(self.theme.accent))
        lines = self.edition.typesetter.lines(self.paragraph((Run(sign),), style, "end"), box.width)
        return placed(lines, box)

    def _span(self, run: Run, style: Style) -> Span:
        if run.bold and style.face == "regular":
            style = style._replace(colour=mark(self.theme.dark))
        if (run.code or run.is_address) and style.colour.tone is Tone.MARK:
            style = style._replace(colour=mark(self.theme.accent))
        if run.is_address or (run.code and run.text.isascii()):
            run = run._replace(text=isolated(run.text))
        return Span.of(run, style, self._icon(run.icon, style.colour) if run.icon else None)

    def _symbol(self, icon: str | PictureFile, colour: Colour) -> Symbol:
        if isinstance(icon, PictureFile):
            return picture_icon(self.edition, icon, colour)
        return self.icons.get(icon) or emblem(icon, colour)


def sources(words: Inline, lines: Sequence[Line]) -> list[Source | str]:
    """For each line that was set of a user's `words`, the line of the file on which it starts."""
    if not words or not words[0].source:
        return [""] * len(lines)
    ends = list(accumulate(len(letters(run.text)) for run in words))
    starts = accumulate((len(letters(line.content)) for line in lines), initial=0)
    runs = (words[min(bisect_right(ends, start), len(words) - 1)] for start in starts)
    return [quoting(run, line.content) for run, line in zip(runs, lines, strict=False)]


def quoting(run: Run, text: str) -> Source:
    """The place of `run`, which a finding names by how `text` starts."""
    text = " ".join(text.split()) or "…"
    return (run.source or Source())._replace(key=text if len(text) <= _QUOTED else text[:_QUOTED] + "…")


def placed(lines: Sequence[Line], box: Rect, source: Source | str = "") -> Text:
    """Lines in a box of their own height, with room for ink that overhangs it."""
    moved = [one._replace(x=one.x + _OVERHANG) for one in lines]
    return place(moved, box.inset(-_OVERHANG), "middle", source)


_LETTER_EM = 0.603
_DRAWN = re.compile(r"[|\\\u2500-\u257f]|\+-")
_STRETCH = re.compile(r"\S+(?: \S+)*")
#: In points.
_LARGEST = 8.5


def listing(edition: Edition[Design], code: CodeBlock, measure: Rect, style: Style) -> Iterator[Slice]:
    """It shrinks to keep its lines whole. One that is too long even then runs on in the next."""
    letters_a_point = measure.width / (_LETTER_EM * MM_PER_POINT)
    longest = max(len(run.text) for run in code.lines)
    style = Style(
        max(SMALLEST_TYPE, min(_LARGEST, letters_a_point / longest)), colour=style.colour, leading=0.92
    )
    across = max(1, int(letters_a_point / style.size + 1e-6))
    typewriter = Typesetter(
        load_fonts(FontFiles(regular=FONTS / "DejaVuSansMono-Code.ttf"), edition.design.fonts)
    )
    # A drawing needs the typewriter. Any other block runs as a whole, so that its columns line up.
    whole = " ".join(run.text for run in code.lines)
    is_persian = edition.rtl and any(word_directions(whole)) and not _DRAWN.search(whole)
    for run in code.lines:
        if is_persian or runs_rtl(run.text, False):
            yield from _from_the_right(edition, run, measure, style)
            continue
        # Spaces that neither break nor merge.
        text = run.text.replace(" ", "\u00a0") or "\u00a0"
        rows = [Paragraph([Span(text[n : n + across], style)]) for n in range(0, len(text), across)]
        lines = typewriter.lines(rows, measure.width + 1)
        for one in lines:
            drawn = placed([one], measure._replace(y=0, height=one.height), quoting(run, one.content))
            yield Slice(Strip(one.height, cost=IN_PARAGRAPH), [drawn])


def _from_the_right(edition: Edition[Design], line: Run, measure: Rect, style: Style) -> Iterator[Slice]:
    """Persian has no typewriter's letters, so each stretch between wide gaps is set at its own column."""
    columns = []
    for words in _STRETCH.finditer(line.text):
        width = max(measure.width / 8, measure.width - words.start() * _LETTER_EM * style.size * MM_PER_POINT)
        paragraph = Paragraph([Span(words[0], style)], runs_rtl(words[0], True), "fa", "right")
        lines = edition.typesetter.lines([paragraph], width)
        room = measure._replace(y=0, width=width)
        columns.append(
            [placed([one], room._replace(height=one.height), quoting(line, one.content)) for one in lines]
        )
    for texts in zip_longest(*columns):
        shown = list(filter(None, texts))
        yield Slice(Strip(shown[0].box.height - 2 * _OVERHANG, cost=IN_PARAGRAPH), shown)
