"""The metrics beside scikit-learn, input checks included: python benchmarks/metrics.py

Times are CPU seconds, the best of several runs taken in turn. Data is simulated and seeded.
"""

import math
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import NormalDist

import numpy as np
import sklearn
from sklearn import metrics as sk

from course_lib import metrics as cl

Job = Callable[[], object]
MILLION = 1_000_000


def best_times(*jobs: Job, runs: int) -> list[float]:
    def seconds(job: Job) -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    return np.min([[seconds(job) for job in jobs] for _ in range(runs)], axis=0).tolist()


def peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def labelled(n: int) -> tuple[np.ndarray, np.ndarray]:
    """Ten classes, and a model that is right about 80% of the time."""
    rng = np.random.default_rng(0)
    y_true = rng.integers(10, size=n)
    return y_true, np.where(rng.random(n) < 0.8, y_true, rng.integers(10, size=n))


def scored(n: int) -> tuple[np.ndarray, np.ndarray]:
    """30% positives, and no tied scores."""
    rng = np.random.default_rng(0)
    y_true = (rng.random(n) < 0.3).astype(int)
    return y_true, rng.normal(y_true)


def sklearn_bootstrap(y_true: np.ndarray, scores: np.ndarray) -> object:
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(scores), size=len(scores)) for _ in range(2000))
    return np.quantile([sk.roc_auc_score(y_true[i], scores[i]) for i in draws], [0.025, 0.975])


def report(y_true: np.ndarray, y_pred: np.ndarray) -> str:
    return repr(cl.confusion_matrix(y_true, y_pred).report())


def speed() -> None:
    labels, scores = labelled(MILLION), scored(MILLION)
    bootstrap = partial(cl.auc_interval, method="bootstrap")
    races = [
        ("confusion matrix", cl.confusion_matrix, sk.confusion_matrix, labels, 10),
        ("report", report, sk.classification_report, labels, 30),
        ("ROC curve", cl.roc_curve, sk.roc_curve, scores, 2),
        ("AUC", cl.roc_auc, sk.roc_auc_score, scores, 5),
        ("average precision", cl.average_precision, sk.average_precision_score, scores, 5),
        ("AUC bootstrap, 2,000 resamples", bootstrap, sklearn_bootstrap, scored(10_000), 30),
    ]
    print(f"| | rows | ours, ms | scikit-learn {sklearn.__version__}, ms | ratio | target |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, ours, theirs, data, target in races:
        runs = 2 if ours is bootstrap else 5
        a, b = best_times(partial(ours, *data), partial(theirs, *data), runs=runs)
        missed = "" if b / a >= target else " (missed)"
        times = f"{1000 * a:,.1f} | {1000 * b:,.0f} | {b / a:.1f}x"
        print(f"| {name} | {len(data[0]):,} | {times} | {target}x{missed} |")


def growth() -> None:
    """Memory is the peak that is allocated beyond the input, the result included."""
    labels, scores = ([make(n) for n in (MILLION, 10 * MILLION)] for make in (labelled, scored))
    print("| | ms at 1M | ms at 10M | growth | MB at 1M | MB at 10M | growth |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, function, sizes in [
        ("`np.sort` of the scores", lambda _, values: np.sort(values), scores),
        ("confusion matrix", cl.confusion_matrix, labels),
        ("report", report, labels),
        ("ROC curve", cl.roc_curve, scores),
        ("AUC", cl.roc_auc, scores),
        ("average precision", cl.average_precision, scores),
    ]:
        jobs = [partial(function, *data) for data in sizes]
        (t1, t10), (m1, m10) = best_times(*jobs, runs=3), map(peak_megabytes, jobs)
        times = f"{1000 * t1:,.1f} | {1000 * t10:,.0f} | {t10 / t1:.1f}x"
        print(f"| {name} | {times} | {m1:.1f} | {m10:.1f} | {m10 / m1:.1f}x |")


def coverage(runs: int = 2000) -> None:
    """How often DeLong's 95% interval, when it gives one, holds the AUC of two normal curves."""
    aucs, rng = (0.75, 0.9, 0.97), np.random.default_rng(0)
    print("| positives | negatives |", *(f"coverage at AUC {auc} |" for auc in aucs))
    print("|--:" * (2 + len(aucs)) + "|")
    for sizes in ((10, 10), (10, 500), (30, 500), (100, 500), (500, 500)):
        y_true, cells = np.repeat([1, 0], sizes), []
        for auc in aucs:
            means = math.sqrt(2) * NormalDist().inv_cdf(auc) * y_true
            intervals = [cl.auc_interval(y_true, rng.normal(means)) for _ in range(runs)]
            held = [i.low <= auc <= i.high for i in intervals if i.reason is None]
            cells.append(f"{np.mean(held):.0%} |")
        print(f"| {sizes[0]} | {sizes[1]} |", *cells)


if __name__ == "__main__":
    for table in (speed, growth, coverage):
        table()
        print(flush=True)
