"""What the page asks for: checked once on the way in, and spelt as a command on the way out."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.design.model import Design
from generator.design.options import CARDS, CHOICES, PAPERS, choose
from generator.errors import PrintplayError
from generator.games.targets import presets
from generator.messages import INTERFACE_LANGUAGES, Message
from generator.preview.editing.draft import Edit, read_edits
from generator.preview.project import Project, Target

#: The layout options that the page offers, each with its default first. Named sizes bound a page's work.
OFFERED: Mapping[str, tuple[str, ...]] = {
    "paper": tuple(PAPERS),
    "card": tuple(CARDS),
    "layout": ("duplex", "fold", "fronts", "single"),
    "flip": CHOICES["flip"],
    "ink": CHOICES["ink"],
}
_WORD = re.compile("[a-zA-Z0-9_+-]{0,32}")


@dataclass(frozen=True)
class Choices:
    target: Target
    #: The language of the page itself.
    ui: str
    view: str
    #: These two are wishes. A kit that lacks one shows its first instead.
    part: str
    lang: str
    #: The layout options that differ from their defaults.
    layout: Mapping[str, str]
    #: Unsaved changes to the design.
    edits: tuple[Edit, ...] = ()
    #: What one task alone needs. That task checks it.
    given: Mapping[str, Any] = field(default_factory=dict)


def read_choices(body: Any, project: Project) -> Choices:
    if not isinstance(body, dict):
        raise malformed("JSON")
    for key, value in body.items():
        if key not in ("target", "ui", "view", "part", "lang", "rules", "edits", "given", *OFFERED):
            raise malformed(key)
        if key not in ("edits", "given") and not (isinstance(value, str) and _WORD.fullmatch(value)):
            raise malformed(key)
    if not isinstance(given := body.get("given", {}), dict):
        raise malformed("given")
    layout = {}
    for name, values in OFFERED.items():
        if (value := choose(f"--{name}", body.get(name, values[0]), values)) != values[0]:
            layout[name] = value
    if body.get("rules"):
        layout["rules"] = choose("--rules", body["rules"], presets())
    if not (target := project.target(body.get("target", ""))):
        raise PrintplayError(Message("preview.no_such_target"))
    return Choices(
        target,
        choose("--ui", body.get("ui", "en"), INTERFACE_LANGUAGES),
        body.get("view", ""),
        body.get("part", ""),
        body.get("lang", ""),
        layout,
        read_edits(body.get("edits", [])),
        given,
    )


def malformed(name: str) -> PrintplayError:
    return PrintplayError(Message("preview.malformed", field=name))


def target_word(choices: Choices, design: Design) -> str:
    """How a command names `design`, once it is saved."""
    return f"{design.name}.toml" if choices.edits and not choices.target.path else choices.target.word


def build_command(target: str, options: Mapping[str, str], force: bool = False) -> str:
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    return _typed(["build", _not_an_option(target), *flags, *["--force"] * force])


def replay_command(record: str, target: str) -> str:
    design = ["--design", _not_an_option(target)] if Path(target).suffix else []
    return _typed(["replay", _not_an_option(record), *design])


def _typed(words: Sequence[str]) -> str:
    """As this system's shell needs it typed."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["printplay", *words])


def _not_an_option(path: str) -> str:
    return os.path.join(os.curdir, path) if path.startswith("-") else path
