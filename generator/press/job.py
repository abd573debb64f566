"""One part in one language: drawn, checked and written in a single pass over its pages."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from generator.checks.findings import Fault, Findings, Place
from generator.checks.overlay import with_overlay
from generator.checks.pages import PageInspector
from generator.components.edition import Edition
from generator.components.parts import Part, Sheets
from generator.design.model import Design
from generator.design.options import Options
from generator.errors import BadBoard, DoesNotFit
from generator.press.documents import document_of, offset_room
from generator.press.folder import Staged, writing_to
from generator.press.formats import FormatWriter, Label, WriterMaker
from generator.press.notes import idle_options
from generator.press.translations import Used, languages_used
from generator.press.wording import omitted_messages, traced_source
from generator.scene.pages import Document, Page

#: Is shown each page as it is made.
OnPage = Callable[[Document, Page], None]


class Job(NamedTuple):
    design: Design
    options: Options
    part: str
    draw: Callable[[Edition[Design]], Part]
    lang: str
    #: Where files are staged. `None` only checks.
    stage: Path | None
    overlay: bool = False
    writer: WriterMaker = FormatWriter
    on_page: OnPage | None = None


@dataclass
class Done:
    findings: Findings = field(default_factory=Findings)
    files: list[Staged] = field(default_factory=list)
    #: What the part asked of each language.
    languages: dict[str, Used] = field(default_factory=dict)
    #: The edge to turn on, if the part is printed on both sides.
    flip: str | None = None
    #: The language and key of each message that the part asked for, and whether it is printed.
    printed: dict[tuple[str, str], bool] = field(default_factory=dict)
    #: Those of `PART_OPTIONS` that do nothing to this part.
    idle: frozenset[str] = frozenset()


def run_job(job: Job, progress: Callable[[float], None]) -> Done:
    """`progress` is told the share of the job that is done."""
    edition, done = Edition(job.design, job.options, job.lang), Done()
    try:
        with writing_to(job.stage.parent if job.stage else Path()):
            part = job.draw(edition)
            if isinstance(part, Sheets) and part.two_sided and (room := offset_room(job.options)):
                edition = Edition(
                    job.design, replace(job.options, margin=job.options.margin + room), job.lang
                )
                part = job.draw(edition)
            _print(job, edition, part, done, progress)
    except DoesNotFit as error:
        done.findings.add(Fault("does-not-fit", str(error), error.message), Place(job.part, job.lang))
    except BadBoard:
        pass  # The check on the design reports it, once.
    done.languages = languages_used(edition, job.draw)
    progress(1)  # A part that does not fit has no last page to say so.
    return done


def _print(
    job: Job, edition: Edition[Design], drawn: Part, done: Done, progress: Callable[[float], None]
) -> None:
    document, inspector = document_of(edition, drawn, job.part), PageInspector(job.options)
    part, options = job.part, job.options
    if job.overlay:
        part, options = f"{part}-overlay", replace(options, cmyk=False)
    writer = job.stage and job.writer(Label(job.stage, job.design.name, part, job.lang), document, options)
    traced = cache(partial(traced_source, edition))
    for number, page in enumerate(document.pages, 1):
        faults = [*inspector.inspect(page), *((fault, None) for fault in edition.faults)]
        edition.faults.clear()
        for fault, piece in faults:
            place = Place(job.part, job.lang, number, piece, fault.rect)
            done.findings.add(fault._replace(source=traced(fault.source)), place)
        if writer:
            writer.add(with_overlay(page, [fault for fault, _ in faults]) if job.overlay else page)
        if job.on_page:
            job.on_page(document, page)
        progress(number / document.page_count)
    done.printed, omitted = omitted_messages(edition, inspector.printed)
    for fault in omitted:
        done.findings.add(fault, Place(job.part, job.lang))
    done.files, done.flip = writer.close() if writer else [], document.flip
    done.idle = idle_options(drawn, document)
