"""The boxes, score pads, board and reference card of the two card games."""

import pytest

from generator import load_design, validate
from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.components.tuck_box import BoxArt, tuck_box
from generator.design.options import CARDS, read_options
from generator.errors import DoesNotFit
from generator.games.expeditions.suits import bundled_suits
from generator.geometry.box_net import CARD_THICKNESS, pack
from generator.scene.nodes import Role, Shape
from generator.scene.palette import rgb
from generator.scene.paths import polygon
from generator.targets import read_design
from tests.proofs import mean_colour, proof, shared_part, words_on

PARTS = {"cities": "board,score,aid,box", "rivals": "score,aid,box"}
SIX_SUITS = {"suits": {"purple": {"enabled": True}}}


def faces(part):
    if hasattr(part, "pages"):
        return [page.face for page in part.pages]
    return [part.pieces[0].front(), part.pieces[0].back()]


def words(*faces):
    return " ".join(map(words_on, faces)).replace("\u00a0", " ")


def faults(design, **options):
    report = validate(design, lang="en,fa,en+fa", **{"part": PARTS[design.game], **options})
    found = [(finding.code, str(finding.where), str(finding.message)) for finding in report.findings]
    return found + [str(note) for kit in report.kits for note in kit.notes if "no room" in str(note)]


@pytest.mark.parametrize("game", PARTS)
def test_the_smallest_cards_are_clean_in_line_art(game):
    assert faults(load_design(game), card="mini", ink="mono", paper="letter") == []


@pytest.mark.sweep
@pytest.mark.parametrize("game", PARTS)
@pytest.mark.parametrize("paper", ["a5", "a3", "legal"])
@pytest.mark.parametrize("card", ["mini", "tarot"])
def test_six_suits_are_clean_on_other_papers(game, paper, card):
    design = read_design({"game": game, **SIX_SUITS}, game)
    assert faults(design, card=card, paper=paper) == []
    assert faults(design, part="score", two_up=True) == []


@pytest.mark.parametrize(
    "changes",
    [
        {"deck": {"wagers": 0}, "rules": {"bonus": 0, "expedition_cost": 0, "rounds": 1}},
        {
            "deck": {"wagers": 9},
            "rules": {"wagers": "double", "bonus": 999, "hand_penalty": 999, "rounds": 9},
        },
    ],
)
def test_odd_rules_are_laid_out_cleanly(changes):
    design = read_design({"game": "cities", **changes}, "odd")
    assert faults(design, part="board,score,aid", card="mini", ink="mono") == []


@pytest.mark.parametrize("part", ["board", "score", "aid"])
def test_every_figure_comes_from_the_design(part):
    rules = {"expedition_cost": 17, "bonus": 31, "bonus_cards": 7, "wagers": "double"}
    printed = words(*faces(shared_part("cities", part, changes={"rules": rules})))
    assert all(figure in printed for figure in ("17", "31", "×8"))
    assert "20" not in printed and "×3" not in printed


@pytest.mark.parametrize(
    ("part", "house_only"),
    [("score", "in hand"), ("aid", "in your hand"), ("aid", "again"), ("board", "never")],
)
def test_a_house_rule_is_not_printed_under_classic(part, house_only):
    assert house_only in words(*faces(shared_part("cities", part)))
    assert house_only not in words(
        *faces(shared_part("cities", part, changes={"rules": {"preset": "classic"}}))
    )


@pytest.mark.parametrize(("rounds", "pages"), [(1, 1), (3, 1), (24, 6)])
def test_the_pad_holds_a_whole_match(rounds, pages):
    pad = faces(shared_part("cities", "score", changes={"rules": {"rounds": rounds}}))
    assert len(pad) == pages
    assert all(f"Round {number} " in words(*pad) for number in range(1, rounds + 1))
    assert words(*pad).count("Match total") == (rounds > 1)
    # For two players: a name a page, and a round's four steps a suit, subtotal, hand and score; the total.
    boxes = [box for face in pad for box in Survey(face.nodes).writing]
    assert len(boxes) == 2 * (pages + rounds * (4 * 5 + 3) + (rounds > 1))
    assert min(box.height for box in boxes) >= 4.5


def test_the_rivals_pad_has_four_players_and_its_own_bonus():
    (pad,) = faces(shared_part("rivals", "score", changes={"rules": {"bonus": 11, "bonus_cards": 5}}))
    assert len(Survey(pad.nodes).writing) == 4 * (1 + 3 * 5 + 3)
    assert "Add 11 for 5+ number cards" in words(pad)


@pytest.mark.parametrize("card", CARDS)
def test_the_board_has_each_suit_once_a_side_in_parts_of_one_height(card):
    board = shared_part("cities", "board", changes=SIX_SUITS, card=card, ink="mono")
    assert [page.name for page in board.pages] == ["board-1", "board-2"]
    assert len({face.size[1] for face in faces(board)}) == 1
    assert sum(face.size[0] for face in faces(board)) > 6 * CARDS[card][0]
    lettering = [entry for face in faces(board) for entry in Survey(face.nodes).lettering]
    for suit in ("blue", "yellow", "white", "green", "red", "purple"):
        assert sorted(t.a for text, t, _ in lettering if text.source == f"suits.{suit}.name") == [-1, 1]


