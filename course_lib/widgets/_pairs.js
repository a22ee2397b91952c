import { button, draggable, nearest, steppable } from "./_shared/controls.js";
import { h } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { fraction, line, panel, scoreAxis, shareOf, shown, summary, swatch } from "./_shared/figures.js";
import { clamp, count, css, decimal, exact, plural, range } from "./_shared/format.js";

const SIDES = {
  positives: { one: "Positive", fill: "tp" },
  negatives: { one: "Negative", fill: "tn" },
};
const MAX_LETTERED = 12; // a finer grid has no room for a digit in each cell
const LANE_ROWS = 5; // cases take turns in this many rows, so that equal scores do not hide each other

const result = (positive, negative) => (positive > negative ? "win" : positive === negative ? "tie" : "loss");
const highestFirst = (scores) => range(scores.length).sort((a, b) => scores[b] - scores[a]);

/** Writes scores with as few digits as it can without making a win or a loss look like a tie. */
function scoreWriter({ positives, negatives, _ticks: ticks }) {
  const places = clamp(1 - Math.floor(Math.log10(ticks[1] - ticks[0])), 0, 99);
  const writers = range(18).map((extra) => (score) =>
    places + extra <= 4 && Math.abs(score) < 1e6 ? decimal(score, places + extra) : exact(+score.toPrecision(extra + 2)));
  return writers.find((write) => {
    const rivals = negatives.map(write);
    return positives.map(write).every((text, i) => rivals.every((rival, j) => rival !== text || positives[i] === negatives[j]));
  });
}

/** One class's cases along the score line. A press picks up the nearest. */
function lane(side, { state, set, pair, write }) {
  const { [side]: scores, _ticks: ticks, _grid: grid } = state;
  const isFew = scores.length <= LANE_ROWS;
  const rows = Math.min(scores.length, LANE_ROWS);
  const place = (i) => [shareOf(ticks, scores[i]), ((isFew ? i : (2 * i) % rows) + 0.5) / rows];
  const move = (i, to) => set({ [side]: scores.with(i, to) });
  const drag = draggable((x) => move(pair[side], nearest(grid, ticks[0] + x * (ticks.at(-1) - ticks[0]))));
  function pickUp(event) {
    if (event.button !== 0) return;
    const distances = [...event.currentTarget.querySelectorAll(".case")].map((el) => {
      const { x, y, width, height } = el.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    });
    pair[side] = distances.indexOf(Math.min(...distances));
    if (event.pointerType === "touch") drag.onpointerdown(event);
    else event.currentTarget.setPointerCapture(event.pointerId);
    set({});
  }
  const mark = (score, i) => {
    const [x, y] = place(i);
    return h("div.case.grip", {
        class: [side, i === pair[side] && "chosen", x > 0.6 && "far"], style: `left:${css(x)};bottom:${css(y)}`,
        ...steppable({ label: `${SIDES[side].one} ${i + 1}`, value: score, text: write(score), stops: grid, onchange: (to) => move(i, to) }),
        onfocus() {
          pair[side] = i;
          set({});
        },
      },
      swatch(SIDES[side].fill),
      isFew && h("span.case-score", {}, write(score)));
  };
  return [
    h("div.aside", {}, plural(scores.length, SIDES[side].one.toLowerCase())),
    h("div.lane", { ...drag, onpointerdown: pickUp, onpointerup: null },
      ticks.map((tick) => h("div.x-rule", { style: `left:${css(shareOf(ticks, tick))}` })),
      scores.map(mark)),
  ];
}

function rocPoints({ positives, negatives }) {
  const reaching = (scores, threshold) => scores.filter((score) => score >= threshold).length / scores.length;
  const thresholds = [Infinity, ...positives, ...negatives].sort((a, b) => b - a);
  return thresholds.map((threshold) => [reaching(negatives, threshold), reaching(positives, threshold)]);
}

