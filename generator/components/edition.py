"""A design in one language, or two at once, under the layout options: all that a kit draws from."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Generic, TypeVar

from generator.design.model import Design
from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.paper import page_room
from generator.geometry.plane import Rect, Size
from generator.scene.nodes import Shape, Text
from generator.scene.palette import INK, Colour
from generator.scene.paths import Path
from generator.scene.typeset import Align, Paragraph, Span, Style, Typesetter, VAlign, fits, side_by_side
from generator.text.fonts import load_fonts
from generator.text.locale import Locale, Phrase, distinct
from generator.text.log import current_log

D = TypeVar("D", bound=Design, covariant=True)

#: The line weights of every kit, in mm.
HAIRLINE, FINE, FIRM, HEAVY = 0.12, 0.25, 0.45, 0.8
#: Nothing is printed smaller, in points.
SMALLEST_TYPE = 6.0
#: In times the usual leading.
_VERY_TALL = 1.25


class Edition(Generic[D]):
    """`lang` is one code, or two joined by `+`. Whatever is said comes as a list, one phrase a language.

    It never changes. What a kit says and reports goes to the log of the sheet that is being drawn.

    >>> edition.write(edition.say("title"), box, Style(20, "display"), align="centre")
    """

    def __init__(self, design: D, options: Options, lang: str) -> None:
        self.design, self.options, self.lang = design, options, lang
        self.locales = tuple(Locale(design, design.languages[code]) for code in lang.split("+"))
        own_fonts = {
            language.code: load_fonts(language.fonts, design.fonts, first=options.font)
            for language in (locale.language for locale in self.locales)
            if language.fonts
        }
        self.typesetter = Typesetter(load_fonts(design.fonts, first=options.font), own_fonts)
        #: Whether layouts are mirrored. With two languages, the first decides.
        self.rtl = self.locales[0].language.rtl
        self.bilingual = len(self.locales) > 1
        #: Whether fields of colour are left as paper, so that art must be drawn in lines.
        self.line_art = options.ink != "full"

    def report(self, *findings: Finding) -> None:
        """What the kit itself has found. It is placed on the page that is being drawn."""
        current_log().findings.extend(findings)

    def room(self, landscape: bool = False) -> Size:
        """The largest drawing that a page holds."""
        return page_room(self.options.paper, self.options.margin, landscape)

    def handout_room(self) -> Size:
        """The upright size of a player's sheet: a page, or half of one under `--two-up`."""
        return page_room(self.options.paper, self.options.margin, halved=self.options.two_up)

    @property
    def near_side(self) -> Align:
        """Where reading starts. Unlike `start`, it is one side for both of two languages."""
        return "right" if self.rtl else "left"

    @property
    def far_side(self) -> Align:
        return "left" if self.rtl else "right"

    def alone(self, locale: Locale) -> "Edition[D]":
        """This edition in just one of its languages."""
        if self.locales == (locale,):
            return self
        return Edition(self.design, self.options, locale.language.code)

    def varied(self, design: Any = None, **changes: Any) -> "Edition[D]":
        """This edition with another design of its game, or `changes` to its options."""
        edition = copy(self)
        edition.design, edition.options = design or self.design, replace(self.options, **changes)
        return edition

    def say(self, key: str, /, **values: object) -> list[Phrase]:
        """A message. Values may be numbers, text, or what `say`, `number` and `pick` return."""
        return [locale.say(key, **values) for locale in self.locales]

    def credit(self, between: str = " ") -> list[Phrase]:
        """Whose game it is, and that this edition is unofficial."""
        return run_together(self.say("credit"), self.say("unofficial"), between=between)

    def number(self, value: float, sign: str = "") -> list[Phrase]:
        return [locale.number(value, sign) for locale in self.locales]

    def pick(self, names: Mapping[str, str], key: str) -> list[Phrase]:
        return [locale.pick(names, key) for locale in self.locales]

    def paragraphs(
        self, phrases: Sequence[Phrase], style: Style, align: Align = "start", inline: bool = False
    ) -> list[Paragraph]:
        """One paragraph a phrase, each in its own direction, or with `inline` all in one."""
        for phrase in phrases:
            if phrase.key:
                current_log().words[phrase.language.code].tried.add(phrase.key)
        phrases = distinct(phrases)
        usual = (Paragraph([Span(p.text, style)], p.language.rtl, p.language.code, align) for p in phrases)
        own = [one if one.rtl == p.rtl else one.turned() for one, p in zip(usual, phrases, strict=True)]
        return [side_by_side(own)] if inline and len(own) > 1 else own

    def write(
        self,
        phrases: Sequence[Phrase],
        box: Rect,
        style: Style,
        align: Align = "start",
        valign: VAlign = "middle",
        smallest: float | None = None,
        inline: bool = False,
    ) -> Text:
        """`phrases` set in `box`. They shrink to fit, down to `smallest` points or else by a third."""
        smallest = smallest or max(SMALLEST_TYPE, style.size * 2 / 3)
        paragraphs = self.paragraphs(phrases, style, align, inline)
        setting = paragraphs, box, valign, smallest, phrases[0].key or phrases[0].text
        text = self.typesetter.fit(*setting)
        tallness = max(self.typesetter.tallness(style.face, p.language.code, p.language.rtl) for p in phrases)
        if tallness > _VERY_TALL and not fits(text):
            # A strip for small print may be too low for Nastaliq at any size that can be read.
            plain = Typesetter(load_fonts()).fit(*setting)
            if fits(plain) and not any(word.word.missing for line in plain.lines for word in line.words):
                return plain
        return text

    def panel(self, path: Path, fill: Colour, outline: Colour = INK, width: float = FINE) -> Shape:
        """A field of colour, which line art shows by its outline."""
        return Shape(path, fill, outline if self.line_art else None, width)


def run_together(*messages: Sequence[Phrase], between: str = " ") -> list[Phrase]:
    """Several messages as one, in each language."""
    by_language = zip(*messages, strict=True)
    return [own[0]._replace(text=between.join(one.text for one in own)) for own in by_language]
