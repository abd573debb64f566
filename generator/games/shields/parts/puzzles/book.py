"""A set of puzzles as two books: the sheets, which open with the rules and an example, and the answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generator.components.edition import FINE
from generator.components.parts import SheetPage, Sheets
from generator.games.shields.engine.puzzles.compose import Puzzle, without_powers
from generator.games.shields.parts.art.cover import SIEGE_HEIGHT, night_sky, siege
from generator.games.shields.parts.colours import AMBER, NAVY
from generator.games.shields.parts.masthead import crest
from generator.games.shields.parts.panels import (
    GAP,
    WIDE,
    Panel,
    ShieldsEdition,
    credit_line,
    page_within,
    text_height,
)
from generator.games.shields.parts.puzzles.answer import answer_panel
from generator.games.shields.parts.puzzles.problem import problem_pages
from generator.games.shields.parts.puzzles.rules import rules_panel, stacked
from generator.geometry.country import OPEN, ZONE
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Shape, icon_in
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK
from generator.scene.paths import rectangle
from generator.scene.typeset import Align, Style
from generator.text.locale import Phrase

#: In mm.
_SMALLEST_ROOM = (110.0, 150.0)
#: In mm: the band that bears the title, and the least height at which it becomes a picture.
_BAND, _LEAST_PICTURE = 17.0, 55.0
_BETWEEN_PANELS = 3.0

_Pages = Callable[[ShieldsEdition, Rect], list[list[Node]]]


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
        box = Rect(0, 0, page.width, text_height(edition, note, page.width))
        panels = [Panel(box.bottom - GAP, [edition.typesetter.fit(note, box, source="puzzle_answers_note")])]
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
    plain = replace(board, regions=tuple(region.replace(ZONE, OPEN) for region in board.regions))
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
    opening = [*_masthead(edition, head, subtitle), Group(first.nodes, at(0, body.y))]
    return [opening, *(panel.nodes for panel in others)]


def _masthead(edition: ShieldsEdition, box: Rect, subtitle: list[Phrase]) -> list[Node]:
    """The title on the night sky, over the besieged island if `box` is tall enough."""
    box = box.inset(FINE)
    frame, is_picture = rectangle(box, 3), box.height >= _LEAST_PICTURE
    if is_picture:
        words = box.inset(4).cut_top(0.24 * box.height)[0]
        shore = box.centre[0], box.y + 0.86 * box.height
        radius = min(0.43 * box.width, (shore[1] - words.bottom) / SIEGE_HEIGHT)
        art, badge = siege(box, shore, radius, words, edition.line_art), []
    else:
        inner = Rect.around(*box.centre, box.width - 6, min(box.height - 2.6, 1.4 * _BAND))
        emblem, words = inner.cut_side(0.8 * inner.height, 2.2, right=edition.rtl)
        art, badge = night_sky(box, edition.line_art, words), [icon_in(crest(), emblem)]
    below, title = words.cut_bottom(0.34 * words.height, 0.3)
    align: Align = "centre" if is_picture else "start"
    large = 2 * words.height
    return [
        Group(art, clip=frame),
        Shape(frame, None, NAVY, FINE),
        *badge,
        edition.write(edition.say("title"), title, Style(large, "display", ON_DARK), align, "ink", 9, True),
        edition.write(
            subtitle, below, Style(large / 3, colour=AMBER, leading=0.8), align, smallest=6, inline=True
        ),
    ]
