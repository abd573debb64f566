"""Where a country's shield bars, dice, attack boxes and circles are drawn, for triangles of side 1."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from generator.geometry.country import Country
from generator.geometry.lattice import ROW_HEIGHT, Triangle
from generator.geometry.plane import Point, Rect, Transform, at

#: What stands outside the hexagon grows with the board. These are for six rows, and scale from there.
_USUAL_ROWS = 6
_RIM = 0.76
_BAR_GAP, _BAR_DEPTH, _BAR_END = 0.17, 0.3, 0.46
_DIE_OUT, _DIE_SIDE = 0.94, 0.56
_BOX_ACROSS, _BOX_PITCH, _TIGHTEST_PITCH = 0.29, 0.34, 0.27
_BOX_GAP = 0.06


class Spot(NamedTuple):
    centre: Point
    radius: float


def rim_unit(country: Country) -> float:
    return country.rows / _USUAL_ROWS


def outer_radius(country: Country) -> float:
    """The circle that holds the board and all that stands around it."""
    return country.rows + _RIM * rim_unit(country)


def facing(region: int) -> Transform:
    """Turns what is drawn for region 1 to `region`."""
    return at(0, 0, turn=60 * (region - 1))


def shield_bar(country: Country) -> Rect:
    """Region 1's bar, which runs from pylon to pylon."""
    unit = rim_unit(country)
    top = -country.rows * ROW_HEIGHT - (_BAR_GAP + _BAR_DEPTH) * unit
    return Rect(-country.rows / 2, top, country.rows, _BAR_DEPTH * unit).inset(_BAR_END * unit, 0)


def die_box(country: Country, region: int) -> Rect:
    unit = rim_unit(country)
    centre = facing(region).point(0, -country.rows * ROW_HEIGHT - _DIE_OUT * unit)
    return Rect.around(*centre, _DIE_SIDE * unit, _DIE_SIDE * unit)


def attack_boxes(country: Country, region: int) -> list[tuple[Rect, Transform]]:
    """The boxes in the order that they are filled, each with the transform that puts it in place.

    They lie on the track, two abreast if it is short. If it is too short for that, they lie beside the die.
    """
    (x0, y0), (x1, y1), _ = country.track(region)
    length, count = math.hypot(x1 - x0, y1 - y0) - _BOX_GAP, country.attack_boxes
    along_track = at(x0, y0, turn=math.degrees(math.atan2(x0 - x1, y1 - y0)))
    for abreast in (1, 2):
        pitch = min(_BOX_PITCH, length / math.ceil(count / abreast))
        if pitch >= _TIGHTEST_PITCH:
            across = _BOX_ACROSS if abreast == 1 else _TIGHTEST_PITCH
            start = _BOX_GAP + (length - pitch * math.ceil(count / abreast)) / 2
            places = (
                ((n % abreast - (abreast - 1) / 2) * (across + _BOX_GAP), n // abreast) for n in range(count)
            )
            return [
                (Rect(x - across / 2, start + row * pitch, across, pitch - _BOX_GAP), along_track)
                for x, row in places
            ]
    unit = rim_unit(country)
    pitch, y = _TIGHTEST_PITCH * unit, shield_bar(country).y - _BOX_ACROSS * unit - _BOX_GAP
    boxes = (Rect(0.55 * unit + n * pitch, y, pitch * 0.8, _BOX_ACROSS * unit) for n in range(count))
    return [(box, facing(region)) for box in boxes]


def roomiest(triangles: Iterable[Triangle]) -> Spot:
    """The middle of a triangle, or better of a pair, near the centre of a cluster."""
    cluster = sorted(triangles)
    pairs = [(a.centre(), b.centre()) for a in cluster for b in a.neighbours() if b in cluster]
    spots = [Spot(((ax + bx) / 2, (ay + by) / 2), ROW_HEIGHT / 2) for (ax, ay), (bx, by) in pairs]
    middle = [sum(axis) / len(cluster) for axis in zip(*(t.centre() for t in cluster), strict=True)]
    alone = Spot(cluster[0].centre(), ROW_HEIGHT / 3)
    return min(spots, key=lambda spot: round(math.dist(spot.centre, middle), 6), default=alone)
