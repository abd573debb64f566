"""The number in a card's corner."""

from generator.design.model import Design
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.kits.edition import SMALLEST_TYPE, Edition
from generator.scene.nodes import Text
from generator.scene.palette import Colour
from generator.scene.typeset import Paragraph, Span, Style, place
from generator.text.voice import Phrase

#: Digits that read as another one upside down, which is how the opponent sees every card.
_TURNABLE = frozenset("69۷۸٧٨")
#: The share of an index's height that lies above its baseline. The rest is for the underline.
_ABOVE_BASELINE = 0.8
_TRIAL_PT = 20.0


def index(edition: Edition[Design], number: Phrase, box: Rect, colour: Colour) -> Text:
    """`number` as large as `box` allows. All of a language's digits share one height and baseline."""
    language = number.language

    def set_in(text: str, size: float, underline: bool = False) -> tuple[Paragraph, Rect]:
        span = Span(text, Style(size, "display", colour, underline=underline))
        paragraph = Paragraph([span], language.rtl, language.code, "centre")
        ink = edition.typesetter.lines([paragraph], box.width)[0].ink
        return paragraph, ink or Rect(0, -size * MM_PER_POINT, box.width, size * MM_PER_POINT)

    underline = not _TURNABLE.isdisjoint(number.text)
    tallest, trial = set_in(language.digits, _TRIAL_PT)[1], set_in(number.text, _TRIAL_PT, underline)[1]
    growth = min(
        _ABOVE_BASELINE * box.height / -tallest.y, box.width / trial.width, box.height / trial.height
    )
    paragraph, ink = set_in(number.text, max(SMALLEST_TYPE, 0.99 * _TRIAL_PT * growth), underline)
    baseline = box.centre[1] - 0.42 * tallest.y * growth
    top = max(box.y, min(baseline + ink.y, box.bottom - ink.height))
    lines = edition.typesetter.lines([paragraph], box.width)
    return place(lines, Rect(box.x, top, box.width, ink.height), "ink", "index")._replace(box=box)
