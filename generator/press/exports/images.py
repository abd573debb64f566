"""Each different face of a part as a picture, which every export starts from.

`--for images` writes those. The Game Crafter and MakePlayingCards, the printers, take one image a card, and
cut their cards in inches.
"""

import io
import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PIL import ImageOps
from PIL.Image import Image, Transpose

from generator.checks.fingerprints import fingerprint
from generator.components.edition import Edition
from generator.components.parts import Part, Piece, SheetPage, Stack
from generator.components.shop_page import part_name
from generator.design.model import Design
from generator.design.options import CARDS, PAPER_SIDES_MM, Options
from generator.errors import PrintplayError
from generator.geometry.paper import oriented
from generator.geometry.plane import MM_PER_INCH, Size, at, is_near
from generator.press.folder import Staged
from generator.press.formats import Label, stage_file
from generator.press.plan import Plan
from generator.render.pdf import PdfWriter
from generator.render.pdf_code import CodedPage, PdfCoder
from generator.render.png import png_of, rasterise
from generator.scene.nodes import Group, Role, Shape
from generator.scene.pages import Document, Face, Page
from generator.scene.palette import INK
from generator.text.log import recording

P = TypeVar("P", bound=Part)
Draw = Callable[[Edition[Design]], Part]
SERVICE = "images"
_LONGEST_NAME = 60
#: Paper on which anything that is cut out fits in one piece, in mm.
_ENDLESS_PAPER = (PAPER_SIDES_MM[1], PAPER_SIDES_MM[1])
#: The key of the page that is black inside the outline, if the pieces have one.
_MASK = "outline mask"

_PRINTERS_DPI = 300
#: What each printer adds to the cut size for bleed, both sides together, in pixels.
BLEED_PIXELS = {"gamecrafter": 75, "mpc": 72}
CUT_PIXELS = {"poker": (750, 1050), "bridge": (675, 1050), "mini": (525, 750), "tarot": (825, 1425)}
#: The printers keep text 1/8 inch inside the cut, and our cards 3 mm, so ours are drawn this much smaller.
_SAFETY_MM = 0.175
_MM_PER_PIXEL = MM_PER_INCH / _PRINTERS_DPI
#: A deck is of a named size if it is this near to ours or to the printers', in mm.
_SAME_CARD_MM = 0.6


class Listed(NamedTuple):
    """What the whole deck knows of a card, and its page does not."""

    title: str
    #: Whether it is in a deck, or a part of one, where no two cards have one back.
    has_own_back: bool


class PartListing(NamedTuple):
    """Of a part, in one language."""

    title: str
    #: By their ids.
    pieces: Mapping[str, Listed]
    #: `rectangle`, `circle` or `hex`.
    shape: str
    #: Whether a hexagon stands on a corner.
    is_pointed: bool


#: By part and language. One that cannot be drawn is missing.
Listings = Mapping[tuple[str, str], PartListing]


class Copy(NamedTuple):
    id: str
    #: Pages of `FaceWriter`, from 0.
    front: int
    back: int | None = None


def _without_copy(piece_id: str) -> str:
    return piece_id.rpartition("#")[0]


def listing_of(plan: Plan) -> PartListing:
    assert isinstance(plan.part, Stack)
    sharing = defaultdict(set)
    for piece in plan.part.pieces:
        sharing[piece.shuffled_with or piece.back].add(piece.front)
    cards = Counter(len(fronts) == 1 for fronts in sharing.values() for _ in fronts)
    # A pair that happens to share a back belongs with the rest.
    is_mostly_own = cards[True] > max(1, cards[False])
    pieces = {
        its_id: Listed(
            (piece.title and piece.title()) or piece.name,
            is_mostly_own or len(sharing[piece.shuffled_with or piece.back]) == 1,
        )
        for its_id, piece in plan.pieces
    }
    return PartListing(title_of(plan.edition, plan.job.part), pieces, *shape_of(plan.part))


def title_of(edition: Edition[Design], part: str) -> str:
    """Without the marks that set its direction, which other programs may show."""
    return part_name(edition, part)[0].text.strip("\u2066\u2067\u2068\u2069")


def shape_of(stack: Stack) -> tuple[str, bool]:
    """As a `PartListing` has it."""
    with recording():  # This face is drawn only to be measured, so its words are owed to no page.
        outline = stack.pieces[0].front().outline if stack.pieces else None
    if not outline:
        return "rectangle", False
    return ("circle", False) if "C" in outline.verbs else ("hex", stack.size[0] <= stack.size[1])


class CodedFace(NamedTuple):
    id: str
    #: `front`, `back`, or a writer's own word for a page that is no piece.
    side: str
    size: Size
    #: The same for faces that print alike.
    key: Hashable
    #: `None` if this process has coded it before.
    page: CodedPage | None


