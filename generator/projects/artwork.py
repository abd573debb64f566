"""The pictures, icons and fonts that a project's boxes name."""

import os
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from generator.design.branding import ICONS
from generator.design.model import FontFiles
from generator.errors import PrintplayError, Source
from generator.messages import Message
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import plain
from generator.read.pictures import PictureFile, PictureFiles, located, names_a_picture
from generator.text.fonts import load_fonts

#: Where pictures lie that no cell gives a folder for.
ART = "art"
_ICON = re.compile(r"\{([^{}]+)\}")
#: The ways in which other programs mark an icon in a text, by their brackets.
ICON_MARKS = {
    "[]": r"\[([^\W\d][\w-]*)\]",
    "()": r"(?<!\w)\(([^\W\d][\w-]*)\)",
    "::": r":([^\W\d][\w-]*):",
    "{{}}": r"\{\{ ?([\w-]+) ?\}\}",
}
#: So many missing pictures are sought under other names.
_MOST_SOUGHT = 200
_BITMAPS = (".png", ".jpg", ".jpeg", ".webp")


class NoPicture(PrintplayError):
    """There is no such file, which an `optional` box can do without."""

    @property
    def name(self) -> str:
        return str(self.message.values.get("picture") or self.message.values["name"])


class Artwork:
    def __init__(
        self, folder: Path, icons: str, logo: PictureFile | None = None, marks: Sequence[str] = ()
    ) -> None:
        self.logo, self._marks = logo, marks
        self._folder, self._icons = folder, icons.replace("\\", "/")
        self._files = PictureFiles(folder)
        self._in_folder = cache(self._pictures_in)
        self._fonts: set[Path] = set()
        self.used: set[Path] = set()
        self._misses = 0

    def picture(self, name: str, source: Source, beside: Path) -> PictureFile | str:
        """By its path from the project's folder, or else from `beside` its list. The ending may be left out.

        `{name}` is that icon.
        """
        if found := _ICON.fullmatch(name):
            if icon := self.icon(found[1].strip(), source, beside):
                return icon
            raise NoPicture("project.no_icon", name=found[1], hint=self.icon_hint(found[1]))
        folder, _, last = name.replace("\\", "/").rpartition("/")
        for start in dict.fromkeys((Path(), beside)):
            if names_a_picture(name):
                path = name if start == Path() else str(start / name)
            elif with_ending := _named(self._in_folder(start / folder), last):
                path = str(start / folder / with_ending)
            elif with_ending := _named(
                self._in_folder(start / Path(folder).parent), f"{Path(folder).name}/{last}"
            ):
                path = str(start / Path(folder).parent / with_ending)
            else:
                continue
            if file := self._found(path, source):
                return file
        if "://" in name:
            raise NoPicture("pictures.link", picture=name)
        self._misses += 1
        files = self._in_folder(Path(folder)).values() if self._misses <= _MOST_SOUGHT else ()
        near = {plain(Path(file).stem).lstrip("0123456789 "): file for file in files}
        for close in get_close_matches(plain(Path(last).stem[:100]), near, 1, vocabulary.ALIKE):
            raise NoPicture(
                "project.misspelt_picture", picture=name, close=Path(folder, near[close]).as_posix()
            )
        raise NoPicture("project.no_picture", picture=name)

    def usual(self, stem: str) -> str | None:
        """The picture of this name in the usual folder."""
        file = _named(self._in_folder(Path(ART)), stem)
        return file and f"{ART}/{file}"

    def namesakes(self, path: Path) -> list[str]:
        """The bitmaps of another kind that the same stem finds. A drawing is taken for their original."""
        kinds = set(_BITMAPS) - {path.suffix.lower()} if path.suffix.lower() in _BITMAPS else ()
        found = (self._in_folder(path.parent.absolute(), kind).get(loose_stem(path.stem)) for kind in kinds)
        return sorted(filter(None, found))

    def icon(self, word: str, source: Source, beside: Path) -> PictureFile | str | None:
        """A picture by its path, the project's own icon, or one of our emblems."""
        file = _named(self._own_icons, word) or self._own_icons.get(vocabulary.icon_named(word) or "")
        paths = (self._folder / start / word for start in ("", beside))
        if names_a_picture(word) and (not file or any(map(os.path.isfile, paths))):
            return self.picture(word, source, beside)
        if file:
            return self._found(f"{self._icons}/{file}", source)
        return self.logo if self.logo and plain(word) in ("logo", "لوگو") else vocabulary.icon_named(word)

    def with_braces(self, text: str) -> str:
        """Around each of its own icons that has one of the project's `icon_marks`."""
        for mark in self._marks:
            text = re.sub(
                ICON_MARKS[mark], lambda m: f"{{{m[1]}}}" if _named(self._own_icons, m[1]) else m[0], text
            )
        return text

    def close_icon(self, word: str) -> str | None:
        return vocabulary.icon_file(word, self._folder) or vocabulary.close_icon(word, self._own_icons)

    def icon_hint(self, word: str) -> Message:
        if close := self.close_icon(word):
            return Message("design.did_you_mean", choice=close)
        if self._icons:
            return Message("project.add_icon", file=f"{self._icons}/{word}.svg")
        return Message("project.add_icons", icons=list(ICONS))

    @property
    def has_icons(self) -> bool:
        return bool(self._icons)

    def font(self, name: str) -> Path | None:
        path = self._folder / name.replace("\\", "/")
        if not os.path.isfile(path):
            return None
        if path not in self._fonts:
            # A file that is no font is refused now, while its line is known.
            load_fonts(FontFiles(regular=path))
            self._fonts.add(path)
        self.used.add(path)
        return path

    @property
    def _own_icons(self) -> dict[str, str]:
        return self._in_folder(Path(self._icons)) if self._icons else {}

    def _found(self, name: str, source: Source) -> PictureFile | None:
        try:
            file = self._files.find(name, source)
        except PrintplayError as error:
            # Whoever asked knows the place better.
            problem = error.message.values.get("problem", error.message)
            assert isinstance(problem, Message)
            if problem.key in ("pictures.missing", "pictures.link"):
                return None
            raise PrintplayError(problem) from error
        self.used.add(file.path)
        return file

    def _pictures_in(self, folder: Path, ending: str = "") -> dict[str, str]:
        """Each file's name, by its stem and a looser one. Of two with one stem, a drawing comes first."""
        try:
            names = [
                entry.name
                for entry in located(self._folder, str(folder)).iterdir()
                if names_a_picture(entry.name)
            ]
        except (OSError, ValueError, RuntimeError):
            return {}
        rank = {".svg": 2, ".png": 1}
        names.sort(key=lambda name: (rank.get(Path(name).suffix.lower(), 0), name))
        names = [name for name in names if name.lower().endswith(ending)]
        return {key(Path(name).stem): name for key in (loose_stem, str) for name in names}


def _named(files: Mapping[str, str], stem: str) -> str | None:
    return files.get(stem) or files.get(loose_stem(stem))


def loose_stem(stem: str) -> str:
    """Without the signs that a file's name cannot hold, or a hidden ending. But `-1` is not `1`."""
    stem = stem.rpartition(".")[0] if names_a_picture(stem) else stem
    return plain(re.sub("^-|-$", " minus ", re.sub("[?؟\"'’]", "", stem).replace("/", " "))) or stem
