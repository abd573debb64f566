"""Text files as people save them: any usual encoding and line ending."""

import codecs
import re
from pathlib import Path

from generator.errors import PrintplayError
from generator.messages import Message

MEGABYTE = 1024 * 1024
_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PrintplayError(Message("design.bad_encoding", file=path, line=line)) from error
    if "\0" in text:
        raise PrintplayError(Message("design.not_text", file=path))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    if b"\0" in data:
        # UTF-16 without a mark: the high bytes of Latin and Persian letters are 0 and 6.
        even, odd = (half.count(0) + half.count(6) for half in (data[::2], data[1::2]))
        if max(even, odd) > len(data) / 4:
            return "utf-16-be" if even > odd else "utf-16-le"
    loose = data.decode("utf-8", "replace")
    broken = loose.count("\ufffd") - data.count("\ufffd".encode())
    if broken <= len(re.findall("[^\x00-\x7f\ufffd]", loose)):
        # Mostly sound UTF-8 is damaged UTF-8, and is refused rather than read as a code page.
        return "utf-8"
    # Persian words are runs of high bytes; Western accents stand singly among ASCII letters.
    runs = re.findall(rb"[A-Za-z]?[\xc0-\xff\x81\x8d\x8e\x90\x98]+[A-Za-z]?", data)
    persian = sum(len(run) for run in runs if len(run) > 1 and min(run) > 127)
    western = sum(1 for run in runs if min(run) < 128)
    return "cp1256" if persian >= western else "cp1252"


def persian_letters(text: str) -> str:
    """`text` with Arabic yeh and kaf, which Arabic keyboards and Windows-1256 give, made Persian."""
    return text.translate(_PERSIAN_LETTERS)
