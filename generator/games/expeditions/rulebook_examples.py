"""What the books of the two card games say about a deck, and the cards that they pick for examples."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.emblems import emblem, wager_emblem
from generator.components.rulebook.template import icon
from generator.design.model import Design
from generator.games.expeditions.suits import WAGER, Card, Deck, Suit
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
    laid = (WAGER,) * min(1, deck.wagers) + spread(sorted(set(deck.values)), 2, 0.1, 0.4)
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


def suit_name(locale: Locale, suit: Suit) -> Phrase:
    name = locale.pick(suit.names, f"suits.{suit.key}.name")
    return locale.say("rules_suit", emblem=icon(suit.key), name=name)


def spare_suits(deck: Deck) -> list[Suit]:
    """The optional last suit, if the design has all the others and has not given its emblem away."""
    *usual, extra = deck.all_suits
    has_usual = [suit.key for suit in deck.suits] == [suit.key for suit in usual]
    return [extra] if has_usual and all(suit.emblem != extra.emblem for suit in deck.suits) else []


def deck_icons(deck: Deck) -> dict[str, Symbol]:
    suits = [*deck.suits, *spare_suits(deck)]
    emblems = {suit.key: emblem(suit.emblem, mark(deepened(suit.color, ratio=3.5))) for suit in suits}
    return {**emblems, "purse": wager_emblem(mark(NIGHT))}


def deck_facts(edition: Edition[Design], deck: Deck) -> dict[str, object]:
    locale, copies = edition.locales[0], Counter(deck.values)
    suits = {suit.key: suit for suit in deck.suits}

    def card_name(card: Card) -> Phrase:
        key = "rules_card_wager" if card.value == WAGER else "rules_card"
        return locale.say(key, value=card.value, suit=suit_name(locale, suits[card.suit]))

    numbers = [
        locale.say(
            {1: "rules_copies_one", 2: "rules_copies_two"}.get(count, "rules_copies"),
            count=count,
            values=ranges(locale, (value for value in copies if copies[value] == count)),
        )
        for count in dict.fromkeys(copies.values())
    ]
    return {
        "card": card_name,
        "cards": len(deck.cards),
        "suits": len(suits),
        "suit_cards": len(deck.values) + deck.wagers,
        "spare_suit": next((suit_name(locale, suit) for suit in reversed(spare_suits(deck))), None),
        "numbers": locale.join(numbers),
        "number_cards": len(suits) * len(deck.values),
        "wagers": deck.wagers,
        "wager_cards": len(suits) * deck.wagers,
    }
