"""A part's plan: which sheets of paper it takes, and how to make any one of them.

`Plan.sheet(i)` draws and checks one sheet with no other's help. A build on one core, a build on many and the
preview differ only in how they map it over the sheets.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from generator.checks.fingerprints import digest, fingerprint
from generator.checks.overlay import with_overlay
from generator.checks.pages import PageInspector
from generator.components.edition import Edition
from generator.components.parts import Part, Piece, Sheets, Stack
from generator.design.model import Design
from generator.design.options import Options
from generator.findings import Finding, Place
from generator.geometry.paper import oriented, printable
from generator.geometry.registration import CORNER
from generator.press.changes import Print, narrowed, units_of
from generator.press.formats import FormatWriter, Label, Writer, WriterMaker
from generator.press.marks import with_registration
from generator.press.orders import ids_of, picked
from generator.press.pages import (
    chosen_pieces,
    folded,
    ganged,
    half_of,
    sheet_pages,
    stack_pages,
    with_backs_apart,
)
from generator.scene.pages import Document, Face, Lazy, Page
from generator.text.locale import distinct
from generator.text.log import Log, current_log, recording

#: These end the name of a part that has only its changed pieces, or has its findings drawn on it.
CHANGED, OVERLAY = "-changed", "-overlay"
_FACES_KEPT = 256
#: Is shown each page as it is made.
OnPage = Callable[[Document, Page], None]


class Job(NamedTuple):
    """One part of a kit, in one language."""

    design: Design
    options: Options
    part: str
    draw: Callable[[Edition[Design]], Part]
    lang: str
    #: Where files are staged. `None` only checks.
    stage: Path | None = None
    overlay: bool = False
    writer: WriterMaker = FormatWriter
    on_page: OnPage | None = None
    #: For `--changed-since`: what is on paper, or `None` if that is not known.
    earlier: Sequence[Print] | None = ()
    #: Whether its folder has the whole part, which an excerpt must then not replace.
    is_beside_whole: bool = False
    #: How many cores it may deal its sheets among.
    cores: int = 1


class Sheet(NamedTuple):
    """A sheet of paper: one page, or a front and its back."""

    #: Scenes; or from `Plan.rendered_sheet`, what each of the job's writers made of them.
    pages: Sequence[Any]
    #: What checks measured, and what the kit itself reported as it drew.
    measured: Sequence[tuple[Finding, Place]]
    reported: Sequence[tuple[Finding, Place]]
    #: The fingerprint of each of the plan's pieces or pages that it shows.
    hashes: Mapping[int, str]
    #: The words that it used.
    log: Log


class Plan:
    """Making one draws no card: faces wait for their sheets."""

    def __init__(self, job: Job, kept: Sequence[int] | None = None) -> None:
        self.job = job
        #: Which of its `prints` a reprint has, counting from 0. `None` is all of them.
        self.kept = kept
        with recording() as self.log:
            self.edition, self.part = part_for_its_paper(Edition(job.design, job.options, job.lang), job.draw)
        self.copies = job.options.copies_of(job.part, self.part.is_repeated)
        #: How many pieces, or sheets of a series, the part has before `--only` picks some.
        self._whole = len(self.part.pieces if isinstance(self.part, Stack) else self.part.names)
        if isinstance(self.part, Sheets) and (chosen := picked(self.part.names, job.options.only)):
            self.part, _ = narrowed(self.part, chosen)
        #: Copies share their faces, and most cards a back.
        self._drawn = lru_cache(_FACES_KEPT)(lambda draw: draw())

    def __reduce__(self) -> tuple[Any, ...]:
        """Faces cannot be pickled, so a worker that is no fork of this process makes the plan again."""
        return Plan, (self.job, self.kept)

    @cached_property
    def pieces(self) -> list[tuple[str, Piece]]:
        """Those of a stack, with their ids."""
        part = self.part
        return chosen_pieces(part, self.job.options.only, self.copies) if isinstance(part, Stack) else []

    @cached_property
    def excerpt(self) -> str:
        """`-only` if it has only some of the part's pieces, and `-backs` if only their backs."""
        if not isinstance(self.part, Stack):
            return "-only" * (len(self.part.names) < self._whole)
        is_chosen = len(self.pieces) < self._whole * self.copies
        return "-only" * is_chosen + "-backs" * (self.job.options.layout == "backs" and self.part.has_backs)

    def fingerprint(self, index: int) -> str:
        """Of one of its `pieces`, or of its own pages, with no sheet drawn."""
        if not isinstance(self.part, Stack):
            return fingerprint([self.part.pages[index].face], self.job.options)
        piece = self.pieces[index][1]
        return fingerprint(
            [self._drawn(draw) for draw in (piece.front, piece.back) if draw], self.job.options
        )

    def prints(self, hashes: Mapping[int, str]) -> list[Print]:
        """What the whole part puts on paper, given the fingerprints of its pieces or pages."""
        part = self.part
        if isinstance(part, Stack):
            pieces = [(*self.pieces[index], hashes[index]) for index in sorted(hashes)]
            return [Print(name, its, piece.title() if piece.title else "") for name, piece, its in pieces]
        units = units_of(part)
        names = [own[0] for own in part.names] or [
            f"{self.job.part}-{number}" if part.is_series else part.pages[pages[0]].name or self.job.part
            for number, pages in enumerate(units, 1)
        ]
        looks = [digest(" ".join(hashes[page] for page in pages)) for pages in units]
        return list(map(Print, ids_of(names * self.copies), looks * self.copies))

    @cached_property
    def printed(self) -> tuple[Part, int]:
        """What goes on paper, and how many times."""
        part, copies = (self.part, self.copies) if self.kept is None else narrowed(self.part, self.kept)
        if isinstance(part, Sheets) and part.is_handout and self.job.options.two_up and copies > 1:
            copies += copies % 2 if len(units_of(part)) == 1 else 0  # Copies of one sheet come in pairs.
        return part, copies

    @cached_property
    def document(self) -> Document:
        part, copies = self.printed
        with recording() as log:
            document = document_of(self.edition, part, self.job.part, copies)
        self.log.merge(log)
        return document

    def sheet(self, index: int) -> Sheet:
        """Counting from 0. The first also has what the kit reported of the part as a whole."""
        job, pages, measured, reported = self.job, list[Page](), [], []
        with recording() as log:
            log.findings += self.log.findings if index == 0 else ()
            for number in self.document.pages_of_sheet(index):
                page = self.document.pages[number - 1]
                seen = list(self._inspector.inspect(page))
                for finding, piece in seen:
                    its_id, frame = (piece.id, piece.shown) if piece else (None, None)
                    measured.append((finding, Place(job.part, job.lang, number, its_id, finding.rect, frame)))
                reported += [(one, Place(job.part, job.lang, number, rect=one.rect)) for one in log.findings]
                if job.overlay:
                    page = with_overlay(page, [*(finding for finding, _ in seen), *log.findings])
                pages.append(page)
                log.findings.clear()
        hashes = {p.source: p.fingerprint for page in pages for p in page.pieces if p.source is not None}
        return Sheet(pages, measured, reported, hashes, log)

    def rendered_sheet(self, index: int) -> Sheet:
        """`sheet`, in a form that can be sent to the process that writes the files."""
        sheet = self.sheet(index)
        if self.job.on_page:
            for page in sheet.pages:
                self.job.on_page(self.document, page)
        return sheet._replace(pages=[[one.render(page) for one in self.writers] for page in sheet.pages])

    @cached_property
    def writers(self) -> list[Writer]:
        job = self.job
        if not job.stage:
            return []
        options = replace(job.options, jobs=job.cores, cmyk=job.options.cmyk and not job.overlay)
        suffix = CHANGED if options.changed_since else self.excerpt * job.is_beside_whole
        label = Label(job.stage, job.design.name, job.part, job.lang, suffix + OVERLAY * job.overlay)
        writers = [job.writer(label, self.document, options)]
        # A piece that is spread over pages is joined first, and cut by hand.
        if options.cutter and self.document.kind != "tiles" and not job.overlay:
            from generator.press.cut_files import CutWriter

            writers.append(CutWriter(label, options))
        return writers

    @cached_property
    def _inspector(self) -> PageInspector:
        return PageInspector(self.job.options, self._first_back)

    def _first_back(self, stack: str) -> tuple[str, Face]:
        """The id and face of the back that a shuffled stack is held to, whichever sheet it lies on."""
        with recording():
            return next((name, p.back()) for name, p in self.pieces if p.back and p.shuffled_with == stack)


