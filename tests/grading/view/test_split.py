"""`course split`, and merging what the markers send back."""

import json
import random
from dataclasses import replace

import pytest

from course_lib.cli import main
from course_lib.grading.marks.journal import Journal
from course_lib.grading.marks.mark import Mark
from course_lib.grading.marks.totals import Line
from course_lib.grading.reports._markers import Markers
from course_lib.grading.store import GradingFolder
from tests.grading.graded import CRITERION, MODEL, PRECISION, Window, graded, grades, key, result
from tests.grading.view.markers import answers_of, download, merge, packet, page_of

MARKERS = ["One", "Two", "Três"]


def student(n, text=None):
    return result(f"Fixture {n:02}", why=text or ("The same words." if n < 3 else f"Answer {n}."))


@pytest.fixture
def folder(tmp_path):
    """Twelve different answers, of which three students gave one, and a blank."""
    folder = graded(tmp_path / "graded", *map(student, range(14)), result("Fixture Blank", why=""))
    assert split(folder, *MARKERS) == 0
    return folder


def split(folder, *words):
    return main(["split", str(folder.path), *words])


def texts(folder, marker):
    return sorted(answer["text"] for answer in answers_of(folder.path, marker))


def written(folder, marker):
    """The marks in grades.csv of the answers on this marker's page."""
    ids, rows = {answer["id"] for answer in answers_of(folder.path, marker)}, grades(folder)
    return {rows[name]["why"] for name, a in Window(folder).answers.items() if a["id"] in ids}


def test_each_answer_goes_to_one_marker_and_identical_ones_together(folder):
    shares = [texts(folder, marker) for marker in MARKERS]
    assert [len(set(share)) for share in shares] == [4, 4, 4]
    assert sum(map(len, shares)) == 14
    assert sorted(share.count("The same words.") for share in shares) == [0, 0, 3]


def test_a_page_has_the_guide_and_no_names_or_other_solutions(folder):
    html, held = page_of(folder.path, "One").read_text("utf-8"), packet(folder.path, "One")
    assert CRITERION in html and MODEL in html
    assert [page["name"] for page in held["pages"]] == ["why"]
    assert "Fixture" not in html and PRECISION.splitlines()[1] not in html and "0.75" not in html


def test_marks_come_back_under_their_markers_names(folder):
    ways = {"One": [True, True], "Two": [False, True], "Três": 0.5}
    files = [download(folder.path, m, lambda *_, m=m: ways[m]) for m in MARKERS]
    assert merge(folder.path, *files) == 0
    assert [written(folder, marker) for marker in MARKERS] == [{"2"}, {"1"}, {"0.5"}]
    history = Journal(folder.path).marks
    assert {(m.marker, m.points) for m in history} == {("One", 2), ("Two", 1), ("Três", 0.5)}
    assert merge(folder.path, *files) == 0
    assert Journal(folder.path).marks == history


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0, 1)])
def test_a_markers_latest_download_counts_in_whatever_order_they_come(folder, order):
    marks = (1, 2, 1.5)
    files = [download(folder.path, "One", lambda *_, n=n: marks[n], minute=n) for n in range(3)]
    for n in order:
        assert merge(folder.path, files[n]) == 0
    assert written(folder, "One") == {"1.5"}
    assert not any(row["notes"].startswith("Look") for row in grades(folder).values())


def test_a_mark_that_the_instructor_changed_meanwhile_stands_and_is_flagged(folder):
    merge(folder.path, download(folder.path, "One", lambda *_: 1))
    window = Window(folder)
    name = next(name for name, answer in window.answers.items() if answer["marker"] == "One")
    window.give(name, 2)
    merge(folder.path, download(folder.path, "One", lambda *_: 0, minute=5))
    assert grades(folder)[name]["why"] == "2"
    assert "One, in their own page, gave 0." in grades(folder)[name]["notes"]


def test_a_mark_for_an_answer_that_has_changed_since_is_flagged(folder):
    sent = download(folder.path, "One", lambda *_: [True, True])
    for n in range(14):
        folder.save(student(n, f"A second try by {n}."))
    merge(folder.path, sent)
    notes = [row["notes"] for row in grades(folder).values() if row["why"] == "2"]
    assert notes and all("The answer has changed" in note for note in notes)


def test_late_work_is_dealt_and_nobody_loses_an_answer(folder):
    before = {marker: texts(folder, marker) for marker in MARKERS}
    folder.save(student(20))
    folder.save(student(21, "The same words."))
    assert split(folder, "one", "TWO", "Três") == 0
    after = {marker: texts(folder, marker) for marker in MARKERS}
    assert all(set(before[marker]) <= set(after[marker]) for marker in MARKERS)
    assert sorted(share.count("The same words.") for share in after.values()) == [0, 0, 4]
    assert sum(map(len, after.values())) == 16


