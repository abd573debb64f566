"""The sheet's reference panels, and the round log, where players commit their secret choices in writing.

Each panel measures its own text, and is drawn from y = 0.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.components.edition import FINE, HAIRLINE, SMALLEST_TYPE, Edition
from generator.components.ornaments.emblems import die
from generator.games.shields.design import NO_POWER, ShieldsDesign
from generator.games.shields.engine.sheet import JOBS
from generator.games.shields.parts.colours import CITY_HEXES, GOLD, NAVY, NAVY_FIELD, PARCHMENT, SAND, TEAL
from generator.games.shields.parts.icons import fitting_side, job_icon, power_icon, shape_picture
from generator.geometry.country import REGIONS, TERRAIN
from generator.geometry.paper import too_large
from generator.geometry.plane import Rect, Size, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, icon_in, ink_bounds
from generator.scene.palette import INK, MUTED, ON_DARK, PAPER, Colour, field, mark
from generator.scene.paths import circle, joined, line, rectangle
from generator.scene.typeset import Align, Paragraph, Span, Style, height_of

ShieldsEdition = Edition[ShieldsDesign]

GAP = 2.0
#: Pages are designed for this room, in mm, and grow as a whole on larger paper.
_USUAL_ROOM = (204.0, 280.0)
HEADING, HEADING_HEIGHT = Style(11.5, "display", NAVY), 5.4
_HINT = Style(8, colour=NAVY, leading=0.86)
#: A panel this wide, in mm, sets its text in columns.
WIDE = 170.0
#: Two languages side by side take smaller type: the least width of a column in mm, points, and leading.
_BODY_SIZES = ((110.0, 9.0, 0.91), (75.0, 8.0, 0.87), (0.0, 7.0, 0.86))
#: No message is given more height than this, in mm. A longer one is reported as overflowing.
_TALLEST_TEXT = 45.0
#: In mm: a die or a step's number before a line of text, and the gap between two languages.
_BADGE, _GUTTER = 4.5, 5.0
#: In mm: a power's die and emblem, which leave air between one line and the next.
_POWER_TILE = 4.0
#: The side of a listed shape's triangles, in mm.
_LARGEST_SHAPE = 6.5

#: A board of up to six rows has a log of this many rounds, and each further row adds so many.
_ROUNDS, _USUAL_ROWS, _ROUNDS_A_ROW = 24, 6, 6
#: The width of one block of the log, and the least height of its rows, in mm.
LOG_WIDTH, _LOWEST_ROW = 31.0, 4.3
_TALLEST_ROW = 9.0
_LOG_COLUMNS = (0.55, 1, 1, 1)


class Panel(NamedTuple):
    height: float
    nodes: list[Node]


def stacked(panels: list[Panel], gap: float) -> Panel:
    nodes: list[Node] = []
    y = 0.0
    for panel in panels:
        nodes.append(Group(panel.nodes, at(0, y)))
        y += panel.height + gap
    return Panel(y - gap, nodes)


def page_within(room: Size, smallest: Size) -> tuple[Rect, float]:
    """The page to lay out, and how much it grows to fill `room`, which may not be under `smallest`."""
    if room[0] < smallest[0] or room[1] < smallest[1]:
        raise too_large(smallest, room)
    scale = max(1.0, min(room[0] / _USUAL_ROOM[0], room[1] / _USUAL_ROOM[1]))
    return Rect(0, 0, room[0] / scale, room[1] / scale), scale


def credit_line(edition: ShieldsEdition, page: Rect) -> tuple[Node, Rect]:
    """At the foot of `page`, and the room above it."""
    foot, rest = page.cut_bottom(3.0 if page.width >= WIDE else 2.8 * len(edition.locales), 0.6)
    style = Style(SMALLEST_TYPE, colour=MUTED)
    return edition.write(edition.credit(), foot, style, "centre", inline=foot.height < 5), rest


def numbered_step(
    edition: ShieldsEdition, number: int, text: Sequence[Paragraph], source: str, row: Rect
) -> Panel:
    """`text` beside its number on a disc, from the top of `row` down."""
    height = max(_BADGE, text_height(edition, text, row.width - _BADGE - 1.4))
    side, box = row._replace(height=height).cut_side(_BADGE, 1.4, right=edition.rtl)
    disc = side.cut_top(_BADGE)[0]
    nodes: list[Node] = [
        edition.panel(circle(*disc.centre, _BADGE / 2 - FINE / 2), NAVY_FIELD, NAVY),
        edition.write(edition.number(number), disc, Style(9, "bold", ON_DARK), "centre", "ink"),
        edition.typesetter.fit(text, box, source=source),
    ]
    return Panel(box.bottom, nodes)


def framed_note(
    edition: ShieldsEdition, text: Sequence[Paragraph], source: str, width: float, top: float, padding: float
) -> Panel:
    """On parchment, from `top` down, with `padding` above and below its words."""
    strip = Rect(0, top, width, text_height(edition, text, width - 4) + 2 * padding)
    ground = Shape(rectangle(strip.inset(FINE / 2), 1.8), PARCHMENT, SAND, FINE)
    words = edition.typesetter.fit(text, strip.inset(2, padding), "middle", source=source)
    return Panel(strip.bottom, [ground, words])


def side_by_side(edition: ShieldsEdition) -> list[ShieldsEdition]:
    """The edition in each of its languages, from left to right: each keeps its own margin."""
    return sorted((edition.alone(locale) for locale in edition.locales), key=lambda alone: alone.rtl)


def in_each_language(
    edition: ShieldsEdition, width: float, draw: Callable[[ShieldsEdition, float], Panel]
) -> Panel:
    """A column for each language, so that a reader of one never has to skip the other."""
    columns = Rect(0, 0, width, 0).columns(len(edition.locales), _GUTTER)
    panels = [
        (draw(alone, box.width), box) for alone, box in zip(side_by_side(edition), columns, strict=True)
    ]
    nodes: list[Node] = [Group(panel.nodes, at(box.x, 0)) for panel, box in panels if panel.nodes]
    return Panel(max(panel.height for panel, _ in panels), nodes)


def _body(width: float) -> Style:
    return next(Style(size, colour=NAVY, leading=lead) for least, size, lead in _BODY_SIZES if width >= least)


def _hint(width: float) -> Style:
    return _HINT._replace(size=_body(width).size - 1)


def with_lead(
    edition: ShieldsEdition, lead: str, text: str, style: Style, between: str = " "
) -> list[Paragraph]:
    """A bold lead and its sentence, once for each language."""
    bold = style._replace(face="bold", colour=NAVY if style.colour == INK else style.colour)
    leads, texts = (edition.paragraphs(edition.say(key), style) for key in (lead, text))
    # A lead that is the same in both languages comes back once.
    return [
        body._replace(spans=[Span(head.spans[0].text + between, bold), *body.spans], space_before=0.4)
        for head, body in zip(leads * len(texts), texts, strict=False)
    ]


def text_height(edition: ShieldsEdition, paragraphs: Sequence[Paragraph], width: float) -> float:
    # As it is finally set, a text takes another line if a letter's ink would overhang the width.
    ink = ink_bounds([edition.typesetter.fit(paragraphs, Rect(0, 0, width, _TALLEST_TEXT))])
    lines = height_of(edition.typesetter.lines(paragraphs, width))
    return min(_TALLEST_TEXT, max(lines + 0.4, ink.height + 0.01 if ink else 0))


def text_panel(
    edition: ShieldsEdition, text: Sequence[Paragraph], source: str, width: float, top: float = 0
) -> Panel:
    """`text` alone, from `top` down."""
    box = Rect(0, top, width, text_height(edition, text, width))
    return Panel(box.bottom, [edition.typesetter.fit(text, box, source=source)])


def teal_rule(span: Rect, y: float) -> Node:
    return Shape(line((span.x + FINE, y), (span.right - FINE, y)), None, TEAL, FINE)


def _heading(
    edition: ShieldsEdition, width: float, title: str, hint: Sequence[Paragraph], source: str
) -> Panel:
    """A title and a rule. The hint stands at the rule's far end, or else below."""
    row, phrases = Rect(0, 0, width, HEADING_HEIGHT - 0.4), edition.say(title)
    wanted = edition.typesetter.width(edition.paragraphs(phrases, HEADING))
    box, rule = row.cut_side(min(wanted + 0.5, 0.6 * width), GAP, right=edition.rtl)
    wanted, height = edition.typesetter.width(hint) + 0.8, HEADING_HEIGHT
    if len(hint) == 1 and wanted <= rule.width:
        hint_box, rule = rule.cut_side(wanted, GAP, right=not edition.rtl)
    else:
        hint_box = Rect(0, row.bottom, width, text_height(edition, hint, width))
        height = hint_box.bottom + 0.3
    nodes: list[Node] = [
        edition.write(phrases, box, HEADING),
        edition.typesetter.fit(hint, hint_box, "middle", 6, source),
    ]
    if rule.width > GAP:
        nodes.append(teal_rule(rule, rule.centre[1]))
    return Panel(height, nodes)


