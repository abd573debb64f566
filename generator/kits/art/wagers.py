"""The picture on a wager card: a purse in a sunburst, ringed by the suit's emblem."""

from functools import lru_cache

from generator.geometry.plane import Rect, Size, at
from generator.kits.art.emblems import emblem
from generator.kits.art.medallions import shamseh
from generator.scene.nodes import Node, Shape, Symbol, Use
from generator.scene.palette import deepened, field, mark
from generator.scene.paths import rectangle


@lru_cache(maxsize=64)
def wager_picture(colour: str, emblem_name: str, size: Size, line_art: bool) -> Symbol:
    area = Rect(0, 0, *size)
    (x, y), radius = area.centre, 0.4 * min(size)
    nodes: list[Node] = [Shape(rectangle(area), field(colour)), *shamseh(x, y, radius, colour, line_art)]
    nodes.append(Use(emblem("wager", mark(deepened(colour))), at(x, y, radius)))
    return Symbol("wager", nodes)
