"""Sets blocks as slices of one column's width, each drawn from its top left corner. Lengths are in mm."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.rulebook.blocks import (
    Block,
    Callout,
    Divider,
    Heading,
    Inline,
    Items,
    Prose,
    TableBlock,
    figure_of,
)
from generator.components.rulebook.columns import KEEP, Strip
from generator.components.rulebook.paragraphs import paragraph_lines
from generator.components.rulebook.sketch import Sketch, step_badge
from generator.components.rulebook.slices import (
    AT_ITEM,
    IN_PARAGRAPH,
    IN_TABLE,
    LONE_ITEM,
    SHORT_PARAGRAPH,
    SHORT_TABLE,
    Slice,
    joint,
    kept,
    with_short_sections_whole,
)
from generator.components.rulebook.theme import Theme
from generator.design.model import Design
from generator.geometry.plane import MM_PER_POINT, Rect, at
from generator.scene.nodes import Group, Node, Shape, Symbol, Text
from generator.scene.palette import ON_DARK, field, mark
from generator.scene.paths import line, rectangle, star
from generator.scene.typeset import Align, Line, Paragraph, Span, Style, height_of, place

#: In points. Captions, tables and boxes are a little smaller than the body, but never below this.
SMALLEST_BODY = 9.0
WIDEST_FIGURE = 104.0
_TEXT = mark("#1d1d24")
_PADDING = 3.2
_CELL_PADDING = 1.6
#: Ink may reach this far beyond its line.
_OVERHANG = 1.0


class BlockSetter:
    def __init__(
        self,
        edition: Edition[Design],
        theme: Theme,
        size: float,
        icons: Mapping[str, Symbol],
        figure: Callable[[str, float], Sketch[Design]],
        wide: Collection[str] = (),
    ) -> None:
        """`size` is the body's, in points. `figure` draws the figure of a name at a width.

        Only the `wide` figures take all of a measure, however broad.
        """
        self.wide = wide
        self.edition, self.theme, self.icons, self.figure = edition, theme, icons, figure
        self.body = Style(size, colour=_TEXT, leading=0.98 if edition.rtl else 1.06)
        self.small = Style(max(SMALLEST_BODY, size - 1), colour=_TEXT, leading=0.97 if edition.rtl else 1.02)

    def slices(self, blocks: Sequence[Block], measure: Rect, style: Style | None = None) -> list[Slice]:
        """`measure` gives the left edge and the width."""
        slices: list[Slice] = []
        previous: Block | None = None
        #: Where each heading's slices start, and its level.
        headings: list[tuple[int, int]] = []
        for number, block in enumerate(blocks):
            if not (own := self._block(block, measure, style or self.body, number)):
                continue
            if isinstance(block, Heading) and block.level > 1:
                headings.append((len(slices), block.level))
            slices += [own[0].spaced(*joint(previous, block)), *own[1:]]
            previous = block
        return with_short_sections_whole(slices, headings)

    def _block(self, block: Block, measure: Rect, style: Style, number: int) -> list[Slice]:
        if isinstance(block, Prose):
            return self._paragraph(block.words, measure, style, justify=True)
        if isinstance(block, Heading):
            return self._heading(block, measure)
        if isinstance(block, Items):
            return list(self._items(block, measure, style))
        if isinstance(block, TableBlock):
            return list(self._table(block, measure))
        if isinstance(block, Divider):
            return [Slice(Strip(FIRM), [self._rule(measure, FIRM / 2)])]
        return self._frame(block, measure, number)

    def _rule(self, measure: Rect, y: float) -> Shape:
        return Shape(line((measure.x, y), (measure.right, y)), None, mark(self.theme.ornament), FIRM)

    def _frame(self, block: Block, measure: Rect, number: int) -> list[Slice]:
        inner = measure.inset(_PADDING, 0)
        blocks = block.blocks if isinstance(block, Callout) else (block,)
        if not (figure := figure_of(block)):
            return _framed(self.slices(blocks, inner, self.small), ("box", number))
        width = inner.width if figure.name in self.wide else min(inner.width, WIDEST_FIGURE)
        sketch = self.figure(figure.name, width)
        picture = Group(sketch.nodes, at(inner.centre[0] - sketch.width / 2, 0))
        caption = self.slices((Prose(figure.caption), *blocks[1:]), inner, self.small)
        caption[:1] = [part.spaced(2.2, KEEP) for part in caption[:1]]
        return _framed([Slice(Strip(sketch.height), [picture]), *caption], ("figure", number))

    def _set(self, words: Inline, style: Style, align: Align = "start") -> list[Paragraph]:
        bold = style._replace(face="bold", colour=mark(self.theme.dark)) if style.face == "regular" else style
        spans = [
            Span(
                text, (bold if strong else style)._replace(italic=italic), self.icons[icon] if icon else None
            )
            for text, strong, italic, icon in words
        ]
        return [Paragraph(spans, self.edition.rtl, self.edition.lang, align)]

    def _paragraph(self, words: Inline, measure: Rect, style: Style, justify: bool = False) -> list[Slice]:
        lines = paragraph_lines(self.edition, self._set(words, style), measure.width, justify)
        # Two lines at least stay together at each end.
        breaks = range(2, len(lines) - 1) if len(lines) > SHORT_PARAGRAPH else ()
        return [
            Slice(
                Strip(one.height, cost=IN_PARAGRAPH if number in breaks else KEEP),
                [placed([one], measure._replace(y=0, height=one.height))],
            )
            for number, one in enumerate(lines)
        ]

    def _heading(self, heading: Heading, measure: Rect) -> list[Slice]:
        theme, size, rtl = self.theme, self.body.size, self.edition.rtl
        if heading.level == 1:
            opening = self.body._replace(size=size + 1, colour=mark(theme.dark))
            return self._paragraph(heading.words, measure, opening, justify=True)
        if heading.level > 2:
            style = Style(size + 2.5, "display", mark(theme.accent), leading=0.9)
            return kept(self._paragraph(heading.words, measure, style))
        style = Style(size + 7.5, "display", mark(theme.dark), leading=0.82 if rtl else 0.95)
        side = style.size * MM_PER_POINT * 0.72
        corner, rest = measure.cut_side(side, 2, right=rtl)
        slices = kept(self._paragraph(heading.words, rest, style))
        if not slices:
            return []
        fleuron = theme.fleuron.transformed(
            at(corner.centre[0], slices[0].strip.height * (0.5 if rtl else 0.55), side)
        )
        ornament = self.edition.panel(fleuron, field(theme.ornament), mark(theme.accent))
        slices[0] = slices[0]._replace(nodes=[ornament, *slices[0].nodes])
        return [*slices, Slice(Strip(1.1, cost=KEEP), [self._rule(measure, 0.8)])]

    def _items(self, items: Items, measure: Rect, style: Style) -> Iterator[Slice]:
        em = style.size * MM_PER_POINT
        margin, rest = measure.cut_side(em * (1.25 if items.numbered else 0.7), em * 0.5, self.edition.rtl)
        for number, words in enumerate(items.items, 1):
            if not (slices := self._paragraph(words, rest, style, justify=True)):
                continue
            centre = margin.centre[0], slices[0].strip.height / 2
            if items.numbered:
                marker = step_badge(self.edition, self.theme, number, centre, margin.width / 2)
            else:
                marker = [Shape(star(*centre, em * 0.26, em * 0.184, 4), mark(self.theme.accent))]
            cost = LONE_ITEM if number in (2, len(items.items)) else AT_ITEM
            yield slices[0]._replace(nodes=[*marker, *slices[0].nodes]).spaced(1.2, cost)
            yield from slices[1:]

    def _table(self, table: TableBlock, measure: Rect) -> Iterator[Slice]:
        edition, theme = self.edition, self.theme
        head = self.small._replace(face="bold", colour=ON_DARK)
        rows = [
            [
                self._set(
                    words, self._cell_style(words) if number else head, "centre" if centred else "start"
                )
                for words, centred in zip(row, table.centred, strict=True)
            ]
            for number, row in enumerate(table.rows)
        ]
        wanted = [max(map(edition.typesetter.width, column)) for column in zip(*rows, strict=True)]
        widths = _column_widths([width + 2 * _CELL_PADDING + 0.1 for width in wanted], measure.width)
        cells = [cell.inset(_CELL_PADDING, 0) for cell in measure.columns(widths, rtl=edition.rtl)]
        for number, row in enumerate(rows):
            texts = [
                edition.typesetter.lines(text, cell.width) for text, cell in zip(row, cells, strict=True)
            ]
            height = max(map(height_of, texts)) + _CELL_PADDING
            ground = rectangle(measure._replace(y=0, height=height))
            nodes: list[Node] = []
            if number % 2 == 0:
                nodes.append(Shape(ground, field(theme.pale if number else theme.dark)))
            if edition.line_art or number == len(rows) - 1:
                weight = FIRM if number == 0 else FINE if number == len(rows) - 1 else HAIRLINE
                y = height - weight / 2
                nodes.append(Shape(line((measure.x, y), (measure.right, y)), None, mark(theme.dark), weight))
            for lines, cell in zip(texts, cells, strict=True):
                nodes += [placed(lines, cell._replace(y=0, height=height))] if lines else []
            # A long table may go on in the next column.
            may_break = 3 <= number <= len(rows) - 2 and len(rows) > SHORT_TABLE
            yield Slice(Strip(height, cost=IN_TABLE if may_break else KEEP), nodes)

    def _cell_style(self, words: Inline) -> Style:
        """Icons that have a cell to themselves are shown larger."""
        only_icons = not any(run.text.strip() for run in words)
        return self.small._replace(size=1.55 * self.small.size, leading=0.8) if only_icons else self.small


def frame_ground(edition: Edition[Design], theme: Theme, kind: str, rect: Rect) -> Shape:
    """What the slices of one frame stand on."""
    if kind == "box":
        return Shape(rectangle(rect.inset(FIRM / 2), 2), None, mark(theme.accent), FIRM)
    return edition.panel(rectangle(rect, 2), field(theme.pale), mark(theme.dark), HAIRLINE)


def _framed(slices: Sequence[Slice], frame: tuple[str, int]) -> list[Slice]:
    if not slices:
        return []
    top, bottom = Slice(Strip(_PADDING), []), Slice(Strip(_PADDING - 0.6, 0, KEEP), [])
    padded = [top, slices[0].spaced(0, KEEP), *kept(slices[1:]), bottom]
    return [part._replace(frame=frame) for part in padded]


def placed(lines: Sequence[Line], box: Rect) -> Text:
    """Lines in a box of their own height, with room for ink that overhangs it."""
    moved = [one._replace(x=one.x + _OVERHANG) for one in lines]
    return place(moved, box.inset(-_OVERHANG), "middle")


def _column_widths(wanted: Sequence[float], room: float) -> list[float]:
    """Narrow columns keep the width that they want, and the wide ones share what is left."""
    widths = list(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=lambda column: wanted[column])):
        widths[column] = min(wanted[column], room / (len(wanted) - done))
        room -= widths[column]
    return [width + room / len(widths) for width in widths]
