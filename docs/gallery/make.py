"""Makes the READMEs' pictures from real pages. Run it with `make gallery`."""

import io
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageFilter

import generator
from generator.render.png import rasterise
from generator.resources import TEMPLATES
from tests.browser import chromium, preview, settled

HERE = Path(__file__).parent
TABLE, SHADOW = "#e6dcc5", "#a89c80"
GAP = 28
CARDS = {
    "en": "blue-w#1,yellow-4,white-8,green-10,red-7,blue-9",
    "fa": "yellow-10,white-3,green-5,red-w#1,blue-3,red-10",
}


def page(out: Path, game: str, part: str, lang: str, number: int = 1, dpi: int = 75) -> Image.Image:
    (file,) = generator.build(game, out=out, part=part, lang=lang, format="pdf").files
    return next(rasterise(file, dpi, pages=[number - 1])).copy()


def cards(out: Path, lang: str) -> list[Image.Image]:
    """The chosen faces, and then the back."""
    options = {"only": CARDS[lang], "layout": "single", "bleed": 0, "format": "pdf"}
    (file,) = generator.build("cities", out=out, lang=lang, **options).files
    faces = [face.copy() for face in rasterise(file, 100)]
    return [*faces[::2], faces[1]]


def lay_out(name: str, rows: Sequence[Sequence[Image.Image]]) -> None:
    """Pieces of one size, on a table."""
    width, height = (side + GAP for side in rows[0][0].size)
    places = [(GAP + x * width, GAP + y * height, p) for y, row in enumerate(rows) for x, p in enumerate(row)]
    table = Image.new("RGB", (GAP + width * len(rows[0]), GAP + height * len(rows)), TABLE)
    for x, y, piece in places:
        table.paste(SHADOW, (x, y + 4, x + piece.width, y + 4 + piece.height))
    table = table.filter(ImageFilter.GaussianBlur(5))
    for x, y, piece in places:
        table.paste(piece, (x, y))
    save(name, table)


def save(name: str, picture: Image.Image) -> None:
    picture.convert("RGB").save(HERE / f"{name}.jpg", quality=86, subsampling=0, optimize=True)


def screenshots() -> None:
    with preview("cities") as (_, address), chromium() as browser:
        for name, ui in (("preview", "en"), ("preview-fa", "fa")):
            tab = browser.new_page(viewport={"width": 1440, "height": 900})
            tab.goto(f"{address}?ui={ui}")
            settled(tab)
            tab.wait_for_function(
                "() => [...document.querySelectorAll('.game img')].every((i) => i.complete)"
            )
            save(name, Image.open(io.BytesIO(tab.screenshot(animations="disabled"))))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        first = [("shields", "sheet", "en"), ("cities", "cards", "en", 3), ("shields", "sheet", "fa")]
        kits = [("cities", "rules", "en"), ("rivals", "rules", "fa"), ("cities", "box", "fa")]
        lay_out("pages", [[page(out, *which) for which in first]])
        lay_out("cards", [cards(out, lang) for lang in CARDS])
        lay_out("kits", [[page(out, *which, dpi=56) for which in (*kits, ("rivals", "score", "en+fa"))]])
        qanat = str(TEMPLATES / "games/custom/example/project.toml")
        parts = [("cards", "en", 3), ("cards", "fa", 9), ("fields", "en"), ("mat", "fa"), ("rules", "en")]
        lay_out("qanat", [[page(out, qanat, *which, dpi=48) for which in parts]])
    screenshots()


if __name__ == "__main__":
    main()
