// Numbers as the course writes them.

export const clamp = (x, low = 0, high = 1) => Math.min(high, Math.max(low, x));
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const range = (length) => Array.from({ length }, (_, i) => i);

/** A fraction as a CSS length. */
export const css = (fraction) => `${+(100 * fraction).toFixed(3)}%`;

const GROUPED = new Intl.NumberFormat("en-GB");
export const count = (n) => GROUPED.format(n);

const signed = (text) => text.replace(/^-/, "−");

/** A number with every digit it has, and no run of zeros. */
export function exact(x) {
  const text = /^-?\d+0{6}$/.test(x) ? x.toExponential() : String(x);
  return signed(text.replace("Infinity", "∞").replace("e+", "e"));
}

/** The digits that Python's format gives, which rounds an exact half to even. */
export function decimal(x, places = 3) {
  if (x == null || Number.isNaN(x)) return "undefined";
  const isHalf = Math.abs(x * 2 ** (places + 1)) % 2 === 1;
  const even = (2 * Math.round((x * 10 ** places) / 2)) / 10 ** places;
  return signed((isHalf ? even : x).toFixed(places));
}

/** A metric, as the library's tables print it. */
export const metricText = (x) =>
  x > 0 && x < 0.0005 ? x.toExponential(1).replace(/e-(\d)$/, "e-0$1") : decimal(x);

export const percent = (x, places = 0) =>
  Number.isNaN(x) ? "undefined" : `${decimal(100 * x, places)}%`;

/** "1 case", "2 cases". */
export const plural = (n, one, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;
