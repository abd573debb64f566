"""Finds the cards on ready-made sheets: by their crop marks, or else by where their ink lies.

Each sheet is measured. What most sheets of a file agree on is its grid, and a page that lacks it is told of.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, product
from math import dist
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from PIL import Image, ImageChops

from generator.design.model import MOST_CARDS
from generator.design.options import CARDS
from generator.errors import PrintplayError
from generator.findings import Findings
from generator.geometry.paper import oriented, turn_over
from generator.geometry.plane import MM_PER_INCH, Rect, Size, is_near, union
from generator.messages import Message, first_few
from generator.press.imposing.model import (
    SAME_CARD_MM,
    ReadyFace,
    Request,
    Sheeting,
    Sides,
    doubt,
    note,
)

#: Cards are compared as pixels, since a PDF that is saved again has other bytes. A changed comma shows.
LOOK_DPI = 100
#: A sheet is measured at ten pixels to the mm.
_DPI = 254
#: Paper is at least this light in every channel, a JPEG's noise included.
_PAPER = 238
#: Ink that spans less than this share of a card does not show its edges.
_LEAST_INKED = 0.85
#: Of the block of cards, the share that marks between them may cover.
_MOST_STRAY_INK = 0.004
#: Pictures of sheets that have as many cards differ in size by no larger factor.
_SAME_SCALE = 1.1
# All in mm.
#: Scans of one paper differ this much.
SAME_PAPER = 3.0
#: Ink that is narrower is a label, a ruler or a mark.
_SMALLEST_CARD = 12.0
_THICKEST_MARK, _SHORTEST_MARK = 0.7, 0.6
#: Measures of one length differ by no more.
_ERROR = 0.35
#: A neighbour's edge may reach this far into an empty slot.
_RIM = 2.5
#: Cards, and the spaces between them, are designed in half millimetres or in eighths of an inch.
_STEPS, _NEAR_A_STEP = (0.5, MM_PER_INCH / 8), 0.11
_Span = tuple[float, float]
#: Cards are compared at this size in pixels, and are alike within so many levels.
_COMPARED, _SAME_LEVELS = (16, 16), 12


class ReadySheet(NamedTuple):
    #: Its PDF and page, or its folder and picture.
    source: Path
    name: int | str
    size: Size
    #: At a density in dpi.
    picture: Callable[[float], Image.Image]
    #: The side in a trim, which has a bleed of so many mm, and is so many quarter turns from upright.
    cut: Callable[[Rect, float, int], ReadyFace]
    #: The box of each letter. A picture has none.
    letters: Callable[[], Sequence[Rect]] = tuple
    #: The edge on which it is turned over, if not sideways.
    flip: str | None = None
    #: The side of a picture's pixel in mm, if nothing states it.
    pixel: float = 0


class Cuts(NamedTuple):
    #: Row by row from the top left.
    trims: Sequence[Rect]
    gap: Size
    #: How far each card's art runs on past its cut.
    bleed: float
    #: `marks`, `ink`, `centre` or `given`.
    found_by: str

    @property
    def card(self) -> Size:
        return self.trims[0].size


class _Survey(NamedTuple):
    """What one sheet shows by itself."""

    sheet: ReadySheet
    #: Or else the error that says why there are none.
    cuts: Cuts | PrintplayError
    #: The box around its cards, if their edges show.
    block: Rect | None = None
    cuts_text: bool = False


class _Row(NamedTuple):
    """Evenly spaced cards along one side of the sheet."""

    start: float
    length: float
    gap: float

    def end(self, count: int) -> float:
        return self.start + count * (self.length + self.gap) - self.gap


def cards_on(
    sheets: Sequence[tuple[ReadySheet, ReadySheet | ReadyFace | None]], request: Request, findings: Findings
) -> tuple[list[Sides], Size]:
    """The cards on the sheets of one source, and their size. A back is a sheet, or every card's."""
    assert request.sheeting
    if (count := len(sheets) * request.sheeting.columns * request.sheeting.rows) > MOST_CARDS:
        raise PrintplayError("design.too_many_cards", count=count, limit=MOST_CARDS)
    survey_of = cache(partial(_survey, request.sheeting, request.card))
    paper, usual = _usual([survey_of(front) for front, _ in sheets])
    finest = min((front.pixel for front, _ in sheets if front.pixel), default=0)
    cards, empty, doubts = list[Sides](), list[int](), defaultdict[str, list[int | str]](list)
    for front, back in sheets:
        found = _located(survey_of(front), usual)
        cuts, picture = found or usual, front.picture(LOOK_DPI)
        cuts_text = _cuts_text(front, picture, cuts)
        if not is_near(front.size, paper, SAME_PAPER) or (cuts_text and not found):
            doubts["not_sheets"].append(front.name)
            continue
        ink = _ink_of(picture)
        trims = [trim for trim in cuts.trims if not _is_empty(ink, front.size, trim)]
        # A sheet for a screen is filled up with black.
        trims = [trim for trim in trims if not (front.pixel and _is_black(picture, front.size, trim))]
        empty.append(len(cuts.trims) - len(trims))
        # A smaller picture may have fewer cards, and not smaller ones.
        is_enlarged = front.pixel > _SAME_SCALE * finest and usual.found_by != "given"
        if cuts_text or (trims and (is_enlarged or not found)):
            doubts["cut_through_text" if cuts_text else "not_measured"].append(front.name)
        if cuts.found_by != "given" and _has_cards_outside(ink, front.size, cuts):
            doubts["outside_slots"].append(front.name)
        if not (back or request.backs) and sheets[1:] and _are_alike(picture, front.size, trims):
            doubts["sheets_may_be_backs"].append(front.name)
        if not (back or request.backs) and request.sheeting.columns == 2 and trims == cuts.trims:
            left, right = (_are_alike(picture, front.size, trims[column::2]) for column in (0, 1))
            doubts["may_be_folded"] += [front.name] * (left != right)
        fronts = [front.cut(trim, cuts.bleed, 0) for trim in trims]
        if isinstance(back, ReadySheet):
            slots, quarters = _behind(cuts, survey_of(back), usual)
            backs = (back.cut(slots[trim], cuts.bleed, quarters) for trim in trims)
            cards += zip(fronts, backs, strict=True)
            if key := _doubt_of_backs(back, slots, trims):
                doubts[key].append(back.name)
        else:
            cards += [(face, back) for face in fronts]
    if len(doubts.get("sheets_may_be_backs", ())) == len(sheets):  # Then they are copies.
        del doubts["sheets_may_be_backs"]
    source, (x, y, width, height) = sheets[0][0].source, usual.trims[0]
    findings.extend(
        doubt(source, key, pages=first_few(list(dict.fromkeys(names))))
        for key, names in doubts.items()
        if names
    )
    columns, rows = request.sheeting[:2]
    if not (request.card or _is_named(usual.card)) and (grid := _better_grid(usual.card, columns, rows)):
        findings.add(doubt(source, "may_be_swapped", width=width, height=height, grid=grid))
    measures = {"x": x, "y": y, "width": width, "height": height, "gap": list(dict.fromkeys(usual.gap))}
    findings.add(note(source, "slots", how=Message(f"impose.by_{usual.found_by}"), **measures))
    if any(empty):
        findings.add(note(source, "empty_slots", count=sum(empty)))
    # Each sheet of backs is as full as that of their fronts.
    if empty[::2] == empty[1::2] and len(set(empty)) > 1 and not (request.backs or sheets[0][1]):
        findings.add(doubt(source, "pages_may_alternate"))
    return cards, usual.card


