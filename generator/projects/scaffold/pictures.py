"""Finds a list's pictures and icons in nearby folders, and the signs that need a font."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from generator.errors import PrintplayError, Source
from generator.messages import Message
from generator.projects.artwork import ICON_MARKS, Artwork, loose_stem
from generator.projects.lists.columns import meaning_of
from generator.projects.scaffold.columns import ListColumn
from generator.read.pictures import PictureFile, names_a_picture
from generator.resources import path_from
from generator.text.fonts import FontChain

#: The search goes this deep, and through no more folders, since a list may lie in a home folder.
_LEVELS, _MOST_FOLDERS = 3, 500
_MOST_MEASURED = 200
#: A list in a folder of this name has its pictures in the folder above.
_OF_LISTS = ("data", "lists", "csv")
_ICON_WORD = re.compile("|".join([*ICON_MARKS.values(), r"\{[\w.-]+\}"]))
_SHOWN = 6


class Folders:
    """The pictures near a list and its project. A folder is named by its path from the project's."""

    def __init__(self, project: Path, beside: Path) -> None:
        self._project, self._beside = project.resolve(), (beside := beside.resolve())
        #: The folders that have a picture of each plain stem.
        self._having: defaultdict[str, set[Path]] = defaultdict(set)
        roots = dict.fromkeys((beside.parent if beside.name.lower() in _OF_LISTS else beside, self._project))
        for root in roots:
            for folder, inner, files in islice(os.walk(root), _MOST_FOLDERS):
                is_deepest = len(Path(folder).relative_to(root).parts) == _LEVELS
                inner[:] = [] if is_deepest else sorted(name for name in inner if name[0] not in "._")
                for file in filter(names_a_picture, files):
                    self._having[loose_stem(Path(file).stem)].add(Path(folder))

    def holding(self, cells: Iterable[str], are_backs: bool = False) -> tuple[str | None, list[str]]:
        """The folder from which most cells name a picture, and the cells that name none from there."""
        starts = {cell: self._starts(cell) for cell in cells}
        votes = Counter(start for found in starts.values() for start in found)

        def rank(folder: Path) -> tuple[object, ...]:
            kind = meaning_of(folder.name.lower().removesuffix("s"))
            is_far, is_other_side = not folder.is_relative_to(self._beside), (kind == "back") != are_backs
            return -votes[folder], is_far, is_other_side, len(folder.parts), kind != "picture", folder

        best = min(votes, key=rank, default=None)
        missing = [cell for cell, found in starts.items() if best not in found]
        return path_from(self._project, best) if best else None, missing

    def rivals(self, cells: Iterable[str], folder: str | None) -> list[str]:
        """The other folders that hold some of these pictures."""
        starts = {path_from(self._project, start) for cell in cells for start in self._starts(cell)}
        return sorted(starts - {folder})

    def files(self, cells: Iterable[str], folder: str | None) -> list[PictureFile]:
        """The pictures that some of `cells` name in `folder`. The build names any that is damaged."""
        artwork, found = Artwork(self._project, ""), []
        for cell in islice(cells, _MOST_MEASURED if folder else 0):
            with suppress(PrintplayError):
                found.append(artwork.picture(f"{folder}/{cell}", Source(), Path()))
        return [picture for picture in found if isinstance(picture, PictureFile)]

    def _starts(self, cell: str) -> set[Path]:
        path = PurePosixPath(cell.replace("\\", "/"))
        inner = [part.casefold() for part in path.parts[:-1]]
        return self._having.get(loose_stem(cell), set()) | {
            Path(*folder.parts[: len(folder.parts) - len(inner)])
            for folder in self._having.get(loose_stem(path.name), ())
            if [part.casefold() for part in folder.parts[len(folder.parts) - len(inner) :]] == inner
        }


class StandIns:
    def __init__(self, fonts: FontChain) -> None:
        self._fonts = fonts
        #: The project's one folder of icons.
        self.icons: str | None = None
        self.icon_marks: set[str] = set()

    def choose(
        self, columns: Sequence[ListColumn], labels: Iterable[str], folders: Folders, art: Collection[str]
    ) -> Iterator[Message]:
        """Finds the icons, and says what the user should know.

        `art` are the cards whose pictures have their names, so that `[Wolf]` means the card.
        """
        whole = "\n".join(text for column in columns for text in column.texts)
        signs = (sign for sign in dict.fromkeys("".join([whole, *labels])) if sign.isprintable())
        if lacking := [sign for sign in signs if not any(font.covers(sign) for font in self._fonts)]:
            yield Message("first.needs_font", signs=lacking[:_SHOWN])
        marks = {found[0]: found[0].strip("{}()[]: ") for found in _ICON_WORD.finditer(whole)}
        marks = {mark: word for mark, word in marks.items() if word.lower() not in art or mark[0] == "{"}
        folder, missing = folders.holding(marks.values())
        found = [mark for mark, word in marks.items() if word not in missing and self.icons in (None, folder)]
        if found:
            self.icons = folder
            self.icon_marks |= ICON_MARKS.keys() & {re.sub(r"[\w -]", "", mark) for mark in found}
            yield Message("first.icons_found", folder=folder, words=found[:_SHOWN])
        if others := [mark for mark in re.findall(r"\{\{[^{}\n]{1,40}\}\}", whole) if mark not in found]:
            yield Message("first.as_typed", words=list(dict.fromkeys(others))[:_SHOWN])
