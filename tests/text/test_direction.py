"""A paragraph's direction follows its language, wherever a user's words are set."""

import pytest

from generator.checks.survey import Survey
from generator.text.bidi import runs_rtl
from tests.projects.layouts.making import PIECE, project, stack

PERSIAN = "HP شما کم نمی‌شود"
ENGLISH = "سلام is how they say hello"


@pytest.mark.parametrize(
    ("text", "in_english", "in_persian"),
    [
        ("HP شما تا پایان نوبت کم نمی‌شود.", True, True),
        ("d6 بریزید", False, True),
        ("Fire Elemental Lord را بکش", False, True),
        ("کارت Fire را بکش", True, True),
        ("The Lord of the Rings چیست؟", False, True),
        ("Draw two cards!", False, False),
        ("Say سلام now", False, False),
        ("Say «سلام دوست من عزیز»", False, False),
        ("«Draw two more cards» بگو", True, True),
        ("«سلام»", True, True),
        (ENGLISH, False, False),
        ("2 + 3", False, False),
        ("2, 3", False, True),
        ("۲ → ۳", False, False),
        ("۲ ← ۳", False, True),
        ("۱- ۱۲۸۵", False, True),
        ("\ufffc ۲/۵ \ufffc", False, False),
        ("طلا → نقره", True, True),
        ("\u200fd6 + d8", True, True),
        ("\u2066Lost Cities\u2069", False, True),
    ],
)
def test_only_words_that_are_plainly_another_languages_turn_a_paragraph(text, in_english, in_persian):
    assert (runs_rtl(text, False), runs_rtl(text, True)) == (in_english, in_persian)


def readings(faces, word):
    """Each line that has `word`, as its words stand from left to right."""
    lines = (line for face in faces for text, _, _ in Survey(face.nodes).lettering for line in text.lines)
    return [[one.word.text for one in line.words if one.word.ink] for line in lines if word in line.content]


def fronts(path, lang):
    return [piece.front() for piece in stack(path, lang).pieces]


@pytest.mark.parametrize("lang", ["en", "fa"])
@pytest.mark.parametrize("is_bare", [True, False], ids=["list", "layout"])
def test_a_persian_decks_cards_run_from_the_right_in_every_edition(tmp_path, lang, is_bare):
    boxes = (
        'a = { at = [5, 5, 50, 9], text = "{{ name }}" }\nb = { at = [5, 20, 50, 40], text = "{{ text }}" }'
    )
    path = project(tmp_path, boxes, f"name,text\nd6 بریزید,{PERSIAN}\nسپر,یک کارت بردار")
    faces = fronts(tmp_path / "cards.csv" if is_bare else path, lang)
    assert readings(faces, "HP") == [PERSIAN.split()[::-1]]
    assert readings(faces, "d6") == [["بریزید", "d6"]]


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_an_english_deck_may_open_with_a_persian_word(tmp_path, lang):
    (tmp_path / "deck.csv").write_text(f"text\n{ENGLISH}", "utf-8")
    assert readings(fronts(tmp_path / "deck.csv", lang), "سلام")[0][:2] == ["سلام", "is"]


def test_two_languages_on_one_card_each_run_their_own_way(tmp_path):
    (tmp_path / "deck.csv").write_text("text_en,text_fa\nسلام friend,d6 بریزید", "utf-8")
    faces = fronts(tmp_path / "deck.csv", "en+fa")
    assert (readings(faces, "سلام"), readings(faces, "d6")) == ([["سلام", "friend"]], [["بریزید", "d6"]])


@pytest.mark.parametrize("markdown", ["{}", "# A\n## {}", "- {}", "|ج|\n|-|\n|{}|", "```\n{}\n```", "> {}"])
def test_so_does_a_rulebook(tmp_path, markdown):
    (tmp_path / "rules.md").write_text(markdown.format(PERSIAN), "utf-8")
    path = project(tmp_path, 'a.text = "x"\n[rulebook]\nfile = "rules.md"')
    faces = [page.face for page in stack(path, "fa", "rules").pages]
    assert readings(faces, "HP") == [PERSIAN.split()[::-1]]


