"""Each suit's journey to a lost place of Iran: six scenes on the way, and three at the place.

A user's pictures take the place of those scenes.
"""

from functools import lru_cache

from generator.components.colours import IVORY
from generator.components.edition import Edition
from generator.components.pictures import picture_in
from generator.design.model import Design
from generator.findings import Finding
from generator.games.expeditions.art.wagers import cartouche
from generator.games.expeditions.suits import WAGER, Suit
from generator.geometry.plane import Rect, Size
from generator.messages import Message
from generator.scene.nodes import Shape, Symbol
from generator.scene.palette import field
from generator.scene.paths import rectangle

from .painter import Painter
from .places import alamut, chogha_zanbil, rudkhan, shahr_e_sukhteh, siraf, takht_e_soleyman

_SCENES = {
    "yellow": shahr_e_sukhteh.SCENES,
    "blue": siraf.SCENES,
    "white": alamut.SCENES,
    "green": rudkhan.SCENES,
    "red": takht_e_soleyman.SCENES,
    "purple": chogha_zanbil.SCENES,
}


def journey(suit: Suit, nearness: float, size: Size, line_art: bool) -> Symbol:
    """The suit's scene, filling (0, 0)..size. It sets out at `nearness` 0, and arrives from 0.7 to 1."""
    return _journey(suit.key, suit.color, nearness, size, line_art)


@lru_cache(maxsize=128)
def _journey(key: str, colour: str, nearness: float, size: Size, line_art: bool) -> Symbol:
    scenes = _SCENES[key]
    position = nearness * (len(scenes) - 1)
    scene, past = scenes[round(position)], position - round(position)
    # A deck with more numbers than scenes shows some twice, but no two numbers share a picture.
    painter = Painter(key, colour, nearness, size, line_art, scene.light, past)
    scene.paint(painter)
    return Symbol(f"journey-{key}", [painter.picture()])


def own_picture(
    edition: Edition[Design], suit: Suit, value: int, size: Size, label: Rect | None = None
) -> Symbol | None:
    """A user's picture of the card `value`, if it has one. A wager has a cartouche round its `label`."""
    if not (pictures := suit.pictures):
        return None
    if not (file := pictures.wager if value == WAGER else pictures.of_number(value)):
        if label:
            name = pictures.pattern.name.replace("{value}", "w")
            message = Message("branding.no_wager_picture", picture=name)
            source = edition.design.origins.get(f"suits.{suit.key}.image", "")
            edition.report(Finding("missing-picture", message, cause=suit.key, source=source, is_note=True))
        return None
    box = Rect(0, 0, *size)
    nodes = [Shape(rectangle(box), field(IVORY)), picture_in(edition, file, box, "cover")]
    return Symbol("picture", nodes + (cartouche(label, suit.color, edition.line_art) if label else []))
