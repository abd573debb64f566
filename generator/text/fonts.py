"""Fonts, and words shaped by HarfBuzz. Lengths are in ems, with y downwards from the baseline."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from generator.design.model import FontFiles, file_and_face
from generator.errors import PrintplayError
from generator.geometry.plane import Rect, union
from generator.resources import FONTS
from generator.text.font_faces import BOLD, REGULAR, FontFace, choose_face, in_weight

BUNDLED = {
    "regular": FONTS / "Vazirmatn-Regular.ttf",
    "bold": FONTS / "Vazirmatn-Bold.ttf",
    "display": FONTS / "Lalezar-Regular.ttf",
    "symbols": FONTS / "DejaVuSans-Symbols.ttf",
}
_BUNDLED_CHAINS = {"regular": ("regular",), "bold": ("bold",), "display": ("display", "bold")}
_WORDS_KEPT = 30_000
_GAP_HEIGHT_EM = 0.7
#: A lighter face than this is thickened to stand for bold, by this much across and down.
_LIGHTEST_BOLD, _THICKENING_EM = 550, (0.032, 0.012)
_LAM_MIM, _ALEF = "لم", "\u0627"


class Glyph(NamedTuple):
    id: int
    x: float
    y: float
    #: The characters that it stands for, in reading order. Of several glyphs, the leftmost has them.
    text: str
    advance: float


@dataclass(eq=False, slots=True)
class Word:
    """Shaped text of one font and direction, from left to right."""

    font: "Font"
    text: str
    rtl: bool
    glyphs: tuple[Glyph, ...]
    advance: float
    ink: Rect | None
    #: The characters that the font has no glyph for.
    missing: str


class Font:
    def __init__(self, face: FontFace, thickened: bool = False) -> None:
        self.face, self.thickened = face, thickened
        self._font = hb.Font(face.tables)
        self._font.set_variations(dict(face.axes))
        if thickened:
            self._font.synthetic_bold = (*_THICKENING_EM, True)
        self.units_per_em: int = face.tables.upem
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self.units_per_em
        self.descent: float = abs(extents.descender) / self.units_per_em
        self.shape = lru_cache(_WORDS_KEPT)(self._shape)
        self.glyph_ink = cache(self._glyph_ink)
        self._in_colour = (
            face.tables.has_color_layers or face.tables.has_color_paint or face.tables.has_color_svg
        )
        characters, self._gaps = frozenset(map(chr, face.tables.unicodes)), frozenset[str]()
        if thickened:  # It gives even a blank glyph a size.
            self._gaps = _font(face, False)._gaps
        elif face.path not in BUNDLED.values():
            self._gaps = frozenset(filter(self._is_gap, characters))
        self._characters = characters - self._gaps
        if not self._characters:
            raise PrintplayError("text.no_outlines", file=face.path)

    def __reduce__(self) -> tuple[object, ...]:
        return _font, (self.face, self.thickened)

    def covers(self, text: str) -> bool:
        return self._characters.issuperset(text) or all(
            character in self._characters or _needs_no_glyph(character)
            for character in unicodedata.normalize("NFC", text)
        )

    def _is_gap(self, character: str) -> bool:
        """Colours are not printed, and a demo font leaves some of its places blank."""
        glyph = self._font.get_nominal_glyph(ord(character))
        if not self._in_colour:
            # A Nastaliq's letter is blank until it is shaped.
            is_blank = not self._glyph_ink(glyph) and unicodedata.category(character)[0] in "LNPS"
            return is_blank and not self._shape(character, False, "en").ink
        moves: list[object] = []
        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda *move: moves.append(move))
        self._font.draw_glyph(glyph, pen)
        return not moves

    def width(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self.units_per_em)

    def draw(self, glyph: int, pen: object) -> None:
        """Trace a glyph with a fontTools-style pen, in font units with y upwards."""
        self._font.draw_glyph_with_pen(glyph, pen)

    def _glyph_ink(self, glyph: int) -> Rect | None:
        box, em = self._font.get_glyph_extents(glyph), self.units_per_em
        if not box or not box.width:
            # A missing character may print as a gap. It takes room all the same, so that checks find it.
            return None if glyph else Rect(0, -_GAP_HEIGHT_EM, self.width(glyph), _GAP_HEIGHT_EM)
        return Rect(box.x_bearing / em, -box.y_bearing / em, box.width / em, -box.height / em)

    def _features(self, text: str) -> dict[str, list[tuple[int, int, bool]]] | None:
        """Lalezar's ligature of lam and mim hides the mim, so it is switched off there."""
        if self.face.family != "Lalezar" or _LAM_MIM not in text:
            return None
        return {"rlig": [(*found.span(), False) for found in re.finditer(_LAM_MIM, text)]}

    def _shape(self, text: str, rtl: bool, lang: str, before: str = "", after: str = "") -> Word:
        """`before` and `after` are the letters that `text` joins, where a word is shaped in parts."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = lang
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, self._features(before + text + after))
        infos, em = buffer.glyph_infos, self.units_per_em
        if not infos:
            return Word(self, text, rtl, (), 0.0, None, "")
        starts = sorted({info.cluster - len(before) for info in infos})
        sources = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)}
        glyphs, boxes, pen = [], [], 0
        for info, position in zip(infos, buffer.glyph_positions, strict=True):
            x, y = (pen + position.x_offset) / em, -position.y_offset / em
            source = sources.pop(info.cluster - len(before), "")
            glyphs.append(Glyph(info.codepoint, x, y, source, position.x_advance / em))
            if ink := self.glyph_ink(info.codepoint):
                boxes.append(ink.moved(x, y))
            pen += position.x_advance
        missing = "".join(glyph.text for glyph in glyphs if glyph.id == 0)
        missing += "".join(c for c in text if c in self._gaps and c != " " and not _needs_no_glyph(c))
        return Word(self, text, rtl, tuple(glyphs), pen / em, union(boxes), missing)


def _needs_no_glyph(character: str) -> bool:
    """HarfBuzz hides the joiners and selectors that a font lacks, and makes any space from the plain one."""
    is_odd_space = character != " " and unicodedata.category(character) == "Zs"
    return (
        is_odd_space
        or unicodedata.category(character) == "Cf"
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )


#: A font, then those that stand in for characters that it lacks.
FontChain = tuple[Font, ...]


def load_fonts(*tables: FontFiles | None, first: Sequence[Path] = ()) -> Mapping[str, FontChain]:
    """The chain for each face: `first`, each table's own font, their fallbacks, and the bundled fonts.

    A table's regular font also serves for any face that it does not give. Where no table gives one, the
    bundled fonts lead, and the fallbacks supply only what those lack.
    """
    given = [table for table in tables if table]
    spare = [path for table in given for path in table.fallback]
    chains = {}
    for face, names in _BUNDLED_CHAINS.items():
        own = [_own_font(path, face, first) for path in first]
        for table in given:
            if path := getattr(table, face):
                own.append(_font(choose_face(path, REGULAR if face == "regular" else BOLD), False))
            elif face == "display" and table.bold:
                own.append(_font(choose_face(table.bold, BOLD), False))
            elif table.regular:
                own.append(_own_font(table.regular, face))
        bundled = [bundled_font(name) for name in names]
        fallbacks = [_own_font(path, face, spare) for path in spare]
        chains[face] = tuple(
            dict.fromkeys([*(own or bundled), *fallbacks, *bundled, bundled_font("symbols")])
        )
    return chains


def _own_font(path: Path, face: str, relatives: Sequence[Path] = ()) -> Font:
    """`face` from a font that was given for every face."""
    regular = choose_face(path, REGULAR, relatives)
    if face == "regular":
        return _font(regular, False)
    is_heavy_by_choice = file_and_face(path)[1] and regular.weight >= BOLD
    bold = regular if is_heavy_by_choice else in_weight(regular, BOLD, relatives)
    return _font(bold, bold.weight < _LIGHTEST_BOLD)


@cache
def bundled_font(name: str) -> Font:
    return _font(choose_face(BUNDLED[name], REGULAR), False)


@lru_cache(maxsize=32)
def _font(face: FontFace, thickened: bool) -> Font:
    return Font(face, thickened)


class Leading(NamedTuple):
    """The room that a line takes about its baseline, in ems."""

    height: float
    baseline_below_middle: float


#: The least, by direction. Persian hangs further below its baseline than Latin, and needs more room.
USUAL = {False: Leading(1.32, 0.33), True: Leading(1.58, 0.24)}


@lru_cache(maxsize=128)
def own_leading(font: Font, rtl: bool) -> Leading | None:
    """What a font asks for its words of one direction, where that is more than usual."""
    # A font with Arabic letters is measured for them, and its Latin ones need no such room.
    if font.ascent + font.descent <= USUAL[rtl].height or (not rtl and font.covers(_ALEF)):
        return None
    return Leading(font.ascent + font.descent, (font.ascent - font.descent) / 2)
