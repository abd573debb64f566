"""A picture file of any kind in a box."""

from functools import lru_cache
from typing import Literal

from generator.checks.findings import Fault
from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.picture_files import PictureFile, opened
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Group, Node, Symbol
from generator.scene.paths import rectangle

#: `cover` fills the box, cropped evenly. `contain` shows the whole picture, as large as the box allows.
Fit = Literal["cover", "contain"]
#: An icon is prepared for this share of a card's shorter side, which is more than a title's height.
_ICON_SHARE = 0.2


def picture_in(edition: Edition[Design], file: PictureFile, box: Rect, fit: Fit) -> Node:
    """The picture in its own proportions in the middle of `box`, which is in mm as printed."""
    if min(box.size) <= 0:
        return Group([])
    whole = fitted(file.size, box, fit)
    if fit == "contain":
        return placed(edition, file, whole, whole)
    return Group([placed(edition, file, whole, box)], clip=rectangle(box))


def picture_icon(edition: Edition[Design], file: PictureFile) -> Symbol:
    """The picture as a symbol of side 1 around its origin, for a line of text."""
    side = _ICON_SHARE * min(edition.options.card)
    picture = picture_in(edition, file, Rect.around(0, 0, side, side), "contain")
    return Symbol("icon", [Group([picture], at(0, 0, 1 / side))])


@lru_cache(maxsize=1024)
def has_clear_parts(file: PictureFile) -> bool:
    with opened(file) as image:
        return image.has_transparency_data and image.convert("RGBA").getchannel("A").getextrema() != (
            255,
            255,
        )


def fitted(size: Size, box: Rect, fit: Fit) -> Rect:
    scale = (max if fit == "cover" else min)(box.width / size[0], box.height / size[1])
    return Rect.around(*box.centre, size[0] * scale, size[1] * scale)


def placed(
    edition: Edition[Design], file: PictureFile, whole: Rect, shown: Rect, is_finished: bool = False
) -> Node:
    """The file lying on `whole`, over at least `shown`. Where it ends too soon, its edges are drawn out."""
    from generator.components.pictures.bitmaps import bitmap_picture

    node, notes = bitmap_picture(file, whole, shown, edition.options, is_finished)
    edition.faults += [
        Fault(code, file.path, message, source=file.source, is_note=True) for code, message in notes.items()
    ]
    return node
