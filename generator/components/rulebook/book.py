"""Draws a rulebook's pages. Lengths are in mm."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from generator.components.edition import D, Edition
from generator.components.parts import SheetPage, Sheets
from generator.components.rulebook.block_setter import BlockSetter, frame_ground
from generator.components.rulebook.blocks import Block, read_blocks
from generator.components.rulebook.columns import tops
from generator.components.rulebook.headers import Cover, folio, running_head, title_band
from generator.components.rulebook.pagination import Grid, paginate
from generator.components.rulebook.printing import printing_facts
from generator.components.rulebook.sketch import Sketch
from generator.components.rulebook.slices import Slice
from generator.components.rulebook.template import filled_template
from generator.components.rulebook.theme import Theme
from generator.design.model import Design
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Group, Node, Symbol
from generator.scene.pages import Face

_ABOVE_CLOSING_BAND = 40.0


class Book(NamedTuple):
    """One game's rulebook in one language."""

    theme: Theme
    cover: Cover
    #: What the template tests and prints, and messages may name.
    facts: Mapping[str, object]
    figures: Mapping[str, Callable[[Sketch[Any]], None]]
    icons: Mapping[str, Symbol]
    #: A figure named here spans the foot of page one, if it comes just before the `---` that ends it.
    wide: Collection[str] = ()


def rulebook(edition: Edition[D], book_of: Callable[[Edition[D]], Book], first_page: int = 1) -> Sheets:
    """The game's book in each of the edition's languages, each starting on a fresh sheet."""
    pages: list[SheetPage] = []
    books = []
    for locale in edition.locales:
        alone = edition.alone(locale)
        book = book_of(alone)
        blocks = read_blocks(filled_template(alone, {**printing_facts(alone), **book.facts}, book.icons))
        # A booklet is folded from sheets of its own anyway.
        whole_sheets = locale is not edition.locales[-1] and not edition.options.booklet
        own = book_pages(alone, book, blocks, whole_sheets, first_page)
        pages += own
        books.append((len(own), alone.rtl))
    return Sheets(pages, books=books)


def book_pages(
    edition: Edition[Design],
    book: Book,
    blocks: Sequence[Block],
    whole_sheets: bool = False,
    first_page: int = 1,
) -> list[SheetPage]:
    """A back page with room to spare repeats the title band. `whole_sheets` adds one, if there is none."""

    @cache
    def figure(name: str, width: float) -> Sketch[Design]:
        sketch = Sketch(edition, book.theme, width)
        book.figures[name](sketch)
        return sketch

    theme, size = book.theme, edition.room()
    grid = Grid.of(size, edition.rtl, edition.options.booklet)
    setter = partial(BlockSetter, edition, theme, icons=book.icons, figure=figure, wide=book.wide)
    pages, faces = paginate(blocks, setter, grid, book.wide), []
    for number, page in enumerate(pages):
        if number:
            nodes = running_head(edition, theme, page.top)
        else:
            nodes = title_band(edition, theme, book.cover, page.top, book.facts)
        for slices, rect in page.columns:
            nodes += _column(edition, theme, slices, rect)
        faces.append([*nodes, *folio(edition, theme, first_page + number, grid.foot)])
    foot, above = grid.area.cut_bottom(pages[0].top.height, _ABOVE_CLOSING_BAND)
    if whole_sheets and len(faces) % 2:
        faces.append(title_band(edition, theme, book.cover, foot, book.facts))
    elif len(faces) % 2 == 0 and pages[-1].bottom <= above.bottom:
        faces[-1] += title_band(edition, theme, book.cover, foot, book.facts)
    return [SheetPage(Face(size, nodes), labelled=False) for nodes in faces]


def _column(edition: Edition[Design], theme: Theme, slices: Sequence[Slice], rect: Rect) -> list[Node]:
    nodes: list[Node] = []
    placed = zip(slices, tops([part.strip for part in slices]), strict=True)
    for frame, run in groupby(placed, key=lambda pair: pair[0].frame):
        together = list(run)
        if frame:
            (_, top), (last, last_top) = together[0], together[-1]
            ground = Rect(rect.x, rect.y + top, rect.width, last_top + last.strip.height - top)
            nodes.append(frame_ground(edition, theme, frame[0], ground))
        nodes += [Group(part.nodes, at(rect.x, rect.y + top)) for part, top in together if part.nodes]
    return nodes
