"""The strip of numbered pictures in which a rulebook's first page shows a game begin. Lengths are in mm."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from generator.components.edition import HAIRLINE
from generator.components.rulebook.paragraphs import placed
from generator.components.rulebook.sketch import Sketch, step_badge
from generator.geometry.plane import Rect
from generator.scene.nodes import Shape
from generator.scene.palette import PAPER, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Style, height_of
from generator.text.locale import Phrase

#: The name of the figure.
FIRST_TURNS = "first-turns"
#: The size of a card in a picture.
CARD = (12.6, 17.6)
_NARROWEST_PANEL, _GAP, _PADDING = 32.0, 1.8, 1.8
_HEAD, _PICTURE, _NARROWEST_WORDS = 4.6, 23.0, 21.0
#: In points.
_WORDS = 8.5


class Panel(NamedTuple):
    player: list[Phrase]
    #: Draws what the player does, in a box.
    picture: Callable[[Rect], None]
    sentences: Sequence[Phrase]


def first_turns(sketch: Sketch[Any], panels: Sequence[Panel]) -> None:
    """In one row across a page, or two abreast in a column."""
    edition, theme = sketch.edition, sketch.theme
    across = len(panels) if sketch.width >= len(panels) * (_NARROWEST_PANEL + _GAP) else 2
    style, y = Style(_WORDS, colour=mark(theme.dark), leading=0.88), 0.0
    for first in range(0, len(panels), across):
        row = panels[first : first + across]
        boxes = Rect(0, y, sketch.width, 0).columns(across, _GAP)
        measure = boxes[0].width - 2 * _PADDING
        # A broad panel has its words beside its picture, which makes it lower.
        beside = measure >= _NARROWEST_PANEL + _NARROWEST_WORDS
        measure -= _NARROWEST_PANEL * beside
        texts = [edition.typesetter.lines(edition.paragraphs(one.sentences, style), measure) for one in row]
        depth = max(map(height_of, texts))
        height = _HEAD + 2 * _PADDING + (max(_PICTURE, depth) if beside else _PICTURE + _PADDING + depth)
        for number, (panel, lines, box) in enumerate(zip(row, texts, boxes, strict=False), first + 1):
            frame = box._replace(height=height)
            sketch.nodes.append(Shape(rectangle(sketch.box(frame), 1.2), PAPER, mark(theme.dark), HAIRLINE))
            head, rest = frame.inset(_PADDING, 1.2).cut_top(_HEAD, 1.2)
            badge, name = head.cut_side(_HEAD, 1.4)
            sketch.nodes += step_badge(edition, theme, number, sketch.point(*badge.centre), 0.46 * _HEAD)
            sketch.label(panel.player, name, "start", style=sketch.bold(9))
            picture, words = rest.cut_side(_NARROWEST_PANEL - 1, 1) if beside else rest.cut_top(_PICTURE, 1.2)
            panel.picture(picture._replace(height=_PICTURE))
            sketch.nodes.append(placed(lines, sketch.box(words)._replace(height=height_of(lines))))
        y += height + _GAP
