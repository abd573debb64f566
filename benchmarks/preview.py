"""From saving a file to its changed page, decoded and painted, in Chromium.

A card of a long list is measured against Typst's whole run on that list, in turns.
"""

import csv
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import time
from typing import Any

from benchmarks.building import card_list, measure, typst_deck
from generator.digits import latin_digits
from tests.browser import chromium, preview, settled

SAVES = 9
MOST_SECONDS = 1.0
#: For each view: its game, and an edit that changes its first page. A new colour repaints a suit's art.
EDITS = {
    "sheet": ("shields", '[text.en]\ntitle = "Edit {}"'),
    "deck": ("cities", '[suits.blue]\ncolor = "#1f6f{}0"'),
}
LISTED_CARDS, CHANGED_CARDS, CARDS_A_SHEET = 600, (1, 300, 590), 9
WINDOW = {"width": 1400, "height": 900}
#: The second frame begins once the one with the new picture has been painted.
WATCH = """(figure) => {
  const painted = (done) => requestAnimationFrame(() => requestAnimationFrame(() => done(Date.now())));
  window.changed = new Promise((done) => (figure.querySelector("img").onload = () => painted(done)));
}"""


def seconds_to_show(page: Any, figure: Any, save: Callable[[], object]) -> tuple[float, float]:
    """Until the page `figure` has changed on screen, and until the verdict is current again."""
    settled(page)
    figure.evaluate(WATCH)
    start = time()
    save()
    shown = page.evaluate("window.changed") / 1000 - start
    settled(page)
    return shown, time() - start


def designs_hold(browser: Any, folder: Path) -> bool:
    medians = []
    for name, (game, edit) in EDITS.items():
        design, head = folder / f"{name}.toml", f'format = 1\ngame = "{game}"\n'
        design.write_text(head)
        with preview(design) as (_, address), browser.new_page(viewport=WINDOW) as page:
            page.goto(address)
            saves = (partial(design.write_text, head + edit.format(number)) for number in range(SAVES))
            times = [seconds_to_show(page, page.locator("#pages figure").first, save)[0] for save in saves]
        medians.append(median(times))
        print(f"{name}: a saved edit is on screen in {median(times):.2f} s, at worst {max(times):.2f} s")
    return max(medians) < MOST_SECONDS


def long_list_holds(browser: Any, folder: Path) -> bool:
    cards = card_list(folder, LISTED_CARDS, "color")
    typst, rows, ratios = typst_deck(cards), list(csv.reader(cards.read_text("utf-8").splitlines())), []

    def retitle(card: int, title: str) -> None:
        rows[card][0] = title
        with cards.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

    measure(typst)  # It warms the disk cache.
    with preview(cards) as (_, address), browser.new_page(viewport=WINDOW) as page:
        page.goto(f"{address}?lang=fa")
        for card in CHANGED_CARDS:
            settled(page)
            figure = page.locator("#pages figure").nth((card - 1) // CARDS_A_SHEET * 2)
            figure.evaluate("(figure) => figure.scrollIntoView({ block: 'center' })")
            page.wait_for_function("(figure) => !figure.matches('.stale')", arg=figure.element_handle())
            figure.locator("img[src]").wait_for()
            rounds = []
            for number in range(SAVES):
                title = f"کارت {card}{number}"
                rounds.append(
                    (*seconds_to_show(page, figure, partial(retitle, card, title)), measure(typst)[0])
                )
                svg = page.request.get(address + figure.locator("img").get_attribute("src")[1:]).text()
                assert f'aria-label="{title}"' in latin_digits(svg), "another page was timed"
            shown, checked, theirs = map(median, zip(*rounds, strict=True))
            ratios.append(shown / theirs)
            print(
                f"{'holds' if shown < theirs else 'MISSED':6} card {card}: on screen in {shown:.2f} s, "
                f"{shown / theirs:.2f} times Typst's {theirs:.2f} s; all checked in {checked:.2f} s"
            )
    return max(ratios) < 1


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        held = [holds(browser, Path(folder)) for holds in (designs_hold, long_list_holds)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
