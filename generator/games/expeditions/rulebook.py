"""What the books of the two card games share: facts about a deck, examples, and figures in mm."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from generator.components.colours import NIGHT
from generator.components.edition import FIRM, HAIRLINE
from generator.components.ornaments.emblems import emblem
from generator.components.rulebook.book import Book
from generator.components.rulebook.paragraphs import placed
from generator.components.rulebook.sketch import LABEL_LINE, step_badge
from generator.components.rulebook.template import icon
from generator.components.rulebook.theme import EXPEDITIONS, Cover
from generator.design.catalogue import bundled_languages, bundled_messages
from generator.games.expeditions.cards import DeckEdition
from generator.games.expeditions.small_cards import (
    GAP,
    OVERLAP,
    DeckSketch,
    card_size,
    show_card,
    show_expedition,
)
from generator.games.expeditions.suits import WAGER, Card, Deck, DeckDesign, Suit, bundled_suits, spread
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Shape, Use
from generator.scene.palette import PAPER, deepened, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Style, height_of
from generator.text.locale import Locale, Phrase

#: An example's expedition holds no more cards, so that its picture fits a column.
LONGEST_SHOWN = 9
_TABLE_ROW = 5.4
_FOOT, _FOOT_STRIDE = 3.9, 2.3

#: The size of a card in a picture.
CARD = (12.6, 17.6)
_NARROWEST_PANEL, _GAP, _PADDING = 32.0, 1.8, 1.8
_HEAD, _PICTURE, _NARROWEST_WORDS = 4.6, 23.0, 21.0
#: In points.
_WORDS = 8.5


class OrderExample(NamedTuple):
    """An expedition, and cards that are tried on it."""

    suit: Suit
    laid: tuple[int, ...]
    #: Each value, and whether the rules allow it.
    tried: tuple[tuple[int, bool], ...]


class Tableau(NamedTuple):
    """One player's cards at the end."""

    expeditions: Sequence[tuple[str, tuple[int, ...]]]
    #: How many cards are left in hand, or how many coins.
    held: int
    subtotal: int
    total: int


def deck_book(edition: DeckEdition, cover: Cover, facts: Mapping[str, object]) -> Book:
    """With the facts, figures and icons that either game has, besides its own `facts`."""
    deck, facts = edition.design.deck, {**_deck_facts(edition), **facts}
    suits = [*deck.suits, *_spare_suits(deck)]
    icons = {suit.key: emblem(suit.emblem, mark(deepened(suit.color, ratio=3.5))) for suit in suits}
    icons["purse"] = emblem("wager", mark(NIGHT))
    book = Book(EXPEDITIONS, cover, facts, {"suits": _suits_figure}, icons, ["first_turns"])
    return book.with_examples(order=(_order_example(edition.design), _order_figure))


def _order_example(design: DeckDesign) -> OrderExample | None:
    """`None` if there is nothing to try."""
    deck = design.deck
    laid = (WAGER,) * min(1, deck.wagers) + spread(deck.numbers, 2, 0.1, 0.4)
    left = Counter(deck.values + (WAGER,) * deck.wagers) - Counter(laid)
    higher = [value for value in sorted(left) if value > laid[-1]]
    lower = [value for value in sorted(left) if WAGER < value < laid[-1]]
    values = [*higher[:2][-1:], *(v for v in (laid[-1], *lower[-1:], WAGER) if left[v])]
    tried = tuple((value, design.rules.follows(laid[-1], value)) for value in values)
    return OrderExample(deck.suits[0], laid, tried) if tried else None


def tableau_of(design: DeckDesign, columns: Sequence[tuple[int, ...]], held: int, worth: int) -> Tableau:
    """`columns` in as many suits as there are. Each of the things `held` is `worth` so many points."""
    pairs = zip(design.deck.suits[::-1], columns, strict=False)
    expeditions = [(suit.key, values) for suit, values in pairs if values]
    subtotal = design.rules.points(values for _, values in expeditions)
    return Tableau(expeditions, held, subtotal, subtotal + held * worth)


