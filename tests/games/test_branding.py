"""A user's logo, backs, suit pictures and added rules, in every part of the built-in games."""

import pytest
from PIL import Image

from generator import PrintplayError, load_design, validate
from generator.checks.survey import Survey
from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.parts import Stack
from generator.components.pictures import logo_of
from generator.design.options import read_options
from generator.design.starter import design_text
from generator.scene.palette import rgb
from generator.targets import game_named
from tests.proofs import words_on

SMALL_DECK = "[deck]\nvalues = [2, 3, 4, 5, 6, 7]\n"
NUMBERS = {f"mars/{value}.png" for value in range(2, 8)}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mars").mkdir()
    for name in (*NUMBERS, "mars/w.png", "back.png"):
        Image.new("P", (630, 880), (200, 80, 20)).save(tmp_path / name)
    for name, size, colour in (("logo", (400, 400), "maroon"), ("wide", (900, 200), "white")):
        logo = Image.new("RGBA", size)
        logo.paste(colour, (20, 20, size[0] - 20, size[1] - 20))
        logo.save(tmp_path / f"{name}.png")
    (tmp_path / "house.md").write_text("# Our way\n\nThe loser pays a {coin}.", encoding="utf-8")
    (tmp_path / "house.fa.md").write_text("# رسم ما\n\nبازنده حساب می‌کند.", encoding="utf-8")
    return tmp_path


def design(folder, game, text):
    path = folder / "mine.toml"
    path.write_text(f'format = 2\ngame = "{game}"\n{text}\n', encoding="utf-8")
    return path


def everything(folder, game, logo="logo.png", back='color = "teal"'):
    text = f'logo = "{logo}"\n[rulebook]\nappend = {{ en = "house.md", fa = "house.fa.md" }}\n'
    suits = "".join(f'[suits.{key}]\nimage = "mars/{{value}}.png"\n' for key in ("blue", "yellow"))
    return design(folder, game, text if game == "shields" else f"{text}[back]\n{back}\n{suits}{SMALL_DECK}")


def drawn(path, part, lang="en"):
    loaded = load_design(path)
    return game_named(loaded.game).parts[part](Edition(loaded, read_options(), lang))


def faces(path, part, lang="en"):
    made = drawn(path, part, lang)
    return [made.pieces[0].back()] if isinstance(made, Stack) else [page.face for page in made.pages]


def pictures(*on):
    return [picture.bitmap.name for face in on for picture, _ in Survey(face.nodes).pictures]


def mistakes(path):
    with pytest.raises(PrintplayError) as raised:
        load_design(path)
    return str(raised.value).replace(f"{path.parent}/", "").splitlines()


@pytest.mark.parametrize(
    ("game", "parts"),
    [("shields", "sheet"), ("cities", "cards score box"), ("rivals", "cards score box")],
)
def test_the_logo_is_on_every_page_of_each_part(folder, game, parts):
    path = everything(folder, game)
    for part in parts.split():
        assert all("logo.png" in pictures(face) for face in faces(path, part)), part


def test_a_wide_logo_is_on_a_back_twice_and_a_pale_one_has_a_dark_ground_in_any_ink(folder):
    path = everything(folder, "cities", "wide.png")
    assert pictures(*faces(path, "cards")) == ["wide.png"] * 2
    pale = logo_of(Edition(load_design(path), read_options(), "en")).ground
    dark = logo_of(Edition(load_design(everything(folder, "cities")), read_options(), "en")).ground
    assert (pale.resolve("full"), pale.resolve("mono"), dark.resolve("full")) == (
        rgb(NIGHT),
        (0, 0, 0),
        (255, 255, 255),
    )


def test_each_card_has_its_own_picture_and_the_highest_stands_for_the_suit(folder):
    path = everything(folder, "cities")
    cards = {piece.name: piece.front for piece in drawn(path, "cards").pieces}
    shown = [pictures(cards[name]()) for name in ("blue-2", "blue-7", "blue-w", "red-2")]
    assert shown == [["mars/2.png"], ["mars/7.png"], ["mars/w.png"], []]
    assert "Wager" in words_on(cards["blue-w"]())
    for part in ("board", "box", "score"):
        assert "mars/7.png" in pictures(*faces(path, part)), part


