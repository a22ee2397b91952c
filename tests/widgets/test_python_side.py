"""Traits, errors, tables and the MIME bundle. No browser is needed."""

import base64
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import metrics, widgets
from course_lib.plots import COLOURS
from course_lib.support.errors import CourseError
from course_lib.widgets._assets import stylesheet
from course_lib.widgets._score_tables import Scores
from course_lib.widgets.embed import EXPLORER_MIME, explorer_html, runtime_html, spec
from tests.widgets import gallery
from tests.widgets.gallery import EXAMPLE_A, EXAMPLE_B, QUIZ
from tests.widgets.moves import MOVES

ANY_SCORES = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=25)


def test_worked_examples():
    threshold = widgets.ThresholdExplorer(*EXAMPLE_A)
    assert threshold.counts == metrics.BinaryCounts(tp=1, fp=1, fn=2, tn=2)
    threshold.threshold = 0.43
    assert threshold.counts == metrics.BinaryCounts(tp=2, fp=1, fn=1, tn=2)
    assert widgets.PairsExplorer(*EXAMPLE_A).auc == 13 / 18
    assert widgets.MulticlassExplorer(EXAMPLE_B).matrix == EXAMPLE_B
    assert widgets.BaseRateExplorer().precision == pytest.approx(2 / 13)
    assert widgets.BaseRateExplorer().counts == metrics.BinaryCounts(tp=9, fn=1, fp=50, tn=940)
    counts = metrics.BinaryCounts(tp=6, fp=2, fn=9, tn=0)
    f_beta = widgets.FBetaExplorer(precision=counts.precision, recall=counts.recall, beta=2)
    assert f_beta.fbeta == pytest.approx(counts.fbeta(2))


@given(ANY_SCORES, ANY_SCORES)
def test_the_stops_reach_every_point_of_the_roc_curve_of_any_scores(positives, negatives):
    scores = Scores.of(np.sort(positives), np.sort(negatives))
    flagged = scores.flagged_at(sorted(scores.stops()))
    by_definition = {
        (sum(p >= t for p in positives), sum(n >= t for n in negatives))
        for t in [math.inf, *positives, *negatives]
    }
    assert set(zip(flagged["tp"], flagged["fp"], strict=True)) == by_definition
    bars = json.loads(json.dumps(scores.bars(), allow_nan=False))
    assert (bars["tp"][0], bars["fp"][0]) == (len(positives), len(negatives))
    assert scores.grid() == sorted(set(scores.grid()))


def test_one_outlier_does_not_flatten_the_histogram():
    _, scores = gallery.simulated(1000)
    model = Scores.of(np.array([1e12]), np.sort(scores))
    assert max(np.abs(model.axis.ends())) < 10
    assert model.bars()["beyond"] >= 1


