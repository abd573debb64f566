"""How every journey is staged: a place that comes nearer, and a foreground that changes with each leg."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.ornaments.outlines import curve, down_to, stretched

from .painter import HORIZON, Coat, Motif, Painter, tint

_SPECK = 0.15


class Prop(NamedTuple):
    """Something in the foreground. It faces into the picture."""

    motif: Motif
    #: From the edge on the leg's own side or, if negative, from the other edge.
    inward: float
    scale: float = 1.0
    #: How far above the ground it is.
    lift: float = 0.0
    #: Whether it faces out of the picture, to follow one that stands across the middle.
    turned: bool = False


def landmark(painter: Painter, place: Motif, nearest_y: float, largest: float) -> None:
    """`place`, from a speck on the horizon to standing at `nearest_y` at the scale `largest`."""
    x = -painter.side * 15 * (1 - painter.nearness**2)
    y = painter.between(HORIZON + 6, nearest_y)
    scale = painter.approach(_SPECK, largest)
    painter.claim(place, x, y, scale)
    painter.stand(place, x, y, scale, haze=0.12 * (1 - painter.nearness))


def _bank_height(painter: Painter, inward: float) -> float:
    """The bank is highest on the leg's own side, and sinks out of the way as the place comes near."""
    share = min(1.0, max(0.0, inward / painter.view.width))
    return painter.between(1, 0.55) * (6 + 12 * (1 - share * share * (3 - 2 * share)))


def bank(painter: Painter, colour: str, crest: str) -> None:
    """The ground that the viewer stands on."""
    view = painter.view
    steps = [view.width * n / 6 for n in range(-1, 8)]
    ground = down_to(curve([(painter.edge(painter.side, d), -_bank_height(painter, d)) for d in steps]), 4)
    painter.frame(
        [Coat(ground, crest), tint(stretched(ground, 0, 1, 1, 0.94), colour, ground)], 0, view.bottom
    )


def foreground(painter: Painter, legs: Sequence[Sequence[Prop]]) -> None:
    """The props of this leg of the journey, standing on the bank."""
    for motif, inward, scale, lift, turned in legs[painter.leg]:
        x = painter.edge(painter.side, inward % painter.view.width)
        y = painter.view.bottom - _bank_height(painter, inward % painter.view.width) + 2 - lift
        flip = (x > 0) != turned
        painter.claim(motif, x, y, scale, flip)
        painter.frame(motif, x, y, scale, flip)