class FaceWriter(ABC):
    """Takes pages of one face each, a front and then any back, and keeps each different face once."""

    def __init__(self, service: str, label: Label, document: Document, options: Options) -> None:
        self.service, self.label, self.options, self.title = service, label, options, document.title
        self.cards: list[Copy] = []
        #: The size of every face, in mm.
        self.size: Size = (0, 0)
        self._file = io.BytesIO()
        self._pdf = PdfWriter(self._file, document)
        self._coder, self._coded = PdfCoder(options.ink), set[Hashable]()
        #: The page of each different face, by its key.
        self.kept: dict[Hashable, int] = {}

    def render(self, page: Page) -> list[CodedFace]:
        faces = []
        for piece in page.pieces:
            look = fingerprint([piece.face], self.options, stamps=True)
            # Pieces of one name and front may differ behind, and each front's file names one back.
            front = _without_copy(piece.id), look, piece.fingerprint, piece.stack
            # Validation has made sure that cards shuffled together have one back.
            key = (piece.stack or look) if piece.side == "back" else front
            faces.append(CodedFace(piece.id, piece.side, piece.face.size, key, self.coded(key, page)))
        return faces

    def coded(self, key: Hashable, page: Page) -> CodedPage | None:
        if key in self._coded:
            return None
        self._coded.add(key)
        return self._coder.code(page)

    def add(self, faces: list[CodedFace], /) -> None:
        for face in faces:
            if face.page:
                self._pdf.add(face.page, is_shown=face.key not in self.kept)
            self.size, number = face.size, self.kept.setdefault(face.key, len(self.kept))
            if face.side == "front":
                self.cards.append(Copy(face.id, number))
            elif face.side == "back":
                self.cards[-1] = self.cards[-1]._replace(back=number)

    def close(self) -> list[Staged]:
        self._pdf.close()
        return list(self.files())

    @abstractmethod
    def files(self) -> Iterator[Staged]: ...

    def pictures(self, pages: Sequence[int], pixels: tuple[int, int]) -> Iterator[Image]:
        return rasterise(self._file.getvalue(), self.options.dpi, pixels, pages)

    def backs(self, cards: Sequence[Copy]) -> dict[int, str]:
        """A name for each different back of `cards`."""
        pages = dict.fromkeys(card.back for card in cards if card.back is not None)
        return {page: "back" if number == 1 else f"back-{number}" for number, page in enumerate(pages, 1)}

    def path(self, name: str) -> str:
        return f"{self.service}/{self.label.stem}-{name}.png"

    def staged(self, path: str, picture: Image, **details: Any) -> Staged:
        data = png_of(picture, self.options.dpi)
        return stage_file(self.label, path, data, format=self.service, pages=1, pieces=[], **details)


def is_box(part: str) -> bool:
    return part.rpartition("-")[2] == "box"


def as_stack(name: str, draw: Draw, edition: Edition[Design]) -> Stack:
    """Any part as pieces of one size. A board is drawn whole, and a sheet has its paper's margin."""
    is_cut_out = _is_cut_out(draw, edition)
    part = draw(edition.varied(paper=_ENDLESS_PAPER) if is_cut_out else edition)
    if isinstance(part, Stack):
        return part
    pages = list(part.pages if not is_cut_out or is_box(name) else map(_without_marks, part.pages))
    rim = 0 if is_cut_out else edition.options.margin
    size = max(p.face.size[0] for p in pages) + 2 * rim, max(p.face.size[1] for p in pages) + 2 * rim
    faces = [partial(centred, page.face, size) for page in pages]
    has_backs = part.two_sided and not part.books
    title, pieces = title_of(edition, name), []
    firsts = range(0, len(faces), 1 + has_backs)
    for number, index in enumerate(firsts, 1):
        seed = (pages[index].face.details or {}).get("seed", number)
        its_name, its_title = (f"{name}-{number}", f"{title} {seed}") if len(firsts) > 1 else (name, title)
        back = faces[index + 1] if has_backs else None
        pieces.append(Piece(its_name, faces[index], back, title=partial(str, its_title)))
    return Stack(size, pieces, is_deck=part.is_repeated)


def _is_cut_out(draw: Draw, edition: Edition[Design]) -> bool:
    with recording():  # The text that this trial sets is not kept.
        part = draw(edition)
    return not isinstance(part, Stack) and all(page.name for page in part.pages)


def _without_marks(page: SheetPage) -> SheetPage:
    nodes = [n for n in page.face.nodes if not (isinstance(n, Shape) and n.role in (Role.CUT, Role.FOLD))]
    return page._replace(face=replace(page.face, nodes=nodes))


def centred(face: Face, size: Size, turn: float = 0) -> Face:
    shift = at(-face.size[0] / 2, -face.size[1] / 2).then(at(size[0] / 2, size[1] / 2, 1, turn))
    return Face(size, [Group(face.nodes, shift)], face.expected_text)