def _shapes_hint(edition: ShieldsEdition, style: Style, align: Align = "start") -> list[Paragraph]:
    """How a shape may be turned, and where there is terrain, that none may cover it."""
    key = "shapes_hint" if edition.design.rules.mirror else "shapes_hint_no_mirror"
    (hint,) = edition.paragraphs(edition.say(key), style, align)
    if not edition.design.country.select(TERRAIN):
        return [hint]
    (terrain,) = with_lead(edition, "key_terrain_name", "key_terrain", style)
    return [hint._replace(spans=[*hint.spans, Span(" ", style), *terrain.spans])]


def _shapes_heading(edition: ShieldsEdition, width: float) -> Panel:
    return _heading(edition, width, "shapes_title", _shapes_hint(edition, _hint(width)), "shapes_hint")


def shape_tiles(edition: ShieldsEdition, tiles: Sequence[Rect], ground: Colour = PARCHMENT) -> list[Node]:
    """Each shape with its die. The list follows the language, but no shape is mirrored."""
    shapes, inners = edition.design.country.shapes, [tile.inset(1.3) for tile in tiles]
    beside = tiles[0].width > 1.6 * tiles[0].height
    places = [box.cut_side(5.6, 1, right=edition.rtl) if beside else box.cut_top(4.8, 0.8) for box in inners]
    side = min(_LARGEST_SHAPE, fitting_side(shapes, places[0][1].size))
    nodes: list[Node] = []
    for face, shape, tile, (label, picture) in zip(REGIONS, shapes, tiles, places, strict=True):
        nodes += [Shape(rectangle(tile, 1.8), ground, SAND, FINE), icon_in(die(face), label)]
        nodes.append(shape_picture(shape, *picture.centre, max(side, 0.1)))
    return nodes


