"""The facts about a kit that every task begins by telling."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from generator.design.model import Design
from generator.design.options import WHOLE_KIT, Options
from generator.engine.contract import Playability
from generator.errors import PrintplayError
from generator.geometry.lattice import CELL_SHAPES
from generator.press.orders import USUAL_LANGUAGES, languages_for
from generator.press.run import NO_RULES
from generator.preview.advice import part_name
from generator.preview.controls import ON_PAPER, PURPOSES, options_of
from generator.preview.editing.boxes import piece_data, pieces_of
from generator.preview.editing.columns import lost_columns
from generator.preview.editing.draft import drafted, drafted_table, files_outside
from generator.preview.editing.edits import value_at
from generator.preview.editing.texts import settings_of, texts_of
from generator.preview.task import Task
from generator.projects.expressions.sandbox import has_expression
from generator.projects.layouts.keys import choice
from generator.projects.layouts.scattering import MOST_CELLS
from generator.projects.maps import Map
from generator.projects.model import PieceSet, Project
from generator.projects.translated import Authors
from generator.read.fields import plain_key
from generator.targets import game_of, with_engine
from generator.text.locale import Locale

#: While something is missing, this many files and folders near the design are watched, this deep.
_MOST_NEAR, _LEVELS_NEAR = 2000, 3
_HOW_MUCH = ("only", "copies", "changed_since", "two_up")


class Printing(NamedTuple):
    """The wishes of the page, as far as the target allows them."""

    part: str
    lang: str
    purpose: str
    traits: Collection[str]
    #: What the controls on show set.
    options: dict[str, Any]


class Kit(NamedTuple):
    #: With any unsaved edits.
    design: Design
    printing: Printing


def chosen_kit(task: Task) -> Kit:
    """The target as it is on disk now, with the page's unsaved edits."""
    target = task.target
    task.tell("stamp", stamp=target.stamp())
    try:
        design = with_engine(drafted(target, task.edits), target.engine)
    except PrintplayError as error:
        watch_near(task)
        with suppress(PrintplayError):
            _tell_remedies(task, error)
        raise
    if target.is_dropped and (outside := files_outside(design, target.folder)):
        raise PrintplayError("preview.names_outside", name=min(outside).name)
    named = sorted(filter(None, [*design.files(), target.engine]))
    if any("picture" in finding.code for finding in design.findings):
        watch_near(task, named)
    elif target.path:
        task.tell("watch", paths=list(map(str, named)))
    return _kit_of(task, design)


def _tell_remedies(task: Task, error: PrintplayError) -> None:
    """What the page needs to mend a design that cannot be read: columns to choose from, and its controls."""
    target = task.target
    for question, answers in lost_columns(error.message, target, drafted_table(target, task.edits)):
        task.tell("lost_column", question=question, choices=answers)
    if task.edits:
        design = drafted(target)
        if not (target.is_dropped and files_outside(design, target.folder)):
            tell_editable(task, _kit_of(task, design), without_draft=True)


def tell_editable(task: Task, kit: Kit, **more: object) -> None:
    """What the Edit view can change. A card list has nothing, since a spreadsheet is never rewritten."""
    (design, printing), target, ui = kit, task.target, task.ui
    if task.view != "edit":
        return
    if target.has_design:
        design, table = design.with_rules(printing.options.get("rules")), drafted_table(target, task.edits)
        more |= {"editable": True, "is_project": isinstance(design, Project)}
        more |= {"texts": texts_of(design, table), "groups": settings_of(design, table, ui)}
        more |= piece_data(design, table, printing.part, target, ui)
    task.tell("editable", lang=printing.lang, **more)


def watch_near(task: Task, named: Sequence[Path] = ()) -> None:
    """A file that is missing has no one path to watch, but its folder changes when it comes."""
    if task.target.path:
        task.tell("watch", paths=[*map(str, named), *islice(_near(task.target.beside), _MOST_NEAR)])


def _near(root: Path) -> Iterator[str]:
    for folder, inner, files in os.walk(root):
        is_deepest = len(Path(folder).relative_to(root).parts) == _LEVELS_NEAR
        inner[:] = [name for name in inner if not (is_deepest or name.startswith(".") or name == "output")]
        yield folder
        yield from (os.path.join(folder, name) for name in files if not name.startswith("."))


