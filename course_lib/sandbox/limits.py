"""How much of the machine one submission may use."""

from collections.abc import Iterable
from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    """Times are seconds on a processor, so waiting for a busy machine is free. Sizes are MB."""

    cell_time: float = 10
    call_time: float = 5
    submission_time: float = 120
    memory: float = 1000
    output: float = 10
    disk: float = 100
    user: int | None = None  # a grader that is root runs student code with this uid and gid

    def values_of(self, stops: Iterable[str]) -> dict[str, float]:
        """The limits among `stops`. A result that met one is made again when it changes."""
        return {stop: getattr(self, stop) for stop in sorted(stops) if hasattr(self, stop)}

    def explain(self, stop: str) -> str:
        """Why code was stopped, to follow "This cell". `stop` is a limit's name or "crash"."""
        loop = "Look for a loop that never ends."
        return {
            "cell_time": f"was stopped after {self.cell_time:g} s, the time limit. {loop}",
            "call_time": f"was stopped after {self.call_time:g} s, the time limit. {loop}",
            "submission_time": (
                f"was stopped because the notebook was running out of its time limit of "
                f"{self.submission_time:g} s. {loop}"
            ),
            "memory": f"was stopped for using more than {self.memory:g} MB of memory.",
            "output": f"was stopped for printing more than {self.output:g} MB of output.",
            "disk": f"was stopped for writing more than {self.disk:g} MB to disk.",
            "threads": "was stopped for starting too many threads or processes.",
            "crash": "crashed Python or shut it down.",
        }[stop]
