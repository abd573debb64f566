"""What can be picked on a page: every text, and boxes however they are turned, mirrored or stretched."""

import pytest

from generator.checks.survey import Survey
from generator.design.options import read_options
from generator.press.orders import orders_for
from generator.press.run import run
from generator.preview.editing.boxes import piece_data
from generator.preview.editing.draft import drafted, drafted_table
from generator.preview.editing.edits import Edit
from generator.preview.editing.texts import texts_of
from generator.preview.pages import SpotFinder
from generator.preview.workspace import Target
from generator.targets import game_named, load_design

TURNED = """\
game = "custom"
[[piece]]
name = "cards"
front = "face"
back = "face"
[layout.base]
tab = { at = [5, 5, 20, 60], rotate = 90, padding = 2, stroke = "red" }
Label = { inside = "tab", at = ["10%", 2, 30, 6], text = "Tab" }
[layout.face]
extends = "base"
pinned = { at = [30, 40, 20, 9], mirror = false, text = "Pin" }
twin = { like = "pinned", y = 60 }
"""


def pages_and_spots(design, **options):
    options, found = read_options(**options), []
    finder = SpotFinder(design, options)
    run(
        orders_for([design], options),
        options,
        on_page=lambda doc, page: found.append((page, finder.spots(doc, page))),
    )
    return found


def untraced(game, part, lang):
    """The lines with letters that no click would find a message for, and how many lines there are."""
    design, lost, count = load_design(game), [], 0
    texts = texts_of(design, {})
    for page, spots in pages_and_spots(design, part=part, lang=lang):
        rects = [spot["rect"] for spot in spots if spot["keys"][0] in texts]
        for text, transform, _ in Survey(page.drawing()).lettering:
            for line in (line for line in text.lines if line.ink and any(map(str.isalpha, line.content))):
                x, y = transform.rect(line.ink).centre
                count += 1
                if not any(
                    0 <= x - left <= width and 0 <= y - top <= height for left, top, width, height in rects
                ):
                    lost.append(line.content)
    return lost, count


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "lang"), [("shields", "en"), ("cities", "fa"), ("rivals", "en")])
def test_every_printed_line_leads_to_a_message(game, lang):
    found = [untraced(game, part, lang) for part in game_named(game).parts]
    assert [line for lost, _ in found for line in lost] == []
    assert sum(count for _, count in found) > 100


@pytest.mark.parametrize(
    "options",
    [{"lang": "en"}, {"lang": "fa", "layout": "fold"}, {"lang": "fa", "card": "tarot", "flip": "short"}],
)
def test_a_boxs_axes_say_how_a_move_on_the_page_changes_its_place(tmp_path, options):
    (path := tmp_path / "turned.toml").write_text(TURNED)
    target = Target(str(path), tmp_path)

    def boxes(edits):
        pages = pages_and_spots(drafted(target, edits), part="cards", **options)
        return [spot for _, spots in pages for spot in spots if spot.get("box") in ("label", "pinned")]

    before = boxes([])
    share = f"{100 * (before[0]['at'][0] + 3) / before[0]['within'][0]}%"
    moves = [
        Edit(("layout", "base", "label", "at"), [share, 3, 30, 6]),
        Edit(("layout", "face", "pinned", "at"), [33, 41, 20, 9]),
    ]
    assert len(before) == 4
    for old, new in zip(before, boxes(moves), strict=True):
        (a, b, c, d), dx, dy = old["axes"], *(new["rect"][n] - old["rect"][n] for n in (0, 1))
        assert [a * dx + c * dy, b * dx + d * dy] == pytest.approx([3, 1], abs=0.03)


def test_each_key_is_changed_where_it_takes_effect(tmp_path):
    (path := tmp_path / "turned.toml").write_text(TURNED)
    target = Target(str(path), tmp_path)
    boxes = piece_data(drafted(target, []), drafted_table(target, []), "cards", target, "en")["layouts"][
        "face"
    ]
    assert boxes["label"]["inherited"] and not boxes["pinned"]["inherited"]
    assert boxes["label"]["slots"]["x"]["key"] == ("layout", "base", "label", "at")
    x = boxes["twin"]["slots"]["x"]
    assert (x["key"], x["value"]) == (("layout", "face", "twin", "x"), 30)
