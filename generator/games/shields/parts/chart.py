"""The map of a sheet: the board in the open sea, with its cities' names, its key and the enemy's fleet."""

import math
from collections.abc import Iterator, Sequence

from generator.components.edition import FINE, HAIRLINE, SMALLEST_TYPE
from generator.games.shields.board_layout import BOX_INSIDE, Rim
from generator.games.shields.design import NO_POWER
from generator.games.shields.parts.art.motifs import REACTOR
from generator.games.shields.parts.art.scenery import ROCKET, SKYLINES, WARSHIP, WAVE
from generator.games.shields.parts.board import attack_box, half_circle, pillar_socket, shield_badge
from generator.games.shields.parts.colours import BLUSH, CITY_HEXES, NAVY, NAVY_HEX, OCEAN_HEX, ZONE_GROUND
from generator.games.shields.parts.island import on_shield, shield_line, track_marks, zone_marks
from generator.games.shields.parts.panels import GAP, WIDE, Panel, ShieldsEdition, text_height, with_lead
from generator.geometry.country import REGIONS, ZONE
from generator.geometry.lattice import ROW_HEIGHT, Triangle
from generator.geometry.plane import IDENTITY, Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, Text, node_bounds
from generator.scene.palette import ON_DARK, PAPER, WHITE, field, mark, mix
from generator.scene.paths import circle, joined, polygon, rectangle
from generator.scene.typeset import Paragraph, Style, fits

_TEXT = Style(7.5, colour=NAVY, leading=0.84)
#: In mm.
_SAMPLE, _AFTER_SAMPLE = 7.0, 1.0
_SWELL = field("#6db4dc")
#: The water pales towards the shields: how far out each band reaches, in mm, and its share of white.
_HALO = ((9.0, 0.22), (6.0, 0.48), (3.4, 0.8))
#: In mm.
_WAVE_PITCH, _KEY_MARGIN, _LARGEST_KEY = (11.0, 5.5), 1.6, (46.0, 18.0)
#: On a rim of a smaller scale, the smallest type would not fit a name on the coast.
_SMALLEST_NAMED = 0.7
#: The height of a name in two languages, in mm.
_TWO_NAMES = 6.0
#: The regions that a warship lies off, and the end of the shield that it is nearer: 1 is clockwise.
_BESIEGED = ((2, -1), (3, 1), (5, -1), (6, 1))


def key_items(edition: ShieldsEdition) -> list[str]:
    country = edition.design.country
    zones = country.select(ZONE) and set(edition.design.rules.powers) != {NO_POWER}
    return ["generator", *["zone", "city"] * bool(zones), "boxes", "track", "pillar", "rectangle"]


def key_panel(edition: ShieldsEdition, width: float, items: list[str]) -> Panel:
    """For a map whose corners are too small."""
    columns = Rect(0, 0, width, 0).columns(min(len(items), 3 if width >= WIDE else 2), GAP, edition.rtl)
    nodes: list[Node] = []
    y = 0.0
    for first in range(0, len(items), len(columns)):
        row, measure = items[first : first + len(columns)], columns[0].width - _SAMPLE - _AFTER_SAMPLE
        height = max(_SAMPLE, *(text_height(edition, _text(edition, item), measure) for item in row))
        for item, column in zip(row, columns, strict=False):
            nodes += key_entry(edition, item, column._replace(y=y, height=height))
        y += height
    return Panel(y, nodes)


def _text(edition: ShieldsEdition, item: str) -> list[Paragraph]:
    texts = with_lead(
        edition, f"key_{item}_name", f"key_{item}", _TEXT._replace(size=_TEXT.size - edition.bilingual)
    )
    return [text._replace(align=edition.near_side) for text in texts]


def key_entry(edition: ShieldsEdition, item: str, box: Rect) -> tuple[Node, Text]:
    sample, rest = box.cut_side(_SAMPLE, _AFTER_SAMPLE, right=edition.rtl)
    picture = Group(_sample(item, _SAMPLE - 0.6, edition.line_art), at(*sample.centre), role=Role.ICON)
    return picture, edition.typesetter.fit(_text(edition, item), rest, "middle", 6, f"key_{item}")


def _sample(item: str, side: float, line_art: bool) -> list[Node]:
    if item == "generator":
        return [REACTOR.at(0, 0, side / 2, NAVY if line_art else None)]
    if item == "city":
        skyline = SKYLINES[1].at(0, 0.3, 0.7 * side, NAVY if line_art else None)
        ground = Shape(circle(0, 0, 0.52 * side), field(CITY_HEXES[1]))
        return [ground, skyline, Shape(half_circle(0, 0.3, 0.38 * side), PAPER, NAVY, FINE)]
    if item == "pillar":
        return pillar_socket(0, 0, 1.25 * side)
    if item == "rectangle":
        return shield_badge(at(0, -0.3, side / 11), line_art)
    if item == "boxes":
        return attack_box(Rect.around(0, 0, *BOX_INSIDE), IDENTITY)
    triangle = Triangle(2, 2)
    outline = polygon(triangle.corners(side))
    if item == "zone":
        nodes: list[Node] = [Shape(outline, ZONE_GROUND), *zone_marks([triangle], side)]
    else:
        nodes = [Shape(outline, BLUSH, NAVY, HAIRLINE), *track_marks([triangle], side, 0)]
    return [Group(nodes, at(-side, -ROW_HEIGHT / 2 * side))]


