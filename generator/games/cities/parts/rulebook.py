"""The rulebook of Lost Cities: its facts, examples that the engine plays out, and figures in mm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from generator.components.colours import NIGHT
from generator.components.edition import FIRM, Edition
from generator.components.rulebook.book import Book
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.components.rulebook.theme import title_strip
from generator.engine.contract import IllegalMove
from generator.games.cities.design import CitiesDesign, standard_design
from generator.games.cities.engine import dealt
from generator.games.cities.engine.round import DECK, PLAYERS, CitiesMove, CitiesRound, Deal, shortage
from generator.games.cities.parts.aid import multipliers
from generator.games.cities.parts.board import medallion
from generator.games.expeditions.art.journeys import arcade
from generator.games.expeditions.rulebook import (
    CARD,
    LONGEST_SHOWN,
    Tableau,
    TurnPanel,
    card_name,
    deck_book,
    empty_place,
    first_turns,
    tableau_figure,
    tableau_of,
)
from generator.games.expeditions.small_cards import (
    GAP,
    OVERLAP,
    card_size,
    show_card,
    show_expedition,
    show_pile,
    turned_card,
)
from generator.games.expeditions.suits import WAGER, Card, Suit, spread
from generator.geometry.plane import Rect
from generator.scene.nodes import Node, Shape
from generator.scene.palette import deepened, field, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Align

#: The rules that the book compares with those of the published game.
_COMPARED = (
    "start_card",
    "hand_size",
    "draw_from_discards",
    "redraw",
    "round_end",
    "expedition_cost",
    "wagers",
    "bonus",
    "bonus_cards",
    "hand_penalty",
)
_SEED = 4
_CARDS_LEFT_IN_HAND = 3
_HAND_CARD, _MOST_HELD = (9.0, 12.6), 12


class ExampleTurn(NamedTuple):
    """A play, and then a draw of a card that is too low to follow it."""

    played: Card
    drawn: Card
    #: The card drawn in its place, if the rules allow that.
    redrawn: Card | None


class FirstTurn(NamedTuple):
    seat: int
    card: Card
    #: The expedition that the card then ends, or nothing if it was discarded.
    expedition: tuple[int, ...]
    #: The discard that was drawn, if the draw was not from the deck.
    taken: Card | None


def book(edition: Edition[CitiesDesign]) -> Book:
    design = edition.design
    round_ = (
        None if shortage(design) else CitiesRound(design, dealt(design, design.deck.cards, 0, Random(_SEED)))
    )
    made = deck_book(edition, cover, _rule_facts(edition)).with_examples(
        first_turns=(first_turns_example(design), first_turns_figure),
        setup=(round_, setup_figure),
        turn=(turn_example(design), turn_figure),
        tableau=(tableau_example(design), partial(tableau_figure, "rules_sum")),
    )
    # The usual tagline may name the game, as the Persian one does.
    is_usual = made.facts["keeps_title"] or "rules_tagline" in design.text.get(edition.lang, {})
    return made if is_usual else made._replace(tagline="rules_tagline_retitled")


def _rule_facts(edition: Edition[CitiesDesign]) -> dict[str, object]:
    design = edition.design
    rules, deck, classic = design.rules, design.deck, standard_design().presets["classic"]
    other = replace(rules, wagers="add" if rules.wagers == "double" else "double")
    return {
        "players": PLAYERS,
        "rounds": rules.rounds,
        "hand": rules.hand_size,
        "left": max(0, len(deck.cards) - PLAYERS * rules.hand_size - rules.start_card),
        "cost": rules.expedition_cost,
        "bonus": design.possible_bonus,
        "penalty": rules.hand_penalty,
        "suit_sum": sum(deck.numbers),
        "multipliers": [rules.multiplier(wagers) for wagers in range(deck.wagers + 1)],
        "times": multipliers(edition),
        "other_wagers": other.wagers,
        "other_multipliers": multipliers(edition.varied(replace(design, rules=other))),
        "can_shorten": not shortage(replace(design, deck=replace(deck, suits=deck.suits[1:]))),
        "has_published_deck": design.has_published_deck,
        "classic_changes": {
            rule: getattr(classic, rule)
            for rule in _COMPARED
            if getattr(rules, rule) != getattr(classic, rule)
        },
    }


def first_turns_example(design: CitiesDesign) -> list[FirstTurn]:
    """One player starts an expedition and adds to it. The other discards, and then starts one too."""
    deck, rules = design.deck, design.rules
    ours, spare, theirs = (deck.suits[place % len(deck.suits)].key for place in (-1, 1, 0))
    low, middle = (spread(deck.numbers, 1, along)[0] for along in (0.1, 0.3))
    moves = [
        CitiesMove(Card(ours, WAGER if deck.wagers else low), True, DECK),
        CitiesMove(Card(spare, low), False, DECK),
        CitiesMove(
            Card(ours, low if deck.wagers else middle), True, spare if rules.draw_from_discards else DECK
        ),
        CitiesMove(Card(theirs, middle), True, DECK),
    ]
    cards = [move.card for move in moves]
    rest, others = list((Counter(deck.cards) - Counter(cards)).elements()), rules.hand_size - 2
    if others < 0 or len(rest) + len(cards) > len(deck.cards):
        return []
    hands = [*cards[::2], *rest[:others]], [*cards[1::2], *rest[others : 2 * others]]
    if len(pile := rest[2 * others :]) <= len(moves):
        return []
    round_, turns = CitiesRound(design, Deal(0, hands, pile)), []
    for move in moves:
        seat = round_.seat
        try:
            round_.make(move)
        except IllegalMove:
            # The deck has too few different numbers for such a start.
            return []
        laid = tuple(round_.table.expeditions[seat][move.card.suit]) if move.played else ()
        turns.append(
            FirstTurn(seat, move.card, laid, None if move.source == DECK else round_.hands[seat][-1])
        )
    return turns


def turn_example(design: CitiesDesign) -> ExampleTurn | None:
    suits, numbers = design.deck.suits, design.deck.numbers
    suit, size = suits[1 % len(suits)].key, design.rules.hand_size
    staged = [Card(suit, value) for value in spread(numbers, 2, 0.15, 0.5)]
    staged.append(Card(suits[-1].key, numbers[-1]))
    rest = list((Counter(design.deck.cards) - Counter(staged)).elements())
    if len(set(staged)) < 3 or len(rest) < 2 * size:
        return None
    drawn, played, spare = staged
    hands = [played, *rest[: size - 1]], rest[size - 1 : 2 * size - 1]
    start = rest[2 * size - 1 :][: design.rules.start_card]
    round_ = CitiesRound(design, Deal(0, hands, [*start, drawn, spare, *rest[2 * size - 1 + len(start) :]]))
    round_.lay(played, played=True)
    round_.draw(DECK)
    if round_.bar_to_redraw():
        return ExampleTurn(played, drawn, None)
    round_.redraw()
    return ExampleTurn(played, drawn, round_.hands[0][-1])


def tableau_example(design: CitiesDesign) -> Tableau:
    """A long expedition, a short one, a wager that falls short, and a wager alone."""
    deck, rules = design.deck, design.rules
    numbers = deck.numbers
    one, two = ((WAGER,) * min(count, deck.wagers) for count in (1, 2))
    columns = (
        two + spread(numbers, max(1, min(rules.bonus_cards, LONGEST_SHOWN) - len(two))),
        spread(numbers, 3, 0.4, 1),
        one + spread(numbers, 3, 0.1, 0.6),
        one,
    )
    # A round that ends on a draw leaves a full hand.
    in_hand = rules.hand_size if rules.round_end == "last-draw" else min(_CARDS_LEFT_IN_HAND, rules.hand_size)
    return tableau_of(design, columns, in_hand, -rules.hand_penalty)


def cover(edition: Edition[CitiesDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """An arcade, over the title."""
    suits, unit = edition.design.deck.suits, band.height / 90
    if low := title_strip(band):
        title, art = low
        return arcade(edition, suits, art.cut_bottom(4.4)[1], badge=3.4), title, "start"
    art, title = band.inset(5 * unit, 4.5 * unit).cut_top(46.5 * unit, 8 * unit)
    return arcade(edition, suits, art, badge=3.9 * unit), title, "centre"


def first_turns_figure(turns: Sequence[FirstTurn], sketch: Sketch[CitiesDesign]) -> None:
    edition, locale, panels = sketch.edition, sketch.edition.locales[0], []
    for turn in turns:
        laid = "rules_first_extend" if len(turn.expedition) > 1 else "rules_first_start"
        card, taken = card_name(edition, turn.card), turn.taken and card_name(edition, turn.taken)
        action = locale.say(laid if turn.expedition else "rules_first_discard", card=card)
        draw = locale.say("rules_first_take", card=taken) if taken else locale.say("rules_first_draw")
        player = edition.say("rules_opponent" if turn.seat else "rules_you")
        panels.append(TurnPanel(player, partial(_first_turn, turn, sketch), [action, draw]))
    first_turns(sketch, panels)


def _first_turn(turn: FirstTurn, sketch: Sketch[CitiesDesign], box: Rect) -> None:
    """The card where it was laid, and the card that is drawn."""
    own, other = box.columns((3, 2), 1)
    # The card that is played leads the picture, so it is as large as its column allows.
    height = box.height - OVERLAP * (len(turn.expedition) - 1) if turn.expedition else CARD[1]
    width = min(own.width, height * CARD[0] / CARD[1])
    laid = Rect.around(*own.centre, round(width, 1), round(width * CARD[1] / CARD[0], 1))
    if turn.expedition:
        show_expedition(
            sketch, turn.card.suit, turn.expedition, laid.moved(0, (1 - len(turn.expedition)) * OVERLAP / 2)
        )
    else:
        _on_the_board(turn.card, sketch, laid)
    drawn = Rect.around(*other.centre, *_HAND_CARD)
    if turn.taken:
        _on_the_board(turn.taken, sketch, drawn)
    else:
        show_pile(sketch, drawn.moved(0, -3.4), depth=3)
        sketch.arrow((drawn.centre[0], drawn.bottom - 1.8), (drawn.centre[0], drawn.bottom + 3.6))


def _on_the_board(card: Card, sketch: Sketch[CitiesDesign], rect: Rect) -> None:
    board = rectangle(sketch.box(rect).inset(-1.5, -2.4), 1.2)
    colour = sketch.edition.design.deck.suit(card.suit).color
    sketch.nodes.append(Shape(board, field(colour), mark(NIGHT), FIRM))
    sketch.nodes.append(turned_card(sketch.edition, card, sketch.box(rect), 5))


def setup_figure(round_: CitiesRound, sketch: Sketch[CitiesDesign]) -> None:
    say, suits = sketch.edition.say, sketch.edition.design.deck.suits
    width, height = card_size(sketch.width - 6.5, len(suits) + 1, 1.0)
    span = len(suits) * (width + 1.0) + 1.0
    left = (sketch.width - span - width - 4) / 2
    y = _hand(sketch, len(round_.hands[1]), Rect(left, 0, span, 0), "rules_their_hand")
    y = _side(sketch, Rect(left, y + 2, span, 10), "rules_their_side")
    board = Rect(left, y + 1.5, span, height + 9)
    sketch.nodes.append(sketch.edition.panel(rectangle(sketch.box(board), 1.2), field(NIGHT), mark(NIGHT)))
    areas = list(zip(suits, board.inset(1.0, 4.5).columns(len(suits), 1.0), strict=True))
    for suit, area in areas:
        _discard_area(sketch, suit, area)
    for suit, area in areas:
        for card in round_.table.discards[suit.key]:
            sketch.nodes.append(turned_card(sketch.edition, card, sketch.box(area), 6))
    pile = Rect(board.right + 3, board.y + 4.5, width, height)
    show_pile(sketch, pile, depth=4)
    name = Rect(pile.x - 2, pile.bottom + 1.5, width + 3, 2 * LABEL_LINE)
    sketch.label(say("rules_draw_pile"), name, valign="top")
    y = _side(sketch, Rect(left, board.bottom + 1.5, span, 10), "rules_your_side")
    _hand(sketch, len(round_.hands[0]), Rect(left, y + 2, span, 0), "rules_your_hand")


def _hand(sketch: Sketch[CitiesDesign], count: int, strip: Rect, key: str) -> float:
    (width, height), shown = _HAND_CARD, min(count, _MOST_HELD)
    cards, name = strip._replace(height=height).cut_side(0.64 * strip.width, 2)
    step = min(0.6 * width, (cards.width - width) / max(1, shown - 1))
    for place in range(shown):
        show_pile(sketch, Rect(cards.right - width - step * (shown - 1 - place), strip.y, width, height))
    sketch.label(sketch.edition.say(key), name._replace(width=sketch.width - name.x), "start")
    return cards.bottom


def _side(sketch: Sketch[CitiesDesign], rect: Rect, key: str) -> float:
    empty_place(sketch, rect)
    sketch.label(sketch.edition.say(key), rect.inset(1))
    return rect.bottom


def _discard_area(sketch: Sketch[CitiesDesign], suit: Suit, area: Rect) -> None:
    edition, slot = sketch.edition, sketch.box(area)
    carpet = rectangle(slot.inset(0, -3.5), 0.8)
    sketch.nodes.append(edition.panel(carpet, field(suit.color), mark(deepened(suit.color, ratio=3))))
    sketch.nodes += medallion(edition, suit, slot.centre, 0.4 * slot.width)


def turn_figure(turn: ExampleTurn, sketch: Sketch[CitiesDesign]) -> None:
    steps = [("rules_step_play", turn.played), ("rules_step_draw", turn.drawn)]
    if turn.redrawn:
        steps[1:] = [("rules_step_discard", turn.drawn), ("rules_step_redraw", turn.redrawn)]
    gap = 7 * GAP
    width, height = card_size(sketch.width - gap, len(steps), gap)
    for number, rect in enumerate(sketch.row(len(steps), width, gap, 0, height)):
        key, card = steps[number]
        show_card(sketch, card, rect)
        box = Rect(rect.x, height + 1.2, width, 1.7 * LABEL_LINE).inset(0.5 - gap / 2, 0)
        sketch.label(sketch.edition.say(key), box, valign="top", style=sketch.bold())
        if number:
            sketch.arrow((rect.x - gap + 2, height / 2), (rect.x - 2, height / 2))
