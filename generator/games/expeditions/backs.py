"""The backs of the two card games, with a user's colour, picture or logo."""

import math

from generator.components.colours import GOLD, IVORY
from generator.components.edition import FINE, FIRM, Edition
from generator.components.logos import Logo, logo_of
from generator.components.miniatures import as_art, miniature
from generator.components.ornaments.card_backs import border, card_back
from generator.components.ornaments.medallions import shamseh
from generator.components.pictures import finished_picture, picture_in
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.geometry.card_face import card_panel
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Use
from generator.scene.pages import Face
from generator.scene.palette import deepened, field, mark
from generator.scene.paths import circle

#: A logo that is this many times as wide as it is tall would be lost in a medallion.
_WIDE = 1.9
#: The radius of a logo's medallion, as a share of the panel's width; and of its middle, as a share of that.
_MEDALLION, _MIDDLE = 0.39, 0.67
#: In mm.
_CARD_WIDTH = 63


def back_colour(design: Design, usual: str) -> str:
    """The colour of the backs, which the box shares."""
    return branding_of(design).back_colour or usual


def reference_colour(design: Design, usual: str) -> str:
    """That of the backs, dark enough for the lettering of a reference card."""
    return "#" + bytes(deepened(back_colour(design, usual), IVORY)).hex()


def deck_back(edition: Edition[Design], usual: str, device: str | None = None) -> Face:
    """A picture is the whole back, as its maker finished it, so no logo is put over it."""
    size, ground = edition.options.card, back_colour(edition.design, usual)
    if file := branding_of(edition.design).back_image:
        picture = finished_picture(edition, file, size, file.source, is_back=True)
        return Face(size, [Use(Symbol("back", [border(size, "#ffffff"), picture]))])
    return with_logo(edition, card_back(size, ground, edition.line_art, device), ground)


def own_small_back(edition: Edition[Design], ours: Symbol, size: Size, ground: str) -> Node:
    """`ours`, a simplified back for a rulebook's figure, with any picture or logo of a user's."""
    card = Rect(0, 0, *size)
    if file := branding_of(edition.design).back_image:
        return Group(miniature(Face(size, [picture_in(edition, file, card, "cover")]), 1.0).nodes)
    if not (logo := logo_of(edition)):
        return Use(ours)
    # Drawn at a card's size, so that its lines shrink with it.
    scale = size[0] / _CARD_WIDTH
    panel = card_panel((_CARD_WIDTH, size[1] / scale))
    nodes = (
        _plates(logo, panel, ground)
        if logo.proportion > _WIDE
        else _disc(logo, *panel.centre, panel.width / 3.4)
    )
    return Group([Use(ours), Group(list(as_art(nodes, scale)), at(0, 0, scale))])


def with_logo(edition: Edition[Design], back: Face, ground: str, may_cover_device: bool = True) -> Face:
    if not (logo := logo_of(edition)):
        return back
    draw = _medallion if may_cover_device and logo.proportion <= _WIDE else _plates
    return Face(back.size, [Use(Symbol("back", [*back.nodes, *draw(logo, card_panel(back.size), ground)]))])


def _medallion(logo: Logo, panel: Rect, ground: str) -> list[Node]:
    """In place of the compass."""
    (x, y), radius = panel.centre, _MEDALLION * min(panel.size)
    return [*shamseh(x, y, radius, ground, logo.edition.line_art), *_disc(logo, x, y, _MIDDLE * radius)]


def _disc(logo: Logo, x: float, y: float, radius: float) -> list[Node]:
    height = 1.88 * radius / math.hypot(1, logo.proportion)
    box = Rect.around(x, y, logo.proportion * height, height)
    return [Shape(circle(x, y, 0.985 * radius), logo.ground), logo.picture(box)]


def _plates(logo: Logo, panel: Rect, ground: str) -> list[Node]:
    """Over and under the compass, head to tail, so that the back is the same both ways up."""
    (x, y), line_art = panel.centre, logo.edition.line_art
    room = panel.height / 2 - 0.29 * min(panel.size)
    size = logo.plate_size((0.76 * panel.width, 0.62 * room))
    rim = (mark(deepened(ground)), FINE) if line_art else (field(GOLD), FIRM)
    plate = logo.plate(Rect.around(x, panel.y + 0.56 * room, *size), *rim)
    return [plate, Group([plate], at(2 * x, 2 * y, turn=180))]
