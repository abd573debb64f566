"""The expansion's two-sided card. Its arrows show the table from above, so no language mirrors them."""

from functools import partial

from generator.components.parts import OVERRUN, SAFE, Piece, Stack
from generator.games.shields.parts.art.cover import night_sky
from generator.games.shields.parts.colours import GLOW, NAVY_FIELD, TEAL_FIELD
from generator.games.shields.parts.icons import arrow_arc, job_icon
from generator.games.shields.parts.panels import ShieldsEdition
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK, field, on_field
from generator.scene.paths import arc, circle, closed, polar, rectangle
from generator.scene.typeset import Style

_SEATS = 4
_AMBER, _RUST = on_field("#ffc46b"), field("#a8401f")


def direction(edition: ShieldsEdition) -> Stack:
    front, back = (partial(_face, edition, way) for way in ("left", "right"))
    return Stack(edition.options.card, [Piece("direction", front, back)])


def _face(edition: ShieldsEdition, way: str) -> Face:
    card = Rect(0, 0, *edition.options.card)
    accent = GLOW if way == "left" else _AMBER
    nodes: list[Node] = [Shape(rectangle(card.inset(-OVERRUN)), NAVY_FIELD)]
    sky = night_sky(card.inset(SAFE), edition.line_art, card.rows(3)[2])
    nodes.append(Group(sky, clip=rectangle(card.inset(SAFE), 2.5)))
    nodes.append(Shape(rectangle(card.inset(SAFE), 2.5), None, accent, 0.45))
    inner = card.inset(SAFE + 0.035 * card.width)
    lines = len(edition.locales)
    title, rest = inner.cut_top(inner.height * (0.1 + 0.07 * lines), 1)
    note, table = rest.cut_bottom(inner.height * (0.08 + 0.09 * lines), 1)
    size = card.width / 63
    nodes += [
        edition.write(
            edition.say(f"direction_{way}"),
            title,
            Style(22 * size, "display", ON_DARK, leading=0.85),
            "centre",
            smallest=8,
        ),
        Group(_table(way), at(*table.centre, max(1.0, min(table.size) / 2)), role=Role.ICON),
        edition.write(
            edition.say(f"direction_{way}_note"),
            note,
            Style(max(7, 9 * size), colour=accent, leading=0.9),
            "centre",
            smallest=6,
        ),
    ]
    return Face(card.size, nodes)


def _table(way: str) -> list[Node]:
    """Players round a table of radius about 1. The player to one's left is the next one clockwise."""
    accent, sign = (GLOW, 1) if way == "left" else (_AMBER, -1)
    nodes: list[Node] = [
        Shape(circle(0, 0, 0.47), TEAL_FIELD if way == "left" else _RUST, accent, 0.025),
        Use(job_icon("attack", ON_DARK), at(0, 0, 0.68)),
    ]
    for seat in range(_SEATS):
        angle = 360 * seat / _SEATS
        x, y = polar(0.78, angle)
        nodes += [Shape(circle(x, y - 0.075, 0.075) + closed(arc(x, y + 0.16, 0.14, 180, 360)), ON_DARK)]
        nodes += arrow_arc(0.78, angle + sign * 21, angle + sign * 60, 0.085, accent)
    return nodes
