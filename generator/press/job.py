"""The page loop: makes a plan's sheets on one core or many, gathers their findings, and stages files.

Jobs are dealt among the cores by `run_all`, and a long job's sheets by `run_job`.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from generator import workers
from generator.bounded import OverLimit
from generator.checks.omissions import omitted_messages, traced_source
from generator.components.parts import Stack
from generator.components.shop_page import Item, item_of
from generator.errors import BadBoard, DoesNotFit, PrintplayError
from generator.findings import Finding, Findings, Place
from generator.press.changes import Print, compared
from generator.press.folder import Staged, writing_to
from generator.press.marks import NO_ROOM
from generator.press.notes import idle_options, is_one_side
from generator.press.orders import Order
from generator.press.plan import Job, Plan
from generator.read.store import turn_to_prepare, written
from generator.text.log import Log, WordsUsed, recording
from generator.workers import Progress

T = TypeVar("T")
_Batch = list[tuple[int, Job]]
#: A core is worth starting for this many pieces: few if its process is a fork of ours, and more if not.
_PIECES_A_FORK, _PIECES_A_NEW_PROCESS = 100, 500
#: A whole page takes about as long to check and render as this many cards take in all.
_PIECES_A_PAGE = 4
#: So many pieces are drawn in search of a new picture, and each that is found is worth so many more.
_PIECES_TRIED, _PIECES_A_PICTURE = 8, 20


@dataclass
class Done:
    findings: Findings = field(default_factory=Findings)
    files: list[Staged] = field(default_factory=list)
    #: What the part asked of each language.
    words: Mapping[str, WordsUsed] = field(default_factory=dict)
    #: The edge to turn its sheets on, if they have two sides.
    flip: str | None = None
    #: What the part now has on paper, and whether that is only some of it.
    prints: list[Print] | None = None
    is_excerpt: bool = False
    #: Its row on the shop's page, for `--one-file`.
    item: Item | None = None
    #: The language and key of each message that the part asked for, and whether it is printed.
    printed: dict[tuple[str, str], bool] = field(default_factory=dict)
    #: Those of `PART_OPTIONS` that do nothing to this part.
    idle: frozenset[str] = frozenset()


def run_job(job: Job, on_progress: Callable[[float], None]) -> Done:
    """`on_progress` gets the share of the job that is done."""
    done, whole = Done(), Place(job.part, job.lang)
    try:
        with writing_to(job.stage.parent if job.stage else Path()):
            plan, log = Plan(job), Log()
            prepare_pictures(plan)
            prints = _keep_changed(plan, done.findings) if job.options.changed_since else None
            if plan.kept != []:
                log, hashes = _print(plan, done, on_progress)
                prints = prints or plan.prints(hashes)
            done.prints, done.is_excerpt = prints, bool(plan.excerpt)
            done.words = {code: log.words[code] for code in job.lang.split("+")}
    except DoesNotFit as error:
        done.findings.add(Finding("does-not-fit", error.message, cause=str(error)), whole)
        done.item = Item(job.part)
    except BadBoard:
        done.item = Item(job.part)  # The check on the design reports it, once.
    on_progress(1)  # A part that does not fit has no last page to say so.
    return done


def _print(plan: Plan, done: Done, on_progress: Callable[[float], None]) -> tuple[Log, dict[int, str]]:
    """Fills `done` in, and gives what the sheets logged and their fingerprints."""
    job, document, log, hashes = plan.job, plan.document, Log(), dict[int, str]()
    log.merge(plan.log)
    traced, reported = cache(partial(traced_source, job.design, log.words)), set[object]()
    count = len(plan.pieces if plan.kept is None else plan.kept) or _PIECES_A_PAGE * len(document.pages)
    sheets = workers.parallel_range(plan.rendered_sheet, document.sheet_count, _cores_for(job, count))
    for number, sheet in enumerate(sheets, 1):
        for page in sheet.pages:
            for writer, rendered in zip(plan.writers, page, strict=True):
                writer.add(rendered)
        log.merge(sheet.log)
        hashes.update(sheet.hashes)
        found = list(sheet.measured)
        for finding, place in sheet.reported:
            # What a face reports counts once, however many pages show it.
            key = finding.code, finding.cause, finding.source, finding.code == NO_ROOM and place.page
            if key not in reported:
                reported.add(key)
                found.append((finding, place))
        for finding, place in found:
            done.findings.add(replace(finding, source=traced(finding.source)), place)
        on_progress(number / document.sheet_count)
    if plan.kept is None:  # What a reprint leaves out is not lost.
        one_side = is_one_side(plan.part, document, job.options)
        done.printed, omitted = omitted_messages(job.design, job.lang.split("+"), log, one_side)
        for finding in omitted:
            done.findings.add(finding, Place(job.part, job.lang))
    done.files = [file for writer in plan.writers for file in writer.close()]
    done.flip, done.idle = document.flip, idle_options(plan.part, document, job.options)
    if job.options.one_file:
        done.item = item_of(plan.part, document, plan.printed[1])
    return log, hashes


def _keep_changed(plan: Plan, findings: Findings) -> list[Print]:
    """Narrows the plan to what the paper lacks, and gives all that the paper will then have."""
    job, count = plan.job, len(plan.pieces if isinstance(plan.part, Stack) else plan.part.pages)
    hashes = workers.parallel_range(_for_trial(plan).fingerprint, count, _cores_for(job, count))
    prints = plan.prints(dict(enumerate(hashes)))
    plan.kept, said = compared(job.earlier, prints)
    findings.add(Finding("changes", said, cause=str(said), is_note=True), Place(job.part, job.lang))
    return prints


def _for_trial(plan: Plan) -> Plan:
    """What many faces share is drawn once, and reports once. That must not be on a discarded face."""
    return Plan(plan.job)


def _cores_for(job: Job, pieces: int) -> int:
    """`on_page` needs the scenes, which stay in the process that drew them."""
    enough = _PIECES_A_FORK if workers.can_fork() else _PIECES_A_NEW_PROCESS
    return 1 if job.on_page else max(1, min(job.cores, pieces // enough))


def cores_a_deck(orders: Sequence[Order], most: int | None) -> int:
    """Only a deck can be long, so the cores are divided among the decks."""
    decks = sum(
        len(langs) * len(game.parts.keys() & game.decks_of(design)) for game, design, langs, _ in orders
    )
    return max(1, min(workers.cores(), most or workers.cores()) // max(1, decks))


def run_all(
    also: Callable[[workers.OnProgress], T], jobs: Sequence[Job], progress: Progress | None, cores: int | None
) -> tuple[T, list[Done]]:
    """The result of `also`, and of each job. A single job stays in this process."""
    shares = [0.0] * len(jobs)

    def on_progress(message: tuple[int, float]) -> None:
        index, share = message
        shares[index] = share
        if progress:
            progress(sum(shares) / len(jobs))

    tasks: list[Callable[[workers.OnProgress], Any]] = [
        also,
        *(partial(_work, batch) for batch in _batches(jobs)),
    ]
    first, *batches = workers.parallel_map(tasks, cores if len(jobs) > 1 else 1, on_progress)
    return first, [done for batch in batches for done in batch]


def _work(batch: _Batch, send: workers.OnProgress) -> list[Done]:
    def advance(index: int, share: float) -> None:
        send((index, share))

    return [run_job(job, partial(advance, index)) for index, job in batch]


def _batches(jobs: Sequence[Job]) -> list[_Batch]:
    """A part's languages share its art, so they stay together unless that would leave cores idle."""
    parts = [list(batch) for _, batch in groupby(enumerate(jobs), lambda j: (j[1].design.name, j[1].part))]
    return parts if len(parts) > 2 * workers.cores() else [[job] for job in enumerate(jobs)]


