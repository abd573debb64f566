"""A design of either card game: its suits, its cards, and how an expedition is built and scored."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import ClassVar, NamedTuple

from generator.design.branding import BrandedDesign, pictures_beside, read_picture
from generator.design.model import MOST_CARDS
from generator.errors import PrintplayError
from generator.findings import Finding
from generator.messages import Message
from generator.read.fields import DataFile, Field
from generator.read.pictures import PictureFile
from generator.read.spelling import is_persian_code, respelt
from generator.resources import bundled_toml

_VALUE = "{value}"
#: What `{value}` may be in the name of a wager's picture.
_WAGER_NAMES = ("w", "wager", "0")
EMBLEMS = ("sun", "wave", "peak", "cypress", "flame", "star")
#: The `value` of a wager card.
WAGER = 0
HIGHEST_VALUE = 99
#: Between the colours of two suits, in CIEDE2000.
LEAST_DIFFERENCE = 10.0
_COLOUR_BLINDNESS = ("protan", "deutan", "tritan")


class SuitPictures(NamedTuple):
    #: Their path, with any `{value}` still in it.
    pattern: Path
    numbers: Mapping[int, PictureFile]
    wager: PictureFile | None

    def of_number(self, value: int) -> PictureFile:
        """A rulebook's example may show a number that the deck lacks, which takes the nearest one's."""
        return self.numbers[min(self.numbers, key=lambda number: abs(number - value))]

    def files(self) -> set[Path]:
        return {file.path for file in (*self.numbers.values(), self.wager) if file}


def read_suit_pictures(table: Field, values: Collection[int]) -> SuitPictures | None:
    """Every number needs a picture. The wagers keep ours unless they have one."""
    if not table.sets("image") or not (pattern := table["image"].text().strip()):
        return None
    pattern = re.sub(r"\{\{?\s*value\s*\}\}?", _VALUE, pattern, flags=re.IGNORECASE)
    if other := re.search(r"\{[^{}]*\}", pattern.replace(_VALUE, "")):
        raise table["image"].error(Message("branding.only_value", word=other[0]))
    files = pictures_beside(table)

    def find(*spellings: str) -> PictureFile | None:
        for name in (pattern.replace(_VALUE, spelling) for spelling in spellings):
            try:
                return read_picture(table, "image", files, name)
            except PrintplayError as error:
                is_missing = getattr(error.message.values["problem"], "key", "") == "pictures.missing"
                if _VALUE not in pattern or not is_missing:
                    raise
        return None

    found = {value: find(str(value), f"{value:02}") for value in sorted(set(values))}
    if missing := [pattern.replace(_VALUE, str(value)) for value, file in found.items() if not file]:
        raise table["image"].error(Message("branding.missing_pictures", pictures=missing))
    path = Path(table["image"].source.file).parent / pattern.replace("\\", "/")
    return SuitPictures(path, {value: file for value, file in found.items() if file}, find(*_WAGER_NAMES))


@dataclass(frozen=True)
class Suit:
    #: `blue`, `yellow`...: names its cards and chooses its scene, whatever colour it is given.
    key: str
    color: str
    emblem: str
    names: Mapping[str, str]
    #: A user's, in place of its journey.
    pictures: SuitPictures | None = None

    @property
    def name_key(self) -> str:
        """Where a design gives its `names`."""
        return f"suits.{self.key}.name"


class Card(NamedTuple):
    suit: str
    value: int

    @property
    def id(self) -> str:
        """`blue-7`, or `blue-w` for a wager."""
        return f"{self.suit}-{self.value or 'w'}"


@dataclass(frozen=True)
class Deck:
    suits: tuple[Suit, ...]
    #: The numbers in each suit, rising. A number listed twice is printed twice.
    values: tuple[int, ...]
    #: Wager cards in each suit.
    wagers: int
    #: Those that are switched off too, as the design has them.
    all_suits: tuple[Suit, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that is printed and dealt, suit by suit, wagers first."""
        values = (WAGER,) * self.wagers + self.values
        return tuple(Card(suit.key, value) for suit in self.suits for value in values)

    @property
    def numbers(self) -> list[int]:
        """The different `values`, rising."""
        return sorted(set(self.values))

    def suit(self, key: str) -> Suit:
        return next(suit for suit in self.suits if suit.key == key)


class Breakdown(NamedTuple):
    """The steps of an expedition's score."""

    #: Of its numbers in Lost Cities, and of its footprints in Rivals.
    sum: int
    cost: int
    wagers: int
    multiplier: int
    bonus: int

    @property
    def total(self) -> int:
        return (self.sum - self.cost) * self.multiplier + self.bonus


class DeckRules(ABC):
    #: Whether a number may follow an equal one.
    repeats: ClassVar[bool]
    bonus: int
    bonus_cards: int

    def follows(self, top: int, value: int) -> bool:
        """Whether `value` may go on an expedition whose last number is `top`, or `WAGER` if it has none."""
        return value > top or (value == top and (top == WAGER or self.repeats))

    def footprints(self, value: int) -> int:
        return 0

    def multiplier(self, wagers: int) -> int:
        return 1 + wagers

    @abstractmethod
    def breakdown(self, values: Sequence[int]) -> Breakdown: ...

    def points(self, expeditions: Iterable[Sequence[int]]) -> int:
        return sum(self.breakdown(values).total for values in expeditions)


