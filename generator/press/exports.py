"""Card images for Tabletop Simulator and for card printers."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from generator.design.model import Design
from generator.design.options import CARDS, Options, choose
from generator.errors import PrintplayError
from generator.games import game_named
from generator.messages import Message
from generator.press.folder import Staged
from generator.press.formats import Label, stage_file
from generator.press.orders import orders_for
from generator.press.report import Report
from generator.press.run import run
from generator.press.tabletop import Pile, Slots, cell_pixels, grid_for, saved_object, sheets_of
from generator.render.pdf import PdfWriter
from generator.render.png import png_of, rasterise
from generator.scene.pages import Document, Face, Page

TABLETOP = "tts"
DPI = 300
#: What each printer adds to the cut size for bleed, both sides together, in pixels.
BLEED_PIXELS = {"gamecrafter": 75, "mpc": 72}
#: The printers' cut sizes, which are in inches, in pixels.
CUT_PIXELS = {"poker": (750, 1050), "bridge": (675, 1050), "mini": (525, 750), "tarot": (825, 1425)}
#: The printers keep text 1/8 inch inside the cut, and our cards 3 mm, so ours are drawn this much smaller.
_SAFETY_MM = 0.175
_MM_PER_PIXEL = 25.4 / DPI


class _Card(NamedTuple):
    id: str
    #: Which of the deck's different backs it has, from 0.
    back: int


def export(
    design: Design,
    service: str,
    options: Options,
    out: Path,
    url: str | None = None,
    force: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Report:
    """`url` is where the images will be hosted, for Tabletop Simulator. Without it, they are local files."""
    service = choose("--for", service, (TABLETOP, *BLEED_PIXELS))
    if not (decks := game_named(design.game).decks_of(design)):
        raise PrintplayError(Message("press.no_deck", name=design.name))
    if url and service != TABLETOP:
        raise PrintplayError(Message("press.url_is_for_tts"))
    options = replace(options, part=tuple(decks), layout="single", bleed=0.0)
    if service == TABLETOP:
        pixels = cell_pixels(options.card)
    else:
        name = next((name for name in CUT_PIXELS if CARDS[name] == options.card), None)
        if name is None:
            raise PrintplayError(Message("press.no_such_size", service=service, choices=list(CUT_PIXELS)))
        (across, down), extra = CUT_PIXELS[name], BLEED_PIXELS[service]
        card = across * _MM_PER_PIXEL - 2 * _SAFETY_MM, down * _MM_PER_PIXEL - 2 * _SAFETY_MM
        options = replace(
            options, card=card, bleed=extra * _MM_PER_PIXEL / 2 + _SAFETY_MM, cut_allowance=_SAFETY_MM
        )
        pixels = across + extra, down + extra
    base = url.rstrip("/") if url else (out / design.name / service).resolve().as_uri()
    writer = partial(_ImageWriter, service, pixels, base)
    return run(orders_for([design], options), options, out, force=force, writer=writer, progress=progress)


class _ImageWriter:
    """Takes pages of one face each, a front and then its back, and keeps each different back once."""

    def __init__(
        self,
        service: str,
        pixels: tuple[int, int],
        base: str,
        label: Label,
        document: Document,
        options: Options,
    ) -> None:
        self._service, self._pixels, self._base, self._label = service, pixels, base, label
        self._title = document.title
        self._files = {side: io.BytesIO() for side in ("front", "back")}
        self._pdfs = {side: PdfWriter(file, document, options.ink) for side, file in self._files.items()}
        self._cards: list[_Card] = []
        self._backs: dict[str | Face, int] = {}

    def add(self, page: Page) -> None:
        (piece,) = page.pieces
        if piece.side == "front":
            self._cards.append(_Card(piece.id, 0))
            self._pdfs["front"].add(page)
            return
        # Validation has made sure that cards shuffled together have one back.
        key = piece.face if piece.stack is None else piece.stack
        if key not in self._backs:
            self._backs[key] = len(self._backs)
            self._pdfs["back"].add(page)
        self._cards[-1] = _Card(piece.id, self._backs[key])

    def close(self) -> list[Staged]:
        for pdf in self._pdfs.values():
            pdf.close()
        backs = list(self._pictures("back"))
        names = ["back.png", *(f"back-{number}.png" for number in range(2, len(backs) + 1))]
        files = [
            self._keep(name, png_of(back, DPI), side="back") for name, back in zip(names, backs, strict=True)
        ]
        addresses = [file.entry["path"] for file in files]
        if self._service == TABLETOP:
            return [*files, *self._tabletop(backs, addresses)]
        digits = max(2, len(str(len(self._cards))))
        for number, (card, picture) in enumerate(zip(self._cards, self._pictures("front"), strict=True), 1):
            details = {"side": "front", "cards": [card.id], "back": addresses[card.back]}
            files.append(self._keep(f"{number:0{digits}}.png", png_of(picture, DPI), **details))
        return files

    def _tabletop(self, backs: Sequence[Image.Image], addresses: Sequence[str]) -> Iterator[Staged]:
        piles, count = [], 0
        for back, address in enumerate(addresses):
            pile = Pile(self._address(address), [])
            for numbers in sheets_of([n for n, card in enumerate(self._cards) if card.back == back]):
                grid, ids, count = grid_for(len(numbers)), [self._cards[n].id for n in numbers], count + 1
                sheet = self._sheet(grid, self._pictures("front", numbers), backs[back])
                details = {"side": "front", "cards": ids, "back": address, **grid._asdict()}
                yield (file := self._keep(f"sheet-{count:02}.png", png_of(sheet, DPI), **details))
                pile.sheets.append((self._address(file.entry["path"]), ids))
            piles.append(pile)
        yield self._keep(
            "deck.json", json.dumps(saved_object(self._title, piles), ensure_ascii=False, indent=1).encode()
        )

    def _sheet(self, grid: Slots, faces: Iterator[Image.Image], back: Image.Image) -> Image.Image:
        width, height = self._pixels
        sheet = Image.new("RGB", (grid.columns * width, grid.rows * height))
        # Spare slots, and the last one, which is the hidden face, show the back.
        for slot in range(grid.columns * grid.rows):
            sheet.paste(next(faces, back), (slot % grid.columns * width, slot // grid.columns * height))
        return sheet

    def _pictures(self, side: str, pages: Sequence[int] | None = None) -> Iterator[Image.Image]:
        return rasterise(self._files[side].getvalue(), DPI, self._pixels, pages)

    def _address(self, path: str) -> str:
        from urllib.parse import quote

        return f"{self._base}/{quote(path.rpartition('/')[2])}"

    def _keep(self, ending: str, data: bytes, **details: Any) -> Staged:
        path = f"{self._service}/{self._label.stem}-{ending}"
        return stage_file(self._label, path, data, format=self._service, pages=1, pieces=[], **details)
