"""How every journey is staged: a place that comes nearer, and a foreground that changes with each leg."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.kits.art.easel import HORIZON, Coat, Easel, Motif, tint
from generator.kits.art.outlines import curve, down_to, stretched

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


def landmark(easel: Easel, place: Motif, nearest_y: float, largest: float) -> None:
    """`place`, from a speck on the horizon to standing at `nearest_y` at the scale `largest`."""
    x = -easel.side * 15 * (1 - easel.nearness**2)
    y = easel.between(HORIZON + 6, nearest_y)
    scale = easel.approach(_SPECK, largest)
    easel.claim(place, x, y, scale)
    easel.stand(place, x, y, scale, haze=0.12 * (1 - easel.nearness))


def _bank_height(easel: Easel, inward: float) -> float:
    """The bank is highest on the leg's own side, and sinks out of the way as the place comes near."""
    share = min(1.0, max(0.0, inward / easel.view.width))
    return easel.between(1, 0.55) * (6 + 12 * (1 - share * share * (3 - 2 * share)))


def bank(easel: Easel, colour: str, crest: str) -> None:
    """The ground that the viewer stands on."""
    view = easel.view
    steps = [view.width * n / 6 for n in range(-1, 8)]
    ground = down_to(curve([(easel.edge(easel.side, d), -_bank_height(easel, d)) for d in steps]), 4)
    easel.frame([Coat(ground, crest), tint(stretched(ground, 0, 1, 1, 0.94), colour, ground)], 0, view.bottom)


def foreground(easel: Easel, legs: Sequence[Sequence[Prop]]) -> None:
    """The props of this leg of the journey, standing on the bank."""
    for motif, inward, scale, lift, turned in legs[easel.leg]:
        x = easel.edge(easel.side, inward % easel.view.width)
        y = easel.view.bottom - _bank_height(easel, inward % easel.view.width) + 2 - lift
        flip = (x > 0) != turned
        easel.claim(motif, x, y, scale, flip)
        easel.frame(motif, x, y, scale, flip)
