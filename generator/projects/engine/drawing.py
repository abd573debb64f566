"""Draws a played game, and how often each cell is used, on the sheet that is printed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.options import Options
from generator.games.game import Game, ToldProof
from generator.geometry.plane import MM_PER_POINT, Point, Rect, at
from generator.messages import Message
from generator.projects.engine.adapter import ENGINE, SheetReplay
from generator.projects.engine.rules import Marks
from generator.projects.layouts.faces import Faces
from generator.projects.model import Project
from generator.projects.sheets import PrintedSheet, entry_of, sheets_of
from generator.read.fields import Field
from generator.scene.nodes import Group, Node, Shape
from generator.scene.pages import Face, Page
from generator.scene.palette import mark
from generator.scene.paths import polygon
from generator.scene.typeset import Style
from generator.text.locale import Phrase

_PENCIL, _HEAT = mark("#3d3d46"), mark("#c2341d")
#: In mm: the line under a drawn game.
_CAPTION = 9.0

_Cells = Mapping[tuple[str, str], Sequence[Point]]


def with_own_rules(game: Game[Project]) -> Game[Project]:
    return replace(game, engine=ENGINE, draw_replay=draw_replay, draw_heat=draw_heat, tell_proof=tell_proof)


def draw_replay(edition: Edition[Project], replay: SheetReplay) -> list[Face]:
    face, cells = _blank(edition, replay.sheet)
    (width, height), language = face.size, edition.locales[0].language
    said = Phrase((replay.reason or replay.summary).render(language.code), language)
    caption = edition.write([said], Rect(0, height, width, _CAPTION), Style(11, "bold"), "centre")
    marks = _pencilled(edition, face, cells, replay.steps[-1].marks)
    return [Face((width, height + _CAPTION), [*face.nodes, *marks, caption])]


def draw_heat(edition: Edition[Project], heat: Mapping[str, float], box: Rect) -> list[Node]:
    """On the first sheet. A cell's spot has the share of its area that the cell has of the games."""
    face, cells = _blank(edition, sheets_of(edition.design)[0])
    nodes = list(face.nodes)
    for (name, cell), corners in cells.items():
        if used := heat.get(f"{name}.{cell}"):
            (x, y), scale = _middle(corners), 0.9 * math.sqrt(used)
            spot = polygon((x + (a - x) * scale, y + (b - y) * scale) for a, b in corners)
            nodes.append(Shape(spot, _HEAT))
    scale = min(box.width / face.size[0], box.height / face.size[1])
    return [Group(nodes, at(box.centre[0] - face.size[0] * scale / 2, box.y, scale))]


def tell_proof(project: Project, record: Any, ui: str) -> ToldProof:
    replay = ENGINE.replay(Field(record), project)
    assert isinstance(replay, SheetReplay)
    edition, steps, rounds = Edition(project, Options(), ui), [], len(replay.steps) - 1
    face, cells = _blank(edition, replay.sheet)
    for index, step in enumerate(replay.steps):
        title = Message("proofs.round" if index else "proofs.setup", round=index, rounds=rounds)
        line = Message("own_rules.step", dice=step.dice, move=step.move, score=step.score)
        picture = Page(face.size, [*face.nodes, *_pencilled(edition, face, cells, step.marks)])
        lines = [line.render(ui)] if index else []
        steps.append({"title": title.render(ui), "picture": picture, "lines": lines})
    return ToldProof(steps)


def _blank(edition: Edition[Project], sheet: PrintedSheet) -> tuple[Face, _Cells]:
    piece, entry = entry_of(edition.design, sheet)
    assert entry.front, "a sheet has a layout"
    return Faces(edition, piece).face_with_cells(entry.front)


def _pencilled(edition: Edition[Project], face: Face, cells: _Cells, marks: Marks) -> list[Node]:
    """Each mark goes in its cell's writing box, or else in its middle."""
    nodes: list[Node] = []
    language, blanks = edition.locales[0].language, [rect for _, _, rect in Survey(face.nodes).blanks]
    for place, text in marks.items():
        if corners := cells.get(place):
            middle = _middle(corners)
            # The circle that fits in the cell touches the middle of each edge.
            side = 1.7 * math.dist(middle, _middle(corners[:2]))
            own = (box for box in blanks if math.dist(box.centre, middle) < side / 2 and box.height < side)
            box = next(own, Rect.around(*middle, side, side))
            words = edition.number(int(text)) if text.isdecimal() else [Phrase(text, language)]
            style = Style(min(0.55 * side, box.height) / MM_PER_POINT, "bold", _PENCIL)
            nodes.append(edition.write(words, box, style, "centre", smallest=2))
    return nodes


def _middle(corners: Sequence[Point]) -> Point:
    return sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners)
