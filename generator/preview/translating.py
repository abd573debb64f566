"""The task behind the Translate view, and the translator's file as a download."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from generator.design.message_files import MessageEntry
from generator.design.model import Design
from generator.errors import Source
from generator.findings import Finding
from generator.messages import Message, first_few
from generator.plurals import forms_of
from generator.press.translating import (
    Usage,
    message_uses,
    translator_entries,
    write_translator_file,
)
from generator.preview.advice import part_name
from generator.preview.downloads import offer_file
from generator.preview.editing.boxes import pieces_of
from generator.preview.editing.columns import lists_of, stale_cells, texts_in
from generator.preview.editing.draft import drafted_table
from generator.preview.editing.edits import Edit, value_at
from generator.preview.editing.texts import translation_field
from generator.preview.kit import Kit, chosen_kit
from generator.preview.task import Task, malformed
from generator.projects.model import Project
from generator.projects.translated import Authors
from generator.targets import game_of

#: The last design's messages. Finding them lays its whole kit out, and typing a translation changes none.
_uses: dict[object, Mapping[str, Usage]] = {}


def show_words(task: Task) -> None:
    design, printing = chosen_kit(task)
    code, ui = printing.lang.split("+")[-1], task.ui
    others = [edit for edit in task.edits if edit.path[0] not in ("text", "languages")]
    key = (task.target.word, task.target.stamp(), repr(others), *design.own_texts)
    if key not in _uses:
        uses = message_uses(design, code, task.progress)
        _uses.clear()
        _uses[key] = uses
    table = drafted_table(task.target, task.edits)
    cells = stale_cells(task.target, lists_of(task.target, table), task.given.get("confirmed"))
    rows = [
        cell._asdict() | {"id": f"{cell.id} {cell.row}", "status": "stale", "confirm": cell.id}
        for cell in cells
        if cell.lang == code
    ]
    rows += (
        _row(design, table, entry, _uses[key].get(entry.key, Usage()), code, ui)
        for entry in translator_entries(design, code, _uses[key], ui)
        # The user's own words need no translation into the language that they are in.
        if entry.current
        or entry.key not in design.own_texts
        or Authors().lacks(code, design.own_texts[entry.key].written)
    )
    # Its wordings in the layouts go with a language.
    wordings = (path for path, _ in texts_in(table) if path[3:] == ("text", code))
    keys = [("languages", code), ("text", code), *wordings]
    removal = [Edit(key, None) for key in keys]
    task.tell("words", lang=code, entries=rows, cells=list(_cells_left(design, code)), removal=removal)


def _row(
    design: Design, table: Mapping[str, Any], entry: MessageEntry, usage: Usage, code: str, ui: str
) -> dict[str, Any]:
    """A translation is saved with the original that it was made from, by which it is later found stale."""
    field = translation_field(design, table, entry, code)
    source = Edit(("languages", code, "source", entry.key), forms_of(entry.english)["other"])
    original = entry.persian if ui == "fa" and code != "fa" and entry.persian else entry.english
    is_usual = any(usage.parts.get(part) == {} for part in game_of(design).parts_of(design))
    return {
        "id": entry.key,
        "original": forms_of(original)["other"],
        "status": "stale" if entry.is_stale else "done" if entry.current else "left",
        "where": [part_name(part, ui) for part in usage.parts],
        # Most of our words are for a shop, a test page or other options, which a project may never need.
        "is_ours": isinstance(design, Project) and not (is_usual or entry.key in design.own_texts),
        "field": field | {"source": source},
        "confirm": entry.is_stale and [Edit(field["key"], entry.current), source],
    }


def stale_findings(task: Task, kit: Kit) -> Iterator[Finding]:
    """Only the page knows what a cell was translated from, so `build` does not find these."""
    piece = pieces_of(kit.design).get(kit.printing.part)
    if task.target.has_design and piece and any(column for _, column in piece.borrowed.named):
        lists = lists_of(task.target, drafted_table(task.target, task.edits))
        cells = stale_cells(task.target, {name: lists[name] for name in lists if name == piece.name})
        if own := tuple(
            Source(c.file, c.row, c.column) for c in cells if c.lang in kit.printing.lang.split("+")
        ):
            message = Message("editing.stale_cells", count=len(own))
            yield Finding("stale-translation", message, Message("preview.view_translate"), sources=own)


def _cells_left(design: Design, code: str) -> Iterator[Message]:
    """Cells are translated in their spreadsheet, which is never rewritten."""
    pieces = pieces_of(design).values()
    cells = sorted({cell for piece in pieces for cell in piece.borrowed.sources.get(code, ()) if cell.row})
    for file in dict.fromkeys(cell.file for cell in cells):
        own = [cell for cell in cells if cell.file == file]
        headers = list(dict.fromkeys(f"{cell.column}_{code}" for cell in own))
        yield Message(
            "editing.cells_left", count=len(own), file=Path(file).name, columns=first_few(headers, 20)
        )


def translator_file(task: Task) -> None:
    """It starts from the design's own file of that kind, so that the translator's comments stay."""
    design, printing = chosen_kit(task)
    code, ending = printing.lang.split("+")[-1], task.given.get("way")
    if ending not in ("xlsx", "po"):
        raise malformed("way")
    path = task.out / f"{design.name}-messages-{code}.{ending}"
    own = value_at(drafted_table(task.target, task.edits), ["languages", code, "messages"])
    task.out.mkdir()
    if str(own).lower().endswith(path.suffix) and (task.target.beside / own).is_file():
        shutil.copyfile(task.target.beside / own, path)
    write_translator_file(design, code, path, task.ui, progress=task.progress)
    offer_file(task, path.name, path.read_bytes())
