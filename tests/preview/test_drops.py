"""Every file that is dropped is used or named, and a project outlives its first list."""

import json
import tomllib
from pathlib import Path

import pytest
from openpyxl import Workbook

import generator
from generator.preview.drops import Drop, Update
from generator.preview.editing.draft import drafted_text
from generator.preview.editing.edits import read_edits
from generator.preview.task import FileStore, read_choices
from generator.preview.uploads import begin_drop
from generator.preview.worker import perform
from generator.preview.workspace import Target, Workspace
from tests.preview.steps import picture

DECK = "Name,Cost,Rules,Art\nWolf,2,Howl.,art/wolf.png\nBear,4,Sleep.,art/bear.png\n"
DESIGN = """\
game = "custom"
[[piece]]
name = "cards"
list = "deck.csv"
front = "face"
[layout.face]
name = { at = [4, 4, 55, 9], text = "{{ name }}: {{ cost }}", when = "cost != 'cost'" }
art = { at = [4, 20, 55, 40], image = "{{ art }}", optional = true }
rules = { at = [4, 62, 55, 20], text = "cost {{ rules }}" }
"""
GREY, RED = picture("grey"), picture("red")


@pytest.fixture
def drop(run, tmp_path_factory):
    """Drops files on a target in the current folder. Gives what the page is told."""
    store = FileStore(tmp_path_factory.mktemp("scratch") / "store")

    def drop(files, start="shields", how=""):
        given, workspace, told = begin_drop(store, dict.fromkeys(files, 1)), Workspace(start, {}), []
        for name in given.pop("names"):
            (path := store.folder.with_name(given["drop"]) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name].encode() if isinstance(files[name], str) else files[name])
        choices = read_choices({"target": workspace.first, "given": {**given, "how": how}}, workspace)
        last = perform("drop", choices, store, store.folder.with_name("work"), told.append)
        if last["event"] == "failure":
            return last
        return told[-1] | {
            "text": " ".join(told[-1]["said"]),
            "labels": [o["label"] for o in told[-1]["offers"]],
        }

    return drop


@pytest.fixture
def game(run):
    Path("deck.csv").write_text(DECK)
    Path("game.toml").write_text(DESIGN)
    return "game.toml"


def save(name, edits):
    Path(name).write_text(drafted_text(Target(name, Path()), read_edits(json.loads(json.dumps(edits))), "en"))
    return generator.load_design(name)


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("name", ["deck.csv", "deck (1).csv", "second try.csv"])
def test_a_newer_list_replaces_the_old_one_which_is_kept(drop, game, name):
    newer = DECK.replace("Art", "Art,Speed").replace("Wolf,2", "Wolf,3") + "Owl,1,See.,,5\n"
    told = drop({name: newer}, game)
    for words in ("1 new card: Owl.", "1 card has changed: Wolf.", "A new column: Speed.", "folder replaced"):
        assert words in told["text"]
    assert "Add a box for “Speed”" in told["labels"] and told["is_dropped"]
    assert [Path(name).read_text() for name in ("deck.csv", "replaced/deck.csv", game)] == [
        newer,
        DECK,
        DESIGN,
    ]
    assert "unchanged: deck.csv" in drop({name: newer}, game)["text"]
    assert files_here() == ["deck.csv", "game.toml", "replaced/deck.csv"]


def test_a_list_that_comes_back_in_another_format_is_used(drop, game):
    told = drop({"deck.tsv": DECK.replace(",", "\t").replace("Howl", "Run")}, game)
    assert Path("deck.tsv") in save(game, told["edits"]).files() and "changed: Wolf" in told["text"]


def test_a_list_that_cannot_be_read_replaces_nothing(drop, game):
    assert drop({"deck.xlsx": b"PK\x03\x04 broken"}, game, "update")["event"] == "failure"
    assert files_here() == ["deck.csv", "game.toml"]


