"""The one folder that the page may write in, the targets that a request may name, and changes to them."""

import hashlib
import json
import os
import re
import secrets
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from pathlib import Path
from typing import Any

from generator.errors import PrintplayError
from generator.games import CARD_LIST_SUFFIXES, GAMES
from generator.press.folder import sha256_of, write_file, writing_to
from generator.read.store import Stamp, stamp_of
from generator.targets import load_design, with_engine

#: The id of the file that the server was started with.
FILE = "file"
MOST_LISTED = 100
DESIGN_SUFFIX, PDF_SUFFIX = ".toml", ".pdf"
#: The folder that dropped pictures are kept in.
PICTURES = "pictures"
_LONGEST_STEM = 100
#: Most text files are no card lists.
SPREADSHEET_SUFFIXES = tuple(suffix for suffix in CARD_LIST_SUFFIXES if suffix != ".txt")
#: The hidden folder, beside a project, in which the page keeps what it remembers.
_MEMORY, _LISTS, DOWNLOADS, READING = ".printplay", "projects.json", "downloads.json", "reading.json"
_NAMES_A_GAME = re.compile(rb"^\W*game\W*=", re.MULTILINE | re.IGNORECASE)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_HEAD_BYTES = 16384
#: An editor may save in several steps. Each is a revision, and the page calls off its work on the one before.
_PAUSE_SECONDS = 0.01
#: A list with thousands of pictures is looked at less often, so that watching stays a small share of a core.
_PAUSES_A_LOOK = 10


@dataclass(frozen=True)
class Target:
    #: What a command calls it: a built-in game's name, or a path.
    word: str
    #: The project's folder.
    folder: Path
    #: The file's encoding and worksheet, if they were given.
    reading: Mapping[str, str] = field(default_factory=dict)
    #: It came in a request, so it may name no file outside the project's folder.
    is_dropped: bool = False
    #: The rules file that `--engine` named. Only the target that the server was started with has one.
    engine: Path | None = None

    @property
    def path(self) -> Path | None:
        return None if self.word in GAMES else Path(self.word)

    @property
    def kind(self) -> str:
        """`game`, `design`, `list`, or `pictures` for finished cards in a folder or a PDF."""
        if self.path is None:
            return "game"
        ending = self.path.suffix.lower()
        return "design" if ending == DESIGN_SUFFIX else "list" if ending in CARD_LIST_SUFFIXES else "pictures"

    @property
    def has_design(self) -> bool:
        """Whether there is a design file to edit, or one can be begun."""
        return self.kind in ("game", "design")

    @property
    def traits(self) -> list[str]:
        """What is known of it unread, for the controls that only some targets have. A kit adds its own."""
        is_pdf = self.word.lower().endswith(PDF_SUFFIX)
        traits = {"file": self.path, "design": self.kind != "pictures", "drawn": not is_pdf, self.kind: True}
        # A design may name a list, which must therefore keep its name.
        traits |= {"editable": self.has_design, "renamable": self.path and self.kind != "list"}
        return [trait for trait, has in traits.items() if has]

    @property
    def beside(self) -> Path:
        """The folder in which it finds the files that it names."""
        if self.path is None:
            return self.folder
        return self.path if os.path.isdir(self.path) else self.path.parent

    @property
    def design_path(self) -> Path:
        """A built-in game with edits is read as if it were saved in the project's folder."""
        return self.path or self.folder / (self.word + DESIGN_SUFFIX)

    @property
    def memory(self) -> Path:
        """The folder of its draft, and of the records of its downloads."""
        return (self.path.parent if self.path else self.folder) / _MEMORY / Path(self.word).name

    @property
    def uploads(self) -> Path:
        """Where a control's file goes. Among finished pictures, a back would become a card."""
        return self.memory if self.beside == self.path else self.beside

    def downloads(self) -> list[dict[str, Any]]:
        """The latest, each with its `id`, `name` and `time`, and the parts and languages `printed`."""
        return list(kept_json(self.memory / DOWNLOADS).values())

    def stamp(self) -> str:
        """A word that changes when the file's content does. It is empty if there is no file."""
        with suppress(OSError):
            if self.path:
                return sha256_of(self.path)[:16]
        return ""


