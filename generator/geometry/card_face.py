"""Where everything lies on an expedition card of any size, in mm from its top left trim corner."""

from typing import NamedTuple

from generator.geometry.plane import Rect, Size

#: As much of a card as shows when it lies in a column of overlapping cards.
BAND = 14.0
#: As much of either side as shows when it is held in a tight fan.
FAN = 10.0
#: Wide enough that a cut 1.5 mm off still falls in it.
BORDER = 2.4
_POKER = (63.0, 88.0)
#: Only cards larger than this get a deeper band.
_TAROT = (70.0, 120.0)
_NAME_LINE = 3.4
#: A smaller card has no room for anything under its indices.
_LEAST_FANNED = (36.0, 44.0)


class CardFace(NamedTuple):
    """Pairs are left, then right."""

    #: The suit's colour, inside the even border.
    panel: Rect
    #: The picture. Its top edge is the shoulder of an arch, whose point rises to `apex`.
    window: Rect
    apex: float
    indices: tuple[Rect, Rect]
    #: One beside each index, or just one between them on a card too narrow for more.
    emblems: tuple[Rect, ...]
    footprints: Rect | None
    #: `None` on a miniature.
    name: Rect | None
    #: The card's size against a poker card's, by which ornament is scaled.
    scale: float
    #: Under each index, where a fan shows them: the emblem, and then the value in the other script.
    fan_emblems: tuple[Rect, ...] = ()
    fan_indices: tuple[Rect, ...] = ()
    #: How far the window's top corners are cut away for those: across, and down.
    notch: Size = (0.0, 0.0)


def card_panel(size: Size) -> Rect:
    """What the even border leaves, on a face or a back."""
    return Rect(0, 0, *size).inset(BORDER * _growth(size))


def card_face(
    size: Size, safe: float, digits: float = 1, footprints: bool = False, names: int = 1
) -> CardFace:
    """A card to be cut out, whose text and icons stay `safe` inside the cut. `names` counts lines."""
    width, height = size
    scale, panel = _scale(size), card_panel(size)
    margin = max(safe + 0.1, panel.x + 1.5 * scale)
    band = Rect.between(
        margin, margin, width - margin, min(BAND * _growth(size), 0.19 * width + 3, 0.2 * height + 3.5)
    )
    name_height = max(_NAME_LINE * names, (2.2 + 3.6 * names) * scale)
    foot = height - max(safe + 0.1, panel.x + 0.9 * scale)
    name = Rect.between(margin, foot - min(name_height, 0.2 * height), width - margin, foot)
    return _arranged(panel, band, name, digits, footprints, scale)


def hand_face(
    size: Size, safe: float, digits: float = 1, footprints: bool = False, names: int = 1, scripts: int = 1
) -> CardFace:
    """A card whose value, in each of `scripts`, and emblem show in a column and in a fan either way."""
    face = card_face(size, safe, digits, footprints, names)
    if size[0] < _LEAST_FANNED[0] or size[1] < _LEAST_FANNED[1]:
        return face
    card, window, first = Rect(0, 0, *size), face.window, face.indices[0]
    margin = max(safe + 0.1, face.panel.x + 1.3 * face.scale)
    width = min(FAN * _growth(size) - margin, 0.125 * size[0])
    index, gap = first._replace(x=margin, width=width), 0.1 * width
    emblem = Rect(index.x + gap, index.bottom + gap, width - 2 * gap, width - 2 * gap)
    other = Rect(index.x, emblem.bottom + 1.5 * gap, width, 0.9 * width)
    foot = (other if scripts > 1 else emblem).bottom + 1.8 * gap
    (x, y), side = (card.centre[0], index.centre[1]), 0.7 * index.height
    emblems: tuple[Rect, ...]
    if face.footprints:
        # One emblem and the footprints stand in the middle as a pair.
        tracks = face.footprints
        side = min(side, size[0] - 2 * index.right - tracks.width - 7 * gap)
        left = Rect(x - (side + 3 * gap + tracks.width) / 2, y - side / 2, side, side)
        face = face._replace(footprints=tracks._replace(x=left.right + 3 * gap))
        emblems, apex = (left,), window.y
    else:
        # The emblem crowns the arch, which is lowered to make room for it.
        emblems, apex = (Rect(x - side / 2, index.y + gap, side, side),), index.y + side + 2.4 * gap
        window = Rect.between(window.x, apex + 0.7 * width, window.right, window.bottom)
    return face._replace(
        window=window,
        apex=apex,
        indices=(index, index.mirrored(card)),
        emblems=emblems,
        fan_emblems=(emblem, emblem.mirrored(card)),
        fan_indices=(other, other.mirrored(card)) if scripts > 1 else (),
        notch=(index.right + 1.2 * gap - window.x, foot - window.y),
    )


def miniature_face(size: Size, digits: float = 1, footprints: bool = False) -> CardFace:
    """A picture of a card. It has no name, and a deeper band so that its number can still be read."""
    width, height = size
    scale = _scale(size)
    panel = Rect(0, 0, width, height).inset(BORDER * scale)
    margin = panel.x + 2 * scale
    depth = min(0.3 * height, max(3.2, 10 * scale))
    return _arranged(panel, Rect(margin, margin, width - 2 * margin, depth), None, digits, footprints, scale)


def _scale(size: Size) -> float:
    return min(size[0] / _POKER[0], size[1] / _POKER[1])


def _growth(size: Size) -> float:
    return max(1.0, min(size[0] / _TAROT[0], size[1] / _TAROT[1]))


def _arranged(
    panel: Rect, band: Rect, name: Rect | None, digits: float, footprints: bool, scale: float
) -> CardFace:
    gap = 0.13 * band.height
    share = 0.11 + 0.06 * digits if footprints else 0.17 + 0.08 * digits
    index_width = min(band.height * (0.46 + 0.34 * digits), band.width * share)
    index, _ = band.cut_side(index_width)
    between = band.inset(index_width + gap, 0)
    x, y = between.centre
    tracks = Rect.around(x, y, min(1.15 * band.height, 0.42 * between.width), band.height)
    side = min(0.68 * band.height, (between.width - (tracks.width if footprints else 0)) / 2 - gap)
    emblem = Rect(between.x, y - side / 2, side, side)
    emblems: tuple[Rect, ...] = (emblem, emblem.mirrored(band))
    if side < 0.5 * band.height and not footprints:
        side = min(0.8 * band.height, between.width)
        emblems = (Rect.around(x, y, side, side),)
    frame = 1.3 * scale
    top = band.bottom + 1.1 * scale
    foot = name.y - 0.8 * scale if name else panel.bottom - frame
    window = Rect.between(panel.x + frame, top, panel.right - frame, foot)
    # The arch's point rises into whatever room the emblems leave between them.
    free = 0.0 if footprints or len(emblems) == 1 else between.width - 2 * side
    apex = top - min(0.62 * band.height, 0.3 * free)
    indices = (index, index.mirrored(band))
    return CardFace(panel, window, apex, indices, emblems, tracks if footprints else None, name, scale)
