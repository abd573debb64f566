"""Whole processes, interleaved in one run, against Typst, protograf and a process that only imports.

Each run starts with an empty output folder, and validation is on.
"""

import compileall
import csv
import random
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.processes import PRINTPLAY, Command, measure

RUNS = 3
HERE = Path(__file__).resolve().parent
PEERS = {"protograf": "0.5.2", "typst": "0.15.2"}
#: As its own manual compiles a file. Our fonts are its only ones, which spares it a search of the system's.
RUN_TYPST = """import sys, typst
deck, fonts, cards = sys.argv[1:]
typst.compile(
    deck, "deck.pdf", root="/", font_paths=[fonts], ignore_system_fonts=True, sys_inputs={"list": cards}
)"""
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
    #: The share of that work's memory that it must stay under.
    memory_share: float = float("inf")


TARGETS = (
    Target("6,000 cards", "Typst, 6,000 cards", 1.5, memory_share=0.5),
    Target("600 cards", "Typst, 600 cards", 3),
    Target("60 cards", "protograf, 60 cards", 1 / 3),
    Target("600 cards", "protograf, 600 cards", 1 / 8, 150),
    Target("600 cards with suits", "floor", 9),
    Target("6,000 cards", "600 cards", 11, 500),
    Target("all kits", "floor", 30),
    Target("help", "floor", 1.2),
)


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


def python_with(peer: str) -> Path:
    """In an environment of its own, since a peer is no dependency of ours."""
    home = HERE.parent / f".venv-{peer}"
    if not home.exists():
        venv.create(home, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", f"{peer}=={PEERS[peer]}"]
    subprocess.run([home / "bin/python", *install], check=True)
    return home / "bin/python"


def typst_deck(cards: Path) -> Command:
    deck, fonts = HERE / "typst_deck.typ", HERE.parent / "fonts"
    return Command([python_with("typst"), "-c", RUN_TYPST, deck, fonts, cards])


def protograf_deck(cards: Path) -> Command:
    return Command([python_with("protograf"), HERE / "protograf_deck.py"], {"CARD_LIST": str(cards)})


def deck(target: Path, *flags: str) -> Command:
    return Command([PRINTPLAY, "build", target, "--part", "cards", "--lang", "fa", "--format", "pdf", *flags])


def commands(folder: Path) -> dict[str, Command]:
    few, many, most = (card_list(folder, cards, "color") for cards in (60, 600, 6000))
    return {
        "floor": Command([sys.executable, "-c", "import reportlab.pdfgen.canvas, typer, jinja2, uharfbuzz"]),
        "help": Command([PRINTPLAY, "--help"]),
        "600 cards with suits": deck(card_list(folder, 600, "suit")),
        "all kits": Command([PRINTPLAY, "build"]),
        "60 cards": deck(few),
        "Typst, 60 cards": typst_deck(few),
        "protograf, 60 cards": protograf_deck(few),
        "protograf, 600 cards": protograf_deck(many),
        "600 cards": deck(many),
        "Typst, 600 cards": typst_deck(many),
        "6,000 cards": deck(most),
        "Typst, 6,000 cards": typst_deck(most),
    }


def main() -> int:
    # pip does this for the libraries, and for us when we are installed from a wheel.
    compileall.compile_dir(HERE.parent / "generator", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        work = commands(Path(folder))
        # The first round warms the disk cache and watches the memory. Its times are not counted.
        peaks = {name: measure(command, watch=True).peak_mb for name, command in work.items()}
        rounds = [{name: measure(command).seconds for name, command in work.items()} for _ in range(RUNS)]
    seconds = {name: median(one[name] for one in rounds) for name in work}
    for name in work:
        print(f"{name:22} {seconds[name]:6.2f} s {peaks[name]:5.0f} MB")
    print()
    missed = False
    for name, unit, most, most_mb, memory_share in TARGETS:
        ratio = seconds[name] / seconds[unit]
        holds = ratio <= most and peaks[name] < min(most_mb, memory_share * peaks[unit])
        missed |= not holds
        if most < 1:
            figure = f"{1 / ratio:.1f} times as fast as {unit}; at least {1 / most:g}"
        else:
            figure = f"{ratio:.2f} times {unit}; at most {most:g}"
        if memory_share < 1:
            figure += f". {peaks[name] / peaks[unit]:.2f} of its memory; under {memory_share:g}"
        print(f"{'holds' if holds else 'MISSED':6} {name}: {figure}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
