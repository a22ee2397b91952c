"""Set the course up in .venv, then start it. This needs nothing but Python 3.11 or newer.

python run.py              open the course in JupyterLab
python run.py test ...     run the tests; further words go to pytest
python run.py COMMAND ...  run `course COMMAND ...`; for the list: python run.py help
"""

from __future__ import annotations  # so that an old Python gets as far as the message below

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "course-installed.txt"
OLDEST_PYTHON = (3, 11)
INSTRUCTOR_COMMANDS = {
    "build",
    "slides",
    "site",
    "release",
    "grade",
    "mark",
    "review",
    "gradescope",
}


def main(words: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org, and run this again with it."
        )
    if not words or words[0] == "--no-launch":
        words = ["start", str(ROOT / "my-course"), *words]
    if words[0] in ("help", "-h", "--help"):
        print(__doc__, flush=True)
        words = ["--help"]
    if words[0] == "test":
        if not (ROOT / "tests").is_dir():
            sys.exit("This copy has no tests. To check your answers: python run.py check NOTEBOOK")
        set_up({"instructor", "test"})
        in_parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return python(["-m", "pytest", *in_parallel, *words[1:]], cwd=ROOT)
    set_up({"instructor"} if words[0] in INSTRUCTOR_COMMANDS else set())
    return python(["-P", "-m", "course_lib", *words])


def set_up(extras: set[str]) -> None:
    """Make .venv and install the course with these extras, unless that is done already."""
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() and PYTHON.exists() else []
    if state in done:
        if extras <= set(done):
            return
        extras = extras | (set(done) - {state})
    print("Setting up. The first time, this needs the internet and a few minutes.", flush=True)
    has_pip = PYTHON.exists() and PYTHON.with_name(f"pip{PYTHON.suffix}").exists()
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(
            f"Could not make {VENV}. Check that you may write there. "
            "On Debian and Ubuntu, first run: sudo apt-get install python3-venv"
        )
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    options = ["--quiet", "--disable-pip-version-check", "--editable"]
    if python(["-m", "pip", "install", *options, target], cwd=ROOT):
        sys.exit(
            "The installation failed; pip's reason is above. Check your connection and run this "
            f"again. If it keeps failing, delete {VENV} first. None of your work is kept there."
        )
    STAMP.write_text(" ".join([state, *sorted(extras)]), encoding="utf-8")


def python(arguments: list[str], cwd: Path | None = None) -> int:
    """Run .venv's Python as if the environment were activated."""
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path}
    with subprocess.Popen([str(PYTHON), *arguments], cwd=cwd, env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the child got Ctrl-C too, and decides what to do about it


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
