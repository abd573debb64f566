import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import strategies as st

from generator.design.options import CARDS, PAPERS
from generator.errors import DoesNotFit
from generator.geometry.box_net import box_for, halves, pack, whole_net
from generator.geometry.paper import page_room
from tests.properties import for_examples

WALLS = ("front", "back", "left", "right", "lid", "bottom")


def rooms(paper):
    return [page_room(PAPERS[paper], 6.35, landscape) for landscape in (False, True)]


def bent(point, hinge, side):
    """A point in space, turned a quarter about a line on the paper so that `side` of it goes down."""
    (x0, y0), (x1, y1) = hinge
    length = math.dist(*hinge)
    nx, ny = (y0 - y1) / length, (x1 - x0) / length
    if (side[0] - x0) * nx + (side[1] - y0) * ny < 0:
        nx, ny = -nx, -ny
    x, y, z = point
    out = (x - x0) * nx + (y - y0) * ny
    return x + (z - out) * nx, y + (z - out) * ny, -out


def folded(net, root):
    """Each panel's corners in space once every fold is bent square. `root` stays flat, from the origin."""
    panels = {panel.name: panel for panel in net.panels}
    folds = set(net.folds)
    edges = {name: folds.intersection(panel.edges) for name, panel in panels.items()}
    bends, waiting = {root: []}, [root]
    while waiting:
        parent = waiting.pop()
        for name, panel in panels.items():
            hinges = edges[name] & edges[parent]
            if hinges and name not in bends:
                bends[name] = [(hinges.pop(), panel.rect.centre), *bends[parent]]
                waiting.append(name)
    assert set(bends) == set(panels), "the net is in one piece"
    left, top, _, _ = panels[root].rect
    space = {}
    for name, panel in panels.items():
        points = [(x, y, 0) for x, y in panel.outline]
        for hinge, side in bends[name]:
            points = [bent(point, hinge, side) for point in points]
        space[name] = [(x - left, y - top, z) for x, y, z in points]
    return space


def assembled(nets):
    front = folded(nets[0], "front")
    if len(nets) == 1:
        return front
    # The back half is turned about, and its spine's outer edge laid against the front's free edge.
    width, depth = max(x for x, _, _ in front["front"]), min(z for _, _, z in front["left"])
    back = folded(nets[1], "back")
    return front | {name: [(width - x, y, depth - z) for x, y, z in points] for name, points in back.items()}


def extent(points):
    return [bound(axis) for axis in zip(*points, strict=True) for bound in (min, max)]


def check_closes_around(nets, card, thickness):
    space = assembled(nets)
    _, width, _, height, far, _ = extent(point for wall in WALLS for point in space[wall])
    expected = {
        "front": (0, width, 0, height, 0, 0),
        "back": (0, width, 0, height, far, far),
        "left": (0, 0, 0, height, far, 0),
        "right": (width, width, 0, height, far, 0),
        "lid": (0, width, 0, 0, far, 0),
        "bottom": (0, width, height, height, far, 0),
    }
    for wall, bounds in expected.items():
        assert extent(space[wall]) == pytest.approx(bounds, abs=1e-4), f"{wall} meets its neighbours"
    for name in set(space) - set(WALLS):
        wall = {"glue-front": "back", "glue-back": "front", "tuck-lid": "front", "tuck-bottom": "back"}.get(
            name, "lid" if name.endswith("top") else "bottom"
        )
        flap, bounds = extent(space[name]), expected[wall]
        assert all(bounds[n // 2 * 2] - 1e-4 <= flap[n] <= bounds[n // 2 * 2 + 1] + 1e-4 for n in range(6)), (
            name
        )
    for inside, deck in zip((width, height, -far), (*card, thickness), strict=True):
        assert 1 <= inside - deck <= 6


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize(("cards", "sleeve"), [(1, 0), (62, 0), (91, 0), (91, 0.1)])
def test_the_net_folds_into_one_closed_box_that_holds_the_deck(paper, card, cards, sleeve):
    packing = pack(CARDS[card], cards, sleeve, rooms(paper))
    assert packing.boxes == 1
    size = [side + (3 if sleeve else 0) for side in CARDS[card]]
    check_closes_around(packing.nets, size, cards * (0.3 + sleeve))


@for_examples(
    40, st.integers(20, 90), st.integers(20, 150), st.integers(1, 20_000), st.sampled_from([0, 0.08, 1])
)
def test_any_deck_gets_boxes_enough_whose_nets_fit_the_page(width, height, cards, sleeve):
    packing = pack((width, height), cards, sleeve, rooms("a4"))
    assert (packing.boxes - 1) * packing.cards_each < cards <= packing.boxes * packing.cards_each
    check_closes_around(packing.nets, (width, height), packing.cards_each * (0.3 + sleeve))
    for net in packing.nets:
        assert any(net.size[0] <= across and net.size[1] <= down for across, down in rooms("a4"))


@pytest.mark.parametrize("cards", [1, 60, 200])
def test_the_cut_is_one_closed_line_and_no_panels_overlap(cards):
    box = box_for(CARDS["poker"], cards, 0)
    for net in (whole_net(box), *halves(box)):
        assert set(Counter(end for edge in net.cuts for end in edge).values()) == {2}
        assert len(net.folds) == len(net.panels) - 1
        assert not any(a.rect.inset(0.01).overlap(b.rect) for a, b in combinations(net.panels, 2))


def test_a_net_is_turned_before_it_is_split():
    upright, turned, split = (
        pack(CARDS[card], cards, 0, rooms("a4")).nets
        for card, cards in (("poker", 60), ("poker", 91), ("tarot", 91))
    )
    assert [len(nets) for nets in (upright, turned, split)] == [1, 1, 2]
    assert upright[0].size[0] < rooms("a4")[0][0] < turned[0].size[0]


def test_a_card_too_large_for_any_box_is_refused():
    with pytest.raises(DoesNotFit, match="larger --paper"):
        pack((190, 270), 10, 0, rooms("a4"))
