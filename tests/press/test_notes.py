"""What a build says beside its findings, and what it does when the system is in its way."""

import errno
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pypdf import PdfReader

import generator
from generator.checks.pages import PageInspector
from generator.design.options import Options
from generator.geometry.plane import Rect
from generator.render.png import MOST_MEGAPIXELS
from tests.plain_kit import plain_deck
from tests.readers import contents, manifest

QUICK = {"lang": "en", "format": "pdf"}
WHOLE_KITS = "For whole kits give --copies all=N, and for one part --copies PART=N."
COMMAND = [sys.executable, "-m", "generator"]


def notes(report):
    assert report.ok and not report.findings
    return report.as_json()["kits"][0]["notes"]


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text('title,count\nWolf,16\n"Bear, the Old",1\nFox,1\n')
    return tmp_path / "deck.csv"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, []),
        ({"copies": 2}, [f"--copies does not apply to: box. {WHOLE_KITS}"]),
        ({"copies": "cards=2"}, []),
        ({"copies": ["2", "all=2"]}, []),
        ({"two_up": True}, ["--two-up does not apply to: cards, box."]),
        ({"bleed": 1}, []),
        ({"bleed": 1, "part": "box"}, ["--bleed does not apply to: box."]),
        ({"back_offset": "1,1", "layout": "fold"}, ["--back-offset does not apply to: cards, box."]),
        ({"rules": "classic"}, ["--rules does not apply to: cards, box."]),
        ({"dpi": 100}, ["--dpi changes nothing without --format png."]),
    ],
)
def test_an_option_that_does_nothing_gets_a_note_and_no_failure(deck, options, said):
    assert notes(generator.validate(deck, strict=True, **QUICK, **options)) == said


def test_notes_are_printed_by_validate_too(run):
    status, said, _ = run("validate", "shields", "--part", "rules", "--lang", "en", "--copies", 3, "--strict")
    assert status == 0 and "note: --copies does not apply to: rules." in said


@pytest.mark.parametrize(("options", "suffix"), [({"only": "row-2"}, "only"), ({"layout": "backs"}, "backs")])
def test_an_excerpt_never_replaces_the_whole_deck(deck, tmp_path, options, suffix):
    def build(**more):
        report = generator.build(deck, out=tmp_path, part="cards", one_file=True, **QUICK, **more)
        said.append(len(notes(report)))
        return {file.name: file.read_bytes() for file in report.files}

    said = []
    assert list(build(**options)) == list(build(**options)) == ["deck-cards-en.pdf", "deck-kit-en.pdf"]
    whole = build()
    for _ in range(2):
        assert list(build(**options)) == [f"deck-cards-{suffix}-en.pdf", f"deck-kit-{suffix}-en.pdf"]
    assert whole.items() <= contents(tmp_path / "deck").items()
    assert said == [0, 0, 1, 0, 0]  # The whole deck sets the first excerpt aside.


def test_our_own_words_with_no_room_are_a_warning():
    (finding,) = generator.validate("cities", part="box", card="30x45", lang="en+fa").findings
    assert (finding.code, finding.severity) == ("left-out", "warning") and "box_blurb" in str(finding.message)


def test_a_label_or_ruler_with_no_room_gets_a_note(deck):
    said = notes(generator.validate(deck, part="cards", paper="letter", card="mini", strict=True, **QUICK))
    assert [("label" in note, "ruler" in note) for note in said] == [(True, False), (False, True)]


@pytest.mark.parametrize("value", ["false", "no", 2])
def test_a_flag_is_true_or_false(value):
    with pytest.raises(generator.PrintplayError, match="--cmyk takes True or False"):
        generator.validate(cmyk=value)


def test_each_pdf_has_a_title_of_its_own_and_an_id_from_its_content(deck, tmp_path):
    def marks():
        readers = map(PdfReader, generator.build(deck, out=tmp_path, format="pdf").files)
        return {reader.metadata.title: reader.trailer["/ID"][0].original_bytes for reader in readers}

    before = marks()
    deck.write_text(deck.read_text().replace("Fox", "Fix"))
    after = marks()
    assert len(set(before.values())) == 4 and "deck (cards, fa)" in before
    assert [title for title in before if before[title] != after[title]] == [
        "deck (cards, en)",
        "deck (cards, fa)",
    ]


