"""Numbers and paths as PDF and SVG spell them."""

from functools import lru_cache
from itertools import chain

from generator.scene.paths import Path

_PDF_VERBS = str.maketrans({"M": "%.3f %.3f m ", "L": "%.3f %.3f l ", "C": "%.3f " * 6 + "c ", "Z": "h "})
_SVG_VERBS = str.maketrans({"M": "M%.3f %.3f ", "L": "L%.3f %.3f ", "C": "C" + "%.3f " * 6})
#: A motif stands in many pictures, and a picture on many pages.
_PATHS_KEPT = 8192


def number(value: float, places: int = 3) -> str:
    """Fixed notation, since PDF has no exponents."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


@lru_cache(4096)
def numbers(values: tuple[float, ...], places: int = 5) -> str:
    # The cache cannot tell 0 from -0, so they must be spelt alike, or the bytes would depend on its history.
    return _without_idle_zeros(f"%.{places}f " * len(values) % values, places).replace("-0 ", "0 ")[:-1]


@lru_cache(_PATHS_KEPT)
def pdf_path(path: Path) -> str:
    return _spell(path, _PDF_VERBS)


@lru_cache(_PATHS_KEPT)
def svg_path(path: Path) -> str:
    return _spell(path, _SVG_VERBS)


def _spell(path: Path, verbs: dict[int, str]) -> str:
    # One formatting operation for the whole path is several times faster than one a number.
    return _without_idle_zeros(path.verbs.translate(verbs) % tuple(chain.from_iterable(path.points)), 3)


def _without_idle_zeros(text: str, places: int) -> str:
    """Every number in `text` has `places` decimals, and then a space."""
    for _ in range(places):
        text = text.replace("0 ", " ")
    return text.replace(". ", " ")
