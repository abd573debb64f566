"""A rulebook from the user's own Markdown."""

import re
from pathlib import Path

import pytest
from PIL import Image

from generator import build, load_design, validate
from generator.checks.survey import Survey
from generator.read.markdown import dialect
from tests.projects.layouts.making import icons, lines, mistakes, picture, project, stack, texts
from tests.readers import pdf_text

CARD = """name = { text = "{{ name }}", at = [5, 5, 50, 12], size = 14 }
small = { text = "tiny", at = [5, 30, 50, 9], size = 6 }"""
#: Each @ becomes a word of its own.
EVERYTHING = """\
# @ @

@ **@** *@* ~~@~~ `@` <b>@</b> <u>@</u> [@](https://example.org/@ "@") <https://example.org/@> [@][far]
@<br>@ <blink @>@</blink> <a href="https://example.org/@">@</a> @[^@]

@
---

### @
#### @
##### @
###### @

7. @
8. @
   - @

     @
     1. @
        > @
        > - @
        >
        > > @
   -
     | @ | @ |
     |---|---|
     | @ | @ | @ |

```text
@   @
\t@
```

    @

***

<div align="center">
  <h2>@</h2>
  <img src="map.png" alt="@">
</div>

![@](map.png "@") ![@](piece:cards/wolf)

@ ![@](https://example.org/@.png)

| @ | @ |
|:-:|--:|
| ![@](piece:cards) @ | @ |

[far]: https://example.org/@
[@]: @

[^@]: @
"""


def book(folder, markdown, top="", file='"rules.md"'):
    (folder / "rules.md").write_text(markdown, encoding="utf-8")
    return project(folder, f"{CARD}\n[rulebook]\nfile = {file}", top=top)


def pages(path, lang="en", **options):
    return [page.face for page in stack(path, lang, "rules", **options).pages]


def printed(path, lang="en", **options):
    return [line for face in pages(path, lang, **options) for line in lines(face)]


def starts(face):
    """Where each line's ink starts and ends, from the left."""
    found = ((t, place) for t, place, _ in Survey(face.nodes).lettering)
    return {one.content: place.rect(one.ink) for t, place in found for one in t.lines if one.ink}


def report(path, **options):
    kit = validate(path, **{"lang": "en", "part": "rules", **options}).kits[0]
    return kit.findings, kit.notes


def numbered(template, stem):
    count = iter(range(1000))
    markdown = re.sub("@", lambda _: f"{stem}{next(count):03}", template)
    return markdown, re.findall(rf"{stem}\d+", markdown)


@pytest.mark.parametrize(("lang", "stem"), [("en", "word"), ("fa", "واژه")])
@pytest.mark.parametrize("options", [{}, {"booklet": True, "ink": "mono"}])
def test_every_word_that_was_written_is_on_the_page(tmp_path, lang, stem, options):
    markdown, words = numbered(EVERYTHING, stem)
    picture(tmp_path, "map.png", "teal")
    path = book(tmp_path, markdown)
    page = "".join(printed(path, lang, **options))
    assert len(words) > 50
    assert [word for word in words if word not in page] == []
    found = report(path, lang=lang, **options)[0]
    assert [finding.code for finding in found] == ["ambiguous-input", "picture-as-label"]


def test_a_reader_finds_the_words_in_the_pdf(tmp_path):
    markdown, words = numbered(EVERYTHING, "word")
    picture(tmp_path, "map.png", "teal")
    build(book(tmp_path, markdown), out=tmp_path / "out", lang="en", part="rules", format="pdf")
    text = "".join(pdf_text(tmp_path / "out/game/game-rules-en.pdf").split())
    assert [word for word in [*words, "Wolf"] if word not in text] == []


def test_a_project_with_no_rulebook_has_no_such_part(tmp_path):
    with pytest.raises(KeyError):
        stack(project(tmp_path, CARD), part="rules")


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("3. a\n4. b", "3 4"),
        ("1. a\n1. b", "1 2"),
        ("3. a\n2. b", "3 2"),
        ("3. a\n3. b", "3 3"),
        ("2) a\n5) b", "2 5"),
        ("۴. a\n۵. b", "4 5"),
        ("100. a\n101. b", "100. 101."),
    ],
)
def test_a_list_keeps_its_numbers(tmp_path, typed, numbers):
    first, second = numbers.split()
    assert printed(book(tmp_path, typed))[-5:-1] == [first, "a", second, "b"]