class Workspace:
    def __init__(self, start: str | None, reading: Mapping[str, str], engine: Path | None = None) -> None:
        """`start` is a game, a folder or a file, which may be broken, as the page will show."""
        self.folder, self.first = Path(), GAMES[0]
        self._lock = threading.RLock()
        self._targets = dict[str, Target]()
        if start is not None:
            self._start_with(start, reading)
        if engine:
            # This refuses a design with no sheet.
            with_engine(load_design(start or self.first, **reading), engine)
            self._targets[FILE] = replace(self._targets[FILE], engine=engine)
        self._targets |= {game: Target(game, self.folder) for game in GAMES}
        whole = os.path.abspath(start if self.first == FILE and start else self.folder)
        #: Another preview may come to use this one's address, which the page can tell by this.
        self.key = _digest(whole)

    def _start_with(self, start: str, reading: Mapping[str, str]) -> None:
        path = Path(start)
        if os.path.isfile(path) and path.suffix.lower() in (DESIGN_SUFFIX, PDF_SUFFIX, *CARD_LIST_SUFFIXES):
            self.folder, self.first = path.parent, FILE
            self._targets[FILE] = Target(start, self.folder, reading)
        elif os.path.isdir(path) and start not in GAMES:
            self.folder = path
        else:
            self.first = load_design(start).game

    def targets(self) -> dict[str, Target]:
        """By id: the built-in games, the files that were opened or made, and those now in the folder."""
        for kind in ("made", "dropped"):
            for path in self.remembered(kind):
                self.add(path, kind == "dropped")
        with suppress(OSError):
            for path in islice(self._found(), MOST_LISTED):
                self.add(path)
        with self._lock:
            known, unlisted = dict(self._targets), self.remembered("unlisted")
        if self.first == FILE and known[FILE].path in unlisted:
            self.first = GAMES[0]
        return {
            name: target
            for name, target in known.items()
            if target.path not in unlisted
            and (name == FILE or not target.path or os.path.exists(target.path))
        }

    def target(self, name: str) -> Target:
        if not (target := self._targets.get(name) or self.targets().get(name)):
            raise PrintplayError("preview.no_such_target")
        return target

    def add(self, path: Path, is_dropped: bool = False) -> str:
        """Makes a file of the folder a target. Gives its id, which is the same in every run."""
        with self._lock:
            is_first = FILE in self._targets and self._targets[FILE].path == path
            name = FILE if is_first else "f" + _digest(path.relative_to(self.folder).as_posix())
            known = self._targets.get(name, Target(str(path), self.folder))
            self._targets[name] = replace(known, is_dropped=known.is_dropped or is_dropped)
            return name

    def remember(self, kind: str, paths: Iterable[Path]) -> None:
        """Sets which files are `made`, `dropped` or `unlisted`, in this run and in later ones."""
        file = self.folder / _MEMORY / _LISTS
        with self._lock:
            names = [path.relative_to(self.folder).as_posix() for path in dict.fromkeys(paths)]
            keep_json(self.folder, file, kept_json(file) | {kind: names})

    def adopt(self, path: Path, is_dropped: bool) -> str:
        """Lists a file that the page has made, wherever in the folder it lies."""
        kind = "dropped" if is_dropped else "made"
        with self._lock:
            if is_dropped or path not in self._found():
                self.remember(kind, [*self.remembered(kind), path])
            return self.add(path, is_dropped)

    def rename(self, target: Target, stem: str) -> str:
        """Its draft and its downloads go with it. Gives its new id."""
        if not (target.path and "renamable" in target.traits and stem.strip(". ")):
            raise PrintplayError("preview.cannot_rename")
        ending = "" if target.path.is_dir() else target.path.suffix
        path = target.path.with_name(safe_name(stem.removesuffix(ending) + ending))
        renamed = replace(target, word=str(path))
        with self._lock, writing_to(path):
            if os.path.lexists(path) and not path.samefile(target.path):
                raise PrintplayError("preview.name_taken", name=path.name)
            target.path.rename(path)
            if lies_in(self.folder, target.memory):
                with suppress(OSError):
                    target.memory.rename(renamed.memory)
            if FILE in self._targets and self._targets[FILE].word == target.word:
                self._targets[FILE] = renamed
            return self.adopt(path, target.is_dropped)

    def remembered(self, kind: str) -> list[Path]:
        names = kept_json(self.folder / _MEMORY / _LISTS).get(kind)
        paths = (self.folder / str(name) for name in (names if isinstance(names, list) else ()))
        return [path for path in paths if path.is_relative_to(self.folder) and _is_in(self.folder, path)]

    def _found(self) -> Iterator[Path]:
        """The folder's designs and lists, and what was dropped on the page in earlier runs."""
        # Hidden files, and those by which a spreadsheet program locks one, are left out.
        for entry in sorted(self.folder.glob("[!.~]*")):
            stems = dict.fromkeys((entry.name, re.sub(r"-\d+$", "", entry.name)))
            if not os.path.isdir(entry):
                paths = [entry] * (entry.suffix.lower() in (DESIGN_SUFFIX, *SPREADSHEET_SUFFIXES))
            elif PICTURES in stems:
                paths = [entry]
            else:
                paths = [entry / (stem + ending) for stem in stems for ending in (DESIGN_SUFFIX, PDF_SUFFIX)]
            for path in paths:
                if _is_in(self.folder, path) and (path.suffix.lower() != DESIGN_SUFFIX or is_design(path)):
                    yield path


