// How the marking view looks. The files that are joined on after it make it act.
// Students' text only ever goes into textContent and value.

const BANK_KEYS = "qwertyuio";
const TICK_KEYS = "asdfghjkl";
const NO_REASON = "type a reason, then Enter.";
// What comes and goes is below the buttons, so that they stay under the mouse.
const LAYOUT = `
<div class="row">
  <select class="question" aria-label="Question"></select>
  <progress aria-label="Answers marked"></progress><span class="count"></span>
  <input class="finder" aria-label="Find a student by name" placeholder="Find a student" hidden>
  <button class="names push" aria-pressed="false">Show names</button>
</div>
<p class="trouble" role="alert" hidden></p>
<div class="panes">
  <div class="work">
    <div class="row">
      <span class="who"></span>
      <span class="row push">
        <button class="previous" aria-label="Previous answer">←</button>
        <button class="next" aria-label="Next answer">→</button>
        <button class="todo">Next to do</button>
      </span>
    </div>
    <div class="answer" tabindex="0" role="group" aria-label="The student's answer" dir="auto"></div>
    <p class="verdict" hidden></p>
    <div class="rubric" role="group" aria-label="Rubric: tick what the answer does"></div>
    <div class="row">
      <span class="label what"></span><span class="points"></span>
      <input class="other" inputmode="decimal" aria-label="Mark" placeholder="other" autocomplete="off">
      <span class="row push"><button class="clear"></button><button class="undo">Undo</button></span>
    </div>
    <textarea class="comment" rows="2" dir="auto"></textarea>
    <p class="status" role="status"></p>
    <p class="twins" hidden></p>
    <p class="flags" hidden></p>
    <div class="bank" role="group" aria-label="Comments used before"></div>
  </div>
  <div class="guide" tabindex="0" role="group" aria-label="Marking guide"></div>
</div>
<div class="row keys">
  <b class="unfocused">Click in this box to use the keys.</b>
  <span class="tick"><kbd>a</kbd> <kbd>s</kbd> <kbd>d</kbd> … tick</span>
  <span><kbd>0</kbd>–<kbd>9</kbd> mark</span><span><kbd>c</kbd> comment</span>
  <span><kbd>Enter</kbd> save, move on</span><span><kbd>Esc</kbd> cancel</span>
  <span><kbd>Ctrl</kbd>+<kbd>z</kbd> undo</span><span><kbd>←</kbd> <kbd>→</kbd> answer</span>
  <span><kbd>n</kbd> next to do</span><span><kbd>↑</kbd> <kbd>↓</kbd> question</span>
  <span><kbd>Del</kbd> clear</span><span class="find"><kbd>/</kbd> find</span>
</div>`;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** The teacher's text, with `code` and **bold** set apart. */
function prose(text, className = "") {
  const paragraph = element("p", "", className);
  for (const piece of text.split(/(`[^`]+`|\*\*[^*]+\*\*)/)) {
    if (/^`[^`]+`$/.test(piece)) paragraph.append(element("code", piece.slice(1, -1)));
    else if (/^\*\*[^*]+\*\*$/.test(piece)) paragraph.append(element("b", piece.slice(2, -2)));
    else paragraph.append(piece);
  }
  return paragraph;
}

// These two leave alone what is right already, since JupyterLab makes each change costly to style.
function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
  node.toggleAttribute("hidden", !text);
}

function press(button, is, attribute = "aria-pressed") {
  if (button.getAttribute(attribute) !== String(is)) button.setAttribute(attribute, is);
}

/** Students end a line where their editor's window does. Short lines and lists are meant. */
const unwrapped = (text) => text.replace(/^(.{60,})\n(?![\s*-]|\d+[.)] )/gm, "$1 ");

const needsWork = (answer) => answer.awaiting || answer.flags.length > 0;

/** What ticks come to, or null if they are not for these criteria. A tick is [name, met]. */
function earned(criteria, ticks) {
  const met = new Map(ticks);
  if (!criteria.some(({ name }) => met.has(name))) return null;
  return Math.round(1000 * criteria.reduce((sum, { name, points }) => sum + (met.get(name) ? points : 0), 0)) / 1000;
}

class Drawing {
  constructor(el) {
    this.page = null; // the open question and its answers
    this.questions = [];
    this.at = 0;
    this.named = false;
    this.given = false; // whether a mark has been typed or clicked, and is not saved yet
    this.ticks = []; // of the mark in the box; none if it was typed
    this.group = []; // the answers that were marked as one with this, when the marker came to it
    this.undos = [];
    this.unconfirmed = new Map(); // request number -> the answers it saves
    this.root = element("div", "", "cl-marking");
    this.root.innerHTML = LAYOUT;
    this.root.tabIndex = -1;
    this.root.dataset.lmSuppressShortcuts = "true";
    el.append(this.root);
    this.$("who").textContent = "Loading…";
  }

