"""Files that the page sends: one for a control, which is kept beside its target, or the many of a drop."""

import re
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from generator.errors import PrintplayError
from generator.games import CARD_LIST_SUFFIXES
from generator.preview.controls import FONT_SUFFIXES, PICTURE_SUFFIXES, PROFILE_SUFFIXES
from generator.preview.guards import LARGEST_UPLOAD_BYTES
from generator.preview.task import FileStore, malformed
from generator.preview.workspace import DESIGN_SUFFIX, PDF_SUFFIX, Workspace, create_file, safe_name

SUFFIXES = (
    *(DESIGN_SUFFIX, *CARD_LIST_SUFFIXES, PDF_SUFFIX),
    *(*PICTURE_SUFFIXES, *FONT_SUFFIXES, *PROFILE_SUFFIXES, ".md", ".po"),
)
MOST_FILES, _MOST_LEVELS = 2000, 4
#: A drop waits outside the project while the page asks what it is for. Only so many do.
_DROPS_KEPT = 4
_MB = 1_000_000


def begin_drop(store: FileStore, sizes: Any) -> dict[str, Any]:
    """For files with these `sizes`, by name. Gives the drop's id, which to send, and which we cannot read."""
    if not (isinstance(sizes, dict) and sizes and all(isinstance(size, int) for size in sizes.values())):
        raise malformed("files")
    # Hidden files, and those by which a spreadsheet program locks one, are left out.
    visible = [name for name in sizes if not re.search(r"(^|/)[.~]", name)]
    names = [name for name in visible if name.lower().endswith(SUFFIXES)]
    if not names:
        raise _wrong_kind(next(iter(sizes)))
    if len(names) > MOST_FILES:
        raise PrintplayError("preview.too_many_files", limit=MOST_FILES)
    for name in names:
        _place(name)
        if sizes[name] > LARGEST_UPLOAD_BYTES:
            raise PrintplayError("preview.upload_size", name=name, limit=LARGEST_UPLOAD_BYTES // _MB)
    for old in sorted(store.folder.parent.glob("drop-*"), key=lambda old: -old.stat().st_mtime)[_DROPS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)
    (folder := store.folder.with_name(f"drop-{secrets.token_hex(8)}")).mkdir()
    return {"drop": folder.name, "names": names, "unread": sorted({*visible} - {*names})[:MOST_FILES]}


def receive(
    workspace: Workspace, store: FileStore, query: Mapping[str, str], body: BinaryIO
) -> dict[str, str]:
    """Keeps the file `name` in its `drop`, or `beside` a target. Gives the name by which that finds it."""
    name = query.get("name", "")
    if not name.lower().endswith(SUFFIXES):
        raise _wrong_kind(name)
    if "drop" in query:
        root = folder = _drop_folder(store, query["drop"])
    else:
        root, folder = workspace.folder, workspace.target(query.get("beside", "")).uploads
    path = create_file(root, folder / _place(name), body.read(), reuse=True)
    return {"name": path.relative_to(folder).as_posix()}


def dropped_files(store: FileStore, drop: object) -> dict[str, Path]:
    folder = _drop_folder(store, drop)
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def _drop_folder(store: FileStore, drop: object) -> Path:
    if not (re.fullmatch("drop-[0-9a-f]+", str(drop)) and store.folder.with_name(str(drop)).is_dir()):
        raise PrintplayError("drops.gone")
    return store.folder.with_name(str(drop))


def _place(name: str) -> Path:
    """With the folders that it lay in, within a dropped folder."""
    *folders, _ = parts = name.split("/")
    if len(folders) > _MOST_LEVELS or any(not part.strip(". ") or part.startswith(".") for part in folders):
        raise PrintplayError("preview.upload_place", name=name, limit=_MOST_LEVELS)
    return Path(*map(safe_name, parts))


def _wrong_kind(name: str) -> PrintplayError:
    return PrintplayError("preview.upload_kind", name=name, endings=SUFFIXES)