def part_for_its_paper(
    edition: Edition[Design], draw: Callable[[Edition[Design]], Part]
) -> tuple[Edition[Design], Part]:
    """The part, drawn afresh if it turns out to be one that the options leave less room."""
    with recording() as log:
        part = draw(edition)
    if (options := _with_less_room(part, edition.options)) == edition.options:
        current_log().merge(log)
        return edition, part
    edition = edition.varied(**vars(options))
    return edition, draw(edition)


def _with_less_room(part: Part, options: Options) -> Options:
    if isinstance(part, Stack):
        return with_backs_apart(part, options)
    if options.booklet and part.books:
        return replace(options, paper=half_of(options.paper), margin=options.margin + _offset_room(options))
    if part.two_sided:
        return replace(options, margin=options.margin + _offset_room(options))
    if options.cutter == "silhouette" and part.is_cut_out:
        return replace(options, margin=CORNER)
    return options


def document_of(edition: Edition[Design], part: Part, name: str = "", copies: int | None = None) -> Document:
    """Draws no page yet. Raises `DoesNotFit` if a piece is too large for the paper."""
    options = edition.options
    copies = copies or options.copies_of(name, part.is_repeated)
    if isinstance(part, Stack):
        pages, kind, sides = stack_pages(edition, part, copies)
        two_sided = kind == "duplex"
        if any(options.back_offset) and kind in ("duplex", "fronts", "apart", "backs"):
            pages = _each(pages, lambda page, _: _upright(page))
    else:
        pages, two_sided = _sheets(edition, part, copies)
        kind, sides = _kind(part, options), 1 + two_sided
    if options.cutter == "silhouette" and kind != "tiles":
        pages = _each(pages, lambda page, _: with_registration(page))
    title = " | ".join(phrase.text for phrase in distinct(edition.say("title")))
    flip = options.flip if two_sided else None
    return Document(title, edition.locales[0].language.code, edition.rtl, pages, flip, name, kind, sides)


