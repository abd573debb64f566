"""Where the bundled templates and fonts are: inside the package in a wheel, beside it in a checkout."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"


@cache
def bundled_toml(path: str | Path) -> dict[str, Any]:
    """A TOML file under templates/. The result is shared, so callers leave it unchanged."""
    return tomllib.loads((TEMPLATES / path).read_text(encoding="utf-8"))
