"""The one way from a file to a bitmap: decode, turn upright, reduce, convert, extend, and encode once."""

import io
import math
import re
import zlib
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from PIL import ExifTags, Image, ImageOps

from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.plane import MM_PER_INCH, Rect
from generator.read.colour import UnusableProfile, eight_bit, in_srgb, transform_to_srgb
from generator.read.pictures import JPEG_FORMATS, PictureFile, opened
from generator.resources import TEMPLATES
from generator.scene.nodes import SAMPLES, Bitmap, Picture
from generator.scene.separation import Profile, profile_of

#: What a picture is reduced to. Lettering and line art need more than a photo, and a press's screen less.
FINE_DPI, PHOTO_DPI, PRESS_PHOTO_DPI = 600, 400, 300
#: A picture with up to this many times the pixels that are needed, along a side, keeps them all.
_SPARE = 1.25
#: JPEG qualities. A reduced photo hides more loss than a picture whose every pixel is needed.
_QUALITY, _REDUCED_QUALITY, _REDUCED_INKS_QUALITY = 93, 88, 82
#: A sample of a photo's pixels compresses to more than this share of its size, and one of flat art to less.
_PHOTO_SHARE, _SAMPLE_PIXELS = 0.5, (128, 128)

_ADOBE_RGB = TEMPLATES / "profiles/compatibleWithAdobeRGB1998.icc"

# The markers of a JPEG file.
_START, _END = b"\xff\xd8", b"\xff\xd9"
#: Says that three channels are YCbCr, and nothing else.
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
#: Baseline, extended and progressive, with Huffman codes: the kinds that every reader knows.
_FRAMES = (0xC0, 0xC1, 0xC2)
_TABLES = (0xC4, 0xDB, 0xDD)
_SCAN, _ADOBE = 0xDA, 0xEE
_METADATA = (*range(0xE0, 0xF0), 0xFE)
_ADOBE_YCBCR = b"\x01"
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")

#: Left, top, right and bottom, in pixels.
_Box = tuple[int, int, int, int]


class _Request(NamedTuple):
    """All that shapes a bitmap, besides its file."""

    #: The upright file's pixels that are wanted. Its edges are drawn out to any that lie outside it.
    box: _Box
    #: The share of them to keep along a side, for line art and for a photo.
    scales: tuple[float, float]
    grey: bool
    press: Profile | None


class _Details(NamedTuple):
    #: The file's pixels that the bitmap stands for.
    box: Rect
    #: `frames` and `profile`, if that much of the file could not be printed.
    losses: list[str]


# A writer keeps each bitmap that it has embedded, so an entry lasts as long as it can be shared.
_BITMAPS: WeakValueDictionary[tuple[PictureFile, _Request], Bitmap] = WeakValueDictionary()
_DETAILS: WeakKeyDictionary[Bitmap, _Details] = WeakKeyDictionary()


def bitmap_picture(
    file: PictureFile, whole: Rect, shown: Rect, options: Options, is_finished: bool
) -> tuple[Picture, list[Finding]]:
    """A picture that covers `shown` when the whole file lies on `whole`, and the findings on it."""
    across, down = (pixels / side for pixels, side in zip(file.size, whole.size, strict=True))
    left, top, right, bottom = (
        round(edge, 3)
        for edge in (
            (shown.x - whole.x) * across,
            (shown.y - whole.y) * down,
            (shown.right - whole.x) * across,
            (shown.bottom - whole.y) * down,
        )
    )
    box = math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
    has_lettering = is_finished and not file.from_camera
    photo_dpi = FINE_DPI if has_lettering else PRESS_PHOTO_DPI if options.cmyk else PHOTO_DPI
    least = options.dpi if "png" in options.format else 0
    fine, photo = (_scale(max(dpi, least), min(across, down)) for dpi in (FINE_DPI, photo_dpi))
    if photo == 1:
        # All of it is kept, so that boxes of different shapes share one bitmap.
        box = min(box[0], 0), min(box[1], 0), max(box[2], int(file.size[0])), max(box[3], int(file.size[1]))
    request = _Request(box, (fine, photo), options.ink == "mono", profile_of(options))
    if (bitmap := _BITMAPS.get((file, request))) is None:
        bitmap, details = file.once(_prepared, request)
        bitmap = _BITMAPS[file, request] = replace(bitmap, name=file.label)
        _DETAILS[bitmap] = details
    (x, y, width, height), losses = _DETAILS[bitmap]
    rect = Rect(whole.x + x / across, whole.y + y / down, width / across, height / down)
    return Picture(bitmap, rect), [file.finding(f"picture-{loss}", loss) for loss in losses]


