"""Checks on a document's pages, a sheet of paper at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

from generator.checks.drawing import TOLERANCE, inspect_drawing
from generator.checks.fingerprints import fingerprint
from generator.checks.omissions import omitted_cells, printed_lines
from generator.checks.survey import BoxIndex, Inked, Survey
from generator.design.options import Options
from generator.findings import Finding
from generator.geometry.plane import Rect, union
from generator.messages import Message
from generator.scene.nodes import node_bounds
from generator.scene.pages import Face, Page, Placement
from generator.scene.paths import Path
from generator.scene.separation import profile_of
from generator.text.log import current_log

BACK_TOLERANCE_MM = 0.02


class PageInspector:
    """Takes a sheet's pages in order, and remembers each front until its back has passed.

    `first_back` gives the id and face of a shuffled stack's first back. Without it, that is the first seen.
    """

    def __init__(self, options: Options, first_back: Callable[[str], tuple[str, Face]] | None = None) -> None:
        self._options, self._first_back = options, first_back
        # Only a PDF is separated, so the other formats beside it print the colours as they are.
        forms = sorted(options.format, key=lambda form: form == "pdf")
        self._profiles = list(dict.fromkeys(profile_of(options) if f == "pdf" else None for f in forms))
        self._faces: WeakKeyDictionary[Face, tuple[list[Finding], list[tuple[str, str]]]] = (
            WeakKeyDictionary()
        )
        self._fronts: dict[str, tuple[Page, Placement]] = {}
        self._backs: dict[str, tuple[str, Face]] = {}

    def inspect(self, page: Page) -> Iterator[tuple[Finding, Placement | None]]:
        """Each finding, placed on the page, with the piece that has it. The page's lines go to the log."""
        own = self._drawing(survey := Survey(page.nodes))
        current_log().printed += printed_lines(survey)
        on_sheets = [finding for piece in page.pieces if piece.spare for finding in self._face(piece)[0]]
        spilt = any(finding.code == "text-overflow" for finding in own + on_sheets)
        for finding in [*own, *_over_pieces(survey, page.cut_outs), *(() if spilt else _unprintable(page))]:
            yield finding, None
        for first, second, common in _collisions(tuple(piece.trim for piece in page.pieces)):
            ids = page.pieces[first].id, page.pieces[second].id
            message = Message("findings.pieces_overlap", first=ids[0], second=ids[1], depth=min(common.size))
            yield Finding("overlap", message, cause="pieces", rect=common), page.pieces[first]
        if fronts := {piece.id: (page, piece) for piece in page.pieces if piece.side == "front"}:
            self._fronts = fronts
        for piece in page.pieces:
            cut_out, (findings, lines) = None if piece.spare else piece, self._face(piece)
            current_log().printed += lines
            for finding in findings:
                yield replace(finding, rect=finding.rect and piece.transform.rect(finding.rect)), cut_out
            if piece.side == "back":
                yield from ((finding, cut_out) for finding in self._back(page, piece))

    def _face(self, piece: Placement) -> tuple[list[Finding], list[tuple[str, str]]]:
        """Its findings, and its lines."""
        if (face := piece.face) not in self._faces:
            survey, cut = Survey(face.nodes), Rect(0, 0, *face.size).inset(-piece.spare)
            findings = [*self._drawing(survey, cut, face.outline), *omitted_cells(face, survey)]
            self._faces[face] = [_named(finding, face) for finding in findings], printed_lines(survey)
        return self._faces[face]

    def _drawing(
        self, survey: Survey, trim: Rect | None = None, outline: Path | None = None
    ) -> list[Finding]:
        options = self._options
        findings = {
            (f.code, f.cause, f.rect): f
            for profile in self._profiles
            for f in inspect_drawing(survey, options.ink, trim, profile, outline)
        }
        return list(findings.values())

    def _back(self, page: Page, back: Placement) -> Iterator[Finding]:
        if self._options.layout == "backs" and not back.spare:
            pass  # Their fronts are in another file.
        elif back.id not in self._fronts:
            yield Finding("backs-misaligned", Message("findings.back_alone"), cause="", rect=back.trim)
        else:
            front_page, front = self._fronts[back.id]
            miss, sideways = min(self._misses(front, back, page, folded=front_page is page))
            if miss > BACK_TOLERANCE_MM:
                message = Message("findings.backs_misaligned", miss=miss, most=BACK_TOLERANCE_MM)
                yield Finding("backs-misaligned", message, cause="", rect=back.trim)
            elif (back.quarters + front.quarters) % 4 != (0 if sideways else 2):
                yield Finding("backs-misaligned", Message("findings.back_inverted"), cause="", rect=back.trim)
        if back.stack is not None:
            if back.stack not in self._backs:
                self._backs[back.stack] = (
                    self._first_back(back.stack) if self._first_back else (back.id, back.face)
                )
            first, face = self._backs[back.stack]
            if len({fingerprint([one], self._options, stamps=True) for one in (face, back.face)}) > 1:
                message = Message("findings.backs_differ", first=first, second=back.id)
                yield Finding("backs-differ", message, cause=back.stack, rect=back.trim)

    def _misses(
        self, front: Placement, back: Placement, page: Page, folded: bool
    ) -> Iterator[tuple[float, bool]]:
        """How far the back is from its front, for each way that the paper may turn.

        This follows the paper, and deliberately shares nothing with the imposition that it checks.
        """
        (width, height), (dx, dy) = page.size, (0.0, 0.0)
        turns = [True, False] if folded else [True]
        if not folded and page.printable:
            upright = width <= height
            turns = [upright == (self._options.flip == "long")]
            dx, dy = self._options.back_offset
        for sideways in turns:
            seen = back.trim.moved(-dx, -dy)
            seen = seen._replace(x=width - seen.right) if sideways else seen._replace(y=height - seen.bottom)
            yield max(abs(a - b) for a, b in zip(seen, front.trim, strict=True)), sideways


