"""The Markdown files that `[rulebook]` names: one for every language, or one for each."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import bidirectional

from generator.design.model import Language
from generator.errors import PrintplayError
from generator.findings import Finding, Findings
from generator.messages import Message
from generator.read.fields import Field
from generator.read.markdown.model import Block, Divider, Heading, OwnRules, Pictures, Prose, words_of
from generator.read.pictures import PictureFile
from generator.read.spelling import is_persian_code, persian_letters, respelt
from generator.read.text import MEGABYTE, read_text

if TYPE_CHECKING:
    from generator.read.markdown.reader import MarkdownFile

#: In characters: about 80 pages.
LONGEST_RULES = 300_000
_LONGEST_TITLE, _LONGEST_OPENING = 70, 420
_NOT_MARKDOWN = (".doc", ".docx", ".odt", ".pdf", ".rtf", ".pages", ".html", ".htm")


class Rulebooks(NamedTuple):
    #: By language. One with no file of its own has another's.
    texts: Mapping[str, OwnRules] = {}
    #: The Markdown files and their pictures.
    files: frozenset[Path] = frozenset()
    findings: tuple[Finding, ...] = ()


def read_rulebooks(
    root: Field,
    key: str,
    languages: Mapping[str, Language],
    icon: Callable[[str], str | PictureFile | Message],
    check_piece: Callable[[str], object],
    fill: Callable[[str, Language, "MarkdownFile"], str] = lambda text, *_: text,
) -> Rulebooks:
    """`key` is `file` for a whole book, or `append` for more sections of ours.

    `fill` works out any values in a file's text. See `MarkdownFile` for the rest.
    """
    table = root.table("rulebook")
    table.allow([key])
    if isinstance(table[key].value, str):
        named = {"": (table, key)}
    else:
        (by_language := table.table(key)).allow(languages)
        named = {lang: (by_language, lang) for lang in by_language.names()}
    named = {lang: (given, name) for lang, (given, name) in named.items() if given[name].text().strip()}
    if not named:
        return Rulebooks()
    from generator.read.markdown.reader import MarkdownFile, read_markdown

    texts, files, findings = dict[str, OwnRules](), set[Path](), Findings()
    for lang, (given, name) in named.items():
        path = Path(root["game"].source.file).parent / given[name].file_name()
        reading = MarkdownFile(path, icon, check_piece)
        text = _text(path, given, name, reading.findings)
        language = languages[lang] if lang else _language_of(text, languages)
        text = persian_letters(text) if is_persian_code(lang) else respelt(text, otherwise=False)
        blocks = read_markdown(fill(text, language, reading), reading)
        if not blocks and not reading.findings.mistakes:
            reading.note(1, Message("rulebook.empty"))
        rules = OwnRules(path, language.code, blocks, bool(lang))
        texts[lang] = _book(rules) if key == "file" else _sections(rules)
        files |= {path, *reading.used}
        findings.extend(reading.findings.few_of_each())
        findings.mistakes += reading.findings.mistakes
    findings.refuse()
    chosen = {
        code: texts[next(c for c in (code, language.fallback, "en", *texts) if c in texts) or ""]
        for code, language in languages.items()
    }
    return Rulebooks(chosen, frozenset(files), tuple(findings))


def _text(path: Path, table: Field, key: str, findings: Findings) -> str:
    if path.suffix.lower() in _NOT_MARKDOWN:
        raise table[key].error(Message("rulebook.not_markdown", file=path.name))
    try:
        text = read_text(path, 1 + 4 * LONGEST_RULES // MEGABYTE, table.file.encoding, findings)
    except PrintplayError as error:
        raise table[key].error(error.message) from error
    if len(text) > LONGEST_RULES:
        raise table[key].error(Message("design.too_long", length=len(text), limit=LONGEST_RULES))
    return text


def _language_of(text: str, languages: Mapping[str, Language]) -> Language:
    """Of a file that serves them all: the design's last that runs the way that most of its letters do."""
    kinds = list(map(bidirectional, text))
    rtl = kinds.count("AL") + kinds.count("R") > kinds.count("L") / 2
    return next((one for one in reversed(list(languages.values())) if one.rtl == rtl), languages["en"])


def _book(rules: OwnRules) -> OwnRules:
    """A first heading that outranks all others is the title, and a short paragraph under it the opening."""
    blocks = list(rules.blocks)
    first = next((at for at, block in enumerate(blocks) if not isinstance(block, Pictures)), 0)
    levels = [block.level for block in blocks[first + 1 :] if isinstance(block, Heading)]
    if not blocks or not isinstance(title := blocks[first], Heading):
        return rules._replace(blocks=_ranked(blocks))
    is_plain = len(words_of(title.words)) <= _LONGEST_TITLE and not any(run.icon for run in title.words)
    if not is_plain or title.level >= min(levels, default=2):
        return rules._replace(blocks=_ranked(blocks))
    blocks = [*_ranked([*blocks[:first], *blocks[first + 1 :]])]
    opening = blocks[first] if len(blocks) > first + 1 else None
    if isinstance(opening, Prose) and len(words_of(opening.words)) <= _LONGEST_OPENING:
        blocks[first] = Heading(opening.words, 1)
    return rules._replace(blocks=tuple(blocks), title=title.words)


def _sections(rules: OwnRules) -> OwnRules:
    """Without a heading, they would read as more of our last section, so a rule sets them off."""
    blocks = _ranked(rules.blocks)
    needs_rule = blocks and not isinstance(blocks[0], Heading | Divider)
    return rules._replace(blocks=(Divider(), *blocks) if needs_rule else blocks)


def _ranked(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The highest level that is used opens a section, and each other one ranks next below it."""
    levels = sorted({block.level for block in blocks if isinstance(block, Heading)})
    return tuple(b._replace(level=2 + levels.index(b.level)) if isinstance(b, Heading) else b for b in blocks)
