"""Where a whole-page sheet, or two half-page ones, lie on the paper."""

from generator.errors import DoesNotFit
from generator.geometry.plane import Rect, Size
from generator.messages import Message

#: The strip along the foot of the printable area that holds the page's label and ruler, in mm.
FOOTER = 5.0
#: Between two sheets on one page, in mm. The cut runs down its middle.
TWO_UP_GAP = 10.0


def oriented(paper: Size, landscape: bool) -> Size:
    short, long = sorted(paper)
    return (long, short) if landscape else (short, long)


def printable(page: Size, margin: float) -> Rect:
    return Rect(0, 0, *page).inset(margin)


def page_areas(paper: Size, margin: float, landscape: bool = False, halved: bool = False) -> list[Rect]:
    """The place of each sheet. Halves stand side by side on a landscape page."""
    _, area = printable(oriented(paper, landscape or halved), margin).cut_bottom(FOOTER)
    return area.columns(2, TWO_UP_GAP) if halved else [area]


def page_room(paper: Size, margin: float, landscape: bool = False, halved: bool = False) -> Size:
    return page_areas(paper, margin, landscape, halved)[0].size


def too_large(size: Size, room: Size, key: str = "findings.too_large") -> DoesNotFit:
    across, down = (max(0.0, side) for side in room)
    return DoesNotFit(Message(key, width=size[0], height=size[1], across=across, down=down))
