"""feedback.zip, read back by a model of each LMS."""

import io
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from course_lib.cli import main
from course_lib.grading.reports import _feedback_zip
from course_lib.grading.reports.reports import write_reports
from tests.grading.classroom import COLUMN, gradebook, make_class, write_download, zipped
from tests.grading.graded import RECALL, row_with, save_table, table
from tests.grading.lms.downloads import change, grade, settle, work, worksheet
from tests.grading.lms.importers import (
    brightspace_delivers,
    canvas_delivers,
    files_in,
    moodle_delivers,
)

STUDENTS = make_class(20)
HANDED_IN = [student for student in STUDENTS if student.attempts]
AWKWARD = (
    "<script>alert(1)</script> <b>bold</b> costs $5 or $6, *not* `x` \\(y\\) &amp;\n\n"
    "# no heading\n    \\begin{a}b\\end{a} $$z$$ [link](x)"
)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "graded"


def refreshed(folder, *changes):
    """With nothing left to mark, since only then does the summary say how to send the zip."""
    change(folder, "worth nothing,why", *changes)
    summary = write_reports(folder)
    assert summary.complete
    return folder.path / "feedback.zip", summary.text()


def whose(given):
    """Each answer is signed: the signatures in all that each person was given."""
    return {
        who: set(re.findall(r"signed (\w+)", b" ".join(files.values()).decode()))
        for who, files in given.items()
    }


def signed(name):
    return work(f"This answer is signed {name}")


def a_class(out, lms, with_roster):
    download = write_download(
        out.with_name("d.zip"), lms, STUDENTS, lambda s, latest: signed(s.lms_id * latest)
    )
    options = {"column": COLUMN} if with_roster and lms != "moodle" else {}
    return grade(out, download, gradebook(lms, STUDENTS) if with_roster else None, **options)


@pytest.mark.parametrize("with_roster", [True, False])
@pytest.mark.parametrize("lms", ["canvas", "moodle", "brightspace"])
def test_everyone_gets_their_own_feedback_and_nobody_elses(out, lms, with_roster):
    path, said = refreshed(a_class(out, lms, with_roster))
    if lms == "canvas":
        latest = {(str(s.lms_id), str(99_998 + s.attempts)): "work.ipynb" for s in HANDED_IN}
        given = canvas_delivers(path, latest)
    elif lms == "moodle":
        given = moodle_delivers(path, {str(s.lms_id): [str(s.lms_id)] for s in STUDENTS})
    else:
        given = brightspace_delivers(path, 777)
    assert whose(given) == {str(s.lms_id): {str(s.lms_id)} for s in HANDED_IN}
    assert len(files_in(path)) == len(HANDED_IN)
    assert f"feedback on {len(HANDED_IN)} submissions. In {lms.title()}" in said


def test_the_summary_says_how_to_return_the_work_only_once_it_is_marked(out):
    folder = a_class(out, "moodle", True)
    early, (_, late) = write_reports(folder).text(), refreshed(folder)
    for step in ("Import ", 'Tick "Allow updating', "Upload multiple feedback files"):
        assert step in late and step not in early
    assert "Do not upload this yet" in early and "Do not upload" not in late
    assert "upload.csv" not in early + late


def test_blackboard_gets_the_pages_and_a_list_of_whose_they_are(out):
    path, said = refreshed(a_class(out, "blackboard", True))
    files = files_in(path)
    listed = files.pop("recipients.csv").decode()
    assert whose({name: {"": page} for name, page in files.items()}) == {
        f"{s.username}.html": {str(s.lms_id)} for s in HANDED_IN
    }
    assert f"fix_003.html,{STUDENTS[2].name} (fix_003)," in listed
    assert "takes no files back in bulk" in said


def test_a_plain_folder_gets_email_addresses_from_the_class_list(out):
    files = {"=ann.ipynb": signed("a"), "stranger.ipynb": signed("s")}
    path, _ = refreshed(grade(out, files, "Name,Email\nAnn,ann@example.org\n"))
    assert files_in(path)["recipients.csv"].decode("utf-8-sig").splitlines()[1:] == [
        "'=ann.html,Ann (ann@example.org),ann@example.org",
        "stranger.html,stranger,",
    ]


@pytest.mark.parametrize("ending", ["_/w.ipynb", "_w.ipynb"])
def test_moodle_before_4_1_and_an_underscore_in_a_name(out, ending):
    path, _ = refreshed(grade(out, {f"Fixture_2_B_7_assignsubmission_file{ending}": signed("b")}))
    for old in (True, False):
        given = moodle_delivers(path, {"2": ["other"], "7": ["b"]}, before_4_1=old)
        assert whose(given) == {"b": {"b"}}


