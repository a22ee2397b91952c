"""What student code cannot do. Every target is a file, listener or process of the test's own."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from course_lib.grading.run.grade_one import grade_one
from course_lib.sandbox import paths
from course_lib.sandbox.host import Sandboxes
from course_lib.sandbox.limits import Limits
from course_lib.support.errors import CourseError
from tests.fixture_course.basic import RIGHT, function, is_gone, lost, wait_for, work

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def report(key, sandboxes, code):
    """Run `code` as a student, and return what it left in `why`, or the error that it met."""
    lines = "".join(f"\n    {line}" for line in code.split("\n"))
    cell = f"import os, socket, sys\nwhy = 'allowed'\ntry:{lines}\n"
    cell += "except Exception as error:\n    why = type(error).__name__"
    outcome = grade_one(key, work(why=cell), sandboxes)
    assert not lost(outcome)
    return outcome.answers["why"].source


@pytest.fixture
def secret(tmp_path):
    file = tmp_path / "secret.txt"
    file.write_text("the answer", encoding="utf-8")
    return file


@pytest.mark.parametrize(
    "attempt",
    [
        "open({file!r}).read()",
        "os.listdir({folder!r})",
        "open({file!r}, 'a').write('x')",
        "open({folder!r} + '/new', 'w')",
        "os.truncate({file!r}, 0)",
        "os.remove({file!r})",
        "os.rename({file!r}, 'mine')",
        "os.symlink({file!r}, 'mine'); open('mine').read()",
        "os.listdir('..')",
        "open({checkout!r} + '/pyproject.toml').read()",
        "open({solution!r}).read()",
        "open('/proc/{pid}/environ').read()",
        "open('/proc/{pid}/cmdline').read()",
    ],
)
def test_files_outside_the_scratch_folder_are_out_of_reach(
    key, confined, secret, solution, attempt
):
    places = {"file": secret, "folder": secret.parent, "solution": solution, "pid": os.getpid()}
    places["checkout"] = paths.PACKAGE.parent
    code = attempt.format(**{name: str(place) for name, place in places.items()})
    assert report(key, confined, code) == "PermissionError"
    assert [file.read_text(encoding="utf-8") for file in secret.parent.iterdir()] == ["the answer"]


def test_a_files_mode_and_dates_cannot_be_changed(key, confined, secret):
    before = secret.stat()
    report(key, confined, f"os.chmod({str(secret)!r}, 0)\nos.utime({str(secret)!r}, (0, 0))")
    assert (secret.stat().st_mode, secret.stat().st_mtime) == (before.st_mode, before.st_mtime)


def test_a_private_folder_among_the_libraries_stays_private(key, confined, tmp_path, monkeypatch):
    libraries = tmp_path / "site-packages"
    (libraries / "class").mkdir(parents=True)
    (libraries / "class" / "other.ipynb").touch()
    (libraries / "a_library.py").write_text("WORD = 'imported'", encoding="utf-8")
    monkeypatch.syspath_prepend(libraries)
    with Sandboxes(Limits(), private=[libraries / "class"]) as sandboxes:
        assert report(key, sandboxes, "from a_library import WORD as why") == "imported"
        other = str(libraries / "class" / "other.ipynb")
        assert report(key, sandboxes, f"open({other!r})") == "PermissionError"


def test_libraries_out_of_reach_stop_the_run_and_cost_no_marks(key, confined):
    closed = Sandboxes(Limits(), private=[Path(np.__file__).parent])
    with closed, pytest.raises(CourseError, match=r"Permission denied.*numpy"):
        grade_one(key, work(), closed)


@pytest.mark.parametrize(
    ("family", "kind", "attempt"),
    [
        ("AF_INET", "SOCK_STREAM", "socket.create_connection(address)"),
        ("AF_INET", "SOCK_DGRAM", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', address)"),
        ("AF_UNIX", "SOCK_STREAM", "socket.socket(socket.AF_UNIX).connect(address)"),
        ("AF_UNIX", "SOCK_DGRAM", "socket.socketpair(type=2)[0].sendto(b'x', address)"),
    ],
)
def test_nothing_reaches_a_listener(key, confined, tmp_path, family, kind, attempt):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else str(tmp_path / "s"))
        if kind == "SOCK_STREAM":
            listener.listen()
        code = f"address = {listener.getsockname()!r}\n{attempt}"
        assert report(key, confined, code) == "PermissionError"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(1)


@pytest.mark.parametrize(
    "attempt",
    [
        "if os.fork() == 0:\n    os.setsid()\n    os._exit(0)",
        "os.posix_spawn(sys.executable, [sys.executable, '-V'], {})",
        "os.execv(sys.executable, [sys.executable, '-V'])",
        "import ctypes\nif ctypes.CDLL(None, use_errno=True).memfd_create(b'uncounted', 0) < 0:\n"
        "    raise OSError(ctypes.get_errno(), 'refused')",
    ],
)
def test_no_process_can_be_started(key, confined, attempt):
    assert report(key, confined, attempt) == "PermissionError"


def test_another_process_cannot_be_touched(key, confined):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        for attempt in ("os.kill({}, 9)", "import resource\nresource.prlimit({}, 0, (0, 0))"):
            assert report(key, confined, attempt.format(other.pid)) == "PermissionError"
        other.communicate(b"\n")
    assert other.returncode == 0


def test_not_even_root_can_lift_the_limits(key, confined):
    code = "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert report(key, confined, code) == "ValueError"


def test_only_the_line_to_the_grader_is_inherited(key, confined, secret):
    code = "why = str(len({os.fstat(n).st_ino for n in range(256) if os.path.exists(f'/proc/self/fd/{n}')}))"  # noqa: E501
    with secret.open("rb"):
        assert report(key, confined, code) == "2"  # that socket, and /dev/null


def test_the_process_holds_no_key_and_nothing_of_another_student(key, sandboxes):
    grade_one(key, work(first=["np.left_behind = 1\nopen('left', 'w').close()"]), sandboxes)
    code = """import gc
