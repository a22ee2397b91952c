"""Open a notebook in JupyterLab."""

import os
import shlex
import subprocess
import sys
from pathlib import Path, PurePath
from urllib.parse import quote

LABELLED_TABS = (
    "--LabApp.custom_css=True",
    f"--ServerApp.tornado_settings=static_custom_path={Path(__file__).with_name('_lab_style')}",
)


def open_jupyterlab(folder: Path, notebook: str | PurePath) -> int:
    """Serve `folder` on loopback, with Jupyter's token, until the user stops it."""
    command = [
        *(sys.executable, "-P", "-m", "jupyterlab"),
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(PurePath(notebook).as_posix())}",
        *LABELLED_TABS,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in most containers
    # With this Python's programs first, `!course check` works in a notebook and in a terminal.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    if os.name != "nt":  # Jupyter may otherwise pick a login shell, which sets PATH afresh
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        command.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    print("Starting JupyterLab. Keep this window open; Ctrl-C twice stops it.", flush=True)
    # Terminals open in `cwd`. Outside the student's copy, they would check the blank exercises.
    with subprocess.Popen(command, cwd=folder, env={**os.environ, "PATH": path}) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and asks before it shuts down
