import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import generator
from generator.errors import PrintplayError
from generator.press.folder import write_file
from generator.press.image_file import write_faces
from generator.scene.pages import Face
from tests.readers import contents, manifest

QUICK = {"part": "direction", "lang": "en"}
ROOT = Path(generator.__file__).parent.parent


def process(*words, before="", **more):
    code = f"import sys\nfrom generator.cli import main\n{before}\nsys.exit(main())"
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **more
    )


@pytest.mark.sweep
def test_two_builds_of_one_input_give_the_same_bytes(tmp_path):
    builds = [
        process("build", "--lang", "fa", "--out", tmp_path / seed, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert [(build.communicate()[1], build.returncode) for build in builds] == [("", 0)] * 2
    first, second = contents(tmp_path / "1"), contents(tmp_path / "2")
    assert len(first) > 50 and [name for name in first if first[name] != second[name]] == []


def test_rebuilding_one_part_keeps_the_others_and_drops_only_its_own_stale_pages(tmp_path):
    generator.build("shields", out=tmp_path, part=["sheet", "direction"], copies=3)
    mine = [tmp_path / "shields" / "notes.txt", tmp_path / "shields" / "svg" / "shields-sheet-en-99.svg"]
    for path in mine:
        path.write_text("mine")
    before = contents(tmp_path / "shields")
    generator.build("shields", out=tmp_path, part="sheet", lang="en", format="svg")
    after = contents(tmp_path / "shields")
    assert before.keys() - after.keys() == {"svg/shields-sheet-en-02.svg", "svg/shields-sheet-en-03.svg"}
    assert {name for name in after if after[name] != before[name]} == {
        "svg/shields-sheet-en-01.svg",
        "manifest.json",
    }
    assert len(manifest(tmp_path / "shields")) == len(after) - len(mine) - 1


@pytest.mark.parametrize("path", ["../precious.txt", "notes.txt", "../shields/notes.txt"])
def test_a_manifest_cannot_have_other_files_deleted(tmp_path, path):
    folder = tmp_path / "shields"
    folder.mkdir()
    (folder / path).write_text("mine")
    entry = {"path": path, "part": "direction", "lang": "en", "format": "pdf"}
    (folder / "manifest.json").write_text(json.dumps({"format": 1, "files": [entry]}))
    generator.build("shields", out=tmp_path, **QUICK)
    assert (folder / path).read_text() == "mine"


@pytest.mark.parametrize("kept", [0, 1, 60])
def test_a_manifest_that_was_cut_short_is_replaced(tmp_path, kept):
    generator.build("shields", out=tmp_path, **QUICK)
    before, path = contents(tmp_path), tmp_path / "shields" / "manifest.json"
    path.write_bytes(path.read_bytes()[:kept])
    generator.build("shields", out=tmp_path, **QUICK)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *(("manifest.json", text) for text in ("[]", '{"name": "app"}', '{"format": 1, "files": ["a.js"]}')),
        ("manifest.json", '{"format": 2, "files": []}'),
        ("shields-direction-en.pdf", "mine"),
        ("svg/shields-direction-en-02.svg", "mine"),
    ],
)
def test_a_file_that_no_build_wrote_is_never_replaced(tmp_path, path, text):
    (tmp_path / "shields" / "svg").mkdir(parents=True)
    (tmp_path / "shields" / path).write_text(text)
    with pytest.raises(PrintplayError, match=f"{Path(path).name}: no build wrote this"):
        generator.build("shields", out=tmp_path, force=True, **QUICK)
    assert contents(tmp_path / "shields") == {path: text.encode()}


def test_a_page_that_its_user_has_changed_is_neither_replaced_nor_cleared_away(tmp_path):
    options = {"out": tmp_path, "part": "sheet", "lang": "en", "format": "svg"}
    page = generator.build("shields", copies=2, **options).files[1]
    page.write_bytes(edited := page.read_bytes().replace(b"#ffffff", b"#fffff0"))
    with pytest.raises(PrintplayError, match="has been changed since"):
        generator.build("shields", copies=2, **options)
    generator.build("shields", **options)
    assert page.read_bytes() == edited


def test_the_files_of_a_manifest_without_hashes_are_replaced_and_keep_their_modes(tmp_path):
    files = generator.build("shields", out=tmp_path, **QUICK).files
    entries = [{k: v for k, v in entry.items() if k != "sha256"} for entry in manifest(tmp_path / "shields")]
    (tmp_path / "shields" / "manifest.json").write_text(json.dumps({"format": 1, "files": entries}))
    before = files[-1].read_bytes()
    files[-1].chmod(0o600)
    generator.build("shields", out=tmp_path, ink="mono", **QUICK)
    assert files[-1].read_bytes() != before and files[-1].stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("end", ["os.killpg(0, 9)", "signal.raise_signal(2)"])
def test_a_build_that_is_stopped_between_two_files_leaves_both_ours(tmp_path, end):
    generator.build("shields", out=tmp_path, **QUICK)
    before = contents(tmp_path)
    stop = f"import os, signal\nreal = os.replace\ndef once(*a): os.replace = real; real(*a); {end}"
    words = "build", "shields", "--part", "direction", "--lang", "en", "--ink", "mono", "--out", tmp_path
    process(*words, before=f"{stop}\nos.replace = once", start_new_session=True).communicate()
    assert contents(tmp_path) != before
    generator.build("shields", out=tmp_path, **QUICK)
    assert contents(tmp_path) == before


