import pytest

from generator.checks.pages import PageInspector
from generator.design.options import read_options
from generator.geometry.plane import Rect
from generator.scene.nodes import Shape
from generator.scene.palette import INK
from generator.scene.paths import rectangle
from tests.checks.test_drawing import text
from tests.plain_kit import plain_deck, plain_face


def codes(pages, **options):
    inspector = PageInspector(read_options(**options))
    return {fault.code for page in pages for fault, _ in inspector.inspect(page)}


def changed(page, index=0, **change):
    pieces = list(page.pieces)
    pieces[index] = pieces[index]._replace(**change)
    return page._replace(pieces=pieces)


@pytest.mark.parametrize("layout", ["duplex", "fold", "single"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("shift", "found"), [(0.03, {"backs-misaligned"}), (0.015, set())])
def test_a_back_may_miss_its_front_by_two_hundredths(layout, flip, shift, found):
    *others, last = plain_deck(1, layout=layout, flip=flip, back_offset="1,2").pages
    moved = changed(last, -1, trim=last.pieces[-1].trim.moved(0, shift))
    assert codes([*others, moved], flip=flip, back_offset="1,2") == found


def test_a_back_that_is_upside_down_or_imposed_for_the_other_flip_is_misaligned():
    front, back = plain_deck(1).pages
    assert codes([front, changed(back, quarters=2)]) == {"backs-misaligned"}
    assert codes([front, back], flip="short") == {"backs-misaligned"}


@pytest.mark.parametrize(
    ("corner", "stack", "found"),
    [("#000001", "deck", {"backs-differ"}), ("#000000", "deck", set()), ("#000001", "other", set())],
)
def test_only_cards_that_are_shuffled_together_need_one_back(corner, stack, found):
    front, back = plain_deck(2).pages
    back = changed(back, 0, face=plain_face((63, 88), "#ffffff", "#000000"), stack="deck")
    back = changed(back, 1, face=plain_face((63, 88), "#ffffff", corner), stack=stack)
    assert codes([front, back]) == found


@pytest.mark.parametrize(("shift", "found"), [(-0.1, {"overlap"}), (0, set())])
def test_pieces_may_touch_but_not_overlap(shift, found):
    (page,) = plain_deck(2, layout="fronts").pages
    assert codes([changed(page, 1, trim=page.pieces[1].trim.moved(shift, 0))]) == found


@pytest.mark.parametrize(("y", "found"), [(50, {"overlap"}), (110, set())])
def test_a_label_may_not_lie_on_a_piece(y, found):
    (page,) = plain_deck(1, layout="fronts").pages
    assert codes([page._replace(nodes=[text(box=Rect(20, y, 40, 8))])]) == found


@pytest.mark.parametrize(("x", "found"), [(6.3, {"outside-printable-area"}), (6.35, set())])
def test_ink_stays_inside_the_margin(x, found):
    (page,) = plain_deck(1, layout="fronts").pages
    assert codes([page._replace(nodes=[Shape(rectangle(Rect(x, 200, 5, 5)), INK)])]) == found
