"""From `printplay translate` to a kit in the new language."""

import json
import tomllib
from pathlib import Path

import pytest

from generator.components.edition import Edition
from generator.design import languages
from generator.design.catalogue import bundled_messages, placeholders
from generator.design.options import OPTIONS as DECLARED
from generator.design.options import Options
from generator.games import GAMES
from generator.messages import interface_words
from generator.plurals import forms_of
from generator.press.translating import PROBES
from generator.targets import game_named, load_design
from generator.text.log import recording
from tests.projects.layouts.making import project
from tests.readers import pdf_text
from tests.translating import catalogue, fill, rows

RELEASED = Path(__file__).parents[1] / "release/files"


def report(run, *words):
    status, output, errors = run(*words, "--json")
    assert status < 2, errors
    (kit,) = json.loads(output)["kits"]
    return kit


def codes(kit):
    return [finding["code"] for finding in kit["findings"]]


def test_the_glossary_explains_every_placeholder():
    folders = [f"games/{game}" for game in (*GAMES, "custom")]
    messages = [item for folder in folders for item in bundled_messages(folder, "en").items()]
    names = {name for _, wording in messages for name in placeholders(wording)}
    assert sorted(names - interface_words("placeholders", "en").keys()) == []


def test_the_probes_take_every_choice_that_a_kit_sees():
    for option in ("layout", "flip", "ink", "marks"):
        choices = DECLARED[option].choices
        assert {probe.get(option, choices[0]) for probe in PROBES} == set(choices)


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_the_first_release_can_still_be_set(design_file, game):
    keys = set(tomllib.loads((RELEASED / f"{game}-messages.toml").read_text("utf-8"))["text"]["en"])
    design = load_design(design_file(game, "[text.de]\n" + "".join(f'{key} = "{key}"\n' for key in keys)))
    unprinted = {key for finding in design.findings for key in finding.message.values["keys"]}
    printed = {text for wording in design.text["de"].values() for text in forms_of(wording).values()}
    assert len(keys) > 100 and printed | unprinted == keys


def test_a_retired_key_passes_its_text_on_or_gets_a_note(design_file, monkeypatch):
    retired = {"heading": "title", "turn": "game_turns.one", "gone": ""}
    monkeypatch.setattr(languages, "retired_keys", lambda _: retired)
    design = load_design(design_file("rivals", '[text.en]\nturn = "One turn"\nheading = "Mine"\ngone = "x"'))
    assert design.text["en"] == {
        "title": "Mine",
        "game_turns": {"one": "One turn", "other": "After {count} turns"},
    }
    (note,) = design.findings
    assert (note.is_note, str(note.message)) == (
        True,
        "these messages are no longer printed, and can be deleted: gone.",
    )


@pytest.mark.parametrize("head", ["format = 1", "format = 2", ""])
def test_a_missing_message_is_a_warning_whatever_the_format(run, tmp_path, head):
    (tmp_path / "de.toml").write_text(f'{head}\ngame = "shields"\n[text.de]\ntitle = "Schilde"', "utf-8")
    kit = report(run, "build", "de.toml", "--lang", "de", "--part", "direction", "--format", "pdf")
    assert [(one["code"], one["severity"]) for one in kit["findings"]] == [("missing-translation", "warning")]
    assert bundled_messages("games/shields", "en")["direction_left"] in pdf_text(Path(kit["files"][0]))


@pytest.mark.parametrize("fallback", ['fallback = "en"', ""])
def test_a_partial_translation_has_its_share_and_every_missing_key(run, design_file, fallback):
    design = design_file(
        "shields", f'[languages.de]\n{fallback}\n[text.de]\ntitle = "Schilde"\nname = "Name"'
    )
    kit = report(run, "validate", design, "--lang", "de", "--part", "sheet")
    share = kit["translations"]["de"]
    assert share["translated"] == 2 and share["total"] - 2 == len(share["missing"]) > 30
    assert f"{200 // share['total']}% translated: 2 of the {share['total']} messages" in " ".join(
        kit["notes"]
    )
    assert [finding["keys"] for finding in kit["findings"]] == ([] if fallback else [share["missing"]])


