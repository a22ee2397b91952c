import json
import os
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest

from course_lib.cli import main
from course_lib.cli._jupyter import LABELLED_TABS
from course_lib.support.locate import shipped_materials
from course_lib.support.notebook import read_notebook, slide_type
from tests.fixture_course.alarms import NAME
from tests.jupyterlab import JupyterLab, wait_for_server

EXERCISE = f"exercises/{NAME}.ipynb"


@pytest.fixture
def source(fixture_course, tmp_path, monkeypatch):
    """The course's originals, in a place where a test can publish an update."""
    for part in ("notebooks", "exercises"):
        shutil.copytree(fixture_course / part, tmp_path / "source" / part)
    monkeypatch.setattr("course_lib.cli._start.shipped_materials", lambda: tmp_path / "source")
    return tmp_path / "source"


@pytest.fixture
def copy(source, tmp_path):
    assert start(tmp_path / "mon cours é") == 0
    return tmp_path / "mon cours é"


def start(folder):
    return main(["start", str(folder), "--no-launch"])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_copy_has_lessons_without_notes_and_exercises_with_checks(source, copy):
    for folder, kinds in ((source, {"slide", "notes"}), (copy, {"slide"})):
        lesson = read_notebook(folder / "notebooks" / f"{NAME}.ipynb")
        assert {slide_type(cell) for cell in lesson["cells"]} == kinds
    assert (copy / EXERCISE).exists()
    assert (copy / f"exercises/checks/{NAME}.json").exists()


def test_starting_again_changes_nothing(copy):
    (copy / EXERCISE).write_text("my answers")
    before = contents(copy)
    assert start(copy) == 0
    assert contents(copy) == before


def test_a_deleted_file_comes_back(source, copy):
    (copy / EXERCISE).unlink()
    start(copy)
    assert (copy / EXERCISE).read_bytes() == (source / EXERCISE).read_bytes()


def test_an_update_replaces_an_untouched_file(source, copy):
    (source / EXERCISE).write_text("second edition")
    start(copy)
    assert (copy / EXERCISE).read_text() == "second edition"


def test_an_update_goes_beside_work_and_never_over_it(source, copy, capsys):
    mine, new = copy / EXERCISE, copy / f"exercises/{NAME}-new-1.ipynb"
    mine.write_text("my answers")
    (source / EXERCISE).write_text("second edition")
    start(copy)
    assert new.read_text() == "second edition"
    assert new.name in capsys.readouterr().out

    new.write_text("more answers")
    (source / EXERCISE).write_text("third edition")
    start(copy)
    assert (mine.read_text(), new.read_text()) == ("my answers", "more answers")
    assert (copy / f"exercises/{NAME}-new-2.ipynb").read_text() == "third edition"


@pytest.mark.parametrize("record", ["", "[]", '{"version": "x"}', '{"version": 1, "files": 3}'])
def test_work_survives_a_damaged_record(copy, record):
    (copy / EXERCISE).write_text("my answers")
    (copy / ".course.json").write_text(record)
    assert start(copy) == 0
    assert (copy / EXERCISE).read_text() == "my answers"


def test_a_copy_from_a_newer_course_is_left_alone(copy, capsys):
    (copy / ".course.json").write_text(json.dumps({"version": 2}))
    before = contents(copy)
    assert start(copy) == 2
    assert "newer version" in capsys.readouterr().err
    assert contents(copy) == before


def test_starting_inside_the_copy_makes_no_second_one(copy, monkeypatch):
    monkeypatch.chdir(copy / "exercises")
    before = contents(copy)
    assert main(["start", "--no-launch"]) == 0
    assert contents(copy) == before


@pytest.mark.parametrize("place", [".", "notebooks/mine", EXERCISE])
def test_the_originals_are_refused(source, place, capsys):
    before = contents(source)
    assert start(source / place) == 2
    assert "Name a folder" in capsys.readouterr().err
    assert contents(source) == before


def test_jupyterlab_opens_the_first_lesson_on_loopback_with_a_token(tmp_path):
    config = tmp_path / "config"
    config.mkdir()
    settings = {"ServerApp": {"port": 0, "open_browser": False}, "LabApp": {"open_browser": False}}
    (config / "jupyter_lab_config.json").write_text(json.dumps(settings))
    folders = {"JUPYTER_RUNTIME_DIR": str(tmp_path / "run"), "JUPYTER_CONFIG_DIR": str(config)}
    command = [sys.executable, "-m", "course_lib", "start", str(tmp_path / "copy")]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, env=os.environ | folders, stdin=subprocess.DEVNULL) as process:
        server = wait_for_server(process, tmp_path / "run")
        try:
            assert server["hostname"] == "127.0.0.1"
            with pytest.raises(urllib.error.HTTPError, match="403"):
                direct.open(f"{server['url']}api/contents")
            with direct.open(f"{server['url']}?token={server['token']}") as page:
                first = min(shipped_materials().glob("notebooks/[!.]*.ipynb"))
                assert f"/lab/tree/notebooks/{first.name}" in page.url
                assert "custom/custom.css" in page.read().decode()
            lab = psutil.Process(server["pid"])
            assert (tmp_path / "copy").samefile(lab.cwd())
            if os.name != "nt":
                direct.open(f"{server['url']}api/terminals?token={server['token']}", b"{}").close()
                running = [p.info for p in psutil.process_iter(["ppid", "cmdline"])]
                started = [info["cmdline"] or [] for info in running if info["ppid"] == lab.pid]
                assert started
                assert not any("-l" in words for words in started)  # no login shell
        finally:
            psutil.Process(server["pid"]).terminate()


def test_the_tabs_of_a_lesson_and_its_assignment_say_which_is_which(browser, source, tmp_path):
    (tmp_path / "lab").mkdir()
    with JupyterLab(browser, tmp_path / "lab", LABELLED_TABS) as lab:
        start(lab.root)
        page = lab.open(f"notebooks/{NAME}.ipynb")
        page.get_by_role("link", name="assignment", exact=True).click()
        for label in ("Lesson: ", "Hand in: "):
            page.get_by_role("tab", name=f"{label}{NAME}.ipynb").wait_for()
        lab.wait_for_kernel(page)
        page.close()
