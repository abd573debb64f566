"""What a build or a validation found, and wrote."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from generator.engine.contract import Playability
from generator.findings import Finding
from generator.messages import Message

NO_RULES = Playability("undecided", Message("findings.no_rules"))


class Written(NamedTuple):
    path: Path
    part: str
    lang: str
    format: str
    pages: int
    #: The paper edge to turn on, if it is printed on both sides.
    flip: str | None = None


@dataclass(frozen=True)
class KitReport:
    name: str
    game: str
    #: Errors first.
    findings: tuple[Finding, ...]
    playability: Playability
    #: Whether its game has an engine to judge it.
    has_rules: bool
    files: tuple[Written, ...] = ()
    #: What the kit wants its user to know, such as the rules that it follows.
    notes: tuple[Message, ...] = ()
    #: For each language that is partly translated: how many messages are, of how many, and the missing keys.
    translations: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: Where earlier files were set aside, if any were.
    aside: Path | None = None

    def passes(self, strict: bool = False) -> bool:
        return not any(strict or finding.severity == "error" for finding in self.findings)


@dataclass(frozen=True)
class Report:
    kits: tuple[KitReport, ...]
    strict: bool = False

    @property
    def ok(self) -> bool:
        """Whether there is no error and, if `strict`, no warning."""
        return all(kit.passes(self.strict) for kit in self.kits)

    @property
    def findings(self) -> list[Finding]:
        return [finding for kit in self.kits for finding in kit.findings]

    @property
    def files(self) -> list[Path]:
        return [file.path for kit in self.kits for file in kit.files]

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        kits = [
            {
                "name": kit.name,
                "game": kit.game,
                "findings": [finding.as_json(lang) for finding in kit.findings],
                "playability": kit.playability.as_json(lang),
                "files": [str(file.path) for file in kit.files],
                "notes": [note.render(lang) for note in kit.notes],
                "translations": dict(kit.translations),
            }
            for kit in self.kits
        ]
        return {"ok": self.ok, "kits": kits}
