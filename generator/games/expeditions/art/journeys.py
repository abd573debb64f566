"""Each suit's journey to a lost place of Iran."""

from functools import lru_cache

from generator.games.expeditions.suits import Suit
from generator.geometry.plane import Size
from generator.scene.nodes import Symbol

from .light import light_at
from .painter import Painter
from .places import alamut, chogha_zanbil, rudkhan, shahr_e_sukhteh, siraf, takht_e_soleyman

_PLACES = {
    "yellow": shahr_e_sukhteh,
    "blue": siraf,
    "white": alamut,
    "green": rudkhan,
    "red": takht_e_soleyman,
    "purple": chogha_zanbil,
}


def journey(suit: Suit, nearness: float, size: Size, line_art: bool) -> Symbol:
    """The suit's scene, filling (0, 0)..size. Its place is a speck at `nearness` 0 and fills it at 1."""
    return _journey(suit.key, suit.color, nearness, size, line_art)


@lru_cache(maxsize=128)
def _journey(key: str, colour: str, nearness: float, size: Size, line_art: bool) -> Symbol:
    place = _PLACES[key]
    painter = Painter(key, colour, nearness, size, line_art, light_at(place.HOURS, nearness))
    place.paint(painter)
    return Symbol(f"journey-{key}", [painter.picture()])
