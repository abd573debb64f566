"""Checks a set of kits and, if they pass, puts their files in place."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from generator.design.options import FORMATS, WHOLE_KIT, Options, choose
from generator.engine.contract import Playability
from generator.errors import BadBoard, PrintplayError
from generator.findings import Finding, Findings, errors_first
from generator.geometry.registration import EDGE
from generator.messages import Message, first_few
from generator.press.changes import (
    OnPaper,
    Record,
    as_json,
    on_other_options,
    on_paper_of,
    read_on_paper,
    shaping_options,
    with_replacements,
)
from generator.press.fingerprints import digest
from generator.press.folder import KitFolder, Staged, commit_all
from generator.press.formats import FormatWriter, WriterMaker
from generator.press.job import Done, cores_a_deck, run_all
from generator.press.notes import on_options, on_unprinted
from generator.press.one_file import PART as KIT
from generator.press.one_file import one_files
from generator.press.orders import Order
from generator.press.plan import CHANGED, OVERLAY, Job, OnPage
from generator.press.report import NO_RULES, KitReport, Report, Written
from generator.press.translations import translation_findings
from generator.scene.profile import profile_of
from generator.workers import Progress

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
    finish: Callable[[list[Staged]], list[Staged]] = list,
    on_page: OnPage | None = None,
    progress: Progress | None = None,
) -> Report:
    """With no `out`, only check. `on_page` is for one part in one language, which stays in this process.

    `finish` takes all of a kit's staged files, and gives those to keep.
    """
    _refuse_misfits(orders, options)
    earlier = read_on_paper(options.changed_since) if options.changed_since else {}
    with ExitStack() as exits:
        # Taken in one order by every build, so that no two wait for each other.
        names = sorted(order.design.name for order in orders)
        inputs = {file for order in orders for file in order.design.files()}
        folders = {name: exits.enter_context(KitFolder(out / name, inputs)) for name in names} if out else {}
        jobs, cores = [], cores_a_deck(orders, options.jobs)
        for game, design, langs, _ in orders:
            folder = folders.get(design.name)
            stage = folder.stage if folder else None
            for (part, draw), lang in product(game.parts.items(), langs):
                job = Job(design, options, part, draw, lang, stage, overlay, writer, on_page, cores=cores)
                on_paper = earlier.get((part, lang), Record()).prints
                jobs.append(job._replace(earlier=on_paper, is_beside_whole=_has_whole(folder, part)))
        inspected, done = run_all(partial(_inspect, orders, options.ink), jobs, progress, options.jobs)
        results = list(zip(jobs, done, strict=True))
        by_kit = [[(job, done) for job, done in results if job.design is order.design] for order in orders]
        for order, own in zip(orders, by_kit, strict=True) if options.one_file else ():
            own += list(one_files(own, _has_whole(folders.get(order.design.name), KIT)))
        report = Report(tuple(map(partial(_judge, options, earlier), orders, inspected, by_kit)), strict)
        if not out or not (report.ok or force or overlay):
            return report
        kits = [
            _prepared(folders[kit.name], order, kit, own, earlier, finish)
            for order, kit, own in zip(orders, report.kits, by_kit, strict=True)
        ]
        commit_all([folders[kit.name] for kit in kits if kit.files or options.changed_since])
        return replace(report, kits=tuple(kits))


def _refuse_misfits(orders: Sequence[Order], options: Options) -> None:
    """Options that cannot serve these orders are refused before anything is drawn."""
    if options.changed_since and len(orders) > 1:
        raise PrintplayError("press.changes_of_one_kit")
    if options.cutter == "silhouette" and options.margin > EDGE:
        raise PrintplayError("options.cutter_margin", inset=EDGE)
    parts = dict.fromkeys(part for order in orders for part in (*order.game.parts, *order.left_out))
    for part, _ in options.copies:
        choose("--copies", part or WHOLE_KIT, [WHOLE_KIT, *parts])
    profile_of(options)


def _has_whole(folder: KitFolder | None, part: str) -> bool:
    entries = folder.earlier.values() if folder else ()
    return any(entry["part"] == part and not entry.get("excerpt") for entry in entries)


def _prepared(
    folder: KitFolder,
    order: Order,
    kit: KitReport,
    results: _Results,
    earlier: OnPaper,
    finish: Callable[[list[Staged]], list[Staged]],
) -> KitReport:
    """The kit's report with its files, which are then ready to take their places."""
    first = results[0][0]
    files = finish(
        [
            Staged(source, entry | {"excerpt": True} if done.is_excerpt else entry)
            for _, done in results
            for source, entry in done.files
        ]
    )
    if first.options.cutter:
        from generator.press.cut_files import shared_by_languages

        files = shared_by_languages(files)
    on_paper, options = as_json(_on_paper(folder, order, results, earlier)), first.options
    of_parts = {file.source for job, done in results if job.part in order.game.parts for file in done.files}
    change = digest(f"{as_json(earlier)} {on_paper}") if options.changed_since else ""
    for source, entry in files:
        # The shop's file and the table gather the parts.
        gathered = None if source in of_parts else order.left_out
        chosen = entry.get("excerpt") or gathered is not None
        selection = (sorted(options.only), options.layout == "backs") if chosen else None
        entry["order"] = digest(f"{order.design.made_from} {entry['lang']} {gathered} {selection} {change}")
    # What was changed last time must not be taken for a part of this reprint.
    reprints, suffix = results if options.changed_since else (), CHANGED + OVERLAY * first.overlay
    reprinted = {(part + suffix, job.lang) for job, _ in reprints for part in (job.part, KIT)}
    if files or reprinted:
        folder.prepare(files, on_paper, reprinted)
    flips = {file.source: done.flip for _, done in results for file in done.files}
    written = (
        Written(folder.path / e["path"], e["part"], e["lang"], e["format"], e["pages"], flips.get(source))
        for source, e in files
    )
    outdated = sorted({path.name if path.suffix == ".pdf" else "cut/" for path in folder.outdated(KIT)})
    notes = []
    if folder.set_aside:
        names = sorted({path.partition("/")[0] + "/" * ("/" in path) for path in folder.set_aside})
        notes.append(Message("press.set_aside", paths=first_few(names), folder=folder.aside))
    if outdated and not (reprints or first.overlay):
        notes.append(Message("press.outdated", paths=outdated))
    return replace(kit, files=tuple(written), notes=(*kit.notes, *notes))


