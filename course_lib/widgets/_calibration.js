import { slider } from "./_shared/controls.js";
import { h } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { at, line, panel, plot, shown, summary } from "./_shared/figures.js";
import { css, decimal, exact, metricText, percent, range, sum } from "./_shared/format.js";

const DIAGONAL = line([[0, 0], [1, 1]], "dashed");
// Closer together at the ends, where a bend is steepest.
const GRID = range(81).map((i) => (1 - Math.cos((Math.PI * i) / 80)) / 2);

function bendPlot(confidence, shift) {
  const bent = (p) => {
    const yes = Math.exp(shift) * p ** confidence;
    return yes / (yes + (1 - p) ** confidence);
  };
  return panel("The bend", ["0.7 becomes ", shown("example", decimal(bent(0.7), 2))],
    plot({ xLabel: "The model's probability", yLabel: "Bent probability" },
      DIAGONAL,
      line(GRID.map((p) => [p, bent(p)]), "curve accent"),
      at(0.7, bent(0.7), "point")));
}

function reliabilityPlot(bins, unbent) {
  const cases = sum(bins.map(([, , n]) => n));
  const dot = ([x, y, n]) =>
    h("div.at.bin", { style: `left:${css(x)};bottom:${css(y)};--size:${(0.45 + 1.7 * Math.sqrt(n / cases)).toFixed(2)}em` });
  return panel("Reliability diagram", "thin line: unbent",
    plot({ xLabel: "Bent probability", yLabel: "Share really positive" },
      DIAGONAL,
      at(0, 0.99, "tag right below aside", "says too little"),
      at(1, 0.01, "tag left above aside", "says too much"),
      line(unbent, "faint"),
      bins.map(([x, y]) => line([[x, x], [x, y]], "dashed accent")),
      line(bins, "curve accent"),
      bins.map(dot)));
}

const reading = (name, key, value, note) =>
  h("div.reading", {}, h("span", {}, name), shown(key, metricText(value)), h("span.aside", {}, note));

function view(state, set) {
  const { confidence, shift, _bends: { confidences, shifts, auc, results } } = state;
  const resultFor = (c, s) => results[confidences.indexOf(c)][shifts.indexOf(s)];
  const [now, unbent] = [resultFor(confidence, shift), resultFor(1, 0)];
  const miscounted = ([x, y, n]) => n * Math.abs(x - y);
  const [said, happened] = now.bins.reduce((a, b) => (miscounted(b) > miscounted(a) ? b : a));

  return [
    h("div.columns", {},
      h("div.stack", {},
        slider({
          label: "Confidence", value: confidence, text: `×${confidence}`, stops: confidences,
          hint: "from timid to overconfident", onchange: (to) => set({ confidence: to }),
        }),
        slider({
          label: "Shift", value: shift, text: `${shift > 0 ? "+" : ""}${exact(shift)}`, stops: shifts,
          hint: "pushes every score down or up", onchange: (to) => set({ shift: to }),
        }),
        reading("AUC", "auc", auc, auc == null ? "there is only one class" : "the order never changes"),
        reading("Brier score", "brier", now.brier, `lower is better; unbent ${metricText(unbent.brier)}`)),
      bendPlot(confidence, shift),
      reliabilityPlot(now.bins, unbent.bins)),
    summary("Bigger dots hold more cases. ", percent(said) === percent(happened) ? "No gap matters much" : "The gap that matters most",
      ": where the model says ", shown("said", percent(said)), ", the share really positive is ", shown("happened", percent(happened)), "."),
  ];
}

export default explorer("calibration", "Calibration explorer", view);
