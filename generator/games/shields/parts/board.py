"""The board, and what a player has pencilled on it. It has no text, so that it can be shown at any size."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.ornaments.emblems import die
from generator.games.shields.board_layout import BOX_GAP, BOX_LINE, SHIELD_INSIDE, Rim, outer_radius, roomiest
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.parts.art.motifs import BOLT, THINNEST
from generator.games.shields.parts.colours import (
    ALARM,
    AMBER,
    AMBER_HEX,
    BLUSH,
    CITY_HEXES,
    NAVY,
    PENCIL,
    TEAL,
    TEAL_HEX,
)
from generator.games.shields.parts.icons import SHIELD, outline_of, power_icon
from generator.games.shields.parts.island import (
    TRACED,
    city,
    coast,
    inset_outline,
    land,
    pylons,
    track_cells,
    weight,
)
from generator.geometry.country import CITY, REGIONS, Cell, Country
from generator.geometry.lattice import clusters
from generator.geometry.plane import IDENTITY, Point, Rect, Transform, at, box_of
from generator.scene.nodes import Area, Group, Node, Role, Shape, Use
from generator.scene.palette import GRID, ON_DARK, PAPER, WHITE, Colour, field, mark, mix
from generator.scene.paths import Path, arc, circle, closed, joined, line, polar, polygon, rectangle, star

_STROKES_A_SIDE = 7
_HEAT = "#e8590c"
#: A pencil's line on a sheet, in mm, and the smallest triangle on which it is shown that wide.
PENCIL_WIDTH, _LIFE_SIZE = 0.5, 9.0
#: On smaller triangles, in mm, a numbered shape would be lost in its hatching.
SMALLEST_HATCHED = 7.0
_FLAT, _FRESH = field("#dccff8"), field(AMBER_HEX)
_STEEL = field("#3f6796")
#: In sides of a triangle.
_PILLAR_RADIUS = 0.27
#: In mm. It points the way from one attack box to the next.
_ONWARD = polygon([(-1.1, -0.55), (1.1, -0.55), (0, 0.6)])
#: A shield's badge, in mm, around the rectangle in it.
_BADGE = SHIELD.transformed(at(0, 0.5, 10.6))
_CROSS = line((-0.8, -0.8), (0.8, 0.8)) + line((-0.8, 0.8), (0.8, -0.8))


@dataclass(frozen=True)
class Marks:
    """Cells are named `REGION.ROW.INDEX`. Regions, pillars, shields and cities are numbered 1 to 6."""

    hatched: Collection[str] = ()
    #: Picked out in colour, as just drawn.
    fresh: Collection[str] = ()
    #: Picked out in red, as not allowed.
    wrong: Collection[str] = ()
    #: Filled attack boxes in regions 1 to 6.
    filled: Sequence[int] = (0,) * 6
    pillars: Collection[int] = ()
    shields: Collection[int] = ()
    #: Cities whose power is used.
    used: Collection[int] = ()
    fallen: int | None = None
    #: Shapes to outline, so that they can be told apart and numbered. On a small board they are flat.
    shapes: Sequence[Collection[str]] = ()
    #: From 0 to 1 for each cell.
    heat: Mapping[str, float] | None = None
    #: Pillars to cross out, since no link can reach them.
    walled_off: Collection[int] = ()
    #: Set for a puzzle, which must be read at a glance: hatching is tinted, and no track is told apart.
    is_printed: bool = False

    @staticmethod
    def of(sheet: Snapshot) -> "Marks":
        """A sheet as the engine left it."""
        return Marks(
            sheet.hatched, (), (), sheet.filled, sheet.pillars, sheet.shields, sheet.used, sheet.fallen
        )

    @staticmethod
    def after_round(sheet: Snapshot) -> "Marks":
        """The same, with its last round's cells fresh."""
        return replace(
            Marks.of(sheet), fresh=(*sheet.turn.cells, *sheet.turn.extra_cells) if sheet.turn else ()
        )


def heat_colour(share: float) -> Colour:
    return field(mix(WHITE, _HEAT, share))