def city_names(edition: ShieldsEdition, rim: Rim) -> Iterator[Node]:
    """Around the origin, as the board is."""
    if rim.scale < _SMALLEST_NAMED:
        return
    for region, colour in zip(REGIONS, CITY_HEXES, strict=True):
        plate, place = rim.plate(region, after_boxes=False)
        # In mm of the page, so that the smallest type holds on a rim of any scale.
        plate, place = at(0, 0, rim.scale).rect(plate), at(0, 0, 1 / rim.scale).then(place)
        ink = mark(colour) if edition.line_art else ON_DARK
        size = max(SMALLEST_TYPE, (7.5 if edition.bilingual else 11) * rim.scale)
        phrases, style = edition.say(f"city_{region}"), Style(size, "display", ink, leading=0.68)
        plate = Rect.around(
            0, 0, 0.94 * plate.width, _TWO_NAMES if edition.bilingual else 0.86 * plate.height
        )
        name = edition.write(phrases, plate.inset(0.6, 0.2), style, "centre", "ink", SMALLEST_TYPE)
        yield Group([*_ribbon(edition, plate, colour), name], place)


def _ribbon(edition: ShieldsEdition, plate: Rect, colour: str) -> list[Node]:
    """A band around the origin, with a forked tail behind each end."""
    x, y, fork = plate.right, plate.bottom, 0.07 * plate.width
    inner, tip = x - fork, x + 1.4 * fork
    top, notch, foot = -0.55 * y, (x + 0.6 * fork, 0.35 * y), 1.2 * y
    tail = polygon([(inner, top), (tip, top), notch, (tip, foot), (inner, foot)])
    tails = tail + tail.transformed(at(0, 0, flip=True))
    return [
        edition.panel(tails, field(mix(colour, NAVY_HEX, 0.45)), mark(colour), HAIRLINE),
        edition.panel(rectangle(plate, 0.5), field(colour), mark(colour), HAIRLINE),
    ]


def _corners(rim: Rim, sea: Rect, rtl: bool) -> list[Rect]:
    """What the shields leave of each corner, in reading order."""
    x, y = rim.frame(1).point(*rim.lamp)
    inner = sea.inset(_KEY_MARGIN)
    width = min(_LARGEST_KEY[0], inner.width / 2 - x - 0.5 * rim.scale)
    _, badge_top = rim.shield_badge(2).point(0, -5.5)
    height = min(_LARGEST_KEY[1], inner.height / 2 + min(y - 3.2 * rim.scale, badge_top))
    strips = inner.cut_top(height)[0], inner.cut_bottom(height)[0]
    return [strip.cut_side(width, right=right)[0] for strip in strips for right in (rtl, not rtl)]


def corner_key(edition: ShieldsEdition, rim: Rim, sea: Rect, items: Sequence[str]) -> list[Node] | None:
    """`items` in the corners, where the first ones may hold two. `None` if the corners are too small."""
    corners = _corners(rim, sea, edition.rtl)
    if min(corners[0].size) < _SAMPLE + 1:
        return None
    boxes = [box for place, corner in enumerate(corners) for box in corner.rows(1 + (place < len(items) - 4))]
    entries = [key_entry(edition, item, box) for item, box in zip(items, boxes, strict=False)]
    fit = all(fits(text) for _, text in entries) and boxes[0].height >= _SAMPLE - 0.5
    return [node for entry in entries for node in entry] if fit else None


def open_sea(edition: ShieldsEdition, rim: Rim, sea: Rect) -> list[Node]:
    """The shields' light, and waves and warships wherever the board and its key leave room."""
    keep_clear = [box.inset(-1, 0) for box in _corners(rim, sea, False)]
    ships = (node for region, way in _BESIEGED for node in _warship(rim, region, way, edition.line_art))
    placed = [(node, node_bounds(node, at(*sea.centre)) or sea) for node in ships]
    fleet = [node for node, room in placed if not any(room.inset(1).overlap(box) for box in keep_clear)]
    if edition.line_art:
        return [Group(fleet, at(*sea.centre))]
    keep_clear += [room for _, room in placed]
    across, down = _WAVE_PITCH
    crests = (
        Rect.around(sea.x + (column + row % 2 / 2) * across, sea.y + (row + 0.5) * down, 4.5, 1)
        for row in range(int(sea.height / down))
        for column in range(int(sea.width / across) + 1)
    )
    waves = joined(
        WAVE.transformed(at(*crest.centre, crest.width))
        for crest in crests
        if crest.excess(sea) < -0.5
        and math.dist(crest.centre, sea.centre) > 0.97 * rim.radius
        and not any(crest.overlap(box) for box in keep_clear)
    )
    arcs = joined(shield_line(rim, region) for region in REGIONS).transformed(at(*sea.centre))
    halo = [Shape(arcs, None, field(mix(OCEAN_HEX, WHITE, pale)), 2 * out * rim.scale) for out, pale in _HALO]
    return [*halo, Shape(waves, None, _SWELL, FINE), Group(fleet, at(*sea.centre))]


def _warship(rim: Rim, region: int, way: int, line_art: bool) -> list[Node]:
    east, north = region < 4, region in (2, 6)
    _, lamp_y = rim.frame(1).point(*rim.lamp)
    size, outline = 0.19 * rim.country.rows * rim.side, NAVY if line_art else None
    x = (rim.size[0] / 2 - 0.62 * size) * (1 if east else -1)
    y = lamp_y + 0.36 * size if north else -lamp_y + 0.12 * size
    target = on_shield(rim, region, way * 0.72, beyond=3.4)
    heading = (-1 if east else 1) * (108 if north else 72)
    return [
        WARSHIP.at(x, y, size, outline, flip=east),
        ROCKET.at(*target, 0.6 * size, outline, heading),
    ]
