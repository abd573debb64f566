"""Reads Markdown as blocks. What a user wrote is printed as it was meant, or else as it was typed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

from generator.errors import MOST_MISTAKES, PrintplayError, Source, error_at, place_of
from generator.findings import Finding, Findings
from generator.messages import Message
from generator.read.markdown import dialect
from generator.read.markdown.cells import lone_stars
from generator.read.markdown.model import (
    Block,
    Callout,
    CodeBlock,
    Divider,
    Figure,
    Heading,
    Illustration,
    Inline,
    Items,
    Pictures,
    Prose,
    Run,
    Styles,
    TableBlock,
    TableCell,
    styled,
    words_of,
)
from generator.read.pictures import BRACED, PictureFile, PictureFiles, names_a_picture

if TYPE_CHECKING:
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_HTML_HEADING = re.compile(r"^<h([1-6])\b[^<>\n]*>(.*)</h\1>$", re.IGNORECASE | re.MULTILINE)
#: Left is taken for where a line starts, since editors write it unasked, even in a Persian table.
_ALIGNS: dict[object, Literal["start", "centre", "right"]] = {
    "text-align:center": "centre",
    "text-align:right": "right",
}
#: After a fence, these name a language. Any other words there are the block's first line.
_LANGUAGES = re.compile(
    r"|text|txt|plain(text)?|ascii|none|toml|csv|json|ya?ml|md|markdown|html|(ba)?sh|py(thon)?"
)
_TAB = 4
_FIGURES = "figures/"
_Parts = list[Run | Illustration]
_PIECE = "piece:"
_ONE_WORD = re.compile(r"[^\W\d][\w-]*")
#: A line that starts so is no part of the one before: `[^1]:`, `b)`, `Step 2:`, `Q:` or `= Total`.
_OWN_LINE = re.compile(
    r"\[[^\]]+\]:|\(?(?:[^\W\d]|الف|(?i:[ivx]{2,4}))[.):] |\w+ \d+: |\d+ \w+: |[=×→←ـ✓–] "
    r"|\d+ ?[-.ـ_](?!\d)|\(\d+\) |\w- |-[A-Zء-ی]|_ |o\t"
)
#: `Example: …` has its own line after a sentence, a colon or another entry.
_BEFORE_ENTRY = re.compile(r"[.!?؟:]$|^[\w\u200c ]{1,24}: ")
_ENTRY = re.compile(r"[\w\u200c]+(?: [\w\u200c]+)?: ")
#: Of other programs' Markdown.
_FOREIGN = re.compile(r"!\[\[.+?\]\]|\[![A-Za-z]+\]|\\(?:newpage|pagebreak)")
#: Where one bullet may be a sign, all print as typed, so that none stands out as a sign that is none.
_MAYBE_SIGN = re.compile(r"^[ \t>]*(\+ |- +[*_]*\d)", re.MULTILINE)
#: A quotation that opens with a number, and not with a list.
_MAYBE_MORE = re.compile(r"\s*> +(\d++)(?![.)] )")
#: Any other line was ended by its writer, and not for want of room.
_SHORTEST_WRAPPED, _LONGEST_WRAPPED = 40, 125
#: After a sentence, an icon or a few bare words open an entry or are a heading, as bold ones do.
_OPENING = re.compile(r"\{|[\w\u200c ]{0,38}\w:?$")
#: A line that is too long and too evenly spaced for code: an indented paragraph, as Word has them.
_PROSE = re.compile(r"^\s*(?=.{70})(?:\S+ ){10}", re.MULTILINE)
_TABLES_RULE = re.compile(r"\|.*\n(?=.*\|)[ |:]*-{2,}[-|: ]*$|^\|.*\|\n\|.*\|$", re.MULTILINE)
#: A line with a tab that follows no item's marker, or with several wide gaps.
_IN_COLUMNS = re.compile(
    r"^(?! *(?:\w{1,4}[.)]|[o\W])\t[^\t\n]*$).*\t|^.*[^\s.!?؟]  +(?=\S).*[^\s.!?؟]  +\S", re.MULTILINE
)
#: Of an `<img>`, in pixels.
_ICON_SIZE = re.compile(r"[1-6]?\d(px)?")
_WEB = re.compile(r"[a-zA-Z][\w+.-]*://")
#: Tags that only arrange a web page, and say nothing.
_WRAPPERS = ("div", "p", "center", "span", "font", "details", "summary", "figure", "figcaption")
#: Among words, a bitmap no larger than this, in pixels, is an icon. A squarish cut-out may be larger.
_LARGEST_ICON, _LARGEST_CLEAR_ICON = 256, 1024


@dataclass
class MarkdownFile:
    """One Markdown file while it is read: what it may name, and what was found in it."""

    path: Path
    #: The icon that a word in braces names. Without one, it says what to do instead.
    icon: Callable[[str], str | PictureFile | Message]
    #: Raises `PrintplayError` unless there is a piece of this name.
    check_piece: Callable[[str], object]
    findings: Findings = field(default_factory=Findings)
    used: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.pictures = PictureFiles(self.path.parent)

    def source(self, line: int) -> Source:
        return Source(str(self.path), line=line)

    def note(self, line: int, message: Message) -> None:
        self.warn(line, "markdown", message, is_note=True)

    def warn(self, line: int, code: str, message: Message, is_note: bool = False) -> None:
        """Each is told once, at its first line."""
        at = place_of(self.source(line))
        self.findings.add(Finding(code, message, at, cause=str(message), is_note=is_note))

    def mistake(self, line: int, problem: Message) -> None:
        self.findings.mistake(error_at(self.source(line), problem))


class Inlines:
    """Reads `tokens`, which start on `line`, into `parts`."""

    def __init__(self, reading: MarkdownFile, tokens: Sequence["Token"], line: int) -> None:
        self._reading, self._line = reading, line
        self._styles, self._length = Styles(), 0
        #: Each open link's first part, address and title.
        self._links: list[tuple[int, str, str]] = []
        #: The pictures that could be icons, each with its place among `parts`.
        self._small: list[tuple[int, PictureFile, Source]] = []
        self.parts: list[Run | Illustration] = []
        tokens = [token for token in tokens if token.content or token.type != "text"]
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            self._read(token, following)
        while self._links:
            self._close_link()
        self._make_icons()

    def _read(self, token: "Token", following: "Token | None") -> None:
        attrs = {key: str(value) for key, value in token.attrs.items()}
        if token.type in ("softbreak", "hardbreak"):
            is_hard = token.type == "hardbreak" or self._length < _SHORTEST_WRAPPED
            before = words_of(part for part in self.parts[-2:] if isinstance(part, Run))[-self._length :]
            after, is_bold = (
                (following.content, following.type == "strong_open") if following else ("", False)
            )
            is_hard |= bool(_OWN_LINE.match(after) or (_ENTRY.match(after) and _BEFORE_ENTRY.search(before)))
            if before.endswith((*".!?؟",)):
                is_hard |= is_bold or self._length > _LONGEST_WRAPPED or bool(_OPENING.match(after))
            if not (self.parts and isinstance(last := self.parts[-1], Run) and last.text == "\n"):
                self._add("\n" if is_hard else " ")
            self._line, self._length = self._line + 1, 0
        elif token.type == "code_inline":
            self._add(token.content, code=True)
        elif token.type == "image":
            self._picture(attrs["src"], token.children or [], attrs.get("title", ""))
        elif token.tag == "a" and token.nesting > 0:
            self._links.append((len(self.parts), attrs.get("href", ""), attrs.get("title", "")))
        elif token.tag == "a" and self._links:
            self._close_link()
        elif self._styles.follow(token):
            pass
        elif token.type in ("tag", "html_inline"):
            self._html(token, attrs)
        else:
            self._text(token.content)
        self._line += token.content.count("\n") * (token.type in ("tag", "html_inline"))

    def _add(self, text: str, **look: object) -> None:
        self._length += len(text)
        self.parts.append(self._styles.run(text, source=self._reading.source(self._line), **look))

    def _text(self, text: str) -> None:
        for typed in _FOREIGN.findall(text)[:1]:
            self._reading.warn(self._line, "unknown-markup", Message("rulebook.unknown_tag", tag=typed))
        for piece in filter(None, BRACED.split(text)):
            icon = self._icon(piece[1:-1].strip()) if BRACED.fullmatch(piece) else None
            self._add("" if icon else piece, icon=icon)

    def _icon(self, word: str) -> str | PictureFile | None:
        icon = self._file(word) if names_a_picture(word) else self._reading.icon(word)
        if not isinstance(icon, Message):
            return icon
        if _ONE_WORD.fullmatch(word):
            message = Message("rulebook.unknown_icon", word=word, hint=icon)
            self._reading.warn(self._line, "unknown-icon", message, icon.key != "design.did_you_mean")
        return None

    def _close_link(self) -> None:
        """Paper cannot be clicked, so an address follows its words, unless it is a place in this book."""
        first, address, title = self._links.pop()
        shown = words_of(tuple(part for part in self.parts[first:] if isinstance(part, Run)))
        address = "" if address.startswith("#") else address.removeprefix("mailto:")
        if address == shown:
            self.parts[first:] = [
                p._replace(is_address=True) if isinstance(p, Run) else p for p in self.parts[first:]
            ]
            address = ""
        if title or address:
            self._add(" (" + title + ": " * bool(title and address))
            self._add(address, is_address=True)
            self._add(")")

    def _html(self, token: "Token", attrs: Mapping[str, str]) -> None:
        """A tag that sets no style, a comment, or words that only look like a tag."""
        if token.content.startswith("<!--"):
            self._reading.note(self._line, Message("rulebook.comment"))
        elif token.tag == "br":
            self._add("\n")
        elif token.tag == "img" and attrs.get("src"):
            is_small = any(_ICON_SIZE.fullmatch(attrs.get(side, "")) for side in ("width", "height"))
            self._picture(attrs["src"], [], attrs.get("alt", ""), is_small)
        elif token.tag in _WRAPPERS:
            self._add("" if token.tag in ("span", "font") else "\n")
            self._reading.note(self._line, Message("rulebook.html_ignored", tag=token.tag))
        else:
            self._text(token.content.replace("\n", " "))
            if token.nesting > 0:
                self._reading.warn(
                    self._line, "unknown-markup", Message("rulebook.unknown_tag", tag=token.content)
                )

    def _picture(self, name: str, alt: Sequence["Token"], title: str, is_small: bool = False) -> None:
        parts = Inlines(self._reading, alt, self._line).parts
        caption = tuple(part for part in parts if isinstance(part, Run))
        if words_of(caption) == Path(name).name:  # As an editor writes when a picture is pasted.
            caption = ()
        if title and title != words_of(caption):
            caption += (Run("\n" * bool(caption) + title, source=self._reading.source(self._line)),)
        if name.lower().startswith(_PIECE):
            try:
                self._reading.check_piece(piece := unquote(name[len(_PIECE) :]))
                self.parts.append(Illustration(piece, caption))
            except PrintplayError as error:
                self._reading.mistake(self._line, error.message)
        elif _WEB.match(name) or name.startswith("data:") or not name:
            address = name.partition(",")[0] if name.startswith("data:") else name
            self._reading.warn(
                self._line, "picture-as-label", Message("rulebook.not_a_file", picture=address)
            )
            self._links.append((len(self.parts), address, ""))
            self.parts += caption
            self._close_link()
        elif file := self._file(name):
            is_sign = max(file.size) <= min(_LARGEST_CLEAR_ICON, 1.5 * min(file.size)) and file.has_alpha
            is_sign |= file.is_svg and not (caption and file.size[0] > 1.7 * file.size[1])
            if not self._links and (is_sign or is_small or max(file.size) <= _LARGEST_ICON):
                self._small.append((len(self.parts), file, self._reading.source(self._line)))
            self.parts.append(Illustration(file, caption))

    def _file(self, name: str) -> PictureFile | None:
        try:
            file = self._reading.pictures.find(unquote(name), self._reading.source(self._line))
        except PrintplayError as error:
            self._reading.findings.mistake(error)
            return None
        self._reading.used.add(file.path)
        return file

    def _make_icons(self) -> None:
        """A drawing or a small picture, on a line of the file that also has words, stands among them."""
        wordy = {p.source for p in self.parts if isinstance(p, Run) and p.text.strip()}
        for place, file, source in self._small:
            if source in wordy:
                self.parts[place] = Run("", icon=file, source=source)
        for before, part, after in zip(self.parts, self.parts[1:], self.parts[2:], strict=False):
            if isinstance(part, Illustration) and isinstance(before, Run) and isinstance(after, Run):
                is_inside = before.text.rstrip()[-1:].isalnum() and after.text.strip()
                if is_inside and before.source and before.source == after.source:
                    self._reading.warn(
                        before.source.line, "ambiguous-input", Message("rulebook.picture_in_sentence")
                    )


def read_markdown(text: str, reading: MarkdownFile) -> tuple[Block, ...]:
    """Headings keep the levels that they were typed with."""
    if found := dialect.FRONT_MATTER.match(text):
        reading.note(1, Message("rulebook.front_matter"))
        text = _blanked(found) + text[found.end() :]
    text = dialect.ATTRIBUTES.sub(r"\1", dialect.HIDING_MARK.sub("", text))
    text = dialect.SPACED_PICTURE.sub(r"\1(<\2>)", dialect.TIGHT_HEADING.sub(r"\g<0> ", text))
    env = dialect.environment(text) | {"dashed": dialect.dashed_lines(text)}
    blocks = _UsersReader(dialect.with_plain_markers(text), env, reading).blocks()
    for slip in islice(lone_stars(env), MOST_MISTAKES):
        before = text.partition(str(slip.message.values["text"]).split("\n")[0])[0]
        reading.warn(before.count("\n") + 1, slip.code, slip.message, slip.is_note)
    return blocks


def read_template(markdown: str) -> tuple[Block, ...]:
    """One of our own rulebooks, whose messages are escaped.

    `![caption](figures/NAME)` is a figure, and `![](NAME)` an inline icon. A quotation that opens with a
    figure is its key. A first-level heading is the opening paragraph, and the first `---` ends page one.
    """
    return _BlockReader(markdown, dialect.environment(markdown)).blocks()


def _blanked(found: re.Match[str]) -> str:
    """Later lines keep their numbers."""
    return "\n" * found[0].count("\n")


class _BlockReader:
    """Reads the blocks of any Markdown, and the words that one of our own templates has."""

    def __init__(self, text: str, env: dict[str, Any], html_blocks: bool = True) -> None:
        self._env, self._tokens = env, dialect.parser(html_blocks).parse(text, env)

    def blocks(self) -> tuple[Block, ...]:
        from markdown_it.tree import SyntaxTreeNode

        # Without their children, so that the tree is no deeper than the blocks are.
        bare = [
            token.copy(children=None, meta={**token.meta, "inside": token.children or []})
            for token in self._tokens
        ]
        return self._inside(SyntaxTreeNode(bare))

    def _inside(self, node: "SyntaxTreeNode") -> tuple[Block, ...]:
        return tuple(block for child in node.children for block in self._blocks(child))

    def _blocks(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        if node.type == "paragraph":
            yield from self._paragraph(node)
        elif node.type == "heading":
            words, pictures = _cell(self._parts(node))
            # No section opens inside a list or a quotation.
            yield from [Heading(words, max(int(node.tag[1]), 3 if node.level else 1))] if words else []
            yield from [Pictures(pictures)] if pictures else []
        elif node.type in ("bullet_list", "ordered_list"):
            yield Items(tuple(map(self._inside, node.children)), _numbers(node.children))
        elif node.type == "blockquote":
            yield Callout(self._inside(node))
        elif node.type == "table":
            rows = [row for section in node.children for row in section.children]
            aligns = tuple(_ALIGNS.get(cell.attrs.get("style"), "start") for cell in rows[0].children)
            yield TableBlock(tuple(tuple(map(_cell, self._row(row))) for row in rows), aligns)
        elif node.type == "hr":
            yield Divider()

    def _parts(self, node: "SyntaxTreeNode") -> _Parts:
        return list(styled(node.children[0].meta["inside"]))

    def _paragraph(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        tokens = node.children[0].meta["inside"]
        if (source := str(tokens[0].attrs.get("src"))).startswith(_FIGURES):
            yield Figure(source.removeprefix(_FIGURES), styled(tokens[0].children or []))
        else:
            yield Prose(styled(tokens))

    def _row(self, row: "SyntaxTreeNode") -> list[_Parts]:
        return [self._parts(cell) for cell in row.children]


class _UsersReader(_BlockReader):
    """For a user's whole file, or the inside of one of its HTML blocks, which starts on `first_line`."""

    def __init__(
        self,
        text: str,
        env: dict[str, Any],
        reading: MarkdownFile,
        first_line: int = 1,
        is_html: bool = False,
    ) -> None:
        super().__init__(text, env, not is_html)
        self._reading, self._first_line, self._lines = reading, first_line, text.split("\n")
        self._has_signs = bool(_MAYBE_SIGN.search(text))
        inlines = (child for token in self._tokens for child in token.children or ())
        self._labels = {child.meta.get("label") for child in inlines}

    def blocks(self) -> tuple[Block, ...]:
        depth = 0
        for token in self._tokens:
            depth += token.nesting * (token.tag in ("li", "blockquote"))
            if depth > dialect.DEEPEST:
                line = self._first_line + (token.map or [0])[0]
                self._reading.mistake(line, Message("rulebook.too_deep", limit=dialect.DEEPEST))
                return ()
        return super().blocks()

    def _blocks(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        if node.type == "html_block":
            yield from self._html(node.content, self._line(node))
        elif node.type == "definition":
            yield from self._definition(node)
        elif node.type == "code_block" and _PROSE.search(node.content):
            text = re.sub(r"(?m)^[ \t]+", "", node.content)
            yield from _UsersReader(text, self._env, self._reading, self._line(node)).blocks()
        elif node.type in ("fence", "code_block"):
            yield from self._code(node)
        elif node.type == "bullet_list":
            sign = node.markup if self._has_signs and node.markup != "*" else ""
            yield Items(tuple(map(self._inside, node.children)), sign=sign)
        elif node.type == "ordered_list" and self._line(node) in self._env["dashed"]:
            yield Items(tuple(map(self._inside, node.children)), _numbers(node.children), "-")
        else:
            if node.type == "blockquote" and (found := _MAYBE_MORE.match(self._typed(node))):
                message = Message("rulebook.maybe_more_than", number=found[1])
                self._reading.warn(self._line(node), "ambiguous-input", message)
            yield from super()._blocks(node)

    def _typed(self, node: "SyntaxTreeNode") -> str:
        """Its first line."""
        return self._lines[self._line(node) - self._first_line]

    def _code(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        opening = "" if _LANGUAGES.fullmatch(node.info.strip()) else node.info.strip() + "\n"
        if typed := (opening + node.content).rstrip():
            lines = enumerate(typed.split("\n"), self._line(node) + (node.type == "fence" and not opening))
            yield CodeBlock(
                tuple(Run(text.expandtabs(_TAB), source=self._reading.source(n)) for n, text in lines)
            )

    def _line(self, node: "SyntaxTreeNode") -> int:
        return self._first_line + (node.map or (0,))[0]

    def _parts(self, node: "SyntaxTreeNode") -> _Parts:
        (inline,) = node.children
        return Inlines(self._reading, inline.meta["inside"], self._line(inline)).parts

    def _paragraph(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        """Its pictures come after its words, so that no sentence is cut in two, unless it opens with them."""
        parts = self._parts(node)
        if len(_IN_COLUMNS.findall(node.children[0].content)) > 1:
            self._reading.warn(self._line(node), "ambiguous-input", Message("rulebook.tabs"))
        if _TABLES_RULE.search(node.children[0].content):
            self._reading.warn(self._line(node), "ambiguous-input", Message("rulebook.broken_table"))
        shown = (part for part in parts if isinstance(part, Illustration) or part.icon or part.text.strip())
        before = len(list(takewhile(lambda part: isinstance(part, Illustration), shown)))
        words, pictures = _cell(parts)
        yield from [Pictures(pictures[:before])] if before else []
        yield from [Prose(words)] if words else []
        yield from [Pictures(pictures[before:])] if pictures[before:] else []

    def _row(self, row: "SyntaxTreeNode") -> list[_Parts]:
        """Markdown drops the cells that a row has beyond its table's, so they are added to its last."""
        from markdown_it.rules_block.table import escapedSplit

        cells, line = super()._row(row), self._line(row)
        typed = self._typed(row).lstrip(" \t>").removeprefix("|")
        if row.children[0].type == "td" and (
            extra := "|".join(escapedSplit(typed)[len(cells) :]).strip("| \t")
        ):
            self._reading.warn(line, "ambiguous-input", Message("rulebook.extra_cells", text=extra))
            tokens = dialect.parser().parseInline(f"| {extra}", self._env)[0].children or []
            cells[-1] += [
                Run(" ", source=self._reading.source(line)),
                *Inlines(self._reading, tokens, line).parts,
            ]
        return cells

    def _html(self, typed: str, line: int) -> tuple[Block, ...]:
        if comment := _COMMENT.search(typed):
            self._reading.note(line + typed.count("\n", 0, comment.start()), Message("rulebook.comment"))
        # HTML is indented for the eye, and not to make code.
        text = "\n".join(map(str.strip, _COMMENT.sub(_blanked, typed).split("\n")))
        text = _HTML_HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}", text)
        return _UsersReader(text, self._env, self._reading, line, is_html=True).blocks()

    def _definition(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        """`[label]: address`. One that no link uses may be a sentence, such as `[Optional]: reshuffle`."""
        line, meta = self._line(node), node.meta
        if meta["url"] in ("#", ""):
            self._reading.note(line, Message("rulebook.comment"))
        elif meta["id"] not in self._labels:
            typed = " ".join(own.lstrip(" \t>") for own in self._lines[slice(*node.map or (0, 0))])
            yield Prose((Run(typed[typed.index("[") :].strip(), source=self._reading.source(line)),))


def _numbers(items: Sequence["SyntaxTreeNode"]) -> tuple[int, ...]:
    """As typed, since the text may refer to them, unless every item is numbered 1."""
    typed = tuple(int(item.info) for item in items if item.info)
    return tuple(range(1, len(typed) + 1)) if set(typed) == {1} else typed


def _trimmed(runs: Sequence[Run]) -> Inline:
    shown = [place for place, run in enumerate(runs) if run.icon or run.text.strip()]
    return tuple(runs[shown[0] : shown[-1] + 1]) if shown else ()


def _cell(parts: Sequence[Run | Illustration]) -> TableCell:
    words = _trimmed([part for part in parts if isinstance(part, Run)])
    return TableCell(words, tuple(part for part in parts if isinstance(part, Illustration)))
