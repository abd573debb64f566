"""The tasks that make a file to keep. A PDF is the very file that `build` wrote."""

import io
import zipfile
from typing import TYPE_CHECKING, Any

from generator import api
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import Message
from generator.preview.bench import Bench, Kit
from generator.preview.choices import build_command, target_word

if TYPE_CHECKING:
    from generator.press.report import Report

#: Read and write for the owner, and read for all, as a zip file holds it.
_FILE_MODE = 0o100644 << 16


def kit_options(bench: Bench, kit: Kit) -> dict[str, Any]:
    return {"lang": kit.lang, **bench.choices.layout, "format": "pdf"}


def pdf_options(bench: Bench, kit: Kit) -> dict[str, Any]:
    return {"part": kit.part, **kit_options(bench, kit)}


def one_pdf(bench: Bench) -> None:
    kit = bench.kit()
    (path,) = _build(bench, kit, pdf_options(bench, kit)).files
    _offer(bench, path.name, path.read_bytes())


def whole_kit(bench: Bench) -> None:
    """The kit's folder, with its manifest. Entries carry no date, so one kit always gives the same bytes."""
    kit = bench.kit()
    _build(bench, kit, kit_options(bench, kit))
    file, name = io.BytesIO(), kit.design.name
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted((bench.out / name).glob("[!.]*")):
            entry = zipfile.ZipInfo(f"{name}/{path.name}")
            entry.external_attr = _FILE_MODE
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 1)
    _offer(bench, f"{name}-{kit.lang}.zip", file.getvalue())


def design_file(bench: Bench) -> None:
    from generator.press.starters import design_text

    design = bench.kit().design
    if design.game not in GAMES:
        raise PrintplayError(Message("engine.no_rules", name=design.name, games=list(GAMES)))
    _offer(bench, f"{design.name}.toml", design_text(design, bench.choices.ui).encode())


def _build(bench: Bench, kit: Kit, options: dict[str, Any]) -> "Report":
    report = api.build(kit.design, out=bench.out, force=True, progress=bench.progress, **options)
    if not report.files:
        raise PrintplayError(report.findings[0].message)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    bench.tell(
        "built",
        command=build_command(target_word(bench.choices, kit.design), options, not report.ok),
        errors=[finding.as_json(bench.choices.ui) for finding in errors],
    )
    return report


def _offer(bench: Bench, name: str, data: bytes) -> None:
    bench.tell("file", name=name, url=bench.shelf.put(data, name.rpartition(".")[2]))
