"""A file as people really save it gives the same result as a clean one, or says what is wrong."""

import gzip
import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.data import read_predictions
from course_lib.data.reader import _sheets

CLEAN = "y_true,y_pred,score\n1,0,0.45\n0,0,0.3\n0,1,0.55\n1,1,0.123\n"
RESULT = [[1, 0, 0, 1], [0, 0, 1, 1], [0.45, 0.3, 0.55, 0.123]]
HEAD, *ROWS = CLEAN.splitlines()
BY_CLASS = ["1,0,0.55,0.45", "0,0,0.7,0.3", "0,1,0.45,0.55", "1,1,0.877,0.123"]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(*parts):
    return "\n".join(parts) + "\n"


def values(p):
    return [None if a is None else a.tolist() for a in (p.y_true, p.y_pred, p.scores)]


SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": GERMAN,
    "sep line": "sep=;\n" + GERMAN,
    "title with commas over semicolons": "Run 3, fold 2, final\nBy a, b, c\n\n" + GERMAN,
    "title that names the columns": "Columns: id, label, score\n" + GERMAN,
    "table in a cell": lines(HEAD + ",text", *(r + ',"So:\n|label|score|a|b|c|\n"' for r in ROWS)),
    "export details": "Model:,forest\nScore:,0.9\nLabel:,final\n\n" + CLEAN,
    "99 titles": "A title\n" * 99 + CLEAN,
    "group names": "truth,model,model\n" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "empty rows": lines("", HEAD, ROWS[0], ",,", "  ", *ROWS[1:], ",,", ""),
    "pandas index": lines("," + HEAD, *(f"{i},{row}" for i, row in enumerate(ROWS))),
    "R row names": lines(HEAD, *(f'"{i}",{r}' for i, r in enumerate(ROWS))).replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing separators": lines(HEAD, *(row + ",," for row in ROWS)),
    "quoted": lines(*(", ".join(f'"{c}"' for c in row.split(",")) for row in [HEAD, *ROWS])),
    "words as names": lines("True Label,PREDICTED,Probability", *ROWS),
    "floats as labels": lines(HEAD, "1.0,0.0,.45", "0.0,0,.3", "0,1.00,.55", "1,1e+00,.123"),
    "booleans": lines(HEAD, "TRUE,false,.45", "FALSE,0,.3", "False,True,.55", "true,1,.123"),
    "German booleans": GERMAN.replace("\n1;", "\nWAHR;").replace("\n0;", "\nFALSCH;"),
    "yes and no beside 1 and 0": CLEAN.replace("\n1,", "\nYes,").replace("\n0,", "\nno,"),
    "percentages": lines(HEAD, "1,0,45%", "0,0,30 %", "0,1,55%", "1,1,12.3%"),
    "some percentages": lines(HEAD, "1,0,45%", "0,0,0.3", "0,1,55%", '1,1,"12,3%"'),
    "markdown": lines("```", *(f"|{r}|" for r in [HEAD, "---,---,---", *ROWS]), "```").replace(
        ",", "|"
    ),
    "long text": lines(HEAD + ",text", *(row + "," + "x" * 200_000 for row in ROWS)),
    "stray quotes within a line": lines(HEAD + ",text", *(r + ',"Good" film' for r in ROWS)),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")},
    "Windows-1252 after UTF-8's mark": b"\xef\xbb\xbf" + lines(HEAD + ",é", *ROWS).encode("cp1252"),
    "utf-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
}


@pytest.mark.parametrize("kind", SAME)
def test_same_as_clean(read, kind):
    assert values(read(SAME[kind])) == RESULT


@given(st.lists(st.tuples(st.booleans(), st.floats(-1e9, 1e9)), min_size=1, max_size=8))
def test_what_pandas_writes_is_read_back_exactly(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "frame.csv"
    frame = pd.DataFrame(rows, columns=["label", "score"])
    for options in ({}, {"sep": ";", "decimal": ","}, {"sep": "\t", "encoding": "utf-16"}):
        frame.to_csv(path, **options)
        assert values(read_predictions(path)) == [list(frame.label), None, list(frame.score)]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (lines(HEAD, *ROWS, "Total,2,1.423"), "line 6: it sums up"),
        (lines("id," + HEAD, *(f"7,{r}" for r in ROWS), "Mean,0.5,0.5,0.36"), "line 6: it sums"),
        (lines("id," + HEAD, *(f"7,{r}" for r in ROWS), "Total,1,1,1.4"), "line 6: it sums up"),
        (lines(HEAD, *ROWS[:2], "\ufeff" + HEAD, *ROWS[2:]), "line 4: it repeats the header"),
        (lines(HEAD, "-,-,-", *ROWS), "line 2: it gives the columns' units"),
        (lines("y_true,y_pred,p0,p1", ",,-,-", *BY_CLASS), "line 2: it gives the columns' units"),
        (lines("y_true,y_pred,p0,p1", "-,-,-,-", *BY_CLASS), "line 2: it gives the columns' units"),
        (lines(HEAD, "-,-,(%)", *ROWS), "line 2: it gives the columns' units"),
    ],
)
def test_a_row_that_is_not_a_case_is_never_left_out_silently(read, content, note):
    with pytest.warns(UserWarning, match=note):
        found = read(content)
    assert values(found) == RESULT
    assert note in repr(found)