def _named(finding: Finding, face: Face) -> Finding:
    """With the seed, item and cell that have it."""
    if face.name_at and (where := face.name_at(finding.rect or Rect(0, 0, 0, 0), finding.source)):
        return replace(finding, message=Message("findings.within", where=where, problem=finding.message))
    return finding


def _unprintable(page: Page) -> Iterator[Finding]:
    ink = union([*map(node_bounds, page.nodes), *(piece.shown for piece in page.pieces)])
    if ink and page.printable and ink.excess(page.printable) > TOLERANCE:
        distance = -ink.excess(Rect(0, 0, *page.size))
        message = Message("findings.outside_printable_area", distance=distance, least=page.printable.x)
        yield Finding("outside-printable-area", message, cause="", rect=ink)


def _over_pieces(survey: Survey, pieces: Sequence[Placement]) -> Iterator[Finding]:
    block = union([piece.trim for piece in pieces])
    for lettering in survey.lettering:
        ink = node_bounds(lettering.text, lettering.transform)
        if not (ink and block and ink.overlap(block)):
            continue
        for piece in pieces:
            common = ink.overlap(piece.shown.overlap(piece.trim) or piece.trim)
            if common and min(common.size) > TOLERANCE:
                other = Message("findings.piece", piece=piece.id)
                yield Inked(lettering, ink).overlap(other, "piece", common)


@lru_cache(maxsize=16)
def _collisions(trims: tuple[Rect, ...]) -> list[tuple[int, int, Rect]]:
    index = BoxIndex(trims)
    pairs = ((i, j) for i, trim in enumerate(trims) for j in index.near(trim) if j > i)
    meetings = ((i, j, trims[i].overlap(trims[j])) for i, j in pairs)
    return [(i, j, common) for i, j, common in meetings if common and min(common.size) > TOLERANCE]
