import re
from dataclasses import replace
from functools import cache

import pytest
from bs4 import BeautifulSoup

from course_lib.grading.reports.copies import _handed_out, groups
from course_lib.grading.reports.reports import write_reports
from course_lib.grading.result import Answer
from course_lib.grading.store import GradingFolder
from tests.grading import cohort
from tests.grading.graded import PRECISION, RECALL, graded, result

NAME = "01_confusion_matrix"
PROSE = (
    "My uncle inspected track in Wales for thirty years, and he always said that a quiet morning "
    "proves nothing at all. This gadget overlooks six cracks in ten, so walk the line yourself "
    "until somebody has tried it on pictures from a different winter."
)
ODD_CODE = """def four_counts(y_true, y_pred):
    boxes = dict.fromkeys(["11", "01", "10", "00"], 0)
    left = list(map(str, y_true))[::-1]
    right = list(map(str, y_pred))[::-1]
    while left and right:
        word = left.pop()[:1] + right.pop()[:1]
        assert word in boxes.keys(), repr(word)
        boxes.update({word: boxes.get(word) - -1})
    del left, right
    return tuple(reversed([*boxes.values()][::-1]))"""


def written(text):
    return {"to_the_manager": f'to_the_manager = """{text}"""'}


def results_of(works):
    return [cohort.judged(NAME, f"{n:03}", one, run_functions=False) for n, one in enumerate(works)]


@cache
def given():
    return _handed_out.handed_out(cohort.key(NAME))


def among(results):
    found = groups.groups_among(results, given(), lambda stem: results[int(stem)])
    return [[int(student.stem) for student in group.students] for group in found]


def alike(works):
    return among(results_of(works))


def folder_of(path, works):
    folder = GradingFolder.create(path, cohort.key(NAME), seed=7)
    for one in results_of(works):
        folder.save(replace(one, student=f"Fixture <i>{one.student}"))
    return folder


def section(folder):
    write_reports(folder)
    return BeautifulSoup((folder.path / "class.html").read_bytes(), "html.parser").find(id="alike")


@pytest.mark.parametrize(("size", "ring"), [(2, 2), (5, 2), (10, 10), (40, 10), (300, 30)])
@pytest.mark.parametrize("disguise", ["identical", "renamed", "reworded", "prose only"])
def test_a_ring_is_one_group_whatever_its_size(size, ring, disguise):
    works = cohort.honest_class(NAME, size, seed=2)
    works[0] |= written(PROSE)
    works[1:ring] = [cohort.copied(works[0], works[n], disguise, NAME, n) for n in range(1, ring)]
    assert alike(works) == [[*range(ring)]]


def test_identical_notebooks_need_no_prose():
    works = cohort.honest_class(NAME, 40, seed=2)
    works[:10] = [works[1] | {"to_the_manager": cohort.blanks(NAME)["to_the_manager"]}] * 10
    assert alike(works) == [[*range(10)]]


def test_a_small_notebook_counts_only_if_the_file_is_the_same(tmp_path):
    both = [
        result(name, why="Hardly any parcels were fragile, so doing nothing looks excellent.")
        for name in "AB"
    ]
    assert not groups.copies_in(graded(tmp_path / "typed", *both))
    assert groups.copies_in(graded(tmp_path / "sent", *(replace(one, digest="d") for one in both)))


@pytest.mark.parametrize("size", [5, 300])
def test_one_unusual_function_is_found_under_other_names(size):
    works = cohort.honest_class(NAME, size, seed=2)
    works[0]["four_counts"] = ODD_CODE
    works[3]["four_counts"] = re.sub("boxes|left|word", r"my_\g<0>", ODD_CODE) + "  # done"
    assert alike(works) == [[0, 3]]


def test_the_same_odd_numbers_are_found_unless_they_fit_other_numbers():
    works = cohort.honest_class(NAME, 30, seed=2)
    odd = {"crack_recall": 0.7139, "printed_precision": 0.4417, "filter_fpr": 0.0871}
    for n in (4, 9):
        works[n] |= {name: f"{name} = {value}" for name, value in odd.items()}
    results = results_of(works)
    assert among(results) == [[4, 9]]
    fits = {name: [3] for name in odd}
    assert not among([replace(one, outcome=replace(one.outcome, fits=fits)) for one in results])


def test_prose_without_spaces_is_compared():
    text = "这个模型只能找到四成的断轨所以没有警报并不代表线路安全我们还应该用新的照片重新测量"
    works = cohort.honest_class(NAME, 5, seed=2)
    works[1] |= written(text)
    works[2] |= written(f"我认为{text}")
    assert alike(works) == [[1, 2]]


