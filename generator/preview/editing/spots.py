"""What can be picked on a page: each text with where it comes from, and each box of a layout."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from generator.checks.omissions import letters, traced_source
from generator.checks.survey import Survey
from generator.design.catalogue import NAME_KEY, PLACEHOLDER, bundled_messages
from generator.design.model import Design
from generator.design.options import CARDS, Options
from generator.errors import Source
from generator.geometry.plane import IDENTITY, Rect, Transform, at, union
from generator.plurals import forms_of
from generator.press.plan import Job, Plan
from generator.preview.editing.boxes import pieces_of
from generator.projects.model import Box, PieceSet, Side, in_row
from generator.scene.nodes import Area, Node, Role
from generator.scene.pages import Document, Page, Placement
from generator.targets import game_named

Spot = dict[str, Any]
#: A shorter message could be any text's words by chance.
_FEWEST_LETTERS = 3
_WORDS_QUOTED = 200
_SENTENCE_END = re.compile(r"[.!?؟]\s")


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
    wordings = [
        (key, [letters(part) for part in PLACEHOLDER.split(text)[::2]]) for key, text in sorted(messages)
    ]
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
