"""Pages, and the pieces that lie on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.geometry.plane import Rect, Size, Transform, at, turned_into
from generator.scene.nodes import Group, Node
from generator.scene.paths import rectangle
from generator.sources import Source


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a piece, drawn from its top left trim corner. Its art may run past the trim."""

    size: Size
    nodes: Sequence[Node]
    #: The cells that it must show, whoever draws it. One that it lacks is `text-omitted`.
    owed: Sequence[tuple[Source, str]] = ()


class Placement(NamedTuple):
    """A piece's face at its place on a page."""

    id: str
    #: `front` or `back`.
    side: str
    face: Face
    trim: Rect
    #: The trim with its bleed: as much of the face as prints.
    shown: Rect
    #: Clockwise quarter turns.
    quarters: int = 0
    #: Pieces with the same stack are shuffled together, and need the same back.
    stack: str | None = None
    #: The paper between its edge and the nearest cut, in mm. A sheet that is not cut out has some.
    spare: float = 0.0

    @property
    def transform(self) -> Transform:
        return turned_into(self.trim, self.quarters)


class Page(NamedTuple):
    size: Size
    #: Drawn over the pieces.
    nodes: Sequence[Node]
    pieces: Sequence[Placement] = ()
    #: Where a printer can put ink. `None` on a print shop's page, which is all printable.
    printable: Rect | None = None

    @property
    def cut_outs(self) -> list[Placement]:
        return [piece for piece in self.pieces if not piece.spare]

    def turned(self, quarters: int) -> "Page":
        """Clockwise, paper and all."""
        size = self.size[::-1] if quarters % 2 else self.size
        turn = turned_into(Rect(0, 0, *size), quarters)
        page = self._through(turn, quarters)
        return page._replace(size=size, printable=self.printable and turn.rect(self.printable))

    def moved(self, dx: float, dy: float) -> "Page":
        """All that is printed, moved on the same paper."""
        return self._through(at(dx, dy), 0)

    def _through(self, transform: Transform, quarters: int) -> "Page":
        pieces = [
            p._replace(
                trim=transform.rect(p.trim),
                shown=transform.rect(p.shown),
                quarters=(p.quarters + quarters) % 4,
            )
            for p in self.pieces
        ]
        return self._replace(nodes=[Group(self.nodes, transform)], pieces=pieces)

    def drawing(self) -> list[Node]:
        """Everything on the page, in the order that it is drawn."""
        pieces = [
            Group([Group(p.face.nodes, p.transform)], clip=None if p.spare else rectangle(p.shown))
            for p in self.pieces
        ]
        return [*pieces, *self.nodes]


class Document(NamedTuple):
    """Pages are made as they are asked for, so that a long deck streams."""

    title: str
    lang: str
    rtl: bool
    page_count: int
    pages: Iterable[Page]
    #: `long` or `short` for a two-sided print, else `None`.
    flip: str | None = None
    #: Which part of its kit it is.
    part: str = ""

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.part}, {self.lang})" if self.part else self.title
