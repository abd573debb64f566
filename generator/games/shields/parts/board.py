"""The board as it is printed. It has no text, so that it can be shown at any size."""

from collections.abc import Iterator

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.games.shields import board_layout as layout
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.parts import landmarks
from generator.games.shields.parts.colours import (
    ALARM,
    BLUSH,
    HAZE,
    MIST,
    NAVY,
    NAVY_FIELD,
    SKY,
    TEAL,
    TEAL_FIELD,
)
from generator.games.shields.parts.icons import die, outline_of, power_icon
from generator.games.shields.parts.pencil import Marks, filled_in, hatching
from generator.geometry.country import CITY, REGIONS, TERRAIN, ZONE, Country, country_of
from generator.geometry.lattice import ROW_HEIGHT, Triangle, clusters
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, Use, icon_in
from generator.scene.palette import GRID, PAPER, field, mark
from generator.scene.paths import Path, arc, circle, closed, joined, line, polar, polygon, rectangle

_ROCKY, _WATER = field("#d9d2c3"), field("#b5d5ee")
_STIPPLE, _FAINT_ALARM = mark("#4fa9b5"), mark("#d98b73")
#: Line weights hold down to triangles of this side in mm, and thin in step below it.
_FULL_WEIGHT_SIDE = 9.0
_THINNEST = 0.085
#: Below this side in mm, an icon in a half circle would only be a blot.
_SMALLEST_FOR_ICONS = 4.4
PILLAR_RADIUS = 0.27


def board_radius(edition: Edition[ShieldsDesign]) -> float:
    """How far the drawing reaches from its centre, in sides of a triangle."""
    return layout.outer_radius(country_of(edition.design.board))


def board_nodes(edition: Edition[ShieldsDesign], side_mm: float, marks: Marks | None = None) -> list[Node]:
    """The board around the origin. With `marks` it is a picture, and nobody writes in its boxes."""
    return list(_Board(edition, side_mm, marks or Marks(), Role.ART if marks else Role.WRITING).nodes())


def stipple(triangle: Triangle, side: float) -> Path:
    """A zone's dots, which pencil hatching still shows over."""
    (ax, ay), (bx, by), (cx, cy) = triangle.corners(side)
    shares = [((3 * i + 1) / 12, (3 * j + 1) / 12) for i in range(4) for j in range(4 - i)]
    radius = max(0.1, 0.02 * side)
    return joined(
        circle(ax + (bx - ax) * p + (cx - ax) * q, ay + (by - ay) * p + (cy - ay) * q, radius)
        for p, q in shares
    )


def inset_outline(triangle: Triangle, side: float, share: float) -> Path:
    """`triangle`, shrunk to `share` of its size about its centre."""
    x, y = triangle.centre(side)
    return polygon((x + (cx - x) * share, y + (cy - y) * share) for cx, cy in triangle.corners(side))


def track_edge(triangles: list[Triangle], side: float, width: float) -> Shape:
    return Shape(outline_of(triangles, side), None, ALARM, width, (0.05 * side, 0.07 * side))


def half_circle(x: float, y: float, radius: float) -> Path:
    return closed(arc(x, y, radius, 0, 180))


