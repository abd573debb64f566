"""A set of puzzles as two books: the sheets, which open with the rules and an example, and the answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from generator.components.edition import FINE, FIRM, HAIRLINE, HEAVY
from generator.components.ornaments.emblems import die
from generator.components.parts import SheetPage, Sheets
from generator.games.shields.board_layout import Rim
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.engine.puzzles import CITY_FALLS, OUT_OF_REACH, Puzzle, without_powers
from generator.games.shields.engine.sheet import JOBS
from generator.games.shields.parts.board import (
    Marks,
    attack_box,
    board_in,
    hatching,
    pillar_socket,
    playing_board,
    shield_badge,
)
from generator.games.shields.parts.chart import open_sea
from generator.games.shields.parts.colours import EMBER, GOLD, NAVY, OCEAN, PARCHMENT, PENCIL, TEAL
from generator.games.shields.parts.icons import job_icon, outline_of
from generator.games.shields.parts.panels import (
    GAP,
    HEADING,
    HEADING_HEIGHT,
    WIDE,
    Panel,
    ShieldsEdition,
    credit_line,
    framed_note,
    in_each_language,
    numbered_step,
    page_within,
    ruling,
    shape_tiles,
    stacked,
    teal_rule,
    text_panel,
    with_lead,
)
from generator.games.shields.parts.sheet import round_numbers, title_picture
from generator.geometry.country import OPEN, TERRAIN, ZONE
from generator.geometry.plane import IDENTITY, Rect, at
from generator.scene.nodes import Area, Group, Node, Role, Shape, icon_in
from generator.scene.pages import Face
from generator.scene.palette import MUTED, PAPER
from generator.scene.paths import circle, joined, line, rectangle
from generator.scene.typeset import Paragraph, Style
from generator.text.locale import Phrase

_STEPS = ("choose", "draw", "link", "attack")
_MARKS = ("hatched", "linked", "unlinked", "shield", "filled", "empty")
#: In mm.
_SAMPLE, _TILE_HEIGHT = 5.6, 11.5
#: From these widths, in mm, the steps take two columns, and the key or the shapes a single row.
_TWO_COLUMNS, _ONE_ROW = 150.0, 110.0
#: From this width, in mm, three shapes lie abreast, each still beside its die.
_THREE_SHAPES = 63.0
#: In mm: the sea beyond the shields, and rounded corners.
_OFFING, _CORNER = 0.5, 3.0
#: In mm: how far the sparks of a shield may reach beyond the width of its rim.
_SPARKS = 1.0
#: In mm: the column beside a half page's board, a table's margin, and the disc with a puzzle's number.
_COLUMN, _PADDING, _DISC = 65.0, 1.8, 11.0
#: In mm: the room for a cut between two puzzles, which gives way to the least height that each needs.
_BETWEEN_HALVES, _LEAST_HALF = 6.0, 128.0
#: The rows of the table for an answer, in mm: its title, the heads of its columns, and a round.
_TITLE_ROW, _HEAD_ROW, _ROUND_ROW = 8.0, 7.0, 7.2
#: Of its columns: the round's number, its roll, and the three jobs.
_WEIGHTS = (0.85, 2.2, 1, 1, 1)
#: The sizes of type that the rules try, in points.
_RULES_SIZES = (9, 8.5, 8, 7.5, 7)
Numbered = tuple[int, Puzzle]
_ANSWER_TEXT = Style(9, leading=0.88)
#: In mm.
_DIE, _BETWEEN_ROUNDS = 5.6, 4.0
#: Of the width of an answer.
_BOARD_SHARE = 0.6
#: In mm.
_SMALLEST_ROOM = (110.0, 150.0)
#: In mm: the least height of the band that bears the title, and of the largest board in an answer.
_BAND, _LARGEST_BOARD = 17.0, 112.0
_BETWEEN_PANELS = 3.0
_Pages = Callable[[ShieldsEdition, Rect], list[list[Node]]]


def rules_panel(edition: ShieldsEdition, width: float, size: float) -> Panel:
    """In type of `size` points."""
    steps = in_each_language(edition, width, partial(_steps, style=Style(size, leading=0.88)))
    return stacked([steps, _key(edition, width)], 1)


def _steps(edition: ShieldsEdition, width: float, style: Style) -> Panel:
    aim = edition.paragraphs(edition.say("puzzle_aim"), style._replace(face="bold", colour=TEAL))
    top, nodes = text_panel(edition, aim, "puzzle_aim", width, HEADING_HEIGHT)
    nodes.insert(0, edition.write(edition.say("puzzle_rules"), Rect(0, 0, width, HEADING_HEIGHT), HEADING))
    columns = Rect(0, 0, width, 0).columns(2 if width >= _TWO_COLUMNS else 1, 2 * GAP, edition.rtl)
    bottoms = [top] * len(columns)
    for index, step in enumerate(_STEPS):
        place, key = index * len(columns) // len(_STEPS), f"puzzle_{step}"
        variant = "_no_mirror" if step == "draw" and not edition.design.rules.mirror else ""
        text = with_lead(edition, f"{key}_name", key + variant, style)
        if step == "draw" and edition.design.country.select(TERRAIN):
            text += with_lead(edition, "key_terrain_name", "key_terrain", style)
        entry = numbered_step(edition, index + 1, text, key, columns[place]._replace(y=bottoms[place] + 0.7))
        nodes += entry.nodes
        bottoms[place] = entry.height
    return Panel(max(bottoms), nodes)


def _key(edition: ShieldsEdition, width: float) -> Panel:
    depth, style = (1 if width >= _ONE_ROW else 3), Style(7, colour=NAVY, leading=0.8)
    box = Rect(0, 0, width, depth * (_SAMPLE + 2.4 * (len(edition.locales) - 1) + (depth == 1)))
    cells = [cell for row in box.rows(depth) for cell in row.columns(len(_MARKS) // depth, 1, edition.rtl)]
    order = _MARKS if depth == 1 else (*_MARKS[1:3], _MARKS[0], *_MARKS[3:])
    nodes: list[Node] = []
    for name, cell in zip(order, cells, strict=True):
        sample, label = cell.cut_side(_SAMPLE, 0.8, right=edition.rtl)
        nodes.append(Group(_sample(edition, name), at(*sample.centre), role=Role.ICON))
        nodes.append(edition.write(edition.say(f"puzzle_key_{name}"), label, style, edition.near_side))
    return Panel(box.height, nodes)


def _sample(edition: ShieldsEdition, name: str) -> list[Node]:
    """Around the origin, and no larger than `_SAMPLE`."""
    if name == "hatched":
        country, side = edition.design.country, 4.8
        cell = country.named["1.2.2"]
        x, y = cell.triangle.centre(side)
        strokes = hatching(country, Marks([cell.name], is_printed=True), side, {})
        outline = Shape(outline_of([cell.triangle], side), None, PENCIL, FINE)
        return [Group([*strokes, outline], at(-x, 0.14 * side - y))]
    if name == "shield":
        return shield_badge(at(0, -0.25, 0.46), edition.line_art, raised=True)
    if name in ("linked", "unlinked"):
        return [*pillar_socket(0, 0, 6.6), *([Shape(circle(0, 0, 1.4), PENCIL)] if name == "linked" else [])]
    return attack_box(Rect.around(0, 0, 4.6, 3), IDENTITY, filled=name == "filled")


def shapes_grid(edition: ShieldsEdition, width: float) -> Panel:
    across = 6 if width >= _ONE_ROW else 3 if width >= _THREE_SHAPES else 2
    head = Rect(0, 0, width, HEADING_HEIGHT)
    box = Rect(0, head.bottom, width, 6 // across * (_TILE_HEIGHT + 1)).inset(FINE / 2)
    tiles = box.grid(across, 6 // across, 1, edition.rtl)
    title = edition.write(edition.say("shapes_title"), head, HEADING, inline=True)
    return Panel(box.bottom + FINE, [title, *shape_tiles(edition, tiles)])


def marks_of(stage: Snapshot) -> Marks:
    return replace(Marks.of(stage), is_printed=True)


def problem_pages(edition: ShieldsEdition, puzzles: Sequence[Puzzle], page: Rect) -> list[list[Node]]:
    """Two to a page where there is room. Each is whole in its own half, so that they can be cut apart."""
    numbered = list(enumerate(puzzles, 1))
    halves = page.rows(2, min(_BETWEEN_HALVES, max(GAP, page.height - 2 * _LEAST_HALF)))
    paired = numbered[: len(numbered) // 2 * 2]
    drawn = [_half_page(edition, entry, halves[index % 2]) for index, entry in enumerate(paired)]
    if not all(drawn):
        return [_one_puzzle(edition, entry, page) for entry in numbered]
    cut = Shape(
        line((FINE, page.centre[1]), (page.right - FINE, page.centre[1])), None, MUTED, HAIRLINE, (2, 1.5)
    )
    pages = [[*upper, cut, *lower] for upper, lower in zip(drawn[::2], drawn[1::2], strict=True)]
    return [*pages, _one_puzzle(edition, numbered[-1], page)] if len(numbered) % 2 else pages


def _half_page(edition: ShieldsEdition, entry: Numbered, half: Rect) -> list[Node]:
    """The board, and beside it the table, the shapes and the rules in brief. Empty if they do not fit."""
    column, sea = half.cut_side(_COLUMN, GAP, right=not edition.rtl)
    if edition.bilingual or not _rim(edition, sea).is_roomy:
        return []
    table, rest = column.cut_top(_table_height(edition, len(entry[1].rolls)), 1)
    for size in _RULES_SIZES:
        text = [
            *edition.paragraphs(edition.say("puzzle_brief"), Style(size, leading=0.9)),
            *edition.paragraphs(edition.say("puzzle_see_rules"), Style(7, colour=MUTED, leading=0.9)),
        ]
        brief = text_panel(edition, text, "puzzle_brief", _COLUMN)
        panel = stacked([shapes_grid(edition, _COLUMN), brief, _key(edition, _COLUMN)], 1.8)
        if panel.height <= rest.height:
            table = table.inset(FINE / 2)
            return [
                *_map(edition, entry, sea),
                *_table(edition, entry, table),
                Group(panel.nodes, at(rest.x, rest.y)),
            ]
    return []


def _one_puzzle(edition: ShieldsEdition, entry: Numbered, page: Rect) -> list[Node]:
    table, beside = Rect(0, 0, page.width, 0).columns(2, 1.5 * GAP, edition.rtl)
    shapes, table_height = shapes_grid(edition, beside.width), _table_height(edition, len(entry[1].rolls))
    depth = max(shapes.height, table_height) + 2 * GAP
    for size in _RULES_SIZES:
        rules = rules_panel(edition, page.width, size)
        sea, _ = page.cut_top(max(GAP, page.height - depth - rules.height))
        if _rim(edition, sea).is_roomy:
            break
    else:
        note = Rect(0, 0, page.width, 3.8 * len(edition.locales))
        words = edition.write(edition.say("puzzle_see_rules"), note, Style(8, colour=MUTED), "centre")
        rules = Panel(note.height, [words])
        sea, _ = page.cut_top(page.height - depth - rules.height)
    return [
        *_map(edition, entry, sea),
        *_table(edition, entry, table._replace(y=sea.bottom + GAP, height=table_height).inset(FINE / 2, 0)),
        Group(shapes.nodes, at(beside.x, sea.bottom + GAP)),
        Group(rules.nodes, at(0, sea.bottom + depth)),
    ]


def _rim(edition: ShieldsEdition, sea: Rect) -> Rim:
    """No names or powers stand beside a puzzle's boxes, so its coast may be shorter than a sheet's."""
    room = sea.inset(_OFFING + _SPARKS, _OFFING).size
    return Rim.within(edition.design.country, room, beside=0)


def _map(edition: ShieldsEdition, entry: Numbered, sea: Rect) -> list[Node]:
    (number, puzzle), rim = entry, _rim(edition, sea)
    disc = sea.inset(GAP).cut_top(_DISC)[0].cut_side(_DISC, right=edition.rtl)[0]
    frame = rectangle(sea.inset(FIRM / 2), _CORNER)
    return [
        Group([Shape(frame, OCEAN), *open_sea(edition, rim, sea)], clip=frame),
        Shape(frame, None, NAVY, FIRM),
        Group(playing_board(edition, rim, marks_of(puzzle.stages[0])), at(*sea.centre)),
        Shape(circle(*disc.centre, _DISC / 2), GOLD, NAVY, FIRM),
        edition.write(edition.number(number)[:1], disc.inset(1), Style(17, "display", NAVY), "centre", "ink"),
    ]


def _head_height(edition: ShieldsEdition) -> float:
    return _HEAD_ROW + 2.6 * edition.bilingual


def _table_height(edition: ShieldsEdition, rounds: int) -> float:
    return _TITLE_ROW + 3.4 * edition.bilingual + _head_height(edition) + rounds * _ROUND_ROW


def _table(edition: ShieldsEdition, entry: Numbered, frame: Rect) -> list[Node]:
    """A puzzle's rolls, and beside each the boxes for its answer."""
    (number, puzzle), outline = entry, rectangle(frame, 1.8)
    body, top = frame.cut_bottom(len(puzzle.rolls) * _ROUND_ROW)
    head, band = top.cut_bottom(_head_height(edition))
    name, task = band.inset(_PADDING, 0.5).columns(2, 1, edition.rtl)
    given = body.cut_side(body.width * sum(_WEIGHTS[:2]) / sum(_WEIGHTS), right=edition.rtl)[0]
    grounds = zip((frame, band, head, given), (PAPER, OCEAN, GOLD, PARCHMENT), strict=True)
    title, goal = edition.say("puzzle_number", number=number), edition.say(f"puzzle_win_{len(puzzle.rolls)}")
    nodes: list[Node] = [
        Group([Shape(rectangle(box), colour) for box, colour in grounds], clip=outline),
        edition.write(title, name, Style(14, "display", NAVY, leading=0.7), edition.near_side, smallest=7),
        edition.write(goal, task, Style(10, "bold", EMBER, leading=0.8), edition.far_side, smallest=6),
    ]
    label = Style(6.5, "bold", NAVY, leading=0.8)
    heads = head.columns(_WEIGHTS, 0, edition.rtl)
    for key, cell in zip(("puzzle_column_round", "puzzle_column_roll"), heads, strict=False):
        nodes.append(edition.write(edition.say(key), cell.inset(0.2), label, "centre"))
    for job, cell in zip(JOBS, heads[2:], strict=True):
        icon, word = cell.inset(0.2, 0.3).cut_top(3.3, 0.1)
        nodes += [
            icon_in(job_icon(job), icon),
            edition.write(edition.say(f"log_{job}"), word, label, "centre"),
        ]
    rows = body.rows(len(puzzle.rolls))
    for count, (roll, row) in enumerate(zip(puzzle.rolls, rows, strict=True), 1):
        first, dice, *blanks = row.columns(_WEIGHTS, 0, edition.rtl)
        nodes.append(edition.write(edition.number(count)[:1], first, Style(10, "bold", NAVY), "centre"))
        places = dice.inset(0.8, 0.6).columns(3, 0.6, edition.rtl)
        nodes += [icon_in(die(face), place) for face, place in zip(roll, places, strict=True)]
        nodes += [Area("answer", blank, Role.WRITING) for blank in blanks]
    return [*nodes, ruling(edition, body, rows, _WEIGHTS, 2 * HAIRLINE), Shape(outline, None, NAVY, FINE)]