def shapes_panel(edition: ShieldsEdition, width: float) -> Panel:
    head = in_each_language(edition, width, _shapes_heading)
    row = Rect(0, head.height, width, 11.5 if width >= WIDE else 15.5).inset(FINE / 2, 0)
    return Panel(row.bottom, head.nodes + shape_tiles(edition, row.columns(6, 1.5, edition.rtl)))


def shapes_column(edition: ShieldsEdition, box: Rect) -> list[Node]:
    """The shapes one above another, for a page that is short of height."""
    nodes: list[Node] = [Shape(rectangle(box, 1.8), PAPER, NAVY, FINE)]
    box = box.inset(0.8)
    for alone in side_by_side(edition):
        title, box = box.cut_top(HEADING_HEIGHT - 1)
        nodes.append(
            alone.write(alone.say("shapes_title"), title, HEADING._replace(size=10), "centre", smallest=6)
        )
    small = _HINT._replace(size=6.5)
    hint = [p for alone in side_by_side(edition) for p in _shapes_hint(alone, small, "centre")]
    foot, box = box.cut_bottom(text_height(edition, hint, box.width), 0.8)
    nodes.append(edition.typesetter.fit(hint, foot, source="shapes_hint"))
    return nodes + shape_tiles(edition, box.inset(FINE / 2).rows(6, 1.2))


