"""Pictures are worked once, and the store never changes what is printed."""

import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PIL import Image

from generator import validate
from generator.components.pictures import bitmaps, has_clear_parts, svg_drawing
from generator.read import store
from tests.pictures import BLUE, RED, distance, face, printed, quartered

SVG = '<svg viewBox="0 0 9 9">{}<circle cx="4" cy="4" r="3" fill="{}"/></svg>'
GRADIENT = (
    '<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient><foreignObject/>'
)
ROWS = "title,text,image\nA,One,a.jpg\nB,Two,b.png\nC,Three,c.svg\nD,Four,d.svg\nE,Five,e.gif\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes")


def forget():
    """As a new process would have."""
    for kept in (has_clear_parts, svg_drawing.drawing_of, svg_drawing._raster, svg_drawing._symbol):
        kept.cache_clear()
    bitmaps._BITMAPS.clear()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty store."""
    monkeypatch.setenv("PRINTPLAY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/prepared-pictures"


@pytest.fixture
def deck(tmp_path, folder):
    """Builds a deck with every kind of picture. Gives its PDF, its findings, and how much was new work."""
    quartered((1500, 1100)).save(tmp_path / "a.jpg")
    Image.merge("LA", [Image.radial_gradient("L")] * 2).save(tmp_path / "b.png")
    (tmp_path / "c.svg").write_text(SVG.format("", "teal"))
    (tmp_path / "d.svg").write_text(SVG.format(GRADIENT, "url(#g)"))
    quartered((90, 70)).save(tmp_path / "e.gif", save_all=True, append_images=[Image.new("RGB", (90, 70))])

    def build(rows=ROWS, **options):
        forget()
        before = store.written["entries"]
        pdf, report = printed(tmp_path, rows, **options)
        said = [finding.as_json() for finding in report.findings], list(map(str, report.kits[0].notes))
        return pdf.read_bytes(), said, store.written["entries"] - before

    return build


def test_a_rebuild_works_nothing_out_and_prints_the_same(deck, folder):
    pdf, said, worked = deck()
    assert worked >= 5
    assert {"unsupported-svg", "picture-frames"} <= {finding["code"] for finding in said[0]}
    assert deck() == (pdf, said, 0)
    assert deck(ROWS.replace("Two", "Six"))[2] == 0
    shutil.rmtree(folder)
    assert deck() == (pdf, said, worked)


def test_a_build_uses_what_validate_worked_out(deck, tmp_path):
    (tmp_path / "deck.csv").write_text(ROWS)
    validate(tmp_path / "deck.csv", layout="single", bleed=0, lang="en", part="cards")
    assert deck()[2] == 0


@pytest.mark.parametrize("options", [{"ink": "mono"}, {"cmyk": True}, {"card": "mini"}])
@pytest.mark.sweep
def test_other_options_get_their_own_pictures(deck, folder, options):
    deck()
    pdf, said, worked = deck(**options)
    shutil.rmtree(folder)
    assert worked
    assert deck(**options)[:2] == (pdf, said)


def test_a_copy_under_another_name_is_not_worked_again_and_is_named_itself(deck, tmp_path):
    deck()
    shutil.copy(tmp_path / "e.gif", tmp_path / "other.gif")
    _, said, worked = deck(ROWS.replace("e.gif", "other.gif"))
    assert (worked, "other.gif" in str(said), "e.gif" in str(said)) == (0, True, False)


@pytest.mark.parametrize("name", ["a.bmp", "a.svg"])
def test_a_picture_replaced_under_the_same_name_and_date_is_noticed(tmp_path, folder, name):
    for colour in (RED, BLUE):
        if name.endswith("svg"):
            (tmp_path / name).write_text(SVG.format("", "#{:02x}{:02x}{:02x}".format(*colour)))
        else:
            Image.new("RGB", (63, 88), colour).save(tmp_path / name)
        os.utime(tmp_path / name, (1e9, 1e9))
        assert distance([face(tmp_path, name).getpixel((55, 80))], [colour]) <= 1


def test_a_damaged_entry_is_worked_out_again(deck, folder):
    first = deck()
    for number, entry in enumerate(sorted(folder.iterdir())):
        data = entry.read_bytes()
        entry.write_bytes([b"", data[:-9], data[:-9] + b"!" * 9][number % 3])
    assert deck() == first


def test_a_store_that_cannot_be_made_changes_nothing(deck, tmp_path, monkeypatch):
    pdf, said, _ = deck()
    monkeypatch.setenv("PRINTPLAY_CACHE", str(tmp_path / "a.jpg"))
    assert deck() == (pdf, said, 0)


def test_pictures_that_other_cores_prepare_print_the_same(deck, folder, monkeypatch):
    pdf, said, worked = deck()
    shutil.rmtree(folder)
    monkeypatch.setattr("generator.workers.cores", lambda: 2)
    *printed_now, worked_here = deck()
    assert printed_now == [pdf, said]
    assert worked_here < worked


@pytest.mark.sweep
def test_two_builds_at_once_print_what_one_does(deck, folder, tmp_path):
    pdf = deck()[0]
    shutil.rmtree(folder)
    flags = ("--layout=single", "--bleed=0", "--format=pdf", "--lang=en", "--part=cards")
    words = ("build", "deck.csv", *flags, "--out")
    run = partial(subprocess.run, cwd=tmp_path, check=True, capture_output=True)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(run, ([sys.executable, "-m", "generator", *words, out] for out in "xy")))
    assert {(tmp_path / out / "deck/deck-cards-en.pdf").read_bytes() for out in "xy"} == {pdf}


@pytest.fixture
def keep(tmp_path, folder):
    """Stores 100 KB under a key, and tells whether it had to be worked out."""
    (path := tmp_path / "file").write_text("content")

    def keep(key, meanwhile=lambda: None):
        worked = []
        store.stored(path, store.stamp_of(path), key, lambda: worked.append(meanwhile()) or bytes(100_000))
        return bool(worked)

    return keep


def test_the_store_is_bounded_and_drops_only_its_own_least_used(keep, folder, monkeypatch):
    monkeypatch.setattr(store, "CAPACITY_MB", 1)
    keep("favourite")
    (folder / "mine.txt").write_text("Not the store's")
    for number in range(30):
        for entry in folder.iterdir():  # A file's clock may be too coarse to order them.
            os.utime(entry, (0, entry.stat().st_mtime - 10))
        assert keep(str(number))
        assert not keep("favourite")
    assert sum(entry.stat().st_size for entry in folder.iterdir()) < 1.15 * store.MEGABYTE
    assert (keep("29"), keep("0"), (folder / "mine.txt").exists()) == (False, True, True)


def test_nothing_is_kept_of_a_file_that_changes_meanwhile(keep, folder, tmp_path):
    keep("a", lambda: (tmp_path / "file").write_text("other content"))
    assert not list(folder.iterdir())


def test_other_code_does_not_use_an_entry(keep, monkeypatch):
    keep("a")
    monkeypatch.setattr(store, "_code", lambda: b"a later release")
    assert keep("a")


@posix
def test_the_store_is_private_and_one_that_is_not_is_left_alone(keep, folder):
    keep("a")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())] == [0o700, 0o600]
    folder.chmod(0o777)
    assert keep("a") and keep("b")
    assert len(list(folder.iterdir())) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="XDG folders")
def test_it_lies_in_the_users_cache_folder(keep, tmp_path, monkeypatch):
    monkeypatch.delenv("PRINTPLAY_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    keep("a")
    assert len(list((tmp_path / "xdg/printplay/prepared-pictures").iterdir())) == 1