def ranges(locale: Locale, values: Iterable[int]) -> Phrase:
    """Such as `2 to 5, 7 and 9`."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(sorted(set(values))), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        parts += [locale.say("rules_range", low=run[0], high=run[-1])] if len(run) > 2 else run
    return locale.join(parts)


def _place_name(edition: DeckEdition, suit: Suit) -> Phrase:
    return edition.locales[0].pick(suit.names, suit.name_key)


def _colour_name(edition: DeckEdition, suit: Suit) -> Phrase | None:
    """Such as `blue`, unless the design or the ink prints the suit in another colour."""
    usual = any((one.key, one.color) == (suit.key, suit.color) for one in bundled_suits())
    shows = usual and edition.options.ink != "mono"
    return edition.locales[0].say(f"rules_colour_{suit.key}") if shows else None


def _suit_name(edition: DeckEdition, suit: Suit, with_emblem: bool) -> Phrase:
    """An emblem can stand in a rulebook's running text, but not in a figure."""
    name = _colour_name(edition, suit) or _place_name(edition, suit)
    return edition.locales[0].say("rules_suit", emblem=icon(suit.key), name=name) if with_emblem else name


def card_name(edition: DeckEdition, card: Card, with_emblem: bool = False) -> Phrase:
    suit = _suit_name(edition, edition.design.deck.suit(card.suit), with_emblem)
    key = "rules_card_wager" if card.value == WAGER else "rules_card"
    return edition.locales[0].say(key, value=card.value, suit=suit)


def _suit_and_place(edition: DeckEdition, suit: Suit) -> Phrase:
    name = _suit_name(edition, suit, with_emblem=True)
    if not _colour_name(edition, suit):
        return name
    return edition.locales[0].say("rules_suit_place", suit=name, name=_place_name(edition, suit))


def _spare_suits(deck: Deck) -> list[Suit]:
    """The optional last suit, if the design has all the others and has not given its emblem away."""
    *usual, extra = deck.all_suits
    has_usual = [suit.key for suit in deck.suits] == [suit.key for suit in usual]
    return [extra] if has_usual and all(suit.emblem != extra.emblem for suit in deck.suits) else []


def _keeps_title(design: DeckDesign) -> bool:
    """A kit with a name of its own is not mistaken for the other game."""
    titles = {lang: bundled_messages(design.templates, lang)["title"] for lang in bundled_languages()}
    return all(design.text.get(lang, {}).get("title", title) == title for lang, title in titles.items())


def _deck_facts(edition: DeckEdition) -> dict[str, object]:
    design, deck = edition.design, edition.design.deck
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
        "card": partial(card_name, edition, with_emblem=True),
        "rules": design.rules,
        "bonus_cards": design.rules.bonus_cards,
        "keeps_title": _keeps_title(design),
        "cards": len(deck.cards),
        "suits": len(deck.suits),
        "suit_cards": len(deck.values) + deck.wagers,
        "spare_suit": next((_suit_and_place(edition, suit) for suit in _spare_suits(deck)), None),
        "numbers": locale.join(numbers),
        "number_cards": len(deck.suits) * len(deck.values),
        "wagers": deck.wagers,
        "wager_cards": len(deck.suits) * deck.wagers,
    }


def empty_place(sketch: DeckSketch, rect: Rect) -> None:
    """Where cards will lie."""
    outline = rectangle(sketch.box(rect), 1.2)
    sketch.nodes.append(Shape(outline, None, mark(sketch.theme.dark), HAIRLINE, (0.9, 0.9)))


def _footprints(sketch: DeckSketch, count: int, x: float, y: float) -> None:
    foot = emblem("footprint", mark(sketch.theme.dark))
    for step in range(count):
        where = sketch.point(x + (step + 0.5) * _FOOT_STRIDE, y)
        sketch.nodes.append(Use(foot, at(*where, _FOOT, flip=(step % 2 == 0) != sketch.edition.rtl)))


