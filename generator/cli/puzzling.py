"""The command that composes puzzles."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli.console import Console
from generator.cli.designing import WordsOf
from generator.cli.options import Force, Json, Out, Strict, layout_options
from generator.design.options import read_options
from generator.games.targets import load_design
from generator.messages import Message


@layout_options()
def puzzle(
    context: typer.Context,
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles.")] = 12,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same puzzles.")] = 1,
    rounds: Annotated[
        int | None, typer.Option(metavar="2|3", help="Win in two, or in three. Default: half of each.")
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(metavar="easy|medium|expert", help="Set them on a board invented at this level."),
    ] = None,
    code: Annotated[
        str | None, typer.Option("--code", metavar="CODE", help="Set them on the board with this code.")
    ] = None,
    design: WordsOf = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    as_json: Json = False,
    *,
    chosen: dict[str, Any],
) -> int:
    """Make Shields puzzles that have exactly one answer."""
    from generator.cli.summary import show_build
    from generator.press.puzzles import Wanted, print_puzzles

    console: Console = context.obj
    options, wanted = read_options(**chosen), Wanted(count, seed, rounds, level, code)
    words = load_design(design, encoding=options.encoding) if design else None
    with console.progress("puzzles.composing") as progress:
        report, data = print_puzzles(wanted, options, out, strict, force, progress, words)
    if console.json:
        console.emit(report.as_json(console.lang) | {"puzzles": data and str(data)})
        return int(not report.ok)
    if data:
        console.say(Message("cli.wrote", path=data))
    return show_build(console, report, chosen)
