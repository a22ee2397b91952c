"""Tables as other tools write them are read as the tool meant, or refused with the cure."""

import pytest

TRUTH = ["yes", "yes", "yes", "no", "no", "no"]
CHANCE = [0.9, 0.35, 0.6, 0.1, 0.7, 0.25]  # of "yes"
SAID = ["yes" if p >= 0.5 else "no" for p in CHANCE]
OTHER = [round(1 - p, 2) for p in CHANCE]
HIGHEST = list(map(max, CHANCE, OTHER))
AGE = [31, 45, 27, 52, 38, 60]


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def numbered(labels):
    return [{"yes": "1:yes", "no": "2:no"}[label] for label in labels]


def as_numbers(labels):
    return [int(label == "yes") for label in labels]


def assert_is_the_model(found):
    assert (found.y_true == found.positive).tolist() == [label == "yes" for label in TRUTH]
    assert (found.y_pred == found.positive).tolist() == [label == "yes" for label in SAID]
    assert found.scores.tolist() == CHANCE


LAYOUTS = {
    "PyCaret 3": table("age,target,prediction_label,prediction_score", AGE, TRUTH, SAID, HIGHEST),
    "PyCaret 3, raw": table(
        "target,prediction_label,prediction_score_no,prediction_score_yes",
        *(TRUTH, SAID, OTHER, CHANCE),
    ),
    "Weka": "=== Predictions on test data ===\n\n"
    + table(
        "inst#,actual,predicted,error,prediction",
        *(range(1, 7), numbered(TRUTH), numbered(SAID), ["", "+", "", "", "+", ""], HIGHEST),
    ),
    "H2O": table("predict,no,yes,class", SAID, OTHER, CHANCE, TRUTH),
    "Azure": table("class,Scored Labels,Scored Probabilities", TRUTH, SAID, CHANCE),
    "mlr3": table("row_ids,truth,response,prob.no,prob.yes", AGE, TRUTH, SAID, OTHER, CHANCE),
    "tidymodels": table(".pred_class,.pred_no,.pred_yes,truth", SAID, OTHER, CHANCE, TRUTH),
    "caret": table("pred,obs,no,yes", SAID, TRUTH, OTHER, CHANCE),
    "RapidMiner": table(
        "left,prediction(left),confidence(no),confidence(yes)", TRUTH, SAID, OTHER, CHANCE
    ),
    "KNIME": table("left,P (left=no),P (left=yes),Prediction (left)", TRUTH, OTHER, CHANCE, SAID),
    "the highest probability": table("actual,predicted,probability", TRUTH, SAID, HIGHEST),
    "PyCaret 3's names": table("y,prediction_label,prediction_score", TRUTH, SAID, CHANCE),
}


@pytest.mark.parametrize("tool", LAYOUTS)
def test_a_tools_table_gives_the_same_model(read, tool):
    assert_is_the_model(read(LAYOUTS[tool], positive="yes"))


def test_scores_that_were_turned_say_so_and_can_be_left_alone(read):
    content = LAYOUTS["the highest probability"]
    assert "whichever class was predicted" in read(content).notes[0]
    assert read(content).scores.T.tolist() == [OTHER, CHANCE]
    assert read(content, scores_for="positive").scores.tolist() == HIGHEST
    assert read(LAYOUTS["PyCaret 3's names"]).notes == ()


def test_pycaret_with_another_threshold(read):
    content = "y,prediction_label,prediction_score\n1,1,0.9\n0,1,0.4\n0,0,0.75\n1,0,0.8\n"
    assert read(content).scores.tolist() == [0.9, 0.4, 0.25, 0.2]


def test_high_scores_that_a_threshold_explains_are_turned_only_on_request(read):
    content = "y,pred,score\n1,1,0.9\n0,1,0.8\n0,0,0.6\n"
    assert read(content).scores.tolist() == [0.9, 0.8, 0.6]
    assert "scores_for='predicted'" in read(content).notes[0]
    assert read(content, scores_for="predicted").scores.tolist() == [0.9, 0.8, 0.4]
    for unfit in ("y,score\n1,0.9\n", "y,pred,score\n1,1,90\n"):
        with pytest.raises(ValueError, match="needs a column of predicted labels, and scores from"):
            read(unfit, scores_for="predicted")


def test_the_highest_of_three_probabilities_ranks_no_class(read):
    found = read("y,pred,score\na,a,0.9\nb,b,0.8\nc,a,0.4\n", positive="a")
    assert found.scores is None and "a column of scores for each class" in found.notes[0]
    assert read("y,pred,score\na,a,0.9\nb,b,0.1\nc,a,0.4\n", positive="a").scores is not None


@pytest.mark.parametrize(
    ("header", "scores"),
    [
        ("age,target,Label,Score", [HIGHEST]),
        ("age,Left,Label,Score", [HIGHEST]),
        ("age,Left,Label,Score", [CHANCE]),
        ("age,Left,Label,Score_no,Score_yes", [OTHER, CHANCE]),
        ("age,outcome,label,probability", [CHANCE]),
    ],
)
def test_predictions_called_label_are_not_taken_for_the_truth(read, header, scores):
    content, (_, truth, said, *_) = table(header, AGE, TRUTH, SAID, *scores), header.split(",")
    with pytest.raises(ValueError, match=f"use y_true='{truth}' y_pred='{said}'"):
        read(content)
    assert_is_the_model(read(content, y_true=truth, y_pred=said, positive="yes"))
    assert read(content, y_true=said, scores_for="positive").y_true.tolist() == SAID


def test_nor_when_pycaret_has_numbered_them(read):
    with pytest.raises(ValueError, match="could hold the true labels: 'Label', 'Left'"):
        read(table("Left,Label,Score", TRUTH, as_numbers(SAID), HIGHEST))


def test_half_a_cure_does_not_give_a_wrong_auc(read):
    with pytest.raises(ValueError, match=r"probability of the class in 'label'.* y_pred='label'"):
        read(table("gold,label,score", TRUTH, SAID, HIGHEST), y_true="gold")


@pytest.mark.parametrize(
    ("header", "other"),
    [("smokes,Label,Score", SAID), ("target,label,score", TRUTH), ("y,label,score", AGE)],
)
def test_a_true_label_beside_other_columns_is_still_the_truth(read, header, other):
    assert read(table(header, other, TRUTH, CHANCE)).y_true.tolist() == TRUTH


def test_classes_written_two_ways_suggest_the_other_column(read):
    content = table("label,code,prediction", TRUTH, as_numbers(TRUTH), as_numbers(SAID))
    with pytest.raises(ValueError, match=r"true labels in 'label'.* y_true=NAME"):
        read(content.replace("yes", "ill").replace("no", "well"))