@pytest.mark.parametrize(
    ("owls", "larks", "idle", "by_group", "by_participant"),
    [
        (50, 60, False, "abc", "abc"),
        (2, 60, False, "abc", "abc"),  # the number of one of its own members
        (3, 60, False, "c", ""),  # the number of a Lark
        (50, 60, True, "abc", ""),  # an idle group's number is unknown, so it could be anybody's
    ],
)
def test_moodle_groups_whichever_way_the_number_is_read(
    out, owls, larks, idle, by_group, by_participant
):
    people = [(1, "a", "", "Owls"), (2, "b", "", "Owls"), (3, "c", "", "Larks")]
    people += [(4, "d", "", "Idle")] * idle
    files = {
        f"{name}_{number}_assignsubmission_file/w.ipynb": signed(name)
        for name, number in [("Owls", owls), ("Larks", larks)]
    }
    path, said = refreshed(grade(out, files, worksheet(*people)))
    own = {name: {group} for _, name, _, group in people}
    groups = {str(owls): "ab", str(larks): "c", **({"1": "d"} if idle else {})}
    participants = {str(number): name for number, name, *_ in people}
    for numbers, reached in [(groups, by_group), (participants, by_participant)]:
        assert whose(moodle_delivers(path, numbers)) == {name: own[name] for name in reached}
    assert ("Owls (3): its group's number is also another" in said) == (owls == 3)


def test_moodle_follows_who_the_instructor_says_it_is(out):
    files = {"Other_1_assignsubmission_file/w.ipynb": signed("b"), "c.ipynb": signed("c")}
    people = [(1, "a", "", ""), (2, "b", "", ""), (3, "c", "", "")]
    folder, numbers = grade(out, files, worksheet(*people)), {"1": "a", "2": "b", "3": "c"}
    path, said = refreshed(folder)
    assert whose(moodle_delivers(path, numbers)) == {"c": {"c"}}
    assert "Other (1): not matched" in said
    settle(folder, "Other (1)", "b")
    assert whose(moodle_delivers(refreshed(folder)[0], numbers)) == {"b": {"b"}, "c": {"c"}}


def test_a_members_own_file_is_not_put_under_what_could_be_a_groups_number(out):
    path, said = refreshed(grade(out, {"a.ipynb": signed("a")}, worksheet((1, "a", "", "Owls"))))
    assert not path.exists()
    assert "a: the download gives no number for this group" in said


def test_two_results_for_one_number_do_not_replace_each_other(out):
    names = ["Old_1", "New_1", "Other_2"]
    files = {f"{name}_assignsubmission_file/w.ipynb": signed(name) for name in names}
    path, said = refreshed(grade(out, files))
    assert whose(moodle_delivers(path, {"1": "a", "2": "b"})) == {"b": {"Other_2"}}
    assert "New (1), Old (1): several submissions" in said


def test_one_name_that_looks_like_canvass_does_not_decide_the_layout(out):
    names = ["a.ipynb", "b.ipynb", "hw_1_2_final.ipynb"]
    path, _ = refreshed(grade(out, dict.fromkeys(names, signed("x"))))
    assert list(files_in(path)) == ["a.html", "b.html", "hw_1.html", "recipients.csv"]


def test_canvas_gets_the_kind_of_file_that_it_will_call_it(out):
    files = {
        "a_1_71_2025_work.ipynb": signed("a"),
        "b_LATE_2_72_all.zip": zipped({"x/w.ipynb": signed("b")}),
        "c_3_73_work.pdf": "%PDF",
        "d_4_text.html": "<p>Typed</p>",
        "lab_9_5_75_w.ipynb": signed("e"),
        "anon_aB3dE_76_w.ipynb": signed("f"),
        "emailed.ipynb": signed("g"),
    }
    path, said = refreshed(grade(out, files))
    attachments = {("1", "71"): "n", ("2", "72"): "z", ("5", "75"): "n", ("aB3dE", "76"): "n"}
    given = canvas_delivers(path, attachments, ["lab_9"])
    assert len(files_in(path)) == len(given) == 4
    given["2"] = files_in(io.BytesIO(given["2"]["z"]))
    assert whose(given) == {"1": {"a"}, "2": {"b"}, "5": {"e"}, "aB3dE": {"f"}}
    nbformat.validate(nbformat.reads(given["1"]["n"].decode(), 4))
    assert "c_3, d_4: Canvas returns only the kind" in said
    assert "emailed: not from Canvas's download" in said


