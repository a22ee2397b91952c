import { draggable, evenStops, nearest, slider } from "./_shared/controls.js";
import { h } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { at, line, meters, panel, plot, summary } from "./_shared/figures.js";
import { css, decimal, metricText, range } from "./_shared/format.js";

const RATES = evenStops(0, 1, 100);
const BETAS = [0.1, 0.2, 0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 5, 10];
const LEVELS = [0.2, 0.4, 0.6, 0.8];

/** When both are 0 there are errors and no true positives, so from the counts it is 0. */
const fBeta = (precision, recall, beta) =>
  ((1 + beta * beta) * precision * recall) / (beta * beta * precision + recall) || 0;

/** The [recall, precision] points where F-beta is `level`, from the top edge to the right edge. */
function contour(level, beta) {
  const weight = (beta * beta) / (1 + beta * beta); // 1/F = weight/recall + (1 - weight)/precision
  const recallAt = (precision) => weight / (1 / level - (1 - weight) / precision);
  const precisionAt = (recall) => (1 - weight) / (1 / level - weight / recall);
  const outwards = range(31).map((i) => level + (1 - level) * (i / 30) ** 2);
  return [...outwards.map((p) => [recallAt(p), p]).reverse(), ...outwards.map((r) => [r, precisionAt(r)])];
}

function map({ precision, recall, beta }, set) {
  const value = fBeta(precision, recall, beta);
  const isCovered = (level) => Math.abs(recall - level - 0.06) < 0.1 && Math.abs(precision - level - 0.04) < 0.07;
  return panel("F-beta", "each line joins equal values",
    plot({
        xLabel: "Recall", yLabel: "Precision",
        props: draggable((x, y) => set({ recall: nearest(RATES, x), precision: nearest(RATES, y) })),
      },
      LEVELS.map((level) => line([...contour(level, beta), [1, 1]], "area band")),
      LEVELS.map((level) => line(contour(level, beta), "faint")),
      value > 0 && line(contour(value, beta), "curve accent"),
      LEVELS.map((level) => !isCovered(level) && at(level, level, "tag right above", level)),
      at(recall, precision, "point grip")));
}

function leaning(beta) {
  if (beta === 1) return "precision and recall count equally: this is F1";
  const [side, times] = beta > 1 ? ["recall", beta] : ["precision", 1 / beta];
  return `${side} matters ${+times.toPrecision(beta > 1 ? 3 : 2)} times as much`;
}

function meaning({ precision, recall, beta }) {
  const value = fBeta(precision, recall, beta);
  const both = ["The plain mean is ", h("b", {}, metricText((precision + recall) / 2)), " and F-beta is ", h("b", {}, metricText(value))];
  if (precision === recall) return [both, ". When precision and recall are equal, every mean agrees."];
  const gap = Math.abs(value - precision) - Math.abs(value - recall);
  if (Math.abs(gap) < 1e-9) return [both, "."];
  const [closer, other] = gap < 0 ? [precision, recall] : [recall, precision];
  return [both, `: closer to ${gap < 0 ? "precision" : "recall"}, the ${closer < other ? "lower" : "higher"} of the two.`];
}

function view(state, set) {
  const { precision, recall, beta } = state;
  const rate = (key, label) =>
    slider({ label, stops: RATES, value: state[key], text: decimal(state[key], RATES.includes(state[key]) ? 2 : 3), onchange: (to) => set({ [key]: to }) });
  return [
    h("div.columns", {},
      map(state, set),
      h("div.stack", {},
        rate("precision", "Precision"),
        rate("recall", "Recall"),
        h("div.means", { style: `--low:${css(Math.min(precision, recall))};--high:${css(Math.max(precision, recall))}` }, meters([
          { key: "mean", name: "Plain mean", value: (precision + recall) / 2 },
          { key: "f1", name: "F1", value: fBeta(precision, recall, 1) },
          { key: "fbeta", name: "F-beta", value: fBeta(precision, recall, beta), strong: true },
        ])),
        slider({ label: "Beta", stops: BETAS, value: beta, text: String(+beta.toPrecision(4)), hint: leaning(beta), onchange: (to) => set({ beta: to }) }))),
    summary(meaning(state)),
  ];
}

export default explorer("f_beta", "F-beta explorer", view);
