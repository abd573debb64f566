"""The reference panels of the sheet. Each measures its own text, and is drawn from y = 0."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.edition import FINE, FIRM, Edition
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.parts.board import PILLAR_RADIUS, stipple, track_edge
from generator.games.shields.parts.colours import ALARM, BLUSH, HAZE, MIST, NAVY, NAVY_FIELD, TEAL, TEAL_FIELD
from generator.games.shields.parts.icons import die, power_icon, shape_picture, shape_size
from generator.games.shields.parts.landmarks import mountain, ripples
from generator.geometry.country import REGIONS, TERRAIN, country_of
from generator.geometry.lattice import Triangle
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Role, Shape, Use, icon_in
from generator.scene.palette import GRID, MUTED, ON_DARK, PAPER
from generator.scene.paths import circle, line, polygon, rectangle
from generator.scene.typeset import Paragraph, Span, Style, height_of
from generator.text.locale import Phrase

ShieldsEdition = Edition[ShieldsDesign]

GAP = 2.5
BODY = Style(9, leading=0.93)
KEY = Style(7, leading=0.9)
_HEADING, _HEADING_HEIGHT = Style(12, "display", NAVY), 6.2
_HINT = Style(7.5, colour=MUTED)
#: A panel this wide, in mm, sets its text in columns.
_WIDE = 170.0
#: No message is given more height than this, in mm. A longer one is reported as overflowing.
_TALLEST_TEXT = 45.0


class Panel(NamedTuple):
    height: float
    nodes: list[Node]


def _heading(edition: ShieldsEdition, width: float, title: str, hint: str) -> list[Node]:
    """A title, a rule, and a hint at the far end."""
    row = Rect(0, 0, width, _HEADING_HEIGHT - 0.6)
    phrases, hints = edition.say(title), edition.say(hint)
    wanted = edition.typesetter.width(edition.paragraphs(phrases, _HEADING, inline=True))
    box, rest = row.cut_side(min(wanted + 0.5, 0.4 * width), GAP, right=edition.rtl)
    wanted = edition.typesetter.width(edition.paragraphs(hints, _HINT, inline=True))
    hint_box, rule = rest.cut_side(min(wanted + 0.5, rest.width), GAP, right=not edition.rtl)
    nodes: list[Node] = [
        edition.write(phrases, box, _HEADING, inline=True),
        edition.write(hints, hint_box, _HINT, "end", inline=wanted * 0.8 < rest.width),
    ]
    if rule.width > 0:
        nodes.append(Shape(line((rule.x, rule.centre[1]), (rule.right, rule.centre[1])), None, TEAL, FINE))
    return nodes


def _led(edition: ShieldsEdition, lead: str, text: str, style: Style, between: str = " ") -> list[Paragraph]:
    """A bold lead and its sentence, once for each language."""
    bold = style._replace(face="bold", colour=NAVY)
    return [
        Paragraph(
            [Span(a.text + between, bold), Span(b.text, style)], a.language.rtl, a.language.code, "start", 0.4
        )
        for a, b in zip(edition.say(lead), edition.say(text), strict=True)
    ]


def _height(edition: ShieldsEdition, paragraphs: Sequence[Paragraph], width: float) -> float:
    return min(_TALLEST_TEXT, height_of(edition.typesetter.lines(paragraphs, width)) + 0.6)


def shapes_panel(edition: ShieldsEdition, width: float) -> Panel:
    shapes = country_of(edition.design.board).shapes
    hint = "shapes_hint" if edition.design.rules.mirror else "shapes_hint_no_mirror"
    nodes = _heading(edition, width, "shapes_title", hint)
    # Like the board, the shapes keep their order in every language.
    wide = width >= _WIDE
    tiles = Rect(0, _HEADING_HEIGHT, width, 16 if wide else 19).inset(FINE / 2, 0).columns(6, GAP * 0.8)
    inners = [tile.inset(1.6) for tile in tiles]
    places = [inner.cut_side(6.4, 1.2) if wide else inner.cut_top(5, 1) for inner in inners]
    room = places[0][1]
    side = min(
        6.5, *(space / need for s in shapes for space, need in zip(room.size, shape_size(s), strict=True))
    )
    for face, shape, tile, (label, picture) in zip(REGIONS, shapes, tiles, places, strict=True):
        nodes += [edition.panel(rectangle(tile, 1.8), HAZE, TEAL), icon_in(die(face), label)]
        nodes.append(shape_picture(shape, *picture.centre, max(side, 0.1)))
    return Panel(tiles[0].bottom, nodes)


def powers_panel(edition: ShieldsEdition, width: float) -> Panel:
    powers = [
        (city, name)
        for city, name in zip(REGIONS, edition.design.rules.powers, strict=True)
        if name != NO_POWER
    ]
    if not powers:
        return Panel(0, [])
    nodes = _heading(edition, width, "powers_title", "powers_hint")
    columns = Rect(0, 0, width, 0).columns(2 if width >= _WIDE else 1, 2 * GAP, edition.rtl)
    depth, icons_width, y = -(-len(powers) // len(columns)), 11.8, _HEADING_HEIGHT
    for row in range(depth):
        entries = [(column, *power) for column, power in zip(columns, powers[row::depth], strict=False)]
        texts = [_led(edition, f"power_{name}_name", f"power_{name}", BODY, ": ") for _, _, name in entries]
        height = max(6.2, *(_height(edition, text, columns[0].width - icons_width - 1.6) for text in texts))
        for (column, city, name), text in zip(entries, texts, strict=True):
            icons, box = Rect(column.x, y, column.width, height).cut_side(icons_width, 1.6, right=edition.rtl)
            first, second = (Rect.around(*half.centre, 5.1, 5.1) for half in icons.columns(2, 0, edition.rtl))
            nodes += [icon_in(die(city), first), icon_in(power_icon(name), second.inset(0.35))]
            nodes.append(edition.typesetter.fit(text, box, "middle", source=f"power_{name}"))
        y += height
    return Panel(y, nodes)


def round_panel(edition: ShieldsEdition, width: float, solo: bool) -> Panel:
    nodes = _heading(edition, width, "round_title", "solo_hint" if solo else "round_hint")
    keys = ("solo_1", "step_2", "solo_3") if solo else ("step_1", "step_2", "step_3")
    texts = [_led(edition, f"step_{step}_name", key, BODY) for step, key in enumerate(keys, 1)]
    badge, wide = 5.6, width >= _WIDE
    columns = Rect(0, 0, width, 0).columns(3 if wide else 1, 1.6 * GAP, edition.rtl)
    y = bottom = _HEADING_HEIGHT
    for step, text in enumerate(texts, 1):
        column = columns[step - 1 if wide else 0]
        height = max(badge, _height(edition, text, column.width - badge - 1.6))
        side, box = Rect(column.x, y, column.width, height).cut_side(badge, 1.6, right=edition.rtl)
        disc = side.cut_top(badge)[0]
        nodes.append(edition.panel(circle(*disc.centre, badge / 2 - FINE), TEAL_FIELD, TEAL))
        nodes.append(
            edition.write(edition.number(step)[:1], disc, Style(10, "bold", ON_DARK), "centre", "ink")
        )
        nodes.append(edition.typesetter.fit(text, box, source=keys[step - 1]))
        bottom = max(bottom, box.bottom)
        y = y if wide else bottom + 1
    return Panel(bottom, nodes)


def key_items(edition: ShieldsEdition) -> list[str]:
    terrain = ["terrain"] if country_of(edition.design.board).select(TERRAIN) else []
    return ["zone", "track", "pillar", "shield", *terrain]


def key_panel(edition: ShieldsEdition, width: float) -> Panel:
    items = key_items(edition)
    columns = Rect(0, 0, width, 0).columns(len(items), GAP, edition.rtl)
    height = max(7.0, *(_height(edition, _key_text(edition, item), columns[0].width - 8.2) for item in items))
    entries = (
        key_entry(edition, item, box._replace(height=height), edition.rtl)
        for item, box in zip(items, columns, strict=True)
    )
    return Panel(height, [node for entry in entries for node in entry])


def _key_text(edition: ShieldsEdition, item: str) -> list[Paragraph]:
    return _led(edition, f"key_{item}_name", f"key_{item}", KEY)


def key_entry(edition: ShieldsEdition, item: str, box: Rect, picture_right: bool) -> list[Node]:
    """A sample from the board, and what to do with it."""
    sample, rest = box.cut_side(7, 1.2, right=picture_right)
    text = _key_text(edition, item)
    if edition.bilingual:
        # Each language keeps its own margin, and the entries begin level.
        sample = sample.cut_top(7)[0]
    else:
        text = [paragraph._replace(align="right" if picture_right else "left") for paragraph in text]
    picture = Group(_sample(item, 6.6), at(*sample.centre), role=Role.ICON)
    return [
        picture,
        edition.typesetter.fit(text, rest, "top" if edition.bilingual else "middle", 6, f"key_{item}"),
    ]


def _sample(item: str, side: float) -> list[Node]:
    if item == "pillar":
        ring = Shape(circle(0, 0, 0.45 * side), NAVY_FIELD, NAVY, FINE)
        return [ring, Shape(circle(0, 0, 1.1 * PILLAR_RADIUS * side), PAPER, NAVY, FINE)]
    if item == "terrain":
        return [
            Use(mountain(), at(0, -0.12 * side, 1.6 * side)),
            Use(ripples(), at(0, 0.33 * side, 1.3 * side)),
        ]
    if item == "shield":
        return [Shape(rectangle(Rect.around(0, 0, 0.93 * side, 0.36 * side), side), PAPER, NAVY, FIRM)]
    triangle = Triangle(2, 2)
    nodes: list[Node] = [
        Shape(polygon(triangle.corners(side)), MIST if item == "zone" else BLUSH, GRID, FINE / 2)
    ]
    if item == "zone":
        nodes.append(Shape(stipple(triangle, side), TEAL))
    else:
        box = Rect.around(*triangle.centre(side), 0.3 * side, 0.3 * side)
        nodes += [track_edge([triangle], side, FINE), Shape(rectangle(box, 0.25), PAPER, ALARM, FINE)]
    return [Group(nodes, at(-side, -0.433 * side))]


def note_line(edition: ShieldsEdition, phrases: Sequence[Phrase], box: Rect) -> Node:
    return edition.write(phrases, box, Style(6, colour=MUTED), "centre", inline=box.height < 5)
