"""A deck's tuck box, printed and ready to cut out."""

from collections.abc import Callable, Sequence

from generator.components import cut_marks
from generator.components.box_back import FRAME, BoxArt, box_back, ornament
from generator.components.colours import lettering
from generator.components.edition import FINE, SMALLEST_TYPE, Edition
from generator.components.parts import SAFE, SheetPage, Sheets
from generator.design.model import Design
from generator.geometry.box_net import LONGEST_FLAP, Net, Packing, pack
from generator.geometry.plane import Rect, Size, at, turned_into
from generator.scene.nodes import Group, Node, Role, Shape, Symbol
from generator.scene.pages import Face
from generator.scene.palette import field
from generator.scene.paths import joined, polygon, rectangle, star
from generator.scene.typeset import Style, fits
from generator.text.locale import Phrase


def tuck_box(
    edition: Edition[Design],
    card_count: int,
    cover: Callable[[Size], Sequence[Node]],
    ground: str,
    title: list[Phrase],
    blurb: list[Phrase],
    small_print: Sequence[list[Phrase]] = (),
    emblems: Sequence[Symbol] = (),
    showcase: Callable[[Rect], Sequence[Node]] | None = None,
) -> Sheets:
    """`cover` draws the front, clear of the thumb notch. The rest goes on the back, `title` on the spines."""
    options = edition.options
    rooms = [(w - FINE, h - FINE) for w, h in (edition.room(), edition.room(landscape=True))]
    packing = pack(options.card, card_count, options.sleeve, rooms)
    art = BoxArt(cover, ground, title, blurb, small_print, emblems, showcase)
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
        nodes += _end(edition, rects["bottom"], art, 0)
        above = Rect.between(front.x + 1.5, SAFE + 0.2, front.right - beside_guides, front.y - 1)
        nodes += _notes(edition, packing, above)
    if back := rects.get("back"):
        nodes += box_back(edition, back, art)
        nodes += _spine(edition, rects["right"], art, art.title[-1])
        nodes += _end(edition, rects["lid"], art, 2)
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
        choices = [[*many, *how], many, many[:1], edition.number(packing.boxes, "×")[:1]]
    texts = [edition.write(words, box, cut_marks.NOTE, "centre", smallest=SMALLEST_TYPE) for words in choices]
    # A count that fits nowhere is set all the same, for validation to report.
    text = next(filter(fits, texts), texts[-1] if packing.boxes > 1 else None)
    return [text] if text else []


def _spine(edition: Edition[Design], rect: Rect, art: BoxArt, title: Phrase) -> list[Node]:
    """In either script, the title reads from the top down."""
    return _title_band(edition, rect, art, [title], 3 if title.language.rtl else 1)


def _end(edition: Edition[Design], rect: Rect, art: BoxArt, quarters: int) -> list[Node]:
    return _title_band(edition, rect, art, art.title, quarters)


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
    style = Style(max(size, SMALLEST_TYPE), "display", lettering(art.ground, edition.line_art), leading=0.8)
    text = edition.write(title, box, style, "centre", "ink", SMALLEST_TYPE)
    return [Group([*nodes, text] if fits(text) else nodes, turned_into(rect, quarters))]
