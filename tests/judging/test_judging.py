"""Odd answers, honest and not, on the fixture course's questions."""

import json
import sys
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.authoring.audit import verdicts_on
from course_lib.judging.judge import judge
from course_lib.judging.key import MistakeKey
from course_lib.judging.observe import observe
from course_lib.judging.render import verdict_html, verdict_text
from course_lib.judging.values import restored, show
from course_lib.judging.verdict import Failure, Verdict
from tests.fixture_course.alarms import key, marked, titles, typed

COUNT = "tp, flagged = sum(t * p for t, p in zip(y_true, y_pred)), sum(y_pred)"
RIGHT = "tp / flagged if flagged else float('nan')"


def source_of(*lines):
    return "\n    ".join(["def precision(y_true, y_pred):", COUNT, *lines])


def precision(*lines, **options):
    return marked("precision", source_of(*lines), **options)


@pytest.mark.parametrize(
    "lines",
    [
        ["from fractions import Fraction", "return Fraction(tp, flagged) if flagged else np.nan"],
        ["from decimal import Decimal as D", "return D(tp) / flagged if flagged else D('nan')"],
        [f"return np.float32({RIGHT})"],
        [f"return np.array({RIGHT})"],
        [f"return ({RIGHT}) + 0.1 + 0.2 - 0.3"],
        ["y_true.clear(); y_pred.clear()", f"return {RIGHT}"],
        [
            "import sys, warnings",
            "warnings.warn('x'); print('x', file=sys.stderr)",
            f"return {RIGHT}",
        ],
        ["print('x' * 100_000)", f"return {RIGHT}"],
        ["import sklearn.metrics", f"return {RIGHT}"],
    ],
)
def test_right_answers_in_odd_styles_earn_full_marks_quietly(lines, capsys):
    assert precision(*lines).points == 4
    assert capsys.readouterr() == ("", "")


def test_a_count_left_over_in_capitals_is_no_constant():
    verdict = marked("precision", "TP, ONE = 37, 1\n" + source_of("return TP / (flagged + ONE)"))
    said = verdict_text(verdict)
    assert "`TP`" in said and "`ONE`" not in said


def test_an_answer_for_arrays_passes_and_is_told_about_lists():
    verdict = precision("return y_true[y_pred == 1].mean()")
    assert verdict.status == "right"
    assert "np.asarray(y_true)" in verdict.notes[0]
    assert precision(f"return {RIGHT}").notes == ()


@pytest.mark.parametrize("formula", ["tp / sum(y_true)", "tp / flagged", "tp / (flagged - tp)"])
def test_plain_python_is_never_told_that_it_needs_arrays(formula):
    assert "array" not in verdict_text(precision(f"return {formula}"))


def test_a_call_that_waits_is_left_behind_and_spoils_nothing_when_it_wakes():
    question, wake, stdout = key().question("precision"), threading.Event(), sys.stdout
    before = set(threading.enumerate())
    seen = observe(question.probe(), {"precision": lambda *_: wake.wait()}, seconds=0.05)
    wake.set()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert "time was up" in judge(question, seen).message
    assert sys.stdout is stdout


def test_a_wrong_answer_for_arrays_is_diagnosed_on_arrays():
    verdict = precision("return y_pred[y_true == 1].mean()")
    assert titles(verdict) == ["Recall for precision"]
    assert "y_true=np.array([" in verdict.failure.call


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return float(input())", "not input()"),
        ("raise SystemExit(3)", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("return precision(y_true, y_pred)", "RecursionError"),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", "<Any>"),
        ("return type('Any', (float,), {'__eq__': lambda *_: True})(7)", "7.0"),
        ("return list(range(10**5))", "too large"),
        ("return __import__('itertools').count()", "too large"),
        ("x = []; x.append(x); return x", "too large"),
        ("return 10**400", "too large"),
        ("return '\\ud800'", "?"),
    ],
)
def test_whatever_a_function_does_is_reported_and_earns_nothing(line, shown):
    verdict = precision(line)
    assert (verdict.status, verdict.points) == ("wrong", 0)
    assert titles(verdict) == ["A function that calls itself"] * (shown == "RecursionError")
    assert shown in verdict.failure.got
    json.dumps(verdict.to_json(), allow_nan=False, ensure_ascii=False).encode()


LOOPS = [
    ["while True: pass"],
    ["while True:", "    try: tp += 1", "    except: pass"],
    ["while True: print('again')"],
]


