"""Print variants of the bank's questions, to be read as a student would meet them.

python tools/show_variants.py crack_recall robot --seeds 20
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from course_lib.authoring.bank import load_bank
from course_lib.authoring.drawing import Drawn, draw
from course_lib.judging.values import show


def lines_of(drawn: Drawn) -> Iterator[str]:
    key = drawn.variant.key()
    yield from (*drawn.scene, *drawn.ask.parts, *drawn.solution.split("\n")[1:-1])
    if key.kind == "number":
        yield f"= {show(key.expected)}"
    yield from (f"hint: {hint}" for hint in key.hints)
    for known in key.mistakes[: len(getattr(drawn.variant.question, "mistakes", ()))]:
        gives = "" if key.cases else show(list(known.gives))
        yield f"{gives} {known.diagnosis.title}: {known.diagnosis.message}"


def main() -> None:
    parser = argparse.ArgumentParser(description="The original, then what is new in each variant.")
    parser.add_argument("names", nargs="+", metavar="QUESTION")
    parser.add_argument("--seeds", type=int, default=5, metavar="N")
    args = parser.parse_args()
    bank = load_bank(Path(__file__).resolve().parents[1] / "solutions")
    for name in args.names:
        original = list(lines_of(draw(bank[name], None)))
        print(f"===== {name}", *original, sep="\n")
        for seed in map(str, range(args.seeds)):
            new = (line for line in lines_of(draw(bank[name], seed)) if line not in original)
            print(f"----- {seed}", *new, sep="\n")


if __name__ == "__main__":
    main()
