"""Numbers and paths as PDF and SVG spell them."""

import re
from collections.abc import Iterable
from itertools import chain

from generator.scene.paths import Path

_IDLE_ZEROS = re.compile(r"\.?0+(?![0-9.])")
_PDF_VERBS = str.maketrans({"M": "%.3f %.3f m ", "L": "%.3f %.3f l ", "C": "%.3f " * 6 + "c ", "Z": "h "})
_SVG_VERBS = str.maketrans({"M": "M%.3f %.3f", "L": "L%.3f %.3f", "C": "C" + " ".join(["%.3f"] * 6)})


def number(value: float, places: int = 3) -> str:
    """Fixed notation, since PDF has no exponents."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def numbers(values: Iterable[float], places: int = 5) -> str:
    return " ".join([number(value, places) for value in values])


def pdf_path(path: Path) -> str:
    return _spell(path, _PDF_VERBS)


def svg_path(path: Path) -> str:
    return _spell(path, _SVG_VERBS)


def _spell(path: Path, verbs: dict[int, str]) -> str:
    # One formatting operation for the whole path is several times faster than one a number.
    return _IDLE_ZEROS.sub("", path.verbs.translate(verbs) % tuple(chain.from_iterable(path.points)))
