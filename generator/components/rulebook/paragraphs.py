"""Breaks a rulebook's paragraphs into lines."""

from bisect import bisect_left
from collections.abc import Sequence

from generator.components.edition import Edition
from generator.design.model import Design
from generator.scene.typeset import Line, Paragraph

#: A line that would need more than this added to each space is left short, in ems.
_LOOSEST_EM = 1.5


def paragraph_lines(
    edition: Edition[Design], paragraphs: Sequence[Paragraph], width: float, justify: bool
) -> list[Line]:
    lines = edition.typesetter.lines(paragraphs, width)
    # Persian books are justified. English, without hyphenation, reads better ragged at this measure.
    if justify and edition.rtl:
        lines[:-1] = [justified(one, width) for one in lines[:-1]]
    return lines


def justified(line: Line, width: float) -> Line:
    """`line`, which ends at the right edge of a measure of `width`, reaching the left edge too."""
    spaces = [word for word in line.words if word.word.text == " "]
    if not spaces or not line.ink or not 0 < line.x <= min(width, _LOOSEST_EM * spaces[0].size * len(spaces)):
        return line

    places = [space.x for space in spaces]

    def moved(x: float) -> float:
        return x + line.x * bisect_left(places, x) / len(spaces)

    return line._replace(
        words=tuple(word._replace(x=moved(word.x)) for word in line.words),
        icons=tuple((symbol, moved(x), em) for symbol, x, em in line.icons),
        x=0.0,
        ink=line.ink._replace(width=line.ink.width + line.x),
    )
