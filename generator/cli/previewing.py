"""The command that shows kits in the browser."""

from contextlib import suppress
from typing import Annotated

import typer

from generator.cli.console import Console
from generator.cli.options import File, Given, Number, command_with
from generator.messages import Message

_USUAL_PORT = 8631


@command_with("encoding", "worksheet", has_json=False)
def preview(
    console: Console,
    given: Given,
    target: Annotated[str | None, typer.Argument(metavar="[TARGET]")] = None,
    port: Number = _USUAL_PORT,
    engine: File = None,
    no_open: Annotated[bool, typer.Option("--no-open")] = False,
) -> int:
    import signal
    import threading
    import webbrowser

    from generator.preview.server import preview_server

    # A server has no other way to end, so each of these is a success, even if the shell ignores it.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), preview_server(target, port, console.lang, engine, **given) as server:
        console.say(Message("preview.listening", address=server.address))
        if not no_open:
            # A browser that runs in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.serve_forever()
    return 0
