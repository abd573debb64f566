"""Text files as people save them: any usual encoding and line ending."""

import re
from pathlib import Path

from generator.design.model import Notice
from generator.errors import PrintplayError
from generator.messages import Message

MEGABYTE = 1024 * 1024
#: Left to choose among all that it knows, the library misreads short Persian.
_CODE_PAGES = ["cp1256", "cp1252"]
#: In these, every line end has a zero byte.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,20}")


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The whole of an ordinary file that is no larger than `megabytes`."""
    try:
        if not path.is_file():
            raise PrintplayError(
                Message("design.not_a_file" if path.exists() else "design.no_file", file=path)
            )
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PrintplayError(Message("design.unreadable", file=path, cause=cause)) from error
    if len(data) > megabytes * MEGABYTE:
        raise PrintplayError(Message("design.too_large", file=path, limit=megabytes))
    return data


def check_encoding(name: str | None) -> None:
    """Refuse an `--encoding` that is none."""
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError, TypeError) as error:
        raise PrintplayError(Message("design.unknown_encoding", encoding=name)) from error


def read_text(
    path: Path, megabytes: int, encoding: str | None = None, notices: list[Notice] | None = None
) -> str:
    """The file's text with `\\n` line ends. A code page that was guessed adds a note to `notices`."""
    data, notices = read_bytes(path, megabytes), [] if notices is None else notices
    try:
        # Sound UTF-8 is not left to a guess, which takes a short Persian list for Windows-1252.
        text = None if b"\0" in data or (encoding and data.isascii()) else data.decode()
    except UnicodeDecodeError:
        text = None
    if text is None:
        text = _as_told(data, path, encoding) if encoding else _guessed(data, path, notices)
    elif encoding and "é".encode(encoding, "replace")[-2:] != "é".encode():
        # One option serves all of a build's files, and a design is seldom in its list's code page.
        notices.append(_note("unused-option", path, Message("design.is_utf8", encoding=encoding)))
    if "\0" in text:
        raise PrintplayError(Message("design.not_text", file=path))
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        notices.append(_note("damaged-text", path, Message("design.lost_letter", line=line)))
    return text


def _as_told(data: bytes, path: Path, encoding: str) -> str:
    check_encoding(encoding)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = Message("design.wrong_encoding", file=path, line=line, encoding=encoding)
        raise PrintplayError(problem) from error


def _guessed(data: bytes, path: Path, notices: list[Notice]) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_WIDE if b"\0" in data else _CODE_PAGES).best()
    if match is None:
        raise PrintplayError(Message("design.bad_encoding", file=path))
    text = str(match)
    if match.encoding in _CODE_PAGES and (word := _WORD_BEYOND_ASCII.search(text)):
        guess = Message("design.guessed_encoding", encoding=match.encoding, word=word[0])
        notices.append(_note("guessed-encoding", path, guess))
    return text


def _note(code: str, path: Path, message: Message) -> Notice:
    return Notice(code, Message("design.file", file=path), message, is_note=True)
