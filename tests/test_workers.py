"""Work on a second core gives what it would have given on the first, however its process is started."""

import subprocess
import sys

import pytest

from generator.workers import parallel_map
from tests.readers import contents

# Each case is a script with no `__main__` guard. With a second thread it spawns, as Windows and macOS do.
START = "import generator, threading; from generator import workers; workers.cores = lambda: 2\n"
THREAD = "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
starts = pytest.mark.parametrize("start", [START, START + THREAD], ids=["fork", "spawn"])


def script(folder, code):
    (folder / "script.py").write_text(code)
    return subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True, timeout=120
    )


@starts
def test_one_core_and_two_write_the_same_bytes_and_the_script_runs_once(tmp_path, start):
    build = "generator.build('shields', 'cities', part='direction,score', out='{}')\n"
    done = script(
        tmp_path, f"{start}print('began')\n{build.format(2)}workers.cores = lambda: 1\n{build.format(1)}"
    )
    assert (done.stdout, done.stderr) == ("began\n", "")
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != {}


@starts
def test_giving_up_does_not_wait_for_a_task_under_way(tmp_path, start):
    (tmp_path / "tasks.py").write_text("import time\ndef endless(send): send('begun'); time.sleep(999)")
    code = (
        "def stop(_): raise KeyboardInterrupt\nlist(workers.parallel_map([tasks.endless] * 40, None, stop))"
    )
    done = script(tmp_path, f"{start}import tasks\n{code}")
    assert done.stderr.count("Traceback") == 1 and done.stderr.endswith("KeyboardInterrupt\n")


@starts
def test_a_lost_worker_is_an_error_with_advice_that_can_be_followed(run, tmp_path, start):
    (tmp_path / "tasks.py").write_text("import os\ndef fatal(send): os._exit(1)")
    done = script(tmp_path, f"{start}import tasks\nlist(workers.parallel_map([tasks.fatal] * 2))")
    assert done.stderr.splitlines()[-1].startswith("generator.errors.PrintplayError")
    assert "--jobs 1" in done.stderr and "--jobs" in run("build", "--help")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back")
def test_ctrl_c_while_a_spawned_worker_starts_is_left_to_its_parent(tmp_path):
    # A worker imports this as it starts, long before it can ignore anything.
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\nif '--multiprocessing-fork' in sys.argv: signal.raise_signal(signal.SIGINT)"
    )
    code = "import os; os.environ['PYTHONPATH'] = os.getcwd()\nprint(*workers.parallel_map([callable] * 2))"
    done = script(tmp_path, START + THREAD + code)
    assert (done.stdout, done.stderr) == ("True True\n", "")


def test_a_forked_worker_can_share_out_work_of_its_own(tmp_path):
    outer = "def outer(send): return workers.can_fork(), *workers.parallel_map([callable] * 2)"
    (tmp_path / "tasks.py").write_text(f"from generator import workers\n{outer}")
    done = script(tmp_path, f"{START}import tasks\nprint(*workers.parallel_map([tasks.outer, callable]))")
    assert (done.stdout, done.stderr) == (f"({sys.platform == 'linux'}, True, True) True\n", "")


def test_a_worker_that_is_killed_in_the_middle_of_a_message_is_not_waited_for(tmp_path):
    # The parent is busy with the first message, so the pipe fills and the second stays half sent.
    task = "def long(send): send(0); threading.Timer(0.1, os._exit, [1]).start(); send(bytes(10**7))"
    (tmp_path / "tasks.py").write_text(f"import os, threading\n{task}\ndef idle(send): pass")
    code = "list(workers.parallel_map([tasks.long, tasks.idle], on_progress=lambda _: time.sleep(0.3)))"
    done = script(tmp_path, f"{START}import tasks, time\n{code}")
    assert "--jobs 1" in done.stderr.splitlines()[-1]


@starts
def test_a_long_part_on_another_core_still_reports_its_progress(tmp_path, start):
    (tmp_path / "deck.csv").write_text("title,count\nWolf,40")
    said = script(tmp_path, start + "generator.validate('deck.csv', part='cards', progress=print)").stdout
    shares = list(map(float, said.split()))
    assert shares == sorted(shares) and shares[-1] == 1 and len(set(shares)) > 3


def test_a_pool_is_never_larger_than_windows_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr("generator.workers.cores", lambda: 128)
    monkeypatch.setattr("generator.workers._pool", lambda size, apart: sizes.append(size))
    assert list(parallel_map([lambda _: 1] * 120)) == [1] * 120
    assert sizes == [61]


@pytest.mark.skipif(sys.platform != "linux", reason="Only forked workers share their function's state.")
def test_a_worker_gets_rising_numbers_even_if_the_other_is_slow_to_start(tmp_path):
    code = """import multiprocessing, time
begin, seen = workers._start_worker, []
def late(*given):
    time.sleep(0.5 * multiprocessing.current_process().name.endswith("2"))
    begin(*given)
workers._start_worker = late
print(list(workers.parallel_range(lambda number: seen.append(number) or seen[:], 4, 2)))"""
    assert script(tmp_path, START + code).stdout == "[[0], [1], [0, 2], [1, 3]]\n"
