"""A user's logo, on a ground that it shows against in any ink. Lengths are in mm."""

from functools import lru_cache
from typing import NamedTuple

from generator.checks.drawing import LEAST_DPI
from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.pictures import fitted, picture_in
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.geometry.plane import MM_PER_INCH, Rect, Size
from generator.read.pictures import PictureFile, opened
from generator.scene.nodes import Group, Node, Role, Shape
from generator.scene.palette import PAPER, Colour, field, mark
from generator.scene.paths import rectangle

#: As shares of a plate's height.
_PADDING, _CORNER = 0.13, 0.14
#: A small bitmap is shown smaller to stay sharp, down to this share of its room.
_LEAST_SHARE = 0.5
_TRIAL_PIXELS = 96
#: A logo needs a dark ground if over this share of its outline is lighter than this grey.
_PALE_SHARE, _PALE = 0.5, 205
_SOLID_ALPHA = 128


class Logo(NamedTuple):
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
        across = 2 * _PADDING + (1 - 2 * _PADDING) * self.proportion
        height = min(most[1], most[0] / across)
        return height * across, height

    def plate(self, rect: Rect, rim: Colour | None = None, rim_width: float = 0.0) -> Node:
        ground = Shape(rectangle(rect, min(2.0, _CORNER * rect.height)), self.ground, rim, rim_width)
        return Group([ground, self.picture(rect.inset(_PADDING * min(rect.size)))], role=Role.ICON)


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
