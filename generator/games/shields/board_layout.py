"""Where the shields, attack boxes, dice and names lie in the sea around a country.

No box lies on a triangle, so nothing that a player draws on the land can blot one.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from generator.geometry.country import Country
from generator.geometry.lattice import ROW_HEIGHT, Triangle
from generator.geometry.plane import Point, Rect, Size, Transform, at

# Lengths are in mm, on a rim of scale 1. They keep their proportions to a region's edge of this length:
_USUAL_EDGE = 66.0
#: The inside of an attack box: across the row, and along it. Two abreast are narrower.
BOX_INSIDE, _PAIRED_INSIDE = (5.8, 3.6), (4.65, 3.6)
BOX_LINE, BOX_GAP = 0.3, 1.03
_MOST_IN_LINE = 4
#: From the border: to the nearest box, to the middle of a shield, and to the far side of a die.
_FIRST_BOX, _CREST, _DEPTH = 1.2, 23.6, 27.6
#: The width of a shield, and how far its edge and its light reach beyond its middle.
SHIELD_WIDTH, _AURA = 2.0, 1.9
#: From a corner of the country to the lamp on its pylon, and the lamp's radius.
PYLON_HEIGHT, LAMP_RADIUS = 7.0, 2.4
#: The inside of a shield's rectangle, and how far along the shield it lies from the die.
SHIELD_INSIDE, _SHIELD_ASIDE = (4.6, 3.6), 12.6
_DIE_SIDE, _DIE_GAP = 5.8, 0.5
_PLATE_SIZE, _PLATE_OUT, _PLATE_ASIDE = (18.2, 6.6), 6.4, 2.4
#: A name needs this much of the edge, beside the boxes.
_BESIDE_BOXES = 17.0
_SHRINK_STEP, _SMALLEST_SCALE = 0.01, 0.38
#: Down to this scale, an attack box is still 3.5 mm inside.
_ROOMY_SCALE = 0.975
#: The smallest triangle that a pencil can hatch, in mm on the page.
_LEAST_SIDE = 7.0


class Spot(NamedTuple):
    centre: Point
    radius: float


class Rim(NamedTuple):
    """The sea around a country whose triangles have a `side` in mm.

    Places are given in a region's own frame, which `frame` puts on the board: the origin is the middle
    of its border, and the sea is above.
    """

    country: Country
    side: float
    scale: float

    @staticmethod
    def of(country: Country, side: float) -> "Rim":
        """In the usual proportions, which `outer_radius` holds."""
        return Rim(country, side, country.rows * side / _USUAL_EDGE)

    @staticmethod
    def within(country: Country, room: Size, beside: float = _BESIDE_BOXES) -> "Rim":
        """The largest board that fits. Its boxes shrink only once its triangles can shrink no more.

        Each coast keeps `beside` mm on either side of its boxes.
        """
        usual = Rim.of(country, 1.0)
        rim = Rim.of(country, min(have / need for have, need in zip(room, usual.size, strict=True)))
        scale, smallest = 1.0, rim.scale if rim.side >= _LEAST_SIDE else _SMALLEST_SCALE
        while scale > smallest:
            tight = Rim(country, _side_within(country, room, scale), scale)
            if tight.side >= _LEAST_SIDE and tight.half_edge >= tight.row_half_width + beside:
                return tight
            scale -= _SHRINK_STEP
        return rim

    @property
    def is_roomy(self) -> bool:
        """Whether its boxes and its triangles are as large as a pencil needs."""
        return self.scale >= _ROOMY_SCALE and self.side >= _LEAST_SIDE

    @property
    def half_edge(self) -> float:
        return self.country.rows * self.side / 2 / self.scale

    @property
    def radius(self) -> float:
        """Of the circle that holds everything, in mm on the page."""
        return self.country.rows * self.side * ROW_HEIGHT + _DEPTH * self.scale

    @property
    def size(self) -> Size:
        """In mm on the page. The shields and dice of the slanting sides reach further than the pylons."""
        centre, radius = self.shield_circle
        from_middle = 2 * self.half_edge * ROW_HEIGHT - centre
        die = self.radius * ROW_HEIGHT + _DIE_SIDE / 4 * self.scale
        return 2 * max(die, self.scale * (from_middle * ROW_HEIGHT + radius + _AURA)), 2 * self.radius

    def frame(self, region: int) -> Transform:
        return at(0, -self.country.rows * self.side * ROW_HEIGHT, self.scale).then(facing(region))

    def extent(self, region: int) -> Rect:
        """A box on the page that holds a region's attack boxes, die and plates."""
        half = max(self.half_edge, self.row_half_width + _BESIDE_BOXES)
        return self.frame(region).rect(Rect(-half, -_DEPTH, 2 * half, _DEPTH))

    @property
    def lamp(self) -> Point:
        """The clockwise end of a shield. The other end mirrors it."""
        return self.half_edge + PYLON_HEIGHT / 2, -PYLON_HEIGHT * ROW_HEIGHT

    @property
    def shield_circle(self) -> tuple[float, float]:
        """The y of the centre, and the radius, of the circle that a shield is part of."""
        x, y = self.lamp
        rise = _CREST + y
        radius = (x * x + rise * rise) / (2 * rise)
        return radius - _CREST, radius

    @property
    def shield_sweep(self) -> float:
        """From a shield's crest to either lamp, in degrees."""
        centre, _ = self.shield_circle
        return math.degrees(math.atan2(self.lamp[0], centre - self.lamp[1]))

    @property
    def row_half_width(self) -> float:
        return max(box.right for box in self.attack_boxes()) + BOX_LINE

    def attack_boxes(self) -> list[Rect]:
        """Their insides, in the order that they are filled: from the die towards the city."""
        count = self.country.attack_boxes
        abreast = math.ceil(count / _MOST_IN_LINE)
        width, height = BOX_INSIDE if abreast == 1 else _PAIRED_INSIDE
        between, depth = 2 * BOX_LINE + BOX_GAP, math.ceil(count / abreast)
        boxes = []
        for number in range(count):
            row, place = divmod(number, abreast)
            in_row = min(abreast, count - row * abreast)
            out = _FIRST_BOX + BOX_LINE + height / 2 + (depth - 1 - row) * (height + between)
            boxes.append(Rect.around((place - (in_row - 1) / 2) * (width + between), -out, width, height))
        return boxes

    @property
    def die_box(self) -> Rect:
        """At the outer end of the attack boxes."""
        return Rect(-_DIE_SIDE / 2, self.attack_boxes()[0].y - _DIE_GAP - _DIE_SIDE, _DIE_SIDE, _DIE_SIDE)

    def shield_badge(self, region: int) -> Transform:
        """Puts a shield's rectangle on the page, upright, on the side where it makes the board no wider."""
        centre, radius = self.shield_circle
        x = (_SHIELD_ASIDE + self.row_half_width / 2) * badge_side(region)
        return at(*self.frame(region).point(x, centre - math.sqrt(radius**2 - x**2) + 1), self.scale)

    def plate(self, region: int, after_boxes: bool) -> tuple[Rect, Transform]:
        """The room for a city's name, or after the boxes for its power. It is never upside down."""
        start, way = self.row_half_width + _PLATE_ASIDE, _reading(region)
        width = min(_PLATE_SIZE[0], self.half_edge - start - 1)
        x = (start + width / 2) * (1 if after_boxes else -1)
        place = at(way * x, -_PLATE_OUT, turn=90 - 90 * way).then(self.frame(region))
        return Rect.around(0, 0, width, _PLATE_SIZE[1]), place