@pytest.mark.parametrize(
    ("title", "lang", "first"),
    [("HP ما و تو و من", "en", "من"), ("HP من", "fa", "من"), ("HP up!", "fa", "HP")],
)
def test_so_do_a_boxs_titles(tmp_path, title, lang, first):
    path = project(
        tmp_path, 'a.text = "x"', piece=f'{PIECE}\ntitle = "{title}"', top=f'text.fa.title = "{title}"'
    )
    found = readings([page.face for page in stack(path, lang, "cards-box").pages], title)
    assert len(found) > 1 and all(line[0] == first for line in found)


def test_a_die_stays_whole_after_a_persian_word(tmp_path):
    (tmp_path / "deck.csv").write_text("text\nd4 یا 3d6", "utf-8")
    assert readings(fronts(tmp_path / "deck.csv", "fa"), "d4") == [["d4", "یا", "3d6"]]


@pytest.mark.parametrize("number", ["+۱۰٪", "-۲٫۵٪", "+10%", "+۲$", "-۵°"])
def test_a_signed_number_keeps_its_unit_after_a_persian_word(tmp_path, number):
    (tmp_path / "deck.csv").write_text(f"text\nقدرت {number} دارد", "utf-8")
    ((last, *parts, first),) = readings(fronts(tmp_path / "deck.csv", "fa"), "قدرت")
    assert [first, "".join(parts), last] == ["قدرت", number, "دارد"]


@pytest.mark.parametrize("formula", ["+X/+1", "+1/+X", "1-2d6", "-1d6", "2d6+1", "3×X", "C++", "F#", "O-"])
def test_a_formula_with_a_latin_letter_stays_whole_in_a_persian_sentence(tmp_path, formula):
    (tmp_path / "deck.csv").write_text(f"text\nاین کارت {formula} می‌گیرد", "utf-8")
    ((last, *parts, second, first),) = readings(fronts(tmp_path / "deck.csv", "fa"), "کارت")
    assert [first, second, "".join(parts), last] == ["این", "کارت", formula, "می‌گیرد"]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("آسیب 1.5x", "1.5x آسیب"),
        ("آسیب 1,000XP", "1,000XP آسیب"),
        ("+۲ HP، +۱ MP بگیر", "بگیر MP +۱ ، HP +۲"),
        ("+۲ HP و +۱ MP", "MP +۱ و HP +۲"),
        ("۲ {coin}: ۱ {sun}", "۱ : ۲"),
        ("۱-۳: {coin}", ": ۳-۱"),
        ("۱-۳ یا ۴-۶", "۶-۴ یا ۳-۱"),
        ("۱ {wave} + ۲ {peak} ← ۳ {star}", "۳ ← ۲ + ۱"),
        ("۳ HP + ۱ XP بگیر", "بگیر XP ۱ + HP ۳"),
        ("بگیر 2x {coin} + ۱ {sun} + 3x", "3x + ۱ + 2x بگیر"),
        ("X {coin} ← 1 {sun}", "1 ← X"),
        ("۱۲ : ۳", "۱۲ : ۳"),
        ("حاصل ۱۲ ÷ ۴ چند", "چند ۱۲ ÷ ۴ حاصل"),
        ("حاصل ۹ - ۱ = ؟", "۹ - ۱ = ؟ حاصل"),
        ("حاصل ۸ / ۲ - ۱ = ۳", "۸ / ۲ - ۱ = ۳ حاصل"),
        ("حاصل ۱۰ ÷ (۷ - ۲)", "۱۰ ÷ (۷ - ۲) حاصل"),
        ("تاس ۱ - ۳ = ۲ سکه", "سکه ۲ = ۳ - ۱ تاس"),
        ("پر کن ۱۲ - ؟ = ۷", "۱۲ - ؟ = ۷ کن پر"),
        ("پر کن ۱۲ ÷ ___ = ۴", "۱۲ ÷ ___ = ۴ کن پر"),
        ("اگر ۱۹ - x = ۴ باشد", "باشد ۱۹ - x = ۴ اگر"),
        ("حاصل ۱۲ - ۵ چند", "چند ۱۲ - ۵ حاصل"),
        ("بگیر 3 VP + 1 XP", "3 VP + 1 XP بگیر"),
        ("تاس ۱ ۲۰۰ تومان", "تومان ۲۰۰ ۱ تاس"),
        ("حاصل √۱۶ چند", "چند √۱۶ حاصل"),
        ("دما ۱۵°C است", "است ۱۵°C دما"),
        ("از ۱/۵ - ۲/۵", "۲/۵ - ۱/۵ از"),
        ("جواب ۹ - ۱ = ۸ است", "است ۹ - ۱ = ۸ جواب"),
        ("تاس ۶ - ۱ خانه", "خانه ۱ - ۶ تاس"),
        ("زمان ۱٫۵ - ۲ ساعت", "ساعت ۲ - ۱٫۵ زمان"),
        ("برای ۱ - ۴ نفر", "نفر ۴ - ۱ برای"),
        ("۴: ۲ {coin} → ۱ {sun}", "۴: ۲ → ۱"),
    ],
)
def test_numbers_stay_with_what_they_count(tmp_path, text, from_the_left):
    (tmp_path / "deck.csv").write_text(f'title,text\nگرگ,"{text}"', "utf-8")
    (line,) = readings(fronts(tmp_path / "deck.csv", "fa"), "1" if "1" in text else "۱")
    assert "".join(line) == from_the_left.replace(" ", "")


