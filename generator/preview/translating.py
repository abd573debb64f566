"""The task behind the Translate view, and the translator's file as a download."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from generator.design.message_files import MessageEntry
from generator.design.model import Design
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
from generator.preview.editing.columns import lists_of, stale_cells
from generator.preview.editing.draft import drafted_table
from generator.preview.editing.edits import Edit, value_at
from generator.preview.editing.texts import translation_field
from generator.preview.kit import chosen_kit
from generator.preview.task import Task, malformed
from generator.projects.model import Project

#: The last design's messages. Finding them lays its whole kit out, and typing a translation changes none.
_uses: dict[object, Mapping[str, Usage]] = {}


def show_words(task: Task) -> None:
    (design, printing), choices = chosen_kit(task), task.choices
    code, ui = printing.lang.split("+")[-1], choices.ui
    others = [edit for edit in choices.edits if edit.path[0] not in ("text", "languages")]
    key = (choices.target.word, choices.target.stamp(), repr(others), *design.own_texts)
    if key not in _uses:
        uses = message_uses(design, code, task.progress)
        _uses.clear()
        _uses[key] = uses
    table = drafted_table(choices.target, choices.edits, ui)
    where = {name: [part_name(part, ui) for part in usage.parts] for name, usage in _uses[key].items()}
    cells = stale_cells(choices.target, lists_of(choices.target, table), choices.given.get("confirmed"))
    rows = [
        {
            "id": f"{cell.id} {cell.row}",
            "original": cell.original,
            "status": "stale",
            "confirm": cell.id,
            "cell": cell._asdict(),
        }
        for cell in cells
        if cell.lang == code
    ]
    rows += (
        _row(design, table, entry, code, ui) | {"where": where.get(entry.key, [])}
        for entry in translator_entries(design, code, _uses[key], ui)
    )
    task.tell("words", lang=code, entries=rows, cells=list(map(choices.say, _cells_left(design, code))))


def _row(design: Design, table: Mapping[str, Any], entry: MessageEntry, code: str, ui: str) -> dict[str, Any]:
    """A translation is saved with the original that it was made from, by which it is later found stale."""
    field = translation_field(design, table, entry, code, ui)
    source = Edit(("languages", code, "source", entry.key), forms_of(entry.english)["other"]).as_json()
    original = entry.persian if ui == "fa" and code != "fa" and entry.persian else entry.english
    return {
        "id": entry.key,
        "original": forms_of(original)["other"],
        "status": "stale" if entry.is_stale else "done" if entry.current else "left",
        # Around a project's own words stand ours: in margins, on the page for a shop, and so on.
        "is_ours": isinstance(design, Project)
        and entry.key not in design.own_texts
        and entry.key != "box_cards",
        "field": field | {"source": source},
        "confirm": entry.is_stale and [Edit(field["key"], entry.current).as_json(), source],
    }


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
    (design, printing), choices = chosen_kit(task), task.choices
    code, ending = printing.lang.split("+")[-1], choices.given.get("way")
    if ending not in ("xlsx", "po"):
        raise malformed("way")
    path = task.out / f"{design.name}-messages-{code}.{ending}"
    own = value_at(drafted_table(choices.target, choices.edits, choices.ui), ["languages", code, "messages"])
    task.out.mkdir()
    if str(own).lower().endswith(path.suffix) and (choices.target.beside / own).is_file():
        shutil.copyfile(choices.target.beside / own, path)
    write_translator_file(design, code, path, choices.ui, progress=task.progress)
    offer_file(task, path.name, path.read_bytes())