  $(name) { return this.root.querySelector(`.${name}`); }
  get answer() { return this.page?.answers[this.at]; }
  get variant() { return this.page.variants[this.answer?.slot] ?? Object.values(this.page.variants)[0]; }
  get criteria() { return this.answer?.written ? this.variant.criteria : []; }
  /** With names in view, each student is marked alone. */
  get groups() { return this.named ? this.page.answers.map((_, place) => [place]) : inGroups(this.page.answers); }
  get together() { return this.named ? [this.answer] : this.group.filter((one) => areTwins(one, this.answer)); }
  focus() { this.root.focus({ preventScroll: true }); }

  /** What the two boxes hold. The points are null for no mark, and NaN for what is no number. */
  get draft() {
    const typed = this.$("other").value.trim().replace(",", ".");
    const points = !typed ? null : /^[\d.]+$/.test(typed) ? Math.round(1000 * typed) / 1000 : NaN;
    return { points, ticks: this.ticks, comment: this.$("comment").value.trim() };
  }

  get edited() { return Boolean(this.answer) && (this.given || this.draft.comment !== this.answer.comment); }

  /** Why the draft cannot be saved, if it cannot. */
  get fault() {
    const { points, comment } = this.draft;
    if (!(points <= this.page.points)) return `give a mark from 0 to ${this.page.points}.`;
    return points !== null && !comment && !this.answer.written ? NO_REASON : null;
  }

  /** Say why nothing happened, until the marker's next step. */
  hint(text) {
    this.hinted = text;
    this.drawState();
  }

  /** Students may each have had their own numbers. The guide keeps its place while it can. */
  drawGuide() {
    const { variant } = this;
    if (this.guided === variant) return;
    this.guided = variant;
    this.drawRubric();
    const parts = variant.guide.flatMap(([label, text]) => [element("div", label, "label"), prose(text)]);
    const asked = element("div", "", "asked");
    asked.innerHTML = variant.asked; // the teacher's own Markdown
    this.$("guide").replaceChildren(...parts, element("div", "Question", "label"), asked);
  }

  drawRubric() {
    const row = (key, text, points, act) => {
      const button = Object.assign(element("button", ""), { role: "checkbox", onclick: this.onPress(() => (act(), this.insist())) });
      const words = element("span", "");
      words.append(...prose(text).childNodes);
      button.append(element(key ? "kbd" : "span", key ?? ""), words, element("b", points));
      return button;
    };
    this.$("rubric").replaceChildren(
      ...this.variant.criteria.map(({ text, points }, i) => row(TICK_KEYS[i], text, points, () => this.tick(i))),
      row("x", "None of these", 0, () => this.tick(null)),
    );
  }

  drawTicks() {
    const { criteria } = this;
    const met = new Map(this.ticks);
    const ticked = criteria.map(({ name }) => Boolean(met.get(name)));
    ticked.push(earned(criteria, this.ticks) !== null && !ticked.includes(true));
    ticked.forEach((is, i) => press(this.$("rubric").children[i], is, "aria-checked"));
    for (const name of ["rubric", "tick"]) this.$(name).toggleAttribute("hidden", !criteria.length);
  }

  drawQuestion() {
    const whole = Array.from({ length: Math.min(10, Math.floor(this.page.points)) + 1 }, (_, n) => n);
    this.$("points").replaceChildren(...whole.map((n) => {
      return Object.assign(element("button", n), { onclick: this.onPress(() => (this.give(n), this.insist())) });
    }));
  }

  drawAnswer() {
    const { answer, page } = this;
    this.hinted = null;
    this.group = page.answers.filter((one) => areTwins(one, answer));
    this.drawGuide();
    this.$("answer").classList.toggle("code", !page.written);
    this.$("answer").scrollTop = 0;
    const purpose = answer?.written ? "Comment for the student" : "Reason, which the student will read";
    Object.assign(this.$("comment"), { placeholder: purpose, ariaLabel: purpose });
    this.$("what").textContent = answer?.automatic ? "Override" : "Mark";
    this.$("clear").textContent = answer?.automatic ? "Use the automatic mark" : "Clear";
    this.drawBoxes();
    this.drawState();
  }

  /** Put what is saved in the boxes. One that holds it already is left alone, for its cursor. */
  drawBoxes() {
    const { points = null, ticks = [], comment = "" } = this.answer ?? {};
    this.given = false;
    this.ticks = ticks;
    if (this.draft.points !== points) this.$("other").value = points ?? "";
    if (this.draft.comment !== comment || document.activeElement !== this.$("comment")) this.$("comment").value = comment;
  }