@pytest.mark.parametrize("who", ["none", "2"])
def test_canvas_withholds_what_is_not_the_uploaders(out, who):
    book = "Student,ID,SIS User ID,hw (7)\nA,1,,\nB,2,,\n"
    folder = grade(out, {"a_1_71_w.ipynb": signed("b")}, book)
    assert refreshed(folder)[0].exists()
    settle(folder, "a_1", who)
    path, said = refreshed(folder)
    assert not path.exists()
    assert "Not in feedback.zip" in said


def test_a_new_mark_reaches_the_zip_and_only_that_notebook_is_made_again(out, monkeypatch):
    folder = grade(out, {"a_1_71_w.ipynb": signed("a"), "b_2_72_w.ipynb": signed("b")})
    path, _ = refreshed(folder)
    before, written = files_in(path), path.stat().st_mtime_ns
    made, make = [], _feedback_zip._MAKERS["notebook"]
    monkeypatch.setitem(_feedback_zip._MAKERS, "notebook", lambda p: made.append(p) or make(p))
    assert refreshed(folder)[0].stat().st_mtime_ns == written
    rows = table(out / "marks.csv")
    row_with(rows, "signed b").update(mark="2", comment="Well put")
    save_table(out / "marks.csv", rows)
    after = files_in(refreshed(folder)[0])
    assert b"Well put" in after["b_2_72_w.ipynb"]
    assert (after["a_1_71_w.ipynb"], len(made)) == (before["a_1_71_w.ipynb"], 1)


@pytest.mark.parametrize("how", ["added to", "cut short", "their own"])
def test_a_zip_that_is_not_as_we_left_it_is_kept(out, how):
    folder = grade(out, {"a.ipynb": signed("a")})
    path, _ = refreshed(folder)
    ours = path.read_bytes()
    if how == "added to":
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("extra.pdf", "%PDF")
    else:
        path.write_bytes(ours[:200] if how == "cut short" else zipped({"a.html": "Mine"}))
    theirs = path.read_bytes()
    assert "kept as feedback-edited-1.zip" in refreshed(folder)[1]
    assert ((out / "feedback-edited-1.zip").read_bytes(), path.read_bytes()) == (theirs, ours)


def test_a_zip_that_cannot_be_kept_up_to_date_goes(out):
    folder = grade(out, {"a.ipynb": signed("a")}, "Name\na\n")
    path, _ = refreshed(folder)
    (out / "matches.csv").write_text("what,ever\n", encoding="utf-8")
    assert not write_reports(folder).complete
    assert not path.exists()


def test_the_zip_waits_for_a_bad_change_and_says_so(out):
    folder = grade(out, {"a.ipynb": signed("a")})
    change(folder, "adjust,,nobody,1,Agreed")
    assert "feedback.zip are not brought up to date" in write_reports(folder).text()
    assert not (out / "feedback.zip").exists()
    assert b"Agreed" in files_in(refreshed(folder, "adjust,,a,1,Agreed")[0])["a.html"]


def test_a_folder_from_the_release(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/formats-1.zip") as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if n.startswith("graded/")])
    assert main(["mark", str(tmp_path / "graded"), "--no-launch"]) == 0
    given = brightspace_delivers(tmp_path / "graded/feedback.zip", 777)
    assert sorted(given) == ["5001", "5002", "5003", "5004"]
    assert all(f"({who}-777)".encode() in files["feedback.html"] for who, files in given.items())


def test_the_notebook_shows_all_of_the_page_in_jupyterlab(out, lab):
    files = {"a_1_71_w.ipynb": work(AWKWARD, function=RECALL.replace("\n", "\n\n"), share=0.6)}
    (content,) = files_in(refreshed(grade(out, files))[0]).values()
    assert {cell["cell_type"] for cell in json.loads(content)["cells"]} == {"markdown"}
    (lab.root / "returned.ipynb").write_bytes(content)
    page = lab.open("returned.ipynb")
    page.locator(".jp-RenderedMarkdown", has_text="Graded from").wait_for()
    shown = "\n".join(page.locator(".jp-RenderedMarkdown").all_inner_texts())
    formulas = page.locator("mjx-container").count()
    lab.close(page)
    source = BeautifulSoup((out / "feedback/a_1.html").read_bytes(), "html.parser").main
    missing = [text for text in source.stripped_strings if squeezed(text) not in squeezed(shown)]
    assert (missing, formulas) == ([], 0)
    assert "y_pred):\n\n    hits" in shown


def squeezed(text):
    return "".join(text.split())
