import os
import shutil
import stat
import unicodedata
import zipfile
from pathlib import Path

import pytest

from course_lib.grading.intake import _entries, _picking, submissions
from course_lib.grading.intake.submissions import find_submissions
from course_lib.judging.key import read_key
from course_lib.support.errors import CourseError
from course_lib.support.notebook import dump_notebook, read_notebook
from tests.grading.classroom import LMSS, make_class, notebook, write_download, zipped

COURSE = Path(__file__).parents[3]
CHECKER = 'check = cl.Checker("01_matrix")'
DONE = notebook(CHECKER, "def precision(a, b):\n    return 1", "count = 3")
REDONE = notebook(CHECKER, "def precision(a, b):\n    return 2", "count = 4")
BLANK = notebook(CHECKER, "def precision(a, b):\n    ...", "count = ...")
LESSON = notebook("import numpy as np", "x = 1")
OTHER = notebook('check = cl.Checker("02_metric")', "def precision(a, b): return 0", "count = 9")


def find(path, **options):
    found = find_submissions(
        path, assignment="01_matrix", answers=["precision", "count"], **options
    )
    return {submission.student: submission for submission in found}


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


@pytest.fixture
def from_zip(tmp_path):
    def run(files, **options):
        (tmp_path / "download.zip").write_bytes(
            files if isinstance(files, bytes) else zipped(files)
        )
        return find(tmp_path / "download.zip", **options)

    return run


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def found_in(request, tmp_path, from_zip):
    if request.param == "folder":
        return lambda files: find(write_folder(tmp_path / "class", files))
    top = "week 1/" * (request.param != "zip")
    return lambda files: from_zip({top + name: content for name, content in files.items()})


def test_the_student_is_the_name_of_the_file_or_subfolder(found_in):
    files = ["a.b.ipynb", "c.d/deep/x.ipynb", "e.IPYNB", "f.ipynb.txt", "g.ipynb.json", "h.json"]
    found = found_in(dict.fromkeys([*files, "i/work"], DONE))
    assert list(found) == ["a.b", "c.d", "e", "f", "g", "h", "i"]
    assert all(
        s.read() == DONE and not s.notes and s.file_stem == s.student for s in found.values()
    )


def test_clutter_is_ignored(found_in):
    clutter = ["__MACOSX/._a.ipynb", "._a.ipynb", ".DS_Store", "Thumbs.db", "b/.venv/x/y.ipynb"]
    clutter += [".ipynb_checkpoints/a-checkpoint.ipynb", "b/.ipynb_checkpoints/w-checkpoint.ipynb"]
    found = found_in({"a.ipynb": DONE, "b/w.ipynb": DONE} | dict.fromkeys(clutter, REDONE))
    assert {name: (s.read(), s.notes) for name, s in found.items()} == dict.fromkeys(
        "ab", (DONE, ())
    )


@pytest.mark.parametrize("pack", [False, True])
def test_a_whole_course_folder_is_searched_by_content(found_in, pack):
    course = {
        "course/notebooks/01_matrix.ipynb": LESSON,
        "course/exercises/01_matrix.ipynb": BLANK,
        "course/exercises/02_metric.ipynb": OTHER,
        "course/Untitled.ipynb": DONE,
    }
    files = {"a.zip": zipped(course)} if pack else {f"a/{k}": v for k, v in course.items()}
    submission = found_in(files | {"b.ipynb": DONE})["a"]
    assert submission.read() == DONE
    assert "Untitled.ipynb" in submission.notes[0]


def test_of_two_attempts_in_a_folder_the_newer_counts(tmp_path):
    write_folder(tmp_path, {"a/z.ipynb": DONE, "a/b.ipynb": REDONE})
    os.utime(tmp_path / "a/z.ipynb", (1e9, 1e9))
    submission = find(tmp_path)["a"]
    assert (submission.read(), submission.notes) == (
        REDONE,
        ("2 attempts: the latest counts, a/b.ipynb.",),
    )


def test_numbered_copies_of_one_age_are_in_numerical_order(from_zip):
    names = {"a/w-10.ipynb": REDONE, "a/w-9.ipynb": DONE, "a/w.ipynb": DONE, "b.ipynb": DONE}
    assert from_zip(names)["a"].read() == REDONE


