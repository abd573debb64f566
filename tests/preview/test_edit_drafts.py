"""Edits laid over a design's text: what is written, what is left alone, and what is refused."""

import random
import tomllib
from itertools import permutations

import pytest

from generator.errors import PrintplayError
from generator.preview.editing.draft import drafted, drafted_table, drafted_text
from generator.preview.editing.edits import MOST_EDITS, Edit, difference, edited, read_edits, rewritten
from generator.preview.editing.texts import settings_of, texts_of
from generator.preview.workspace import Target
from generator.read.toml import parse_toml
from generator.targets import load_design

TYPED = """\
format = ۲
Game = "cities" # mine

# About the rules
[Rules]
Hand-Size = ۷  # seven
redraw = True

[text.en]
title = "Mars"
# credit = "Nobody"
"""
STYLES = [
    TYPED,
    '```toml\ngame = "cities"\ntext = { en = { title = "Mars" } }\n```\n',
    'game = "cities"\ntext.en.title = "Mars"\nsuits.red.color = "red"\nrules.bonus = 3',
    'game = "cities"\n[text]\nen.title = "A"\nfa.title = "ب"\nen.credit = "B"\n[suits.red]\n[deck]\n',
    'game = "cities"\n[text.en]\ntitle = """\n# A\n"""\n[rules]\n[text.en.n]\none = "a"\nother = "b"\n',
]
EDITS = [
    Edit(("rules", "hand_size"), 9),
    Edit(("logo",), "a.png"),
    Edit(("text", "en", "title"), "New"),
    Edit(("text", "en", "title"), None),
    Edit(("text", "de", "n"), {"one": "a", "other": "b"}),
    Edit(("text", "en", "n"), "c"),
    Edit(("suits", "red", "name"), {"en": "a", "fa": "b"}),
]


def target(folder, text=None, word="cities"):
    if text is not None:
        (path := folder / "mine.toml").write_text(text, encoding="utf-8")
        word = str(path)
    return Target(word, folder=folder)


def test_only_the_edited_lines_change_and_new_keys_follow_their_like():
    edits = [Edit(("rules", "hand_size"), 9), Edit(("text", "en", "unofficial"), "Ours")]
    expected = TYPED.replace("= ۷ ", "= 9 ").replace('"Mars"\n', '"Mars"\nunofficial = "Ours"\n')
    assert rewritten(TYPED, edits, "f") == expected


def test_a_key_of_the_root_does_not_part_a_comment_from_its_table():
    text = rewritten(TYPED, [Edit(("logo",), "a.png")], "f")
    assert '# mine\nlogo = "a.png"\n' in text
    assert "# About the rules\n[Rules]" in text


def test_a_new_table_goes_at_the_end():
    assert rewritten(TYPED, [Edit(("back", "color"), "teal")], "f") == TYPED + '\n[back]\ncolor = "teal"\n'


def test_edits_that_cancel_out_leave_the_text_as_it_is():
    edits = [Edit(("back", "color"), "teal"), Edit(("back", "color"), None), Edit(("rules", "hand_size"), 7)]
    assert rewritten(TYPED, edits, "f") == TYPED


@pytest.mark.parametrize("typed", STYLES)
def test_any_two_edits_are_made_in_any_style_of_toml(typed):
    for edits in permutations(EDITS, 2):
        wanted = edited(parse_toml(typed, "f").table, edits)
        assert parse_toml(rewritten(typed, edits, "f"), "f").table == wanted


def test_users_text_stays_text():
    rng = random.Random(1)
    bits = [*"\"'\\\n\r\t#[]{}=۷،\x1b\x7f\u2028\u200c\ufeff", '"""', "True", "\n[rules]\n", "```", "a. z"]
    for _ in range(150):
        words = "".join(rng.choices(bits, k=rng.randint(0, 8)))
        table = parse_toml(rewritten(TYPED, [Edit(("text", "en", "title"), words)], "f"), "f").table
        assert table["text"] == {"en": {"title": words}}
        assert table["Rules"] == {"Hand-Size": 7, "redraw": True}


def test_a_painted_board_is_written_a_row_to_a_line(tmp_path):
    maps = list(load_design("shields").board.regions)
    edits = [Edit(("board", "regions"), maps), Edit(("board", "region"), None)]
    text = drafted_text(target(tmp_path, word="shields"), edits, "en")
    assert tomllib.loads(text)["board"]["regions"] == maps
    assert text.count("\nP.........P\n") == 6


def test_a_file_with_a_slip_is_refused_with_its_line():
    with pytest.raises(PrintplayError, match="line 2"):
        rewritten('game = "cities"\nformat 2\n', EDITS[:1], "f")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        (["game"], "rivals"),
        (["piece"], [{"list": "a.csv"}]),
        (["piece", "cards", "list"], "private.txt"),
        (["piece", "cards", "list"], "../other.csv"),
        (["piece", "cards"], {"list": "a.csv"}),
        (["engine"], "rules.py"),
        (["languages", "de", "messages"], "../de.po"),
        (["languages", "de"], {"messages": "/de.po"}),
        (["languages", "de"], {"font": {"regular": "a.ttf"}}),
        (["font", "fallback"], ["../a.ttf"]),
        (["icons"], ".."),
        (["order", "a"], "b"),
        ([], 1),
        (["text", 1], "a"),
        (["text", "en", "title"], "\ud800"),
        (["text", "en", "title"], "a\0"),
        (["text", "en", "title"], "a" * 10_001),
        (["rules", "bonus"], float("nan")),
        (["rules", "bonus"], [[1]]),
        (["logo"], "../logo.png"),
        (["back"], {"Image": "/logo.png"}),
        (["suits", "red", "image"], "C:\\logo.png"),
        (["layout", "a", "b", "font", "fa"], "..\\font.ttf"),
    ],
)
def test_an_edit_that_the_page_never_makes_is_refused(key, value):
    with pytest.raises(PrintplayError):
        read_edits([{"key": key, "value": value}])


