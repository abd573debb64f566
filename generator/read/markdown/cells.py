"""Styles, line breaks and inline icons in a cell or a layout's text. Any other sign is text."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from generator.findings import Finding
from generator.messages import Message
from generator.read.markdown import dialect
from generator.read.markdown.model import Inline, RichText, Run, styled
from generator.read.pictures import BRACED, PictureFile, names_a_picture

_SIGN = re.compile(r"[*_\\~<&]")
_PLAIN = re.compile(r"[^*_\\~<&{\n\v\f\x85\u2028\u2029]+")
_TOKEN = re.compile(
    rf"(?P<icon>{BRACED.pattern})|\b[A-Z]:\\\w[\w\\]*|(?P<escape>\\[*_]|\\\\(?=[n*_]))"
    r"|(?P<newline>\\n|\\N(?![a-z])|(?i:<br ?/?>)|[\v\f\x85\u2028\u2029])|\\"
)
_PADDED = r"\*\* [^\W\d][^*]{0,200} \*\*"
#: A finding quotes this many characters.
_QUOTED = 30


class Marked(NamedTuple):
    text: RichText
    #: Of markup that prints as typed. They name no place.
    findings: tuple[Finding, ...] = ()


def rich_text(cell: str, icon_named: Callable[[str], str | PictureFile | None]) -> Marked:
    """A paragraph for each line. Braces around anything but an icon's name print as typed."""
    if _PLAIN.fullmatch(cell):
        return Marked(((Run(cell),),))
    markdown, findings = _TOKEN.sub(_as_markdown, cell), list[Finding]()
    runs: Inline = (Run(markdown),)
    if _SIGN.search(markdown):
        env, unknown = dialect.environment(markdown), list[str]()
        runs = styled(dialect.cell_parser().parseInline(markdown, env)[0].children or (), unknown.append)
        findings += (
            Finding("unknown-markup", Message("rulebook.unknown_tag", tag=tag)) for tag in unknown[:1]
        )
        findings += lone_stars(env)
    paragraphs: list[list[Run]] = [[]]
    for run in runs:
        for number, line in enumerate(run.text.split("\n")):
            if number:
                paragraphs.append([])
            for piece in filter(None, BRACED.split(line)):
                icon = icon_named(piece[1:-1].strip()) if BRACED.fullmatch(piece) else None
                paragraphs[-1].append(run._replace(text="" if icon else piece, icon=icon))
    return Marked(tuple(map(tuple, paragraphs)), tuple(findings))


def _as_markdown(found: re.Match[str]) -> str:
    """Most backslashes are text, and so is every sign in a picture's path."""
    typed = found[0]
    if found["icon"] and not names_a_picture(typed[1:-1].strip()):
        return "{" + _TOKEN.sub(_as_markdown, typed[1:])
    return "\n" if found["newline"] else typed if found["escape"] else _SIGN.sub(r"\\\g<0>", typed)


def lone_stars(env: dict[str, Any]) -> Iterator[Finding]:
    """A `**` with no partner. Only at the start of a word is it surely a slip: `f**k` is none."""
    for markdown, marks in ((state.src, marks) for state, marks in env["marks"].items()):
        opened = [at for at in marks.opened["*"] if re.match(r"\*\*\*?[^*]", markdown[at : at + 4])]
        unclosed = [at for at in opened if not markdown[at - 1 : at].isalnum()]
        for at in (unclosed or marks.strays or opened)[:1]:
            start = at if unclosed else max(0, at - _QUOTED // 2)
            message = Message("cards.unclosed_bold", text=markdown[start : start + _QUOTED])
            yield Finding(
                "unclosed-markup", message, is_note=not (unclosed or re.match(_PADDED, markdown[at:]))
            )
