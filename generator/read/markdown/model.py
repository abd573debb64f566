"""What Markdown is read into: runs of styled text, and a rulebook's blocks.

They say what is meant, not how it looks, whether a user or one of our templates wrote them.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from generator.errors import Source
from generator.read.fields import hex_colour
from generator.read.pictures import PictureFile

if TYPE_CHECKING:
    from markdown_it.token import Token

#: Stands for an empty message, which would otherwise change the meaning of the markup around it.
NOTHING = "\ufeff"
#: The field of `Run` that each tag switches on, and each declaration of a `style`.
_STYLES = {
    **dict.fromkeys(("strong", "b", "font-weight:bold", "font-weight:700"), "bold"),
    **dict.fromkeys(("em", "i", "font-style:italic"), "italic"),
    **dict.fromkeys(("s", "del", "strike", "text-decoration:line-through"), "struck"),
    **dict.fromkeys(("u", "ins", "text-decoration:underline"), "underlined"),
    **dict.fromkeys(("code", "kbd"), "code"),
}
#: A tag that lies deeper among others prints as typed.
_MOST_OPEN = 50
_RGB = re.compile(r"rgb\(" + ",".join([r"(1?\d?\d|2[0-4]\d|25[0-5])"] * 3) + r"\)")


class Run(NamedTuple):
    """Words of one style, or an inline icon."""

    text: str
    bold: bool = False
    italic: bool = False
    #: Shown instead of text: a file, or the name of an emblem or of one of a rulebook's icons.
    icon: str | PictureFile | None = None
    code: bool = False
    struck: bool = False
    underlined: bool = False
    #: As `#rrggbb`, where it is not its text's.
    colour: str | None = None
    #: Where a link leads.
    is_address: bool = False
    #: The line of a user's rules file.
    source: Source | None = None

    @property
    def is_sign(self) -> bool:
        """Such as `■`, whose colour is all that it says."""
        return bool(self.text.strip()) and not any(map(str.isalnum, self.text))


#: One paragraph.
Inline = tuple[Run, ...]
#: Paragraphs.
RichText = tuple[Inline, ...]


def words_of(runs: Iterable[Run], icon: str = "") -> str:
    """`icon` stands for each of those."""
    return "".join([icon if run.icon else run.text for run in runs])


class Styles:
    """Those that are open at some place in a paragraph."""

    def __init__(self) -> None:
        #: Each tag, with the fields of `Run` that it sets.
        self._open: list[tuple[str, Mapping[str, Any]]] = []

    def follow(self, token: "Token") -> bool:
        """Whether `token` opens or closes a style, which then holds or ends."""
        if token.nesting < 0:
            tags = [tag for tag, _ in self._open]
            if token.tag in tags:
                del self._open[len(tags) - 1 - tags[::-1].index(token.tag)]
            return token.tag in tags
        if token.nesting > 0 and (look := _look_of(token)) is not None and len(self._open) < _MOST_OPEN:
            self._open.append((token.tag, look))
            return True
        return False

    def run(self, text: str, **more: Any) -> Run:
        return Run(text, **{field: value for _, look in self._open for field, value in look.items()} | more)


def _look_of(token: "Token") -> dict[str, Any] | None:
    """The fields of `Run` that a tag sets, or `None` if it asks for anything else."""
    if token.tag in _STYLES:
        return {_STYLES[token.tag]: True}
    if token.tag not in ("span", "font", "color"):
        return None
    look: dict[str, Any] = {}
    asked = ";".join(str(text) if name == "style" else f"{name}:{text}" for name, text in token.attrs.items())
    for declaration in filter(None, "".join(asked.lower().split()).split(";")):
        name, _, value = declaration.partition(":")
        if declaration in _STYLES:
            look[_STYLES[declaration]] = True
        elif name == "color" and (channels := _RGB.fullmatch(value)):
            look["colour"] = "#" + bytes(map(int, channels.groups())).hex()
        elif name == "color" and (colour := hex_colour(value)):
            look["colour"] = colour
        else:
            return None
    return look


def styled(tokens: Sequence["Token"], on_unknown_tag: Callable[[str], object] = str) -> Inline:
    """The runs of inline Markdown that has only styles, line breaks and icons."""
    runs, styles = list[Run](), Styles()
    for token in tokens:
        if token.type == "image":
            runs.append(Run("", icon=str(token.attrs["src"])))
        elif not styles.follow(token):
            if token.type == "tag":
                on_unknown_tag(token.content)
            text = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content.replace(NOTHING, ""))
            run = styles.run(text)
            if text and runs and runs[-1][1:] == run[1:]:
                runs[-1] = run._replace(text=runs[-1].text + text)
            elif text:
                runs.append(run)
    return tuple(runs)


class Illustration(NamedTuple):
    #: A file, or a piece's name, such as `creatures/wolf`.
    subject: PictureFile | str
    caption: Inline


class Prose(NamedTuple):
    words: Inline


class Heading(NamedTuple):
    words: Inline
    #: 2 opens a section. 1 is the book's opening paragraph, which is set larger.
    level: int


class Items(NamedTuple):
    items: tuple[tuple["Block", ...], ...]
    #: One for each item, or none for bullets.
    numbers: tuple[int, ...] = ()
    #: A bullet, or a dash after each number, that prints as typed, since it may be each item's sign.
    sign: str = ""


class TableCell(NamedTuple):
    words: Inline
    #: They stand over its words.
    pictures: tuple[Illustration, ...] = ()


class TableBlock(NamedTuple):
    #: The heading row first.
    rows: tuple[tuple[TableCell, ...], ...]
    aligns: tuple[Literal["start", "centre", "right"], ...]


class Figure(NamedTuple):
    """One that a game draws."""

    name: str
    caption: Inline


class Pictures(NamedTuple):
    """A user's, side by side."""

    pictures: tuple[Illustration, ...]


class CodeBlock(NamedTuple):
    lines: tuple[Run, ...]


class Callout(NamedTuple):
    blocks: tuple["Block", ...]


class Divider(NamedTuple):
    """A `---`."""


class OwnRules(NamedTuple):
    """One Markdown file."""

    path: Path
    #: The language that it is written in.
    lang: str
    blocks: tuple["Block", ...]
    #: Whether the design says which language that is.
    is_named: bool
    #: Its opening heading, which goes on the title band.
    title: Inline = ()


Block = Prose | Heading | Items | TableBlock | Figure | Pictures | CodeBlock | Callout | Divider | OwnRules


def figure_of(block: Block) -> Figure | None:
    """The figure that a block is, or opens with."""
    first = block.blocks[0] if isinstance(block, Callout) and block.blocks else block
    return first if isinstance(first, Figure) else None
