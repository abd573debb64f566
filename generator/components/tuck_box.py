"""A deck's tuck box, printed and ready to cut out. Lengths are in mm."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.components import cut_marks
from generator.components.colours import GOLD, IVORY, NIGHT, text_colour_on
from generator.components.edition import FINE, FIRM, SMALLEST_TYPE, Edition
from generator.components.ornaments.tilework import girih
from generator.components.parts import SAFE, SheetPage, Sheets
from generator.design.model import Design
from generator.geometry.box_net import LONGEST_FLAP, Net, Packing, pack
from generator.geometry.plane import Rect, Size, at, turned_into
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Text, Use, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import Colour, contrast, deepened, field, mark
from generator.scene.paths import Path, joined, line, polygon, rectangle, star
from generator.scene.typeset import Style, fits
from generator.text.locale import Phrase

#: From a panel's edge to its frame, and from the frame to what it holds.
FRAME = 2.5
#: Of the pattern, across a panel.
STARS_ACROSS = 6
_EMBLEM, _GAP, _DIVIDER = 5.5, 1.8, 2.4
#: A showcase needs this share of the back's width as its height.
_SHOWCASE = 0.42
_TITLE_LINE = 6.0
#: The blurb is at least this large beside a showcase or emblems, in points.
_COMFORTABLE = 7.0


class BoxArt(NamedTuple):
    """What is printed on a box. The title is on the spines too, and all but the cover is on the back."""

    #: Draws the front, clear of the thumb notch.
    cover: Callable[[Size], Sequence[Node]]
    ground: str
    title: list[Phrase]
    blurb: list[Phrase]
    small_print: Sequence[list[Phrase]] = ()
    emblems: Sequence[Symbol] = ()
    #: Draws some of what the box holds, in a part of its back.
    showcase: Callable[[Rect], Sequence[Node]] | None = None


def ornament(ground: str) -> Colour:
    return mark(GOLD if contrast(GOLD, ground) >= 1.8 else NIGHT)


def headline(edition: Edition[Design], title: list[Phrase], box: Rect, size: float, colour: Colour) -> Text:
    """A title of at most `size` points, which gives up to half of that to stay on one line."""
    style = Style(size, "display", colour, leading=0.75)
    width = edition.typesetter.width(edition.paragraphs(title, style))
    if box.width < width < 2 * box.width:
        size *= 0.98 * box.width / width
    style = style._replace(size=max(SMALLEST_TYPE, size))
    return edition.write(title, box, style, "centre", "ink", SMALLEST_TYPE)


def divider(x: float, y: float, length: float, colour: Colour) -> list[Node]:
    """A rule with a star in its middle."""
    arms = [line((x + side * 2.6, y), (x + side * max(2.6, length / 2), y)) for side in (-1, 1)]
    return [Shape(joined(arms), stroke=colour, width=FINE), Shape(star(x, y, 1.4, 0.8, 8), colour)]


def box_back(edition: Edition[Design], panel: Rect, art: BoxArt) -> list[Node]:
    """A plaque on a field of stars, over the credit. A blurb that cannot fit is left for checks to miss."""
    gold, frame = ornament(art.ground), panel.inset(min(FRAME, panel.width / 20))
    text_edge = max(SAFE + 0.1 - (frame.x - panel.x), 1.2, min(1.7, frame.width / 34))
    credit, above = _credit(edition, frame, text_edge, art)
    border = min(3.0, frame.width / 20)
    if art.showcase:
        # A showcase leaves only a strip of the ground, which would cut the large stars to scraps.
        ground: Node = Shape(_running_stars(above.inset(border / 2), border), gold)
    else:
        pattern = girih(panel.size, art.ground, edition.line_art, STARS_ACROSS)
        ground = Group([Use(pattern, at(panel.x, panel.y))], clip=rectangle(above))
    contents = _contents(edition, above, border, max(text_edge - border, border), art) or _contents(
        edition, above, 0, text_edge, art
    )
    return [
        ground,
        *contents,
        Shape(rectangle(above), stroke=gold, width=FIRM),
        Shape(rectangle(frame), stroke=gold, width=FIRM),
        *credit,
    ]


def _running_stars(track: Rect, width: float) -> Path:
    """Small stars round a strip of `width`, evenly spaced, with one in each corner."""
    corners, stars = list(track.corners()), []
    for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
        count = max(1, round(math.hypot(next_x - x, next_y - y) / (1.15 * width)))
        for share in (step / count for step in range(count)):
            stars.append(
                star(x + share * (next_x - x), y + share * (next_y - y), 0.3 * width, 0.12 * width, 4)
            )
    return joined(stars)


def _credit(edition: Edition[Design], frame: Rect, edge: float, art: BoxArt) -> tuple[list[Node], Rect]:
    """The small print at the foot of `frame`, and the room above it."""
    style = Style(SMALLEST_TYPE, colour=text_colour_on(art.ground, edition.line_art), leading=0.85)
    by_language = zip(*art.small_print, strict=True)
    paragraphs = edition.paragraphs(
        [phrase for phrases in by_language for phrase in phrases], style, "centre"
    )
    if not paragraphs:
        return [], frame
    box = frame.inset(edge)
    ink = ink_bounds([edition.typesetter.fit(paragraphs, box)]) or box
    foot, _ = box.cut_bottom(min(ink.height + 0.2, box.height))
    above = Rect.between(frame.x, frame.y, frame.right, max(frame.y + 0.1, foot.y - edge))
    return [edition.typesetter.fit(paragraphs, foot, "ink", source="credit")], above


def _contents(edition: Edition[Design], area: Rect, border: float, padding: float, art: BoxArt) -> list[Node]:
    """The blurb on a plaque, with a showcase or else the title, and emblems, as far as they fit too."""
    room, ink = area.inset(border), mark(deepened(art.ground, IVORY, 7))
    size = max(SMALLEST_TYPE, min(20, room.width / 3))
    showcase = _SHOWCASE * area.width if art.showcase else 0.0
    title = 0.36 * size * len(art.title) + 1 + _DIVIDER
    emblems = min(_EMBLEM, room.width / 9) if art.emblems else 0.0
    body = Style(max(_COMFORTABLE, min(10.5, room.width / 6.2)), colour=mark(NIGHT), leading=0.92)
    paragraphs = [p._replace(space_before=1.3) for p in edition.paragraphs(art.blurb, body, "centre")]
    head = (showcase, 0.0) if showcase else (0.0, title)
    choices = [(*head, emblems), (*head, 0.0), (0.0, title, 0.0)] if border else [(0.0, 0.0, 0.0)]
    for shown, named, marked in choices:
        around = 2 * padding + sum(height + _GAP for height in (named, marked) if height)
        box = Rect(room.x + padding, 0, room.width - 2 * padding, room.height - shown - around)
        least = _COMFORTABLE if shown or marked else SMALLEST_TYPE
        blurb = edition.typesetter.fit(paragraphs, box, "top", least, "blurb")
        height = (ink_bounds([blurb]) or Rect(0, 0, 0, 0)).bottom + around
        if not fits(blurb):
            continue
        centred = Rect.around(*room.centre, room.width, height if border else room.height)
        plaque, top = room.cut_bottom(height) if shown else (centred, room)
        nodes: list[Node] = []
        if shown and art.showcase:
            nodes.append(Shape(rectangle(room), field(art.ground), ornament(art.ground), FIRM))
            nodes += _showcase(edition, art, art.showcase, top.inset(1.2), top.height - shown)
        nodes += _plaque(plaque, ornament(art.ground), border, studded=not art.showcase)
        words = Rect.around(*plaque.centre, plaque.width, height).inset(padding)
        if named:
            name, words = words.cut_top(named - _DIVIDER, _GAP + _DIVIDER)
            if not fits(heading := headline(edition, art.title, name, size, ink)):
                continue
            nodes += [heading, *divider(name.centre[0], (name.bottom + words.y) / 2, 0.6 * name.width, ink)]
        nodes.append(Group([blurb._replace(box=box._replace(height=height - around))], at(0, words.y)))
        return nodes + (_emblem_row(edition, art, words.cut_bottom(marked)[0]) if marked else [])
    return []


def _showcase(
    edition: Edition[Design], art: BoxArt, draw: Callable[[Rect], Sequence[Node]], box: Rect, spare: float
) -> list[Node]:
    """Under the title, if there is `spare` height for it."""
    if spare >= _TITLE_LINE * len(art.title):
        name, rest = box.cut_top(spare)
        colour = text_colour_on(art.ground, edition.line_art)
        if fits(title := headline(edition, art.title, name.inset(_GAP, 0.8), box.width / 3.2, colour)):
            return [title, *draw(rest)]
    return [*draw(box)]


def _plaque(rect: Rect, gold: Colour, border: float, studded: bool) -> list[Node]:
    if not border:
        return [Shape(rectangle(rect), field(IVORY))]
    studs = joined(star(*corner, 0.5 * border, 0.32 * border, 8) for corner in rect.corners())
    plaque = Shape(rectangle(rect), field(IVORY), gold, FIRM)
    return [plaque, Shape(studs, gold, field(NIGHT), FINE)] if studded else [plaque]


def _emblem_row(edition: Edition[Design], art: BoxArt, box: Rect) -> list[Node]:
    """Each on a tile of the box's colour, for which the emblems are inked."""
    count = len(art.emblems)
    side = min(box.height, box.width / count / 1.25)
    cells = Rect.around(*box.centre, 1.25 * side * count, side).columns(count, rtl=edition.rtl)
    nodes: list[Node] = []
    for symbol, cell in zip(art.emblems, cells, strict=True):
        nodes.append(Shape(rectangle(Rect.around(*cell.centre, side, side), side / 5), field(art.ground)))
        nodes.append(Use(symbol, at(*cell.centre, 0.74 * side), Role.ICON))
    return nodes


