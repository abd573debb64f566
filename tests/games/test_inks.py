"""Low ink and black and white, measured on rendered pages."""

import re

import pytest

from generator import build
from generator.render.png import rasterise
from tests.proofs import mean_colour


def ink_used(files):
    """Cyan, magenta and yellow, summed over every page at 300 dpi."""
    return sum(765 - sum(mean_colour(page)) for file in files for page in rasterise(file, 300))


def grey_coverage(file):
    (page,) = rasterise(file, 300)
    return 1 - mean_colour(page.convert("L"))[0] / 255


@pytest.mark.parametrize("lang", ["en", pytest.param("fa", marks=pytest.mark.sweep)])
@pytest.mark.parametrize(
    ("game", "part", "most"),
    [("shields", "sheet", 0.12), ("cities", "score", 0.09), ("rivals", "score", 0.09)],
)
def test_what_is_used_once_is_pale_and_low_ink_is_paler(tmp_path, game, part, most, lang):
    full, low = (
        grey_coverage(
            *build(game, out=tmp_path / ink, part=part, lang=lang, format="pdf", ink=ink, strict=True).files
        )
        for ink in ("full", "low")
    )
    assert low < 0.62 * full and full <= most


@pytest.mark.sweep
@pytest.mark.parametrize("lang", ["en", "fa"])
def test_low_ink_prints_all_the_kits_with_at_most_a_quarter_of_full(tmp_path, lang):
    low, full = (
        ink_used(build(out=tmp_path / ink, lang=lang, format="pdf", ink=ink).files) for ink in ("low", "full")
    )
    assert 0 < low <= full / 4


@pytest.mark.sweep
def test_mono_paints_with_nothing_but_black_and_white(tmp_path):
    files = build(out=tmp_path, lang="en", format="svg", ink="mono", strict=True).files
    colours = {
        colour
        for file in files
        for colour in re.findall('(?:fill|stroke)="([^"]*)"', file.read_text("utf-8"))
    }
    assert colours == {"#000000", "#ffffff", "none"}
