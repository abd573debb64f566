"""A country as it is printed: its triangles, and around them its coast, its sheltered sea and its shields."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from random import Random

from generator.components.edition import FINE, FIRM, HAIRLINE
from generator.components.ornaments.outlines import curve
from generator.games.shields.board_layout import (
    LAMP_RADIUS,
    PYLON_HEIGHT,
    SHIELD_WIDTH,
    Rim,
    badge_side,
    facing,
)
from generator.games.shields.parts.art.motifs import MOUNTAIN, REACTOR, THINNEST, pylon
from generator.games.shields.parts.art.scenery import LANDSCAPES, SAILING_BOAT, SKYLINES, WAVE, WHALE, pastel
from generator.games.shields.parts.colours import ALARM, AMBER_HEX, BLUSH, CITY_HEXES, NAVY, TEAL, ZONE_GROUND
from generator.games.shields.parts.icons import outline_of
from generator.geometry.country import OPEN, REGIONS, TERRAIN, ZONE, Cell, Country
from generator.geometry.lattice import ROW_HEIGHT, Triangle, clusters
from generator.geometry.plane import Point, Rect, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.palette import PAPER, field, mark, mix, on_field
from generator.scene.paths import Path, arc, circle, closed, joined, line, polar, polygon, rectangle, star

_ROCKY, _WATER, _RIPPLE = field("#dcd2bd"), field("#86c9ec"), on_field("#ffffff")
_ZONE_MARK, _GRID = mark("#a86a00"), mark("#9aa5ab")
#: Line weights hold down to triangles of this side in mm, and thin in step below it.
_FULL_WEIGHT_SIDE = 9.0
#: The dashes that a player traces on a track lie at this share of the triangle's size.
TRACED = 0.8
#: The share of the open triangles that have a plant.
_PLANTED = 0.62
#: In mm.
_SMALLEST_PLANTED = 7.0
_ARROW = polygon([(0, 0.17), (-0.125, -0.07), (0, -0.015), (0.125, -0.07)])
_LAGOON, _SHALLOWS, _SAND = field("#e0f9f8"), field("#ffffff"), field("#fbecc0")
_SHORE, _TIDELINE, _ENERGY = mark("#5c9fbd"), field("#2f86b3"), field("#1668ad")
#: How far each region's shore lies from its border, at even steps clockwise, in mm of the rim.
#: Each has a bay in the middle, where attacks come in.
_SHORES = (
    (2.5, 6.5, 11.0, 11.5, 8.0, 2.4, 1.6, 2.6, 10.0, 12.5, 9.0, 3.2, 3.4),
    (3.4, 3.0, 7.5, 12.0, 10.5, 3.0, 1.6, 2.2, 4.0, 10.5, 11.5, 6.5, 2.5),
    (2.5, 7.0, 9.0, 12.5, 11.0, 2.6, 1.6, 2.8, 9.0, 6.0, 10.5, 7.0, 3.0),
    (3.0, 4.0, 10.5, 11.5, 5.0, 2.2, 1.6, 3.0, 11.0, 11.5, 5.0, 6.0, 2.5),
    (2.5, 6.8, 11.5, 7.0, 10.0, 2.8, 1.6, 2.4, 8.0, 12.5, 11.0, 4.0, 3.0),
    (3.2, 2.6, 9.5, 12.5, 9.0, 2.4, 1.6, 3.0, 11.0, 11.0, 7.5, 7.0, 2.5),
)
_BEACH, _SURF = 1.5, 3.8
#: The light of the shields on the water: each band's width and colour.
_GLOW = ((11.0, "#cdf6f7"), (7.8, "#b9f2f7"), (5.0, "#9cecf7"))
#: Each tree beside a power's medallion: its place, as a share of the room there, and its size in mm.
_GROVE = ((0.62, 6.4), (0.92, 5.0))
#: How much of half a coast, in mm, the attack boxes and a pylon leave no room for trees on.
_CLEAR_OF_PYLON = 9.0


def weight(width: float, side: float) -> float:
    return max(THINNEST, width * min(1, side / _FULL_WEIGHT_SIDE))


def inset_outline(triangle: Triangle, side: float, share: float) -> Path:
    """`triangle`, shrunk to `share` of its size about its centre."""
    x, y = triangle.centre(side)
    return polygon((x + (cx - x) * share, y + (cy - y) * share) for cx, cy in triangle.corners(side))


@lru_cache(maxsize=8)
def track_cells(country: Country) -> tuple[Cell, ...]:
    return tuple(cell for region in REGIONS for cell in country.track(region).cells if cell.is_open)


@lru_cache(maxsize=8)
def _dots(side: float) -> Symbol:
    """Of a triangle that points up, around its centre. The middle is left for a track's arrow."""
    (ax, ay), (bx, by), (cx, cy) = (polar(side / (2 * ROW_HEIGHT), turn) for turn in (0, 120, 240))
    shares = [(i, j, 7 - i - j) for i in range(1, 6) for j in range(1, 7 - i)]
    dots = joined(
        circle((p * ax + q * bx + r * cx) / 7, (p * ay + q * by + r * cy) / 7, max(0.1, 0.019 * side))
        for p, q, r in shares
        if 1 in (p, q, r)
    )
    return Symbol("zone", [Shape(dots, _ZONE_MARK)])


