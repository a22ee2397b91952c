"""Mark a function by groups of cases, and find the smallest public input that it gets wrong."""

from collections.abc import Sequence

from course_lib.judging import slips
from course_lib.judging._clues import clues
from course_lib.judging._crashes import meaning_of
from course_lib.judging._seen import Seen
from course_lib.judging.diagnose import CRASH, alike, diagnose, is_undefined, two_at_once
from course_lib.judging.key import Case, Outcome, QuestionKey
from course_lib.judging.observe import STYLES
from course_lib.judging.values import BLANK, Plain, leaves, roughly, show
from course_lib.judging.verdict import (
    Advice,
    Failure,
    GroupResult,
    Verdict,
    group_points,
    verdict_on,
)

_ARRAYS_ONLY = (
    "Your function expects numpy arrays, so the check gave it arrays. That costs no marks. To "
    "make it work on lists too, start with `{0} = np.asarray({0})`, and so on."
)


def judge_function(question: QuestionKey, public: Seen, hidden: Seen, advice: Advice) -> Verdict:
    name = question.name
    if not public.was_called:
        return _not_a_function(question, public)
    if library := public.library or (hidden.library and "course_lib or scikit-learn"):
        message = f"`{name}` hands the work to {library}."
        return verdict_on(question, "wrong", message, mistakes=(slips.LIBRARY,), behaviour="lib")
    shown = sum(not case.hidden for case in question.cases)
    if all(map(_is_placeholder, public.outcomes("lists", shown))):
        return verdict_on(question, "not attempted", f"Write the body of `{name}`.")
    style = style_of(question, public, hidden)
    got = _outcomes(question, public, hidden, style)
    groups = _groups(question, got)
    notes = [_ARRAYS_ONLY.format(_first_list(question))] if style == "arrays" else []
    if all(map(_passes, question.cases, got)):
        message = f"`{name}` gave the right result on all {len(got)} inputs."
        return verdict_on(question, "right", message, groups=groups, notes=tuple(notes))
    failure = _failure_of(question, got, style)
    mistakes = advice.mistakes or diagnose(question, got, public)
    mistakes = mistakes or meaning_of(failure.got if failure else "")
    together = len(mistakes) > 1 and (
        advice.together if advice.mistakes else mistakes == two_at_once(question, got)
    )
    if not mistakes:
        notes += clues(public, got[:shown], failure)
    notes += [advice.note] * bool(advice.note)
    if any(group.passed == group.total and not group.points for group in groups):
        notes.append(f"Other groups earn their points once the {groups[0].name} cases all pass.")
    return verdict_on(
        question,
        "wrong",
        _summary(name, got[:shown], failure, public, hidden),
        points=round(sum(group.points for group in groups), 2),
        groups=groups,
        failure=failure,
        mistakes=mistakes,
        notes=tuple(notes),
        places=advice.places,
        steps=advice.steps,
        together=together,
        behaviour=[roughly(one.get("value", one.get("error")), 5) for one in got[:shown]],
    )


def style_of(question: QuestionKey, public: Seen, hidden: Seen) -> str:
    """Whether it is judged on lists or on arrays."""
    return max(STYLES, key=lambda x: _fit(question, _outcomes(question, public, hidden, x), public))


def _outcomes(question: QuestionKey, public: Seen, hidden: Seen, style: str) -> list[Outcome]:
    shown = sum(not case.hidden for case in question.cases)
    return public.outcomes(style, shown) + hidden.outcomes(style, len(question.cases) - shown)


def failing_case(question: QuestionKey, got: Sequence[Outcome]) -> int | None:
    """The smallest public case that fails, taking an ordinary one if there is any."""
    cases = question.cases
    public = [at for at, case in enumerate(cases) if not case.hidden]
    failed = [at for at in public if got[at] and not _passes(cases[at], got[at])]
    unfinished = [at for at in public if not got[at]][:1]  # the rest were never tried
    return min(
        unfinished or failed,
        key=lambda at: (
            cases[at].group != cases[0].group,
            len(leaves(cases[at].arguments)),
            is_undefined(got[at]),
        ),
        default=None,
    )