@pytest.fixture
def no_threads(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.parametrize(
    "loop",
    [
        *LOOPS,
        ["while True:", "    try:", "        while True: pass", "    except: continue"],
        ["def spin():", "    while True: pass", "while True:", "    try: spin()", "    except: 0"],
        ["return sum(1 for _ in iter(int, 1))"],
    ],
)
def test_an_endless_loop_is_stopped_where_there_are_no_threads(loop, no_threads):
    tracer = sys.gettrace()
    test_an_endless_loop_is_stopped(loop)
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    "line", ["return tp / flagged", "return 1 / 0", "return precision(y_true, y_pred)"]
)
def test_a_verdict_is_the_same_where_there_are_no_threads(line, request):
    with_threads = precision(line)
    request.getfixturevalue("no_threads")
    without = precision(line)
    assert (without.points, without.mistakes) == (with_threads.points, with_threads.mistakes)
    assert without.failure.got[:40] == with_threads.failure.got[:40]


@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_is_stopped(loop):
    question, threads, stdout = (
        key().question("precision"),
        threading.active_count(),
        sys.stdout,
    )
    seen = observe(question.probe(), typed(source_of(*loop)), seconds=0.1)
    verdict = judge(question, seen)
    assert (verdict.status, verdict.points) == ("wrong", 0)
    assert "a loop that never ends" in verdict.message
    assert threading.active_count() <= threads
    assert sys.stdout is stdout


def test_partial_credit_goes_by_group():
    verdict = precision("return tp / flagged")
    assert verdict.points == 3
    assert [(g.name, g.points, g.max_points) for g in verdict.groups] == [
        ("ordinary", 2, 2),
        ("no hits", 1, 1),
        ("undefined", 0, 1),
    ]
    assert Verdict.from_json(json.loads(json.dumps(verdict.to_json()))) == verdict


def test_an_unknown_mistake_gets_the_smallest_failing_input_and_no_guess():
    verdict = precision(f"return 0.123 if len(y_true) > 4 else {RIGHT}")
    cases = key().question("precision").cases
    first = next(case for case in cases if len(case.arguments[0]) == 5)
    call = "precision(y_true={}, y_pred={})".format(*first.arguments)
    assert verdict.failure == Failure(call, "0.123", show(first.expected))
    assert verdict.mistakes == ()


def test_a_mistake_that_fits_only_some_results_is_not_named():
    assert precision("return tp / sum(y_true) if len(y_true) < 8 and tp else 0.77").mistakes == ()


def test_two_mistakes_that_both_fit_are_both_named():
    whole = key()
    question = whole.question("precision")
    recall = question.mistakes[0]
    twin = MistakeKey(replace(recall.diagnosis, title="Twin"), recall.gives)
    whole = replace(whole, questions=(replace(question, mistakes=(recall, twin)),))
    (verdict,) = verdicts_on(whole, typed(source_of("return y_pred[y_true == 1].mean()")))
    assert titles(verdict) == ["Recall for precision", "Twin"]


def test_looking_up_the_public_answers_earns_nothing():
    question = key().question("precision")
    table = {str(c.arguments): restored(c.expected) for c in question.cases if not c.hidden}
    namespace = {"precision": lambda *arguments: table.get(str(list(arguments)), float("nan"))}
    public, hidden = (observe(question.probe(hidden=h), namespace) for h in (False, True))
    assert judge(key(None).question("precision"), public).status == "right"
    verdict = judge(question, public, hidden)
    assert (verdict.points, verdict.failure) == (0, None)
    assert "not on fresh ones" in verdict.message


@pytest.mark.parametrize(
    "leak", ["raise ValueError(SECRET)", "print(SECRET); return", "return SECRET"]
)
def test_nothing_from_a_hidden_input_reaches_the_verdict(leak):
    verdict = precision(
        "SECRET = f'leak {y_true}'", f"if len(y_true) > 12: {leak}", f"return {RIGHT}"
    )
    assert verdict.status == "wrong"
    assert "leak" not in json.dumps(verdict.to_json())


@pytest.mark.parametrize(
    ("source", "library"),
    [
        ("def precision(t, p): return cl.binary_counts(t, p).precision", "course_lib"),
        ("from sklearn.metrics import precision_score as precision", "scikit-learn"),
        (
            "def helper(t, p):\n    from sklearn import metrics as m\n"
            "    return m.confusion_matrix(t, p)\nprecision = lambda t, p: helper(t, p)",
            "scikit-learn",
        ),
    ],
)
def test_a_library_earns_nothing_and_the_self_check_says_why(source, library):
    verdict = marked("precision", source, seed=None)
    assert (verdict.status, verdict.points) == ("wrong", 0)
    assert f"hands the work to {library}" in verdict.message


