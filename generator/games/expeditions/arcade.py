"""A row of arches, with one lost place seen through each. Lengths are in mm."""

from collections.abc import Sequence

from generator.components.colours import GOLD
from generator.components.edition import FINE, FIRM, Edition
from generator.components.ornaments.emblems import emblem
from generator.design.model import Design
from generator.games.expeditions.art.journeys import journey, own_picture
from generator.games.expeditions.suits import Suit
from generator.geometry.plane import Rect, Transform, at
from generator.scene.nodes import Group, Node, Role, Shape, Use
from generator.scene.palette import deepened, field, legible_on, mark, on_field
from generator.scene.paths import Path, circle, trace

#: How near a journey shows its place whole.
ARRIVED = 0.875
#: A bay is at most this wide, and the gap beside it this wide, as shares of its height.
_WIDEST_BAY, _GAP = 0.9, 0.06


def arch(rect: Rect, pitch: float = 0.42) -> Path:
    """The four-centred arch of a Persian iwan, filling `rect`. It rises by `pitch` of its width."""
    rise = min(pitch * rect.width, 0.6 * rect.height)
    foot = rect.height / rise
    unit = trace(f"M 0 {foot} L 0 1 C 0 .4 .3 .34 .5 0 C .7 .34 1 .4 1 1 L 1 {foot} Z")
    return unit.transformed(Transform(rect.width, 0, 0, rise, rect.x, rect.y))


def view(edition: Edition[Design], suit: Suit, rect: Rect, outline: Path, nearness: float = ARRIVED) -> Node:
    """The suit's place, filling `rect` and seen through `outline`. A user's is their highest card's."""
    # Rounded up, so that views of one size share one drawing.
    size = round(rect.width + 0.05, 1), round(rect.height + 0.05, 1)
    own = suit.pictures and own_picture(edition, suit, max(suit.pictures.numbers), size)
    picture = own or journey(suit, nearness, size, edition.line_art)
    return Group([Use(picture, at(rect.x, rect.y))], clip=outline)


def arcade(edition: Edition[Design], suits: Sequence[Suit], box: Rect, badge: float = 0.0) -> list[Node]:
    """In the middle of `box`. Each emblem hangs from its arch's sill, on a disc of radius `badge`."""
    gap = _GAP * box.height
    span = min(box.width, len(suits) * (_WIDEST_BAY * box.height + gap) - gap)
    bays = Rect.around(*box.centre, span, box.height).columns(len(suits), gap, edition.rtl)
    nodes: list[Node] = []
    for suit, bay in zip(suits, bays, strict=True):
        rim = Shape(arch(bay), None, on_field(GOLD), FIRM if badge else FINE)
        nodes += [view(edition, suit, bay, rim.path), rim]
        if badge:
            x, y = bay.centre[0], bay.bottom + 0.46 * badge
            ink = mark(deepened(suit.color)) if edition.line_art else legible_on(suit.color)
            nodes.append(Shape(circle(x, y, badge), field(suit.color), on_field(GOLD), FIRM))
            nodes.append(Use(emblem(suit.emblem, ink), at(x, y, 1.3 * badge), Role.ICON))
    return nodes
