"""Sets a listed card's title, text, value and suit, in an edition's languages."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import cycle
from typing import TypeVar

from generator.components.colours import IVORY, NIGHT, TERRACOTTA
from generator.components.edition import SMALLEST_TYPE, Edition
from generator.components.indices import index
from generator.components.ornaments.emblems import emblem
from generator.design.model import Design
from generator.digits import local_digits
from generator.errors import Source
from generator.games.expeditions.suits import bundled_suits
from generator.geometry.plane import MM_PER_POINT, Rect, at
from generator.projects.lists.model import ANY_LANGUAGE, WAGER_VALUE, ListedCard, ListedDeck
from generator.projects.paragraphs import Gaps, LocalText, Passage, TextSetter
from generator.read.markdown.model import RichText, Run
from generator.scene.nodes import Group, Node, Text, icon_in
from generator.scene.palette import Colour, deepened, mark
from generator.text.locale import Phrase, isolated

T = TypeVar("T")

#: A value with more characters is a label, not a corner index.
LONGEST_INDEX = 4
#: Text gives up its picture's room before it goes below this, in points.
COMFORTABLE = 7.5
#: A longer text is set flush with its start, and not centred.
_LONGEST_CENTRED = 160
#: The room that an average character takes with its share of the line, in square ems, and a display
#: character's width in ems. They only choose the first size to try.
_CHARACTER_AREA, _DISPLAY_ADVANCE = 0.72, 0.47
_TITLE_GAPS, _BODY_GAPS = Gaps(0, 0, 0), Gaps(language=0.7)
_TITLE_LEADING = 0.975
_BODY_INK = mark(NIGHT)


class Letterer:
    """Holds what a deck's cards share, so that it is worked out once."""

    def __init__(self, edition: Edition[Design], deck: ListedDeck) -> None:
        self.edition, self.deck = edition, deck
        width, height = edition.options.card
        #: The card against a poker card. Type shrinks less than the card does.
        self.scale = min(min(width, height) / 63, max(width, height) / 88)
        self.type_scale = max(self.scale, math.sqrt(self.scale))
        self.index = lru_cache(512)(lambda number, box, colour: index(edition, _whole(number), box, colour))
        self._setter = TextSetter(edition, self._texts_in)
        languages = [locale.language for locale in edition.locales]
        self._tallness = {
            face: max(edition.typesetter.tallness(face, one.code, one.rtl) for one in languages)
            for face in ("regular", "display")
        }

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Where each whole value stands among the deck's, from 0 for the lowest to 1 for the highest."""
        values = {card.value for card in self.deck.cards if card.suit and card.value.isdecimal()}
        ranked = sorted(values, key=lambda value: (len(value), value))
        return {
            value: rank / (len(ranked) - 1) if len(ranked) > 1 else 1 for rank, value in enumerate(ranked)
        }

    def chosen(self, texts: Mapping[str, T]) -> list[T]:
        """A text for each language of the edition. Rather than nothing, a card shows another language's."""
        if len(texts) < 2:
            return list(texts.values())
        spare = texts.get(ANY_LANGUAGE) or next(iter(texts.values()))
        return list(dict.fromkeys(texts.get(locale.language.code, spare) for locale in self.edition.locales))

    def cell(self, row: int, kind: str) -> Source:
        """A row's cell of one kind, in the column or columns that this edition reads."""
        return Source(self.deck.file, row, self._columns.get(kind, kind))

    @cached_property
    def _columns(self) -> dict[str, str]:
        headers: dict[str, dict[str, str]] = {}
        for (kind, lang), header in self.deck.headers.items():
            headers.setdefault(kind, {})[lang] = header
        return {kind: " + ".join(self.chosen(own)) or kind for kind, own in headers.items()}

    def title_height(self, texts: Sequence[RichText], size: float, width: float) -> float:
        """The room that a title wants at `size` points, in whole lines."""
        em = size * MM_PER_POINT
        lengths = (sum(len(run.text) + 2 * bool(run.icon) for run in runs) for text in texts for runs in text)
        # Lines are counted at three quarters of the size, since `Typesetter.fit` can shrink it that far.
        lines = sum(max(1, math.ceil(0.75 * n * _DISPLAY_ADVANCE * em / max(1.0, width))) for n in lengths)
        return em * (0.3 + 1.05 * self._tallness["display"] * min(lines, 4))

    def title(self, texts: Sequence[RichText], box: Rect, size: float, colour: Colour, name: Source) -> Text:
        passage = Passage(self._local(texts), "display", max(SMALLEST_TYPE, size), leading=_TITLE_LEADING)
        passage = passage._replace(align="centre", colour=colour, gaps=_TITLE_GAPS)
        return self._setter.fit(passage, box, "ink", SMALLEST_TYPE, name)

    def likely_size(self, texts: Sequence[RichText], box: Rect) -> float:
        """About the size at which `texts` fill `box`, in points."""
        area = max(0.0, box.width) * max(0.0, box.height)
        return math.sqrt(area / (_CHARACTER_AREA * _length(texts, 12))) / MM_PER_POINT

    def body(self, texts: Sequence[RichText], box: Rect, largest: float, smallest: float, row: int) -> Text:
        size = max(smallest, min(largest * self.type_scale, round(2.2 * self.likely_size(texts, box)) / 2))
        local = self._local(tuple(tuple(map(_coloured, runs)) for runs in text) for text in texts)
        passage = Passage(local, "regular", size, colour=_BODY_INK, gaps=_BODY_GAPS)
        if max(_length([text], 0) for text in texts) <= _LONGEST_CENTRED:
            passage = passage._replace(align="centre")
        return self._setter.fit(passage, box, "middle", smallest, self.cell(row, "text"))

    def label(self, parts: Sequence[str], box: Rect, size: float, colour: Colour, name: Source) -> Text:
        """Plain cells on one line, such as a suit's name in two languages."""
        words = " | ".join(map(self._setter.fenced, parts))
        return self.title([((Run(words),),)], box, size, colour, name)

    def values(self, card: ListedCard) -> list[Phrase]:
        """The value in each language's digits."""
        phrases = []
        for locale in self.edition.locales:
            text = card.value
            if not any(map(str.isalpha, text)):
                if locale.language.rtl and re.fullmatch(r"\d+-", text):  # As a Persian minus is typed.
                    text = "-" + text[:-1]
                text = local_digits(text.replace("-", "−", text.startswith("-")), locale.language.digits)
                text = text if text.isdecimal() else isolated(text)
            phrases.append(Phrase(text, locale.language))
        return phrases

    def corners(self, card: ListedCard, boxes: tuple[Rect, Rect], colour: Colour) -> list[Node]:
        """The value in both corners. With two languages, each has the corner where it begins."""
        if card.suit and card.value == WAGER_VALUE:
            return [icon_in(emblem("wager", colour), box) for box in boxes]
        numbers = self.values(card)[:: -1 if self.edition.rtl else 1]
        left, right = (self.index(number, boxes[0], colour) for number in (numbers[0], numbers[-1]))
        return [left, Group([right], at(boxes[1].x - boxes[0].x, 0))]

    def _local(self, texts: Iterable[RichText]) -> tuple[LocalText, ...]:
        """Texts come in the order of the edition's languages. One that they share counts as the first's."""
        return tuple(map(LocalText, texts, cycle(locale.language for locale in self.edition.locales)))

    def _texts_in(self, lang: str) -> Iterator[RichText]:
        for texts in (texts for card in self.deck.cards for texts in (card.title, card.text) if texts):
            yield texts.get(lang) or texts.get(ANY_LANGUAGE) or next(iter(texts.values()))


def _coloured(run: Run) -> Run:
    """In a card's text, an emblem has its suit's colour."""
    if run.colour or not isinstance(run.icon, str):
        return run
    colour = next((suit.color for suit in bundled_suits() if suit.emblem == run.icon), TERRACOTTA)
    return run._replace(colour="#" + bytes(deepened(colour, IVORY, 3)).hex())


def _whole(value: Phrase) -> Phrase:
    """With word joiners, so that `N/A` stays on one line."""
    return value._replace(text=re.sub("(?<=[-/|!?])(?=.)", "\u2060", value.text))


def has_index(card: ListedCard) -> bool:
    return 0 < len(card.value) <= LONGEST_INDEX and len(card.value.split()) == 1


def _length(texts: Sequence[RichText], per_paragraph: int) -> int:
    return sum(per_paragraph + sum(len(run.text) for run in runs) for text in texts for runs in text)
