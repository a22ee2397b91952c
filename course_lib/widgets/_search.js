import { choices, draggable, evenStops, slider } from "./_shared/controls.js";
import { h, once } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { metricMeters, summary, tally } from "./_shared/figures.js";
import { count, plural, range } from "./_shared/format.js";

// The ink of each outcome, as grey level and opacity. All four can be seen on light and on dark.
const INKS = { tp: [255, 1], fp: [20, 1], fn: [140, 1], tn: [140, 0.55] };

/** An 8 by 8 image, from a hexadecimal digit for each pixel. */
function picture(hex, [grey, opacity]) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const pixels = context.createImageData(8, 8);
  // The power thins the strokes, which keeps the holes in an 8 open.
  [...hex].forEach((shade, i) => pixels.data.set([grey, grey, grey, 255 * opacity * (parseInt(shade, 16) / 15) ** 1.7], 4 * i));
  context.putImageData(pixels, 0, 0);
  return `background-image:url(${canvas.toDataURL()})`;
}

const picturesOf = once(() => ({}));

function wall({ search, images, cutoff, set }) {
  const wanted = new Set(search.ranks);
  const { best } = search;
  const cutAt = (x, y, el) => {
    const across = Number(getComputedStyle(el).getPropertyValue("--across"));
    const cell = (share, cells) => Math.min(Math.floor(share * cells), cells - 1);
    set({ cutoff: cell(1 - y, best.length / across) * across + cell(x, across) + 1 });
  };
  const outcome = (rank) => (rank < cutoff ? (wanted.has(rank) ? "tp" : "fp") : wanted.has(rank) ? "fn" : "tn");
  return h("div.wall", { role: "img", "aria-label": `The ${best.length} best matches`, ...draggable(cutAt) },
    best.map((image, rank) => {
      const kind = outcome(rank);
      const style = (picturesOf(images)[image + kind] ??= picture(images[image], INKS[kind]));
      return h("div.result", { class: [`is-${kind}`, rank === cutoff - 1 && "last grip"], style });
    }));
}

function view(state, set) {
  const { digit, cutoff, _images: images } = state;
  const search = state._searches[digit];
  const drawn = search.best.length;
  const tp = search.ranks.filter((rank) => rank < cutoff).length;
  const fn = search.ranks.length - tp;
  const counts = { tp, fn, fp: cutoff - tp, tn: images.length - cutoff - fn };
  const stops = [...evenStops(0, drawn, drawn / 2), 180, 200, 225, 250, 300, 350, 400, 500, 600, 800, 1000, 1400, images.length];
  const further = search.ranks.filter((rank) => rank >= drawn).length;

  return [
    h("div.columns", {},
      choices({ label: "Search for", value: digit, options: range(10).map((d) => [d, d]), onchange: (to) => set({ digit: to }) }),
      slider({ label: "Cut-off", value: cutoff, text: `top ${count(cutoff)}`, stops, onchange: (to) => set({ cutoff: to }) })),
    h("div.panel", {},
      wall({ search, images, cutoff, set }),
      h("div.aside", {}, `The ${drawn} best matches, in reading order. Further down are ${count(images.length - drawn)} more images, of which ${further} show${further === 1 ? "s" : ""} the digit ${digit}.`)),
    h("div.columns.readings", {},
      tally(counts, { tp: "hits", fp: "wrong results", fn: "missed", tn: "rightly left out" }),
      metricMeters(["precision", "recall"], counts)),
    summary(cutoff
      ? ["The search returns ", plural(cutoff, "image"), ". It finds ", h("b", {}, `${tp} of the ${tp + fn}`), ` images of ${digit}, and shows `, h("b", {}, plural(counts.fp, "wrong result")), "."]
      : ["The search returns nothing, so recall is 0 and precision is 0/0: ", h("b", {}, "undefined"), "."]),
  ];
}

export default explorer("search", "Search explorer", view);
