"""The title band and the figures of the Lost Cities rulebook. Lengths are in mm."""

from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import FINE, FIRM, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.rulebook.sketch import LABEL_LINE, Sketch
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import Round
from generator.games.cities.engine.scoring import breakdown
from generator.games.cities.parts.rulebook_examples import Tableau, Turn
from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.rulebook_examples import spread
from generator.games.expeditions.rulebook_figures import (
    GAP,
    Pack,
    ScoreRow,
    card_size,
    empty_place,
    tableau_figure,
    turned_card,
)
from generator.games.expeditions.suits import Card, Suit
from generator.geometry.plane import Rect, Transform, at
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.palette import deepened, field, legible_on, mark, on_field
from generator.scene.paths import Path, circle, rectangle, trace
from generator.scene.typeset import Align

#: A Persian arch over a square of side 1, its point at the top.
_ARCH = trace("M 0 0.56 C 0 0.24 0.34 0.2 0.5 0 C 0.66 0.2 1 0.24 1 0.56 L 1 1 L 0 1 Z")
_NEARNESS = 0.85
_HAND_CARD, _MOST_HELD = (9.0, 12.6), 12


def cover(edition: Edition[CitiesDesign], band: Rect) -> tuple[list[Node], Rect, Align]:
    """An arcade, with one lost place seen through each arch."""
    suits, unit = edition.design.deck.suits, band.height / 90
    arcade, title = band.inset(5 * unit, 4.5 * unit).cut_top(46.5 * unit, 8 * unit)
    gap = 3 * unit
    span = min(arcade.width, len(suits) * (0.8 * arcade.height + gap))
    bays = Rect.around(*arcade.centre, span, arcade.height).columns(len(suits), gap, edition.rtl)
    nodes = [node for suit, bay in zip(suits, bays, strict=True) for node in _arch(edition, suit, bay, unit)]
    return nodes, title, "centre"


def _arch(edition: Edition[CitiesDesign], suit: Suit, bay: Rect, unit: float) -> list[Node]:
    points = _ARCH.transformed(
        Transform(bay.width, 0, 0, min(0.8 * bay.width, bay.height), bay.x, bay.y)
    ).points
    outline = Path(_ARCH.verbs, [*points[:-2], *bay.corners()[2:]])
    picture = Use(journey(suit, _NEARNESS, bay.size, edition.line_art), at(bay.x, bay.y))
    x, y, radius = bay.centre[0], bay.bottom + 1.8 * unit, 3.9 * unit
    ink = mark(deepened(suit.color)) if edition.line_art else legible_on(suit.color)
    return [
        Group([picture], clip=outline),
        Shape(outline, None, on_field(GOLD), FIRM),
        Shape(circle(x, y, radius), field(suit.color), on_field(GOLD), FIRM),
        Use(emblem(suit.emblem, ink), at(x, y, 1.3 * radius), Role.ICON),
    ]


def suits_figure(pack: Pack, sketch: Sketch[CitiesDesign]) -> None:
    suits, numbers = pack.deck.suits, sorted(set(pack.deck.values))
    width, height = card_size(sketch.width, len(suits))
    values = spread(numbers, len(suits))
    for place, rect in enumerate(sketch.row(len(suits), width, GAP, 0, height)):
        suit = suits[place]
        pack.show(sketch, Card(suit.key, values[place % len(values)]), rect)
        name = sketch.edition.pick(suit.names, f"suits.{suit.key}.name")
        box = Rect(rect.x, height + 1.2, width, 1.7 * LABEL_LINE).inset(-GAP / 4, 0)
        sketch.label(name, box, valign="top", style=sketch.bold(7.5))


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
            # A card is lost against its own suit's area without a broad rim.
            slot = sketch.box(area).inset(0.2)
            rim = rectangle(Rect.around(0, 0, *slot.size).inset(-0.9), 1.4)
            sketch.nodes.append(Shape(rim.transformed(at(*slot.centre, turn=6)), field(IVORY)))
            sketch.nodes.append(turned_card(pack, sketch.edition, card, slot, 6))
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
    outline = rectangle(slot, 0.7)
    picture = Use(journey(suit, 0.7, (round(slot.width, 1), round(slot.height, 1)), edition.line_art))
    sketch.nodes += [
        Group([Group([picture], at(slot.x, slot.y))], clip=outline),
        Shape(outline, None, on_field(GOLD), FINE),
    ]
    for y in (slot.y - 2.25, slot.bottom + 2.25):
        band = Rect.around(slot.centre[0], y, slot.width, 3)
        sketch.nodes += [
            Shape(rectangle(band, 0.6), field(suit.color)),
            Use(emblem(suit.emblem, legible_on(suit.color)), at(*band.centre, 2.4), Role.ICON),
        ]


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
        ("rules_multiplier", [number(s.multiplier, "×") if pack.deck.wagers else None for s in scores]),
        ("rules_multiplied", [number(s.total - s.bonus) if pack.deck.wagers else None for s in scores]),
        ("rules_bonus", [number(score.bonus, "+") if score.bonus else None for score in scores]),
        ("rules_score", [number(score.total) for score in scores]),
    ]
    tableau_figure(pack, tableau.expeditions, [row for row in rows if any(row[1])], sketch)