def zone_marks(triangles: Sequence[Triangle], side: float) -> list[Node]:
    """A border and dots, which hatching still shows over."""
    dots = (Use(_dots(side), at(*t.centre(side), turn=0 if t.points_up else 180)) for t in triangles)
    return [*dots, Shape(outline_of(triangles, side), None, _ZONE_MARK, weight(FIRM, side))]


def track_marks(triangles: Sequence[Triangle], side: float, turn: float) -> list[Node]:
    """The dashes to trace, and an arrow that points down until it is turned towards the city."""
    dashes = joined(inset_outline(triangle, side, TRACED) for triangle in triangles)
    arrows = joined(_ARROW.transformed(at(*triangle.centre(side), side, turn)) for triangle in triangles)
    return [Shape(dashes, None, ALARM, weight(FINE, side), (0.06 * side, 0.073 * side)), Shape(arrows, ALARM)]


def _terrain(cells: Sequence[Triangle], side: float, rocky: bool, line_art: bool) -> list[Node]:
    """Its outline is heavy in line art, where nothing else shows that it cannot be hatched."""
    edge = weight(1.3 * FIRM if line_art else FINE, side)
    nodes: list[Node] = [Shape(outline_of(cells, side), _ROCKY if rocky else _WATER, NAVY, edge)]
    middles = sorted((cell.centre(side) for cell in cells), key=lambda middle: round(middle[1], 6))
    if rocky:
        return nodes + [MOUNTAIN.at(x, y, 0.95 * side, NAVY if line_art else None) for x, y in middles]
    waves = joined(
        WAVE.transformed(at(x + dx * side, y + dy * side, 0.36 * side))
        for x, y in middles
        for dx, dy in ((-0.03, -0.05), (0.03, 0.1))
    )
    return [*nodes, Shape(waves, None, _RIPPLE, weight(FINE, side))]


@lru_cache(maxsize=8)
def land(country: Country, side: float, ink: str, has_tracks: bool = True) -> Symbol:
    """All that is inside the border, but for the cities and pillars."""
    line_art, tracks = ink != "full", track_cells(country) if has_tracks else ()
    corners = [polar(country.rows * side, 30 + 60 * turn) for turn in range(6)]
    zones = [cell.triangle for cell in country.select(ZONE)]
    nodes = [node for region in REGIONS for node in _landscape(country, region, side, ink, tracks)]
    nodes += [
        Shape(outline_of([cell.triangle for cell in tracks], side), BLUSH),
        Shape(outline_of(zones, side), ZONE_GROUND),
        _grid(country.rows, side, ink),
        *zone_marks(zones, side),
    ]
    for region in REGIONS if has_tracks else ():
        (x0, y0), (x1, y1), cells = country.track(region)
        turn = math.degrees(math.atan2(x0 - x1, y1 - y0))
        nodes += track_marks([cell.triangle for cell in cells if cell.is_open], side, turn)
    borders = joined(line(corners[turn], corners[turn + 3]) for turn in range(3))
    nodes.append(Shape(borders + polygon(corners), None, NAVY, weight(FIRM, side)))
    for cluster in clusters(cell.triangle for cell in country.select(TERRAIN)):
        # Mountains rise towards the border, and water gathers inland.
        rows = [country.at[triangle].row for triangle in cluster]
        rocky = 2 * sum(rows) / len(rows) + len(rows) % 2 > 1.5 * country.rows
        nodes += _terrain(sorted(cluster), side, rocky, line_art)
    return Symbol("land", [*nodes, REACTOR.at(0, 0, side, NAVY if line_art else None)])


