"""How what the page does is typed in a terminal."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path


def command(words: Sequence[str], options: Mapping[str, object]) -> str:
    """As this system's shell needs it typed. An option that is `True` is a flag."""
    typed = ["printplay", *map(_not_an_option, words)]
    for name, value in options.items():
        if value:
            typed += ["--" + name.replace("_", "-"), *([] if value is True else [str(value)])]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(typed)


def replay_command(record: str, target: str) -> str:
    return command(["replay", record], {"design": Path(target).suffix and _not_an_option(target)})


def _not_an_option(path: str) -> str:
    return os.path.join(os.curdir, path) if path.startswith("-") else path
