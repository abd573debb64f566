"""The paragraphs of a card's text panel: which columns each prints, and under what label."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from generator.projects.expressions.values import DASHES, TextValue
from generator.projects.lists.columns import header_words
from generator.projects.scaffold.columns import ListColumn, ending_of, in_jinja, label_of
from generator.projects.scaffold.roles import Roles

Kind = Literal["keyword", "detail", "heading", "rules", "flavour"]
#: A header's label in a language, quoted so that it prints as it is.
Labeller = Callable[[str, str], str]
#: A column with no longer cell, in characters, is a detail. Details come before the rules.
_LONGEST_DETAIL = 40
_MOST_JOINED, _LONGEST_TIED = 6, 20
#: Where a card has more details than this, they run on, so many to a box, with a wide space between.
_MOST_APART, _MOST_RUN_ON, _RUN_ON = 5, 20, "\u2002 "


class PanelLine(NamedTuple):
    kind: Kind
    columns: Sequence[ListColumn]
    #: What it is labelled for. Empty for none.
    header: str = ""
    between: str = " "
    #: Details that run on in one paragraph, each with its label.
    parts: Sequence["PanelLine"] = ()
    #: One of those, whose label stays on a line with its value.
    runs_on: bool = False

    def text(self, label: Labeller, lang: str) -> str:
        """Its box's `text`."""
        if self.parts:
            texts = ((part.when, part.text(label, lang) + _RUN_ON) for part in self.parts)
            return "".join(f"{{% if {when} %}}{text}{{% endif %}}" if when else text for when, text in texts)
        if self.kind == "keyword":
            # The cell may one day say more, such as "only at night".
            (flag,) = self.columns
            ticks = ", ".join(["true", *(in_jinja(text) for text in flag.texts if len(text) == 1)])
            more = f"{{% if {flag.name} not in [{ticks}] %}}: {{{{ {flag.name} }}}}{{% endif %}}"
            return label(self.header, lang) + more
        return self._labelled(f"{{{{ {joined(self.columns, self.between)} }}}}", label, lang)

    @property
    def when(self) -> str | None:
        """A label is printed only with its value."""
        if self.kind == "keyword":
            return self.columns[0].name
        return any_filled(self.columns) if self.header else None

    def shown(self, row: int, label: Labeller, lang: str) -> str:
        """What it prints for a row."""
        if self.parts:
            return _RUN_ON.join(filter(None, (part.shown(row, label, lang) for part in self.parts)))
        cells = self.between.join(c.shown(c.cells[lang][row]) for c in self.columns if c.cells[lang][row])
        if self.kind == "keyword":
            return label(self.header, lang) if TextValue(cells) else ""
        is_blank = self.header and any(cells in column.blanks for column in self.columns)
        return "" if is_blank or not cells else self._labelled(cells, label, lang)

    def _labelled(self, value: str, label: Labeller, lang: str) -> str:
        words = label(self.header, lang)
        start = f"**{words}{'' if words[-1] in '?؟' else ':'}** " if words else ""
        return (
            start.replace(" ", "\u00a0") if self.runs_on and len(words) <= _LONGEST_TIED else start
        ) + value


def joined(columns: Sequence[ListColumn], between: str) -> str:
    if len(columns) == 1:
        return columns[0].printed
    return f"[{', '.join(column.printed for column in columns)}] | join({in_jinja(between)})"


def any_filled(columns: Sequence[ListColumn]) -> str | None:
    """A condition that 0 and "no" meet too. `None` if every row does."""
    blanks = list(dict.fromkeys(blank for column in columns for blank in column.blanks))
    rows = zip(*(column.cells["en"] for column in columns), strict=True)
    if all("".join(cells) not in blanks for cells in rows):
        return None
    value = columns[0].name if len(columns) == 1 else f"[{', '.join(c.name for c in columns)}] | join"
    if blanks != [""]:
        return f"{value} not in [{', '.join(map(in_jinja, blanks))}]"
    return f"{value} != ''" if len(columns) == 1 else value


def lines_of(roles: Roles) -> list[PanelLine]:
    lines = [*(PanelLine("keyword", [flag], flag.label) for flag in roles.flags), *_text_lines(roles.texts)]
    if len(lines) == 1 and lines[0].kind != "keyword" and not roles.name:
        return [lines[0]._replace(kind="rules", header="")]
    # "Attack cost" stays beside "Attack text".
    topics = {_topic(line) for line in lines if line.kind == "rules"} - {None}
    lines = [
        line._replace(kind="rules") if line.kind == "detail" and _topic(line) in topics else line
        for line in lines
    ]
    details = [line for line in lines if line.kind == "detail"]
    rows = zip(*(line.columns[0].cells["en"] for line in details), strict=True)
    if any(sum(bool(cell.strip(DASHES)) for cell in cells) > _MOST_APART for cells in rows):
        lines = [line for line in lines if line.kind != "detail"]
        for start in range(0, len(details), _MOST_RUN_ON):
            parts = [line._replace(runs_on=True) for line in details[start : start + _MOST_RUN_ON]]
            lines.append(
                PanelLine("detail", [column for part in parts for column in part.columns], parts=parts)
            )
    order = {"keyword": 0, "detail": 1, "flavour": 3}
    return sorted(lines, key=lambda line: order.get(line.kind, 2))


def _topic(line: PanelLine) -> str | None:
    words = header_words(line.header)
    return words[0] if len(words) > 1 else None


def _text_lines(columns: Sequence[ListColumn]) -> Iterator[PanelLine]:
    for _, group in groupby(columns, _series):
        series = list(group)
        endings = [ending_of(column.header)[1] for column in series]
        stem = label_of(series[0].header).rpartition(" ")[0]
        is_short = all(column.longest <= _LONGEST_DETAIL and not column.meaning for column in series)
        if endings == ["heading", "body"]:
            yield from (PanelLine("heading", series[:1]), PanelLine("rules", series[1:]))
        elif endings in (["amount", "kind"], ["kind", "amount"]) and stem:
            yield PanelLine("detail", series, stem)
        elif (
            1 < len(series) <= _MOST_JOINED and is_short and stem and not any(endings) and _are_words(series)
        ):
            yield PanelLine("detail", series, stem, ", " if stem.isascii() else "، ")
        else:
            yield from map(_line, series)


def _series(column: ListColumn) -> object:
    """Alike for `Bonus 1` and `Bonus 2`, and for `Ability name` and `Ability text`."""
    (stem, ending), words = ending_of(column.header), header_words(column.header)
    return (stem, bool(ending)) if stem and (ending or words[-1].isdecimal()) else column


def _are_words(series: Sequence[ListColumn]) -> bool:
    """Numbers, or cells with gaps between them, mean something by their column, and keep their own labels."""
    rows = zip(*(column.cells["en"] for column in series), strict=True)
    has_gaps = any("" in cells[: sum(map(bool, cells))] for cells in rows)
    return not has_gaps and not any(column.share_of_numbers for column in series)


def _line(column: ListColumn) -> PanelLine:
    if column.meaning == "flavour":
        return PanelLine("flavour", [column])
    if column.meaning == "rules" or not column.header:
        return PanelLine("rules", [column])
    return PanelLine("detail" if column.longest <= _LONGEST_DETAIL else "rules", [column], column.label)