def answer_panel(edition: ShieldsEdition, puzzle: Puzzle, title: list[Phrase], width: float) -> Panel:
    head = Rect(0, 0, width, HEADING_HEIGHT + 1)
    name, rest = head.columns(2, GAP, edition.rtl)
    level = edition.say("puzzle_difficulty", number=puzzle.difficulty)
    nodes: list[Node] = [
        edition.write(title, name, HEADING._replace(size=13), inline=True, smallest=7),
        edition.write(level, rest, Style(8.5, colour=MUTED), "end", inline=True),
        teal_rule(head, head.bottom),
    ]
    side = min(_LARGEST_BOARD, _BOARD_SHARE * width)
    picture, column = Rect(0, head.bottom + 1, width, side).cut_side(side, 2 * GAP, right=edition.rtl)
    key, why = _why_it_fails(edition, puzzle)
    rounds = [_round(edition, puzzle, number, column.width) for number in range(1, len(puzzle.stages))]
    story = stacked([*rounds, framed_note(edition, why, key, column.width, 0, padding=1.2)], _BETWEEN_ROUNDS)
    nodes.append(_solved(edition, puzzle, picture))
    nodes.append(Group(story.nodes, at(column.x, column.y + max(0, side - story.height) / 2)))
    return Panel(picture.y + max(side, story.height), nodes)


