from itertools import combinations

import pytest
from hypothesis import strategies as st

from generator.errors import DoesNotFit
from generator.geometry.paper import impose
from generator.geometry.plane import Rect
from tests.properties import for_examples

A4, LETTER, POKER = (210, 297), (215.9, 279.4), (63, 88)


def pages_of(grid, count):
    return [grid.page_slots(n, count, True) for n in range(grid.sheets(count) * grid.sides(True))]


def lengths(low, high):
    return st.integers(low * 20, high * 20).map(lambda n: n / 20)


def corners(slot):
    """Top left and top right, as the face is read."""
    points = slot.trim.corners()
    return points[2:] if slot.upside_down else points[:2]


def turn_paper(point, page, layout, flip, front):
    """Where a point of a back lies behind the front page, once the sheet is turned or folded."""
    (x, y), (width, height) = point, page
    if layout == "fold":
        sideways = (
            (front.x < width / 2) != (x < width / 2) and front.right < width / 2 and abs(y - front.y) < 1e-6
        )
    else:
        sideways = layout == "single" or (flip == "long") == (width <= height)
    return (width - x, y) if sideways else (x, height - y)


@for_examples(
    600,
    paper=st.tuples(lengths(90, 450), lengths(90, 450)),
    card=st.tuples(lengths(30, 130), lengths(30, 130)),
    count=st.integers(1, 70),
    margin=lengths(0, 15),
    bleed=lengths(0, 5),
    layout=st.sampled_from(["duplex", "fold", "fronts", "single"]),
    flip=st.sampled_from(["long", "short"]),
    offset=st.tuples(lengths(-3, 3), lengths(-3, 3)),
)
def test_every_card_is_placed_once_at_its_size_with_its_back_behind_it(
    paper, card, count, margin, bleed, layout, flip, offset
):
    try:
        grid = impose(paper, card, layout, margin, bleed, flip, offset)
    except DoesNotFit:
        # With room for two cards each way, a gutter and the offset, something must fit.
        assert min(paper) < 2 * (margin + max(card) + 2 * bleed + 3)
        return
    sides = pages_of(grid, count)
    assert all(side.slots for side in sides)
    assert layout == "single" or sorted(grid.page) == sorted(paper)
    placed = {
        kind: [(s.sheet, slot) for s in sides for slot in s.slots if slot.side == kind]
        for kind in ("front", "back")
    }
    assert [slot.piece for _, slot in placed["front"]] == list(range(count))
    assert [slot.piece for _, slot in placed["back"]] == ([] if layout == "fronts" else list(range(count)))
    limit = Rect(0, 0, *grid.page).inset(0 if layout == "single" else margin)
    for side in sides:
        boxes = [slot.trim.inset(-bleed) for slot in side.slots]
        assert all(slot.trim.size == pytest.approx(card) for slot in side.slots)
        assert max(box.excess(limit) for box in boxes) < 1e-5
        assert not any(a.inset(1e-5).overlap(b) for a, b in combinations(boxes, 2))
    dx, dy = offset if layout == "duplex" else (0, 0)
    if grid.page[0] > grid.page[1]:  # The paper's right is a wide page's top, and its foot the page's right.
        dx, dy = dy, -dx
    for (sheet, front), (its_sheet, back) in zip(placed["front"], placed["back"], strict=False):
        left, right = (
            turn_paper((x - dx, y - dy), grid.page, layout, flip, front.trim) for x, y in corners(back)
        )
        # Seen through the card, the back's top left corner is the front's top right one.
        assert sheet == its_sheet
        assert [*right, *left] == pytest.approx([n for corner in corners(front) for n in corner], abs=0.02)


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_nine_poker_cards_fit_an_upright_page(paper):
    grid = impose(paper, POKER)
    assert len(grid.fronts) == 9 and grid.page == paper


def test_the_page_is_turned_when_that_holds_more():
    grid = impose(A4, POKER, bleed=3)
    assert len(grid.fronts) == 8 and grid.page == (297, 210)


def test_an_exact_fit_loses_no_column():
    assert len(impose((3 * 63.1 + 12.7, 3 * 88.1 + 12.7), (63.1, 88.1)).fronts) == 9


@pytest.mark.parametrize(("count", "pages"), [(1, 2), (2, 2), (9, 2), (10, 4), (18, 4)])
def test_a_full_sheet_is_not_followed_by_a_blank_one(count, pages):
    assert len(pages_of(impose(A4, POKER), count)) == pages


def test_a_card_that_is_too_large_is_refused_rather_than_shrunk():
    with pytest.raises(DoesNotFit, match=r"200 × 290 mm does not fit the printable 197\.3 × 284\.3"):
        impose(A4, (200, 290))


def test_an_offset_moves_only_the_backs_while_there_is_room():
    plain, moved = (pages_of(impose(A4, POKER, back_offset=offset), 9) for offset in ((0, 0), (1.5, -2)))
    assert moved[0] == plain[0]
    assert [slot.trim for slot in moved[1].slots] == [slot.trim.moved(1.5, -2) for slot in plain[1].slots]


def test_letter_keeps_its_nine_cards_under_an_offset_by_moving_the_fronts():
    assert len(impose(LETTER, POKER, back_offset=(0, 2.5)).fronts) == 9