def _failure_of(question: QuestionKey, got: Sequence[Outcome], style: str) -> Failure | None:
    if (at := failing_case(question, got)) is None:
        return None
    case, outcome = question.cases[at], got[at]
    arguments = ", ".join(
        f"{parameter}={_as_typed(argument, style)}"
        for parameter, argument in zip(question.parameters, case.arguments, strict=False)
    )
    return Failure(f"{question.name}({arguments})", _describe(outcome), show(case.expected))


def _not_a_function(question: QuestionKey, public: Seen) -> Verdict:
    name, value = question.name, public.value(question.name)
    if not public.has(name):
        message = f"There is no function called `{name}` yet. Write it, and run its cell."
        return verdict_on(question, "not attempted", message)
    if value == BLANK:
        message = f"Replace the `...` in `{name}` with your code, and run its cell."
        return verdict_on(question, "not attempted", message)
    message = (
        f"`{name}` is `{show(value, 60)}`, not a function. If you stored a result under the "
        "function's name, give the result another name and run the cell with `def` again."
    )
    return verdict_on(question, "wrong", message, behaviour="not a function")


def _is_placeholder(outcome: Outcome) -> bool:
    return alike(outcome, {"error": "NotImplementedError"}) and not outcome["message"].strip()


def _passes(case: Case, outcome: Outcome) -> bool:
    return alike(outcome, {"value": case.expected})


def _fit(question: QuestionKey, got: list[Outcome], seen: Seen) -> tuple[bool, bool, int]:
    """How well a style of input suits the function. One style is used for all its cases.

    A crash on 0/0 counts in a style's favour: numpy would hide that mistake, not mend it.
    """
    suits = [
        _passes(case, one) or (alike(one, CRASH) and is_undefined({"value": case.expected}))
        for case, one in zip(question.cases, got, strict=True)
    ]
    if all(suits):
        return True, True, len(suits)
    returned = sum("value" in one or alike(one, CRASH) for one in got)
    return False, bool(diagnose(question, got, seen)), sum(suits) + returned


def _groups(question: QuestionKey, got: list[Outcome]) -> tuple[GroupResult, ...]:
    """The first group counts double. The others depend on it, so a constant earns nothing."""
    results: dict[str, list[bool]] = {}
    for case, outcome in zip(question.cases, got, strict=True):
        results.setdefault(case.group, []).append(_passes(case, outcome))
    first = question.cases[0].group
    groups = []
    for name, worth in group_points(question).items():
        passed = results[name]
        earned = worth if all(passed) and all(results[first]) else 0
        groups.append(GroupResult(name, sum(passed), len(passed), earned, worth))
    return tuple(groups)


def _summary(
    name: str, shown: list[Outcome], failure: Failure | None, public: Seen, hidden: Seen
) -> str:
    if public.out_of_time and not all(shown):
        return f"`{name}` was still running when its time was up. Look for a loop that never ends."
    if failure:
        return ""
    if hidden.out_of_time or hidden.lost:
        return f"`{name}` is right on the public inputs, but did not finish on the fresh ones."
    return (
        f"`{name}` is right on the public inputs, but not on fresh ones of the same kinds. "
        "It has to work for any input, not only those that the check shows."
    )


def _first_list(question: QuestionKey) -> str:
    pairs = zip(question.parameters, question.cases[0].arguments, strict=False)
    return next((name for name, value in pairs if isinstance(value, list)), "x")


def _as_typed(argument: Plain, style: str) -> str:
    text = show(argument)
    return f"np.array({text})" if style == "arrays" and isinstance(argument, list) else text


def _describe(outcome: Outcome) -> str:
    if "value" in outcome:
        printed = outcome.get("printed", "").strip()
        only_printed = outcome["value"] is None and printed
        return f"None (it printed {show(printed, 80)})" if only_printed else show(outcome["value"])
    if "error" in outcome:
        return f"{outcome['error']}: {outcome.get('message', '')}".rstrip(": ")
    return "nothing: it did not finish"
