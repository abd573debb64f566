import pytest

from generator.checks.drawing import inspect_drawing
from generator.checks.pages import PageInspector
from generator.checks.survey import Survey
from generator.components.parts import SheetPage, Sheets
from generator.design.options import Options
from generator.geometry.plane import Rect, at
from generator.press.plan import document_of
from generator.scene.nodes import Area, Group, Role, Shape, Symbol, Use, ink_bounds
from generator.scene.pages import Face
from generator.scene.palette import INK, field, on_field
from generator.scene.paths import line, rectangle
from generator.scene.separation import profile_of
from generator.scene.typeset import Paragraph, Span, Style
from tests.plain_kit import edition

SETTER = edition().typesetter


def words(box, colour=INK):
    return SETTER.fit([Paragraph([Span("Harbour", Style(9, colour=colour))])], box, source="name")


def found(*nodes, cmyk=False):
    profile = profile_of(Options(cmyk=cmyk))
    return [(fault.code, fault.is_note) for fault in inspect_drawing(Survey(nodes), "full", profile=profile)]


@pytest.mark.parametrize("turn", [0, 60])
@pytest.mark.parametrize(("side", "scale", "fails"), [(3.4, 1, True), (3.5, 1, False), (6, 0.5, True)])
def test_a_box_needs_room_for_a_pencil_however_it_is_turned(side, scale, fails, turn):
    box = Group([Area("box", Rect(0, 0, 20, side), Role.WRITING)], at(0, 0, scale, turn))
    assert found(box) == [("writing-area-too-small", False)] * fails


@pytest.mark.parametrize("role", [Role.FOLD, Role.CUT])
@pytest.mark.parametrize(("past", "fails"), [(-0.2, True), (0.2, False)])
def test_text_stays_off_folds_and_inner_cuts_even_unseen_ones(role, past, fails):
    text = words(Rect(10, 10, 40, 8))
    x = ink_bounds([text]).right + past
    crease = Use(Symbol("net", [Shape(line((0, 0), (0, 30)), role=role)]), at(x, 0))
    assert found(text, crease) == [("text-on-fold", False)] * fails


def test_contrast_is_that_of_the_inks_that_print():
    """Small text of a middling colour prints in black alone, which is lost on a dark ground."""
    nodes = (
        Shape(rectangle(Rect(0, 0, 60, 30)), field("#000000")),
        words(Rect(5, 5, 40, 8), on_field("#808080")),
    )
    assert (found(*nodes), found(*nodes, cmyk=True)) == ([], [("low-contrast", False)])


def on_sheets(own, pages, spoil=lambda page: page):
    document, inspector = document_of(own, Sheets(pages, True, True)), PageInspector(own.options)
    return {fault.code for page in document.pages for fault, _ in inspector.inspect(spoil(page))}


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("two_up", [False, True])
def test_the_back_of_a_plain_sheet_is_held_against_its_front(flip, two_up):
    own = edition(flip=flip, two_up=two_up)
    pages = [SheetPage(Face(own.handout_room(), [words(Rect(20, 20, 40, 8))]), labelled=False)] * 2
    assert on_sheets(own, pages) == set()
    assert "backs-misaligned" in on_sheets(own, pages, lambda page: page.moved(0.1, 0.1))


@pytest.mark.parametrize(("past", "fails"), [(2.5, True), (1.5, False)])
def test_text_keeps_clear_of_the_cut_between_two_sheets(past, fails):
    own = edition(two_up=True, margin=15)
    text = words(Rect(0, 20, 40, 8))
    size = own.handout_room()
    face = Face(size, [Group([text], at(size[0] + past - ink_bounds([text]).right, 0))])
    assert ("outside-safe-area" in on_sheets(own, [SheetPage(face)])) == fails
