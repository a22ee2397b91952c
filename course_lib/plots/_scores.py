"""Draw what lies along the axis of scores: the two classes, and the cost of each threshold."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from course_lib.metrics import best_threshold, sweep
from course_lib.plots.colours import COLOURS
from course_lib.plots.style import (
    INK,
    MUTED,
    TEXT_SIZE,
    class_names,
    fill,
    keyed,
    legend,
    literal,
    styled,
)
from course_lib.support.arguments import real
from course_lib.support.columns import Array, Column
from course_lib.support.labels import Label, scored_cases

_BINS = 25
_WIDE = (7.2, 4.2)


def score_histograms(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    *,
    threshold: float | None = None,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The positives' scores above the line and the negatives' below, as shares of their class.

    With a `threshold`, each bar is split into the cases that are flagged and those that are not.
    `names` is (negative, positive).
    """
    actual, scores = scored_cases(y_true, scores, positive)
    positives, negatives = scores[actual], scores[~actual]
    negative_name, positive_name = class_names(names)
    cut = None if threshold is None else real(threshold, "threshold")
    edges = np.histogram_bin_edges(np.r_[positives, negatives], _BINS)
    ax = styled(ax, _WIDE)
    for values, sign, right, wrong in ((positives, 1, "tp", "fn"), (negatives, -1, "tn", "fp")):
        missed = np.zeros(len(values), bool) if cut is None else (values >= cut) != (sign > 0)
        each = sign / max(len(values), 1)
        base = _bars(ax, edges, values[~missed], each, right, np.zeros(_BINS))
        _bars(ax, edges, values[missed], each, wrong, base)
    reach = 1.25 * max(map(abs, ax.get_ylim()))
    ax.axhline(0, color=MUTED, linewidth=1)
    ax.set(xlabel="score", ylim=(-reach, reach), yticks=[-reach / 2, reach / 2])
    ax.set_yticklabels([literal(negative_name), literal(positive_name)], rotation=90, va="center")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    if cut is not None:
        ax.axvline(cut, color=INK, linewidth=2)
        corners = {"FN": (0.01, 0.95), "TP": (0.99, 0.95), "TN": (0.01, 0.04), "FP": (0.99, 0.04)}
        for outcome, (x, y) in corners.items():
            side = "left" if x < 0.5 else "right"
            ax.text(x, y, outcome, transform=ax.transAxes, ha=side, c=INK, size=TEXT_SIZE)
        ax.set_xlabel(f"score (threshold {cut:.3g})")
    return ax


def _bars(ax: Axes, edges: Array, values: Array, each: float, outcome: str, base: Array) -> Array:
    heights: Array = np.histogram(values, edges)[0] * each
    if len(values):
        gaps = np.diff(edges)
        ax.bar(edges[:-1] + gaps / 2, heights, 0.92 * gaps, base, **fill(outcome))
    return heights


def cost(
    y_true: Column,
    scores: Column,
    positive: Label | None = None,
    *,
    fp_cost: float = 1,
    fn_cost: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """The total cost at each threshold, split into misses and false alarms, with the cheapest."""
    best = best_threshold(y_true, scores, positive, fp_cost=fp_cost, fn_cost=fn_cost)
    actual, scores = scored_cases(y_true, scores, positive)
    thresholds, tp, fp = (values[::-1] for values in sweep(actual, scores))
    low, high = thresholds[0], thresholds[-2]
    x = np.r_[thresholds[:-1], high + 0.03 * ((high - low) or 1)]  # the last stands for infinity
    misses = float(fn_cost) * (actual.sum() - tp)
    total = misses + float(fp_cost) * fp

    ax = styled(ax, _WIDE)
    ax.fill_between(x, misses, total, step="pre", color=COLOURS["fp"], **keyed("false alarms"))
    ax.fill_between(x, misses, step="pre", **fill("fn"), **keyed("misses"))
    ax.step(x, total, where="pre", color=INK, linewidth=2)
    where = "flag nothing" if np.isinf(best.threshold) else f"threshold {best.threshold:.3g}"
    dot = keyed(f"cheapest: {best.value:,.6g}, {where}")
    ax.plot(min(best.threshold, x[-1]), best.value, "o", color=INK, ms=10, clip_on=False, **dot)
    ax.set(xlabel="threshold", ylabel="total cost", xlim=(x[0], x[-1]), ylim=(0, None))
    ax.yaxis.set_major_locator(MaxNLocator(5))
    legend(ax, loc="upper left" if total[-1] >= total[0] else "upper right")
    return ax
