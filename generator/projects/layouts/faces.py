"""The parts of a project's kit: the faces of its pieces, their boxes, and its rulebook."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import zip_longest

from generator.checks.omissions import letters
from generator.components.colours import NIGHT
from generator.components.edition import FINE, FIRM, Edition
from generator.components.miniatures import miniature
from generator.components.parts import Part, Piece, SheetPage, Sheets, Stack
from generator.components.rulebook.block_setter import in_its_language
from generator.components.rulebook.book import Book, Volume, bound, cover_with_logo, rules_for
from generator.components.rulebook.paragraphs import quoting
from generator.components.rulebook.theme import EXPEDITIONS, Cover, Theme
from generator.components.tuck_box import ornament
from generator.design.model import Design
from generator.design.options import CARDS, Options
from generator.digits import latin_digits
from generator.errors import Source
from generator.findings import Finding
from generator.geometry.plane import IDENTITY, Point, Rect, Size, Transform, at, turned_into
from generator.messages import Message
from generator.projects.layouts.arrangement import Arranger, BoxItem
from generator.projects.layouts.blank import Blank
from generator.projects.layouts.painter import Canvas, FacePainter
from generator.projects.list_face.cards import listed_pieces, titled_box, usual_back
from generator.projects.model import (
    BoxId,
    Entry,
    PieceSet,
    Project,
    Side,
    in_row,
    repeat_named,
    side_named,
)
from generator.projects.paragraphs import LocalText, TextSetter
from generator.read.markdown.model import OwnRules, RichText, words_of
from generator.scene.nodes import Area, Group, Node, Role, Shape, ink_bounds
from generator.scene.pages import Face, Lazy
from generator.scene.palette import ON_DARK, WHITE, deepened, field, hex_of, luminance, mark, mix, on_field
from generator.scene.paths import joined, rectangle, star
from generator.scene.typeset import Align, Style
from generator.text.bidi import ARROWS
from generator.text.locale import Phrase

#: A sheet leaves this much of its room for the lines that straddle its edges, in mm.
_SHEET_RIM = 1.0
_UNDIRECTED = str.maketrans(ARROWS, "→" * len(ARROWS), "\u200f\u2066\u2069")
_SHOWN = 3
#: Between two pieces of the fan, in degrees.
_TURN = 9.0
#: From one piece to the next, as a share of their width.
_SPREAD = 0.72
#: In mm: from the band's edge to its frame, and across a star.
_FRAME, _STAR = 2.5, 14.0
#: A back that is lighter than this would turn muddy as the colour of headings.
_LIGHTEST_GROUND = 0.3


class Faces:
    """Those of one `[[piece]]`, in one edition."""

    def __init__(self, edition: Edition[Project], piece: PieceSet, blank: Blank | None = None) -> None:
        self._edition, self._piece, setter = edition, piece, TextSetter(edition, partial(_texts_in, piece))
        written, card = piece.size or CARDS["poker"], edition.options.card
        # An export gives each deck its card printer's own size.
        size = card if piece.size is None or edition.options.cut_allowance else written
        blank = blank or Blank(size, piece.shape, (size[0] / written[0], size[1] / written[1]))
        self._to_paper = IDENTITY
        if piece.is_sheet:
            self._to_paper = _fitted_to_paper(written, edition)
            blank = Blank(written, piece.shape, sheet_scale=self._to_paper.scale)
        self.blank = blank
        self._arranger = Arranger(self.blank, edition.rtl, setter)
        self._painter = FacePainter(edition, setter, self.blank)
        self._back = cache(lambda side: partial(self.face, side, True))
        self._stacks: dict[Side | None, str] = {}

    def piece(self, entry: Entry) -> Piece:
        """A deck with no back of its own has a card list's."""
        listed = self._listed.get(entry.row)
        if listed and not entry.back:
            return listed
        stack = self._stacks.setdefault(entry.back, f"{self._piece.name}-back-{len(self._stacks)}")
        front = listed.front if listed else partial(self.face, entry.front)  # type: ignore[arg-type]
        back = self._back(entry.back) if entry.back else self._plain_back
        lang = self._edition.locales[0].language.code
        title = entry.titles.get(lang) or next(iter(entry.titles.values()), "")
        return Piece(entry.name, front, back, stack if back else None, entry.aliases, lambda: title)

    def face(self, side: Side, is_back: bool = False) -> Face:
        items, to_paper = self._items(side), self._to_paper
        if is_back and to_paper.b:
            # Seen from behind, a sheet that is turned one way is turned the other.
            to_paper = to_paper.then(turned_into(to_paper.rect(self.blank.trim), 2))
        canvas = self._painter.paint(self._arranger.arrange(items), side, is_back)
        nodes, size = canvas.nodes, self.blank.size
        if self._piece.is_sheet:
            nodes, size = _on_paper(nodes, to_paper), to_paper.rect(self.blank.trim).size
        cells = {in_row(column, side.row): words for box, _ in items for column, words in box.expected_text}
        details, name_at = self._details(side, is_back), partial(_name_at, side, canvas, to_paper)
        return Face(size, nodes, list(cells.items()), self.blank.outline, details, name_at)

    def face_with_cells(self, side: Side) -> tuple[Face, dict[tuple[str, str], list[Point]]]:
        """With the corners of each map's cells on it, by the map's name and the cell's."""
        return self.face(side), {
            (drawn.name, name): [place.transform.then(self._to_paper).point(*corner) for corner in corners]
            for place in reversed(self._arranger.arrange(self._items(side)))
            if (drawn := place.item.box.map) and not drawn.is_repeated
            for name, corners in place.cells().items()
        }

    def _items(self, side: Side) -> list[BoxItem]:
        """With two languages, the first decides where boxes lie, and a box has the text of both."""
        items: dict[BoxId, BoxItem] = {}
        for language in (locale.language for locale in self._edition.locales):
            for box in side.boxes.get(language.code, next(iter(side.boxes.values()))):
                item = BoxItem(box, (LocalText(box.text, language),) if box.text else ())
                if first := items.get(box.id):
                    kept = box if first.box.is_empty else first.box
                    if box.image and box.image != kept.image:
                        message = Message("project.one_picture", box=box.name)
                        self._edition.report(Finding("left-out", message, cause=box.name, source=box.source))
                    kept = kept._replace(expected_text=first.box.expected_text + box.expected_text)
                    item = BoxItem(kept, tuple(_distinct_texts(first.texts + item.texts)))
                items[box.id] = item
        return sorted(items.values(), key=lambda item: item.box.order)

    def _details(self, side: Side, is_back: bool) -> dict[str, object] | None:
        """For the manifest."""
        maps = {drawn.name: list(drawn.map.rows) for drawn in side.maps}
        if not maps and (is_back or (side.seed is None and not self._piece.is_sheet)):
            return None
        return {"seed": 1 if side.seed is None else side.seed, "maps": maps} | (
            {"row": side.row} if side.row else {}
        )

    @cached_property
    def _listed(self) -> dict[int, Piece]:
        """By row, for a piece with no `front`."""
        return listed_pieces(self._edition.varied(card=self.blank.size), self._piece)

    @cached_property
    def _plain_back(self) -> Callable[[], Face] | None:
        is_card = self._piece.is_deck and self._piece.shape == "rectangle"
        return partial(usual_back, self._edition, self.blank.size) if is_card else None


