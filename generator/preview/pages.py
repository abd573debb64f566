"""The task that shows one part: the SVG pages that `build` writes, and what it found on them."""

import io
from collections import defaultdict

from generator.checks.findings import Place
from generator.design.decoding import MEGABYTE
from generator.design.options import read_options
from generator.geometry.plane import MM_PER_POINT, Rect
from generator.messages import Message
from generator.press.orders import orders_for
from generator.press.report import Report
from generator.press.run import run
from generator.preview.advice import listed, on_page
from generator.preview.controls import ON_PAPER
from generator.preview.editing import hooks
from generator.preview.kit import Kit, Printing, tell_verdict
from generator.preview.task import Task
from generator.preview.ways import Way, chosen_ways, layout_of
from generator.render.svg import svg_of
from generator.scene.pages import Document, Page

#: A longer part is shown up to either limit. It is still checked, and downloaded, whole.
MOST_PAGES, MOST_MB = 200, 200
_PICTURE_DPI, _PICTURE_QUALITY = 144, 88


class _Desk:
    """Sends pages to the screen, and remembers what findings need of them."""

    def __init__(self, task: Task) -> None:
        self._task, self._bytes = task, 0
        self.count = self.shown = 0
        self.flip: str | None = None
        self.pieces = defaultdict[tuple[int | None, str | None], list[Rect]](list)

    @property
    def has_room(self) -> bool:
        return self.shown < MOST_PAGES and self._bytes <= MOST_MB * MEGABYTE

    def lay(self, data: bytes, ending: str, size: tuple[float, float], editing: object = None) -> None:
        self.shown, self._bytes = self.shown + 1, self._bytes + len(data)
        url = self._task.store.put(data, ending)
        self._task.tell("page", number=self.shown, url=url, size=size, editing=editing)

    def on_its_piece(self, place: Place) -> Place:
        """Text that runs far out of its card is marked on that card, and not on its neighbours."""
        pieces = self.pieces.get((place.page, place.piece), ())
        inside = [part for piece in pieces if place.rect and (part := piece.overlap(place.rect))]
        return place._replace(rect=max(inside, key=lambda r: r.width * r.height, default=place.rect))


def show_pages(task: Task) -> None:
    (kit, printing, ways), desk, ui = chosen_ways(task), _Desk(task), task.choices.ui
    report = _drawn(task, kit, desk) if kit else _rasterised(task, ways["pdf"], desk)
    (result,) = report.kits
    if kit:
        tell_verdict(task, result.playability, result.has_rules)
    for finding in result.findings:
        finding.places = list(map(desk.on_its_piece, finding.places))
    # Parts that are not on the desk may have errors, and the page's downloads are made despite them.
    forced = {name: not report.ok if name == "pdf" else name != "calibrate" for name in ways}
    task.tell(
        "checked",
        ok=report.ok,
        count=desk.shown,
        whole=desk.shown == desk.count,
        findings=[listed(finding, ui) for finding in result.findings],
        notes=[on_page(note, ui) for note in result.notes],
        advice=[on_page(line, ui) for line in _how_to_print(printing, desk.flip)],
        # No command can name edits that are in no file.
        commands={
            name: None if task.choices.edits else way.command(forced[name]) for name, way in ways.items()
        },
    )


def _drawn(task: Task, kit: Kit, desk: _Desk) -> Report:
    design, printing = kit
    given = {name: value for name, value in layout_of(printing).items() if name not in ("service", "url")}
    if printing.purpose not in ON_PAPER:
        given |= {"layout": "single"} | ({"bleed": 0} if printing.purpose == "table" else {})
    options = read_options(**given, part=printing.part, format="pdf")
    read_page = hooks.page_reader(task, design, options) if task.choices.view == "edit" else None

    def send(document: Document, page: Page) -> None:
        desk.count, desk.flip = desk.count + 1, document.flip
        if desk.has_room:
            for piece in page.pieces:
                desk.pieces[desk.count, piece.id].append(piece.shown)
            editing = read_page(document, page) if read_page else None
            desk.lay(svg_of(page, document.title, options.ink), "svg", page.size, editing)

    return run(orders_for([design], options), options, on_page=send, progress=task.progress)


def _rasterised(task: Task, way: Way, desk: _Desk) -> Report:
    """The cards of a user's PDF are in no scene, so the page shows pictures of the finished PDF."""
    from generator.render.png import rasterise

    report = way.make(task.out, task.progress)
    for file in (file for file in report.kits[0].files if file.format == "pdf"):
        desk.count, desk.flip, mm_a_pixel = file.pages, file.flip, MM_PER_POINT * 72 / _PICTURE_DPI
        for picture in rasterise(file.path, _PICTURE_DPI, pages=range(min(file.pages, MOST_PAGES))):
            picture.convert("RGB").save(data := io.BytesIO(), "JPEG", quality=_PICTURE_QUALITY)
            desk.lay(data.getvalue(), "jpg", (picture.width * mm_a_pixel, picture.height * mm_a_pixel))
    return report


def _how_to_print(printing: Printing, flip: str | None) -> list[Message]:
    options, purpose = printing.options, printing.purpose
    if purpose == "printer":
        return [Message(f"advice.upload_{options.get('service', 'mpc')}")]
    if purpose == "table":
        return [Message("advice.table"), Message("advice.hosted" if "url" in options else "advice.local")]
    lines = {
        "advice.shop": purpose == "shop",
        "advice.actual_size": True,
        f"advice.two_sided_{flip}": flip,
        "cli.layout_fold": options.get("layout") == "fold",
        "advice.backs_alone": options.get("layout") == "backs",
        "cli.advice_booklet": options.get("booklet"),
        "advice.cutter": purpose == "cutter",
    }
    return [Message(key) for key, applies in lines.items() if applies]
