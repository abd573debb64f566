"""Checks a set of kits and, if they pass, puts their files in place."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from generator.checks.designs import inspect_design
from generator.checks.findings import Finding, Findings, errors_first
from generator.design.options import Options
from generator.engine.contract import Playability
from generator.games import game_module
from generator.press.folder import KitFolder
from generator.press.formats import FormatWriter, WriterMaker
from generator.press.job import Done, Job, missing_translations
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
    progress: Progress | None = None,
) -> Report:
    """With no `out`, only check. `progress` is told the share of the work that is done."""
    with ExitStack() as exits:
        # Taken in one order by every build, so that no two wait for each other.
        names = sorted(order.design.name for order in orders)
        folders = {name: exits.enter_context(KitFolder(out / name)) for name in names} if out else {}
        jobs = [
            Job(
                design,
                options,
                part,
                draw,
                lang,
                folders[design.name].stage if out else None,
                overlay,
                writer,
            )
            for design, parts, langs in orders
            for part, draw in parts.items()
            for lang in langs
        ]
        inspected, done = run_all(
            lambda: [inspect_design(o.design, options.ink) for o in orders], jobs, progress
        )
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
        kits = (
            replace(kit, files=_written(out / kit.name, own))
            for kit, own in zip(report.kits, by_kit, strict=True)
        )
        return replace(report, kits=tuple(kits))


def _judge(order: Order, inspected: tuple[list[Finding], Playability], results: _Results) -> KitReport:
    design, on_pages, (in_design, playability) = order.design, Findings(), inspected
    for fault, place in missing_translations(results):
        on_pages.add(fault, place)
    for _, done in results:
        on_pages.merge(done.findings)
    notes = getattr(game_module("kits", design.game), "notes", lambda _: ())(design)
    findings = errors_first([*in_design, *on_pages.listed()])
    return KitReport(design.name, design.game, findings, playability, notes=tuple(notes))


def _written(folder: Path, results: _Results) -> tuple[Written, ...]:
    return tuple(
        Written(
            folder / entry["path"], entry["part"], entry["lang"], entry["format"], entry["pages"], done.flip
        )
        for _, done in results
        for _, entry in done.files
    )
