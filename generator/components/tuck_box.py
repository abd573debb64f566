"""A deck's tuck box, dressed and ready to cut out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.components import cut_marks
from generator.components.colours import GOLD, NIGHT, lettering
from generator.components.edition import FINE, FIRM, SMALLEST_TYPE, Edition
from generator.components.parts import SAFE, SheetPage, Sheets
from generator.design.model import Design
from generator.geometry.box_net import Net, Packing, pack
from generator.geometry.plane import Rect, Size, at, turned_into
from generator.scene.nodes import Group, Node, Role, Shape, Symbol, Text, Use, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import Colour, contrast, field, mark, mix, on_field
from generator.scene.paths import joined, line, polygon, rectangle, star
from generator.scene.typeset import Style, fits
from generator.text.locale import Phrase

#: From a panel's edge to its frame, and from the frame to what it holds, in mm.
FRAME = 2.5
_EMBLEM_MM = 7.0


class _Dress(NamedTuple):
    cover: Callable[[Size], Sequence[Node]]
    ground: str
    title: list[Phrase]
    blurb: list[Phrase]
    small_print: Sequence[list[Phrase]]
    emblems: Sequence[Symbol]


def tuck_box(
    edition: Edition[Design],
    card_count: int,
    cover: Callable[[Size], Sequence[Node]],
    ground: str,
    title: list[Phrase],
    blurb: list[Phrase],
    small_print: Sequence[list[Phrase]] = (),
    emblems: Sequence[Symbol] = (),
) -> Sheets:
    """`cover` draws the front, clear of the thumb notch. The rest goes on the back, `title` on the spines."""
    options = edition.options
    rooms = [(w - FINE, h - FINE) for w, h in (edition.room(), edition.room(landscape=True))]
    packing = pack(options.card, card_count, options.sleeve, rooms)
    dress = _Dress(cover, ground, title, blurb, small_print, emblems)
    names = ("box",) if len(packing.nets) == 1 else ("box-front", "box-back")
    faces = (Face(net.size, _drawing(edition, packing, net, dress)) for net in packing.nets)
    return Sheets([SheetPage(face, name) for face, name in zip(faces, names, strict=True)])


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


def _drawing(edition: Edition[Design], packing: Packing, net: Net, dress: _Dress) -> list[Node]:
    tab, *panels = net.panels
    rects = {panel.name: panel.rect for panel in panels}
    ground = field(dress.ground)
    # Stroked too, so that no hairline of paper shows between two panels.
    nodes: list[Node] = [Shape(polygon(panel.outline), ground, ground, FINE / 2) for panel in panels]
    nodes.append(cut_marks.glue_tab(edition, polygon(tab.outline), tab.rect, "assembly_glue"))
    if front := rects.get("front"):
        outline = next(polygon(panel.outline) for panel in panels if panel.name == "front")
        nodes.append(Group([Group(dress.cover(front.size), at(front.x, front.y))], clip=outline))
        nodes += _spine(edition, rects["left"], dress, dress.title[0])
        nodes += _end(edition, rects["bottom"], dress, 0)
        nodes += _notes(edition, packing, Rect.between(front.x, SAFE + 0.2, front.right - SAFE, front.y - 1))
    if back := rects.get("back"):
        nodes += _back(edition, back.inset(min(FRAME, back.width / 20)), dress)
        nodes += _spine(edition, rects["right"], dress, dress.title[-1])
        nodes += _end(edition, rects["lid"], dress, 2)
        foot = net.size[1] - SAFE - 0.2
        nodes += cut_marks.key(
            edition, Rect.between(back.x + SAFE, back.bottom + 1.5, back.right - SAFE, foot)
        )
    crease = on_field(mix(dress.ground, lettering(dress.ground, False).rgb, 0.55))
    return [
        *nodes,
        cut_marks.fold_line(cut_marks.segments(net.folds), crease),
        cut_marks.cut_line(cut_marks.segments(net.cuts)),
    ]


def _notes(edition: Edition[Design], packing: Packing, box: Rect) -> list[Node]:
    """As much as fits of how many boxes to make, and how."""
    box = box.inset(1.5, 0)
    how = edition.say("box_how" if len(packing.nets) == 1 else "box_how_halves")
    choices = [how, how[:1]]
    if packing.boxes > 1:
        many = edition.say("box_many", boxes=packing.boxes, cards=packing.cards_each)
        choices = [[*many, *how], many, many[:1], edition.number(packing.boxes, "×")[:1]]
    texts = [edition.write(words, box, cut_marks.NOTE, "centre", smallest=SMALLEST_TYPE) for words in choices]
    # A count that fits nowhere is set all the same, for validation to report.
    text = next(filter(fits, texts), texts[-1] if packing.boxes > 1 else None)
    return [text] if text else []


def _spine(edition: Edition[Design], rect: Rect, dress: _Dress, title: Phrase) -> list[Node]:
    """In either script, the title reads from the top down."""
    return _title_band(edition, rect, dress, [title], 3 if title.language.rtl else 1)


def _end(edition: Edition[Design], rect: Rect, dress: _Dress, quarters: int) -> list[Node]:
    return _title_band(edition, rect, dress, dress.title, quarters)


def _title_band(
    edition: Edition[Design], rect: Rect, dress: _Dress, title: list[Phrase], quarters: int
) -> list[Node]:
    """The title along a narrow panel, between stars. The cover has it too, so it yields where it must."""
    band = Rect(0, 0, *(rect.size[::-1] if quarters % 2 else rect.size))
    gold, nodes = ornament(dress.ground), list[Node]()
    box = band.inset(SAFE + 0.2, band.height / 7)
    if band.height >= 5 * FRAME and band.width >= 16 * FRAME:
        frame = band.inset(FRAME)
        stars = [star(x, band.centre[1], 1.7, 1.0, 8) for x in (frame.x + 3.5, frame.right - 3.5)]
        nodes += [Shape(rectangle(frame), stroke=gold, width=FINE), Shape(joined(stars), gold)]
        box = frame.inset(6.5, 1)
    size = min(24.0, box.width / 2.8, 2.0 * box.height)
    style = Style(max(size, SMALLEST_TYPE), "display", lettering(dress.ground, edition.line_art), leading=0.8)
    text = edition.write(title, box, style, "centre", "ink", SMALLEST_TYPE)
    return [Group([*nodes, text] if fits(text) else nodes, turned_into(rect, quarters))]


def _back(edition: Edition[Design], frame: Rect, dress: _Dress) -> list[Node]:
    """The title and the credit always; the blurb and the emblems where they fit as well."""
    gold, colour = ornament(dress.ground), lettering(dress.ground, edition.line_art)
    box = frame.inset(max(SAFE - 0.85, min(2 * FRAME, frame.width / 15)))
    nodes: list[Node] = [Shape(rectangle(frame), stroke=gold, width=FIRM)]
    credit = [
        paragraph
        for phrases in zip(*dress.small_print, strict=True)
        for paragraph in edition.paragraphs(phrases, Style(6.5, colour=colour, leading=0.88), "centre")
    ]
    if credit:
        ink = ink_bounds([edition.typesetter.fit(credit, box)]) or box
        foot, box = box.cut_bottom(min(ink.height + 0.2, 0.7 * box.height), 1.5)
        nodes.append(edition.typesetter.fit(credit, foot, "bottom", SMALLEST_TYPE, "credit"))
    size = max(SMALLEST_TYPE, min(22, box.width / 3))
    head, rest = box.cut_top(min(box.height / 3, 0.36 * size * len(dress.title) + 3), 4)
    row, above = rest.cut_top(1)[1].cut_bottom(_EMBLEM_MM + 2, 1)
    body = Style(max(7.0, min(11, box.width / 5.6)), colour=colour, leading=0.95)
    paragraphs = [p._replace(space_before=2) for p in edition.paragraphs(dress.blurb, body, "centre")]
    for room, emblems in ((above, dress.emblems), (rest, ()))[0 if dress.emblems else 1 :]:
        blurb = edition.typesetter.fit(paragraphs, room, "middle", 7 if emblems else SMALLEST_TYPE, "blurb")
        title = headline(edition, dress.title, head, size, colour)
        if fits(blurb) and fits(title):
            rule = divider(head.centre[0], head.bottom + 2, 0.6 * box.width, gold)
            return [*nodes, title, *rule, blurb, *emblem_row(emblems, row, edition.rtl)]
    title = headline(edition, dress.title, box, size, colour)
    return [*nodes, title] if fits(title) else nodes


def divider(x: float, y: float, length: float, colour: Colour) -> list[Node]:
    """A rule with a star in its middle."""
    arms = [line((x + side * 2.6, y), (x + side * max(2.6, length / 2), y)) for side in (-1, 1)]
    return [Shape(joined(arms), stroke=colour, width=FINE), Shape(star(x, y, 1.4, 0.8, 8), colour)]


def emblem_row(emblems: Sequence[Symbol], box: Rect, rtl: bool) -> list[Node]:
    if not emblems:
        return []
    side = min(_EMBLEM_MM, box.height, box.width / len(emblems) / 1.3)
    cells = Rect.around(*box.centre, 1.3 * side * len(emblems), side).columns(len(emblems), rtl=rtl)
    return [
        Use(symbol, at(*cell.centre, side), Role.ICON) for symbol, cell in zip(emblems, cells, strict=True)
    ]
