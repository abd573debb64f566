"""What a whole process costs, with all that it starts. Memory is read from Linux's /proc."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PRINTPLAY = Path(sys.executable).with_name("printplay")
_GLANCE_SECONDS = 0.01


class Command(NamedTuple):
    words: Sequence[str | Path]
    environment: Mapping[str, str] = {}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    #: 0 unless it was watched.
    peak_mb: float


def measure(command: Command, watch: bool = False, after: Callable[[Path], object] = id) -> Cost:
    """Runs it in an empty folder, which `after` is then shown. To `watch` its memory slows it a little.

    Its store of pictures is empty too, unless its environment names one.
    """
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as store:
        environment = {**os.environ, "PRINTPLAY_CACHE": store, **command.environment}
        environment.pop(
            "PYTHONDONTWRITEBYTECODE", None
        )  # An installed program is not compiled at each start.
        peak, start = 0.0, time.perf_counter()
        process = subprocess.Popen(command.words, cwd=empty, env=environment, stdout=subprocess.DEVNULL)
        while not (ended := os.wait4(process.pid, os.WNOHANG if watch else 0))[0]:
            peak = max(peak, _resident_mb(process.pid))
            time.sleep(_GLANCE_SECONDS)
        seconds, (_, status, usage) = time.perf_counter() - start, ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{command.words} failed with status {process.returncode}")
        after(Path(empty))
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak)


def _resident_mb(pid: int) -> float:
    """Pages that processes share count for each."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(_resident_mb(int(n)) for n in children.split())
    return 0
