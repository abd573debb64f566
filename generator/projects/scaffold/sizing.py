"""Shares out a card's height, on the smallest card that holds the list's cells. Lengths are in mm."""

import math
import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest
from statistics import median
from typing import Literal, NamedTuple

from generator.components.edition import Edition
from generator.design.catalogue import bundled_languages
from generator.design.model import Design, FontFiles
from generator.design.options import CARDS, read_options
from generator.games import PROJECT
from generator.geometry.plane import Size
from generator.projects.lists import vocabulary
from generator.projects.paragraphs import LocalText, Passage, TextSetter
from generator.projects.scaffold.columns import LANGUAGES, ListColumn
from generator.projects.scaffold.lines import Labeller, lines_of
from generator.projects.scaffold.roles import Roles
from generator.read.markdown.cells import rich_text
from generator.text.bidi import is_rtl

FaceName = Literal["regular", "bold", "display"]
#: Only this many of the longest texts are set.
SAMPLED = 24
#: A little more than a layout's own, so that what fits here fits there.
_LEADING = 1.025
_WORD = re.compile("[^\\s\u200b{}<>\\\\*-]+")
SIZES: dict[str, Size] = {
    **{name: CARDS[name] for name in ("poker", "tarot", "large")},
    **{"105x148": (105, 148), "128x180": (128, 180), "180x250": (180, 250)},
}
#: From the trim to the panels, between panels, inside the text panel, and between its paragraphs.
MARGIN, GAP, PADDING, LINE_GAP = 4.5, 1.5, 2.0, 1.0
CORNER, NUMBER_HEIGHT, STRIP_PADDING = 10.0, 5.5, 0.7
#: In points. Labels and the longest text are measured a little above the smallest type.
NAME_PT, TYPE_PT, LABEL_PT, NUMBER_PT, _TIGHT_PT, _SNUG_PT = 15, 8, 6.5, 13, 6.3, 7.5
_TEXT_PT, _ALONE_PT = 9, (16, 14, 12, 11, 10, 9)
_LEAST_BAND, _LEAST_RIBBON, _LEAST_PANEL, _LEAST_PICTURE, _LEAST_MEDALLION = 10.0, 5.0, 20.0, 16.0, 19.0
#: The longest texts shrink further to give a picture this height.
_GOOD_PICTURE = 28.0
#: As shares of its width. A card on which a picture would be a flatter strip is too small.
_GOOD_SHAPE, _FLATTEST = 0.5, 0.4
_MOST_IN_A_ROW = 6
#: This share of the cards gets its text at full size, if there is room.
_USUAL_SHARE = 0.9


class Ruler:
    """Measures texts as a layout's boxes will set them."""

    def __init__(self, fonts: FontFiles) -> None:
        design = Design(
            game=PROJECT, templates=f"games/{PROJECT}", name="", languages=bundled_languages(), fonts=fonts
        )
        self._languages, self._setter = (
            design.languages,
            TextSetter(Edition(design, read_options(), "en"), lambda _: ()),
        )
        self._passage, self.height = cache(self._passage_of), cache(self._height)

    def tallest(self, texts: Iterable[str], face: FaceName, size: float, width: float) -> float:
        return max((self.height(text, face, size, width) for text in _longest(texts)), default=0.0)

    def widest(self, texts: Iterable[str], face: FaceName, size: float) -> float:
        return max(
            (self._setter.width(self._passage(text, face, size)) for text in _longest(texts)), default=0.0
        )

    def widest_word(self, texts: Iterable[str], face: FaceName, size: float) -> float:
        return self.widest((word for text in texts for word in _WORD.findall(text)), face, size)

    def _height(self, text: str, face: FaceName, size: float, width: float) -> float:
        return self._setter.height(self._passage(text, face, size), width)

    def _passage_of(self, text: str, face: FaceName, size: float) -> Passage:
        local = LocalText(
            rich_text(text, vocabulary.icon_named).text, self._languages["fa" if is_rtl(text) else "en"]
        )
        return Passage((local,), face, size, leading=_LEADING)


def bulk(text: str) -> int:
    """A rough length, in characters, in which a line break is worth most of a line."""
    return len(text) + 30 * (bool(text) + text.count("\n") + text.count("\\n") + text.count("<br"))


def _longest(texts: Iterable[str]) -> list[str]:
    return nlargest(SAMPLED, dict.fromkeys(texts), key=bulk)


class NumberStrip(NamedTuple):
    """The numbers at the card's foot."""

    across: int
    down: int
    label_height: float

    @property
    def height(self) -> float:
        return self.down and self.down * (self.label_height + NUMBER_HEIGHT) + 2 * STRIP_PADDING


class CardPlan(NamedTuple):
    size: str
    #: The heights of its parts, from the top. Any may be 0.
    band: float
    window: float
    ribbon: float
    panel: float
    strip: NumberStrip
    text_pt: float
    fits: bool