def _kit_of(task: Task, design: Design) -> Kit:
    game = game_of(design)
    decks = list(game.decks_of(design))
    pieces = list(pieces_of(design).values())
    # `--card` does nothing to a piece that has a size of its own.
    stretched = {piece.size is None for piece in pieces if not piece.is_sheet}
    stretched |= set() if isinstance(design, Project) else {True}
    has = {
        "deck": decks,
        "cards": decks,
        "presets": game.presets,
        "boards": game.boards,
        "paint": game.boards
        or (pieces and task.target.has_design and typed_maps(drafted_table(task.target))),
        "proof": game.engine,
        "any_card": stretched == {True},
        "own_card": stretched == {True, False},
    }
    traits = {*task.target.traits, design.game, *(trait for trait in has if has[trait])}
    parts = decks if decks and task.purpose not in ON_PAPER else list(game.parts_of(design))
    langs = [*languages_for(design, Options()), "+".join(USUAL_LANGUAGES)]
    title = Locale(design, design.languages[task.ui]).say("title").text if game.read else design.name
    own_lang = _own_language(pieces, task.ui)
    titles = {piece.name: piece.title.get(task.ui) or piece.title.get("", "") for piece in pieces}
    seeds = _seeds(pieces, task.part)
    return Kit(design, tell_kit(task, parts, langs, traits, own_lang, titles, title=title, seeds=seeds))


def typed_maps(table: Mapping[str, Any]) -> dict[str, Map]:
    """Those that can be painted. Others come from a value or a list."""
    maps = {}
    for name in value_at(table, ["map"]) or ():
        cells, shape = (value_at(table, ["map", name, key]) for key in ("cells", "shape"))
        if isinstance(cells, str) and not has_expression(cells):
            maps[plain_key(name)] = Map.read(choice(*CELL_SHAPES)(shape or "square"), cells)
    return {name: land for name, land in maps.items() if 0 < len(land.cells) <= MOST_CELLS}


def _seeds(pieces: Sequence[PieceSet], part: str) -> dict[str, object] | None:
    """How many different sheets there are of the part, or else of the first that is a sheet."""
    sheets = sorted((piece for piece in pieces if piece.is_sheet), key=lambda piece: piece.name != part)
    return {"piece": sheets[0].name, "count": len({e.seed for e in sheets[0].entries})} if sheets else None


def _own_language(pieces: Sequence[PieceSet], ui: str) -> str:
    """That of the user's own words. A design with both languages, or with no such words, follows the page."""
    borrowed = Counter(
        lang for piece in pieces for lang, cells in piece.borrowed.sources.items() for _ in cells
    )
    titles = (entry.titles for piece in pieces for entry in piece.entries if piece.listed and entry.titles)
    borrowed.update(lang for title in titles for lang in USUAL_LANGUAGES if Authors().lacks(lang, title))
    others = [lang for lang in USUAL_LANGUAGES if borrowed[lang] < borrowed[ui]]
    return others[0] if others else ui


def tell_kit(
    task: Task,
    parts: Sequence[str],
    langs: Sequence[str],
    traits: Collection[str],
    own_lang: str,
    titles: Mapping[str, str] = {},
    **facts: object,
) -> Printing:
    part = task.part if task.part in parts else parts[0]
    lang = task.lang if task.lang in langs else own_lang
    purpose = task.purpose if PURPOSES[task.purpose] in ("", *traits) else ON_PAPER[0]
    shown = {"part": part, "lang": lang, "purpose": purpose, "own_lang": own_lang}
    facts["downloads"] = task.target.downloads()
    facts["names"] = {one: part_name(one, task.ui, titles) for one in parts}
    task.tell("kit", parts=parts, langs=langs, traits=sorted(traits), **shown, **facts)
    options = {**task.target.reading, **options_of(task.layout, purpose, traits)}
    # A quantity is used only while its part is offered. The Edit view has no such controls, and shows all.
    asked = options.pop("quantities", "").split()
    quantities = [one for one in asked if one.split("=")[0] in (WHOLE_KIT, *parts)]
    options |= {"copies": [*filter(None, [options.get("copies")]), *quantities]} if quantities else {}
    options = {name: options[name] for name in options if task.view != "edit" or name not in _HOW_MUCH}
    return Printing(part, lang, purpose, traits, options)


def tell_verdict(task: Task, playability: Playability, has_rules: bool) -> None:
    task.tell("verdict", verdict=playability.verdict if has_rules else "no_rules", reason=playability.reason)


def judge(task: Task, design: Design) -> Playability:
    """Tells the verdict, with no page drawn. Raises `BadBoard` if there is no board to judge."""
    engine = game_of(design).engine
    playability = engine.prove(design) if engine else NO_RULES
    tell_verdict(task, playability, bool(engine))
    return playability
