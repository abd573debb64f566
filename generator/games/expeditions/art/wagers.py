"""The picture on a wager card, laid out like a carpet: a purse in a medallion, on a field of emblems."""

from functools import lru_cache

from generator.components.colours import GOLD, IVORY, NIGHT
from generator.components.edition import FINE, HAIRLINE
from generator.components.ornaments.emblems import emblem, emblem_outline
from generator.components.ornaments.outlines import box, figure, stretched
from generator.components.ornaments.tilework import shamseh
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.palette import BLACK, PAPER, WHITE, Rgb, deepened, field, luminance, mark, mix, rgb
from generator.scene.paths import Path, circle, joined, polygon, star

_COIN_EDGE = "#8a5a1c"


def label_box(area: Rect, lines: int) -> Rect:
    """Where the words go on a wager whose picture fills `area`."""
    unit = min(area.width / 55, area.height / 62)
    height = min(max(3.3 * lines, (2.4 + 4.3 * lines) * unit), 0.4 * area.height)
    width = min(0.86 * area.width, max(27, 37 * unit))
    return Rect(area.centre[0] - width / 2, area.bottom - 4.4 * unit - height, width, height)


@lru_cache(maxsize=64)
def wager_picture(colour: str, emblem_name: str, size: Size, line_art: bool, label: Rect | None) -> Symbol:
    """`label` is the box, if there is one, that a cartouche is drawn around."""
    width, height = size
    top, foot = 0.1 * height, label.y - 0.02 * height if label else 0.94 * height
    x, y, radius = width / 2, (top + foot) / 2, min(0.42 * width, 0.455 * (foot - top))
    pale = luminance(colour) > 0.35
    ground = mix(colour, WHITE, 0.42) if pale else mix(colour, NIGHT, 0.42)
    nodes: list[Node] = [Shape(box(0, 0, width, height), field(ground))]
    gap, faint = max(0.4 * radius, max(size) / 12), mix(colour, _richer(colour), 0.4 * pale)
    nodes += _diaper(emblem_name, size, gap, faint, line_art)
    nodes += shamseh(x, y, radius, colour, line_art)
    nodes += _stake(x, y, radius, deepened(_richer(colour), IVORY, 2.8) if pale else colour, colour, line_art)
    if label:
        nodes += cartouche(label, colour, line_art)
    return Symbol("wager", [Group(nodes, clip=box(0, 0, width, height))])


def _richer(colour: str | Rgb) -> Rgb:
    """A pale colour printed twice over: darker, and not muddied as it would be by black."""
    red, green, blue = (channel * channel // 275 for channel in rgb(colour))
    return red, green, blue


def _diaper(emblem_name: str, size: Size, gap: float, colour: Rgb, line_art: bool) -> list[Node]:
    """The suit's emblem, repeated in a lattice of lozenges."""
    width, height = size
    columns, rows = int(width / gap) + 1, int(2 * height / gap / 1.3) + 2
    spots = [(c, r) for c in range(-columns, columns + 1) for r in range(rows) if (c + r) % 2 == 0]
    places = [(width / 2 + c * gap / 1.5, (r + 0.9) * 0.8 * gap) for c, r in spots]
    places = [(x, y) for x, y in places if -gap < x < width + gap and y < height + gap]
    ink = mark(deepened(colour)) if line_art else field(colour)
    lozenge = polygon([(0, -0.8), (1 / 1.5, 0), (0, 0.8), (-1 / 1.5, 0)])
    lattice = joined(stretched(lozenge, x, y, gap) for x, y in places)
    drawn, side = emblem(emblem_name, ink), gap * (0.36 if line_art else 0.56)
    return [Shape(lattice, stroke=ink, width=HAIRLINE), *(Use(drawn, at(x, y, side)) for x, y in places)]


def _stake(x: float, y: float, radius: float, cloth: str | Rgb, colour: str, line_art: bool) -> list[Node]:
    """A purse between stacks of coins."""
    ink, side = mark(deepened(colour)), 0.98 * radius
    place = at(x, y - 0.08 * radius, side)
    purse = (emblem_outline("wager") + box(-0.135, -0.34, 0.27, 0.15)).transformed(place)
    lee = figure("0.04 -0.6 L 0.6 -0.6 L 0.6 0.6 L 0 0.6 C 0.44 0.44 0.36 0.06 0.06 -0.2").transformed(place)
    cord = box(-0.2, -0.335, 0.4, 0.135, 0.06).transformed(place)
    edge = ink if line_art else field(_COIN_EDGE)
    nodes: list[Node] = [Shape(purse, PAPER, ink, FINE) if line_art else Shape(purse, field(cloth))]
    if not line_art:
        nodes.append(Group([Shape(lee, field(mix(cloth, BLACK, 0.25)))], clip=purse))
    nodes.append(Shape(cord, ink if line_art else field(GOLD), edge, HAIRLINE))
    for across, down, count in ((-0.39, 0.29, 4), (0.39, 0.28, 3), (0.21, 0.44, 2), (-0.19, 0.47, 1)):
        for step in range(count):
            cx, cy = x + (across + 0.012 * (-1) ** step) * radius, y + (down - 0.056 * step) * radius
            rim, face = (circle(cx, cy + drop * radius, 0.135 * radius, 0.06 * radius) for drop in (0.04, 0))
            nodes += [Shape(rim, field(GOLD), edge, HAIRLINE), Shape(face, field("#f5d27a"), edge, HAIRLINE)]
    glints = ((-0.42, -0.2, 0.09), (0.43, -0.16, 0.075), (0.35, -0.36, 0.045))
    sparkles = joined(
        star(x + dx * radius, y + dy * radius, r * radius, r * radius / 4, 4) for dx, dy, r in glints
    )
    return [*nodes, Shape(sparkles, ink if line_art else field(GOLD))]


def _scroll(rect: Rect) -> Path:
    """A panel whose ends are drawn out to points."""
    (x, y), reach = rect.centre, 0.42 * min(rect.height, rect.width / 4)
    top, bottom, right = rect.y, rect.bottom, rect.right
    bend = rect.height / 5
    end = [
        (right, top),
        (right + 0.9 * reach, top),
        (right + 0.3 * reach, y - bend / 2),
        (right + 1.3 * reach, y),
    ]
    end += [(right + 0.3 * reach, y + bend / 2), (right + 0.9 * reach, bottom), (right, bottom)]
    return Path("MCCLCCZ", [*end, *((2 * x - px, 2 * y - py) for px, py in end)])


def cartouche(label: Rect, colour: str, line_art: bool) -> list[Node]:
    """An ivory ground for words in `label`."""
    rim = 0.018 * label.width
    inner, outer = _scroll(label.inset(0, -rim)), _scroll(label.inset(-rim, -2.2 * rim))
    ink = mark(deepened(colour))
    if line_art:
        return [Shape(outer, PAPER, ink, FINE), Shape(inner, PAPER, ink, HAIRLINE)]
    return [Shape(outer, field(GOLD), field(NIGHT), FINE), Shape(inner, field(IVORY), field(NIGHT), HAIRLINE)]
