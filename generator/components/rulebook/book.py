"""Makes up a rulebook's pages. Lengths are in mm."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from generator.components.edition import D, Edition
from generator.components.parts import SheetPage, Sheets
from generator.components.rulebook.block_setter import SMALLEST_BODY, BlockSetter, Slice, frame_ground
from generator.components.rulebook.blocks import read_blocks
from generator.components.rulebook.columns import break_columns, natural_height, tops
from generator.components.rulebook.headers import HEAD, Cover, game_log, running_head, title_band
from generator.components.rulebook.printing import printing_facts
from generator.components.rulebook.sketch import Sketch
from generator.components.rulebook.template import filled_template
from generator.components.rulebook.theme import Theme
from generator.design.model import Design
from generator.errors import DoesNotFit
from generator.geometry.plane import Rect, at
from generator.messages import Message
from generator.scene.nodes import Group, Node, Symbol
from generator.scene.pages import Face

#: In points. A book takes the largest at which it fits `MOST_PAGES`, fills enough of its last page, and
#: leaves no column empty for more than a share of its height.
BODY_TYPES = (10.5, 10.0, 9.5, SMALLEST_BODY)
MOST_PAGES = 4
_LAST_PAGE_FILL, _LARGEST_HOLE = 0.3, 0.15
#: A last page this full is spaced out to its foot, like the others.
_NEARLY_FULL = 0.88
#: The title band takes up what the first page's columns leave, to this share of its height.
_BAND_GROWTH = 0.15
_NARROWEST_COLUMN, _SHORTEST_PAGE = 76.0, 150.0
_GUTTER = 7.0
#: Between the printable area and the text, at the sides and at the foot.
_SIDE, _FOOT = 5.5, 4.0
_BELOW_BAND = 5.0
#: With this much left of its last page, a book ends with a log of games.
_SHORTEST_LOG = 75.0

#: A page's columns.
_Page = list[list[Slice]]


class Book(NamedTuple):
    """One game's rulebook in one language."""

    theme: Theme
    cover: Cover
    #: What the template tests and prints, and messages may name.
    facts: Mapping[str, object]
    figures: Mapping[str, Callable[[Sketch[Any]], None]]
    icons: Mapping[str, Symbol]


def rulebook(edition: Edition[D], book_of: Callable[[Edition[D]], Book]) -> Sheets:
    """The book in each of the edition's languages, each starting on a fresh sheet."""
    pages: list[SheetPage] = []
    for locale in edition.locales:
        alone = edition.alone(locale)
        pages += book_pages(alone, book_of(alone), whole_sheets=locale is not edition.locales[-1])
    return Sheets(pages)


def book_pages(edition: Edition[Design], book: Book, whole_sheets: bool = False) -> list[SheetPage]:
    """With `whole_sheets`, a book that would end on a front gets a log of games for its back."""
    size = edition.room()
    area = Rect(0, 0, size[0], size[1] - _FOOT).inset(_SIDE, 0)
    if area.width < _NARROWEST_COLUMN or area.height < _SHORTEST_PAGE:
        least = {"width": _NARROWEST_COLUMN + 2 * _SIDE, "height": _SHORTEST_PAGE + _FOOT}
        raise DoesNotFit(
            Message("rulebook.small_page", across=max(0, size[0]), down=max(0, size[1]), **least)
        )
    across = int((area.width + _GUTTER) // (_NARROWEST_COLUMN + _GUTTER))
    band, first = area.cut_top(min(area.width * 0.47, area.height * 0.32, 130), _BELOW_BAND)
    head, later = area.cut_top(HEAD, _BELOW_BAND)
    pages = _flowed(edition, book, across, first, later)
    growth = max(0.0, min(first.height - _depth(pages[0]), _BAND_GROWTH * band.height))
    band, first = area.cut_top(band.height + growth, _BELOW_BAND)
    faces = [title_band(edition, book.theme, book.cover, band, book.facts)]
    faces += [running_head(edition, book.theme, head) for _ in pages[1:]]
    for nodes, page in zip(faces, pages, strict=True):
        text = first if page is pages[0] else later
        if page is pages[-1] and _depth(page) < _NEARLY_FULL * text.height:
            text = text._replace(height=_depth(page))
        for column, rect in zip(page, text.columns(across, _GUTTER, edition.rtl), strict=True):
            nodes += _column(edition, book.theme, column, rect)
    _, spare = later.cut_top(_depth(pages[-1]), 2 * _BELOW_BAND)
    if len(pages) > 1 and spare.height >= _SHORTEST_LOG:
        faces[-1] += game_log(edition, book.theme, spare)
    if whole_sheets and len(faces) % 2:
        faces.append([*running_head(edition, book.theme, head), *game_log(edition, book.theme, later)])
    return [SheetPage(Face(size, nodes)) for nodes in faces]


def _flowed(edition: Edition[Design], book: Book, across: int, first: Rect, later: Rect) -> list[_Page]:
    @cache
    def figure(name: str, width: float) -> Sketch[Design]:
        sketch = Sketch(edition, book.theme, width)
        book.figures[name](sketch)
        return sketch

    facts = {**printing_facts(edition), **book.facts}
    blocks = read_blocks(filled_template(edition, facts, book.icons))
    measure = Rect(0, 0, first.columns(across, _GUTTER)[0].width, 0)
    attempts = []
    # Persian stands taller, and needs a step less to match English page for page.
    sizes = BODY_TYPES[edition.rtl :] if across > 1 else BODY_TYPES[2:]
    for size in sizes:
        slices = BlockSetter(edition, book.theme, size, book.icons, figure).slices(blocks, measure)
        breaks = break_columns([part.strip for part in slices], across, first.height, later.height)
        pages = [[slices[column.start : column.stop] for column in page] for page in breaks]
        # A single column is on small paper, where more pages are better than smaller type.
        too_long = across > 1 and len(pages) > MOST_PAGES
        is_sound = not too_long and _depth(pages[-1]) >= _LAST_PAGE_FILL * later.height
        hole = _largest_hole(pages, first.height, later.height)
        if is_sound and hole <= _LARGEST_HOLE * later.height:
            return pages
        attempts.append(((not is_sound, len(pages), hole), pages))
    return min(attempts, key=lambda attempt: attempt[0])[1]


def _largest_hole(pages: Sequence[_Page], first: float, later: float) -> float:
    """How far any column before the last page stops short, once its gaps are stretched."""
    holes = [0.0]
    for number, page in enumerate(pages[:-1]):
        height = later if number else first
        for strips in ([part.strip for part in column] for column in page if column):
            holes.append(height - tops(strips, height)[-1] - strips[-1].height)
    return max(holes)


def _depth(page: _Page) -> float:
    return max(natural_height([part.strip for part in column]) for column in page)


def _column(edition: Edition[Design], theme: Theme, slices: Sequence[Slice], rect: Rect) -> list[Node]:
    nodes: list[Node] = []
    placed = zip(slices, tops([part.strip for part in slices], rect.height), strict=True)
    for frame, run in groupby(placed, key=lambda pair: pair[0].frame):
        together = list(run)
        if frame:
            (_, top), (last, last_top) = together[0], together[-1]
            ground = Rect(rect.x, rect.y + top, rect.width, last_top + last.strip.height - top)
            nodes.append(frame_ground(edition, theme, frame[0], ground))
        nodes += [Group(part.nodes, at(rect.x, rect.y + top)) for part, top in together if part.nodes]
    return nodes