def prepare_pictures(plan: Plan) -> None:
    """Puts a stack's pictures in the store, on every core, where its sheets in every language then find them.

    Only drawing a face tells at what size it needs a picture. So faces are drawn and thrown away, for as long
    as that adds pictures.
    """
    cores = min(workers.cores(), plan.job.options.jobs or workers.cores(), len(plan.pieces) // 2)
    if cores < 2:
        return
    plan = _for_trial(plan)
    # Shuffled, so that the first few stand for all.
    order = random.Random(0).sample(range(len(plan.pieces)), len(plan.pieces))
    if not any(_adds_a_picture(plan, index) for index in order[:_PIECES_TRIED]):
        return
    # One job at a time has every core, or two languages would prepare the same pictures side by side.
    with turn_to_prepare():
        if any(_adds_a_picture(plan, index) for index in order[: 2 * _PIECES_TRIED]):
            list(workers.parallel_map([partial(_draw, plan, order[n::cores]) for n in range(cores)]))


def _draw(plan: Plan, indices: Sequence[int], _: workers.OnProgress) -> None:
    worth = 2 * _PIECES_TRIED
    for count, index in enumerate(indices):
        if count == worth:
            return
        worth += _PIECES_A_PICTURE * _adds_a_picture(plan, index)


def _adds_a_picture(plan: Plan, index: int) -> bool:
    piece, before = plan.pieces[index][1], written["entries"]
    try:
        with recording():
            for draw in filter(None, (piece.front, piece.back)):
                draw()
    except OverLimit:
        raise
    except PrintplayError:
        pass  # Its sheet raises it again, so that the first mistake is the one that is told.
    return written["entries"] > before
