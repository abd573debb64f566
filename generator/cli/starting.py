"""The two ways in which `new custom` starts a project: from the user's lists, or from our example."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from generator.cli.console import Console
from generator.errors import PrintplayError
from generator.games.targets import load_design
from generator.messages import Lines, Message

Lists = Annotated[
    list[Path] | None,
    typer.Option("--from", metavar="LIST", help="For custom: lay out this list's columns. Repeatable."),
]
Worksheets = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Only this sheet of a workbook. Repeatable. Default: every list."),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="How the lists are encoded. Default: found out.")
]
Fonts = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A font for letters that the bundled ones lack. Repeatable."),
]


def write_example_files(folder: Path) -> list[Message]:
    """None is written unless all can be. One that is there already, unchanged, serves both projects."""
    from generator.games.custom.starter import EXAMPLE_FOLDER, example_files
    from generator.press.folder import refuse_existing, write_file, writing_to

    with writing_to(folder):
        files = {folder / name: data for name, data in example_files().items()}
        files = {
            path: data for path, data in files.items() if not path.is_file() or path.read_bytes() != data
        }
    for path in files:
        refuse_existing(path)
    for path, data in files.items():
        write_file(path, data, overwrite=False)
    return [Message("first.example", folder=folder / EXAMPLE_FOLDER)]


def project_from(
    console: Console,
    file: Path,
    lists: Sequence[Path],
    worksheets: Sequence[str],
    encoding: str | None,
    fonts: Sequence[Path],
) -> int:
    from generator.design.decoding import check_encoding
    from generator.games.custom.first_layout.drafting import draft_project
    from generator.press.folder import write_file

    check_encoding(encoding)
    draft = draft_project(file, lists, console.lang, worksheets, encoding, fonts)
    write_file(file, draft.text.encode(), overwrite=False)
    for line in (*draft.said, Message("cli.wrote", path=file)):
        console.say(line)
    try:
        load_design(file)
    except PrintplayError as error:
        console.say(Lines([Message("first.mend"), error.message]))
        return 1
    command = shlex.quote(str(file)) + (f" --lang {draft.lang}" if draft.lang else "")
    console.say(Message("starter.next", path=command))
    return 0