@pytest.mark.parametrize(("cost", "found"), [(15, ["placeholder-dropped"]), (20, [])])
def test_a_value_that_is_left_out_is_a_warning_once_the_design_changes_it(run, design_file, cost, found):
    body = (
        f'[languages.de]\nfallback = "en"\n[text.de]\nscore_cost = "20 ab"\n[rules]\nexpedition_cost = {cost}'
    )
    kit = report(run, "validate", design_file("cities", body), "--lang", "de", "--part", "score")
    assert codes(kit) == found
    said = kit["findings"][0]["message"] if found else " ".join(kit["notes"])
    assert ("changed from 20 to 15" if found else "leaves out {cost}, which is 20") in said
    assert "line 6" in said


def test_a_list_takes_any_language_and_a_file_of_messages(run, tmp_path):
    (tmp_path / "deck.csv").write_text("title,title_de,count\nWolf,Fuchs,3\n", "utf-8")
    assert run("translate", "deck.csv", "--lang", "de", "--to", "deck.csv")[0] == 2
    status, said, _ = run("translate", "deck.csv", "--lang", "de", "--to", "de.csv")
    assert status == 0 and "deck-messages-de.csv" in said
    names = [row[0] for row in rows(tmp_path / "de.csv")]
    assert {"box_cards.one", "assembly_glue"} <= set(names) and "rules_aim" not in names
    fill((tmp_path / "de.csv").rename("deck-messages-de.csv"), "de")
    kit = report(run, "build", "deck.csv", "--lang", "de,ar", "--format", "pdf", "--strict")
    assert (codes(kit), list(kit["translations"])) == ([], ["ar"])
    assert "Fuchs" in pdf_text(Path("output/deck/deck-cards-de.pdf"))
    assert "Glué" in pdf_text(Path("output/deck/deck-box-de.pdf"))
    assert "٣" in pdf_text(Path("output/deck/deck-box-ar.pdf"))
    assert run("build", "deck.csv", "--lang", "xx")[0] == 2


def test_the_calibration_page_takes_a_designs_words(run, design_file):
    design = design_file("cities", '[text.de]\ntitle = "Häfen"\ncalibrate_turn = "das Blatt um."')
    assert run("calibrate", "--design", design, "--lang", "de")[0] == 0
    text = pdf_text(Path("output/calibrate/calibrate-page-de.pdf"))
    assert "das Blatt um." in text and "Häfen" not in text


def test_what_is_lacking_is_named_with_the_way_to_get_it(run, design_file):
    assert "printplay translate" in run("book", "--lang", "de")[2]
    assert "not a design of shields" in run("book", "--design", design_file("cities"))[2]
    status, _, said = run("build", design_file("cities", '[languages.de]\nmessages = "de.po"'))
    assert status == 2 and "line 4" in said and "de.po: there is no such file" in said


#: Between them they call for every message that depends on an option.
OPTIONS = {
    "shields": ["--ink mono --layout fold --flip short --two-up --paper letter --one-file"],
    "cities": ["--rules classic --card mini --ink low --layout single --one-file --booklet"],
    "rivals": ["--layout fronts --card tarot --ink low --cutter plain --one-file"],
}


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "suffix"), list(zip(GAMES, [".csv", ".po", ".xlsx"], strict=True)))
def test_a_filled_file_is_a_complete_translation_under_any_options(run, tmp_path, game, suffix):
    design, path = tmp_path / "mine.toml", tmp_path / f"de{suffix}"
    design.write_text(f'format = 2\ngame = "{game}"\n[languages.de]\nmessages = "{path.name}"', "utf-8")
    assert run("translate", design, "--lang", "de", "--to", path)[0] == 0
    keys = [entry.context for entry in catalogue(path)][1:] if suffix == ".po" else [r[0] for r in rows(path)]
    assert len(keys) == len(set(keys)) > 150
    assert ("suits.purple.name" in keys, "card_wager" in keys) == (game != "shields",) * 2
    by_option = ("rules_layout", "rules_cut", "rules_ink", "rules_paper", "shop_sides", "side_")
    assert {key for key in bundled_messages(f"games/{game}", "en") if key.startswith(by_option)} <= set(keys)
    assert not {"tile_place", "rules_setup_prefilled", "aid_rise"} & set(keys)
    fill(path, "de")
    for options in OPTIONS[game]:
        kit = report(run, "validate", design, "--lang", "de", "--strict", *options.split())
        assert (codes(kit), kit["translations"]) == ([], {})
        assert [note for note in kit["notes"] if "text.de" in note] == []
    status, said, _ = run("calibrate", "--design", design, "--lang", "de")
    assert (status, "translated" in said) == (0, False)
    if game == "shields":
        kit = report(run, "book", "--design", design, "--lang", "de", "--boards", 1, "--format", "pdf")
        text = pdf_text(Path(kit["files"][0]))
        assert (codes(kit), "Raisé thé Shiélds" in text, "1 boards" in text) == ([], True, False)
    if game == "cities":
        wager = catalogue(path).get("Wager", "card_wager")
        assert wager.auto_comments[0].startswith("Where: cards") and " mm: about " in wager.auto_comments[1]