def test_a_single_file_keeps_its_mode_and_its_link_and_is_replaced_only_with_leave(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    write_file(real, b"one", overwrite=False)
    real.chmod(0o600)
    link.symlink_to(real)
    for overwrite in (False, lambda old: old == b"two"):
        with pytest.raises(PrintplayError, match="already exists"):
            write_file(link, b"three", overwrite)
    write_file(link, b"two", lambda old: old == b"one")
    assert link.is_symlink() and (real.read_bytes(), real.stat().st_mode & 0o777) == (b"two", 0o600)
    assert sorted(tmp_path.iterdir()) == [link, real]


@pytest.mark.parametrize(("ending", "stem"), [("pdf", "game"), ("svg", "game-02"), ("png", "game-02")])
def test_a_picture_replaces_ours_and_nobody_elses(tmp_path, ending, stem):
    path, design = tmp_path / f"game.{ending}", generator.load_design("cities")
    for side in (10, 20):
        write_faces(path, design, "en", lambda _, side=side: [Face((side, side), [])])
    path.with_stem(stem).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(PrintplayError, match=rf"{stem}\.{ending} already exists"):
        write_faces(path, design, "en", lambda _: [Face((9, 9), [])] * 2)
    assert contents(tmp_path) == before


KILL_HALFWAY_THROUGH_A_FILE = """
import os, pathlib, signal
def write_half(path, data):
    with open(path, "wb") as file:
        file.write(data[: len(data) // 2])
    os.killpg(0, signal.SIGKILL)
pathlib.Path.write_bytes = write_half
"""


def test_a_killed_build_keeps_the_earlier_files_and_the_next_one_clears_up(tmp_path):
    generator.build("shields", out=tmp_path, **QUICK)
    before = contents(tmp_path)
    words = "build", "shields", "--part", "direction", "--lang", "en", "--ink", "mono", "--out", tmp_path
    killed = process(*words, before=KILL_HALFWAY_THROUGH_A_FILE, start_new_session=True)
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert {name: data for name, data in contents(tmp_path).items() if "/." not in name} == before
    generator.build("shields", out=tmp_path, **QUICK)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("writes_that_fit", range(3))
def test_a_full_disk_is_named_and_changes_nothing(tmp_path, monkeypatch, writes_that_fit):
    generator.build("shields", out=tmp_path, **QUICK)
    before, write, written = contents(tmp_path), Path.write_bytes, []

    def write_until_full(path, data):
        written.append(path)
        if len(written) > writes_that_fit:
            write(path, data[:10])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(PrintplayError, match=r"cannot write to .*shields: No space left"):
        generator.build("shields", out=tmp_path, ink="mono", **QUICK)
    assert contents(tmp_path) == before


def test_a_real_limit_on_file_size_gives_one_line_and_changes_nothing(tmp_path):
    generator.build("shields", out=tmp_path, **QUICK)
    before = contents(tmp_path)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))"
    build = process("build", "shields", "--out", tmp_path, before=limit)
    errors = build.communicate()[1]
    assert build.returncode == 2 and errors.count("\n") == 1 and "File too large" in errors
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "before", ["", "import fcntl, unittest.mock; from filelock import FileLock; sys.modules['fcntl'] = None"]
)
@pytest.mark.sweep
def test_builds_into_one_folder_at_once_do_not_spoil_each_other(tmp_path, before):
    wanted = [(part, lang) for part in ("cards", "box") for lang in ("en", "fa")]
    (deck := tmp_path / "deck.csv").write_text("title\nWolf")
    builds = [
        process("build", deck, "--part", p, "--lang", g, "--out", tmp_path / "shared", before=before)
        for p, g in wanted
    ]
    assert [(build.communicate()[1], build.returncode) for build in builds] == [("", 0)] * 4
    generator.build(deck, out=tmp_path / "alone")
    together = {
        name: data for name, data in contents(tmp_path / "shared").items() if not name.endswith("-lock")
    }
    assert together == contents(tmp_path / "alone")


def test_a_read_only_folder_gets_a_clear_error(tmp_path, monkeypatch):
    # Permissions do not stop root, who runs the tests in a container.
    def refuse(path, *_, **__):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(PrintplayError, match=r"cannot write to .*shields: Permission denied"):
        generator.build("shields", out=tmp_path, **QUICK)


def test_a_file_in_the_folders_place_gets_a_clear_error(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(PrintplayError, match="cannot write to"):
        generator.build("shields", out=tmp_path / "out", **QUICK)
    assert (tmp_path / "out").read_text() == "mine"


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        pytest.param(
            "..",
            "design",
            marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="...toml has no suffix there"),
        ),
        (" ..", "design"),
        ("سپر من", "سپر من"),
        ("a\\..\\b", "a_.._b"),
    ],
)
def test_a_designs_name_stays_inside_the_folder(tmp_path, design_file, stem, name):
    report = generator.build(design_file("shields", name=stem), out=tmp_path / "out", format="pdf", **QUICK)
    assert report.files == [tmp_path / "out" / name / f"{name}-direction-en.pdf"]


@pytest.mark.sweep
def test_an_earlier_puzzle_file_is_set_aside_with_its_pages(run, tmp_path):
    words = "puzzle", "--count", "1", "--lang", "en", "--format", "pdf", "--out", tmp_path
    run(*words, "--seed", "1")
    first = (tmp_path / "puzzles/puzzles.json").read_bytes()
    run(*words, "--seed", "2", "--part", "sheets")
    assert (tmp_path / "puzzles/earlier/1/puzzles.json").read_bytes() == first
    assert [path.parent.name for path in tmp_path.rglob("*answers*")] == ["1"]
    run(*words, "--seed", "2", "--part", "answers")
    assert len(list(tmp_path.glob("puzzles/*.pdf"))) == 2
