"""Slow imports, made before the clock starts, and by the warm parent once for a whole class."""

import importlib
import re
from collections.abc import Iterable
from contextlib import suppress

_ALWAYS = ("numpy.random", "numpy.ma", "course_lib.metrics", "course_lib.data")
_SCIKIT_LEARN = ("datasets", "ensemble", "linear_model", "model_selection", "pipeline", "tree")
_DRAWS = r"matplotlib|pylab|\bplots\b|\.plot\b"
_SIGNS = {  # a module, and what in a notebook's code suggests that it will be wanted
    "IPython": r"IPython|^ *[%!]",
    "IPython.core.pylabtools": "pylab",
    "ipywidgets": r"widgets",
    "course_lib.widgets": r"\bwidgets\b",
    "matplotlib": _DRAWS,
    "matplotlib.pyplot": _DRAWS,
    "matplotlib.backends.backend_agg": _DRAWS,
    "course_lib.plots": r"\bplots\b",
    "pandas": "pandas",
    "scipy.stats": "scipy",
    "sklearn.metrics": "sklearn",
    **{f"sklearn.{part}": rf"sklearn(\.| import [\w, ]{{0,200}}){part}" for part in _SCIKIT_LEARN},
}


def libraries_for(code: str) -> list[str]:
    """Only names from the table: a student never chooses what runs outside the confinement."""
    code = re.sub("#.*", "", code)
    return [module for module, sign in _SIGNS.items() if re.search(sign, code, re.MULTILINE)]


def preload(libraries: Iterable[str]) -> None:
    for module in _ALWAYS:
        importlib.import_module(module)
    for module in libraries:
        with suppress(ImportError):  # the student's own import will say so
            importlib.import_module(module)