@pytest.mark.sweep
def test_eight_threads_write_what_one_does(deck, tmp_path):
    def build(number):
        generator.build(deck, out=tmp_path / str(number), lang="fa", format="png,pdf", dpi=20)
        return contents(tmp_path / str(number))

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(build, range(8))) == [build(8)] * 8


def test_a_file_that_is_open_elsewhere_is_named_with_what_was_replaced(deck, tmp_path, monkeypatch):
    generator.build(deck, out=tmp_path, **QUICK)
    before, listed, replace = contents(tmp_path / "deck"), manifest(tmp_path / "deck"), os.replace

    def held_open(source, target):
        if target.name == "deck-cards-en.pdf":
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_open)
    said = r"cannot replace \S*deck-cards-en.pdf \(Access is denied\). Close it.*meanwhile: deck-box-en.pdf.$"
    with pytest.raises(generator.PrintplayError, match=said):
        generator.build(deck, out=tmp_path, card="mini", **QUICK)
    after = contents(tmp_path / "deck")
    assert {name for name in after if after[name] != before[name]} == {"deck-box-en.pdf", "manifest.json"}
    assert manifest(tmp_path / "deck")[1] == listed[1]


def test_being_told_to_end_leaves_nothing_behind(tmp_path):
    with subprocess.Popen([*COMMAND, "build"], cwd=tmp_path, stderr=subprocess.PIPE) as build:
        while build.poll() is None and not list(tmp_path.glob("output/*/.printplay-staging/*")):
            time.sleep(0.01)
        build.send_signal(signal.SIGTERM)
        assert (build.communicate()[1], build.returncode) == (b"", 128 + signal.SIGTERM)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("card", "status"), [("poker", 0), ("900x900", 1)])
def test_a_closed_pipe_leaves_the_status_as_it_was(deck, card, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "validate", deck, "--card", card], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def test_cut_files_and_a_kit_that_a_rebuild_has_outdated_are_named(deck, tmp_path):
    def build(**options):
        return notes(generator.build(deck, out=tmp_path, part="cards", **QUICK, **options))

    assert build(cutter="plain", one_file=True) == build(cutter="plain", one_file=True) == []
    assert build(cutter="plain") == []
    (note,) = build(card="mini")
    assert "may no longer match the pages: cut/, deck-kit-en.pdf." in note


def test_a_persian_finding_names_its_cell_in_persian_and_fences_off_the_header(tmp_path):
    (tmp_path / "deck.csv").write_text("title,text\nA,b\nB,c\nC," + "many words " * 400)
    (finding,) = generator.validate(tmp_path / "deck.csv", part="cards", **QUICK).findings
    said = finding.as_json("fa")["message"]
    assert "ستون \u2068text\u2069، ردیف ۴" in said and "row" not in said.replace(str(tmp_path), "")


def test_checking_a_crowded_page_takes_work_in_proportion_to_its_pieces(monkeypatch):
    def comparisons(count):
        (page,) = plain_deck(count, paper="1200x1200", card="20x20", layout="fronts").pages
        calls, overlap = [], Rect.overlap
        with monkeypatch.context() as patch:
            patch.setattr(Rect, "overlap", lambda *pair: calls.append(1) or overlap(*pair))
            assert list(PageInspector(Options()).inspect(page)) == []
        return len(calls)

    # Comparing every pair would take 100 times as many. In a fuller block, each piece has more neighbours.
    assert comparisons(1200) < 20 * comparisons(120)


def test_the_manual_states_the_limits_that_are_enforced(run):
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text("utf-8")
    for words, limit in (("build --dpi", 2400), ("build --copies", 1000), ("simulate cities --games", 10**7)):
        assert run(*words.split(), limit + 1)[0] == 2 and f"{limit:,}" in manual
    assert f"{MOST_MEGAPIXELS} megapixels" in manual
