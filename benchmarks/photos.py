"""Decks of different 12-megapixel photos, built as a user would: both languages, PDF and SVG.

`python -m benchmarks.photos 6` tries it on 6 and 18 photos. Memory is read from Linux's /proc.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops

PHOTO_PIXELS = 4000, 3000
FEW, TIMES_AS_MANY = 100, 3
MOST_MB, MOST_PDF_MB = 500, 60
MOST_MB_FOR_MANY, MOST_TIMES_AS_LONG = 800, 3.3
#: The size in pixels, the strength and the colourfulness of each layer of detail. As in a real photo, there
#: is detail at every size, and the finer the greyer.
_DETAIL = ((200, 70, "RGB"), (50, 50, "RGB"), (16, 44, "L"), (6, 36, "L"), (2, 24, "L"), (1, 10, "L"))
_SLIDE_PIXELS = 400
_GLANCE_SECONDS = 0.05


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mb: float
    pdf_mb: float


def make_photos(folder: Path, count: int) -> None:
    """Each is another part of one texture, over colours of its own."""
    rng, (width, height) = random.Random(1), PHOTO_PIXELS
    size = width + _SLIDE_PIXELS, height + _SLIDE_PIXELS
    texture = Image.new("RGB", size, (128, 128, 128))
    for side, strength, mode in _DETAIL:
        across, down = size[0] // side, size[1] // side
        noise = Image.frombytes(mode, (across, down), rng.randbytes(across * down * len(mode)))
        layer = noise.point([level * strength // 255 for level in range(256)] * len(mode))
        layer = layer.resize(size, Image.Resampling.BICUBIC).convert("RGB")
        texture = ImageChops.add(texture, layer, offset=-strength // 2)
    for number in range(count):
        x, y = rng.randrange(_SLIDE_PIXELS), rng.randrange(_SLIDE_PIXELS)
        gains = [rng.uniform(0.6, 1.3) for _ in "RGB"]
        levels = [min(255, round(level * gain)) for gain in gains for level in range(256)]
        texture.crop((x, y, x + width, y + height)).point(levels).save(folder / f"{number}.jpg", quality=92)


def resident_mb(pid: int) -> float:
    """Of a process and all that it started. Pages that they share count for each."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(resident_mb(int(n)) for n in children.split())
    return 0


def measure(folder: Path, count: int, flags: list[str]) -> Cost:
    deck = folder / "deck.csv"
    deck.write_text("image\n" + "".join(f"{number}.jpg\n" for number in range(count)))
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "generator", "build", str(deck), "--out", out, *flags]
        before, peak = os.times(), 0.0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, resident_mb(process.pid))
                time.sleep(_GLANCE_SECONDS)
        if process.returncode:
            sys.exit(f"{command} failed with status {process.returncode}")
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        return Cost(seconds, peak, max(pdf.stat().st_size for pdf in Path(out).rglob("*.pdf")) / 1e6)


def main(few: int = FEW) -> int:
    many, missed = few * TIMES_AS_MANY, False
    with tempfile.TemporaryDirectory() as name:
        make_photos(folder := Path(name), many)
        print(f"A photo takes {sum(p.stat().st_size for p in folder.iterdir()) / many / 1e6:.1f} MB.")
        for flags in ([], ["--cmyk"]):
            first, second = (measure(folder, count, flags) for count in (few, many))
            print(f"\n{' '.join(['build', *flags])}: {first.cpu_seconds:.1f} s of CPU for {few} photos")
            for what, figure, most in (
                (f"MB of memory for {few}", first.peak_mb, MOST_MB),
                (f"MB of PDF for {few}", first.pdf_mb, MOST_PDF_MB),
                (f"MB of memory for {many}", second.peak_mb, MOST_MB_FOR_MANY),
                (f"times as long for {many}", second.cpu_seconds / first.cpu_seconds, MOST_TIMES_AS_LONG),
            ):
                missed |= figure > most
                print(
                    f"{'MISSED' if figure > most else 'holds':6} {figure:.1f} {what}; at most {most}",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