def test_lists_are_indented_from_the_side_that_reading_starts_at(tmp_path):
    english = starts(pages(book(tmp_path, "top\n- one\n  - two"), paper="a5")[0])
    assert english["top"].x + 2 < english["one"].x < english["two"].x - 2
    persian = starts(pages(book(tmp_path, "بالا\n- یک\n  - دو"), "fa", paper="a5")[0])
    assert persian["بالا"].right - 2 > persian["یک"].right > persian["دو"].right + 2


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Roll 2*d6 and add 3*x.", ["Roll 2*d6 and add 3*x."]),
        ("[Site](http://a.org)", ["Site (http://a.org)"]),
        ("[http://a.org](http://a.org) [Setup](#setup)", ["http://a.org Setup"]),
        ("one " * 10 + "one\ntwo  \nthree\\\nfour", ["one " * 11 + "two", "three", "four"]),
        ("Pass to <left player>. {{ 7 * 7 }} &amp; \\*", ["Pass to <left player>. {{ 7 * 7 }} & *"]),
        ("If <a player> or <p cards> has <cost:3>", ["If <a player> or <p cards> has <cost:3>"]),
        ("<b> is <a player>, <a href='#a'>here</a>", ["<b> is <a player>, here"]),
        ("Pay gold*gems + wood*stone.", ["Pay gold*gems + wood*stone."]),
        ("Pay (*) or (*), 2**3 or 4**5", ["Pay (*) or (*), 2**3 or 4**5"]),
        ("**Attack:**Deal *کارت*ها", ["Attack:Deal کارتها"]),
        ("```Roll dice\nmove\n```", ["Roll\u00a0dice", "move"]),
        ("```text\nmove\n```", ["move"]),
        ("`{coin}`", ["{coin}"]),
    ],
)
def test_words_print_as_they_were_meant(tmp_path, typed, shown):
    assert printed(book(tmp_path, typed))[2:-1] == shown


def test_a_lone_first_heading_is_the_title_and_the_next_level_opens_sections(tmp_path):
    (rules, *_) = load_design(book(tmp_path, "## Rules\n#### A\n###### B\n#### C")).rulebook.values()
    assert (rules.title[0].text, [block.level for block in rules.blocks]) == ("Rules", [2, 3, 2])
    (rules, *_) = load_design(book(tmp_path, "# A\n# B")).rulebook.values()
    assert (rules.title, [block.level for block in rules.blocks]) == ((), [2, 2])


def test_icons_and_small_pictures_stand_among_words_and_a_large_one_below_them(tmp_path):
    picture(tmp_path, "icons/sword.svg")
    picture(tmp_path, "my map.png", "teal")
    path = book(tmp_path, "A {sword}, {coin}, ![](icons/sword.svg) ![](my%20map.png) b", 'icons = "icons"')
    (face,) = pages(path)
    assert (len(icons(face)), len(Survey(face.nodes).pictures)) == (3, 1)
    names = {file.name for file in load_design(path).files()}
    assert {"rules.md", "sword.svg", "my map.png"} <= names


def test_a_piece_is_the_real_one_and_its_small_print_is_drawn(tmp_path):
    shown = printed(book(tmp_path, "![](piece:cards/wolf)"))
    assert "Wolf" in shown
    assert "tiny" not in shown


def test_what_is_not_printed_as_meant_is_told_with_its_line(tmp_path):
    markdown = "---\ntitle: A\n---\na <sup>b</sup>\n\n<!-- c\n\nd -->\n\n|a|\n|-|\n|b|c|\n\n![](http://a.org/b.png)\n{gem}"
    path = book(tmp_path, markdown)
    found = {finding.where.values["line"]: finding.severity for finding in load_design(path).findings}
    assert found == dict.fromkeys((1, 6, 15), "note") | dict.fromkeys((4, 12, 14), "warning")


def test_a_finding_names_the_line_of_the_markdown(tmp_path):
    (finding,), _ = report(book(tmp_path, "# A\n\none  \ntwo  \nthree \U00013000\n"))
    assert finding.code == "missing-glyph"
    assert "rules.md, line 5" in str(finding.advice)


def test_every_mistake_is_listed_with_its_line(tmp_path):
    deep = "> " * (dialect.DEEPEST + 1)
    first, second = mistakes(book(tmp_path, "a\n![](lost.png)\n\n- ![](piece:cards/wlof)"))
    assert first.startswith('rules.md, line 2: there is no picture "lost.png"')
    assert second.startswith("rules.md, line 4: ")
    assert '"wolf"' in second
    assert mistakes(book(tmp_path, f"a\n\n{deep}b"))[0].startswith("rules.md, line 3: lists and quotations")
    for file, cause in (
        ('"lost.md"', "no such file"),
        ('"a.docx"', "not Markdown"),
        ('{ fr = "a.md" }', "file.fr"),
    ):
        (mistake,) = mistakes(book(tmp_path, "", file=file))
        assert mistake.startswith("game.toml, line 13: rulebook.file")
        assert cause in mistake


