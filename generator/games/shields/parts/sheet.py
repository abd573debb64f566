"""A player's sheet, laid out afresh for each paper size. What does not fit goes on its back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from generator.components.parts import SheetPage, Sheets
from generator.errors import DoesNotFit
from generator.games.shields.parts import log
from generator.games.shields.parts.board import board_nodes, board_radius, cell_gauge
from generator.games.shields.parts.masthead import masthead
from generator.games.shields.parts.panels import (
    GAP,
    Panel,
    ShieldsEdition,
    key_entry,
    key_items,
    key_panel,
    note_line,
    powers_panel,
    round_panel,
    shapes_panel,
)
from generator.games.shields.parts.pencil import Marks
from generator.geometry.country import country_of
from generator.geometry.plane import Rect, Size, at
from generator.messages import Message
from generator.scene.nodes import Group, Node
from generator.scene.pages import Face
from generator.text.locale import Phrase

#: The sheet is designed for this room, in mm, and grows as a whole on larger paper.
_USUAL_ROOM = (204.0, 280.0)
_SMALLEST_ROOM = (70.0, 100.0)
#: Panels move to the back rather than leave the board narrower than this, or its cells smaller. In mm.
_LEAST_BOARD, _LEAST_CELL = 122.0, 7.0
#: A board this wide has room for the key in the corners around it, in boxes of these shares of its width.
_KEY_IN_CORNERS, _CORNER = 138.0, (0.215, 0.085)


class Played(NamedTuple):
    """A game to show on the sheet."""

    marks: Marks
    name: list[Phrase]
    #: The dice of each round: region, shape, attack.
    log: Sequence[Sequence[int]]
    #: Draws over the board, given the side of a triangle.
    over_board: Callable[[float], list[Node]]


def sheet(edition: ShieldsEdition) -> Sheets:
    faces = sheet_faces(edition, edition.handout_room())
    return Sheets([SheetPage(face) for face in faces], is_handout=True, two_sided=len(faces) == 2)


def sheet_faces(
    edition: ShieldsEdition, room: Size, played: Played | None = None, caption: Sequence[Phrase] = ()
) -> list[Face]:
    """The front and, if one is needed, the back. `caption` names an invented board in a solo booklet."""
    country_of(edition.design.board)  # A malformed board is reported before a page that is too small.
    if any(have < need for have, need in zip(room, _SMALLEST_ROOM, strict=True)):
        sizes = dict(zip(("width", "height", "across", "down"), (*_SMALLEST_ROOM, *room), strict=True))
        raise DoesNotFit(Message("findings.too_large", **sizes))
    scale = max(1.0, min(have / usual for have, usual in zip(room, _USUAL_ROOM, strict=True)))
    sides = _sides(edition, Rect(0, 0, room[0] / scale, room[1] / scale), played, caption)
    return [Face(room, [Group(nodes, at(0, 0, scale))]) for nodes in sides]


def _sides(
    edition: ShieldsEdition, page: Rect, played: Played | None, caption: Sequence[Phrase]
) -> list[list[Node]]:
    head = masthead(edition, page.width, played.name if played else None, caption)
    credit_box, body = page.cut_bottom(3.2 if page.width > 170 else 3.0 * len(edition.locales), 0.8)
    _, body = body.cut_top(head.height, GAP)
    front: list[Node] = [*head.nodes, note_line(edition, edition.credit(), credit_box)]

    least = max(_LEAST_BOARD, 2 * board_radius(edition) * _LEAST_CELL)
    log_beside = body.width - log.WIDTH - GAP >= least
    across = body.width - (log.WIDTH + GAP) * log_beside
    draws = (shapes_panel, powers_panel, partial(round_panel, solo=bool(caption)))
    panels = [panel for draw in draws if (panel := draw(edition, page.width)).nodes]
    is_short = not edition.bilingual and len(key_items(edition)) <= 4
    key_in_corners = is_short and min(across, body.height - _depth(panels)) >= _KEY_IN_CORNERS
    if not key_in_corners:
        panels.insert(1, key_panel(edition, page.width))
    behind: list[Panel] = []
    while len(panels) > 1 and body.height - _depth(panels) < min(least, across):
        behind.insert(0, panels.pop())
    # The log may need the back too, and then the board gives way instead.
    while behind and _depth(behind) + GAP + log.least_height(edition, blocks=3) > page.height:
        panels.append(behind.pop(0))

    # Height that the board cannot use goes between the panels.
    air = min(GAP, max(0.0, body.height - _depth(panels) - across) / (len(panels) + 3))
    body = body.inset(0, air)
    panels = [panel._replace(height=panel.height + air) for panel in panels]
    field, rest = body.cut_top(max(GAP, body.height - _depth(panels)))
    front += _stacked(panels, rest.y + GAP + air)
    entries = played.log if played else ()
    log_beside &= field.height >= log.least_height(edition, blocks=1)
    if log_beside:
        log_box, field = field.cut_side(log.WIDTH, GAP, right=not edition.rtl)
        front += log.round_log(edition, log_box, entries)
    front += _board(edition, field, played, key_in_corners)
    if log_beside and not behind:
        return [front]
    back = _stacked(behind, 0)
    if not log_beside:
        _, log_box = page.cut_top(_depth(behind) + GAP)
        back += log.round_log(
            edition,
            log_box._replace(height=max(log_box.height, log.least_height(edition, blocks=3))),
            entries,
        )
    return [front, back]


def _depth(panels: Sequence[Panel]) -> float:
    return sum(panel.height + GAP for panel in panels)


def _stacked(panels: Sequence[Panel], top: float) -> list[Node]:
    return [Group(panel.nodes, at(0, top + _depth(panels[:index]))) for index, panel in enumerate(panels)]


def _board(edition: ShieldsEdition, field: Rect, played: Played | None, with_key: bool) -> list[Node]:
    width = min(field.size)
    side = width / 2 / board_radius(edition)
    board = [*board_nodes(edition, side, played and played.marks), cell_gauge(side)]
    nodes: list[Node] = [Group(board + (played.over_board(side) if played else []), at(*field.centre))]
    if with_key:
        size = _CORNER[0] * width + (field.width - width) / 2, _CORNER[1] * width
        for index, item in enumerate(key_items(edition)):
            strip, _ = field.cut_bottom(size[1]) if index > 1 else field.cut_top(size[1])
            right = bool(index % 2) != edition.rtl
            nodes += key_entry(edition, item, strip.cut_side(size[0], right=right)[0], right)
    return nodes
