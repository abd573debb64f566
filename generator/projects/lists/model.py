"""The cards that get the built-in face, once they are read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from generator.games.expeditions.suits import Suit
from generator.read.markdown.model import RichText
from generator.read.pictures import PictureFile

#: The language of a column that names none.
ANY_LANGUAGE = ""
#: The `value` of a known suit's wager card.
WAGER_VALUE = "w"


class Back(NamedTuple):
    #: Counts the list's different backs from 0. Cards that share it are shuffled together.
    number: int
    picture: PictureFile | None
    colour: str | None
    #: By language.
    label: Mapping[str, RichText]
    #: The first row that has it.
    row: int
    #: The emblem that tells its colour from the others when they print in black.
    device: str | None = None


@dataclass(frozen=True)
class ListedCard:
    #: Such as `blue-7` or `row-5`.
    name: str
    row: int
    count: int
    #: A suit that brings its emblem and art, or else the name of the list's own suit, by language.
    suit: Suit | None
    own_suit: Mapping[str, str]
    #: A number in Latin digits, or any short text.
    value: str
    #: By language.
    title: Mapping[str, RichText]
    text: Mapping[str, RichText]
    picture: PictureFile | None
    colour: str | None
    back: Back
    #: Other names that `--only` takes for it.
    aliases: tuple[str, ...] = ()

    @property
    def is_finished(self) -> bool:
        """Whether it has no words, so that a picture is all of its face."""
        return not (self.title or self.text or self.value or self.suit or self.own_suit)


class ListedDeck(NamedTuple):
    file: str
    #: Each printed column's header as it is typed, by its kind and language.
    headers: Mapping[tuple[str, str], str]
    cards: tuple[ListedCard, ...]
    #: The colours and emblems that we chose, by the suit or the back that has each.
    colours: Mapping[str, str] = {}