def _solved(edition: ShieldsEdition, puzzle: Puzzle, box: Rect) -> Node:
    """The board as the answer leaves it, with each round's shape picked out and numbered."""
    stages = [replace(stage, round=number) for number, stage in enumerate(puzzle.stages[1:], 1)]
    shapes, named = [stage.turn.cells for stage in stages if stage.turn], edition.design.country.named

    def over(side: float) -> list[Node]:
        outlines = joined(outline_of([named[cell].triangle for cell in shape], side) for shape in shapes)
        return [Shape(outlines, None, TEAL, HEAVY), *round_numbers(edition, stages, side, on_hatching=True)]

    fresh = [cell for shape in shapes for cell in shape]
    return board_in(edition, box, replace(marks_of(stages[-1]), fresh=fresh), over)


def _round(edition: ShieldsEdition, puzzle: Puzzle, number: int, width: float) -> Panel:
    """Its dice in their jobs, and what came of the attack."""
    turn, strip = puzzle.stages[number].turn, Rect(0, 0, width, _DIE)
    assert turn
    places = strip.cut_side(min(width, 8 * _DIE), right=edition.rtl)[0].columns(3, 3, edition.rtl)
    nodes: list[Node] = []
    for job, face, place in zip(JOBS, turn.jobs, places, strict=True):
        icon, value = place.columns(2, 0.4, edition.rtl)
        nodes += [icon_in(job_icon(job, TEAL), icon.inset(0.4)), icon_in(die(face), value)]
    key = "puzzle_outcome_" + ("won" if number == len(puzzle.rolls) else "hit" if turn.hit else "stopped")
    lead = edition.say("puzzle_round", number=number, **_named(turn.jobs))
    leads = edition.paragraphs(lead, _ANSWER_TEXT._replace(face="bold", colour=NAVY))
    pairs = zip(leads, edition.paragraphs(edition.say(key), _ANSWER_TEXT), strict=False)
    text = [paragraph for pair in pairs for paragraph in pair]
    words = text_panel(edition, text, key, width, strip.bottom + 0.6)
    return Panel(words.height, nodes + words.nodes)


