(() => {
  "use strict";
  const SMALLEST = 0.6;
  const slides = [...document.querySelectorAll(".course-slide")];
  const asPages = /print-pdf/.test(location.search);

  /** The largest type that leaves some air. Beside a figure it only shrinks, if it must. */
  function chooseType(room, body) {
    const mayGrow = !body.querySelector(".picture, .explorer") && body.children.length > 0;
    const used = () => {
      const [first, last] = [body.firstElementChild, body.lastElementChild];
      return last.offsetTop + last.offsetHeight - first.offsetTop;
    };
    for (const size of mayGrow ? [38, 36, 34, 32, 30, 28] : [32, 30, 28]) {
      body.style.fontSize = `${size}px`;
      const fits = body.scrollHeight <= room.clientHeight && body.scrollWidth <= room.clientWidth;
      if (fits && (size <= 32 || used() < 0.88 * room.clientHeight)) return;
    }
  }

  /** Shrink a slide that still holds too much, and return by how many pixels it was too large. */
  function fit(slide) {
    const room = slide.querySelector(".course-slide-room");
    const body = room.firstElementChild;
    body.style.width = "";
    if (!slide.matches(".title")) chooseType(room, body);
    const over = Math.max(body.scrollHeight - room.clientHeight, body.scrollWidth - room.clientWidth);
    const scale = Math.min(room.clientHeight / body.scrollHeight, room.clientWidth / body.scrollWidth);
    const overflows = over > 2;
    const scrolls = overflows && !asPages && scale < SMALLEST;
    // Words are centred by their longest line. A figure needs the whole width to lay itself out.
    if (overflows && !body.querySelector("img, script")) body.style.width = "fit-content";
    const shown = scrolls ? SMALLEST : scale;
    const spare = (length, used) => `${Math.max(length - shown * used, 0) / 2}px`;
    body.style.scale = overflows ? String(shown) : "";
    body.style.translate = overflows
      ? `${spare(room.clientWidth, body.scrollWidth)} ${spare(room.clientHeight, body.scrollHeight)}`
      : "";
    room.classList.toggle("scrolls", scrolls);
    if (scrolls) room.tabIndex = 0;
    slide.dataset.overflow = overflows ? over : 0;
    return overflows ? over : 0;
  }

  if (asPages) {
    document.getElementById("reveal-styles").remove();
    document.documentElement.classList.add("pages");
    addEventListener("load", async () => {
      await Promise.all([...document.fonts].map((font) => font.load()));
      parent.postMessage({ deck: window.name, overflows: slides.map(fit) }, "*");
    });
    return;
  }

  const resized = new ResizeObserver(() => {
    const slide = document.querySelector(".present > .course-slide");
    if (slide) requestAnimationFrame(() => fit(slide));
  });
  for (const part of document.querySelectorAll(".cell-part")) resized.observe(part);

  for (const explorer of document.querySelectorAll(".explorer")) explorer.dataset.preventSwipe = "";
  mirrorExplorers();
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, minScale: 0.1, maxScale: 6, center: false,
    controls: false, hash: true, hashOneBasedIndex: true, navigationMode: "linear",
    transition: "none", backgroundTransition: "none", scrollActivationWidth: null,
    plugins: [RevealNotes], ...shareKeys(),
  });
  Reveal.on("slidechanged", (event) => fit(event.currentSlide.querySelector(".course-slide")));
})();
