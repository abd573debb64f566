"""A booklet: a cover, the rules, invented boards in rising difficulty, and a winning game for each."""

from collections.abc import Sequence
from functools import partial

from generator.components.edition import FINE, HAIRLINE
from generator.components.ornaments.emblems import die
from generator.components.parts import SheetPage, Sheets
from generator.components.rulebook.book import rulebook
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.engine.invent import Invention
from generator.games.shields.engine.referee import replay
from generator.games.shields.engine.sheet import JOBS
from generator.games.shields.parts.board import board_in
from generator.games.shields.parts.colours import NAVY, PARCHMENT, SAND, TEAL
from generator.games.shields.parts.icons import job_icon
from generator.games.shields.parts.panels import ShieldsEdition, credit_line, teal_rule
from generator.games.shields.parts.rulebook import book
from generator.games.shields.parts.sheet import final_marks, round_numbers, sheet_faces, title_picture
from generator.geometry.paper import FOOTER
from generator.geometry.plane import Rect
from generator.read.fields import Field
from generator.scene.nodes import Area, Node, Role, Shape, icon_in
from generator.scene.pages import Face
from generator.scene.palette import GRID, MUTED, PAPER
from generator.scene.paths import rectangle
from generator.scene.typeset import Style
from generator.text.locale import Phrase

#: A solution needs this much room for its round numbers to be legible, in mm.
_SOLUTION_SIZE = (92.0, 112.0)
#: The cover lists as many boards as two rows of entries this wide hold, in mm.
_NARROWEST_ENTRY = 14.0
_DIE_PITCH, _TIGHTEST_PITCH = 4.4, 3.2
_TABLE_ROWS = 5


def booklet(edition: ShieldsEdition, inventions: Sequence[Invention]) -> Sheets:
    room = edition.handout_room()
    # Under --two-up the rules must flow on half a page too.
    rim = 2 * edition.options.margin
    pocket = room[0] + rim, room[1] + rim + FOOTER
    boards = [edition.varied(edition.design.on(invention.board)) for invention in inventions]
    sheets = [
        face
        for number, board in enumerate(boards, 1)
        for face in sheet_faces(board, room, caption=edition.say("book_board", number=number))
    ]
    pages = [
        SheetPage(_cover(boards, Rect(0, 0, *room)), labelled=False),
        *rulebook(boards[0].varied(paper=pocket), partial(book, in_booklet=True), first_page=2).pages,
        *map(SheetPage, sheets),
        *(SheetPage(face, labelled=False) for face in _solutions(boards, inventions, Rect(0, 0, *room))),
    ]
    return Sheets(pages, is_handout=True, books=[(len(pages), edition.rtl)])


