"""How quickly the marking view answers a key at 1,000 students, beside typing in a code cell.

    python benchmarks/marking.py

The class is simulated, with different written answers to assignment 01, and nine in ten are marked
already. A key is timed in real JupyterLab, from the start of a frame until the frame that shows
the result has been painted. Marks are saved meanwhile, as in a sitting.
"""

import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from course_lib.grading.marks.mark import Mark
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.store import GradingFolder
from course_lib.grading.view._requests import Requests
from course_lib.grading.view.notebook import NOTEBOOK, write_notebook
from course_lib.publish.browser import HOW_TO_GET_ONE, find_browser
from tests.grading import cohort
from tests.jupyterlab import JupyterLab

ASSIGNMENT, QUESTION = "01_confusion_matrix", "to_the_manager"
STUDENTS, ROUNDS = 1000, 40
KEYS = {"a": "tick a criterion", "Enter": "save and move on", "ArrowLeft": "go back"}
PEER = "a letter in a code cell"

PRESS = """async (key) => {
  await new Promise(requestAnimationFrame);
  const target = document.activeElement, before = target.innerHTML, start = performance.now();
  if (target.isContentEditable) document.execCommand("insertText", false, key);
  else target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  await new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
  });
  const took = performance.now() - start;
  if (target.innerHTML === before) throw new Error(`${key} changed nothing`);
  return took;
}"""


def write_class(path: Path) -> None:
    folder = GradingFolder.create(path, cohort.key(ASSIGNMENT), seed=7)
    works = cohort.honest_class(ASSIGNMENT, STUDENTS)
    for n, work in enumerate(works):
        name = f"Fixture {n:04}"
        result = cohort.judged(ASSIGNMENT, name, works[n % 20] | {QUESTION: work[QUESTION]})
        folder.save(replace(result, file_stem=name))
    requests = Requests(path)
    with requests.book() as book:
        written = [line for line in requests.lines_of(QUESTION, book) if line.for_a_marker]
        book.history.record(
            *(
                Mark(line.result.student, QUESTION, n % 5, f"Comment {n % 9}.", line.seen, "")
                for n, line in enumerate(written)
                if n % 10
            )
        )
    write_reports(folder)
    write_notebook(path)


def press(page: Page, key: str) -> float:
    page.wait_for_timeout(250)
    return float(page.evaluate(PRESS, key))


def measure(lab: JupyterLab) -> dict[str, list[float]]:
    write_class(lab.root / "graded")
    page = lab.open(f"graded/{NOTEBOOK}")
    start = time.perf_counter()
    page.keyboard.press("Shift+Enter")
    page.locator(".cl-marking .who", has_text="Answer").wait_for()
    print(f"The view opened in {time.perf_counter() - start:.1f} s.\n")
    times: dict[str, list[float]] = {name: [] for name in (PEER, *KEYS.values())}
    for _ in range(ROUNDS):
        for key, name in KEYS.items():
            times[name].append(press(page, key))
        page.keyboard.press("n")
    page.locator(".cm-content").last.click()
    times[PEER] = [press(page, "x") for _ in range(ROUNDS)]
    lab.close(page)
    return times


def main() -> None:
    path = find_browser()
    if path is None:
        raise SystemExit(f"This benchmark needs a browser. {HOW_TO_GET_ONE}")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=path)
        with JupyterLab(browser, Path(folder)) as lab:
            results = measure(lab)
    print("| key | median | 95th percentile | median / the code cell's |\n|---|--:|--:|--:|")
    for name, times in results.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        ratio = median / statistics.median(results[PEER])
        print(f"| {name} | {median:.1f} ms | {slow:.1f} ms | {ratio:.1f}x |")


if __name__ == "__main__":
    main()
