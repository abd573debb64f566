"""The sheet of Raise the Shields, and the direction card."""

import pytest

from generator import validate
from generator.checks.survey import Survey
from generator.targets import read_design
from tests.proofs import proof, share_that_differs, shared_part, words_on

LAKES = {"board": {"region": "P.........P\n...zzz...\nX.zCz..\n..C..\n...\nG"}}


def faces(lang="en", changes=None, **options):
    return [page.face for page in shared_part("shields", "sheet", lang, changes, **options).pages]


def test_one_page_has_the_board_the_powers_the_round_and_a_log_of_24_rounds():
    (face,) = faces()
    words = words_on(face)
    assert all(name in words for name in ("Deflect", "Tune", "Extend", "Recharge", "Flip", "Repair"))
    assert all(step in words for step in ("Roll.", "Draw.", "Attack."))
    # The name, the log, and for each region four boxes, a shield and a pillar.
    assert len(Survey(face.nodes).writing) == 1 + 24 * 3 + 6 * (4 + 1 + 1)


@pytest.mark.parametrize("boxes", range(1, 9))
def test_the_sheet_prints_as_many_attack_boxes_as_the_engine_plays_with(boxes):
    (face,) = faces(changes={"board": {"attack_boxes": boxes}})
    assert len(Survey(face.nodes).writing) == 1 + 24 * 3 + 6 * (boxes + 2)


@pytest.mark.parametrize(("lang", "least"), [("en", 11), ("fa", 11), ("en+fa", 9)])
def test_triangles_are_large_enough_to_hatch(lang, least):
    (face,) = faces(lang)
    ((side, _),) = Survey(face.nodes).cells
    assert side >= least


def test_the_persian_board_is_not_mirrored_and_leaves_the_log_under_a_right_hand():
    boards, centres = [], []
    for lang in ("en", "fa"):
        (face,) = faces(lang, LAKES)
        ((side, cell),) = Survey(face.nodes).cells
        (x, y), reach = cell.centre, 4.5 * side
        corners = [4 * mm for mm in (x - reach, y - reach, x + reach, y + reach)]
        boards.append(proof(face.nodes, face.size, per_mm=4).resize((60, 60), box=corners))
        centres.append(x - face.size[0] / 2)
    assert centres[0] == pytest.approx(centres[1]) and centres[0] < -10
    assert share_that_differs(*boards, by=20) < 0.01


def test_what_does_not_fit_a_small_sheet_goes_on_its_back():
    front, back = faces(paper="a5")
    assert Survey(front.nodes).cells and "Region Shape Attack" in words_on(back)


def test_the_sheet_explains_terrain_only_where_there_is_some():
    assert "Mountains" in words_on(faces(changes=LAKES)[0]) and "Mountains" not in words_on(faces()[0])


def test_the_direction_card_has_a_side_for_each_way():
    (card,) = shared_part("shields", "direction").pieces
    assert "Attack left" in words_on(card.front()) and "Attack right" in words_on(card.back())


@pytest.mark.parametrize("options", [{"paper": "a5"}, {"paper": "letter", "two_up": True}], ids=str)
def test_a_small_bilingual_sheet_has_room_for_everything(options):
    assert validate("shields", part="sheet", lang="en+fa", **options).findings == []


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_every_box_has_room_for_a_pencil_on_half_a_letter_page(lang):
    (kit,) = validate("shields", part="sheet", lang=lang, paper="letter", two_up=True).kits
    assert not kit.findings and not kit.notes


@pytest.mark.parametrize("boxes", [4, 5])
def test_an_invented_board_has_room_for_a_pencil_on_a5_even_in_two_languages(boxes):
    board = {**LAKES["board"], "level": "easy", "attack_boxes": boxes}
    design = read_design({"game": "shields", "board": board}, "invented")
    assert validate(design, part="sheet", lang="en+fa", paper="a5").findings == []


def test_a_larger_board_has_a_longer_log():
    rows = ["P" + "." * 13 + "P", *("." * n for n in (13, 11, 9, 7)), "..C..", "...", "G"]
    words = " ".join(map(words_on, faces(changes={"board": {"region": "\n".join(rows)}}))).split()
    assert "36" in words and "37" not in words