def test_a_rulebook_owes_the_page_what_its_template_prints():
    edition = Edition(load_design("rivals"), Options(), "en")
    with recording() as log:
        game_named("rivals").parts["rules"](edition)
    used = log.words["en"]
    assert {"rules_turn_text", "rules_print"} <= used.tried
    # The paper's size is put into words beforehand, as a part of another message.
    assert "rules_size" in dict(used.said) and "rules_size" not in used.tried


@pytest.mark.sweep
@pytest.mark.parametrize("remark", ["frag den Verlag", "check this one with the printer"])
def test_a_remark_in_a_column_of_our_help_is_kept_once(run, design_file, tmp_path, remark):
    design, sheet = design_file("shields", ""), tmp_path / "de.csv"
    run("translate", design, "--lang", "de", "--to", sheet)
    first = sheet.read_text("utf-8")
    remarked = first.replace("Running text: any length", remark, 1)
    sheet.write_text(remarked.replace(",rulebook,", ",rulebook Seite zwei,", 1), "utf-8")
    for ui in ("fa", "en", "en"):
        assert run("translate", design, "--lang", "de", "--to", sheet, "--ui", ui)[0] == 0
    last = sheet.read_text("utf-8")
    assert (last.count(remark), last.count("Seite zwei")) == (1, 1)
    assert last.count("\n") == first.count("\n") + 2


def farm(folder, title, text):
    box = f'a = {{ text = "{text}" }}' if text else 'b = { text = "1" }'
    return project(folder, box, top=f'[text]\nen.title = "{title}"')


@pytest.mark.parametrize("name", ["de.po", "de.xlsx"])
@pytest.mark.sweep
def test_another_games_file_is_left_alone(run, tmp_path, name):
    words = "--lang", "de", "--to", tmp_path / name
    run("translate", farm(tmp_path, "Farm", "Gain wood"), *words)
    before = (tmp_path / name).read_bytes()
    for other in ("cities", farm(tmp_path, "Sea", "")):
        status, _, errors = run("translate", other, *words)
        assert (status, "other than this game" in errors, (tmp_path / name).read_bytes()) == (2, True, before)
    assert run("translate", farm(tmp_path, "Sea", "Gain wood"), *words)[0] == 0


def test_an_entry_still_needs_work_when_its_box_comes_back(run, tmp_path):
    po = tmp_path / "de.po"
    run("translate", farm(tmp_path, "Farm", "Gain wood"), "--lang", "de", "--to", po)
    po.write_text(po.read_text("utf-8").replace('wood"\nmsgstr ""', 'wood"\nmsgstr "Holz"'), "utf-8")
    for text in ("Lose stone", "", "", "Lose stone"):
        run("translate", farm(tmp_path, "Farm", text), "--lang", "de", "--to", po)
    assert '#, fuzzy\nmsgctxt "layout.card.a.text"\nmsgid "Lose stone"\nmsgstr "Holz"' in po.read_text(
        "utf-8"
    )


@pytest.mark.parametrize("name", ["de.csv", "de.po"])
@pytest.mark.sweep
def test_what_was_typed_over_the_english_is_kept(run, tmp_path, name):
    words = "translate", "shields", "--lang", "de", "--to", (file := tmp_path / name)
    run(*words)
    file.write_text(file.read_text("utf-8").replace("Round", "Zweitrunde", 1), "utf-8")
    run(*words)
    run(*words)
    assert file.read_text("utf-8").count("Zweitrunde") == 1
