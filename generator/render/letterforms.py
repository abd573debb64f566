"""What each code of an embedded font draws, and a TrueType font of them where the font's own will not do.

reportlab embeds TrueType alone. So CFF outlines, a face of a collection or of a variable font, and
thickened letters are traced into it. So is a letter that takes several glyphs, such as one with a kashida,
a vowel or separate dots: as one glyph on the baseline, it is one letter of its word to every reader's search.
"""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from unicodedata import category

from generator.text.fonts import Font, Glyph, Word

#: How far a traced curve may stray from a cubic one.
_TOLERANCE_EM = 0.0005
#: Where the OS/2 table says whether a font may be embedded.
_EMBEDDING_RIGHTS = slice(8, 10)
_LONGEST_NAME = 63


class Letterform(NamedTuple):
    glyph: int
    #: As an extractor should find it.
    text: str
    #: In ems.
    width: float
    #: The glyphs that it is made of, each with its x and y in ems, unless it is just `glyph`.
    parts: tuple[tuple[int, float, float], ...] = ()


def letterforms(word: Word) -> Iterator[tuple[Letterform, float, float]]:
    """Each with its place, from left to right."""
    pen = 0.0
    for cluster in _clusters(word):
        first, start = cluster[0], pen
        for glyph in cluster:
            pen += glyph.advance
        # Extractors reverse a right-to-left line letter by letter, ligatures included.
        text = "".join([glyph.text[::-1] if word.rtl else glyph.text for glyph in cluster])
        if len(cluster) == 1 and not (first.y and first.advance):
            yield Letterform(first.id, text, word.font.width(first.id)), first.x, first.y
        else:
            parts = tuple((glyph.id, round(glyph.x - start, 4), glyph.y) for glyph in cluster)
            yield Letterform(first.id, text, round(pen - start, 4), parts), start, 0.0


def _clusters(word: Word) -> list[list[Glyph]]:
    """The glyphs of each letter with those of its marks, which lie on the side that the word runs to."""
    clusters: list[list[Glyph]] = []
    follows_mark = False
    for glyph in word.glyphs:
        is_mark = category(glyph.text[0]) == "Mn" if glyph.text else follows_mark
        if not clusters or (glyph.text and not (follows_mark if word.rtl else is_mark)):
            clusters.append([])
        clusters[-1].append(glyph)
        follows_mark = is_mark
    return clusters


def needs_tracing(font: Font, form: Letterform) -> bool:
    tables = font.face.tables
    is_plain = "glyf" in tables.table_tags and tables.count == 1 and not tables.has_var_data
    return not is_plain or font.thickened or bool(form.parts)


def traced_font(font: Font, forms: Sequence[Letterform]) -> bytes:
    """A TrueType font whose glyphs are `forms`, in order."""
    from fontTools.fontBuilder import FontBuilder

    face, em = font.face, font.units_per_em
    names = [".notdef", *(f"g{code}" for code in range(1, len(forms)))]
    glyphs = {name: _traced(font, form) for name, form in zip(names, forms, strict=True)}
    builder = FontBuilder(em)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(enumerate(names)))
    builder.setupGlyf(glyphs)
    widths = (max(0, round(form.width * em)) for form in forms)
    builder.setupHorizontalMetrics(
        {name: (width, glyphs[name].xMin) for name, width in zip(names, widths, strict=True)}
    )
    ascent, descent = round(font.ascent * em), -round(font.descent * em)
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    name = re.sub("[^A-Za-z0-9-]", "", f"{face.family}-{face.style}")[:_LONGEST_NAME]
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    rights = int.from_bytes(face.tables.reference_table("OS/2").data[_EMBEDDING_RIGHTS])
    builder.setupOS2(sTypoAscender=ascent, sTypoDescender=descent, fsType=rights)
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def _traced(font: Font, form: Letterform) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    glyph, em = TTGlyphPen(None), font.units_per_em
    # CFF's contours run the other way round.
    pen = Cu2QuPen(glyph, _TOLERANCE_EM * em, reverse_direction="glyf" not in font.face.tables.table_tags)
    for part, x, y in form.parts or ((form.glyph, 0.0, 0.0),):
        font.draw(part, TransformPen(pen, (1, 0, 0, 1, x * em, -y * em)))
    return glyph.glyph(dropImpliedOnCurves=True)
