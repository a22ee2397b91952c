"""Read a wrong function's results as a formula in TP, FP, FN and TN, and say which formula.

The arguments are taken for labels and predictions, for scores and a threshold, or for a matrix and
a class. A reading counts only if the right results are such a formula too.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from course_lib.judging.key import Case, Diagnosis, Outcome
from course_lib.judging.values import Plain
from course_lib.support.wording import ORDINALS

_CELLS = ("TP", "FP", "FN", "TN")
_MOST_PARTS = 4  # of a result
_FEWEST_VALUES = 3  # different ones, so that a formula does not fit by chance
_FEWEST_CASES = 6

Sum = tuple[int, ...]  # how many of each cell; all 0 stands for no denominator
Formula = tuple[Sum, Sum]


def formulas_in(cases: Sequence[Case], got: Sequence[Outcome]) -> tuple[Diagnosis, ...]:
    """One for each wrong part of the result, if every one of them has a formula."""
    counts = [_counts(case.arguments) for case in cases]
    wanted = [_parts(case.expected) for case in cases]
    given = [_parts(one.get("value")) for one in got]
    size = len(wanted[0])
    if not all(counts) or size > _MOST_PARTS:
        return ()
    table, found = np.array(counts), []
    for place in range(size):
        right, theirs = (_formula(table, _column(x, place, size)) for x in (wanted, given))
        if not (right and theirs):
            return ()
        if theirs != right:
            what = f"Your {ORDINALS[place]} value" if size > 1 else "Your result"
            found.append(_said(what, theirs, right))
    return tuple(found)


def _counts(arguments: list[Plain]) -> Sum:
    match arguments:
        case [[[int(), *_], *_] as rows, int(i)] if all(len(row) == len(rows) > i for row in rows):
            m = np.array(rows)
            tp, fp, fn = m[i, i], m[:, i].sum() - m[i, i], m[i].sum() - m[i, i]
            return tp, fp, fn, m.sum() - tp - fp - fn
        case [list(truth), list(scores), int(cut) | float(cut)] if _are_numbers(scores):
            return _counts([truth, [int(score >= cut) for score in scores]])
        case [list(truth), list(said)] if all(x in (0, 1) for x in truth + said):
            pairs = list(zip(truth, said, strict=False))
            return tuple(map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))
    return ()


def _are_numbers(values: list[Plain]) -> bool:
    return all(isinstance(value, int | float) for value in values)


def _parts(value: Plain) -> list[Plain]:
    return value if isinstance(value, list) else [value]


def _column(rows: list[list[Plain]], place: int, size: int) -> np.ndarray:
    """NaN wherever there is no number."""
    values = (row[place] if len(row) == size else None for row in rows)
    return np.array([x if isinstance(x, int | float) else np.nan for x in values], float)


@cache
def _sums() -> np.ndarray:
    return np.array(sorted(product((0, 1, 2, -1), repeat=len(_CELLS)), key=_size))


def _size(side: Sum) -> int:
    return sum(n if n > 0 else -3 * n for n in side)


def _formula(counts: np.ndarray, values: np.ndarray) -> Formula | None:
    """The simplest that gives every number in `values`."""
    counts, values = counts[~np.isnan(values)], values[~np.isnan(values)]
    if len(values) < _FEWEST_CASES or len(np.unique(values)) < _FEWEST_VALUES:
        return None
    tops = _sums() @ counts.T
    is_whole = (values == values.round()).all() and abs(values).max() > 1
    bottoms = np.vstack([np.ones(len(values)), tops[1 : 1 if is_whole else None]])
    is_close = np.isclose(tops[:, None], values * bottoms[None], atol=1e-6)
    fits = np.argwhere((is_close | (bottoms == 0) & (values == 0)).all(axis=2))
    found = [
        (tuple(_sums()[top].tolist()), tuple(_sums()[bottom].tolist())) for top, bottom in fits
    ]
    return min(found, key=lambda formula: sum(map(_size, formula)), default=None)


def _said(what: str, theirs: Formula, right: Formula) -> Diagnosis:
    is_a_share = any(theirs[1])
    text = " / ".join(_written(side, is_a_share) for side in theirs if any(side))
    faults = []
    for side, wanted, where in zip(theirs, right, ("above", "below"), strict=True):
        where = f"{where} the line" if is_a_share else "in it"
        spare = [cell for cell, a, b in zip(_CELLS, side, wanted, strict=True) if a and not b]
        if spare:
            faults.append(f"{' and '.join(spare)} should not be {where}.")
        elif side != wanted and any(side):
            is_short = sum(side) < sum(wanted)
            faults.append(f"Something is {'missing' if is_short else 'counted twice'} {where}.")
    if is_a_share != any(right[1]):
        kinds = ("a count", "a share")
        faults = [
            f"That is {kinds[is_a_share]}, and the question asks for {kinds[not is_a_share]}."
        ]
    return Diagnosis(
        f"Works out {text}",
        f"{what} is {text} on every ordinary input. {' '.join(faults)} Draw the confusion matrix, "
        "and mark the cells that the question is about.",
    )


def _written(side: Sum, in_brackets: bool) -> str:
    cells = [*zip(_CELLS, side, strict=True)]
    text = " + ".join(f"{'2 ' * (n == 2)}{cell}" for cell, n in cells if n > 0)
    text += "".join(f" − {cell}" for cell, n in cells if n < 0)
    return f"({text.strip()})" if in_brackets and sum(map(bool, side)) > 1 else text.strip()
