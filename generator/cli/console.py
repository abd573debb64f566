"""What commands say, and in which language."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import typer

from generator.design.options import choose
from generator.messages import INTERFACE_LANGUAGES, Message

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
    #: Whether standard output is kept for one JSON object.
    json: bool

    def say(self, line: Message | str = "", indent: int = 0) -> None:
        write(" " * indent + (line.render(self.lang) if isinstance(line, Message) else line))

    def emit(self, report: object) -> None:
        write(json.dumps(report, ensure_ascii=False, indent=2))

    def fail(self, problem: Message) -> None:
        print(Message("cli.error").render(self.lang), problem.render(self.lang), file=sys.stderr)
        if self.json:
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
