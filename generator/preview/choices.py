"""What the page asks for: checked once on the way in, and spelt as a command on the way out."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from generator.design.model import Design
from generator.design.options import CARDS, CHOICES, PAPERS, choose
from generator.errors import PrintplayError
from generator.games.shields.design import ShieldsDesign
from generator.games.targets import presets
from generator.geometry.country import KINDS, REGIONS, ROWS
from generator.messages import INTERFACE_LANGUAGES, Message

#: The layout options that the page offers, each with its default first. Named sizes bound a page's work.
OFFERED: Mapping[str, tuple[str, ...]] = {
    "paper": tuple(PAPERS),
    "card": tuple(CARDS),
    "layout": ("duplex", "fold", "fronts", "single"),
    "flip": CHOICES["flip"],
    "ink": CHOICES["ink"],
}
#: What the page calls the file that the server was started with.
FILE = "file"
_WORD = re.compile("[a-z0-9_+]{0,32}")
_MAP = re.compile(f"[{re.escape(''.join(KINDS))} \n]{{1,{2 * ROWS[-1] ** 2}}}")


@dataclass(frozen=True)
class Choices:
    #: A game's name, or the path that the server was started with. A request can name no other file.
    target: str
    #: The language of the page itself.
    ui: str
    #: These two are wishes. A kit that lacks one shows its first instead.
    part: str
    lang: str
    #: The layout options that differ from their defaults.
    layout: Mapping[str, str]
    #: The maps of a painted board, which stands in for the design's own.
    regions: tuple[str, ...] | None
    #: The file's encoding and worksheet, if they were given.
    reading: Mapping[str, str]

    def painted(self, design: Design) -> Design:
        """`design` as it would be read from the file that the painted board is downloaded as."""
        if self.regions is None or not isinstance(design, ShieldsDesign):
            return design
        board = replace(design.board, regions=self.regions, level=None)
        return replace(design, name=f"{design.name}-painted", board=board)


def read_choices(body: Any, targets: Mapping[str, str], reading: Mapping[str, str] | None = None) -> Choices:
    """`targets` gives the target for each name that the page may use."""
    if not isinstance(body, dict):
        raise _malformed("JSON")
    for key, value in body.items():
        if key not in ("target", "ui", "part", "lang", "rules", "regions", *OFFERED):
            raise _malformed(key)
        if key != "regions" and not (isinstance(value, str) and _WORD.fullmatch(value)):
            raise _malformed(key)
    layout = {}
    for name, values in OFFERED.items():
        if (value := choose(f"--{name}", body.get(name, values[0]), values)) != values[0]:
            layout[name] = value
    if body.get("rules"):
        layout["rules"] = choose("--rules", body["rules"], presets())
    return Choices(
        targets[choose("TARGET", body.get("target", ""), list(targets))],
        choose("--ui", body.get("ui", "en"), INTERFACE_LANGUAGES),
        body.get("part", ""),
        body.get("lang", ""),
        layout,
        _regions(body.get("regions")),
        reading or {} if body.get("target") == FILE else {},
    )


def _regions(maps: Any) -> tuple[str, ...] | None:
    if maps is None:
        return None
    six = isinstance(maps, list) and len(maps) == len(REGIONS)
    if not (six and all(isinstance(text, str) and _MAP.fullmatch(text) for text in maps)):
        raise _malformed("regions")
    return tuple(maps)


def _malformed(field: str) -> PrintplayError:
    return PrintplayError(Message("preview.malformed", field=field))


def target_word(choices: Choices, design: Design) -> str:
    """How a command names `design`."""
    if choices.regions and isinstance(design, ShieldsDesign):
        return f"{design.name}.toml"
    return choices.target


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
