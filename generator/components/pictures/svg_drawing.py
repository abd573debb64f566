"""What an SVG file draws, in its own colours or a tint, and drawn out into a bleed that it lacks.

That is shapes, where they look as resvg draws the file, and otherwise resvg's pixels. resvg and svgelements
run only in the bounded helper, so only that imports them.
"""

import io
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from generator.bounded import MOST_SECONDS, OverLimit
from generator.components.pictures.bitmaps import FINE_DPI, encoded, extended
from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.plane import MM_PER_INCH, Rect, Size, Transform
from generator.messages import Message, first_few
from generator.read.colour import eight_bit, in_srgb
from generator.read.pictures import PictureFile, svg_in
from generator.read.svg import NAMESPACE, SIDE, Svg, SvgProblem
from generator.render.svg import svg_of
from generator.resources import FONTS
from generator.scene.nodes import Bitmap, Group, Node, Picture, Shape, Symbol, Use
from generator.scene.pages import Page
from generator.scene.palette import BLACK, ON_DARK, WHITE, Colour, Rgb, Tone, contrast, field, grey_of, mix
from generator.scene.paths import rectangle
from generator.scene.separation import Profile, profile_of

#: More would take seconds to convert, and slow a printer down.
MOST_VECTOR_ELEMENTS, MOST_VECTOR_CHARACTERS = 10_000, 2_000_000
#: A drawing that prints as pixels has this many along its longer side at least: a symbol may be shown larger.
LEAST_RASTER_PIXELS = 600
_TRIAL_PIXELS = 256
#: Both white and black shapes show on it.
_TRIAL_GROUND = "#7fa08f"
#: Trials differ, in levels, if a patch of 3 by 3 pixels does so throughout, or one of 4 by 4 on average.
_THROUGHOUT, _ON_AVERAGE = 6, 40
#: Fainter pixels, and steps between colours that are smaller, come from smoothing its edges.
_SOLID_ALPHA, SMOOTHING_LEVELS = 64, 8
#: A contrast ratio: that of yellow or ivory is less.
_SEEN_BESIDE_WHITE = 1.3
_DRAWINGS_KEPT = 512
#: How many times smaller along a side each rehearsal of a rendering is.
_REHEARSALS = (16, 8, 4)
MOST_RASTER_MEGAPIXELS = 25
#: The sliver that is drawn out into the bleed: how far inside the edge it starts, and its width, in mm.
_SLIVER_MM = 0.05
#: Drawn-out edges run this far under the picture, so that no seam shows. In mm.
_UNDERLAP_MM = 0.1
_PIXELS_PER_MM = FINE_DPI / MM_PER_INCH
_SYMBOLS_KEPT, _RASTERS_KEPT = 1024, 64


class SvgDrawing(NamedTuple):
    #: Its text is left out.
    svg: Svg
    #: Clipped to its size. `None` if it cannot stay vector, and then `obstacle` says why.
    shapes: Group | None
    obstacle: Message | None
    has_clear_parts: bool
    #: How far its ink reaches, as a share of its longer side.
    extent: float
    #: The grey of its darkest colour, and its colour if it has just one.
    darkest: int
    only_colour: Rgb | None


@lru_cache(_DRAWINGS_KEPT)
def drawing_of(file: PictureFile) -> SvgDrawing:
    return file.once(_drawing_of)


def _drawing_of(file: PictureFile) -> SvgDrawing:
    return file.bounded(_examined, file.label, svg_in(file))


def rendered(file: PictureFile, pixels: tuple[int, int]) -> Image.Image:
    """The drawing, stretched over exactly `pixels`."""
    return _image(file.bounded(_rehearsed_png, file.label, svg_in(file), pixels))


def _rehearsed_png(name: Message | str, svg: Svg, pixels: tuple[int, int]) -> bytes:
    _rehearse(name, svg, pixels)
    return _as_png(svg.text, svg.size, pixels)


def _rehearse(name: Message | str, svg: Svg, pixels: Size) -> None:
    """Filters can take minutes. Smaller renderings foretell that, so that the refusal comes at once."""
    earlier = math.inf
    for shrink in _REHEARSALS if "<filter" in svg.text else ():
        start = time.process_time()
        _as_png(svg.text, svg.size, (math.ceil(pixels[0] / shrink), math.ceil(pixels[1] / shrink)))
        seconds = time.process_time() - start
        # What two renderings differ by is the cost of their pixels, without that of reading the file.
        if seconds > 2 * earlier and (seconds - earlier) * shrink**2 > MOST_SECONDS:
            raise OverLimit("bounded.time", file=name, limit=MOST_SECONDS)
        earlier = seconds


