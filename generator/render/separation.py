"""RGB to process inks, for `--cmyk`. There is no colour profile: this is plain grey replacement."""

from typing import TYPE_CHECKING

from generator.scene.palette import Rgb, luminance

if TYPE_CHECKING:
    from PIL.Image import Image

Cmyk = tuple[float, float, float, float]

#: Text and lines finer than these use black ink alone, since plates never register exactly.
FINE_TEXT_PT = 12.0
FINE_LINE_MM = 0.3
_READS_AS_LIGHT = 0.25


def separate(colour: Rgb) -> Cmyk:
    """Black takes all that the three colours share, so one of them is 0 and the total at most 300%."""
    brightest = max(colour)
    if not brightest:
        return 0, 0, 0, 1
    cyan, magenta, yellow = (1 - channel / brightest for channel in colour)
    return cyan, magenta, yellow, 1 - brightest / 255


def separate_fine(colour: Rgb, is_text: bool) -> Cmyk:
    """Dark text and lines become solid black. Light text is knocked out; a light grey line stays a tint."""
    if luminance(colour) < _READS_AS_LIGHT:
        return 0, 0, 0, 1
    return (0, 0, 0, 0) if is_text else separate(colour)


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