def tuck_box(edition: Edition[Design], card_count: int, art: BoxArt) -> Sheets:
    options = edition.options
    rooms = [(w - FINE, h - FINE) for w, h in (edition.room(), edition.room(landscape=True))]
    packing = pack(options.card, card_count, options.sleeve, rooms)
    names = ("box",) if len(packing.nets) == 1 else ("box-front", "box-back")
    faces = (_face(edition, packing, net, art, rooms) for net in packing.nets)
    return Sheets([SheetPage(face, name) for face, name in zip(faces, names, strict=True)])


def _face(edition: Edition[Design], packing: Packing, net: Net, art: BoxArt, rooms: Sequence[Size]) -> Face:
    """The net, with as much room at its right for the guides of its folds as the paper allows."""
    width, height = net.size
    across = next(across for across, down in rooms if width <= across and height <= down)
    page = Rect(0, 0, min(across, width + cut_marks.GUIDE_MM + 1), height)
    marks = [
        cut_marks.fold_guides(net, page),
        # These print nothing, and tell the checks where the folds run.
        Shape(cut_marks.segments(net.folds), role=Role.FOLD),
        cut_marks.cut_line(cut_marks.segments(net.cuts)),
    ]
    return Face(page.size, [*_drawing(edition, packing, net, art), *marks])