def _has_cards_outside(ink: Image.Image, paper: Size, cuts: Cuts) -> bool:
    """Whether a patch of nearly a card's size lies in no slot. A frame around the slots is none."""
    rest = ink.copy()
    for trim in cuts.trims:
        rest.paste(0, pixel_box(ink, paper, trim.inset(-cuts.bleed - _RIM)))
    blots = (blot for blot in _blots(rest, paper) if not blot.overlap(cuts.trims[0]))
    return any(
        all(own > _LEAST_INKED * side for own, side in zip(b.size, cuts.card, strict=True)) for b in blots
    )


def _are_alike(picture: Image.Image, paper: Size, trims: Sequence[Rect]) -> bool:
    """Whether a sheet has several cards, and all show the same."""
    cards = [picture.crop(pixel_box(picture, paper, trim.inset(1))).resize(_COMPARED) for trim in trims]
    differences = (ImageChops.difference(cards[0], card).convert("L").histogram() for card in cards[1:])
    return len(cards) > 3 and not any(any(levels[_SAME_LEVELS:]) for levels in differences)


def _is_black(picture: Image.Image, paper: Size, trim: Rect) -> bool:
    return max(picture.crop(pixel_box(picture, paper, trim.inset(_RIM))).tobytes()) < _SAME_LEVELS


