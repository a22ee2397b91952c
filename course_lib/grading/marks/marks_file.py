"""marks.csv: a row for each written answer and each override, without names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from course_lib.grading import editable_table
from course_lib.grading.csv_files import Cell, as_typed, table_bytes
from course_lib.grading.editable_table import number
from course_lib.grading.marks.mark import KINDS, UNMARKED, code
from course_lib.grading.marks.totals import CHANGED, Line
from course_lib.judging.key import AnswerKey, QuestionKey
from course_lib.support.errors import CourseError
from course_lib.support.versioned import refuse_newer

SHEET = "marks.csv"
VERSION = 2
RUBRIC = "Rubric"
COLUMNS = ("question", "answer", "mark", "out of", "comment", "look again", "guide", "id")
CUT_SHORT = (
    "this row stops early, so the file may have been cut short. Complete the row and end it with "
    "a line break, or delete it. Marks taken in earlier are safe."
)
_NEEDED = ("mark", "comment", "id")
_MEND = "Mend it in a text editor, or save it again. Marks taken in earlier are safe."
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d.*|\d+[-/. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[-/. ]+\d+")
_ID = re.compile(
    rf"v(\d+)-([a-z]{{10}})-((?:(?:{'|'.join(KINDS)})-)?[a-z]{{6}}(?:/[\d.e+]+)?)"
    rf"-([a-z]{{12}}|{UNMARKED})(?:-(\d[\d.e+]*))?"
)


@dataclass(frozen=True)
class MarkRow:
    """A row as it came back. Its id gives `whose` answer, the text `seen` and the `revision`."""

    where: str
    whose: str
    seen: str
    revision: str
    ticked: float | None  # what the revision's ticks came to when the row was written
    mark: str
    comment: str
    confirmed: bool
    outdated: bool  # it was flagged as a mark for an earlier answer
    cut: frozenset[str]  # the columns whose cells may have lost their ends


@dataclass
class MarksFile:
    separator: str = ","
    rows: list[MarkRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    has_extras: bool = False  # someone typed outside our rows and columns


def answer_code(key: AnswerKey, student: str, question: str) -> str:
    """Stands for a name. Sorting by it gives each question its own order of students."""
    return code(key.assignment, student, question)


def wording(question: QuestionKey) -> str:
    """The question's Markdown, without its heading."""
    return re.sub(r"\A#+ .*", "", question.prompt).strip() or question.title


def guide(question: QuestionKey) -> list[tuple[str, str]]:
    """What a marker needs beside an answer, as (label, text)."""
    rubric = "\n".join(f"[{points:g}] {criterion}" for criterion, points in question.rubric)
    model = re.sub(r"(?<=\S)\n(?![\s*-]|\d+[.)] )", " ", question.model_answer)  # unwrapped
    parts = [(RUBRIC, rubric), ("Model answer", model)]
    return [(label, text) for label, text in parts if text]


def sheet_row(key: AnswerKey, line: Line) -> list[Cell] | None:
    """None for an automatic mark that nobody has touched."""
    if not (line.for_a_marker or line.given is not None or line.comment or line.flags):
        return None
    name = line.question.name
    whose = answer_code(key, line.result.student, name)
    revision = line.mark.revision if line.mark else UNMARKED
    cure = "To accept that," if line.given is None else "Change the mark, or"
    flags = " ".join([*line.flags, f"{cure} type ok here."]) if line.flags else ""
    id_ = f"v{VERSION}-{whose}-{line.seen}-{revision}"
    id_ += f"-{line.given:g}" if line.criteria else ""
    own = _guide_text(line.question) if line.question.story else ""
    return [name, line.text, line.given, line.question.points, line.comment, flags, own, id_]


def sheet_bytes(key: AnswerKey, rows: Iterable[list[Cell]], separator: str) -> bytes:
    """A question at a time, with its guide in its first row unless each row has its own."""
    order: dict[Cell, int] = {question.name: n for n, question in enumerate(key.questions)}
    table = sorted(rows, key=lambda row: (order[row[0]], str(row[-1])))
    for question in key.questions:
        if first := next((row for row in table if row[0] == question.name), None):
            first[-2] = first[-2] or _guide_text(question)
    return table_bytes([COLUMNS, *table], separator)


