"""The round log, where players commit their secret choices in writing."""

from collections.abc import Sequence

from generator.components.edition import FINE, HAIRLINE
from generator.games.shields.engine.sheet import JOBS
from generator.games.shields.parts.colours import GOLD, NAVY, PARCHMENT, SAND
from generator.games.shields.parts.icons import job_icon
from generator.games.shields.parts.panels import GAP, ShieldsEdition
from generator.geometry.plane import Rect
from generator.scene.nodes import Area, Group, Node, Role, Shape, icon_in
from generator.scene.palette import PAPER
from generator.scene.paths import joined, line, rectangle
from generator.scene.typeset import Style

#: A board of up to six rows has a log of this many rounds, and each further row adds so many.
_ROUNDS, _USUAL_ROWS, _ROUNDS_A_ROW = 24, 6, 6
#: The width of one block of the log, and the least height of its rows, in mm.
WIDTH, _LOWEST_ROW = 31.0, 4.3
_TALLEST_ROW = 9.0
_WEIGHTS = (0.55, 1, 1, 1)


def _rounds(edition: ShieldsEdition) -> int:
    return _ROUNDS + _ROUNDS_A_ROW * max(0, edition.design.country.rows - _USUAL_ROWS)


def least_height(edition: ShieldsEdition, blocks: int) -> float:
    return _head_height(edition) + -(-_rounds(edition) // blocks) * _LOWEST_ROW + 2 * FINE


def _head_height(edition: ShieldsEdition) -> float:
    return 6.6 + 3.2 * len(edition.locales)


def round_log(edition: ShieldsEdition, box: Rect, entries: Sequence[Sequence[int]] = ()) -> list[Node]:
    """As many blocks side by side as `box` is wide for. `entries` are the dice of rounds already played."""
    count = max((n for n in (1, 2, 3) if n * WIDTH + (n - 1) * GAP <= box.width), default=1)
    depth = -(-max(_rounds(edition), len(entries)) // count)
    box = box._replace(height=min(box.height, _head_height(edition) + depth * _TALLEST_ROW))
    nodes: list[Node] = []
    for block, frame in enumerate(box.inset(FINE).columns(count, GAP, edition.rtl)):
        first = block * depth
        nodes += _block(edition, frame, range(first + 1, first + depth + 1), entries[first : first + depth])
    return nodes


def _block(
    edition: ShieldsEdition, frame: Rect, rounds: range, entries: Sequence[Sequence[int]]
) -> list[Node]:
    head, body = frame.cut_top(_head_height(edition))
    numbers, *_ = body.columns(_WEIGHTS, 0, edition.rtl)
    outline = rectangle(frame, 1.8)
    grounds = [Shape(outline, PAPER), Shape(rectangle(head), GOLD), Shape(rectangle(numbers), PARCHMENT)]
    nodes: list[Node] = [Group(grounds, clip=outline)]
    for job, cell in zip(JOBS, head.columns(_WEIGHTS, 0, edition.rtl)[1:], strict=True):
        icon, label = cell.inset(0.2, 0.7).cut_top(4.4, 0.4)
        nodes.append(icon_in(job_icon(job), icon))
        nodes.append(
            edition.write(edition.say(f"log_{job}"), label, Style(6.5, "bold", NAVY, leading=0.85), "centre")
        )
    rows = body.rows(len(rounds))
    for index, (number, row) in enumerate(zip(rounds, rows, strict=True)):
        label, *cells = row.columns(_WEIGHTS, 0, edition.rtl)
        nodes.append(edition.write(edition.number(number)[:1], label, Style(7, colour=NAVY), "centre"))
        if index < len(entries):
            written = zip(entries[index], cells, strict=True)
            nodes += [
                edition.write(edition.number(n)[:1], cell, Style(9, "bold"), "centre") for n, cell in written
            ]
        else:
            nodes += [Area("log", cell, Role.WRITING) for cell in cells]
    return [*nodes, ruling(edition, body, rows, _WEIGHTS, 1.5 * HAIRLINE), Shape(outline, None, NAVY, FINE)]


def ruling(
    edition: ShieldsEdition, body: Rect, rows: Sequence[Rect], weights: Sequence[float], width: float
) -> Node:
    """The lines above each row of a table, and between its columns."""
    across = [line((row.x, row.y), (row.right, row.y)) for row in rows]
    edges = sorted(cell.x for cell in body.columns(weights, 0, edition.rtl))[1:]
    return Shape(joined(across + [line((x, body.y), (x, body.bottom)) for x in edges]), None, SAND, width)