def test_a_list_that_may_be_another_games_replaces_nothing_until_the_user_says_so(drop, game):
    other = "Name,Cost,Rules,Art\nShip,1,Sail.,\nPort,2,Trade.,\n"
    told = drop({"harbour.csv": other}, game)
    assert [offer["again"]["how"] for offer in told["offers"]] == ["update", "new"]
    assert files_here() == ["deck.csv", "game.toml"]
    assert "2 cards are gone: Wolf, Bear." in drop({"harbour.csv": other}, game, "update")["text"]


def test_a_list_that_is_dropped_again_elsewhere_asks_before_it_makes_a_second_project(drop):
    assert drop({"deck.csv": DECK})["path"] == Path("deck/deck.toml")
    told = drop({"deck.csv": DECK})
    assert told["offers"][0]["path"] == Path("deck/deck.toml") and not Path("deck-2").exists()


def test_missing_pictures_go_where_they_are_looked_for_and_are_not_copied_twice(drop, game):
    told = drop({"wolf.png": GREY, "Bear.png": GREY, "fox.png": GREY}, game)
    assert "not used yet: fox.png" in told["text"]
    assert {Path(f"art/{name}.png").resolve() for name in ("wolf", "bear")} <= generator.load_design(
        game
    ).files()
    before = files_here()
    drop({"wolf.png": GREY, "fox.png": GREY}, game)
    assert files_here() == before
    drop({"wolf.png": RED}, game)
    assert (Path("art/wolf.png").read_bytes(), Path("replaced/wolf.png").read_bytes()) == (RED, GREY)


def test_of_two_files_that_could_take_one_place_the_likelier_has_it(drop, game):
    newer, older = DECK.replace("Howl", "Run"), DECK.replace("Howl", "Sit")
    files = {"art/wolf.png": GREY, "sketches/wolf.png": RED, "deck.csv": newer, "old.csv": older}
    assert "not used yet: old.csv, sketches/wolf.png" in drop(files, game)["text"]
    assert (Path("art/wolf.png").read_bytes(), Path("deck.csv").read_text()) == (GREY, newer)


def test_pictures_that_are_named_after_the_cards_are_offered_a_box(drop, game):
    Path("deck.csv").write_text("Name,Cost,Rules\nWolf,2,Howl.\nBear,4,Sleep.\n")
    Path(game).write_text("\n".join(line for line in DESIGN.split("\n") if not line.startswith("art")))
    (offer,) = drop({"wolf.png": GREY, "bear.png": RED}, game)["offers"]
    assert offer["column"] == {"pictures": "art/{{ name }}"} and Path("art/bear.png").read_bytes() == RED


def test_an_icon_that_a_cell_names_is_put_in_its_folder(drop, game):
    Path("deck.csv").write_text(DECK.replace("Howl.", "Gain {sword}"))
    assert Path("icons/sword.png").resolve() in save(game, drop({"sword.png": GREY}, game)["edits"]).files()


@pytest.mark.parametrize(
    ("name", "data"), [("backs.pdf", picture("red", "PDF")), ("back.png", RED)], ids=["pdf", "png"]
)
def test_a_back_that_comes_with_a_pdf_is_its_back(drop, name, data):
    told = drop({"fronts.pdf": picture("grey", "PDF"), name: data, "notes.md": "", "plan.docx": b""})
    assert (told["path"], told["state"]["back"]) == (Path("fronts/fronts.pdf"), name)
    assert "not used yet: notes.md" in told["text"] and "such files: plan.docx" in told["text"]


def test_a_list_in_an_inner_folder_is_found_with_its_art_and_its_back(drop):
    told = drop(
        {"data/deck.csv": DECK, "art/wolf.png": GREY, "bear.png": GREY, "back.png": RED, "old.png": RED}
    )
    used = {path.name for path in generator.load_design(told["path"]).files()}
    assert (
        used == {"deck.csv", "wolf.png", "bear.png", "back.png"} and "not used yet: old.png" in told["text"]
    )


def test_one_picture_on_an_open_game_stays_with_that_game(drop):
    told = drop({"crest.png": RED}, "cities")
    assert told["path"] is None
    assert told["labels"] == ["Use it for the backs", "Use it as the logo", "Print as finished cards instead"]


