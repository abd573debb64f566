"""The key to the map: a sample of each thing on it, and what a player does there."""

from generator.components.edition import FINE, HAIRLINE
from generator.games.shields.design import NO_POWER
from generator.games.shields.parts.board import pillar_socket
from generator.games.shields.parts.colours import BLUSH, GOLD, NAVY, PENCIL, TEAL
from generator.games.shields.parts.land import track_marks, zone_marks
from generator.games.shields.parts.panels import GAP, WIDE, Panel, ShieldsEdition, text_height, with_lead
from generator.geometry.country import ZONE, country_of
from generator.geometry.lattice import ROW_HEIGHT, Triangle
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, Text
from generator.scene.palette import ON_DARK, PAPER, Colour
from generator.scene.paths import arc, polygon
from generator.scene.typeset import Paragraph, Style

_TEXT = Style(7.5, leading=0.84)
#: In mm.
_SAMPLE, _AFTER_SAMPLE = 7.0, 1.0


def key_items(edition: ShieldsEdition) -> list[str]:
    country = country_of(edition.design.board)
    zones = country.select(ZONE) and set(edition.design.rules.powers) != {NO_POWER}
    return [*["zone"] * bool(zones), "track", "pillar", "shield"]


def key_panel(edition: ShieldsEdition, width: float, items: list[str]) -> Panel:
    """For a map whose corners are too small."""
    columns = Rect(0, 0, width, 0).columns(len(items) if width >= WIDE else 2, GAP, edition.rtl)
    nodes: list[Node] = []
    y = 0.0
    for first in range(0, len(items), len(columns)):
        row, measure = items[first : first + len(columns)], columns[0].width - _SAMPLE - _AFTER_SAMPLE
        height = max(_SAMPLE, *(text_height(edition, _text(edition, item, NAVY), measure) for item in row))
        for item, column in zip(row, columns, strict=False):
            nodes += key_entry(edition, item, column._replace(y=y, height=height), NAVY)
        y += height
    return Panel(y, nodes)


def _text(edition: ShieldsEdition, item: str, colour: Colour) -> list[Paragraph]:
    return with_lead(edition, f"key_{item}_name", f"key_{item}", _TEXT._replace(colour=colour))


def key_entry(edition: ShieldsEdition, item: str, box: Rect, colour: Colour = ON_DARK) -> tuple[Node, Text]:
    sample, rest = box.cut_side(_SAMPLE, _AFTER_SAMPLE, right=edition.rtl)
    picture = Group(_sample(item, _SAMPLE - 0.6), at(*sample.centre), role=Role.ICON)
    return picture, edition.typesetter.fit(_text(edition, item, colour), rest, "middle", 6, f"key_{item}")


def _sample(item: str, side: float) -> list[Node]:
    if item == "pillar":
        return pillar_socket(0, 0, 1.25 * side)
    if item == "shield":
        bow = arc(0, 0.55 * side, 0.65 * side, -123, -57)
        strokes = ((TEAL, 2 + 2 * FINE), (PAPER, 2), (PENCIL, 0.6))
        return [Shape(bow, None, colour, width) for colour, width in strokes]
    triangle = Triangle(2, 2)
    outline = polygon(triangle.corners(side))
    if item == "zone":
        nodes: list[Node] = [Shape(outline, GOLD), *zone_marks([triangle], side)]
    else:
        nodes = [Shape(outline, BLUSH, NAVY, HAIRLINE), *track_marks([triangle], side, 0)]
    return [Group(nodes, at(-side, -ROW_HEIGHT / 2 * side))]
