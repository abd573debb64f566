"""Checks a set of kits and, if they pass, puts their files in place."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from generator.checks.designs import inspect_design
from generator.checks.findings import Finding, Findings, errors_first
from generator.design.options import Options
from generator.engine.contract import Playability
from generator.press.folder import KitFolder
from generator.press.formats import FormatWriter, WriterMaker
from generator.press.job import Done, Job, OnPage, missing_translations
from generator.press.orders import Order
from generator.press.report import KitReport, Report, Written
from generator.press.schedule import Progress, run_all

_Results = list[tuple[Job, Done]]


def run(
    orders: Sequence[Order],
    options: Options,
    out: Path | None = None,
    *,
    strict: bool = False,
    force: bool = False,
    overlay: bool = False,
    writer: WriterMaker = FormatWriter,
    on_page: OnPage | None = None,
    progress: Progress | None = None,
) -> Report:
    """With no `out`, only check. `on_page` is for one part in one language, which stays in this process."""
    with ExitStack() as exits:
        # Taken in one order by every build, so that no two wait for each other.
        names = sorted(order.design.name for order in orders)
        folders = {name: exits.enter_context(KitFolder(out / name)) for name in names} if out else {}
        stages = {name: folder.stage for name, folder in folders.items()}
        jobs = [
            Job(design, options, part, draw, lang, stages.get(design.name), overlay, writer, on_page)
            for game, design, langs in orders
            for part, draw in game.parts.items()
            for lang in langs
        ]
        inspected, done = run_all(partial(_inspect, orders, options.ink), jobs, progress)
        results = list(zip(jobs, done, strict=True))
        by_kit = [[(job, done) for job, done in results if job.design is order.design] for order in orders]
        report = Report(tuple(map(_judge, orders, inspected, by_kit)), strict)
        if not out or not (report.ok or force or overlay):
            return report
        batches = [[file for _, done in own for file in done.files] for own in by_kit]
        ready = [(folders[kit.name], files) for kit, files in zip(report.kits, batches, strict=True) if files]
        stale = [folder.prepare(files) for folder, files in ready]
        for (folder, files), paths in zip(ready, stale, strict=True):
            folder.commit(files, paths)
        pairs = zip(report.kits, by_kit, strict=True)
        kits = (replace(kit, files=_written(out / kit.name, own)) for kit, own in pairs)
        return replace(report, kits=tuple(kits))


def _inspect(orders: Sequence[Order], ink: str, _: object) -> list[tuple[list[Finding], Playability]]:
    inspected = []
    for game, design, _ in orders:
        findings, playability = inspect_design(design, game.engine.prove if game.engine else None)
        inspected.append(
            ([*(f for check in game.checks for f in check(design, ink)), *findings], playability)
        )
    return inspected


def _judge(order: Order, inspected: tuple[list[Finding], Playability], results: _Results) -> KitReport:
    (game, design, _), on_pages, (in_design, playability) = order, Findings(), inspected
    for fault, place in missing_translations(results):
        on_pages.add(fault, place)
    for _, done in results:
        on_pages.merge(done.findings)
    notes = game.notes(design) if game.notes else ()
    findings = errors_first([*in_design, *on_pages.listed()])
    return KitReport(design.name, design.game, findings, playability, bool(game.engine), notes=tuple(notes))


def _written(folder: Path, results: _Results) -> tuple[Written, ...]:
    return tuple(
        Written(
            folder / entry["path"], entry["part"], entry["lang"], entry["format"], entry["pages"], done.flip
        )
        for _, done in results
        for _, entry in done.files
    )