def _suits_figure(sketch: DeckSketch) -> None:
    """A card of each suit, over the names of its colour and its place."""
    suits, numbers = sketch.edition.design.deck.suits, sketch.edition.design.deck.numbers
    width, height = card_size(sketch.width, len(suits))
    values = spread(numbers, len(suits))
    colours = [_colour_name(sketch.edition, suit) for suit in suits]
    for place, rect in enumerate(sketch.row(len(suits), width, GAP, 0, height)):
        suit = suits[place]
        show_card(sketch, Card(suit.key, values[place % len(values)]), rect)
        box = Rect(rect.x, height + 0.8, width, LABEL_LINE).inset(-GAP / 4, 0)
        if colour := colours[place]:
            sketch.label([colour], box, style=sketch.bold())
        box = box.moved(0, LABEL_LINE * any(colours))._replace(height=1.7 * LABEL_LINE)
        style = Style(7.5, colour=mark(sketch.theme.dark), leading=0.85)
        sketch.label([_place_name(sketch.edition, suit)], box, valign="top", style=style)


def _order_figure(order: OrderExample, sketch: DeckSketch) -> None:
    say, count = sketch.edition.say, len(order.tried)
    width, height = card_size(sketch.width - 6, count + 1, 2 * GAP)
    own, others = Rect(0, 0, sketch.width, 0).cut_side(width + 6, 2)
    top = LABEL_LINE + 1.5
    show_expedition(sketch, order.suit.key, order.laid, Rect(own.x + 1, top, width, height))
    sketch.label(say("rules_your_expedition"), own._replace(height=LABEL_LINE), "start", style=sketch.bold())
    sketch.label(say("rules_what_follows"), others._replace(height=LABEL_LINE), style=sketch.bold())
    sketch.arrow((width + 7.5, top + 0.6 * height), (width + 2, top + 0.6 * height))
    for (value, allowed), place in zip(order.tried, others.columns(count), strict=True):
        x = place.centre[0]
        show_card(sketch, Card(order.suit.key, value), Rect(x - width / 2, top, width, height))
        sketch.verdict(allowed, x, top + height)
        reason = ("equal", "higher", "lower")[(value > order.laid[-1]) - (value < order.laid[-1])]
        box = Rect(place.x, top + height + 3.2, place.width, 1.7 * LABEL_LINE).inset(0.4, 0)
        sketch.label(say(f"rules_order_{'wager' if value == WAGER else reason}"), box, valign="top")


def _score_rows(
    edition: DeckEdition, tableau: Tableau, sum_label: str
) -> dict[str, list[list[Phrase] | None]]:
    """By the key of each row's label, a figure or nothing for each expedition. No row is all nothing."""
    number, has_wagers = edition.number, edition.design.most_wagers > 0
    scores = [edition.design.rules.breakdown(values) for _, values in tableau.expeditions]
    rows: dict[str, list[list[Phrase] | None]] = {
        sum_label: [number(score.sum) for score in scores],
        "rules_cost": [number(score.sum - score.cost) if score.cost else None for score in scores],
        "rules_multiplier": [number(score.multiplier, "×") if has_wagers else None for score in scores],
        "rules_multiplied": [number(score.total - score.bonus) if has_wagers else None for score in scores],
        "rules_bonus": [number(score.bonus, "+") if score.bonus else None for score in scores],
        "rules_score": [number(score.total) for score in scores],
    }
    return {label: cells for label, cells in rows.items() if any(cells)}


