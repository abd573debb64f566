"""The preview's guards, tried on a server that these tests start."""

import json
import signal
import socket
from urllib.parse import urlencode, urlparse

import pytest

from generator.preview.server import preview_server
from generator.preview.task import FileStore, read_choices
from generator.preview.worker import TaskRunner
from generator.preview.workspace import Workspace
from tests.browser import preview
from tests.preview.asking import ask, events_of
from tests.preview.edit_samples import SHEET

MARKUP = "<b onclick=go>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("site") / "project").mkdir()
    return folder


@pytest.fixture(scope="module")
def address(folder):
    (folder.parent / "outside.csv").write_text("title\nNot for the page\n")
    (folder.parent / "outside.ttf").write_text("")
    (folder / "linked.csv").symlink_to(folder.parent / "outside.csv")
    (folder / "away").symlink_to(folder.parent)
    (folder / "output").symlink_to(folder.parent)
    (folder / "private.txt").write_text("not for the page")
    (folder / f"{MARKUP}.csv").write_text("title\nOne\n")
    with preview(f"{MARKUP}.csv", cwd=folder) as (_, address):
        yield address


def test_our_own_pages_requests_are_served(address):
    events = events_of(address, "pages", {"target": "file"})
    assert events[-1] == {"event": "done"}
    status, svg, _ = ask(address, next(event["url"] for event in events if event["event"] == "page"))
    assert status == 200 and 'aria-label="One"' in svg
    assert ask(address, "/", Host=f"localhost:{urlparse(address).port}")[0] == 200


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (None, {"Host": "elsewhere.example"}),
        (None, {"Host": "127.0.0.1:1"}),
        (None, {"Origin": "http://elsewhere.example"}),
        (None, {"Sec_Fetch_Site": "cross-site"}),
        ({"target": "file"}, {"Origin": "http://elsewhere.example"}),
        ({"target": "file"}, {"Origin": "null"}),
        ({"target": "file"}, {"Origin": None}),
        ({"target": "file"}, {"X_Printplay_Token": None}),
        ({"target": "file"}, {"X_Printplay_Token": "an earlier one"}),
    ],
    ids=str,
)
def test_another_host_or_origin_is_refused(address, body, headers):
    assert ask(address, "/tasks/pages" if body else "/", body, **headers)[0] == 403


@pytest.mark.parametrize(
    "path",
    [
        "/private.txt",
        "/static/../page.html.j2",
        "/static/..%2fpage.html.j2",
        "/made/..%2fprivate.txt",
        "/art/x.svg",
    ],
)
def test_only_what_it_generates_is_served(address, path):
    assert ask(address, path)[:2] == (404, "404 Not Found")


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ({"target": "private.txt"}, {}, 400),
        ({"target": "file", "out": "here"}, {}, 400),
        ({"target": "file", "engine": "rules.py"}, {}, 400),
        ({"target": "file", "paper": "1200x1200"}, {}, 400),
        ({"target": "file", "font": "../outside.ttf"}, {}, 400),
        ({"target": "file", "font": "away/outside.ttf"}, {}, 400),
        ({"target": "file", "icc": "private.txt"}, {}, 400),
        ({"target": "file", "only": "x" * 301}, {}, 400),
        (b"[" * 4000, {}, 400),
        (b" ", {"Content_Length": "1000001"}, 413),
        ({"target": "file"}, {"Content_Type": "text/plain"}, 415),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_request_is_bounded_and_names_no_file(address, body, headers, status):
    assert ask(address, "/tasks/pages", body, **headers)[0] == status


def upload(address, name, beside="file", **headers):
    path = "/uploads?" + urlencode({"name": name, "beside": beside})
    return ask(address, path, b"new", **{"Content_Type": "application/octet-stream", **headers})


def test_an_upload_never_replaces_a_file(address, folder):
    (folder / "logo.png").write_text("mine")
    assert json.loads(upload(address, "logo.png")[1]) == {"name": "logo-2.png"}
    assert ((folder / "logo.png").read_text(), (folder / "logo-2.png").read_text()) == ("mine", "new")
    assert json.loads(upload(address, "..\\C:up.png")[1]) == {"name": "_C_up.png"}


@pytest.mark.parametrize(
    ("name", "changes", "status"),
    [
        ("../up.png", {}, 400),
        ("/up.png", {}, 400),
        ("away/up.png", {}, 400),
        ("run.py", {}, 400),
        ("up.png", {"beside": ".."}, 400),
        ("up.png", {"X_Printplay_Token": None}, 403),
        ("up.png", {"Origin": "http://elsewhere.example"}, 403),
        ("up.png", {"Content_Length": "200000001"}, 413),
    ],
    ids=str,
)
def test_an_upload_is_bounded_and_stays_in_the_folder(address, folder, name, changes, status):
    before = sorted([*folder.iterdir(), *folder.parent.iterdir()])
    assert upload(address, name, **changes)[0] == status
    assert sorted([*folder.iterdir(), *folder.parent.iterdir()]) == before


@pytest.mark.parametrize(
    "files",
    [{"big.pdf": 200_000_001}, {f"{n}.png": 1 for n in range(2001)}, {"../up.png": 1}, {"a.csv": "1"}, []],
    ids=lambda files: str(files)[:24],
)
def test_a_drop_that_is_refused_makes_no_folder(address, folder, files):
    before = sorted(folder.iterdir())
    assert ask(address, "/drops", {"files": files})[0] == 400
    assert sorted(folder.iterdir()) == before


