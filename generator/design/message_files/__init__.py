"""The files that translators work in, gettext's .po and sheets: what goes into one, and what comes back."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.design.catalogue import PROJECT_KEY
from generator.errors import PrintplayError, Source, error_at
from generator.findings import Findings
from generator.messages import Message, first_few
from generator.plurals import Wording, forms_of

if TYPE_CHECKING:
    from generator.design.message_files.po import PoFile
    from generator.design.message_files.sheet import MessageSheet

SUFFIXES = (".po", ".xlsx", ".csv")
LARGEST_FILE_MB = 5
_PERSIAN = re.compile("[\u0620-\u06cc]")


class NotYetWritten(PrintplayError):
    """A file of messages, or a language's column in it, that `translate` has still to make."""


class MessageEntry(NamedTuple):
    """A message to translate. Its help is in the interface's language."""

    key: str
    #: The original, whatever language that is in.
    english: Wording
    persian: Wording
    where: str
    #: A line for each.
    placeholders: tuple[str, ...]
    room: str
    #: What the design says in the language already.
    current: Wording = ""
    #: Retired keys whose text stands for it.
    predecessors: tuple[str, ...] = ()
    #: Whether `current` was translated from another original.
    is_stale: bool = False
    #: Whether `persian` is read from a translator's file, and so is no mere help.
    is_persian_theirs: bool = False

    @property
    def is_counted(self) -> bool:
        return not (isinstance(self.english, str) and isinstance(self.current, str))


class Translation(NamedTuple):
    """A message as a file has it. A plain one has just the form `other`, and a blank form is empty."""

    key: str
    forms: Mapping[str, str]
    source: Source
    #: Marked as needing work, and so not printed.
    is_fuzzy: bool = False
    #: What the translator had before them.
    originals: tuple[str, ...] = ()
    #: Whether `translate` has marked it as made from an earlier original.
    is_marked: bool = False


class Updated(NamedTuple):
    data: bytes
    #: The keys that are new to the file, and those translated from an English that has since changed.
    added: list[str]
    outdated: list[str]
    #: Those that it had, and that are not printed now.
    left: list[str]


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise PrintplayError("starter.ending", path=path, endings=list(SUFFIXES))
    return path.suffix.lower()


def read_translations(
    path: Path, code: str, encoding: str | None = None, findings: Findings | None = None
) -> list[Translation]:
    """Every message of the file in the language `code`, blank ones too."""
    if _is_new(path):
        raise NotYetWritten("languages.no_file", file=path)
    return _format_of(path)(path, code, encoding, findings or Findings()).translations()


def languages_in(path: Path) -> list[str]:
    """The codes of those that a translator's file translates into. Any other file has none."""
    try:
        return _format_of(path)(path, "", None, Findings()).languages()
    except PrintplayError:
        return []


def updated(
    path: Path, code: str, entries: Sequence[MessageEntry], ui: str, encoding: str | None = None
) -> Updated:
    """The file's next contents: `entries`, and all the work that it holds if it exists."""
    findings = Findings()
    file = _format_of(path)(path, code, encoding, findings, _is_new(path))
    # Letters that were misread would be saved so for good.
    for doubt in (finding for finding in findings if not finding.is_note):
        raise PrintplayError("design.at", place=doubt.where, problem=doubt.message)
    moves = _moved_texts(file.originals(), entries)
    file.rename(moves)
    originals = file.originals()
    titles = (text_of(entry.english, "other") for entry in entries if entry.key == "title")
    if any(has_changed(title, originals.get("title", ())) for title in titles):
        refuse_stranger(path, list(filter(PROJECT_KEY.fullmatch, originals)) or originals, entries)
    # What the design now prints in such a place is another text's translation.
    places = {*moves, *moves.values()}
    return file.updated(
        [e._replace(current="", is_stale=False) if e.key in places else e for e in entries], ui
    )


def _moved_texts(originals: Mapping[str, Collection[str]], entries: Sequence[MessageEntry]) -> dict[str, str]:
    """The new key of each of a project's texts whose box was renamed, or whose place in its list changed."""
    now = {
        entry.key: text_of(entry.english, "other") for entry in entries if PROJECT_KEY.fullmatch(entry.key)
    }
    free, moves = defaultdict[str, list[str]](list), dict[str, str]()
    for key, text in now.items():
        free[text] += [key] * (text not in originals.get(key, ()))
    for key, texts in originals.items():
        waiting = next(filter(None, map(free.get, texts)), None)
        if waiting and PROJECT_KEY.fullmatch(key) and now.get(key) not in texts:
            moves[key] = waiting.pop(0)
    # A text that has gone gives up its key, and takes one that has been left.
    displaced = [key for key in moves.values() if key in originals and key not in moves]
    return moves | dict(zip(displaced, [key for key in moves if key not in moves.values()], strict=False))


def refuse_stranger(path: Path, keys: Collection[str], entries: Sequence[MessageEntry]) -> None:
    """A file that is not ours, or has another title, is this game's only if most `keys` are messages."""
    known = {key for entry in entries for key in (entry.key, *entry.predecessors)}
    if 2 * sum(key in known for key in keys) < len(keys):
        raise PrintplayError("languages.not_a_translation", file=path)


def has_changed(original: str, seen: Iterable[str]) -> bool:
    """Whether `original` is none of the texts that its translator has `seen`, where any is in its script."""
    alike = [text.split() for text in seen if text.strip() and has_persian(text) == has_persian(original)]
    return bool(alike) and original.split() not in alike


def has_persian(text: str) -> bool:
    return bool(_PERSIAN.search(text))


def text_of(wording: Wording, form: str) -> str:
    forms = forms_of(wording)
    return forms.get(form, forms["other"])


def shown_counts(counts: Iterable[int]) -> str:
    return ", ".join(map(str, first_few(list(counts))))


def slip(source: Source, problem: str, /, **values: object) -> PrintplayError:
    return error_at(source, Message(f"languages.{problem}", **values))


def _format_of(path: Path) -> "type[PoFile | MessageSheet]":
    if suffix_of(path) == ".po":
        from generator.design.message_files.po import PoFile

        return PoFile
    from generator.design.message_files.sheet import MessageSheet

    return MessageSheet


def _is_new(path: Path) -> bool:
    return not os.path.exists(path) or (path.is_file() and path.stat().st_size == 0)