def tableau_figure(sum_label: str, tableau: Tableau, sketch: DeckSketch) -> None:
    """Expeditions over the steps of their scoring."""
    design, expeditions = sketch.edition.design, tableau.expeditions
    rows = _score_rows(sketch.edition, tableau, sum_label)
    labels, room = Rect(0, 0, sketch.width, 0).cut_side(max(16, 0.22 * sketch.width), 1)
    aside = 2 * _FOOT_STRIDE + 0.6 if any(map(design.rules.footprints, design.deck.values)) else 0
    width, height = card_size(room.width - len(expeditions) * aside, len(expeditions))
    places, y = [], 0.0
    for (suit, values), place in zip(expeditions, room.columns(len(expeditions), GAP), strict=True):
        first = Rect(place.centre[0] - (width + aside) / 2, 0, width, height)
        y = max(y, show_expedition(sketch, suit, values, first) + 2)
        places.append(first)
        # On cards this small the footprints are hard to count, so they are repeated at the side.
        for step, value in enumerate(values):
            _footprints(sketch, design.rules.footprints(value), first.right + 0.6, (step + 0.5) * OVERLAP)
    sketch.nodes.append(Shape(rectangle(Rect(0, y, sketch.width, len(rows) * _TABLE_ROW)), PAPER))
    for number, (key, cells) in enumerate(rows.items(), 1):
        last = number == len(rows)
        sketch.rule(y, FIRM if last else HAIRLINE)
        box = Rect(labels.x + 1.2, y + 0.4, labels.width - 1.2, _TABLE_ROW - 0.8)
        sketch.label(sketch.edition.say(key), box, "start", style=sketch.bold() if last else None)
        style = Style(11, "bold", mark(sketch.theme.accent)) if last else Style(9)
        for cell, place in zip(cells, places, strict=True):
            if cell:
                sketch.label(cell, box._replace(x=place.x, width=place.width), valign="ink", style=style)
        y += _TABLE_ROW


class TurnPanel(NamedTuple):
    player: list[Phrase]
    #: Draws what the player does, in a box.
    picture: Callable[[Rect], None]
    sentences: Sequence[Phrase]


def first_turns(sketch: DeckSketch, panels: Sequence[TurnPanel]) -> None:
    """In one row across a page, or two abreast in a column."""
    edition, theme = sketch.edition, sketch.theme
    across = len(panels) if sketch.width >= len(panels) * (_NARROWEST_PANEL + _GAP) else 2
    style, y = Style(_WORDS, colour=mark(theme.dark), leading=0.88), 0.0
    for first in range(0, len(panels), across):
        row = panels[first : first + across]
        boxes = Rect(0, y, sketch.width, 0).columns(across, _GAP)
        measure = boxes[0].width - 2 * _PADDING
        # A broad panel has its words beside its picture, which makes it lower.
        beside = measure >= _NARROWEST_PANEL + _NARROWEST_WORDS
        measure -= _NARROWEST_PANEL * beside
        texts = [edition.typesetter.lines(edition.paragraphs(one.sentences, style), measure) for one in row]
        depth = max(map(height_of, texts))
        height = _HEAD + 2 * _PADDING + (max(_PICTURE, depth) if beside else _PICTURE + _PADDING + depth)
        for number, (panel, lines, box) in enumerate(zip(row, texts, boxes, strict=False), first + 1):
            frame = box._replace(height=height)
            sketch.nodes.append(Shape(rectangle(sketch.box(frame), 1.2), PAPER, mark(theme.dark), HAIRLINE))
            head, rest = frame.inset(_PADDING, 1.2).cut_top(_HEAD, 1.2)
            badge, name = head.cut_side(_HEAD, 1.4)
            sketch.nodes += step_badge(edition, theme, number, sketch.point(*badge.centre), 0.46 * _HEAD)
            sketch.label(panel.player, name, "start", style=sketch.bold(9))
            picture, words = rest.cut_side(_NARROWEST_PANEL - 1, 1) if beside else rest.cut_top(_PICTURE, 1.2)
            panel.picture(picture._replace(height=_PICTURE))
            sketch.nodes.append(placed(lines, sketch.box(words)._replace(height=height_of(lines))))
        y += height + _GAP
