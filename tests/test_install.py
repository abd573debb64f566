"""The package, installed as users install it, works away from this checkout."""

import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

from generator.games import GAMES
from tests.readers import manifest, pdf_text

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.install


def call(*words, cwd=None):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_plain_install_runs_every_command_in_an_unrelated_folder(tmp_path, source):
    venv.create(tmp_path / "empty", with_pip=True)
    call(tmp_path / "empty/bin/python", "-m", "pip", "install", source(tmp_path / "dist"))
    printplay, elsewhere = tmp_path / "empty/bin/printplay", tmp_path / "elsewhere"
    elsewhere.mkdir()
    for words in (
        "build --strict",
        "new cards mine.xlsx",
        "validate mine.xlsx --strict",
        "export mine.xlsx --for tts --lang en",
        "simulate cities --games 4 --plot balance.png",
        "book --boards 1 --lang en",
        "calibrate",
    ):
        call(printplay, *words.split(), cwd=elsewhere)
    assert all(manifest(elsewhere / "output" / game) for game in GAMES)
    assert "سیراف" in pdf_text(elsewhere / "output/cities/cities-cards-fa.pdf")

    command = [printplay, "preview", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=elsewhere, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"/static/main.js" in direct.open(address).read()
            assert direct.open(address + "static/main.js").status == 200
        finally:
            server.terminate()
