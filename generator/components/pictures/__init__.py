"""Puts a user's picture on a piece: in a box, as an icon, as its whole face, or as a logo. In mm."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from generator.checks.drawing import LEAST_DPI
from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.geometry.plane import MM_PER_INCH, Rect, Size, at, turned_into
from generator.messages import Message
from generator.read.pictures import PictureFile, opened
from generator.scene.nodes import Group, Node, Role, Shape, Symbol
from generator.scene.pages import DUPLEX_SLIP
from generator.scene.palette import BLACK, PAPER, WHITE, Colour, Tone, field, legible_on, mark
from generator.scene.paths import rectangle

if TYPE_CHECKING:
    from generator.components.pictures.svg_drawing import SvgDrawing


#: `cover` fills the box, cropped evenly. `contain` shows the whole picture, as large as the box allows.
Fit = Literal["cover", "contain"]
#: An icon is prepared for this share of a card's shorter side, which is more than a title's height.
_ICON_SHARE = 0.2
#: An icon whose ink spans less of its page cannot be made out.
_SPECK = 0.12
_BLACK = re.compile("black(?![a-z])|س[یي]اه|مش[کك][یي]", re.IGNORECASE)
#: A picture that loses less than this share was meant for the piece, and is not enlarged to fill the bleed.
_NEAR_MISS = 0.03
#: A loss of up to this share lies in the margin that artists leave for the cut: about 3 mm of a card's side.
_HARMLESS_LOSS = 0.1
#: A picture that would lose more of its width or height in filling its window is shown whole.
_MOST_WIDTH_LOST, _MOST_HEIGHT_LOST = 0.3, 0.12
#: A piece is also drawn at its size in inches, to the nearest eighth, if that is within this many mm.
_INCH_STEP_MM, _SAME_PIECE_MM = MM_PER_INCH / 8, 1.5
#: Bleeds that proportions alone reveal, in mm: 3 mm, 36 pixels at 300 dpi, 1/8 inch and 2 mm.
_USUAL_BLEEDS = (3.0, 3.048, 3.175, 2.0)
#: These need the exact number of pixels as well, since unrelated pictures would match them by chance.
_RARE_BLEEDS = (1.0, 1.5, 1.5875, 2.5, 4.0, 5.0, 6.35)
USUAL_DPI = (300, 600, 1200)
#: How far proportions may be out, as a share. A picture is stretched by no more to meet the trim.
_SLACK, _GUESSED_BLEED_SLACK = 0.006, 0.002

#: As shares of the height of a logo's plate.
_PLATE_PADDING, _PLATE_CORNER = 0.13, 0.14
#: A logo of few pixels is shown smaller to stay sharp, down to this share of its room.
_LEAST_SHARE = 0.5
_TRIAL_PIXELS = 96
#: A logo needs a dark ground if over this share of its outline is lighter than this grey.
_PALE_SHARE, _PALE = 0.5, 205
_SOLID_ALPHA = 128


def picture_in(
    edition: Edition[Design], file: PictureFile, box: Rect, fit: Fit, tint: Colour | None = None
) -> Node:
    """The picture in its own proportions in the middle of `box`, which is in mm as printed.

    `tint` recolours an SVG: its darkest colour becomes the tint, and lighter ones paler tints.
    """
    if min(box.size) <= 0:
        return Group([])
    whole = fitted(file.size, box, fit)
    if fit == "contain":
        picture = placed(edition, file, whole, whole, tint)
        return Group([picture], role=Role.FIGURE) if has_clear_parts(file) else picture
    return Group([placed(edition, file, whole, box, tint)], clip=rectangle(box))


def picture_icon(edition: Edition[Design], file: PictureFile, text_colour: Colour) -> Symbol:
    """The picture as a symbol of side 1 around its origin.

    An all-black SVG takes the text's colour, unless it is named for being black, as one of several cubes is.
    """
    side = _ICON_SHARE * min(edition.options.card)
    if file.is_svg and 0 < _drawing(file).extent < _SPECK:
        edition.report(file.finding("picture-empty", "svg_speck"))
    is_ink = file.is_svg and _drawing(file).only_colour == BLACK and not _BLACK.search(file.path.stem)
    tint = text_colour if is_ink else kept_white(file, text_colour)
    picture = picture_in(edition, file, Rect.around(0, 0, side, side), "contain", tint)
    return Symbol("icon", [Group([picture], at(0, 0, 1 / side))])


def kept_white(file: PictureFile, text_colour: Colour) -> Colour | None:
    """The tint of a white drawing on a dark picture, which no `--ink` leaves as paper."""
    is_on_dark = text_colour.tone is Tone.PICTURE and legible_on(text_colour.rgb).rgb != WHITE
    is_white = is_on_dark and file.is_svg and _drawing(file).only_colour == WHITE
    return Colour(Tone.PICTURE, WHITE) if is_white else None


@lru_cache(maxsize=1024)
def has_clear_parts(file: PictureFile) -> bool:
    if file.is_svg:
        return _drawing(file).has_clear_parts
    return file.has_alpha and file.once(_is_partly_clear)


def may_fill(picture: PictureFile, window: Rect) -> bool:
    """Whether it can be cropped to fill `window`. A cut-out figure, or one of another shape, cannot."""
    ratio = picture.size[0] * window.height / (picture.size[1] * window.width)
    return 1 - _MOST_HEIGHT_LOST <= ratio <= 1 / (1 - _MOST_WIDTH_LOST) and not has_clear_parts(picture)


def _is_partly_clear(file: PictureFile) -> bool:
    with opened(file) as image:
        return any(image.convert("RGBA").getchannel("A").histogram()[:255])


def fitted(size: Size, box: Rect, fit: Fit) -> Rect:
    scale = (max if fit == "cover" else min)(box.width / size[0], box.height / size[1])
    return Rect.around(*box.centre, size[0] * scale, size[1] * scale)


def placed(
    edition: Edition[Design],
    file: PictureFile,
    whole: Rect,
    shown: Rect,
    tint: Colour | None = None,
    is_finished: bool = False,
) -> Node:
    """The file lying on `whole`, over at least `shown`. Where it ends too soon, its edges are drawn out."""
    # Each kind's libraries are slow to import, and most decks have no picture.
    if file.is_svg:
        from generator.components.pictures.svg_drawing import svg_picture

        node, findings = svg_picture(file, whole, shown, edition.options, tint)
    else:
        from generator.components.pictures.bitmaps import bitmap_picture

        node, findings = bitmap_picture(file, whole, shown, edition.options, is_finished)
    edition.report(*findings)
    return node


def _drawing(file: PictureFile) -> "SvgDrawing":
    from generator.components.pictures.svg_drawing import drawing_of

    return drawing_of(file)


class Framing(NamedTuple):
    #: The share of the picture's width and height that lies inside the trim, once it is turned.
    inside: Size
    on_its_side: bool


def finished_picture(
    edition: Edition[Design],
    file: PictureFile,
    size: Size,
    source: Source,
    is_back: bool = False,
    must_fit: bool = False,
) -> Node:
    """The face of a piece of `size`, from its top left trim corner, and its bleed.

    A picture of another shape is cropped evenly, and `source` gets `picture-cropped`. That is a note
    if only its margin is lost, unless it `must_fit` or `--picture-bleed` says what its shape should be.
    """
    options = edition.options
    trim = Rect(0, 0, *size).inset(-options.cut_allowance)
    slip = DUPLEX_SLIP if is_back and options.layout == "duplex" else 0
    reach = max(options.bleed - options.cut_allowance, slip)
    # A camera's 3:2 is also the shape of a bridge card with a bleed.
    bleed = 0 if options.picture_bleed is None and file.from_camera else options.picture_bleed
    framing = framing_of(file.size, trim.size, bleed)
    if framing is None:
        whole = _cropped(edition, file, trim, reach, source, must_fit)
        shown = trim.inset(-reach)
        return Group([placed(edition, file, whole, shown)], clip=rectangle(shown))
    (across, down), on_its_side = framing
    width, height = trim.width / across, trim.height / down
    upright = Rect(0, 0, trim.height, trim.width) if on_its_side else Rect(0, 0, *trim.size)
    whole = Rect.around(*upright.centre, *((height, width) if on_its_side else (width, height)))
    shown = upright.inset(-reach)
    # A back turns the other way, so that its top lies behind the top of a turned front.
    quarters = (3 if is_back else 1) if on_its_side else 0
    picture = placed(edition, file, whole, shown, is_finished=True)
    return Group([picture], turned_into(trim, quarters), rectangle(shown))


def _cropped(
    edition: Edition[Design], file: PictureFile, trim: Rect, reach: float, source: Source, must_fit: bool
) -> Rect:
    """Where the whole of a picture of another shape lies. Reports what is lost."""
    bleed = edition.options.picture_bleed
    meant = trim.inset(-(bleed or 0))

    def loss(whole: Rect) -> float:
        return 1 - meant.width * meant.height / (whole.width * whole.height)

    whole = fitted(file.size, meant, "cover")
    if bleed is None and not must_fit and loss(whole) > _NEAR_MISS:
        whole = fitted(file.size, trim.inset(-reach), "cover")
    message = Message(
        "pictures.cropped" if bleed is None else "pictures.cropped_with_bleed",
        picture=file.name,
        across=file.size[0],
        down=file.size[1],
        width=round(meant.width, 1),
        height=round(meant.height, 1),
        share=max(1, round(100 * loss(whole))),
    )
    is_note = bleed is None and not must_fit and loss(whole) <= _HARMLESS_LOSS
    edition.report(
        Finding("picture-cropped", message, cause=(file.size, trim), source=source, is_note=is_note)
    )
    return whole


def framing_of(pixels: Size, trim: Size, bleed: float | None) -> Framing | None:
    """`None` if the picture is not this piece's shape with `bleed`, or if that is `None` with a usual one."""
    matches = [
        (rank, on_its_side, inside)
        for on_its_side, size in ((False, pixels), (True, (pixels[1], pixels[0])))
        for rank, inside in _matches(size, trim, bleed)
    ]
    if not matches:
        return None
    _, on_its_side, inside = min(matches, key=lambda match: match[1::-1])
    return Framing(inside, on_its_side)