def _is_named(card: Size, within: float = SAME_CARD_MM) -> bool:
    return any(is_near(oriented(card), named, within) for named in CARDS.values())


def _better_grid(card: Size, columns: int, rows: int) -> str | None:
    """One that cuts the same block into cards of a named size: the counts swapped, or each one off."""
    width, height = card
    if any(map(_is_named, product((width, width * columns / rows), (height, height * rows / columns)))):
        return f"{rows}x{columns}"
    near = product(*(range(max(1, count - 1), count + 2) for count in (columns, rows)))
    return next(
        (f"{c}x{r}" for c, r in near if _is_named((width * columns / c, height * rows / r), _ERROR)), None
    )


def _usual(surveys: Sequence[_Survey]) -> tuple[Size, Cuts]:
    """The paper and the cuts that most sheets have. A cover, too, can look like cards that touch."""
    measured = [(one.sheet.size, one.cuts, one.cuts_text) for one in surveys if isinstance(one.cuts, Cuts)]
    if not measured:
        raise next(one.cuts for one in surveys if isinstance(one.cuts, PrintplayError))

    @cache
    def support(paper: Size, card: Size) -> tuple[int, bool]:
        alike = (
            is_near(size, paper, SAME_PAPER) and is_near(cuts.card, card, _ERROR) and not cuts_text
            for size, cuts, cuts_text in measured
        )
        return sum(alike), _is_named(card)

    paper, cuts, _ = max(
        measured, key=lambda one: (support(one[0], one[1].card), one[1].found_by != "centre")
    )
    return paper, cuts


def _located(survey: _Survey, usual: Cuts) -> Cuts | None:
    """Cards of the usual size whose edges are those of this sheet's. It may be shifted, or partly filled."""
    if usual.found_by in ("given", "centre"):
        return usual
    if not (block := survey.block):
        return None
    x, y = block.x - usual.trims[0].x, block.y - usual.trims[0].y
    shifted = usual._replace(trims=[trim.moved(x, y) for trim in usual.trims])
    for cuts in filter(None, (usual, _own_cuts(survey, usual), shifted)):
        corners = [trim.corners() for trim in cuts.trims]
        if all(any(is_near(c[n], block.corners()[n], _ERROR) for c in corners) for n in (0, 2)):
            return cuts
    return None


def _own_cuts(survey: _Survey, usual: Cuts) -> Cuts | None:
    cuts = survey.cuts
    if not isinstance(cuts, Cuts) or cuts.found_by == "centre" or not is_near(cuts.card, usual.card, _ERROR):
        return None
    return cuts._replace(trims=[Rect.around(*trim.centre, *usual.card) for trim in cuts.trims])


def _behind(fronts: Cuts, survey: _Survey, usual: Cuts) -> tuple[dict[Rect, Rect], int]:
    """Each slot's back, by the turn of the sheet or else by its own edges, and its quarter turns."""
    sheet = survey.sheet
    if sheet.pixel and max(fronts.trims[0][:2]) < _ERROR:  # A sheet for a screen is never turned over.
        return {trim: trim for trim in fronts.trims}, 0
    sideways = sheet.flip is None or (sheet.flip == "long") != (sheet.size[0] > sheet.size[1])
    own = _own_cuts(survey, usual) if usual.found_by != "given" else None
    slots = {}
    for front in fronts.trims:
        trim = turn_over(sheet.size, sideways).rect(front)
        _, slots[front] = min((dist(one.centre, trim.centre), one) for one in (own.trims if own else [trim]))
    return slots, 0 if sideways else 2


def _doubt_of_backs(back: ReadySheet, slots: Mapping[Rect, Rect], cards: Sequence[Rect]) -> str | None:
    """If some cards have nothing behind them: the backs are not mirrored, or are more cards."""
    ink = _ink_of(back.picture(LOOK_DPI))
    inked = {front for front, trim in slots.items() if not _is_empty(ink, back.size, trim)}
    if not (inked and set(cards) - inked):
        return None
    return "backs_astray" if inked - set(cards) else "backs_lacking"