def test_a_language_with_no_file_gets_anothers_in_that_ones_direction(tmp_path):
    path = book(tmp_path, "one", file='{ en = "rules.md" }')
    assert stack(path, "fa", "rules").books == [(1, False)]
    assert len(pages(path, "en+fa")) == 1
    assert "no text in fa" in str(report(path, lang="fa")[1][0])


def test_what_is_too_wide_or_too_long_for_a_column_still_fits(tmp_path):
    wide, cells = numbered(f"|{'@|' * 14}\n|{'-|' * 14}\n|{'@|' * 14}\n\n", "wide")
    long, rows = numbered("|head|\n|-|\n" + "|@|\n" * 70 + "\n" + "> @\n>\n" * 60 + "\n", "long")
    nested = "".join(f"{'  ' * depth}- level\n" for depth in range(dialect.DEEPEST))
    path = book(tmp_path, f"{wide}{long}{nested}\n{'x' * 200}\n\n```\n{'y ' * 200}\n```")
    shown = printed(path, paper="a5")
    assert set(cells + rows) <= set(shown)
    assert shown.count("head") > 1
    assert "".join(shown).count("x") == "".join(shown).count("y") == 200
    assert report(path, paper="a5")[0] == ()


def test_code_keeps_its_columns(tmp_path):
    (face,) = pages(book(tmp_path, "```\niii|\nW  |\n```"))
    ends = [text.lines[0].ink.right for text in texts(face) if "|" in text.lines[0].content]
    assert ends[0] == pytest.approx(ends[1])


def test_a_row_that_is_taller_than_the_page_is_refused_with_its_line(tmp_path):
    found, _ = report(book(tmp_path, f"|a|\n|-|\n|b|\n|{'long words ' * 500}|"))
    assert any("rules.md, line 4" in str(one.advice) for one in found if one.code == "does-not-fit")


def test_the_manuals_example_has_no_finding(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/reference/rulebooks.md").read_text(encoding="utf-8")
    markdown = re.search("```markdown\n(.*?)```", manual, re.DOTALL)[1]
    assert report(book(tmp_path, markdown.replace("creatures/", "cards/"))) == ((), ())


def test_escaped_braces_stay_beside_the_same_value(tmp_path):
    path = book(tmp_path, r"Type \{{ rounds }} to get {{ rounds }}.", top="[values]\nrounds = 12")
    assert "Type {{ rounds }} to get 12." in printed(path)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("+ 1 gold\n+ 2 gems\n- 1 life", ["+ 1 gold", "+ 2 gems", "- 1 life"]),
        ("- + 2 gold\n- - 1 life", ["+ 2 gold", "- 1 life"]),
        ("+ 1 each\n* 2 for the crown", ["+ 1 each", "* 2 for the crown"]),
        ("- +\n- -\n\n## Card #", ["+", "-", "Card #"]),
        ("* 2 dice\n* 3 pens", ["2 dice", "3 pens"]),
        ("007. Open\n\n00. Dragon", ["007. Open", "00. Dragon"]),
        ("-1 gold\n- 2 food", ["-1 gold", "- 2 food"]),
        ("Lose:\n-1 gold\n-2 food", ["Lose:", "-1 gold", "-2 food"]),
        (">= 5 points\n\n>10 points", [">= 5 points", ">10 points"]),
        (
            "< 5: lost\n> 9: won\n\n> 2 players: deal five.",
            ["< 5: lost", "> 9: won", "2 players: deal five."],
        ),
        ("[Action]: Draw\n\nPlay [Action] cards.", ["[Action]: Draw", "Play [Action] cards."]),
        ("۵- امتیاز\n\n۱- یک\n۲- دو\n۳- سه\n\n۱- سکه", ["۵- امتیاز", "یک", "دو", "سه", "۱- سکه"]),
        (
            "# of cards\n\n- # players\n- > 5 cards\n\n# Play",
            ["# of cards", "# players", "> 5 cards", "Play"],
        ),
        ("- 2 boards\n  + 1 spare\n- 60 cards", ["2 boards", "1 spare", "60 cards"]),
    ],
)
def test_a_numbers_sign_is_no_bullet(typed, printed):
    tokens = dialect.parser().parse(dialect.with_plain_markers(typed), dialect.environment(typed))
    assert ["".join(part.content for part in one.children) for one in tokens if one.children] == printed