def test_one_item_of_a_list_is_changed_and_the_files_others_stand():
    (edit,) = read_edits([{"key": ["rules", "prefilled", 1], "value": 2, "list": [0, 0, 0]}])
    assert edited({}, [edit]) == {"rules": {"prefilled": [0, 2, 0]}}
    assert edited({"rules": {"prefilled": [0, 0, 5]}}, [edit]) == {"rules": {"prefilled": [0, 2, 5]}}


BOXES = """\
game = "custom"
[[piece]]
name = "My cards"  # ours
front = "a"

[layout.a]
extends = "b"
# About one
one = { text = "1" }  # first
two = { text = "2" }

[layout.a.three]
text = "3"

# About b
[layout.b.four]
text = "4"
[layout.b.five]
text = "5"
"""


def test_boxes_are_reordered_with_their_comments_and_that_is_undone():
    before = tomllib.loads(BOXES)
    for layout, boxes in (("a", ["one", "two", "three"]), ("b", ["four", "five"])):
        for order in permutations(boxes):
            text = rewritten(BOXES, [Edit(("order", layout), list(order))], "f")
            after = tomllib.loads(text)
            assert after == before and [name for name in after["layout"][layout] if name in boxes] == [*order]
            assert '# About one\none = { text = "1" }  # first\n' in text and "# About b\n" in text
            assert repr(edited(after, difference(after, before))) == repr(before)


def test_a_piece_is_changed_by_its_name_and_only_on_that_line():
    text = rewritten(BOXES, [Edit(("piece", "my-cards", "size"), "tarot")], "f")
    assert text == BOXES.replace('front = "a"\n', 'front = "a"\nsize = "tarot"\n')
    assert difference(tomllib.loads(text), tomllib.loads(BOXES)) == [
        Edit(("piece", "my-cards", "size"), None)
    ]


def test_a_draft_has_a_stated_limit():
    with pytest.raises(PrintplayError, match=str(MOST_EDITS)):
        read_edits([{"key": ["logo"], "value": None}] * (MOST_EDITS + 1))


def test_an_edit_cannot_reach_a_file_outside_the_folder_though_the_design_may(tmp_path):
    (folder := tmp_path / "project").mkdir()
    for name in ("own", "other"):
        (tmp_path / f"{name}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
        )
    text = 'game = "custom"\n[[piece]]\nname = "a"\nfront = "a"\n[layout.a]\nart = { image = "../own.svg" }\n'
    assert drafted(target(folder, text), [Edit(("text", "en", "title"), "T")]).text["en"]["title"] == "T"
    for key, value in (("image", "{{ '.' * 2 }}/other.svg"), ("text", "{../other.svg}")):
        edits = read_edits([{"key": ["layout", "a", "art", key], "value": value}])
        with pytest.raises(PrintplayError, match=r"other\.svg is not in the project"):
            drafted(target(folder, text), edits)


@pytest.mark.parametrize("game", ["cities", "rivals", "shields"])
def test_each_control_shows_the_value_that_it_is_set_to(tmp_path, game):
    own = target(tmp_path, f'game = "{game}"\n')

    def controls(edits):
        groups = settings_of(drafted(own, edits), drafted_table(own, edits), "fa")
        return [control for group in groups for control in group["settings"]]

    for at, control in enumerate(controls([])):
        usual = control["value"]
        others = {"flag": [not usual], "colour": ["#123456"], "choice": control["choices"], "picture": []}
        for value in [usual + 1] if control["kind"] == "number" else others[control["kind"]]:
            items = [
                value if n == control["index"] else item for n, item in enumerate(control.get("list", ()))
            ]
            assert controls([Edit(control["key"], items or value)])[at]["value"] == value


def fields(own, key):
    design = drafted(own, [])
    texts = texts_of(design, drafted_table(own, []))
    return {field["lang"]: field for field in texts[key]["fields"]}


def test_a_translators_message_says_where_it_comes_from(tmp_path):
    (tmp_path / "de.csv").write_text("key,en,de\ntitle,Lost Cities,Verlorene Städte\n", encoding="utf-8")
    own = target(tmp_path, 'game = "cities"\n[languages.de]\nmessages = "de.csv"\nfallback = "en"\n')
    title = fields(own, "title")
    assert title["de"]["forms"] == {"other": "Verlorene Städte"}
    assert "de.csv, row 2" in str(title["de"]["note"])
    assert title["en"]["note"] is None
    assert str(fields(own, "credit")["de"]["note"]) == "Not translated yet."


def test_a_counted_message_has_each_languages_forms(tmp_path):
    own = target(tmp_path, 'game = "cities"\n[languages.ar]\nfallback = "en"\n')
    design = drafted(own, [])
    texts = texts_of(design, {}).values()
    english, _, arabic = next(
        t["fields"]
        for t in texts
        if "count" in t["fields"][0]["needed"]["other"] and t["fields"][0]["labels"]
    )
    assert list(english["forms"]) == ["one", "other"]
    assert list(arabic["forms"]) == ["zero", "one", "two", "few", "many", "other"]
    assert "count" not in arabic["needed"]["two"]


def test_a_suits_one_name_for_all_languages_is_edited_as_one(tmp_path):
    own = target(tmp_path, 'game = "cities"\n[suits.red]\nname = "Mars"\n')
    assert list(fields(own, "suits.red.name")) == [None]
    assert fields(own, "suits.blue.name")["fa"]["key"] == ("suits", "blue", "name", "fa")
