// Who gets a key: a control on the slide, this deck, or from the speaker view the room's deck.
// Returns the options that reveal.js needs for it.
function shareKeys() {
  "use strict";
  const TYPED_INTO = "select, textarea, input:not([type=range], [type=radio], [type=checkbox])";

  /** Take the keyboard from a control on a slide. In Firefox a player would ignore blur(). */
  function letGo() {
    if (document.activeElement?.closest(".course-slide")) document.body.focus({ preventScroll: true });
  }

  /** Clickers send PageDown, or the arrow keys, and B. A count is too short to need a caret. */
  function isClicker({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
    if (ctrlKey || metaKey || altKey || shiftKey) return false;
    if (key === "PageDown" || key === "PageUp") return true;
    if (/^Arrow(Left|Right)$/.test(key)) return target.matches("[role=spinbutton], select");
    return /^b$/i.test(key) && target.matches("[role=spinbutton]");
  }

  function pass(event) {
    event.preventDefault();
    event.stopPropagation();
    letGo();
    Reveal.triggerKey(event.keyCode);
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (isClicker(event)) return pass(event);
    const isDone = key === "Escape" || (key === "Enter" && target.matches("input"));
    if (!isDone || !target.closest(".course-slide")) return;
    event.stopPropagation();
    letGo();
  }, true);

  // A control keeps the keyboard only if the keyboard chose it, or it is for typing into.
  addEventListener("pointerup", () => setTimeout(() => document.activeElement?.matches(TYPED_INTO) || letGo()), true);
  // A player's own buttons report no click, only that they took the focus.
  let isTabbing = false;
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, ({ key }) => (isTabbing = type === "keydown" && key === "Tab"), true);
  }
  addEventListener("focusin", ({ target }) => {
    if (target.matches("audio, video") && !isTabbing) setTimeout(letGo);
  });

  for (const frame of document.querySelectorAll("iframe[srcdoc]")) {
    const listen = () => frame.contentDocument?.addEventListener("keydown", (event) => {
      const isSpare = /^(Arrow.*|[bB.])$/.test(event.key) && !event.target.matches(TYPED_INTO);
      if (isSpare || isClicker(event)) pass(event);
    }, true);
    listen();
    frame.addEventListener("load", listen);
  }

  Reveal.on("slidechanged", letGo);
  Reveal.on("paused", letGo);

  // A key that was passed on has only its keyCode.
  const isForSlides = ({ key, target, defaultPrevented }) =>
    !defaultPrevented &&
    !(target?.closest(".explorer, .scrolls, audio, video") && /^(Arrow|Home|End|Enter| )/.test(key));

  const room = /receiver/.test(location.search) && parent.opener;
  if (!room) {
    // reveal.js would drop the speaker's key while a box here still has the caret.
    addEventListener("message", ({ data }) => /"triggerKey"/.test(data) && letGo(), true);
    return { keyboardCondition: isForSlides };
  }

  // This is one of the speaker view's two previews. Left to reveal.js it would turn itself, and
  // tell the room half a second later, when a second press may already have been overtaken.
  const tellRoom = (method, ...args) => room.postMessage(JSON.stringify({ method, args }), "*");
  let isFollowing = false;
  addEventListener("message", () => {
    isFollowing = true;
    setTimeout(() => (isFollowing = false));
  }, true);
  history.replaceState(null, "", location.href.replace("&postMessageEvents=true", ""));
  Reveal.on("ready", () => {
    parent.postMessage(JSON.stringify({ namespace: "reveal", eventName: "ready" }), "*");
    Reveal.on("slidechanged", ({ indexh }) => isFollowing || tellRoom("slide", indexh));
  });
  return {
    hashOneBasedIndex: false, // as the speaker view counts
    keyboardCondition(event) {
      const letter = String.fromCharCode(event.keyCode);
      const isTyped = event.ctrlKey || event.metaKey || document.activeElement.matches(TYPED_INTO);
      if (isTyped || !isForSlides(event) || "FS".includes(letter)) return false;
      if (letter !== "G") tellRoom("triggerKey", event.keyCode);
      return letter === "G"; // its box must open where the speaker is typing
    },
  };
}
