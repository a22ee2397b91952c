"""The course as people get it: from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.fixture_course.alarms import NAME

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONDA = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture(scope="module")
def repository(fixture_course, tmp_path_factory):
    """The working tree's library and the fixture course, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(fixture_course, folder, dirs_exist_ok=True)
    no_caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "course_lib", folder / "course_lib", ignore=no_caches)
    for name in ("README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for part in ("notebooks", "exercises"):
        (folder / part / ".ipynb_checkpoints").mkdir(exist_ok=True)
        (folder / part / ".ipynb_checkpoints" / "old.ipynb").write_text("BEGIN SOLUTION")
    git = ["git", "-c", "user.name=Fixture", "-c", "user.email=fixture@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Course"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, repository], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_lessons_and_exercises_but_no_solutions(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        notebooks = [archive.read(name) for name in names if name.endswith(".ipynb")]
    assert f"course_lib/_materials/notebooks/{NAME}.ipynb" in names
    assert f"course_lib/_materials/exercises/checks/{NAME}.json" in names
    assert not [name for name in names if "solutions/" in name]
    assert not any(b"BEGIN SOLUTION" in notebook for notebook in notebooks)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_course_works_outside_the_checkout(origin, repository, wheel, tmp_path):
    target = tmp_path / "site"
    package = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", target, package], check=True)

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(target), "PYTHONUTF8": "1"}
        options = {"capture_output": True, "encoding": "utf-8"}
        return subprocess.run([sys.executable, *words], cwd=tmp_path, env=environment, **options)

    used = python("-c", "import course_lib as cl; print(cl.__file__, len(cl.data.spam()))").stdout
    assert used.startswith(str(target)) and used.endswith(" 4597\n")
    assert python("-m", "course_lib", "start", "mine", "--no-launch").returncode == 0
    assert (tmp_path / f"mine/notebooks/{NAME}.ipynb").exists()
    checked = python("-m", "course_lib", "check", f"mine/exercises/{NAME}.ipynb")
    assert "not attempted" in checked.stdout.lower()
    assert "no solutions" in python("-m", "course_lib", "build").stderr


def test_conda_asks_for_the_same_versions_as_pip():
    from_conda = {item.replace("-base", "") for item in CONDA if isinstance(item, str)}
    assert set(PROJECT["dependencies"]) <= from_conda


def test_conda_has_what_every_command_and_test_needs():
    extras = sorted(PROJECT["optional-dependencies"].keys() - {"lint"})
    assert {"pip": [f"--editable .[{','.join(extras)}]"]} in CONDA