def test_a_drop_that_fails_leaves_nothing(drop):
    assert "notes.md" in drop({"notes.md": "# Notes"}, how="new")["message"] and list(Path().iterdir()) == []


def test_a_translators_file_takes_the_place_of_what_was_typed(drop, run):
    Path("mine.toml").write_text(
        'game = "cities"\n[languages.de]\nfallback = "en"\n[text.de]\ntitle = "Alt"\n'
    )
    told = drop({"words.csv": "key,en,de\ntitle,Lost Cities,Neu\n"}, "mine.toml")
    assert save("mine.toml", told["edits"]).text["de"]["title"] == "Neu"
    assert "Alt" in told["text"]


def test_a_picture_in_another_format_replaces_the_one_that_its_stem_found(drop, game):
    Path(game).write_text(DESIGN.replace("{{ art }}", "art/{{ name }}"))
    Path("deck.csv").write_text("Name,Cost,Rules\nWolf,2,Howl.\n")
    drop({"Wolf.png": GREY}, game)
    drop({"Wolf.webp": RED}, game)
    assert [name for name in files_here() if "Wolf" in name] == ["art/Wolf.webp", "replaced/Wolf.png"]


def test_a_renamed_column_can_be_pointed_to(game, tmp_path_factory):
    Path("deck.csv").write_text(DECK.replace("Cost", "Gold price"))
    Path(game).write_text(DESIGN + 'label = { text = "Cost" }\nline = { text = "**Cost:** {{ cost }}" }')
    told, workspace, scratch = [], Workspace(game, {}), tmp_path_factory.mktemp("scratch")
    perform(
        "pages",
        read_choices({"target": "file"}, workspace),
        FileStore(scratch / "s"),
        scratch / "w",
        told.append,
    )
    ((first, *_),) = [event["choices"] for event in told if event["event"] == "lost_column"]
    assert first["label"] == "Gold price"
    save(game, first["edits"])
    boxes = tomllib.loads(Path(game).read_text())["layout"]["face"]
    assert (
        boxes["name"]["text"] == "{{ name }}: {{ gold_price }}"
        and boxes["name"]["when"] == "gold_price != 'cost'"
    )
    assert boxes["rules"]["text"] == "cost {{ rules }}"
    assert (boxes["label"]["text"], boxes["line"]["text"]) == (
        "Gold price",
        "**Gold price:** {{ gold_price }}",
    )


def test_pictures_of_one_name_fill_their_places_in_turn_and_a_value_is_no_icon(drop, game):
    Path("deck.csv").write_text("Name,Cost,Rules,Art\nFox,2,Run.,red/1.png\nJay,4,Fly.,blue/1.png\n")
    drop({"1.png": RED}, game)
    drop({"1.png": GREY}, game)
    assert [Path(name).read_bytes() for name in ("red/1.png", "blue/1.png")] == [RED, GREY]
    assert "not used yet" in drop({"cost.png": RED}, game)["text"]


def test_a_second_translators_file_keeps_what_only_the_first_had(drop, run):
    Path("de.csv").write_text("key,de\ntitle,Alt\n")
    Path("mine.toml").write_text('game = "cities"\n[languages.de]\nfallback = "en"\nmessages = "de.csv"\n')
    told = drop({"part.csv": "key,en,de\ntitle,Lost Cities,\ncard_wager,Wager,Wette\n"}, "mine.toml")
    german = save("mine.toml", told["edits"]).text["de"]
    assert (german["title"], german["card_wager"]) == ("Alt", "Wette")


def test_one_worksheet_that_comes_back_alone_replaces_only_its_own_deck(drop, run):
    book = Workbook()
    book.remove(book.active)
    for sheet, names in (("Heroes", ["Knight", "Mage"]), ("Items", ["Sword", "Bow"])):
        rows = book.create_sheet(sheet)
        for name in ("Name", *names):
            rows.append([name, "Rules"])
    book.save("set.xlsx")
    run("new", "custom", "set.toml", "--from", "set.xlsx")
    told = drop({"set - Items.csv": "Name,Rules\nSword,Cuts.\nBow,Shoots.\n"}, "set.toml")
    pieces = save("set.toml", told["edits"]).pieces
    assert [[entry.name for entry in piece.entries] for piece in pieces.values()] == [
        ["knight", "mage"],
        ["sword", "bow"],
    ]


