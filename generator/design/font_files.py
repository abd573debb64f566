"""The font files that a design names."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class FontFiles:
    """A design's own fonts. `None` keeps the bundled one."""

    regular: Path | None = None
    bold: Path | None = None
    display: Path | None = None
