// Ties a view to a widget's model, in JupyterLab or in a page with no kernel.
import { h, patch } from "./dom.js";

const OUR_KEYS = /^(Arrow.*|Home|End)$/;

/** Keep the keys that our controls use from the notebook or deck, and let theirs through. */
function shareKeys(root) {
  root.setAttribute("data-lm-suppress-shortcuts", "true");
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "PageUp" || key === "PageDown") {
      // A presenter's clicker. A deck ignores every key while a text box has the focus.
      if (target.matches("input")) target.blur();
    } else if (event.ctrlKey || event.metaKey || (event.shiftKey && key === "Enter")) {
      // Save, or run the next cell: JupyterLab may have this one.
      root.removeAttribute("data-lm-suppress-shortcuts");
      setTimeout(() => root.setAttribute("data-lm-suppress-shortcuts", "true"));
    } else if (OUR_KEYS.test(key) || (target.matches("button") && [" ", "Enter"].includes(key))) {
      event.stopPropagation();
    }
  });
}

/**
 * An anywidget module. `view(state, set, local)` describes the whole explorer: `state.x` reads
 * the trait x, `set({ x })` writes it, and `local` is this view's own scratch object, which
 * `set({})` redraws from.
 */
export function explorer(name, title, view) {
  function render({ model, el }) {
    const root = document.createElement("div");
    root.className = `cl-explorer cl-${name}`;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", title);
    root.setAttribute("data-prevent-swipe", "");
    shareKeys(root);

    const state = new Proxy({}, { get: (_, key) => model.get(key) });
    const local = {};
    let drawn = [];
    let waiting = false;

    function draw() {
      waiting = false;
      const next = [h("div.frame", {}, h("div.stack", {}, view(state, set, local)))];
      patch(root, drawn, next);
      drawn = next;
    }
    function drawSoon() {
      if (!waiting) queueMicrotask(draw);
      waiting = true;
    }
    function set(changes) {
      for (const [key, value] of Object.entries(changes)) model.set(key, value);
      model.save_changes(); // at once: the kernel's echo of an earlier step undoes an unsaved one
      drawSoon();
    }

    draw();
    el.append(root);
    model.on("change", drawSoon);
    return () => model.off("change", drawSoon);
  }
  return { render };
}