def _cuts_text(sheet: ReadySheet, picture: Image.Image, cuts: Cuts) -> bool:
    """Whether a cut passes through a letter, or, with only ink to go by, leaves one between the cards."""
    block = union(cuts.trims) or cuts.trims[0]
    reach = [block] if cuts.found_by == "ink" else cuts.trims
    if not (letters := sheet.letters()):
        return cuts.found_by == "ink" and _has_ink_between(sheet, picture, cuts.trims)
    for letter in letters:
        if all(letter.excess(trim) > _ERROR for trim in cuts.trims) and any(
            letter.overlap(rect.inset(_ERROR)) for rect in reach
        ):
            # A letter may be clipped away, or on a hidden layer.
            shown = picture.crop(pixel_box(picture, sheet.size, letter)).convert("L")
            if min(shown.size) and len(shown.getcolors() or ()) > 2:
                return True
    return False


def _has_ink_between(sheet: ReadySheet, picture: Image.Image, cards: Sequence[Rect]) -> bool:
    """Whether there is more than crop marks make, as when only a white card's picture was taken for it."""
    ink = _ink_of(picture)
    for card in cards:
        ink.paste(0, pixel_box(ink, sheet.size, card.inset(-_RIM / 2)))
    between = ink.crop(pixel_box(ink, sheet.size, union(cards) or cards[0]))
    return between.histogram()[255] > _MOST_STRAY_INK * between.width * between.height


def _survey(sheeting: Sheeting, card: Size | None, sheet: ReadySheet) -> _Survey:
    if sheeting.margin is not None or sheeting.gap is not None:
        if not (rows := _given(sheet.size, sheeting, card)):
            sizes = {"width": sheet.size[0], "height": sheet.size[1]}
            return _Survey(sheet, PrintplayError("impose.grid_too_large", file=sheet.source, **sizes))
        return _Survey(sheet, _cuts(rows, sheeting[:2], min(row.gap for row in rows) / 2, "given"))
    picture = sheet.picture(_DPI)
    found_by, spans, art = _edges(_ink_of(picture), sheet.size)
    block = (
        Rect.between(spans[0][0][0], spans[1][0][0], spans[0][-1][1], spans[1][-1][1]) if all(spans) else None
    )
    if cuts := _cuts_of(found_by, spans, art, sheet.size, sheeting, card):
        return _Survey(sheet, cuts, block, _cuts_text(sheet, picture, cuts))
    key = "impose.other_grid" if found_by == "marks" else "impose.no_grid"
    counts = {
        "columns": sheeting.columns,
        "rows": sheeting.rows,
        "across": len(spans[0]),
        "down": len(spans[1]),
    }
    return _Survey(sheet, PrintplayError(key, file=sheet.source, **counts), block)


def _edges(ink: Image.Image, sheet: Size) -> tuple[str, list[list[_Span]], Rect]:
    """Whether `marks` or `ink` show the cards, where they lie across and down, and the box of their art."""
    blots = (blot for blot in _blots(ink, sheet) if min(blot.size) >= _SMALLEST_CARD)
    large = [_without_marks(ink, sheet, blot) for blot in blots]
    art = union(large) or Rect(sheet[0] / 2, sheet[1] / 2, 0, 0)
    # Marks may touch the art, and stand alone only once it is wiped away.
    margins = ink.copy()
    margins.paste(0, pixel_box(ink, sheet, art.inset(-_ERROR / 2)))
    around = list(_blots(margins, sheet))
    marked = [_between_marks(around, art, axis) for axis in (0, 1)]
    return ("marks", marked, art) if all(marked) else ("ink", [_merged(large, axis) for axis in (0, 1)], art)


