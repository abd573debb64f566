"""Each suit's journey to a lost place of Iran: six scenes on the way, and three at the place.

A user's pictures take the place of those scenes. An arcade shows a place in each arch. Lengths are in mm.
"""

from collections.abc import Sequence
from functools import lru_cache

from generator.components.colours import GOLD, IVORY
from generator.components.edition import FINE, FIRM, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.pictures import picture_in
from generator.design.model import Design
from generator.findings import Finding
from generator.games.expeditions.art.wagers import cartouche
from generator.games.expeditions.suits import WAGER, Suit
from generator.geometry.plane import Rect, Size, Transform, at
from generator.messages import Message
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Use
from generator.scene.palette import deepened, field, legible_on, mark, on_field
from generator.scene.paths import Path, circle, rectangle, trace

from .painter import Painter
from .places import alamut, chogha_zanbil, rudkhan, shahr_e_sukhteh, siraf, takht_e_soleyman

_SCENES = {
    "yellow": shahr_e_sukhteh.SCENES,
    "blue": siraf.SCENES,
    "white": alamut.SCENES,
    "green": rudkhan.SCENES,
    "red": takht_e_soleyman.SCENES,
    "purple": chogha_zanbil.SCENES,
}

#: How near a journey shows its place whole.
ARRIVED = 0.875
#: A bay is at most this wide, and the gap beside it this wide, as shares of its height.
_WIDEST_BAY, _GAP = 0.9, 0.06


def journey(suit: Suit, nearness: float, size: Size, line_art: bool) -> Symbol:
    """The suit's scene, filling (0, 0)..size. It sets out at `nearness` 0, and arrives from 0.7 to 1."""
    return _journey(suit.key, suit.color, nearness, size, line_art)


@lru_cache(maxsize=128)
def _journey(key: str, colour: str, nearness: float, size: Size, line_art: bool) -> Symbol:
    scenes = _SCENES[key]
    position = nearness * (len(scenes) - 1)
    scene, past = scenes[round(position)], position - round(position)
    # A deck with more numbers than scenes shows some twice, but no two numbers share a picture.
    painter = Painter(key, colour, nearness, size, line_art, scene.light, past)
    scene.paint(painter)
    return Symbol(f"journey-{key}", [painter.picture()])


def own_picture(
    edition: Edition[Design], suit: Suit, value: int, size: Size, label: Rect | None = None
) -> Symbol | None:
    """A user's picture of the card `value`, if it has one. A wager has a cartouche round its `label`."""
    if not (pictures := suit.pictures):
        return None
    if not (file := pictures.wager if value == WAGER else pictures.of_number(value)):
        if label:
            name = pictures.pattern.name.replace("{value}", "w")
            message = Message("branding.no_wager_picture", picture=name)
            source = edition.design.origins.get(f"suits.{suit.key}.image", "")
            edition.report(Finding("missing-picture", message, cause=suit.key, source=source, is_note=True))
        return None
    box = Rect(0, 0, *size)
    nodes = [Shape(rectangle(box), field(IVORY)), picture_in(edition, file, box, "cover")]
    return Symbol("picture", nodes + (cartouche(label, suit.color, edition.line_art) if label else []))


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
