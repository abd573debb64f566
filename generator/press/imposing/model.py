"""What `impose` is asked for, the faces that it finds, and how it tells of them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator.design.model import Design
from generator.design.options import Pair, read_number, read_pair
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.findings import Finding
from generator.geometry.plane import Rect, Size, Transform
from generator.messages import Message
from generator.read.pictures import PictureFile
from generator.scene.palette import Rgb

BACKS = ("alternate", "first", "last", "none")
MOST_ALONG_A_SIDE = 30
#: A card in inches is this near to the one of the same name in mm.
SAME_CARD_MM = 1.5
_LONGEST_SPACE_MM = 300
_PAGE_RANGE = re.compile(r"([1-9]\d{0,5})(?:([-–])([1-9]\d{0,5})?)?")


class Sheeting(NamedTuple):
    """How cards lie on a ready-made sheet. Lengths are in mm, and `None` is found from the sheet."""

    columns: int
    rows: int
    #: From the sheet's top left corner to the first card's.
    margin: Pair | None = None
    #: From one card's cut to the next one's, across and down.
    gap: Pair | None = None


class Request(NamedTuple):
    sources: tuple[Path, ...]
    back: Path | None = None
    #: One of `BACKS`: where the source has its backs. `None` finds out.
    backs: str | None = None
    sheeting: Sheeting | None = None
    #: `None` takes the source's.
    card: Size | None = None
    #: The first and last of each run of pages to take from a PDF. `None` is its last page.
    pages: tuple[tuple[int, int | None], ...] = ()


class PdfPage(NamedTuple):
    file: Path
    #: From 1.
    number: int
    #: Takes the page's own coordinates to mm from its top left corner, as a viewer shows it.
    upright: Transform
    size: Size
    #: `None` if the page does not say where it is cut.
    trim: Rect | None
    #: All that may be printed: the trim and any bleed.
    art: Rect
    #: Whether it has comments or form fields that a viewer would print. They are no part of its drawing.
    is_annotated: bool = False
    #: The edge on which its file asks to be turned over, if that is two-sided.
    flip: str | None = None
    #: Its file's title if printplay wrote it, and its file's language.
    own_title: str | None = None
    lang: str = ""


class PdfCard(NamedTuple):
    """A part of a page, in the mm of `PdfPage.upright`."""

    page: PdfPage
    trim: Rect
    art: Rect
    #: The same for cards that look alike.
    look: str
    #: The colours along its edge.
    rim: tuple[Rgb, ...]
    #: Clockwise quarter turns that set it upright.
    quarters: int = 0


ReadyFace = PictureFile | PdfCard
#: A front, and any back.
Sides = tuple[ReadyFace, ReadyFace | None]


class ReadyCard(NamedTuple):
    name: str
    front: ReadyFace
    back: ReadyFace | None = None


@dataclass(frozen=True, kw_only=True)
class ReadyDeck(Design):
    size: Size
    cards: tuple[ReadyCard, ...]


def doubt(file: Path, key: str, /, **values: object) -> Finding:
    """A warning that `file` can be read in two ways."""
    return Finding("ambiguous-input", Message(f"impose.{key}", **values), _place(file))


def note(file: Path, key: str, /, **values: object) -> Finding:
    return Finding("source-read", Message(f"impose.{key}", **values), _place(file), is_note=True)


def _place(file: Path) -> Message:
    return Message("impose.place", file=file.resolve().name)


def is_pdf(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".pdf" and not path.is_dir()


def read_pages(value: str | None) -> tuple[tuple[int, int | None], ...]:
    """Such as `2-11`, `1,4-6` or `3-`."""
    ranges = []
    for words in () if value is None else re.split("[,،]", latin_digits(value).replace(" ", "")):
        found = _PAGE_RANGE.fullmatch(words)
        if not found or int(found[3] or found[1]) < int(found[1]):
            raise PrintplayError("impose.bad_pages", value=value)
        ranges.append((int(found[1]), None if found[2] and not found[3] else int(found[3] or found[1])))
    return tuple(ranges)


def read_sheeting(grid: str | None, margin: str | None, gap: str | None) -> Sheeting | None:
    if grid is None:
        if margin is not None or gap is not None:
            raise PrintplayError("impose.needs_grid")
        return None
    counts = read_pair(grid, "[xX×*]")
    if not counts or not all(n.is_integer() and 1 <= n <= MOST_ALONG_A_SIDE for n in counts):
        raise PrintplayError("impose.bad_grid", value=grid, limit=MOST_ALONG_A_SIDE)
    return Sheeting(
        int(counts[0]), int(counts[1]), _space("--grid-margin", margin), _space("--grid-gap", gap)
    )


def _space(option: str, value: str | None) -> Pair | None:
    """One length for both ways, or two."""
    if value is None:
        return None
    both = read_pair(value, "[,،]") or (value, value)
    across, down = (read_number(option, length, (0, _LONGEST_SPACE_MM)) for length in both)
    return across, down
