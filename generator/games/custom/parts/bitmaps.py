"""A list's picture files as the scene's bitmaps: upright, grey under `mono`, and one object a file."""

import io
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from generator.design.options import Options
from generator.games.custom.lists.model import PictureFile
from generator.games.custom.lists.pictures import opened
from generator.geometry.plane import Rect
from generator.scene.nodes import Bitmap, Group, Node, Picture
from generator.scene.paths import rectangle

if TYPE_CHECKING:
    from PIL.Image import Image

#: A picture that must be encoded again keeps no more than this over a whole card.
FINEST_DPI = 600
_ORIENTATION_TAG = 0x0112
_JPEG_QUALITY = 93
#: Where a PNG file states its colour type, and the types with an alpha channel.
_PNG_TYPE_BYTE, _PNG_ALPHA_TYPES = 25, (4, 6)
# A writer keeps each bitmap that it has embedded, so an entry lasts as long as it can be shared.
_BITMAPS: WeakValueDictionary[tuple[PictureFile, bool, int], Bitmap] = WeakValueDictionary()


def bitmap_of(file: PictureFile, options: Options) -> Bitmap:
    enough = round((max(options.card) + 2 * options.bleed) / 25.4 * FINEST_DPI)
    key = file, options.ink == "mono", enough
    bitmap = _BITMAPS.get(key)
    if bitmap is None:
        bitmap = _BITMAPS[key] = _decoded(*key)
    return bitmap


def has_clear_parts(bitmap: Bitmap) -> bool:
    return bitmap.media_type == "image/png" and bitmap.data[_PNG_TYPE_BYTE] in _PNG_ALPHA_TYPES


def covering(bitmap: Bitmap, rect: Rect) -> Node:
    """The picture in its own proportions over all of `rect`, cropped evenly."""
    return Group([_scaled(bitmap, rect, cover=True)], clip=rectangle(rect))


def within(bitmap: Bitmap, rect: Rect) -> Picture:
    """The whole picture, as large as `rect` allows."""
    return _scaled(bitmap, rect, cover=False)


def _scaled(bitmap: Bitmap, rect: Rect, cover: bool) -> Picture:
    across, down = bitmap.pixels
    scale = max(1e-6, (max if cover else min)(rect.width / across, rect.height / down))
    return Picture(bitmap, Rect.around(*rect.centre, across * scale, down * scale))


def _decoded(file: PictureFile, grey: bool, enough: int) -> Bitmap:
    name = f"{file.name} (row {file.row})"
    with opened(file) as image:
        size, is_jpeg = image.size, image.format in ("JPEG", "MPO")
        upright = image.getexif().get(_ORIENTATION_TAG, 1) == 1
        if image.format == "JPEG" and upright and image.mode in (("L",) if grey else ("L", "RGB")):
            # Decoding at an eighth of the size is enough to find damage.
            image.draft(None, (1, 1))
            image.load()
            return Bitmap(name, file.path.read_bytes(), "image/jpeg", size)
        image.draft(None, (enough, enough))
        printable, data = _printable(image, grey, enough), io.BytesIO()
    if is_jpeg:
        printable.save(data, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    else:
        printable.save(data, "PNG", compress_level=3)
    return Bitmap(name, data.getvalue(), "image/jpeg" if is_jpeg else "image/png", printable.size)


def _printable(image: "Image", grey: bool, enough: int) -> "Image":
    from PIL import ImageOps
    from PIL.Image import Resampling

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16 bits directly would clip all but the darkest greys to white.
        image = image.point(lambda level: level / 257).convert("L")
    clear = image.has_transparency_data and image.convert("RGBA").getchannel("A").getextrema() != (255, 255)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if (scale := enough / min(image.size)) < 1:
        image = image.resize((round(image.width * scale), round(image.height * scale)), Resampling.LANCZOS)
    image = image.convert(("L" if grey else "RGB") + "A" * clear)
    # A colour profile or a transparent colour no longer describes these pixels.
    image.info = {}
    return image