def _cuts_of(
    found_by: str,
    spans: Sequence[Sequence[_Span]],
    art: Rect,
    sheet: Size,
    sheeting: Sheeting,
    card: Size | None,
) -> Cuts | None:
    """`card` is used if the edges do not show."""
    counts = sheeting[:2]
    # Marks may stand only at the corners of a block of cards that touch.
    across, down = (
        (_row(*along, may_touch=False) if found_by == "marks" else None) or _row(*along, may_touch=True)
        for along in zip(spans, counts, sheet, strict=True)
    )
    is_unclear = card and found_by == "ink" and _is_art_alone([across, down], card)
    if is_unclear and (rows := _given(sheet, sheeting, card)):
        return _cuts(rows, counts, 0, "centre")
    if across is None or down is None:
        return None
    # A pixel at the edge may be half paper.
    bleed = min(across.start - art.x, down.start - art.y) - MM_PER_INCH / _DPI if found_by == "marks" else 0
    gaps = [row.gap / 2 for row, count in zip((across, down), counts, strict=True) if count > 1]
    return _cuts([across, down], counts, max(0, min([bleed, *gaps])), found_by)


def _ink_of(picture: Image.Image) -> Image.Image:
    """White wherever the picture is not paper."""
    red, green, blue = picture.split()
    return ImageChops.darker(ImageChops.darker(red, green), blue).point(lambda level: 255 * (level < _PAPER))


def _is_empty(ink: Image.Image, sheet: Size, trim: Rect) -> bool:
    """A slot with a line on every side may be a blank card, and so is kept."""
    (x, y), inside = trim.centre, trim.inset(min(_RIM, min(trim.size) / 4))
    middles = (x, trim.y), (x, trim.bottom), (trim.x, y), (trim.right, y)
    rects = (inside, *(Rect.around(*middle, _RIM, _RIM) for middle in middles))
    has_art, *sides = (ink.crop(pixel_box(ink, sheet, rect)).getbbox() for rect in rects)
    return not (has_art or all(sides))


def pixel_box(picture: Image.Image, sheet: Size, rect: Rect) -> tuple[int, int, int, int]:
    x, y = picture.width / sheet[0], picture.height / sheet[1]
    return round(rect.x * x), round(rect.y * y), round(rect.right * x), round(rect.bottom * y)


def _is_art_alone(rows: Sequence[_Row | None], card: Size) -> bool:
    """Whether the ink is uneven, or lies well inside white cards of that size."""
    return any(
        row is None or (row.length < _LEAST_INKED * side and row.length + row.gap > side - _ERROR)
        for row, side in zip(rows, card, strict=True)
    )


def _cuts(rows: Sequence[_Row], counts: Sequence[int], bleed: float, found_by: str) -> Cuts:
    xs, ys = ([r.start + n * (r.length + r.gap) for n in range(c)] for r, c in zip(rows, counts, strict=True))
    trims = [Rect(x, y, rows[0].length, rows[1].length) for y in ys for x in xs]
    return Cuts(trims, (rows[0].gap, rows[1].gap), bleed, found_by)


def _given(sheet: Size, sheeting: Sheeting, card: Size | None) -> list[_Row] | None:
    """With no margin the cards are centred, and with no size they fill what the margins leave."""
    rows = []
    for axis, (side, count) in enumerate(zip(sheet, sheeting[:2], strict=True)):
        gap, margin = (pair[axis] if pair else 0.0 for pair in (sheeting.gap, sheeting.margin))
        length = card[axis] if card else (side - 2 * margin + gap) / count - gap
        row = _Row(margin if sheeting.margin else (side - _Row(0, length, gap).end(count)) / 2, length, gap)
        if not _fits(row, count, side):
            return None
        rows.append(row)
    return rows


def _fits(row: _Row, count: int, side: float) -> bool:
    return row.length >= _SMALLEST_CARD and row.start >= -_ERROR and row.end(count) <= side + _ERROR


def _blots(ink: Image.Image, sheet: Size) -> Iterator[Rect]:
    """The box of each patch of ink that straight cuts through bare paper set apart."""
    x, y = sheet[0] / ink.width, sheet[1] / ink.height
    boxes = [(0, 0, *ink.size)]
    while boxes:
        left, top, _, _ = box = boxes.pop()
        columns, rows = map(_stretches, ink.crop(box).getprojection())
        if len(columns) == len(rows) == 1:
            (a, b), (c, d) = columns[0], rows[0]
            yield Rect.between((left + a) * x, (top + c) * y, (left + b) * x, (top + d) * y)
        elif len(rows) > 1:
            boxes += [(left, top + c, box[2], top + d) for c, d in rows]
        else:
            boxes += [(left + a, top, left + b, box[3]) for a, b in columns]