def encoded(image: Image.Image, press: Profile | None, qualities: tuple[int, int] | None = None) -> Bitmap:
    """sRGB or grey pixels as a nameless bitmap: lossless, or JPEG with `qualities` for colours and inks."""
    # A coarse JPEG's ripples add ink beside an edge, and lighter shadows leave room for that too.
    is_coarse = qualities is not None and qualities[1] < _QUALITY
    inks = press.separated(image, is_coarse or _looks_like_a_photo(image)) if press else None
    if qualities is None:
        deflated = zlib.compress(inks.tobytes(), 3) if inks else None
        png = partial(_saved, form="PNG", compress_level=3)
        planes = (image.convert(image.mode[:-1]), image.getchannel("A")) if image.mode.endswith("A") else ()
        return _bitmap(image, png(image), "png", deflated, tuple(map(png, planes)))
    jpeg = partial(_saved, form="JPEG", subsampling=0, optimize=True)
    its_inks = jpeg(inks, quality=qualities[1]) if inks else None
    return _bitmap(image, jpeg(image, quality=qualities[0]), "jpeg", its_inks)


def _bitmap(
    image: Image.Image, data: bytes, form: str, inks: bytes | None = None, planes: tuple[bytes, ...] = ()
) -> Bitmap:
    samples = image.resize((SAMPLES, SAMPLES), Image.Resampling.BOX).convert("RGBA").tobytes()
    return Bitmap("", data, f"image/{form}", image.size, inks, planes, samples, image.mode.removesuffix("A"))


def _scale(dpi: float, pixels_per_mm: float) -> float:
    scale = dpi / MM_PER_INCH / pixels_per_mm
    return scale if scale * _SPARE < 1 else 1.0


def _prepared(file: PictureFile, request: _Request) -> tuple[Bitmap, _Details]:
    box, (fine, photo), grey, press = request
    losses = []
    with opened(file) as stored:
        is_jpeg, profile = stored.format in JPEG_FORMATS, stored.info.get("icc_profile")
        may_be_lossy = stored.format in ("WEBP", "AVIF")
        is_upright = is_jpeg and stored.getexif().get(ExifTags.Base.Orientation, 1) == 1
        if not is_jpeg and getattr(stored, "is_animated", False):
            losses.append("frames")
        if is_jpeg and not profile and _says_adobe_rgb(stored.getexif()):
            profile = _ADOBE_RGB.read_bytes()
        # Pillow converts Lab itself.
        profile = None if stored.mode == "LAB" else profile
        stored.draft(None, (math.ceil(stored.width * photo), math.ceil(stored.height * photo)))
        stored.load()
        ImageOps.exif_transpose(stored, in_place=True)
        image = eight_bit(stored)
    try:
        transform = transform_to_srgb(profile, image.mode.removesuffix("A")) if profile else None
    except UnusableProfile:
        transform, losses = None, [*losses, "profile"]
    is_photo = is_jpeg or ((photo < 1 or may_be_lossy) and _looks_like_a_photo(image))
    scale, is_opaque = photo if is_photo else fine, not image.mode.endswith("A")
    is_as_stored = is_upright and scale == 1 and box == (0, 0, *image.size) and not transform
    bare = _bare_jpeg(file.path.read_bytes()) if is_as_stored and (image.mode == "L" or not grey) else None
    if bare and not press:
        return _bitmap(image, bare, "jpeg"), _Details(Rect(*box), losses)
    image, margins, covered = _reduced(image, file, box, scale, is_photo and photo < fine)
    image = extended(in_srgb(image, transform, grey), margins)
    qualities = (_QUALITY, _QUALITY) if scale == 1 else (_REDUCED_QUALITY, _REDUCED_INKS_QUALITY)
    bitmap = encoded(image, press, qualities if is_photo and is_opaque else None)
    return replace(bitmap, data=bare) if bare else bitmap, _Details(covered, losses)


