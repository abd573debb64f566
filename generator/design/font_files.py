"""The font files that a design names."""

import os
from dataclasses import dataclass
from pathlib import Path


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


def file_and_face(path: Path) -> tuple[Path, str]:
    """`Fonts.ttc#Bold` as the file and `Bold`. A file may also have `#` in its own name."""
    file, _, face = path.name.rpartition("#")
    if not Path(file).suffix or os.path.exists(path):
        return path, ""
    return path.with_name(file), face.strip()
