// The metrics of a two-by-two matrix. Each is a ratio of weighted counts, and 0/0 is NaN.
import { sum } from "./format.js";

export const OUTCOMES = {
  tp: "true positives",
  fn: "false negatives",
  fp: "false positives",
  tn: "true negatives",
};

export const METRICS = {
  accuracy: { name: "Accuracy", top: { tp: 1, tn: 1 }, bottom: { tp: 1, fn: 1, fp: 1, tn: 1 } },
  precision: { name: "Precision", top: { tp: 1 }, bottom: { tp: 1, fp: 1 } },
  recall: { name: "Recall", top: { tp: 1 }, bottom: { tp: 1, fn: 1 } },
  specificity: { name: "Specificity", top: { tn: 1 }, bottom: { tn: 1, fp: 1 } },
  fpr: { name: "FPR", top: { fp: 1 }, bottom: { fp: 1, tn: 1 } },
  npv: { name: "NPV", top: { tn: 1 }, bottom: { tn: 1, fn: 1 } },
  f1: { name: "F1", top: { tp: 2 }, bottom: { tp: 2, fp: 1, fn: 1 } },
};

export const weigh = (weights, counts) =>
  sum(Object.entries(weights).map(([outcome, weight]) => weight * counts[outcome]));

export const metric = (key, counts) =>
  weigh(METRICS[key].top, counts) / weigh(METRICS[key].bottom, counts);
