"""Draws a rulebook's pages. Lengths are in mm."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from generator.checks.survey import Survey
from generator.components.edition import FIRM, HAIRLINE, D, Edition
from generator.components.logos import logo_of
from generator.components.parts import SheetPage, Sheets
from generator.components.rulebook.block_setter import BlockSetter
from generator.components.rulebook.columns import tops
from generator.components.rulebook.headers import Cover, folio, running_head, title_band
from generator.components.rulebook.pagination import PageGrid, paginate
from generator.components.rulebook.paragraphs import LineSetter
from generator.components.rulebook.sketch import Illustrator, Sketch
from generator.components.rulebook.slices import Slice
from generator.components.rulebook.template import template_blocks
from generator.components.rulebook.theme import Theme
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.geometry.plane import Rect, at
from generator.messages import Message
from generator.read.markdown.model import Block, OwnRules
from generator.scene.nodes import Group, Node, Shape, Symbol
from generator.scene.pages import Face
from generator.scene.palette import field, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Align

_RUN_ON, _TALLEST_LOGO = 1.5, 22.0
#: A title's box that is this many times as wide as it is tall is a row.
_TITLE_ROW = 3.0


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
    #: The message under the title.
    tagline: str = "rules_tagline"
    #: Draws the title band, for a book that has no tagline and credit among its messages.
    band: Callable[[Rect], list[Node]] | None = None
    #: Draws the piece that a user's Markdown names.
    piece: Callable[[str], Face] | None = None


class Volume(NamedTuple):
    """A book that is ready to be set, in an edition of one language."""

    edition: Edition[Design]
    book: Book
    blocks: Sequence[Block]


def rulebook(edition: Edition[D], book_of: Callable[[Edition[D]], Book], first_page: int = 1) -> Sheets:
    """The game's book in each of the edition's languages, each starting on a fresh sheet."""
    volumes = []
    for alone in map(edition.alone, edition.locales):
        book = book_of(alone)
        blocks = template_blocks(alone, book.facts, book.icons)
        if texts := branding_of(edition.design).added_rules.texts:
            added = rules_for(alone, texts, "append")
            blocks += (added,) if added.blocks else ()
        volumes.append(Volume(alone, book, blocks))
    return bound(volumes, first_page)


def bound(volumes: Sequence[Volume], first_page: int = 1) -> Sheets:
    pages: list[SheetPage] = []
    books = []
    for volume in volumes:
        # A booklet is folded from sheets of its own anyway.
        whole_sheets = volume is not volumes[-1] and not volume.edition.options.booklet
        own = book_pages(*volume, whole_sheets, first_page)
        pages += own
        books.append((len(own), volume.edition.rtl))
    return Sheets(pages, books=books)


def rules_for(edition: Edition[Design], texts: Mapping[str, OwnRules], key: str) -> OwnRules:
    """The user's text for an edition of one language. A finding says if it is another's, under `key`."""
    rules, language = texts[edition.lang], edition.locales[0].language
    is_note = not edition.design.must_translate(language.code)
    if rules.lang != language.code and (
        rules.is_named or edition.design.languages[rules.lang].rtl != language.rtl
    ):
        message = Message("rulebook.untranslated", lang=language.code, file=rules.path.name, key=key)
        source = edition.design.origins.get(f"rulebook.{key}", "")
        edition.report(
            Finding("missing-translation", message, cause=language.code, source=source, is_note=is_note)
        )
    return rules


def book_pages(
    edition: Edition[Design],
    book: Book,
    blocks: Sequence[Block],
    whole_sheets: bool = False,
    first_page: int = 1,
) -> list[SheetPage]:
    """`whole_sheets` adds a blank page to an odd number of them."""

    @cache
    def figure(name: str, width: float) -> Sketch[Design]:
        sketch = Sketch(edition, book.theme, width)
        book.figures[name](sketch)
        return sketch

    theme, size = book.theme, edition.room()
    grid = PageGrid.of(size, edition.rtl, edition.options.booklet)
    setter = partial(
        BlockSetter,
        LineSetter(edition, theme, book.icons),
        figure=figure,
        illustrator=Illustrator(edition, book.piece),
        wide=book.wide,
    )
    band = book.band or partial(
        title_band, edition, theme, partial(cover_with_logo, book.cover), key=book.tagline, facts=book.facts
    )
    pages, faces = paginate(blocks, setter, grid, book.wide), []
    for number, page in enumerate(pages):
        nodes = running_head(edition, theme, page.top) if number else band(page.top)
        for slices, rect in page.columns:
            nodes += _column(edition, theme, slices, rect)
        faces.append([*nodes, *folio(edition, theme, first_page + number, grid.foot)])
    faces += [[]] * (whole_sheets and len(faces) % 2)
    return [SheetPage(Face(size, nodes), labelled=False) for nodes in faces]


def cover_with_logo(cover: Cover, edition: Edition[Design], band: Rect) -> tuple[list[Node], Rect, Align]:
    """A logo stands over a title that has a column to itself, and otherwise before it."""
    art, box, align = cover(edition, band)
    if not (logo := logo_of(edition)):
        return art, box, align
    if align != "centre" and box.width < _TITLE_ROW * box.height:
        size = logo.plate_size((0.6 * box.width, min(_TALLEST_LOGO, 0.24 * box.height)))
        row, box = box.cut_top(size[1], 1.5)
        return [*art, logo.plate(row.cut_side(size[0], right=edition.rtl)[0])], box, align
    size = logo.plate_size((0.19 * box.width, min(_TALLEST_LOGO, box.height)))
    end, box = box.cut_side(size[0], 4, right=edition.rtl)
    return [*art, logo.plate(Rect.around(*end.centre, *size))], box, align


def _column(edition: Edition[Design], theme: Theme, slices: Sequence[Slice], rect: Rect) -> list[Node]:
    nodes: list[Node] = []
    edition.report(
        *(fault for part in slices if part.strip.height > rect.height for fault in _too_tall(part))
    )
    placed = zip(slices, tops([part.strip for part in slices]), strict=True)
    for frame, run in groupby(placed, key=lambda pair: pair[0].frame):
        together = list(run)
        if frame:
            (first, top), (last, last_top) = together[0], together[-1]
            # A frame that runs on from or into another column has no padding of its own there.
            top, foot = (
                top - _RUN_ON * bool(first.nodes),
                last_top + last.strip.height + _RUN_ON * bool(last.nodes),
            )
            ground = Rect(rect.x + frame.measure.x, rect.y + top, frame.measure.width, foot - top)
            nodes.append(_ground(edition, theme, frame.kind, ground))
        if together[0][0] is slices[0] and slices[0].opening:
            nodes.append(Group(slices[0].opening, at(rect.x, rect.y)))
        nodes += [Group(part.nodes, at(rect.x, rect.y + top)) for part, top in together if part.nodes]
    return nodes


def _too_tall(part: Slice) -> list[Finding]:
    """The page's own checks see ink that runs off it, but not which line of a user's file is the cause."""
    sources = [text.source for text, _, _ in Survey(part.nodes).lettering if isinstance(text.source, Source)]
    return [
        Finding("does-not-fit", Message("rulebook.too_tall"), cause=one, source=one) for one in sources[:1]
    ]


def _ground(edition: Edition[Design], theme: Theme, kind: str, rect: Rect) -> Shape:
    """What the slices of one frame stand on."""
    if kind == "box":
        return Shape(rectangle(rect.inset(FIRM / 2), 2), None, mark(theme.accent), FIRM)
    return edition.panel(rectangle(rect, 2), field(theme.pale), mark(theme.dark), HAIRLINE)
