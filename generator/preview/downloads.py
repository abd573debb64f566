"""The tasks that make a file to keep. A PDF is the very file that `build` wrote."""

import io
import zipfile
from typing import TYPE_CHECKING, Any

from generator import api
from generator.errors import PrintplayError
from generator.games import GAMES, game_named
from generator.messages import Message
from generator.preview.choices import build_command, target_word
from generator.preview.editing.draft import drafted_text
from generator.preview.kit import Kit, chosen_kit
from generator.preview.task import Task

if TYPE_CHECKING:
    from generator.press.report import Report

#: Read and write for the owner, and read for all, as a zip file holds it.
_FILE_MODE = 0o100644 << 16


def kit_options(task: Task, kit: Kit) -> dict[str, Any]:
    return {"lang": kit.lang, **task.choices.target.reading, **task.choices.layout, "format": "pdf"}


def pdf_options(task: Task, kit: Kit) -> dict[str, Any]:
    return {"part": kit.part, **kit_options(task, kit)}


def one_pdf(task: Task) -> None:
    kit = chosen_kit(task)
    (path,) = _build(task, kit, pdf_options(task, kit)).files
    _offer(task, path.name, path.read_bytes())


def whole_kit(task: Task) -> None:
    """The kit's folder, with its manifest. Entries carry no date, so one kit always gives the same bytes."""
    kit = chosen_kit(task)
    _build(task, kit, kit_options(task, kit))
    file, name = io.BytesIO(), kit.design.name
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted((task.out / name).glob("[!.]*")):
            entry = zipfile.ZipInfo(f"{name}/{path.name}")
            entry.external_attr = _FILE_MODE
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 1)
    _offer(task, f"{name}-{kit.lang}.zip", file.getvalue())


def design_file(task: Task) -> None:
    design, choices = chosen_kit(task).design, task.choices
    if game_named(design.game).read is None:
        raise PrintplayError(Message("engine.no_rules", name=design.name, games=list(GAMES)))
    _offer(task, f"{design.name}.toml", drafted_text(choices.target, choices.edits, choices.ui).encode())


def _build(task: Task, kit: Kit, options: dict[str, Any]) -> "Report":
    report = api.build(kit.design, out=task.out, force=True, progress=task.progress, **options)
    if not report.files:
        raise PrintplayError(report.findings[0].message)
    task.tell(
        "built",
        command=build_command(target_word(task.choices, kit.design), options, not report.ok),
        errors=[
            finding.as_json(task.choices.ui) for finding in report.findings if finding.severity == "error"
        ],
    )
    return report


def _offer(task: Task, name: str, data: bytes) -> None:
    task.tell("file", name=name, url=task.store.put(data, name.rpartition(".")[2]))
