import { choices, draggable, evenStops, slider } from "./_shared/controls.js";
import { h, once } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { metricMeters, summary, tally } from "./_shared/figures.js";
import { count, plural, range } from "./_shared/format.js";

/** An 8 by 8 image, from two pixels to a hexadecimal digit, as a path for each shade. */
function picture(hex) {
  const paths = ["", "", "", ""];
  for (let i = 0; i < 64; i++) {
    const shade = (parseInt(hex[i >> 1], 16) >> (i % 2 ? 0 : 2)) & 3;
    paths[shade] += `M${i % 8} ${i >> 3}h1v1h-1z`;
  }
  return h("svg", { viewBox: "0 0 8 8" }, [1, 2, 3].map((shade) => h("path", { d: paths[shade], "fill-opacity": shade / 3 })));
}

const picturesOf = once((images) => once(({ best }) => best.map((i) => picture(images[i]))));

function wall({ search, images, cutoff, set }) {
  const wanted = new Set(search.ranks);
  const pictures = picturesOf(images)(search);
  const cutAt = (x, y, el) => {
    const across = Number(getComputedStyle(el).getPropertyValue("--across"));
    const cell = (share, cells) => Math.min(Math.floor(share * cells), cells - 1);
    set({ cutoff: cell(1 - y, pictures.length / across) * across + cell(x, across) + 1 });
  };
  const outcome = (rank) => (rank < cutoff ? (wanted.has(rank) ? "tp" : "fp") : wanted.has(rank) ? "fn" : "tn");
  return h("div.wall", { role: "img", "aria-label": `The ${pictures.length} best matches`, ...draggable(cutAt) },
    pictures.map((image, rank) =>
      h("div.result", { class: [`is-${outcome(rank)}`, rank === cutoff - 1 && "last"] }, image)));
}

function view(state, set) {
  const { digit, cutoff, _images: images } = state;
  const search = state._searches[digit];
  const drawn = search.best.length;
  const tp = search.ranks.filter((rank) => rank < cutoff).length;
  const fn = search.ranks.length - tp;
  const counts = { tp, fn, fp: cutoff - tp, tn: images.length - cutoff - fn };
  const stops = [...evenStops(0, drawn, drawn / 5), 270, 300, 350, 400, 500, 600, 800, 1000, 1400, images.length];
  const further = search.ranks.filter((rank) => rank >= drawn).length;

  return [
    h("div.columns", {},
      choices({ label: "Search for", value: digit, options: range(10).map((d) => [d, d]), onchange: (to) => set({ digit: to }) }),
      slider({ label: "Cut-off", value: cutoff, text: `top ${count(cutoff)}`, stops, onchange: (to) => set({ cutoff: to }) })),
    h("div.panel", {},
      wall({ search, images, cutoff, set }),
      h("div.aside", {}, `The ${drawn} best matches, in reading order. Further down are ${count(images.length - drawn)} more images, ${further} of them ${digit}s.`)),
    h("div.columns.readings", {},
      tally(counts, { tp: "hits", fp: "wrong results", fn: "missed", tn: "rightly left out" }),
      metricMeters(["precision", "recall"], counts)),
    summary(cutoff
      ? ["The search returns ", plural(cutoff, "image"), ". It finds ", h("b", {}, `${tp} of the ${tp + fn}`), ` ${digit}s, and shows `, h("b", {}, plural(counts.fp, "wrong result")), "."]
      : ["The search returns nothing, so recall is 0 and precision is 0/0: ", h("b", {}, "undefined"), "."]),
  ];
}

export default explorer("search", "Search explorer", view);
