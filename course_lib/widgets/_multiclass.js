import { averages, oneVsRest } from "./_shared/averages.js";
import { button, choices, countBox, MAX_COUNT, slider } from "./_shared/controls.js";
import { h, once } from "./_shared/dom.js";
import { explorer } from "./_shared/explorer.js";
import { countsMatrix, meters, panel, shown, summary } from "./_shared/figures.js";
import { count, metricText, plural, range, sum } from "./_shared/format.js";
import { METRICS, metric } from "./_shared/metrics.js";

const MAX_SHOWN = 10;
const MAX_LISTED = 4;
const FACTORS = [0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100];

/** The classes in each row: one each if they fit, else those most confused, then all the others. */
function groupsOf({ _start: start, selected }) {
  const all = range(start.length);
  if (all.length <= MAX_SHOWN) return all.map((i) => [i]);
  const confusion = (i) => {
    if (selected === null) return oneVsRest(start)[i].fn + oneVsRest(start)[i].fp;
    return i === selected ? Number.MAX_VALUE : start[i][selected] + start[selected][i];
  };
  const ranked = all.sort((a, b) => confusion(b) - confusion(a));
  return [...ranked.slice(0, MAX_SHOWN - 1).sort((a, b) => a - b).map((i) => [i]), ranked.slice(MAX_SHOWN - 1)];
}

function matrix(state, set, local, classes) {
  const { counts, selected, _names: names } = state;
  const groups = groupsOf(state);
  const only = (group) => (group.length === 1 ? group[0] : undefined);
  const nameOf = (group) => names[only(group)] ?? `${group.length} others`;
  const table = groups.map((rows) => groups.map((columns) => sum(rows.map((i) => sum(columns.map((j) => counts[i][j]))))));

  const heading = (role, group) => {
    const i = only(group);
    const text = h("span", {}, nameOf(group));
    return h("div.class-name", { role, title: nameOf(group) },
      i === undefined ? text : h("button", {
        type: "button", "aria-pressed": i === selected, tabindex: role === "rowheader" ? 0 : -1,
        onclick: () => set({ selected: i === selected ? null : i }),
      }, text));
  };
  const cell = (row, column) => {
    const [i, j, value] = [only(groups[row]), only(groups[column]), table[row][column]];
    const outcome = i === selected ? (j === selected ? "tp" : "fn") : j === selected ? "fp" : "tn";
    return h("div.entry", {
        role: "cell", style: `--share:${Math.sqrt(value / sum(table[row]) || 0).toFixed(2)}`,
        class: [selected !== null && `is-${outcome}`, i === j && i !== undefined && "diagonal", !value && "zero"],
      },
      i === undefined || j === undefined ? h("span", {}, value) : countBox({
        label: `actual ${names[i]}, predicted ${names[j]}`, value, set, local,
        onchange: (to) => set({ counts: counts.with(i, counts[i].with(j, to)) }),
        props: { tabindex: i === selected ? 0 : -1 }, // Tab goes along the selected row only
      }));
  };
  const own = (i) => h("div.own", { role: "cell" }, i !== undefined && shown(`class ${i}`, metricText(metric(state.metric, classes[i]))));

  const longestWord = Math.max(...groups.flatMap((group) => nameOf(group).split(" ").map((word) => word.length)));
  const crowding = longestWord * groups.length;
  return h("div.matrix-pane", {
      class: [crowding > 20 && "crowded", crowding > 60 && "very-crowded", groups.length <= 7 && "roomy"],
      style: `--classes:${groups.length};--widest:${Math.max(2, String(Math.max(...table.flat())).length)}`,
    },
    h("div.aside.across", { "aria-hidden": true }, "predicted"),
    h("div.many-by-many", { role: "table", "aria-label": "Confusion matrix. Rows are actual, columns predicted" },
      h("div", { role: "row" },
        h("div.axes.aside", { role: "columnheader" }, "actual"),
        groups.map((group) => heading("columnheader", group)),
        h("div.own.aside", { role: "columnheader" }, METRICS[state.metric].name)),
      groups.map((group, row) =>
        h("div", { role: "row" }, heading("rowheader", group), groups.map((_, column) => cell(row, column)), own(only(group))))));
}