def _grid(rows: int, side: float, ink: str) -> Shape:
    rules = joined(
        line((-reach, row * ROW_HEIGHT), (reach, row * ROW_HEIGHT)).transformed(at(0, 0, side, turn))
        for turn in (0, 60, 120)
        for row in range(1 - rows, rows)
        for reach in [rows - abs(row) / 2]
    )
    # A black grid must be finer to stay as light as a grey one.
    return Shape(rules, None, _GRID, weight(0.8 * HAIRLINE if ink == "mono" else 1.4 * HAIRLINE, side))


def _landscape(
    country: Country, region: int, side: float, ink: str, tracks: Sequence[Cell]
) -> Iterator[Node]:
    scene, rng, reach = LANDSCAPES[region - 1], Random(region), country.rows * side
    wedge = polygon([(0, 0), polar(reach, -30), polar(reach, 30)]).transformed(facing(region))
    yield Shape(wedge, field(scene.ground))
    if ink == "full":
        hearts = [
            polar(share * reach, 60 * region + turn) for share, turn in ((0.33, -68), (0.7, -80), (0.72, -38))
        ]
        patches = joined(
            curve(
                [polar(reach * (0.08 + 0.11 * rng.random()), 45 * n, heart) for n in range(8)], is_loop=True
            )
            for heart in hearts
        )
        yield Group([Shape(patches, field(scene.patches))], clip=wedge)
    if ink == "mono" or (ink == "low" and side < _SMALLEST_PLANTED):
        return  # A black plant would pass for a pencil mark, and a tiny outlined one for a smudge.
    outline = mark(mix(CITY_HEXES[region - 1], "#ffffff", 0.62)) if ink == "low" else None
    for cell in country.select(OPEN, region):
        if cell not in tracks and rng.random() < (_PLANTED / 2 if outline else _PLANTED):
            plant = scene.plants[int(rng.random() * len(scene.plants))]
            x, y = cell.triangle.centre(side)
            foot = y + side * (0.2 if cell.triangle.points_up else 0.17)
            yield pastel(plant).at(x, foot, 0.45 * side, outline, flip=rng.random() < 0.5)


def city(
    district: Collection[Triangle], region: int, side: float, foot: Point, size: float, line_art: bool
) -> Iterator[Node]:
    """A skyline that is `size` mm wide, within walls in its city's colour."""
    colour, walls, (x, y) = CITY_HEXES[region - 1], outline_of(district, side), foot
    reach = len(district) * side
    view = [
        Shape(circle(x, y - 0.3 * size, 0.46 * size), field(mix(colour, "#ffffff", 0.3))),
        Shape(rectangle(Rect(x - reach, y, 2 * reach, reach)), field(colour)),
    ]
    yield Shape(walls, field(mix(colour, "#ffffff", 0.12)))
    yield Group(view, clip=walls)
    yield Shape(walls, None, NAVY, weight(1.3 * FIRM if line_art else FINE, side))
    yield SKYLINES[region - 1].at(x, y, size, NAVY if line_art else None)


def on_shield(rim: Rim, region: int, share: float, beyond: float = 0) -> Point:
    """A `share` of the way from a shield's crest to its clockwise lamp."""
    centre, radius = rim.shield_circle
    return rim.frame(region).point(*polar(radius + beyond, share * rim.shield_sweep, (0, centre)))


def shield_line(rim: Rim, region: int) -> Path:
    """The middle of a shield, from lamp to lamp."""
    (centre, radius), sweep = rim.shield_circle, rim.shield_sweep
    return arc(0, centre, radius, -90 - sweep, -90 + sweep).transformed(rim.frame(region))


