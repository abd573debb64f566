"""Work on a second core gives what it would have given on the first."""

import subprocess
import sys

import pytest

from tests.readers import contents

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

# A test runner has threads, and a process with threads does not fork. So each case is a process.
MEANWHILE = """
import os
from generator import workers
workers.cores = lambda: 2
home = os.getpid()
def task():
    {body}
with workers.meanwhile(task) as wait:
    print(wait())
"""


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return os.getpid() == home", "False"),
        ("return 'again' if os.getpid() == home else os._exit(1)", "again"),
        ("raise KeyError('as it is')", "KeyError: 'as it is'"),
    ],
)
def test_a_task_runs_elsewhere_and_is_done_again_if_it_fails_there(body, said):
    done = subprocess.run([sys.executable, "-c", MEANWHILE.format(body=body)], capture_output=True, text=True)
    assert (done.stdout + done.stderr).splitlines()[-1] == said


def test_one_core_and_two_write_the_same_bytes(tmp_path):
    for cores in (1, 2):
        code = (
            f"import generator.workers; generator.workers.cores = lambda: {cores}\n"
            f"generator.build('shields', 'cities', part='sheet,aid,score', out='{cores}')"
        )
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != {}


def test_giving_up_does_not_wait_for_a_task_under_way():
    code = (
        "import threading; from generator import workers; workers.cores = lambda: 2\n"
        "def give_up(): raise KeyboardInterrupt\n"
        "list(workers.shared_out([threading.Event().wait] * 40, waiting=give_up))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.stderr.count("Traceback") == 1 and done.stderr.endswith("KeyboardInterrupt\n")


def test_a_long_part_on_another_core_still_reports_its_progress():
    code = (
        "import generator.workers as workers, generator; workers.cores = lambda: 2\n"
        "workers._GLANCE_SECONDS = 0.001\n"
        "generator.checks('cities', part='cards', progress=print)"
    )
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    shares = list(map(float, said.split()))
    assert shares == sorted(shares) and shares[-1] == 1 and len(set(shares)) > 3
