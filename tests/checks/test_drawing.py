"""Each check on ink, with its fault planted and with a near miss."""

import pytest

from generator.checks.drawing import inspect_drawing
from generator.checks.survey import Survey
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Area, Bitmap, Group, Picture, Role, Shape, Symbol, Use, node_bounds
from generator.scene.palette import INK, ON_DARK, Colour, Tone, field, mark
from generator.scene.paths import circle, line, rectangle
from generator.scene.typeset import Paragraph, Span, Style
from tests.plain_kit import edition

CARD, BOX = Rect(0, 0, 63, 88), Rect(10, 10, 40, 20)
SETTER = edition().typesetter


def text(words="Hello", box=BOX, size=10, colour=INK):
    return SETTER.fit([Paragraph([Span(words, Style(size, colour=colour))])], box, source=words)


INKED = node_bounds(text())


def codes(*nodes, ink="full"):
    return [fault.code for fault in inspect_drawing(Survey(nodes), ink, CARD)]


def icon(box):
    return Use(
        Symbol("icon", [Shape(rectangle(Rect(0, 0, 1, 1)), INK)]), at(box.x, box.y, box.width), Role.ICON
    )


def ground(colour):
    return Shape(rectangle(CARD), field(colour))


def beside(gap):
    return Rect(INKED.right + gap, INKED.y, 5, 5)


def moved(node, dx, dy=0):
    return Group([node], at(dx, dy))


def rule(width, scale=1.0):
    return Use(Symbol("rule", [Shape(line((10, 10), (20, 10)), stroke=INK, width=width)]), at(0, 0, scale))


def picture(pixels):
    return Picture(Bitmap("photo", b"", "image/png", (pixels, pixels)), Rect(0, 0, 25.4, 25.4))


CASES = {
    "too wide": ("text-overflow", lambda d: [text(box=BOX._replace(width=INKED.width - d))]),
    "too tall": ("text-overflow", lambda d: [text(box=BOX._replace(height=INKED.height - d))]),
    "small": ("text-too-small", lambda d: [text(size=6 - d)]),
    "scaled small": ("text-too-small", lambda d: [Group([text(size=12)], at(0, 0, 0.5 - d / 10))]),
    "small in a symbol": (
        "text-too-small",
        lambda d: [Use(Symbol("s", [text(size=12)]), at(0, 0, 0.5 - d / 10))],
    ),
    "glyph": ("missing-glyph", lambda d: [text("a 中" if d > 0 else "a × «پ\u200cژ» ۲")]),
    "text on text": ("overlap", lambda d: [text(), moved(text(), INKED.width - d)]),
    "text on icon": ("overlap", lambda d: [text(), icon(beside(-d))]),
    "text on writing": ("overlap", lambda d: [text(), Area("name", beside(-d), Role.WRITING)]),
    "text near the cut": ("outside-safe-area", lambda d: [moved(text(), 3 - INKED.x - d)]),
    "icon near the cut": ("outside-safe-area", lambda d: [icon(Rect(55 + d, 40, 5, 5))]),
    "grey on paper": ("low-contrast", lambda d: [text(colour=mark("#777777" if d > 0 else "#767676"))]),
    "large grey": ("low-contrast", lambda d: [text(size=18 - d, colour=mark("#949494"))]),
    "large and paler": (
        "low-contrast",
        lambda d: [text(size=18, colour=mark("#959595" if d > 0 else "#949494"))],
    ),
    "on art": (
        "low-contrast",
        lambda d: [Use(Symbol("art", [ground("#777777" if d > 0 else "#767676")])), text(colour=ON_DARK)],
    ),
    "off its clipped ground": (
        "low-contrast",
        lambda d: [
            Group([ground("#000000")], clip=circle(50 if d > 0 else 15, 12, 12)),
            text(colour=ON_DARK),
        ],
    ),
    "hairline": ("line-too-thin", lambda d: [rule(0.08 - d / 100)]),
    "scaled hairline": ("line-too-thin", lambda d: [rule(0.16, 0.5 - d / 10)]),
    "cell": ("cell-too-small", lambda d: [Area("cell", Rect(0, 0, 7 - d, 7), Role.CELL)]),
    "picture": ("low-resolution", lambda d: [picture(199 if d > 0 else 200)]),
}


@pytest.mark.parametrize("case", CASES)
def test_a_planted_fault_is_reported_and_a_near_miss_is_not(case):
    code, draw = CASES[case]
    assert codes(*draw(0.1)) == [code]
    assert codes(*draw(-0.001)) == []


def test_text_on_plain_art_is_layering_not_a_collision():
    assert codes(Shape(rectangle(BOX), field("#eeeeee")), text()) == []


def test_boxes_that_interlock_without_their_ink_meeting_do_not_overlap():
    paragraph = text("a long first line\nb", size=12)
    assert codes(paragraph, icon(Rect(25, paragraph.lines[1].ink.y, 3, 3))) == []


def test_contrast_is_judged_in_the_ink_that_is_printed():
    pale_on_dark = ground("#000000"), text(colour=mark("#ffff88"))
    assert [codes(*pale_on_dark, ink=ink) for ink in ("full", "low", "mono")] == [[], ["low-contrast"], []]


def test_a_fine_line_in_a_users_picture_names_the_picture_and_one_of_ours_does_not():
    stroke = Shape(line((10, 10), (20, 10)), stroke=Colour(Tone.PICTURE, (0, 0, 0)), width=0.5)
    logo = Use(Symbol("cafe.svg", [Group([stroke])]), at(0, 0, 0.1))
    (theirs,) = inspect_drawing(Survey([Use(Symbol("back", [logo]))]), "full")
    (ours,) = inspect_drawing(Survey([rule(0.05)]), "full")
    assert "cafe.svg" in str(theirs.message) and "cafe.svg" in theirs.message.render("fa")
    assert "larger card" in str(ours.message) and "larger card" not in str(theirs.message)
