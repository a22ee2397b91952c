"""What is public stays public. `public_interface.txt` lists it; a release may only add to it.

After adding something on purpose, list it with: python -m tests.test_public_interface
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import re
import tempfile
import typing
from pathlib import Path

import pytest

import course_lib as cl
from course_lib import authoring, grading
from course_lib.authoring.bank import bank_importable
from course_lib.authoring.plan import PLAN_FILE, read_plan
from course_lib.cli import _COMMANDS, _parser
from course_lib.support.errors import CourseError
from tests.upkeep import ask_for

ROOT = Path(__file__).parents[1]
LISTED = Path(__file__).with_name("public_interface.txt")


def parameters(name, function):
    """A line for the callable and one for each parameter, with its place and its default."""
    yield name
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(given):
        if parameter.name.startswith("_"):
            continue
        if typing.get_origin(parameter.annotation) is typing.Unpack:
            (keywords,) = typing.get_args(parameter.annotation)
            yield from (f"{name}(*: {keyword})" for keyword in keywords.__annotations__)
            continue
        where = "*" if parameter.kind >= parameter.VAR_POSITIONAL else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name}({where}: {parameter.name}{default})"


def members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("course_lib")]
    fields = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for member in {*fields, *(member for base in ours for member in vars(base))}:
        if not member.startswith("_"):
            value = getattr(cls, member, None)
            full = f"{name}.{member}"
            yield from parameters(full, value) if inspect.isfunction(value) else [full]


def is_made_by_users(cls):
    """The other classes are results. Their attributes are public, but not their constructors."""
    made = (cl.BinaryCounts, cl.ConfusionMatrix)
    return cls in made or cls.__module__.split(".")[1] in ("widgets", "questions")


def bank_interface():
    """Here it is the calls that are public, and no attribute of what they return."""
    calls = {name: getattr(authoring, name) for name in authoring.__all__ if name != "Ask"}
    for kind in ("number", "function", "choice", "written"):
        calls[f"Ask.{kind}"] = getattr(authoring.Ask, kind)
    for method in ("saying", "giving", "when"):
        calls[f"mistake().{method}"] = getattr(authoring.mistake("Title", "Message"), method)
    for short, value in calls.items():
        name = f"course_lib.authoring.{short}"
        yield from parameters(name, value) if callable(value) else [name]


def shared_mistakes():
    with bank_importable(ROOT / "solutions"):
        found = vars(importlib.import_module("bank.mistakes"))
    return {f"bank.mistakes.{name}" for name in found if re.fullmatch(r"[A-Z][A-Z0-9_]*", name)}


def plan_settings():
    """The message about an unknown setting lists those that its table has."""
    lecture = '[lectures.NAME]\nsections = ["01"]\n'
    tables = ["", lecture, f"{lecture}[lectures.NAME.slides.NAME]\n", "[assignments.NAME]\n"]
    for table in tables:
        with tempfile.TemporaryDirectory() as root:
            Path(root, PLAN_FILE).write_text(f"version = 1\n{table}zzz = 1", encoding="utf-8")
            with pytest.raises(CourseError) as error:
                read_plan(Path(root))
        where, known = re.fullmatch(r"(.+?): .* There are: (.+)\.", str(error.value)).groups()
        yield from (f"{where.replace(',', '')} {setting}" for setting in known.split(", "))


def interface():
    yield from bank_interface()
    yield from plan_settings()
    for function in (cl.by_group, cl.multilabel_counts):  # their results' classes are not public
        result = inspect.signature(function).return_annotation
        yield from members(f"course_lib.{function.__name__}()", result)
    for module in (cl, cl.data, cl.plots, cl.widgets, cl.questions, grading):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            is_class = inspect.isclass(value)
            if is_class:
                yield from members(name, value)
            called = is_made_by_users(value) if is_class else callable(value)
            yield from parameters(name, value) if called else [name]
    for command in _COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            _parser(command).parse_args([command, "--help"])
        yield f"course {command}"
        for flag in re.findall(r"(?m)^  (--[a-z-]+)", text.getvalue()):
            yield f"course {command} {flag}"


def listed():
    return set(LISTED.read_text(encoding="utf-8").splitlines())


def test_nothing_public_has_gone_or_changed():
    gone = listed() - set(interface())
    assert sorted(line for line in gone if not line.startswith("bank.")) == []


def test_nothing_has_become_public_by_accident():
    assert sorted(set(interface()) - listed()) == []


def test_the_shared_mistakes_are_those_listed():
    """Instructors' questions import them. In their own clone, the file is theirs to change."""
    if changed := shared_mistakes() ^ {line for line in listed() if line.startswith("bank.")}:
        ask_for(f"{LISTED.name} and solutions/bank/mistakes.py differ in {sorted(changed)}.")


def test_the_manual_teaches_all_that_the_bank_is_written_in():
    pages = ("writing-questions.md", "exams.md")
    manual = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    lines = "\n".join(bank_interface())
    names = re.findall(r"(?m)\.(\w+)$", lines)
    keywords = {f"{word}=" for word in re.findall(r"\(\*: (\w+)", lines)}
    keywords -= {"parts=", "lines=", "wrong=", "changes="}  # these stand for any arguments
    assert sorted(word for word in {*names, *keywords} if word not in manual) == []


if __name__ == "__main__":
    lines = listed() | set(interface()) | shared_mistakes()
    LISTED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