def _matches(pixels: Size, trim: Size, given: float | None) -> Iterator[tuple[tuple[int, float], Size]]:
    """Each way to read the picture, with a rank: the exact pixels, then no bleed, then the nearest shape."""
    inches = round(trim[0] / _INCH_STEP_MM) * _INCH_STEP_MM, round(trim[1] / _INCH_STEP_MM) * _INCH_STEP_MM
    for width, height in (trim, inches) if math.dist(trim, inches) < _SAME_PIECE_MM else (trim,):
        for bleed in (0, *_USUAL_BLEEDS, *_RARE_BLEEDS) if given is None else (given,):
            across, down = width + 2 * bleed, height + 2 * bleed
            inside = width / across, height / down
            error = abs(math.log(pixels[0] / pixels[1] * down / across))
            miss = min(
                max(abs(side * dpi / MM_PER_INCH - n) for side, n in zip((across, down), pixels, strict=True))
                for dpi in USUAL_DPI
            )
            if miss < 1:
                yield (0, miss), inside
            elif bleed in (0, given):
                if error < _SLACK:
                    yield (1, error), inside
            elif bleed in _USUAL_BLEEDS and error < _GUESSED_BLEED_SLACK:
                yield (2, error), inside


class Logo(NamedTuple):
    """It stands on a ground that it shows against in any ink."""

    edition: Edition[Design]
    file: PictureFile

    @property
    def proportion(self) -> float:
        return self.file.size[0] / self.file.size[1]

    @property
    def ground(self) -> Colour:
        """It continues the edge of an opaque logo, and is dark under a pale one."""
        edge, is_pale = _look(self.file)
        if edge:
            return field(edge)
        return mark(NIGHT) if is_pale else PAPER

    def picture(self, box: Rect) -> Node:
        """Bare, in the middle of `box`."""
        whole = fitted(self.file.size, box, "contain")
        if not self.file.is_svg and whole.width > 0:
            share = min(1.0, max(_LEAST_SHARE, MM_PER_INCH * self.file.size[0] / LEAST_DPI / whole.width))
            whole = Rect.around(*box.centre, share * whole.width, share * whole.height)
        return picture_in(self.edition, self.file, whole, "contain")

    def plate_size(self, most: Size) -> Size:
        """The largest plate within `most` that has an even margin round the logo."""
        across = 2 * _PLATE_PADDING + (1 - 2 * _PLATE_PADDING) * self.proportion
        height = min(most[1], most[0] / across)
        return height * across, height

    def plate(self, rect: Rect, rim: Colour | None = None, rim_width: float = 0.0) -> Node:
        ground = Shape(rectangle(rect, min(2.0, _PLATE_CORNER * rect.height)), self.ground, rim, rim_width)
        return Group([ground, self.picture(rect.inset(_PLATE_PADDING * min(rect.size)))], role=Role.ICON)


