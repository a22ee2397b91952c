"""Every named mistake of the course's own assignments, as the grader finds it in a student."""

from dataclasses import replace
from functools import cache

from course_lib.authoring.audit import verdicts_on
from course_lib.grading.result import Answer, Findings, Result
from course_lib.grading.store import GradingFolder
from course_lib.judging.values import restored
from course_lib.questions import Function
from tests.questions.course import key, marking


@cache
def made(name):
    """(question, the variant made, the verdict), once for each wrong option of a choice."""
    found = []
    for declared, question in zip(marking(name), key(name).questions, strict=True):
        alone = replace(key(name), questions=(replace(question, from_scratch=False),))
        for index, variant in enumerate(question.mistakes):
            for answer in _answers(declared, question, index):
                (verdict,) = verdicts_on(alone, answer)
                if variant.diagnosis in verdict.mistakes:
                    found.append((question, variant, verdict))
                else:
                    assert index >= len(declared.mistakes), "only a slip may go by another name"
    return found


def class_of(path, name, verdicts):
    """A grading folder with a student for each verdict, who answered nothing else."""
    folder = GradingFolder.create(path, key(name), seed=7)
    blank = {verdict.name: Answer(verdict) for verdict in verdicts_on(key(name), {})}
    for n, verdict in enumerate(verdicts):
        outcome = Findings({**blank, verdict.name: Answer(verdict)})
        folder.save(Result(f"Fixture {n}", f"Fixture {n}", outcome))
    return folder


def _answers(declared, question, index):
    gives = question.mistakes[index].gives
    if isinstance(declared, Function):
        own = index < len(declared.mistakes)
        return [{question.name: declared.mistakes[index].wrong if own else _slip(question, gives)}]
    if question.kind == "number":
        return [{question.name: restored(gives[0])}]
    right = dict(zip(question.names, question.expected, strict=True))
    return [{**right, question.names[label in question.reasons]: label} for label in gives]


def _slip(question, gives):
    """A scheme has no code for the common slips, so this looks their results up."""
    outcomes = {repr(restored(c.arguments)): o for c, o in zip(question.cases, gives, strict=True)}

    def function(*arguments):
        outcome = outcomes[repr(list(arguments))]
        return restored(outcome["value"]) if "value" in outcome else 1 // 0

    return function
