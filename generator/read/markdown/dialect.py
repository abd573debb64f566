"""CommonMark with tables and strikethrough, and allowances for what writers of rules and cards type.

Stars and angle brackets are markup only where they can hardly be anything else, so that `gold*gems` and
`<a player>` print as typed.
"""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

#: Of lists and quotations. The parser would drop what lies beyond its own limit, so that is set higher.
DEEPEST = 12
FRONT_MATTER = re.compile(r"\A---\n[a-z][\w-]*:.*\n(?:(?:[\w-]+:|[ \t]|- ).*\n)*---(?=\n|\Z)")
#: Chats and word processors put a direction mark at a line's start, where it would hide a marker.
HIDING_MARK = re.compile(r"^[\u200b-\u200f]+(?= *([#>|]|([-+*•]|\d+[.)ـ_-]) |[-=]*$))", re.MULTILINE)
#: `##Setup`, after an empty line. One `#` may be a tag, but for the first line's.
TIGHT_HEADING = re.compile(r"(?:\A#{1,6}|\n\n#{2,6})(?=[^\W\d])")
#: As Google Docs and pandoc write them: a heading's anchor, and a picture's size.
ATTRIBUTES = re.compile(r"^(#+ .*)\{#[^{}\n]+\} *$|(?<=\))\{(?:width|height)=[^{}\n]+\}", re.MULTILINE)
#: A picture whose name has spaces, which Markdown wants in angle brackets.
SPACED_PICTURE = re.compile(
    r'(!\[[^\]\n]{0,300}\]) ?\((piece:[^()<>"\n]+|(?:(?!\) )[^<>"!\n]){1,250}?\.\w{3,4})\)'
)
#: The number of an item that has no space after it, as in `۱)بر بزنید`.
_TIGHT_NUMBER = re.compile(r"^\d+\)(?=\w)", re.MULTILINE)
_OTHER_MARKER = re.compile(r"^([ \t>]*)(?:([۰-۹٠-٩]{1,9})([.)ـ_-])|•)(?=[ \t])")
#: Ends before a sign that is no markup: the `#` of `- # players`, `# of cards` and `## Card #`, an item that
#: is only a sign, and the dot of `007.`.
_NUMBER_SIGN = re.compile(
    r"^[ \t>]*(?:(?:[-+*]|\d+[.)]) +(?=# |[-+*>#] *$)|(?=# of )|##+ [^#]+ (?=# *$)|0\d+(?=[.)] ))"
)
#: A line that opens with a number's sign: its indent, any marker before the sign, the sign, and any space.
_SIGNED = re.compile(r"^((?:[ \t]|>(?!=| ?\d))*+)((?:[-+*]|\d+[.)]) +)?([<>]=|[-+<>](?= *\d)|\*(?= \d))( ?)")
#: The definition of a link or a comment, as against a glossary's `[Action]: Draw`, or a footnote.
_DEFINITION = re.compile(r"\[(?!\^)[^\]]*\]:\s*(<|#(?!\d)|piece:|mailto:|data:|\S*(://|\.[A-Za-z]{2,4}\b))")
_MARKS = re.compile(r"\*+|_+")
#: What may follow a mark that opens emphasis, as the `)` of `(*)` and the `/` of `*/*` may not.
_START = re.compile(r"[^\s)\]}>,.;:!?/=،؛؟»”]|\.[.\d]|[!?]+\*\*")
_VALUE = r"""\s*=\s*("[^"<>]*"|'[^'<>]*'|[^\s"'<>]+?(?=\s|/?>))"""
_ATTRIBUTE = re.compile(rf"([\w-]+){_VALUE}")
#: Each attribute has a value, as the words of a sentence do not. Game engines write `<color=blue>`.
_TAG = re.compile(rf"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?:{_VALUE})?(?:\s+[\w-]+{_VALUE}|\s+open)*\s*/?>")
_ADDRESS = re.compile(r"<[^\s<>]*?(?:://|@)")
_CLOSING_TAG = re.compile(r"</(\w+)\s*>")
_NEVER_CLOSED = ("br", "img", "hr")


class EmphasisMarks:
    """Where a paragraph's stars and underscores stand."""

    def __init__(self) -> None:
        self.opened: dict[str, list[int]] = {"*": [], "_": []}
        #: Each `**` that neither opens nor closes anything.
        self.strays: list[int] = []