def _examined(name: Message | str, svg: Svg) -> SvgDrawing:
    size = math.ceil(svg.size[0] / SIDE * _TRIAL_PIXELS), math.ceil(svg.size[1] / SIDE * _TRIAL_PIXELS)
    _rehearse(name, svg, (svg.size[0] / SIDE * LEAST_RASTER_PIXELS, svg.size[1] / SIDE * LEAST_RASTER_PIXELS))
    trial = _image(_as_png(svg.text, svg.size, size))
    shapes, obstacle = _shapes_or_obstacle(svg, trial)
    counted = trial.getcolors(size[0] * size[1]) or []
    pixels = [pixel for _, pixel in counted if isinstance(pixel, tuple) and pixel[3] >= _SOLID_ALPHA]
    colours = [(r, g, b) for r, g, b, _ in sorted(pixels, key=lambda pixel: -pixel[3])]
    darkest = min(map(grey_of, colours), default=0)
    is_plain = colours and all(
        max(levels) - min(levels) <= SMOOTHING_LEVELS for levels in zip(*colours, strict=True)
    )
    is_clear = any(trial.getchannel("A").histogram()[:_SOLID_ALPHA])
    only_colour = colours[0] if is_plain else None
    extent = max(Rect.between(*trial.getbbox() or (0, 0, 0, 0)).size) / _TRIAL_PIXELS
    return SvgDrawing(svg._replace(text=""), shapes, obstacle, is_clear, extent, darkest, only_colour)


def _as_png(text: str, size: Size, pixels: tuple[int, int]) -> bytes:
    """Text is in our fonts on every machine."""
    import resvg_py

    frame = f'width="{pixels[0]}" height="{pixels[1]}" viewBox="0 0 {size[0]:f} {size[1]:f}"'
    try:
        return resvg_py.svg_to_bytes(
            f'<svg xmlns="{NAMESPACE}" {frame} preserveAspectRatio="none">{text}</svg>',
            dpi=96,
            languages=["en"],
            skip_system_fonts=True,
            font_files=sorted(map(str, FONTS.glob("*.ttf"))),
        )
    except ValueError as error:
        raise SvgProblem("svg_broken", cause=str(error)) from error


