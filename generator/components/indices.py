"""The number in a card's corner."""

from functools import lru_cache

from generator.components.edition import SMALLEST_TYPE, Edition
from generator.design.model import Design, Language
from generator.geometry.plane import MM_PER_POINT, Rect, Transform
from generator.scene.nodes import Group, Node, Shape, Text, ink_bounds
from generator.scene.palette import Colour
from generator.scene.typeset import Line, Paragraph, Span, Style, Typesetter, place
from generator.text.locale import Phrase

#: Digits that read as another one upside down, which is how the opponent sees every card.
_TURNABLE = frozenset("69۷۸٧٨")
#: The share of an index's height that lies above its baseline. The rest is for the underline.
_ABOVE_BASELINE = 0.8
_TRIAL_PT = 20.0
#: The least share of its own width that a number is drawn at.
_NARROWEST = 0.6


def condensed_index(edition: Edition[Design], number: Phrase, box: Rect, colour: Colour) -> Node:
    """`number` in a narrow box. A wide one is narrowed, as on playing cards, so that it stays tall."""
    width = box.width / _NARROWEST
    text = index(edition, number, box._replace(x=0, width=width), colour)
    ink = ink_bounds([text]) or box
    share = min(1.0, box.width / ink.width)
    return Group([text], Transform(share, 0, 0, 1, box.centre[0] - share * ink.centre[0], 0))


def index(edition: Edition[Design], number: Phrase, box: Rect, colour: Colour) -> Text:
    """`number` as large as `box` allows. All of a language's digits share one height and baseline."""
    text = _set(edition.typesetter, number.text, number.language, box)
    lines = (line._replace(words=tuple(w._replace(colour=colour) for w in line.words)) for line in text.lines)
    underlines = (rule._replace(fill=colour) for rule in text.extras if isinstance(rule, Shape))
    return text._replace(lines=tuple(lines), extras=tuple(underlines))


@lru_cache(maxsize=512)
def _set(typesetter: Typesetter, number: str, language: Language, box: Rect) -> Text:
    """Fitted once, for every suit."""

    def set_in(text: str, size: float, underline: bool = False) -> tuple[list[Line], Rect]:
        span = Span(text, Style(size, "display", underline=underline))
        lines = typesetter.lines([Paragraph([span], language.rtl, language.code, "centre")], box.width)
        return lines, lines[0].ink or Rect(0, -size * MM_PER_POINT, box.width, size * MM_PER_POINT)

    underline = not _TURNABLE.isdisjoint(number)
    tallest, trial = set_in(language.digits, _TRIAL_PT)[1], set_in(number, _TRIAL_PT, underline)[1]
    growth = min(
        _ABOVE_BASELINE * box.height / -tallest.y, box.width / trial.width, box.height / trial.height
    )
    lines, ink = set_in(number, max(SMALLEST_TYPE, 0.99 * _TRIAL_PT * growth), underline)
    baseline = box.centre[1] - 0.42 * tallest.y * growth
    top = max(box.y, min(baseline + ink.y, box.bottom - ink.height))
    return place(lines, Rect(box.x, top, box.width, ink.height), "ink", "index")._replace(box=box)