def test_the_page_names_the_list_that_an_update_would_replace_and_a_type_that_is_gone(drop, game):
    Path("deck.csv").write_text(old := "Name,Cost,Rules,Art,Type\nWolf,2,Howl.,,Hero\nBear,4,Sleep.,,Beast\n")
    Path(game).write_text(DESIGN + """sir = { at = [4, 14, 55, 6], text = "Sir", when = "type == 'Hero'" }""")
    assert (
        "replaces deck.csv"
        in drop({"more.csv": old.replace("Wolf", "Cup").replace("Bear", "Pot")}, game)["text"]
    )
    assert "not printed: Hero" in drop({"deck.csv": old.replace("Hero", "Champion")}, game)["text"]


def test_a_language_is_removed_with_its_wordings_in_the_layouts(events, game):
    Path(game).write_text(
        DESIGN
        + 'own = { at = [4, 14, 55, 6], text = { en = "Go", de = "Los" } }\n[languages.de]\nfallback = "en"'
    )
    (words,) = (event for event in events("words", game, lang="de") if event["event"] == "words")
    assert "de" not in save(game, words["removal"]).languages


def test_a_folder_of_backs_gives_backs_and_a_second_deck_of_the_same_names_is_asked_about(drop, run):
    drop({f"{side}/{name}.png": data for side, data in (("fronts", RED), ("backs", GREY)) for name in "12"})
    assert sorted(path.name for path in Path("pictures").iterdir()) == [
        "1-back.png",
        "1.png",
        "2-back.png",
        "2.png",
    ]
    workspace = Workspace(".", {})
    target = next(one for one in workspace.targets().values() if one.kind == "pictures")
    Path("new.png").write_bytes(GREY)
    dropped = Drop({name: Path("new.png") for name in ("1.png", "2.png")})
    assert Update(None, dropped, target).belongs() is None


def test_a_newer_back_keeps_what_was_added_to_the_old_one_and_serves_each_deck_without_one(drop, game):
    more = '[[piece]]\nname = "more"\nlist = "deck.csv"\nfront = "face"\n'
    Path(game).write_text(DESIGN + more)
    save(game, drop({"back.png": RED}, game)["edits"])
    save(game, [{"key": ["layout", "back_back", "note"], "value": {"text": "Second edition"}}])
    for piece in save(game, drop({"Card Back.png": GREY}, game)["edits"]).pieces.values():
        picture, note = piece.entries[0].back.boxes["en"]
        assert (picture.image.path.name, note.name) == ("Card Back.png", "note")


def test_a_box_that_is_brought_forward_keeps_the_comments_at_the_ends_of_lines(game):
    boxes = '[layout.face.a]  # one\nfill = "#ff0000"  # two\n[layout.face.b]\ntext = "{{ name }} #1"\n'
    Path(game).write_text(DESIGN.partition("[layout")[0] + boxes)
    save(game, [{"key": ["order", "face"], "value": ["b", "a"]}])
    assert [line for line in Path(game).read_text().split("\n") if line[:1] == "#"] == ["# one", "# two"]


@pytest.mark.parametrize(
    ("names", "places"),
    [
        ("1.png 2.png old/1.png", "1.png 2.png old/1.png"),
        ("base/1.png base/2.png more/1.png back.png", "base-1.png 2.png more-1.png back.png"),
        ("cover.png cards/a.png cards/b.png", "cover.png a.png b.png"),
        ("a/1.png a/1-back.png b/1.png b/1-back.png", "a-1.png a-1-back.png b-1.png b-1-back.png"),
        ("fronts/1.png fronts/2.png backs/1.png backs/2.png", "1.png 2.png 1-back.png 2-back.png"),
    ],
)
def test_the_folders_of_dropped_cards_are_merged_only_where_that_mixes_nothing_up(names, places):
    dropped = Drop({name: Path(name) for name in names.split()})
    assert list(map(dropped.flat_name, dropped.files)) == places.split()
