"""The commands that play, referee and score games."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator import api
from generator.cli.console import Console
from generator.cli.options import File, Given, Number, NumberOrNone, Target, command_with
from generator.design.model import Design
from generator.design.options import read_options
from generator.errors import PrintplayError
from generator.messages import Message
from generator.targets import game_of, load_design, under_rules, with_engine
from generator.workers import cores

if TYPE_CHECKING:
    from generator.engine.report import BalanceReport


@command_with("rules", "jobs", "encoding")
def simulate(
    console: Console,
    given: Given,
    target: Target,
    games: Number = 1000,
    players: NumberOrNone = None,
    bot: Annotated[str, typer.Option(metavar="skilled|random")] = "skilled",
    hard: Annotated[bool, typer.Option("--hard")] = False,
    direction_card: Annotated[bool, typer.Option("--direction-card")] = False,
    seed: Number = 0,
    plot: File = None,
    engine: File = None,
    even: NumberOrNone = None,
) -> int:
    options = read_options(**given)
    design = with_engine(under_rules(_load(console, target, options.encoding), options.rules), engine)
    _check_ending(plot)
    with console.progress("cli.playing") as progress:
        report = api.simulate(
            design,
            games=games,
            players=players,
            bot=bot,
            hard=hard,
            direction_card=direction_card,
            seed=seed,
            jobs=options.jobs or cores(),
            even=even,
            progress=progress,
        )
    written = []
    if plot:
        from generator.components.charts import report_face
        from generator.press.image_file import write_faces

        heat = game_of(design).draw_heat
        written = write_faces(plot, design, console.lang, lambda e: [report_face(e, report, heat)])
    if console.json:
        console.emit(report.as_json())
    else:
        _show_balance(console, report)
        _show_written(console, written)
    return 0


@command_with("encoding")
def replay(
    console: Console,
    given: Given,
    record: Annotated[Path, typer.Argument(metavar="RECORD.json")],
    design: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    draw: File = None,
    engine: File = None,
) -> int:
    from generator.referee import referee

    _check_ending(draw)
    encoding = given["encoding"]
    if engine and not design:
        raise PrintplayError("own_rules.needs_engine")
    own = with_engine(_load(console, design, encoding), engine) if design else None
    played_on, result = referee(record, own, encoding)
    written = []
    if draw:
        from generator.press.image_file import write_faces

        if not (faces_of := game_of(played_on).draw_replay):
            raise PrintplayError("press.cannot_draw", game=played_on.game)
        written = write_faces(draw, played_on, console.lang, lambda e: faces_of(e, result))
    if console.json:
        console.emit(result.as_json(console.lang))
    else:
        console.say(
            Message("cli.legal" if result.legal else "cli.illegal", why=result.reason or result.summary)
        )
        _show_written(console, written)
    return int(not result.legal)


@command_with("rules", "encoding")
def score(
    console: Console,
    given: Given,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    cards: Annotated[list[str] | None, typer.Argument(metavar="CARD...")] = None,
) -> int:
    from generator import referee
    from generator.engine.contract import IllegalMove

    design = under_rules(_load(console, game, given["encoding"]), given["rules"])
    try:
        result = referee.score(design, cards or [])
    except IllegalMove as error:
        console.fail(error.message)
        return 1
    if console.json:
        console.emit({"score": result.total})
    else:
        for step in result.working:
            console.say(step)
    return 0


def _load(console: Console, target: str, encoding: str | None) -> Design:
    """These commands make no report of findings, but may draw a design's words."""
    design = load_design(target, encoding=encoding)
    for finding in design.findings:
        if finding.code == "ambiguous-input":
            note = Message("design.at", place=finding.where, problem=finding.message)
            print(note.render(console.lang), file=sys.stderr)
    return design


def _check_ending(picture: Path | None) -> None:
    """Refuses a picture's name before the work, not after it."""
    if picture:
        from generator.press.image_file import picture_format

        picture_format(picture)


def _show_written(console: Console, paths: list[Path]) -> None:
    for path in paths:
        console.say(Message("cli.wrote", path=path))


def _show_balance(console: Console, report: "BalanceReport") -> None:
    console.say(report.title)
    width = max(len(row.label.render(console.lang)) for section in report.sections for row in section.rows)
    for section in report.sections:
        console.say()
        console.say(section.title)
        for row in section.rows:
            value, interval = (part.render(console.lang) for part in row.figures())
            console.say(f"{row.label.render(console.lang):{width}}  {value:>7}  {interval}".rstrip(), 2)
    console.say()
    console.say(Message("cli.intervals"))
    if report.even:
        console.say()
        if not report.is_even:
            console.say(Message("engine.not_even"))
        console.say(Message("engine.even_line"))
        console.say(f"seeds = {report.even_seeds}", 2)
