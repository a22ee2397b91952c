// Which keys an explorer keeps, and which belong to the notebook or the deck around it.

/** In a page or a deck, keep only the keys that a control uses. */
export function shareKeysWithPage(root) {
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "PageUp" || key === "PageDown") {
      // A presenter's clicker. A deck ignores every key while a field has the focus.
      if (target.matches("input, select")) target.blur();
    } else if (/^(Arrow.*|Home|End)$/.test(key) || (target.matches("button") && [" ", "Enter"].includes(key))) {
      event.stopPropagation();
    }
  });
}

/** Running a cell, saving and the like are the notebook's, and so is Escape, the way out. */
function isForNotebook({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (/^(Arrow.*|Backspace|m)$/i.test(key)) return false; // with Ctrl, these move and merge cells
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

function keepKey(event) {
  if (!isForNotebook(event)) event.stopPropagation();
}

function takeFocus({ currentTarget: box }) {
  if (!box.contains(document.activeElement)) box.focus({ preventScroll: true });
}

/** In a notebook a bare letter inserts, cuts or converts a cell, so none may get out of `box`. */
export function shareKeysWithNotebook(box) {
  box.tabIndex = -1; // a click on any part of it, such as a plot, brings the keys here
  box.style.outline = "none";
  box.addEventListener("keydown", keepKey);
  box.addEventListener("click", takeFocus);
}

/** The sliders that `interact` makes need the same care, and have no script of ours. */
export function guardInteract() {
  const guard = ({ target }) => {
    const box = target.closest?.(".widget-interact");
    if (box) shareKeysWithNotebook(box);
  };
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, guard, true);
}
