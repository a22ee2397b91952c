"""The students' copy of the course, as file names and their contents."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import jinja2

import course_lib
from course_lib import data
from course_lib.authoring.cache import digest, recall, remember
from course_lib.authoring.exercises import Change, changes_for, handed_out, leftovers
from course_lib.authoring.plan import PLAN_FILE, read_plan
from course_lib.authoring.solution import has_marker
from course_lib.judging.key import AnswerKey
from course_lib.publish.drills import drill_changes, without_telling
from course_lib.publish.lessons import lesson_paths
from course_lib.publish.planned.handouts import with_lectures
from course_lib.support.drills import is_drills
from course_lib.support.errors import CourseError
from course_lib.support.locate import shipped_materials
from course_lib.support.notebook import dump_notebook, parse_notebook, source_of, student_version
from course_lib.support.sides import COPY_NOTICE, is_for_students
from course_lib.support.wording import as_markdown

_PACKAGE = Path(course_lib.__file__).parent
_TEMPLATES = Path(__file__).parent / "_student"
_SET_UP = ("run.py", "pyproject.toml", "environment.yml", "LICENSE")
_IGNORED = ".venv/\n__pycache__/\n.ipynb_checkpoints/\n/my-course/\n.DS_Store\n"
_DECKS = (".html", ".pdf", ".pptx")
_LITTER = ("~", ".bak", ".orig", ".pyc", ".swp", ".tmp", "Thumbs.db", "desktop.ini")


def release_files(root: Path, *, answers: bool = True) -> dict[str, bytes]:
    """Everything a student needs to set up and take the course, and nothing of the instructor's."""
    if not can_set_up(root):
        raise CourseError(
            f"The students' copy needs {', '.join(_SET_UP)}, which {root} does not have. "
            "Run this command inside a clone of the course's repository."
        )
    files = teaching_files(root, answers=answers)
    files |= {name: _set_up_file(root, name).read_bytes() for name in _SET_UP}
    for path in _files_in(_PACKAGE):
        if is_for_students(name := path.relative_to(_PACKAGE).as_posix()):
            files[f"course_lib/{name}"] = path.read_bytes()
    files[f"course_lib/{COPY_NOTICE}"] = (_TEMPLATES / COPY_NOTICE).read_bytes()
    files["environment.yml"] = _students_environment(files["environment.yml"])
    finder = (_TEMPLATES / "course_lib.py.txt").read_bytes()
    files |= {"notebooks/course_lib.py": finder, "exercises/course_lib.py": finder}
    return files | {".gitignore": _IGNORED.encode(), "README.md": _readme(root, files, answers)}


def teaching_files(root: Path, *, answers: bool = True) -> dict[str, bytes]:
    """`notebooks/` and `exercises/` as students get them."""
    paths = [path for name in ("notebooks", "exercises") for path in _files_in(root / name)]
    found = {path: path.read_bytes() for path in paths if not _is_private(path, root)}
    if (root / "solutions").is_dir():  # what is in exercises/ may be old, or have been typed into
        for change in _unbuilt(root):
            found.pop(change.path, None)
            if (content := change.content) is not None:
                found[change.path] = content.encode() if isinstance(content, str) else content
        found = {path: found[path] for path in found.keys() - _not_set(root, found)}
    files = with_lectures(root, {p.relative_to(root).as_posix(): found[p] for p in sorted(found)})
    return {name: _for_students(name, content, answers) for name, content in files.items()}


def _not_set(root: Path, paths: Iterable[Path]) -> Iterator[Path]:
    """The notebooks and checks in exercises/ that are of no assignment that students get."""
    folder, names = root / "exercises", {path.stem for path in handed_out(root)}
    for path in paths:
        is_exercise = path.suffix == ".ipynb" and path.is_relative_to(folder)
        if (is_exercise or path.match("exercises/checks/*.json")) and path.stem not in names:
            yield path


def can_set_up(root: Path) -> bool:
    return all(_set_up_file(root, name).is_file() for name in _SET_UP)


