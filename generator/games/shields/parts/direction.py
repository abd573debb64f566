"""The expansion's two-sided card. Its arrows show the table from above, so no language mirrors them."""

from functools import partial
from typing import NamedTuple

from generator.components.edition import FINE, FIRM
from generator.components.parts import OVERRUN, SAFE, Piece, Stack
from generator.games.shields.parts.art.scenery import ROCKET, SKYLINES
from generator.games.shields.parts.colours import AMBER_HEX, GLOW_HEX, NAVY, NAVY_FIELD, NAVY_HEX
from generator.games.shields.parts.icons import arrow_arc
from generator.games.shields.parts.panels import ShieldsEdition
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK, field, mix, on_field
from generator.scene.paths import circle, polar, rectangle
from generator.scene.typeset import Style


class _Side(NamedTuple):
    """Night or dusk, so that the side that is up shows from across the table."""

    #: 1 is clockwise.
    sign: int
    dark: str
    light: str
    accent: str


_SIDES = {
    "left": _Side(1, NAVY_HEX, "#2a8fc0", GLOW_HEX),
    "right": _Side(-1, "#4a1626", "#d9622b", "#ffd9a0"),
}
#: The city that stands for each player, by its number.
_SEATS = (1, 2, 3, 5)
_RINGS = 7
#: In radii of the table: from its middle to a seat's, and a seat's own radius.
_ORBIT, _SEAT = 0.73, 0.27
_GRASS = field("#4aa56f")


def direction(edition: ShieldsEdition) -> Stack:
    front, back = (partial(_face, edition, way) for way in ("left", "right"))
    return Stack(edition.options.card, [Piece("direction", front, back)])


def _face(edition: ShieldsEdition, way: str) -> Face:
    card = Rect(0, 0, *edition.options.card)
    side, frame = _SIDES[way], rectangle(card.inset(SAFE), 2.5)
    accent = on_field(side.accent)
    inner = card.inset(SAFE + 0.035 * card.width)
    lines = len(edition.locales)
    title, rest = inner.cut_top(inner.height * (0.1 + 0.07 * lines), 1)
    note, table = rest.cut_bottom(inner.height * (0.08 + 0.09 * lines), 1)
    size = card.width / 63
    radius = max(1.0, min(table.size) / 2)
    # The glow ends before the words begin.
    shades = [field(mix(side.dark, side.light, (ring + 1) / _RINGS)) for ring in range(_RINGS)]
    rings = [Shape(circle(*table.centre, radius * (1.08 - 0.125 * n)), hue) for n, hue in enumerate(shades)]
    large = Style(22 * size, "display", ON_DARK, leading=0.85)
    small = Style(max(7, 9 * size), colour=accent, leading=0.9)
    nodes: list[Node] = [
        Shape(rectangle(card.inset(-OVERRUN)), NAVY_FIELD),
        Shape(frame, field(side.dark)),
        Group([] if edition.line_art else rings, clip=frame),
        Shape(frame, None, accent, 0.45),
        edition.write(edition.say(f"direction_{way}"), title, large, "centre", smallest=8),
        Group(_table(side, radius, edition.line_art), at(*table.centre), role=Role.ICON),
        edition.write(edition.say(f"direction_{way}_note"), note, small, "centre", smallest=6),
    ]
    return Face(card.size, nodes)


def _table(side: _Side, radius: float, line_art: bool) -> list[Node]:
    """A city for each player, round the origin. The player to one's left is the next one clockwise."""
    outline, seat = NAVY if line_art else None, _SEAT * radius
    nodes: list[Node] = [ROCKET.at(0, -0.36 * radius, 0.6 * radius, outline)]
    for place, city in enumerate(_SEATS):
        angle = 360 * place / len(_SEATS)
        x, y = polar(_ORBIT * radius, angle)
        disc, ground = circle(x, y, seat), y + 0.55 * seat
        view: list[Node] = [
            Shape(disc, field(mix(side.light, side.accent, 0.25))),
            Shape(rectangle(Rect(x - seat, ground, 2 * seat, seat)), _GRASS, outline, FINE),
            SKYLINES[city - 1].at(x, ground, 1.6 * seat, outline),
        ]
        nodes += [Group(view, clip=disc), Shape(disc, None, ON_DARK, FIRM)]
        start, end = angle + side.sign * 28, angle + side.sign * 51
        nodes += arrow_arc(_ORBIT * radius, start, end, 0.1 * radius, on_field(AMBER_HEX))
    return nodes
