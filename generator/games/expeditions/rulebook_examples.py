"""What the books of the two card games say about a deck, and the cards that they pick for examples."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.emblems import emblem, wager_emblem
from generator.components.rulebook.template import icon
from generator.design.catalogue import bundled_languages, bundled_messages
from generator.design.model import Design
from generator.games.expeditions.suits import WAGER, Card, Deck, Suit, bundled_suits
from generator.scene.nodes import Symbol
from generator.scene.palette import deepened, mark
from generator.text.locale import Locale, Phrase

#: An example's expedition holds no more cards, so that its picture fits a column.
LONGEST_SHOWN = 9


class Order(NamedTuple):
    """An expedition, and cards that are tried on it."""

    suit: Suit
    laid: tuple[int, ...]
    #: Each value, and whether the rules allow it.
    tried: tuple[tuple[int, bool], ...]


def spread(values: Sequence[int], count: int, start: float = 0.0, end: float = 1.0) -> tuple[int, ...]:
    """Up to `count` of `values`, evenly spaced between two shares of the way along them."""
    shares = (start + (end - start) * step / max(1, count - 1) for step in range(count))
    return tuple(values[place] for place in sorted({round(share * (len(values) - 1)) for share in shares}))


def order_example(deck: Deck, allows: Callable[[Suit, tuple[int, ...], int], bool]) -> Order | None:
    """`allows` is asked whether a value may follow those laid. `None` if there is nothing to try."""
    suit = deck.suits[0]
    laid = (WAGER,) * min(1, deck.wagers) + spread(deck.numbers, 2, 0.1, 0.4)
    left = Counter(deck.values + (WAGER,) * deck.wagers) - Counter(laid)
    higher = [value for value in sorted(left) if value > laid[-1]]
    lower = [value for value in sorted(left) if WAGER < value < laid[-1]]
    values = [*higher[:2][-1:], *(v for v in (laid[-1], *lower[-1:], WAGER) if left[v])]
    return (
        Order(suit, laid, tuple((value, allows(suit, laid, value)) for value in values)) if values else None
    )


def ranges(locale: Locale, values: Iterable[int]) -> Phrase:
    """Such as `2 to 5, 7 and 9`."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(sorted(set(values))), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        parts += [locale.say("rules_range", low=run[0], high=run[-1])] if len(run) > 2 else run
    return locale.join(parts)


def place_name(edition: Edition[Design], suit: Suit) -> Phrase:
    return edition.locales[0].pick(suit.names, suit.name_key)


def colour_name(edition: Edition[Design], suit: Suit) -> Phrase | None:
    """Such as `blue`, unless the design or the ink prints the suit in another colour."""
    usual = any((one.key, one.color) == (suit.key, suit.color) for one in bundled_suits())
    shows = usual and edition.options.ink != "mono"
    return edition.locales[0].say(f"rules_colour_{suit.key}") if shows else None


def _suit_name(edition: Edition[Design], suit: Suit, with_emblem: bool) -> Phrase:
    """An emblem can stand in a rulebook's running text, but not in a figure."""
    name = colour_name(edition, suit) or place_name(edition, suit)
    return edition.locales[0].say("rules_suit", emblem=icon(suit.key), name=name) if with_emblem else name


def card_name(edition: Edition[Design], deck: Deck, card: Card, with_emblem: bool = False) -> Phrase:
    suit = _suit_name(edition, deck.suit(card.suit), with_emblem)
    key = "rules_card_wager" if card.value == WAGER else "rules_card"
    return edition.locales[0].say(key, value=card.value, suit=suit)


def _suit_and_place(edition: Edition[Design], suit: Suit) -> Phrase:
    name = _suit_name(edition, suit, with_emblem=True)
    if not colour_name(edition, suit):
        return name
    return edition.locales[0].say("rules_suit_place", suit=name, name=place_name(edition, suit))


def spare_suits(deck: Deck) -> list[Suit]:
    """The optional last suit, if the design has all the others and has not given its emblem away."""
    *usual, extra = deck.all_suits
    has_usual = [suit.key for suit in deck.suits] == [suit.key for suit in usual]
    return [extra] if has_usual and all(suit.emblem != extra.emblem for suit in deck.suits) else []


def deck_icons(deck: Deck) -> dict[str, Symbol]:
    suits = [*deck.suits, *spare_suits(deck)]
    emblems = {suit.key: emblem(suit.emblem, mark(deepened(suit.color, ratio=3.5))) for suit in suits}
    return {**emblems, "purse": wager_emblem(mark(NIGHT))}


def _keeps_title(design: Design) -> bool:
    """A kit with a name of its own is not mistaken for the other game."""
    titles = {lang: bundled_messages(design.templates, lang)["title"] for lang in bundled_languages()}
    return all(design.text.get(lang, {}).get("title", title) == title for lang, title in titles.items())


def deck_facts(edition: Edition[Design], deck: Deck) -> dict[str, object]:
    locale, copies = edition.locales[0], Counter(deck.values)
    numbers = [
        locale.say(
            {1: "rules_copies_one", 2: "rules_copies_two"}.get(count, "rules_copies"),
            count=count,
            values=ranges(locale, (value for value in copies if copies[value] == count)),
        )
        for count in dict.fromkeys(copies.values())
    ]
    return {
        "card": partial(card_name, edition, deck, with_emblem=True),
        "keeps_title": _keeps_title(edition.design),
        "cards": len(deck.cards),
        "suits": len(deck.suits),
        "suit_cards": len(deck.values) + deck.wagers,
        "spare_suit": next((_suit_and_place(edition, suit) for suit in spare_suits(deck)), None),
        "numbers": locale.join(numbers),
        "number_cards": len(deck.suits) * len(deck.values),
        "wagers": deck.wagers,
        "wager_cards": len(deck.suits) * deck.wagers,
    }
