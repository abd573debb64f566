"""Finds a list's pictures and icons in nearby folders, and what its cells need to print them."""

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
from generator.projects.scaffold.columns import ListColumn, without_icons
from generator.read.markdown.cells import rich_text
from generator.read.pictures import BRACED, PictureFile, names_a_picture
from generator.resources import path_from
from generator.text.fonts import FontChain

#: The search goes this deep, and through no more folders, since a list may lie in a home folder.
_LEVELS, _MOST_FOLDERS = 3, 500
_MOST_MEASURED = 200
#: A list in a folder of this name has its pictures in the folder above.
_OF_LISTS = ("data", "lists", "csv")
#: Of one column, which keeps its expression readable and within a value's limits.
_MOST_REPLACED = 96
_ICON_WORD = re.compile("|".join([*ICON_MARKS.values(), r"\{[\w-]+\}"]))
#: This is wider than a card, and is given places to break.
_LONG_WORD = re.compile("[0-9A-Za-z_/.:=?&%+]{33,}")
_SHOWN = 6
#: In characters. A star in a longer cell is more likely markup.
_LONGEST_CODE = 40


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
        """Fills in each column's `replaced`, and says what the user should know.

        `art` are the cards whose pictures have their names, so that `[Wolf]` means the card.
        """
        texts = {column: "\n".join(column.texts) for column in columns}
        whole = "\n".join(texts.values())
        changes: dict[str, str] = {}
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
        # A picture in a text that is not found would fail the build, so its name is printed.
        files = {mark: mark[1:-1].strip() for mark in BRACED.findall(whole)}
        files = {mark: name for mark, name in files.items() if names_a_picture(name)}
        folder, missing = folders.holding(files.values())
        for mark, name in files.items():
            if name in missing:
                changes[mark] = without_icons(mark)
            elif folder != ".":
                changes[mark] = f"{{{folder}/{name}}}"
        if missing:
            yield Message("first.as_typed", words=missing[:_SHOWN])
        for word in _LONG_WORD.findall(BRACED.sub(" ", whole)):
            changes[word] = "\u200b".join(re.findall(".{1,12}", word))
        for column, text in texts.items():
            column.replaced = dict([pair for pair in changes.items() if pair[0] in text][:_MOST_REPLACED])
            if _has_stars_as_signs(column):
                column.replaced = {"*": "\\*", **column.replaced}


def _has_stars_as_signs(column: ListColumn) -> bool:
    """Left as they are, two such cells in one box would make bold of what lies between them."""
    starred = (text for text in column.texts if "*" in text and column.longest <= _LONGEST_CODE)
    marked = (rich_text(text, lambda _: None).text for text in starred)
    runs = [run for text in marked for line in text for run in line]
    return any("**" in run.text for run in runs) and not any(run.bold or run.italic for run in runs)
