"""A rulebook's pages: `paginate` chooses their type and contents, and `book_pages` draws them. In mm."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from generator.checks.survey import Survey
from generator.components.edition import FIRM, HAIRLINE, D, Edition
from generator.components.parts import SheetPage, Sheets
from generator.components.pictures import logo_of
from generator.components.rulebook.block_setter import SMALLEST_BODY, BlockSetter
from generator.components.rulebook.columns import IN_SHORT_SECTION, Slice, break_columns, natural_height, tops
from generator.components.rulebook.paragraphs import LineSetter
from generator.components.rulebook.sketch import Illustrator, Sketch
from generator.components.rulebook.template import template_blocks
from generator.components.rulebook.theme import HEAD, Cover, Theme, folio, running_head, title_band
from generator.design.branding import branding_of
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.geometry.paper import too_large
from generator.geometry.plane import Rect, Size, at
from generator.messages import Message
from generator.read.markdown.model import Block, Divider, Heading, OwnRules, figure_of
from generator.scene.nodes import Group, Node, Shape, Symbol
from generator.scene.pages import Face
from generator.scene.palette import field, mark
from generator.scene.paths import rectangle
from generator.scene.typeset import Align

#: In points. A book takes the first at which it fits `MOST_PAGES`, fills enough of its last page, splits no
#: short section, and leaves no column empty for more than a share of its height.
BODY_TYPES = (10.5, 10.0, 9.5, SMALLEST_BODY)
MOST_PAGES = 4
_PAGES_A_SHEET = 4
#: In pages. A longer book has some flaw at every size of type, so no other is tried.
_LONG_BOOK = 12
_LAST_PAGE_FILL, _LARGEST_HOLE = 0.3, 0.16
#: The title band takes up what page one's columns leave, between these shares of its usual height.
_LEAST_BAND, _MOST_BAND = 0.56, 1.15
#: Smaller type is tried before the band shrinks below this share.
_GOOD_BAND = 0.72
_NARROWEST_COLUMN, _SHORTEST_PAGE = 76.0, 148.0
_GUTTER = 7.0
#: Between the printable area and the text, at the sides and at the foot, where the page's number stands.
_SIDE, _FOOT, _FOLIO = 5.5, 6.0, 3.0
_BELOW_BAND, _ABOVE_WIDE = 5.0, 4.0

#: A page's columns.
_Columns = list[list[Slice]]
#: Sets blocks at a size of body type.
_Setter = Callable[[float], BlockSetter]
#: An example, if the design allows one, and the function that draws it.
_Example = tuple[object, Callable[[Any, Sketch[Any]], None]]

_RUN_ON, _TALLEST_LOGO = 1.5, 22.0
#: A title's box that is this many times as wide as it is tall is a row.
_TITLE_ROW = 3.0


class PageGrid(NamedTuple):
    """Where text may stand on every page."""

    area: Rect
    across: int
    rtl: bool
    #: Whether the pages are folded into a booklet.
    folded: bool

    @classmethod
    def of(cls, size: Size, rtl: bool, folded: bool = False) -> "PageGrid":
        area = Rect(0, 0, size[0], size[1] - _FOOT).inset(_SIDE, 0)
        if area.width < _NARROWEST_COLUMN or area.height < _SHORTEST_PAGE:
            raise too_large(
                (_NARROWEST_COLUMN + 2 * _SIDE, _SHORTEST_PAGE + _FOOT), size, "rulebook.small_page"
            )
        return cls(area, int((area.width + _GUTTER) // (_NARROWEST_COLUMN + _GUTTER)), rtl, folded)

    @property
    def band(self) -> float:
        """The usual height of the title band."""
        return min(self.area.width * 0.47, self.area.height * 0.32, 130)

    @property
    def foot(self) -> Rect:
        return self.area._replace(y=self.area.bottom + _FOOT - _FOLIO, height=_FOLIO)

    @property
    def measure(self) -> Rect:
        return Rect(0, 0, self.area.columns(self.across, _GUTTER)[0].width, 0)

    def below(self, top: float) -> float:
        """The height of the columns under a band or a running head."""
        return self.area.height - top - _BELOW_BAND

    def page(self, top: float, columns: _Columns) -> "BookPage":
        head, text = self.area.cut_top(top, _BELOW_BAND)
        return BookPage(head, list(zip(columns, text.columns(self.across, _GUTTER, self.rtl), strict=True)))


class BookPage(NamedTuple):
    #: For the title band on page one, and the running head on the others.
    top: Rect
    columns: list[tuple[list[Slice], Rect]]


def paginate(
    blocks: Sequence[Block], setter: _Setter, grid: PageGrid, wide: Collection[str]
) -> list[BookPage]:
    """What comes before the first divider has page one to itself if it fits there, and else flows on."""
    # Persian stands taller, and needs a step less to match English page for page.
    sizes = BODY_TYPES[grid.rtl :] if grid.across > 1 else BODY_TYPES[2:]
    end = next((at for at, block in enumerate(blocks) if isinstance(block, Divider)), None)
    orders = [tuple(blocks)]
    if end is not None:
        opening, rest = blocks[:end], blocks[end + 1 :]
        if fitted := _page_one(opening, setter, sizes, grid, wide):
            size, first = fitted
            nearest = sorted(sizes, key=lambda other: abs(other - size))
            later = _flowed(rest, setter, nearest, grid, grid.below(HEAD), MOST_PAGES - 1) if rest else []
            return [first, *(grid.page(HEAD, columns) for columns in later)]
        orders = [(*order, *rest) for order in _orders(opening, wide)]
    flows = (_flowed(order, setter, sizes, grid, grid.below(grid.band), MOST_PAGES) for order in orders)
    columns, *later = min(flows, key=lambda pages: (len(pages), -min(map(_depth, pages[:-1]), default=0)))
    band = max(grid.band, min(grid.below(_depth(columns)), _MOST_BAND * grid.band))
    return [grid.page(band, columns), *(grid.page(HEAD, columns) for columns in later)]


def _ends_wide(blocks: Sequence[Block], wide: Collection[str]) -> bool:
    figure = figure_of(blocks[-1]) if blocks else None
    return figure is not None and figure.name in wide


def _orders(opening: Sequence[Block], wide: Collection[str]) -> list[Sequence[Block]]:
    """A wide figure with no page's foot to span may stand a section earlier, if that saves a page."""
    sections = [at for at, block in enumerate(opening) if isinstance(block, Heading) and block.level == 2]
    if len(sections) < 2 or not _ends_wide(opening, wide):
        return [opening]
    return [opening, (*opening[: sections[-1]], opening[-1], *opening[sections[-1] : -1])]


