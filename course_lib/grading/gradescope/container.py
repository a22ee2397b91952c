"""Where our limits pass Gradescope's own, which end the whole run and leave a student no marks."""

import math
from collections.abc import Iterator

from course_lib.sandbox.limits import Limits

_DEFAULT_MB = 768
_DEFAULT_MINUTES, _MOST_MINUTES = 10, 40
_SLOWEST = 3  # seconds on the clock for one of ours, when code sleeps; 2 on its half a processor
_OWN_MB, _OWN_SECONDS = 300, 60  # for the grader, Python and its libraries


def settings_to_raise(limits: Limits) -> Iterator[str]:
    if (memory := limits.memory + _OWN_MB) > _DEFAULT_MB:
        yield (
            f"Gradescope's default container has {_DEFAULT_MB} MB of memory, and grading may need "
            f"{memory:,.0f} MB. Choose a larger one under Autograder Settings, or build again with "
            f"--memory-mb {_DEFAULT_MB - _OWN_MB}."
        )
    minutes = math.ceil((limits.submission_time * _SLOWEST + _OWN_SECONDS) / 60)
    if minutes > _DEFAULT_MINUTES:
        fits = (_DEFAULT_MINUTES * 60 - _OWN_SECONDS) / _SLOWEST
        yield (
            f"By default Gradescope stops after {_DEFAULT_MINUTES} minutes, and grading may need "
            f"{minutes}. Raise its timeout, which goes up to {_MOST_MINUTES} minutes, or build "
            f"again with --submission-seconds {fits:g}."
        )
