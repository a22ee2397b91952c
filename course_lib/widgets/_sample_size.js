import { draggable, slider } from "./_shared/controls.js";
import { h, once } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { line, panel, plot, shown, summary, xAxis } from "./_shared/figures.js";
import { clamp, count, css, decimal, plural, range } from "./_shared/format.js";

const points = ([fpr, tpr]) => fpr.map((x, i) => [x / 1000, tpr[i] / 1000]);
const thinCurves = once(({ curves }) => h("div.draws", {}, curves.map((curve) => line(points(curve), "faint"))));
const wholeCurve = once(({ curve }) => line(points(curve)));

/** A bar for each size, over the AUCs that its test sets gave. */
function funnel(samples, chosen, auc, choose) {
  const first = Math.min(Math.floor(10 * Math.min(...samples.map(({ low }) => low))), 8);
  const x = (value) => (10 * value - first) / (10 - first);
  const tenths = range(11 - first).map((i) => 10 - i).filter((tenth) => first > 4 || tenth % 2 === 0);
  const row = (sample) =>
    h("div.size-row", { class: sample === chosen && "chosen grip" },
      h("span", {}, count(sample.size)),
      h("div.span-lane", {},
        h("div.span-bar", { style: `left:${css(x(sample.low))};width:${css(x(sample.high) - x(sample.low))}` }),
        h("div.truth", { style: `left:${css(x(auc))}` })),
      h("span", {}, decimal(sample.high - sample.low)));
  const pick = (_, y) => choose(samples[clamp(Math.floor((1 - y) * samples.length), 0, samples.length - 1)].size);
  return h("div", {},
    h("div.size-row.aside-row", {}, h("span.aside", {}, "cases"), h("span"), h("span.aside", {}, "width")),
    h("div.size-rows", draggable(pick), samples.map(row)),
    h("div.size-row.aside-row", {},
      h("span.aside", {}, "AUC"),
      h("div", {}, xAxis(tenths.map((tenth) => [x(tenth / 10), String(tenth / 10)])))));
}

function view(state, set) {
  const { _samples: samples, _whole: whole, size } = state;
  const sample = samples.find((each) => each.size === size);
  const choose = (to) => set({ size: to });
  const [low, high] = [decimal(sample.low), decimal(sample.high)];
  return [
    h("div.columns", {},
      panel(`${sample.curves.length} simulated test sets`, `thick line: all ${count(whole.cases)} cases`,
        plot({ xLabel: "False positive rate", yLabel: "Recall" },
          line([[0, 0], [1, 1]], "dashed"), thinCurves(sample), wholeCurve(whole))),
      h("div.stack", {},
        slider({ label: "Test cases", value: size, text: count(size), stops: samples.map((each) => each.size), onchange: choose }),
        panel("Where 95% of the AUCs fall", ["on all cases ", shown("auc", decimal(whole.auc))],
          funnel(samples, sample, whole.auc, choose)))),
    summary("With ", h("b", {}, plural(size, "case")), ` (${count(sample.positives)} positive), 95% of test sets give this model an AUC `,
      low === high ? "of " : ["from ", shown("low", low), " to "], shown("high", high), "."),
  ];
}

export default explorer("sample_size", "Sample size explorer", view);
