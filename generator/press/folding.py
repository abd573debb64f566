"""Books as sheets to fold down the middle and staple."""

from collections.abc import Iterator, Sequence
from itertools import islice

from generator.geometry.paper import printable
from generator.geometry.plane import Size, at
from generator.scene.pages import Page

_PAGES_A_SHEET = 4


def half_of(paper: Size) -> Size:
    short, long = sorted(paper)
    return long / 2, short


def folding_order(count: int, rtl: bool) -> list[tuple[int, int]]:
    """The page on the left and on the right of each side, from 0. Those from `count` on are blank."""
    last = -(-count // _PAGES_A_SHEET) * _PAGES_A_SHEET - 1
    spreads = [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]
    return [(right, left) if rtl else (left, right) for left, right in spreads]


def folded(pages: Iterator[Page], books: Sequence[tuple[int, bool]], margin: float) -> Iterator[Page]:
    """Each book is a booklet of its own, the outermost sheet first. Its backs are as they are read."""
    for count, rtl in books:
        book = list(islice(pages, count))
        width, height = book[0].size
        for spread in folding_order(count, rtl):
            halves = [
                (n, book[n].through(at(place * width, 0), 0)) for place, n in enumerate(spread) if n < count
            ]
            pieces = [
                piece._replace(id=f"page#{n + 1}", side="front")
                for n, half in halves
                for piece in half.pieces
            ]
            size = 2 * width, height
            yield Page(
                size, [node for _, half in halves for node in half.nodes], pieces, printable(size, margin)
            )