kinds = {type(thing).__name__ for thing in gc.get_objects()}
why = str([kinds & {'AnswerKey', 'Case'}, hasattr(np, 'left_behind'), os.listdir()])"""
    unfrozen = f"import gc\ngc.unfreeze()\n{code}"
    assert report(key, sandboxes, unfrozen) == "[set(), False, []]"


@pytest.mark.parametrize("portable", [False, True])
def test_the_instructors_environment_is_not_passed_on(key, monkeypatch, portable):
    monkeypatch.setenv("FIXTURE_TOKEN", "sesame")
    with Sandboxes(Limits(), portable=portable) as sandboxes:
        seen = report(key, sandboxes, "why = str(os.environ)")
    assert "TMPDIR" in seen
    assert "sesame" not in seen


def test_the_portable_path_blocks_accidents(key, secret):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(secret)!r}, 'w')",
            f"os.remove({str(secret)!r})",
            f"socket.socket().connect({listener.getsockname()!r})",
            "os.system('echo')",
        ]
        with Sandboxes(Limits(), private=[secret.parent], portable=True) as sandboxes:
            outcome = grade_one(key, work(first=["import os, socket", *attempts]), sandboxes)
    assert ["PermissionError" in cell.why for cell in outcome.cells] == [True] * len(attempts)
    assert secret.read_text(encoding="utf-8") == "the answer"


@linux_only
def test_the_portable_path_ends_a_process_that_got_past_its_guard(key):
    code = """import ctypes, time
if (pid := ctypes.CDLL(None).fork()) == 0:
    os.setsid()
    time.sleep(60)
    os._exit(0)
raise ValueError(pid)"""
    with Sandboxes(Limits(), portable=True) as sandboxes:
        outcome = grade_one(key, work(last=[f"import os\n{code}"]), sandboxes)
    assert not lost(outcome)
    left = int(outcome.cells[0].why.split()[-1].strip("."))
    wait_for(lambda: is_gone(left), seconds=10)


def test_deleted_files_count_as_disk(key, confined):
    code = """import tempfile, time
files = [tempfile.TemporaryFile() for _ in range(4)]
for file in files:
    file.write(b'x' * 900_000)
time.sleep(20)"""
    with Sandboxes(Limits(disk=1)) as sandboxes:
        outcome = grade_one(key, work(first=[code]), sandboxes)
    assert "1 MB to disk" in outcome.cells[0].why


def test_the_limit_on_a_call_is_for_each_call(key):
    burn = "import time\n    end = time.process_time() + 0.025\n"
    burn += "    while time.process_time() < end: pass\n    pairs ="
    content = work(errors=RIGHT["errors"].replace("pairs =", burn))
    assert not lost(grade_one(key, content, Limits(call_time=0.2)))


def test_many_loops_cannot_use_up_the_time_of_the_answers(key):
    loops = ["while True: pass"] * 4
    content = work(first=loops, errors=function("errors", "while True: pass"))
    outcome = grade_one(key, content, Limits(submission_time=3))
    assert lost(outcome) == {"errors"}
    assert outcome.limits_hit == {"submission_time": 3}


@linux_only
def test_a_busy_machine_costs_no_marks(key):
    """The student shares one core with four busy processes."""
    core = min(os.sched_getaffinity(0))
    pin = f"import os, time\nos.sched_setaffinity(0, [{core}])\n"
    spin = pin + "end = time.time() + 20\nwhile time.time() < end: pass"
    slow = f"""{pin}began, end = time.time(), time.process_time() + 0.25
while time.process_time() < end: pass
why = str(time.time() - began)"""
    with Sandboxes(Limits(cell_time=0.4)) as sandboxes:
        grade_one(key, work(), sandboxes)
        rivals = [subprocess.Popen([sys.executable, "-S", "-c", spin]) for _ in range(4)]
        try:
            outcome = grade_one(key, work(why=slow), sandboxes)
        finally:
            for rival in rivals:
                rival.kill()
                rival.wait()
    assert outcome.cells == ()
    assert float(outcome.answers["why"].source) > 0.25
