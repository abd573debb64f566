"""Checks a set of kits, puts their files in place if they pass, and reports what it found and wrote."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from generator.checks.fingerprints import digest
from generator.design.options import FORMATS, WHOLE_KIT, Options, choose
from generator.engine.contract import Playability
from generator.errors import BadBoard, PrintplayError
from generator.findings import Finding, Findings, errors_first
from generator.geometry.registration import EDGE
from generator.messages import Message, first_few
from generator.press import changes
from generator.press.changes import OnPaper, Record, as_json
from generator.press.folder import KitFolder, Staged, commit_all
from generator.press.formats import FormatWriter, WriterMaker
from generator.press.job import Done, cores_a_deck, run_all
from generator.press.notes import on_options, on_unprinted, translation_findings
from generator.press.one_file import PART as KIT
from generator.press.one_file import one_files
from generator.press.orders import Order
from generator.press.plan import CHANGED, OVERLAY, Job, OnPage
from generator.resources import path_from
from generator.scene.separation import profile_of
from generator.workers import Progress

NO_RULES = Playability("undecided", Message("findings.no_rules"))


class Written(NamedTuple):
    path: Path
    part: str
    lang: str
    format: str
    pages: int
    #: The paper edge to turn on, if it is printed on both sides.
    flip: str | None = None


@dataclass(frozen=True)
class KitReport:
    name: str
    game: str
    #: Errors first.
    findings: tuple[Finding, ...]
    playability: Playability
    #: Whether its game has an engine to judge it.
    has_rules: bool
    files: tuple[Written, ...] = ()
    #: What the kit wants its user to know, such as the rules that it follows.
    notes: tuple[Message, ...] = ()
    #: For each language that is partly translated: how many messages are, of how many, and the missing keys.
    translations: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: Where earlier files were set aside, if any were.
    aside: Path | None = None


@dataclass(frozen=True)
class Report:
    kits: tuple[KitReport, ...]
    strict: bool = False

    @property
    def ok(self) -> bool:
        """Whether there is no error and, if `strict`, no warning."""
        return not any(self.strict or finding.severity == "error" for finding in self.findings)

    @property
    def findings(self) -> list[Finding]:
        return [finding for kit in self.kits for finding in kit.findings]

    @property
    def files(self) -> list[Path]:
        return [file.path for kit in self.kits for file in kit.files]

    def as_json(self, lang: str = "en") -> dict[str, Any]:
        kits = [
            {
                "name": kit.name,
                "game": kit.game,
                "findings": [finding.as_json(lang) for finding in kit.findings],
                "playability": kit.playability.as_json(lang),
                "files": [str(file.path) for file in kit.files],
                "notes": [note.render(lang) for note in kit.notes],
                "translations": dict(kit.translations),
            }
            for kit in self.kits
        ]
        return {"ok": self.ok, "kits": kits}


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
    earlier = changes.read_on_paper(options.changed_since) if options.changed_since else {}
    with ExitStack() as exits:
        # Taken in one order by every build, so that no two wait for each other.
        names = sorted(order.design.name for order in orders)
        inputs = {file for order in orders for file in order.design.files()}
        folders = {name: exits.enter_context(KitFolder(out / name, inputs)) for name in names} if out else {}
        kits = [_Kit(order, options, earlier, folders.get(order.design.name)) for order in orders]
        make_job = partial(Job, overlay=overlay, writer=writer, on_page=on_page)
        jobs = [job for kit in kits for job in kit.jobs(make_job, cores_a_deck(orders, options.jobs))]
        inspected, done = run_all(partial(_inspect, orders, options.ink), jobs, progress, options.jobs)
        for kit in kits:
            kit.take([pair for pair in zip(jobs, done, strict=True) if pair[0].design is kit.order.design])
        report = Report(tuple(kit.judged(*its) for kit, its in zip(kits, inspected, strict=True)), strict)
        if not out or not (report.ok or force or overlay):
            return report
        ready = [kit.prepared(its, finish) for kit, its in zip(kits, report.kits, strict=True)]
        commit_all([folders[kit.name] for kit in ready if kit.files or options.changed_since])
        return replace(report, kits=tuple(ready))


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


class _Kit:
    """One order, from its jobs to its report and its files."""

    def __init__(self, order: Order, options: Options, earlier: OnPaper, folder: KitFolder | None) -> None:
        self.order, self._options, self._earlier, self._folder = order, options, earlier, folder
        self._decks = order.game.decks_of(order.design)
        self._there = list(folder.earlier.values()) if folder else []

    def jobs(self, make_job: Callable[..., Job], cores: int) -> Iterator[Job]:
        (game, design, langs, _), stage = self.order, self._folder and self._folder.stage
        for (part, draw), lang in product(game.parts.items(), langs):
            job = make_job(design, self._options, part, draw, lang, stage, cores=cores)
            known = changes.record_of(self._earlier, part, lang, self._options.layout == "backs").prints
            yield job._replace(earlier=known, is_beside_whole=self._has_whole(part))

    def _has_whole(self, part: str) -> bool:
        return any(entry["part"] == part and not entry.get("excerpt") for entry in self._there)

    def take(self, results: list[tuple[Job, Done]]) -> None:
        self._of_parts = {file.source for _, done in results for file in done.files}
        self._results = [
            *results,
            *(one_files(results, self._has_whole(KIT)) if self._options.one_file else ()),
        ]
        self._records = {
            (job.part, job.lang): Record(
                done.prints,
                changes.shaping_options(job.options, job.part in self._decks),
                colours=job.design.colours_of(job.part),
            )
            for job, done in results
        }
        #: The parts that are on paper, and that the kit no longer has.
        parts = {*self.order.game.parts, *self.order.left_out}
        self._gone = changes.gone_parts(self._earlier, parts, self.order.langs)

    def judged(self, in_design: list[Finding], playability: Playability) -> KitReport:
        (game, design, langs, _), options, results = self.order, self._options, self._results
        on_pages = Findings()
        on_pages.extend(finding for _, done in results for finding in done.findings)
        on_pages.extend(changes.on_removed(self._gone))
        if options.only and self._folder:
            on_pages.extend(
                changes.on_other_colours(changes.on_paper_of(self._folder.manifest), self._records)
            )
        of_languages = translation_findings(design, [(job, done.words) for job, done in results])
        found = [*in_design, *of_languages, *on_pages]
        findings = errors_first(finding for finding in found if not finding.is_note)
        is_whole = not (options.part or options.only or options.changed_since)
        idle = {job.part: done.idle for job, done in results if job.part in game.parts}
        notes = (
            *(game.notes(design) if game.notes else ()),
            *(Message("findings.note", where=f.where, message=f.advice) for f in found if f.is_note),
            *changes.on_other_options(self._earlier, self._records),
            *on_unprinted(design, langs, [done.printed for _, done in results], is_whole),
            *on_options(options, idle, bool(game.presets)),
        )
        shares = {code: share for f in of_languages if f.is_note for code, share in f.details.items()}
        return KitReport(
            design.name, design.game, findings, playability, bool(game.engine), (), notes, shares
        )

    def prepared(self, report: KitReport, finish: Callable[[list[Staged]], list[Staged]]) -> KitReport:
        """`report` with its files, which are then ready to take their places."""
        folder, options, results = self._folder, self._options, self._results
        assert folder
        for _, done in results:
            for file in done.files if done.is_excerpt else ():
                file.entry["excerpt"] = True
        files, is_overlay = (
            finish([file for _, done in results for file in done.files]),
            results[0][0].overlay,
        )
        if options.cutter:
            from generator.press.cut_files import shared_by_languages

            files = shared_by_languages(files)
        kept = changes.on_paper_of(folder.manifest)
        on_paper = as_json(kept if is_overlay else self._on_paper(kept))
        change = digest(f"{as_json(self._earlier)} {on_paper}") if options.changed_since else ""
        inputs = self.order.design.made_from
        source = [path_from(folder.path, one.resolve()) if isinstance(one, Path) else one for one in inputs]
        for file in files:
            file.entry["order"] = digest(f"{source} {self._asked_for(file)} {change}")
        # What was changed last time must not be taken for a part of this reprint.
        reprints, suffix = results if options.changed_since else (), CHANGED + OVERLAY * is_overlay
        reprinted = {(part + suffix, job.lang) for job, _ in reprints for part in (job.part, KIT)}
        if files or reprinted:
            folder.prepare(files, on_paper, reprinted)
        flips = {file.source: done.flip for _, done in results for file in done.files}
        written = (
            Written(folder.path / e["path"], e["part"], e["lang"], e["format"], e["pages"], flips.get(source))
            for source, e in files
        )
        notes = list(report.notes)
        if folder.set_aside:
            notes.append(Message("press.set_aside", paths=_tops(folder.set_aside), folder=folder.aside))
        if (outdated := folder.outdated(KIT)) and not (reprints or is_overlay):
            notes.append(Message("press.outdated", paths=_tops(outdated)))
        aside = folder.aside if folder.set_aside else None
        return replace(report, files=tuple(written), notes=tuple(notes), aside=aside)

    def _asked_for(self, file: Staged) -> object:
        """Of one source, it is the same for two files only if the later one makes the earlier again."""
        # The shop's file and the table gather the parts.
        gathered = None if file.source in self._of_parts else self.order.left_out
        is_chosen = file.entry.get("excerpt") or gathered is not None
        selection = (sorted(self._options.only), self._options.layout == "backs") if is_chosen else None
        return file.entry["lang"], gathered, selection

    def _on_paper(self, kept: OnPaper) -> OnPaper:
        """What the folder's manifest will record. A reprint hands on the parts that it did not look at."""
        options = self._options
        on_paper = {
            key: one for key, one in changes.handed_on(self._earlier, kept).items() if key not in self._gone
        }
        pdfs = {(entry["part"], entry["lang"]) for entry in self._there if entry["format"] == "pdf"}
        for job, done in self._results:
            key, formats = (job.part, job.lang), {file.entry["format"] for file in done.files}
            # Exports are not what goes on paper, nor are pictures that are made beside an earlier PDF.
            is_printed = "pdf" in formats or (formats & set(FORMATS) and key not in pdfs)
            if done.prints is not None and (is_printed or options.changed_since):
                is_one_side = done.is_excerpt if options.layout == "backs" else job.part in self._decks
                side = options.layout if is_one_side else ""
                since = changes.record_of(self._earlier, *key, side == "backs")
                record = self._records[key]._replace(
                    since=digest(str(since)) if options.changed_since else ""
                )
                changes.put_on_paper(on_paper, key, record, side, bool(options.only) and done.is_excerpt)
        return on_paper


def _tops(paths: Iterable[str]) -> object:
    """Files of a kit's folder by their names, and those in a folder of their own by that."""
    return first_few(sorted({"".join(path.partition("/")[:2]) for path in paths}))
