"""Prints one of a game's books: of invented boards, or of puzzles."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from generator.checks.fingerprints import digest
from generator.design.model import Design
from generator.design.options import Options, choose
from generator.errors import PrintplayError
from generator.games.game import BookRequest
from generator.press.folder import Staged, write_file
from generator.press.orders import Order, languages_for
from generator.press.run import Report, run
from generator.targets import game_named, game_with_boards, load_design, under_rules
from generator.workers import Progress, step_of


def print_book(
    name: str,
    request: BookRequest,
    options: Options,
    out: Path,
    strict: bool = False,
    force: bool = False,
    progress: Progress | None = None,
    design: Design | None = None,
) -> tuple[Report, Path | None]:
    """The report, and the book's JSON file, if it has one and its pages were written."""
    design = under_rules(design or load_design(game_with_boards()), options.rules)
    game = game_named(design.game)
    if name not in game.books:
        raise PrintplayError("languages.not_shields", file=design.name)
    book = game.books[name]
    if options.only:
        raise PrintplayError("press.only_needs_cards")
    chosen = [choose("--part", part, list(book.samples)) for part in options.part]
    langs = languages_for(design, options)
    design, parts, data = book.compose(design, request, options.jobs, step_of(progress, 0, book.composing))
    wanted = {part: draw for part, draw in parts.items() if part in chosen or not chosen}
    design = replace(design, name=name, made_from=(*design.made_from, request))
    order = Order(replace(game, parts=wanted), design, langs)
    printing = step_of(progress, book.composing, 1)
    finish = partial(_in_series, digest(repr(request)))
    report = run([order], options, out, strict=strict, force=force, finish=finish, progress=printing)
    if data is None or not report.files:
        return report, None
    path = out / name / f"{name}.json"
    if (aside := report.kits[0].aside) and path.is_file():
        write_file(aside / path.name, path.read_bytes(), False)
    write_file(path, (json.dumps(data) + "\n").encode(), partial(_is_like, data))
    return report, path


def _in_series(series: str, files: list[Staged]) -> list[Staged]:
    return [Staged(source, entry | {"series": series}) for source, entry in files]


def _is_like(data: Any, old: bytes) -> bool:
    """Whether an earlier book wrote this file: it has the same keys, and nobody has laid it out since."""
    with suppress(ValueError, TypeError, RecursionError):
        return list(earlier := json.loads(old)) == list(data) and old.decode() == json.dumps(earlier) + "\n"
    return False
