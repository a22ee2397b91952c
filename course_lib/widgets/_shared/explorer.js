// Ties a view to a widget's model, in JupyterLab or in a page with no kernel.
import { h, patch } from "./dom.js";
import { guardInteract, shareKeysWithNotebook, shareKeysWithPage } from "./keys.js";

/**
 * An anywidget module. `view(state, set, local)` describes the whole explorer: `state.x` reads
 * the trait x, `set({ x })` writes it, and `local` is this view's own scratch object, which
 * `set({})` redraws from. `set(changes, notice)` leaves `local.notice` until the next `set`.
 * In a notebook, `onkey(key, state, set)` hears the plain keys; a deck has its own use for them.
 */
export function explorer(name, title, view, onkey) {
  function render({ model, el }) {
    const root = document.createElement("div");
    root.className = `cl-explorer cl-${name}`;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", title);
    root.setAttribute("data-prevent-swipe", "");
    if (el.matches(".cl-embed")) shareKeysWithPage(root);
    else {
      shareKeysWithNotebook(root);
      root.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
        if (!(ctrlKey || metaKey || altKey)) onkey?.(key, state, set);
      });
    }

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
    function set(changes, notice) {
      local.notice = notice;
      for (const [key, value] of Object.entries(changes)) model.set(key, value);
      model.save_changes(); // at once: the kernel's echo of an earlier step undoes an unsaved one
      drawSoon();
    }

    draw();
    el.append(root);
    model.on("change", drawSoon);
    return () => model.off("change", drawSoon);
  }
  return { initialize: guardInteract, render };
}