def test_the_unmarked_answers_of_a_marker_who_is_left_out_go_to_the_others(folder, capsys):
    done = next(text for text in texts(folder, "Two") if text.startswith("Answer"))
    merge(folder.path, download(folder.path, "Two", lambda a, _: 1 if a["text"] == done else None))
    assert split(folder, "One", "Três") == 0
    assert "went from Two to the others" in capsys.readouterr().out
    assert texts(folder, "Two") == [done]
    assert len(texts(folder, "One") + texts(folder, "Três")) == 13


def test_a_marker_who_gets_nothing_is_named(folder, capsys):
    assert split(folder, *MARKERS, "Four") == 0
    assert "Nothing is left for Four" in capsys.readouterr().out
    assert not page_of(folder.path, "Four").exists()


def test_each_question_can_have_markers_of_its_own(tmp_path):
    how = replace(key().question("why"), name="how")
    two = replace(key(), questions=(*key().questions, how))
    folder = GradingFolder.create(tmp_path, two, seed=7)
    for one in map(student, range(3, 9)):
        answers = one.answers | {"how": one.answers["why"]}
        folder.save(replace(one, outcome=replace(one.outcome, answers=answers)))
    assert split(folder, "One", "--question", "why") == 0
    assert split(folder, "Two", "Três", "--question", "how") == 0
    pages = [page for marker in MARKERS for page in packet(tmp_path, marker)["pages"]]
    assert [(p["name"], len(p["answers"])) for p in pages] == [("why", 6), ("how", 3), ("how", 3)]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["One", "one"], "the same name"),
        (["One", "--question", "whyy"], "Did you mean why"),
        (["One", "--question", "share"], "one of: why"),
    ],
)
def test_a_split_that_cannot_be_made_changes_nothing(folder, capsys, words, said):
    before = {path: path.read_bytes() for path in (folder.path / "markers").iterdir()}
    assert split(folder, *words) == 2
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in (folder.path / "markers").iterdir()} == before


@pytest.mark.parametrize("name", ["../up", "One,Two", "", "x" * 41])
def test_a_name_that_cannot_be_a_files_is_refused(folder, capsys, name):
    with pytest.raises(SystemExit):
        split(folder, name)
    assert "cannot name a marker's file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ({"points": 7}, "mark 2: 7 is not a mark from 0 to 2"),
        ({"points": "many"}, "mark 2: it is damaged"),
        ({"time": "noon"}, "mark 2: it is damaged"),
        ({"comment": None}, "mark 2: it is damaged"),
        ({"seen": "override-bbbbbb/2"}, "mark 2: it is not for a written answer"),
        ({"id": "b" * 10}, "mark 2: no answer in this grading folder has this id"),
    ],
)
def test_a_bad_mark_is_named_and_the_others_count(folder, capsys, damage, said):
    sent = download(folder.path, "One", lambda *_: 1)
    data = json.loads(sent.read_bytes())
    data["marks"][1] |= damage
    sent.write_text(json.dumps(data), encoding="utf-8")
    assert merge(folder.path, sent) == 1
    assert said in capsys.readouterr().out
    assert len(Journal(folder.path).marks) == len(data["marks"]) - 1


def test_the_wrong_file_is_explained(folder, capsys):
    sent = download(folder.path, "One", lambda *_: 1)
    whole = sent.read_text("utf-8")
    assert merge(folder.path, page_of(folder.path, "One")) == 1
    assert "Download my marks" in capsys.readouterr().out
    for text, status, said in [
        (whole[:200], 1, "is cut short"),
        (whole.replace("01_confusion_matrix", "hw4"), 1, "has marks for hw4"),
        (whole.replace('"version": 1', '"version": 2'), 2, "newer version"),
    ]:
        sent.write_text(text, encoding="utf-8")
        assert merge(folder.path, sent) == status
        assert said in "".join(capsys.readouterr())
    assert not Journal(folder.path).marks


def simulated(rng, harshness):
    """Three markers, of whom the first misses this share of the criteria that are met."""
    question, marks = key().question("why"), []
    for n in range(90):
        marker = MARKERS[n % 3]
        met = sum(rng.random() < 0.6 * (1 - harshness * (n % 3 == 0)) for _ in range(2))
        mark = Mark(f"Fixture {n:02}", "why", met, "", "", "", revision="", marker=marker)
        marks.append(Line(student(n + 3), question, mark))
    markers = Markers()
    for line in marks:
        markers.add(line)
    return markers


def test_markers_who_are_alike_seldom_stand_out_and_a_harsh_one_does():
    rng = random.Random(0)
    alike = [simulated(rng, 0).comparisons() for _ in range(200)]
    assert 0 < sum(any(one.stands_out for one in some) for some in alike) <= 14
    harsh = [simulated(rng, 0.5).comparisons()[0] for _ in range(50)]
    assert sum(one.marker == "One" and one.stands_out for one in harsh) >= 43
    dealt = {f"Fixture {n + 3:02}": MARKERS[n % 3] for n in range(90)}
    assert simulated(rng, 0).at_random({"why": dealt}) and not simulated(rng, 0).at_random({})
