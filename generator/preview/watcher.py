"""Notices when a design, or a picture or font that it names, is saved."""

import os
import secrets
import threading
import time
from collections.abc import Iterable

#: An editor may save in several steps. Each is a revision, and the page calls off its work on the one before.
_PAUSE_SECONDS = 0.01
#: A list with thousands of pictures is looked at less often, so that watching stays a small share of a core.
_PAUSES_A_LOOK = 10

_Signature = tuple[int, ...] | None


class Watcher:
    """It looks only while a page waits, and by path, so it follows an editor that replaces the file."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._named: dict[str, tuple[str, ...]] = {}
        self._seen: dict[str, _Signature] = {}
        self._revision = secrets.token_hex(8)
        self._revisions: dict[str, str] = {}

    def follow(self, file: str, named: Iterable[str] | None = None) -> None:
        """Watch `file`, and the files that it names in place of those that it named before."""
        with self._lock:
            self._named[file] = self._named.get(file, ()) if named is None else tuple(named)
            paths, seen = (p for own, others in self._named.items() for p in (own, *others)), self._seen
            self._seen = {path: seen[path] if path in seen else _signature(path) for path in paths}

    def revision(self) -> str:
        """A word that changes whenever a watched file does."""
        with self._lock:
            if changed := self._look():
                self._revision = secrets.token_hex(8)
                touched = [own for own, others in self._named.items() if changed & {own, *others}]
                self._revisions |= dict.fromkeys(touched, self._revision)
            return self._revision

    def revision_of(self, file: str) -> str:
        """The revision at which `file`, or one that it names, last changed."""
        return self._revisions.get(file, "")

    def wait(self, since: str, seconds: float) -> str:
        """The revision, as soon as it is not `since`, or else after `seconds`."""
        deadline = time.monotonic() + seconds
        while True:
            began = time.monotonic()
            if (revision := self.revision()) != since or began >= deadline:
                return revision
            time.sleep(max(_PAUSE_SECONDS, _PAUSES_A_LOOK * (time.monotonic() - began)))

    def _look(self) -> set[str]:
        """The paths that have changed."""
        before, self._seen = self._seen, {path: _signature(path) for path in self._seen}
        return {path for path, signature in self._seen.items() if signature != before[path]}


def _signature(path: str) -> _Signature:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
