"""Sets blocks as slices of one column's width, each drawn from its top left corner. Lengths are in mm."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count

from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.rulebook.columns import (
    AT_ITEM,
    IN_PARAGRAPH,
    IN_TABLE,
    KEEP,
    LONE_ITEM,
    PADDING,
    SHORT_PARAGRAPH,
    SHORT_TABLE,
    Frame,
    Slice,
    Strip,
    framed,
    joint,
    kept,
    with_short_sections_whole,
)
from generator.components.rulebook.paragraphs import LineSetter, listing, placed, quoting, sources
from generator.components.rulebook.sketch import Illustrator, Sketch, step_badge
from generator.design.model import Design
from generator.findings import Finding
from generator.geometry.plane import MM_PER_POINT, Rect, at
from generator.messages import Message
from generator.read.markdown.model import (
    Block,
    Callout,
    CodeBlock,
    Divider,
    Heading,
    Inline,
    Items,
    OwnRules,
    Pictures,
    Prose,
    Run,
    TableBlock,
    TableCell,
    figure_of,
)
from generator.scene.nodes import Group, Node, Shape
from generator.scene.palette import ON_DARK, field, mark
from generator.scene.paths import circle, line, rectangle, star
from generator.scene.typeset import Align, Paragraph, Style, height_of
from generator.text.bidi import ARROWS, RIGHT_ARROWS, word_directions

#: In points. Captions, tables and boxes are a little smaller than the body, but never below this.
SMALLEST_BODY = 9.0
WIDEST_FIGURE = 104.0
_TEXT = mark("#1d1d24")
_BETWEEN_ITEMS = 1.2
#: What lies deep in lists and quotations is indented no further once its lines are this short.
_NARROWEST = 44.0
#: A user's picture is no taller than this, and a piece no taller than that.
_TALLEST_PICTURE, _TALLEST_PIECE = 90.0, 66.0
_PICTURES_ACROSS, _BETWEEN_PICTURES, _ABOVE_CAPTION = 4, 2.6, 1.4

_CELL_PADDING = 1.6
_AROUND_CELL = 2 * _CELL_PADDING + 0.1
#: The largest that a picture is shown in a cell.
_IN_A_CELL = (20.0, 24.0)
#: In points. A table that is too wide takes smaller type, down to this, and is then set in parts.
_SMALLEST_TABLE = 7.0
_BETWEEN_PARTS = 3.2
#: Room to write.
_BLANK_ROW = 5.5


class BlockSetter:
    def __init__(
        self,
        words: LineSetter,
        size: float,
        figure: Callable[[str, float], Sketch[Design]],
        illustrator: Illustrator,
        wide: Collection[str] = (),
    ) -> None:
        """`size` is the body's, in points. `figure` draws the figure of a name at a width.

        Only the `wide` figures take all of a measure, however broad.
        """
        self.figure, self.illustrator, self.wide = figure, illustrator, wide
        self.edition, self.theme, rtl = words.edition, words.theme, words.edition.rtl
        self.body = Style(size, colour=_TEXT, leading=0.98 if rtl else 1.06)
        self.small = Style(max(SMALLEST_BODY, size - 1), colour=_TEXT, leading=0.97 if rtl else 1.02)
        self._words, self._frames = words, count()

    def slices(
        self, blocks: Sequence[Block], measure: Rect, style: Style | None = None, depth: int = 0
    ) -> list[Slice]:
        """`measure` gives the left edge and the width, and `depth` how many lists the blocks lie in."""
        slices: list[Slice] = []
        previous: Block | None = None
        #: Where each heading's slices start, and its level.
        headings: list[tuple[int, int]] = []
        for block in blocks:
            if not (own := self._block(block, measure, style or self.body, depth)):
                continue
            first = block.blocks[0] if isinstance(block, OwnRules) else block
            if isinstance(first, Heading) and first.level > 1:
                headings.append((len(slices), first.level))
            gap, cost = joint(previous, first)
            slices += [
                own[0].spaced(_BETWEEN_ITEMS if depth and isinstance(block, Items) else gap, cost),
                *own[1:],
            ]
            previous = block
        return with_short_sections_whole(slices, headings)

    def _block(self, block: Block, measure: Rect, style: Style, depth: int) -> list[Slice]:
        if isinstance(block, Prose):
            return self._paragraph(block.words, measure, style, justify=True)
        if isinstance(block, Heading):
            return self._heading(block, measure)
        if isinstance(block, Items):
            return list(self._items(block, measure, style, depth))
        if isinstance(block, TableBlock):
            return list(TableSetter(self._words, self.illustrator, self.small).slices(block, measure))
        if isinstance(block, Divider):
            return [Slice(Strip(FIRM), [self._rule(measure, FIRM / 2)])]
        if isinstance(block, OwnRules):
            words = LineSetter(in_its_language(self.edition, block), self.theme, self._words.icons)
            return BlockSetter(words, self.body.size, self.figure, self.illustrator).slices(
                block.blocks, measure
            )
        return self._frame(block, measure)

    def _rule(self, measure: Rect, y: float) -> Shape:
        return Shape(line((measure.x, y), (measure.right, y)), None, mark(self.theme.ornament), FIRM)

    def _frame(self, block: Block, measure: Rect) -> list[Slice]:
        inner = measure.inset(PADDING, 0) if measure.width > _NARROWEST else measure
        frame = Frame("figure", next(self._frames), measure)
        if isinstance(block, CodeBlock):
            return framed(list(listing(self.edition, block, inner, self.small)), frame)
        if isinstance(block, Pictures):
            return framed(list(self._pictures(block, inner)), frame)
        blocks = block.blocks if isinstance(block, Callout) else (block,)
        if not (figure := figure_of(block)):
            return framed(self.slices(blocks, inner, self.small), frame._replace(kind="box"))
        width = inner.width if figure.name in self.wide else min(inner.width, WIDEST_FIGURE)
        sketch = self.figure(figure.name, width)
        picture = Group(sketch.nodes, at(inner.centre[0] - sketch.width / 2, 0))
        caption = self.slices((Prose(figure.caption), *blocks[1:]), inner, self.small)
        return framed(kept([Slice(Strip(sketch.height), [picture]), *_below(caption, 2.2)]), frame)

    def _pictures(self, block: Pictures, measure: Rect) -> Iterator[Slice]:
        """In rows that are as even as can be, each picture over its caption."""
        rows = -(-len(block.pictures) // _PICTURES_ACROSS)
        across = -(-len(block.pictures) // rows)
        width = measure.columns(across, _BETWEEN_PICTURES)[0].width
        for first in range(0, len(block.pictures), across):
            row, nodes = block.pictures[first : first + across], list[Node]()
            tallest = (_TALLEST_PIECE if isinstance(one.subject, str) else _TALLEST_PICTURE for one in row)
            faces = [
                self.illustrator.drawn(one.subject, (width, most))
                for one, most in zip(row, tallest, strict=True)
            ]
            foot = height = max(face.size[1] for face in faces)
            span = measure.inset((across - len(row)) * (width + _BETWEEN_PICTURES) / 2, 0)
            boxes = span.columns(len(row), _BETWEEN_PICTURES, self.edition.rtl)
            for (_, words), face, box in zip(row, faces, boxes, strict=True):
                nodes.append(
                    Group(face.nodes, at(box.centre[0] - face.size[0] / 2, (foot - face.size[1]) / 2))
                )
                if lines := self._words.caption(words, self.small, width):
                    under = box._replace(y=foot + _ABOVE_CAPTION, height=height_of(lines))
                    nodes.append(placed(lines, under, sources(words, lines)[0]))
                    height = max(height, under.bottom)
            yield Slice(Strip(height + 0.6, _BETWEEN_PICTURES, IN_TABLE), nodes)

    def _paragraph(self, words: Inline, measure: Rect, style: Style, justify: bool = False) -> list[Slice]:
        lines = self._words.lines(words, style, measure.width, justify)
        # Two lines at least stay together at each end.
        breaks = range(2, len(lines) - 1) if len(lines) > SHORT_PARAGRAPH else ()
        return [
            Slice(
                Strip(one.height, cost=IN_PARAGRAPH if number in breaks else KEEP),
                [placed([one], measure._replace(y=0, height=one.height), source)],
            )
            for number, (one, source) in enumerate(zip(lines, sources(words, lines), strict=True))
        ]

    def _heading(self, heading: Heading, measure: Rect) -> list[Slice]:
        theme, size, rtl = self.theme, self.body.size, self.edition.rtl
        if heading.level == 1:
            opening = self.body._replace(size=size + 1, colour=mark(theme.dark))
            return self._paragraph(heading.words, measure, opening, justify=True)
        if heading.level > 2:
            style = {
                3: Style(size + 2.5, "display", mark(theme.accent), leading=0.9),
                4: self.body._replace(size=size + 0.5, face="bold", colour=mark(theme.dark)),
                5: self.body._replace(face="bold", colour=mark(theme.accent)),
            }.get(heading.level, self.small._replace(face="bold", colour=mark(theme.dark), italic=not rtl))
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

    def _items(self, items: Items, measure: Rect, style: Style, depth: int) -> Iterator[Slice]:
        em, digits = style.size * MM_PER_POINT, len(str(max(items.numbers, default=0)))
        has_badges = not (depth or items.sign) and digits <= 2
        width = (1.25 if has_badges else 0.6 * digits + 0.45) if items.numbers else 0.7
        margin, rest = measure.cut_side(em * width, em * 0.5, self.edition.rtl)
        blank, gap = Slice(Strip(1.4 * em), []), _BETWEEN_ITEMS
        for place, blocks in enumerate(items.items, 1):
            is_narrow = rest.width < _NARROWEST and all(isinstance(block, Items) for block in blocks[1:])
            slices = self.slices(blocks[: 1 if is_narrow else None], rest, style, depth + 1)
            if is_narrow:
                slices += _below(self.slices(blocks[1:], measure, style, depth + 1), _BETWEEN_ITEMS)
            if not blocks or not isinstance(blocks[0], Prose | Heading):
                slices = [blank, *_below(slices, 0)]
            if not slices:
                continue
            box = margin._replace(y=0, height=slices[0].strip.height)
            if items.sign and not items.numbers:
                marker: list[Node] = [self._words.item_mark(items.sign.replace("-", "–"), style, box)]
            elif not items.numbers:
                marker = [self._bullet(box, em, depth)]
            elif has_badges:
                marker = step_badge(
                    self.edition, self.theme, items.numbers[place - 1], box.centre, box.width / 2
                )
            else:
                marker = [self._words.item_mark(items.sign or ".", style, box, items.numbers[place - 1])]
            cost = LONE_ITEM if place in (2, len(items.items)) else AT_ITEM
            yield slices[0]._replace(nodes=[*marker, *slices[0].nodes]).spaced(gap, cost)
            yield from slices[1:]
            gap = PADDING if slices[-1].frame else _BETWEEN_ITEMS

    def _bullet(self, box: Rect, em: float, depth: int) -> Node:
        accent = mark(self.theme.accent)
        if not depth:
            return Shape(star(*box.centre, em * 0.26, em * 0.184, 4), accent)
        return Shape(circle(*box.centre, em * 0.13), accent if depth % 2 else None, accent, 2 * HAIRLINE)


def in_its_language(edition: Edition[Design], rules: OwnRules) -> Edition[Design]:
    """A text that is borrowed from a language of the other direction is laid out as that one is."""
    is_alike = edition.design.languages[rules.lang].rtl == edition.rtl
    return edition if is_alike else Edition(edition.design, edition.options, rules.lang)


def _below(slices: Sequence[Slice], gap: float) -> list[Slice]:
    """`slices`, kept with what stands `gap` above them."""
    return [*(part.spaced(gap, KEEP) for part in slices[:1]), *slices[1:]]


class TableSetter:
    """Gives a slice to each row."""

    def __init__(self, words: LineSetter, illustrator: Illustrator, style: Style) -> None:
        self._words, self._illustrator, self._style = words, illustrator, style

    def slices(self, table: TableBlock, measure: Rect) -> Iterator[Slice]:
        is_users = any(run.source for row in table.rows for cell in row for run in cell.words)
        style, least = self._style, [0.0] * len(table.aligns)
        while is_users and sum(least := self._widths(table, style, True)) > measure.width:
            if style.size <= _SMALLEST_TABLE:
                break
            style = style._replace(size=max(_SMALLEST_TABLE, style.size - 1))
        wanted = self._widths(table, style, False)
        # One with arrows and no Persian word is a diagram.
        text = " ".join(run.text for row in table.rows for cell in row for run in cell.words)
        rtl = self._words.edition.rtl and (any(word_directions(text)) or set(text).isdisjoint(ARROWS))
        for run in _arrows_between(table) if is_users and rtl else ():
            message = Message("findings.arrow", text=run.text)
            self._words.edition.report(Finding("ambiguous-input", message, source=quoting(run, run.text)))
        for columns in _parts(least, measure.width):
            rows = tuple(tuple(row[n] for n in columns) for row in table.rows)
            part = TableBlock(rows, tuple(table.aligns[n] for n in columns))
            widths = _column_widths([wanted[n] for n in columns], [least[n] for n in columns], measure.width)
            boxes = [box.inset(_CELL_PADDING, 0) for box in measure.columns(widths, rtl=rtl)]
            first, *others = self._rows(part, boxes, measure, style, is_users)
            yield first.spaced(_BETWEEN_PARTS, IN_TABLE)
            yield from others

    def _paragraph(
        self, cell: TableCell, style: Style, is_head: bool, align: Align = "start"
    ) -> list[Paragraph]:
        if is_head:
            style = style._replace(face="bold", colour=ON_DARK)
        elif not any(run.text.strip() for run in cell.words):
            # Icons that have a cell to themselves are shown larger.
            style = style._replace(size=1.55 * style.size, leading=0.8)
        return self._words.paragraph(cell.words, style, align)

    def _widths(self, table: TableBlock, style: Style, broken: bool) -> list[float]:
        """What each column needs for its longest cell, or if lines are `broken` for its longest word."""
        typesetter = self._words.edition.typesetter

        def width(cell: TableCell, is_head: bool) -> float:
            text = self._paragraph(cell, style, is_head)
            inks = (one.ink.width + 0.4 for one in typesetter.lines(text, 0.1) if one.ink) if broken else ()
            pictures = (self._illustrator.drawn(one.subject, _IN_A_CELL).size[0] for one in cell.pictures)
            captions = (width(TableCell(one.caption), is_head) for one in cell.pictures)
            return max([0.0 if broken else typesetter.width(text), *inks, *pictures, *captions])

        columns = zip(*table.rows, strict=True)
        return [max(width(cell, not n) for n, cell in enumerate(column)) + _AROUND_CELL for column in columns]

    def _rows(
        self, table: TableBlock, boxes: Sequence[Rect], measure: Rect, style: Style, repeats_head: bool
    ) -> Iterator[Slice]:
        edition, theme, count = self._words.edition, self._words.theme, len(table.rows)
        head: Slice | None = None
        for number, row in enumerate(table.rows):
            cells = [
                self._cell(cell, box, style, not number, align)
                for cell, box, align in zip(row, boxes, table.aligns, strict=True)
            ]
            height = (max(tall for tall, _ in cells) or _BLANK_ROW * bool(number)) + _CELL_PADDING
            nodes: list[Node] = []
            if number % 2 == 0:
                ground = rectangle(measure._replace(y=0, height=height))
                nodes.append(Shape(ground, field(theme.pale if number else theme.dark)))
            if edition.line_art or number == count - 1:
                weight = FIRM if number == 0 else FINE if number == count - 1 else HAIRLINE
                y = height - weight / 2
                nodes.append(Shape(line((measure.x, y), (measure.right, y)), None, mark(theme.dark), weight))
            nodes += [Group(drawn, at(0, (height - tall) / 2)) for tall, drawn in cells if drawn]
            # A long table may go on in the next column.
            may_break = 3 <= number <= count - 2 and count > SHORT_TABLE
            may_break |= number > 1 and height > _IN_A_CELL[1]
            own = Slice(Strip(height, cost=IN_TABLE if may_break else KEEP), nodes)
            head = head or own
            yield own.under(head) if may_break and repeats_head else own

    def _cell(
        self, cell: TableCell, box: Rect, style: Style, is_head: bool, align: Align
    ) -> tuple[float, list[Node]]:
        """Its height, and its drawing from a height of 0."""
        nodes: list[Node] = []
        y, share = 0.0, {"start": self._words.edition.rtl, "right": 1}.get(align, 0.5)
        for picture in cell.pictures:
            face = self._illustrator.drawn(picture.subject, _IN_A_CELL)
            nodes.append(
                Group(face.nodes, at(box.x + share * (box.width - face.size[0]), y + _CELL_PADDING / 4))
            )
            y += face.size[1] + _CELL_PADDING / 2
        for text in [*(TableCell(picture.caption) for picture in cell.pictures), cell]:
            paragraph = self._paragraph(text, style, is_head, align)
            if lines := self._words.edition.typesetter.lines(paragraph, box.width):
                own = box._replace(y=y - _CELL_PADDING / 2, height=height_of(lines) + _CELL_PADDING)
                nodes.append(placed(lines, own, sources(text.words, lines)[0]))
                y += height_of(lines)
        return y, nodes


def _arrows_between(table: TableBlock) -> list[Run]:
    """Those that fill an inner column, and so point back at the column before once the table is mirrored."""
    columns = [[run for cell in column for run in cell.words] for column in zip(*table.rows[1:], strict=True)]
    return [runs[0] for runs in columns[1:-1] if runs and all(run.text in set(RIGHT_ARROWS) for run in runs)]


def _parts(least: Sequence[float], room: float) -> list[list[int]]:
    """The columns of each part of a table. The first names the rows, so every part has it."""
    parts = [[0]]
    for column in range(1, len(least)):
        if len(parts[-1]) > 1 and sum(least[n] for n in (*parts[-1], column)) > room:
            parts.append([0])
        parts[-1].append(column)
    return parts


def _column_widths(wanted: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Narrow columns keep the width that they want, and the wide ones share what is left."""
    widths = list(wanted)
    order = sorted(range(len(wanted)), key=lambda column: wanted[column])
    for done, column in enumerate(order):
        spare = room - sum(least[later] for later in order[done + 1 :])
        widths[column] = max(least[column], min(wanted[column], room / (len(wanted) - done), spare))
        room -= widths[column]
    return [width + max(0.0, room) / len(widths) for width in widths]