def test_a_choice_by_name_alone_is_said_to_be_one(from_zip):
    found = from_zip(
        {"a/w.ipynb": DONE, "a/w (1).ipynb": REDONE}
        | {"copy/w.ipynb": DONE, "copy/w (1).ipynb": DONE}
        | {"blank/w.ipynb": BLANK, "blank/w (1).ipynb": DONE}
    )
    assert found["a"].notes == ("2 attempts: a/w (1).ipynb counts.", submissions.TOSS_UP)
    assert submissions.TOSS_UP not in found["copy"].notes + found["blank"].notes


def test_work_with_no_notebook_gets_a_row(found_in):
    files = {"a.pdf": b"%PDF", "b/w.py": b"x = 1", "c.zip": b"PK\3\4cut", "d.zip": zipped({})}
    found = found_in(files | {"e.ipynb": DONE, "e.pdf": b"%PDF"})
    assert "only a.pdf" in found["a"].problem
    assert "only w.py" in found["b"].problem
    assert "c.zip is damaged" in found["c"].problem
    assert "empty" in found["d"].problem
    assert found["e"].read() == DONE
    with pytest.raises(CourseError, match="No notebook"):
        found["a"].read()


def test_a_single_notebook_and_a_class_of_one(tmp_path, from_zip):
    write_folder(tmp_path, {"one/a/first.ipynb": DONE, "one/a/second.ipynb": DONE})
    assert list(find(tmp_path / "one")) == ["a"]
    assert list(find(tmp_path / "one/a/first.ipynb")) == ["first"]
    assert list(from_zip({"a/01_matrix.ipynb": DONE})) == ["a"]
    assert list(from_zip({"week 1/a.ipynb": DONE})) == ["a"]


def test_a_class_whose_zip_and_folder_look_like_canvas_names(tmp_path):
    files = {"cs_101_2025_week/a.ipynb": DONE, "cs_101_2025_week/b.ipynb": DONE}
    write_folder(tmp_path, {"cs_101_2025_hw.zip": zipped(files)})
    assert list(find(tmp_path / "cs_101_2025_hw.zip")) == ["a", "b"]


def test_one_student_out_of_a_download_is_still_that_student(tmp_path):
    folder = "A B_12_assignsubmission_file"
    write_folder(tmp_path, {f"{folder}/w.ipynb": DONE, "ba_12_9_w.zip": zipped({"w.ipynb": DONE})})
    assert (
        list(find(tmp_path / folder)) == list(find(tmp_path / folder / "w.ipynb")) == ["A B (12)"]
    )
    assert list(find(tmp_path / "ba_12_9_w.zip")) == ["ba_12"]


def test_nothing_to_grade_is_an_error(tmp_path):
    with pytest.raises(CourseError, match="no submissions"):
        find(tmp_path)
    with pytest.raises(CourseError, match="There is no"):
        find(tmp_path / "missing")
    with pytest.raises(CourseError, match="damaged"):
        find(write_folder(tmp_path, {"x.zip": zipped({"a.ipynb": DONE})[:-30]}) / "x.zip")


def test_the_grading_folder_and_roster_are_not_students(tmp_path):
    write_folder(tmp_path, {"a.ipynb": DONE, "out/grades.csv": b"", "roster.csv": b""})
    assert list(find(tmp_path, ignore=[tmp_path / "out", tmp_path / "roster.csv", None])) == ["a"]


@pytest.mark.parametrize("name", ["../b.ipynb", "/b.ipynb", "C:\\b.ipynb", "b/../../x.ipynb"])
def test_a_path_out_of_the_zip_gets_a_row(from_zip, tmp_path, name):
    found = from_zip({"a.ipynb": DONE, name: DONE})
    assert "leads out of its zip" in found["b"].problem
    assert found["a"].read() == DONE
    assert [path.name for path in tmp_path.iterdir()] == ["download.zip"]


def test_links_locks_and_odd_compression_in_a_zip_get_rows(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        link = zipfile.ZipInfo("link.ipynb")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, "good.ipynb")
        archive.writestr("odd.ipynb", DONE, zipfile.ZIP_BZIP2)
        archive.writestr("locked.ipynb", DONE)
        archive.getinfo("locked.ipynb").flag_bits |= 1
        archive.writestr("good.ipynb", DONE)
    found = find(tmp_path / "x.zip")
    assert "is a link" in found["link"].problem
    assert "password" in found["locked"].problem
    assert "unusual" in found["odd"].problem
    assert found["good"].read() == DONE


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
def test_links_and_pipes_in_a_folder_are_not_followed(tmp_path):
    write_folder(tmp_path, {"private/solution.ipynb": DONE, "class/a.ipynb": DONE})
    (tmp_path / "class/b.ipynb").symlink_to(tmp_path / "private/solution.ipynb")
    (tmp_path / "class/c").symlink_to(tmp_path / "private")
    os.mkfifo(tmp_path / "class/d.ipynb")
    found = find(tmp_path / "class")
    assert [name for name, s in found.items() if "not followed" in (s.problem or "")] == list("bcd")


