"""What a task works with: the page's choices, checked once on the way in, and a store for what it makes."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from generator.design.options import choose
from generator.errors import PrintplayError
from generator.findings import Finding
from generator.messages import INTERFACE_LANGUAGES, Message
from generator.preview.advice import in_parts, on_page
from generator.preview.controls import CONTROLS, PURPOSES
from generator.preview.editing.edits import Edit, read_edits
from generator.preview.workspace import Target, Workspace, lies_in
from generator.read.store import make_room
from generator.render.svg import svg_of
from generator.scene.pages import Page

#: What a request says of the page's state, beside its controls.
NAMES = ("view", "target", "part", "lang", "purpose")
_TEXT = re.compile("[^\x00-\x1f\ud800-\udfff]{0,300}")
MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
    "pdf": "application/pdf",
    "zip": "application/zip",
    "toml": "application/toml",
    "json": "application/json",
    "po": "text/x-gettext-translation",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
CAPACITY_MB = 512
_NAME = re.compile(rf"[0-9a-f]{{32}}\.({'|'.join(MEDIA_TYPES)})")


@dataclass(frozen=True)
class Choices:
    target: Target
    #: The language of the page itself.
    ui: str
    view: str
    #: These three are wishes. A kit that lacks one shows its first instead.
    part: str
    lang: str
    purpose: str
    #: The controls that are not at their usual values. A file is given by its path.
    layout: Mapping[str, str]
    #: Unsaved changes to the design.
    edits: tuple[Edit, ...] = ()
    #: What one task alone needs. That task checks it.
    given: Mapping[str, Any] = field(default_factory=dict)

    def say(self, message: Message) -> str:
        return on_page(message, self.ui, str(self.target.design_path) if self.edits else None)


def read_choices(body: Mapping[str, Any], workspace: Workspace) -> Choices:
    for key, value in body.items():
        is_text = key in ("ui", *NAMES, *CONTROLS) and isinstance(value, str) and _TEXT.fullmatch(value)
        if not (is_text or key == "edits" or (key == "given" and isinstance(value, dict))):
            raise malformed(key)
    target = workspace.target(body.get("target", ""))
    values = {name: _value(name, body[name].strip(), target) for name in CONTROLS if name in body}
    layout = {name: value for name, value in values.items() if value}
    if target.kind == "list":
        reading: dict[str, str] = {name: layout[name] for name in ("encoding", "worksheet") if name in layout}
        target = replace(target, reading={**target.reading, **reading})
    return Choices(
        target,
        choose("--ui", body.get("ui", "en"), INTERFACE_LANGUAGES),
        body.get("view", ""),
        body.get("part", ""),
        body.get("lang", ""),
        choose("--purpose", body.get("purpose", "home"), list(PURPOSES)),
        layout,
        read_edits(body.get("edits", [])),
        body.get("given", {}),
    )


def _value(name: str, value: str, target: Target) -> str:
    """Empty, if it is the usual one. Numbers are checked with the options that they become."""
    control = CONTROLS[name]
    if value and control.kind in ("segments", "list"):
        # Named sizes bound a page's work.
        value = choose(f"--{control.option or name}", value, control.values)
        return "" if value == control.values[0] else value
    if value and control.kind == "file":
        path = (target.uploads if os.path.isfile(target.uploads / value) else target.beside) / value
        is_named = PureWindowsPath(value).name == value and Path(value).suffix.lower() in control.values
        if not (is_named and lies_in(target.folder, path) and os.path.isfile(path)):
            raise PrintplayError("preview.no_such_file", name=value)
        return str(path)
    if value and control.kind == "download":
        return str(target.memory / f"{value}.json") if value.isdecimal() else ""
    return value


def malformed(name: str) -> PrintplayError:
    return PrintplayError("preview.malformed", field=name)


class FileStore:
    """The pictures and files that tasks have made, which are all that the preview serves from disk.

    Each is named after its content, so a page that an edit leaves as it was is not fetched or drawn again.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def put(self, data: bytes, ending: str) -> str:
        """Keeps `data`, and returns its address."""
        path = self.folder / f"{hashlib.sha256(data).hexdigest()[:32]}.{ending}"
        try:
            os.utime(path)
        except FileNotFoundError:
            staged = self.folder / f"staged-{os.getpid()}"
            staged.write_bytes(data)
            os.replace(staged, path)
        return f"/made/{path.name}"

    def holds(self, name: str) -> bool:
        return bool(_NAME.fullmatch(name)) and (self.folder / name).is_file()

    def make_room(self) -> None:
        with suppress(OSError):
            make_room(self.folder.iterdir(), CAPACITY_MB)


@dataclass(frozen=True, kw_only=True)
class Task(Choices):
    store: FileStore
    #: An empty folder to build into.
    out: Path
    #: Takes an event. It raises if the task has been cancelled.
    send: Callable[[Any], None]

    def tell(self, event: str, /, **values: object) -> None:
        self.send({"event": event, **self._plain(values)})

    def progress(self, share: float) -> None:
        self.tell("progress", share=round(share, 3))

    def _plain(self, value: object) -> Any:
        """For JSON. A message is said in the page's language, and a drawing is given by its address."""
        match value:
            case Message():
                return self.say(value)
            case Page():
                return self.store.put(svg_of(value), "svg")
            case Edit():
                return value.as_json()
            case Finding():
                return value.as_json() | self._plain(in_parts(value))
            case dict():
                return {key: self._plain(inner) for key, inner in value.items()}
            case list() | tuple():
                return list(map(self._plain, value))
        return value