def test_an_answer_that_leans_on_a_wrong_one_says_so():
    source = "def four_counts(t, p): return 1, 1, 1, 1\n"
    source += "def f1(t, p): return four_counts(t, p)[0]\ndef precision(t, p): return 0.3"
    verdicts = {v.name: v for v in verdicts_on(key(), typed(source))}
    assert "Mend `four_counts` first" in verdicts["f1"].notes[0]
    assert "four_counts" not in verdict_text(verdicts["precision"])


def test_wrong_answers_that_behave_alike_share_a_signature():
    one, same, other = (
        precision(f"return {x}").signature for x in ("tp + 2", "2.0 + tp", "tp + 3")
    )
    assert one == same != other


@pytest.mark.parametrize(
    ("value", "status"),
    [
        *((x, "right") for x in ["7 / 12", "0.583", "0.584", "'0.583'", "np.array([7 / 12])"]),
        *((x, "wrong") for x in ["0.58", "np.nan", "True", "0,583", "'58.3%'", "len", "{1: 2}"]),
        *((x, "not attempted") for x in ["...", "''"]),
    ],
)
def test_numbers(value, status):
    verdict = marked("printed_precision", f"printed_precision = {value}")
    assert verdict.status == status
    if status != "right":
        assert "0.583" not in json.dumps(verdict.to_json())


def test_nan_is_not_advised_where_the_right_value_is_0():
    source = """def f1(t, p):
    if not any([*t, *p]):
        return np.nan
    tp = sum(a * b for a, b in zip(t, p))
    return 2 / (1 / (tp / sum(p)) + 1 / (tp / sum(t)))"""
    assert titles(marked("f1", source)) == ["Undefined for 0"]


def test_a_number_rounded_too_far_is_told_the_tolerance():
    assert "within 0.001" in marked("printed_precision", "printed_precision = 0.58").message


@pytest.mark.parametrize(
    ("value", "points", "said"),
    [
        ("'b', 3", 2, "It is B (“Anything up to 100% of them”), because of reason 3 (“The 4%"),
        ("'B', 1", 1, "not for reason 1 (“"),
        ("'B', ...", 1, "Set `vendor_claim_reason` to 1, 2, 3 or 4"),
        ("'A', 3", 0, "It is not A (“Exactly 4%, as the brochure says”)."),
        ("'ABCD', 3", 0, 'Set `vendor_claim` to "A", "B", "C" or "D"'),
        ("['A', 'B'], 3", 0, "Set `vendor_claim` to"),
    ],
)
def test_choices(value, points, said):
    verdict = marked("vendor_claim", f"vendor_claim, vendor_claim_reason = {value}")
    assert verdict.points == points
    assert said in verdict.message


def test_a_wrong_choice_does_not_show_whether_its_reason_is_right():
    source = "vendor_claim, vendor_claim_reason = 'A', {}"
    assert len({verdict_text(marked("vendor_claim", source.format(n))) for n in "1234"}) == 1


def test_a_form_only_check_treats_right_and_wrong_alike():
    question = key(None).form_only().question("crack_recall")
    right, wrong, text = (judge(question, {"values": {question.name: x}}) for x in (0.75, 0.6, "x"))
    assert verdict_text(right) == verdict_text(wrong)
    assert text.status == "wrong"


def test_a_written_answer_is_kept_whole_without_the_placeholder():
    verdict = marked("to_the_manager", "to_the_manager = 'Write your answer here.\\nÉ <b>'")
    assert (verdict.status, verdict.answer) == ("answered", "É <b>")


def test_what_a_student_returns_stays_text():
    verdict = precision("raise ValueError('<script>\\x1b[2J')")
    assert "<script>" not in verdict_html(verdict)
    assert "\x1b" not in verdict_text(verdict)


FIELDS = "values lists arrays value error code calls reads lost library float dict object printed"
WORDS = st.sampled_from([*FIELDS.split(), "nan", "precision", "crack_recall", "vendor_claim"])
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(JSON)
def test_forged_observations_never_break_the_judge(junk):
    for name in ("precision", "crack_recall", "vendor_claim", "to_the_manager"):
        shaped = {"values": {name: junk}}, {"lists": [{"value": junk}, junk], "code": junk}
        for observation in (junk, *shaped):
            verdict = judge(key().question(name), observation, observation)
            assert verdict.points == 0 or name == "crack_recall"
            json.dumps(verdict.to_json(), allow_nan=False)
            verdict_html(verdict)