@dataclass(frozen=True, kw_only=True)
class DeckDesign(BrandedDesign):
    #: The suit whose place stands for the game, on its box and in the preview.
    cover_suit: ClassVar[str]
    #: The colour and the emblem of the backs, if they are not the night sky and the compass.
    usual_back: ClassVar[str | None] = None
    back_device: ClassVar[str | None] = None
    deck: Deck
    rules: DeckRules

    @property
    def most_wagers(self) -> int:
        """On one expedition."""
        return self.deck.wagers

    @property
    def possible_bonus(self) -> int:
        """The bonus, or 0 if no expedition can grow long enough to earn it."""
        numbers = self.deck.values if self.rules.repeats else self.deck.numbers
        return self.rules.breakdown([WAGER] * self.most_wagers + list(numbers)).bonus

    def files(self) -> set[Path]:
        pictures = (suit.pictures.files() for suit in self.deck.suits if suit.pictures)
        return super().files().union(*pictures)


def spread(values: Sequence[int], count: int, start: float = 0.0, end: float = 1.0) -> tuple[int, ...]:
    """Up to `count` of `values`, evenly spaced between two shares of the way along them."""
    shares = (start + (end - start) * step / max(1, count - 1) for step in range(count))
    return tuple(values[place] for place in sorted({round(share * (len(values) - 1)) for share in shares}))


@cache
def bundled_suits() -> tuple[Suit, ...]:
    """All six suits, as they are before a design changes them."""
    tables = _suit_tables(Field({}, DataFile("suits")))
    return tuple(_suit(key, tables.table(key), ("en", "fa")) for key in tables.names())


def read_deck(root: Field, languages: Iterable[str]) -> Deck:
    tables = _suit_tables(root)
    suits = {key: _suit(key, tables.table(key), tuple(languages)) for key in tables.names()}
    table = root.table("deck")
    table.allow(("values", "wagers"))
    deck = Deck(
        tuple(suit for key, suit in suits.items() if tables.table(key)["enabled"].flag()),
        tuple(sorted(item.number(1, HIGHEST_VALUE) for item in table["values"].items())),
        table["wagers"].number(0, 9),
        tuple(suits.values()),
    )
    if not deck.suits:
        raise root["suits"].error(Message("design.no_suits"))
    if not deck.values:
        raise table["values"].error(Message("design.no_values"))
    count = len(deck.suits) * (len(deck.values) + deck.wagers)
    if count > MOST_CARDS:
        raise table["values"].error(Message("design.too_many_cards", count=count, limit=MOST_CARDS))
    # A suit that is switched off needs no pictures.
    pictures = {suit.key: read_suit_pictures(tables.table(suit.key), deck.values) for suit in deck.suits}
    return replace(deck, suits=tuple(replace(suit, pictures=pictures[suit.key]) for suit in deck.suits))


def _suit_tables(root: Field) -> Field:
    defaults = bundled_toml("games/expeditions/suits.toml")["suits"]
    tables = root.table("suits").over(defaults)
    tables.allow(defaults)
    return tables


def _suit(key: str, table: Field, languages: tuple[str, ...]) -> Suit:
    table.allow(("color", "emblem", "name", "enabled", "image"))
    if isinstance(table["name"].value, str):
        name = table["name"].text()
        names = {lang: respelt(name, otherwise=is_persian_code(lang)) for lang in languages}
    else:
        given = table.table("name")
        given.allow(languages)
        names = {lang: given[lang].text(lang) for lang in given.names()}
    return Suit(key, table["color"].colour(), table["emblem"].choice(EMBLEMS), names)


def alike_suits(design: DeckDesign, ink: str) -> Iterator[Finding]:
    """Finds the suits that players could not tell apart."""
    # The bundled suits are known to differ, and the library that measures colours is slow to load.
    known = set(combinations(((suit.color, suit.emblem) for suit in bundled_suits()), 2))
    for first, second in combinations(design.deck.suits, 2):
        if ((first.color, first.emblem), (second.color, second.emblem)) in known:
            continue
        sights = ["normal"]
        if first.emblem == second.emblem:
            sights += [*_COLOUR_BLINDNESS, *(["mono"] if ink == "mono" else [])]
        for sight in sights:
            difference = _difference(first.color, second.color, sight)
            if difference < LEAST_DIFFERENCE:
                message = Message(
                    "findings.suits_too_alike" if sight == "normal" else "findings.suits_share_emblem",
                    first=first.key,
                    second=second.key,
                    sight=Message(f"findings.sight_{sight}"),
                    difference=int(difference * 10) / 10,
                    least=LEAST_DIFFERENCE,
                )
                source = Message("findings.in_design", key=f"suits.{first.key}, suits.{second.key}")
                yield Finding("suits-too-alike", message, source)
                break


def _difference(first: str, second: str, sight: str) -> float:
    if sight == "mono":  # Every suit prints black.
        return 0.0
    from coloraide import Color

    colours = [
        Color(colour) if sight == "normal" else Color(colour).filter(sight) for colour in (first, second)
    ]
    return colours[0].delta_e(colours[1], method="2000")
