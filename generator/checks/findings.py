"""What validation reports. One cause is one finding, however many places show it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from generator.geometry.plane import Rect
from generator.messages import Message
from generator.sources import Source

WARNINGS = frozenset(
    {"low-contrast", "line-too-thin", "cell-too-small", "suits-too-alike", "low-resolution", "undecided"}
    | {"unknown-placeholder", "unknown-column", "unknown-icon", "unused-sheet"}
    | {"picture-cropped", "placeholder-dropped", "writing-area-too-small"}
    | {"unclosed-markup", "picture-as-label", "power-without-zone", "unknown-message", "second-header"}
)
_PLACES_KEPT = 200
_PLACES_NAMED = 3


class Fault(NamedTuple):
    """One sighting of a finding. Faults with the same code and `cause` are one finding."""

    code: str
    cause: Hashable
    message: Message
    rect: Rect | None = None
    #: What the user must change: a cell, or a message's key.
    source: Source | str = ""
    #: Worth knowing, and never a failure.
    is_note: bool = False


class Place(NamedTuple):
    part: str
    lang: str
    page: int | None = None
    piece: str | None = None
    #: On the page, in mm.
    rect: Rect | None = None

    def describe(self) -> Message:
        key = "in_piece" if self.piece else "on_page" if self.page else "in_part"
        return Message(f"findings.{key}", part=self.part, lang=self.lang, page=self.page, piece=self.piece)


@dataclass
class Finding:
    code: str
    #: What was measured, what is allowed, and a remedy.
    message: Message
    #: Where in the design the cause lies, for a finding that is on no page.
    source: Message | None = None
    places: list[Place] = field(default_factory=list)
    #: How many places show it. Only the first 200 are listed.
    count: int = 0
    #: Every cell or message that has the fault, in order.
    sources: dict[Source, None] = field(default_factory=dict)
    is_note: bool = False
    #: More keys for its JSON.
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def severity(self) -> str:
        return "note" if self.is_note else "warning" if self.code in WARNINGS else "error"

    @property
    def where(self) -> Message:
        if self.source:
            return self.source
        # One place from each part and language tells more than neighbours on one page.
        firsts = {(place.part, place.lang): place for place in reversed(self.places)}
        spread = [place for place in self.places if firsts[place.part, place.lang] is place]
        named = list(dict.fromkeys(p._replace(rect=None) for p in spread + self.places))[:_PLACES_NAMED]
        text = named[0].describe()
        for place in named[1:]:
            text = Message("findings.also", first=text, second=place.describe())
        more = self.count - len(named) if len(named) == _PLACES_NAMED else 0
        return Message("findings.and_more", places=text, count=more) if more else text

    @property
    def advice(self) -> Message:
        """Its message, and then the rows and lines to change."""
        places = [*_cells(self.sources), *map(_line, (s for s in self.sources if s.key and s.file))]
        return Message("findings.change", problem=self.message, places=places) if places else self.message

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "where": self.where.render(lang),
            "message": self.advice.render(lang),
            "count": self.count or 1,
            "places": [
                {**place._asdict(), "rect": place.rect and [round(side, 2) for side in place.rect]}
                for place in self.places
            ],
            "sources": [{k: v for k, v in source._asdict().items() if v} for source in self.sources],
            **self.details,
        }


def _cells(sources: Iterable[Source]) -> list[Message]:
    """A message for each column, with its runs of rows."""
    columns: dict[tuple[str, str], set[int]] = {}
    for source in sources:
        if source.row and not source.key:
            columns.setdefault((source.file, source.column), set()).add(source.row)
    said = []
    for (file, column), rows in columns.items():
        runs = [[row for _, row in run] for _, run in groupby(enumerate(sorted(rows)), lambda p: p[1] - p[0])]
        named = [r[0] if len(r) == 1 else Message("findings.rows", low=r[0], high=r[-1]) for r in runs]
        key = (
            "findings.in_row" if not column else "findings.in_cell" if len(rows) == 1 else "findings.in_cells"
        )
        said.append(Message(key, file=file, column=column, rows=named))
    return said


def _line(source: Source) -> Message:
    return Message("findings.on_row" if source.row else "findings.on_line", **source._asdict())


class Findings:
    def __init__(self) -> None:
        self._by_cause: dict[Hashable, Finding] = {}

    def add(self, fault: Fault, place: Place) -> None:
        source = Source(key=fault.source) if isinstance(fault.source, str) else fault.source
        sources = {source: None} if any(source) else {}
        finding = Finding(fault.code, fault.message, None, [place], 1, sources, fault.is_note)
        self._merge((fault.code, fault.cause, fault.is_note), finding)

    def merge(self, other: "Findings") -> None:
        for key, finding in other._by_cause.items():
            self._merge(key, finding)

    def _merge(self, key: Hashable, finding: Finding) -> None:
        known = self._by_cause.setdefault(key, finding)
        if known is not finding:
            known.count += finding.count
            known.places += finding.places[: _PLACES_KEPT - len(known.places)]
            known.sources |= finding.sources

    def listed(self) -> list[Finding]:
        return list(self._by_cause.values())


def errors_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: finding.severity != "error"))
