"""Lengthens the join between two letters of the Arabic script, as a Persian typesetter would."""

import re
from dataclasses import replace
from functools import lru_cache

from generator.text.font_faces import BOLD
from generator.text.fonts import Font, Word

_TATWEEL = "\u0640"
LONGEST_KASHIDA_EM = 0.62
_SHORTEST_WORD = 3
_MARKS = "[\u064b-\u065f\u0670]*"
#: Letters that join the next one and may be drawn out. Lam may not, nor kaf, whose stroke would hang alone.
_DRAWN_OUT = "بپتثجچحخسشصضطظعغفقمنهیيئ"
#: The places for a kashida, best first. None comes before the letters that hang from the join: ی, ج and م.
_PLACES = [
    # After the teeth of sin or the loop of sad.
    f"[سشصض]{_MARKS}(?=[بپتثدذرزژطظعغفقکكگنوهةا]|[یيم]\\w)",
    # Before the last letter of the word.
    f"[{_DRAWN_OUT}]{_MARKS}(?=[بپتثدذرزژفقکكگنهة]{_MARKS}\\W*$)",
    # Before a letter that ends a joined group, but not straight after the word's first letter.
    f"(?<=\\w)[{_DRAWN_OUT}]{_MARKS}(?=[ادذرزژو])",
]


@lru_cache(maxsize=4096)
def elongations(word: Word, lang: str) -> tuple[int, tuple[Word, ...]]:
    """The rank of `word`'s best place for a kashida, 0 being best, and `word` ever longer at that place.

    Its text stays as it was, so that it is found and copied as it was typed.
    """
    text, font = word.text, word.font
    too_short = sum(map(str.isalpha, text)) < _SHORTEST_WORD
    if not word.rtl or too_short or _TATWEEL in text or not _has_kashida(font):
        return 0, ()
    # In bold type, the stroke is a blot on the page.
    if font.thickened or font.face.weight >= BOLD:
        return 0, ()
    # A word shaped apart from its neighbours in another style would lose its joins to them.
    if font.shape(text, word.rtl, lang).glyphs != word.glyphs:
        return 0, ()
    for rank, place in enumerate(_PLACES):
        if found := list(re.finditer(place, text)):
            return rank, _longer(word, found[-1].end(), lang)
    return 0, ()


def _has_kashida(font: Font) -> bool:
    """In Nastaliq, joined letters step down to the baseline, and a flat stroke would break the word."""
    joined = font.shape("بسببد", True, "fa")
    return font.covers(_TATWEEL) and not any(glyph.y and glyph.advance for glyph in joined.glyphs)


def _longer(word: Word, at: int, lang: str) -> tuple[Word, ...]:
    forms = [word]
    while True:
        longer = word.font.shape(word.text[:at] + _TATWEEL * len(forms) + word.text[at:], word.rtl, lang)
        if not forms[-1].advance < longer.advance <= word.advance + LONGEST_KASHIDA_EM:
            return tuple(forms[1:])
        glyphs = tuple(glyph._replace(text=glyph.text.replace(_TATWEEL, "")) for glyph in longer.glyphs)
        forms.append(replace(longer, text=word.text, glyphs=glyphs))
