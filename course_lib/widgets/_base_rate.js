import { draggable, evenStops, nearest, slider } from "./_shared/controls.js";
import { h } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { at, line, marks, panel, plot, shown, summary, tally } from "./_shared/figures.js";
import { count, percent, plural, range } from "./_shared/format.js";

const PEOPLE = 1000;
const ROWS = 20;
const PREVALENCES = [...evenStops(0.001, 0.009, 8), ...evenStops(0.01, 0.09, 8), ...evenStops(0.1, 0.95, 17), 0.99];
const RATES = [...evenStops(0, 0.99, 99), 0.995, 0.999, 1];
const PERCENT_TICKS = [[0, "0"], [0.5, "50%"], [1, "100%"]];

const whole = (people) => Math.floor(people + 0.5 + 1e-9);
const inPercent = (rate) => `${+(100 * rate).toPrecision(6)}%`;

function countsFor({ prevalence, sensitivity, specificity }) {
  const ill = whole(PEOPLE * prevalence);
  const tp = whole(ill * sensitivity);
  const fp = whole((PEOPLE - ill) * (1 - specificity));
  return { tp, fp, fn: ill - tp, tn: PEOPLE - ill - fp };
}

function precisionAt(prevalence, { sensitivity, specificity }) {
  const caught = prevalence * sensitivity;
  return caught / (caught + (1 - prevalence) * (1 - specificity));
}

/** Everyone, in columns: those who test positive, a gap, then those who test negative. */
function crowd({ tp, fp, fn, tn }) {
  const taken = Math.ceil((tp + fp) / ROWS);
  const places = (left, first, size) =>
    range(size).map((i) => [left + Math.floor((first + i) / ROWS) + 0.5, ((first + i) % ROWS) + 0.5]);
  const [left, right] = [0.4, taken + 1.8];
  return h("svg.crowd", { viewBox: `0 -0.4 53 ${ROWS + 0.8}`, "aria-hidden": true },
    taken > 0 && h("rect.positive-tests", { x: 0.08, y: -0.32, width: taken + 0.64, height: ROWS + 0.64, rx: 0.6 }),
    marks("tp", places(left, 0, tp)), marks("fp", places(left, tp, fp)),
    marks("fn", places(right, 0, fn)), marks("tn", places(right, fn, tn)));
}

function curve(state, set) {
  const { prevalence } = state;
  const precision = precisionAt(prevalence, state);
  const points = range(201)
    .map((i) => (1 - Math.cos((Math.PI * i) / 200)) / 2) // closest together where the curve is steep
    .map((x) => [x, precisionAt(x, state)])
    .filter(([, y]) => !Number.isNaN(y));
  return panel("Precision", h("span.headline", {}, shown("precision", percent(precision, 1))),
    plot({
        xLabel: "Prevalence", yLabel: "Chance that a positive is real", xTicks: PERCENT_TICKS, yTicks: PERCENT_TICKS,
        props: draggable((x) => set({ prevalence: nearest(PREVALENCES, x) })),
      },
      points.length > 0 && line(points),
      !Number.isNaN(precision) && [
        line([[prevalence, 0], [prevalence, precision], [0, precision]], "dashed accent"),
        at(prevalence, precision, "point grip"),
      ]));
}

/** A chance that is not quite impossible, or not quite certain, must not be rounded to it. */
function chance(x) {
  if (x > 0 && x < 0.001) return "under 0.1%";
  return x > 0.999 && x < 1 ? "over 99.9%" : percent(x, 1);
}

function meaning(state, { tp, fp }) {
  const precision = precisionAt(state.prevalence, state);
  const bold = (text) => h("b", {}, text);
  if (Number.isNaN(precision)) return ["Nobody tests positive, so precision is 0/0: ", bold("undefined"), "."];
  const exactly = bold(chance(precision));
  if (tp + fp === 0) return ["Positive tests are too rare to show among 1,000 people. When one does come, the chance that it is real is ", exactly, "."];
  let found = ["About ", bold(`${count(tp)} of the ${count(tp + fp)}`), ` who test positive ${tp === 1 ? "is" : "are"} ill.`];
  if (tp + fp === 1) found = ["The ", bold("one person"), ` who tests positive is ${tp ? "ill" : "healthy"}.`];
  else if (!tp || !fp) found = [bold(`All ${count(tp + fp)}`), ` who test positive are ${tp ? "ill" : "healthy"}.`];
  return [found, " Before rounding to whole people, precision is ", exactly, "."];
}

const testing = (people, result) => `${plural(people, "tests", "test")} ${result}`;

function view(state, set) {
  const counts = countsFor(state);
  const rate = (key, label, stops, hint) =>
    slider({ label, hint, stops, value: state[key], text: inPercent(state[key]), onchange: (to) => set({ [key]: to }) });
  return [
    h("div.columns.rates", {},
      rate("prevalence", "Prevalence", PREVALENCES, "the share of people who are ill"),
      rate("sensitivity", "Sensitivity", RATES, "the share of the ill that the test catches"),
      rate("specificity", "Specificity", RATES, "the share of the healthy that it clears")),
    h("div.columns", {},
      h("div.panel", {},
        h("div.panel-head", {},
          h("b", {}, testing(counts.tp + counts.fp, "positive")),
          h("span", {}, testing(counts.fn + counts.tn, "negative"))),
        crowd(counts),
        tally(counts, { tp: "ill, and caught", fp: "healthy, false alarm", fn: "ill, but missed", tn: "healthy, and cleared" })),
      curve(state, set)),
    summary(meaning(state, counts)),
  ];
}

export default explorer("base_rate", "Base rate explorer", view);
