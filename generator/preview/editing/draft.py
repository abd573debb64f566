"""A target with the page's edits: the design that it is read as, and the file that Save writes.

Until then the draft is kept beside the workspace. It is saved as an ordinary design file,
whole or not at all, and only in the project's folder.
"""

import codecs
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeGuard

from generator.design.model import Design
from generator.design.starter import design_text
from generator.errors import PrintplayError
from generator.findings import Finding, Findings
from generator.press.folder import write_file
from generator.preview.editing.edits import Edit, difference, edited, read_edits, rewritten, values_in
from generator.preview.task import Choices, malformed
from generator.preview.workspace import (
    DESIGN_SUFFIX,
    Target,
    Workspace,
    create_file,
    keep_json,
    kept_json,
    lies_in,
    safe_name,
)
from generator.read.text import MEGABYTE, read_bytes, read_text
from generator.read.toml import in_toml, parse_toml
from generator.targets import LARGEST_DESIGN_MB, load_design, parse_design

_LONGEST_NAME = 60
_DRAFT = "draft.json"
#: Two tabs must not both find the file unchanged, and then both write it.
_LOCK = threading.Lock()


def drafted(target: Target, edits: Sequence[Edit] = ()) -> Design:
    """The design that every task works on."""
    if not edits:
        return load_design(target.word, **target.reading)
    findings = Findings()
    return design_from(target, drafted_text(target, edits, "en", findings), findings)


def drafted_text(target: Target, edits: Sequence[Edit], ui: str, findings: Findings | None = None) -> str:
    return rewritten(_own_text(target, ui, findings), edits, str(target.design_path))


def drafted_table(target: Target, edits: Sequence[Edit] = ()) -> dict[str, Any]:
    return edited(parse_toml(_own_text(target), target.word).table, edits)


def design_from(target: Target, text: str, findings: Iterable[Finding] = ()) -> Design:
    """What `target` would be read as if it held `text`."""
    design = parse_design(text, target.design_path, target.reading.get("encoding"), findings)
    # The file on disk may name whatever its author likes. A request may not.
    outside = files_outside(design, target.folder)
    if added := outside and outside - files_outside(drafted(target), target.folder):
        raise PrintplayError("editing.outside", file=min(added).name)
    return design


def _own_text(target: Target, ui: str = "en", findings: Findings | None = None) -> str:
    """A built-in game starts as `new` writes it, with comments in the language `ui`."""
    if not target.has_design:
        raise PrintplayError("editing.list_has_no_design", file=Path(target.word).name)
    if target.kind == "game":
        return _starter(target.word, ui)
    return read_text(target.design_path, LARGEST_DESIGN_MB, target.reading.get("encoding"), findings)


def files_outside(design: Design, folder: Path) -> set[Path]:
    return {file.resolve() for file in design.files() if not lies_in(folder, file)}


@cache
def _starter(game: str, ui: str) -> str:
    """It is read twice for every change, and takes 30 ms to write."""
    return design_text(load_design(game), ui)


def kept_draft(target: Target) -> dict[str, Any]:
    """Its `edits`, the lists of them in its `past` and `future`, and its `stamp`; or nothing."""
    draft = kept_json(target.memory / _DRAFT).get("draft")
    return draft if _is_draft(draft) else {}


def keep_draft(choices: Choices) -> dict[str, Any]:
    """With the text that it began on, by which a later change to the file is told."""
    target, draft = choices.target, choices.given
    if not (target.has_design and _is_draft(draft)):
        raise malformed("draft")
    with _LOCK:
        base = kept_json(target.memory / _DRAFT).get("base")
        if target.path and target.stamp() == draft.get("stamp"):
            base = _own_text(target)
        keep_json(target.folder, target.memory / _DRAFT, {"draft": draft, "base": base})
    return {}