def test_the_board_is_one_piece_where_the_paper_allows():
    assert len(shared_part("cities", "board", paper="a3", ink="mono").pages) == 1


def test_a_bilingual_reference_card_has_all_the_rules_in_each_language():
    aid = shared_part("cities", "aid", "en+fa", card="mini")
    front, back = map(words, faces(aid))
    assert len(aid.pieces) == 2
    assert all(phrase in front for phrase in ("Your turn", "Draw pile empty", "multiplier", "−5"))
    assert all(phrase in back for phrase in ("نوبت شما", "پایان دسته", "ضریب", "−۵"))


def test_a_reference_card_printed_on_one_side_becomes_two_cards():
    pieces = shared_part("rivals", "aid", layout="fronts", ink="mono").pieces
    assert [piece.name for piece in pieces] == ["aid"] * 4 + ["aid-reverse"] * 4
    assert "Your turn" in words(pieces[0].front()) and "Scoring" in words(pieces[-1].front())


def test_a_box_has_a_glue_tab_and_the_credit():
    (net,) = faces(shared_part("cities", "box"))
    assert all(phrase in words(net) for phrase in ("Glue", "Reiner Knizia.", "unofficial", "60 cards"))


def strokes(face, role, printed=True):
    shapes = [node for node in face.nodes if isinstance(node, Shape) and node.role is role]
    return [loop for shape in shapes if bool(shape.stroke) == printed for loop in shape.path.loops]


@pytest.mark.parametrize(("cards", "paper"), [(10, "a4"), (62, "letter"), (104, "a4"), (62, "a5")])
def test_every_fold_is_marked_at_both_ends_and_never_on_the_box(cards, paper):
    edition = Edition(load_design("cities"), read_options(paper=paper), "en")
    title = edition.say("title")
    pages = tuck_box(edition, cards, BoxArt(lambda _: [], "#123456", title, title)).pages
    nets = pack(CARDS["poker"], cards, 0, [edition.room(), edition.room(landscape=True)]).nets
    for page, net in zip(pages, nets, strict=True):
        dashed = (node for node in page.face.nodes if isinstance(node, Shape) and node.dash)
        guides = [loop for shape in dashed for loop in shape.path.loops]
        panels = [polygon(panel.outline) for panel in net.panels]
        assert not any(panel.contains(*end) for guide in guides for end in guide for panel in panels)
        assert len(strokes(page.face, Role.FOLD, printed=False)) == len(net.folds)
        for start, end in net.folds:
            along = int(start[0] == end[0])
            in_line = [
                one[along] for one, other in guides if one[1 - along] == other[1 - along] == start[1 - along]
            ]
            assert min(in_line) < start[along] and max(in_line) > end[along]


@pytest.mark.parametrize(("card", "stacks"), [("poker", 4), ("mini", 2)])
def test_the_rivals_box_is_deep_enough_for_its_cards_reference_cards_and_coins(card, stacks):
    (net,) = faces(shared_part("rivals", "box", card=card, ink="mono"))
    walls = sorted({one[0] for one, other in strokes(net, Role.FOLD, False) if one[0] == other[0]})
    assert walls[1] - walls[0] >= (91 + 4 + 36 / stacks) * CARD_THICKNESS + 1


@pytest.mark.parametrize(("key", "copies"), [("box_blurb", 120), ("box_designer", 8)])
def test_a_users_text_that_no_box_can_hold_is_an_error(key, copies):
    def codes(count):
        text = {"en": {key: "Travel far and dare all. " * count}}
        design = read_design({"game": "cities", "text": text}, "long")
        return {finding.code for finding in validate(design, lang="en", part="box", ink="mono").findings}

    assert codes(1) == set() and codes(copies) - {"left-out"} == {"text-omitted"}


def test_the_board_says_where_to_fold_and_no_slot_looks_like_a_card():
    for paper in ("a4", "a3"):
        first = faces(shared_part("cities", "board", paper=paper))[0]
        assert len(strokes(first, Role.FOLD)) == 1
    picture, middle = proof(first.nodes, first.size), round(first.size[1])
    blue = pytest.approx(rgb(bundled_suits()[0].color), abs=3)
    # Where a card has its picture the slot is plain, and where a card ends the lane runs on.
    assert mean_colour(picture.crop((12, middle - 18, 44, middle - 2))) == blue
    assert mean_colour(picture.crop((7, middle - 110, 9, middle + 110))) == blue


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rivals_box_for_tarot_cards_comes_in_halves(paper):
    box = shared_part("rivals", "box", card="tarot", paper=paper)
    assert [page.name for page in box.pages] == ["box-front", "box-back"]
    assert "91 cards" in words(*faces(box))


@pytest.mark.parametrize("part", ["board", "score", "box"])
def test_tiny_paper_is_refused(part):
    with pytest.raises(DoesNotFit):
        shared_part("cities", part, paper="60x80")