def lies_in(folder: Path, path: Path) -> bool:
    """Wherever its links lead."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _is_in(folder: Path, path: Path) -> bool:
    return (os.path.isfile(path) or os.path.isdir(path)) and lies_in(folder, path)


def write_in(folder: Path, path: Path, data: bytes, overwrite: bool = True) -> None:
    """A link could lead what is written out of the project's `folder`."""
    if not lies_in(folder, path):
        raise PrintplayError("preview.is_a_link", name=path)
    write_file(path, data, overwrite=overwrite)


def create_file(folder: Path, wanted: Path, data: bytes, reuse: bool = False) -> Path:
    """A file within `folder`. If its name is taken it gets a number, unless it may `reuse` an equal file."""
    for path in _numbered(wanted.parent, *os.path.splitext(safe_name(wanted.name))):
        if not os.path.lexists(path):
            write_in(folder, path, data, overwrite=False)
            break
        if reuse and _is_in(folder, path) and holds(path, data):
            break
    return path


def holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def create_folder(folder: Path, name: str) -> Path:
    with writing_to(folder):
        path = next(path for path in _numbered(folder, safe_name(name), "") if not os.path.lexists(path))
        path.mkdir()
    return path


def kept_json(path: Path) -> dict[str, Any]:
    """What the page has kept there, or nothing."""
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(kept := json.loads(path.read_bytes()), dict):
            return kept
    return {}


def keep_json(folder: Path, path: Path, value: Mapping[str, Any]) -> None:
    write_in(folder, path, json.dumps(value).encode())


def is_design(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(_NAMES_A_GAME.search(file.read(_HEAD_BYTES)))
    return False


def safe_name(name: str) -> str:
    """Whatever `name` holds, this is the name of one file, on any system, and not a hidden one."""
    stem, ending = os.path.splitext(re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", name))
    stem = stem[:_LONGEST_STEM].strip(". ") or "_"
    return "_" * bool(_WINDOWS_DEVICE.fullmatch(stem)) + stem + ending[:_LONGEST_STEM].rstrip(". ")


def _numbered(folder: Path, stem: str, ending: str) -> Iterator[Path]:
    return (folder / (f"{stem}-{number}{ending}" if number > 1 else stem + ending) for number in count(1))


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


class Watcher:
    """Notices when a design, or a picture or font that it names, is saved.

    It looks only while a page waits, and by path, so it follows an editor that replaces the file.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._named: dict[str, tuple[str, ...]] = {}
        self._seen: dict[str, Stamp | None] = {}
        self._revision = secrets.token_hex(8)
        #: By file, the revision at which it, or one that it names, last changed.
        self.revisions: dict[str, str] = {}

    def follow(self, file: str, named: Iterable[str] | None = None) -> None:
        """Watch `file`, and the files that it names in place of those that it named before."""
        with self._lock:
            self._named[file] = self._named.get(file, ()) if named is None else tuple(named)
            paths, seen = (p for own, others in self._named.items() for p in (own, *others)), self._seen
            self._seen = {path: seen[path] if path in seen else _signature(path) for path in paths}

    def revision(self) -> str:
        """A word that changes whenever a watched file does."""
        with self._lock:
            before, self._seen = self._seen, {path: _signature(path) for path in self._seen}
            for own, others in self._named.items():
                if any(self._seen[path] != before[path] for path in (own, *others)):
                    self.revisions[own] = self._revision = secrets.token_hex(8)
            return self._revision

    def wait(self, since: str, seconds: float) -> str:
        """The revision, as soon as it is not `since`, or else after `seconds`."""
        deadline = time.monotonic() + seconds
        while True:
            began = time.monotonic()
            if (revision := self.revision()) != since or began >= deadline:
                return revision
            time.sleep(max(_PAUSE_SECONDS, _PAUSES_A_LOOK * (time.monotonic() - began)))


def _signature(path: str) -> Stamp | None:
    with suppress(OSError, ValueError):
        return stamp_of(Path(path))
    return None