@pytest.mark.parametrize(
    ("typed", "signs"),
    [
        ("- 1 gold\n- **2** food", "––"),
        ("+ Gems\n\n- Curses", "+–"),
        ("• 2 dice", ""),
        ("- 2 VP\n- A pen", "––"),
        ("- A pen", ""),
    ],
)
def test_a_bullet_that_may_be_the_sign_of_every_number_prints_as_typed(tmp_path, typed, signs):
    assert "".join(re.findall("[–+]", str(printed(book(tmp_path, "# A\n\n" + typed))))) == signs


@pytest.mark.parametrize(
    "table", ["Item\tCost\tSize\nShield\t\t2", "| a | b | c |\n|---|---|\n| 1 | 2 | 3 |"]
)
def test_a_table_that_prints_as_plain_lines_is_named(tmp_path, table):
    found = load_design(book(tmp_path, "# A\n\n" + table)).findings
    assert [finding.code for finding in found] == ["ambiguous-input"]


def test_lines_that_were_ended_on_purpose_stay_apart(tmp_path):
    long = "Shuffle all the cards well and deal them out"
    pairs = "\n\n".join(f"{long}\n{line}" for line in ("b) Rest.", "II. Go.", "Step 2: Go.", "now."))
    shown = printed(book(tmp_path, f"# A\n\nPlayers: 2\nAge: 8\n\n{pairs}"))
    assert {"Players: 2", "Age: 8", "b) Rest.", "II. Go.", "Step 2: Go.", f"{long} now."} <= set(shown)


def test_a_line_that_looks_like_a_links_address_prints_as_typed(tmp_path):
    (tmp_path / "rules.md").write_text("# A\n\n> [Gold]: 5 (each)", "utf-8")
    path = project(tmp_path, CARD, top='rulebook.file = "rules.md"')
    build(path, lang="en", part="rules", format="pdf", out=tmp_path)
    assert "[Gold]: 5 (each)" in pdf_text(tmp_path / "game/game-rules-en.pdf")


def test_an_indented_paragraph_is_no_code(tmp_path):
    typed = "# A\n\n\tA word processor starts each paragraph with a tab, and **this one** is long enough."
    assert "*" not in str(printed(book(tmp_path, typed)))


@pytest.mark.parametrize(
    ("typed", "is_doubt"),
    [("> 5 cards", True), (">5 cards", False), ("> **5** cards", False), ("> 1. Draw", False)],
)
def test_a_quotation_that_opens_with_a_number_may_mean_more_than(tmp_path, typed, is_doubt):
    found = load_design(book(tmp_path, "# A\n\n" + typed)).findings
    assert [finding.code for finding in found] == ["ambiguous-input"] * is_doubt


def test_a_dash_after_a_persian_number_is_printed_since_it_may_be_a_minus(tmp_path):
    typed = "# A\n\n۱- زخم\n۲- مرگ\n\nمتن\n\n۳- باخت\n\nمتن\n\n۴. چهار"
    assert re.findall(r"\d-", str(printed(book(tmp_path, typed)))) == ["۱-", "۲-", "۳-"]


def test_a_persian_block_of_code_keeps_each_number_under_its_heading(tmp_path):
    path = book(tmp_path, "# الف\n\n```\nنفر     سکه\n۲       ۱۰\n```")
    (page,) = stack(path, "fa", "rules").pages
    found = Survey(page.face.nodes).lettering
    ends = {one.content: round(to.rect(one.ink).right) for text, to, _ in found for one in text.lines}
    assert abs(ends["نفر"] - ends["۲"]) <= 1 >= abs(ends["سکه"] - ends["۱۰"]) and ends["۲"] > ends["۱۰"] + 10


@pytest.mark.parametrize(
    ("mode", "typed", "is_icon"),
    [
        ("RGBA", "![](a.png)", True),
        ("RGB", '<img src="a.png" width="16">', True),
        ("RGB", "![](a.png)", False),
    ],
)
def test_a_picture_inside_a_sentence_is_an_icon_or_is_named(tmp_path, mode, typed, is_icon):
    Image.new(mode, (512, 512), "red").save(tmp_path / "a.png")
    (page,) = stack(path := book(tmp_path, f"# A\n\nPay 2 {typed} now."), "en", "rules").pages
    assert (len(icons(page.face)), len(load_design(path).findings)) == (is_icon, not is_icon)


