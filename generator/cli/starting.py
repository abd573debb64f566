"""The command that writes a design, a project or a list to start from."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import Console
from generator.cli.options import Code, Level, NumberOrNone
from generator.design.options import choose
from generator.errors import PrintplayError
from generator.games import CARD_LIST, GAMES, PROJECT
from generator.messages import Lines, Message
from generator.read.text import check_encoding
from generator.targets import game_named, load_design


def new(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    seed: NumberOrNone = None,
    level: Level = None,
    players: NumberOrNone = None,
    code: Code = None,
    lists: Annotated[list[Path] | None, typer.Option("--from", metavar="LIST")] = None,
    worksheet: Annotated[list[str] | None, typer.Option(metavar="NAME")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    font: Annotated[list[Path] | None, typer.Option(metavar="FILE")] = None,
) -> int:
    from generator.design.starter import design_text
    from generator.press.folder import refuse_existing, write_file
    from generator.projects.starter import EXAMPLES, example_project, sample_card_list

    console: Console = context.obj
    game = choose("GAME", game, (*GAMES, *EXAMPLES, CARD_LIST))
    invents = seed is not None or level is not None or players is not None
    boards = game_named(game).boards if game in GAMES else None
    if not boards and (invents or code is not None):
        raise PrintplayError("starter.only_shields")
    if invents and code is not None:
        raise PrintplayError("starter.code_alone")
    if lists and game != PROJECT:
        raise PrintplayError("first.only_custom")
    if not lists and (worksheet or encoding or font):
        raise PrintplayError("first.needs_from")
    refuse_existing(file)
    said: Sequence[Message] = []
    to_build = shlex.quote(str(file))
    if game == CARD_LIST:
        data = sample_card_list(file)
    elif file.suffix.lower() != ".toml":
        raise PrintplayError("starter.ending", path=file, endings=".toml")
    elif lists:
        from generator.projects.scaffold.drafting import draft_project

        check_encoding(encoding)
        draft = draft_project(file, lists, console.lang, worksheet or (), encoding, font or ())
        data, said = draft.text.encode(), draft.said
        to_build += f" --lang {draft.lang}" if draft.lang else ""
    elif example := EXAMPLES.get(game):
        data, said = example_project(example, console.lang), _write_example_files(example, file.parent)
    elif boards and invents:
        with console.progress("cli.inventing") as progress:
            design, _, said = boards.invent(seed, level, players, progress)
        data = design_text(design, console.lang).encode()
    else:
        design = boards.restore(code) if boards and code is not None else load_design(game)
        data = design_text(design, console.lang).encode()
    write_file(file, data, overwrite=False)
    for line in (*said, Message("cli.wrote", path=file)):
        console.say(line)
    if lists:
        try:
            load_design(file)
        except PrintplayError as error:
            console.say(Lines([Message("first.mend"), error.message]))
            return 1
    console.say(Message("starter.next", path=to_build))
    return 0


def _write_example_files(name: str, folder: Path) -> list[Message]:
    """None is written unless all can be. One that is there already, unchanged, serves both projects."""
    from generator.press.folder import refuse_existing, write_file, writing_to
    from generator.projects.starter import example_files

    with writing_to(folder):
        files = {folder / name: data for name, data in example_files(name).items()}
        files = {
            path: data for path, data in files.items() if not path.is_file() or path.read_bytes() != data
        }
    for path in files:
        refuse_existing(path)
    for path, data in files.items():
        write_file(path, data, overwrite=False)
    return [Message(f"first.{name}_files", folder=folder / name)]
