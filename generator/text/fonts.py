"""Fonts, and words shaped by HarfBuzz. Lengths are in ems, with y downwards from the baseline."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from generator.design.decoding import read_bytes
from generator.design.font_files import FontFiles
from generator.errors import PrintplayError
from generator.geometry.plane import Rect, union
from generator.messages import Message
from generator.resources import FONTS

BUNDLED = {
    "regular": FONTS / "Vazirmatn-Regular.ttf",
    "bold": FONTS / "Vazirmatn-Bold.ttf",
    "display": FONTS / "Lalezar-Regular.ttf",
}
LARGEST_FONT_MB = 50
_WORDS_KEPT = 30_000
_GAP_HEIGHT_EM = 0.7


class Glyph(NamedTuple):
    id: int
    x: float
    y: float
    #: The characters that it stands for, in reading order.
    text: str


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
    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        face = hb.Face(data)
        if not face.glyph_count or not {"glyf", "cmap", "hmtx"} <= set(face.table_tags):
            raise PrintplayError(Message("text.not_truetype", file=path))
        self._font = hb.Font(face)
        self.units_per_em: int = face.upem
        self._characters = frozenset(map(chr, face.unicodes))
        self.shape = lru_cache(_WORDS_KEPT)(self._shape)
        self.glyph_ink = cache(self._glyph_ink)

    def covers(self, text: str) -> bool:
        # HarfBuzz hides joiners and other format characters that a font lacks.
        return self._characters.issuperset(text) or all(
            character in self._characters or unicodedata.category(character) == "Cf" for character in text
        )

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

    def _shape(self, text: str, rtl: bool, lang: str, before: str = "", after: str = "") -> Word:
        """`before` and `after` are the letters that `text` joins, where a style changes inside a word."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = lang
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer)
        infos, em = buffer.glyph_infos, self.units_per_em
        starts = sorted({info.cluster - len(before) for info in infos})
        sources = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)}
        glyphs, boxes, pen = [], [], 0
        for info, position in zip(infos, buffer.glyph_positions, strict=True):
            x, y = (pen + position.x_offset) / em, -position.y_offset / em
            glyphs.append(Glyph(info.codepoint, x, y, sources.pop(info.cluster - len(before), "")))
            if ink := self.glyph_ink(info.codepoint):
                boxes.append(ink.moved(x, y))
            pen += position.x_advance
        missing = "".join(glyph.text for glyph in glyphs if glyph.id == 0)
        return Word(self, text, rtl, tuple(glyphs), pen / em, union(boxes), missing)


#: A font, then those that stand in for characters that it lacks.
FontChain = tuple[Font, ...]


def load_fonts(files: FontFiles) -> Mapping[str, FontChain]:
    """The chain for each face. A design's regular font also serves for any face that it does not give."""
    regular, bold, display = (bundled_font(face) for face in BUNDLED)
    own = {
        "regular": files.regular,
        "bold": files.bold or files.regular,
        "display": files.display or files.bold or files.regular,
    }
    chains: dict[str, FontChain] = {"regular": (regular,), "bold": (bold,), "display": (display, bold)}
    return {
        face: (_own_font(path, read_bytes(path, LARGEST_FONT_MB)), *chains[face]) if path else chains[face]
        for face, path in own.items()
    }


@cache
def bundled_font(face: str) -> Font:
    return Font(BUNDLED[face], BUNDLED[face].read_bytes())


# Keyed by content too, so that a font replaced on disk is read again.
_own_font = lru_cache(6)(Font)
