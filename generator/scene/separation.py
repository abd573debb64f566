"""RGB to process inks, for `--cmyk`. There is no colour profile: this is plain grey replacement."""

from generator.scene.palette import BLACK, WHITE, Rgb, luminance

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


def fine_text_colour(colour: Rgb) -> Rgb:
    """What small text of `colour` prints as."""
    return BLACK if luminance(colour) < _READS_AS_LIGHT else WHITE


def separate_fine(colour: Rgb, is_text: bool) -> Cmyk:
    """Dark text and lines become solid black. Light text is knocked out; a light grey line stays a tint."""
    if luminance(colour) < _READS_AS_LIGHT:
        return 0, 0, 0, 1
    return (0, 0, 0, 0) if is_text else separate(colour)
