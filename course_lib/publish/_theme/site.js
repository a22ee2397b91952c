(() => {
  "use strict";
  const root = document.documentElement;
  let chosen = null;
  try {
    chosen = localStorage.getItem("course-theme");
  } catch {} // storage can be switched off; the system's theme then decides
  root.dataset.theme = chosen ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".site-theme");
    button.ariaPressed = root.dataset.theme === "dark";
    button.addEventListener("click", () => {
      root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
      button.ariaPressed = root.dataset.theme === "dark";
      try {
        localStorage.setItem("course-theme", root.dataset.theme);
      } catch {}
    });

    const menu = document.querySelector(".site-menu");
    addEventListener("click", (event) => (menu.open &&= menu.contains(event.target)));
    addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));

    // Whatever scrolls sideways must be reachable by keyboard.
    const resized = new ResizeObserver((entries) => {
      for (const { target } of entries) {
        if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
        else target.removeAttribute("tabindex");
      }
    });
    const wide = ".cell-part:is(.text, .output), .cell-part pre, .formula";
    document.fonts.ready.then(() => document.querySelectorAll(wide).forEach((el) => resized.observe(el)));

    const links = [...document.querySelectorAll(".site-contents a")];
    addEventListener("scroll", () => {
      const top = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top;
      const current = links.findLast((link) => top(link) < innerHeight / 3);
      for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    }, { passive: true });

    for (const link of document.querySelectorAll('a[href$=".ipynb"]')) link.download = "";
  });
})();
