"""Embeds pictures in a PDF, through reportlab's internals."""

import io
import zlib
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase import pdfdoc

from generator.scene.nodes import Bitmap

if TYPE_CHECKING:
    from PIL.Image import Image


def embed_bitmap(canvas: Any, name: str, bitmap: Bitmap, cmyk: bool) -> None:
    """Store a picture so that `canvas.doForm(name)` draws it in the unit square."""
    from PIL import Image

    picture: Image.Image = Image.open(io.BytesIO(bitmap.data))
    entries: dict[str, Any] = {}
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        alpha = _image(picture.size, "L", "FlateDecode", zlib.compress(picture.getchannel("A").tobytes()))
        entries["SMask"] = canvas._doc.Reference(alpha, f"mask:{name}")
    if picture.format == "JPEG" and (picture.mode == "L" or (picture.mode == "RGB" and not cmyk)):
        stream = _image(picture.size, picture.mode, "DCTDecode", bitmap.data)
    else:
        picture = picture if picture.mode == "L" else picture.convert("RGB")
        picture = separate_picture(picture) if cmyk and picture.mode == "RGB" else picture
        stream = _image(
            picture.size, picture.mode, "FlateDecode", zlib.compress(picture.tobytes()), **entries
        )
    canvas._doc.addForm(name, stream)


def _image(size: tuple[int, int], mode: str, encoding: str, data: bytes, **more: Any) -> Any:
    space = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}[mode]
    names = {"Type": "XObject", "Subtype": "Image", "ColorSpace": space, "Filter": encoding}
    entries = {key: pdfdoc.PDFName(value) for key, value in names.items()}
    sizes = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8}
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary({**entries, **sizes, **more}), data)


def separate_picture(picture: "Image") -> "Image":
    """The same separation for every pixel of an RGB picture."""
    from PIL import Image, ImageChops, ImageMath

    channels = picture.split()
    brightest = ImageChops.lighter(ImageChops.lighter(channels[0], channels[1]), channels[2])
    inks = [
        ImageMath.lambda_eval(
            lambda v: v["convert"]((v["top"] - v["own"]) * 255 / v["max"](v["top"], 1), "L"),
            top=brightest,
            own=own,
        )
        for own in channels
    ]
    return Image.merge("CMYK", [*inks, ImageChops.invert(brightest)])
