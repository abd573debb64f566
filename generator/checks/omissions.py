"""Whether the words that a kit was given, or asked for, are on its pages.

This compares letters and digits, and takes nobody's word for it: however a kit drops or shortens a text,
some of them are then missing.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from generator.checks.survey import Survey, text_name
from generator.design.catalogue import PLACEHOLDER
from generator.design.model import Design
from generator.digits import PERSIAN, local_digits
from generator.errors import Source
from generator.findings import Finding
from generator.messages import Message
from generator.scene.pages import Face
from generator.text.log import Log, WordsUsed

_NOT_A_LETTER = re.compile(r"[\W_\u0640]+")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_WORDS_QUOTED = 60
#: Ends the key of a message that stands in for a longer one where room is short.
_BRIEF = "_brief"


def letters(text: str) -> str:
    """Without the spaces, marks and elongation that setting may change."""
    return _NOT_A_LETTER.sub("", text)


def stretches_of(message: str) -> list[str]:
    """The letters between its placeholders."""
    return [letters(part) for part in PLACEHOLDER.split(message)[::2]]


def _alike(text: str) -> str:
    """In whichever digits and letter case it is printed."""
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), normalize("NFKC", text).casefold())


def _holds(printed: str, text: str) -> bool:
    """`printed` has no spaces. Most cells are found as they are, and most of the rest in other digits."""
    text = text.replace(" ", "")
    return (
        text in printed
        or (text.isdecimal() and local_digits(text, PERSIAN) in printed)
        or _alike(text) in _alike(printed)
        or _alike(letters(text)) in _alike(letters(printed))
    )


def omitted_cells(face: Face, survey: Survey) -> Iterator[Finding]:
    printed = "".join([line.content for text, _, _ in survey.lettering for line in text.lines]).replace(
        " ", ""
    )
    for source, text in face.expected_text:
        if not _holds(printed, text):
            yield replace(omission(source, text), cause=source.column)


def omission(source: Source | str, text: str) -> Finding:
    words = f'"{text}".' if len(text) <= _WORDS_QUOTED else f'"{text[:_WORDS_QUOTED]}…"'
    message = Message("findings.text_omitted", text=text_name(source), words=words)
    return Finding("text-omitted", message, cause=source, source=source)


def printed_lines(survey: Survey) -> list[tuple[str, str]]:
    """As `Log.printed` has them."""
    texts = [text for text, _, _ in survey.lettering]
    return [(t.source, line.content) for t in texts if isinstance(t.source, str) for line in t.lines]


def omitted_messages(
    design: Design, langs: Sequence[str], log: Log, one_side: bool
) -> tuple[dict[tuple[str, str], bool], list[Finding]]:
    """Whether each message in a part's `log` is printed, and findings for those that were set and left off.

    Where the user has asked for `one_side` of each piece, what is on the other is not missed.
    """
    # A text's lines stay together, across columns and pages.
    texts = defaultdict(list)
    for key, line in log.printed:
        texts[key].append(line)
    printed = _alike(" ".join(letters("".join(lines)) for lines in texts.values()))
    shown, findings, ours = dict[tuple[str, str], bool](), [], []
    for lang in langs:
        words = log.words[lang]
        lacking = _lacking(printed, words.said)
        shown |= {(lang, key): key not in lacking for key, _ in words.said}
        # A translation that gives a part's brief wording is printed rightly in that wording.
        briefs = {key for key, _ in words.said if key.endswith(_BRIEF) and key not in lacking}
        is_abridged = one_side or any(is_users(design, lang, key) for key in briefs)
        for key in (key for key in lacking if key in words.tried):
            if is_users(design, lang, key) and not is_abridged:
                findings.append(omission(_origin(design, lang, key), lacking[key]))
            elif key + _BRIEF not in briefs and not one_side:
                ours.append(key)
    if keys := tuple(dict.fromkeys(ours)):
        message = Message("findings.ours_omitted", keys=keys)
        # Nothing is lost from a piece in two languages that has those words in one of them.
        is_said = all(any(shown.get((lang, key)) for lang in langs) for key in keys)
        findings.append(Finding("left-out", message, cause=keys, is_note=is_said))
    return shown, findings


def _lacking(printed: str, said: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Those of `said`, each a key and its message, of which no form is printed."""
    forms = sorted(said)
    shown = {key for key, text in forms if all(_alike(part) in printed for part in stretches_of(text))}
    return {key: text for key, text in forms if key not in shown}


def traced_source(design: Design, words: Mapping[str, WordsUsed], source: Source | str) -> Source:
    """Where the user gave a message, known by its key or by a line of its words."""
    if isinstance(source, Source):
        return source
    keys = [(lang, key_of(source, used.said)) for lang, used in words.items() if source]
    origins = (_origin(design, lang, key) for lang, key in keys if key)
    return max(origins, key=lambda origin: bool(origin.file), default=Source())


def _origin(design: Design, lang: str, key: str) -> Source:
    origins = design.origins
    origin = origins.get(f"text.{lang}.{key}") or origins.get(f"{key}.{lang}") or origins.get(key, Source())
    return origin._replace(key=key)


def key_of(line: str, said: Collection[tuple[str, str]]) -> str:
    """The key of the message that a line of running text has most of. A key stands for itself."""
    if any(key == line for key, _ in said):
        return line
    from difflib import SequenceMatcher

    own = letters(line)
    shared = (
        (SequenceMatcher(None, letters(text), own, False).find_longest_match().size, key)
        for key, text in said
    )
    size, key = max(shared, default=(0, ""))
    return key if size and 2 * size >= len(own) else ""


def is_users(design: Design, lang: str, key: str) -> bool:
    """Whether the user wrote this message. A title that is only the file's name does not count."""
    text = design.text.get(lang, {}).get(key)
    return text is not None and not (
        design.origins.get(f"text.{lang}.{key}") is None and letters(str(text)) in letters(design.name)
    )