def _named(faces: Sequence[int]) -> dict[str, int]:
    """As messages name the die of each job."""
    return {f"{job}_number": face for job, face in zip(JOBS, faces, strict=True)}


def _why_it_fails(edition: ShieldsEdition, puzzle: Puzzle) -> tuple[str, list[Paragraph]]:
    jobs, failure, place = puzzle.trap
    values = _named(jobs)
    if failure == OUT_OF_REACH:
        values |= {"before": (place - 2) % 6 + 1, "after": place}
    elif failure == CITY_FALLS:
        values["city"] = place
    key = f"puzzle_trap_{failure}"
    return key, edition.paragraphs(edition.say(key, **values), _ANSWER_TEXT)


def puzzle_sheets(edition: ShieldsEdition, puzzles: Sequence[Puzzle], example: Puzzle) -> Sheets:
    def pages(edition: ShieldsEdition, page: Rect) -> list[list[Node]]:
        panels = [
            rules_panel(edition, page.width, 9.5 if page.width >= WIDE else 8),
            answer_panel(edition, example, edition.say("puzzle_example"), page.width),
        ]
        subtitle = edition.say("puzzle_subtitle", count=len(puzzles))
        return [*_under_title(edition, subtitle, panels, page), *problem_pages(edition, puzzles, page)]

    return _book(edition, pages)


