"""Checks on the real ink of one drawing: a piece's face, or what a page prints around its pieces."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from generator.checks.survey import BoxIndex, Inked, Lettering, Survey
from generator.findings import Finding
from generator.geometry.plane import IDENTITY, MM_PER_POINT, Point, Rect, box_of, crosses
from generator.messages import Fixed, Message
from generator.scene.nodes import (
    Bitmap,
    Group,
    Node,
    Picture,
    SetWord,
    Shape,
    Symbol,
    TextLine,
    Use,
    node_bounds,
)
from generator.scene.palette import Colour, Rgb, contrast, hex_of, luminance
from generator.scene.paths import Path
from generator.scene.separation import Profile, Separation
from generator.text.bidi import RIGHT_ARROWS
from generator.text.fonts import missing_glyphs

SMALLEST_TEXT_PT = 6.0
LARGE_TEXT_PT = 18.0
LEAST_CONTRAST, LEAST_CONTRAST_LARGE = 4.5, 3.0
#: With less, a single letter is lost.
_SEEN_CONTRAST = 1.6
THINNEST_LINE_MM = 0.08
SMALLEST_CELL_MM = 7.0
SAFE_AREA_MM = 3.0
LEAST_DPI = 200
#: A blunt pencil's digit is about 3 mm tall, and an eraser's corner clears no less than this.
SMALLEST_BLANK_MM = 3.5
#: Colours whose levels of 0 to 255 lie nearer than this look alike, and a fainter pixel looks clear.
_SEEN_LEVELS = 40
#: A luminance under which all colours print as black.
_DARK = 0.03
#: In a line that runs from the right, these point back at what came before.
_RIGHT_ARROWS = frozenset(RIGHT_ARROWS)
#: Measures that differ by less are equal, in mm.
TOLERANCE = 0.01


def inspect_drawing(
    survey: Survey,
    ink: str,
    trim: Rect | None = None,
    profile: Profile | None = None,
    outline: Path | None = None,
) -> list[Finding]:
    """Every finding of a drawing. `trim` is given for a piece that is cut out."""
    findings, contained, separation = list[Finding](), [], Separation(ink, profile)
    for lettering in survey.lettering:
        if own := node_bounds(lettering.text):
            text = Inked(lettering, lettering.transform.rect(own))
            # Text that has left its box is one finding, whatever it then runs into.
            if (excess := own.excess(lettering.text.box) * lettering.transform.scale) > TOLERANCE:
                findings.append(_overflow(text, own, excess))
            else:
                contained.append(text)
            findings += _words(text, survey, separation, excess <= TOLERANCE)
    findings += [*_overlaps(contained, survey), *_on_creases(contained, survey)]
    if trim:
        findings += _outside_safe_area(contained, survey.icons, trim, outline)
    return [*findings, *_unseen_figures(survey, ink), *_fine_detail(survey)]


def _overflow(text: Inked, own: Rect, excess: float) -> Finding:
    box, scale = text.lettering.text.box, text.lettering.transform.scale
    sizes = {
        "width": own.width,
        "height": own.height,
        "across": max(0, box.width),
        "down": max(0, box.height),
    }
    scaled = {name: round(size * scale, 1) for name, size in sizes.items()}
    message = Message("findings.text_overflow", text=text.name, excess=excess, **scaled)
    return text.finding("text-overflow", message)


def _words(text: Inked, survey: Survey, separation: Separation, is_in_box: bool) -> Iterator[Finding]:
    (node, transform, depth), scale = text.lettering, text.lettering.transform.scale
    missing, samples = "", list[tuple[TextLine, SetWord]]()
    for line in node.lines:
        last_size, last_colour, last = 0.0, None, line.words and line.words[-1]
        for word in line.words:
            shaped, _, size, colour, _ = word
            missing += shaped.missing
            if shaped.rtl and shaped.text in _RIGHT_ARROWS and f"({shaped.text})" not in line.content:
                yield text.finding("ambiguous-input", Message("findings.arrow", text=text.name))
            # The colour underneath is sampled at each end of a line and wherever its style changes.
            if (size != last_size or colour != last_colour or word is last) and shaped.ink:
                last_size, last_colour = size, colour
                samples.append((line, word))
    if missing:
        message, font = missing_glyphs(missing, text.name)
        yield text.finding("missing-glyph", message, font)
    size = min([word.size for _, word in samples], default=math.inf) * scale / MM_PER_POINT
    if size < SMALLEST_TEXT_PT - 1e-6:
        message = Message("findings.text_too_small", text=text.name, size=size, least=SMALLEST_TEXT_PT)
        yield text.finding("text-too-small", message)
    if not is_in_box:
        return
    # Most boxes lie on one colour, which spares looking under each word.
    ground = node.outline or survey.colour_under(transform.rect(node.box), depth)
    pairings: dict[tuple[Colour, float, Colour], None] = {}
    for line, word in samples:
        under = ground or survey.colour_at(*transform.point(*_middle(line, word, word.word.ink)), depth)
        pairings[word.colour, word.size * scale, under] = None
    for word, under in () if ground else _lost_letters(text.lettering, survey, separation):
        pairings[word.colour, word.size * scale, under] = None
    for colour, em, under in pairings:
        least = LEAST_CONTRAST_LARGE if em / MM_PER_POINT >= LARGE_TEXT_PT - 1e-6 else LEAST_CONTRAST
        front, back = separation.text(colour, em).rgb, separation.fill(under).rgb
        if (ratio := contrast(front, back)) < least:
            colours, ratio = {"colour": hex_of(front), "under": hex_of(back)}, int(ratio * 100) / 100
            message = Message("findings.low_contrast", text=text.name, ratio=ratio, least=least, **colours)
            yield text.finding("low-contrast", message, (front, back))
            break


def _lost_letters(
    lettering: Lettering, survey: Survey, separation: Separation
) -> Iterator[tuple[SetWord, Colour]]:
    """Each word that has a letter on its own colour, and that ground. Samples may miss a narrow band."""
    text, transform, depth = lettering
    for line in (
        line for line in text.lines if line.ink and not survey.colour_under(transform.rect(line.ink), depth)
    ):
        for word in line.words:
            colour = separation.text(word.colour, word.size * transform.scale).rgb
            for glyph in (glyph for glyph in word.word.glyphs if glyph.text.strip()):
                ink = word.word.font.glyph_ink(glyph.id)
                spot = _middle(line, word, ink and ink.moved(glyph.x, glyph.y))
                under = survey.colour_at(*transform.point(*spot), depth)
                if contrast(colour, separation.fill(under).rgb) < _SEEN_CONTRAST:
                    yield word, under


def _middle(line: TextLine, word: SetWord, ink: Rect | None) -> Point:
    across, down = ink.centre if ink else (0, 0)
    return line.x + word.x + across * word.size, line.y + down * word.size


def _unseen_figures(survey: Survey, ink: str) -> Iterator[Finding]:
    for figure, place, depth in survey.figures:
        middle = place.inset(min(place.size) / 10)
        if (ground := survey.colour_under(middle, depth)) and (picture := _picture_in(figure)):
            under, colours = ground.resolve(ink), _colours_of(picture, ink)
            if colours and all(_is_lost(colour, under) for colour in colours):
                message = Message("findings.unseen", picture=picture.name, under=hex_of(under))
                yield Finding("low-contrast", message, cause=(str(picture.name), under), rect=place)


def has_colour(icon: Node, colour: Colour) -> bool:
    picture = _picture_in(icon)
    return picture is not None and colour.rgb in _colours_of(picture, "full")


def _is_lost(colour: Rgb, ground: Rgb) -> bool:
    """Yellow on white is seen by its hue, but black on navy is not."""
    return math.dist(colour, ground) < _SEEN_LEVELS or max(map(luminance, (colour, ground))) < _DARK


def _picture_in(node: Node) -> Symbol | Bitmap | None:
    """The innermost, which has its file's name."""
    if isinstance(node, Use):
        return _picture_in(node.symbol.nodes[-1]) or node.symbol
    if isinstance(node, Group) and node.nodes:
        return _picture_in(node.nodes[-1])
    return node.bitmap if isinstance(node, Picture) else None