@pytest.mark.parametrize("size", [5, 60])
@pytest.mark.parametrize("sharing", [2, 4])
def test_honest_coincidences_are_left_alone(size, sharing):
    question = cohort.key(NAME).question
    mistakes = {
        name: f"{name} = {question(name).mistakes[0].gives[0]}"
        for name in ("crack_recall", "printed_precision", "filter_fpr")
    }
    short = "def {}(y_true, y_pred):\n    a, b, c, d = four_counts(y_true, y_pred)\n    return {}"
    functions = {
        "precision": short.format("precision", "a / (a + b) if a + b else np.nan"),
        "specificity": short.format("specificity", "d / (d + b) if d + b else np.nan"),
    }
    for shared in (
        cohort.blanks(NAME),
        mistakes,
        functions,
        written("No, because a high precision does not mean that the recall is high as well."),
        written(question("to_the_manager").prompt.replace('"', "")),
        written(" ".join(cohort._quotable(NAME))),
    ):
        works = cohort.honest_class(NAME, size, seed=2)
        works[:sharing] = [work | shared for work in works[:sharing]]
        assert not alike(works), shared


def test_starter_code_is_excused_even_if_its_notebook_is_not_at_hand():
    for size in (5, 40):
        works = cohort.honest_class(NAME, size, seed=2)
        starter = f"# {PROSE}\n{ODD_CODE}"
        assert not alike([work | {"four_counts": starter} for work in works])


def test_a_class_with_the_same_right_and_wrong_functions_is_left_alone(tmp_path):
    results = (result(f"Fixture {n}", [PRECISION, RECALL][n % 3 == 0]) for n in range(30))
    assert "No two students" in section(graded(tmp_path, *results)).text


def test_the_page_marks_what_is_shared_behind_a_closed_door(tmp_path):
    works = cohort.honest_class(NAME, 6, seed=2)
    works[0] |= written(f"<script>Unshared opening.</script> {PROSE}")
    works[1] |= written(f"{PROSE} A different ending.")
    folder = folder_of(tmp_path, works)
    found = section(folder)
    left, right = found.select("blockquote")
    assert [mark.text for mark in right.select("mark")] == [PROSE.removesuffix(".")]
    assert left.text == f"<script>Unshared opening.</script> {PROSE}"
    assert groups.about_copies(groups.copies_in(folder))[0].startswith("2 students in 1 group ")
    assert not found.select("script, i, details[open]")
    assert "Fixture <i>001" in found.details.extract().text
    assert "Fixture" not in found.text and "uncle" not in found.text


def test_nothing_else_in_the_folder_depends_on_it(tmp_path, monkeypatch):
    def files():
        write_reports(folder)
        paths = [tmp_path / "grades.csv", *tmp_path.glob("feedback/*"), tmp_path / "class.html"]
        return [path.read_bytes() for path in paths]

    folder = folder_of(tmp_path, [cohort.honest_class(NAME, 1, seed=2)[0] | written(PROSE)] * 3)
    *before, page_before = files()
    monkeypatch.setattr("course_lib.grading.reports._class_page.copies_in", lambda folder: [])
    *after, page_after = files()
    assert before == after and page_before != page_after


def test_the_finding_is_kept_until_a_result_changes(tmp_path):
    folder = folder_of(tmp_path, [w | written(PROSE) for w in cohort.honest_class(NAME, 2, seed=2)])
    first = groups.copies_in(folder)
    assert first and groups.copies_in(GradingFolder(tmp_path)) is first
    folder.save(results_of(cohort.honest_class(NAME, 2, seed=2))[1])
    assert not groups.copies_in(folder)


def test_the_page_stays_small_and_still_names_everyone(tmp_path):
    folder = GradingFolder.create(tmp_path, cohort.key(NAME), seed=7)
    (base,) = results_of([cohort.blanks(NAME) | written(PROSE)])
    verdict = base.answers["to_the_manager"].verdict
    for n in range(80):
        text = " ".join(f"w{n // 2}x{place}" for place in range(900))
        outcome = replace(
            base.outcome, answers=base.answers | {verdict.name: Answer(verdict, text)}
        )
        folder.save(replace(base, student=f"Fixture {n}", file_stem=str(n), outcome=outcome))
    found = section(folder)
    assert len(found.select("a")) == 80 and len(str(found)) < 400_000
