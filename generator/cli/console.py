"""What commands say, and in which language: lines, progress, and the report of a build or a validation."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import typer

from generator.design.options import Options, choose, paper_name
from generator.games import GAMES
from generator.messages import INTERFACE_LANGUAGES, Message

if TYPE_CHECKING:
    from generator.press.run import KitReport, Report


_BAR_STEPS = 200


def write(line: str) -> None:
    """A reader that has gone, such as `head`, is no failure: the command goes on, and its status stands."""
    try:
        print(line, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@dataclass
class Console:
    lang: str
    #: Whether standard output is kept for one JSON object: what a command `emit`s, and not what it `say`s.
    json: bool

    def say(self, line: Message | str = "", indent: int = 0) -> None:
        if not self.json:
            write(" " * indent + (line.render(self.lang) if isinstance(line, Message) else line))

    def emit(self, report: object) -> None:
        if self.json:
            write(json.dumps(report, ensure_ascii=False, indent=2))

    def fail(self, problem: Message) -> None:
        print(Message("cli.error").render(self.lang), problem.render(self.lang), file=sys.stderr)
        self.emit({"ok": False, "error": problem.render(self.lang)})

    @contextmanager
    def progress(self, key: str) -> Iterator[Callable[[float], None] | None]:
        """A function that takes the share done, and draws a bar. `None` unless a terminal is watching."""
        if not sys.stderr.isatty():
            yield None
            return
        with typer.progressbar(
            length=_BAR_STEPS, label=Message(key).render(self.lang), file=sys.stderr
        ) as bar:
            yield lambda share: bar.update(max(0, round(share * _BAR_STEPS) - bar.pos))


def locale_language() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            code = value.lower().replace(":", "_").replace(".", "_").partition("_")[0]
            return code if code in INTERFACE_LANGUAGES else "en"
    return "en"


def take_language(words: list[str]) -> str | None:
    """Removes `--ui LANG` from wherever it stands, so that even a usage error is in that language."""
    for index, word in enumerate(words):
        name, equals, value = word.partition("=")
        if word == "--":
            break
        if name == "--ui":
            taken = words[index : index + (1 if equals else 2)]
            del words[index : index + len(taken)]
            return choose("--ui", value if equals else "".join(taken[1:]), INTERFACE_LANGUAGES)
    return None


def show_validation(console: Console, report: Report) -> int:
    console.emit(report.as_json(console.lang))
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
    console.emit(report.as_json(console.lang))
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
