"""What the card games share: cards as people write them, the order of an expedition, and refereeing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Protocol, TypeVar

from generator.digits import latin_digits
from generator.engine.contract import IllegalMove, Score, Tally, Terms
from generator.errors import PrintplayError
from generator.games.expeditions.suits import WAGER, Breakdown, Card, DeckDesign, DeckRules, bundled_suits
from generator.messages import Message
from generator.read.fields import Field

SUITS = tuple(suit.key for suit in bundled_suits())
_CARD = re.compile(r"(?:([a-z]+)[-_ ])?(?:(w|wager|ش|شرط)|0*([1-9][0-9]{0,5}))")


class InPlay(Protocol):
    """A round or a game, which takes whole turns."""

    seat: int
    turns: int

    def make(self, move: Any, /) -> None: ...


P = TypeVar("P", bound=InPlay)


def refereed(start: Callable[[], P], moves: Sequence[object]) -> tuple[P, Message | None]:
    """The table after the legal moves, and the rule that the first illegal one breaks."""
    table = start()
    try:
        for move in moves:
            table.make(move)
    except IllegalMove as illegal:
        # The move may be half made, so the legal ones are played again.
        table, _ = refereed(start, moves[: table.turns])
        return table, Message(
            "engine.at_move", move=table.turns + 1, seat=table.seat + 1, fault=illegal.message
        )
    return table, None


def card_from(text: str) -> Card | None:
    """`blue-7`, `Blue-۷` or `blue-w`. A bare `7` or `w` has the suit `""`."""
    found = _CARD.fullmatch(latin_digits(text).strip().lower())
    if not found or (found[1] and found[1] not in SUITS):
        return None
    return Card(found[1] or "", WAGER if found[2] else int(found[3]))


def read_card(field: Field) -> Card:
    """A card of a record. Whether the deck has it is the referee's to judge."""
    card = card_from(field.value) if isinstance(field.value, str) else None
    if card is None or not card.suit:
        field.expected(Message("engine.a_card"))
    return card or Card("", WAGER)


def read_cards(field: Field) -> list[Card]:
    return [read_card(item) for item in field.items()]


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def suit_name(suit: str) -> Message:
    return Message(f"engine.{suit}")


def check_among(dealt: Iterable[Card], deck: Iterable[Card]) -> None:
    """Refuse any card that is dealt more often than `deck` has it."""
    printed = Counter(deck)
    for card, count in Counter(dealt).items():
        if count > printed[card]:
            key = "engine.dealt_too_often" if printed[card] else "engine.not_in_deck"
            raise IllegalMove(key, card=card.id, count=count, printed=printed[card])


def out_of_order(rules: DeckRules, top: int, value: int) -> Message:
    """Why `value` may not follow the number `top`."""
    if value == WAGER:
        return Message("engine.late_wager", top=top)
    return Message("engine.falls" if rules.repeats else "engine.must_rise", value=value, top=top)


def _typed_expedition(design: DeckDesign, words: Sequence[str]) -> tuple[int, ...]:
    """The values of an expedition that someone typed.

    Raises `PrintplayError` for a word that is no card, and `IllegalMove` for cards that could not
    have been played in this order.
    """
    cards = []
    for word in re.findall(r"[^\s,،]+", " ".join(words)):
        if (card := card_from(word)) is None:
            raise PrintplayError("engine.not_a_card", word=word)
        cards.append(card)
    suits = list(dict.fromkeys(card.suit for card in cards if card.suit))
    if len(suits) > 1:
        raise IllegalMove("engine.mixed_suits", suits=[suit_name(suit) for suit in suits])
    if suits and suits[0] not in (suit.key for suit in design.deck.suits):
        raise IllegalMove("engine.no_such_suit", suit=suit_name(suits[0]))
    values = tuple(card.value for card in cards)
    printed = Counter(design.deck.values) + Counter({WAGER: design.most_wagers})
    for value, count in Counter(values).items():
        if count > printed[value]:
            shown = Message("engine.wager") if value == WAGER else value
            key = "engine.too_many" if printed[value] else "engine.no_such_value"
            raise IllegalMove(key, value=shown, count=count, printed=printed[value])
    for top, value in pairwise(values):
        if not design.rules.follows(top, value):
            raise IllegalMove(out_of_order(design.rules, top, value))
    return values


def worked_score(design: DeckDesign, words: Sequence[str], opening: Callable[[Breakdown], Message]) -> Score:
    """Of an expedition that someone typed. After the `opening`, steps that change nothing are left out."""
    if not (values := _typed_expedition(design, words)):
        return Score(0, (Message("engine.not_started"),))
    parts = design.rules.breakdown(values)
    figures = {"base": parts.sum - parts.cost, "product": parts.total - parts.bonus, "total": parts.total}
    steps = [opening(parts)]
    if parts.wagers:
        steps.append(
            Message("engine.multiplied", wagers=parts.wagers, multiplier=parts.multiplier, **figures)
        )
    if parts.bonus:
        earned_by = Message(f"{design.game}.bonus", cards=design.rules.bonus_cards)
        steps.append(Message("engine.bonus", earned_by=earned_by, bonus=parts.bonus, **figures))
    return Score(parts.total, tuple(steps))


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats with the highest score."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def standing(scores: Sequence[int], finished: bool) -> Message:
    """One line on how a legal game stands."""
    if not finished:
        return Message("engine.unfinished", scores=list(scores))
    winners = [seat + 1 for seat in leaders(scores)]
    return Message("engine.won" if len(winners) == 1 else "engine.tied", winners=winners, scores=list(scores))


def deck_terms(design: DeckDesign, endings: Sequence[str], events: Sequence[str], *more: Tally) -> Terms:
    """Each game names its own `events`, and both count the cards played in each suit."""
    suits = {suit.key: suit_name(suit.key) for suit in design.deck.suits}
    own = {key: Message(f"{design.game}.{key}") for key in events}
    return Terms(
        length="turns",
        length_title=Message(f"{design.game}.turns"),
        score_title=Message(f"{design.game}.score"),
        endings={key: Message(f"engine.{key}") for key in endings},
        tallies=(
            Tally("suits", Message("engine.suits"), suits),
            Tally("events", Message("engine.events"), own),
            *more,
        ),
    )