def test_a_latin_line_in_a_persian_block_of_code_keeps_its_columns(tmp_path):
    (page,) = stack(book(tmp_path, "# الف\n\n```\nعلی     ۱۲\nSara    7\n```"), "fa", "rules").pages
    found = Survey(page.face.nodes).lettering
    ends = {one.content: round(to.rect(one.ink).right) for text, to, _ in found for one in text.lines}
    assert abs(ends["علی"] - ends["Sara"]) <= 1 >= abs(ends["۱۲"] - ends["7"])


@pytest.mark.parametrize(
    ("row", "is_doubt"), [("چوب | → | طلا", True), ("چوب | ← | طلا", False), ("۱ | راست | →", False)]
)
def test_an_arrow_between_the_columns_of_a_persian_table_is_in_doubt(tmp_path, row, is_doubt):
    path = book(tmp_path, f"# الف\n\n| آ | ب | پ |\n|-|-|-|\n| {row} |")
    found = validate(path, lang="fa", part="rules").kits[0].findings
    assert [finding.code for finding in found] == ["ambiguous-input"] * is_doubt


def test_a_heading_needs_no_space_after_its_marks(tmp_path):
    assert "#" not in str(printed(book(tmp_path, "#Title\n\n##Setup\n\nShuffle.")))


@pytest.mark.parametrize(
    "line",
    [
        "**Phase two**",
        "(2) Deal five",
        "Q: Why",
        "ـ دوم",
        "3 players: deal",
        "2 - Lose",
        "2.Deal",
        "– Deal",
        "_ Deal",
        "Your turn",
        "Example: Ann deals.",
    ],
)
def test_a_line_that_opens_an_entry_is_not_joined_to_the_one_before(tmp_path, line):
    (face,) = pages(
        book(tmp_path, f"# A\n\nEach player draws two cards from the deck, and keeps them in hand.\n{line}")
    )
    assert line.strip("*") in lines(face)


@pytest.mark.parametrize(
    "typed", ["| Name | Cost |\n| Wolf | 2 |", "![[Wolf.png]]", "> [!NOTE]\n> Go.", "\\newpage"]
)
def test_markup_that_prints_raw_is_a_warning(tmp_path, typed):
    assert [one.is_note for one in load_design(book(tmp_path, "# A\n\n" + typed)).findings] == [False]


@pytest.mark.parametrize("name", ["my map.png", "map (1).png", "Shot at 10.11.12.png"])
def test_a_pictures_name_may_have_spaces(tmp_path, name):
    picture(tmp_path, name, "teal")
    assert (
        tmp_path / name in load_design(book(tmp_path, f"# A\n\n![The map]({name}) (see page 2.jpg)")).files()
    )


def test_a_rulebook_prints_its_games_version(tmp_path):
    path = book(tmp_path, "# A\n\nEdition {{ version }}")
    path.write_text('version = "1.2"\n' + path.read_text("utf-8"), "utf-8")
    assert "Edition 1.2" in lines(pages(path)[0])


def test_a_heading_s_anchor_and_a_picture_s_size_are_no_words(tmp_path):
    picture(tmp_path, "map.png", "teal")
    markdown = 'Go.\n\n## **Setup** {#setup}\n\nPay {#2}\n\n![Map](map.png){width="2in" height="3in"}'
    page = printed(book(tmp_path, markdown))
    assert "Setup" in [line.strip() for line in page] and [one for one in page if "{" in one] == ["Pay {#2}"]


@pytest.mark.parametrize(("mark", "joint"), [("\u200f", "."), ("", "ـ"), ("", "_")])
def test_persian_steps_print_alike_however_they_are_typed(tmp_path, mark, joint):
    step = "همهٔ کارت‌ها را خوب بر بزنید و به هر بازیکن پنج کارت بدهید"
    clean = ["# بازی", "", "## چیدن", "", f"۱. {step}", f"۲. {step}", "", "> یادتان باشد"]
    typed = "\n".join(mark + line.replace(".", joint) for line in clean)
    assert printed(book(tmp_path, typed)) == printed(book(tmp_path, "\n".join(clean)))


