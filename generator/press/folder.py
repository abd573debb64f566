"""Safe output. Files are staged out of sight, and replace the earlier ones only when all are whole."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from generator.errors import PrintplayError
from generator.messages import Message

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
_STAGE, _LOCK = ".printplay-staging", ".printplay-lock"


class Staged(NamedTuple):
    """A whole file that waits to take its place."""

    source: Path
    #: Its line in the manifest, with at least `path`, `part`, `lang` and `format`.
    entry: dict[str, Any]


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns a full disk, a read-only folder and the like into an error that names `path`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise PrintplayError(Message("press.cannot_write", path=path, cause=cause)) from error


class KitFolder:
    """OUT/NAME, which one build holds at a time. Left without a `commit`, it is as it was found."""

    def __init__(self, path: Path) -> None:
        self.path, self.stage = path, path / _STAGE
        self._exits = ExitStack()

    def __enter__(self) -> "KitFolder":
        with ExitStack() as exits, writing_to(self.path):
            made = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
            exits.callback(_remove_if_empty, made)
            exits.enter_context(_held(self.path / _LOCK))
            # A stage that is already here was left by a build that was killed.
            shutil.rmtree(self.stage, ignore_errors=True)
            self.stage.mkdir()
            exits.callback(shutil.rmtree, self.stage, ignore_errors=True)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def prepare(self, files: Sequence[Staged]) -> list[str]:
        """Do everything that needs disk space or may be refused. Returns the paths that are now stale."""
        entries = [file.entry for file in files]
        rebuilt, paths = set(map(_batch, entries)), {entry["path"] for entry in entries}
        earlier = [entry for entry in self._listed() if entry["path"] not in paths]
        kept = [e for e in earlier if _batch(e) not in rebuilt and (self.path / e["path"]).is_file()]
        lines = [json.dumps(e, ensure_ascii=False) for e in sorted(entries + kept, key=lambda e: e["path"])]
        manifest = f'{{"format": {MANIFEST_FORMAT}, "files": [\n' + ",\n".join(lines) + "\n]}\n"
        with writing_to(self.path):
            (self.stage / "manifest").write_bytes(manifest.encode())
            for folder in {(self.path / path).parent for path in paths}:
                folder.mkdir(exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
        for path in (MANIFEST, *paths):
            if (self.path / path).is_dir():
                raise PrintplayError(Message("press.is_a_folder", path=self.path / path))
        return [entry["path"] for entry in earlier if _batch(entry) in rebuilt]

    def commit(self, files: Sequence[Staged], stale: Collection[str]) -> None:
        with writing_to(self.path):
            for file in files:
                os.replace(file.source, self.path / file.entry["path"])
            for path in stale:
                (self.path / path).unlink(missing_ok=True)
            os.replace(self.stage / "manifest", self.path / MANIFEST)

    def _listed(self) -> list[dict[str, Any]]:
        """The earlier manifest's entries. Only those named as we name files count, as they may be deleted."""
        try:
            entries = json.loads((self.path / MANIFEST).read_bytes())["files"]
            ours = re.compile(rf"([a-z]+/)?{re.escape(self.path.name)}-[^/\\]+")
            return [entry for entry in entries if ours.fullmatch(entry["path"]) and all(_batch(entry))]
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return []


def _batch(entry: dict[str, Any]) -> tuple[str, ...]:
    return tuple(str(entry[key]) for key in ("part", "lang", "format"))


def _remove_if_empty(folders: Sequence[Path]) -> None:
    with suppress(OSError):
        for folder in folders:
            folder.rmdir()


@contextmanager
def _held(lock: Path) -> Iterator[None]:
    """Makes the lock's folder, and waits until no other build holds it."""
    from filelock import FileLock

    with FileLock(lock):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release instead.
                lock.unlink()


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise PrintplayError(Message("press.exists", path=path))


def write_file(path: Path, data: bytes, overwrite: bool = True) -> None:
    """One file, whole or not at all."""
    staged = path.with_name(f".printplay-{os.getpid()}")
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            staged.write_bytes(data)
            if not overwrite:
                path.touch(exist_ok=False)
            os.replace(staged, path)
        finally:
            staged.unlink(missing_ok=True)
