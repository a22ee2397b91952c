"""What student code may read: Python, its libraries, and little else."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime", "/etc/mime.types"),
    *("/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
    *("/sys/devices/system/cpu", "/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu"),
)


def import_path() -> list[str]:
    """`sys.path` without the working folder or an editable install's checkout."""
    homes = [Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix, "DLLs").resolve()]

    def holds_libraries(folder: Path) -> bool:
        return (
            any(folder.is_relative_to(home) for home in homes)
            or not {"site-packages", "dist-packages"}.isdisjoint(folder.parts)
            or (any(folder.glob("*.dist-info")) and not (folder / "solutions").exists())
        )

    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return [str(folder) for folder in folders if folder.is_dir() and holds_libraries(folder)]


def readable(private: Sequence[Path]) -> tuple[list[str], list[str]]:
    """The paths to allow, none of which holds anything `private`; and folders only to list."""
    shared_libraries = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    shared_libraries += filter(Path.is_absolute, map(Path, _library_path()))
    wanted = {
        p.resolve() for p in (*map(Path, (*_SYSTEM, *import_path())), *shared_libraries, PACKAGE)
    }
    present = sorted(path for path in wanted if path.exists())
    split = [path for path in present if path not in private and _holds_any(path, private)]
    return [str(path) for path in _around(present, private)], [str(path) for path in split]


def _library_path() -> list[str]:
    return os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)


def _around(paths: Iterable[Path], private: Sequence[Path]) -> Iterator[Path]:
    """Landlock cannot deny part of a folder, so allow the other parts one by one."""
    for path in paths:
        if not _holds_any(path, private):
            yield path
        elif path not in private:
            yield from _around((p for p in path.iterdir() if not p.is_symlink()), private)


def _holds_any(folder: Path, paths: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)
