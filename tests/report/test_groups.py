import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import course_lib as cl
from course_lib.data.reader.result import Columns
from course_lib.report._groups import measure_groups
from course_lib.report._worse_served import chance_of_errors
from course_lib.report.cases import Cases, Grouping
from tests.report.test_command import MARKUP, strict

RNG = np.random.default_rng(0)
SITE = np.repeat(["ward 10", "Ward 2", MARKUP, "=1+1"], [400, 400, 200, 12])
Y = (RNG.random(len(SITE)) < 0.4).astype(int)
S = (1 / (1 + np.exp(1.2 - RNG.normal(np.where(SITE == MARKUP, 0.6, 2.4) * Y)))).round(3)
TABLE = {"site": SITE, "actual": Y, "score": S}


def test_each_groups_numbers_are_those_of_its_own_cases(report):
    found = strict(report(TABLE, "--groups", "Site", "--threshold", 0.5, "--json"))
    each = found["groups"]["each"]
    assert [one["group"] for one in each] == [MARKUP, "=1+1", "Ward 2", "ward 10"]
    for one in each:
        y, s = Y[one["group"] == SITE], S[one["group"] == SITE]
        expected = {
            "base_rate": y.mean(),
            "selection_rate": np.mean(s >= 0.5),
            "recall": sk.recall_score(y, s >= 0.5),
            "fpr": np.mean(s[y == 0] >= 0.5),
            "precision": sk.precision_score(y, s >= 0.5),
            "accuracy": sk.accuracy_score(y, s >= 0.5),
            "roc_auc": sk.roc_auc_score(y, s),
            "brier_score": sk.brier_score_loss(y, s),
            "log_loss": sk.log_loss(y, s),
        }
        assert {k: v["estimate"] for k, v in one["metrics"].items()} == pytest.approx(expected)
        wilson = stats.binomtest(one["counts"]["tp"], y.sum()).proportion_ci(method="wilson")
        assert [one["metrics"]["recall"][end] for end in ("low", "high")] == pytest.approx(wilson)
    assert [one["worse"] for one in each] == [["recall"], [], [], []]
    assert found.pop("groups")["overall"]["counts"] == found["counts"]
    rest = sk.recall_score(Y[SITE != MARKUP], S[SITE != MARKUP] >= 0.5)
    assert f"against {rest:.3f} for the rest" in found["warnings"].pop("group_worse_served")
    assert "serves '=1+1'. " in found["warnings"].pop("small_groups")
    assert found == strict(report(TABLE, "--threshold", 0.5, "--json"))


def test_scores_alone_are_compared_by_auc_and_only_probabilities_get_a_loss():
    result = cl.evaluate(Y, scores=10 * S, groups=pd.Series(SITE, name="site"))
    assert f"For {MARKUP!r}, AUC is" in result.warnings["group_worse_served"]
    assert "By site" in repr(result) and "log loss" not in repr(result)
    assert MARKUP not in result._repr_html_()


@pytest.mark.parametrize("name", ["overall", "Total"])
def test_no_group_passes_for_the_row_of_all_together(name):
    given = [1, 0, 1, 0, 1], [1, 0, 0, 0, 1]
    groups = [name, name, "rest", "rest", "rest"]
    for result in (cl.evaluate(*given, groups=groups), cl.by_group(*given, groups)):
        rows = [" ".join(line.split()) for line in repr(result).splitlines()]
        assert any(row.startswith(f"group '{name}' 2 ") for row in rows)
        assert next(row for row in rows if row.startswith(("overall ", name))).startswith(
            "overall 5 "
        )


def test_false_alarms_count_as_being_worse_served():
    flagged = np.repeat([0, 1, 0, 1], [95, 5, 60, 40])
    warnings = cl.evaluate([0] * 200, flagged, groups=[0] * 100 + [1] * 100).warnings
    assert "For '1', FPR is 0.400 (0.309 to 0.498), against 0.050" in warnings["group_worse_served"]


def test_a_group_is_not_blamed_for_having_the_hard_class():
    y = np.repeat(["easy", "hard", "easy", "hard"], [180, 20, 20, 180])
    p = np.where((y == "hard") & (np.arange(400) % 2 == 0), "other", y)
    groups = np.repeat(["a", "b"], 200)
    fair = cl.evaluate(y, p, groups=groups)
    assert "group_worse_served" not in fair.warnings
    assert "b 200 0.550 (0.481 to 0.617) 0.550" in " ".join(repr(fair).split())
    p[:100] = "other"
    assert (
        "For 'a', accuracy is 0.450"
        in cl.evaluate(y, p, groups=groups).warnings["group_worse_served"]
    )


