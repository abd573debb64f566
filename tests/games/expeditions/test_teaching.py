"""Page one is enough to start playing, and no part explains a rule that the design lacks."""

import re
from functools import cache

import pytest

from generator import validate
from generator.components.edition import Edition
from generator.components.rulebook.template import template_blocks
from generator.design.options import read_options
from generator.games.cities.parts.rulebook import book as cities_book
from generator.games.cities.parts.rulebook import first_turns_example
from generator.games.expeditions.suits import Card
from generator.games.rivals.parts.rulebook import book as rivals_book
from generator.read.markdown.model import Items
from generator.targets import read_design
from tests.proofs import shared_part, words_on

PARTS = {"cities": ("rules", "board", "score", "aid", "box"), "rivals": ("rules", "score", "aid", "box")}
BOOKS = {"cities": cities_book, "rivals": rivals_book}
NO_RIVALS_WAGERS = {"deck": {"wagers": 0}, "rules": {"starting_wagers": 0, "wagers_dealt": 0}}
WAGERS = r"wager|multipl|×\d|شرط|ضریب"
BONUS = r"bonus|\d\+|\bor more|پاداش|یا بیشتر"


def texts(game, part, lang="en", changes=None, **options):
    made = shared_part(game, part, lang, changes, **options)
    pages = getattr(made, "pages", None)
    faces = [page.face for page in pages] if pages else [made.pieces[0].front(), made.pieces[0].back()]
    return [" ".join(words_on(face).replace("\u0640", "").split()) for face in faces]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("game", "preset", "needed"),
    [
        ("cities", "house", ("house rules", "Rivals", "deal 8", "older player", "Drawing again", "loses 5")),
        ("cities", "classic", ("deal 8", "any discard pile", "take the discard", "last card", "less 20")),
        ("rivals", None, ("with auctions", "36 coins", "birthday", "cannot take", "Player 2", "footprints")),
    ],
)
def test_page_one_holds_setup_a_turn_the_end_and_the_first_turns(paper, game, preset, needed):
    first, second, *_ = texts(game, "rules", changes=preset and {"rules": {"preset": preset}}, paper=paper)
    assert [words for words in (*needed, "first turns of a game") if words not in first] == []
    assert "What you need" in second


@pytest.mark.parametrize("game", PARTS)
def test_the_persian_page_one_is_whole_and_no_step_begins_with_a_number(game):
    first, *_ = pages = texts(game, "rules", "fa", paper="letter")
    assert "نمونهٔ چند نوبت اول" in first and "اجزای بازی" in pages[1]
    edition = Edition(read_design({"game": game}, game), read_options(), "fa")
    book = BOOKS[game](edition)
    blocks = template_blocks(edition, book.facts, book.icons)
    steps = [
        item[0].words
        for block in blocks
        if isinstance(block, Items) and block.numbers
        for item in block.items
    ]
    assert len(steps) > 8 and all(step[0].text[0].isalpha() for step in steps)


def test_rivals_says_what_may_be_taken_before_how_to_bid():
    text = " ".join(texts("rivals", "rules"))
    assert text.index("cannot take") < text.index("Bid at least")
    assert text.index("Numbers never fall") < text.index("Raise or pass")


def test_the_first_turns_take_a_discard_only_where_the_rules_allow_it():
    for preset, taken in (("house", None), ("classic", Card("yellow", 3))):
        turns = first_turns_example(read_design({"game": "cities", "rules": {"preset": preset}}, "cities"))
        assert [(turn.seat, turn.taken) for turn in turns] == [(0, None), (1, None), (0, taken), (1, None)]


def test_a_suit_is_named_by_its_colour_only_while_it_has_that_colour():
    assert "the yellow 3" in texts("cities", "rules")[0]
    for changes, ink in (({"suits": {"yellow": {"color": "#e07020"}}}, "full"), (None, "mono")):
        text = " ".join(texts("cities", "rules", changes=changes, ink=ink))
        assert "yellow" not in text and "the Shahr-e Sukhteh 3" in text


@pytest.mark.sweep
@pytest.mark.parametrize("lang", ["en", "fa"])
@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("cities", {"deck": {"wagers": 0}}, WAGERS),
        ("cities", {"rules": {"bonus": 0}}, BONUS),
        ("cities", {"rules": {"bonus_cards": 13}}, BONUS),
        ("cities", {"rules": {"expedition_cost": 0}}, r"\bcost|− 0|less 0|هزینه|منهای"),
        ("cities", {"rules": {"hand_penalty": 0}}, r"penalty|in hand|جریمه"),
        ("cities", {"rules": {"rounds": 1}}, r"[Mm]atch|rounds|دورها|دور بعد"),
        ("rivals", NO_RIVALS_WAGERS, WAGERS),
        ("rivals", {"rules": {"bonus_cards": 14}}, BONUS),
        ("rivals", {"rules": {"piles": 1}}, r"runs out|next pile|دستهٔ بعد"),
    ],
    ids=str,
)
def test_no_part_explains_what_the_design_leaves_out(game, changes, words, lang):
    assert re.search(words, usual_kit(game, lang), re.IGNORECASE)
    assert re.findall(f".{{0,30}}(?:{words}).{{0,30}}", kit(game, lang, changes), re.IGNORECASE) == []


def kit(game, lang, changes=None):
    """Without the rulebook's last box, which tells of the published game and not of this one."""
    box = "How the classic game differs" if lang == "en" else "تفاوت با قوانین اصلی"
    return " ".join(" ".join(texts(game, part, lang, changes)).partition(box)[0] for part in PARTS[game])


usual_kit = cache(kit)


def test_a_game_of_one_suit_and_one_number_is_clean():
    rules = {"rounds": 1, "hand_size": 2, "expedition_cost": 0, "bonus": 0}
    suits = {key: {"enabled": False} for key in ("red", "green", "white", "yellow")}
    design = {"game": "cities", "deck": {"values": [5] * 10, "wagers": 0}, "rules": rules, "suits": suits}
    assert not validate(read_design(design, "bare"), lang="en", part=",".join(PARTS["cities"])).findings
