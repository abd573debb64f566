"""Small fonts of each format, made from the bundled ones' letters."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from generator.text.fonts import bundled_font

LATIN = " abcdefghijklmnopqrstuvwxyzABT4"


def made(family="Made", style="Regular", letters=LATIN, like=None, cff=False, ascent=0.9, descent=0.3):
    """Each of `letters` looks like itself in Vazirmatn, or else like the letter `like`."""
    letters = list(dict.fromkeys(letters))
    source = bundled_font("bold" if style == "Bold" else "regular")
    em, names = source.units_per_em, [".notdef", *(f"u{ord(letter):04X}" for letter in letters)]
    models = [0, *(source.shape(like if like and c != " " else c, False, "en").glyphs[0].id for c in letters)]
    builder, glyphs, metrics = FontBuilder(em, isTTF=not cff), {}, {}
    for name, model in zip(names, models, strict=True):
        width, ink = round(source.width(model) * em), source.glyph_ink(model)
        pen = T2CharStringPen(width, None) if cff else TTGlyphPen(None)
        source.draw(model, pen)
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
        metrics[name] = width, round(ink.x * em) if ink else 0
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, letters), names[1:], strict=True)))
    if cff:
        builder.setupCFF(family, {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=round(ascent * em), descent=-round(descent * em))
    builder.setupNameTable({"familyName": family, "styleName": style, "psName": f"{family}-{style}"})
    builder.setupOS2(usWeightClass=700 if style == "Bold" else 400, fsType=0)
    builder.setupPost()
    return builder


def saved(path, builder, flavor=None):
    builder.font.flavor = flavor
    builder.save(path)
    return path


def collection(path, *builders):
    fonts = TTCollection()
    fonts.fonts = [builder.font for builder in builders]
    fonts.save(path)
    return path


def variable():
    """Its default is its thinnest. At 900 its letters are twice as wide."""
    builder = made(style="Thin")
    instances = [
        {"stylename": name, "location": {"wght": at}} for name, at in (("Thin", 100), ("Black", 900))
    ]
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], instances)
    glyphs, deltas = builder.font["glyf"], {}
    for name, (width, _) in builder.font["hmtx"].metrics.items():
        moves = [(x, 0) for x, _ in glyphs[name].getCoordinates(glyphs)[0]]
        deltas[name] = [TupleVariation({"wght": (0, 1, 1)}, [*moves, (0, 0), (width, 0), (0, 0), (0, 0)])]
    builder.setupGvar(deltas)
    return builder
