"""Writes the file that a translator fills in.

Which messages a design can print, where, and in what room, is found by laying its kit out in many ways.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from generator.checks.survey import Lettering, Survey, text_name
from generator.components.edition import Edition
from generator.components.parts import SheetPage, Sheets, Stack
from generator.components.shop_page import Item, item_of, shop_page
from generator.design.catalogue import (
    NAME_KEY,
    PLACEHOLDER,
    bundled_messages,
    key_in_design,
    placeholders,
    retired_keys,
)
from generator.design.languages import stale_translations
from generator.design.message_files import (
    LARGEST_FILE_MB,
    MessageEntry,
    has_persian,
    read_translations,
    suffix_of,
    updated,
)
from generator.design.model import Design, OwnText
from generator.design.options import option_name, read_options
from generator.errors import BadBoard, DoesNotFit, PrintplayError
from generator.games import GAMES
from generator.games.game import Draw, Game
from generator.geometry.plane import MM_PER_POINT
from generator.messages import Message, interface_words
from generator.plurals import Wording
from generator.press.calibrating import calibration_design, calibration_page
from generator.press.folder import write_file, writing_to
from generator.press.one_file import PART as SHOP_PART
from generator.press.plan import document_of, part_for_its_paper
from generator.read.fields import Field
from generator.read.text import read_bytes
from generator.scene.nodes import Node
from generator.targets import game_named
from generator.text.log import Log, recording
from generator.workers import Progress, parallel_calls

_UNSEEN = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]|\ufffc[a-z0-9-]+\ufffc")
_IN_BRACES = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{[\w-]+\}")
#: Between them they take every choice that changes a kit's words, and leave too little room for the usual.
PROBES: Sequence[Mapping[str, Any]] = (
    {},
    {"ink": "low", "flip": "short", "paper": "letter", "card": "mini", "marks": "lines"},
    {
        "ink": "mono",
        "layout": "fold",
        "paper": "200x280",
        "card": "tarot",
        "sleeve": 1,
        "press_sheet": "300x430",
    },
    {"layout": "fronts", "paper": "a5", "card": "30x45", "lang": "en+fa"},
    {"layout": "single", "paper": "a3", "card": "120x80", "two_up": True},
    {"layout": "backs", "marks": "none", "booklet": True},
    {"cutter": "silhouette"},
)
_USUAL_AND_TIGHT = (PROBES[0], PROBES[3])
#: What other commands print, named as if they were parts.
_REPLAY, _CALIBRATE = "replay", "calibrate"
#: A book's first part goes by the book's name, except on the page for the shop.
_AT_THE_SHOP = {"book": "boards", "puzzles": "sheets"}
#: The parts whose text flows from page to page.
BOOKS = {"rules", "book"}
#: A deck says the same under any options, so the other probes draw only a few of its cards.
_CARDS_SAMPLED = 4
_USUAL_LINE_EM = 1.2


class Room(NamedTuple):
    """A text's box, in mm, and what it holds of type of the size that the English has, in points."""

    width: float
    height: float
    size: float
    letters: int
    is_shared: bool


@dataclass
class Usage:
    #: Each part that prints it, with the options under which it was first seen there.
    parts: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    room: Room | None = None
    #: A value of each placeholder.
    examples: dict[str, str] = field(default_factory=dict)
    #: The messages that it is filled into.
    hosts: set[str] = field(default_factory=set)
    #: The placeholder whose value chooses the form.
    counter: str = ""
    #: By language, for a name that the design holds.
    names: Mapping[str, str] | None = None


def message_uses(design: Design, code: str, progress: Progress | None = None) -> dict[str, Usage]:
    """By key. A translation that the design has in the language `code` is laid out too."""
    game = game_named(design.game)
    presets = [preset for preset in game.presets if design.with_rules(preset) != design]
    probes = [*PROBES, *({"rules": preset, **probe} for preset in presets for probe in _USUAL_AND_TIGHT)]
    if design.text.get(code):  # Longer words may call for other messages.
        probes += [{**probe, "lang": code} for probe in _USUAL_AND_TIGHT]
    calls = [
        partial(_uses, design, part, draw, probe)
        for probe in probes
        for part, draw in game.parts_of(design).items()
    ]
    calls += [partial(_uses, *extra) for extra in _beside_the_kit(game, design)]
    uses: dict[str, Usage] = {}
    for found in parallel_calls(calls, progress=progress):
        for key, usage in found.items():
            known = uses.setdefault(key, usage)
            rooms = [known.room, usage.room if not known.room or {} in usage.parts.values() else None]
            known.room = min(filter(None, rooms), key=_tightness, default=None)
            known.parts |= {part: probe for part, probe in usage.parts.items() if part not in known.parts}
            known.hosts |= usage.hosts
            known.counter = known.counter or usage.counter
            known.examples = usage.examples | known.examples
    return uses