def environment(text: str) -> dict[str, Any]:
    """What our rules keep while any part of `text` is parsed: the tags that it closes, and its marks."""
    return {"closed": {*map(str.lower, _CLOSING_TAG.findall(text)), *_NEVER_CLOSED}, "marks": {}}


def dashed_lines(text: str) -> set[int]:
    """The numbers of those that start like `۲-`, which is an item's number or else minus two."""
    markers = enumerate(map(_OTHER_MARKER.match, text.split("\n")), 1)
    return {number for number, found in markers if found and found[3] == "-"}


@cache
def parser(html_blocks: bool = True) -> "MarkdownIt":
    """For a rulebook."""
    from markdown_it import MarkdownIt

    class ForPaper(MarkdownIt):
        """An address is only ever printed, so any is taken, and as it was typed."""

        def validateLink(self, url: str) -> bool:
            return True

        def normalizeLink(self, url: str) -> str:
            return url

        def normalizeLinkText(self, link: str) -> str:
            return link

    options = {"maxNesting": 4 * DEEPEST, "inline_definitions": True, "store_labels": True}
    markdown = _with_our_rules(ForPaper("commonmark", options).enable("table"))
    markdown.block.ruler.at("reference", _reference)
    markdown.block.ruler.at("lheading", _underlined)
    markdown.block.ruler.push("table_end", _ends_table, {"alt": ["blockquote"]})
    markdown.inline.ruler.at("autolink", _autolink)
    return markdown if html_blocks else markdown.disable("html_block")


@cache
def cell_parser() -> "MarkdownIt":
    """For a card's text, which has no links, code or blocks."""
    from markdown_it import MarkdownIt

    return _with_our_rules(MarkdownIt("zero").enable(["emphasis", "escape", "entity"]))


def _with_our_rules(markdown: "MarkdownIt") -> "MarkdownIt":
    markdown.inline.ruler.at("emphasis", _emphasis)
    markdown.inline.ruler.before("html_inline", "tag", _tag)
    return markdown.enable("strikethrough")


def with_plain_markers(text: str) -> str:
    """Items that are numbered in Persian digits, or marked with `•`, as Markdown marks them."""
    lines, spaced = text.split("\n"), _TIGHT_NUMBER.sub(r"\g<0> ", text).split("\n")
    if spaced == lines and not any(
        rule.match(line) for line in lines for rule in (_OTHER_MARKER, _SIGNED, _NUMBER_SIGN)
    ):
        return text
    tokens = parser().parse(text, environment(text))
    blocks = {n: token.type for token in tokens for n in range(*token.map or (0, 0))}
    # An item under one of the other markers may pass for indented code.
    code = {
        n
        for n, kind in blocks.items()
        if kind == "fence" or (kind == "code_block" and _SIGNED.match(lines[n]))
    }
    marked = _with_signs_kept([_NUMBER_SIGN.sub(r"\g<0>\\", line) for line in _with_usual_markers(spaced)])
    return "\n".join(lines[n] if n in code else line for n, line in enumerate(marked))


def _with_usual_markers(lines: list[str]) -> list[str]:
    """`۵-` is also how minus five is typed, so it numbers an item only in a count from 1."""
    marked, counted = list(lines), dict[str, tuple[int, int]]()
    for at, line in enumerate(lines):
        if found := _OTHER_MARKER.match(line):
            indent, number = found[1], int(found[2] or 0)
            first, last = counted.get(indent, (0, -2))
            if found[3] == "-" and number in (1, last + 1):
                counted[indent] = at if number == 1 else first, number
            if found[3] != "-" or number == last + 1:
                for n in (at, first) if found[3] == "-" else (at,):
                    marked[n] = _OTHER_MARKER.sub(
                        lambda m: m[1] + (f"{int(m[2])}." if m[2] else "*"), lines[n]
                    )
    return marked


def _with_signs_kept(lines: list[str]) -> Iterator[str]:
    """A sign is a marker only with a space after it, first on its line, and with no other sign beside it."""
    for _, group in groupby(lines, lambda line: (found := _SIGNED.match(line)) and found[1]):
        items = [(line, _SIGNED.match(line)) for line in group]
        bare = [found[3] + found[4] for _, found in items if found and not found[2]]
        are_signs = set(bare) not in ({"- "}, {"+ "}, {"* "}, {"> "}) and bare not in (
            ["-"],
            ["+"],
            ["<"],
            ["< "],
        )
        for line, found in items:
            is_sign = found and (found[2] or are_signs)
            yield f"{found[1]}{found[2] or '* '}\\{line[found.start(3) :]}" if found and is_sign else line