def hatching(country: Country, marks: Marks, side: float, traced: Mapping[Cell, Path]) -> Iterator[Node]:
    """`traced` gives the outline of each cell that is traced instead of hatched."""
    for name, share in (marks.heat or {}).items():
        yield Shape(polygon(country.named[name].triangle.corners(side)), heat_colour(share), GRID, 0.1)
    width = max(0.1, PENCIL_WIDTH * min(1, side / _LIFE_SIZE))
    flat = marks.shapes if side < SMALLEST_HATCHED else ()
    for shape in marks.shapes:
        outline = outline_of([country.named[name].triangle for name in shape], side)
        yield Shape(outline, _FLAT if flat else None, PENCIL, width)
    earlier = set(marks.hatched).difference(marks.fresh, marks.wrong, *flat)
    for names, colour in ((earlier, PENCIL), (marks.fresh, TEAL), (marks.wrong, ALARM)):
        cells = [country.named[name] for name in sorted(names)]
        stroke = max(0.1, width * (0.7 if colour is PENCIL else 1.1))
        if plain := [cell.triangle for cell in cells if cell not in traced]:
            if marks.is_printed:
                yield Shape(outline_of(plain, side), _FLAT if colour is PENCIL else _FRESH, colour, width)
            area = box_of(corner for triangle in plain for corner in triangle.corners(side))
            step = max(0.55, side / _STROKES_A_SIDE) * 1.3
            starts = (area.x + step * n for n in range(int((area.width + area.height) / step) + 1))
            strokes = joined(line((x, area.y), (x - area.height, area.bottom)) for x in starts)
            thin = max(0.1, 0.35 * width) if marks.is_printed else stroke
            yield Group([Shape(strokes, None, colour, thin)], clip=outline_of(plain, side))
        yield Shape(joined(traced[cell] for cell in cells if cell in traced), None, colour, 1.3 * width)
        if cells and colour is not PENCIL:
            yield Shape(outline_of([cell.triangle for cell in cells], side), None, colour, 1.3 * stroke)


def board_nodes(
    edition: Edition[ShieldsDesign], side_mm: float, marks: Marks | None = None, shown: Rect | None = None
) -> list[Node]:
    """A picture of the board around the origin, which `outer_radius` holds.

    If only a part is `shown`, the coasts that lie outside it are left bare.
    """
    rim = Rim.of(edition.design.country, side_mm)
    coasts = [region for region in REGIONS if shown is None or rim.extent(region).overlap(shown)]
    return list(_Board(edition, rim, marks or Marks()).nodes(coasts))


def board_in(
    edition: Edition[ShieldsDesign],
    box: Rect,
    marks: Marks,
    over: Callable[[float], list[Node]] | None = None,
) -> Node:
    """The board as large as `box` holds it. `over` draws on top of it, given the side of a triangle."""
    side = max(1.0, min(box.size) / 2 / outer_radius(edition.design.country))
    return Group([*board_nodes(edition, side, marks), *(over(side) if over else ())], at(*box.centre))


def playing_board(edition: Edition[ShieldsDesign], rim: Rim, marks: Marks | None = None) -> list[Node]:
    """The board around the origin, with its cells and boxes declared for validation to measure."""
    board = _Board(edition, rim, marks or Marks())
    nodes = list(board.nodes())
    blanks = [Group([Area(name, box, Role.WRITING)], place) for name, box, place in board.blanks]
    return [*nodes, *blanks, Area("cell", Rect.around(0, 0, rim.side, rim.side), Role.CELL)]


def shield_badge(place: Transform, line_art: bool, raised: bool = False) -> list[Node]:
    """A coat of arms, so that the rectangle in it is not taken for an attack box."""
    width, inside = max(THINNEST, FINE * place.scale), Rect.around(0, 0, *SHIELD_INSIDE)
    badge = _BADGE.transformed(place)
    return [
        Shape(badge, None, PAPER, 5 * width),
        Shape(badge, field("#2cb9d0"), NAVY, 1.5 * width),
        Shape(BOLT.transformed(at(0, 3.5, 2.6).then(place)), mark(TEAL_HEX) if line_art else AMBER),
        Shape(rectangle(inside.inset(-FINE / 2)).transformed(place), PAPER, NAVY, width),
        *([Shape(rectangle(inside.inset(0.2), 0.3).transformed(place), PENCIL)] if raised else []),
    ]


