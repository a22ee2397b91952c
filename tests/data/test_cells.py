"""No class is invented by spelling, and no number is guessed."""

import pytest


def labelled(actual, predicted):
    rows = zip(actual.split("|"), predicted.split("|"), strict=True)
    return "actual\tpredicted\n" + "".join(f"{a}\t{p}\n" for a, p in rows)


def scored(scores, separator="\t"):
    return f"label{separator}score\n" + "".join(f"1{separator}{s}\n" for s in scores.split("|"))


@pytest.mark.parametrize(
    "spelling",
    [
        "NOT CAFÉ",
        " not\xa0 café ",
        "not_café",
        "Not-Café.",
        "not cafe\u0301",
        "ｎｏｔ café",
        "not cafÃ©",
        "not café\0",
        "**not café**",
        "<b>not café</b>&nbsp;",
        "\x1b[1mnot café\x1b[0m",
        "'not café'",
    ],
)
def test_spellings_of_one_class(read, spelling):
    found = read(labelled(f"{spelling}|not café|tea", "not café|tea|tea"))
    assert found.labels == ("not café", "tea")
    assert found.y_true.tolist() == ["not café", "not café", "tea"]


def test_a_merge_is_noted_and_can_be_turned_off(read):
    content = labelled("A|a|a|NA", "a|a|A|NA")
    assert read(content, exact_labels=True).labels == ("A", "NA", "a")
    assert read(content.replace("NA", "b")).notes == ("Read 'A' as 'a'.",)


@pytest.mark.parametrize(
    "classes",
    [
        "C|C++|C#",
        "A|A+|A-",
        "cat|car|cow",
        "type 1|type 2|type 12",
        "gradeA|gradeB|gradeC",
        "<=50K|>50K|none",
        "true|false|unknown",
        "yes|no|maybe",
        "male|female|other",
    ],
)
def test_similar_classes_stay_apart_even_when_rare(read, classes):
    first = classes.split("|")[0]
    found = read(labelled(classes, "|".join([first] * 3)))
    assert found.y_true.tolist() == classes.split("|")


def test_common_classes_may_differ_by_a_letter(read):
    assert len(read(labelled("house|horse|mouse", "horse|mouse|house")).labels) == 3


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        ("spam|ham|spam", "spam|ham|spma", "line 4, column 'predicted': 'spma' .* of 'spam'"),
        ("spam|ham|spam", "spam|ham|spm", "'spm' looks like a misspelling of 'spam'"),
        ("café|cafe|café", "café|cafe|café", "line 3, .* 'cafe' looks like a misspelling"),
        ("grey|red|grey", "gray|red|gray", "looks like a misspelling"),
        ("1|0|1", "1|O|0", "line 3, column 'predicted': 'O' does not go with"),
        ("cat|dog|cat", "0|1|0", "line 2, column 'predicted': '0' is not among the true labels"),
        ("pos|neg", "positive|negative", "'positive' is not among the true labels"),
        ("1|-1", "1|0", "line 3, column 'predicted': '0' is not among the true labels"),
        ("1|0", "0.8|0.3", "line 2, column 'predicted': 0.8 looks like a score"),
        ("cat|N/A", "cat|cat", "line 3, column 'actual': 'N/A' marks a missing label"),
        ("1|0", "1|#DIV/0!", "marks a missing label"),
        ("1|0", "1|nan", "marks a missing label"),
    ],
)
def test_doubtful_labels_are_refused_until_the_user_insists(read, actual, predicted, message):
    with pytest.raises(ValueError, match=message):
        read(labelled(actual, predicted))
    found = read(labelled(actual, predicted), exact_labels=True)
    assert list(map(str, found.y_pred)) == predicted.split("|")


@pytest.mark.parametrize("rows", [1_001, 20_000])
def test_thousands_of_labels_are_refused(read, rows):
    with pytest.raises(ValueError, match="'predicted' has over 1,000 different labels"):
        read(labelled("|".join("1" * rows), "|".join(map(str, range(rows)))))


def test_a_thousand_classes_are_not(read):
    classes = "|".join(f"n{i}" for i in range(1000))
    assert len(read(labelled(classes, classes)).labels) == 1000


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("-3|1e-300|250.5", [-3, 1e-300, 250.5]),
        ("−2.5|(2.5)|2.5-|０.５", [-2.5, -2.5, -2.5, 0.5]),
        ("1,234.5|1,234|0.5", [1234.5, 1234, 0.5]),
        ("1.234,5|1.234|1\u202f234,5|1,234", [1234.5, 1234, 1234.5, 1.234]),
        ("1.234|2.500", [1.234, 2.5]),
        ("1,234|0,5", [1.234, 0.5]),
        ("1,5E-03|0.25", [0.0015, 0.25]),
        ("12,3\xa0%|100\xa0%", [0.123, 1]),
    ],
)
def test_numbers(read, written, numbers):
    assert read(scored(written)).scores.tolist() == numbers