def _fitted_to_paper(size: Size, edition: Edition[Project]) -> Transform:
    """A wide sheet gets a wide page. Half a page is always upright, so there the sheet itself turns."""
    is_wide, is_halved = size[0] > size[1], edition.options.two_up
    room = edition.handout_room() if is_halved else edition.room(is_wide)
    turned = size[::-1] if is_wide and is_halved else size
    scale = min((length - _SHEET_RIM) / side for length, side in zip(room, turned, strict=True))
    return at(turned[0] * scale, 0, scale, 90) if is_wide and is_halved else at(0, 0, scale)


def _on_paper(nodes: Sequence[Node], to_paper: Transform) -> list[Node]:
    """The boxes' own areas stay outside the group, where the preview finds them."""
    areas = [node for node in nodes if isinstance(node, Area) and node.role is Role.ART]
    drawn = [node for node in nodes if not (isinstance(node, Area) and node.role is Role.ART)]
    return [*(area._replace(rect=to_paper.rect(area.rect)) for area in areas), Group(drawn, to_paper)]


def _name_at(
    side: Side, canvas: Canvas, to_paper: Transform, rect: Rect, source: Source | str
) -> list[Message]:
    return repeat_named(side.seed, canvas.repeat_at(to_paper.inverse().point(*rect.centre), source))


def face_named(edition: Edition[Project], name: str) -> Face:
    """The front of `creatures/wolf`, or with `creatures/wolf/back` its back. `creatures` is its first card.

    A card is named as in `--only`. Raises `PrintplayError` with the nearest name if there is no such face.
    """
    piece, entry, is_back = side_named(edition.design.pieces, name)
    drawn = Faces(edition, piece).piece(entry)
    return (drawn.back if is_back and drawn.back else drawn.front)()


