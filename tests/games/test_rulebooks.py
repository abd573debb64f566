"""The rulebooks say what the design and the engine do."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import validate
from generator.checks.survey import Survey
from generator.components.rulebook.columns import Strip, break_columns, natural_height
from generator.games import GAMES
from generator.referee import score
from generator.targets import game_named, read_design
from tests.proofs import shared_part, words_on


def book(game, changes=None, **options):
    return " ".join(
        words_on(page.face) for page in shared_part(game, "rules", changes=changes, **options).pages
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", ["en", "fa"])
def test_a_book_has_two_to_four_pages_of_whole_sentences(game, lang):
    faces = [page.face for page in shared_part(game, "rules", lang).pages]
    text = " ".join(map(words_on, faces))
    assert 2 <= len(faces) <= 4 and len(text.split()) > 700
    assert not set("{}*|#") & set(text)
    assert ("unofficial edition" if lang == "en" else "نسخهٔ غیررسمی") in text


@pytest.mark.parametrize(
    ("game", "rule", "cards", "usual", "changed"),
    [
        (
            "cities",
            {"expedition_cost": 15},
            "w",
            ("expedition cost of 20", "come to 21 points", -40),
            ("expedition cost of 15", "come to 61 points", -30),
        ),
        (
            "rivals",
            {"bonus": 11},
            "2 2 3 3",
            ("bonus of 8", "come to 41 points", 12),
            ("bonus of 11", "come to 44 points", 15),
        ),
    ],
)
def test_a_changed_number_changes_the_rule_its_example_and_the_engine(game, rule, cards, usual, changed):
    for changes, (sentence, example, points), (other, _, _) in (
        ({}, usual, changed),
        ({"rules": rule}, changed, usual),
    ):
        text = book(game, changes)
        assert sentence in text and example in text and other not in text
        assert score(read_design({"game": game, **changes}, game), cards.split()).total == points


def test_the_shields_book_follows_the_board_and_its_rules():
    rules = {"mirror": False, "powers": ["none", "adjust", "extend", "recharge", "flip", "repair"]}
    usual, changed = book("shields"), book("shields", {"board": {"attack_boxes": 3}, "rules": rules})
    for gone, come in (
        ("4 boxes", "3 boxes"),
        ("and mirror it", "never mirror it"),
        ("Deflect", "has no power"),
    ):
        assert gone in usual and gone not in changed and come in changed and come not in usual
    assert "no city falls before play" in changed


def test_only_the_house_book_has_the_house_rules_and_ends_with_how_classic_differs():
    house, classic = book("cities"), book("cities", {"rules": {"preset": "classic"}})
    for words in ("start card", "Drawing again", "penalty of 5", "How the classic game differs"):
        assert words in house and words not in classic
    assert "Cards left in your hand count for nothing." in house[-50:]
    assert "top card of any discard pile" in classic


@pytest.mark.parametrize("preset", ["house", "classic"])
def test_what_the_book_says_of_the_published_game_follows_the_design(preset):
    rules = {"preset": preset, "expedition_cost": 13}
    costly = book("cities", {"rules": rules})
    assert "with the same cards" in costly and "Starting an expedition costs 20." in costly
    fewer = book("cities", {"rules": rules, "suits": {key: {"enabled": False} for key in ("red", "blue")}})
    assert "with the same cards" not in fewer and "other cards than the published game" in fewer


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"rounds": 1}, "as published"), ({"hand_size": 6}, "as this design changes them")],
)
def test_a_build_calls_only_the_published_rules_published(changes, said):
    design = read_design({"game": "cities", "rules": {"preset": "classic", **changes}}, "cities")
    (note,) = game_named("cities").notes(design)
    assert said in note.render("en")


def test_the_persian_book_knows_the_tutorials_words_and_a_retitled_one_drops_its_name():
    usual = book("cities", lang="fa")
    assert [usual.count(word) for word in ("رایوالز»", "اکسپدیشن", "شانس")] == [1, 1, 1]
    assert "لاست" not in book("cities", {"text": {"fa": {"title": "جادهٔ ابریشم"}}}, lang="fa")


@pytest.mark.parametrize("game", GAMES)
def test_a_book_has_its_cover_once_and_names_the_way_to_save_ink(game):
    text = book(game)
    assert text.count("unofficial edition") == 1 and "--ink" in text


def test_the_book_says_how_this_very_kit_is_printed():
    text = book("cities", paper="letter", layout="fold", card="tarot")
    assert "Letter paper" in text and "dash-and-dot line" in text and "70 × 120 mm" in text


def test_a_bilingual_file_is_the_two_books_each_on_sheets_of_its_own():
    english, persian, both = (
        [words_on(page.face) for page in shared_part("rivals", "rules", lang).pages]
        for lang in ("en", "fa", "en+fa")
    )
    assert both[: len(english)] == english and both[4:] == persian


def test_a_persian_book_starts_in_the_right_hand_column():
    for lang, heading, side in (("en", "Setting up", 0), ("fa", "آماده‌سازی", 1)):
        face = shared_part("cities", "rules", lang).pages[0].face
        (x,) = (
            transform.rect(line.ink).centre[0]
            for text, transform, _ in Survey(face.nodes).lettering
            for line in text.lines
            if line.content == heading
        )
        assert int(2 * x / face.size[0]) == side


@given(st.lists(st.tuples(st.floats(1, 90), st.floats(0, 5), st.floats(0, 50)), min_size=1, max_size=60))
def test_columns_keep_every_strip_in_order_and_none_overflows(sizes):
    strips = [Strip(height, gap, cost) for height, gap, cost in sizes]
    pages = break_columns(strips, 2, 120, 200)
    columns = [column for page in pages for column in page]
    assert (columns[0].start, columns[-1].stop) == (0, len(strips))
    assert all(one.stop == other.start for one, other in pairwise(columns))
    for page, height in zip(pages, [120, *[200] * len(strips)], strict=False):
        assert all(natural_height(strips[column.start : column.stop]) <= height + 1e-3 for column in page)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("cities", {"deck": {"wagers": 0}, "rules": {"expedition_cost": 0, "bonus": 0, "rounds": 1}}),
        ("cities", {"deck": {"wagers": 9, "values": [1, 50, 99]}, "rules": {"wagers": "double"}}),
        ("cities", {"suits": {"purple": {"enabled": True}}}),
        ("rivals", {"rules": {"piles": 1, "starting_wagers": 0, "wagers_dealt": 0, "bonus": 0}}),
        ("rivals", {"rules": {"piles": 7, "coins": 600}, "suits": {"purple": {"enabled": True}}}),
        ("shields", {"rules": {"powers": False, "prefilled": 1}, "board": {"attack_boxes": 8}}),
    ],
    ids=str,
)
def test_an_unusual_designs_book_is_clean(game, changes):
    report = validate(read_design({"game": game, **changes}, game), part="rules")
    assert [f"{finding.where}: {finding.message}" for finding in report.findings] == []


def test_the_book_offers_the_sixth_suit_but_not_one_that_the_design_removed():
    assert "Chogha Zanbil" in book("cities")
    assert "A longer journey" not in book("cities", {"suits": {"red": {"enabled": False}}})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"marks": "lines", "press_sheet": "sra3"}, ("cut along the lines", "SRA3 paper")),
        ({"cutter": "plain"}, ("cutting machine",)),
        ({"layout": "backs", "marks": "none"}, ("backs alone", "cut to measure")),
        ({"booklet": True, "paper": "139.7x215.9"}, ("Letter paper", "staple")),
    ],
    ids=str,
)
def test_the_book_says_how_to_cut_and_bind_under_each_option(options, words):
    text = " ".join(book("rivals", **options).split())
    assert [phrase for phrase in words if phrase not in text] == []
    assert ("mark to mark" in text) == ("booklet" in options)