@pytest.mark.parametrize(
    ("content", "point", "comma"),
    [(scored("7|1,234"), 1234, 1.234), (scored("950|1.200", ";"), 1.2, 1200)],
)
def test_an_ambiguous_number_needs_the_decimal_mark(read, content, point, comma):
    with pytest.raises(ValueError, match=r"line 3, column 'score': .* could be 1\.2"):
        read(content)
    assert read(content, decimal=".").scores[1] == point
    assert read(content, decimal=",").scores[1] == comma


@pytest.mark.parametrize("score", ["NaN", "inf", "1e999", "n/a", "about 5", "1.2.3", "30"])
def test_bad_scores(read, score):
    with pytest.raises(ValueError, match=f"line 3, column 'score': '{score}'"):
        read(scored(f"45%|{score}"))


def test_the_positive_class_in_any_spelling(read):
    assert read("label,score\nSpam,1\nham,0\n", positive=" SPAM").positive == "Spam"
    for written in ("TRUE", "1.0", "yes", True):
        assert read("label,score\nTRUE,1\nFALSE,0\n", positive=written).positive == 1
    with pytest.raises(ValueError, match=r"no class 'junk'.*'ham', 'spam'"):
        read("label,score\nspam,1\nham,0\n", positive="junk")


@pytest.mark.parametrize("name", ["prob_{}", "P({})", ".pred_{}", "{} score", "{}"])
def test_a_column_of_scores_for_each_class(read, name):
    header = ",".join(name.format(c) for c in ("Fox", "cat", "dog"))
    found = read(f"label,{header}\ndog,.1,.2,.7\ncat,.3,.6,.1\nfox,.5,.25,.25\n")
    assert found.labels == ("cat", "dog", "fox")
    assert found.scores.tolist() == [[0.2, 0.7, 0.1], [0.6, 0.1, 0.3], [0.25, 0.25, 0.5]]


def test_two_columns_of_scores_become_the_positive_class_s(read):
    assert read("y,probability,p0,p1\n1,.8,.2,.8\n0,.9,.9,.1\n").scores.tolist() == [0.8, 0.1]
    content = "y,prob_spam,prob_ham\nham,.2,.8\nspam,.9,.1\n"
    assert read(content).scores.tolist() == [[0.8, 0.2], [0.1, 0.9]]
    assert read(content, positive="spam").scores.tolist() == [0.2, 0.9]
    assert read(content, scores="prob_ham").positive == "ham"
    assert read(content, scores=["prob_spam", "prob_ham"]).scores.shape == (2, 2)


def test_other_columns_are_not_taken_for_classes(read):
    absent = read("y,p_a,p_b,p_c\na,.5,.3,.2\nb,.1,.2,.7\n")
    assert absent.labels == ("a", "b", "c")
    extra = read("y,p_a,p_b,p_max\na,.7,.3,.7\nb,.1,.9,.9\n")
    assert extra.labels == ("a", "b")
    assert read("label,pred,0,1\n0,0,17,3\n1,0,5,200\n").scores is None
    assert "Did not use 'confidence'" in read("label,pred,confidence\n0,0,.9\n").notes[0]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("y,score_1,score_2\n1,.9,.8\n0,.2,.1\n", {}, "several columns could hold the scores"),
        ("y,p_a,p_b\na,.5,.5\nb,.5,.5\nc,.5,.5\n", {}, "scores for 'a', 'b' but not for 'c'"),
        ("y,prob_a\na,.9\nb,.1\n", {"positive": "b"}, "the scores are for the class 'a'"),
        ("y,p_a,p_b\na,.5,.5\nb,.5,\n", {}, "line 3, column 'p_b': no score"),
        ("y,u,v\n0,.5,.5\n1,.5,.5\n", {"scores": ["u", "v"]}, "cannot tell which of 0, 1"),
    ],
)
def test_doubtful_class_scores(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize("classes", ["12", "ny"])
@pytest.mark.parametrize("name", ["y_score", "y_prob", "pred_proba", "yes_score"])
def test_a_column_s_name_does_not_choose_the_positive_class_by_accident(read, classes, name):
    content = f"y_true,{name}\n{classes[0]},.9\n{classes[1]},.2\n"
    assert read(content, scores=name).positive is None


def test_a_column_s_name_that_does_choose_it_is_noted(read):
    found = read("y_true,prob_0\n0,.9\n1,.2\n")
    assert found.positive == 0 and "makes 0 the positive class" in found.notes[0]