def test_a_trade_of_icons_runs_from_the_right_in_a_layout_and_a_rulebook(tmp_path):
    trade = "۲ {coin}: ۱ {sun}"
    (tmp_path / "rules.md").write_text(f"بازی آغاز می‌شود.\n\n{trade}", "utf-8")
    path = project(tmp_path, 'a = { text = "{{ text }}" }\n[rulebook]\nfile = "rules.md"', f"text\n{trade}")
    pages = [page.face for page in stack(path, "fa", "rules").pages]
    assert readings([*fronts(path, "fa"), *pages], ":") == [["۱", ":", "۲"]] * 2


@pytest.mark.parametrize(
    ("label", "text", "from_the_left"),
    [
        ("حمله / جان", "{{ atk }} / {{ hp }}", "۱/۵"),
        ("{flame}/{peak}", "{{ atk }}/{{ hp }}", "۱/۵"),
        ("متر/ثانیه", "{{ both }}", "۵/۱"),
        ("گرگ", "{{ atk }}/{{ hp }}", "۵/۱"),
        ("حمله / جان", "{{ atk + 0 }}/{{ hp }}", "۱/۵"),
        ("ATK / HP", "{{ atk }}/{{ hp }}", "۵/۱"),
        ("گرگ", "حمله/جان: {{ atk }}/{{ hp }}", "۱/۵جان:حمله/"),
        ("گرگ", "{flame}/{peak} {{ atk }}/{{ hp }}", "۱/۵/"),
    ],
)
def test_a_pair_of_numbers_runs_as_its_labels_do(tmp_path, label, text, from_the_left):
    boxes = f'a = {{ at = [4, 60, 55, 8], text = "{label}" }}\nb = {{ at = [4, 70, 55, 8], text = "{text}" }}'
    (line,) = readings(fronts(project(tmp_path, boxes, "name,atk,hp,both\nWolf,5,1,5/1"), "fa"), "۵")
    assert "".join(line) == from_the_left


def test_a_value_among_persian_words_keeps_its_digits(tmp_path):
    (tmp_path / "deck.csv").write_text("نام,ارزش\nگرگ,۲۰۰ تومان", "utf-8")
    assert readings(fronts(tmp_path / "deck.csv", "fa"), "تومان")[0] == ["تومان", "۲۰۰"]


@pytest.mark.parametrize(("lang", "from_the_left"), [("en", "x5:"), ("fa", ":x5")])
def test_an_x_after_an_icon_does_not_turn_its_line(tmp_path, lang, from_the_left):
    (tmp_path / "deck.csv").write_text("title,text\nبازار,{coin}x5 : {star}", "utf-8")
    assert "".join(readings(fronts(tmp_path / "deck.csv", lang), "x5")[0]) == from_the_left
