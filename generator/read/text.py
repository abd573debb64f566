"""Text files as people save them: any usual encoding and line ending."""

import codecs
import re
from pathlib import Path

from generator.errors import PrintplayError, Source, place_of
from generator.findings import Finding, Findings
from generator.messages import Message

MEGABYTE = 1024 * 1024
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
#: Given more to choose from, the library misreads `£5 ½` and `Jalapeño`.
_CODE_PAGES = ["cp1252", "cp1256"]
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,20}")
#: UTF-8 as one of those code pages shows it: the first byte of a letter, and then a sign.
_GARBLED = re.compile("[ÃÄÅÐÑØÙأؤإذرطظ][§¨©ª¬¯±´µ¶¸º¢¤¥¦†‡ˆ‰ƒ‚„]|Ã[¡-º¼-¿]|[Øط]³|â[€‚]|ï»¿|\ufffd")
#: What is left of letters and signs that a code page lacked.
_LOST = re.compile(r"\?\?+ \?\?+|\?(?<=[A-Za-zء-ي]\?)[a-zء-ي]++(?!=)|\d \? (?=[a-z]{2})|[,;\t]\?+ [ء-ي]")
#: Around a file that was copied from a chat or a web page.
_FENCE = re.compile(r"```\w*\n(.*)\n```\s*", re.DOTALL)


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The whole of an ordinary file that is no larger than `megabytes`."""
    try:
        if not path.is_file():
            raise PrintplayError("design.not_a_file" if path.exists() else "design.no_file", file=path)
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PrintplayError("design.unreadable", file=path, cause=cause) from error
    if len(data) > megabytes * MEGABYTE:
        raise PrintplayError("design.too_large", file=path, limit=megabytes)
    return data


def check_encoding(name: str | None) -> None:
    """Refuse an `--encoding` that is none."""
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError, TypeError) as error:
        raise PrintplayError("design.unknown_encoding", encoding=name) from error


def read_text(
    path: Path, megabytes: int, encoding: str | None = None, findings: Findings | None = None
) -> str:
    return decoded(read_bytes(path, megabytes), path, encoding, findings or Findings())


def decoded(data: bytes, path: Path, told: str | None, findings: Findings) -> str:
    """The text with `\\n` line ends. A guessed code page, or letters that look lost, add to `findings`."""
    import chardet

    def report(code: str, key: str, **values: object) -> None:
        where = place_of(Source(str(path)))
        findings.add(Finding(code, Message(key, **values), where, is_note=code == "unused-option"))

    check_encoding(told)
    found = chardet.detect(
        data, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=len(data) + 1, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    # One option serves all of a build's files, and a design is seldom in its list's code page.
    if told and not (encoding.startswith("utf") and found["encoding"] and found["confidence"] > 0.5):
        encoding = told
    elif told and not codecs.lookup(told).name.startswith("utf"):
        report("unused-option", "design.is_utf8", encoding=told)
    text = _text(data, path, encoding, "design.wrong_encoding" if told else "design.bad_encoding")
    if not told and encoding in _CODE_PAGES:
        if _GARBLED.search(text):  # It is UTF-8 with a damaged byte, whose line this names.
            _text(data, path, "utf-8", "design.bad_encoding")
        if word := _WORD_BEYOND_ASCII.search(text):
            report("ambiguous-input", "design.guessed_encoding", encoding=encoding, word=word[0])
    if damage := _GARBLED.search(text) or _LOST.search(text):
        *above, start = text[: damage.start()].split("\n")
        report("damaged-text", "design.damaged", line=len(above) + 1, text=start[-12:] + damage[0])
    return text


def _text(data: bytes, path: Path, encoding: str, refusal: str) -> str:
    """`refusal` is the key of the message for bytes that are not in `encoding`."""
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        key = "design.not_text" if b"\0" in data and "16" not in encoding else refusal
        raise PrintplayError(key, file=path, line=line, encoding=encoding) from error
    if "\0" in text or text.startswith("{\\rtf"):
        raise PrintplayError("design.not_text", file=path)
    # Files that were joined each bring their mark, and Windows ends the whole with a Ctrl-Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def unfenced(text: str) -> str:
    """`text` without a Markdown code fence around it. Its lines keep their numbers."""
    return "\n" + fenced[1] if (fenced := _FENCE.fullmatch(text)) else text