def _says_adobe_rgb(exif: Image.Exif) -> bool:
    """A camera that is set to it embeds no profile."""
    has_index = ExifTags.IFD.Interop in exif.get_ifd(ExifTags.IFD.Exif)
    return has_index and exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == "R03"


def _looks_like_a_photo(image: Image.Image) -> bool:
    sample = image.resize(_SAMPLE_PIXELS, Image.Resampling.NEAREST).tobytes()
    return len(zlib.compress(sample, 1)) > _PHOTO_SHARE * len(sample)


def _reduced(
    image: Image.Image, file: PictureFile, box: _Box, scale: float, is_photo: bool
) -> tuple[Image.Image, _Box, Rect]:
    """The part of `box` that the file has, at `scale`; the pixels to add at each side; what all cover."""
    left, top, right, bottom = max(0, box[0]), max(0, box[1]), *map(min, box[2:], file.size)
    size = math.ceil((right - left) * scale), math.ceil((bottom - top) * scale)
    # A JPEG may have been decoded at a fraction of its size.
    x, y = image.width / file.size[0], image.height / file.size[1]
    part = left * x, top * y, min(image.width, right * x), min(image.height, bottom * y)
    # Lanczos takes twice as long, for a sharpness that shows only on lines and letters.
    method = Image.Resampling.HAMMING if is_photo else Image.Resampling.LANCZOS
    image = image.resize(size, method, part, reducing_gap=3)
    across, down = (right - left) / size[0], (bottom - top) / size[1]
    margins = (
        math.ceil((left - box[0]) / across),
        math.ceil((top - box[1]) / down),
        math.ceil((box[2] - right) / across),
        math.ceil((box[3] - bottom) / down),
    )
    covered = Rect.between(
        left - margins[0] * across,
        top - margins[1] * down,
        right + margins[2] * across,
        bottom + margins[3] * down,
    )
    return image, margins, covered


def extended(image: Image.Image, margins: _Box) -> Image.Image:
    """The outermost pixels are repeated. A mirror would show what lies inside a thin frame."""
    if not any(margins):
        return image
    left, top, right, bottom = margins
    wide = ImageOps.expand(image, margins)
    (width, height), last_x, last_y = wide.size, wide.width - right - 1, wide.height - bottom - 1
    for edge, margin in (
        ((left, 0, left + 1, height), (0, 0, left + 1, height)),
        ((last_x, 0, last_x + 1, height), (last_x, 0, width, height)),
        ((0, top, width, top + 1), (0, 0, width, top + 1)),
        ((0, last_y, width, last_y + 1), (0, last_y, width, height)),
    ):
        size = margin[2] - margin[0], margin[3] - margin[1]
        wide.paste(wide.crop(edge).resize(size, Image.Resampling.NEAREST), margin)
    return wide


def _saved(image: Image.Image, form: str, **settings: object) -> bytes:
    file = io.BytesIO()
    image.save(file, form, **settings)
    return file.getvalue()


def _bare_jpeg(data: bytes) -> bytes | None:
    """A grey or YCbCr file without its metadata, not decoded. `None` for a kind that readers get wrong."""
    kept, at = [_START, _JFIF], len(_START)
    while marker := _MARKER.search(data, at):
        if marker[0] == _END:
            # What follows may be a second picture or a film, with metadata of its own.
            return b"".join([*kept, _END])
        kind, body = marker[0][1], marker.end() + 2
        at = marker.end() + int.from_bytes(data[marker.end() : body])
        if kind == _SCAN and (following := _MARKER.search(data, at)):
            at = following.start()
        if kind in _FRAMES:
            channels = data[body + 6 : at : 3]
            if len(channels) != 1 and channels != b"\x01\x02\x03":
                return None
        elif kind == _ADOBE and data[body + 11 : at] != _ADOBE_YCBCR:
            return None
        elif kind in _METADATA:
            continue
        elif kind not in (*_TABLES, _SCAN):
            return None
        kept.append(data[marker.start() : at])
    return None
