// Runs in an embedded JavaScript engine, after MathJax's own files. There is no browser here.
const { adaptors, core, handlers, input, mathjax, output } = MathJax._;
const dom = adaptors.liteAdaptor.liteAdaptor();
handlers.html_ts.RegisterHTMLHandler(dom);

// JupyterLab's packages, but for the two that would hide a mistake.
const PACKAGES = [...input.tex.AllPackages.AllPackages, "require"].filter((name) => !/^no(errors|undefined)$/.test(name));
const EX = 8; // pixels, where MathJax needs some
const font = new output.svg.fonts.tex_ts.TeXFont();
const notebooks = [];

/** The notebook's number, which is null for a new one, and each of these formulas typeset. */
function typeset(number, formulas) {
  number ??= notebooks.push(newNotebook()) - 1;
  return [number, formulas.map((formula) => notebooks[number](...formula))];
}

/** A function that typesets the formulas of one notebook, and keeps their macros and labels. */
function newNotebook() {
  const tex = new input.tex_ts.TeX({ packages: PACKAGES, tagIndent: "2em", formatError(_, error) { throw error; } });
  tex.postFilters.add(({ data, math }) => { breakLines(data, math.display); keepWordsWhole(data); }, -10);
  const page = mathjax.mathjax.document("", { InputJax: tex, OutputJax: new output.svg_ts.SVG({ font, fontCache: "none" }) });
  return (source, display) => {
    try {
      const tree = page.convert(source, { display, end: core.MathItem.STATE.COMPILED });
      if (tree.childNodes[0].childNodes.length === 0) return {}; // it only defines macros
      const mathml = new core.MmlTree.SerializedMmlVisitor.SerializedMmlVisitor().visitTree(tree);
      const item = Object.assign(new page.options.MathItem(source, tex, display), { root: tree });
      item.setMetrics(2 * EX, EX, 40 * EX, 1e6, 1);
      const svg = standingAlone(dom.firstChild(page.outputJax.typeset(item, page)));
      return { svg: dom.outerHTML(svg), mathml: mathml.replace(/\n */g, "") };
    } catch (error) {
      return { error: error.message };
    }
  };
}

/** `\\` starts a new line outside an array too, as it does from MathJax 4 on. */
function breakLines(parsed, display) {
  const make = (...what) => parsed.nodeFactory.create("node", ...what);
  const isBreak = (node) => node.attributes?.getExplicit("linebreak") === "newline";
  for (const row of new Set(parsed.root.findNodes("mspace").filter(isBreak).map((space) => space.parent))) {
    if (!row.isKind("mrow")) continue;
    const lines = [[]];
    for (const node of row.childNodes) isBreak(node) ? lines.push([]) : lines.at(-1).push(node);
    const rows = lines.filter((line) => line.length).map((line) => make("mtr", [make("mtd", line)]));
    row.setChildren([make("mtable", rows, { displaystyle: display, rowspacing: "0.5em" })]);
  }
}

/** Text with letters that MathJax's font lacks goes to the browser whole, which can join them. */
function keepWordsWhole(parsed) {
  for (const text of parsed.root.findNodes("mtext")) {
    if ([...text.getText()].every((letter) => font.getChar("normal", letter.codePointAt(0)))) continue;
    const variant = text.attributes.getExplicit("mathvariant") ?? "";
    text.attributes.set("fontfamily", "Times New Roman, serif");
    text.attributes.set("fontweight", variant.includes("bold") ? "bold" : "normal");
    text.attributes.set("fontstyle", variant.includes("italic") ? "italic" : "normal");
    delete text.attributes.getAllAttributes().mathvariant;
  }
}

/** In em. Only a browser could measure such text, so it is stretched to fit this guess. */
function widthOf(text) {
  const wide = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff00-\uff60]/u;
  const width = (letter) => (/\p{Mn}/u.test(letter) ? 0 : /\s/.test(letter) ? 0.25 : wide.test(letter) ? 1 : /\p{Ll}|\p{Lo}/u.test(letter) ? 0.48 : 0.66);
  return [...text].reduce((sum, letter) => sum + width(letter), 0);
}
dom.nodeSize = (node) => [widthOf(dom.textContent(node)), 0.8];

/** The same drawing with no need of MathJax's stylesheet, and scaling with the type around it. */
function standingAlone(svg) {
  for (const rule of [...dom.tags(svg, "line"), ...dom.tags(svg, "rect")]) {
    if (!dom.hasAttribute(rule, "data-line") && !dom.hasAttribute(rule, "data-frame")) continue;
    const dashes = dom.hasClass(rule, "mjx-dashed") ? 140 : dom.hasClass(rule, "mjx-dotted") ? "70 140" : "none";
    dom.setAttributes(rule, { "stroke-width": 70, "stroke-dasharray": dashes, fill: "none" });
  }
  for (const text of dom.tags(svg, "text")) {
    dom.setAttributes(text, { textLength: Math.round(1000 * widthOf(dom.textContent(text))), lengthAdjust: "spacingAndGlyphs" });
  }
  for (const link of dom.tags(svg, "a")) {
    dom.setAttribute(link, "tabindex", -1);
    if (dom.getAttribute(link, "href").startsWith("#")) dom.removeAttribute(link, "href");
  }
  if (!dom.hasAttribute(svg, "viewBox")) { // a numbered equation, drawn in pixels for a page of any width
    const [width, height] = [dom.getStyle(svg, "min-width"), dom.getAttribute(svg, "height")];
    dom.setAttributes(svg, { width, viewBox: `0 0 ${EX * parseFloat(width)} ${EX * parseFloat(height)}` });
  }
  for (const each of [svg, ...dom.tags(svg, "svg")]) dom.setAttribute(each, "overflow", "visible");
  dom.setAttribute(svg, "aria-hidden", true);
  return svg;
}
