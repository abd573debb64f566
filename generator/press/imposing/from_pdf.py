"""A user's PDF: its pages as cards, or as sheets to cut cards from. All reading of it is `bounded`."""

import io
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any, cast

import pypdfium2
from PIL.Image import Image
from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError

from generator.bounded import bounded
from generator.design.options import CARD_SIDES_MM
from generator.errors import PrintplayError
from generator.findings import Findings
from generator.geometry.plane import MM_PER_POINT, Rect, Transform, box_of, turned_into
from generator.messages import first_few
from generator.press.fingerprints import digest
from generator.press.imposing.model import PdfCard, PdfPage, doubt
from generator.press.imposing.sheets import LOOK_DPI, ReadySheet, pixel_box
from generator.press.stacks import rim_points
from generator.read.text import read_bytes
from generator.render.png import rasterise
from generator.scene.palette import Rgb

LARGEST_PDF_MB, MOST_PAGES = 500, 2000
_FLIPS = {"/DuplexFlipLongEdge": "long", "/DuplexFlipShortEdge": "short"}
#: Annotations that draw nothing, and the flags of one that a viewer prints or hides.
_UNSEEN, _PRINTED, _HIDDEN = ("/Link", "/Popup"), 4, 2
#: A TrimBox that is no further than this inside the page, in mm, was written by default.
_SAME_BOX = 0.01
#: A letter that loses no more, in mm, can still be read.
_SLIVER = 0.35
#: The modules of pypdf that warn of lost content. The others warn of slips that they have mended.
_LOSSES = ("pypdf.filters",)


def page_cards(
    path: Path, ranges: Sequence[tuple[int, int | None]], bleed: float | None, findings: Findings
) -> list[PdfCard]:
    """Each page in `ranges`, or every page, as one side. `bleed` is that of pages which have no TrimBox."""
    pages = bounded(path.name, _read_pages, path, ranges)
    if annotated := [page.number for page in pages if page.is_annotated]:
        findings.add(replace(doubt(path, "annotated", pages=first_few(annotated)), code="left-out"))
    cards = []
    for page in pages:
        trim = page.trim or page.art.inset(min(bleed or 0, min(page.art.size) / 3))
        cards.append(PdfCard(page, trim, page.art, *_seen(page, _picture(page, LOOK_DPI), page.art, trim)))
    return cards


def page_sheet(page: PdfPage, picture: Callable[[PdfPage, float], Image]) -> ReadySheet:
    def cut(trim: Rect, bleed: float, quarters: int) -> PdfCard:
        return PdfCard(
            page, trim, trim.inset(-bleed), *_seen(page, picture(page, LOOK_DPI), trim, trim), quarters
        )

    letters = partial(bounded, page.file.name, _letters, page)
    return ReadySheet(page.file, page.number, page.size, partial(picture, page), cut, letters, page.flip)


def has_text_near_edge(card: PdfCard, reach: float) -> bool:
    """Whether a letter lies within so many mm of its edge."""
    letters, inside = bounded(card.page.file.name, _letters, card.page), card.trim.inset(reach)
    return any(one.width and one.overlap(card.trim) and one.excess(inside) > _SLIVER for one in letters)


def recent_pictures() -> Callable[[PdfPage, float], Image]:
    """Draws pages, and remembers a front and its back."""
    return lru_cache(2)(_picture)


def _picture(page: PdfPage, dpi: float) -> Image:
    return bounded(page.file.name, _rasterised, page, dpi)


def _rasterised(page: PdfPage, dpi: float) -> Image:
    with reading(page.file):
        (picture,) = rasterise(page.file, dpi, pages=[page.number - 1])
    return picture


def _letters(page: PdfPage) -> list[Rect]:
    with reading(page.file), closing(pypdfium2.PdfDocument(page.file)) as document:
        text = document[page.number - 1].get_textpage()
        return [page.upright.rect(Rect.between(*text.get_charbox(n))) for n in range(text.count_chars())]