def powers_panel(edition: ShieldsEdition, width: float) -> Panel:
    powers = [pair for pair in zip(REGIONS, edition.design.rules.powers, strict=True) if pair[1] != NO_POWER]
    if not powers:
        return Panel(0, [])
    hint = edition.paragraphs(edition.say("powers_once"), _hint(width))
    y, nodes = _heading(edition, width, "powers_title", hint, "powers_once")
    columns = Rect(0, 0, width, 0).columns(2 if width >= WIDE else 1, GAP, edition.rtl)
    depth, icons_width = -(-len(powers) // len(columns)), 2 * _POWER_TILE + 0.8
    for row in range(depth):
        entries = [(column, *power) for column, power in zip(columns, powers[row::depth], strict=False)]
        texts = [
            with_lead(edition, f"power_{name}_name", f"power_{name}", _body(width), ": ")
            for _, _, name in entries
        ]
        height = max(
            _POWER_TILE + 0.5, *(text_height(edition, t, columns[0].width - icons_width - 1.4) for t in texts)
        )
        for (column, city, name), text in zip(entries, texts, strict=True):
            icons, box = Rect(column.x, y, column.width, height).cut_side(icons_width, 1.4, right=edition.rtl)
            face, emblem = (
                Rect.around(*h.centre, _POWER_TILE, _POWER_TILE) for h in icons.columns(2, 0.8, edition.rtl)
            )
            colour = CITY_HEXES[city - 1]
            nodes += [
                icon_in(die(city), face),
                Shape(rectangle(emblem, 1), field(colour)),
                icon_in(power_icon(name, mark(colour) if edition.line_art else ON_DARK), emblem.inset(0.45)),
                edition.typesetter.fit(text, box, "middle", source=f"power_{name}"),
            ]
        y += height
    return Panel(y, nodes)


def round_panel(edition: ShieldsEdition, width: float, solo: bool) -> Panel:
    """The three steps. Unless they are the `solo` ones, how solo differs follows them."""
    hint = "solo_hint" if solo else "round_hint"
    y, nodes = _heading(
        edition, width, "round_title", edition.paragraphs(edition.say(hint), _hint(width)), hint
    )
    keys = ("solo_1", "step_2", "solo_3") if solo else ("step_1", "step_2", "step_3")
    wide, bottom = width >= WIDE, y
    columns = Rect(0, 0, width, 0).columns(3 if wide else 1, 1.5 * GAP, edition.rtl)
    for step, key in enumerate(keys, 1):
        text = with_lead(edition, f"step_{step}_name", key, _body(width))
        entry = numbered_step(edition, step, text, key, columns[step - 1 if wide else 0]._replace(y=y))
        nodes += entry.nodes
        bottom = max(bottom, entry.height)
        y = y if wide else bottom + 0.3
    if solo:
        return Panel(bottom, nodes)
    text = with_lead(edition, "solo_name", "solo_rules", _body(width))
    note = framed_note(edition, text, "solo_rules", width, bottom + 1, padding=0.6)
    return Panel(note.height, nodes + note.nodes)


def _rounds(edition: ShieldsEdition) -> int:
    return _ROUNDS + _ROUNDS_A_ROW * max(0, edition.design.country.rows - _USUAL_ROWS)


def least_log_height(edition: ShieldsEdition, blocks: int) -> float:
    return _head_height(edition) + -(-_rounds(edition) // blocks) * _LOWEST_ROW + 2 * FINE


def _head_height(edition: ShieldsEdition) -> float:
    return 6.6 + 3.2 * len(edition.locales)


def round_log(edition: ShieldsEdition, box: Rect, entries: Sequence[Sequence[int]] = ()) -> list[Node]:
    """As many blocks side by side as `box` is wide for. `entries` are the dice of rounds already played."""
    count = max((n for n in (1, 2, 3) if n * LOG_WIDTH + (n - 1) * GAP <= box.width), default=1)
    depth = -(-max(_rounds(edition), len(entries)) // count)
    box = box._replace(height=min(box.height, _head_height(edition) + depth * _TALLEST_ROW))
    nodes: list[Node] = []
    for block, frame in enumerate(box.inset(FINE).columns(count, GAP, edition.rtl)):
        first = block * depth
        nodes += _log_block(
            edition, frame, range(first + 1, first + depth + 1), entries[first : first + depth]
        )
    return nodes


def _log_block(
    edition: ShieldsEdition, frame: Rect, rounds: range, entries: Sequence[Sequence[int]]
) -> list[Node]:
    head, body = frame.cut_top(_head_height(edition))
    numbers, *_ = body.columns(_LOG_COLUMNS, 0, edition.rtl)
    outline = rectangle(frame, 1.8)
    grounds = [Shape(outline, PAPER), Shape(rectangle(head), GOLD), Shape(rectangle(numbers), PARCHMENT)]
    nodes: list[Node] = [Group(grounds, clip=outline)]
    for job, cell in zip(JOBS, head.columns(_LOG_COLUMNS, 0, edition.rtl)[1:], strict=True):
        icon, label = cell.inset(0.2, 0.7).cut_top(4.4, 0.4)
        nodes.append(icon_in(job_icon(job), icon))
        nodes.append(
            edition.write(edition.say(f"log_{job}"), label, Style(6.5, "bold", NAVY, leading=0.85), "centre")
        )
    rows = body.rows(len(rounds))
    for index, (number, row) in enumerate(zip(rounds, rows, strict=True)):
        label, *cells = row.columns(_LOG_COLUMNS, 0, edition.rtl)
        nodes.append(edition.write(edition.number(number)[:1], label, Style(7, colour=NAVY), "centre"))
        if index < len(entries):
            written = zip(entries[index], cells, strict=True)
            nodes += [
                edition.write(edition.number(n)[:1], cell, Style(9, "bold"), "centre") for n, cell in written
            ]
        else:
            nodes += [Area("log", cell, Role.WRITING) for cell in cells]
    return [
        *nodes,
        ruling(edition, body, rows, _LOG_COLUMNS, 1.5 * HAIRLINE),
        Shape(outline, None, NAVY, FINE),
    ]


def ruling(
    edition: ShieldsEdition, body: Rect, rows: Sequence[Rect], weights: Sequence[float], width: float
) -> Node:
    """The lines above each row of a table, and between its columns."""
    across = [line((row.x, row.y), (row.right, row.y)) for row in rows]
    edges = sorted(cell.x for cell in body.columns(weights, 0, edition.rtl))[1:]
    return Shape(joined(across + [line((x, body.y), (x, body.bottom)) for x in edges]), None, SAND, width)
