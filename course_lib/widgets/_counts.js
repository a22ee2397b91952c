import { button, choices, countBox, MAX_COUNT } from "./_shared/controls.js";
import { h } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { fraction, marks, metricMeters, oneMark, shown, summary, twoByTwo } from "./_shared/figures.js";
import { clamp, count, metricText, range } from "./_shared/format.js";
import { METRICS, OUTCOMES, metric, weigh } from "./_shared/metrics.js";

const MAX_MARKS = 200;
const UNITS = range(11).flatMap((power) => [1, 2, 5].map((first) => first * 10 ** power));

// What each metric asks, who is in its denominator, and what is true of those in its numerator.
const WORDS = {
  accuracy: ["How often is the model right?", "cases", "predicted correctly"],
  precision: ["When it says positive, how often is it right?", "predicted positives", "really positive"],
  recall: ["How many of the real positives does it find?", "actual positives", "found"],
  specificity: ["How many of the real negatives does it leave alone?", "actual negatives", "left alone"],
  fpr: ["How many of the real negatives set off a false alarm?", "actual negatives", "wrongly flagged"],
  npv: ["When it says negative, how often is it right?", "predicted negatives", "really negative"],
  f1: ["Are precision and recall both high?", "positives, actual or predicted"],
};

/** How many cases a mark stands for, and how many rows of marks a cell has. */
function scaleFor(counts) {
  const most = Math.max(...Object.values(counts));
  const unit = UNITS.find((unit) => most / unit <= MAX_MARKS);
  return { unit, rows: [4, 6, 9].find((rows) => rows * acrossFor(rows) >= most / unit) };
}
const acrossFor = (rows) => Math.round(2.5 * rows);

function cell({ outcome, counts, formula, scale: { unit, rows }, set, local }) {
  const value = counts[outcome];
  const name = OUTCOMES[outcome];
  const across = acrossFor(rows);
  const places = range(Math.ceil(value / unit)).map((i) => [(i % across) + 0.5, Math.floor(i / across) + 0.5]);
  const role = outcome in formula.top ? "in-top" : outcome in formula.bottom ? "in-bottom" : "unused";
  const change = (to) => set({ [outcome]: clamp(to, 0, MAX_COUNT) });
  return h("div.quadrant", { class: [`is-${outcome}`, role] },
    h("div.quadrant-head", {},
      h("span", {}, h("b", {}, outcome.toUpperCase()), " ", h("span.aside.in-full", {}, name)),
      h("div.stepper", {},
        button("−", () => change(value - 1), { "aria-label": `Fewer ${name}`, tabindex: -1 }),
        countBox({ label: name, value, onchange: change, set, local, props: { "data-show": outcome } }),
        button("+", () => change(value + 1), { "aria-label": `More ${name}`, tabindex: -1 }))),
    h("svg", { viewBox: `0 0 ${across} ${rows}`, preserveAspectRatio: "xMinYMin", "aria-hidden": true },
      marks(outcome, places)),
    h("div.part", {}, { "in-top": "numerator and denominator", "in-bottom": "denominator only", unused: "not used" }[role]));
}

function working(key, counts) {
  const { name, top, bottom } = METRICS[key];
  const terms = (weights) =>
    Object.entries(weights).map(([outcome, weight], i) =>
      [i > 0 && " + ", h("span.term", {}, weight > 1 && `${weight} × `, oneMark(outcome), outcome.toUpperCase())]);
  return h("div.working", {},
    h("div", {}, h("b.metric-name", {}, name), h("div.aside", {}, WORDS[key][0])),
    h("div.equation", {}, fraction(terms(top), terms(bottom))),
    h("div.equation", {},
      "=", fraction(shown("top", count(weigh(top, counts))), shown("bottom", count(weigh(bottom, counts)))),
      "=", h("span.outcome", {}, shown("value", metricText(metric(key, counts))))));
}

function meaning(key, counts) {
  const { name, top, bottom } = METRICS[key];
  const [, group, quality] = WORDS[key];
  const [above, below] = [weigh(top, counts), weigh(bottom, counts)];
  const value = h("b", {}, metricText(above / below));
  if (!below) return [`There are no ${group}. ${name} is 0/0, which is `, value, "."];
  if (key === "f1") return ["F1 is ", value, ". It counts each true positive twice, and never looks at the true negatives."];
  return [`${name} is `, value, `: of the ${group}, ${count(above)} out of ${count(below)} ${above === 1 ? "is" : "are"} ${quality}.`];
}

function view(state, set, local) {
  const counts = { tp: state.tp, fn: state.fn, fp: state.fp, tn: state.tn };
  const scale = scaleFor(counts);
  const formula = METRICS[state.metric];
  return [
    h("div.toolbar", {},
      choices({
        label: "Metric", value: state.metric, onchange: (key) => set({ metric: key }),
        options: Object.entries(METRICS).map(([key, { name }]) => [key, name]),
      }),
      scale.unit > 1 && h("span.aside", {}, `1 mark ≈ ${count(scale.unit)}`),
      choices({
        label: "Rows", value: state.rows, onchange: (rows) => set({ rows }),
        options: [["actual", "actual"], ["predicted", "predicted"]],
      })),
    h("div.columns", {},
      twoByTwo({ names: state._names, rows: state.rows, cell: (outcome) => cell({ outcome, counts, formula, scale, set, local }) }),
      h("div.stack", {}, working(state.metric, counts), metricMeters(Object.keys(METRICS), counts, state.metric))),
    summary(local.notice ?? meaning(state.metric, counts)),
  ];
}

export default explorer("counts", "Counts explorer", view);