def test_the_chances_are_fishers_and_add_up_over_classes():
    group, actual = RNG.integers(0, 3, (2, 90))
    wrong = RNG.random(90) < 0.2 + 0.2 * group
    for g, chance in enumerate(chance_of_errors(group, np.zeros(90), wrong, 3)):
        table = pd.crosstab(group == g, wrong)
        assert chance == pytest.approx(stats.fisher_exact(table, alternative="greater").pvalue)
    dealt = np.ones(1)
    for own in (actual == c for c in range(3)):
        law = stats.hypergeom(own.sum(), wrong[own].sum(), (group[own] == 2).sum())
        dealt = np.convolve(dealt, law.pmf(range(91)))
    expected = dealt[wrong[group == 2].sum() :].sum()
    assert chance_of_errors(group, actual, wrong, 3)[2] == pytest.approx(expected)


@pytest.mark.parametrize("by_auc", [False, True])
def test_groups_that_differ_only_in_base_rate_seldom_raise_a_warning(by_auc):
    rng, group, alarms = np.random.default_rng(1), np.arange(600) % 6, 0
    for _ in range(100):
        y = rng.random(600) < 0.15 + 0.1 * group
        s = rng.normal(1.5 * y)
        given = (None, s) if by_auc else (s > 0.7, None)
        cases = Cases((0, 1), 1, y, *given, None, (), Columns())
        lines = measure_groups(cases, Grouping(list(range(6)), group, ())).lines
        alarms += any(line.worse for line in lines)
    assert alarms <= stats.binom.ppf(0.99, 100, 0.05)


def test_groups_as_people_type_them(report, tmp_path):
    table = "Rows\nclass;y;pred\nNorth;1;1\nnorth ;0;1\nNorth;0;0\n;1;0\nNA;1;1\n007;0;0\nTotal;3;3"
    found = strict(report(table, "--groups", "class", "--json"))
    sizes = {one["group"]: one["n"] for one in found["groups"]["each"]}
    assert sizes == {"007": 1, "(blank)": 1, "NA": 1, "North": 3}
    assert found["notes"][1:] == [
        "Read 'north' as the group 'North'.",
        "Column 'class' is empty for 1 case, first on line 6. That is the group '(blank)'.",
    ]
    with pytest.warns(UserWarning, match="sums up"):
        read = cl.read_predictions(tmp_path / "run.csv", groups="class", exact_labels=True)
    assert read.groups.tolist() == ["North", "north", "North", "(blank)", "NA", "007"]
    assert "By class" in repr(cl.evaluate(read))


def test_two_columns_one_group_and_an_infinite_loss(report):
    table = "a,b,actual,score\nx,u,1,0\nx,u,0,0.5\n"
    found = strict(report(table, "--groups", "a", "--groups", "b", "--json"))
    [only] = found["groups"]["each"]
    assert only["group"] == ["x", "u"] and "'x, u'" in found["warnings"]["one_group"]
    loss = only["metrics"]["log_loss"]
    assert loss["estimate"] is None and "probability 0 in 1 of 2" in loss["reason"]
    assert "inf* (18.368)" in report(table, "--groups", "a")


def test_of_hundreds_of_groups_the_worse_served_are_shown(report):
    group = np.r_[np.arange(6000) % 300, [999] * 10]
    table = {"g": group, "actual": np.ones(6010, int), "pred": (group != 999).astype(int)}
    text = report(table, "--groups", "g")
    assert "30 of the 301 groups" in text and "! 0.000" in text and len(text.splitlines()) < 130


@pytest.mark.parametrize(
    ("cells", "name", "message"),
    [
        (["a", "b"], "stie", "no column is called 'stie'. The columns are 'site', "),
        (["a", "b"], "stie", "Did you mean site?"),
        (
            ["a", "b"],
            "actual",
            "seems to hold the true labels. Choose another column with --groups",
        ),
        (["a", "b"], "score", "seems to hold the scores"),
        (["", " "], "site", "'site' is empty"),
        (["a", "b" * 300], "site", "line 3, column 'site'"),
        (range(2001), "site", "2,001 different groups"),
    ],
)
def test_a_column_that_gives_no_groups(report, cells, name, message):
    rows = "".join(f"{cell},{i % 2},1,0.5\n" for i, cell in enumerate(cells))
    assert message in report(f"site,actual,pred,score\n{rows}", "--groups", name)


def test_the_page_keeps_names_as_text_and_fits_a_phone(report, page, tmp_path):
    table = {MARKUP: SITE, "actual": Y, "score": S}
    report(table, "--groups", MARKUP, "--threshold", 0.5, "--out", tmp_path / "r.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "r.html").as_uri())
    assert page.locator(".groups h2").inner_text() == f"By {MARKUP}"
    assert page.locator("tr:has(.worse) th").all_inner_texts() == [MARKUP]
    assert page.locator("img").count() == 0
    too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
    assert page.locator("html, .groups .scroll, .groups td").evaluate_all(too_wide) == 0
