"""The title band and the figures of the Lost Cities rulebook. Lengths are in mm."""

from collections.abc import Sequence
from functools import partial

from generator.components.colours import NIGHT
from generator.components.edition import FIRM, Edition
from generator.components.rulebook.headers import title_strip
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import Round
from generator.games.cities.engine.scoring import breakdown
from generator.games.cities.parts.board import medallion
from generator.games.cities.parts.rulebook_examples import FirstTurn, Tableau, Turn
from generator.games.expeditions.arcade import arcade
from generator.games.expeditions.first_turns import CARD, Panel, first_turns
from generator.games.expeditions.pack import GAP, OVERLAP, Pack, card_size, turned_card
from generator.games.expeditions.rulebook_examples import card_name
from generator.games.expeditions.rulebook_figures import ScoreRow, closing_rows, empty_place, tableau_figure
from generator.games.expeditions.suits import Card, Suit
from generator.geometry.plane import Rect
from generator.scene.nodes import Node, Shape
from generator.scene.palette import deepened, field, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Align

_HAND_CARD, _MOST_HELD = (9.0, 12.6), 12


def cover(edition: Edition[CitiesDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """An arcade, over the title."""
    suits, unit = edition.design.deck.suits, band.height / 90
    if low := title_strip(band):
        title, art = low
        return arcade(edition, suits, art.cut_bottom(4.4)[1], badge=3.4), title, "start"
    art, title = band.inset(5 * unit, 4.5 * unit).cut_top(46.5 * unit, 8 * unit)
    return arcade(edition, suits, art, badge=3.9 * unit), title, "centre"


def first_turns_figure(pack: Pack, turns: Sequence[FirstTurn], sketch: Sketch[CitiesDesign]) -> None:
    edition, locale, panels = sketch.edition, sketch.edition.locales[0], []
    for turn in turns:
        laid = "rules_first_extend" if len(turn.expedition) > 1 else "rules_first_start"
        sentences = [
            locale.say(
                laid if turn.expedition else "rules_first_discard",
                card=card_name(edition, pack.deck, turn.card),
            ),
            locale.say("rules_first_take", card=card_name(edition, pack.deck, turn.taken))
            if turn.taken
            else locale.say("rules_first_draw"),
        ]
        player = edition.say("rules_opponent" if turn.seat else "rules_you")
        panels.append(Panel(player, partial(_first_turn, pack, turn, sketch), sentences))
    first_turns(sketch, panels)


def _first_turn(pack: Pack, turn: FirstTurn, sketch: Sketch[CitiesDesign], box: Rect) -> None:
    """The card where it was laid, and the card that is drawn."""
    own, other = box.columns((3, 2), 1)
    # The card that is played leads the picture, so it is as large as its column allows.
    height = box.height - OVERLAP * (len(turn.expedition) - 1) if turn.expedition else CARD[1]
    width = min(own.width, height * CARD[0] / CARD[1])
    laid = Rect.around(*own.centre, round(width, 1), round(width * CARD[1] / CARD[0], 1))
    if turn.expedition:
        pack.column(
            sketch, turn.card.suit, turn.expedition, laid.moved(0, (1 - len(turn.expedition)) * OVERLAP / 2)
        )
    else:
        _on_the_board(pack, turn.card, sketch, laid)
    drawn = Rect.around(*other.centre, *_HAND_CARD)
    if turn.taken:
        _on_the_board(pack, turn.taken, sketch, drawn)
    else:
        pack.face_down(sketch, drawn.moved(0, -3.4), depth=3)
        sketch.arrow((drawn.centre[0], drawn.bottom - 1.8), (drawn.centre[0], drawn.bottom + 3.6))


def _on_the_board(pack: Pack, card: Card, sketch: Sketch[CitiesDesign], rect: Rect) -> None:
    board = rectangle(sketch.box(rect).inset(-1.5, -2.4), 1.2)
    colour = pack.deck.suit(card.suit).color
    sketch.nodes.append(Shape(board, field(colour), mark(NIGHT), FIRM))
    sketch.nodes.append(turned_card(pack, sketch.edition, card, sketch.box(rect), 5))


def setup_figure(pack: Pack, round_: Round, sketch: Sketch[CitiesDesign]) -> None:
    say, suits = sketch.edition.say, pack.deck.suits
    width, height = card_size(sketch.width - 6.5, len(suits) + 1, 1.0)
    span = len(suits) * (width + 1.0) + 1.0
    left = (sketch.width - span - width - 4) / 2
    y = _hand(pack, sketch, len(round_.hands[1]), Rect(left, 0, span, 0), "rules_their_hand")
    y = _side(sketch, Rect(left, y + 2, span, 10), "rules_their_side")
    board = Rect(left, y + 1.5, span, height + 9)
    sketch.nodes.append(sketch.edition.panel(rectangle(sketch.box(board), 1.2), field(NIGHT), mark(NIGHT)))
    areas = list(zip(suits, board.inset(1.0, 4.5).columns(len(suits), 1.0), strict=True))
    for suit, area in areas:
        _discard_area(sketch, suit, area)
    for suit, area in areas:
        for card in round_.table.discards[suit.key]:
            sketch.nodes.append(turned_card(pack, sketch.edition, card, sketch.box(area), 6))
    pile = Rect(board.right + 3, board.y + 4.5, width, height)
    pack.face_down(sketch, pile, depth=4)
    name = Rect(pile.x - 2, pile.bottom + 1.5, width + 3, 2 * LABEL_LINE)
    sketch.label(say("rules_draw_pile"), name, valign="top")
    y = _side(sketch, Rect(left, board.bottom + 1.5, span, 10), "rules_your_side")
    _hand(pack, sketch, len(round_.hands[0]), Rect(left, y + 2, span, 0), "rules_your_hand")


def _hand(pack: Pack, sketch: Sketch[CitiesDesign], count: int, strip: Rect, key: str) -> float:
    (width, height), shown = _HAND_CARD, min(count, _MOST_HELD)
    cards, name = strip._replace(height=height).cut_side(0.64 * strip.width, 2)
    step = min(0.6 * width, (cards.width - width) / max(1, shown - 1))
    for place in range(shown):
        pack.face_down(sketch, Rect(cards.right - width - step * (shown - 1 - place), strip.y, width, height))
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


def turn_figure(pack: Pack, turn: Turn, sketch: Sketch[CitiesDesign]) -> None:
    steps = [("rules_step_play", turn.played), ("rules_step_draw", turn.drawn)]
    if turn.redrawn:
        steps[1:] = [("rules_step_discard", turn.drawn), ("rules_step_redraw", turn.redrawn)]
    gap = 7 * GAP
    width, height = card_size(sketch.width - gap, len(steps), gap)
    for number, rect in enumerate(sketch.row(len(steps), width, gap, 0, height)):
        key, card = steps[number]
        pack.show(sketch, card, rect)
        box = Rect(rect.x, height + 1.2, width, 1.7 * LABEL_LINE).inset(0.5 - gap / 2, 0)
        sketch.label(sketch.edition.say(key), box, valign="top", style=sketch.bold())
        if number:
            sketch.arrow((rect.x - gap + 2, height / 2), (rect.x - 2, height / 2))


def scored_figure(pack: Pack, tableau: Tableau, sketch: Sketch[CitiesDesign]) -> None:
    rules, number = sketch.edition.design.rules, sketch.edition.number
    scores = [breakdown(rules, values) for _, values in tableau.expeditions]
    rows: list[ScoreRow] = [
        ("rules_sum", [number(score.sum) for score in scores]),
        ("rules_cost", [number(score.sum - score.cost) if score.cost else None for score in scores]),
        *closing_rows(sketch.edition, scores, pack.deck.wagers > 0),
    ]
    tableau_figure(pack, tableau.expeditions, rows, sketch)
