"""Where files are. The bundled ones lie inside the package in a wheel, and beside it in a checkout."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"


def path_from(folder: Path, path: Path) -> str:
    """As a file in `folder` names `path`, on any system. Windows has no way to another drive."""
    folder, path = folder.resolve(), path.parent.resolve() / path.name
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()


@cache
def bundled_toml(path: str | Path) -> dict[str, Any]:
    """A TOML file under templates/. The result is shared, so callers leave it unchanged."""
    return tomllib.loads((TEMPLATES / path).read_text(encoding="utf-8"))


def bundled_jinja(folder: Path = TEMPLATES, **settings: Any) -> "Environment":
    """For our own templates: an unknown name is an error, and a block's tag leaves no line behind."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(folder)
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **settings
    )
