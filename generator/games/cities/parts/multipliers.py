"""What wagers multiply by: in words, and as the chips of the board and the reference card."""

import math

from generator.components.colours import GOLD, NIGHT, TERRACOTTA
from generator.components.edition import HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import wager_emblem
from generator.games.cities.design import CitiesDesign
from generator.games.cities.engine.scoring import multiplier
from generator.geometry.plane import Rect
from generator.scene.nodes import Node, Shape
from generator.scene.palette import PAPER, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Paragraph, Span, Style
from generator.text.locale import Phrase

#: Up to this many wagers are shown as so many emblems, and as many chips stand in a row.
_ACROSS = 3
_GAP_MM = 1.0


def multipliers(edition: Edition[CitiesDesign]) -> list[list[Phrase]]:
    """For one wager, for two, and so on."""
    design = edition.design
    return [edition.number(multiplier(design.rules, count + 1), "×") for count in range(design.deck.wagers)]


def chip_rows(design: CitiesDesign) -> int:
    return math.ceil(design.deck.wagers / _ACROSS)


def multiplier_chips(edition: Edition[CitiesDesign], box: Rect) -> list[Node]:
    """A chip for each number of wagers that an expedition can have, in the edition's first language."""
    design, locale = edition.design, edition.locales[0]
    wagers = design.deck.wagers
    if not wagers:
        return []
    rows = box.rows(chip_rows(design), _GAP_MM / 2)
    cells = [cell for row in rows for cell in row.columns(min(wagers, _ACROSS), _GAP_MM, edition.rtl)]
    # Sized for the widest chip, so that all are alike and none wraps.
    style = Style(1, "display", mark(NIGHT))
    icon = Span("", style._replace(size=0.75), wager_emblem(mark(TERRACOTTA)))
    chips = []
    for count in range(1, wagers + 1):
        shown = [icon] * count if wagers <= _ACROSS else [Span(locale.number(count).text, style), icon]
        times = Span("\u00a0" + locale.number(multiplier(design.rules, count), "×").text, style)
        chips.append(Paragraph([*shown, times], edition.rtl, locale.language.code, "centre"))
    inner = cells[0].inset(0.4, 0.2)
    size = max(SMALLEST_TYPE, min(2.1 * inner.height, 0.95 * inner.width / edition.typesetter.width(chips)))
    nodes: list[Node] = []
    for chip, cell in zip(chips, cells, strict=False):
        sized = chip._replace(
            spans=[span._replace(style=style._replace(size=size * span.style.size)) for span in chip.spans]
        )
        nodes.append(Shape(rectangle(cell, 1.2), PAPER, mark(NIGHT if edition.line_art else GOLD), HAIRLINE))
        nodes.append(edition.typesetter.fit([sized], cell.inset(0.4, 0.2), "ink", source="multiplier"))
    return nodes
