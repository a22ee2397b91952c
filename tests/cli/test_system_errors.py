"""What the system refuses is reported with its true cause, and leaves no half of a file."""

import errno
import os
import subprocess
import sys
import threading

import pytest

from course_lib.cli import main
from course_lib.publish.executing import _kernel
from course_lib.support.errors import explained

TALKATIVE = """
import pathlib, sys
from course_lib.cli import _report, main

def run(args):
    sys.stdin.read()
    for stream in (sys.stdout, sys.stderr):
        print("word " * int(args.file.name), file=stream)
    pathlib.Path("finished").touch()
    return 0

_report.run = run
sys.exit(main(["report", sys.argv[1]]))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run.csv").write_text("y,pred\n1,1\n0,1\n", encoding="utf-8")
    return tmp_path


def refusing(code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    return refuse


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (errno.ENOSPC, "The disk is full (r.html). Make room"),
        (errno.EDQUOT, "Your share of the disk is used up (r.html). Make room"),
        (errno.EROFS, "The disk is read-only (r.html). Work in a folder of your own"),
    ],
)
def test_a_file_that_cannot_be_saved_stays_as_it_was(folder, monkeypatch, capsys, code, said):
    assert main(["report", "run.csv", "--out", "r.html"]) == 0
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(os, "fsync", refusing(code))
    assert main(["report", "run.csv", "--positive", "0", "--out", "r.html"]) == 2
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "lacking", "right", "said"),
    [
        ("new/r.html", ".", os.W_OK, "The folder is read-only ({})"),
        ("run.csv", "run.csv", os.W_OK, "The file is read-only ({})"),
        ("run.csv", "run.csv", os.R_OK, "You may not read this ({})"),
        ("run.csv", "run.csv", 0, "Permission was denied ({}). Close any program"),
    ],
)
def test_a_denial_names_what_stood_in_the_way(folder, monkeypatch, name, lacking, right, said):
    def access(path, wanted):  # root is never denied, so the rights are pretended
        return path.exists() and not (path == folder / lacking and wanted & right)

    monkeypatch.setattr(os, "access", access)
    message = explained(PermissionError(errno.EACCES, "Permission denied", name))
    assert message.startswith(said.format(folder / lacking))


def test_a_kernel_that_had_no_room_is_not_blamed(folder, monkeypatch):
    monkeypatch.setattr(_kernel, "_command", lambda: [sys.executable, "-c", ""])
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    with (
        pytest.raises(OSError, match="No space"),
        _kernel.fresh_kernel(folder, threading.Event(), seconds=1, pictures=False),
    ):
        pass


@pytest.mark.parametrize("words", [1, 100_000])
def test_a_command_finishes_its_work_when_nobody_reads_its_output(folder, words):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", TALKATIVE, str(words)], **pipes) as process:
        for pipe in (process.stdout, process.stderr, process.stdin):
            pipe.close()
    assert process.returncode == 0 and (folder / "finished").exists()


def test_output_that_cannot_be_saved_is_an_error(folder, monkeypatch, capsys):
    with (folder / "out.txt").open("w", encoding="utf-8") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        patch.setattr(out, "reconfigure", lambda **_: None)
        patch.setattr(out, "flush", refusing(errno.ENOSPC))
        assert main(["report", "run.csv"]) == 2
    assert "The disk is full (the printed output)" in capsys.readouterr().err
