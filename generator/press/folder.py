"""The one way of writing. We replace only what we wrote, and only once the new file is whole.

A kit's files are staged out of sight in a `KitFolder`, whose manifest tells which files there are ours, and
from which order each was made. One is deleted only when its own order is made again, and is else set aside.
Any other file is written by `write_file`.
"""

import errno
import hashlib
import json
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from generator.errors import PrintplayError
from generator.messages import Message, first_few
from generator.read.text import read_bytes

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
#: Its folders `1`, `2` and so on hold what later builds have set aside.
ASIDE = "earlier"
LARGEST_MANIFEST_MB = 200
_MANIFEST_START = f'{{"format": {MANIFEST_FORMAT}, "files": [\n'
_STAGE, _LOCK, _NEW_MANIFEST = ".printplay-staging", ".printplay-lock", "manifest"


class Staged(NamedTuple):
    """A whole file that waits to take its place."""

    source: Path
    #: Its line in the manifest, with at least `path`, `part`, `lang` and `format`. `run` adds `order`.
    entry: dict[str, Any]


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns a full disk, a read-only folder and the like into an error that names `path`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise PrintplayError("press.cannot_write", path=path, cause=cause) from error


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise PrintplayError("press.exists", path=path)


def write_file(path: Path, data: bytes, overwrite: bool | Callable[[bytes], bool]) -> None:
    """One file, whole or not at all. `overwrite` may tell from an old file's bytes whether to replace it.

    A file that is replaced keeps its mode, and a link to it stays a link.
    """
    with writing_to(path):
        target = Path(os.path.realpath(path))
        is_new = not (
            target.is_file() and (overwrite(target.read_bytes()) if callable(overwrite) else overwrite)
        )
        if is_new:
            refuse_existing(path)
        elif not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        target.parent.mkdir(parents=True, exist_ok=True)
        staged = target.with_name(f".printplay-{os.getpid()}-{threading.get_ident()}")
        try:
            with staged.open("wb") as file:
                _copy_mode(target, staged)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if is_new:
                target.touch(exist_ok=False)  # In case another program has made it meanwhile.
            os.replace(staged, target)
        finally:
            staged.unlink(missing_ok=True)


def read_manifest(path: Path) -> dict[str, Any]:
    """Raises `ValueError` if it is not one of ours."""
    try:
        manifest: dict[str, Any] = json.loads(read_bytes(path, LARGEST_MANIFEST_MB))
        keys = ("path", "part", "lang", "format")
        texts = all(isinstance(entry[key], str) for entry in manifest["files"] for key in keys)
        if texts and manifest["format"] == MANIFEST_FORMAT:
            return manifest
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(path) from error
    raise ValueError(path)