def badge_side(region: int) -> int:
    """1 if a shield's rectangle is clockwise of its die, and else -1."""
    return -1 if region in (2, 5) else 1


def _reading(region: int) -> int:
    """1 where clockwise is left to right, and -1 in the lower half of the board."""
    return -1 if region in (3, 4, 5) else 1


def _side_within(country: Country, room: Size, scale: float) -> float:
    side = (room[1] / 2 - _DEPTH * scale) / (country.rows * ROW_HEIGHT)
    # The width grows by a little under two edges for each one, so this closes in on it from above.
    while side > 0 and (excess := Rim(country, side, scale).size[0] - room[0]) > 0:
        side -= (excess + 0.01) / (2 * country.rows)
    return side


def outer_radius(country: Country) -> float:
    """The circle that holds the board and all that stands around it, for triangles of side 1."""
    return Rim.of(country, 1.0).radius


def facing(region: int) -> Transform:
    """Turns what is drawn for region 1 to `region`."""
    return at(0, 0, turn=60 * (region - 1))


def roomiest(triangles: Iterable[Triangle]) -> Spot:
    """The middle of a triangle, or better of a pair, near the centre of a cluster. Sides are 1."""
    cluster = sorted(triangles)
    pairs = [(a.centre(), b.centre()) for a in cluster for b in a.neighbours() if b in cluster]
    spots = [Spot(((ax + bx) / 2, (ay + by) / 2), ROW_HEIGHT / 2) for (ax, ay), (bx, by) in pairs]
    middle = [sum(axis) / len(cluster) for axis in zip(*(t.centre() for t in cluster), strict=True)]
    alone = Spot(cluster[0].centre(), ROW_HEIGHT / 3)
    return min(spots, key=lambda spot: round(math.dist(spot.centre, middle), 6), default=alone)
