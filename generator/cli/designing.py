"""The command that makes a book of boards."""

from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli.options import Force, Json, Out, Strict, layout_options
from generator.design.options import read_options
from generator.games.targets import load_design

WordsOf = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A design whose languages, text and fonts to use.")
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="Invent Shields boards that suit this many players.")
]


@layout_options()
def book(
    context: typer.Context,
    boards: Annotated[int, typer.Option(metavar="N", help="How many boards.")] = 12,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same book.")] = 1,
    level: Annotated[
        str | None,
        typer.Option(metavar="easy|medium|expert", help="Only this level. Default: a third of each."),
    ] = None,
    players: Players = None,
    design: WordsOf = None,
    out: Out = Path("output"),
    force: Force = False,
    strict: Strict = False,
    as_json: Json = False,
    *,
    chosen: dict[str, Any],
) -> int:
    """Make a booklet of invented Shields boards, for solo play or for a table."""
    from generator.cli.summary import show_build
    from generator.press.booklet import print_book

    options = read_options(**chosen)
    words = load_design(design, encoding=options.encoding) if design else None
    with context.obj.progress("cli.inventing") as progress:
        report = print_book(boards, seed, options, out, strict, force, progress, words, level, players)
    return show_build(context.obj, report, chosen)
