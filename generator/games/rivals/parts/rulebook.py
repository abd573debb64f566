"""The rulebook of Rivals: its facts, examples that the engine plays out, and figures in mm."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from generator.components.colours import GOLD, NIGHT
from generator.components.edition import FINE, HAIRLINE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.rulebook.book import Book
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.components.rulebook.theme import title_strip
from generator.engine.contract import IllegalMove
from generator.games.expeditions.rulebook import (
    CARD,
    LONGEST_SHOWN,
    Tableau,
    TurnPanel,
    card_name,
    deck_book,
    empty_place,
    first_turns,
    ranges,
    tableau_figure,
    tableau_of,
)
from generator.games.expeditions.small_cards import GAP, card_size, fan, show_card, show_expedition, show_pile
from generator.games.expeditions.suits import WAGER, Card, spread
from generator.games.rivals.design import RivalsDesign
from generator.games.rivals.engine import dealt_wagers
from generator.games.rivals.engine.table import PLAYER_COUNTS, RivalsTable, pile_sizes, shortage
from generator.games.rivals.parts.coins import DIAMETER, drachm
from generator.geometry.plane import Point, Rect, at, box_of
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.palette import PAPER, deepened, field, mark, mix, on_field
from generator.scene.paths import circle, rectangle
from generator.scene.typeset import Align, Style
from generator.text.locale import Phrase

_SEED = 2
#: By the number of players: from the auctioneer on, with `None` for a pass.
_BIDS = {2: (1, 2, 3, 4, None), 3: (1, 2, None, 3, 5, None)}
_FIRST_BIDS = {2: (1, 2, None), 3: (1, 2, None, None)}
_COINS_LEFT = 5
_COINS_PAID = 23
#: In mm at full size. Any smaller, and the coin's finest lines would not print.
_TITLE_COIN = 21.0
_MOST_PILES_SHOWN = 4
#: The width of the place where the later piles wait.
_LATER_PILES = 26.0
_COIN_SHADE = mix(GOLD, NIGHT, 0.45)


class Share(NamedTuple):
    """Coins that are shared among the players."""

    coins: int
    players: int
    each: int
    left: int


class WorkedAuction(NamedTuple):
    #: Each seat that speaks, with its bid.
    bids: Sequence[tuple[int, int | None]]
    display: Sequence[Card]
    taken: Sequence[Card]
    removed: Card | None
    winner: int
    price: int
    #: The seat whose turn follows.
    next: int


class FirstTurns(NamedTuple):
    """Two cards are revealed, and then auctioned."""

    #: Each seat that reveals, with its card.
    reveals: Sequence[tuple[int, Card]]
    auction: WorkedAuction
    #: The winner's expeditions that took the cards, by suit.
    expeditions: Mapping[str, Sequence[int]]


def book(edition: Edition[RivalsDesign]) -> Book:
    design = edition.design
    made = deck_book(edition, cover, _rule_facts(edition)).with_examples(
        first_turns=(first_turns_example(design), first_turns_figure),
        setup=(new_game(design), setup_figure),
        auction=(auction_example(design), auction_figure),
        tableau=(tableau_example(design), partial(tableau_figure, "rules_footprints_row")),
    )
    foot = emblem("footprint", mark(NIGHT))
    pair = Symbol("footprints", [Use(foot, at(0.27 * side, 0, 0.95, flip=side < 0)) for side in (-1, 1)])
    icons = {"footprint": foot, "footprints": pair, "coin": emblem("coin", mark(deepened(GOLD, ratio=3)))}
    return made._replace(icons={**icons, **made.icons})


def _rule_facts(edition: Edition[RivalsDesign]) -> dict[str, object]:
    design, locale, game = edition.design, edition.locales[0], new_game(edition.design)
    rules, values, counts = design.rules, design.deck.values, player_counts(design)
    return {
        "fewest": counts[0],
        "most": counts[-1],
        "coins": rules.coins,
        "purses": [share(rules.coins, players) for players in counts],
        "payday": game and share(min(_COINS_PAID, rules.coins), game.players),
        "piles": pile_sizes(len(design.deck.cards), rules.piles),
        "has_wagers": design.most_wagers > 0,
        "bonus": design.possible_bonus,
        "footprints": {
            count: ranges(locale, (value for value in values if rules.footprints(value) == count))
            for count in sorted(set(map(rules.footprints, values)))
        },
    }


def share(coins: int, players: int) -> Share:
    return Share(coins, players, *divmod(coins, players))


def player_counts(design: RivalsDesign) -> list[int]:
    """Those that the pieces suffice for, or all if they suffice for none."""
    return [count for count in PLAYER_COUNTS if not shortage(design, count)] or list(PLAYER_COUNTS)


def new_game(design: RivalsDesign) -> RivalsTable | None:
    """For three players if it can be, else for two."""
    players = next((count for count in (3, 2) if not shortage(design, count)), None)
    return RivalsTable(design, dealt_wagers(design, players, Random(_SEED))) if players else None


def first_turns_example(design: RivalsDesign) -> FirstTurns | None:
    if not (game := new_game(design)):
        return None
    # The second bidder wins, and the first card suits a starting wager of theirs.
    own = game.expeditions[3 % game.players]
    suits = sorted(game.suits, key=lambda suit: not own[suit])
    low, middle = (spread(design.deck.values, 1, along)[0] for along in (0.15, 0.5))
    cards, reveals = [Card(suits[0], low), Card(suits[-1], middle)], []
    try:
        for card in cards:
            reveals.append((game.seat, card))
            game.reveal(card)
        auction = _auctioned(game, _FIRST_BIDS[game.players], cards, None)
    except IllegalMove:
        # The design has too few coins or cards for such a start.
        return None
    won = {card.suit: game.expeditions[auction.winner][card.suit] for card in cards}
    if any(len(values) > 2 for values in won.values()):
        return None
    return FirstTurns(reveals, auction, won)


def _auctioned(
    game: RivalsTable, bids: Sequence[int | None], taken: Sequence[Card], removed: Card | None
) -> WorkedAuction:
    """Plays the whole turn."""
    display, auction, spoken = list(game.display), game.open_auction(), []
    for bid in bids:
        spoken.append((auction.bidders[0], bid))
        auction.bid(bid)
    game.buy(auction, taken, removed)
    game.reveal(next(game.unseen.elements(), taken[0]))
    return WorkedAuction(spoken, display, taken, removed, auction.leader, auction.price, game.seat)


def auction_example(design: RivalsDesign) -> WorkedAuction | None:
    game, deck = new_game(design), design.deck
    if not game:
        return None
    first, second, third = (deck.suits[place % len(deck.suits)].key for place in (0, 1, -1))
    low, high = (spread(deck.values, 1, along)[0] for along in (0.15, 0.9))
    wanted = [Card(first, low), Card(second, WAGER), Card(second, low), Card(third, high), Card(first, high)]
    try:
        for card in dict.fromkeys(card for card in wanted if game.unseen[card]):
            game.reveal(card)
        if len(game.display) < 3:
            return None
        game.seat = 0
        return _auctioned(game, _BIDS[game.players], game.display[:-2], game.display[-2])
    except IllegalMove:
        # The design has too few coins or cards for such an auction.
        return None


def tableau_example(design: RivalsDesign) -> Tableau:
    """A long expedition, a short one with a wager, and one without."""
    deck, rules = design.deck, design.rules
    one, two = ((WAGER,) * min(count, design.most_wagers) for count in (1, 2))
    # Without wagers in the deck, a player has only those that were dealt.
    later = one if deck.wagers else ()
    columns = (
        two + spread(deck.values, min(rules.bonus_cards + 1, LONGEST_SHOWN - len(two))),
        later + spread(deck.values, 3, 0.15, 0.85),
        deck.values[:2] + spread(deck.values[2:], 1, 0.7) if deck.values[2:] else deck.values,
    )
    return tableau_of(design, columns, min(_COINS_LEFT, rules.coins), worth=1)


def cover(edition: Edition[RivalsDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """A display of cards in an arc, with the two sides of a coin."""
    if low := title_strip(band):
        title, art = low
        if art.width < 7 * _TITLE_COIN:
            return fan(edition, art), title, "start"
        row = art.inset(_TITLE_COIN - 2, 0)
        return [*fan(edition, row), *_both_sides(edition, art.inset(-3, 0))], title, "start"
    unit = min(band.height / 90, band.width / 184)
    row, title = band.inset(5 * unit, 4 * unit).cut_top(0.52 * band.height, 1.5 * unit)
    nodes = fan(edition, row)
    if title.height >= _TITLE_COIN and title.width >= 7 * _TITLE_COIN:
        return [*nodes, *_both_sides(edition, title)], title.inset(_TITLE_COIN + 4, 0), "centre"
    return nodes, title, "centre"


def _both_sides(edition: Edition[RivalsDesign], box: Rect) -> list[Node]:
    """A coin at each end of `box`."""
    seats = {obverse: box.cut_side(_TITLE_COIN, right=obverse == edition.rtl)[0] for obverse in (False, True)}
    scale = _TITLE_COIN / DIAMETER
    return [Use(drachm(side, edition.line_art), at(*seat.centre, scale)) for side, seat in seats.items()]


def _coin(centre: Point, side: float) -> list[Node]:
    return [
        Shape(circle(*centre, 0.48 * side), field(_COIN_SHADE)),
        Use(emblem("coin", on_field(GOLD)), at(*centre, side)),
    ]


def setup_figure(game: RivalsTable, sketch: Sketch[RivalsDesign]) -> None:
    say, piles = sketch.edition.say, min(game.rules.piles, _MOST_PILES_SHOWN)
    width, height = card_size(sketch.width - 8, 6)
    y = LABEL_LINE + 1.5
    first = _LATER_PILES + 5 if piles > 1 else 4
    show_pile(sketch, Rect(first, y, width, height), 3)
    for pile in range(piles - 1):
        x = (_LATER_PILES - width) / 2 + 0.42 * width * (pile - (piles - 2) / 2)
        show_pile(sketch, Rect(x, y, width, height), 3)
    if piles > 1:
        sketch.label(say("rules_later_piles"), Rect(0, 0, _LATER_PILES, LABEL_LINE))
    sketch.label(say("rules_draw_pile"), Rect(max(0, first - 3.5), 0, width + 7, LABEL_LINE))
    display = Rect.between(first + width + 8, y, sketch.width, y + height)
    sketch.arrow((display.x - 6.5, display.centre[1]), (display.x - 1.2, display.centre[1]))
    empty_place(sketch, display)
    sketch.label(say("rules_display"), display.inset(1))
    seats = Rect(0, display.bottom + 4, sketch.width, LABEL_LINE + height + 13).columns(game.players, GAP)
    for seat, place in enumerate(seats):
        _seat(game, sketch, seat, place, (width, height))


def _seat(game: RivalsTable, sketch: Sketch[RivalsDesign], seat: int, place: Rect, size: Point) -> None:
    edition = sketch.edition
    sketch.nodes.append(Shape(rectangle(sketch.box(place), 1.2), PAPER, mark(NIGHT), HAIRLINE))
    name, rest = place.inset(1, 1.2).cut_top(LABEL_LINE, 0.8)
    sketch.label(edition.say("rules_player", number=seat + 1), name, style=sketch.bold())
    suits = [suit for suit, values in game.expeditions[seat].items() if values]
    step = min(size[0] + 0.6, (rest.width - size[0]) / max(1, len(suits) - 1))
    for number, suit in enumerate(suits):
        x = rest.centre[0] + (number - (len(suits) - 1) / 2) * step - size[0] / 2
        show_card(sketch, Card(suit, WAGER), Rect(x, rest.y, *size))
    _coins(sketch, game.coins[seat], rest.cut_bottom(8)[0])


def _coins(sketch: Sketch[RivalsDesign], count: int, box: Rect) -> None:
    (x, y), side = box.centre, min(5.4, box.width / 2.4)
    sketch.nodes += _coin(sketch.point(x + side / 2 + 0.3, y), side)
    figure = Rect.between(box.x, box.y, x - 0.3, box.bottom)
    sketch.label(sketch.edition.number(count), figure, "end", "ink", Style(13, "display", mark(NIGHT)))


def _bids(
    sketch: Sketch[RivalsDesign], bids: Sequence[tuple[int, int | None]], price: int, places: Sequence[Rect]
) -> None:
    say = sketch.edition.say
    for (seat, bid), place in zip(bids, places, strict=False):
        edge = (mark(sketch.theme.accent), 2.4 * FINE) if bid == price else (mark(NIGHT), HAIRLINE)
        sketch.nodes.append(Shape(rectangle(sketch.box(place), 1.2), PAPER, *edge))
        name, rest = place.inset(0.6, 0.07 * place.height).cut_top(0.32 * place.height)
        sketch.label(say("rules_player", number=seat + 1), name, style=Style(7, colour=mark(NIGHT)))
        if bid:
            _coins(sketch, bid, rest)
        else:
            sketch.label(say("rules_pass"), rest, style=sketch.bold())


def first_turns_figure(turns: FirstTurns, sketch: Sketch[RivalsDesign]) -> None:
    edition, say, auction = sketch.edition, sketch.edition.say, turns.auction

    def player(seat: int) -> list[Phrase]:
        return say("rules_player", number=seat + 1)

    def display(count: int, box: Rect) -> None:
        places = [Rect.around(*half.centre, *CARD) for half in box.inset(1, 0).columns(2)]
        shown = places[-count:]
        if count == 1:
            show_pile(sketch, places[0].moved(-1.5, 0), depth=3)
        empty_place(sketch, box_of([*shown[0].corners(), *shown[-1].corners()]).inset(-1.2))
        for (_, card), place in zip(turns.reveals, shown, strict=False):
            show_card(sketch, card, place)
        if count == 1:
            sketch.arrow((places[0].right - 0.4, box.centre[1]), (places[1].x - 1.5, box.centre[1]))

    def bidding(box: Rect) -> None:
        _bids(sketch, auction.bids, auction.price, box.grid(2, 2, 1))

    def winnings(box: Rect) -> None:
        places = box.inset(2, 0).columns(len(turns.expeditions))
        for (suit, values), place in zip(turns.expeditions.items(), places, strict=True):
            show_expedition(sketch, suit, values, Rect(place.centre[0] - CARD[0] / 2, box.y, *CARD))

    keys = ("rules_first_reveal", "rules_first_reveal_more")
    panels = [
        TurnPanel(player(seat), partial(display, count), say(key, card=card_name(edition, card)))
        for count, (key, (seat, card)) in enumerate(zip(keys, turns.reveals, strict=True), 1)
    ]
    auctioned = say("rules_first_auction", winner=player(auction.winner), count=auction.price)
    panels.append(TurnPanel(player(auction.bids[0][0]), bidding, auctioned))
    panels.append(
        TurnPanel(player(auction.winner), winnings, say("rules_first_win", next=player(auction.next)))
    )
    first_turns(sketch, panels)


def auction_figure(auction: WorkedAuction, sketch: Sketch[RivalsDesign]) -> None:
    say = sketch.edition.say
    strip = Rect(0, 0, sketch.width, 13)
    _bids(sketch, auction.bids, auction.price, strip.columns(len(auction.bids), 1))
    width, height = card_size(sketch.width, len(auction.display))
    places = sketch.row(len(auction.display), width, GAP, strip.bottom + 3.5, height)
    for card, place in zip(auction.display, places, strict=True):
        show_card(sketch, card, place)
        fate = "taken" if card in auction.taken else "removed" if card == auction.removed else "stays"
        if fate != "stays":
            sketch.verdict(fate == "taken", place.centre[0], place.bottom)
        sketch.label(say(f"rules_{fate}"), Rect(place.x, place.bottom + 3.2, width, LABEL_LINE))