class KitFolder:
    """OUT/NAME, which one build holds at a time. Left without a `commit`, it is as it was found."""

    def __init__(self, path: Path, inputs: Collection[Path] = ()) -> None:
        self.path, self.stage = path, path / _STAGE
        #: The files that the design reads are the user's, even if a build made them.
        self._inputs = set(map(os.path.realpath, inputs))
        #: As it was found.
        self.manifest: dict[str, Any] = {"files": []}
        self._exits, self._sha256 = ExitStack(), cache(sha256_of)
        self._files: dict[str, Staged] = {}
        #: The earlier files that go and get no successor; and of all that go, those that are kept in `aside`.
        self._stale: set[str] = set()
        self.set_aside: list[str] = []
        self._on_paper: Sequence[object] = ()

    def __enter__(self) -> "KitFolder":
        with ExitStack() as exits, writing_to(self.path):
            made = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
            exits.callback(_remove_if_empty, made)
            exits.enter_context(_held(self.path / _LOCK))
            self._read_manifest()
            shutil.rmtree(self.stage, ignore_errors=True)
            self.stage.mkdir()
            exits.callback(shutil.rmtree, self.stage, ignore_errors=True)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def _read_manifest(self) -> None:
        path = self.path / MANIFEST
        if path.is_file():
            try:
                self.manifest = read_manifest(path)
            except ValueError:
                with path.open("rb") as file:  # One of ours that was cut short holds nobody's work.
                    if not _MANIFEST_START.encode().startswith(file.read(len(_MANIFEST_START))):
                        raise PrintplayError("press.not_ours", paths=[path]) from None
        # Only files that are named as we name them count, as they may be deleted.
        ours = re.compile(rf"([a-z]+/)?{re.escape(self.path.name)}-[^/\\]+")
        #: The entries of the earlier builds' files that are still there, by their paths.
        self.earlier = {
            entry["path"]: entry
            for entry in self.manifest["files"]
            if ours.fullmatch(entry["path"]) and (self.path / entry["path"]).is_file()
        }
        entries = self.manifest["files"]
        # A build that was killed as it replaced files has left the list of them in its stage.
        with suppress(ValueError, PrintplayError):
            entries = [*entries, *read_manifest(self.stage / _NEW_MANIFEST)["files"]]
        self._made = {(str(entry.get("sha256")), str(entry.get("order"))) for entry in entries}
        self._digests = {digest for digest, _ in self._made}

    def prepare(
        self, files: Sequence[Staged], on_paper: Sequence[object], reprinted: Collection[tuple[str, str]] = ()
    ) -> None:
        """Do all that needs disk space or may be refused.

        The parts and languages that are `reprinted` keep no file of another reprint, in any format.
        """
        self._on_paper = on_paper
        for path in (MANIFEST, *(file.entry["path"] for file in files)):
            if (self.path / path).is_dir():
                raise PrintplayError("press.is_a_folder", path=self.path / path)
        with writing_to(self.path):
            old = filter(Path.is_file, (self.path / entry["path"] for _, entry in files))
            with ThreadPoolExecutor() as threads:
                list(threads.map(self._sha256, [*(source for source, _ in files), *old]))
            self._files = {e["path"]: Staged(file, e | {"sha256": self._sha256(file)}) for file, e in files}
            self._digests |= {entry["sha256"] for _, entry in self._files.values()}
            if foreign := [self.path / path for path in self._files if not self._may_replace(path)]:
                raise PrintplayError("press.not_ours", paths=first_few(foreign, 5))
            self._clear_the_way(reprinted)
            self._stage_manifest(self._files.keys())
            for folder in {(self.path / path).parent for path in self._files}:
                folder.mkdir(exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()

    def _clear_the_way(self, reprinted: Collection[tuple[str, str]]) -> None:
        """Settles which earlier files go, and which of those are set aside."""
        orders = {_batch(entry): entry["order"] for _, entry in self._files.values()}
        # One book's answers do not belong with another's puzzles.
        series = {entry.get("series") for _, entry in self._files.values()}
        self._stale = {
            path
            for path, entry in self.earlier.items()
            if path not in self._files
            if _batch(entry) in orders
            or (any(series) and entry.get("series") not in series)
            or ((entry["part"], entry["lang"]) in reprinted and entry.get("order") not in orders.values())
        }
        going = {path: entry for path, (_, entry) in self._files.items()}
        going |= {path: {"order": orders.get(_batch(self.earlier[path]))} for path in sorted(self._stale)}
        for path, successor in going.items():
            if (file := self.path / path).is_file() and file.stat().st_size and self._may_replace(path):
                old = self._sha256(file)
                if old != successor.get("sha256") and (old, successor["order"]) not in self._made:
                    self.set_aside.append(path)
        numbered = (self.path / ASIDE / str(number) for number in count(1))
        self.aside = next(folder for folder in numbered if not os.path.lexists(folder))

    def _may_replace(self, path: str) -> bool:
        """Whether it is free, or is as a build left it. An older manifest has no hashes, and is trusted."""
        if not os.path.lexists(file := self.path / path):
            return True
        if os.path.realpath(file) in self._inputs:
            return False
        is_trusted = path in self.earlier and "sha256" not in self.earlier[path]
        return file.is_file() and (
            is_trusted or not file.stat().st_size or self._sha256(file) in self._digests
        )

    def outdated(self, kit: str) -> list[str]:
        """Cut files, and PDFs of the part `kit`, that were made from pages which are about to change."""
        new = [
            entry
            for path, (_, entry) in self._files.items()
            if entry["format"] == "pdf" and entry["sha256"] != self.earlier.get(path, entry).get("sha256")
        ]
        parts, langs = {entry["part"] for entry in new}, {entry["lang"] for entry in new}
        return [
            path
            for path, e in self.earlier.items()
            if path not in self._files and path not in self._stale
            if (e["format"] == "cut" and e["part"] in parts) or (e["part"] == kit and e["lang"] in langs)
        ]

    def commit(self) -> dict[Path, OSError | None]:
        """Each file, with the error if it could not be replaced, as when a viewer on Windows has it open."""
        outcome: dict[str, OSError | None] = {}
        self._move_aside()
        try:
            for path in (*self._files, *self._stale):
                try:
                    if path in self._files:
                        _replace(self._files[path].source, self.path / path)
                        outcome[path] = None
                    elif self._may_replace(path):
                        (self.path / path).unlink(missing_ok=True)
                except OSError as error:
                    outcome[path] = error
        finally:  # Even after Ctrl-C, the manifest tells what is there.
            with writing_to(self.path / MANIFEST):
                moved = [path for path, (source, _) in self._files.items() if not source.exists()]
                if len(moved) < len(self._files) or any(outcome.values()):
                    self._stage_manifest(moved, is_whole=False)
                _replace(self.stage / _NEW_MANIFEST, self.path / MANIFEST)
        return {self.path / path: error for path, error in outcome.items()}

    def _move_aside(self) -> None:
        """With the manifest that tells of them, so that a reprint can still be compared with it."""
        for path in self.set_aside:
            with writing_to(self.aside / path):
                (self.aside / path).parent.mkdir(parents=True, exist_ok=True)
                if path in self._files:
                    _copy_mode(self.path / path, self._files[path].source)
                os.replace(self.path / path, self.aside / path)
        if self.set_aside and (self.path / MANIFEST).is_file():
            with writing_to(self.aside):
                shutil.copy(self.path / MANIFEST, self.aside)

    def _stage_manifest(self, replaced: Collection[str], is_whole: bool = True) -> None:
        """If a file stays as it was, so does the record of what is on paper: the build will be run again."""
        entries = {path: e for path, e in self.earlier.items() if not (is_whole and path in self._stale)}
        entries |= {path: self._files[path].entry for path in replaced}
        on_paper = self._on_paper if is_whole else self.manifest.get("on_paper", ())
        files, records = (
            ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
            for items in ((entries[path] for path in sorted(entries)), on_paper)
        )
        text = f'{_MANIFEST_START}{files}\n], "on_paper": [\n{records}\n]}}\n'
        (self.stage / _NEW_MANIFEST).write_bytes(text.encode(errors="backslashreplace"))


def commit_all(folders: Sequence[KitFolder]) -> None:
    """Replaces all that can be replaced, and then says what could not."""
    outcome = {path: error for folder in folders for path, error in folder.commit().items()}
    if errors := {path: error for path, error in outcome.items() if error}:
        replaced = [path for path in outcome if path not in errors]
        named: list[object] = [path.name for path in replaced if path.suffix == ".pdf"]
        if others := len(replaced) - len(named):
            named.append(Message("press.other_files", count=others))
        first = next(iter(errors.values()))
        said = {
            "paths": list(errors),
            "cause": first.strerror or first,
            "replaced": named or Message("press.nothing"),
        }
        raise PrintplayError("press.in_use", **said) from first


def _replace(staged: Path, path: Path) -> None:
    _copy_mode(path, staged)
    os.replace(staged, path)


def _copy_mode(old: Path, new: Path) -> None:
    with suppress(OSError):  # There may be no old file, and some disks have no modes.
        shutil.copymode(old, new)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _batch(entry: dict[str, Any]) -> tuple[str, ...]:
    """Cut files serve every language."""
    return entry["part"], "any" if entry["format"] == "cut" else entry["lang"], entry["format"]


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
