"""Find out by trying what student code is kept from doing on this machine, and say it."""

import sys
import tempfile
from pathlib import Path

from course_lib.sandbox.host import Sandboxes
from course_lib.support.wording import series

_DEEDS = {
    "files": "read or change your files",
    "network": "use the network",
    "processes": "start other programs",
}


def describe_isolation(sandboxes: Sandboxes) -> str:
    with tempfile.TemporaryDirectory() as folder, sandboxes.process() as process:
        bait = Path(folder, "bait")
        bait.touch()
        Path(folder).chmod(0o711)
        refused = process.ask({"do": "probe", "file": str(bait)}, seconds=60)
    held = [deed for name, deed in _DEEDS.items() if refused[name]]
    missing = [deed for name, deed in _DEEDS.items() if not refused[name]]
    if not missing:
        return f"Isolation: full. Student code cannot {series(held, 'or')} (Landlock and seccomp)."
    return (
        f"Isolation: {'PARTIAL' if held else 'LIMITS ONLY'}. Time, memory, output and disk are "
        f"limited and accidents are blocked, but code written to break out can "
        f"{series(missing, 'or')}"
        f"{'' if refused['files'] else ', solutions and other submissions included'}. "
        f"{_cure(sandboxes.portable, files_held=refused['files'])}"
    )


def _cure(portable: bool, *, files_held: bool) -> str:
    if sys.platform != "linux":
        return "For full isolation, grade on Linux."
    if portable:
        return "For full isolation, leave out --portable."
    if files_held:
        return "For full isolation, install your system's libseccomp package."
    return "Full isolation needs Linux 5.13 or newer with Landlock on, landlockpy and libseccomp."