/** Scales the selected row, always from the counts it had before, so that rounding cannot build up. */
function sizeSlider({ counts, selected, _names: names }, set, local) {
  const scaled = (row, factor) => row.map((n) => Math.min(Math.round(n * factor), MAX_COUNT));
  const row = counts[selected];
  const last = local.grown[selected];
  const { base, factor } = last && String(scaled(last.base, last.factor)) === String(row) ? last : { base: row, factor: 1 };
  return slider({
    label: `Size of class ${names[selected]}`, stops: FACTORS, value: factor, text: `×${factor} (${count(sum(row))})`,
    onchange(to) {
      local.grown[selected] = { base, factor: to };
      set({ counts: counts.with(selected, scaled(base, to)) });
    },
  });
}

function commonestErrors({ counts, _names: names }) {
  const worst = [];
  counts.forEach((row, i) => row.forEach((cases, j) => {
    if (i === j || cases <= (worst[MAX_LISTED - 1]?.cases ?? 0)) return;
    worst.push({ i, j, cases });
    worst.sort((a, b) => b.cases - a.cases).splice(MAX_LISTED);
  }));
  return panel("Most confused", worst.length ? null : "no errors at all",
    worst.map(({ i, j, cases }) =>
      h("div.confusion", {},
        h("span.name", {}, inWords(names[i])), h("span.aside", {}, "taken for"), h("span.name", {}, inWords(names[j])), h("b", {}, count(cases)))));
}

// Beside a count, a bare "1" would read as another count.
const inWords = (name) => (/^\d+$/.test(name) ? `class ${name}` : name);

const menuOptions = once((names) => names.map((name, i) => h("option", { value: i }, name)));

function classMenu({ selected, _names: names }, set) {
  const onchange = ({ target }) => set({ selected: target.value === "" ? null : Number(target.value) });
  return h("label.choices", {}, h("span.aside", {}, "Class"),
    h("select.action", { value: selected ?? "", onchange }, h("option", { value: "" }, "none"), menuOptions(names)));
}

const beside = (sklearn) => (sklearn === undefined ? "" : `* (${metricText(sklearn)})`);

function meaning(state, classes, { macro, weighted, micro, sklearn }) {
  if (Number.isNaN(micro)) return ["The matrix has no cases, so every average is ", h("b", {}, "undefined"), "."];
  const name = state.metric === "f1" ? "F1" : state.metric;
  const missing = state._names.filter((_, i) => Number.isNaN(metric(state.metric, classes[i])));
  const listed = missing.length > 3 ? plural(missing.length, "class", "classes") : missing.map(inWords).join(", ");
  const bold = (value) => h("b", {}, metricText(value));
  if (sklearn.macro !== undefined) {
    return [
      `* Macro ${name} is `, bold(macro), ` with ${listed} left out as undefined. `,
      "scikit-learn, in brackets, counts 0/0 as 0 and gets ", bold(sklearn.macro), ".",
    ];
  }
  return [
    `Macro ${name} is `, bold(macro), ", weighted ", bold(weighted), " and micro ", bold(micro), ". ",
    missing.length ? `Left out as undefined: ${listed}.` : "Only macro gives every class an equal say.",
  ];
}

function view(state, set, local) {
  const { selected, _names: names } = state;
  const classes = oneVsRest(state.counts);
  const means = averages(state.metric, classes);
  local.grown ??= {};
  return [
    h("div.toolbar", {},
      choices({
        label: "Metric", value: state.metric, onchange: (key) => set({ metric: key }),
        options: ["precision", "recall", "f1"].map((key) => [key, METRICS[key].name]),
      }),
      names.length > MAX_SHOWN && classMenu(state, set),
      button("Reset", () => set({ counts: state._start }))),
    h("div.columns", {},
      matrix(state, set, local, classes),
      h("div.stack", {},
        selected === null
          ? h("div.fold", {},
              commonestErrors(state),
              h("div.invitation", {}, "Click a class’s name to fold the matrix into its two-by-two, and to change its size."))
          : h("div.fold", {},
              panel("One against the rest", null, countsMatrix(classes[selected], ["the rest", names[selected]])),
              sizeSlider(state, set, local)),
        panel(`Average ${state.metric === "f1" ? "F1" : state.metric}`, `${count(names.length)} classes`,
          meters([
            { key: "macro", name: "Macro", value: means.macro, after: beside(means.sklearn.macro) },
            { key: "weighted", name: "Weighted", value: means.weighted, after: beside(means.sklearn.weighted) },
            { key: "micro", name: "Micro", value: means.micro },
          ])))),
    summary(local.notice ?? meaning(state, classes, means)),
  ];
}

export default explorer("multiclass", "Multiclass explorer", view);
