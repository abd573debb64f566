"""Time and memory to draw, check and write long Persian card lists as PDF, each in a fresh process.

Run as `python benchmarks/card_lists.py`. Exits with 1 if a list is not clean or takes too much memory.
"""

import csv
import random
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

from generator import build
from generator.design.suits import bundled_suits

MOST_MB = 500
PROSE = (
    "کارت بازیکن سکه سفر شهر دست نوبت امتیاز بردارید بدهید همه یک دو سه از به با را در هر اگر سپس "
    "کاروان بازار دریا کوه آتش باد خاک ستاره می‌توانید دور بیندازید بگیرید حریف انتخاب کنید"
)


def write_list(path: Path, cards: int, last_column: str) -> None:
    rng, words, suits = random.Random(1), PROSE.split(), bundled_suits()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "text", "value", last_column])
        for number in range(cards):
            title = f"{' '.join(rng.sample(words, 2))} {number}"
            text = " ".join(rng.choices(words, k=rng.randint(8, 30)))
            last = rng.choice(suits).key if last_column == "suit" else f"#{rng.getrandbits(24):06x}"
            writer.writerow([title, text, rng.randint(1, 20), last])


def measure(path: Path) -> tuple[bool, float, float, float]:
    start = process_time()
    report = build(path, out=path.parent, lang="fa", part="cards", format="pdf", strict=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return report.ok, process_time() - start, peak, sum(file.stat().st_size for file in report.files) / 2**20


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for cards, column in ((600, "color"), (600, "suit"), (6000, "color")):
            write_list(path := Path(folder, f"{column}-{cards}.csv"), cards, column)
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                clean, seconds, peak, size = pool.submit(measure, path).result()
            print(
                f"{cards} cards with {column}: {seconds:.1f} s of CPU, {peak:.0f} MB, a PDF of {size:.1f} MB"
            )
            missed |= not clean or peak > MOST_MB
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
