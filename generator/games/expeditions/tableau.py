"""The table at the end of an expedition game, laid out with the real cards."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.colours import IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, Edition
from generator.components.ornaments.emblems import emblem
from generator.design.model import Design
from generator.games.expeditions.engine import Piles
from generator.games.expeditions.pack import Pack
from generator.games.expeditions.suits import Card
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import GRID, MUTED, deepened, field, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase

_CARD = (23.5, 32.8)
#: How much of a covered card shows, at most, in mm.
_STEP = 8.0
_SEATS_A_PAGE = 2


class Seat(NamedTuple):
    expeditions: Piles
    #: Each expedition's score, by suit.
    scores: dict[str, int]
    #: What else counts, such as coins or cards in hand.
    extras: list[Phrase]
    hand: Sequence[Card]
    total: int


def tableau_faces(
    edition: Edition[Design], pack: Pack, heading: list[Phrase], seats: Sequence[Seat]
) -> list[Face]:
    page = Rect(0, 0, *edition.room())
    head, body = page.cut_top(12, 3)
    title, subtitle = head.columns(2, 2, edition.rtl)
    faces = []
    for first in range(0, max(1, len(seats)), _SEATS_A_PAGE):
        nodes: list[Node] = [
            edition.write(edition.say("title"), title, Style(22, "display", mark(NIGHT))),
            edition.write(heading, subtitle, Style(14, "display", mark(TERRACOTTA)), "end"),
        ]
        for index, box in zip(range(first, len(seats)), body.rows(_SEATS_A_PAGE, 4), strict=False):
            nodes += _seat(edition, pack, index + 1, seats[index], box)
        faces.append(Face(page.size, nodes))
    return faces


def _seat(edition: Edition[Design], pack: Pack, number: int, seat: Seat, box: Rect) -> list[Node]:
    head, body = box.inset(4, 3).cut_top(8, 2)
    name, total = head.columns(2, 2, edition.rtl)
    nodes: list[Node] = [
        Shape(rectangle(box.inset(FINE), 3), field(IVORY), GRID, FINE),
        edition.write(edition.say("player", number=number), name, Style(15, "display", mark(NIGHT))),
        edition.write(
            edition.say("game_total", score=seat.total), total, Style(15, "display", mark(NIGHT)), "end"
        ),
    ]
    *columns, last = body.columns([1] * len(pack.deck.suits) + [1.25], 2, edition.rtl)
    for suit, column in zip(pack.deck.suits, columns, strict=True):
        top, pile = column.cut_top(7, 1.5)
        icon, score = Rect.around(*top.centre, _CARD[0], top.height).cut_side(6, 1, right=edition.rtl)
        nodes.append(
            Use(emblem(suit.emblem, mark(deepened(suit.color, IVORY, 3))), at(*icon.centre, 5.5), Role.ICON)
        )
        nodes.append(edition.write(edition.number(seat.scores[suit.key]), score, Style(12, "bold"), "centre"))
        nodes += _column(edition, pack, seat.expeditions[suit.key], pile)
    top, pile = last.cut_top(7, 1.5)
    nodes.append(edition.write(seat.extras, top, Style(9, colour=MUTED), "centre"))
    return nodes + (_column(edition, pack, seat.hand, pile) if seat.hand else [])


def _column(edition: Edition[Design], pack: Pack, cards: Sequence[Card], box: Rect) -> list[Node]:
    x = box.centre[0] - _CARD[0] / 2
    if not cards:
        return [Shape(rectangle(Rect(x, box.y, *_CARD), 1.5), None, GRID, FINE, (1, 1))]
    step = min(_STEP, (box.height - _CARD[1]) / max(1, len(cards) - 1))
    return [Group([pack.face(edition, card, _CARD)], at(x, box.y + n * step)) for n, card in enumerate(cards)]
