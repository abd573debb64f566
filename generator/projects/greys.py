"""Compares looks: what prints alike and should not, and a picture with its mirror image."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from generator.components.pictures import has_clear_parts
from generator.errors import Source, place_of
from generator.findings import Finding
from generator.messages import Message, first_few
from generator.projects.model import Box, BoxId, PieceSet, Project
from generator.read.markdown.model import Inline
from generator.read.pictures import PictureFile, PictureFiles, names_a_picture, opened
from generator.scene.palette import Rgb, grey_of, rgb

#: Colours that lie further apart than the one look different, and greys within the other do not. In levels.
_OTHER_COLOUR, _SAME_GREY = 80, 20
#: A frame's two sides differ by more if they have other words, and by less if it is a pixel off centre.
_OTHER_SIDE = 55
#: A larger bitmap is a scene, and no icon. In pixels.
_LARGEST_ICON = 1024
#: A map's start and end may serve only its requirements or its engine.
_ENDS = "SE"
_COARSE, _FINE, _TAPER = (12, 12), (96, 96), 8
_ARROW = re.compile("(?i)arrow|فلش|پیکان")


def alike_cards(project: Project, ink: str) -> Iterator[Finding]:
    """Those that differ from another only in a colour which is not printed."""
    alike = defaultdict[object, dict[object, tuple[str, int]]](dict)
    for piece in project.pieces.values():
        for printed, meant, row in _looks(piece, ink):
            alike[piece.size, piece.shape, printed].setdefault(meant, (piece.name, row))
    if twins := [one for own in alike.values() if len(own) > 1 for one in own.values()]:
        names, rows = list(dict.fromkeys(name for name, _ in twins)), sorted({row for _, row in twins if row})
        message = Message(
            "project.colour_alone" if rows else "project.colour_only", piece=names, rows=first_few(rows)
        )
        yield Finding("suits-too-alike", message, place_of(Source(project.name)))


def _looks(piece: PieceSet, ink: str) -> Iterator[tuple[object, object, int]]:
    """Of each face that loses a colour: what it prints, what it would print, and its row."""
    for card in piece.listed.cards if piece.listed else ():
        if ink == "mono" or (
            card.colour and card.picture and card.is_finished and not has_clear_parts(card.picture)
        ):
            words = (tuple(texts.values()) for texts in (card.own_suit, card.title, card.text))
            yield (card.suit and card.suit.key, card.value, card.picture, *words), card.colour, card.row
    black: dict[str, Any] = dict.fromkeys(("color", "stroke", "tint") if ink == "mono" else ())
    sides = (side for entry in piece.entries for side in (entry.front, entry.back))
    backs = {entry.back.layout for entry in piece.entries if entry.back}
    for front in filter(None, sides if ink != "full" else ()):
        boxes = tuple(box._replace(source=Source(), expected_text=()) for box in front.shown())
        printed = tuple(box._replace(fill=box.fill if box.keeps_fill else None, **black) for box in boxes)
        # A back that repeats its front's words is meant to.
        yield (front.layout in backs and any(box.text for box in boxes), printed), boxes, front.row


def alike_cells(project: Project, _: str) -> Iterator[Finding]:
    """The kinds of a map's cells that nothing tells from its plain ones, while others are drawn."""
    looks, seen = defaultdict[str, dict[str, set[object]]](dict), set[object]()
    for side in (side for piece in project.pieces.values() for side in piece.sides):
        kinds = side.layout, *(frozenset(drawn.map.cells.values()) for drawn in side.maps)
        if kinds not in seen and side.maps:
            seen.add(kinds)
            for name, kind, look in _cell_looks(next(iter(side.boxes.values()))):
                looks[name].setdefault(kind, set()).add(look)
    for name, own in looks.items():
        alike = sorted(kind for kind in own if kind != "." and own[kind] <= own.get(".", set()))
        if 0 < len(alike) < len(own) - 1:
            message = Message("project.cells_alike", name=name, kinds=alike)
            yield Finding("suits-too-alike", message, place_of(Source(project.name)))


def _cell_looks(boxes: Sequence[Box]) -> Iterator[tuple[str, str, object]]:
    """Each cell's map, its character, and what is drawn on it."""
    drawn, on_cell = defaultdict[object, list[object]](list), dict[BoxId, object]()
    for box in boxes:
        on_cell[box.id] = cell = (box.parent, box.cell) if box.cell else on_cell.get(box.parent)
        shape = "" if box.fills_cell else box.shape
        drawn[cell].append(box._replace(id=(), parent=(), repeat=(), cell="", shape=shape, expected_text=()))
    for box, land in ((box, box.map) for box in boxes if box.map):
        for name, kind in land.map.cells.items():
            if kind not in _ENDS:
                yield land.name, kind, (box.borders and kind, *drawn[box.id, name])


