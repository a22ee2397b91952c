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

    // On a phone a long formula shrinks a little. What still scrolls must be reachable by keyboard.
    const adapt = () => {
      for (const formula of document.querySelectorAll(".formula")) {
        formula.style.fontSize = "";
        const share = formula.clientWidth / formula.scrollWidth;
        if (share < 1) formula.style.fontSize = `${Math.max(0.97 * share, 0.68)}em`;
      }
      for (const el of document.querySelectorAll(".cell-part:is(.text, .output), .cell-part pre, .formula")) {
        if (el.scrollWidth > el.clientWidth) el.tabIndex = 0;
        else el.removeAttribute("tabindex");
      }
    };
    addEventListener("resize", adapt);
    document.fonts.addEventListener("loadingdone", adapt);
    adapt();

    const links = [...document.querySelectorAll(".site-contents a")];
    addEventListener("scroll", () => {
      const top = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top;
      const current = links.findLast((link) => top(link) < innerHeight / 3);
      for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    }, { passive: true });

    for (const link of document.querySelectorAll('a[href$=".ipynb"]')) link.download = "";
  });
})();