class ImagesWriter(FaceWriter):
    def __init__(
        self, service: str, listings: Listings, label: Label, document: Document, options: Options
    ) -> None:
        super().__init__(service, label, document, options)
        self.listing = listings[label.part, label.lang]

    def render(self, page: Page) -> list[CodedFace]:
        faces = []
        for piece in page.pieces:
            face = piece.face
            if face.outline:
                mask = self.coded(_MASK, Page(face.size, [Shape(face.outline, INK)]))
                faces.append(CodedFace(piece.id, _MASK, face.size, _MASK, mask))
            # Its art runs on past the outline, so that the edge has no white in it.
            faces += super().render(page._replace(pieces=[piece._replace(face=replace(face, outline=None))]))
        return faces

    def pixels(self) -> tuple[int, int]:
        across, down = (max(1, round(side * self.options.dpi / MM_PER_INCH)) for side in self.size)
        return across, down

    def files(self) -> Iterator[Staged]:
        pixels, mask = self.pixels(), None
        if _MASK in self.kept:
            (black,) = self.pictures([self.kept[_MASK]], pixels)
            mask = ImageOps.invert(black.convert("L"))
        copies = defaultdict(list)
        for card in self.cards:
            copies[card.front].append(card)
        paths = self._paths([first for first, *_ in copies.values()])
        for (page, path), picture in zip(paths.items(), self.pictures(list(paths), pixels), strict=True):
            if mask:
                picture.putalpha(mask)
            details: dict[str, object] = {"side": "back", "width": self.size[0], "height": self.size[1]}
            if cards := copies.get(page):
                first = cards[0]
                details |= {
                    "side": "front",
                    "cards": [card.id for card in cards],
                    "title": self.listing.pieces[first.id].title,
                    "back": None if first.back is None else paths[first.back],
                }
            yield self.staged(path, picture, **details)

    def _paths(self, cards: Sequence[Copy]) -> dict[int, str]:
        """By page. A back is named for its piece if no other piece has it."""
        names = {card.front: _in_a_file_name(_without_copy(card.id)) for card in cards}
        sharing = Counter(card.back for card in cards)
        names |= {
            c.back: f"{names[c.front]}-back" for c in cards if c.back is not None and sharing[c.back] == 1
        }
        names |= self.backs([card for card in cards if sharing[card.back] > 1])
        taken: dict[str, int] = {}
        for page, name in names.items():
            numbered = (f"{name}-{number}" if number > 1 else name for number in range(1, len(names) + 2))
            taken[next(free for free in numbered if free not in taken)] = page
        return {page: self.path(name) for name, page in taken.items()}


def _in_a_file_name(name: str) -> str:
    """In one letter case, as some disks know no other."""
    return re.sub(r"[^\w\u200c+]+", "-", name.casefold())[:_LONGEST_NAME].strip("-") or "piece"


def with_their_bleed(service: str, options: Options) -> Options:
    bleed = BLEED_PIXELS[service] * _MM_PER_PIXEL / 2 + _SAFETY_MM
    return replace(options, bleed=bleed, cut_allowance=_SAFETY_MM, dpi=_PRINTERS_DPI)


def at_their_size(service: str, name: str, draw: Draw, edition: Edition[Design]) -> Draw:
    """`draw`, for the printers' card of the deck's size. `edition` is as the user asked for it."""
    deck = draw(edition)
    assert isinstance(deck, Stack)
    if deck.pieces[0].front().outline:
        raise PrintplayError("exports.not_oblong", deck=name, service=service)
    for size_name, pixels in CUT_PIXELS.items():
        across, down = (side * _MM_PER_PIXEL for side in pixels)
        ours, theirs = CARDS[size_name], (across, down)
        if any(is_near(sorted(deck.size), size, _SAME_CARD_MM) for size in (ours, theirs)):
            card = across - 2 * _SAFETY_MM, down - 2 * _SAFETY_MM
            return partial(drawn_with, draw, card=oriented(card, deck.size[0] > deck.size[1]))
    sizes = {"width": deck.size[0], "height": deck.size[1], "choices": list(CUT_PIXELS)}
    raise PrintplayError("exports.no_such_size", deck=name, service=service, **sizes)


def drawn_with(draw: Callable[[Edition[Design]], P], edition: Edition[Design], **changes: Any) -> P:
    return draw(edition.varied(**changes))


class PrinterWriter(FaceWriter):
    def files(self) -> Iterator[Staged]:
        across, down = (round((side + 2 * self.options.bleed) / _MM_PER_PIXEL) for side in self.size)

        def upright(picture: Image, turn: Transpose) -> Image:
            return picture.transpose(turn) if across > down else picture

        backs = {page: self.path(name) for page, name in self.backs(self.cards).items()}
        for path, picture in zip(backs.values(), self.pictures(list(backs), (across, down)), strict=True):
            # A back turns the other way, so that its top lies behind the top of a turned front.
            yield self.staged(path, upright(picture, Transpose.ROTATE_90), side="back")
        digits = max(2, len(str(len(self.cards))))
        fronts = self.pictures([card.front for card in self.cards], (across, down))
        for number, (card, picture) in enumerate(zip(self.cards, fronts, strict=True), 1):
            path, back = self.path(f"{number:0{digits}}"), None if card.back is None else backs[card.back]
            front = upright(picture, Transpose.ROTATE_270)
            yield self.staged(path, front, side="front", cards=[card.id], back=back)