def _seen(page: PdfPage, picture: Image, art: Rect, trim: Rect) -> tuple[str, tuple[Rgb, ...]]:
    """A card's `look` and `rim`."""
    dots = (picture.crop(pixel_box(picture, page.size, Rect.around(x, y, 1, 1))) for x, y in rim_points(trim))
    rim = tuple(cast(Rgb, dot.resize((1, 1)).getpixel((0, 0))) for dot in dots)
    return digest(picture.crop(pixel_box(picture, page.size, art)).tobytes()), rim


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure into an error that names the file. pypdf only logs that a stream is damaged."""
    log, heard = logging.getLogger("pypdf"), BufferingHandler(capacity=2**31)
    log.addHandler(heard)
    try:
        yield
    except (PrintplayError, MemoryError, OSError):
        raise
    except DependencyError as error:
        raise PrintplayError("impose.locked", file=path) from error
    except Exception as error:  # A damaged file fails in many ways.
        raise PrintplayError("impose.damaged", file=path) from error
    finally:
        log.removeHandler(heard)
    if any(record.name in _LOSSES for record in heard.buffer):
        raise PrintplayError("impose.damaged", file=path)


def reader_of(path: Path) -> PdfReader:
    reader = PdfReader(io.BytesIO(read_bytes(path, LARGEST_PDF_MB)))
    if reader.is_encrypted:
        raise PrintplayError("impose.locked", file=path)
    return reader


def _read_pages(path: Path, ranges: Sequence[tuple[int, int | None]]) -> list[PdfPage]:
    with reading(path):
        reader = reader_of(path)
        count, about, preferences = len(reader.pages), reader.metadata, reader.viewer_preferences
        if (highest := max((last or first for first, last in ranges), default=0)) > count:
            raise PrintplayError("impose.no_such_page", file=path, page=highest, count=count)
        runs = [range(first, (last or count) + 1) for first, last in ranges or [(1, None)]]
        if not 0 < (taken := sum(map(len, runs))) <= MOST_PAGES:
            raise PrintplayError("impose.page_count", file=path, count=taken, limit=MOST_PAGES)
        return [
            _measured(path, number, reader.pages[number - 1])._replace(
                flip=_FLIPS.get(str(preferences.get("/Duplex"))) if preferences else None,
                own_title=str(about.title) if about and about.creator == "printplay" else None,
                lang=str(reader.root_object.get("/Lang", "")).partition("-")[0].lower(),
            )
            for run in runs
            for number in run
        ]


def _is_annotated(page: PageObject) -> bool:
    found: list[Any] = [entry.get_object() for entry in page.annotations or ()]
    drawn = (entry for entry in found if isinstance(entry, dict) and entry.get("/Subtype") not in _UNSEEN)
    return any("/F" in entry and entry["/F"] & (_PRINTED | _HIDDEN) == _PRINTED for entry in drawn)


def _measured(path: Path, number: int, page: PageObject) -> PdfPage:
    def rect(box: Sequence[float]) -> Rect:
        return box_of([(float(box[0]), float(box[1])), (float(box[2]), float(box[3]))])

    seen = rect(page.cropbox).overlap(rect(page.mediabox)) or rect(page.mediabox)
    unit, quarters = MM_PER_POINT * float(page.user_unit), int(page.rotation) // 90
    width, height = seen.width * unit, seen.height * unit
    whole = Rect(0, 0, height, width) if quarters % 2 else Rect(0, 0, width, height)
    if not 1 <= min(whole.size) <= max(whole.size) <= CARD_SIDES_MM[1]:
        sizes = {"width": whole.width, "height": whole.height, "limit": CARD_SIDES_MM[1]}
        raise PrintplayError("impose.page_size", file=path, page=number, **sizes)
    upright = Transform(unit, 0, 0, -unit, -seen.x * unit, seen.bottom * unit).then(
        turned_into(whole, quarters)
    )
    trim, art = (upright.rect(rect(box)).overlap(whole) or whole for box in (page.trimbox, page.bleedbox))
    is_cut = min(trim.size) >= 1 and whole.excess(trim) > _SAME_BOX
    art = box_of([*art.corners(), *trim.corners()]) if is_cut else art
    return PdfPage(path, number, upright, whole.size, trim if is_cut else None, art, _is_annotated(page))
