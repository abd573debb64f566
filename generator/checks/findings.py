"""What validation reports. One cause is one finding, however many places show it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from generator.geometry.plane import Rect
from generator.messages import Message
from generator.sources import Source

WARNINGS = frozenset(
    {"low-contrast", "line-too-thin", "cell-too-small", "suits-too-alike", "low-resolution", "undecided"}
    | {"unknown-placeholder", "unknown-column", "unknown-icon", "unused-sheet"}
    | {"picture-cropped", "placeholder-dropped", "writing-area-too-small"}
)
_PLACES_KEPT = 200
_PLACES_NAMED = 3


class Fault(NamedTuple):
    """One sighting of a finding. Faults with the same code and `cause` are one finding."""

    code: str
    cause: Hashable
    message: Message
    rect: Rect | None = None
    #: What the user must change.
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

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNINGS else "error"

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

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "where": self.where.render(lang),
            "message": self.message.render(lang),
            "count": self.count or 1,
            "places": [
                {**place._asdict(), "rect": place.rect and [round(side, 2) for side in place.rect]}
                for place in self.places
            ],
        }


class Findings:
    def __init__(self) -> None:
        self._by_cause: dict[tuple[str, Hashable], Finding] = {}

    def add(self, fault: Fault, place: Place) -> None:
        self._merge((fault.code, fault.cause), Finding(fault.code, fault.message, None, [place], 1))

    def merge(self, other: "Findings") -> None:
        for key, finding in other._by_cause.items():
            self._merge(key, finding)

    def _merge(self, key: tuple[str, Hashable], finding: Finding) -> None:
        known = self._by_cause.setdefault(key, finding)
        if known is not finding:
            known.count += finding.count
            known.places += finding.places[: _PLACES_KEPT - len(known.places)]

    def listed(self) -> list[Finding]:
        return list(self._by_cause.values())


def errors_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: finding.severity))
