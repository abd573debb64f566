"""What every design has, whatever its game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from generator.digits import LATIN
from generator.messages import Message

if TYPE_CHECKING:
    from generator.games.expeditions.suits import Suit

FORMAT = 1
MOST_CARDS = 20_000
LONGEST_MESSAGE = 10_000


@dataclass(frozen=True)
class Language:
    code: str
    rtl: bool = False
    digits: str = LATIN
    #: The language whose messages stand in for any that this one lacks.
    fallback: str | None = None


@dataclass(frozen=True)
class FontFiles:
    """A design's own fonts. `None` keeps the bundled one."""

    regular: Path | None = None
    bold: Path | None = None
    display: Path | None = None


@dataclass(frozen=True)
class Notice:
    """Something a reader found in a file, to be reported as the finding `code`."""

    code: str
    where: Message
    message: Message


@dataclass(frozen=True, kw_only=True)
class Design:
    game: str
    #: The game's name or the file's stem. It names the folder and the files written.
    name: str
    languages: Mapping[str, Language]
    #: The design's own messages, by language and then by key.
    text: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    fonts: FontFiles = FontFiles()
    notices: tuple[Notice, ...] = ()

    def suits_in_play(self) -> tuple["Suit", ...]:
        """The suits that players must tell apart."""
        return ()

    def with_rules(self, preset: str | None) -> "Design":
        """This design under `--rules`. A game without presets is unchanged."""
        return self