def _is_draft(draft: Any) -> TypeGuard[dict[str, Any]]:
    with suppress(TypeError, KeyError, PrintplayError):
        for edits in (draft["edits"], *draft["past"], *draft["future"]):
            read_edits(edits)
        return isinstance(draft["past"], list) and isinstance(draft["future"], list)
    return False


def differences(choices: Choices) -> list[dict[str, Any]]:
    """Each key that the file or the draft has changed, with its value before, in the file, and if kept."""
    target, base = choices.target, kept_json(choices.target.memory / _DRAFT).get("base")
    now = drafted_table(target)
    before = parse_toml(base, target.word).table if isinstance(base, str) else now
    was, filed, kept = (_as_shown(table) for table in (before, now, edited(now, choices.edits)))
    keys = {**was, **filed, **kept}
    rows = ((key, was.get(key, ""), filed.get(key, ""), kept.get(key, "")) for key in keys)
    return [
        {"key": key, "values": [old, new, mine], "clash": old != new != mine}
        for key, old, new, mine in rows
        if not old == new == mine
    ]


def _as_shown(table: Mapping[str, Any]) -> dict[str, str]:
    return {
        ".".join(map(str, path)): in_toml(value) if isinstance(value, bool) else str(value)
        for path, value in values_in(table)
    }


def save(workspace: Workspace, choices: Choices) -> dict[str, Any]:
    """Gives the file's `name`, `target`, `stamp` and `undoing`; or `changed`, if it was not the one edited.

    The request gives the `stamp` that the draft began on. A built-in game is saved anew, under its `name`.
    """
    target, stamp, name = choices.target, choices.given.get("stamp", ""), choices.given.get("name", "")
    if not (isinstance(stamp, str) and isinstance(name, str)):
        raise malformed("given")
    path = target.design_path
    if target.path and not lies_in(workspace.folder, path):
        raise PrintplayError("editing.saved_outside", file=path.name)
    with _LOCK:
        if target.path and target.stamp() != stamp:
            return {"changed": True, "stamp": target.stamp()}
        old = read_bytes(path, LARGEST_DESIGN_MB) if target.path else b""
        text = drafted_text(target, choices.edits, choices.ui)
        design_from(target, text)  # What is saved must open again.
        new, undoing, copy = _encoded_like(old, text), _undoing(choices), None
        if len(new) > LARGEST_DESIGN_MB * MEGABYTE:
            raise PrintplayError("design.too_large", file=path.name, limit=LARGEST_DESIGN_MB)
        if not target.path:
            stem = name.strip().removesuffix(DESIGN_SUFFIX)[:_LONGEST_NAME].strip(". ") or path.stem
            path = create_file(workspace.folder, workspace.folder / safe_name(stem + DESIGN_SUFFIX), new)
        elif target.stamp() != stamp:  # Reading the draft takes a while, and the user's editor does not wait.
            return {"changed": True, "stamp": target.stamp()}
        else:
            copy = None if _is_utf8(old) else create_file(workspace.folder, Path(f"{path}.bak"), old).name
            write_file(path, new, overwrite=old.__eq__)
        saved = {"name": path.name, "stamp": Target(str(path), workspace.folder).stamp()}
        return {**saved, "target": workspace.add(path), "undoing": undoing, "copy": copy}


def _undoing(choices: Choices) -> list[dict[str, Any]] | None:
    """The edits that take the saved design back to the one before, if a page may make them all."""
    before = drafted_table(choices.target)
    undoing = [edit.as_json() for edit in difference(edited(before, choices.edits), before)]
    try:
        read_edits(undoing)
    except PrintplayError:
        return None
    return undoing


def _is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="replace").encode() == data


def _encoded_like(old: bytes, text: str) -> bytes:
    """With the file's own line ends and mark. It is always UTF-8, since a code page lacks most letters."""
    data = text.replace("\n", "\r\n" if b"\r" in old else "\n").encode()
    return codecs.BOM_UTF8 + data if old.startswith(codecs.BOM_UTF8) else data
