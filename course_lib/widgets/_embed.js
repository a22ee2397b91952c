// Runs explorers in a page that has no kernel.

/** As much of a widget's model as an explorer uses. */
function standIn(state) {
  const listeners = new Set();
  return {
    get: (key) => state[key],
    set(key, value) {
      state[key] = value;
      for (const listener of listeners) listener();
    },
    on: (_event, listener) => listeners.add(listener),
    off: (_event, listener) => listeners.delete(listener),
    save_changes() {},
  };
}

/** Draw every embedded explorer. Its element's `model` lets the page read and set its state. */
export function start(explorerNamed) {
  const drawAll = () => {
    for (const el of document.querySelectorAll(".cl-embed")) {
      if (el.model) continue;
      el.model = standIn(JSON.parse(el.querySelector("script").textContent));
      explorerNamed(el.dataset.explorer).render({ model: el.model, el });
    }
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", drawAll);
  else drawAll();
}