def alike_in_grey(project: Project, ink: str) -> Iterator[Finding]:
    if ink != "mono":
        return
    files = PictureFiles(Path())
    pictures = (files.find(str(path), Source()) for path in project.used_files if names_a_picture(path.name))
    icons = (file for file in pictures if file.is_svg or max(file.size) <= _LARGEST_ICON)
    # Pictures are compared with each other, fills within one map or flow, and a sign with itself.
    groups = defaultdict[object, dict[str, Sequence[Rgb]]](dict)
    # Those of one icon on one face all print black, as do the strokes of tracks that say the same.
    tints = defaultdict[object, set[str]](set)
    # The pictures that all faces or cells with a fill have. Where those differ, they tell the fills apart.
    signs = dict[tuple[object, str], set[object]]()
    groups[None] = {file.path.name: file.once(_thumbnail) for file in icons}
    for side in (side for piece in project.pieces.values() for side in piece.sides):
        images, words = defaultdict[object, set[object]](set), defaultdict[object, set[object]](set)
        for box in side.shown():
            words[box.repeat and box.repeat[0]].add((box.text, box.image, box.keeps_fill and box.fill))
            images[box.cell].add(box.image if box.fit == "contain" else None)
        for box in side.shown():
            if box.keeps_fill and box.fill:
                group, own = (side.layout, box.inside), images[box.cell]
                signs[group, box.fill] = signs.get((group, box.fill), own) & own
                groups[group][box.fill] = [rgb(box.fill)]
            if box.image and box.tint and not box.text:
                tints[side, box.image].add(box.tint)
            if box.stroke and box.repeat[1:] and not box.cell:
                tints[side, box.name, frozenset(words[box.repeat[0]])].add(box.stroke)
    for run in (run for piece in project.pieces.values() for runs in _paragraphs(piece) for run in runs):
        if run.colour and run.is_sign:
            groups[run.text.strip()[:1]][run.colour] = [rgb(run.colour)]
    twins = [
        [(a, b) for a, b in _twins(looks) if signs.get((key, a)) == signs.get((key, b))]
        for key, looks in groups.items()
    ]
    twins += (list(combinations(sorted(one), 2)) for one in tints.values())
    for first, second in dict.fromkeys(pairs[0] for pairs in twins if pairs):
        message = Message("project.one_grey", first=first, second=second)
        yield Finding("suits-too-alike", message, place_of(Source(project.name)))


def _paragraphs(piece: PieceSet) -> Iterator[Inline]:
    for card in piece.listed.cards if piece.listed else ():
        yield from chain(*card.title.values(), *card.text.values())
    yield from (runs for side in piece.sides for box in side.shown() for runs in box.text)


@lru_cache(maxsize=64)
def is_lopsided(file: PictureFile) -> bool:
    """Whether it looks otherwise in a mirror."""
    side, pixels = _FINE[0], file.once(_thumbnail, _FINE)
    mirrored = (pixels[at - at % side + side - 1 - at % side] for at in range(len(pixels)))
    return max(map(math.dist, pixels, mirrored)) > _OTHER_SIDE


@lru_cache(maxsize=64)
def points_right(icon: PictureFile | str | None) -> bool:
    """Whether it is named as an arrow, and tapers to the right from where it is broadest."""
    if not (isinstance(icon, PictureFile) and _ARROW.search(icon.path.stem)):
        return False
    side, pixels = _FINE[0], icon.once(_thumbnail, _FINE)
    inked = ([y for y, pixel in enumerate(pixels[x::side]) if pixel != pixels[0]] for x in range(side))
    spans = [0] * _TAPER + [ys[-1] - ys[0] if ys else 0 for ys in inked] + [0] * _TAPER
    broadest = spans.index(max(spans), _TAPER)
    return spans[broadest + _TAPER] > spans[broadest - _TAPER] + _TAPER


def _twins(looks: Mapping[str, Sequence[Rgb]]) -> list[tuple[str, str]]:
    greys = {name: list(map(grey_of, pixels)) for name, pixels in looks.items()}
    return [
        (first, second)
        for first, second in combinations(sorted(looks), 2)
        if all(abs(one - other) < _SAME_GREY for one, other in zip(greys[first], greys[second], strict=True))
        and max(map(math.dist, looks[first], looks[second])) > _OTHER_COLOUR
    ]


def _thumbnail(file: PictureFile, size: tuple[int, int] = _COARSE) -> list[Rgb]:
    """Its pixels, on white paper."""
    from PIL import Image

    from generator.components.pictures.svg_drawing import rendered

    if file.is_svg:
        small = rendered(file, size)
    else:
        with opened(file) as image:
            small = image.convert("RGBA").resize(size)
    levels = Image.alpha_composite(Image.new("RGBA", size, "white"), small).tobytes()
    return list(zip(levels[::4], levels[1::4], levels[2::4], strict=True))
