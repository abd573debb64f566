"""Keeps what was worked out from a picture, so that no later build, check or preview does it again.

An entry is named after the picture's content, the work, and the code and libraries that did it. So none is
ever out of date: it is only no longer asked for. Whatever goes wrong with the store, the work is done anew.
"""

import hashlib
import os
import pickle
import re
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from xxhash import xxh3_64_digest, xxh3_128

from generator.read.text import MEGABYTE
from generator.resources import FONTS, TEMPLATES

T = TypeVar("T")
#: Changes when a file does, even one that is given back its date.
Stamp = tuple[int, ...]
CAPACITY_MB = 1000
#: A process looks at the store's size when it has written this share of the capacity.
_UNCHECKED_SHARE = 0.02
#: A disk gives a small file a whole block.
_BLOCK_BYTES = 4096
_CHECKSUM_BYTES = 8
_LONGEST_WAIT_SECONDS = 120
_SVG_LIBRARIES = ("resvg_py", "svgelements", "coloraide", "tinycss2", "cssselect2", "uharfbuzz", "svgwrite")
#: An entry, or one that is being written. Nothing else in the folder is ever deleted.
_OURS = re.compile(r"[0-9a-f]{64}(\.\w+)?")
#: What this process has written: `entries`, and `unchecked` bytes.
written = Counter[str]()


def stamp_of(path: Path) -> Stamp:
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def stored(path: Path, stamp: Stamp, key: str, work: Callable[[], T]) -> T:
    """What `work` gives. It depends on nothing but `key` and the file, which was found with `stamp`."""
    try:
        name = hashlib.sha256(_code() + _content(path, stamp) + key.encode()).hexdigest()
        entry = _folder() / name
    except OSError:
        return work()
    with suppress(OSError):
        data = memoryview(entry.read_bytes())
        if data[:_CHECKSUM_BYTES] == xxh3_64_digest(pickled := data[_CHECKSUM_BYTES:]):
            os.utime(entry)
            return cast(T, pickle.loads(pickled))
    result = work()
    with suppress(OSError):
        if stamp_of(path) == stamp:
            _write(entry, pickle.dumps(result))
    return result


@contextmanager
def turn_to_prepare() -> Iterator[None]:
    """Waits while another process has the turn, but not for ever: that one may have been suspended."""
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(_folder() / "turn.lock", _LONGEST_WAIT_SECONDS, mode=0o600))
        yield


def _folder() -> Path:
    """Entries are pickles of private pictures, so a folder that another user can enter is not used."""
    from platformdirs import user_cache_path

    folder = (
        Path(os.environ.get("PRINTPLAY_CACHE") or user_cache_path("printplay", False)) / "prepared-pictures"
    )
    folder.mkdir(0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if sys.platform != "win32" and (status.st_uid != os.geteuid() or status.st_mode & 0o077):
        raise PermissionError(folder)
    return folder


@lru_cache(4096)
def _content(path: Path, _: Stamp) -> bytes:
    """Every build reads every picture for this, so the hash is a fast one."""
    with path.open("rb") as file:
        return bytes(hashlib.file_digest(file, cast(Any, xxh3_128)).digest())


@cache
def _code() -> bytes:
    """Installing or editing a file changes its stamp, which is quicker to read than its content."""
    folders = os.walk(Path(__file__).parents[1])
    modules = (Path(folder, name) for folder, _, names in folders for name in names if name.endswith(".py"))
    ours = [*modules, *FONTS.glob("*.ttf"), *TEMPLATES.glob("profiles/*")]
    libraries = [Path(lib.origin) for lib in map(find_spec, ("PIL", *_SVG_LIBRARIES)) if lib and lib.origin]
    stamps = sorted(map(stamp_of, [*ours, TEMPLATES / "svg.toml", *libraries]))
    return hashlib.sha256(repr((sys.version, zlib.ZLIB_RUNTIME_VERSION, stamps)).encode()).digest()


def _write(entry: Path, data: bytes) -> None:
    """A reader sees all of an entry or none of it."""
    if not written["entries"] or written["unchecked"] > _UNCHECKED_SHARE * CAPACITY_MB * MEGABYTE:
        written["unchecked"] = 0
        ours = (path for path in entry.parent.iterdir() if _OURS.fullmatch(path.name))
        make_room(ours, (1 - _UNCHECKED_SHARE) * CAPACITY_MB)
    handle, staged = tempfile.mkstemp(prefix=f"{entry.name}.", dir=entry.parent)
    try:
        with open(handle, "wb") as file:
            file.writelines((xxh3_64_digest(data), data))
        os.replace(staged, entry)
    finally:
        Path(staged).unlink(missing_ok=True)
    written.update(entries=1, unchecked=len(data) + _BLOCK_BYTES)


def make_room(files: Iterable[Path], megabytes: float) -> None:
    """Deletes those that were used longest ago, until the rest fit. Another process may be doing the same."""
    entries, room = [], megabytes * MEGABYTE
    for path in files:
        with suppress(OSError):
            entries.append((path.stat(), path))
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        if (room := room - status.st_size - _BLOCK_BYTES) < 0:
            with suppress(OSError):
                path.unlink()