class Sizer:
    def __init__(self, roles: Roles, label: Labeller, ruler: Ruler) -> None:
        self._roles, self._label, self._ruler = roles, label, ruler
        lines = lines_of(roles)
        rows = range(len(lines[0].column.cells["en"])) if lines else ()
        self._faces: list[FaceName] = ["bold" if line.kind == "keyword" else "regular" for line in lines]
        by_row = [[tuple(one.shown(row, label, lang) for one in lines) for lang in LANGUAGES] for row in rows]
        cards = {texts for pair in by_row for texts in pair}
        self._cards = sorted(cards, key=lambda texts: (sum(map(bulk, texts)), texts))
        #: That of each row's text.
        self.bulks = [max(sum(map(bulk, texts)) for texts in pair) for pair in by_row]
        texts = (text for column in roles.printed for text in _shown(column))
        self._widest_word = ruler.widest_word(texts, "bold", _TIGHT_PT)

    def plan(self, size: str, most: int) -> CardPlan:
        """For the cards whose texts have no more than `most` bulk."""
        (width, height), roles = SIZES[size], self._roles
        inner = width - 2 * MARGIN
        band, ribbon, strip = self._band(inner), self._ribbon(inner), self._strip(inner - 2 * PADDING)
        free = height - 2 * MARGIN - (band and band + GAP / 2) - ribbon / 2
        around = 2 * PADDING + ribbon / 2 + (strip.height and strip.height + LINE_GAP * bool(self._cards))

        def panel(cards: Sequence[Sequence[str]], points: float) -> float:
            return math.ceil(around + self._text_height(cards, points, inner - 2 * PADDING))

        cards = self._cards[: bisect(self._cards, most, key=lambda texts: sum(map(bulk, texts)))]
        longest, usual = cards[-SAMPLED:], cards[int(_USUAL_SHARE * len(cards)) :][:1]
        tight = panel(longest, _TIGHT_PT) if self._cards or strip.down else 0
        least = (
            max(_LEAST_PICTURE, min(_FLATTEST * inner, free - tight)) if roles.pictures else _LEAST_MEDALLION
        )
        fits = tight + (_FLATTEST * inner if roles.pictures else 0) <= free and self._back_fits(inner, height)
        fits &= self._widest_word <= inner - 2 * PADDING - CORNER * bool(roles.corner)
        if not tight:
            return CardPlan(size, band, free, ribbon, 0, strip, _TEXT_PT, fits)
        is_alone = not (roles.name or roles.pictures or roles.numbers)
        text_pt = next((p for p in _ALONE_PT if is_alone and panel(usual, p) <= free - least), _TEXT_PT)
        snug = panel(longest, _SNUG_PT)
        wanted = max(
            snug, panel(usual, text_pt), around + _LEAST_PANEL * bool(self._cards) * (not strip.down)
        )
        if is_alone:
            wanted = max(wanted, free - _LEAST_MEDALLION - 2 * GAP)
        window = free - wanted
        shapes = [file.size[1] / file.size[0] for picture in roles.pictures[:1] for file in picture.files]
        if roles.pictures and window < (good := max(_GOOD_PICTURE, inner * median(shapes or [_GOOD_SHAPE]))):
            window = max(window, min(good, free - max(tight + GAP, panel(usual, _SNUG_PT))))
        if window < least:
            window = least if roles.pictures or free - max(tight, panel(usual, _SNUG_PT)) >= least else 0
        return CardPlan(size, band, window, ribbon, free - window, strip, text_pt, fits)

    def _text_height(self, cards: Sequence[Sequence[str]], points: float, width: float) -> float:
        def height(texts: Sequence[str]) -> float:
            shown = [(text, face) for text, face in zip(texts, self._faces, strict=True) if text]
            return sum(self._ruler.height(*line, points, width) + LINE_GAP for line in shown) - LINE_GAP

        return max([0.0, *map(height, cards)])

    def _band(self, width: float) -> float:
        roles = self._roles
        if not roles.name:
            return _LEAST_BAND if roles.corner else 0.0
        width -= CORNER + GAP if roles.corner else 0
        return max(_LEAST_BAND, math.ceil(self._ruler.tallest(_shown(roles.name), "display", 8.5, width)))

    def _ribbon(self, width: float) -> float:
        if not (types := ribbon_columns(self._roles)):
            return 0.0
        rows = (cells for lang in LANGUAGES for cells in zip(*(c.cells[lang] for c in types), strict=True))
        texts = (" · ".join(map(ListColumn.shown, types, cells)) for cells in rows)
        tallest = self._ruler.tallest(texts, "bold", _TIGHT_PT, width - 4 * PADDING)
        return max(_LEAST_RIBBON, math.ceil(tallest + 1.3))

    def _strip(self, width: float) -> NumberStrip:
        if not (numbers := self._roles.numbers):
            return NumberStrip(0, 0, 0)
        labels = [self._label(column.label, lang) for column in numbers for lang in LANGUAGES]
        words = self._ruler.widest_word(labels, "bold", _TIGHT_PT)
        values = self._ruler.widest((text for column in numbers for text in _shown(column)), "display", 11)
        most = round(_MOST_IN_A_ROW * width / (SIZES["poker"][0] - 2 * MARGIN - 2 * PADDING))
        down = math.ceil(len(numbers) / max(1, min(most, int(width / (max(words, values) + 2)))))
        across = math.ceil(len(numbers) / down)
        tallest = self._ruler.tallest(labels, "bold", _TIGHT_PT, width / across - 2)
        return NumberStrip(across, down, math.ceil(2 * tallest) / 2)

    def _back_fits(self, width: float, height: float) -> bool:
        backs, room = self._roles.backs, height / (2 if self._roles.back_picture else 1) - 4 * MARGIN
        return (
            not backs
            or sum(self._ruler.tallest(_shown(c), "bold", _TIGHT_PT, width - 2 * PADDING) for c in backs)
            <= room
        )


def ribbon_columns(roles: Roles) -> list[ListColumn]:
    return [column for column in roles.types if column is not roles.name]


def _shown(column: ListColumn) -> list[str]:
    return list(map(column.shown, column.texts))
