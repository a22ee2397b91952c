// An explorer that is moved in the speaker view moves in the room's window, and the other way round.
function mirrorExplorers() {
  "use strict";
  const room = /receiver/.test(location.search) && parent.opener;
  const others = new Set(room ? [room] : []);
  const models = () => [...document.querySelectorAll(".cl-embed")].map((el) => el.model);
  const moved = []; // for each explorer, every setting that has changed since the deck opened

  function tell(windows, explorers) {
    for (const other of windows) other.postMessage({ explorers }, "*");
  }

  addEventListener("message", (event) => {
    const { source, data } = event;
    if (!data?.explorers || !(room ? source === room : source?.parent?.opener === window)) return;
    event.stopImmediatePropagation(); // reveal.js expects text
    for (const [place, settings] of Object.entries(data.explorers)) {
      for (const [key, value] of Object.entries(settings)) models()[place]?.set(key, value);
    }
    if (room) return;
    tell([...others].filter((other) => other !== source), data.explorers);
    if (!others.has(source)) tell([source], moved);
    others.add(source);
  }, true);

  addEventListener("load", () => {
    models().forEach((model, place) => {
      if (!model) return;
      const { set } = model;
      model.set = (key, value) => {
        (moved[place] ??= {})[key] = value;
        set(key, value);
      };
      model.save_changes = () => moved[place] && tell(others, { [place]: moved[place] });
    });
    if (!room) return;
    tell(others, {});
    Reveal.on("slidechanged", () => tell(others, {})); // the room's window may have been reloaded
  });
}