def _page_one(
    blocks: Sequence[Block], setter: _Setter, sizes: Sequence[float], grid: PageGrid, wide: Collection[str]
) -> tuple[float, BookPage] | None:
    """The size of type at which `blocks` best fit one page, and that page."""
    spanning, blocks = (blocks[-1], blocks[:-1]) if _ends_wide(blocks, wide) else (None, blocks)
    attempts = []
    for size in sizes:
        foot = setter(size).slices([spanning], grid.area._replace(x=0)) if spanning else []
        taken = _depth([foot]) + _ABOVE_WIDE if foot else 0.0
        height = grid.below(_LEAST_BAND * grid.band) - taken
        if height <= 0:
            continue
        columns, *overflow = _broken(setter(size).slices(blocks, grid.measure), grid, height, height)
        if overflow or _depth(columns) > height:
            continue
        band = min(grid.below(_depth(columns) + taken), _MOST_BAND * grid.band)
        page = grid.page(band, columns)
        if foot:
            top = page.top.bottom + _BELOW_BAND + _depth(columns) + _ABOVE_WIDE
            page.columns.append((foot, grid.area._replace(y=top, height=_depth([foot]))))
        splits = _splits([columns])
        if band >= _GOOD_BAND * grid.band and not splits:
            return size, page
        attempts.append(((splits, -band), (size, page)))
    return min(attempts, key=lambda attempt: attempt[0])[1] if attempts else None


def _flowed(
    blocks: Sequence[Block], setter: _Setter, sizes: Sequence[float], grid: PageGrid, first: float, most: int
) -> list[_Columns]:
    """`blocks` on pages of which the first has columns `first` tall, and on `most` of them if that can be."""
    later, attempts = grid.below(HEAD), []
    # A user's own book takes as many pages as it needs.
    is_users = bool(blocks) and isinstance(blocks[0], OwnRules)
    for size in sizes:
        pages = _broken(setter(size).slices(blocks, grid.measure), grid, first, later)
        if is_users and len(pages) > _LONG_BOOK:
            return pages
        # A single column is on small paper, where more pages are better than smaller type.
        excess = max(0, len(pages) - most) if grid.across > 1 and not is_users else 0
        # But a booklet should not take another sheet for the sake of one page.
        excess += grid.folded and (MOST_PAGES - most + len(pages)) % _PAGES_A_SHEET == 1
        holes = (
            (later if number else first) - _depth([column])
            for number, page in enumerate(pages[:-1])
            for column in page
        )
        faults = (
            excess,
            _splits(pages),
            max(0.0, max(holes, default=0) / later - _LARGEST_HOLE)
            + max(0.0, _LAST_PAGE_FILL - _depth(pages[-1]) / later),
        )
        if not any(faults):
            return pages
        attempts.append((faults, pages))
    return min(attempts, key=lambda attempt: attempt[0])[1]


def _broken(slices: list[Slice], grid: PageGrid, first: float, later: float) -> list[_Columns]:
    breaks = break_columns([part.strip for part in slices], grid.across, first, later)
    return [[slices[column.start : column.stop] for column in page] for page in breaks]


def _splits(pages: Sequence[_Columns]) -> int:
    """How many columns begin in the middle of what should stay whole."""
    columns = [column for page in pages for column in page if column]
    return sum(column[0].strip.cost >= IN_SHORT_SECTION for column in columns[1:])


def _depth(page: _Columns) -> float:
    return max(natural_height([part.strip for part in column]) for column in page)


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

    def with_examples(self, **examples: _Example) -> "Book":
        """Each becomes a fact and a figure of that name. The template skips one that is missing."""
        facts = {name: example for name, (example, _) in examples.items()}
        figures = {name: partial(draw, example) for name, (example, draw) in examples.items()}
        return self._replace(facts={**self.facts, **facts}, figures={**self.figures, **figures})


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
        own = book_pages(*volume, first_page)
        # The next book starts on a fresh sheet. A booklet is folded from sheets of its own anyway.
        if len(own) % 2 and volume is not volumes[-1] and not volume.edition.options.booklet:
            own.append(SheetPage(Face(volume.edition.room(), []), labelled=False))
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
    edition: Edition[Design], book: Book, blocks: Sequence[Block], first_page: int = 1
) -> list[SheetPage]:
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
