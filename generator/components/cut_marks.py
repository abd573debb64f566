"""The marks that say where to cut, fold and glue, and their key."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count, groupby, islice, takewhile

from generator.components.edition import FINE, HAIRLINE, Edition
from generator.components.parts import SAFE
from generator.design.model import Design
from generator.geometry.box_net import Net
from generator.geometry.plane import Point, Rect, turned_into
from generator.scene.nodes import Group, Node, Role, Shape, ink_bounds
from generator.scene.palette import GRID, INK, PAPER, Colour
from generator.scene.paths import Path, joined, line, polygon, rectangle
from generator.scene.typeset import Style, fits

NOTE = Style(7.5, leading=0.85)
_FOLD_DASH = (1.0, 0.9)
#: A fold's guide is this long at most, and keeps this far from the net. It is traced in steps.
GUIDE_MM, _GUIDE_GAP_MM, _STEP_MM = 5.0, 0.7, 0.5
_GUIDE_STEPS = round(GUIDE_MM / _STEP_MM) + 1
_HATCH_STEP_MM = 2.5
_SAMPLE_MM = 9.0
_KEY_ROW_MM = 4.5


def cut_line(path: Path) -> Shape:
    return Shape(path, stroke=INK, width=FINE, role=Role.CUT)


def fold_line(path: Path, colour: Colour = INK, width: float = FINE) -> Shape:
    return Shape(path, stroke=colour, width=width, dash=_FOLD_DASH, role=Role.FOLD)


def fold_guides(net: Net, page: Rect) -> Shape:
    """Dashes just outside `net` at both ends of each line of folds, so that none stays on what is made."""
    outlines = [(panel.rect, polygon(panel.outline)) for panel in net.panels]

    def is_clear(x: float, y: float) -> bool:
        around = Rect.around(x, y, 2 * _GUIDE_GAP_MM, 2 * _GUIDE_GAP_MM)
        near = (outline for rect, outline in outlines if rect.overlap(around))
        return not any(outline.contains(*corner) for outline in near for corner in around.corners())

    def guide(start: Point, dx: int, dy: int) -> list[tuple[Point, Point]]:
        points = ((start[0] + dx * n * _STEP_MM, start[1] + dy * n * _STEP_MM) for n in count())
        on_page = takewhile(lambda point: Rect(*point, 0, 0).excess(page) <= 0, points)
        runs = (
            list(islice(run, _GUIDE_STEPS))
            for clear, run in groupby(on_page, lambda p: is_clear(*p))
            if clear
        )
        return next(([(run[0], run[-1])] for run in runs if len(run) >= _GUIDE_STEPS / 2), [])

    lines: defaultdict[tuple[int, int, float], list[Point]] = defaultdict(list)
    for start, end in net.folds:
        lines[(0, 1, start[0]) if start[0] == end[0] else (1, 0, start[1])] += [start, end]
    guides = [
        edge
        for (dx, dy, _), ends in lines.items()
        for edge in guide(min(ends), -dx, -dy) + guide(max(ends), dx, dy)
    ]
    return fold_line(segments(guides))._replace(role=Role.ART)  # The paper is not folded there.


def segments(edges: Iterable[tuple[Point, Point]]) -> Path:
    return joined(line(*edge) for edge in edges)


def glue_tab(edition: Edition[Design], outline: Path, rect: Rect, message: str, right: bool = False) -> Node:
    """An upright tab, hatched and labelled. Its cut edge is on the left, or else the `right`."""
    strip, _ = rect.cut_side(rect.width - SAFE - 0.2, right=not right)
    box = Rect(0, 0, strip.height, strip.width).inset(min(strip.height / 4, 2 * SAFE), 0.3)
    words = edition.say(message)
    both, first = (edition.write(some, box, NOTE, "centre", "ink", 6, True) for some in (words, words[:1]))
    label = both if fits(both) else first
    backing = (ink_bounds([label]) or box).inset(-1.5, -0.8)
    turned = Group([Shape(rectangle(backing), PAPER), label], turned_into(strip, 3))
    return Group([_hatching(outline, rect), turned])


def _hatching(outline: Path, rect: Rect) -> Node:
    steps = range(int((rect.height + rect.width) / _HATCH_STEP_MM) + 1)
    starts = (rect.y + step * _HATCH_STEP_MM for step in steps)
    strokes = segments(((rect.x, y), (rect.right, y - rect.width)) for y in starts)
    return Group([Shape(strokes, stroke=GRID, width=HAIRLINE)], clip=outline)


def key(edition: Edition[Design], box: Rect) -> list[Node]:
    """A sample of each mark beside its name, or nothing where `box` is too small."""
    if box.width < (3.6 if edition.bilingual else 2.4) * _SAMPLE_MM or box.height < 2.2 * _KEY_ROW_MM:
        return []
    box = Rect.around(*box.centre, min(box.width, 4.2 * _SAMPLE_MM), min(box.height, 3 * _KEY_ROW_MM))
    nodes: list[Node] = []
    for row, name in zip(box.rows(3, 0.2), ("cut", "fold", "glue"), strict=True):
        sample, words = row.cut_side(_SAMPLE_MM, 2, right=edition.rtl)
        stroke = line((sample.x, sample.centre[1]), (sample.right, sample.centre[1]))
        if name == "glue":
            patch = sample.inset(0, sample.height / 2 - 1.2)
            nodes += [_hatching(rectangle(patch), patch), Shape(rectangle(patch), None, GRID, HAIRLINE)]
        else:
            nodes.append((cut_line if name == "cut" else fold_line)(stroke)._replace(role=Role.ICON))
        nodes.append(edition.write(edition.say(f"assembly_{name}"), words, NOTE, smallest=6, inline=True))
    return nodes