def _records(order: Order, results: _Results) -> OnPaper:
    decks = order.game.decks_of(order.design)
    return {
        (job.part, job.lang): Record(done.prints, shaping_options(job.options, job.part in decks))
        for job, done in results
    }


def _on_paper(folder: KitFolder, order: Order, results: _Results, earlier: OnPaper) -> OnPaper:
    """What the folder's manifest will record. A reprint hands on the parts that it did not look at."""
    on_paper, records = dict(on_paper_of(folder.manifest)), _records(order, results)
    if results[0][0].overlay:
        return on_paper
    on_paper |= earlier
    pdfs = {(entry["part"], entry["lang"]) for entry in folder.earlier.values() if entry["format"] == "pdf"}
    for job, done in results:
        key, formats = (job.part, job.lang), {file.entry["format"] for file in done.files}
        # Exports are not what goes on paper, nor are pictures that are made beside an earlier PDF.
        is_printed = "pdf" in formats or (formats & set(FORMATS) and key not in pdfs)
        if done.prints is None or not (is_printed or job.options.changed_since):
            continue
        if job.options.changed_since or not (done.is_excerpt and job.is_beside_whole):
            on_paper[key] = records[key]
        elif (whole := on_paper.get(key)) and whole.prints:
            on_paper[key] = whole._replace(prints=with_replacements(whole.prints, done.prints))
    return on_paper


def _inspect(orders: Sequence[Order], ink: str, _: object) -> list[tuple[list[Finding], Playability]]:
    return [_inspected(order, ink) for order in orders]


def _inspected(order: Order, ink: str) -> tuple[list[Finding], Playability]:
    """What the game's checks and the design's readers found, and the verdict of its engine, if it has one."""
    game, design, *_ = order
    findings = [*(finding for check in game.checks for finding in check(design, ink)), *design.findings]
    try:
        playability = game.engine.prove(design) if game.engine else NO_RULES
    except BadBoard as error:
        findings.append(Finding("bad-board", error.message, Message("findings.in_design", key="board")))
        return findings, Playability("undecided", Message("findings.not_judged"))
    if game.engine and playability.verdict != "playable":
        findings.append(Finding(playability.verdict, playability.reason, Message("findings.playability")))
    return findings, playability


def _judge(
    options: Options,
    earlier: OnPaper,
    order: Order,
    inspected: tuple[list[Finding], Playability],
    results: _Results,
) -> KitReport:
    (game, design, langs, _), on_pages, (in_design, playability) = order, Findings(), inspected
    for _, done in results:
        on_pages.extend(done.findings)
    of_languages = translation_findings(
        design, [(job.part, job.lang, done.languages) for job, done in results]
    )
    found = [*in_design, *of_languages, *on_pages]
    findings = errors_first(finding for finding in found if not finding.is_note)
    is_whole = not (options.part or options.only or options.changed_since)
    notes = (
        *(game.notes(design) if game.notes else ()),
        *(Message("findings.note", where=f.where, message=f.advice) for f in found if f.is_note),
        *on_other_options(earlier, _records(order, results)),
        *on_unprinted(design, langs, [done.printed for _, done in results], is_whole),
        *on_options(
            options,
            {job.part: done.idle for job, done in results if job.part in game.parts},
            bool(game.presets),
        ),
    )
    shares = {code: share for f in of_languages if f.is_note for code, share in f.details.items()}
    return KitReport(design.name, design.game, findings, playability, bool(game.engine), (), notes, shares)
