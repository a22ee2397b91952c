// One class against the rest, and the three averages, as in metrics/_totals.py.
import { once } from "./dom.js";
import { sum } from "./format.js";
import { metric } from "./metrics.js";

/** The TP, FN, FP and TN of each class, from a matrix with the actual classes in its rows. */
export const oneVsRest = once((rows) => {
  const actual = rows.map(sum);
  const total = sum(actual);
  return rows.map((row, i) => {
    const [tp, predicted] = [row[i], sum(rows.map((other) => other[i]))];
    return { tp, fn: actual[i] - tp, fp: predicted - tp, tn: total - actual[i] - predicted + tp };
  });
});

/**
 * The averages of a metric. Macro and weighted leave out the classes where it is undefined.
 * `sklearn` has what scikit-learn gives instead, where counting those as 0 changes the figure.
 */
export function averages(key, classes) {
  const defined = classes.filter((counts) => !Number.isNaN(metric(key, counts)));
  const mean = (weight) => sum(defined.map((c) => weight(c) * metric(key, c))) / sum(defined.map(weight));
  const pooled = (outcome) => sum(classes.map((counts) => counts[outcome]));
  const [equal, support] = [() => 1, ({ tp, fn }) => tp + fn];
  const withZeros = (weight) => {
    const kept = sum(defined.map(weight)) / sum(classes.filter(({ tp, fn, fp }) => tp + fn + fp).map(weight));
    return mean(weight) && kept < 1 ? mean(weight) * kept : undefined;
  };
  return {
    macro: mean(equal),
    weighted: mean(support),
    sklearn: { macro: withZeros(equal), weighted: withZeros(support) },
    micro: metric(key, { tp: pooled("tp"), fn: pooled("fn"), fp: pooled("fp") }),
  };
}
