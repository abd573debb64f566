"""What a kit hands over to be put on paper."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.geometry.plane import Size
from generator.scene.pages import Face

#: Backgrounds run this far past the trim, in mm. Imposition shows as much as the bleed asks for.
OVERRUN = 12.0
#: Text and icons stay this far inside the cut, in mm.
SAFE = 3.0


class Piece(NamedTuple):
    """Faces are functions, so that each is drawn only when its page is."""

    #: Such as `blue-7`. Imposition adds `#1`, `#2`... to tell copies apart.
    name: str
    front: Callable[[], Face]
    back: Callable[[], Face] | None = None
    #: Pieces with the same name here are shuffled together, and need the same back.
    shuffled_with: str | None = None
    #: Other names that `--only` takes for it, such as its title.
    aliases: Sequence[str] = ()
    #: What players call it, in the edition's language, for a virtual table.
    title: Callable[[], str] | None = None


class Stack(NamedTuple):
    """Pieces of one size, to be imposed as `--layout` says and cut with straight cuts."""

    size: Size
    pieces: Sequence[Piece]
    #: Whether these are the game's cards, whose backs only hide them.
    is_deck: bool = False
    #: Whether a piece that is larger than the paper is spread over pages, rather than refused.
    tiles: bool = False

    @property
    def is_repeated(self) -> bool:
        """Whether a bare `--copies N` applies to it."""
        return self.is_deck

    @property
    def has_backs(self) -> bool:
        return any(piece.back for piece in self.pieces)

    @property
    def names(self) -> Sequence[Sequence[str]]:
        """Each piece's name, and then its aliases."""
        return [(piece.name, *piece.aliases) for piece in self.pieces]


class SheetPage(NamedTuple):
    """One page's worth, no larger than `Edition.room`, upright or on its side."""

    face: Face
    #: Set for something to be cut out, which the manifest lists. It draws its own cut lines.
    name: str | None = None
    #: Whether it is cut or played on, and so carries the label and the ruler.
    labelled: bool = True


class Sheets(NamedTuple):
    pages: Sequence[SheetPage]
    #: A player's sheet or a score pad: drawn for `Edition.handout_room`, and repeated by `--copies`.
    is_handout: bool = False
    #: Whether every second page is the back of the one before.
    two_sided: bool = False
    #: Any books, which `--booklet` folds: each one's count of pages, and whether it reads from the right.
    books: Sequence[tuple[int, bool]] = ()
    #: Whether it is a handout of different sheets of one size, which `--two-up` pairs. They may be `Lazy`.
    is_series: bool = False
    #: What `--only` takes for each sheet of a series: its name, and then any others.
    names: Sequence[Sequence[str]] = ()

    @property
    def is_repeated(self) -> bool:
        return self.is_handout

    @property
    def is_cut_out(self) -> bool:
        return not self.is_series and any(page.name for page in self.pages)


Part = Stack | Sheets