def _cover(boards: Sequence[ShieldsEdition], page: Rect) -> Face:
    edition, unit = boards[-1], page.height / 280
    # An entry has a number, a level in each language, and room to write that never shrinks below a pencil's.
    entry = 10 + 3.2 * len(edition.locales) + max(4.5, 8 * unit)
    credit, body = credit_line(edition, page)
    log, top = body.inset(FINE).cut_bottom(7 + entry * (1 if len(boards) <= 6 else 2), 3)
    record = _record(boards[: 2 * max(1, int(log.width // _NARROWEST_ENTRY))], log)
    return Face(page.size, [*title_picture(edition, _subtitle(boards), top), credit, *record])


def _subtitle(boards: Sequence[ShieldsEdition]) -> list[Phrase]:
    edition, board, count = boards[0], boards[0].design.board, len(boards)
    if count > 1 and board.level and all(other.design.board.level == board.level for other in boards):
        level = edition.say(f"level_{board.level}")
        if board.players:
            return edition.say("book_table_level", count=count, players=board.players, level=level)
        return edition.say("book_solo_level", count=count, level=level)
    if board.players:
        return edition.say("book_table", count=count, players=board.players)
    return edition.say("book_subtitle", count=count)


def _record(boards: Sequence[ShieldsEdition], box: Rect) -> list[Node]:
    """A place to note the round in which each board was won."""
    edition = boards[0]
    head, body = box.cut_top(8, 1)
    nodes: list[Node] = [
        edition.write(edition.say("book_record"), head, Style(11, "display", NAVY), "centre", inline=True)
    ]
    depth = 1 if len(boards) <= 6 else 2
    across = -(-len(boards) // depth)
    body = Rect.around(*body.centre, min(body.width, 34 * across), body.height)
    cells = body.grid(across, depth, 2, edition.rtl)
    for number, (board, cell) in enumerate(zip(boards, cells, strict=False), 1):
        label, blank = cell.inset(1).cut_top(min(5, cell.height / 3), 0.3)
        level, blank = blank.cut_top(3.2 * len(edition.locales), 0.5)
        nodes += [
            Shape(rectangle(cell, 1.5), PARCHMENT, SAND, FINE),
            edition.write(edition.number(number)[:1], label, Style(12, "display", NAVY), "centre"),
            Shape(rectangle(blank, 1), PAPER, GRID, HAIRLINE),
            Area("rounds", blank, Role.WRITING),
        ]
        if name := board.design.board.level:
            small = Style(7, colour=MUTED, leading=0.85)
            nodes.append(edition.write(edition.say(f"level_{name}"), level, small, "centre"))
    return nodes


def _solutions(boards: Sequence[ShieldsEdition], inventions: Sequence[Invention], page: Rect) -> list[Face]:
    edition = boards[0]
    head, rest = page.cut_top(10, 0.5)
    note, body = rest.cut_top((13 if page.width < 170 else 9) * len(edition.locales), 2)
    across, down = (max(1, int(have // need)) for have, need in zip(body.size, _SOLUTION_SIZE, strict=True))
    cells = [cell for row in body.rows(down, 4) for cell in row.columns(across, 6, edition.rtl)]
    explanation = "book_solutions_solo" if edition.design.board.players else "book_solutions_note"
    faces = []
    for first in range(0, len(boards), len(cells)):
        nodes: list[Node] = [
            edition.write(edition.say("book_solutions"), head, Style(20, "display", NAVY), inline=True),
            edition.write(edition.say(explanation), note, Style(9), valign="top"),
        ]
        for index, cell in zip(range(first, len(boards)), cells, strict=False):
            if proof := inventions[index].proof:
                stages = replay(Field(proof), boards[index].design).sheets[0]
                nodes += _solution(boards[index], index + 1, proof["setup"], stages, cell)
        faces.append(Face(page.size, nodes))
    return faces


def _solution(
    edition: ShieldsEdition, number: int, setup: Sequence[int], stages: Sequence[Snapshot], box: Rect
) -> list[Node]:
    head, rest = box.cut_top(7, 1)
    dice, title = head.cut_side(3 * _DIE_PITCH, 1, right=not edition.rtl)
    label, title = title.cut_side(title.width * 0.45, 1, right=not edition.rtl)
    # A long game takes smaller dice before it takes a second table, which would shrink its board.
    pitch = max(_TIGHTEST_PITCH, min(_DIE_PITCH, rest.width / (len(stages) + 1.1)))
    per_row = int(rest.width // pitch) - 2
    blocks = [stages[start : start + per_row] for start in range(1, len(stages), per_row)]
    table, field = rest.cut_bottom(len(blocks) * (_TABLE_ROWS * pitch + 1), 1)
    nodes: list[Node] = [
        teal_rule(head, head.bottom),
        edition.write(
            edition.say("book_board", number=number), title, Style(13, "display", NAVY), inline=True
        ),
        edition.write(edition.say("book_setup"), label, Style(8, colour=MUTED), "end", inline=True),
        *(icon_in(die(face), cell.inset(0.2)) for face, cell in zip(setup, dice.columns(3), strict=True)),
        board_in(edition, field, final_marks(stages), partial(round_numbers, edition, stages)),
    ]
    for block, rect in zip(blocks, table.rows(len(blocks), 1), strict=True):
        nodes += _rounds(edition, block, Rect.around(*rect.centre, (len(block) + 1.4) * pitch, rect.height))
    return nodes


def _rounds(edition: ShieldsEdition, stages: Sequence[Snapshot], box: Rect) -> list[Node]:
    """A column a round: its number, then the dice for region, shape and attack, and any second roll."""
    heads, *columns = box.columns([1.4, *[1] * len(stages)], 0, edition.rtl)
    nodes: list[Node] = [
        icon_in(job_icon(job, TEAL), c.inset(0.3))
        for job, c in zip((*JOBS, "attack"), heads.rows(_TABLE_ROWS)[1:], strict=True)
    ]
    for stage, column in zip(stages, columns, strict=True):
        label, *cells = column.rows(_TABLE_ROWS)
        nodes.append(edition.write(edition.number(stage.round)[:1], label, Style(7, "bold"), "centre"))
        faces = (*stage.turn.jobs, stage.turn.reroll) if stage.turn else ()
        nodes += [
            icon_in(die(face), cell.inset(0.3)) for face, cell in zip(faces, cells, strict=True) if face
        ]
    return nodes
