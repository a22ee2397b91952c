from sklearn import metrics


def cases_in(shown):
    """One weighted case for each cell of the table, whichever way round it is."""
    cells = [
        (dict(heading.split() for heading in (row, column)), float(count))
        for row, columns in shown.table.items()
        for column, count in columns.items()
    ]
    return {
        "y_true": [cell["actual"] for cell, _ in cells],
        "y_pred": [cell["predicted"] for cell, _ in cells],
        "sample_weight": [count for _, count in cells],
    }


def rates_of(label, shown):
    found = metrics.precision_recall_fscore_support(**cases_in(shown), labels=[label])
    return [found[0][0], found[1][0]]


def glass_counts(shown):
    counts = metrics.multilabel_confusion_matrix(**cases_in(shown), labels=["glass"])
    tn, fp, fn, tp = counts.ravel()
    assert shown.numbers("sorts # items") == [counts.sum()]
    return [tp, fp, fn, tn]


def overall_accuracy(shown):
    return metrics.accuracy_score(**cases_in(shown))


def class_a(shown):
    precision, recall = rates_of("A", shown)
    assert precision != recall  # a message sends the student here to see them differ
    return [precision, recall]


def class_b_rates(shown):
    return rates_of("B", shown)


def class_b(shown):
    precision, recall = rates_of("B", shown)
    if precision == recall:
        return "Neither", "as many"
    return ("Its precision", "fewer") if precision > recall else ("Its recall", "more")


example_c_accuracy, example_c_rates, example_c_better = overall_accuracy, class_b_rates, class_b


def example_b_averages(shown):
    kinds = ("macro", "micro", "weighted")
    return [metrics.precision_score(**cases_in(shown), average=kind) for kind in kinds]


def micro_precision(shown):
    """With one label for each case, it is the accuracy."""
    (cases,) = {sum(counts.values()) for counts in shown.table.values()}
    return 1 - sum(counts["FN"] for counts in shown.table.values()) / cases


def land_recall(shown):
    actual, predicted = shown.variables["actual_land"], shown.variables["predicted_land"]
    assert shown.numbers("loads # real") == [len(actual)] and len(set(actual)) == 6
    return metrics.balanced_accuracy_score(actual, predicted)


def rare_faults(shown):
    assert shown.numbers("#% of the recordings")[0] > 90
    return "Macro", "as much say"
