"""How quickly the explorers answer in real JupyterLab, beside `interact` with matplotlib.

    python benchmarks/explorer.py

A step is one arrow key. It is timed in the browser, from the key press at the start of a frame
until the frame that shows the result has been laid out and painted. Each output is alone in the
notebook while it is timed.

There are two peers. One draws the explorer's three labelled panels, with `cl.plots`. The other is
the least that matplotlib can do: no labels, and its histograms and ROC curve ready made.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from course_lib.publish.browser import HOW_TO_GET_ONE, find_browser  # noqa: E402
from tests.jupyterlab import JupyterLab  # noqa: E402

FRAME_MS = 1000 / 60
TURNS = 4
PICTURE = ".jp-RenderedImage img"  # and not the hidden copy that is kept for reopening

SET_UP = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
import course_lib as cl

def simulated(n):
    rng = np.random.default_rng(0)
    y = rng.random(n) < 0.3
    return y, 1 / (1 + np.exp(0.75 - rng.normal(size=n) - 1.5 * y))

y, s = simulated(10_000)
million = simulated(1_000_000)
digits = cl.data.digits()
"""

LABELLED = """
curve = cl.roc_curve(y, s)

@interact(threshold=(0, 1, 0.01))
def draw(threshold=0.5):
    c = cl.counts_at(y, s, threshold)
    _, (left, middle, right) = cl.plots.figure(3)
    cl.plots.score_histograms(y, s, threshold=threshold, ax=left)
    cl.plots.matrix(c, ax=middle)
    cl.plots.roc(curve, ax=right).plot(c.fpr, c.recall, "o")
    plt.show()
"""

BARE = """
roc, edges = cl.roc_curve(y, s), np.linspace(0, 1, 51)
heights = [np.histogram(s[y == label], edges)[0] for label in (True, False)]

@interact(threshold=(0, 1, 0.01))
def draw(threshold=0.5):
    c = cl.counts_at(y, s, threshold)
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(10, 3.5))
    for bars in heights:
        left.stairs(bars, edges, fill=True, alpha=0.6)
    left.axvline(threshold)
    cells = np.array([[c.tp, c.fn], [c.fp, c.tn]])
    middle.imshow(cells)
    for (row, column), n in np.ndenumerate(cells):
        middle.text(column, row, n)
    right.plot(roc.fpr, roc.tpr)
    right.plot(c.fpr, c.recall, "o")
    plt.show()
"""

PEERS = {"`interact`, labelled panels": LABELLED, "`interact`, bare panels": BARE}

EXPLORERS = {
    "Threshold, 10,000 scores": "ThresholdExplorer(y, s)",
    "Threshold, 1,000,000 scores": "ThresholdExplorer(*million)",
    "Counts": "CountsExplorer()",
    "Base rate": "BaseRateExplorer()",
    "F-beta": "FBetaExplorer()",
    "Search": "SearchExplorer()",
    "Pairs, 20 by 20": "PairsExplorer(y, s)",
    "Multiclass, 10 classes": (
        "MulticlassExplorer(cl.confusion_matrix(digits.y_true, digits.y_pred['weak']), selected=8)"
    ),
    "Cost": "CostExplorer(y, s)",
    "Sample size": "SampleSizeExplorer(y, s)",
    "Calibration": "CalibrationExplorer(y, s)",
    "Groups": "GroupsExplorer(y, s, [i % 2 for i in range(len(y))])",
}

STEPS = """async (output, steps) => {
  const frame = () => new Promise(requestAnimationFrame);
  const afterPaint = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
  });
  const control = output.querySelector("[role=slider]") ?? output.querySelector("input");
  const picture = () => output.querySelector(".jp-RenderedImage img");
  const onShow = () => picture()?.src ?? output.innerHTML;
  const isPeer = Boolean(picture());
  const times = [];
  for (let step = 0; step < steps; step++) {
    await new Promise((done) => setTimeout(done, isPeer ? 300 : 40));
    const before = onShow();
    await frame();
    const start = performance.now();
    const key = step % 2 ? "ArrowDown" : "ArrowUp";
    control.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    while (isPeer && !(picture()?.complete && onShow() !== before)) await frame();
    await afterPaint();
    times.push(performance.now() - start);
    if (onShow() === before) throw new Error("the step changed nothing");
  }
  return times;
}"""


def step_times(output: Locator, steps: int) -> list[float]:
    """Milliseconds for each step, after two to warm up."""
    output.scroll_into_view_if_needed()
    return output.evaluate(STEPS, steps + 2)[2:]


def run_cell(page: Page, index: int, shows: str) -> tuple[Locator, float]:
    """Run one cell alone, and return its output and the seconds until that was on screen."""
    output = page.locator(".jp-CodeCell").nth(index).locator(".jp-Cell-outputArea")
    start = time.perf_counter()
    page.evaluate(
        """async (index) => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )
    output.locator(shows).first.wait_for()
    return output, time.perf_counter() - start


def measure(lab: JupyterLab) -> dict[str, tuple[float, list[float]]]:
    page = lab.run([SET_UP, *PEERS.values(), *(f"cl.widgets.{c}" for c in EXPLORERS.values())])
    page.locator(".cl-explorer").nth(len(EXPLORERS) - 1).wait_for()  # everything is now imported
    cells = list(enumerate([*PEERS, *EXPLORERS], start=1))
    compared = cells[: len(PEERS) + 1]  # these take further turns, since a machine's speed drifts
    results: dict[str, tuple[float, list[float]]] = {}
    for index, name in cells + compared * (TURNS - 1):
        output, seconds = run_cell(page, index, PICTURE if name in PEERS else ".cl-explorer")
        times = step_times(output, 12 if name in PEERS else 40)
        results.setdefault(name, (seconds, []))[1].extend(times)
    lab.close(page)
    return results


def main() -> None:
    path = find_browser()
    if path is None:
        raise SystemExit(f"This benchmark needs a browser. {HOW_TO_GET_ONE}")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=path)
        with JupyterLab(browser, Path(folder)) as lab:
            results = measure(lab)
    print("| explorer | appears in | median step | 95th percentile | median, in 60 Hz frames |")
    print("|---|--:|--:|--:|--:|")
    for name, (seconds, times) in results.items():
        median = statistics.median(times)
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        cells = [
            f"{seconds:.1f} s",
            f"{median:.1f} ms",
            f"{slow:.1f} ms",
            f"{median / FRAME_MS:.2f}",
        ]
        print(f"| {name} | {' | '.join(cells)} |")
    ours = statistics.median(results["Threshold, 10,000 scores"][1])
    print("\nAt 10,000 scores, a step of the threshold explorer is (target: 50x):\n")
    for peer in PEERS:
        print(f"- {statistics.median(results[peer][1]) / ours:.0f}x faster than {peer}")


if __name__ == "__main__":
    main()
