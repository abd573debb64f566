"""Every download has the bytes of the command that the page shows, and advice names controls."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest

from generator.messages import INTERFACE_LANGUAGES, Message, interface_words
from generator.plurals import forms_of
from generator.preview.advice import on_page
from tests.preview.conftest import HEAD, LIST
from tests.readers import contents


@pytest.fixture
def told(events):
    """The last event of each name that a task tells."""
    Path("two.csv").write_text(LIST)
    return lambda task, start="two.csv", **body: {
        event["event"]: event for event in events(task, start, **body)
    }


def sweep(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)


@pytest.mark.parametrize(
    ("way", "state"),
    [
        ("pdf", {"paper": "letter", "layout": "fronts", "copies": "۲", "marks": "lines"}),
        ("zip", {"ink": "low", "offset_y": "-1.5", "lang": "fa"}),
        ("calibrate", {"paper": "a5", "flip": "short", "offset_x": "-2", "ink": "mono"}),
        ("shop", {"purpose": "shop", "press_sheet": "sra3", "bleed": "2"}),
        ("cut", {"purpose": "cutter", "cutter": "plain", "corner": "4"}),
        ("images", {"purpose": "printer", "service": "gamecrafter", "printer_card": "mini"}),
        sweep("table", {"purpose": "table", "url": "https://cards.example/a b"}),
        sweep("images", {"purpose": "printer", "service": "images"}),
        sweep("book", {"start": "shields", "part": "direction", "count": "1", "level": "easy", "seed": "0"}),
        sweep("puzzles", {"start": "shields", "part": "direction", "count": "1", "paper": "letter"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_download_has_the_bytes_of_its_command(told, run, tmp_path, way, state):
    command = told("commands", **state)["commands"]["commands"][way]
    assert "--force" not in command
    offered = told("download", given={"way": way}, **state)["file"]
    file = tmp_path / "store" / offered["url"].rpartition("/")[2]
    assert run(*shlex.split(command)[1:])[0] == 0
    written = contents(tmp_path / "output")
    if file.suffix == ".pdf":
        assert [data for name, data in written.items() if name.endswith(offered["name"])] == [
            file.read_bytes()
        ]
    else:
        with zipfile.ZipFile(file) as archive:
            assert {name: archive.read(name) for name in archive.namelist()} == written


@pytest.mark.sweep
def test_files_that_name_their_own_place_are_written_into_the_folder(told, run, tmp_path):
    command = told("commands", purpose="table")["commands"]["commands"]["table"]
    folder = told("download", purpose="table", given={"way": "table"})["placed"]["folder"]
    placed = contents(tmp_path / "output")
    assert Path(folder) == tmp_path / "output/two/tts" and any(name.endswith(".json") for name in placed)
    assert run(*shlex.split(command)[1:])[0] == 0 and contents(tmp_path / "output") == placed


def test_the_whole_kits_command_writes_it_though_another_part_has_an_error(told, run, tmp_path):
    Path("odd.toml").write_text(HEAD + '[text.en]\nname = "盾"', encoding="utf-8")
    commands = told("commands", "odd.toml", part="direction")["commands"]["commands"]
    assert [way for way in ("pdf", "zip", "calibrate") if "--force" in commands[way]] == ["zip"]
    assert run(*shlex.split(commands["zip"])[1:], "--part", "sheet")[0] == 1
    assert (tmp_path / "output/odd/odd-sheet-en.pdf").is_file()


@pytest.mark.parametrize("ui", INTERFACE_LANGUAGES)
@pytest.mark.parametrize(
    "topic", ["findings", "box", "rulebook", "pictures", "cards", "cities", "impose", "colour"]
)
def test_advice_names_no_flag_and_has_no_backtick(topic, ui):
    for key, wording in interface_words(topic, ui).items():
        names = re.findall(r"\{(\w+)", " ".join(forms_of(wording).values()))
        said = on_page(Message(f"{topic}.{key}", **dict.fromkeys(names, 1)), ui)
        assert not re.search("--[a-z]|`", said), key


def test_the_pages_own_wordings_take_the_values_of_the_messages_that_they_replace():
    topics = (
        "board",
        "box",
        "cities",
        "rivals",
        "design",
        "engine",
        "findings",
        "impose",
        "options",
        "press",
        *("cards", "first", "pictures", "project", "languages", "rulebook", "puzzles", "exports"),
    )
    for key, wording in interface_words("advice", "en").items():
        topic, _, name = key.partition("_")
        if topic in topics:
            theirs = " ".join(forms_of(interface_words(topic, "en")[name]).values())
            assert set(re.findall(r"\{\w+", " ".join(forms_of(wording).values()))) <= set(
                re.findall(r"\{\w+", theirs)
            ), key


@pytest.mark.parametrize("ui", INTERFACE_LANGUAGES)
def test_the_pages_own_wordings_send_nobody_to_a_terminal_or_a_text_editor(ui):
    for topic in ("advice", "drops", "editing"):
        for key, wording in interface_words(topic, ui).items():
            assert not re.search(r"--[a-z]|printplay [a-z]+ [A-Z]|\w = |docs/", str(wording)), key


def test_each_zip_has_a_name_of_its_own(told):
    states = {"zip": {}, "cut": {"purpose": "cutter"}, "images": {"purpose": "printer"}}
    names = [told("download", given={"way": way}, **state)["file"]["name"] for way, state in states.items()]
    assert names == ["two-en.zip", "two-cut-en.zip", "two-mpc-en.zip"]


def test_plain_images_are_shown_as_they_are_written_with_no_bleed(told):
    assert told("pages", purpose="printer", service="images")["page"]["size"] == pytest.approx((63, 88))


def test_books_take_the_open_board_and_the_colours_and_copies_that_are_chosen(told):
    Path("mine.toml").write_text(HEAD)
    commands = told("commands", "mine.toml", part="direction", purpose="shop", colour="cmyk", copies="3")
    for way in ("book", "puzzles"):
        words = commands["commands"]["commands"][way]
        assert all(option in words for option in ("--design mine.toml", "--cmyk", "--copies 3"))


@pytest.mark.sweep
def test_a_board_is_invented_from_its_series_number(told):
    made = [told("invent", "shields", level="easy", seed=seed)["opened"] for seed in ("5", "5", "6")]
    first, again, other = (event["path"].read_text() for event in made)
    assert first == again != other and made[0]["next_seed"] == "6"


def test_a_language_goes_by_its_name_unless_its_code_is_to_be_typed():
    assert on_page(Message("findings.in_part", part="cards-box", lang="de"), "en") == "Cards: box, German"
    assert "_de" in on_page(Message("cards.borrowed_cells", count=2, lang="de", columns=[], rows=[]), "en")


def test_a_users_own_words_are_not_reworded():
    said = on_page(Message("findings.text_too_small", text="use --paper", size=3, least=6), "en")
    assert '"use --paper"' in said
    assert "“Card layout: Fold and glue”" in on_page(Message("findings.back_alone"), "en")
