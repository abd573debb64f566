"""A build's or a validation's report, for people."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from generator.cli.console import Console
from generator.design.options import Options, paper_name
from generator.games import GAMES
from generator.messages import Message

if TYPE_CHECKING:
    from generator.press.report import KitReport, Report


def show_validation(console: Console, report: Report) -> int:
    if console.json:
        console.emit(report.as_json(console.lang))
        return int(not report.ok)
    for kit in report.kits:
        counts = Counter(finding.severity for finding in kit.findings)
        key = "cli.kit_findings" if counts else "cli.kit_clean"
        console.say(Message(key, name=kit.name, errors=counts["error"], warnings=counts["warning"]))
        _findings(console, kit)
        if kit.has_rules and kit.playability.verdict == "playable":
            console.say(Message("cli.playable", reason=kit.playability.reason), 2)
        _notes(console, kit)
        if kit.files:
            console.say(Message("cli.overlay", folder=_folder(kit)), 2)
    return int(not report.ok)


def show_build(console: Console, report: Report, options: Options, advice: Message | None = None) -> int:
    """What was found, what was written, and `advice` or else how to print it."""
    if console.json:
        console.emit(report.as_json(console.lang))
        return int(not report.ok)
    for kit in report.kits:
        if kit.files or kit.findings or kit.notes:
            console.say(f"{_folder(kit)}/" if kit.files else f"{kit.name}:")
        _findings(console, kit)
        _files(console, kit)
        _notes(console, kit)
    if report.files:
        console.say()
        for line in [advice] if advice else _how_to_print(report, options):
            console.say(line)
    if not report.ok:
        console.say(Message("cli.forced" if report.files else "cli.nothing_written"))
    return int(not report.ok)


def _folder(kit: KitReport) -> str:
    path = kit.files[0].path
    return str(path.parent if kit.files[0].format == "pdf" else path.parent.parent)


def _findings(console: Console, kit: KitReport) -> None:
    for finding in kit.findings:
        severity = Message(f"cli.severity_{finding.severity}").render(console.lang)
        console.say(f"{severity} {finding.code}: {finding.where.render(console.lang)}", 2)
        console.say(finding.advice, 4)


def _notes(console: Console, kit: KitReport) -> None:
    for note in kit.notes:
        console.say(Message("cli.note", note=note), 2)


def _files(console: Console, kit: KitReport) -> None:
    pdfs = [file for file in kit.files if file.format == "pdf"]
    width = max((len(file.path.name) for file in pdfs), default=0)
    for file in pdfs:
        key = "cli.one_page" if file.pages == 1 else "cli.pages_two_sided" if file.flip else "cli.pages"
        console.say(f"{file.path.name:{width}}  {Message(key, count=file.pages).render(console.lang)}", 2)
    for folder, count in Counter(file.path.parent.name for file in kit.files if file.format != "pdf").items():
        console.say(f"{folder + '/':{width}}  {Message('cli.files', count=count).render(console.lang)}", 2)


def _how_to_print(report: Report, options: Options) -> list[Message]:
    paper = options.press_sheet or options.paper
    lines = [Message("cli.actual_size", paper=paper_name(paper) or "{:g} × {:g} mm".format(*paper))]
    if any(file.flip for kit in report.kits for file in kit.files):
        lines.append(Message(f"cli.flip_{options.flip}"))
    if options.ink == "full" and any(kit.game in GAMES for kit in report.kits):
        lines.append(Message("cli.ink_low"))
    if options.layout in ("fold", "single"):
        lines.append(Message(f"cli.layout_{options.layout}", bleed=options.bleed))
    lines += [
        Message(f"cli.advice_{name}") for name in ("booklet", "cutter", "one_file") if getattr(options, name)
    ]
    return lines
