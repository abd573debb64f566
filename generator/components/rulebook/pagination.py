"""Chooses a rulebook's type sizes, and what stands on each page. Lengths are in mm."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from generator.components.rulebook.block_setter import SMALLEST_BODY, BlockSetter
from generator.components.rulebook.columns import break_columns, natural_height
from generator.components.rulebook.headers import HEAD
from generator.components.rulebook.slices import IN_SHORT_SECTION, Slice
from generator.geometry.paper import too_large
from generator.geometry.plane import Rect, Size
from generator.read.markdown.model import Block, Divider, Heading, OwnRules, figure_of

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