def ground_of(piece: PieceSet) -> str:
    """The colour of the first card's back."""
    back = piece.entries[0].back
    if not back and piece.listed:
        return piece.listed.cards[0].back.colour or NIGHT
    return next((box.fill for box in back.shown() if box.fill), NIGHT) if back else NIGHT


def piece_part(name: str, edition: Edition[Project]) -> Part:
    piece, card = edition.design.pieces[name], edition.options.card
    faces = Faces(edition, piece)
    if piece.is_deck and not edition.options.cut_allowance and card not in (Options().card, faces.blank.size):
        message = Message("project.own_size", piece=name)
        edition.report(Finding("unused-option", message, cause=name, source=piece.source, is_note=True))
    edition.report(*piece.borrowed.findings(name, edition.design, edition.lang))
    if piece.is_sheet:
        return _series(faces, piece)
    pieces = [copy for entry in piece.entries for copy in [faces.piece(entry)] * entry.count]
    return Stack(faces.blank.size, pieces, is_deck=piece.is_deck, tiles=True)


def _series(faces: Faces, piece: PieceSet) -> Sheets:
    two_sided = any(entry.back for entry in piece.entries)
    sides = [
        # A sheet with no back of its own leaves that side of the paper bare.
        (side or Side("", entry.row, None, {"": ()}), is_back)
        for entry in piece.entries
        for side, is_back in [(entry.front, False), (entry.back, True)][: 1 + two_sided] * entry.count
    ]
    pages = Lazy(len(sides), lambda index: SheetPage(faces.face(*sides[index])))
    names = [(entry.name, *entry.aliases) for entry in piece.entries for _ in range(entry.count)]
    return Sheets(pages, is_handout=True, two_sided=two_sided, is_series=True, names=names)


def deck_box(name: str, edition: Edition[Project]) -> Sheets:
    project, piece = edition.design, edition.design.pieces[name]
    # A box's opening is at a short side, however its cards are read.
    short, long = sorted(piece.size or edition.options.card)
    sized = edition.varied(card=(short, long))
    is_one_of_several = sum(other.has_box for other in project.pieces.values()) > 1
    label = [_label(piece, edition)] if piece.title or is_one_of_several else []
    front = partial(_box_front, edition, piece, piece.box_front) if piece.box_front else None
    return titled_box(sized, piece.count, ground_of(piece), small_print=label, front=front)


def _box_front(edition: Edition[Project], piece: PieceSet, side: Side, size: Size) -> Sequence[Node]:
    """Laid out on an upright card, and stretched to the box."""
    short, long = sorted(piece.size or CARDS["poker"])
    blank = Blank(size, "rectangle", (size[0] / short, size[1] / long))
    return Faces(edition, piece, blank).face(side).nodes


def _label(piece: PieceSet, edition: Edition[Project]) -> list[Phrase]:
    spare = next(iter(piece.title.values()), piece.name)
    return [Phrase(piece.title.get(v.language.code, spare), v.language) for v in edition.locales]


def _distinct_texts(texts: Sequence[LocalText]) -> list[LocalText]:
    """What two languages say alike, but for digits and direction, is printed once."""
    kept: dict[object, LocalText] = {}
    for local in texts:
        key = tuple(
            (latin_digits(run.text).translate(_UNDIRECTED), run.icon) for runs in local.text for run in runs
        )
        kept.setdefault(key, local)
    return list(kept.values())


def _texts_in(piece: PieceSet, lang: str) -> Iterator[RichText]:
    for boxes in (side.boxes.get(lang) or next(iter(side.boxes.values())) for side in piece.sides):
        yield from (box.text for box in boxes if box.text)


def rules(edition: Edition[Project]) -> Sheets:
    """Two languages that share a file share a book."""
    volumes: dict[object, Volume] = {}
    for alone in map(edition.alone, edition.locales):
        text = rules_for(alone, edition.design.rulebook, "file")
        if text.path not in volumes:
            own = in_its_language(alone, text)
            theme = _theme(edition.design)
            cover = partial(_cover, _samples(alone), theme)
            band = partial(_band, own, theme, partial(cover_with_logo, cover), text)
            book = Book(theme, cover, {}, {}, {}, band=band, piece=cache(partial(face_named, alone)))
            volumes[text.path] = Volume(own, book, [text] if text.blocks else [])
    return bound(list(volumes.values()))


