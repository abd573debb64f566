"""Finds what only its colour tells apart, and `--ink mono` prints in one grey."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

from generator.errors import Source, place_of
from generator.findings import Finding
from generator.messages import Message
from generator.projects.model import Project
from generator.read.pictures import PictureFile, PictureFiles, names_a_picture, opened
from generator.scene.palette import Rgb, grey_of, rgb

#: Colours that lie further apart than the one look different, and greys within the other do not. In levels.
_OTHER_COLOUR, _SAME_GREY = 80, 20
#: A larger bitmap is a scene, and no icon. In pixels.
_LARGEST_ICON = 1024
_THUMBNAIL = 12, 12


def alike_in_grey(project: Project, ink: str) -> Iterator[Finding]:
    if ink != "mono":
        return
    files = PictureFiles(Path())
    pictures = (files.find(str(path), Source()) for path in project.used_files if names_a_picture(path.name))
    icons = (file for file in pictures if file.is_svg or max(file.size) <= _LARGEST_ICON)
    # Pictures are compared with each other, and fills within one map or flow.
    groups = defaultdict[object, dict[str, Sequence[Rgb]]](dict)
    groups[None] = {file.path.name: file.once(_thumbnail) for file in icons}
    for side in (side for piece in project.pieces.values() for side in piece.sides):
        for box in side.shown():
            if box.keeps_fill and box.fill:
                groups[side.layout, box.inside][box.fill] = [rgb(box.fill)]
    for looks in groups.values():
        for first, second in _twins(looks)[:1]:
            message = Message("project.one_grey", first=first, second=second)
            yield Finding("suits-too-alike", message, place_of(Source(project.name)))


def _twins(looks: Mapping[str, Sequence[Rgb]]) -> list[tuple[str, str]]:
    greys = {name: list(map(grey_of, pixels)) for name, pixels in looks.items()}
    return [
        (first, second)
        for first, second in combinations(sorted(looks), 2)
        if all(abs(one - other) < _SAME_GREY for one, other in zip(greys[first], greys[second], strict=True))
        and max(map(math.dist, looks[first], looks[second])) > _OTHER_COLOUR
    ]


def _thumbnail(file: PictureFile) -> list[Rgb]:
    """Its pixels, on white paper."""
    from PIL import Image

    from generator.components.pictures.svg_drawing import rendered

    if file.is_svg:
        small = rendered(file, _THUMBNAIL)
    else:
        with opened(file) as image:
            small = image.convert("RGBA").resize(_THUMBNAIL)
    levels = Image.alpha_composite(Image.new("RGBA", _THUMBNAIL, "white"), small).tobytes()
    return list(zip(levels[::4], levels[1::4], levels[2::4], strict=True))
