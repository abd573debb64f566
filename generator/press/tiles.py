"""A board or mat that is larger than the paper, spread over pages with marks to join them by."""

from collections.abc import Iterator, Sequence

from generator.components.edition import HAIRLINE, Edition
from generator.components.parts import Piece
from generator.design.model import Design
from generator.errors import DoesNotFit
from generator.geometry.marks import BAY_DEPTH, MARK_GAP, Bay
from generator.geometry.paper import oriented, page_areas, printable
from generator.geometry.plane import Rect, Size
from generator.geometry.tiling import OVERLAP, windows
from generator.messages import Message
from generator.press.fingerprints import fingerprint
from generator.press.labels import label_and_ruler
from generator.scene.nodes import Group, Node, Role, Shape
from generator.scene.pages import Page, Placement
from generator.scene.palette import INK, MUTED
from generator.scene.paths import joined, line, rectangle

#: The room around a window for its marks, in mm.
_MARKS = 3.0
MOST_TILES = 200
#: Ends the id of a piece's back, whose pages are printed as fronts.
BACK = "-back"


def tiled_pages(
    edition: Edition[Design], size: Size, pieces: Sequence[tuple[str, Piece]], layout: str
) -> tuple[int, Iterator[Page]]:
    """Row by row from the top left. A back follows its front as pages of its own, to be glued behind it."""
    options = edition.options
    paper, whole = options.press_sheet or options.paper, Rect(0, 0, *size)
    areas = [page_areas(paper, options.margin, landscape)[0] for landscape in (False, True)]
    rooms = [area.inset(_MARKS).size for area in areas]
    landscape, rows = windows(whole.inset(-options.bleed), rooms) if min(rooms[0]) > 2 * OVERLAP else (0, [])
    if not 0 < sum(map(len, rows)) <= MOST_TILES:
        raise DoesNotFit(Message("press.too_many_tiles", width=size[0], height=size[1], limit=MOST_TILES))
    page, area = oriented(paper, bool(landscape)), areas[landscape]
    limit = printable(page, options.margin)
    footer = Bay(Rect(area.x, limit.bottom - BAY_DEPTH, area.width, BAY_DEPTH), upright=False)
    places = [
        (row, column, window) for row, its in enumerate(rows, 1) for column, window in enumerate(its, 1)
    ]

    def sides(piece: Piece) -> list[int]:
        """Those to print: 0 is the front, and 1 the back."""
        return [0] * (layout != "backs") + [1] * (layout != "fronts" and piece.back is not None)

    def pages() -> Iterator[Page]:
        for name, piece in pieces:
            faces = [draw() for draw in (piece.front, piece.back) if draw]
            for side in sides(piece):
                for row, column, window in places:
                    shown = Rect.around(*area.centre, *window.size)
                    trim = whole.moved(shown.x - window.x, shown.y - window.y)
                    placed = Placement(name + BACK * side, "front", faces[side], trim, shown)
                    placed = placed._replace(fingerprint=fingerprint(faces, options))
                    place = edition.locales[0].say(
                        "tile_place", row=row, rows=len(rows), column=column, columns=len(rows[0])
                    )
                    nodes = [*_marks(placed), *label_and_ruler(edition, [footer], [place])]
                    yield Page(page, nodes, [placed], limit)

    return len(places) * sum(len(sides(piece)) for _, piece in pieces), pages()


def _marks(piece: Placement) -> list[Node]:
    """Beside the window, a mark in line with each edge of the piece and with the middle of each overlap."""
    trim, shown = piece.trim, piece.shown
    near, far = shown.inset(-MARK_GAP), shown.inset(-_MARKS + HAIRLINE)
    cuts = Rect.between(
        trim.x if trim.x >= shown.x - HAIRLINE else shown.x + OVERLAP / 2,
        trim.y if trim.y >= shown.y - HAIRLINE else shown.y + OVERLAP / 2,
        trim.right if trim.right <= shown.right + HAIRLINE else shown.right - OVERLAP / 2,
        trim.bottom if trim.bottom <= shown.bottom + HAIRLINE else shown.bottom - OVERLAP / 2,
    )
    marks = [
        line((x, a), (x, b))
        for x in (cuts.x, cuts.right)
        for a, b in ((far.y, near.y), (near.bottom, far.bottom))
    ]
    marks += [
        line((a, y), (b, y))
        for y in (cuts.y, cuts.bottom)
        for a, b in ((far.x, near.x), (near.right, far.right))
    ]
    nodes: list[Node] = [Shape(joined(marks), stroke=INK, width=HAIRLINE, role=Role.CUT)]
    if outline := piece.face.outline:
        nodes.append(
            Group([Shape(outline.transformed(piece.transform), None, MUTED, HAIRLINE)], clip=rectangle(shown))
        )
    return nodes
