"""Public icon sets, fetched from npm into a temporary folder, print as resvg draws them."""

import io
import random
import subprocess
import tarfile

import pytest
from PIL import Image

from tests.pictures import as_resvg_draws, page_with, pdf_with, stray_pixels

#: Each package, and the folder of its icons.
SETS = {
    "lucide-static@1.94.0": "icons",
    "bootstrap-icons@1.13.2": "icons",
    "@phosphor-icons/core@2.1.1": "assets/duotone",
    "@twemoji/svg@15.0.0": "",
    "openmoji@15.1.0": "color/svg",
    "flag-icons@7.6.0": "flags/1x1",
}
FROM_EACH, SIDE_PIXELS, FINER = 40, 160, 4
#: Of an icon's 25,600 pixels. Renderers smooth a hairline differently.
MOST_STRAY = 25


def sample(name, folder, to):
    with tarfile.open(to / name) as archive:
        start = f"package/{folder}"
        icons = sorted(
            name for name in archive.getnames() if name.startswith(start) and name.endswith(".svg")
        )
        chosen = set(random.Random(1).sample(icons, FROM_EACH))
        for member in (member for member in archive if member.name in chosen):
            path = to / f"{name}-{member.name.rpartition('/')[2]}"
            path.write_bytes(archive.extractfile(member).read())
            yield path


def as_mupdf_draws(pdf, folder):
    """pdfium and poppler widen every line to a whole pixel, which darkens a coat of arms."""
    (folder / "icon.pdf").write_bytes(pdf)
    command = ["mutool", "draw", "-r", str(FINER * SIDE_PIXELS), "-F", "ppm", "-o", "-", folder / "icon.pdf"]
    return Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))


@pytest.mark.sweep
def test_icons_agree_with_resvg_and_stay_vector(tmp_path):
    command = ["npm", "pack", "--silent", "--ignore-scripts", *SETS]
    names = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, text=True).stdout.split()
    folders = zip(names, SETS.values(), strict=True)
    icons = [path for name, folder in folders for path in sample(name, folder, tmp_path)]
    wrong, rasterised = {}, []
    for path in icons:
        pdf = pdf_with(page_with(path)[0])
        # Both are drawn larger and then reduced, since they smooth edges differently.
        ours, theirs = as_mupdf_draws(pdf, tmp_path), as_resvg_draws(path, FINER * SIDE_PIXELS)
        if (stray := stray_pixels(theirs.reduce(FINER), ours.reduce(FINER))) > MOST_STRAY:
            wrong[path.name] = stray
        if b"/Subtype /Image" in pdf:
            rasterised.append(path.name)
    print(f"{len(icons) - len(rasterised)} of {len(icons)} are vector. Not: {rasterised}")
    assert (len(icons), wrong) == (240, {})
    assert len(rasterised) <= 0.05 * len(icons)