def _image(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _shapes_or_obstacle(svg: Svg, trial: Image.Image) -> tuple[Group | None, Message | None]:
    from generator.components.pictures.svg_shapes import NotVector, svg_shapes

    if svg.elements > MOST_VECTOR_ELEMENTS or len(svg.text) > MOST_VECTOR_CHARACTERS:
        return None, Message("pictures.svg_detail")
    frame = rectangle(Rect(0, 0, *svg.size))
    try:
        shapes = Group(svg_shapes(svg), clip=frame)
        nodes: list[Node] = [Shape(frame, field(_TRIAL_GROUND)), shapes]
        text = svg_of(Page(svg.size, nodes)).decode().partition("?>")[2]
    except NotVector as error:
        return None, Message("pictures.svg_feature", name=error.args[0])
    except Exception:  # svgelements fails on what it does not know with many kinds of error.
        return None, Message("pictures.svg_effect")
    # Our pages are measured in mm, and the file in pixels.
    ours = _image(_as_png(text.replace('mm"', '"', 2), svg.size, trial.size))
    theirs = Image.alpha_composite(Image.new("RGBA", trial.size, _TRIAL_GROUND), trial)
    is_right = _look_alike(ours.convert("RGB"), theirs.convert("RGB"))
    return (shapes, None) if is_right else (None, Message("pictures.svg_effect"))


def _look_alike(first: Image.Image, second: Image.Image) -> bool:
    red, green, blue = ImageChops.difference(first, second).split()
    difference = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    changed = difference.point(lambda level: 255 * (level > _THROUGHOUT))
    has_patch = changed.filter(ImageFilter.BoxBlur(1)).histogram()[255]
    return not has_patch and max(difference.reduce(4).tobytes()) <= _ON_AVERAGE


class _RasterRequest(NamedTuple):
    """All that shapes a drawing's pixels, besides its file."""

    pixels: tuple[int, int]
    #: The pixels to draw out at its left, top, right and bottom.
    margins: tuple[int, int, int, int]
    tint: Colour | None
    ink: str
    press: Profile | None


def svg_picture(
    file: PictureFile, whole: Rect, shown: Rect, options: Options, tint: Colour | None
) -> tuple[Node, list[Finding]]:
    """A node that covers `shown` when the whole file lies on `whole`, and the findings on it."""
    drawing = drawing_of(file)
    findings = list(_findings(file, drawing))
    if tint is None and drawing.only_colour == WHITE and drawing.has_clear_parts:
        # It is meant for a dark field, which `--ink` may leave as paper.
        tint = ON_DARK
    if drawing.shapes is None:
        return _raster_picture(file, whole, shown, options, tint), findings
    across, down = drawing.svg.size
    transform = Transform(whole.width / across, 0, 0, whole.height / down, whole.x, whole.y)
    picture = Use(_symbol(file, tint, options.ink), transform)
    edges = _drawn_out_edges(picture, whole, shown)
    return Group([*edges, picture]) if edges else picture, findings


def _findings(file: PictureFile, drawing: SvgDrawing) -> Iterator[Finding]:
    svg = drawing.svg
    if svg.unsupported:
        yield file.finding("unsupported-svg", "svg_unsupported", features=first_few(svg.unsupported))
    if svg.missing_links:
        yield file.finding("unsupported-svg", "svg_missing_link", links=first_few(svg.missing_links))
    if svg.missing_characters:
        characters = [f"{character} (U+{ord(character):04X})" for character in svg.missing_characters]
        yield file.finding("missing-glyph", "svg_missing_glyph", characters=first_few(characters))
    if not drawing.extent:
        yield file.finding("picture-empty", "svg_empty")
    elif drawing.shapes is None:
        yield file.finding("picture-rasterised", "rasterised", is_note=True, cause=drawing.obstacle)


def _tinted(drawing: SvgDrawing, tint: Colour, ink: str, grey: int) -> Colour:
    """The darkest colour becomes the tint. White stays white, or turns black if the tint would hide it."""
    lighter = 0 if drawing.only_colour else grey - drawing.darkest
    share = lighter / (255 - drawing.darkest) if lighter > SMOOTHING_LEVELS else 0
    lightest = WHITE if contrast(tint.resolve(ink), WHITE) > _SEEN_BESIDE_WHITE else BLACK
    return Colour(Tone.PICTURE, mix(tint.resolve(ink), lightest, share)) if share else tint


@lru_cache(_SYMBOLS_KEPT)
def _symbol(file: PictureFile, tint: Colour | None, ink: str) -> Symbol:
    drawing = drawing_of(file)
    assert drawing.shapes
    shapes = _recoloured(drawing.shapes, partial(_tinted, drawing, tint, ink)) if tint else drawing.shapes
    return Symbol(file.name, [shapes])


def _recoloured(node: Node, colour_for: Callable[[int], Colour]) -> Node:
    if isinstance(node, Group):
        return node._replace(nodes=[_recoloured(child, colour_for) for child in node.nodes])
    assert isinstance(node, Shape)
    fill, stroke = (colour and colour_for(grey_of(colour.rgb)) for colour in (node.fill, node.stroke))
    return node._replace(fill=fill, stroke=stroke)


def _drawn_out_edges(picture: Use, whole: Rect, shown: Rect) -> list[Group]:
    """Each side and corner of `shown` that lies outside `whole`, as a stretched sliver of the picture."""
    columns = _stretches(whole.x, whole.right, shown.x, shown.right)
    rows = _stretches(whole.y, whole.bottom, shown.y, shown.bottom)
    return [
        Group(
            [picture._replace(transform=picture.transform.then(Transform(across, 0, 0, down, x, y)))],
            clip=rectangle(Rect.between(left, top, right, bottom)),
        )
        for (left, right, across, x), (top, bottom, down, y) in product(columns, rows)
    ][1:]


def _stretches(start: float, end: float, low: float, high: float) -> list[tuple[float, float, float, float]]:
    """Along one axis, the picture and then its margins: from where to where, and the scale and shift."""
    stretches = [(start, end, 1.0, 0.0)]
    for first, last, sliver in (
        (low, start + _UNDERLAP_MM, start + _SLIVER_MM),
        (end - _UNDERLAP_MM, high, end - 2 * _SLIVER_MM),
    ):
        if last - first > _UNDERLAP_MM + 1e-6:
            scale = (last - first) / _SLIVER_MM
            stretches.append((first, last, scale, first - sliver * scale))
    return stretches


def _raster_picture(
    file: PictureFile, whole: Rect, shown: Rect, options: Options, tint: Colour | None
) -> Picture:
    finest = math.sqrt(MOST_RASTER_MEGAPIXELS * 1e6 / (whole.width * whole.height))
    per_mm = min(finest, max(_PIXELS_PER_MM, LEAST_RASTER_PIXELS / max(whole.size)))
    pixels = max(1, round(whole.width * per_mm)), max(1, round(whole.height * per_mm))
    across, down = whole.width / pixels[0], whole.height / pixels[1]
    lacking = whole.x - shown.x, whole.y - shown.y, shown.right - whole.right, shown.bottom - whole.bottom
    left, top, right, bottom = (
        max(0, math.ceil(round(mm / pixel, 3))) for mm, pixel in zip(lacking, (across, down) * 2, strict=True)
    )
    bitmap = _raster(
        file, _RasterRequest(pixels, (left, top, right, bottom), tint, options.ink, profile_of(options))
    )
    x, y = whole.x - left * across, whole.y - top * down
    return Picture(bitmap, Rect(x, y, bitmap.pixels[0] * across, bitmap.pixels[1] * down))


@lru_cache(_RASTERS_KEPT)
def _raster(file: PictureFile, request: _RasterRequest) -> Bitmap:
    return replace(file.once(_rasterised, request), name=file.label)


def _rasterised(file: PictureFile, request: _RasterRequest) -> Bitmap:
    pixels, margins, tint, ink, press = request
    drawing, image = drawing_of(file), rendered(file, pixels)
    if tint:
        colours = [_tinted(drawing, tint, ink, grey).resolve(ink) for grey in range(256)]
        channels = [image.convert("L").point(levels) for levels in zip(*colours, strict=True)]
        image = Image.merge("RGBA", [*channels, image.getchannel("A")])
    return encoded(extended(in_srgb(eight_bit(image), None, ink == "mono"), margins), press)
