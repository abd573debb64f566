"""The box of an expedition game: a journey seen through a pointed arch, above the title."""

from collections.abc import Sequence
from functools import partial

from generator.components.colours import lettering
from generator.components.edition import FIRM, HEAVY, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.girih import girih
from generator.components.parts import Sheets
from generator.components.tuck_box import FRAME, headline, ornament, tuck_box
from generator.design.model import Design
from generator.games.expeditions.art.journeys import journey
from generator.games.expeditions.suits import Suit
from generator.geometry.box_net import NOTCH_DEPTH, notch
from generator.geometry.plane import Rect, Size, Transform, at
from generator.scene.nodes import Group, Node, Shape, Use
from generator.scene.palette import field
from generator.scene.paths import Path, line, rectangle, trace
from generator.scene.typeset import Style, fits
from generator.text.locale import Phrase

_NEARNESS = 0.8
_STARS_ACROSS = 6


def expedition_box(
    edition: Edition[Design], suits: Sequence[Suit], cards: int, ground: str, scene: str, facts: list[Phrase]
) -> Sheets:
    """The cover shows the suit whose key is `scene`, or the first if the design leaves that one out."""
    shown = next((suit for suit in suits if suit.key == scene), suits[0])
    return tuck_box(
        edition,
        cards,
        partial(_cover, edition, shown, ground),
        ground,
        edition.say("title"),
        [*edition.say("box_blurb"), *facts],
        [edition.say("credit"), edition.say("unofficial")],
        [emblem(suit.emblem, ornament(ground)) for suit in suits],
    )


def _cover(edition: Edition[Design], suit: Suit, ground: str, size: Size) -> list[Node]:
    whole, gold = Rect(0, 0, *size), ornament(ground)
    frame = whole.inset(min(FRAME, whole.width / 20))
    ground_of_title, above = frame.cut_bottom(frame.height * (0.36 if edition.bilingual else 0.29))
    _, window = above.cut_top(min(NOTCH_DEPTH + 1.5, above.height / 6))
    picture = Use(journey(suit, _NEARNESS, window.size, edition.line_art), at(window.x, window.y))
    arch = _arch(window)
    nodes: list[Node] = [
        Group([Use(girih(size, ground, edition.line_art, _STARS_ACROSS))], clip=rectangle(above)),
        Shape(arch, field(ground), field(ground), 2 * HEAVY),
        Group([picture], clip=arch),
        Shape(arch, stroke=gold, width=FIRM),
        Shape(rectangle(ground_of_title), field(ground), gold, FIRM),
        Shape(rectangle(frame), stroke=gold, width=FIRM),
    ]
    # The frame dips round the thumb notch: a broad line along the cut, with a narrower one over it.
    edge = line(*notch(whole))
    rim = Shape(edge, stroke=gold, width=2 * frame.x + FIRM)
    nodes.append(Group([rim], clip=rectangle(frame.inset(-FIRM / 2))))
    nodes.append(Shape(edge, stroke=field(ground), width=2 * frame.x - FIRM))
    colour, box = lettering(ground, edition.line_art), ground_of_title.inset(ground_of_title.width / 20, 1.2)
    foot, head = box.cut_bottom(max(3.2, box.height / 5), 0.6)
    byline = Style(max(SMALLEST_TYPE, min(9, whole.width / 8)), "bold", colour)
    designer = edition.write(edition.say("box_designer"), foot, byline, "centre", "ink", 6, inline=True)
    title = headline(edition, edition.say("title"), head, whole.width / 2, colour)
    if fits(designer) and fits(title):
        return [*nodes, title, designer]
    return [*nodes, headline(edition, edition.say("title"), box, whole.width / 2, colour)]


def _arch(rect: Rect) -> Path:
    """The four-centred arch of a Persian iwan, filling `rect`."""
    rise = min(0.42 * rect.width, 0.6 * rect.height)
    foot = rect.height / rise
    unit = trace(f"M 0 {foot} L 0 1 C 0 .4 .3 .34 .5 0 C .7 .34 1 .4 1 1 L 1 {foot} Z")
    return unit.transformed(Transform(rect.width, 0, 0, rise, rect.x, rect.y))
