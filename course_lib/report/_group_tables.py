"""What the report says of its groups: tables, notes and warnings."""

import math
from collections.abc import Iterator

from course_lib.metrics import fraction_behind
from course_lib.report._groups import GroupLine, Groups
from course_lib.report._measures import FEW_CASES, with_ends
from course_lib.report._worse_served import FALSE_ALARMS
from course_lib.support.display import Table, beside_sklearn, listed, number
from course_lib.support.groups import OVERALL, group_name, row_name
from course_lib.support.result_tables import RATES
from course_lib.support.undefined import sklearn_of

_MOST_SHOWN = 30
_MOST_TOLD = 4  # findings in one warning
_NAMES = RATES | {
    "cases": "cases",
    "roc_auc": "AUC",
    "brier_score": "Brier score",
    "log_loss": "log loss",
    "expected_accuracy": "expected from its classes",
}


def heading(groups: Groups) -> str:
    return f"By {' and '.join(groups.columns) or 'group'}"


def shown_lines(groups: Groups) -> list[GroupLine]:
    """Of very many groups, the worse served and then the largest. Last come all together."""
    lines = groups.lines
    if len(lines) > _MOST_SHOWN:
        lines = sorted(lines, key=lambda line: (not line.worse, -line.n))[:_MOST_SHOWN]
    return [*lines, groups.overall]


def layout(groups: Groups) -> list[list[str]]:
    """The columns of each table, after the group's name."""
    tables = [
        ["cases", "base_rate", "selection_rate", "accuracy", "expected_accuracy"],
        ["recall", "fpr", "precision"],
        ["roc_auc", "brier_score", "log_loss"],
    ]
    known = {"cases", *groups.overall.rates, *groups.overall.values}
    return [kept for table in tables if (kept := [name for name in table if name in known])]


def group_tables(groups: Groups) -> list[Table]:
    def cell(line: GroupLine, name: str) -> str:
        if name in line.rates:
            return "! " * (name in line.worse) + with_ends(line.rates[name])
        return number(line.n) if name == "cases" else beside_sklearn(line.values[name])

    def heading_of(line: GroupLine) -> str:
        return OVERALL if line is groups.overall else row_name(line.group)

    lines = shown_lines(groups)
    return [
        Table(
            ["group", *(_NAMES[name] for name in names)],
            [[heading_of(line), *(cell(line, name) for name in names)] for line in lines],
        )
        for names in layout(groups)
    ]


def group_notes(groups: Groups) -> list[str]:
    lines, values = shown_lines(groups), groups.overall.values
    notes = ["Each rate has its 95% interval, if the group has the cases for one."]
    if len(groups.lines) > _MOST_SHOWN:
        notes.append(
            f"These are {_MOST_SHOWN} of the {len(groups.lines):,} groups: any that are clearly "
            "worse served, then the largest."
        )
    if len(groups.lines) > 1:
        notes.append(
            f"A ! marks a group whose {' or '.join(_NAMES[rate] for rate in groups.compared)} is "
            "clearly worse than the others'. If no group really differs, at most one report in "
            f"{1 / FALSE_ALARMS:.0f} has such a mark, however many groups there are."
        )
    if "fpr" in groups.compared:
        notes.append(
            "FPR is the false positive rate. Precision and the selection rate follow the base "
            "rate, so they can differ even where every group has the same recall and FPR."
        )
    if "expected_accuracy" in values:
        notes.append(
            "The expected accuracy is what the group would get if each class had its overall "
            "recall there. A group is judged against that, and not blamed for having hard classes."
        )
    if "log_loss" in values:
        notes.append(
            "The Brier score and log loss take the scores for probabilities. Lower is better, "
            "and both depend on the base rate too."
        )
        if any(sklearn_of(line.values["log_loss"]) is not None for line in lines):
            notes.append(
                "* Some case's real class had a probability of 0, or next to it. In brackets: "
                "scikit-learn's log loss, which raises that to 2e-16."
            )
    return notes


def group_warnings(groups: Groups) -> Iterator[tuple[str, str]]:
    if len(groups.lines) == 1:
        only = listed([group_name(groups.lines[0].group)])
        yield "one_group", f"Every case is in the group {only}, so there is nothing to compare."
        return
    if found := [(line, rate) for line in groups.lines for rate in line.worse]:
        found.sort(key=lambda finding: -finding[0].n)
        told = [_finding(line, rate, groups) for line, rate in found[:_MOST_TOLD]]
        more = f" There are {len(found) - len(told):,} more like that." * (len(found) > len(told))
        yield (
            "group_worse_served",
            f"Some groups are clearly worse served than others. {' '.join(told)}{more} Luck "
            "is unlikely to explain that. The report cannot say what does.",
        )
    small = [line for line in groups.lines if line.smallest < FEW_CASES and not line.worse]
    if small:
        what = "cases" if groups.compared == ("accuracy",) else "actual positives or negatives"
        yield (
            "small_groups",
            f"Too few {what} (under {FEW_CASES}) to tell how well the model serves "
            f"{listed([group_name(line.group) for line in small])}. A wide gap could go unseen "
            "there. Collect more cases, or merge groups that belong together.",
        )


def _finding(line: GroupLine, rate: str, groups: Groups) -> str:
    own = f"For {group_name(line.group)!r}, {_NAMES[rate]} is {with_ends(line.rates[rate])}"
    if line.counts is not None and groups.overall.counts is not None:
        k, n, _ = fraction_behind(line.counts, rate)
        all_k, all_n, _ = fraction_behind(groups.overall.counts, rate)
        return f"{own}, against {number((all_k - k) / (all_n - n))} for the rest."
    if rate == "accuracy":
        expected = number(line.values["expected_accuracy"])
        return f"{own}, where its mix of classes would lead you to expect {expected}."
    others = [o for o in groups.lines if o is not line and o.smallest]
    total = math.fsum(o.rates[rate].estimate * o.smallest for o in others)
    mean = total / sum(o.smallest for o in others)
    return f"{own}, against a mean of {number(mean)} in the other groups."
