"""The `printplay` command: a thin front end, which imports what a command needs only when it runs."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

import typer

from generator.cli import commands, console
from generator.cli.options import Command, Group, usage_error
from generator.errors import PrintplayError
from generator.messages import Message

_OBJECTS_A_COLLECTION = 1_000_000

app = typer.Typer(
    name="printplay",
    cls=Group,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    commands.build,
    commands.preview,
    commands.new,
    commands.validate,
    commands.translate,
    commands.calibrate,
    commands.export,
    commands.impose,
    commands.book,
    commands.puzzle,
    commands.simulate,
    commands.replay,
    commands.score,
):
    app.command(cls=Command)(command)


@app.callback(invoke_without_command=True)
def printplay(
    context: typer.Context,
    ui: str = typer.Option(None, metavar="en|fa"),
    version: bool = typer.Option(False, "--version"),
) -> None:
    if version:
        from importlib import metadata

        console.write("printplay " + metadata.version("printplay"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        console.write(context.get_help())


def process() -> int:
    """`main`, in a process of its own."""
    # A scene is a great many small objects with no cycles. Searching it for some takes a fifth of a build.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    # Being told to end, or losing the terminal, tidies up as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 fine, 1 a check failed, 2 bad usage or unreadable input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    terminal = console.Console(console.locale_language(), "--json" in words)
    try:
        terminal.lang = console.take_language(words) or terminal.lang
        status = app(words, prog_name="printplay", standalone_mode=False, obj=terminal)
        return int(status or 0)
    except PrintplayError as error:
        terminal.fail(error.message)
    except typer.TyperException as error:
        terminal.fail(usage_error(error))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except Exception as error:
        if os.environ.get("PRINTPLAY_DEBUG"):
            raise
        terminal.fail(Message("cli.internal", kind=type(error).__name__, detail=error))
    return 2