@lru_cache(maxsize=256)
def _colours_of(picture: Symbol | Bitmap, ink: str) -> set[Rgb]:
    if isinstance(picture, Bitmap):
        pixels = zip(*[iter(picture.samples)] * 4, strict=True)
        return {(red, green, blue) for red, green, blue, alpha in pixels if alpha >= _SEEN_LEVELS}
    nodes = list(picture.nodes)
    for node in nodes:
        nodes += node.nodes if isinstance(node, Group) else ()
    paints = (paint for node in nodes if isinstance(node, Shape) for paint in (node.fill, node.stroke))
    return {paint.resolve(ink) for paint in paints if paint}


def _meeting(first: Sequence[Rect], second: Sequence[Rect]) -> Rect | None:
    for one in first:
        for other in second:
            if (common := one.overlap(other)) and min(common.size) > TOLERANCE:
                return common
    return None


def _overlaps(texts: Sequence[Inked], survey: Survey) -> Iterator[Finding]:
    index = BoxIndex([text.rect for text in texts])
    pairs = ((text, texts[m]) for n, text in enumerate(texts) for m in index.near(text.rect) if m > n)
    for text, other in pairs:
        if (near := text.rect.overlap(other.rect)) and (
            common := _meeting(text.glyphs(near), other.glyphs(near))
        ):
            yield text.overlap(Message("findings.other_text", text=other.name), other.kind, common)
    names = {box: area.name for _, area, box in survey.blanks}
    for kind, boxes in (("icon", survey.icons), ("writing_area", survey.writing)):
        index = BoxIndex(boxes)
        for text in texts if boxes else ():
            for box in (boxes[n] for n in index.near(text.rect)):
                if names.get(box) in text.lettering.text.label_of:
                    continue
                if text.rect.overlap(box) and (common := _meeting(text.glyphs(box), [box])):
                    yield text.overlap(Message(f"findings.{kind}"), kind, common)
                    break


