"""What every design has, whatever its game."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from generator.digits import LATIN
from generator.errors import PrintplayError, Source
from generator.findings import Finding
from generator.plurals import Wording
from generator.read.fields import Field

FORMAT = 2
MOST_CARDS = 20_000
_FACES = ("regular", "bold", "display")


@dataclass(frozen=True)
class FontFiles:
    """A design's own fonts. `None` keeps the bundled one. Any path may end in `#` and the name of a face."""

    regular: Path | None = None
    bold: Path | None = None
    display: Path | None = None
    #: Tried in order for the characters that those lack.
    fallback: tuple[Path, ...] = ()

    def files(self) -> set[Path]:
        named = (self.regular, self.bold, self.display, *self.fallback)
        return {file_and_face(path)[0] for path in named if path}


def read_fonts(table: Field, folder: Path) -> FontFiles:
    table.allow((*_FACES, "fallback"))
    regular, bold, display = (folder / table[face].file_name() if face in table else None for face in _FACES)
    fallback = table["fallback"].file_names() if "fallback" in table else ()
    return FontFiles(regular, bold, display, tuple(folder / name for name in fallback))


def file_and_face(path: Path) -> tuple[Path, str]:
    """`Fonts.ttc#Bold` as the file and `Bold`. A file may also have `#` in its own name."""
    file, _, face = path.name.rpartition("#")
    if not Path(file).suffix or os.path.exists(path):
        return path, ""
    return path.with_name(file), face.strip()


@dataclass(frozen=True)
class Language:
    code: str
    rtl: bool = False
    digits: str = LATIN
    #: The language whose messages stand in for any that this one lacks.
    fallback: str | None = None
    #: Tried before the design's fonts, for this language alone.
    fonts: FontFiles | None = None


@dataclass(frozen=True)
class OwnText:
    """Words that the user wrote and we did not, which a translator is given with our messages."""

    #: By language, or under the empty code if they name none.
    written: Mapping[str, str]
    #: By language, from the design's messages.
    translated: Mapping[str, str] = field(default_factory=dict)
    #: Those that print it, unless it is asked for as a message is.
    parts: tuple[str, ...] = ()
    #: What the design's English messages say instead, if it was written in English.
    corrected: str = ""

    @property
    def original(self) -> str:
        """Its English, or else whatever it was written in."""
        return self.written.get("en") or self.corrected or next(iter(self.written.values()))


@dataclass(frozen=True)
class Provenance:
    """What is known of the original that a translation was made from."""

    #: Of the translation.
    source: Source
    #: What its translator had before them.
    originals: tuple[str, ...] = ()
    #: Whether the original is known to have changed since.
    is_outdated: bool = False
    #: Whether it is marked as needing work.
    is_fuzzy: bool = False


@dataclass(frozen=True, kw_only=True)
class Design:
    game: str
    #: The folder of templates/ that holds its messages, rulebook and starter.
    templates: str
    #: The game's name or the file's stem. It names the folder and the files written.
    name: str
    languages: Mapping[str, Language]
    #: What tells it from any other design of that name: its files, and any worksheet, pages or seed.
    made_from: tuple[object, ...] = field(default=(), compare=False)
    #: Of a bare card list, whose messages lie beside it.
    list_file: Path | None = field(default=None, compare=False)
    #: The design's own messages, by language and then by key.
    text: Mapping[str, Mapping[str, Wording]] = field(default_factory=dict)
    #: By key.
    own_texts: Mapping[str, OwnText] = field(default_factory=dict)
    fonts: FontFiles = field(default_factory=FontFiles)
    #: What its readers found.
    findings: tuple[Finding, ...] = ()
    #: Where each key was given, by its whole name, such as `text.de.title`.
    origins: Mapping[str, Source] = field(default_factory=dict, compare=False)
    #: The translators' files from which some of `text` is read.
    message_files: tuple[Path, ...] = field(default=(), compare=False)
    #: Of each translation, by its language and key.
    provenance: Mapping[tuple[str, str], Provenance] = field(default_factory=dict, compare=False)
    #: The project of the pieces that a built-in game's design adds.
    added: "Design | None" = None
    #: The program that has its sheets' rules. Only `--engine` sets it, and no file can.
    rules_file: Path | None = None

    def files(self) -> set[Path]:
        """The other files that it names."""
        tables = [self.fonts, *(language.fonts for language in self.languages.values())]
        own = {file for table in tables if table for file in table.files()} | set(self.message_files)
        own |= {self.rules_file} if self.rules_file else set()
        return own | (self.added.files() if self.added else set())

    def title_of(self, part: str) -> Mapping[str, str]:
        """By language, if it gives that part a title."""
        return self.added.title_of(part) if self.added else {}

    def colours_of(self, part: str) -> Mapping[str, str]:
        """Those that we chose for the user's words, which a new word can change."""
        return self.added.colours_of(part) if self.added else {}

    def must_translate(self, code: str) -> bool:
        """Whether its own words must all be in this language: it adds or translates it, with no fallback."""
        is_added = code not in ("en", "fa") or f"languages.{code}.messages" in self.origins
        return is_added and not self.languages[code].fallback

    def with_rules(self, preset: str | None) -> "Design":
        """This design under `--rules`. A game without presets is unchanged."""
        return self


def kit_name(path: Path) -> str:
    """The file's stem, made safe as the name of one folder."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\ud800-\udfff]', "_", path.stem).strip(". ") or "design"


def named_game(root: Field, games: Sequence[str], newest: int) -> str:
    """Which of `games` a design or a record is of, unless its format is later than the `newest`."""
    if (found := root.get("format", newest).whole()) > newest:
        raise PrintplayError("design.newer_format", file=root.file.name, found=found, known=newest)
    root.get("format", newest).number(1, newest)
    return root["game"].choice(games)
