"""Files that are dropped on the page. Each becomes a new file in the project's folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from generator.errors import PrintplayError
from generator.games import CARD_LIST_SUFFIXES
from generator.messages import Message
from generator.preview.project import DESIGN_SUFFIX, Project

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".svg")
_OTHER_SUFFIXES = (".pdf", ".md", ".ttf", ".otf", ".woff2", ".icc", ".icm")
SUFFIXES = (DESIGN_SUFFIX, *CARD_LIST_SUFFIXES, *PICTURE_SUFFIXES, *_OTHER_SUFFIXES)


def receive(project: Project, query: Mapping[str, str], body: BinaryIO) -> dict[str, str]:
    """Keeps the file `name` beside the target `beside`. Gives the name by which a design finds it."""
    name = query.get("name", "")
    if os.path.splitext(name)[1].lower() not in SUFFIXES:
        raise PrintplayError(Message("preview.upload_kind", name=name, endings=SUFFIXES))
    target = project.target(query.get("beside", ""))
    folder: Path = target.path.parent if target and target.path else project.folder
    if not target or not project.holds(folder):
        raise PrintplayError(Message("preview.no_such_target"))
    return {"name": project.create(name, body.read(), folder).name}
