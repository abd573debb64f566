"""The picture files that a list's rows name."""

from pathlib import Path

from generator.design.picture_files import PictureFile, PictureFiles, names_a_picture
from generator.sources import Source

__all__ = ["PictureFinder", "names_a_picture"]


class PictureFinder:
    def __init__(self, list_path: Path) -> None:
        self._list, self._files = str(list_path), PictureFiles(list_path.parent)

    def find(self, name: str, row: int) -> PictureFile:
        return self._files.find(name, Source(self._list, row))
