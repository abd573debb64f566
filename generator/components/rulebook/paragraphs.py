"""Breaks a rulebook's paragraphs into lines."""

from collections.abc import Sequence

from generator.components.edition import Edition
from generator.design.model import Design
from generator.scene.typeset import Line, Paragraph


def paragraph_lines(
    edition: Edition[Design], paragraphs: Sequence[Paragraph], width: float, justify: bool
) -> list[Line]:
    # Persian books are justified. English, without hyphenation, reads better ragged at this measure.
    return edition.typesetter.even_lines(paragraphs, width, justify and edition.rtl)
