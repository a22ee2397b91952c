import sys

import pytest

from course_lib.authoring.assignment import load_assignment
from course_lib.sandbox.host import Sandboxes
from course_lib.sandbox.limits import Limits
from tests.grading.running.course import make_course


@pytest.fixture(scope="session")
def solution(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="session")
def key(solution):
    return load_assignment(solution).key(seed=1)


@pytest.fixture(scope="module")
def sandboxes():
    with Sandboxes(Limits()) as started:
        yield started


@pytest.fixture(scope="module")
def confined(sandboxes):
    """Sandboxes with all of the kernel's protection."""
    from course_lib.sandbox.isolation import describe_isolation

    said = describe_isolation(sandboxes)
    if sys.platform != "linux" or "Isolation: full" not in said:
        pytest.skip(said)
    return sandboxes