def _on_creases(texts: Sequence[Inked], survey: Survey) -> Iterator[Finding]:
    for shape, transform in survey.creases if texts else ():
        path = shape.path if transform is IDENTITY else shape.path.transformed(transform)
        # A straight line's box has no area, so it is given some.
        near = [text for text in texts if path.bounds and text.rect.overlap(path.bounds.inset(-TOLERANCE))]
        if not near:
            continue
        loops = (loop + loop[:1] if "Z" in path.verbs else loop for loop in path.loops)
        segments = [segment for loop in loops for segment in pairwise(loop)]
        for text in near:
            if any(crosses(text.rect.inset(TOLERANCE), *segment) for segment in segments):
                line = Message(f"findings.{shape.role.name.lower()}")
                yield text.finding(
                    "text-on-fold", Message("findings.text_on_fold", text=text.name, line=line)
                )


def _outside_safe_area(
    texts: Sequence[Inked], icons: Sequence[Rect], trim: Rect, outline: Path | None
) -> Iterator[Finding]:
    for text, rect in [*((text, text.rect) for text in texts), *((None, icon) for icon in icons)]:
        distance = -rect.excess(trim)
        if outline:
            distance = min(_inside(outline, box) for box in (text and text.glyphs(rect)) or [rect])
        if distance < SAFE_AREA_MM - TOLERANCE:
            what = Message("findings.other_text", text=text.name) if text else Message("findings.icon")
            message = Message("findings.outside_safe_area", what=what, distance=distance, least=SAFE_AREA_MM)
            yield (
                text.finding("outside-safe-area", message)
                if text
                else Finding("outside-safe-area", message, cause="", rect=rect)
            )


def _inside(outline: Path, box: Rect) -> float:
    """How far `box` lies inside a convex outline: negative if it reaches out."""
    (loop,), corners = outline.loops, box.corners()
    edges = [(start, end) for start, end in pairwise([*loop, loop[0]]) if math.dist(start, end) > TOLERANCE]
    x, y = box_of(loop).centre

    def depth(start: Point, end: Point, point: Point) -> float:
        return (
            (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
        ) / math.dist(start, end)

    inwards = math.copysign(1, depth(*edges[0], (x, y)))
    return min(inwards * depth(*edge, corner) for edge in edges for corner in corners)


def _fine_detail(survey: Survey) -> Iterator[Finding]:
    width, node, transform, file = survey.thinnest
    if node and width < THINNEST_LINE_MM - 1e-9:
        key = "findings.picture_line_too_thin" if file else "findings.line_too_thin"
        message = Message(key, picture=file, width=Fixed(width, 3), least=THINNEST_LINE_MM)
        yield Finding("line-too-thin", message, cause=file, rect=node_bounds(node, transform))
    for side, rect in survey.cells:
        if side < SMALLEST_CELL_MM - 1e-9:
            yield Finding(
                "cell-too-small",
                Message("findings.cell_too_small", side=side, least=SMALLEST_CELL_MM),
                cause="",
                rect=rect,
            )
    for (width, height), area, rect in survey.blanks:
        if min(width, height) < SMALLEST_BLANK_MM - TOLERANCE:
            message = Message(
                "findings.writing_area_too_small", width=width, height=height, least=SMALLEST_BLANK_MM
            )
            yield Finding("writing-area-too-small", message, cause=area.name, rect=rect)
    for picture, transform in survey.pictures:
        pixels, name = picture.bitmap.pixels, picture.bitmap.name
        dpi = round(
            min(n / (mm * transform.scale) for n, mm in zip(pixels, picture.rect.size, strict=True)) * 25.4
        )
        if dpi < LEAST_DPI:
            message = Message("findings.low_resolution", picture=name, dpi=dpi, least=LEAST_DPI)
            yield Finding("low-resolution", message, cause=str(name), rect=transform.rect(picture.rect))