def _beside_the_kit(
    game: Game[Any], design: Design
) -> Iterator[tuple[Design, str, Draw[Any], Mapping[str, Any]]]:
    """What other commands print in a design's words."""
    for name, book in game.books.items():
        for part, (usual, *others) in book.samples.items():
            called = name if part == _AT_THE_SHOP[name] else part
            yield from ((design, called, usual, probe) for probe in _USUAL_AND_TIGHT)
            yield from ((design, called, other, {}) for other in others)
    if game.engine:
        yield design, _REPLAY, _drawn_games, {}
    if game.read:
        for probe in ({}, {"flip": "short"}):
            yield calibration_design(design), _CALIBRATE, calibration_page, probe


def _drawn_games(edition: Edition[Design]) -> Sheets:
    game = game_named(edition.design.game)
    assert game.engine
    edition.say("percent", number=50)  # The charts of `simulate` label their tallest bar.
    proof = game.engine.prove(edition.design).proof
    if not (proof and game.draw_replay):
        return Sheets([])
    faces = game.draw_replay(edition, game.engine.replay(Field(proof), edition.design))
    return Sheets([SheetPage(face, labelled=False) for face in faces])


def _uses(design: Design, part: str, draw: Draw[Any], probe: Mapping[str, Any]) -> dict[str, Usage]:
    """Those of one part, and of its row on the page for the shop."""
    options = read_options(**probe)
    edition = Edition(design.with_rules(options.rules), options, probe.get("lang", "en"))
    nodes, of_shop = list[Node](), dict[str, Usage]()
    with recording() as log, suppress(DoesNotFit, BadBoard):
        edition, drawn = part_for_its_paper(edition, draw)
        if isinstance(drawn, Stack) and probe:
            step = max(1, len(drawn.pieces) // _CARDS_SAMPLED)
            drawn = drawn._replace(pieces=[*drawn.pieces[::step], *drawn.pieces[-1:]])
        if part == _REPLAY and isinstance(drawn, Sheets):  # Its pages are as large as they need to be.
            nodes += (node for page in drawn.pages for node in page.face.nodes)
        else:
            document = document_of(edition, drawn)
            nodes += (node for page in document.pages for node in page.drawing())
            if part not in (SHOP_PART, _CALIBRATE):
                item = item_of(drawn, document._replace(part=_AT_THE_SHOP.get(part, part)), 1)
                # Several copies, other paper, and a part that is left out each have words of their own.
                items = [item, item._replace(copies=2, paper=(99, 99)), Item(item.part)] if probe else [item]
                of_shop = _uses(
                    design, SHOP_PART, partial(shop_page, items=items, sheet=options.press_sheet), probe
                )
    texts = [one for one in Survey(nodes).lettering if any(ln.ink and ln.words for ln in one.text.lines)]
    return of_shop | _asked(edition, log, part, probe, texts)


def _asked(
    edition: Edition[Design], log: Log, part: str, probe: Mapping[str, Any], texts: Sequence[Lettering]
) -> dict[str, Usage]:
    uses = {}
    for used in (log.words[locale.language.code] for locale in reversed(edition.locales)):
        for key, wording in [*sorted(used.said), *((key, "") for key in used.picked)]:
            usage = Usage({part: probe}, counter=used.counters.get(key, ""), names=used.picked.get(key))
            usage.hosts = {key_in_design(edition.design.templates, k) for k in used.hosts.get(key, ())}
            if edition.lang == "en":
                usage.room = _room(key, "" if part in BOOKS else wording, texts)
                usage.examples = {
                    name: next(iter(seen)) for (of, name), seen in used.values.items() if of == key
                }
            uses[key_in_design(edition.design.templates, key)] = usage
    for key, own in edition.design.own_texts.items():
        if part in own.parts:
            uses[key] = Usage({part: probe}, _room(key, "", texts) if edition.lang == "en" else None)
    return uses


def _room(key: str, wording: str, texts: Sequence[Lettering]) -> Room | None:
    """The tightest box that is the message's own, or else one that it shares with other words."""
    rooms = [_measured(one, False) for one in texts if text_name(one.text.source) == key]
    words = "".join(max(PLACEHOLDER.split(wording)[::2], key=len).split())
    if not rooms and len(words) > 3:
        rooms = [
            _measured(one, True)
            for one in texts
            if words in "".join("".join(line.content for line in one.text.lines).split())
        ]
    return min(rooms, key=_tightness, default=None)


def _tightness(room: Room) -> tuple[bool, int]:
    return room.is_shared, room.letters


def _measured(lettering: Lettering, is_shared: bool) -> Room:
    text, scale = lettering.text, lettering.transform.scale
    lines = [line for line in text.lines if line.ink and line.words]
    em = mode(word.size for line in lines for word in line.words)
    used = sum(len(line.content) for line in lines)
    letter = sum(line.ink.width for line in lines if line.ink) / used
    letters = int(text.box.width / letter) * max(len(lines), int(text.box.height / (_USUAL_LINE_EM * em)))
    return Room(
        text.box.width * scale,
        text.box.height * scale,
        em * scale / MM_PER_POINT,
        max(used, letters),
        is_shared,
    )


class Exported(NamedTuple):
    total: int
    translated: int
    #: The keys that are new to the file, and those translated from an English that has since changed.
    added: list[str]
    outdated: list[str]


def write_translator_file(
    design: Design,
    code: str,
    path: Path,
    ui: str = "en",
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Exported:
    """Keeps whatever the file holds already. Its help is in the interface language `ui`."""
    suffix_of(path)
    uses = message_uses(design, code, progress)
    entries = translator_entries(design, code, uses, ui)
    # A new workbook passes through temporary files.
    with writing_to(path):
        before = read_bytes(path, LARGEST_FILE_MB) if path.is_file() else b""
        data, added, outdated, left = updated(path, code, entries, ui, encoding)
    strange = set(left) - {*bundled_messages(design.templates, "en"), *retired_keys(design.templates)}
    for game in GAMES if strange else ():
        if not strange.isdisjoint(bundled_messages(f"games/{game}", "en")):
            raise PrintplayError("languages.not_a_translation", file=path)
    # The translator may have saved it meanwhile.
    write_file(path, data, overwrite=lambda now: now == before)
    done = {t.key for t in read_translations(path, code) if all(t.forms.values()) and not t.is_fuzzy}
    return Exported(len(entries), sum(entry.key in done for entry in entries), added, outdated)


def translator_entries(design: Design, code: str, uses: Mapping[str, Usage], ui: str) -> list[MessageEntry]:
    messages: dict[str, dict[str, Wording]] = {}
    for lang in ("en", "fa", code):
        names = {key: usage.names[lang] for key, usage in uses.items() if usage.names and lang in usage.names}
        messages[lang] = {**bundled_messages(design.templates, lang), **names, **design.text.get(lang, {})}
    order = list(dict.fromkeys(("title", "credit", *filter(NAME_KEY.fullmatch, uses), *messages["en"])))
    retired = retired_keys(design.templates)
    # A project's box bears the game's title, unless it is given another.
    taken = {*design.own_texts, *["box_title"] * ("title" in design.own_texts)}
    own = [
        _own_entry(key, text, code, uses.get(key, Usage({"kit": {}})), ui)
        for key, text in design.own_texts.items()
    ]
    ours = [
        MessageEntry(
            key,
            messages["en"][key],
            messages["fa"].get(key, ""),
            _where(uses[key], ui),
            tuple(_meanings(key, messages["en"][key], uses[key], ui)),
            _room_told(uses[key]).render(ui),
            messages[code].get(key, ""),
            tuple(old for old, successor in retired.items() if successor == key),
        )
        for key in order
        if key in uses and key in messages["en"] and key not in taken
    ]
    stale = stale_translations(design, code)
    return [
        entry._replace(is_stale=entry.key in stale, is_persian_theirs=("fa", entry.key) in design.provenance)
        for entry in (*own, *ours)
    ]


def _own_entry(key: str, text: OwnText, code: str, usage: Usage, ui: str) -> MessageEntry:
    written, original = text.written, text.original
    persian = written.get("fa") or (original if has_persian(original) else "")
    braces = list(dict.fromkeys(_IN_BRACES.findall(original)))
    kept = (Message("translator.own_values", words=braces).render(ui),) if braces else ()
    current = written.get(code) or text.translated.get(code, "")
    return MessageEntry(
        key, original, persian, _where(usage, ui), kept, _room_told(usage).render(ui), current
    )


def _where(usage: Usage, ui: str) -> str:
    parts = _parts(usage.parts, ui)
    hosts = sorted(usage.hosts)
    return Message("translator.inside", parts=parts, keys=hosts).render(ui) if hosts else parts


def _parts(parts: Mapping[str, Mapping[str, Any]], ui: str) -> str:
    known = interface_words("translator", ui)
    usual = [part for part, options in parts.items() if not options]
    names = [Message(f"translator.part_{p}") if f"part_{p}" in known else p for p in usual or parts]
    if usual:
        return Message("translator.parts", parts=names).render(ui)
    options = min(parts.values(), key=len)
    typed = " ".join(option_name(name) + f" {value}" * (value is not True) for name, value in options.items())
    return Message("translator.parts_under", parts=names, options=typed).render(ui)


def _meanings(key: str, english: Wording, usage: Usage, ui: str) -> Iterator[str]:
    """A name has one meaning in the glossary, unless that has another for it in this message."""
    glossary = interface_words("placeholders", ui)
    for name in placeholders(english):
        term = next((term for term in (f"{name}_in_{key}", name) if term in glossary), None)
        meaning = Message(f"placeholders.{term}" if term else "translator.any_value")
        if name == usage.counter and not isinstance(english, str):
            meaning = Message("translator.counter", meaning=meaning)
        example = " ".join(_UNSEEN.sub("", usage.examples.get(name, "")).split())
        line = "translator.placeholder_example" if example else "translator.placeholder"
        yield Message(line, word=f"{{{name}}}", meaning=meaning, example=example).render(ui)


def _room_told(usage: Usage) -> Message:
    if (room := usage.room) is None:
        return Message("translator.flows" if usage.parts.keys() <= BOOKS else "translator.within")
    sizes = {"width": round(room.width), "height": round(room.height), "size": round(room.size, 1)}
    return Message(
        "translator.shared_box" if room.is_shared else "translator.box", letters=room.letters, **sizes
    )
