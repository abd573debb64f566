"""Checks on a document's pages, as they stream past."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from weakref import WeakKeyDictionary

from generator.checks.drawing import TOLERANCE, inspect_drawing
from generator.checks.findings import Fault
from generator.checks.survey import Survey
from generator.design.options import Options
from generator.geometry.plane import Rect, union
from generator.messages import Message
from generator.scene.nodes import Bitmap, Symbol, Text, node_bounds
from generator.scene.pages import Face, Page, Placement
from generator.scene.paths import Path
from generator.text.fonts import Word

BACK_TOLERANCE_MM = 0.02


class PageInspector:
    """Remembers each front until its back has passed, and the back of each shuffled stack."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._faces: WeakKeyDictionary[Face, list[Fault]] = WeakKeyDictionary()
        self._fronts: dict[str, tuple[Page, Placement]] = {}
        self._backs: dict[str, Placement] = {}

    def inspect(self, page: Page) -> Iterator[tuple[Fault, str | None]]:
        """Each fault, placed on the page, with the id of the piece that has it."""
        survey = Survey(page.nodes)
        own = inspect_drawing(survey, self._options.ink)
        spilt = any(fault.code == "text-overflow" for fault in own)
        for fault in [*own, *_over_pieces(survey, page.pieces), *(() if spilt else _unprintable(page))]:
            yield fault, None
        for first, second, common in _collisions(tuple(piece.trim for piece in page.pieces)):
            ids = page.pieces[first].id, page.pieces[second].id
            message = Message("findings.pieces_overlap", first=ids[0], second=ids[1], depth=min(common.size))
            yield Fault("overlap", "pieces", message, common), ids[0]
        if fronts := {piece.id: (page, piece) for piece in page.pieces if piece.side == "front"}:
            self._fronts = fronts
        for piece in page.pieces:
            for fault in self._face(piece.face):
                yield fault._replace(rect=fault.rect and piece.transform.rect(fault.rect)), piece.id
            if piece.side == "back":
                yield from ((fault, piece.id) for fault in self._back(page, piece))

    def _face(self, face: Face) -> list[Fault]:
        if face not in self._faces:
            self._faces[face] = inspect_drawing(Survey(face.nodes), self._options.ink, Rect(0, 0, *face.size))
        return self._faces[face]

    def _back(self, page: Page, back: Placement) -> Iterator[Fault]:
        if back.id not in self._fronts:
            yield Fault("backs-misaligned", "", Message("findings.back_alone"), back.trim)
        else:
            front_page, front = self._fronts[back.id]
            miss, sideways = min(self._misses(front, back, page, folded=front_page is page))
            if miss > BACK_TOLERANCE_MM:
                message = Message("findings.backs_misaligned", miss=miss, most=BACK_TOLERANCE_MM)
                yield Fault("backs-misaligned", "", message, back.trim)
            elif (back.quarters - front.quarters) % 4 != (0 if sideways else 2):
                yield Fault("backs-misaligned", "", Message("findings.back_inverted"), back.trim)
        if back.stack is not None:
            first = self._backs.setdefault(back.stack, back)
            if not _same(first.face.nodes, back.face.nodes):
                message = Message("findings.backs_differ", first=first.id, second=back.id)
                yield Fault("backs-differ", back.stack, message, back.trim)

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


def _unprintable(page: Page) -> Iterator[Fault]:
    ink = union([*map(node_bounds, page.nodes), *(piece.shown for piece in page.pieces)])
    if ink and page.printable and ink.excess(page.printable) > TOLERANCE:
        distance = -ink.excess(Rect(0, 0, *page.size))
        message = Message("findings.outside_printable_area", distance=distance, least=page.printable.x)
        yield Fault("outside-printable-area", "", message, ink)


def _over_pieces(survey: Survey, pieces: Sequence[Placement]) -> Iterator[Fault]:
    for text, transform, _ in survey.lettering:
        ink = node_bounds(text, transform)
        for piece in pieces:
            if ink and (common := ink.overlap(piece.trim)) and min(common.size) > TOLERANCE:
                other = Message("findings.piece", piece=piece.id)
                message = Message("findings.overlap", text=text.source, other=other, depth=min(common.size))
                yield Fault("overlap", (text.source, "piece"), message, common)


@lru_cache(maxsize=16)
def _collisions(trims: tuple[Rect, ...]) -> list[tuple[int, int, Rect]]:
    meetings = (
        (i, j, first.overlap(second)) for (i, first), (j, second) in combinations(enumerate(trims), 2)
    )
    return [(i, j, common) for i, j, common in meetings if common and min(common.size) > TOLERANCE]


def _same(first: object, second: object) -> bool:
    """Whether two drawings print alike."""
    if first is second:
        return True
    if isinstance(first, Text) and isinstance(second, Text):
        return _same((first.lines, first.extras), (second.lines, second.extras))
    if isinstance(first, tuple | list) and isinstance(second, tuple | list):
        return len(first) == len(second) and all(map(_same, first, second))
    for kind, fields in _PRINTED.items():
        if isinstance(first, kind) and isinstance(second, kind):
            return all(_same(getattr(first, name), getattr(second, name)) for name in fields)
    return first == second


_PRINTED: dict[type, tuple[str, ...]] = {
    Path: ("verbs", "points"),
    Symbol: ("nodes",),
    Bitmap: ("data",),
    Word: ("font", "glyphs"),
}