def test_a_backs_colour_reaches_the_box_and_its_picture_the_figures(folder):
    for game in ("cities", "rivals"):
        path = design(folder, game, '[back]\ncolor = "purple"')
        for part in ("cards", "aid"):
            assert Survey(faces(path, part)[0].nodes).colour_at(0.5, 0.5).rgb == (128, 0, 128)
        assert faces(path, "box")[0].nodes[0].fill.rgb == (128, 0, 128)
    path = everything(folder, "rivals", back='image = "back.png"')
    backs = {piece.shuffled_with: piece.back for piece in drawn(path, "cards").pieces}
    assert pictures(backs["deck"]()) == ["back.png"]
    assert "back.png" not in pictures(backs["starting-wagers"]())
    shown = set(pictures(*faces(path, "rules")))
    assert {"back.png", "logo.png"} <= shown
    assert len(shown & NUMBERS) > 1


def test_a_book_ends_with_the_added_rules_of_its_language_and_each_page_has_the_logo(folder):
    pages = faces(everything(folder, "shields"), "rules", "fa")
    assert "بازنده حساب" in words_on(pages[-1])
    assert "The loser pays" not in words_on(pages[-1])
    assert all("logo.png" in pictures(page) for page in pages)


def test_a_design_lists_its_files_and_its_starter_reads_back(folder, tmp_path_factory):
    loaded = load_design(everything(folder, "rivals", back='color = "teal"\nimage = "back.png"'))
    names = {*NUMBERS, "mars/w.png", "back.png", "logo.png", "house.md", "house.fa.md"}
    assert {file.resolve() for file in loaded.files()} == {(folder / name).resolve() for name in names}
    copy = tmp_path_factory.mktemp("elsewhere") / "copy.toml"
    copy.write_text(design_text(loaded), encoding="utf-8")
    assert load_design(copy).files() == {file.resolve() for file in loaded.files()}
    assert load_design(copy).branding.back_colour == "#008080"


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_starters_explain_the_keys(lang):
    assert all(key in design_text(load_design("shields"), lang) for key in ("# logo = ", "# append = "))
    assert all(key in design_text(load_design("cities"), lang) for key in ("[back]", "blue/{value}.jpg"))


def test_each_mistake_has_its_line(folder):
    (folder / "mars/3.png").unlink()
    text = (
        f'logo = "lost.svg"\n[back]\ncolor = "tael"\n[suits.red]\nimage = "mars/{{value}}.png"\n{SMALL_DECK}'
    )
    text += '[suits.blue]\nimage = "{number}.png"\n[rulebook]\nappend = "lost.md"'
    found = mistakes(design(folder, "cities", text))
    expected = {3: "lost.svg", 5: "tael", 7: "missing: mars/3.png.", 11: "{number}", 13: "lost.md"}
    for mistake, (line, cause) in zip(found, expected.items(), strict=True):
        assert mistake.startswith(f"mine.toml, line {line}: ")
        assert cause in mistake


def test_what_has_no_effect_is_noted(folder):
    (notice,) = load_design(design(folder, "shields", '[back]\ncolor = "teal"')).findings
    assert (notice.code, notice.is_note) == ("unused-option", True)
    (folder / "mars/w.png").unlink()
    kit = validate(everything(folder, "cities"), part="cards", lang="en", only="blue-w").kits[0]
    assert any('"w.png"' in str(note) for note in kit.notes)


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["shields", "cities", "rivals"])
@pytest.mark.parametrize(
    ("logo", "back", "options"),
    [
        ("wide.png", 'color = "pink"', {"lang": "fa"}),
        ("logo.png", 'color = "yellow"', {"lang": "en", "ink": "low", "paper": "letter", "card": "mini"}),
        ("wide.png", 'image = "back.png"', {"lang": "en+fa", "ink": "mono", "booklet": True}),
    ],
)
def test_a_kit_with_all_of_them_has_no_finding(folder, game, logo, back, options):
    assert validate(everything(folder, game, logo, back), **options).kits[0].findings == ()
