"""The tasks that show one part: the SVG pages that `build` writes, their findings, and what can be picked.

A deck's pages that are in sight are drawn first. Then every page is checked. The other pages of a long deck
are drawn only when they are scrolled to.
"""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from generator.checks.omissions import letters, stretches_of, traced_source
from generator.checks.survey import Survey
from generator.design.catalogue import NAME_KEY, PLACEHOLDER, bundled_messages
from generator.design.model import Design
from generator.design.options import CARDS, Options, read_options
from generator.errors import DoesNotFit, Source
from generator.findings import Place
from generator.geometry.plane import IDENTITY, MM_PER_POINT, Rect, Size, Transform, at, union
from generator.messages import Message
from generator.plurals import forms_of
from generator.press.orders import orders_for
from generator.press.plan import Job, Plan
from generator.press.run import Report, run
from generator.preview.downloads import Way, chosen_ways, page_options
from generator.preview.editing.boxes import pieces_of
from generator.preview.kit import Kit, Printing, chosen_kit, tell_editable, tell_verdict
from generator.preview.task import Task, malformed
from generator.preview.translating import stale_findings
from generator.projects.model import Box, PieceSet, Side, in_row
from generator.read.text import MEGABYTE
from generator.render.svg import svg_of
from generator.scene.nodes import Area, Node, Role
from generator.scene.pages import Document, Page, Placement
from generator.targets import game_named

Spot = dict[str, Any]
#: A shorter message could be any text's words by chance.
_FEWEST_LETTERS = 3
_WORDS_QUOTED = 200
_SENTENCE_END = re.compile(r"[.!?؟]\s")
#: A longer part is shown up to these limits. It is still checked, and downloaded, whole.
MOST_PAGES, MOST_MB, MOST_DECK_PAGES = 200, 200, 3000
#: A deck of up to this many pages is drawn whole as it is checked, so that scrolling waits for nothing.
SHORT_DECK_PAGES = 24
_PICTURE_DPI, _PICTURE_QUALITY = 144, 88


class SpotFinder:
    """For the pages of one part. Rectangles are on the page, in mm."""

    def __init__(self, design: Design, options: Options) -> None:
        self._design, self._options = design.with_rules(options.rules), options
        self._keys_in = cache(self._traced)

    def spots(self, document: Document, page: Page, number: int = 1) -> list[Spot]:
        """In the order that they are drawn, so that the last one under the pointer is the one seen."""
        piece, spots = pieces_of(self._design).get(document.part), list[Spot]()
        for placement in page.pieces:
            if piece and (found := _side_of(piece, placement, number)):
                row, side = found
                spots += (spot | {"row": row} for spot in _boxes(piece, side, document, placement))
            else:
                spots += self._texts(placement.face.nodes, placement.transform)
        return [*spots, *self._texts(page.nodes, IDENTITY)]

    def _texts(self, nodes: Sequence[Node], to_page: Transform) -> Iterator[Spot]:
        for text, transform, _ in Survey(nodes).lettering:
            if not (ink := union([line.ink for line in text.lines])):
                continue
            words = " ".join(line.content for line in text.lines)
            spot: Spot = {"rect": _rounded(transform.then(to_page).rect(ink))}
            if isinstance(text.source, Source) and text.source.row:
                yield spot | {"cells": [_cell(text.source, words)]}
            elif isinstance(text.source, str) and (keys := self._keys_in(text.source, words)):
                yield spot | {"keys": keys}

    def _traced(self, source: str, words: str) -> list[str]:
        """The message that it mostly is, and then any others whose words it holds."""
        printed = letters(words)
        if not any(map(str.isalpha, printed)) and not any(map(str.isalpha, source)):
            return []
        plan, said = self._plan, set[tuple[str, str]]()
        for locale in plan.edition.locales:
            used = plan.log.words[locale.language.code]
            said |= used.said | {(key, locale.pick(names, key).text) for key, names in used.picked.items()}
        held = _held(printed, said)
        if source in bundled_messages(self._design.templates, "en") or NAME_KEY.fullmatch(source):
            main = [source]
        else:
            # One message may end, and the next begin, on a line.
            sentences = [part for part in _SENTENCE_END.split(words) if len(letters(part)) >= _FEWEST_LETTERS]
            main = [self._key_of_running_text(plan, words, sorted(said))]
            if not main[0]:
                main = [self._key_of_running_text(plan, part, sorted(said)) for part in sentences]
        keys = [key for key in (*main, *held) if key]
        # A page's label, and a card's face, are worded only as the page is made.
        is_label = " | " in words and main != [source]
        if is_label or not keys:
            keys = [*_held(printed, self._messages()), *keys]
        return list(dict.fromkeys(keys))

    def _key_of_running_text(self, plan: Plan, line: str, said: Sequence[tuple[str, str]]) -> str:
        """Numbers are left aside, since a message has placeholders where its line has them."""
        own, wordings = _no_digits(line), [(key, _no_digits(PLACEHOLDER.sub("", text))) for key, text in said]
        holders = [key for key, text in wordings if own and own in text]
        whole = next((key for key, text in wordings if own and own == text), "")
        return whole or (
            holders[0] if len(holders) == 1 else traced_source(self._design, plan.log.words, line).key
        )

    def _messages(self) -> Iterator[tuple[str, str]]:
        for code in self._options.lang[0].split("+"):
            messages = {**bundled_messages(self._design.templates, code), **self._design.text.get(code, {})}
            yield from (
                (key, text) for key, wording in messages.items() for text in forms_of(wording).values()
            )

    @cached_property
    def _plan(self) -> Plan:
        """The part is drawn again for the messages that it asks for, since running text names none."""
        (part,), (lang,) = self._options.part, self._options.lang
        draw = game_named(self._design.game).parts_of(self._design)[part]
        return Plan(Job(self._design, self._options, part, draw, lang))


