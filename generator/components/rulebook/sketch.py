"""A rulebook's figures: those that a game sketches, and a user's pictures and pieces. Lengths are in mm."""

import math
from collections.abc import Callable
from functools import cache, cached_property
from typing import Generic

from generator.checks.drawing import LEAST_DPI
from generator.components.edition import FINE, FIRM, SMALLEST_TYPE, D, Edition
from generator.components.miniatures import miniature
from generator.components.pictures import picture_in
from generator.components.rulebook.theme import Theme
from generator.design.model import Design
from generator.geometry.plane import MM_PER_INCH, Point, Rect, Size, at
from generator.read.pictures import PictureFile
from generator.scene.nodes import Group, Node, Role, Shape, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import ON_DARK, PAPER, field, mark
from generator.scene.paths import circle, line, polygon, trace
from generator.scene.typeset import Align, Style, VAlign
from generator.text.locale import Phrase

#: In points.
LABEL_TYPE = 8.0
#: The room for one line of a label, in mm.
LABEL_LINE = 4.4
_ALLOWED, _FORBIDDEN = "#23784a", "#bf2f24"
_TICK = trace("M -0.48 0.02 L -0.14 0.38 L 0.48 -0.34")
_CROSS = trace("M -0.38 -0.38 L 0.38 0.38 M 0.38 -0.38 L -0.38 0.38")
_ARROWHEAD = polygon([(0, 0), (-2.0, -1.0), (-2.0, 1.0)])
_VERDICT_RADIUS = 2.4
#: A drawing has the size that a browser gives it, but at least this on its longer side.
_SCREEN_DPI, _SMALLEST_DRAWING = 96, 24.0


class Sketch(Generic[D]):
    """Labels, arrows and marks, laid out from the top left corner and mirrored for Persian."""

    def __init__(self, edition: Edition[D], theme: Theme, width: float) -> None:
        self.edition, self.theme, self.width = edition, theme, width
        self.nodes: list[Node] = []

    @cached_property
    def height(self) -> float:
        """Of the finished figure."""
        return (ink_bounds(self.nodes) or Rect(0, 0, 0, 0)).bottom

    def box(self, rect: Rect) -> Rect:
        """Where `rect` lies on the page."""
        return rect.mirrored(Rect(0, 0, self.width, 0)) if self.edition.rtl else rect

    def point(self, x: float, y: float) -> Point:
        return self.width - x if self.edition.rtl else x, y

    def row(self, count: int, width: float, gap: float, y: float, height: float) -> list[Rect]:
        """`count` boxes side by side, centred."""
        span = count * (width + gap) - gap
        return Rect((self.width - span) / 2, y, span, height).columns(count, gap)

    def put(self, node: Node, rect: Rect) -> None:
        """A drawing that fills (0, 0) to the size of `rect`. It is moved, never mirrored."""
        self.nodes.append(Group([node], at(*self.box(rect)[:2])))

    def label(
        self,
        phrases: list[Phrase],
        rect: Rect,
        align: Align = "centre",
        valign: VAlign = "middle",
        style: Style | None = None,
    ) -> None:
        style = style or Style(LABEL_TYPE, colour=mark(self.theme.dark), leading=0.85)
        self.nodes.append(self.edition.write(phrases, self.box(rect), style, align, valign, SMALLEST_TYPE))

    def bold(self, size: float = LABEL_TYPE) -> Style:
        return Style(size, "bold", mark(self.theme.dark), leading=0.85)

    def verdict(self, allowed: bool, x: float, y: float) -> None:
        """A tick or a cross."""
        colour = _ALLOWED if allowed else _FORBIDDEN
        line_art = self.edition.line_art
        nodes = [
            Shape(
                circle(0, 0, 1), field(colour), mark(colour) if line_art else PAPER, FIRM / _VERDICT_RADIUS
            ),
            Shape(_TICK if allowed else _CROSS, None, mark(colour) if line_art else ON_DARK, 0.26),
        ]
        self.nodes.append(Group(nodes, at(*self.point(x, y), _VERDICT_RADIUS), role=Role.ICON))

    def arrow(self, start: Point, end: Point) -> None:
        (x0, y0), (x1, y1) = self.point(*start), self.point(*end)
        colour, head = mark(self.theme.accent), at(x1, y1, turn=math.degrees(math.atan2(y1 - y0, x1 - x0)))
        self.nodes += [
            Shape(line((x0, y0), head.point(-1.5, 0)), None, colour, FIRM),
            Shape(_ARROWHEAD.transformed(head), colour),
        ]

    def rule(self, y: float, width: float = FINE) -> None:
        self.nodes.append(Shape(line((0, y), (self.width, y)), None, mark(self.theme.dark), width))


def step_badge(edition: Edition[D], theme: Theme, number: int, centre: Point, radius: float) -> list[Node]:
    """A numbered disc, the same in a list and on the figure that the list explains."""
    disc = edition.panel(circle(*centre, radius), field(theme.accent), mark(theme.accent))
    style = Style(max(SMALLEST_TYPE, radius * 3.7), "bold", ON_DARK)
    box = Rect.around(*centre, 1.7 * radius, 1.7 * radius)
    return [disc, edition.write(edition.number(number), box, style, "centre", "ink")]


class Illustrator:
    """Draws a user's pictures and pieces at the sizes that a rulebook shows them."""

    def __init__(self, edition: Edition[Design], piece: Callable[[str], Face] | None = None) -> None:
        """`piece` draws the piece of a name."""
        self._edition, self._piece = edition, piece and cache(piece)
        self.drawn = cache(self._drawn)

    def _drawn(self, subject: PictureFile | str, most: Size) -> Face:
        """No larger than `most`, nor than a piece's true size, or than a picture stays sharp."""
        if isinstance(subject, str):
            assert self._piece, "Reading refuses the name of a piece in a game that has none."
            face = self._piece(subject)
            return miniature(face, min(1.0, most[0] / face.size[0], most[1] / face.size[1]))
        sharp = MM_PER_INCH / (_SCREEN_DPI if subject.is_svg else LEAST_DPI)
        sharp = max(sharp, _SMALLEST_DRAWING / max(subject.size) * subject.is_svg)
        width, height = (side * sharp for side in subject.size)
        scale = min(1.0, most[0] / width, most[1] / height)
        box = Rect(0, 0, width * scale, height * scale)
        return Face(box.size, [picture_in(self._edition, subject, box, "contain")])