@lru_cache(maxsize=8)
def coast(rim: Rim, line_art: bool) -> Symbol:
    """What lies under the land."""
    arcs = [shield_line(rim, region) for region in REGIONS]
    lagoon = closed(*arcs)
    shore = curve([point for region in REGIONS for point in _shore(rim, region)], is_loop=True)
    nodes: list[Node] = [Shape(lagoon, _LAGOON)]
    if line_art:
        nodes.append(Shape(shore, None, _SHORE, _rim_weight(rim, 1.5 * HAIRLINE)))
    else:
        glow = [Shape(joined(arcs), None, field(colour), width * rim.scale) for width, colour in _GLOW]
        nodes += [
            Group(glow, clip=lagoon),
            Shape(shore, None, _SHALLOWS, _SURF * rim.scale),
            Shape(shore, None, _TIDELINE, _BEACH * rim.scale + 2 * _rim_weight(rim, 0.8 * FINE)),
            Shape(shore, _SAND, _SAND, _BEACH * rim.scale),
        ]
        for region, scene in zip(REGIONS, LANDSCAPES, strict=True):
            wedge = polygon([(0, 0), *(polar(2 * rim.radius, 60 * region + turn) for turn in (-90, -30))])
            nodes.append(Group([Shape(wedge, field(scene.coast))], clip=shore))
    for region in REGIONS:
        nodes += _sea_life(rim, region, line_art)
    return Symbol("coast", [*nodes, *_shields(rim, joined(arcs), line_art)])


def _rim_weight(rim: Rim, width: float) -> float:
    return max(THINNEST, width * min(1, rim.scale))


def _shore(rim: Rim, region: int) -> list[Point]:
    depths, frame = _SHORES[region - 1], rim.frame(region)
    middle = len(depths) // 2
    return [
        frame.point(rim.half_edge * (step - middle) / (middle + 0.2), -depth)
        for step, depth in enumerate(depths)
    ]


def _sea_life(rim: Rim, region: int, line_art: bool) -> Iterator[Node]:
    """A boat or a whale, across the attack boxes from the shield's badge, and trees on the shore."""
    frame, away = rim.frame(region), -badge_side(region)
    x, y = frame.point(away * (rim.row_half_width + 7.2), -16.6)
    motif = WHALE if region % 3 == 0 else SAILING_BOAT
    yield motif.at(x, y + 2.3 * rim.scale, 5.6 * rim.scale, _SHORE if line_art else None, flip=region > 3)
    if line_art:
        return
    wave = WAVE.transformed(at(*frame.point(away * 17.5, -15.2), 3.2 * rim.scale))
    yield Shape(wave, None, _SHORE, _rim_weight(rim, FINE))
    plate, place = rim.plate(region, after_boxes=True)
    for (along, size), plant in zip(_GROVE, cycle(LANDSCAPES[region - 1].plants)):
        x, y = place.point(plate.x + along * plate.width, 0)
        if along * plate.width + size / 2 < rim.half_edge - _CLEAR_OF_PYLON:
            yield plant.at(x, y + 0.42 * size * rim.scale, size * rim.scale, None)


def _shields(rim: Rim, arcs: Path, line_art: bool) -> Iterator[Node]:
    width = SHIELD_WIDTH * rim.scale
    yield Shape(arcs, None, TEAL if line_art else NAVY, width + 2 * _rim_weight(rim, FINE))
    yield Shape(arcs, None, _ENERGY, width)
    yield Shape(arcs, None, field("#5fe6f7"), 0.56 * width)
    yield Shape(arcs, None, PAPER, 0.24 * width)


def pylons(rim: Rim, line_art: bool) -> Iterator[Node]:
    """One on each corner, with the lamp where two shields meet."""
    reach, lamp = rim.country.rows * rim.side, LAMP_RADIUS * rim.scale
    for angle in range(30, 390, 60):
        yield from pylon(
            *polar(reach - 1.2 * rim.scale, angle), (PYLON_HEIGHT + 0.8) * rim.scale, angle, NAVY
        )
        x, y = polar(reach + PYLON_HEIGHT * rim.scale, angle)
        yield Shape(
            star(x, y, 1.25 * lamp, 0.7 * lamp, 8, angle), field(AMBER_HEX), NAVY, _rim_weight(rim, HAIRLINE)
        )
        if not line_art:
            yield Shape(star(x, y, 0.62 * lamp, 0.34 * lamp, 8, angle), field("#f0623c"))
