"""From a part of a kit to its pages."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from generator.components.edition import Edition
from generator.components.parts import Part, Sheets, Stack
from generator.design.model import Design
from generator.design.options import Options
from generator.geometry.paper import printable
from generator.geometry.registration import CORNER
from generator.press.cutting_marks import with_registration
from generator.press.folding import folded, folding_order, half_of
from generator.press.ganging import ganged
from generator.press.sheets import sheet_pages
from generator.press.stacks import SheetChoice, stack_pages
from generator.scene.pages import Document, Page
from generator.text.locale import distinct


def drawn_to_fit(
    edition: Edition[Design], draw: Callable[[Edition[Design]], Part]
) -> tuple[Edition[Design], Part]:
    """The part, drawn afresh if it turns out to be one that the options leave less room."""
    part, options = draw(edition), edition.options
    if isinstance(part, Stack):
        return edition, part
    if options.booklet and part.books:
        options = replace(
            options, paper=half_of(options.paper), margin=options.margin + _offset_room(options)
        )
    elif part.two_sided:
        options = replace(options, margin=options.margin + _offset_room(options))
    elif options.cutter == "silhouette" and any(page.name for page in part.pages):
        options = replace(options, margin=CORNER)
    if options == edition.options:
        return edition, part
    edition = Edition(edition.design, options, edition.lang)
    return edition, draw(edition)


def document_of(
    edition: Edition[Design], part: Part, name: str = "", sheets: SheetChoice | None = None
) -> Document:
    """Raises `DoesNotFit` if a piece is too large for the paper.

    If it has a `sheet_count`, its pages are only those of `sheets`, in that order.
    """
    options, sheet_count = edition.options, 0
    if isinstance(part, Stack):
        count, pages, kind, sheet_count = stack_pages(edition, part, sheets)
        two_sided = kind == "duplex"
        if any(options.back_offset) and kind in ("duplex", "fronts", "backs"):
            pages = map(_upright, pages)
    else:
        count, pages, two_sided = _sheets(edition, part)
        kind = _kind(part, options)
    if options.cutter == "silhouette" and kind != "tiles":
        pages = map(with_registration, pages)
    title = " | ".join(phrase.text for phrase in distinct(edition.say("title")))
    flip = options.flip if two_sided else None
    lang = edition.locales[0].language.code
    return Document(title, lang, edition.rtl, count, pages, flip, name, kind, sheet_count)


def _kind(sheets: Sheets, options: Options) -> str:
    if sheets.books:
        return "booklet" if options.booklet else "pages"
    return (
        "cut_out" if any(page.name for page in sheets.pages) else "handout" if sheets.is_handout else "pages"
    )


def _sheets(edition: Edition[Design], sheets: Sheets) -> tuple[int, Iterator[Page], bool]:
    options, two_sided = edition.options, sheets.two_sided
    count, pages = sheet_pages(edition, sheets)
    if options.booklet and sheets.books:
        books = list(sheets.books) * (count // len(sheets.pages))
        count, two_sided = sum(len(folding_order(*book)) for book in books), True
        pages = folded(pages, books, options.margin)
        options = replace(options, paper=(options.paper[1], 2 * options.paper[0]))
    if options.press_sheet:
        count, pages = ganged(pages, count, two_sided, options.press_sheet, options)
    if two_sided:
        pages = _for_the_printer(pages, options.flip)
        if any(options.back_offset):
            pages = _offset(map(_upright, pages), options)
    return count, pages, two_sided


def _for_the_printer(pages: Iterable[Page], flip: str) -> Iterator[Page]:
    """A sheet is turned over sideways, so its back is inverted where the printer turns it head over heels."""
    for number, page in enumerate(pages):
        yield page.turned(2) if number % 2 and (flip == "long") == (page.size[0] > page.size[1]) else page


def _offset_room(options: Options) -> float:
    """What a two-sided sheet's margin grows by, in mm: its front and its back each take half the offset."""
    return max(map(abs, options.back_offset)) / 2


def _upright(page: Page) -> Page:
    """Printers turn a wide page whichever way they like, and an offset would turn with it. So we turn it."""
    return page.turned(1) if page.size[0] > page.size[1] else page


def _offset(pages: Iterable[Page], options: Options) -> Iterator[Page]:
    """`pages` were laid out with `_offset_room` added to their margin."""
    dx, dy = (shift / 2 for shift in options.back_offset)
    front = (dx, -dy) if options.flip == "long" else (-dx, dy)
    for number, page in enumerate(pages):
        limit = printable(page.size, options.margin - _offset_room(options))
        yield page.moved(*((dx, dy) if number % 2 else front))._replace(printable=limit)
