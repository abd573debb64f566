"""Each player's reference card: the turn on one side and the score on the other, or a language a side."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, SMALLEST_TYPE, Edition
from generator.components.parts import OVERRUN, SAFE, Piece, Stack
from generator.design.options import CARDS
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.round import PLAYERS
from generator.games.cities.parts.multipliers import chip_rows, multiplier_chips
from generator.geometry.plane import MM_PER_POINT, Rect, Size
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK, PAPER, field, mark
from generator.scene.paths import circle, line, rectangle, star
from generator.scene.typeset import Style, height_of, ink_height, place
from generator.text.locale import Phrase

#: The full wording is used where it fits at this size, in points.
_COMFORTABLE = 7.5
_SIZE_STEP = 0.25
_BORDER_MM = 2.0


class _Entry(NamedTuple):
    #: `heading`, `step` (numbered), `note`, `sum` or `chips`.
    kind: str
    words: Sequence[Phrase] = ()


def aid(edition: Edition[CitiesDesign]) -> Stack:
    first, second = (edition.alone(locale) for locale in (edition.locales[0], edition.locales[-1]))
    sides = (("turn", "score"),) * 2 if edition.bilingual else (("turn",), ("score",))
    front, back = cache(lambda: _side(first, sides[0])), cache(lambda: _side(second, sides[1]))
    return Stack(_size(edition), [Piece("aid", front, back)] * PLAYERS)


def _size(edition: Edition[CitiesDesign]) -> Size:
    """The deck's size, but no smaller than a mini card, below which the rules cannot be read."""
    (width, height), (short, long) = edition.options.card, CARDS["mini"]
    return (
        (max(width, short), max(height, long)) if width <= height else (max(width, long), max(height, short))
    )


def _entries(edition: Edition[CitiesDesign], topics: Sequence[str], brief: bool) -> list[_Entry]:
    rules, wagers = edition.design.rules, edition.design.deck.wagers
    figures = {
        "cost": rules.expedition_cost,
        "cards": rules.bonus_cards,
        "bonus": edition.number(rules.bonus, "+"),
        "penalty": edition.number(-rules.hand_penalty),
    }
    plan: dict[str, list[tuple[str, str, int]]] = {
        "turn": [
            ("heading", "turn", True),
            ("step", "play", True),
            ("step", "draw_any" if rules.draw_from_discards else "draw_deck", True),
            ("note", "redraw", rules.redraw),
            ("note", "order" if wagers else "rise", True),
            ("heading", "end", not brief),
            ("note", rules.round_end.replace("-", "_"), True),
        ],
        "score": [
            ("heading", "score", True),
            ("sum", "sum" if wagers else "plain_sum", True),
            ("chips", "", wagers),
            ("note", "bonus", rules.bonus),
            ("note", "unstarted", not brief),
            ("note", "hand", rules.hand_penalty),
            ("note", "winner", len(topics) == 1 and not brief),
        ],
    }
    entries = []
    for kind, key, applies in (entry for topic in topics for entry in plan[topic]):
        if applies:
            key = f"aid_{key}_brief" if brief and kind in ("step", "note") else f"aid_{key}"
            entries.append(_Entry(kind, () if kind == "chips" else edition.say(key, **figures)))
    return entries


def _side(edition: Edition[CitiesDesign], topics: Sequence[str]) -> Face:
    card = Rect(0, 0, *_size(edition))
    box = card.inset(max(SAFE + 0.2, min(card.size) / 12 - 0.6))
    largest = max(_COMFORTABLE, min(14.0, round(box.width / 5)))
    for brief, smallest in ((False, _COMFORTABLE), (True, SMALLEST_TYPE)):
        entries = _entries(edition, topics, brief)
        size = largest
        while (spare := box.height - _flow(edition, entries, box, size, 0)[1]) < 0 and size > smallest:
            size -= _SIZE_STEP
        if spare >= 0:
            break
    gap = min(max(0.0, spare) / len(entries), size * MM_PER_POINT)
    return Face(
        card.size,
        [
            Shape(rectangle(card.inset(-OVERRUN)), field(NIGHT)),
            edition.panel(rectangle(card.inset(_BORDER_MM), 2), PAPER, mark(NIGHT)),
            *_flow(edition, entries, box, size, gap)[0],
        ],
    )


def _flow(
    edition: Edition[CitiesDesign], entries: Sequence[_Entry], box: Rect, size: float, gap: float
) -> tuple[list[Node], float]:
    """The entries down `box` with body text of `size` points, and the height that they take."""
    em, nodes, rest, steps = size * MM_PER_POINT, list[Node](), box, 0
    gap += 0.22 * em
    for kind, words in entries:
        if kind == "chips":
            row, rest = rest.cut_top(1.7 * em * chip_rows(edition.design), gap)
            nodes += multiplier_chips(edition, row)
        elif kind == "heading":
            row, rest = rest.cut_top(1.75 * em, gap)
            style = Style(1.3 * size, "display", mark(TERRACOTTA))
            nodes.append(
                edition.write(words, row.cut_bottom(0.3)[1], style, valign="ink", smallest=SMALLEST_TYPE)
            )
            nodes.append(Shape(line((row.x, row.bottom), (row.right, row.bottom)), None, mark(GOLD), FINE))
        else:
            indent, padding = (0.0, 0.25 * em) if kind == "sum" else (max(3.3, 1.6 * em), 0.0)
            style = Style(size, "regular" if kind == "note" else "bold", mark(NIGHT), leading=0.9)
            paragraphs = edition.paragraphs(words, style, "centre" if kind == "sum" else "start")
            lines = edition.typesetter.lines(paragraphs, box.width - indent)
            row, rest = rest.cut_top(max(height_of(lines), ink_height(lines)) + 2 * padding + 0.1 * em, gap)
            margin, column = row.cut_side(indent, right=edition.rtl)
            steps += kind == "step"
            if kind == "sum":
                nodes.append(edition.panel(rectangle(row, 1.2), field(IVORY)))
            else:
                spot = margin.cut_side(0.82 * indent, right=edition.rtl)[0].cut_top(lines[0].height)[0]
                nodes += _marker(edition, spot, steps if kind == "step" else 0, size)
            nodes.append(place(lines, column, "middle", words[0].key))
    return nodes, rest.y - gap - box.y


def _marker(edition: Edition[CitiesDesign], spot: Rect, step: int, size: float) -> list[Node]:
    """A step's number in a disc, or a note's star."""
    radius = spot.width / 2
    if not step:
        return [Shape(star(*spot.centre, 0.55 * radius, 0.3 * radius, 8), mark(GOLD))]
    box = Rect.around(*spot.centre, 1.6 * radius, 1.6 * radius)
    return [
        edition.panel(circle(*spot.centre, radius), field(NIGHT)),
        edition.write(edition.number(step), box, Style(size, "display", ON_DARK), "centre", "ink"),
    ]
