"""What is public stays public. `public_interface.txt` lists it; a release may only add to it.

After adding something on purpose, list it with: python -m tests.test_public_interface
"""

import contextlib
import dataclasses
import inspect
import io
import re
from pathlib import Path

import course_lib as cl
from course_lib import grading
from course_lib.cli import _COMMANDS, _parser

LISTED = Path(__file__).with_name("public_interface.txt")


def parameters(name, function):
    """A line for the callable and one for each parameter, with its place and its default."""
    yield name
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(given):
        if parameter.name.startswith("_"):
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


def interface():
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
    assert sorted(listed() - set(interface())) == []


def test_nothing_has_become_public_by_accident():
    assert sorted(set(interface()) - listed()) == []


if __name__ == "__main__":
    LISTED.write_text("\n".join(sorted(listed() | set(interface()))) + "\n", encoding="utf-8")