def _drawing(edition: Edition[Design], packing: Packing, net: Net, art: BoxArt) -> list[Node]:
    tab, *panels = net.panels
    rects = {panel.name: panel.rect for panel in panels}
    ground = field(art.ground)
    # Beside a shallow box, the guide of a tuck flap's fold reaches past the dust flap.
    beside_guides = SAFE + (cut_marks.GUIDE_MM if packing.box.depth < LONGEST_FLAP + 1 else 0)
    # Stroked too, so that no hairline of paper shows between two panels.
    nodes: list[Node] = [Shape(polygon(panel.outline), ground, ground, FINE / 2) for panel in panels]
    nodes.append(cut_marks.glue_tab(edition, polygon(tab.outline), tab.rect, "assembly_glue"))
    if front := rects.get("front"):
        outline = next(polygon(panel.outline) for panel in panels if panel.name == "front")
        nodes.append(Group([Group(art.cover(front.size), at(front.x, front.y))], clip=outline))
        nodes += _spine(edition, rects["left"], art, art.title[0])
        nodes += _title_band(edition, rects["bottom"], art, art.title, 0)
        above = Rect.between(front.x + 1.5, SAFE + 0.2, front.right - beside_guides, front.y - 1)
        nodes += _notes(edition, packing, above)
    if back := rects.get("back"):
        nodes += box_back(edition, back, art)
        nodes += _spine(edition, rects["right"], art, art.title[-1])
        nodes += _title_band(edition, rects["lid"], art, art.title, 2)
        foot = net.size[1] - SAFE - 0.2
        nodes += cut_marks.key(
            edition, Rect.between(back.x + beside_guides, back.bottom + 1.5, back.right - SAFE, foot)
        )
    return nodes


def _notes(edition: Edition[Design], packing: Packing, box: Rect) -> list[Node]:
    """As much as fits of how many boxes to make, and how."""
    how = edition.say("box_how" if len(packing.nets) == 1 else "box_how_halves")
    choices = [how, how[:1]]
    if packing.boxes > 1:
        many = edition.say(
            "box_many", boxes=packing.boxes, cards=packing.cards_each, count=packing.cards_each
        )
        choices = [[*many, *how], [many[0], how[0]], many, many[:1], edition.number(packing.boxes, "×")[:1]]
    texts = [edition.write(words, box, cut_marks.NOTE, "centre", smallest=SMALLEST_TYPE) for words in choices]
    # A count that fits nowhere is set all the same, for validation to report.
    text = next(filter(fits, texts), texts[-1] if packing.boxes > 1 else None)
    return [text] if text else []


def _spine(edition: Edition[Design], rect: Rect, art: BoxArt, title: Phrase) -> list[Node]:
    """In either script, the title reads from the top down."""
    return _title_band(edition, rect, art, [title], 3 if title.language.rtl else 1)


def _title_band(
    edition: Edition[Design], rect: Rect, art: BoxArt, title: list[Phrase], quarters: int
) -> list[Node]:
    """The title along a narrow panel, between stars. The cover has it too, so it yields where it must."""
    band = Rect(0, 0, *(rect.size[::-1] if quarters % 2 else rect.size))
    gold, nodes = ornament(art.ground), list[Node]()
    box = band.inset(SAFE + 0.2, band.height / 7)
    if band.height >= 5 * FRAME and band.width >= 16 * FRAME:
        frame = band.inset(FRAME)
        stars = [star(x, band.centre[1], 1.7, 1.0, 8) for x in (frame.x + 3.5, frame.right - 3.5)]
        nodes += [Shape(rectangle(frame), stroke=gold, width=FINE), Shape(joined(stars), gold)]
        box = frame.inset(6.5, 1)
    size = min(24.0, box.width / 2.8, 2.0 * box.height)
    style = Style(
        max(size, SMALLEST_TYPE), "display", text_colour_on(art.ground, edition.line_art), leading=0.8
    )
    text = edition.write(title, box, style, "centre", "ink", SMALLEST_TYPE)
    return [Group([*nodes, text] if fits(text) else nodes, turned_into(rect, quarters))]
