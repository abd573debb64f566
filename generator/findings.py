"""What we tell a user about their work: a `Finding`, and the `Findings` that gathers them.

Readers, kits and checks all make findings. One cause is one finding, however many places show it.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from generator.errors import MOST_MISTAKES, PrintplayError, Source, place_of_key, refuse
from generator.geometry.plane import Rect
from generator.messages import Message

WARNINGS = frozenset(
    {"low-contrast", "line-too-thin", "cell-too-small", "suits-too-alike", "low-resolution", "undecided"}
    | {
        "unknown-placeholder",
        "unknown-column",
        "unknown-icon",
        "unused-sheet",
        "damaged-text",
        "pasted-pictures",
    }
    | {
        "picture-cropped",
        "picture-frames",
        "picture-profile",
        "picture-empty",
        "missing-picture",
        "placeholder-dropped",
        "writing-area-too-small",
    }
    | {"unclosed-markup", "picture-as-label", "power-without-zone", "unknown-message", "second-header"}
    | {
        "missing-translation",
        "stale-translation",
        "unsupported-svg",
        "ambiguous-input",
        "past-the-end",
        "left-out",
        "unusable-url",
        "unknown-markup",
        "unfinished-message",
    }
)
_PLACES_KEPT = 200
_PLACES_NAMED = 3
#: A key that goes wrong in many rows must not bury the other mistakes.
_MOST_OF_ONE_KEY = 5


class Place(NamedTuple):
    part: str
    lang: str
    page: int | None = None
    piece: str | None = None
    #: On the page, in mm.
    rect: Rect | None = None
    #: The piece's own part of the page, with its bleed.
    frame: Rect | None = None

    def describe(self) -> Message:
        key = "in_piece" if self.piece else "on_page" if self.page else "in_part"
        return Message(f"findings.{key}", part=self.part, lang=self.lang, page=self.page, piece=self.piece)

    def as_json(self) -> dict[str, Any]:
        rect = self.rect and [round(side, 2) for side in self.rect]
        return {"part": self.part, "lang": self.lang, "page": self.page, "piece": self.piece, "rect": rect}


@dataclass(frozen=True)
class Finding:
    code: str
    #: What was measured, what is allowed, and a remedy.
    message: Message
    #: Where in the user's files the cause lies, for a finding that is on no page.
    at: Message | None = None
    #: Findings of one code and cause are one. Without a cause, only those that say the same are.
    cause: Hashable = None
    #: Where it was seen, on its face or page, in mm.
    rect: Rect | None = None
    #: What the user must change: a cell, or a message's key.
    source: Source | str = ""
    #: Worth knowing, and never a failure.
    is_note: bool = False
    #: More keys for its JSON.
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    #: `Findings` fills in the rest: the first 200 places that show it, how many do, and every source.
    places: tuple[Place, ...] = ()
    count: int = 0
    sources: tuple[Source, ...] = ()

    @property
    def severity(self) -> str:
        return "note" if self.is_note else "warning" if self.code in WARNINGS else "error"

    @property
    def where(self) -> Message:
        if self.at:
            return self.at
        # One place from each part and language tells more than neighbours on one page.
        firsts = {(place.part, place.lang): place for place in reversed(self.places)}
        spread = [place for place in self.places if firsts[place.part, place.lang] is place]
        named = list(dict.fromkeys(Place(*p[:4]) for p in (*spread, *self.places)))[:_PLACES_NAMED]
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
            "places": [place.as_json() for place in self.places],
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


@dataclass
class _Sightings:
    """Of one cause. They are kept apart from its finding, which would be copied for each."""

    first: Finding
    places: list[Place] = field(default_factory=list)
    count: int = 0
    sources: dict[Source, None] = field(default_factory=dict)


class Findings:
    """Gathers findings by their cause, and the mistakes for which a file is refused."""

    def __init__(self) -> None:
        self._by_cause: dict[Hashable, _Sightings] = {}
        #: Each with its line.
        self.mistakes: list[tuple[int, Message]] = []
        self._problems: dict[str, set[str]] = {}

    def add(self, finding: Finding, place: Place | None = None) -> None:
        cause = (str(finding.at), str(finding.message)) if finding.cause is None else finding.cause
        key = finding.code, cause, finding.is_note
        if (seen := self._by_cause.get(key)) is None:
            seen = self._by_cause[key] = _Sightings(finding)
        source = Source(key=finding.source) if isinstance(finding.source, str) else finding.source
        seen.places += ((place,) if place else finding.places)[: _PLACES_KEPT - len(seen.places)]
        seen.count += 1 if place else finding.count
        seen.sources |= dict.fromkeys(finding.sources or filter(any, [source]))

    def extend(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.add(finding)

    def __iter__(self) -> Iterator[Finding]:
        for seen in self._by_cause.values():
            yield replace(
                seen.first, places=tuple(seen.places), count=seen.count, sources=tuple(seen.sources)
            )

    def few_of_each(self) -> tuple[Finding, ...]:
        """A slip that is made in every row must not bury the rest of the report."""
        kept, seen = [], Counter[tuple[str, bool]]()
        for finding in self:
            kind = finding.code, finding.is_note
            seen[kind] += 1
            if seen[kind] <= MOST_MISTAKES:
                kept.append(finding)
            elif seen[kind] == MOST_MISTAKES + 1:
                kept.append(replace(finding, message=Message("cards.more_alike", problem=finding.message)))
        return tuple(kept)

    def mistake(self, error: PrintplayError) -> None:
        """One that names its own place."""
        self.mistakes.append((error.line, error.message))

    def mistake_in(self, key: Source, problem: Message, row: Source | None = None) -> None:
        """One in a design's `key`. The same problem is told once, with the first `row` that has it."""
        told = self._problems.setdefault(key.key, set())
        if len(told) > _MOST_OF_ONE_KEY or str(problem) in told:
            return
        told.add(str(problem))
        if row and row.row:
            problem = Message("project.in_row", file=row.file, row=row.row, problem=problem)
        if len(told) > _MOST_OF_ONE_KEY:
            problem = Message("cards.more_alike", problem=problem)
        self.mistakes.append((key.line, Message("design.at", place=place_of_key(key), problem=problem)))

    @contextmanager
    def catching(self, key: Source | None = None) -> Iterator[None]:
        """Keeps what goes wrong in the block as a mistake, in `key` unless it names another, and goes on."""
        try:
            yield
        except PrintplayError as error:
            if key and not error.path:
                self.mistake_in(key, error.message)
            else:
                self.mistake(error)

    def refuse(self) -> None:
        """Raises one error that tells each mistake once, in the order of their lines, if there are any."""
        ordered = (message for _, message in sorted(self.mistakes, key=lambda mistake: mistake[0]))
        refuse(list({str(message): message for message in ordered}.values()))


def errors_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: finding.severity != "error"))
