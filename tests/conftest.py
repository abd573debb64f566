import gc
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# As the command does: scenes are many small objects with no cycles, and searching them is slow.
gc.set_threshold(500_000)
# Or else each process that a test starts would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True, scope="session")
def own_store(tmp_path_factory):
    """No test, and no process that one starts, uses the store of pictures of whoever runs them."""
    os.environ["PRINTPLAY_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """The tests share the cores already, and art that one test has drawn serves the next."""
    monkeypatch.setattr("generator.workers.cores", lambda: 1)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs `printplay` in an empty folder. Gives its exit status, its output and its errors."""
    from generator.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRINTPLAY_DEBUG", "1")

    def run(*words):
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def design_file(tmp_path):
    def write(game, body="", name="mine"):
        path = tmp_path / f"{name}.toml"
        path.write_text(f'format = 1\ngame = "{game}"\n{body}\n', encoding="utf-8")
        return path

    return write
