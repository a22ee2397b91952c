"""Read a million predictions, beside pandas: python benchmarks/reader.py [ROWS]

pandas is told each file's format and checks nothing. Ours works the format out, accounts for
every row and checks every label. Times are CPU seconds, the best of three (one for xlsx).
"""

import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import course_lib as cl


def predictions(rows: int) -> pd.DataFrame:
    """Simulated."""
    rng = np.random.default_rng(0)
    actual = rng.random(rows) < 0.2
    scores = (1 / (1 + np.exp(1 - rng.normal(2 * actual)))).round(6)
    return pd.DataFrame({"y_true": 1 * actual, "y_pred": 1 * (scores >= 0.5), "score": scores})


def write_workbook(table: pd.DataFrame, path: Path) -> None:
    """pandas writes the header. The rows are spliced in, since it would take a minute over them."""
    table[:0].to_excel(start := path.with_name("start.xlsx"), index=False)
    rows = "".join(
        f'<row r="{i}"><c r="A{i}"><v>{a}</v></c><c r="B{i}"><v>{b}</v></c>'
        f'<c r="C{i}"><v>{c}</v></c></row>'
        for i, (a, b, c) in enumerate(table.itertuples(index=False), 2)
    )
    with zipfile.ZipFile(start) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode())
            new.writestr(name, part.replace(b"A1:C1", f"A1:C{len(table) + 1}".encode()), None, 1)


def seconds(job: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def refused(path: Path) -> None:
    try:
        cl.read_predictions(path, y_pred="score")
    except ValueError:
        return
    raise AssertionError("scores were taken for classes")


def main(rows: int, folder: Path) -> None:
    table = predictions(rows)
    words = table.assign(**{c: np.array(["ham", "spam"])[table[c]] for c in ("y_true", "y_pred")})
    formats = {
        "CSV": (table, {}),
        "CSV, labels as words": (words, {}),
        "semicolons, decimal commas, UTF-16": (
            table,
            {"sep": ";", "decimal": ",", "encoding": "utf-16"},
        ),
        "xlsx (pandas with calamine)": (table, None),
    }
    print(f"| {rows:,} rows | ours (s) | pandas (s) | ours / pandas |\n|---|---:|---:|---:|")
    for name, (frame, options) in formats.items():
        if options is None:
            write_workbook(frame, path := folder / "table.xlsx")
            peer, runs = partial(pd.read_excel, path, engine="calamine"), 1
        else:
            frame.to_csv(path := folder / "table.csv", index=False, **options)
            peer, runs = partial(pd.read_csv, path, **options), 3
        found = cl.read_predictions(path)
        assert (found.scores == frame.score).all() and (found.y_true == frame.y_true).all()
        ours, theirs = seconds(partial(cl.read_predictions, path), runs), seconds(peer, runs)
        print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.1f} |", flush=True)
    table.to_csv(path := folder / "table.csv", index=False)
    print(f"| refusing scores named as labels | {seconds(partial(refused, path)):.2f} | | |")
    report = partial(cl.evaluate, table.y_true, table.y_pred, table.score)
    print(f"| `cl.evaluate`, with all intervals | {seconds(report):.2f} | | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000, Path(scratch))
