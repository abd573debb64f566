import json
import subprocess

import pytest
from pypdf import PdfReader

import generator
from generator.design.options import Options
from generator.geometry.plane import Rect
from generator.press.fingerprints import _look, fingerprint
from generator.scene.nodes import Shape
from generator.scene.pages import Face
from generator.scene.palette import INK
from generator.scene.paths import rectangle
from tests.readers import complaints, contents, manifest, pdf_text

ROWS = ["Wolf,Bites,2", "Bear,Sleeps,1", "Fox,Hides,1", "Owl,Sees,1", "Hare,Runs,1"]


@pytest.fixture
def build(tmp_path):
    def build(rows=ROWS, out="out", lang="en", **options):
        (tmp_path / "deck.csv").write_text("\n".join(["title,text,count,back", *rows]))
        options = {"format": "pdf", **options}
        return generator.build(tmp_path / "deck.csv", out=tmp_path / out, lang=lang, strict=True, **options)

    return build


@pytest.mark.parametrize("form", ["pdf", "svg"])
def test_only_what_prints_differently_is_printed_again(build, tmp_path, form):
    build(format=form, layout="fronts")
    rows = ["Lynx,Leaps,1", "Wolf,Bites,3", "Bear,Sleeps,1", "Fox,Digs,1", "Owl,Sees,1"]
    report = build(rows, part="cards", changed_since=tmp_path / "out/deck/manifest.json", paper="letter")
    (file,) = report.files
    said = pdf_text(file)
    assert file.name == "deck-cards-changed-en.pdf"
    assert [said.count(name) for name in ("Lynx", "Wolf", "Bear", "Fox", "Owl")] == [1, 1, 0, 1, 0]
    assert report.as_json()["kits"][0]["notes"] == [
        "cards, en: 2 added (row-2#1, row-3#3), 1 changed (row-5#1), "
        "1 removed (row-6#1, as they were numbered)."
    ]


@pytest.mark.parametrize(
    ("change", "count"), [({"rows": [*ROWS[:4], "Hare,Runs,1,teal"]}, 1), ({"ink": "low"}, 6)]
)
def test_a_new_back_or_ink_is_a_change(build, tmp_path, change, count):
    build()
    build(part="cards", changed_since=tmp_path / "out/deck", **change)
    (entry,) = [entry for entry in manifest(tmp_path / "out/deck") if entry["part"] == "cards-changed"]
    assert len(entry["pieces"]) == 2 * count


def test_moved_rows_change_nothing_and_the_last_reprint_is_removed(build, tmp_path):
    build()
    before = contents(tmp_path / "out")
    assert len(build([*ROWS[1:], "Elk,,1"], changed_since=tmp_path / "out/deck").files) == 2
    report = build(ROWS[::-1], changed_since=tmp_path / "out/deck")
    assert report.files == [] and contents(tmp_path / "out") == before
    assert "Nothing has changed" in report.as_json()["kits"][0]["notes"][0]


def test_a_changed_sheet_is_printed_again_whole(design_file, tmp_path):
    options = {"out": tmp_path, "lang": "en", "format": "pdf", "part": "score,aid"}
    generator.build(design_file("cities"), copies=2, **options)
    changed = design_file("cities", '[text.en]\nscore_title = "Tally"')
    report = generator.build(changed, changed_since=tmp_path / "mine", **options)
    assert [file.name for file in report.files] == ["mine-score-changed-en.pdf"]


@pytest.mark.parametrize(
    ("text", "said"), [(None, "did not record what each piece printed"), ("[]", "is not the manifest")]
)
def test_a_manifest_without_hashes_is_refused_with_the_reason(build, tmp_path, text, said):
    piece = {"id": "row-2#1", "side": "front"}
    entry = {"path": "deck-cards-en.pdf", "part": "cards", "lang": "en", "format": "pdf", "pieces": [piece]}
    (tmp_path / "old.json").write_text(text or json.dumps({"format": 1, "files": [entry]}))
    with pytest.raises(generator.PrintplayError, match=said):
        build(changed_since=tmp_path / "old.json")


def test_one_file_has_a_page_for_the_shop_and_then_every_part_upright(build, tmp_path):
    *parts, whole = build(one_file=True, card="tarot").files
    reader, counts = PdfReader(whole), [len(PdfReader(part).pages) for part in parts]
    assert whole.name == "deck-kit-en.pdf" and len(reader.pages) == 1 + sum(counts)
    marks = [(mark.title, reader.get_destination_page_number(mark) + 1) for mark in reader.outline]
    assert marks == [("Cards", 2), ("Box", 2 + counts[0])]
    assert all((page.mediabox.width > page.mediabox.height) == (page.rotation == 90) for page in reader.pages)
    first = " ".join(subprocess.check_output(["pdftotext", "-raw", "-l", "1", whole, "-"], text=True).split())
    assert f"2 to {1 + counts[0]} Cards Card, 250 to 300 g/m² Both sides, turned on the long edge" in first
    other = build(ROWS[::-1], "other", one_file=True, card="tarot").files[-1]
    assert PdfReader(other).trailer["/ID"] != reader.trailer["/ID"]
    assert pdf_text(whole).endswith("".join(map(pdf_text, parts))[-20:])


@pytest.mark.parametrize(
    "options",
    [{"one_file": True}, {"press_sheet": "sra3", "marks": "lines", "gap": 3}, {"cutter": "silhouette"}],
)
def test_other_readers_have_no_complaint_and_the_bytes_repeat(build, tmp_path, options):
    files = build(lang="fa", **options).files
    build(out="again", lang="fa", **options)
    assert contents(tmp_path / "out") == contents(tmp_path / "again")
    for file in (file for file in files if file.suffix == ".pdf"):
        assert complaints(file) == ""


def test_a_whole_number_has_one_fingerprint_whatever_was_hashed_before():
    def of(width):
        _look.cache_clear()
        return fingerprint([Face((9, 9), [Shape(rectangle(Rect(1, 1, 5, 5)), None, INK, width)])], Options())

    assert of(1) == of(1.0) != of(1.01)