def test_text_labels_and_a_data_frame_of_models():
    pd = pytest.importorskip("pandas")
    y_true = pd.Series(["ham", "spam", "spam"])
    scores = pd.DataFrame({"a": [-3, 2, -1], "b": [5, 6, 7]})
    explorer = widgets.ThresholdExplorer(y_true, scores, "spam")
    assert (explorer.threshold, explorer.counts.tp) == (0, 1)
    explorer.model = "b"
    assert explorer.counts.fp == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: widgets.ThresholdExplorer([1, 1], [0.1, 0.2]), "only one class.*no negatives"),
        (lambda: widgets.ThresholdExplorer([0, 1], [0, math.inf]), "finite"),
        (lambda: widgets.ThresholdExplorer([0, 1], {"knn": [0.1]}), "'knn'.*lengths differ"),
        (lambda: widgets.ThresholdExplorer([0, 1], {}), "at least one model"),
        (lambda: widgets.ThresholdExplorer(["a", "b"], [1, 2]), "positive"),
        (lambda: widgets.ThresholdExplorer(*EXAMPLE_A, threshold=math.nan), "must be a number"),
        (lambda: widgets.ThresholdExplorer(*EXAMPLE_A, names="ab"), "must be a pair"),
        (lambda: widgets.PairsExplorer([0, 0], [1, 2]), "only one class.*no positives"),
        (lambda: widgets.MulticlassExplorer([[1, 2], [3, 4]]), "cl.ConfusionMatrix"),
        (lambda: widgets.MulticlassExplorer(metrics.ConfusionMatrix([[3]])), "only one class"),
        (lambda: widgets.MulticlassExplorer(EXAMPLE_B, selected="2"), "one of None, 2, 1, 0"),
        (lambda: widgets.CountsExplorer([1, 2, 3, 4]), "cl.BinaryCounts"),
        (lambda: widgets.CountsExplorer(metric="auc"), "one of 'accuracy'"),
        (lambda: widgets.BaseRateExplorer(sensitivity=90), "For 90%, write 0.9"),
        (lambda: widgets.FBetaExplorer(beta=0), "from 0.1 to 10"),
        (lambda: widgets.SearchExplorer(digit=10), "from 0 to 9"),
        (lambda: widgets.Quiz("?", {"a": "", "b": ""}, "c"), "one of 'a', 'b'"),
        (lambda: widgets.Quiz("?", ["a", "b"], "a"), "must be a dict"),
    ],
)
def test_bad_input_names_its_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("name", "trait", "bad"),
    [
        ("counts", "tp", -1),
        ("counts", "tp", 1.5),
        ("counts", "tp", 10**400),
        ("threshold", "threshold", "0.5"),
        ("threshold", "model", "knn"),
        ("pairs", "positives", []),
        ("pairs", "positives", range(21)),
        ("multiclass", "counts", [[1, 2], [3, 4]]),
    ],
)
def test_a_bad_trait_changes_nothing(name, trait, bad):
    widget = gallery.ordinary()[name]
    before = spec(widget)
    with pytest.raises(ValueError, match=trait):
        setattr(widget, trait, bad)
    assert spec(widget) == before


@pytest.mark.parametrize("name", [*MOVES, "outlier", "odd labels", "no counts", "odd quiz"])
def test_the_bundle_has_a_small_picture_with_alt_text(name, monkeypatch, recwarn):
    monkeypatch.delenv("COURSE_PUBLISH", raising=False)
    widget = (gallery.ordinary() if name in MOVES else gallery.extreme())[name]
    data, metadata = widget._repr_mimebundle_()
    picture = base64.b64decode(data["image/png"])
    assert picture.startswith(b"\x89PNG")
    assert len(picture) < 40_000
    assert metadata["image/png"]["alt"] == data["text/plain"] == repr(widget)
    assert " at 0x" not in data["text/plain"]
    assert EXPLORER_MIME not in data
    assert [str(warning.message) for warning in recwarn] == []


def test_a_quiz_does_not_give_its_answer_away():
    first, second = (
        widgets.Quiz(**{**QUIZ, "answer": answer})._repr_mimebundle_()[0]
        for answer in ("false positive", "false negative")
    )
    assert (first["image/png"], first["text/plain"]) == (second["image/png"], second["text/plain"])


def test_a_publisher_gets_plain_json(monkeypatch):
    monkeypatch.setenv("COURSE_PUBLISH", "live")
    published = widgets.Quiz(**QUIZ)._repr_mimebundle_()[0][EXPLORER_MIME]
    assert json.loads(json.dumps(published, allow_nan=False)) == published
    assert set(published["state"]) == {"_question", "_options", "_answer", "selected"}
    assert runtime_html([published] * 2) == runtime_html([published])
    assert runtime_html([]) == ""
    for foreign in ({"version": 2}, {"name": "../elsewhere"}):
        with pytest.raises(CourseError, match="another version"):
            explorer_html(published | foreign)


def test_the_stylesheet_has_the_colours_of_the_plots():
    declared = dict(re.findall(r"--(tp|fn|fp|tn): (#\w+);", stylesheet([])))
    assert declared == {outcome: colour.lower() for outcome, colour in COLOURS.items()}


def test_embedding_imports_nothing_heavy():
    code = "import sys, course_lib.widgets.embed; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"anywidget", "ipywidgets", "matplotlib"} & set(loaded)


def test_the_manual_has_every_explorer():
    manual = (Path(__file__).parents[2] / "docs" / "explorers.md").read_text(encoding="utf-8")
    assert set(widgets.__all__) <= set(re.findall(r"^## (\w+)$", manual, re.MULTILINE))
