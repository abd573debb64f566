"""Fonts of any format, their faces, words shaped by HarfBuzz, and which font of a chain sets which letters.

Lengths are in ems, with y downwards from the baseline.
"""

import io
import re
import struct
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import category

import uharfbuzz as hb
from unicode_segmentation_rs import graphemes

from generator.design.model import FontFiles, file_and_face
from generator.errors import PrintplayError
from generator.geometry.plane import Point, Rect, union
from generator.messages import Message
from generator.read.text import MEGABYTE, read_bytes
from generator.resources import FONTS

LARGEST_FONT_MB = 50
#: Weights, as OpenType counts them.
REGULAR, BOLD = 400, 700
_NAME = hb.OTNameIdPredefined
_OUTLINES = frozenset(("glyf", "CFF ", "CFF2"))
_VERBS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
_WEB_SIGNATURES = (b"wOFF", b"wOF2")
#: Where a web font's header gives its unpacked size.
_UNPACKED_SIZE = slice(16, 20)
#: A table's offset and length, in the directory that follows a font's header of 12 bytes.
_TABLE_RECORD = struct.Struct(">8xLL")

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
_ALEF, _SEEN = "\u0627", "س"
#: Lalezar's ligatures of these hide a letter. Its ellipsis is one dot, and its decimal sign a comma.
_BAD_LIGATURES, _BAD_GLYPHS = re.compile("لم|الل(?=[\u064b-\u0670]*ه)"), "…٫\ufdf2"

#: Devanagari and the scripts after it are shaped wrongly in one piece with Latin letters.
_FIRST_COMPLEX, _FIRST_PUNCTUATION = "\u0900", "\u2000"
#: How many characters on each side may decide the shape of a letter, its neighbour's marks included.
_CONTEXT = 3
_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")
#: Japanese mixes these within a word.
_SAME_SCRIPT = {"Hira": "Hani", "Kana": "Hani"}
#: By script, where the font's name is not that of the script.
_FREE_FONTS = {
    **dict.fromkeys(("Latn", "Cyrl", "Grek"), "Noto Sans"),
    **dict.fromkeys(("Hani", "Hang", "Bopo"), "Noto Sans CJK"),
    "": "Noto Sans Symbols 2",
}
_FIRST_EMOJI, _CHARACTERS_NAMED = "\U0001f300", 8


