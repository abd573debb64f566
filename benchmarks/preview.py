"""From saving a design to the changed first page, decoded and painted, in Chromium."""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.browser import chromium, preview, settled

SAVES = 9
MOST_SECONDS = 1.0
#: For each view: its game, and an edit that changes its first page. A new colour repaints a suit's art.
EDITS = {
    "sheet": ("shields", '[text.en]\ntitle = "Edit {}"'),
    "deck": ("cities", '[suits.blue]\ncolor = "#1f6f{}0"'),
}
ON_SCREEN = """(before) => new Promise((done) => {
  const picture = document.querySelector("#pages img");
  const look = () => requestAnimationFrame(picture.src !== before && picture.complete ? done : look);
  look();
})"""


def main() -> int:
    medians = []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name, (game, edit) in EDITS.items():
            design, head = Path(folder, f"{name}.toml"), f'format = 1\ngame = "{game}"\n'
            design.write_text(head)
            with preview(design) as (_, address), browser.new_page() as page:
                page.goto(address)
                times = []
                for number in range(SAVES):
                    settled(page)
                    before, start = page.evaluate('document.querySelector("#pages img").src'), perf_counter()
                    design.write_text(head + edit.format(number))
                    page.evaluate(ON_SCREEN, before)
                    times.append(perf_counter() - start)
            medians.append(median(times))
            print(f"{name}: a saved edit is on screen in {median(times):.2f} s, at worst {max(times):.2f} s")
    return int(max(medians) >= MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
