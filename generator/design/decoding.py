"""Text files as people save them: any usual encoding and line ending."""

from pathlib import Path

from generator.errors import PrintplayError
from generator.messages import Message

MEGABYTE = 1024 * 1024
#: Left to choose among all that it knows, the library misreads short Persian.
_ENCODINGS = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256", "cp1252")
_PERSIAN_LETTERS = str.maketrans("يىك", "ییک")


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


def read_text(path: Path, megabytes: int) -> str:
    """The file's text with `\\n` line ends, whichever encoding it was saved in."""
    data = read_bytes(path, megabytes)
    try:
        # Sound UTF-8 is not left to a guess, which takes a short Persian list for Windows-1252.
        text = data.decode() if b"\0" not in data else _guessed(data, path)
    except UnicodeDecodeError:
        text = _guessed(data, path)
    if "\0" in text:
        raise PrintplayError(Message("design.not_text", file=path))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _guessed(data: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes

    if match := from_bytes(data, cp_isolation=list(_ENCODINGS)).best():
        return str(match)
    raise PrintplayError(Message("design.bad_encoding", file=path))


def persian_letters(text: str) -> str:
    """`text` with Arabic yeh and kaf, which Arabic keyboards and Windows-1256 give, made Persian."""
    return text.translate(_PERSIAN_LETTERS)
