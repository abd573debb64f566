"""What the preview shows of either card game: its suits' settings, and a proof as tables of cards."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.suits import (
    EMBLEMS,
    WAGER,
    Card,
    Deck,
    DeckDesign,
    DeckRules,
    Suit,
    bundled_suits,
)
from generator.games.game import Setting, SettingGroup, ToldProof
from generator.geometry.plane import at
from generator.messages import Message
from generator.scene.nodes import Use
from generator.scene.pages import Page
from generator.scene.palette import luminance

#: Above this luminance, a suit's colour takes dark figures.
_PALE = 0.2
#: A longer game goes straight from here to its end. The usual ones have under 200.
MOST_STEPS = 1000
_TILE_MM = (40.0, 40.0)


def tile(design: DeckDesign) -> Page:
    suit = next(suit for suit in bundled_suits() if suit.key == design.cover_suit)
    return Page(_TILE_MM, [Use(journey(suit, 1.0, _TILE_MM, False), at(0, 0))])


def suit_names(design: DeckDesign) -> dict[str, Mapping[str, str]]:
    return {suit.name_key: suit.names for suit in design.deck.all_suits}


def deck_settings(design: DeckDesign, ui: str, **choices: Sequence[str]) -> Iterator[SettingGroup]:
    """`choices` has the values of each rule that is a word."""
    deck = design.deck
    for suit in deck.all_suits:
        yield SettingGroup(suit.key, suit.names.get(ui, suit.key), list(_suit(suit, deck)), suit.color)
    settings = []
    for name, value in vars(design.rules).items():
        kind = "flag" if isinstance(value, bool) else "number" if isinstance(value, int) else "choice"
        offered = {c: Message(f"editing.{name}_{c.replace('-', '_')}") for c in choices.get(name, ())}
        settings.append(Setting(("rules", name), kind, Message(f"editing.rule_{name}"), value, offered))
    settings.append(Setting(("deck", "wagers"), "number", Message("editing.deck_wagers"), deck.wagers))
    yield SettingGroup("rules", Message("editing.rules").render(ui), settings)


def _suit(suit: Suit, deck: Deck) -> Iterator[Setting]:
    path, emblems = ("suits", suit.key), {name: Message(f"editing.emblem_{name}") for name in EMBLEMS}
    is_in_deck = any(other.key == suit.key for other in deck.suits)
    yield Setting((*path, "enabled"), "flag", Message("editing.in_deck"), is_in_deck)
    yield Setting((*path, "color"), "colour", Message("editing.colour"), suit.color)
    yield Setting((*path, "emblem"), "choice", Message("editing.emblem"), suit.emblem, emblems)
    yield Setting((*path, "image"), "picture", Message("editing.suit_image"))


class Expedition(NamedTuple):
    values: tuple[int, ...]
    points: int
    #: The sum that gives its points, such as `(23 − 20) × 2`.
    working: str


class Seat(NamedTuple):
    expeditions: Mapping[str, Expedition]
    #: The engine's own total.
    score: int
    #: What is added to the expeditions' points to make `score`.
    extras: Sequence[tuple[Message, int]]
    hand: Sequence[Card] = ()


class Step(NamedTuple):
    title: Message
    lines: Sequence[Message]
    seats: Sequence[Seat]
    #: What lies between the players: the name of its row of cards, those cards, and what is counted there.
    middle: Message
    cards: Sequence[Card]
    counts: Sequence[Message]
    #: The seat that acted, and the cards that it laid out.
    actor: int | None = None
    laid: Sequence[Card] = ()


def card_names(deck: Deck, ui: str) -> dict[Card, Message]:
    suits = {suit.key: suit.names.get(ui, suit.key) for suit in deck.suits}
    keys = {card: "proofs.wager_card" if card.value == WAGER else "proofs.card" for card in deck.cards}
    return {card: Message(key, suit=suits[card.suit], value=card.value) for card, key in keys.items()}


def scored(rules: DeckRules, expeditions: Mapping[str, Sequence[int]]) -> dict[str, Expedition]:
    """Each of one player's expeditions as it now stands."""
    found = {}
    for suit, values in expeditions.items():
        parts = rules.breakdown(values)
        working = f"{parts.sum} − {parts.cost}" if parts.cost else str(parts.sum)
        if parts.multiplier > 1:
            working = f"({working}) × {parts.multiplier}" if parts.cost else f"{working} × {parts.multiplier}"
        working += f" + {parts.bonus}" if parts.bonus else ""
        found[suit] = Expedition(tuple(values), parts.total, working)
    return found


def told(steps_of: Callable[..., Iterator[Step]], design: DeckDesign, record: Any, ui: str) -> ToldProof:
    moves = steps_of(record, design, ui)
    footprints = {value: count for value in design.deck.numbers if (count := design.rules.footprints(value))}
    steps = [*islice(moves, MOST_STEPS)]
    if rest := deque(moves, maxlen=1):
        steps.append(rest[0]._replace(lines=[Message("proofs.skipped", count=MOST_STEPS), *rest[0].lines]))
    suits = {
        suit.key: {
            "name": suit.names.get(ui, suit.key),
            "colour": suit.color,
            "pale": luminance(suit.color) > _PALE,
            "footprints": footprints,
        }
        for suit in design.deck.suits
    }
    key = Message(f"proofs.sums_of_{design.game}").render(ui)
    return ToldProof([_step(step, key, ui) for step in steps], suits)


def _step(step: Step, key: str, ui: str) -> dict[str, object]:
    counts = [count.render(ui) for count in step.counts]
    return {
        "title": step.title.render(ui),
        "lines": [line.render(ui) for line in step.lines],
        "seats": [_seat(step, number, ui) for number in range(len(step.seats))],
        "middle": {"name": step.middle.render(ui), "cards": step.cards, "key": key, "counts": counts},
    }


def _seat(step: Step, number: int, ui: str) -> dict[str, object]:
    seat, is_actor = step.seats[number], step.actor == number
    laid = Counter(card.suit for card in step.laid if is_actor)
    sums = [(Message("proofs.expeditions"), sum(e.points for e in seat.expeditions.values())), *seat.extras]
    return {
        "name": Message("engine.seat", seat=number + 1).render(ui),
        "acts": is_actor,
        "score": seat.score,
        "sums": [(name.render(ui), points) for name, points in sums],
        "hand": seat.hand,
        "expeditions": [
            {"suit": suit, "new": laid[suit], **e._asdict()} for suit, e in seat.expeditions.items()
        ],
    }
