"""The commands that check and write kits, ready-made cards and books."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator import api
from generator.cli.console import Console
from generator.cli.options import Code, File, Given, Level, Number, NumberOrNone, Target, command_with
from generator.cli.summary import show_build, show_validation
from generator.design.options import read_options
from generator.messages import Message
from generator.targets import load_design

Targets = Annotated[list[str] | None, typer.Argument(metavar="[TARGET]...")]
Out = Annotated[Path, typer.Option(metavar="DIR")]
Strict = Annotated[bool, typer.Option("--strict")]
Force = Annotated[bool, typer.Option("--force")]


@command_with()
def build(
    console: Console,
    given: Given,
    targets: Targets = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    engine: File = None,
) -> int:
    with console.progress("cli.building") as progress:
        report = api.build(
            *targets or (), out=out, force=force, strict=strict, engine=engine, progress=progress, **given
        )
    return show_build(console, report, read_options(**given))


@command_with()
def validate(
    console: Console,
    given: Given,
    targets: Targets = None,
    overlay: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
    strict: Strict = False,
    engine: File = None,
    # Taken so that a build's command line can be validated as it stands.
    out: Annotated[Path | None, typer.Option(hidden=True)] = None,
    force: Annotated[bool, typer.Option("--force", hidden=True)] = False,
) -> int:
    with console.progress("cli.checking") as progress:
        report = api.validate(
            *targets or (), strict=strict, overlay=overlay, engine=engine, progress=progress, **given
        )
    return show_validation(console, report)


@command_with(
    *("lang", "format", "paper", "flip", "margin", "back_offset", "dpi", "font", "encoding", "jobs"),
    *("card", "bleed"),
    has_json=False,
)
def calibrate(console: Console, given: Given, design: File = None, out: Out = Path("output")) -> int:
    from generator.press.calibrating import print_calibration

    options = read_options(**given | {"lang": given["lang"] or "en+fa", "format": given["format"] or "pdf"})
    words = load_design(design, encoding=options.encoding) if design else None
    advice = Message("cli.calibrate", edge=Message(f"cli.edge_{options.flip}"))
    return show_build(console, print_calibration(options, out, words=words), options, advice)


@command_with(
    *("lang", "part", "card", "paper", "dpi", "ink", "rules", "only", "copies"),
    *("font", "encoding", "worksheet", "picture_bleed", "jobs"),
)
def export(
    console: Console,
    given: Given,
    target: Target,
    service: Annotated[str, typer.Option("--for", metavar="tts|gamecrafter|mpc|images")],
    url: Annotated[str | None, typer.Option("--url", metavar="URL")] = None,
    dice: Annotated[str | None, typer.Option(metavar="2d6")] = None,
    out: Out = Path("output"),
    force: Force = False,
) -> int:
    from generator.press.exports import services

    options = read_options(**given)
    design = load_design(target, encoding=options.encoding, worksheet=options.worksheet)
    with console.progress("cli.building") as progress:
        report = services.export(design, service, options, out, url, force, progress, dice)
    return show_build(console, report, options, Message(f"exports.upload_{service.strip().lower()}"))


@command_with(
    *("lang", "only", "changed_since", "copies", "ink", "format", "dpi", "paper", "margin", "card"),
    *("layout", "flip", "back_offset", "bleed", "gap", "marks", "cutter", "corner"),
    *("one_file", "press_sheet", "cmyk", "icc", "pdfx", "font", "picture_bleed", "jobs"),
)
def impose(
    console: Console,
    given: Given,
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...")],
    pages: Annotated[str | None, typer.Option(metavar="2-11")] = None,
    back: Annotated[Path | None, typer.Option(metavar="FILE|FOLDER")] = None,
    backs: Annotated[str | None, typer.Option(metavar="alternate|first|last|none")] = None,
    grid: Annotated[str | None, typer.Option(metavar="COLUMNSxROWS")] = None,
    grid_margin: Annotated[str | None, typer.Option(metavar="X,Y")] = None,
    grid_gap: Annotated[str | None, typer.Option(metavar="X,Y")] = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    from generator.press.imposing import deck

    request, options = deck.read_request(sources, back, backs, grid, grid_margin, grid_gap, pages, **given)
    with console.progress("cli.building") as progress:
        report = deck.impose(request, options, out, console.lang, strict, force, progress)
    return show_build(console, report, options)


@command_with()
def book(
    console: Console,
    given: Given,
    boards: Number = 12,
    seed: Number = 1,
    level: Level = None,
    players: NumberOrNone = None,
    design: File = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    request = {"length": boards, "seed": seed, "level": level, "players": players}
    return _print_book(console, given, "book", request, design, out=out, strict=strict, force=force)


@command_with()
def puzzle(
    console: Console,
    given: Given,
    count: Number = 12,
    seed: Number = 1,
    rounds: Annotated[int | None, typer.Option(metavar="2|3")] = None,
    level: Level = None,
    code: Code = None,
    design: File = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
) -> int:
    request = {"length": count, "seed": seed, "level": level, "rounds": rounds, "code": code}
    return _print_book(console, given, "puzzles", request, design, out=out, strict=strict, force=force)


def _print_book(
    console: Console, given: Given, name: str, request: dict[str, Any], target: Path | None, **writing: Any
) -> int:
    from generator.games.game import BookRequest
    from generator.press.books import print_book

    options = read_options(**given)
    design = load_design(target, encoding=options.encoding) if target else None
    with console.progress("cli.inventing" if name == "book" else "puzzles.composing") as progress:
        report, json_file = print_book(
            name, BookRequest(**request), options, progress=progress, design=design, **writing
        )
    if console.json and name == "puzzles":
        console.emit(report.as_json(console.lang) | {name: json_file and str(json_file)})
        return int(not report.ok)
    if json_file:
        console.say(Message("cli.wrote", path=json_file))
    return show_build(console, report, options)
