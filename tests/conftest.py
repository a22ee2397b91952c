import os

import pytest
from hypothesis import HealthCheck, settings

from course_lib.publish._browser import HOW_TO_GET_ONE, find_browser

settings.register_profile(
    "course",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


def missing(program, cure):
    """Skip a test that needs `program`. In CI, fail it instead."""
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"This test needs {program}. {cure}")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = find_browser()
    if path is None:
        missing("a browser", HOW_TO_GET_ONE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    from tests.jupyterlab import JupyterLab

    with JupyterLab(browser, tmp_path_factory.mktemp("lab")) as server:
        yield server