def read_sheet(content: bytes, name: str) -> MarksFile:
    """Rows and columns may be in any order. What cannot be read is listed in `problems`."""
    try:
        table = editable_table.read_sheet(content, name)
    except CourseError as error:
        cure = f"The file may have been cut short. {_MEND}"
        return MarksFile(problems=[re.sub(r"Export (the gradebook|it) again\.", cure, str(error))])
    sheet = MarksFile(";" if table.separator == ";" else ",")
    header: list[str] = []
    open_ended = not table.file.text.endswith(("\n", "\r"))
    for n, row in enumerate(table.rows, 1):
        # Answers hold line breaks, so a spreadsheet's row and an editor's line may differ.
        place = f"line {n}" if n == row.line else f"row {n} (line {row.line})"
        titles = [" ".join(cell[:40].lower().split()) for cell in row.cells]
        if set(_NEEDED) <= set(titles):
            header = titles
            if twin := next((title for title in _NEEDED if header.count(title) > 1), None):
                return MarksFile(
                    problems=[f"{name}, {place}: rename one of the two {twin} columns."]
                )
        elif header:
            unfinished = open_ended and n == len(table.rows)
            # Half a letter at the end would garble every accent in the file.
            if unfinished and (len(row.cells) < len(header) or not content[-1:].isascii()):
                return MarksFile(problems=[f"{name}, {place}: {CUT_SHORT}"])
            cut = frozenset(header[len(row.cells) - unfinished :])
            _read_row(sheet, header, row.cells, f"{name}, {place}", cut)
        else:
            sheet.has_extras |= any(row.cells)
    if sheet.has_extras and not header:
        sheet.problems.append(
            f"{name} has no row of headings with mark, comment and id, each in its own column. "
            "Put the headings back."
        )
    return sheet


def read_points(text: str, most: float) -> float | None:
    """`1.5`, `1,5`, or `1.5/2` for a question worth 2. Raises ValueError."""
    if not text:
        return None
    plain = re.sub(r"^(?=[.,]\d)", "0", unicodedata.normalize("NFKC", text))
    # "1 2" is a slip, not twelve.
    numbers = [None if " " in part.strip() else number(part) for part in plain.split("/")]
    points = numbers[0]
    if points is None or not 0 <= points <= most or numbers[1:] not in ([], [most]):
        date = _DATE.fullmatch(text)
        hint = " If the spreadsheet made it a date, use the other decimal sign." if date else ""
        raise ValueError(f"the mark “{text[:40]}” is not a number from 0 to {most:g}.{hint}")
    return round(abs(points), 3)  # abs, for -0


def _guide_text(question: QuestionKey) -> str:
    parts = [("Question", wording(question)), *guide(question)]
    parts[:0] = [("Given", question.recap)] * bool(question.story and question.recap)
    return "\n".join(f"{label}: {text}" for label, text in parts)


def _read_row(
    sheet: MarksFile, header: list[str], cells: Sequence[str], where: str, cut: frozenset[str]
) -> None:
    row = dict(zip(header, cells, strict=False))
    mark, comment = row.get("mark", "").lstrip("'"), as_typed(row.get("comment", ""))
    found = _ID.fullmatch(row.get("id", "").lower())
    if found:
        refuse_newer(int(found[1]), VERSION, where)
        flags = row.get("look again", "")
        confirmed, outdated = flags.lower().rstrip(".") in ("ok", "okay"), CHANGED in flags
        _, whose, seen, revision, sum_ = found.groups()
        ticked = number(sum_ or "")
        if "/" not in seen and (most := number(row.get("out of", ""))):  # version 1's id
            seen += f"/{most:g}"
        sheet.rows.append(
            MarkRow(where, whose, seen, revision, ticked, mark, comment, confirmed, outdated, cut)
        )
    elif any(_ID.fullmatch(cell) for cell in cells):
        sheet.problems.append(
            f"{where}: the cells are not under their headings. In a text editor, put quotation "
            "marks round a mark or comment that has a comma in it."
        )
    elif mark or comment:
        sheet.problems.append(
            f"{where}: the id “{row.get('id', '')[:40]}” is not one of ours, so this mark belongs "
            "to nobody. Put the id back, or delete the row."
        )
    ours = {column for column, title in enumerate(header) if found and title in COLUMNS}
    sheet.has_extras |= any(cell for n, cell in enumerate(cells) if n not in ours)
