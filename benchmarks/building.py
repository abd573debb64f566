"""Whole processes, interleaved in one run, against protograf and against a process that only imports.

Each run starts with an empty output folder, and validation is on.
"""

import compileall
import csv
import os
import random
import subprocess
import sys
import tempfile
import venv
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

RUNS = 7
HERE = Path(__file__).resolve().parent
PROTOGRAF = "protograf==0.5.2"
SUITS = ("blue", "yellow", "white", "green", "red")
PROSE = (
    "کارت بازیکن سکه سفر شهر دست نوبت امتیاز بردارید بدهید همه یک دو سه از به با را در هر اگر سپس "
    "کاروان بازار دریا کوه آتش باد خاک ستاره می‌توانید دور بیندازید بگیرید حریف انتخاب کنید"
)


class Target(NamedTuple):
    work: str
    #: The work that it is measured in, and how many of those it may take.
    unit: str
    most: float
    most_mb: float = float("inf")


TARGETS = (
    Target("60 cards", "protograf, 60 cards", 1 / 3),
    Target("600 cards", "protograf, 600 cards", 1 / 8, 150),
    Target("600 cards with suits", "floor", 9),
    Target("6,000 cards", "600 cards", 11, 500),
    Target("all kits", "floor", 30),
    Target("help", "floor", 1.2),
)


class Command(NamedTuple):
    words: Sequence[str | Path]
    environment: Mapping[str, str] = {}


def card_list(folder: Path, cards: int, last_column: str) -> Path:
    """Different cards, each with a Persian title and text, a value, and a colour or a suit."""
    rng, words, path = random.Random(1), PROSE.split(), folder / f"{last_column}-{cards}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "text", "value", last_column])
        for number in range(cards):
            title = f"{' '.join(rng.sample(words, 2))} {number}"
            text = " ".join(rng.choices(words, k=rng.randint(8, 30)))
            last = rng.choice(SUITS) if last_column == "suit" else f"#{rng.getrandbits(24):06x}"
            writer.writerow([title, text, rng.randint(1, 20), last])
    return path


def protograf_python() -> Path:
    """In an environment of its own, since it is no dependency of ours."""
    home = HERE.parent / ".venv-protograf"
    if not home.exists():
        venv.create(home, with_pip=True)
    subprocess.run([home / "bin/python", "-m", "pip", "install", "--quiet", PROTOGRAF], check=True)
    return home / "bin/python"


def commands(folder: Path) -> dict[str, Command]:
    printplay, theirs = Path(sys.executable).with_name("printplay"), protograf_python()

    def deck(target: str | Path) -> Command:
        return Command([printplay, "build", target, "--part", "cards", "--lang", "fa", "--format", "pdf"])

    def protograf(cards: Path) -> Command:
        return Command([theirs, HERE / "protograf_deck.py"], {"CARD_LIST": str(cards)})

    few, many = card_list(folder, 60, "color"), card_list(folder, 600, "color")
    return {
        "floor": Command([sys.executable, "-c", "import reportlab.pdfgen.canvas, typer, jinja2, uharfbuzz"]),
        "help": Command([printplay, "--help"]),
        "600 cards with suits": deck(card_list(folder, 600, "suit")),
        "all kits": Command([printplay, "build"]),
        "60 cards": deck(few),
        "protograf, 60 cards": protograf(few),
        "protograf, 600 cards": protograf(many),
        "600 cards": deck(many),
        "6,000 cards": deck(card_list(folder, 6000, "color")),
    }


def measure(command: Command) -> tuple[float, float]:
    """Seconds on the clock, and the peak memory of the largest process in MB."""
    with tempfile.TemporaryDirectory() as empty:
        start = perf_counter()
        environment = {**os.environ, **command.environment}
        process = subprocess.Popen(command.words, cwd=empty, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = perf_counter() - start, os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command.words} failed with status {process.returncode}")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    # pip does this for the libraries, and for us when we are installed from a wheel.
    compileall.compile_dir(HERE.parent / "generator", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        work = commands(Path(folder))
        # The first round warms the disk cache, and is not counted.
        rounds = [{name: measure(command) for name, command in work.items()} for _ in range(RUNS + 1)][1:]
    seconds = {name: median(one[name][0] for one in rounds) for name in work}
    peaks = {name: max(one[name][1] for one in rounds) for name in work}
    for name in work:
        print(f"{name:22} {seconds[name]:6.2f} s {peaks[name]:5.0f} MB")
    print()
    missed = False
    for name, unit, most, most_mb in TARGETS:
        ratio = seconds[name] / seconds[unit]
        holds = ratio <= most and peaks[name] < most_mb
        missed |= not holds
        if most < 1:
            figure = f"{1 / ratio:.1f} times as fast as {unit}; at least {1 / most:g}"
        else:
            figure = f"{ratio:.2f} times {unit}; at most {most:g}"
        print(f"{'holds' if holds else 'MISSED':6} {name}: {figure}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