def puzzle_answers(edition: ShieldsEdition, puzzles: Sequence[Puzzle]) -> Sheets:
    def pages(edition: ShieldsEdition, page: Rect) -> list[list[Node]]:
        note = edition.paragraphs(edition.say("puzzle_answers_note"), Style(8, leading=0.88))
        opening = text_panel(edition, note, "puzzle_answers_note", page.width)
        panels = [opening._replace(height=opening.height - GAP)]
        for number, puzzle in enumerate(puzzles, 1):
            title = edition.say("puzzle_number", number=number)
            panels.append(answer_panel(edition, puzzle, title, page.width))
        return _under_title(edition, edition.say("puzzle_answers"), panels, page)

    return _book(edition, pages)


def _book(edition: ShieldsEdition, pages: _Pages) -> Sheets:
    room = edition.handout_room()
    whole, scale = page_within(room, _SMALLEST_ROOM)
    credit, page = credit_line(edition, whole)
    # With no powers to unlock, a zone is ground like any other.
    board = edition.design.board
    regions = tuple(region.replace(ZONE.upper(), OPEN).replace(ZONE, OPEN) for region in board.regions)
    plain = replace(board, regions=regions)
    drawn = pages(edition.varied(without_powers(replace(edition.design, board=plain))), page)
    faces = [Face(room, [Group([*nodes, credit], at(0, 0, scale))]) for nodes in drawn]
    return Sheets([SheetPage(face) for face in faces], is_handout=True, books=[(len(faces), edition.rtl)])


def _under_title(
    edition: ShieldsEdition, subtitle: list[Phrase], panels: Sequence[Panel], page: Rect
) -> list[list[Node]]:
    """`panels` on as many pages as they need. The title takes what they leave of the first."""
    pages: list[list[Panel]] = [[]]
    used = _BAND + _BETWEEN_PANELS
    for panel in panels:
        if pages[-1] and used + panel.height > page.height:
            pages.append([])
            used = 0
        pages[-1].append(panel)
        used += panel.height + _BETWEEN_PANELS
    first, *others = (stacked(held, _BETWEEN_PANELS) for held in pages)
    head, body = page.cut_top(max(_BAND, page.height - first.height - _BETWEEN_PANELS), _BETWEEN_PANELS)
    opening = [*title_picture(edition, subtitle, head), Group(first.nodes, at(0, body.y))]
    return [opening, *(panel.nodes for panel in others)]
