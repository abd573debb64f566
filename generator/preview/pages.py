"""The tasks that show one part: the SVG pages that `build` writes, and what it found on them.

A deck's pages that are in sight are drawn first. Then every page is checked. The other pages of a long deck
are drawn only when they are scrolled to.
"""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from generator.design.options import read_options
from generator.errors import DoesNotFit
from generator.findings import Place
from generator.geometry.plane import MM_PER_POINT, Size
from generator.messages import Message
from generator.press.orders import orders_for
from generator.press.plan import Job, Plan
from generator.press.report import Report
from generator.press.run import run
from generator.preview.downloads import Way, chosen_ways, page_options
from generator.preview.editing.spots import SpotFinder
from generator.preview.kit import Kit, Printing, chosen_kit, tell_editable, tell_verdict
from generator.preview.task import Task, malformed
from generator.preview.translating import stale_findings
from generator.read.text import MEGABYTE
from generator.render.svg import svg_of
from generator.scene.pages import Document, Page

#: A longer part is shown up to these limits. It is still checked, and downloaded, whole.
MOST_PAGES, MOST_MB, MOST_DECK_PAGES = 200, 200, 3000
#: A deck of up to this many pages is drawn whole as it is checked, so that scrolling waits for nothing.
SHORT_DECK_PAGES = 24
_PICTURE_DPI, _PICTURE_QUALITY = 144, 88


class _Shown:
    """What has been sent to the screen of one part, and what its findings need of the pages."""

    def __init__(self, task: Task) -> None:
        self._task, self._bytes = task, 0
        self.sizes = dict[int, Size]()
        #: How many pages the part has, and how many of them can be had by scrolling.
        self.count = self.on_demand = 0
        self.flip: str | None = None

    @property
    def has_room(self) -> bool:
        return len(self.sizes) < MOST_PAGES and self._bytes <= MOST_MB * MEGABYTE

    def send(self, number: int, data: bytes, ending: str, size: Size, spots: object = None) -> None:
        self.sizes[number], self._bytes = size, self._bytes + len(data)
        self._task.tell("page", number=number, url=self._task.store.put(data, ending), size=size, spots=spots)


def _on_its_piece(place: Place) -> Place:
    """Text that runs far out of its card is marked on that card, and not on its neighbours."""
    return place._replace(rect=(place.frame and place.rect and place.frame.overlap(place.rect)) or place.rect)


class _DrawnPart:
    def __init__(self, task: Task, kit: Kit, shown: _Shown) -> None:
        self._task, self._kit, self._shown = task, kit, shown
        self._options = read_options(**page_options(kit.printing), part=kit.printing.part, format="pdf")
        self._orders = orders_for([kit.design], self._options)
        self._finder = SpotFinder(kit.design, self._options) if task.view == "edit" else None

    def draw_wanted(self) -> None:
        """Sends the pages that the request names, if the part is a deck."""
        ((game, design, (lang,), _),), name = self._orders, self._kit.printing.part
        # Which cards a reprint has is known only once all have been compared.
        if self._options.changed_since or not (name in game.parts and name in game.decks_of(design)):
            return
        # What cannot be drawn is left for the check to report.
        with suppress(DoesNotFit):
            document = Plan(Job(design, self._options, name, game.parts[name], lang)).document
            shown, last = self._shown, min(len(document.pages), MOST_DECK_PAGES)
            for number in dict.fromkeys(min(number, last) for number in _wanted(self._task)):
                self._send(document, number, document.pages[number - 1])
            if last > SHORT_DECK_PAGES:
                shown.on_demand, shown.count, shown.flip = last, len(document.pages), document.flip

    def show(self) -> Report:
        """A long deck's other pages are not wanted meanwhile, so it is checked on every core."""
        tell_editable(self._task, self._kit)
        self.draw_wanted()
        if count := self._shown.on_demand:
            self._task.tell("undrawn", count=count, size=next(iter(self._shown.sizes.values())))
        on_page = None if count else self._checked
        return run(self._orders, self._options, on_page=on_page, progress=self._task.progress)

    def _checked(self, document: Document, page: Page) -> None:
        shown = self._shown
        shown.count, shown.flip = shown.count + 1, document.flip
        if shown.has_room and shown.count not in shown.sizes:
            self._send(document, shown.count, page)

    def _send(self, document: Document, number: int, page: Page) -> None:
        spots = self._finder.spots(document, page, number) if self._finder else None
        self._shown.send(number, svg_of(page, document.title, self._options.ink), "svg", page.size, spots)


def _wanted(task: Task) -> Sequence[int]:
    """The numbers of the pages in sight, from 1."""
    numbers = task.given.get("pages") or [1]
    if not (isinstance(numbers, list) and all(type(number) is int and number > 0 for number in numbers)):
        raise malformed("pages")
    return numbers[:MOST_PAGES]


def draw_pages(task: Task) -> None:
    _DrawnPart(task, chosen_kit(task), _Shown(task)).draw_wanted()


def show_pages(task: Task) -> None:
    (kit, printing, ways), shown = chosen_ways(task), _Shown(task)
    report = _DrawnPart(task, kit, shown).show() if kit else _rasterised(task, ways["pdf"], shown)
    (result,) = report.kits
    findings = [replace(one, places=tuple(map(_on_its_piece, one.places))) for one in result.findings]
    if kit:
        tell_verdict(task, result.playability, result.has_rules)
        findings += stale_findings(task, kit)
    count = min(shown.count, shown.on_demand or len(shown.sizes))
    task.tell(
        "checked",
        ok=report.ok,
        count=count,
        whole=count == shown.count,
        findings=findings,
        notes=result.notes,
        advice=_how_to_print(printing, shown.flip),
    )


def _rasterised(task: Task, way: Way, shown: _Shown) -> Report:
    """The cards of a user's PDF are in no scene, so the page shows pictures of the finished PDF."""
    from generator.render.png import rasterise

    report = way.make(task.out, task.progress, jobs=1)
    for file in (file for file in report.kits[0].files if file.format == "pdf"):
        shown.count, shown.flip, mm_a_pixel = file.pages, file.flip, MM_PER_POINT * 72 / _PICTURE_DPI
        pictures = rasterise(file.path, _PICTURE_DPI, pages=range(min(file.pages, MOST_PAGES)))
        for number, picture in enumerate(pictures, 1):
            picture.convert("RGB").save(data := io.BytesIO(), "JPEG", quality=_PICTURE_QUALITY)
            size = picture.width * mm_a_pixel, picture.height * mm_a_pixel
            shown.send(number, data.getvalue(), "jpg", size)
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