def _held(printed: str, messages: Iterable[tuple[str, str]]) -> list[str]:
    """The keys of those whose own words are among the `printed` letters. The longest take theirs first."""
    wordings = [(key, stretches_of(text)) for key, text in sorted(messages)]
    keys = []
    for key, stretches in sorted(wordings, key=lambda wording: -len("".join(wording[1]))):
        if len("".join(stretches)) >= _FEWEST_LETTERS and all(part in printed for part in stretches):
            keys.append(key)
            for part in filter(None, stretches):
                printed = printed.replace(part, " ", 1)
    return keys


def _no_digits(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _side_of(piece: PieceSet, placement: Placement, page: int) -> tuple[int, Side] | None:
    """With its row. The tiles of a large piece's back are named `NAME#1-back`. A sheet has only its page."""
    name, _, copy = placement.id.rpartition("#")
    entries = [entry for entry in piece.entries if entry.name == name or piece.is_sheet]
    if len(entries) > 1:
        sides = 1 + any(entry.back for entry in entries)
        index = (page - 1) // sides if piece.is_sheet else int(copy.removesuffix("-back")) - 1
        entries = [entry for entry in entries for _ in range(entry.count)][index:]
    is_back = placement.side == "back" or copy.endswith("-back")
    side = (entries[0].back if is_back else entries[0].front) if entries else None
    return (entries[0].row, side) if side else None


def _boxes(piece: PieceSet, side: Side, document: Document, placement: Placement) -> Iterator[Spot]:
    """`at` and `within` are in the layout's own mm, and `axes` turns a move on the page into those."""
    face, shown = placement.face, side.boxes.get(document.lang) or next(iter(side.boxes.values()))
    boxes = {box.name: box for box in shown if box}
    # Each repeat of a box has an area, after that of the repeat that it lies in.
    drawn = [(n.name, n.rect) for n in face.nodes if isinstance(n, Area) and n.role is Role.ART]
    areas, whole = dict[str, Rect](), Rect(0, 0, *face.size)
    written = piece.size or CARDS["poker"]
    stretch = face.size[0] / written[0], face.size[1] / written[1]
    for name, rect in drawn:
        areas[name], on_page = rect, placement.transform.rect(rect)
        if not (box := boxes.get(name)) or box.cell or not on_page.overlap(placement.shown):
            continue
        parent = boxes.get(box.inside or "")
        upright = at(0, 0, turn=-_turn(parent, boxes, document.rtl))
        room = upright.rect(areas[parent.name]).inset(parent.padding or 0.0) if parent else whole
        mirror = -1 if document.rtl and box.mirror else 1
        unstretched = Transform(mirror / stretch[0], 0, 0, 1 / stretch[1])
        axes = placement.transform.inverse().then(upright).then(unstretched)
        own = upright.rect(rect)
        own = own.mirrored(room) if mirror < 0 else own
        measured = (own.x - room.x, own.y - room.y, own.width, own.height)
        given = (box.x, box.y, box.width, box.height)
        place = [
            length.amount if length and not length.is_share else size / stretch[n % 2]
            for n, (length, size) in enumerate(zip(given, measured, strict=True))
        ]
        yield {
            "rect": _rounded(on_page),
            "clip": _rounded(placement.shown),
            "layout": side.layout,
            "box": name,
            "at": _rounded(place),
            "within": _rounded([room.width / stretch[0], room.height / stretch[1]]),
            "axes": [round(factor, 4) for factor in axes[:4]],
            "flow": parent.name if parent and parent.flow else None,
            "is_picture": bool(box.image or box.optional),
            "is_opaque": bool(box.fill) and box.opacity == 1 and not box.is_empty,
            # What a new box must keep clear of.
            "is_read": bool(box.text or box.writing or box.map or isinstance(box.image, str)),
            "keys": ["title"] if box.is_title else [],
            "cells": [_cell(in_row(source, side.row), words) for source, words in box.expected_text],
        }


def _turn(box: Box | None, boxes: Mapping[str, Box], rtl: bool) -> float:
    """How far what is inside `box` is turned on the face, in degrees."""
    if not box:
        return 0.0
    own = -box.rotate if rtl and box.mirror else box.rotate
    return own + _turn(boxes.get(box.inside or ""), boxes, rtl)


def _cell(source: Source, words: str) -> dict[str, object]:
    return {"file": source.file, "row": source.row, "column": source.column, "words": words[:_WORDS_QUOTED]}


def _rounded(numbers: Sequence[float]) -> list[float]:
    return [round(number, 2) for number in numbers]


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
