"""An underscore keeps a module to its own package. import-linter holds the layers."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def reaches_into_another_package(path, source):
    package = ".".join(path.parent.parts)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for target in (prefix + alias.name for alias in node.names):
                owner, underscore, rest = target.partition("._")
                private = underscore and not rest.endswith("__")
                if private and target.startswith("course_lib") and owner != package:
                    yield f"{path}: {target}"


def test_no_package_reaches_into_anothers_private_modules():
    files = [p for part in ("course_lib", "solutions") for p in (ROOT / part).rglob("*.py")]
    found = [
        line
        for path in files
        for line in reaches_into_another_package(path.relative_to(ROOT), path.read_bytes())
    ]
    assert files and found == []


def test_a_reach_would_be_noticed():
    path = Path("course_lib/cli/_grade.py")
    for source in ("from course_lib.judging import _seen", "import course_lib.judging._seen"):
        assert list(reaches_into_another_package(path, source))
    assert not list(reaches_into_another_package(path, "from course_lib.cli import _output"))