def test_no_link_and_no_dropped_design_leads_out_of_the_folder(address, folder):
    assert "linked.csv" not in ask(address, "/changes")[1]
    table = {"target": "file", "purpose": "table", "given": {"way": "table"}}
    assert "is a link" in events_of(address, "download", table)[-1]["message"]
    drop = json.loads(ask(address, "/drops", {"files": {"far.toml": 1}})[1])["drop"]
    design = b'format = 2\ngame = "custom"\n[[piece]]\nname = "cards"\nlist = "../../outside.csv"\n'
    ask(address, f"/uploads?name=far.toml&drop={drop}", design, Content_Type="application/octet-stream")
    target = events_of(address, "drop", {"target": "file", "given": {"drop": drop}})[-2]["target"]
    assert "outside the preview's folder" in events_of(address, "pages", {"target": target})[-1]["message"]


def test_a_drop_is_named_by_its_id_and_a_new_name_stays_in_the_folder(address, folder):
    for drop in ("..", "store", str(folder), "drop-0"):
        assert (
            "Drop them again"
            in events_of(address, "drop", {"target": "file", "given": {"drop": drop}})[-1]["message"]
        )
    (folder / "mine.toml").write_text('game = "shields"')
    target = Workspace(str(folder), {}).add(folder / "mine.toml")
    assert ask(address, "/projects", {"target": target, "given": {"name": "../up"}})[0] == 200
    assert (folder / "_up.toml").is_file() and not (folder.parent / "up.toml").exists()


def test_putting_back_when_nothing_is_off_the_list_takes_nothing_off(address):
    assert ask(address, "/projects", {"target": "file", "given": {"listed": True}})[0] == 200
    assert "file" in json.loads(ask(address, "/changes")[1])["targets"]


def test_a_long_address_is_refused(address):
    assert ask(address, "/?" + "a" * 2048)[0] == 414


def test_markup_in_a_files_name_stays_text_and_only_our_scripts_may_run(address):
    _, html, headers = ask(address, "/")
    assert "onclick=go" in html and MARKUP not in html
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]


def test_it_listens_on_the_loopback_address_alone():
    with preview_server(None, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_work_that_runs_past_its_time_is_stopped(tmp_path):
    runner = TaskRunner(tmp_path / "work", FileStore(tmp_path / "store"), seconds=0)
    try:
        *_, last = runner.run(
            "download", read_choices({"target": "rivals", "given": {"way": "zip"}}, Workspace(None, {}))
        )
    finally:
        runner.close()
    assert last["event"] == "failure" and "was stopped" in last["message"]


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, errors = run("preview", "--no-open", "--port", port)
    assert status == 2 and f"port {port} is in use" in errors


def test_a_missing_file_is_an_error_before_anything_listens(run):
    status, _, errors = run("preview", "missing.toml", "--no-open", "--port", 0)
    assert status == 2 and "no such file" in errors


def test_ctrl_c_stops_it_cleanly_and_leaves_nothing_behind(tmp_path):
    with preview(TMPDIR=str(tmp_path)) as (server, address):
        assert ask(address, "/tasks/proof", {"target": "shields"})[0] == 200
        assert list(tmp_path.iterdir())
        server.send_signal(signal.SIGINT)
        assert (server.communicate(), server.returncode) == (("", ""), 0)
    assert list(tmp_path.iterdir()) == []


RULES = """\
from pathlib import Path
Path(__file__).with_suffix(".ran").touch()
DICE, WINNABLE = [2], True
def start(sheet): return 0
def moves(sheet, state, dice): return ["on"]
def play(sheet, state, dice, move): return state + 1
def ending(sheet, state): return "won" if state == 2 else None
def score(sheet, state): return state
"""


@pytest.mark.sweep
def test_only_the_engine_that_was_named_runs_and_only_for_the_file_that_it_was_named_with(tmp_path):
    for name, text in (("mine.toml", SHEET), ("other.toml", SHEET), ("rules.py", RULES)):
        (tmp_path / name).write_text(text)
    with preview("mine.toml", "--engine", "rules.py", cwd=tmp_path) as (_, address):
        begun = json.loads(ask(address, "/drops", {"files": {"mine.toml": 1, "rules.py": 1}})[1])
        assert (begun["names"], begun["unread"]) == (["mine.toml"], ["rules.py"])
        for query in (f"drop={begun['drop']}", "beside=file"):
            assert (
                ask(
                    address, f"/uploads?name=rules.py&{query}", b"1", Content_Type="application/octet-stream"
                )[0]
                == 400
            )
        other = events_of(
            address, "pages", {"target": Workspace(str(tmp_path), {}).add(tmp_path / "other.toml")}
        )
        assert [event["verdict"] for event in other if event["event"] == "verdict"] == ["no_rules"]
        assert not (tmp_path / "rules.ran").exists()
        told = {event["event"]: event for event in events_of(address, "proof", {"target": "file"})}
        assert (told["verdict"]["verdict"], told["step"]["count"]) == ("playable", 3)
        commands = events_of(address, "commands", {"target": "file"})[-2]["commands"]
        assert all("--engine rules.py" in words for words in (told["record"]["command"], commands["pdf"]))
    assert (tmp_path / "rules.ran").exists() and (tmp_path / "rules.py").read_text() == RULES


@pytest.mark.parametrize("target", [[], ["shields"], ["."]], ids=str)
def test_an_engine_is_refused_without_a_file_that_has_a_sheet(run, target):
    assert run("preview", *target, "--engine", "rules.py", "--no-open", "--port", 0)[0] == 2