class _Board:
    def __init__(self, edition: Edition[ShieldsDesign], side: float, marks: Marks, blanks: Role) -> None:
        self.edition, self.side, self.marks, self.blanks = edition, side, marks, blanks
        self.country: Country = country_of(edition.design.board)
        self.scale = at(0, 0, side)
        self.tracks = [
            cell for region in REGIONS for cell in self.country.track(region).cells if cell.is_open
        ]
        #: The outline of what cannot be hatched, which is all that shows it in line art.
        self.solid = 1.3 * FIRM if edition.line_art else FINE

    def weight(self, width: float) -> float:
        return max(_THINNEST, width * min(1, self.side / _FULL_WEIGHT_SIDE))

    def nodes(self) -> Iterator[Node]:
        yield from self._ground()
        yield from self._terrain()
        yield track_edge([cell.triangle for cell in self.tracks], self.side, self.weight(1.2 * FINE))
        # Players outline these instead of hatching them.
        traced = {cell: inset_outline(cell.triangle, self.side, 0.84) for cell in self.tracks}
        yield from hatching(self.country, self.marks, self.side, traced)
        for region in REGIONS:
            yield from self._city(region)
            yield from self._attack_track(region)
            yield from self._shield(region)
        for number in REGIONS:
            yield from self._pillar(number)
        yield self._symbol(Use(landmarks.reactor(), self.scale))

    def _symbol(self, use: Use) -> Node:
        """A landmark. On a small board its finest lines are thickened, so that they still print."""
        least = _THINNEST / use.transform.scale
        shapes = [node for node in use.symbol.nodes if isinstance(node, Shape)]
        if all(shape.width >= least for shape in shapes if shape.stroke):
            return use
        return Group(
            [shape._replace(width=max(shape.width, least)) for shape in shapes], use.transform, role=use.role
        )

    def _ground(self) -> Iterator[Node]:
        rows, side = self.country.rows, self.side
        dome = (layout.outer_radius(self.country) - 0.125 * layout.rim_unit(self.country)) * side
        yield Shape(circle(0, 0, dome), MIST, TEAL, self.weight(FINE))
        yield Shape(circle(0, 0, dome * 0.965), HAZE)
        corners = [polar(rows * side, 30 + 60 * turn) for turn in range(6)]
        yield Shape(polygon(corners), PAPER)
        zones = [cell.triangle for cell in self.country.select(ZONE)]
        yield self.edition.panel(outline_of(zones, side), MIST, TEAL, self.weight(FINE))
        yield Shape(outline_of([cell.triangle for cell in self.tracks], side), BLUSH)
        yield Shape(joined(stipple(triangle, side) for triangle in zones), _STIPPLE)
        rules = joined(
            line(
                (-(rows - abs(row) / 2), row * ROW_HEIGHT), (rows - abs(row) / 2, row * ROW_HEIGHT)
            ).transformed(at(0, 0, side, turn))
            for turn in (0, 60, 120)
            for row in range(1 - rows, rows)
        )
        # A black grid must be dotted to stay as light as a grey one.
        dots = (0.25, 0.55) if self.edition.options.ink == "mono" else ()
        yield Shape(rules, None, GRID, self.weight(1.5 * HAIRLINE), dots)
        borders = joined(line(corners[turn], corners[turn + 3]) for turn in range(3))
        yield Shape(borders + polygon(corners), None, NAVY, self.weight(FIRM))

    def _terrain(self) -> Iterator[Node]:
        for cluster in clusters(cell.triangle for cell in self.country.select(TERRAIN)):
            # Mountains rise towards the border, and water gathers inland.
            cells = [self.country.at[triangle] for triangle in sorted(cluster)]
            rocky = (
                2 * sum(cell.row for cell in cells) / len(cells) + len(cells) % 2 > 1.5 * self.country.rows
            )
            yield Shape(
                outline_of(cluster, self.side), _ROCKY if rocky else _WATER, NAVY, self.weight(self.solid)
            )
            motif = landmarks.mountain() if rocky else landmarks.ripples()
            yield from (
                self._symbol(Use(motif, at(*cell.triangle.centre(self.side), 0.84 * self.side)))
                for cell in cells
            )

    def _city(self, region: int) -> Iterator[Node]:
        power, side = self.edition.design.rules.powers[region - 1], self.side
        districts = sorted(
            clusters(cell.triangle for cell in self.country.select(CITY, region)), key=len, reverse=True
        )
        for district in districts:
            yield Shape(outline_of(district, side), TEAL_FIELD, NAVY, self.weight(self.solid))
            spot = layout.roomiest(district)
            (x, y), radius = self.scale.point(*spot.centre), spot.radius * side * 0.97
            has_circle = power != NO_POWER and district is districts[0]
            ground = y + radius * (0.04 if has_circle else 0.36)
            yield Use(landmarks.skyline(region), at(x, ground - 0.06 * radius, radius))
            if has_circle:
                bowl = half_circle(x, ground, 0.84 * radius)
                yield Shape(bowl, PAPER, NAVY, self.weight(FINE), role=self.blanks)
                if side >= _SMALLEST_FOR_ICONS:
                    yield self._symbol(Use(power_icon(power), at(x, ground + 0.4 * radius, 0.58 * radius)))
                if region in self.marks.used:
                    yield filled_in(bowl)
            if region == self.marks.fallen:
                cross = joined(
                    line(polar(radius, a, (x, y)), polar(radius, a + 180, (x, y))) for a in (45, 135)
                )
                yield from (
                    Shape(cross, None, colour, w * side) for colour, w in ((PAPER, 0.2), (ALARM, 0.11))
                )

    def _attack_track(self, region: int) -> Iterator[Node]:
        printed = self.edition.design.rules.prefilled[region - 1]
        for number, (box, place) in enumerate(layout.attack_boxes(self.country, region), 1):
            path = rectangle(box, 0.035).transformed(place.then(self.scale))
            yield Shape(
                path, ALARM if number <= printed else PAPER, ALARM, self.weight(1.4 * FINE), role=self.blanks
            )
            x, y = box.centre
            onward = line((x - 0.06, y - 0.03), (x, y + 0.04), (x + 0.06, y - 0.03))
            yield Shape(
                onward.transformed(place.then(self.scale)), None, _FAINT_ALARM, self.weight(HAIRLINE * 1.5)
            )
            if printed < number <= self.marks.filled[region - 1]:
                yield filled_in(path)
        yield self._symbol(icon_in(die(region), self.scale.rect(layout.die_box(self.country, region))))

    def _shield(self, region: int) -> Iterator[Node]:
        bar, place = layout.shield_bar(self.country), layout.facing(region).then(self.scale)
        y, reach = bar.centre[1], 0.34 * layout.rim_unit(self.country)
        yield Shape(
            line((bar.x - reach, y), (bar.right + reach, y)).transformed(place), None, NAVY, self.weight(FIRM)
        )
        path = rectangle(bar, bar.height / 2).transformed(place)
        yield Shape(path, PAPER, NAVY, self.weight(FIRM))
        if region in self.marks.shields:
            yield filled_in(path)

    def _pillar(self, number: int) -> Iterator[Node]:
        rows, side, angle = self.country.rows, self.side, 60 * number - 90
        size = side * layout.rim_unit(self.country)
        yield self._symbol(Use(landmarks.pylon(), at(*polar(rows * side, angle), size, angle)))
        base = outline_of([cell.triangle for cell in self.country.pillar(number)], side)
        yield Shape(base, NAVY_FIELD, NAVY, self.weight(max(FIRM, self.solid)))
        x, y = polar((rows - 0.5) * side, angle)
        yield Shape(circle(x, y, (PILLAR_RADIUS + 0.075) * side), SKY, NAVY, self.weight(HAIRLINE))
        socket = circle(x, y, PILLAR_RADIUS * side)
        yield Shape(socket, PAPER, NAVY, self.weight(FINE), role=self.blanks)
        if number in self.marks.pillars:
            yield filled_in(socket)


def cell_gauge(side: float) -> Area:
    """Tells validation how large the cells of a board that is played on are."""
    return Area("cell", Rect.around(0, 0, side, side), Role.CELL)