def test_rows_that_only_resemble_totals_and_units_are_kept(read):
    assert len(read("actual,predicted\ngood,good\npoor,good\naverage,good\n")) == 3
    assert len(read("actual,predicted\ntotal,none\nnone,none\ntotal,total\n")) == 3
    assert len(read("word,actual,predicted\ndog,noun,noun\nrun,verb,noun\nsum,noun,verb\n")) == 3
    assert len(read("actual,predicted\n-,-\n+,-\n")) == 2
    assert len(read("actual,predicted\n[cat],[cat]\n[dog],[cat]\n")) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (",,\n,,\n", "the file is empty"),
        (HEAD, "line 1: there are no rows under the header"),
        (lines(*ROWS), "line 1: no column of true labels among '1', '0', '0.45'"),
        ("A title\n" * 100 + GERMAN, "line 101 looks like the header, .* limit of 99. Delete"),
        ("\n" * 100 + CLEAN, "line 101 looks like the header"),
        pytest.param("Title\n" * 2000 + CLEAN, "a header, in its first 100 rows", id="far down"),
        ("predicted,note\na,x\nb,y\n", "line 1: no column of true labels"),
        ("title\nlabel,age\n1,30\n", "line 2: no column of predictions or scores"),
        (
            "label,actual,score\n1,1,.5\n",
            "several columns .* 'label', 'actual'. Choose with y_true",
        ),
        ("label,score,score\n1,1,.5\n", "Rename one"),
        (lines(HEAD, ROWS[0], "0,0,0,3"), "line 3: 4 cells, but the header has 3"),
        (lines("id," + HEAD, "1,1,0,0,4", "2,0,0,0,3", "3,0,1,0,5"), "line 2: 5 cells"),
        (lines(HEAD, ROWS[0], "0,0"), "line 3, column 'score': no score"),
        (lines("title", HEAD, "", ROWS[0], "", ",1,.5"), "line 6, column 'y_true': no label"),
        ('label,score,t\n1,.5,"a\nb"\n0,x,c\n', "line 4, column 'score': 'x' is not a finite"),
        ('label,score,t\n1,.5,a\n1,.5,"b\n0,.2,c\n', "line 3: a quotation mark"),
        ('label,score,t\n1,.5,"a\n0,.2,b\n1,.5,"c\n', "line 2: a quotation mark"),
        (lines(*ROWS[:2], HEAD, *ROWS[2:]), "line 1 looks like a case, but the header is below"),
        (gzip.compress(CLEAN.encode() * 9, mtime=0), "not a table of text"),
        (CLEAN.encode("utf-16-be"), "UTF-16 with no byte order mark. Save it as CSV UTF-8"),
        ("a;b;c\n1,5;2;3\n", "no column of true labels among 'a', 'b', 'c'"),
        (b"PK\x03\x04 cut off", "not a workbook that can be opened"),
    ],
)
def test_refusals_give_the_line_and_the_cause(read, content, message):
    with pytest.raises(ValueError, match=f"^run.csv: .*{message}"):
        read(content)


def test_lines_are_counted_through_a_long_file(read):
    with pytest.raises(ValueError, match="line 2404, column 'score'"):
        read(lines(HEAD, *ROWS * 300, "", ",,", *ROWS * 300, "1,1,?"))


def test_other_columns_can_be_named(read):
    content = lines("Krankheit,Modell,p (krank),label", *(row + ",x" for row in ROWS))
    assert values(read(content, y_true="krankheit", y_pred="Modell", scores="p (krank)")) == RESULT
    assert values(read("真实,预测\n1,0\n0,0\n", y_true="真实", y_pred="预测"))[0] == [1, 0]
    assert values(read("y,prediction\n1,0.4\n", scores="prediction")) == [[1], None, [0.4]]
    with pytest.raises(ValueError, match=r"no column is called 'p2'. The columns are 'y_true', "):
        read(CLEAN, scores="p2")
    with pytest.raises(ValueError, match="one column is named for two jobs"):
        read(CLEAN, y_true="score", scores="score")


def test_windows_encodings(read):
    western = read("actual;predicted\ncafé;thé\nthé;thé\n".encode("cp1252"))
    assert western.labels == ("café", "thé") and "not Unicode" in western.notes[0]
    russian = "actual;predicted\nкот;пёс\nпёс;пёс\n".encode("cp1251")
    assert read(russian, encoding="cp1251").labels == ("кот", "пёс")
    with pytest.raises(ValueError, match="cannot be read as 'nonsense'"):
        read(russian, encoding="nonsense")


@pytest.mark.parametrize("classes", [("猫", "狗"), ("✓", "✗"), ("É", "Ñ"), ("½ ‘a’", "€")])
def test_short_unicode_is_never_taken_for_a_code_page(read, classes):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        found = read("y,pred\n{0},{1}\n{1},{1}\n".format(*classes).encode(encoding))
        assert (tuple(found.y_true), found.notes) == (classes, ())


def test_size_limits(read, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="over the limit of 5,000,000 lines"):
        read(HEAD + "\n" * 5_000_001)
    with pytest.raises(ValueError, match="this is a folder"):
        read_predictions(tmp_path)
    monkeypatch.setattr(_sheets, "MAX_BYTES", 10**6)
    with pytest.raises(ValueError, match="over the limit of 1 MB"):
        read(CLEAN + " " * 10**6)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read):
    rng, outcomes = random.Random(0), set()
    pieces = [*',;\t"\n\r%.-e \0é', "", "nan", "TRUE", "score", "prob_1", "1e999", "9" * 30]
    for _ in range(600):
        text = list(rng.choice([CLEAN, GERMAN]))
        for _ in range(rng.randint(1, 4)):
            text[rng.randrange(len(text))] = rng.choice(pieces)
        try:
            outcomes.add(len(read("".join(text)).y_true) > 0)
        except ValueError as error:
            assert any(word in str(error) for word in ("line", "column", "table")), text
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
