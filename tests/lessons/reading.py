"""The shipped lessons, read as plain JSON."""

import ast
import json
import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))

# 0.95, 5,472, 95% or 830, but not the 1 of F1 or the 05 of 05_costs.
_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3}(?!\d))*(?:\.\d+)?%?(?![\w%])")
_NOT_PROSE = re.compile(r"\]\([^)]*\)|Speaker notes \(\d+ min\)|Allow about \d+ minutes")
LARGEST_SMALL_NUMBER = 12


@cache
def cells_of(lesson):
    return json.loads((FOLDER / f"{lesson}.ipynb").read_text(encoding="utf-8"))["cells"]


def source(cell):
    return "".join(cell["source"])


def slide_type(cell):
    return cell["metadata"].get("slideshow", {}).get("slide_type")


def is_quiz(cell):
    return cell["cell_type"] == "code" and "widgets.Quiz(" in source(cell)


def is_explorer(cell):
    return cell["cell_type"] == "code" and bool(re.search(r"widgets\.\w+Explorer\(", source(cell)))


def quiz_of(cell):
    """The question, the options with their explanations, and the answer."""
    call = ast.parse(source(cell)).body[-1].value
    given = {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
    return ast.literal_eval(call.args[0]), given["options"], given["answer"]


def prose(cells):
    """All that a person typed for others to read: Markdown, notes, quizzes and alt text."""
    parts = []
    for cell in cells:
        if cell["cell_type"] == "markdown":
            parts.append(source(cell))
        elif is_quiz(cell):
            question, options, _ = quiz_of(cell)
            parts += [question, *(f"{option}: {why}" for option, why in options.items())]
        parts.append(cell["metadata"].get("alt", ""))
    return "\n".join(parts)


def code_and_outputs(cells):
    parts = []
    for cell in cells:
        if cell["cell_type"] == "code" and not is_quiz(cell):
            parts.append(source(cell))
            for output in cell["outputs"]:
                text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
                if not text.startswith("<Figure size"):
                    parts.append(text)
    return "\n".join(parts)


def _value(number):
    """One spelling for 95%, 0.95 and 0.950."""
    return round(float(number.rstrip("%").replace(",", "")) / (100 if "%" in number else 1), 9)


def missing_phrases(cells, pinned):
    text = prose(cells) + code_and_outputs(cells)
    return [phrase for phrase in pinned if phrase not in text]


def unbacked_numbers(cells, phrases):
    """Each number of the prose that is in no code, no output and none of `phrases`, in context."""
    backed = {_value(number) for number in _NUMBER.findall(code_and_outputs(cells))}
    text = prose(cells)
    covered = {
        place
        for phrase in phrases
        for match in re.finditer(re.escape(phrase), text)
        for place in range(*match.span())
    }
    covered |= {place for match in _NOT_PROSE.finditer(text) for place in range(*match.span())}
    return [
        (match[0], " ".join(text[max(match.start() - 40, 0) : match.end() + 25].split()))
        for match in _NUMBER.finditer(text)
        if not (match[0].isdigit() and int(match[0]) <= LARGEST_SMALL_NUMBER)
        and match.start() not in covered
        and _value(match[0]) not in backed
    ]


def value_of(lesson, cell):
    """What a cell shows, from running only those statements before it that it depends on."""
    cells = cells_of(lesson)
    code = [source(c) for c in cells[: cells.index(cell) + 1] if c["cell_type"] == "code"]
    *statements, last = ast.parse("\n".join(code)).body
    needed, kept = _names(last, ast.Load), []
    for statement in reversed(statements):
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if is_import or _names(statement, ast.Store) & needed or ".fit(" in ast.unparse(statement):
            needed |= _names(statement, ast.Load)
            kept.insert(0, statement)
    namespace = {}
    exec(ast.unparse(ast.Module(kept, [])), namespace)
    return eval(ast.unparse(last), namespace)


def _names(tree, use):
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
