"""A balance report as a page of charts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import floor

from generator.components.colours import NIGHT
from generator.components.edition import FINE, HAIRLINE, Edition
from generator.design.model import Design
from generator.engine.simulation import BalanceReport, Histogram, Section
from generator.geometry.plane import Rect
from generator.messages import Message
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import GRID, INK, MUTED, field, mark
from generator.scene.paths import joined, line, rectangle
from generator.scene.typeset import Align, Style
from generator.text.locale import Phrase

_BAR, _TROUGH = field("#4fa9b5"), field("#eef3f5")
_HEADING, _ROW, _GAP = 8.0, 5.4, 5.0
_HISTOGRAM_HEIGHT, _HEAT_HEIGHT = 46.0, 108.0
_MOST_BINS = 32
_SMALL = Style(8)

_Chart = tuple[Message, float, Callable[[Rect], list[Node]]]


def report_face(
    edition: Edition[Design], report: BalanceReport, heat_map: Callable[..., list[Node]] | None
) -> Face:
    """Two columns of charts, on a page as tall as they need."""
    width = edition.room()[0]
    charts: list[_Chart] = [
        (s.title, _ROW * len(s.rows), partial(_bars, edition, s)) for s in report.sections
    ]
    charts += [
        (h.title, _HISTOGRAM_HEIGHT, partial(_histogram, edition, h))
        for h in report.histograms
        if len(h.counts) > 1
    ]
    # Of several different sheets, the first is drawn, and so with its own games alone.
    heat = (replace(report, totals=report.by_seed[0][1]) if report.by_seed else report).heat
    if heat_map and heat:
        charts.insert(1, (Message("cli.heat"), _HEAT_HEIGHT, partial(heat_map, edition, heat)))
    nodes = [
        edition.write(edition.say("title"), Rect(0, 0, width, 11), Style(22, "display", mark(NIGHT))),
        _write(edition, report.title, Rect(0, 11, width, 5), Style(10)),
        _write(edition, Message("cli.whiskers"), Rect(0, 16, width, 5), Style(8, colour=MUTED)),
    ]
    columns = Rect(0, 24, width, 0).columns(2, 8, edition.rtl)
    for title, height, draw in charts:
        index = min((0, 1), key=lambda side: columns[side].y)
        head, body = columns[index]._replace(height=_HEADING + height).cut_top(_HEADING - 1.5, 1.5)
        rule = Shape(line((head.x, head.bottom), (head.right, head.bottom)), None, GRID, FINE)
        nodes += [_write(edition, title, head, Style(11, "bold", mark(NIGHT))), rule, *draw(body)]
        columns[index] = columns[index]._replace(y=body.bottom + _GAP)
    return Face((width, max(column.y for column in columns) - _GAP), nodes)


def _write(
    edition: Edition[Design], message: Message, box: Rect, style: Style, align: Align = "start"
) -> Node:
    language = edition.locales[0].language
    return edition.write([Phrase(message.render(language.code), language)], box, style, align)


def _bars(edition: Edition[Design], section: Section, box: Rect) -> list[Node]:
    ends = [end for row in section.rows for end in (row.value, *(row.interval or ()))]
    low, high = min(0, *ends), 1 if section.rows[0].is_share else max(1e-9, *ends)
    nodes: list[Node] = []
    for row, rect in zip(section.rows, box.rows(len(section.rows)), strict=True):
        label, track, value = rect.columns((0.44, 0.41, 0.15), 1, edition.rtl)
        track = track.inset(0, 0.9)

        def across(number: float, track: Rect = track) -> float:
            share = (number - low) / (high - low)
            return track.x + track.width * (1 - share if edition.rtl else share)

        nodes += [
            _write(edition, row.label, label, _SMALL),
            _write(edition, row.figures()[0], value, _SMALL, "end"),
        ]
        if section.key == "means":  # These are in different units, so bars would mislead.
            nodes.append(_write(edition, row.figures()[1], track, Style(8, colour=MUTED), "end"))
            continue
        left, right = sorted((across(0), across(row.value)))
        nodes += [
            Shape(rectangle(track), _TROUGH),
            Shape(rectangle(track._replace(x=left, width=right - left)), _BAR),
        ]
        if row.interval:
            xs, y = [across(end) for end in row.interval], track.centre[1]
            whisker = joined([line((xs[0], y), (xs[1], y)), *(line((x, y - 0.9), (x, y + 0.9)) for x in xs)])
            nodes.append(Shape(whisker, None, INK, FINE))
    return nodes


def _histogram(edition: Edition[Design], histogram: Histogram, box: Rect) -> list[Node]:
    least, most = floor(min(histogram.counts)), floor(max(histogram.counts))
    steps = (digit * 10**power for power in range(99) for digit in (1, 2, 5))
    step = next(step for step in steps if (most - least) // step < _MOST_BINS)
    bins = dict.fromkeys(range(least // step, most // step + 1), 0)
    for value, count in histogram.counts.items():
        bins[floor(value) // step] += count
    tallest = max(bins.values())
    axis, plot = box.cut_bottom(5)
    top, plot = plot.cut_top(4)
    nodes: list[Node] = [Shape(line((plot.x, plot.bottom), (plot.right, plot.bottom)), None, MUTED, HAIRLINE)]
    every = next(n for n in (1, 2, 5) if len(bins) <= 10 * n)
    # A number line runs left to right in every language.
    for (index, count), column in zip(bins.items(), plot.inset(4, 0).columns(len(bins), 0.5), strict=True):
        nodes.append(Shape(rectangle(column.cut_bottom(plot.height * count / tallest)[0]), _BAR))
        x = column.centre[0] if step == 1 else column.x
        if index % every == 0:
            label = Rect.around(x, axis.centre[1], 9, axis.height)
            nodes.append(edition.write(edition.number(index * step), label, Style(7, colour=MUTED), "centre"))
        if index == max(bins, key=bins.__getitem__):
            share = edition.say("percent", number=round(100 * count / sum(bins.values())))
            label = Rect.around(column.centre[0], top.centre[1], 10, top.height)
            nodes.append(edition.write(share, label, Style(7), "centre"))
    return nodes
