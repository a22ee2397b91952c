// Plots, matrices and read-outs. Everything is placed in shares of its box and lettered in em,
// so nothing is ever measured: an explorer can be drawn while hidden, scaled or resized.
import { h } from "./dom.js";
import { clamp, count, css, exact, metricText } from "./format.js";
import { METRICS, OUTCOMES, metric } from "./metrics.js";

export const UNIT_TICKS = [[0, "0"], [0.5, "0.5"], [1, "1"]];

/** A titled part of an explorer. */
export const panel = (title, aside, ...children) =>
  h("div.panel", {},
    h("div.panel-head", {}, h("b", {}, title), aside && h("span.aside", {}, aside)),
    children);

/** The sentence that says what the state means. Screen readers hear it change. */
export const summary = (...words) => h("div.takeaway", { role: "status" }, words);

/** A value in bold. Tests find it by `key`. */
export const shown = (key, text) => h("b", { "data-show": key }, text);

export const swatch = (outcome) => h("span.swatch", { class: outcome });

const pathThrough = (points) =>
  `M${points.map(([x, y]) => `${+(1000 * x).toFixed(1)} ${+(1000 - 1000 * y).toFixed(1)}`).join("L")}`;

/** A line through [x, y] points from 0 to 1. Kinds: "curve", "faint", "dashed", "area". */
export const line = (points, kind = "curve", props = {}) =>
  h("svg.layer", { viewBox: "0 0 1000 1000", preserveAspectRatio: "none", "aria-hidden": true },
    h("path", { d: pathThrough(points), class: kind, ...props }));

/** Something placed at (x, y). Kinds: "point", or "tag" with "left", "right", "above", "below". */
export const at = (x, y, kind, ...children) =>
  h("div.at", { class: kind, style: `left:${css(x)};bottom:${css(y)}` }, children);

export const xAxis = (ticks) =>
  h("div.x-ticks", { "aria-hidden": true },
    ticks.map(([x, text]) => h("span", { style: `left:${css(x)}` }, text)));

/** Where `score` lies on an axis that runs from the first of `ticks` to the last. */
export const shareOf = (ticks, score) => clamp((score - ticks[0]) / (ticks.at(-1) - ticks[0]));

/** An axis of scores. Long numbers are written only at its ends. */
export function scoreAxis(ticks) {
  const long = ticks.some((tick) => exact(tick).length > 5);
  const labelled = long ? [ticks[0], ticks.at(-1)] : ticks;
  return h("div", { class: long && "long-ticks" }, xAxis(labelled.map((tick) => [shareOf(ticks, tick), exact(tick)])));
}

/** Axes around `layers`. A tick is [position from 0 to 1, text]; `props` go on the plot area. */
export function plot({ xLabel, yLabel, xTicks = UNIT_TICKS, yTicks = UNIT_TICKS, props }, ...layers) {
  const widest = Math.max(...yTicks.map(([, text]) => String(text).length));
  return h("div.plot", {},
    h("div.y-label", {}, yLabel),
    h("div.y-ticks", { "aria-hidden": true, style: `width:${widest}ch` },
      yTicks.map(([y, text]) => h("span", { style: `bottom:${css(y)}` }, text))),
    h("div.plot-area", props,
      xTicks.map(([x]) => h("div.x-rule", { style: `left:${css(x)}` })),
      yTicks.map(([y]) => h("div.y-rule", { style: `bottom:${css(y)}` })),
      layers),
    xAxis(xTicks),
    h("div.x-label", {}, xLabel));
}

/** Rows of name, bar and value, from [{ key, name, value, strong, after }]. */
export const meters = (rows) =>
  h("div.meters", {},
    rows.map(({ key, name, value, strong, after = "" }) =>
      h("div.meter", { class: [strong && "strong", Number.isNaN(value) && "no-value"] },
        h("span", {}, name),
        h("span.meter-bar", {}, h("span", { style: `width:${css(clamp(value || 0))}` })),
        shown(key, metricText(value) + after))));

export const metricMeters = (keys, counts, chosen) =>
  meters(keys.map((key) => ({ key, name: METRICS[key].name, value: metric(key, counts), strong: key === chosen })));

/** A cell of a two-by-two matrix. */
export const tile = (outcome, counts) =>
  h("div.tile", { class: `is-${outcome}`, title: OUTCOMES[outcome], style: `--digits:${count(counts[outcome]).length}` },
    h("span.tile-name", {}, swatch(outcome), outcome.toUpperCase()),
    shown(outcome, count(counts[outcome])));

/** A two-by-two matrix with labelled axes, positive class first. `cell(outcome)` fills it. */
export function twoByTwo({ names: [negative, positive], rows = "actual", cell }) {
  const byActual = rows === "actual";
  const [side, top] = byActual ? ["actual", "predicted"] : ["predicted", "actual"];
  const heading = (role, axis, name) =>
    h("div.heading", { role, title: `${axis} ${name}` },
      h("span.aside", {}, axis), " ", h("span.name", {}, name));
  const row = (name, outcomes) =>
    h("div", { role: "row" },
      heading("rowheader", side, name),
      outcomes.map((outcome) => h("div", { role: "cell" }, cell(outcome))));
  return h("div.two-by-two", { role: "table", "aria-label": "Confusion matrix" },
    h("div", { role: "row" },
      h("div", { role: "cell" }),
      heading("columnheader", top, positive),
      heading("columnheader", top, negative)),
    row(positive, ["tp", byActual ? "fn" : "fp"]),
    row(negative, [byActual ? "fp" : "fn", "tn"]));
}

export const countsMatrix = (counts, names) =>
  twoByTwo({ names, cell: (outcome) => tile(outcome, counts) });

/** Marks for cases, centred on `places` one unit apart: round if positive, hollow if an error. */
export function marks(outcome, places) {
  const r = outcome === "tp" || outcome === "tn" ? 0.4 : 0.34;
  const circle = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const side = 1.8 * r;
  const square = `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`;
  const shape = outcome === "tp" || outcome === "fn" ? circle : square;
  return h("path.marks", { class: `is-${outcome}`, d: places.map(([x, y]) => `M${x} ${y}${shape}`).join("") });
}

export const oneMark = (outcome) =>
  h("svg.key", { viewBox: "-0.5 -0.5 1 1", "aria-hidden": true }, marks(outcome, [[0, 0]]));

/** The four counts in a row, each with its mark and `words[outcome]` to say who they are. */
export const tally = (counts, words) =>
  h("div.tally", {},
    Object.entries(words).map(([outcome, text]) =>
      h("div", { class: `is-${outcome}` },
        h("div", {},
          oneMark(outcome),
          shown(outcome, count(counts[outcome])), " ", h("span.aside", {}, outcome.toUpperCase())),
        h("div.aside", {}, text))));

export const fraction = (above, below) =>
  h("span.fraction", {},
    h("span", {}, above), h("span", { role: "img", "aria-label": "divided by" }), h("span", {}, below));
