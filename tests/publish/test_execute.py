import json

import psutil
import pytest

from course_lib.publish.executing import fresh
from course_lib.publish.executing.execute import run_cells
from course_lib.publish.executing.fresh import executed
from course_lib.publish.executing.outputs import Recorder
from course_lib.publish.lessons import choose_notebooks, refresh_lessons
from course_lib.support.errors import CourseError
from tests.publish.fixtures import code, md, notebook, save


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from ipywidgets import interact\ninteract(lambda t: 1 / t, t=0)", "ZeroDivisionError"),
        ("import os\nos._exit(1)", "ended the Python process"),
        ("while True: pass", "still running after 1 seconds"),
    ],
)
def test_a_failing_cell_is_named_and_its_kernel_ended(source, cause, tmp_path):
    before = set(psutil.Process().children())
    cells = notebook(md("## Recall"), code(source))
    with pytest.raises(CourseError, match=f'a.ipynb: cell 2 .under "Recall".*{cause}'):
        run_cells(cells, tmp_path / "a.ipynb", seconds=1 if "while" in source else 120)
    assert set(psutil.Process().children()) <= before


def test_outputs_are_cleared_joined_and_updated_as_in_jupyter():
    recorder, shown = Recorder(), {"metadata": {}, "transient": {"display_id": "d"}}
    for kind, content in [
        ("stream", {"name": "stdout", "text": "gone"}),
        ("clear_output", {"wait": True}),
        ("stream", {"name": "stdout", "text": "a"}),
        ("stream", {"name": "stdout", "text": "b"}),
        ("comm_msg", {"comm_id": "out", "data": {"state": {"msg_id": "1"}}}),
        ("clear_output", {"wait": False}),  # of the widget alone
        ("display_data", {"data": {"text/plain": "old"}, **shown}),
        ("update_display_data", {"data": {"text/plain": "new"}, **shown}),
    ]:
        recorder.receive(kind, content)
    outputs = recorder.finish_cell()
    assert [output.get("text") or output["data"] for output in outputs] == [
        "ab",
        {"text/plain": "new"},
    ]


def test_saved_lessons_are_tidy_stable_and_checked_for_drift(tmp_path):
    path = save(
        tmp_path / "notebooks" / "01_a.ipynb",
        md("## A heading"),
        code("import os\nimport matplotlib.pyplot as plt\nprint(os.getcwd(), 6 * 7)"),
        code("plt.title('Its title');"),
        code("plt.plot([1]);"),
        code("plt.plot([1]);", alt="Its own words"),
        code("import course_lib as cl\ncl.widgets.Quiz('Which?', {'a': 'x', 'b': 'y'}, 'a')"),
        code("1 / 0", tags=["raises-exception"]),
    )
    assert refresh_lessons(tmp_path) == [path]
    text = path.read_text(encoding="utf-8")
    saved = json.loads(text)
    pictures = [cell["outputs"][0] for cell in saved["cells"][2:6]]
    alts = [picture["metadata"]["image/png"]["alt"].split("\n")[0] for picture in pictures]
    assert alts == ["Its title", "Figure: A heading", "Its own words", "Quiz: Which?"]
    assert "application/vnd" not in text
    assert tmp_path.name not in text
    assert len({cell["id"] for cell in saved["cells"]}) == 7

    pictures[0]["data"]["image/png"] = pictures[1]["data"]["image/png"]
    path.write_text(other_pixels := json.dumps(saved), encoding="utf-8")
    drifted = path.with_name("02_b.ipynb")
    drifted.write_text(text.replace(" 42", " 41"), encoding="utf-8")
    assert refresh_lessons(tmp_path, check=True) == [drifted]
    assert " 41" in drifted.read_text(encoding="utf-8")
    assert path.read_text(encoding="utf-8") == other_pixels


def test_outputs_are_reused_only_while_nothing_that_they_depend_on_changes(tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(fresh, "run_cells", lambda *a, **k: runs.append(a) or run_cells(*a, **k))
    (far := tmp_path / "far.txt").write_text("1")
    cell = code("print(open('../far.txt').read())")
    path = save(tmp_path / "notebooks" / "a.ipynb", md("old"), cell)

    def printed():
        return executed(path)["cells"][1]["outputs"][0]["text"].strip(), len(runs)

    assert printed() == ("1", 1)
    save(path, md("new"), cell)
    assert printed() == ("1", 1)
    assert executed(path)["cells"][0]["source"] == "new"
    far.write_text("2")
    assert printed() == ("2", 2)
    save(path, md("new"), code("import os, sys\nos.system('exit 0')\nprint(3)"))
    assert printed() == ("3", 3)
    assert printed() == ("3", 4)  # what another program reads cannot be known


def test_the_key_covers_neighbouring_files_and_library_versions(tmp_path, monkeypatch):
    cells = notebook(code("1"))
    keys = [fresh._key(cells, tmp_path)]
    (tmp_path / "table.parquet").write_bytes(b"1")
    keys.append(fresh._key(cells, tmp_path))
    monkeypatch.setattr(fresh, "_libraries", lambda: ["numpy-99"])
    assert len({*keys, fresh._key(cells, tmp_path)}) == 3


def test_lessons_by_number_name_or_path(tmp_path):
    first, second = (save(tmp_path / "notebooks" / n) for n in ("01_a.ipynb", "02_b.ipynb"))
    assert choose_notebooks(tmp_path, ["2", "01", "01_a", str(second)]) == [second, first]
    assert choose_notebooks(tmp_path, []) == [first, second]
    with pytest.raises(CourseError, match=r"no notebook 9.*01_a, 02_b"):
        choose_notebooks(tmp_path, ["9"])
