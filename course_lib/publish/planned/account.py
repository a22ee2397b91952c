"""What the build tells an instructor about each of the plan's assignments."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from course_lib.authoring.assignment import Assignment
from course_lib.authoring.excerpts import Excerpt
from course_lib.authoring.picks import Pick, minutes_of, names_in, with_needs
from course_lib.judging.key import AnswerKey, read_key
from course_lib.publish.planned.running_order import RunningOrder
from course_lib.support.errors import CourseError
from course_lib.support.wording import counted


def account_of(assignment: Assignment, lectures: Sequence[RunningOrder] = ()) -> str:
    """Ask before the build writes, since it compares with what was built last."""
    key, picks = assignment.key(), with_needs(assignment.listed)
    names, listed = names_in(picks), names_in(assignment.listed)
    points = sum(question.points for question in key.edition().questions)
    lines = [
        f"{assignment.name}: {counted(len(names), 'question')}, {counted(points, 'point')}, about "
        f"{counted(minutes_of(picks), 'minute')}."
    ]
    if brought := ", ".join(name for name in names if name not in listed):
        lines.append(f"Brought along, as other questions need them: {brought}.")
    if cut := ", ".join(names_in(pick for pick in picks if _is_cut_out(pick, picks))):
        lines.append(
            f"Cut from your own notebook: {cut}. Read exercises/{assignment.name}.ipynb, and list "
            "any other question that their words lean on."
        )
    if untaught := ", ".join(_untaught(key, lectures)):
        lines.append(f"Taught in a section that no lecture has: {untaught}.")
    with suppress(CourseError):  # it has not been built before
        checks = assignment.path.parents[1] / "exercises" / "checks" / f"{assignment.name}.json"
        lines += _changes(read_key(checks), key)
    return "\n  ".join(lines)


def _is_cut_out(pick: Pick, picks: Sequence[Pick]) -> bool:
    """Whether something that stood above it in its own notebook has been left behind."""
    if not isinstance(pick, Excerpt):
        return False
    before = picks[: picks.index(pick)]
    places = {p.place for p in before if isinstance(p, Excerpt) and p.source == pick.source}
    return not places >= set(range(pick.place))


def _untaught(key: AnswerKey, lectures: Sequence[RunningOrder]) -> Iterator[str]:
    taught = {(one.lesson.stem, one.heading) for order in lectures for one in order.sections}
    for question in key.edition().questions if lectures else ():
        if (section := question.reread) and (section.lesson, section.heading) not in taught:
            yield f"{question.name} ({section.heading})"


def _changes(before: AnswerKey, now: AnswerKey) -> Iterator[str]:
    old = [question.name for question in before.edition().questions]
    if before.latest == now.latest and {*old} != {q.name for q in now.edition().questions}:
        earlier = json.dumps([*before.editions[:-1], old])
        yield f"Its questions have changed. If students have the old ones, add: earlier = {earlier}"
    for name, checksum in now.files.items():
        if before.files.get(name, checksum) != checksum:
            yield f"{name} has changed. If students have the old one, put it back before you grade."