  /** One key may ask for this several times, and it is done once. */
  drawState() {
    if (!this.isStale) queueMicrotask(() => this.drawStateNow());
    this.isStale = true;
  }

  drawStateNow() {
    const { answer, page } = this;
    this.isStale = false;
    this.drawProgress();
    this.drawTicks();
    if (!answer) return this.$("who").replaceChildren("There are no submissions.");
    const text = (page.written ? unwrapped(answer.text) : answer.text) || "(nothing handed in for this question)";
    if (this.$("answer").textContent !== text) this.$("answer").textContent = text;
    this.$("verdict").replaceChildren(...prose(answer.verdict).childNodes);
    this.$("verdict").toggleAttribute("hidden", !answer.verdict);
    const { groups, together } = this;
    const place = `Answer ${groups.findIndex((group) => group.includes(this.at)) + 1} of ${groups.length}`;
    const who = this.named ? `: ${answer.student}` : together.length > 1 ? `, from ${together.length} students` : "";
    this.$("who").textContent = place + who;
    say(this.$("twins"), aboutTwins(answer, page.answers, together));
    this.$("status").textContent = this.status();
    this.$("status").classList.toggle("unsaved", this.status().startsWith("Not saved"));
    const cure = answer.points === null ? "To accept that, press Delete." : "Give the mark again to settle it.";
    say(this.$("flags"), answer.flags.length ? [...answer.flags, cure].join("\n") : "");
    const { points } = this.draft;
    for (const button of this.$("points").children) {
      press(button, button.textContent === String(points));
    }
    this.drawBank();
  }

  status() {
    const { answer } = this;
    if (this.hinted) return this.hinted;
    if (this.edited) return `Not saved: ${this.fault ?? "Enter saves, and Esc cancels."}`;
    if ([...this.unconfirmed.values()].some((saved) => saved.length)) return "Saving…";
    if (answer.points !== null) return `Saved: ${answer.points} of ${this.page.points}${answer.marker && `, by ${answer.marker}`}`;
    if (answer.comment) return "Saved: a comment, and no mark yet";
    return answer.written ? `Not marked yet${answer.dealt && `: it is on ${answer.dealt}'s page`}` : "";
  }

  drawMenu() {
    const listed = JSON.stringify(this.questions);
    if (this.listed === listed) return;
    this.listed = listed;
    const groups = [true, false].map((written) => {
      const group = document.createElement("optgroup");
      group.label = written ? "Written answers" : "Automatic marks";
      for (const q of this.questions.filter((q) => q.written === written)) {
        group.append(new Option(q.todo ? `${q.name} (${q.todo} to do)` : q.name, q.name));
      }
      return group;
    });
    this.$("question").replaceChildren(...groups.filter((group) => group.children.length));
  }

  drawProgress() {
    const { page } = this;
    this.drawMenu();
    this.$("question").value = page.name;
    const written = page.answers.filter((answer) => answer.written);
    const done = written.filter((answer) => !needsWork(answer)).length;
    const overridden = page.answers.filter((a) => !a.written && a.points !== null).length;
    Object.assign(this.root.querySelector("progress"), { max: written.length || 1, value: done, hidden: !page.written });
    const more = this.questions.some((q) => q.todo && q.name !== page.name);
    const next = page.answers.some(needsWork) ? "Press n for a flagged answer." : more ? "Press n for the next question." : "All done.";
    const finished = done < written.length ? "" : `. ${next}`;
    this.$("count").textContent = page.written ? `${done} of ${written.length} marked${finished}` : `${overridden} overridden`;
  }

  /** Comments keep their key while the question is open, so that fingers can learn them. */
  drawBank() {
    const { page } = this;
    const uses = new Map();
    for (const { comment } of page.answers) {
      for (const line of comment.split("\n")) if (line) uses.set(line, (uses.get(line) ?? 0) + 1);
    }
    const banked = new Set(page.bank);
    const fresh = [...uses.keys()].filter((line) => !banked.has(line));
    page.bank.push(...fresh.sort((a, b) => uses.get(b) - uses.get(a)));
    const bank = this.$("bank");
    if (this.banked !== page) bank.replaceChildren();
    this.banked = page;
    for (const line of page.bank.slice(bank.children.length)) {
      const button = Object.assign(element("button", ` ${line}`), { onclick: this.onPress(() => (this.reuse(line), this.insist())) });
      const key = BANK_KEYS[bank.children.length];
      if (key) button.prepend(element("kbd", key));
      bank.append(button);
    }
    const chosen = this.draft.comment.split("\n");
    page.bank.forEach((line, i) => press(bank.children[i], chosen.includes(line)));
  }
}
