from sklearn import dummy, metrics


def baseline_accuracy(shown):
    (truth,) = [value for name, value in shown.variables.items() if name.startswith("is_")]
    blocks, claimed = shown.numbers('loads # real...is "#% accurate')
    rows = [[0]] * len(truth)
    baseline = dummy.DummyClassifier(strategy="most_frequent").fit(rows, truth).score(rows, truth)
    assert blocks == len(truth) and 0.2 < 100 * baseline - claimed < 1.3
    return baseline


def chance_infected(shown):
    sensitivity, specificity, ill = shown.numbers("sensitivity of #...specificity of #...when #%")
    pupils = [ill * sensitivity, ill * (1 - sensitivity)]
    pupils += [(100 - ill) * (1 - specificity), (100 - ill) * specificity]
    chance = metrics.precision_score(
        [1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[*map(float, pupils)]
    )
    assert chance < 0.5
    return chance