def _theme(project: Project) -> Theme:
    """Ours, in the colour of the first deck's back."""
    ground = next((ground_of(piece) for piece in project.pieces.values() if piece.is_deck), NIGHT)
    if luminance(ground) > _LIGHTEST_GROUND:
        return EXPEDITIONS
    return EXPEDITIONS._replace(dark=hex_of(deepened(ground, EXPEDITIONS.ornament, 6)))


def _tagline(edition: Edition[Design], text: OwnRules) -> list[Phrase]:
    """The file's own title, unless the game's title says the same."""
    own, title = words_of(text.title), edition.say("title")[0]
    if not own or letters(own).casefold() == letters(title.text).casefold():
        return edition.say("rules_running_head")
    return [Phrase(own, title.language)]


def _samples(edition: Edition[Project]) -> list[Face]:
    """A few pieces, one of each kind in turn. Decks come first, and other pieces only if there is none."""
    pieces = list(edition.design.pieces.values())
    kinds = []
    for piece in ([piece for piece in pieces if piece.is_deck] or pieces)[:_SHOWN]:
        faces, step = Faces(edition, piece), max(1, len(piece.entries) // _SHOWN)
        kinds.append([faces.piece(entry).front for entry in piece.entries[::step][:_SHOWN]])
    fronts = [front for turn in zip_longest(*kinds) for front in turn if front]
    return [draw() for draw in fronts[:_SHOWN]]


def _band(edition: Edition[Design], theme: Theme, cover: Cover, text: OwnRules, band: Rect) -> list[Node]:
    """The title and its tagline stand together, in the middle of their box."""
    art, box, align = cover(edition, band)
    small = Style(min(13.0, max(9.0, band.width / 14)), "bold", on_field(theme.ornament), leading=0.9)
    below, above = box.cut_bottom(min(1.3 * small.size, 0.4 * box.height), 3)
    display = Style(band.width / 4, "display", ON_DARK, leading=0.74)
    words = [
        edition.write(edition.say("title"), above, display, align, "bottom", smallest=8),
        edition.write(tagline := _tagline(edition, text), below, small, align, "top", smallest=6),
    ]
    if not tagline[0].key:
        words[1] = words[1]._replace(source=quoting(text.title[0], tagline[0].text))
    ground = edition.panel(rectangle(band.inset(FIRM / 2), 3), field(theme.dark), mark(theme.dark), FIRM)
    return [ground, *art, Group(words, at(0, box.centre[1] - (ink_bounds(words) or box).centre[1]))]


def _cover(
    faces: Sequence[Face], theme: Theme, edition: Edition[Design], band: Rect
) -> tuple[list[Node], Rect, Align]:
    """The title, beside a fan of pieces, on a ground of faint stars."""
    frame, gold = band.inset(_FRAME), ornament(theme.dark)
    window, words = frame.inset(3).cut_side(0.58 * frame.width, 2, right=not edition.rtl)
    nodes: list[Node] = [] if edition.line_art else [_stars(frame, theme.dark)]
    nodes.append(Shape(rectangle(frame, 1.2), None, gold, FINE))
    width = window.width / (1.2 + _SPREAD * (len(faces) - 1))
    steps = [(place - (len(faces) - 1) / 2) * (-1 if edition.rtl else 1) for place in range(len(faces))]
    # The middle one lies on top.
    for step, face in sorted(zip(steps, faces, strict=True), key=lambda pair: -abs(pair[0])):
        scale = min(1.0, width / face.size[0], 0.82 * window.height / face.size[1])
        small, (x, y) = miniature(face, scale, is_read=False), window.centre
        across, down = small.size
        stride = min(_SPREAD * width, 1.15 * across)
        turn = at(x + step * stride, y + (abs(step) - 0.5) * 0.07 * down, turn=step * _TURN)
        nodes.append(Group(small.nodes, at(-across / 2, -down / 2).then(turn)))
    title = Rect.around(*words.centre, words.width - 5, min(words.height - 2, 0.8 * words.width))
    return nodes, title, "start"


def _stars(frame: Rect, ground: str) -> Node:
    """Eight-pointed stars that touch at their points, as on a tiled wall."""
    down = max(1, round(frame.height / _STAR))
    side = frame.height / down
    across = math.ceil(frame.width / side)
    left = frame.centre[0] - (across - 1) * side / 2
    centres = [(left + n * side, frame.y + (m + 0.5) * side) for n in range(across) for m in range(down)]
    stars = joined(star(x, y, side / 2, 0.383 * side, 8) for x, y in centres)
    return Group([Shape(stars, field(mix(ground, WHITE, 0.06)))], clip=rectangle(frame, 1.2))
