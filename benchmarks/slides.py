"""`course slides` beside `jupyter nbconvert --execute --to slides`, on copies of the lessons.

Run: python benchmarks/slides.py [REPEATS]
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHANGED = "03_roc_curve.ipynb"


def seconds(command: list[str], scratch: Path) -> float:
    """Wall time, with a cache of its own. matplotlib keeps its list of fonts for both tools."""
    import matplotlib

    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "MPLCONFIGDIR": matplotlib.get_cachedir(),
        "XDG_CACHE_HOME": str(scratch / "cache"),
    }
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=scratch, env=environment, capture_output=True
    )
    if done.returncode:
        raise SystemExit(done.stderr.decode(errors="replace"))
    return time.perf_counter() - start


def change_code(path: Path) -> None:
    notebook = json.loads(path.read_text(encoding="utf-8"))
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    cell["source"] = "".join(cell["source"]) + "\nedited = True"
    notebook["cells"][0]["source"] = "".join(notebook["cells"][0]["source"]) + ", edited"
    path.write_text(json.dumps(notebook), encoding="utf-8")


def one_round() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for part in ("notebooks", "exercises"):  # lesson 0 shows a check from exercises/
            shutil.copytree(ROOT / part, scratch / part)
        lessons = sorted(map(str, (scratch / "notebooks").glob("*.ipynb")))
        ours = ["course_lib", "slides", *lessons, "--out", "ours"]
        peer = ["nbconvert", "--execute", "--to", "slides", "--output-dir", "peer"]
        times = {"peer": seconds([*peer, *lessons], scratch), "cold": seconds(ours, scratch)}
        change_code(scratch / "notebooks" / CHANGED)
        times["one"] = seconds(ours, scratch)
        times["peer, one"] = seconds([*peer, f"notebooks/{CHANGED}"], scratch)
        times["none"] = seconds(ours, scratch)
        return times


def main() -> None:
    rounds = [one_round() for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 3)]
    median = {key: statistics.median(times[key] for times in rounds) for key in rounds[0]}
    print(f"Median wall time of {len(rounds)}, {os.cpu_count()} cores, overflow check included.\n")
    print("| build | course slides | nbconvert | ratio |\n|---|--:|--:|--:|")
    for label, ours, peer in [
        ("every lesson, from cold", "cold", "peer"),
        ("every lesson, code changed in one", "one", "peer"),
        ("the same, nbconvert given only that lesson", "one", "peer, one"),
        ("every lesson, nothing changed", "none", "peer"),
    ]:
        ratio = median[peer] / median[ours]
        print(f"| {label} | {median[ours]:.1f} s | {median[peer]:.1f} s | {ratio:.1f}x |")


if __name__ == "__main__":
    main()