def test_too_much_when_unpacked_is_refused_unread(from_zip):
    large = b" " * 2_000_000
    files = {"a.ipynb": large, "b.zip": zipped({"w.ipynb": large}), "c.ipynb": DONE}
    found = from_zip(files, max_bytes=1_000_000)
    assert all("over the size limit of 1 MB" in found[name].problem for name in "ab")
    assert found["c"].read() == DONE


def test_a_member_that_lies_about_its_size_or_is_damaged(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ipynb", b" " * 5_000_000)
        archive.getinfo("a.ipynb").file_size = 100
        archive.writestr("b.ipynb", DONE)
        archive.getinfo("b.ipynb").CRC ^= 1
    for submission in find(tmp_path / "x.zip").values():
        with pytest.raises(CourseError, match="damaged"):
            submission.read()


def test_a_students_zip_with_too_many_files(from_zip, monkeypatch):
    monkeypatch.setattr(_entries, "MAX_ZIP_FILES", 2)
    found = from_zip({"a.zip": zipped(dict.fromkeys("xyz", "")), "b.ipynb": DONE})
    assert "limit of 2 files" in found["a"].problem
    assert found["b"].read() == DONE


def test_limits_on_a_students_zips(from_zip):
    nested = DONE
    for name in ("w.ipynb", "1.zip", "2.zip", "3.zip"):
        nested = zipped({name: nested})
    many = zipped({f"{n}.ipynb": DONE for n in range(_picking.MAX_NOTEBOOKS + 1)})
    twice = zipped({"inner.zip": zipped({"w.ipynb": DONE})})
    found = from_zip({"a.zip": nested, "b.zip": many, "c.zip": twice})
    assert "zips within zips" in found["a"].problem
    assert "201 notebooks" in found["b"].problem
    assert found["c"].read() == DONE


@pytest.mark.parametrize(
    ("module", "limit"), [(_entries, "MAX_ZIP_FILES"), (submissions, "MAX_DOWNLOAD_BYTES")]
)
def test_limits_on_the_download(from_zip, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(CourseError, match="limit"):
        from_zip({"a.ipynb": DONE, "b.ipynb": DONE})


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_in_a_zip_that_does_not_declare_its_encoding(from_zip, encoding):
    stored = "Fixture Élève Müller".encode(encoding)
    content = zipped({"x" * len(stored) + ".ipynb": DONE}).replace(b"x" * len(stored), stored)
    assert list(from_zip(content)) == ["Fixture Élève Müller"]


def test_macos_spelling_of_accents_is_the_same_student(from_zip):
    assert list(from_zip({unicodedata.normalize("NFD", "Élève.ipynb"): DONE})) == ["Élève"]


def test_stems_are_safe_distinct_and_stable(from_zip):
    first = from_zip({"ann.ipynb": DONE, "a?.ipynb": DONE})
    stems = {name: submission.file_stem for name, submission in first.items()}
    names = ["ANN", "ann", "a?", "a*", "con", "NUL.x", "dot.", "é" * 200, "tab\t"]
    later = from_zip({f"{name}.ipynb": DONE for name in names}, stems=stems)
    assert all(later[name].file_stem == stem for name, stem in stems.items())
    assert later["ann"].file_stem == "ann"
    assert len({s.file_stem.casefold() for s in later.values()}) == len(names)
    for stem in (s.file_stem for s in later.values()):
        assert not set(stem) & set('?*\t"') and stem[-1] != "." and len(stem.encode()) < 140
        assert stem.split(".")[0].lower() not in ("con", "nul")


@pytest.mark.parametrize(
    ("name", "student", "late"),
    [
        ("onefixture_12_345_01_matrix-1.ipynb", "onefixture_12", False),
        ("onefixture_LATE_12_345_work.ipynb", "onefixture_12", True),
        ("one_fixture_late_12_345_w_1_2_x.ipynb", "one_fixture_12", True),
        ("_12_345_work.ipynb", "12", False),
        ("LATE_anon_x7Yz2_345_work.ipynb", "anon_x7Yz2", True),
        ("LATE_anon_12_345_work.ipynb", "anon_12", True),
        ("fixture_2025_10_12.ipynb", "fixture_2025_10_12", False),
        ("fixture_2025_01_matrix.ipynb", "fixture_2025_01_matrix", False),
        ("Fixture One_12_assignsubmission_file_/w.ipynb", "Fixture One (12)", False),
        ("Fixture One_12_assignsubmission_file_w_1_2_x.ipynb", "Fixture One (12)", False),
        ("Week_1_fix1_attempt_2025-10-10-10-22-00_w.ipynb", "fix1", False),
        ("12-7 - Fixture One-Two - Oct 10, 2025 1022 AM/w.ipynb", "Fixture One-Two (12-7)", False),
        ("12-7 - Fixture One - w.ipynb", "Fixture One (12-7)", False),
        ("12-7 - Fixture One - 10 October 2025 1022 - a-b.ipynb", "Fixture One (12-7)", False),
    ],
)
def test_names_in_downloads(found_in, name, student, late):
    assert [(s.student, s.late) for s in found_in({name: DONE}).values()] == [(student, late)]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Sep 30, 2025 1159 PM", "Oct 1, 2025 1201 AM"),
        ("Oct 10, 2025 1230 AM", "Oct 10, 2025 130 AM"),
        ("Oct 10, 2025 1230 PM", "Oct 10, 2025 1_30 PM"),
        ("9 October 2025 2359", "10 October 2025 0900"),
        ("30 sept. 2025 2359", "1 déc. 2025 0900"),
        ("2025-10-09 2359", "2025-10-10 0900"),
    ],
)
def test_brightspace_dates(from_zip, earlier, later):
    files = {f"1-7 - A B - {later}/a.ipynb": REDONE, f"1-7 - A B - {earlier}/z.ipynb": DONE}
    assert from_zip(files)["A B (1-7)"].read() == REDONE


