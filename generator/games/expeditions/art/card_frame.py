"""The frame of a card's face: the even border, the suit's panel, and an arched window on a picture."""

from collections.abc import Sequence
from functools import lru_cache

from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, HAIRLINE
from generator.components.ornaments.outlines import clockwise, pierced
from generator.geometry.card_face import CardFace
from generator.geometry.plane import Point, Rect
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.palette import BLACK, PAPER, Colour, contrast, deepened, field, mark
from generator.scene.paths import Path, rectangle

from .painter import hatching

_HATCH_GAP_MM = 0.9


def panel_edge(colour: str) -> Colour | None:
    """The outline of a panel so pale that it would melt into the ivory border."""
    return field(deepened(colour, IVORY, 2.6)) if contrast(colour, IVORY) < 1.5 else None


def picture_area(layout: CardFace) -> Rect:
    window = layout.window
    return Rect.between(window.x, layout.apex, window.right, window.bottom)


@lru_cache(maxsize=64)
def _arch(layout: CardFace) -> Path:
    """A Persian arch: round at the haunches, stepped around the indices, and swept up to a point."""
    window, rise = layout.window, layout.window.y - layout.apex
    middle, top = window.centre[0], window.y
    across, down = layout.notch
    haunch = min(7 * layout.scale, window.height / 3, down or window.height)
    sweep = min(1.6 * rise, window.width / 2 - across - haunch)

    def rounded(x: float, y: float, radius: float) -> list[Point]:
        return [(x, y + radius), (x, y + 0.35 * radius), (x + 0.35 * radius, y), (x + radius, y)]

    step = rounded(window.x, top + down, across) if across else []
    half = [
        (window.x, window.bottom),
        *step,
        *rounded(window.x + across, top, haunch),
        (middle - sweep, top),
        *((middle - 0.7 * sweep, top - 0.62 * rise), (middle - 0.22 * sweep, top - 0.42 * rise)),
    ]
    mirror = [(2 * middle - x, y) for x, y in reversed(half)]
    side = "LC" * (2 if step else 1)
    return clockwise(Path(f"M{side}LCCL{side[::-1]}Z", [*half, (middle, layout.apex), *mirror]))


def framed(layout: CardFace, picture: Sequence[Node], key: str, colour: str, line_art: bool) -> list[Node]:
    """`picture` seen through the window of a panel of `colour`, which line art hatches as the suit `key`."""
    return [
        Use(_panel(layout, key, colour, line_art)),
        Group(picture, clip=_arch(layout)),
        _rim(layout, colour, line_art),
    ]


def _rim(layout: CardFace, colour: str, line_art: bool) -> Shape:
    if line_art:
        return Shape(_arch(layout), stroke=text_colour_on(colour, True), width=FINE)
    rim = field(NIGHT if contrast(colour, BLACK) > 8 else GOLD)
    return Shape(_arch(layout), stroke=rim, width=max(HAIRLINE, FIRM * layout.scale))


@lru_cache(maxsize=64)
def _panel(layout: CardFace, key: str, colour: str, line_art: bool) -> Symbol:
    panel, scale = rectangle(layout.panel, 1.6 * layout.scale), layout.scale
    if not line_art:
        return Symbol("panel", [Shape(panel, field(colour), panel_edge(colour), max(HAIRLINE, FINE * scale))])
    ink, bright = text_colour_on(colour, True), mark(deepened(colour, ratio=1.9))
    lines = hatching(key, layout.panel, _HATCH_GAP_MM, bright, FINE)
    labels = [Shape(label, PAPER, ink, HAIRLINE) for label in _labels(layout)]
    hatched = Group([lines, *labels], clip=pierced(panel, _arch(layout)))
    return Symbol("panel", [hatched, Shape(panel, stroke=bright, width=max(HAIRLINE, FIRM * scale))])


def _labels(layout: CardFace) -> list[Path]:
    """The clear grounds that text and emblems need among hatching."""
    panel, window, scale = layout.panel, layout.window, layout.scale
    corner = Rect.between(panel.x, panel.y, layout.emblems[0].right + 0.8 * scale, window.y)
    tab = Rect.between(panel.x, panel.y, window.x + layout.notch[0], window.y + layout.notch[1])
    if layout.fan_emblems and layout.footprints:
        labels = [tab, tab.mirrored(panel), corner._replace(x=tab.right, width=panel.width - 2 * tab.width)]
    elif layout.fan_emblems:
        half = 0.21 * panel.width
        labels = [tab, tab.mirrored(panel), Rect(panel.centre[0] - half, panel.y, 2 * half, tab.height)]
    elif layout.footprints or len(layout.emblems) == 1:
        labels = [corner._replace(width=panel.width)]
    else:
        labels = [corner, corner.mirrored(panel)]
    if layout.name:
        labels.append(Rect.between(panel.x, window.bottom, panel.right, panel.bottom))
    return [rectangle(label, 1.4 * scale) for label in labels]
