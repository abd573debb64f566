"""The commands that make new material."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.cli import starting
from generator.cli.console import Console
from generator.cli.options import Force, Json, Out, Strict, layout_options
from generator.design.model import Design
from generator.design.options import choose, read_options
from generator.errors import PrintplayError
from generator.games import CARD_LIST, GAMES, PROJECT
from generator.games.targets import load_design
from generator.messages import Message

WordsOf = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A design whose languages, text and fonts to use.")
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="Invent Shields boards that suit this many players.")
]
_USUAL_LEVEL = "medium"
_RANDOM_SEEDS = 1_000_000


def new(
    context: typer.Context,
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help=f"{', '.join(GAMES)}, custom for your own, or cards for a list."),
    ],
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new .toml; for cards, .csv, .tsv or .xlsx.")
    ],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Invent a Shields board from this seed.")
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="easy|medium|expert", help="Invent a Shields board this hard.")
    ] = None,
    players: Players = None,
    code: Annotated[
        str | None, typer.Option("--code", metavar="CODE", help="Restore a Shields board.")
    ] = None,
    lists: starting.Lists = None,
    worksheet: starting.Worksheets = None,
    encoding: starting.Encoding = None,
    font: starting.Fonts = None,
) -> int:
    """Write a commented design, a project or a card list, to edit. Never overwrites a file."""
    from generator.design.starter import design_text
    from generator.games.custom.starter import example_project, sample_card_list
    from generator.press.folder import refuse_existing, write_file

    console: Console = context.obj
    game = choose("GAME", game, (*GAMES, PROJECT, CARD_LIST))
    invents = seed is not None or level is not None or players is not None
    if game != "shields" and (invents or code is not None):
        raise PrintplayError(Message("starter.only_shields"))
    if invents and code is not None:
        raise PrintplayError(Message("starter.code_alone"))
    if lists and game != PROJECT:
        raise PrintplayError(Message("first.only_custom"))
    if not lists and (worksheet or encoding or font):
        raise PrintplayError(Message("first.needs_from"))
    refuse_existing(file)
    said: list[Message] = []
    if game == CARD_LIST:
        data = sample_card_list(file)
    elif file.suffix.lower() != ".toml":
        raise PrintplayError(Message("starter.ending", path=file, endings=".toml"))
    elif lists:
        return starting.project_from(console, file, lists, worksheet or (), encoding, font or ())
    elif game == PROJECT:
        data, said = example_project(console.lang), starting.write_example_files(file.parent)
    else:
        design = load_design(game)
        if invents:
            design, said = _invented(console, design, seed, level or _USUAL_LEVEL, players)
        elif code is not None:
            design = _restored(design, code)
        data = design_text(design, console.lang).encode()
    write_file(file, data, overwrite=False)
    for line in (
        *said,
        Message("cli.wrote", path=file),
        Message("starter.next", path=shlex.quote(str(file))),
    ):
        console.say(line)
    return 0


def _invented(
    console: Console, design: Any, seed: int | None, level: str, players: int | None
) -> tuple[Design, list[Message]]:
    from itertools import count
    from random import randrange

    from generator.games.shields.board_code import write_code
    from generator.games.shields.engine.invent_table import invent_for

    seed = randrange(_RANDOM_SEEDS) if seed is None else seed
    steps = count(1)
    with console.progress("cli.inventing") as progress:
        # A search has no known length, so the bar closes in on its end and jumps there when done.
        made = invent_for(seed, level, players, progress and (lambda: progress(1 - 0.97 ** next(steps))))
        if progress:
            progress(1)
    facts = {
        "level": made.board.level,
        "seed": str(seed),
        "rate": round(100 * made.win_rate),
        "games": made.games,
    }
    said = [
        Message("starter.invented_for_table", players=players, rounds=round(made.rounds, 1), **facts)
        if made.rounds
        else Message("starter.invented", **facts),
        Message("starter.code", code=write_code(made.board)),
    ]
    return replace(design, board=made.board), said


def _restored(design: Any, code: str) -> Design:
    from generator.games.shields.board_code import read_code
    from generator.games.shields.design import Board

    restored: Design = replace(design, board=Board(**read_code(code)._asdict()))
    return restored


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
