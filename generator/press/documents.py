"""From a part of a kit to its pages."""

from collections.abc import Iterable, Iterator

from generator.components.edition import Edition
from generator.components.parts import Part, Stack
from generator.design.model import Design
from generator.design.options import Options
from generator.geometry.paper import printable
from generator.press.sheets import sheet_pages
from generator.press.stacks import stack_pages
from generator.scene.pages import Document, Page
from generator.text.locale import distinct


def document_of(edition: Edition[Design], part: Part, name: str = "") -> Document:
    """Raises `DoesNotFit` if a piece is too large for the paper."""
    options = edition.options
    if isinstance(part, Stack):
        count, pages, two_sided = stack_pages(edition, part)
    else:
        (count, pages), two_sided = sheet_pages(edition, part), part.two_sided
    if two_sided and any(options.back_offset):
        pages = map(_upright, pages)
        pages = pages if isinstance(part, Stack) else _offset(pages, options)
    title = " | ".join(phrase.text for phrase in distinct(edition.say("title")))
    flip = options.flip if two_sided else None
    return Document(title, edition.locales[0].language.code, edition.rtl, count, pages, flip, name)


def offset_room(options: Options) -> float:
    """What a two-sided sheet's margin grows by, in mm: its front and its back each take half the offset."""
    return max(map(abs, options.back_offset)) / 2


def _upright(page: Page) -> Page:
    """Printers turn a wide page whichever way they like, and an offset would turn with it. So we turn it."""
    return page.turned(1) if page.size[0] > page.size[1] else page


def _offset(pages: Iterable[Page], options: Options) -> Iterator[Page]:
    """`pages` were laid out with `offset_room` added to their margin."""
    dx, dy = (shift / 2 for shift in options.back_offset)
    front = (dx, -dy) if options.flip == "long" else (-dx, dy)
    for number, page in enumerate(pages):
        limit = printable(page.size, options.margin - offset_room(options))
        yield page.moved(*((dx, dy) if number % 2 else front))._replace(printable=limit)