def logo_of(edition: Edition[Design]) -> Logo | None:
    file = branding_of(edition.design).logo
    return Logo(edition, file) if file else None


def logo_beside(
    edition: Edition[Design], box: Rect, widest: float, right: bool, gap: float = 2.0
) -> tuple[list[Node], Rect]:
    """Any logo at one end of `box`, on a plate no wider than `widest`; and what is left of `box`."""
    if not (logo := logo_of(edition)):
        return [], box
    width, height = logo.plate_size((widest, box.height))
    end, rest = box.cut_side(width, gap, right)
    return [logo.plate(Rect.around(*end.centre, width, height))], rest


@lru_cache(maxsize=8)
def _look(file: PictureFile) -> tuple[tuple[int, int, int] | None, bool]:
    """The colour along its edge, if it is opaque; and whether its outline would be lost on white."""
    from PIL import ImageChops, ImageFilter, ImageStat

    if file.is_svg:
        from generator.components.pictures.svg_drawing import rendered

        image = rendered(file, (_TRIAL_PIXELS, _TRIAL_PIXELS))
    else:
        with opened(file) as whole:
            whole.draft(None, (_TRIAL_PIXELS, _TRIAL_PIXELS))
            image = whole.convert("RGBA").resize((_TRIAL_PIXELS, _TRIAL_PIXELS))
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha >= _SOLID_ALPHA))
    framed = solid.crop((-1, -1, solid.width + 1, solid.height + 1))
    inside = framed.filter(ImageFilter.MinFilter(3)).crop((1, 1, solid.width + 1, solid.height + 1))
    outline = ImageChops.subtract(solid, inside)
    if not solid.histogram()[0]:
        red, green, blue = map(round, ImageStat.Stat(image.convert("RGB"), outline).median)
        return (red, green, blue), False
    greys = image.convert("L").histogram(outline)
    return None, sum(greys[_PALE:]) > _PALE_SHARE * sum(greys)
