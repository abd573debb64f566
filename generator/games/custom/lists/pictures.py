"""Finds the picture files that a list names. They are decoded only when a card is drawn."""

import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from generator.design.decoding import MEGABYTE, persian_letters
from generator.errors import PrintplayError
from generator.games.custom.lists.cells import row_error
from generator.games.custom.lists.model import PictureFile
from generator.messages import Message

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE_MB = 50
MOST_MEGAPIXELS = 50
_FORMATS = ("PNG", "JPEG", "WEBP")
#: Some of these are refused, which is better than printing the file's name as a label.
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".bmp", ".tif", ".tiff", ".heic", ".pdf")


def names_a_picture(cell: str) -> bool:
    return cell.lower().endswith(_SUFFIXES)


class PictureFinder:
    """One `PictureFile` a file, however the list spells its path."""

    def __init__(self, list_path: Path) -> None:
        self._list = list_path
        self._by_name: dict[str, PictureFile] = {}
        self._by_path: dict[Path, PictureFile] = {}

    def find(self, name: str, row: int) -> PictureFile:
        if name not in self._by_name:
            try:
                path = _located(self._list.parent, name)
                status = path.stat() if path.is_file() else None
            except (OSError, ValueError, RuntimeError):
                status = None
            if status is None:
                key = "cards.picture_is_link" if "://" in name else "cards.no_picture"
                raise row_error(str(self._list), row, Message(key, picture=name))
            if path not in self._by_path:
                picture = PictureFile(path, name, str(self._list), row, status.st_mtime_ns)
                if status.st_size > LARGEST_PICTURE_MB * MEGABYTE:
                    raise _refusal(picture, "cards.picture_too_large", LARGEST_PICTURE_MB)
                with opened(picture):
                    self._by_path[path] = picture
            self._by_name[name] = self._by_path[path]
        return self._by_name[name]


def _located(folder: Path, name: str) -> Path:
    """A list made on Windows or a Mac may have backslashes, and any letter case."""

    def spelling(text: str) -> str:
        return persian_letters(unicodedata.normalize("NFC", text)).casefold()

    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        if not (path / part).exists():
            alike = [entry.name for entry in path.iterdir() if spelling(entry.name) == spelling(part)]
            part = alike[0] if len(alike) == 1 else part
        path /= part
    return path.resolve()


@contextmanager
def opened(picture: PictureFile) -> Iterator["Image"]:
    """The picture with only its header read. Any failure to decode it becomes an error that names its row."""
    from PIL import Image

    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, and of a size that the limit here refuses.
            warnings.simplefilter("ignore")
            with Image.open(picture.path, formats=_FORMATS) as image:
                if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                    raise Image.DecompressionBombError
                yield image
    except Image.DecompressionBombError as error:
        raise _refusal(picture, "cards.too_many_pixels", MOST_MEGAPIXELS) from error
    except Exception as error:  # Pillow's decoders fail on a damaged file with many kinds of error.
        raise _refusal(picture, "cards.broken_picture") from error


def _refusal(picture: PictureFile, key: str, limit: int = 0) -> PrintplayError:
    return row_error(picture.list_name, picture.row, Message(key, picture=picture.name, limit=limit))