def _each(pages: Sequence[Page], change: Callable[[Page, bool], Page]) -> Sequence[Page]:
    """`change` also learns whether the page is an even one, as backs are."""
    return Lazy(len(pages), lambda index: change(pages[index], index % 2 == 1))


def _kind(sheets: Sheets, options: Options) -> str:
    if sheets.books:
        return "booklet" if options.booklet else "pages"
    return "cut_out" if sheets.is_cut_out else "handout" if sheets.is_handout else "pages"


def _sheets(edition: Edition[Design], sheets: Sheets, copies: int) -> tuple[Sequence[Page], bool]:
    """The pages, and whether they are printed on both sides."""
    options, two_sided, pages = edition.options, sheets.two_sided, sheet_pages(edition, sheets, copies)
    if options.booklet and sheets.books:
        books = list(sheets.books) * (len(pages) // len(sheets.pages))
        pages, two_sided = folded(pages, books, oriented(options.paper, False), options.margin), True
        options = replace(options, paper=(options.paper[1], 2 * options.paper[0]))
    if options.press_sheet:
        pages = ganged(pages, two_sided, options.press_sheet, options)
    return _each(pages, partial(_for_the_printer, options)) if two_sided else pages, two_sided


def _for_the_printer(options: Options, page: Page, is_back: bool) -> Page:
    """One side of a two-sided sheet, which was laid out with `_offset_room` added to its margin."""
    # A sheet is turned over sideways, so its back is inverted where the printer turns it head over heels.
    if is_back and (options.flip == "long") == (page.size[0] > page.size[1]):
        page = page.turned(2)
    if not any(options.back_offset):
        return page
    page, (dx, dy) = _upright(page), (shift / 2 for shift in options.back_offset)
    shift = (dx, dy) if is_back else (dx, -dy) if options.flip == "long" else (-dx, dy)
    return page.moved(*shift)._replace(printable=printable(page.size, options.margin - _offset_room(options)))


def _offset_room(options: Options) -> float:
    """What a two-sided sheet's margin grows by, in mm: its front and its back each take half the offset."""
    return max(map(abs, options.back_offset)) / 2


def _upright(page: Page) -> Page:
    """Printers turn a wide page whichever way they like, and an offset would turn with it. So we turn it."""
    return page.turned(1) if page.size[0] > page.size[1] else page