def _stretches(flags: Sequence[int]) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer(b"\x01+", bytes(flags))]


def _without_marks(ink: Image.Image, sheet: Size, blot: Rect) -> Rect:
    """A blot less any cut lines that stick out of it."""
    patch, edges = ink.crop(pixel_box(ink, sheet, blot)), []
    for axis, line in enumerate([(patch.width, 1), (1, patch.height)]):
        levels = patch.resize(line, Image.Resampling.BOX).tobytes()
        solid = [
            n for n, level in enumerate(levels) if level / 255 * blot.size[1 - axis] >= _SMALLEST_CARD - 1
        ]
        step = blot.size[axis] / len(levels)
        first, last = (solid[0], solid[-1] + 1) if solid else (0, len(levels))
        edges.append((blot[axis] + first * step, blot[axis] + last * step))
    return Rect.between(edges[0][0], edges[1][0], edges[0][1], edges[1][1])


def _between_marks(blots: Sequence[Rect], block: Rect, axis: int) -> list[_Span]:
    """The cards between the marks that face each other across the block."""
    other = 1 - axis
    marks = [
        blot.centre
        for blot in blots
        if blot.size[axis] <= _THICKEST_MARK and blot.size[other] >= max(_SHORTEST_MARK, 2 * blot.size[axis])
    ]
    before = sorted(mark[axis] for mark in marks if mark[other] < block[other])
    after = [mark[axis] for mark in marks if mark[other] > block[other] + block.size[other]]
    cuts = [cut for cut in before if any(abs(cut - facing) < _ERROR / 2 for facing in after)]
    spans = [(start, end) for start, end in pairwise(cuts) if end - start >= _SMALLEST_CARD]
    # Every second span is a gap, if gaps are that wide.
    return spans if _is_even([end - start for start, end in spans]) else spans[::2]


def _merged(rects: Sequence[Rect], axis: int) -> list[_Span]:
    spans: list[_Span] = []
    for start, end in sorted((rect[axis], rect[axis] + rect.size[axis]) for rect in rects):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _is_even(lengths: Sequence[float]) -> bool:
    return not lengths or max(lengths) - min(lengths) <= _ERROR


def _row(spans: Sequence[_Span], count: int, side: float, may_touch: bool) -> _Row | None:
    """The cards along one side, of which `spans` are the first. With `may_touch`, one span may be several."""
    lengths, gaps = [end - start for start, end in spans], [b[0] - a[1] for a, b in pairwise(spans)]
    if not (0 < len(spans) <= count and _is_even(lengths) and _is_even(gaps)):
        return None
    start, length, gap = spans[0][0], fmean(lengths), fmean(gaps or [0])
    if len(spans) == 1 < count:
        # A sheet that is not full still has its first card where a centred block would.
        room = side - 2 * start
        filled = length * count / room if room > 0 else 0
        if not may_touch:
            gap = (room - count * length) / (count - 1)
        else:
            length = (room if abs(filled - round(filled)) * room / count < _ERROR else length) / count
    middle = _Row(start, length, gap).end(count) / 2 + start / 2
    middle = side / 2 if abs(middle - side / 2) < _ERROR / 2 else middle
    # Half of a card's outline lies outside it. A cutter's cards are 1.25 mm apart, which is no step.
    pitch, length = round(length + gap, 2), _rounded(length, _ERROR / 2 * (may_touch and gap > 0))
    # What a gap is rounded by adds up along the row.
    gap = 0 if abs(gap) < _ERROR / 2 else _rounded(pitch - length, within=_NEAR_A_STEP / max(1, count - 1))
    row = _Row(middle - _Row(0, length, gap).end(count) / 2, length, gap)
    return row if gap >= 0 and _fits(row, count, side) else None


def _rounded(length: float, excess: float = 0, within: float = _NEAR_A_STEP) -> float:
    """The length that was meant, which is smaller by up to `excess`."""
    steps = (count * step for step in _STEPS for count in (length // step, length // step + 1))
    near = [meant for meant in steps if -within < length - meant < within + excess]
    return round(min(near, key=lambda meant: abs(meant - length), default=length), 3)