def test_the_latest_attempt_counts_even_if_it_is_emptier(from_zip):
    submission = from_zip({"a_1_10_w.ipynb": DONE, "a_1_11_w-1.ipynb": BLANK})["a_1"]
    assert submission.read() == BLANK
    assert "a_1_10_w.ipynb has more answers filled in." in submission.notes


@pytest.mark.parametrize(
    ("name", "content"), [("w.pdf", b"%PDF"), ("w.ipynb", OTHER), ("w.ipynb", b"{")]
)
def test_a_later_file_that_is_not_the_work_does_not_hide_it(from_zip, name, content):
    submission = from_zip({"a_1_10_w.ipynb": DONE, f"a_1_11_{name}": content})["a_1"]
    assert submission.read() == DONE
    assert f"a_1_11_{name} came later" in " ".join(submission.notes)


def test_a_blackboard_attempt_with_only_a_receipt_gets_a_row(from_zip):
    found = from_zip({"W_1_a_b_attempt_2025-10-10-10-22-00.txt": "Name: Fixture (a_b)\n"})
    assert "No notebook" in found["a_b"].problem


@pytest.mark.parametrize("lms", LMSS)
def test_students_keep_their_names_as_more_work_arrives(tmp_path, lms):
    def download(students):
        work = write_download(tmp_path / "d.zip", lms, students, lambda s, _: notebook(s.username))
        return {s.read(): (s.student, s.file_stem) for s in find(work).values()}

    students = make_class(12)
    first, later = download(students[:1]), download(students)
    assert len(later) == 12
    assert first.items() <= later.items()


@pytest.mark.parametrize(
    "checks", sorted(COURSE.glob("exercises/checks/*.json")), ids=lambda p: p.stem
)
def test_one_answer_is_found_among_the_real_course_though_all_else_is_newer(tmp_path, checks):
    key = read_key(checks)
    for folder in ("notebooks", "exercises"):
        shutil.copytree(COURSE / folder, tmp_path / "a" / folder, copy_function=shutil.copyfile)
    work = read_notebook(COURSE / "exercises" / f"{key.assignment}.ipynb")
    work["cells"].append({"cell_type": "code", "source": f"{key.questions[0].name} = 1"})
    write_folder(tmp_path, {"a/mine.ipynb": dump_notebook(work).encode(), "b.ipynb": DONE})
    os.utime(tmp_path / "a/mine.ipynb", (1e9, 1e9))
    answers = [question.name for question in key.questions]
    found = find_submissions(tmp_path, assignment=key.assignment, answers=answers)
    assert found[0].source == "a/mine.ipynb"
