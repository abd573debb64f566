"""The colours of a rulebook."""

from typing import NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.scene.paths import Path, star


class Theme(NamedTuple):
    #: Headings, the title band and the heads of tables.
    dark: str
    #: Subheadings, step numbers and the edge of a box.
    accent: str
    #: The ground of figures and boxes.
    pale: str
    #: Rules and ornaments.
    ornament: str
    #: Stands before each heading, in a square of side 1 around the origin.
    fleuron: Path


EXPEDITIONS = Theme(NIGHT, TERRACOTTA, IVORY, GOLD, star(0, 0, 0.5, 0.36, 8))
