"""Draw a confusion matrix."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from course_lib.metrics import BinaryCounts, ConfusionMatrix
from course_lib.plots.style import FAINT, INK, MUTED, TEXT_SIZE, class_names, fill, literal, styled
from course_lib.support.arguments import one_of
from course_lib.support.columns import Array
from course_lib.support.labels import Label

_OUTCOMES = np.array([["tp", "fn"], ["fp", "tn"]])
_CELLS_OF = {
    "accuracy": ("tp", "fn", "fp", "tn"),
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "fpr": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "f1": ("tp", "fn", "fp"),
}
_MOST_WRITTEN = 20  # with more classes, the cells are shaded but hold no numbers
_MOST_NAMED = 40


def matrix(
    counts: BinaryCounts | ConfusionMatrix,
    *,
    names: Sequence[str] | None = None,
    rows: str = "actual",
    normalize: bool = False,
    highlight: Label | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a `BinaryCounts`, with the positive class first, or a `ConfusionMatrix`.

    `names` is (negative, positive), for a `BinaryCounts`. `rows="predicted"` flips the layout.
    `normalize=True` writes each cell as a share of its actual class.
    `highlight` is a metric, such as "recall", whose cells stand out from a `BinaryCounts`; or a
    class of a `ConfusionMatrix`, whose cells are then painted as its TP, FN, FP and TN.
    """
    flipped = one_of(rows, "rows", ("actual", "predicted")) == "predicted"
    grid, labels = _grid_and_labels(counts, names)
    with np.errstate(invalid="ignore"):
        shares = grid.astype(float) / grid.astype(float).sum(axis=1, keepdims=True)
    if flipped:
        grid, shares = grid.T, shares.T
    height = min(3.2 + 0.4 * len(grid), 8)
    ax = styled(ax, (height + (0.8 if len(grid) <= 3 else 1.6), height))
    _label_axes(ax, labels, flipped)

    outcomes = _OUTCOMES.T if flipped else _OUTCOMES

    def text(i: int, j: int) -> str:
        if not normalize:
            return f"{grid[i, j]:,}"
        return "0/0" if np.isnan(shares[i, j]) else f"{shares[i, j]:.0%}"

    if isinstance(counts, BinaryCounts):
        lit = _CELLS_OF[one_of(highlight or "accuracy", "highlight", _CELLS_OF)]
        for (i, j), outcome in np.ndenumerate(outcomes):
            _outcome_cell(ax, j, i, str(outcome), text(i, j), lit=outcome in lit)
    elif highlight is not None:
        counts.one_vs_rest(highlight)  # says so if there is no such class
        own = counts.labels.index(highlight)
        for i, j in np.ndindex(grid.shape):
            _outcome_cell(ax, j, i, outcomes[int(i != own), int(j != own)], text(i, j), len(grid))
    else:
        ax.imshow(np.nan_to_num(shares) ** 0.6, cmap="Purples", vmin=0, vmax=1.1, aspect="auto")
        for i, j in np.ndindex(grid.shape) if len(grid) <= _MOST_WRITTEN else ():
            colour = "white" if shares[i, j] > 0.55 else INK if grid[i, j] else MUTED
            size = min(TEXT_SIZE + 2, 130 / len(grid))
            weight = "bold" if i == j else "normal"
            ax.text(j, i, text(i, j), ha="center", va="center", c=colour, size=size, weight=weight)
    return ax


def _grid_and_labels(counts: object, names: Sequence[str] | None) -> tuple[Array, list[str]]:
    if isinstance(counts, BinaryCounts):
        grid = np.array([[counts.tp, counts.fn], [counts.fp, counts.tn]], dtype=object)
        return grid, list(class_names(names)[::-1])
    if not isinstance(counts, ConfusionMatrix):
        raise ValueError(
            "Give the result of cl.binary_counts(...) or cl.confusion_matrix(...). "
            "For a table of numbers, use cl.ConfusionMatrix(table, labels=[...])."
        )
    if names is not None:
        raise ValueError("names is for two-class counts. A ConfusionMatrix has its own labels.")
    return counts.counts, [str(label) for label in counts.labels]


def _label_axes(ax: Axes, labels: list[str], flipped: bool) -> None:
    k = len(labels)
    places = range(0, k, -(-k // _MOST_NAMED))
    short = [label if len(label) <= 24 else f"{label[:23]}…" for label in labels]
    wrapped = [textwrap.fill(label, 10, break_long_words=False) for label in short]
    widest = max(len(line) for label in wrapped for line in label.split("\n"))
    slanted = widest * k > (28 if k <= 3 else 50)
    slant: dict[str, Any] = {}
    if slanted:
        slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(places, [literal((short if slanted else wrapped)[i]) for i in places], **slant)
    ax.set_yticks(places, [literal((wrapped if k <= 6 else short)[i]) for i in places])
    across, down = ("actual", "predicted") if flipped else ("predicted", "actual")
    ax.set_xlabel(across, weight="bold")
    ax.set_ylabel(down, weight="bold")
    ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0, labelsize=min(TEXT_SIZE, max(8, 180 / k)))
    if k == 2:
        ax.set_box_aspect(0.9)


def _outcome_cell(
    ax: Axes, x: int, y: int, outcome: str, text: str, classes: int = 2, *, lit: bool = True
) -> None:
    if not lit:
        ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, color=FAINT, alpha=0.5, lw=0))
        ax.text(x, y, f"{outcome.upper()}\n{text}", ha="center", va="center", c=MUTED, size=14)
        return
    ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, **fill(outcome)))
    right = outcome in ("tp", "tn")
    plate = None if right else {"facecolor": "white", "edgecolor": "none", "boxstyle": "round"}
    ax.text(
        x,
        y,
        f"{outcome.upper()}\n{text}",
        ha="center",
        va="center",
        color="white" if right else INK,
        size=min(17, 85 / len(text), 48 / classes),
        weight="bold",
        bbox=plate,
    )
