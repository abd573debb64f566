"""The paragraphs of a card's text panel: which column each prints, and under what label."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from generator.projects.expressions.values import TextValue
from generator.projects.lists.vocabulary import DASHES
from generator.projects.scaffold.columns import ListColumn, in_jinja
from generator.projects.scaffold.roles import Roles

Kind = Literal["keyword", "detail", "rules", "flavour"]
#: A header's label in a language, quoted so that it prints as it is.
Labeller = Callable[[str, str], str]
#: A column with no longer cell, in characters, is a detail.
_LONGEST_DETAIL = 40
_LONGEST_TIED = 20
#: Where a card has more details than this, they run on, so many to a box, with a wide space between.
_MOST_APART, _MOST_RUN_ON, _RUN_ON = 7, 20, "\u2002 "


class PanelLine(NamedTuple):
    kind: Kind
    column: ListColumn
    #: What it is labelled for. Empty for none.
    header: str = ""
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
            flag = self.column
            ticks = ", ".join(["true", *(in_jinja(text) for text in flag.texts if len(text) == 1)])
            more = f"{{% if {flag.name} not in [{ticks}] %}}: {{{{ {flag.name} }}}}{{% endif %}}"
            return label(self.header, lang) + more
        return self._labelled(f"{{{{ {self.column.name} }}}}", label, lang)

    @property
    def when(self) -> str | None:
        """A label is printed only with its value."""
        if self.kind == "keyword":
            return self.column.name
        return any_filled([self.column]) if self.header else None

    def shown(self, row: int, label: Labeller, lang: str) -> str:
        """What it prints for a row."""
        if self.parts:
            return _RUN_ON.join(filter(None, (part.shown(row, label, lang) for part in self.parts)))
        cell = self.column.cells[lang][row]
        if self.kind == "keyword":
            return label(self.header, lang) if TextValue(cell) else ""
        is_blank = self.header and cell in self.column.blanks
        return "" if is_blank or not cell else self._labelled(cell, label, lang)

    def _labelled(self, value: str, label: Labeller, lang: str) -> str:
        words = label(self.header, lang)
        start = f"**{words}{'' if words[-1] in '?؟' else ':'}** " if words else ""
        return (
            start.replace(" ", "\u00a0") if self.runs_on and len(words) <= _LONGEST_TIED else start
        ) + value


def joined(columns: Sequence[ListColumn], between: str) -> str:
    if len(columns) == 1:
        return columns[0].name
    return f"[{', '.join(column.name for column in columns)}] | join({in_jinja(between)})"


def any_filled(columns: Sequence[ListColumn]) -> str:
    """A condition that 0 and "no" meet too. A later row may fail it, even if none does now."""
    blanks = list(dict.fromkeys(blank for column in columns for blank in column.blanks))
    value = columns[0].name if len(columns) == 1 else f"[{', '.join(c.name for c in columns)}] | join"
    if blanks != [""]:
        return f"{value} not in [{', '.join(map(in_jinja, blanks))}]"
    return f"{value} != ''" if len(columns) == 1 else value


def lines_of(roles: Roles) -> list[PanelLine]:
    """Keywords come first and flavour last. The rest keep the order of their columns."""
    texts = sorted(map(_line, roles.texts), key=lambda line: line.kind == "flavour")
    if len(texts) == 1 and not (roles.name or roles.flags):
        return [texts[0]._replace(kind="rules", header="")]
    lines = [PanelLine("keyword", flag, flag.label) for flag in roles.flags]
    rows = zip(*(line.column.cells["en"] for line in texts if line.kind == "detail"), strict=True)
    is_crowded = any(sum(bool(cell.strip(DASHES)) for cell in cells) > _MOST_APART for cells in rows)
    for runs_on, group in groupby(texts, lambda line: is_crowded and line.kind == "detail"):
        own = [line._replace(runs_on=runs_on) for line in group]
        boxes = (own[start : start + _MOST_RUN_ON] for start in range(0, len(own), _MOST_RUN_ON))
        lines += [PanelLine("detail", parts[0].column, parts=parts) for parts in boxes] if runs_on else own
    return lines


def _line(column: ListColumn) -> PanelLine:
    if column.meaning == "flavour":
        return PanelLine("flavour", column)
    if column.meaning == "rules" or not column.header:
        return PanelLine("rules", column)
    return PanelLine("detail" if column.longest <= _LONGEST_DETAIL else "rules", column, column.label)