def attack_box(inside: Rect, place: Transform, filled: bool = False, printed: bool = False) -> list[Node]:
    path = rectangle(inside.inset(-BOX_LINE / 2), 0.35).transformed(place)
    box = Shape(path, ALARM if printed else PAPER, ALARM, max(THINNEST, BOX_LINE * place.scale))
    return [box, Shape(rectangle(inside.inset(0.15), 0.5).transformed(place), PENCIL)] if filled else [box]


def half_circle(x: float, y: float, radius: float) -> Path:
    """It hangs from (x, y), so that a city can stand on it."""
    return closed(arc(x, y, radius, 0, 180))


def pillar_socket(x: float, y: float, side: float) -> list[Node]:
    return [
        Shape(circle(x, y, (_PILLAR_RADIUS + 0.075) * side), field(AMBER_HEX), NAVY, weight(HAIRLINE, side)),
        Shape(circle(x, y, _PILLAR_RADIUS * side), PAPER, NAVY, weight(FINE, side)),
    ]


class _Board:
    def __init__(self, edition: Edition[ShieldsDesign], rim: Rim, marks: Marks) -> None:
        self.edition, self.rim, self.marks = edition, rim, marks
        self.country, self.side = rim.country, rim.side
        #: The inside of each box that a player fills, noted as it is drawn.
        self.blanks: list[tuple[str, Rect, Transform]] = []

    def nodes(self, coasts: Collection[int] = REGIONS) -> Iterator[Node]:
        yield Use(coast(self.rim, self.edition.line_art))
        yield Use(land(self.country, self.side, self.edition.options.ink, not self.marks.is_printed))
        # Players outline these instead of hatching them.
        tracks = () if self.marks.is_printed else track_cells(self.country)
        traced = {cell: inset_outline(cell.triangle, self.side, TRACED) for cell in tracks}
        yield from hatching(self.country, self.marks, self.side, traced)
        yield from pylons(self.rim, self.edition.line_art)
        for region in REGIONS:
            if region in coasts:
                yield from self._attack_boxes(region)
                yield from self._shield(region)
                yield from self._medallion(region)
            yield from self._city(region)
            yield from self._pillar(region)
        if self.marks.fallen:
            spot = roomiest(cell.triangle for cell in self.country.select(CITY, self.marks.fallen))
            yield from self._cross(at(0, 0, self.side).point(*spot.centre), spot.radius)

    def _icon(self, use: Use) -> Node:
        """On a small board its finest lines are thickened, so that they still print."""
        least = THINNEST / use.transform.scale
        shapes = [node for node in use.symbol.nodes if isinstance(node, Shape)]
        if all(shape.width >= least for shape in shapes if shape.stroke):
            return use
        thickened = [shape._replace(width=max(shape.width, least)) for shape in shapes]
        return Group(thickened, use.transform, role=use.role)

    def _attack_boxes(self, region: int) -> Iterator[Node]:
        printed, frame = self.edition.design.rules.prefilled[region - 1], self.rim.frame(region)
        boxes, face, half = self.rim.attack_boxes(), self.rim.die_box, self.rim.row_half_width + 0.6
        lane = rectangle(Rect.between(-half, face.y - 0.2, half, -0.3), 1.4)
        yield Shape(lane.transformed(frame), BLUSH)
        for number, box in enumerate(boxes, 1):
            is_printed = number <= printed
            yield from attack_box(box, frame, printed < number <= self.marks.filled[region - 1], is_printed)
            if not is_printed:
                self.blanks.append(("attack box", box, frame))
            if box.bottom < boxes[-1].y:
                onward = at(box.centre[0], box.bottom + BOX_LINE + BOX_GAP / 2).then(frame)
                yield Shape(_ONWARD.transformed(onward), ALARM)
        yield self._icon(Use(die(region), at(*face.centre, face.width).then(frame), Role.ICON))

    def _shield(self, region: int) -> Iterator[Node]:
        place = self.rim.shield_badge(region)
        self.blanks.append(("shield", Rect.around(0, 0, *SHIELD_INSIDE), place))
        yield from shield_badge(place, self.edition.line_art, region in self.marks.shields)

    def _emblem(self, region: int, centre: Point, size: float) -> Node:
        ink = mark(CITY_HEXES[region - 1]) if self.edition.line_art else ON_DARK
        return self._icon(
            Use(power_icon(self.edition.design.rules.powers[region - 1], ink), at(*centre, size))
        )

    def _medallion(self, region: int) -> Iterator[Node]:
        """A city's power, on its coast."""
        if self.edition.design.rules.powers[region - 1] == NO_POWER:
            return
        (plate, place), colour = self.rim.plate(region, after_boxes=True), CITY_HEXES[region - 1]
        centre, radius = place.point(plate.x + plate.height / 2, 0), plate.height / 2 * self.rim.scale
        ribs = star(*centre, 1.14 * radius, radius, 14)
        yield self.edition.panel(ribs, field(colour), mark(colour), max(THINNEST, HAIRLINE * self.rim.scale))
        yield self._emblem(region, centre, 1.25 * radius)

    def _city(self, region: int) -> Iterator[Node]:
        """One that has a power stands on its half circle, with the power's emblem in the corner below."""
        districts = sorted(clusters(cell.triangle for cell in self.country.select(CITY, region)), key=len)
        for district in districts:
            has_power = district is districts[-1] and self.edition.design.rules.powers[region - 1] != NO_POWER
            spot = roomiest(district)
            (x, y), room = at(0, 0, self.side).point(*spot.centre), spot.radius * self.side
            foot, size = (y + 0.16 * room, 1.72 * room) if has_power else (y + 0.546 * room, 2.1 * room)
            yield from city(district, region, self.side, (x, foot), size, self.edition.line_art)
            if not has_power:
                continue
            yield Shape(half_circle(x, foot, 0.77 * room), PAPER, NAVY, weight(FINE, self.side))
            if region in self.marks.used:
                yield Shape(half_circle(x, foot + 0.06 * room, 0.64 * room), PENCIL)
            corners = (corner for triangle in district for corner in triangle.corners(self.side))
            tips = [corner for corner in corners if math.isclose(math.dist(corner, (x, y)), 2 * room)]
            if len(tips) == 2:
                tip_x, tip_y = max(tips, key=lambda tip: tip[1])
                yield self._emblem(region, (x + 0.63 * (tip_x - x), y + 0.63 * (tip_y - y)), 0.5 * room)

    def _pillar(self, number: int) -> Iterator[Node]:
        side = self.side
        base = outline_of([cell.triangle for cell in self.country.pillar(number)], side)
        yield Shape(base, _STEEL, NAVY, weight(1.3 * FIRM if self.edition.line_art else FIRM, side))
        x, y = polar((self.country.rows - 0.5) * side, 60 * number - 90)
        yield from pillar_socket(x, y, side)
        inside = 2 * _PILLAR_RADIUS * side - weight(FINE, side)
        self.blanks.append(("pillar", Rect.around(x, y, inside, inside), IDENTITY))
        if number in self.marks.pillars:
            yield Shape(circle(x, y, 0.84 * inside / 2), PENCIL)
        if number in self.marks.walled_off:
            yield from self._cross((x, y), 2 * _PILLAR_RADIUS)

    def _cross(self, centre: Point, radius: float) -> Iterator[Node]:
        cross = _CROSS.transformed(at(*centre, radius * self.side))
        for colour, share in ((PAPER, 0.2), (ALARM, 0.11)):
            yield Shape(cross, None, colour, share * self.side)