def check_destination(root: Path, out: Path) -> None:
    """A copy written among the originals would replace them, or be copied the next time."""
    place, root = out.resolve(), root.resolve()
    originals = [root / name for name in ("notebooks", "exercises", "solutions")] + [_PACKAGE]
    if place == root or any(place.is_relative_to(folder) for folder in originals):
        raise CourseError(f"{out} is part of the course itself. Give --out a folder of its own.")
    marks = (file for depth in range(3) for file in place.glob("*/" * depth + "grading.json"))
    if private := root if root.is_relative_to(place) else next((f.parent for f in marks), None):
        raise CourseError(
            f"Students must not get {private}, with its answers, and {out} would hand it out. "
            "Give --out a folder of its own."
        )


def data_credits() -> list[tuple[str, str]]:
    loaders = (data.mammography, data.spam, data.page_blocks, data.landsat, data.digits)
    shipped = [load() for load in (*loaders, data.wines, data.adult, data.emotions)]
    return [(dataset.title, dataset.credit) for dataset in shipped]


def _unbuilt(root: Path) -> list[Change]:
    """What `course build` would change. Running every solution is slow, so "nothing" is kept."""
    folders = (root / "solutions", root / "exercises", _PACKAGE)
    paths = [path for folder in folders for path in _files_in(folder)]
    paths += lesson_paths(root)  # for their titles
    if plan := read_plan(root):
        paths += [path for path in (root / PLAN_FILE, *plan.files) if path.is_file()]
    name = f"built-{digest([(p, hashlib.sha256(p.read_bytes()).hexdigest()) for p in paths])}"
    if recall(name):
        return []
    changes = [*changes_for(root, handed_out(root)), *leftovers(root), *drill_changes(root)[0]]
    changes = [change for change in changes if change.path.is_relative_to(root / "exercises")]
    remember(name, not changes)
    return changes


def _set_up_file(root: Path, name: str) -> Path:
    return root / name if (root / name).is_file() else shipped_materials() / name


def _students_environment(content: bytes) -> bytes:
    lines = re.sub(rb"(--editable \.)\[.*\]", rb"\1", content).splitlines(keepends=True)
    return b"".join(line for line in lines if not line.rstrip().endswith(b"# not for students"))


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        for path in (Path(parent, name) for name in sorted(names)):
            if not path.name.startswith(".") and not path.name.endswith(_LITTER):
                yield from [path] if path.is_file() else []


def _is_private(path: Path, root: Path) -> bool:
    """A deck holds speaker notes, and a link may lead into solutions/."""
    lessons = {lesson.stem for lesson in lesson_paths(root)}
    if path.suffix in _DECKS and (plan := read_plan(root)):
        lessons |= plan.lectures.keys()
    is_deck = path.suffix in _DECKS and path.name.split(".")[0] in lessons
    return is_deck or path.resolve().is_relative_to((root / "solutions").resolve())


def _for_students(name: str, content: bytes, answers: bool) -> bytes:
    if name.endswith(".ipynb"):
        notebook = student_version(parse_notebook(content, name))
        if any(has_marker(source_of(cell)) for cell in notebook["cells"]):
            raise CourseError(f"{name} holds a marked solution. Move it to solutions/.")
        return dump_notebook(notebook).encode("utf-8", "replace")
    if not answers and name.startswith("exercises/checks/"):
        try:
            return AnswerKey.from_json(json.loads(content)).form_only().dumps().encode()
        except ValueError:
            raise CourseError(f"{name} is not a file of checks. Move it elsewhere.") from None
    if not answers and is_drills(name):
        return without_telling(content, name)
    return content


def _readme(root: Path, files: dict[str, bytes], answers: bool) -> bytes:
    text = (_TEMPLATES / "README.md").read_text(encoding="utf-8")
    named = re.search(r"^name: *(\S+)", files["environment.yml"].decode(), re.MULTILINE)
    plan = read_plan(root)
    lectures = [f"{name}.ipynb" for name in plan.lectures] if plan else []
    readme: str = jinja2.Template(text, trim_blocks=True).render(
        plan=plan,
        plain=as_markdown,
        first=next(iter([*lectures, *(path.name for path in lesson_paths(root))]), ""),
        environment=named[1] if named else "NAME",
        form_only=not answers,
        credits=data_credits(),
    )
    return readme.encode()
