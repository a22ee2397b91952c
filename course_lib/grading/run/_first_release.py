"""Notebooks of the first release, whose check tried some functions on fewer kinds of input."""

from collections.abc import Iterator

from course_lib.grading.result import Findings

_GROUPS_ADDED = {
    "specificity": "all or none flagged",
    "precision_at": "extreme rates",
    "fbeta": "some counts 0",
    "predict": "outside 0 to 1",
    "one_vs_rest": "small counts",
    "macro_f1": "small counts",
    "weighted_precision": "small counts",
    "total_cost": "fractional prices",
    "cheapest_threshold": "close scores",
    "resampled_recall": "no hits",
    "middle": "repeated values",
    "brier_and_baseline": "repeated probabilities",
    "reliability_point": "repeated probabilities",
}


def unwarned(found: Findings) -> Iterator[str]:
    """A note for each function that fails only where that check never looked."""
    for name, answer in found.answers.items():
        failed = [group.name for group in answer.verdict.groups if group.passed < group.total]
        if failed == [_GROUPS_ADDED.get(name)]:
            yield (
                f"`{name}` fails only on “{failed[0]}”, a kind of input that was added after this "
                "notebook was handed out. The instructor can override the mark."
            )
