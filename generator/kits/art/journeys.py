"""Each suit's journey to a lost place of Iran."""

from functools import lru_cache

from generator.design.suits import Suit
from generator.geometry.plane import Size
from generator.kits.art.easel import Coat, Easel
from generator.kits.art.emblems import emblem_outline
from generator.kits.art.light import Light
from generator.scene.nodes import Symbol
from generator.scene.palette import WHITE, mix
from generator.scene.paths import rectangle


def journey(suit: Suit, nearness: float, size: Size, line_art: bool) -> Symbol:
    """The suit's scene, filling (0, 0)..size. Its place is a speck at `nearness` 0 and fills it at 1."""
    return _journey(suit.key, suit.color, nearness, size, line_art)


@lru_cache(maxsize=256)
def _journey(key: str, color: str, nearness: float, size: Size, line_art: bool) -> Symbol:
    suit = Suit(key, color, "", {})
    easel = Easel(suit, nearness, size, line_art, Light(WHITE, WHITE, WHITE, WHITE))
    easel.put([Coat(rectangle(easel.view.inset(-2)), mix(color, WHITE, 0.6))])
    easel.put([Coat(emblem_outline("peak"), color)], 0, 60, easel.approach(10, 90))
    return Symbol(f"journey-{key}", [easel.picture()])
