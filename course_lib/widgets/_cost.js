import { slider } from "./_shared/controls.js";
import { h, once } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { at, line, panel, plot, shareOf, shown, summary, swatch } from "./_shared/figures.js";
import { count, exact, metricText, percent } from "./_shared/format.js";

const PRICES = [1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000];
const PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];

const including = (stops, value) => [...new Set([...stops, value])].sort((a, b) => a - b);
const rounded = (x, digits) => exact(+x.toPrecision(digits));
const rates = once(({ tp, fp }) => tp.map((hits, i) => [fp[i] / fp.at(-1), hits / tp.at(-1)]));
const rocCurve = once((curve) => [line([...rates(curve), [1, 0]], "area"), line(rates(curve))]);

/** Axis labels at the ends and, if they are short, in the middle. */
function ticksBetween(low, high) {
  const ticks = [low, (low + high) / 2, high].map((x, i) => [i / 2, rounded(x, 10)]);
  return ticks.some(([, text]) => text.length > 6) ? [ticks[0], ticks[2]] : ticks;
}

function roundUp(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= x * (1 - 1e-9));
}

function costPlot(curve, costs, best) {
  // Leave room for the better of "flag nothing" and "flag everything", and let the rest run off.
  const simplest = Math.min(costs[0], costs.at(-1));
  const top = roundUp(Math.min(Math.max(...costs), 2 * simplest) || Math.max(...costs) || 1);
  const xs = curve.thresholds.map((threshold) => shareOf(curve.ticks, Number(threshold)));
  const ys = costs.map((cost) => Math.min(cost / top, 1.1));
  const steps = ys.flatMap((y, i) => [[xs[i], y], [xs[i + 1] ?? 0, y]]);
  return plot({
      xLabel: "Threshold", yLabel: "Cost per case",
      xTicks: ticksBetween(curve.ticks[0], curve.ticks.at(-1)), yTicks: ticksBetween(0, top),
    },
    h("div.clipped", {}, line([[1, 0], ...steps, [0, 0]], "area"), line(steps)),
    line([[xs[best], 0], [xs[best], ys[best]], [0, ys[best]]], "dashed accent"),
    at(xs[best], ys[best], "point"));
}

function rocPlot(curve, [x, y], missWeight, alarmWeight) {
  const length = Math.hypot(missWeight, alarmWeight) / 2;
  const [dx, dy] = [missWeight / length, alarmWeight / length];
  return plot({ xLabel: "False positive rate", yLabel: "Recall" },
    rocCurve(curve),
    h("div.clipped", {}, length > 0 && line([[x - dx, y - dy], [x + dx, y + dy]], "dashed accent")),
    at(1, 0.02, "tag left above aside", "dashed: equal cost"),
    at(x, y, "point"));
}

function prPlot(points, precisions, best, prevalence) {
  const steps = points.flatMap(([, recall], i) =>
    Number.isNaN(precisions[i]) ? [] : [[points[i - 1][1], precisions[i]], [recall, precisions[i]]]);
  return plot({ xLabel: "Recall", yLabel: "Precision" },
    line([[0, prevalence], [1, prevalence]], "dashed"),
    line([[0, 0], ...steps, [1, 0]], "area"),
    line(steps),
    at(0, prevalence, `tag right aside ${prevalence > 0.15 ? "below" : "above"}`, "guessing"),
    !Number.isNaN(precisions[best]) && at(points[best][1], precisions[best], "point"));
}

function view(state, set) {
  const { _curve: curve, fp_cost: fpCost, fn_cost: fnCost, prevalence } = state;
  const points = rates(curve);
  const costs = points.map(([fpr, tpr]) => fnCost * (prevalence * (1 - tpr)) + fpCost * ((1 - prevalence) * fpr));
  const precisions = points.map(([fpr, tpr]) => (prevalence * tpr) / (prevalence * tpr + (1 - prevalence) * fpr));
  const least = Math.min(...costs);
  const best = costs.findIndex((cost) => cost <= least * (1 + 1e-12));
  const [fpr, recall] = points[best];
  const threshold = rounded(Number(curve.thresholds[best]), 6);

  const price = (label, trait) =>
    slider({ label, value: state[trait], text: rounded(state[trait], 6), stops: PRICES, onchange: (to) => set({ [trait]: to }) });
  const reading = (name, key, value) => [name, " ", shown(key, metricText(value))];
  const perThousand = (outcome, share, fate) =>
    h("span.errors", {}, swatch(outcome), shown(outcome, share > 0 && share < 0.0005 ? "under 1" : count(Math.round(1000 * share))), ` ${fate}`);

  return [
    h("div.columns", {},
      price("Cost of a false alarm", "fp_cost"),
      price("Cost of a miss", "fn_cost"),
      slider({
        label: "Prevalence", value: prevalence, text: percent(prevalence, 1),
        stops: including(PREVALENCES, curve.prevalence), onchange: (to) => set({ prevalence: to }),
      })),
    h("div.columns", {},
      panel("Cost", reading("lowest", "cost", costs[best]), costPlot(curve, costs, best)),
      panel("ROC curve", reading("recall", "recall", recall), rocPlot(curve, points[best], fnCost * prevalence, fpCost * (1 - prevalence))),
      panel("PR curve", reading("precision", "precision", precisions[best]), prPlot(points, precisions, best, prevalence))),
    summary("The cheapest threshold is ", shown("threshold", threshold),
      best === 0 ? ": flag nothing" : best === points.length - 1 && ": flag everything",
      ". In 1,000 cases, expect ", perThousand("fn", prevalence * (1 - recall), "missed"),
      " and ", perThousand("fp", (1 - prevalence) * fpr, "wrongly flagged"), "."),
  ];
}

export default explorer("cost", "Cost explorer", view);