def _reference(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import reference

    is_plain = _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(is_plain) and reference(state, start, end, silent)


def _underlined(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Under a sentence or several lines, `---` is a rule, and makes no heading of them."""
    from markdown_it.rules_block import lheading

    lines = state.getLines(start, min(start + 2, end), state.blkIndent, False)
    return bool(re.search(r"\n *=|[^.\s] *\n *-", lines)) and lheading(state, start, end, silent)


def _ends_table(state: "StateBlock", start: int, _: int, silent: bool) -> bool:
    """Markdown would take a sentence right under a table for one more row."""
    return silent and state.parentType == "table" and "|" not in state.getLines(start, start + 1, 0, False)


def _autolink(state: "StateInline", silent: bool) -> bool:
    """`<cost:3>` would pass for an address, and lose its brackets."""
    from markdown_it.rules_inline import autolink

    return bool(_ADDRESS.match(state.src, state.pos)) and autolink(state, silent)


def _tag(state: "StateInline", silent: bool) -> bool:
    """A token of the type `tag`, whose content is what was typed. A lone `<P>` is a game's sign."""
    found = _TAG.match(state.src, state.pos)
    if not found or not (found[2].lower() in state.env["closed"] or found[2] == "p"):
        return False
    if not silent:
        token = state.push("tag", found[2].lower(), 0)
        token.content, token.nesting = found[0], -1 if found[1] else 1
        token.attrs = {
            name.lower(): unescape(text.strip("\"'")) for name, text in _ATTRIBUTE.findall(found[0])
        }
    state.pos = found.end()
    return True


def _emphasis(state: "StateInline", silent: bool) -> bool:
    """Markdown's rule, but that we say which marks open and close."""
    from markdown_it.rules_inline.emphasis import tokenize

    if silent or not (found := _MARKS.match(state.src, state.pos, state.posMax)):
        return False
    run, (start, end), marks = found[0], found.span(), state.env["marks"].setdefault(state, EmphasisMarks())
    before, after = state.src[start - 1 : start] or " ", state.src[end : end + 4] or " "
    opened = marks.opened[run[0]]
    is_bold = opened[-3:].count(opened[-1]) == 2 if opened else False
    closes = bool(opened) and _may_close(run, before, after[0], is_bold)
    if (
        closes
        and before.isalpha()
        and after[0].isalpha()
        and state.src[opened[-1] - 1 : opened[-1]].isalpha()
    ):
        closes = " " not in state.src[opened[-1] : start]  # These mask two words, as in `f**k and s**t`.
    opens = not closes and _may_open(run, before, after)
    if closes:
        del opened[-len(run) :]
    elif opens:
        opened += [start] * len(run)
    elif run == "**" and not after[0].isdigit() and "/" not in (before, after[0]):
        marks.strays.append(start)
    tokenize(state, silent)
    for delimiter in state.delimiters[-len(run) :]:
        delimiter.open, delimiter.close = opens, closes
    return True


def _may_open(run: str, before: str, after: str) -> bool:
    if len(run) > 3 or not _START.match(after) or (before == after[0] and before in "\"'"):
        return False
    if run[0] == "_" and len(run) > 1 and not (after[0].isalnum() or after[0] in "{*"):
        return False
    if (before.isalnum() and not _is_unspaced(before)) or before in ")]}%":
        # Bold may start within a word, but these are products and powers: `2*d6`, `(a+b)*c`, `x**2`.
        return run == "**" and not after[0].isdigit()
    return True


def _is_unspaced(letter: str) -> bool:
    """Thai, Lao and the scripts of East Asia have no spaces, so emphasis starts right after a letter."""
    return "\u0e00" <= letter <= "\u0eff" or "\u2e80" <= letter <= "\ud7ff"


def _may_close(run: str, before: str, after: str, is_bold: bool) -> bool:
    """`is_bold` says whether what would be closed was opened by two marks."""
    follows_factor = before.isdigit() or before in ")]}" or is_bold
    is_product = len(run) == 1 and (after.isdigit() or (follows_factor and after.isalpha()))
    is_in_name = run[0] == "_" and after.isalnum()
    return not (before.isspace() or before in "([«“" or is_product or is_in_name)
