// Controls that work by pointer and by keyboard.
import { h } from "./dom.js";
import { clamp, count, css, range } from "./format.js";

export const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
export const MAX_COUNT = 1e12; // as in _traits.py

/**
 * Props that report a press or a drag as onmove(x, y, element). x and y (upwards) are
 * shares of the element's box on screen, so a deck's scaling does not matter.
 */
export function draggable(onmove) {
  const report = ({ currentTarget, clientX, clientY }) => {
    const box = currentTarget.getBoundingClientRect();
    const [x, y] = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    onmove(clamp(x), clamp(y), currentTarget);
  };
  return {
    "data-drag": "",
    onpointerdown(event) {
      const { button, currentTarget, pointerId, pointerType, target } = event;
      if (button !== 0) return;
      currentTarget.setPointerCapture(pointerId);
      // A finger that is not on a handle may be about to scroll the page.
      currentTarget.mayScrollFrom = pointerType === "touch" && !target.closest(".grip, .track") ? event : null;
      if (pointerType !== "touch") report(event);
    },
    onpointerup(event) {
      if (event.pointerType === "touch") report(event);
    },
    onpointermove(event) {
      const { clientX, clientY, currentTarget, pointerId } = event;
      const from = currentTarget.mayScrollFrom;
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      if (from && Math.abs(clientY - from.clientY) >= Math.abs(clientX - from.clientX)) return;
      currentTarget.mayScrollFrom = null;
      report(event);
    },
  };
}

/** The stop that lies `steps` along from `value`, which need not be a stop itself. */
export function stepAlong(stops, value, steps) {
  const ahead = stops.filter((stop) => (steps > 0 ? stop > value : stop < value));
  if (steps < 0) ahead.reverse();
  return ahead[Math.min(Math.abs(steps), ahead.length) - 1] ?? value;
}

/** Props that make an element a slider over the ascending `stops`, for keys and screen readers. */
export function steppable({ label, value, text, stops, onchange, shifted }) {
  const [low, high] = [stops[0], stops.at(-1)];
  return {
    role: "slider",
    tabindex: 0,
    "aria-label": label,
    "aria-valuemin": low,
    "aria-valuemax": high,
    "aria-valuenow": clamp(value, low, high),
    "aria-valuetext": text,
    onkeydown(event) {
      const { key, shiftKey } = event;
      const way = ARROWS[key];
      if (key === "Home" || key === "End") onchange(key === "Home" ? low : high);
      else if (way && shiftKey) onchange(shifted?.(way) ?? stepAlong(stops, value, 10 * way));
      else if (way) onchange(stepAlong(stops, value, way));
      else return;
      event.preventDefault();
    },
  };
}

/** Evenly spaced stops, free of floating-point dust. */
export const evenStops = (low, high, steps) =>
  range(steps + 1).map((i) => +(low + ((high - low) * i) / steps).toPrecision(12));

/** How far along the stops `value` lies, from 0 to 1. */
function along(stops, value) {
  const i = stops.findIndex((stop) => stop >= value);
  if (i <= 0) return i === 0 ? 0 : 1;
  return (i - (stops[i] - value) / (stops[i] - stops[i - 1])) / (stops.length - 1);
}

/** A labelled slider. Its stops are equally far apart on screen, so they also set its scale. */
export function slider({ label, value, text, stops, onchange, hint }) {
  const at = css(along(stops, value));
  const drag = draggable((x) => onchange(stops[Math.round(x * (stops.length - 1))]));
  return h("div.slider", {},
    h("div.slider-head", {}, h("span", {}, label), h("b", { "data-show": label }, text)),
    h("div.track", { ...steppable({ label, value, text, stops, onchange }), ...drag },
      h("div.track-fill", { style: `width:${at}` }),
      h("div.thumb", { style: `left:${at}` })),
    hint && h("div.aside", {}, hint));
}

/** Pick one of `options`, a list of [value, text]. */
export function choices({ label, options, value, onchange, showLabel = true }) {
  const chosen = options.findIndex(([option]) => option === value);
  const option = ([own, text], i) =>
    h("button", {
      type: "button",
      role: "radio",
      "aria-checked": i === chosen,
      tabindex: i === Math.max(chosen, 0) ? 0 : -1,
      onclick: () => onchange(own),
      onkeydown(event) {
        const way = { ...ARROWS, ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!way) return;
        event.preventDefault();
        const next = (i + way + options.length) % options.length;
        event.currentTarget.parentNode.children[next].focus();
        onchange(options[next][0]);
      },
    }, text);
  return h("div.choices", {},
    showLabel && h("span.aside", { "aria-hidden": true }, label),
    h("div.segments", { role: "radiogroup", "aria-label": label }, options.map(option)));
}

export const button = (text, onclick, props) =>
  h("button.action", { type: "button", onclick, ...props }, text);

/** Why `text` is not a count, if it is not. Thousands may be set apart, as in 1,200. */
function faultIn(text) {
  if (!/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text)) return "A count is a whole number, 0 or more";
  if (digitsOf(text) > MAX_COUNT) return `A count can be at most ${count(MAX_COUNT)}`;
}
const digitsOf = (text) => Number(text.replace(/\D/g, ""));

/**
 * A count to type over or to step with the up and down arrows. It follows the typing, and goes
 * back to what it was if the text stops being a count: the 2 of "2.5" must not stay.
 */
export function countBox({ label, value, onchange, set, local, props }) {
  const own = () => (local.typing?.label === label ? local.typing : undefined);
  const typing = own()?.value === value ? own() : undefined;
  const text = typing?.text ?? String(value);
  function finish() {
    if (!own()) return;
    local.typing = undefined;
    set({}, local.notice);
  }
  return h("input.count-box", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    role: "spinbutton",
    "aria-label": label,
    "aria-valuemin": 0,
    "aria-valuenow": value,
    "aria-valuetext": count(value),
    "aria-invalid": Boolean(typing?.refusal),
    value: text,
    style: `--digits:${clamp(text.length, 1, 13)}`,
    onfocus: ({ target }) => target.select(),
    onblur: finish,
    oninput({ target }) {
      const before = typing?.before ?? value;
      const typed = target.value.trim();
      const fault = faultIn(typed);
      const refusal = fault && typed && `${fault}, so this one stays at ${count(before)}.`;
      local.typing = { label, before, refusal, text: target.value, value: fault ? before : digitsOf(typed) };
      onchange(local.typing.value);
      if (refusal) set({}, h("b", {}, refusal));
    },
    onkeydown(event) {
      if (event.key === "Enter") finish();
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!way) return;
      event.preventDefault();
      finish();
      onchange(clamp(value + way * (event.shiftKey ? 10 : 1), 0, MAX_COUNT));
    },
    ...props,
  });
}

/** The stop closest to `value`. */
export const nearest = (stops, value) =>
  stops.reduce((best, stop) => (Math.abs(stop - value) < Math.abs(best - value) ? stop : best));
