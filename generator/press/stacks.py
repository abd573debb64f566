"""Cards and other pieces of one size, imposed on pages with their cutting marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import DUPLEX_SLIP, Piece, Stack
from generator.design.decoding import persian_letters
from generator.design.model import MOST_CARDS, Design
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.geometry.imposition import Grid, Side, impose
from generator.geometry.marks import Bay, Segment, bays, corner_ticks, crop_marks
from generator.geometry.plane import Rect, box_of
from generator.messages import Message, nearest
from generator.press.labels import label_and_ruler
from generator.scene.nodes import Node, Role, Shape, Symbol, Use
from generator.scene.pages import Page, Placement
from generator.scene.palette import INK, mark
from generator.scene.paths import joined, line

#: Shows on a light border and on a dark one.
_TICK = mark("#8c8c8c")
_FOLD_DASH = (2.4, 1.0, 0.2, 1.0)
_FACES_KEPT = 256


def chosen_pieces(stack: Stack, only: Sequence[str], copies: int) -> list[tuple[str, Piece]]:
    """The pieces to print under `--only` and `--copies`, each with an id of its own."""
    pieces = list(stack.pieces)
    if only and stack.is_deck:
        pieces = _named(pieces, only)
    if len(pieces) * copies > MOST_CARDS:
        raise PrintplayError(Message("design.too_many_cards", count=len(pieces) * copies, limit=MOST_CARDS))
    pieces *= copies
    return list(zip(_ids(pieces), pieces, strict=True))


def _named(pieces: Sequence[Piece], only: Sequence[str]) -> list[Piece]:
    """A card's own name or id comes before another card's alias."""
    own: defaultdict[str, set[int]] = defaultdict(set)
    aliases: defaultdict[str, set[int]] = defaultdict(set)
    for index, (piece, its_id) in enumerate(zip(pieces, _ids(pieces), strict=True)):
        for names, index_of in (((piece.name, its_id), own), (piece.aliases, aliases)):
            for name in names:
                index_of[_plain(name)].add(index)
    known, wanted = {**aliases, **own}, set[int]()
    words = list(only)
    while words:
        # A title with a comma in it has come as several words.
        count = next((n for n in range(len(words), 0, -1) if _plain(" ".join(words[:n])) in known), 0)
        if not count:
            hint = nearest(words[0], dict.fromkeys(name for p in pieces for name in (p.name, *p.aliases)))
            raise PrintplayError(Message("press.unknown_card", card=words[0], hint=hint))
        wanted |= known[_plain(" ".join(words[:count]))]
        del words[:count]
    return [pieces[index] for index in sorted(wanted)]


def _plain(name: str) -> str:
    return " ".join(re.sub("[,،\u200c]", " ", persian_letters(latin_digits(name)).casefold()).split())


def _ids(pieces: Sequence[Piece]) -> list[str]:
    seen: Counter[str] = Counter()
    ids = []
    for piece in pieces:
        seen[piece.name] += 1
        ids.append(f"{piece.name}#{seen[piece.name]}")
    return ids


def stack_pages(edition: Edition[Design], stack: Stack) -> tuple[int, Iterator[Page], bool]:
    """The number of pages, the pages, and whether they are printed on both sides."""
    options = edition.options
    pieces = chosen_pieces(stack, options.only, options.copies)
    backs = any(piece.back for _, piece in pieces)
    layout = options.layout if backs or options.layout == "single" else "fronts"
    grid = impose(
        options.paper, stack.size, layout, options.margin, options.bleed, options.flip, options.back_offset
    )
    return grid.pages(len(pieces), backs), _pages(edition, grid, pieces, backs), layout == "duplex"


def _pages(
    edition: Edition[Design], grid: Grid, pieces: list[tuple[str, Piece]], backs: bool
) -> Iterator[Page]:
    drawn = lru_cache(_FACES_KEPT)(lambda draw: draw())
    # Most pages have the same slots, and so the same marks.
    surround: Callable[..., tuple[list[Rect], Node, list[Bay]]] = lru_cache(None)(_surround)
    for side in grid.sides(len(pieces), backs):
        shown, marks, free = surround(
            grid, tuple((slot.side, slot.trim) for slot in side.slots), edition.options.bleed
        )
        placements = []
        for slot, box in zip(side.slots, shown, strict=True):
            name, piece = pieces[slot.piece]
            if draw := piece.front if slot.side == "front" else piece.back:
                quarters = 2 if slot.upside_down else 0
                placements.append(
                    Placement(name, slot.side, drawn(draw), slot.trim, box, quarters, piece.shuffled_with)
                )
        nodes = (
            [marks, *_label_and_ruler(edition, side, grid.sheets(len(pieces)), free)]
            if grid.printable
            else []
        )
        yield Page(grid.page, nodes, placements, grid.printable)


def _label_and_ruler(edition: Edition[Design], side: Side, sheets: int, free: list[Bay]) -> list[Node]:
    locale = edition.locales[0]
    sides = {slot.side for slot in side.slots}
    which = locale.say(f"side_{sides.pop()}" if len(sides) == 1 else "side_both")
    return label_and_ruler(
        edition, free, [locale.say("sheet_number", number=side.sheet, count=sheets, side=which)]
    )


def _surround(
    grid: Grid, slots: tuple[tuple[str, Rect], ...], bleed: float
) -> tuple[list[Rect], Node, list[Bay]]:
    """How much of each piece shows, the marks around them, and the room that is left."""
    trims = [trim for _, trim in slots]
    shown = [trim.inset(-bleed) for trim in trims]
    if grid.printable is None:
        return shown, Use(Symbol("marks", ())), []
    area = grid.printable.inset(HAIRLINE / 2)
    fronts = [trim for side, trim in slots if side == "front"]
    if not fronts and bleed < DUPLEX_SLIP:
        shown = _with_slip(shown, DUPLEX_SLIP - bleed, grid.printable)
    block = _block(shown)
    crops = crop_marks(trims, shown if fronts else [block], area)
    nodes = [Shape(joined(line(*crop) for crop in crops), stroke=INK, width=HAIRLINE, role=Role.CUT)]
    ticks = [[_within(point, area) for point in tick] for trim in fronts for tick in corner_ticks(trim)]
    nodes.append(Shape(joined(line(*tick) for tick in ticks), stroke=_TICK, width=HAIRLINE, role=Role.CUT))
    folds = [_fold_line(grid, area)] if grid.layout == "fold" else []
    nodes += [
        Shape(line(*fold), stroke=INK, width=HAIRLINE, dash=_FOLD_DASH, role=Role.FOLD) for fold in folds
    ]
    return shown, Use(Symbol("marks", nodes)), bays(block, crops + folds, grid.printable)


def _block(rects: Sequence[Rect]) -> Rect:
    return box_of(corner for rect in rects for corner in rect.corners())


def _within(point: tuple[float, float], area: Rect) -> tuple[float, float]:
    return min(max(point[0], area.x), area.right), min(max(point[1], area.y), area.bottom)


def _with_slip(shown: list[Rect], slip: float, area: Rect) -> list[Rect]:
    """Each box grown on the sides where it has no neighbour."""
    x, y, width, height = shown[0]

    def cell(box: Rect) -> tuple[int, int]:
        return round((box.x - x) / width), round((box.y - y) / height)

    taken = set(map(cell, shown))

    def reach(box: Rect, dx: int, dy: int) -> float:
        column, row = cell(box)
        return 0.0 if (column + dx, row + dy) in taken else slip

    grown = (
        Rect.between(
            b.x - reach(b, -1, 0), b.y - reach(b, 0, -1), b.right + reach(b, 1, 0), b.bottom + reach(b, 0, 1)
        )
        for b in shown
    )
    return [box.overlap(area) or box for box in grown]


def _fold_line(grid: Grid, area: Rect) -> Segment:
    x, y = area.centre
    return ((x, area.y), (x, area.bottom)) if grid.behind.a < 0 else ((area.x, y), (area.right, y))
