"""Finds and opens the picture files that a design names. They are decoded only when a piece is drawn."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, TypeVar

from generator.bounded import bounded
from generator.errors import PrintplayError, Source, error_at
from generator.findings import Finding
from generator.messages import Message
from generator.read.spelling import persian_letters
from generator.read.store import Stamp, stamp_of, stored
from generator.read.text import MEGABYTE

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

    from generator.read.svg import Svg

P = ParamSpec("P")
T = TypeVar("T")
LARGEST_PICTURE_MB, LARGEST_SVG_MB = 50, 20
#: A JPEG may have more, since it is decoded at a fraction of its size.
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 50, 120
#: Of all the different pictures of one design.
MOST_PICTURES, MOST_MEGAPIXELS_IN_ALL = 5_000, 25_000
#: What may name an icon in a text, such as `{coin}` or `{art/gem.png}`.
BRACED = re.compile(r"(\{[^{}\n]{1,200}\})")
JPEG_FORMATS = ("JPEG", "MPO")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF")
#: Pillow takes these for TIFF files, and would print their thumbnails.
_RAW_SUFFIXES = (".dng", ".cr2", ".cr3", ".nef", ".arw", ".orf", ".raf", ".rw2")
#: Refused by name, which is better than calling the file damaged or printing its name as a label.
_OTHER_SUFFIXES = (".heic", ".heif", ".pdf", ".psd", ".eps", ".xcf", ".jxl", ".svgz", *_RAW_SUFFIXES)
_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".avif", ".svg")
#: More than the metadata that follows a PNG's pixels.
_TRAILER_BYTES = 256 * 1024
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1")


class PictureFile(NamedTuple):
    path: Path
    #: As the user spells it.
    name: str
    #: Where it is first named, for messages.
    source: Source
    #: So that a picture that is replaced on disk is read again.
    stamp: Stamp
    #: In pixels, once it is upright.
    size: tuple[float, float] = (0, 0)
    #: Whether a camera took it, so that its proportions say nothing of a bleed.
    from_camera: bool = False
    #: Whether a bitmap has a way to be clear, which it may not use.
    has_alpha: bool = False

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"

    @property
    def label(self) -> Message | str:
        return (
            Message("pictures.of_row", name=self.name, row=self.source.row) if self.source.row else self.name
        )

    def refusal(self, key: str, **values: object) -> PrintplayError:
        return _error(self.source, Message(f"pictures.{key}", picture=self.name, **values))

    def finding(self, code: str, key: str, is_note: bool = False, **values: object) -> Finding:
        message = Message(f"pictures.{key}", picture=self.name, **values)
        return Finding(code, message, cause=(self.path, key), is_note=is_note)

    def once(self, work: Callable[Concatenate["PictureFile", P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work(self, ...)`, or what it gave before for any file of this content, in any process.

        So its result holds no name of the file, and each argument's `repr` tells all that matters of it.
        """
        key = repr((work.__module__, work.__qualname__, args, kwargs))
        return stored(self.path, self.stamp, key, lambda: work(self, *args, **kwargs))

    def bounded(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work on an SVG, which may take any time and memory unless it is stopped."""
        from generator.read.svg import SvgProblem

        try:
            return bounded(self.label, work, *args, **kwargs)
        except SvgProblem as problem:
            raise self.refusal(problem.key, **problem.values) from problem


def names_a_picture(text: str) -> bool:
    return text.lower().endswith(_SUFFIXES + _OTHER_SUFFIXES)


class PictureFiles:
    """The pictures of one design: one `PictureFile` a file, however its path from `folder` is spelt."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._by_name: dict[str, PictureFile] = {}
        self._by_path: dict[Path, PictureFile] = {}
        self._pixels = 0.0

    def find(self, name: str, source: Source) -> PictureFile:
        """Raises an error that names `source` if the file is missing, too large or no picture."""
        if name not in self._by_name:
            try:
                path = located(self._folder, name)
                stamp = stamp_of(path) if path.is_file() else None
            except (OSError, ValueError, RuntimeError):
                stamp = None
            if stamp is None:
                raise _error(
                    source, Message(f"pictures.{'link' if '://' in name else 'missing'}", picture=name)
                )
            if path not in self._by_path:
                picture = PictureFile(path, name, source, stamp)
                limit = LARGEST_SVG_MB if picture.is_svg else LARGEST_PICTURE_MB
                if path.stat().st_size > limit * MEGABYTE:
                    raise picture.refusal("too_large", limit=limit)
                self._add(_measured(picture))
            self._by_name[name] = self._by_path[path]
        return self._by_name[name]

    def _add(self, picture: PictureFile) -> None:
        self._pixels += 0 if picture.is_svg else picture.size[0] * picture.size[1]
        if len(self._by_path) == MOST_PICTURES or self._pixels > MOST_MEGAPIXELS_IN_ALL * 1e6:
            raise picture.refusal("too_many", count=MOST_PICTURES, limit=MOST_MEGAPIXELS_IN_ALL)
        self._by_path[picture.path] = picture


def located(folder: Path, name: str) -> Path:
    """A list made on Windows or a Mac may have backslashes, any letter case, and quotes around a path."""

    def spelling(text: str) -> str:
        return persian_letters(unicodedata.normalize("NFC", text)).casefold()

    path = folder
    for part in Path(name.strip('"').replace("\\", "/")).parts:
        if not (path / part).exists():
            alike = [entry.name for entry in path.iterdir() if spelling(entry.name) == spelling(part)]
            part = alike[0] if len(alike) == 1 else part
        path /= part
    return path.resolve()


def svg_in(picture: PictureFile) -> "Svg":
    return picture.once(_read_svg)


def _read_svg(picture: PictureFile) -> "Svg":
    from generator.read.svg import read_svg

    return picture.bounded(read_svg, picture.path)


def _measured(picture: PictureFile) -> PictureFile:
    if picture.is_svg:
        return picture._replace(size=svg_in(picture).pixels)
    from PIL import ExifTags, Image

    with opened(picture) as image:
        # Pillow decodes a whole PNG to look for EXIF after its pixels, which few have.
        is_bare = image.format == "PNG" and b"eXIf" not in _end_of(picture.path)
        exif = Image.Image.getexif(image) if is_bare else image.getexif()
        # Pillow gives a TIFF's size upright already.
        on_its_side = exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8) and image.format != "TIFF"
        return picture._replace(
            size=(image.height, image.width) if on_its_side else image.size,
            from_camera=ExifTags.Base.ExposureTime in exif.get_ifd(ExifTags.IFD.Exif),
            has_alpha=image.has_transparency_data,
        )


