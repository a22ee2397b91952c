import random

import openpyxl
import pytest

from course_lib.data import read_predictions

TABLE = [["Actual", "Predicted", "Score"], [1, True, 0.9], [0.0, "FALSE", "0,25"], ["1", 0, "40%"]]


@pytest.fixture
def workbook(tmp_path):
    def save(*, top=1, left=1, hidden=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for i, row in enumerate(rows, top):
                for j, cell in enumerate(row, left):
                    if cell is not None:
                        sheet.cell(i, j, cell)
        book.save(tmp_path / "run.xlsx")
        return tmp_path / "run.xlsx"

    return save


def test_the_table_is_found_among_other_sheets_and_under_a_title(workbook):
    path = workbook(top=3, left=2, Blank=[], Notes=[["Hello"]], Data=[["Run 3"], [], *TABLE])
    found = read_predictions(path)
    assert (found.y_true.tolist(), found.y_pred.tolist()) == ([1, 0, 1], [1, 0, 0])
    assert found.scores.tolist() == [0.9, 0.25, 0.4]


@pytest.mark.parametrize(("top", "left"), [(1, 1), (4, 3)])
@pytest.mark.parametrize("bad", [None, "#N/A"])
def test_messages_give_the_row_that_the_spreadsheet_shows(workbook, top, left, bad):
    path = workbook(top=top, left=left, Data=[*TABLE, [], [1, 1, bad]])
    with pytest.raises(ValueError, match=f"sheet 'Data', row {top + 5}, column 'Score': no score"):
        read_predictions(path)


def test_a_row_of_errors_is_not_dropped_silently(workbook):
    with pytest.raises(ValueError, match=r"sheet 'Data', row 5, column 'Actual': no label"):
        read_predictions(workbook(Data=[*TABLE, ["#N/A", 1, 0.5]]))
    [note] = read_predictions(workbook(Data=[*TABLE, ["#N/A"] * 3])).notes
    assert "row 5" in note and "#N/A" in note


def test_two_sheets_of_predictions_need_a_choice(workbook):
    path = workbook(Train=TABLE, Test=TABLE[:3])
    with pytest.raises(ValueError, match="several sheets hold predictions: 'Train', 'Test'"):
        read_predictions(path)
    assert len(read_predictions(path, sheet="test")) == 2
    with pytest.raises(ValueError, match=r"no sheet 'Val'.*'Train', 'Test'"):
        read_predictions(path, sheet="Val")
    assert len(read_predictions(workbook(hidden=["Old"], New=TABLE[:2], Old=TABLE))) == 1


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory(workbook):
    path = workbook(Data=TABLE)
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(ValueError, match="reaches to cell XFD1048576"):
        read_predictions(path)


def test_a_damaged_workbook_is_read_or_refused(workbook):
    path = workbook(Data=TABLE)
    content, rng, refused = path.read_bytes(), random.Random(0), 0
    for _ in range(100):
        at = rng.randrange(4, len(content))
        path.write_bytes(content[:at] + rng.randbytes(8) + content[at + 8 :])
        try:
            assert read_predictions(path).scores.tolist() == [0.9, 0.25, 0.4]
        except ValueError:
            refused += 1
    assert refused > 20
