"""Games and statistics drawn on the real board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from generator.components.edition import SMALLEST_TYPE
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.engine.referee import ShieldsReplay
from generator.games.shields.parts.board import SMALLEST_HATCHED, Marks, board_in, heat_colour
from generator.games.shields.parts.island import track_cells
from generator.games.shields.parts.panels import ShieldsEdition
from generator.games.shields.parts.sheet import Played, sheet_faces
from generator.geometry.lattice import Triangle
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import MUTED, PAPER
from generator.scene.paths import circle, rectangle
from generator.scene.typeset import Style

_HEAT_STEPS = 5


def game_faces(edition: ShieldsEdition, replay: ShieldsReplay) -> list[Face]:
    """Each player's sheet as the game left it."""
    faces = []
    for seat, stages in enumerate(replay.sheets, 1):
        log = [stage.turn.jobs for stage in stages if stage.turn]
        name = edition.say("player", number=seat)
        played = Played(final_marks(stages), name, log, partial(round_numbers, edition, stages))
        faces += sheet_faces(edition, edition.room(), played)
    return faces


def final_marks(stages: Sequence[Snapshot]) -> Marks:
    """The last stage, with each round's shape outlined apart."""
    return replace(Marks.of(stages[-1]), shapes=[cells for _, cells in _drawn(stages)])


def round_numbers(
    edition: ShieldsEdition, stages: Sequence[Snapshot], side: float, on_hatching: bool = False
) -> list[Node]:
    """The number of the round that drew each shape, if possible on a triangle that bears no arrow."""
    country = edition.design.country
    covered = {cell.triangle for cell in track_cells(country)}
    style = Style(max(SMALLEST_TYPE, 0.3 * side / MM_PER_POINT), "bold")
    nodes: list[Node] = []
    for number, cells in _drawn(stages):
        triangles = [country.named[name].triangle for name in cells]
        middle = _middle(triangles, covered)
        box = Rect.around(*middle.centre(side), side, side)
        if on_hatching or middle in covered or side >= SMALLEST_HATCHED:
            nodes.append(Shape(circle(*box.centre, 0.72 * style.size * MM_PER_POINT), PAPER))
        nodes.append(edition.write(edition.number(number)[:1], box, style, "centre", "ink"))
    return nodes


def _middle(shape: Sequence[Triangle], covered: set[Triangle]) -> Triangle:
    return max(shape, key=lambda t: (t not in covered, sum(other in shape for other in t.neighbours())))


def _drawn(stages: Sequence[Snapshot]) -> list[tuple[int, tuple[str, ...]]]:
    turns = [(stage.round, stage.turn) for stage in stages if stage.turn]
    return [(number, cells) for number, turn in turns for cells in (turn.cells, turn.extra_cells) if cells]


def heat_map(edition: ShieldsEdition, heat: Mapping[str, float], box: Rect) -> list[Node]:
    """How often each triangle was hatched, with a scale below."""
    scale, field = box.cut_bottom(8, 2)
    nodes = [board_in(edition, field, Marks(heat=heat))]
    strip = Rect.around(*scale.centre, min(scale.width, 70), scale.height)
    for step, cell in enumerate(strip.columns(_HEAT_STEPS, 0.8, edition.rtl)):
        share = step / (_HEAT_STEPS - 1)
        swatch, label = cell.cut_top(3.5, 0.5)
        nodes.append(Shape(rectangle(swatch), heat_colour(share), MUTED, 0.12))
        nodes.append(
            edition.write(edition.say("percent", number=round(100 * share)), label, Style(7), "centre")
        )
    return nodes
