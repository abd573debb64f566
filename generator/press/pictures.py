"""Charts and drawn games, written as one picture file.

A kit may have a module `game` with `game_faces(edition, replay)` and `heat_map(edition, heat, box)`.
"""

from collections.abc import Sequence
from functools import partial
from importlib import import_module, util
from pathlib import Path
from typing import Any

from generator.components.charts import report_face
from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.options import Options
from generator.engine.contract import Replay
from generator.engine.report import Report
from generator.errors import PrintplayError
from generator.geometry.plane import at
from generator.messages import Message
from generator.press.folder import write_file
from generator.press.formats import pdf_of, pngs_of
from generator.scene.nodes import Group
from generator.scene.pages import Document, Face, Page

_PNG_DPI = 150


def picture_format(path: Path) -> str:
    form = path.suffix.lower().lstrip(".")
    if form not in ("pdf", "svg", "png"):
        raise PrintplayError(Message("press.picture_ending", path=path))
    return form


def write_plot(path: Path, design: Design, report: Report, lang: str) -> list[Path]:
    edition, heat_map = Edition(design, Options(), lang), _offered(design, "heat_map")
    return _write(
        path, edition, [report_face(edition, report, heat_map and partial(heat_map, edition, report.heat))]
    )


def write_game(path: Path, design: Design, replay: Replay, lang: str) -> list[Path]:
    edition, game_faces = Edition(design, Options(), lang), _offered(design, "game_faces")
    if game_faces is None:
        raise PrintplayError(Message("press.cannot_draw", game=design.game))
    return _write(path, edition, game_faces(edition, replay))


def _offered(design: Design, function: str) -> Any:
    module = f"generator.games.{design.game}.parts.replay"
    return getattr(import_module(module), function, None) if util.find_spec(module) else None


def _write(path: Path, edition: Edition[Design], faces: Sequence[Face]) -> list[Path]:
    """A PDF holds every page. Images after the first are numbered."""
    margin, form, title = edition.options.margin, picture_format(path), edition.say("title")[0].text
    pages = [
        Page((face.size[0] + 2 * margin, face.size[1] + 2 * margin), [Group(face.nodes, at(margin, margin))])
        for face in faces
    ]
    if form == "svg":
        from generator.render.svg import svg_of

        files = [svg_of(page, title) for page in pages]
    else:
        pdf = pdf_of(Document(title, edition.lang, edition.rtl, len(pages), pages))
        files = [pdf] if form == "pdf" else list(pngs_of(pdf, _PNG_DPI))
    paths = [path, *(path.with_stem(f"{path.stem}-{number:02}") for number in range(2, len(files) + 1))]
    for target, data in zip(paths, files, strict=True):
        write_file(target, data)
    return paths