/** Sorted like this, the edge between the wins and the losses is the ROC curve. */
function pairGrid({ state, set, pair, write }) {
  const { positives, negatives } = state;
  const [rows, columns] = [highestFirst(positives).reverse(), highestFirst(negatives)];
  const most = Math.max(rows.length, columns.length);
  const points = rocPoints(state);
  const pick = (x, y) => {
    const under = (order, share) => order[Math.min(Math.floor(share * order.length), order.length - 1)];
    Object.assign(pair, { positives: under(rows, 1 - y), negatives: under(columns, x) });
    set({});
  };
  const heading = (side) => (i) => h("span", { class: i === pair[side] && "chosen" }, write(state[side][i]));
  const place = (row, column) =>
    `top:${css(row / rows.length)};left:${css(column / columns.length)};height:${css(1 / rows.length)};width:${css(1 / columns.length)}`;
  const cell = (row, column) => {
    const kind = result(positives[rows[row]], negatives[columns[column]]);
    return h("div.pair", { class: kind, style: place(row, column) }, { win: 1, tie: "½", loss: 0 }[kind]);
  };
  const crowded = columns.length * (Math.max(...negatives.map((score) => write(score).length)) + 1) > 30;
  return h("div.pair-grid", {
      role: "img", "aria-label": "The grid of pairs, with the ROC curve along the edge of the wins",
      style: `--most:${most}`,
    },
    h("div.y-label", {}, "Score of the positive"),
    h("div.row-scores", {}, rows.map(heading("positives"))),
    h("div.cells", draggable(pick),
      rows.map((_, row) => h("div.y-rule", { style: `top:${css(row / rows.length)}` })),
      columns.map((_, column) => h("div.x-rule", { style: `right:${css(column / columns.length)}` })),
      line([...points, [1, 0]], "area"),
      line(points, "curve accent"),
      h("div.pair.chosen.grip", { style: place(rows.indexOf(pair.positives), columns.indexOf(pair.negatives)) }),
      most <= MAX_LETTERED && rows.map((_, row) => columns.map((_, column) => cell(row, column)))),
    h("div.column-scores", { class: crowded && "crowded" }, columns.map(heading("negatives"))),
    h("div.x-label", {}, "Score of the negative"));
}

function view(state, set, local) {
  const { positives, negatives, _whole: whole } = state;
  const pair = (local.pair ??= { positives: Infinity, negatives: 0 });
  for (const side in SIDES) pair[side] = Math.min(pair[side], state[side].length - 1);
  const write = scoreWriter(state);
  const shared = { state, set, pair, write };

  const results = positives.flatMap((positive) => negatives.map((negative) => result(positive, negative)));
  const [wins, ties] = ["win", "tie"].map((kind) => results.filter((r) => r === kind).length);
  const auc = decimal((wins + ties / 2) / results.length);
  const [positive, negative] = [positives[pair.positives], negatives[pair.negatives]];
  const verdict = { win: "a win, worth 1", tie: "a tie, worth ½", loss: "a loss, worth 0" }[result(positive, negative)];

  return [
    h("div.columns", {},
      h("div.stack", {},
        h("div.toolbar", {},
          h("span", {}, h("b", {}, "Scores"), h("span.aside", {}, "\u2002drag any case")),
          button("Reset", () => set(state._start))),
        h("div.lanes", {}, lane("positives", shared), lane("negatives", shared), scoreAxis(state._ticks)),
        whole && h("div.aside", {}, `A sample, evenly spaced in rank. All ${count(whole.cases)} cases give an AUC of ${decimal(whole.auc)}.`),
        h("div.equation", {}, "AUC =",
          fraction(
            [shown("wins", wins), wins === 1 ? " win" : " wins", " + ½ × ", shown("ties", ties), ties === 1 ? " tie" : " ties"],
            [shown("pairs", results.length), results.length === 1 ? " pair" : " pairs"]),
          "=", h("span.outcome", {}, shown("auc", auc)))),
      panel("Every pair", "the line is the ROC curve", pairGrid(shared))),
    summary("In the marked pair the positive scores ", h("b", {}, write(positive)), " and the negative ", h("b", {}, write(negative)),
      `: ${verdict}. The mean of all pairs is `, h("b", {}, auc), "."),
  ];
}

export default explorer("pairs", "Pairs explorer", view);