class FontFace(NamedTuple):
    """One face of a file, at one place on its axes if it is variable."""

    path: Path
    #: HarfBuzz's face.
    tables: Any
    family: str
    style: str
    weight: float
    italic: bool
    axes: tuple[tuple[str, float], ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """Another process opens the file for itself."""
        return _reopened, (self.path, self.tables.index, *self[2:])

    def at_weight(self, weight: float) -> "FontFace":
        """As near to `weight` as its axis goes, if it has one."""
        for axis in self.tables.axis_infos:
            if axis.tag == "wght":
                weight = min(max(weight, axis.min_value), axis.max_value)
                axes = tuple({**dict(self.axes), "wght": weight}.items())
                return self._replace(style=f"{weight:g}", weight=weight, axes=axes)
        return self


def choose_face(named: Path, weight: int, relatives: Sequence[Path] = ()) -> FontFace:
    """The face that `named` asks for after a `#`, or else the nearest to `weight` in its family.

    The family may go on in the files of `relatives`.
    """
    file, wanted = file_and_face(named)
    faces = _faces_in(file)
    if not wanted:
        return in_weight(_nearest(faces, REGULAR), weight, relatives)
    if re.fullmatch("[1-9][0-9]{2}", wanted):
        return in_weight(_nearest(faces, REGULAR), int(wanted))
    if family := [face for face in faces if _plain(face.family) == _plain(wanted)]:
        return _nearest(family, weight)
    choices = [choice for face in faces for choice in _instances(face)]
    for face in choices:
        if _plain(wanted) in (_plain(face.style), _plain(face.family + face.style)):
            return face
    names = list(dict.fromkeys(f"{face.family} {face.style}" for face in choices))
    raise PrintplayError("text.no_such_face", file=file, face=wanted, faces=names)


def in_weight(face: FontFace, weight: int, relatives: Sequence[Path] = ()) -> FontFace:
    """The nearest to `weight` of `face`'s family, in its own file and those of `relatives`."""
    files = dict.fromkeys([face.path, *(file_and_face(path)[0] for path in relatives)])
    family = [other for file in files for other in _faces_in(file) if other.family == face.family]
    return _nearest([face, *(other for other in family if other.italic == face.italic)], weight)


def _nearest(faces: Sequence[FontFace], weight: int) -> FontFace:
    weighted = (face.at_weight(weight) for face in faces)
    return min(weighted, key=lambda face: (face.italic, abs(face.weight - weight)))


def _instances(face: FontFace) -> Iterator[FontFace]:
    tags = [axis.tag for axis in face.tables.axis_infos]
    for instance in face.tables.named_instances:
        axes = dict(zip(tags, instance.design_coords, strict=False))
        style = face.tables.get_name(instance.subfamily_name_id) or ""
        yield face._replace(style=style, weight=axes.get("wght", face.weight), axes=tuple(axes.items()))
    yield face


def _plain(name: str) -> str:
    return re.sub(r"[-\s_]", "", name).casefold()


def _reopened(file: Path, index: int, *description: Any) -> FontFace:
    tables = next(face.tables for face in _faces_in(file) if face.tables.index == index)
    return FontFace(file, tables, *description)


def _faces_in(file: Path) -> list[FontFace]:
    return _parse(file, read_bytes(file, LARGEST_FONT_MB))


# Keyed by content too, so that a font replaced on disk is read again.
@lru_cache(maxsize=16)
def _parse(file: Path, data: bytes) -> list[FontFace]:
    data = _unpacked(file, data) if data.startswith(_WEB_SIGNATURES) else data
    blob = hb.Blob(data)
    faces = [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
    faces = [face for face in faces if face.glyph_count and {"cmap", "hmtx"} <= set(face.table_tags)]
    if not faces or any(_is_cut_short(data, face) for face in faces):
        raise PrintplayError("text.not_a_font", file=file)
    if any(face.has_color_png or _OUTLINES.isdisjoint(face.table_tags) for face in faces):
        raise PrintplayError("text.no_outlines", file=file)
    return [_described(file, face) for face in faces]


def _is_cut_short(data: bytes, face: Any) -> bool:
    """HarfBuzz reads such a font without complaint, and leaves its last glyphs blank."""
    start = struct.unpack_from(">L", data, 12 + 4 * face.index)[0] if data.startswith(b"ttcf") else 0
    directory = data[start + 12 : start + 12 + _TABLE_RECORD.size * len(face.table_tags)]
    return any(offset + length > len(data) for offset, length in _TABLE_RECORD.iter_unpack(directory))


def _described(file: Path, face: Any) -> FontFace:
    font = hb.Font(face)
    style = face.get_name(_NAME.TYPOGRAPHIC_SUBFAMILY) or face.get_name(_NAME.FONT_SUBFAMILY) or ""
    return FontFace(
        file,
        face,
        face.get_name(_NAME.TYPOGRAPHIC_FAMILY) or face.get_name(_NAME.FONT_FAMILY) or file.stem,
        style,
        # Some bold fonts give their weight as regular.
        max(font.get_style_value(hb.StyleTag.WEIGHT), BOLD if style == "Bold" else 0),
        bool(font.get_style_value(hb.StyleTag.ITALIC)),
    )


def _unpacked(file: Path, data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[_UNPACKED_SIZE]) > LARGEST_FONT_MB * MEGABYTE:
        raise PrintplayError("design.too_large", file=file, limit=LARGEST_FONT_MB)
    plain = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain)
    except Exception as error:  # A damaged font fails inside fontTools and Brotli in many ways.
        raise PrintplayError("text.not_a_font", file=file) from error
    return plain.getvalue()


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
        self._characters = characters - self._gaps - set(_BAD_GLYPHS if face.family == "Lalezar" else "")
        if not self._characters:
            raise PrintplayError("text.no_outlines", file=face.path)

    def __reduce__(self) -> tuple[object, ...]:
        return _font, (self.face, self.thickened)

    def covers(self, text: str) -> bool:
        return self._characters.issuperset(text) or all(
            character in self._characters or _needs_no_glyph(character)
            for character in unicodedata.normalize("NFC", text)
        )

    @cached_property
    def _joins(self) -> bool:
        """Whether it has the forms that Arabic letters take inside a word."""
        ids = {glyph.id for glyph in self.shape(_SEEN * 3, True, "fa").glyphs}
        return len(ids) > 1 or ids == {0}

    def _is_gap(self, character: str) -> bool:
        """Colours are not printed, nor letters that cannot join. A demo font leaves some places blank."""
        glyph = self._font.get_nominal_glyph(ord(character))
        if character.isalpha() and unicodedata.bidirectional(character) == "AL" and not self._joins:
            return True
        if not self._in_colour:
            # A Nastaliq's letter is blank until it is shaped.
            is_blank = not self._glyph_ink(glyph) and unicodedata.category(character)[0] in "LNPS"
            return is_blank and not self._shape(character, False, "en").ink
        return not self.outline(glyph)

    def width(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self.units_per_em)

    def draw(self, glyph: int, pen: object) -> None:
        """Trace a glyph with a fontTools-style pen, in font units with y upwards."""
        self._font.draw_glyph_with_pen(glyph, pen)

    def outline(self, glyph: int) -> list[tuple[str, Sequence[Point]]]:
        """What `draw` traces: each step as SVG's letter for it, with its points."""
        from fontTools.pens.recordingPen import RecordingPen

        self.draw(glyph, pen := RecordingPen())
        return [(_VERBS[step], points) for step, points in pen.value]

    def _glyph_ink(self, glyph: int) -> Rect | None:
        box, em = self._font.get_glyph_extents(glyph), self.units_per_em
        if not box or not box.width:
            # A missing character may print as a gap. It takes room all the same, so that checks find it.
            return None if glyph else Rect(0, -_GAP_HEIGHT_EM, self.width(glyph), _GAP_HEIGHT_EM)
        return Rect(box.x_bearing / em, -box.y_bearing / em, box.width / em, -box.height / em)

    def _features(self, text: str) -> dict[str, list[tuple[int, int, bool]]] | None:
        found = _BAD_LIGATURES.finditer(text) if self.face.family == "Lalezar" else ()
        return {"rlig": spans} if (spans := [(*one.span(), False) for one in found]) else None

    def _shape(self, text: str, rtl: bool, lang: str, before: str = "", after: str = "") -> Word:
        """`before` and `after` are the letters that `text` joins, where a word is shaped in parts."""
        if "\u06c0" in text and self.face.family == "Lalezar":  # It joins heh with hamza only as two signs.
            return replace(
                self._shape(text.replace("\u06c0", "ه\u0654"), rtl, lang, before, after), text=text
            )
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


@lru_cache(maxsize=30_000)
def shape_word(
    fonts: FontChain, text: str, rtl: bool, lang: str, before: str = "", after: str = ""
) -> tuple[Word, ...]:
    """`text` in reading order, in as few fonts as can set it. `before` and `after` are what it joins."""
    if fonts[0].covers(text) and not any(_FIRST_COMPLEX <= c < _FIRST_PUNCTUATION for c in text):
        return (fonts[0].shape(text, rtl, lang, before, after),)
    words, start, whole = [], len(before), before + text + after
    for font, part in _parts(fonts, text):
        end = start + len(part)
        words.append(font.shape(part, rtl, lang, *neighbours(whole, start, end)))
        start = end
    return tuple(words)


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """What touches a stretch of `text`, and so may change the shapes of its letters."""
    before = text[max(0, start - _CONTEXT) : start] if start and text[start - 1] != " " else ""
    return before, text[end : end + _CONTEXT].partition(" ")[0] if text[end - 1] != " " else ""


def for_heading(fonts: FontChain, text: str) -> FontChain:
    """`fonts`, but last those that have only some of a script's letters in `text` where another has all.

    Our own display font also gives way to any one font that has the whole of `text`.
    """
    if fonts[0].covers(text):
        return fonts
    if fonts[0] is bundled_font("display") and not fonts[0].covers(letters := _letters(text)):
        fonts = tuple(dict.fromkeys([*[font for font in fonts[:-1] if font.covers(letters)][:1], *fonts]))
    scripts: dict[str, set[str]] = {}
    for letter in set(_letters(text)):
        scripts.setdefault(_script(letter), set()).add(letter)
    wanting = set()
    for script, own in scripts.items():
        counts = [sum(map(font.covers, own)) for font in fonts]
        if script and len(own) in counts:
            wanting |= {font for font, count in zip(fonts, counts, strict=True) if 0 < count < len(own)}
    # Symbols stay behind every font that has letters.
    return (*sorted(fonts[:-1], key=wanting.__contains__), fonts[-1])


def missing_glyphs(characters: str, text: object) -> tuple[Message, str]:
    """What to say of a `text` whose `characters` no font has, and the cause: a free font that has them."""
    from fontTools.unicodedata import script_name

    script = next(filter(None, map(_script, characters)), "")
    is_emoji = not script and max(characters) >= _FIRST_EMOJI
    font = "Noto Emoji" if is_emoji else _FREE_FONTS.get(script) or f"Noto Sans {script_name(script, script)}"
    codes = [f"{c} (U+{ord(c):04X})" for c in dict.fromkeys(characters)][:_CHARACTERS_NAMED]
    return Message("findings.missing_glyph", text=text, characters=codes, font=font), font


def _parts(fonts: FontChain, text: str) -> Iterator[tuple[Font, str]]:
    """A script's letters stay in one font if any has them all. Otherwise each cluster finds its own."""
    for clusters in _script_runs(text):
        letters = _letters("".join(clusters))
        chain = (*[font for font in fonts if font.covers(letters)][:1], *fonts)
        for font, same in groupby(clusters, partial(_font_for, chain)):
            yield font, "".join(same)


def _font_for(fonts: FontChain, cluster: str) -> Font:
    """Failing the whole cluster, the font of its first character, so that only the rest is missing."""
    return next((font for part in (cluster, cluster[0]) for font in fonts if font.covers(part)), fonts[0])


def _script_runs(text: str) -> list[list[str]]:
    """Clusters of one script. Digits and punctuation go with the letters before them, or else after."""
    runs: list[list[str]] = [[]]
    current = ""
    for cluster in graphemes(text, True):
        script = _script(cluster[0])
        if script and current and script != current:
            runs.append([])
        current = script or current
        runs[-1].append(cluster)
    return runs


def _letters(text: str) -> str:
    """With their marks. Where there are none, the digits."""
    return "".join([c for c in text if category(c)[0] in "LM"] or filter(str.isdecimal, text))


def _script(character: str) -> str:
    from fontTools.unicodedata import script

    code: str = script(character)
    return "" if code in _NO_SCRIPT else _SAME_SCRIPT.get(code, code)
