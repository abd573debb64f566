"""The page's pictures, drawn by the kits themselves."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from generator.components.colours import NIGHT
from generator.components.dice import PIPS, die
from generator.components.edition import Edition
from generator.components.ornaments.emblems import emblem
from generator.components.pictures import picture_in
from generator.design.branding import ICONS
from generator.design.model import Design
from generator.design.options import Options
from generator.games import GAMES
from generator.geometry.plane import Rect, at
from generator.read.pictures import PictureFile
from generator.render.svg import svg_of
from generator.scene.nodes import Use
from generator.scene.pages import Page
from generator.scene.palette import mark
from generator.targets import game_named, load_design

_TILE_MM = (40.0, 40.0)


def _tile(game: str) -> Page:
    """A file, and a game with no picture of its own, has the pattern of the cards' backs."""
    from generator.components.ornaments.girih import girih

    if game in GAMES and (tile := game_named(game).tile):
        return tile(load_design(game))
    return Page(_TILE_MM, [Use(girih(_TILE_MM, NIGHT, False, 2), at(0, 0))])


def icon_picture(image: PictureFile | str, design: Design | None = None) -> Page:
    """One of our emblems, or a picture of a `design`."""
    if isinstance(image, str):
        return Page((1, 1), [Use(emblem(image, mark(NIGHT)), at(0.5, 0.5))])
    assert design
    edition = Edition(design, Options(), "en")
    return Page(_TILE_MM, [picture_in(edition, image, Rect(0, 0, *_TILE_MM), "contain", None)])


def _die(face: int) -> Page:
    return Page((1, 1), [Use(die(face), at(0.5, 0.5))])


PICTURES: Mapping[str, Callable[[], Page]] = {
    **{name: partial(_tile, name) for name in ("file", *GAMES)},
    **{f"icon-{name}": partial(icon_picture, name) for name in ICONS},
    **{f"die-{face}": partial(_die, face) for face in PIPS},
}


@cache
def picture_named(name: str) -> bytes:
    """Every load of the page asks for them, and drawing them would hold up its other requests."""
    return svg_of(PICTURES[name]())