def _end_of(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TRAILER_BYTES))
        return file.read()


@contextmanager
def opened(picture: PictureFile) -> Iterator["ImageFile"]:
    """The picture with only its header read. Any failure to decode it becomes an error that names it."""
    from PIL import Image, PngImagePlugin

    if picture.path.suffix.lower() in _RAW_SUFFIXES:
        raise _unreadable(picture)
    # An editor's history of a file may be more than the megabyte at which Pillow calls it damaged.
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, and of a size that the limit here refuses.
            warnings.simplefilter("ignore")
            with Image.open(picture.path, formats=_FORMATS) as image:
                limit = MOST_JPEG_MEGAPIXELS if image.format in JPEG_FORMATS else MOST_MEGAPIXELS
                if image.width * image.height > limit * 1e6:
                    raise Image.DecompressionBombError
                # libjpeg cannot pause in an arithmetic-coded file, so it is given all of it at once.
                image.decodermaxblock = picture.path.stat().st_size
                yield image
    except Image.DecompressionBombError as error:
        raise picture.refusal("too_many_pixels", limit=MOST_MEGAPIXELS, jpeg=MOST_JPEG_MEGAPIXELS) from error
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders fail on a damaged file with many kinds of error.
        raise _unreadable(picture) from error


def _unreadable(picture: PictureFile) -> PrintplayError:
    try:
        with picture.path.open("rb") as file:
            brand = file.read(12)[4:]
    except OSError:
        brand = b""
    # A phone's HEIC is often renamed .jpg on its way.
    suffix = ".heic" if brand in _HEIC_BRANDS else picture.path.suffix.lower()
    if suffix in _OTHER_SUFFIXES:
        return picture.refusal("other_format", format=suffix[1:].upper())
    return picture.refusal("broken")


def _error(source: Source, problem: Message) -> PrintplayError:
    return error_at(source, problem) if source.file else PrintplayError(problem)