@pytest.mark.parametrize(
    ("typed", "is_table"),
    [
        ("Players   Cards   Coins\n2         7       3", True),
        ("a.\tFirst\nb.\tSecond\n\nالف)\tیک\nب)\tدو\n\no\tOne\no\tTwo", False),
        ("Draw.  Play.  Score.\nRest.  Eat.  Sleep.", False),
    ],
)
def test_columns_of_spaces_are_named_and_a_pasted_list_is_not(tmp_path, typed, is_table):
    found = load_design(book(tmp_path, "# A\n\n" + typed)).findings
    assert [finding.code for finding in found] == ["ambiguous-input"] * is_table


@pytest.mark.parametrize("typed", ["**Note: **do not peek.", "Draw **two cards and stop."])
def test_bold_that_is_not_closed_is_named_with_its_line(tmp_path, typed):
    (finding,) = load_design(book(tmp_path, "# A\n\n**Go** on.\n\n" + typed)).findings
    assert (finding.code, finding.is_note) == ("unclosed-markup", False) and "line 5" in str(finding.where)


def test_a_project_may_be_only_a_rulebook(tmp_path):
    (tmp_path / "rules.md").write_text("# Hide and seek\n\nCount to ten.", encoding="utf-8")
    (path := tmp_path / "game.toml").write_text('format = 2\ngame = "custom"\n[rulebook]\nfile = "rules.md"')
    assert "Count to ten." in lines(stack(path, part="rules").pages[0].face)


def test_a_sentence_under_a_table_is_no_row_and_one_over_a_rule_is_no_heading(tmp_path):
    path = book(tmp_path, "# A\n\n| a | b |\n|-|-|\n| 1 | 2 |\nDeal them out.\n\nThen play.\n---\nStop.")
    blocks = load_design(path).rulebook["en"].blocks
    spaced = book(
        tmp_path, "# A\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\nDeal them out.\n\nThen play.\n\n---\n\nStop."
    )
    assert list(map(type, blocks)) == list(map(type, load_design(spaced).rulebook["en"].blocks))


@pytest.mark.parametrize(("start", "is_apart"), [("Mafia: each", True), ("At dusk, each", False)])
def test_a_labelled_line_stands_apart_after_another(tmp_path, start, is_apart):
    (face,) = pages(book(tmp_path, f"# A\n\n{start} of them points at a player, and takes a Gold\nCard: yes"))
    assert ("Card: yes" in lines(face)) == is_apart


def test_stars_that_are_padded_with_spaces_are_a_warning(tmp_path):
    (found,) = load_design(book(tmp_path, "# A\n\n** Setup **")).findings
    assert (found.code, found.is_note) == ("unclosed-markup", False)


@pytest.mark.parametrize(("head", "is_mirrored"), [("A | B", False), ("الف | ب", True)])
def test_a_table_of_arrows_with_no_persian_word_runs_from_the_left(tmp_path, head, is_mirrored):
    (face,) = pages(book(tmp_path, f"# حرکت\n\nمهره را حرکت دهید.\n\n| {head} |\n|-|-|\n| ← | → |"), "fa")
    across = {line.content: line.ink.x for text in texts(face) for line in text.lines if line.ink}
    assert (across["←"] > across["→"]) == is_mirrored


@pytest.mark.parametrize(
    ("tight", "usual"),
    [
        ("۱)بر بزنید\n۲)پخش کنید", "۱) بر بزنید\n۲) پخش کنید"),
        ("-2 for a wolf\n-Double at night", "-2 for a wolf\n-Double at night"),
    ],
)
def test_items_need_no_space_after_their_marks(tmp_path, tight, usual):
    first, second = (lines(pages(book(tmp_path, f"# A\n\n{text}"))[0]) for text in (tight, usual))
    assert first == second and ("-2" in "".join(first)) == ("-2" in tight)


def test_an_empty_row_of_a_table_has_room_to_write(tmp_path):
    def foot(rows):
        (face,) = pages(book(tmp_path, f"# A\n\n| a | b |\n|-|-|\n{rows}| Sum | 1 |"))
        return next(
            to.point(0, 0)[1]
            for text, to, _ in Survey(face.nodes).lettering
            if text.lines[0].content == "Sum"
        )

    assert foot("| | |\n") - foot("") > 6


@pytest.mark.parametrize(("height", "is_icon"), [(90, False), (160, True)])
def test_a_wide_drawing_after_words_is_a_figure(tmp_path, height, is_icon):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="160mm" height="{height}mm"><circle r="300"/></svg>'
    (tmp_path / "setup.svg").write_text(svg)
    (face,) = pages(book(tmp_path, "# A\n\nLay them out so. ![Setup](setup.svg)"))
    assert bool(icons(face)) == is_icon
