// The marking view. It asks the kernel for one question's answers and sends back each mark.
// Students' text only ever goes into textContent and value.

const BANK_KEYS = "qwertyuio";
const PATIENCE_MS = 8000;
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
      <span class="who"></span><span class="status" role="status"></span>
      <button class="previous push" aria-label="Previous answer">←</button>
      <button class="next" aria-label="Next answer">→</button>
      <button class="todo">Next to do</button>
    </div>
    <div class="answer" tabindex="0" role="group" aria-label="The student's answer" dir="auto"></div>
    <p class="verdict" hidden></p>
    <p class="flags" hidden></p>
    <div class="row">
      <span class="label what"></span><span class="points"></span>
      <input class="other" inputmode="decimal" aria-label="Any other mark" placeholder="other">
      <button class="clear push"></button>
    </div>
    <textarea class="comment" rows="2" dir="auto"></textarea>
    <div class="bank" role="group" aria-label="Comments used before"></div>
  </div>
  <div class="guide" tabindex="0" role="group" aria-label="Marking guide"></div>
</div>
<div class="row keys">
  <span><kbd>0</kbd>–<kbd>9</kbd> mark and move on</span><span><kbd>m</kbd> other mark</span>
  <span><kbd>c</kbd> comment</span><span><kbd>←</kbd> <kbd>→</kbd> answer</span>
  <span><kbd>n</kbd> next to do</span><span><kbd>↑</kbd> <kbd>↓</kbd> question</span>
  <span><kbd>Del</kbd> clear</span><span><kbd>/</kbd> find</span>
</div>`;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** The teacher's text, with `code` and **bold** set apart. */
function prose(text) {
  const paragraph = element("p", "");
  for (const piece of text.split(/(`[^`]+`|\*\*[^*]+\*\*)/)) {
    if (/^`[^`]+`$/.test(piece)) paragraph.append(element("code", piece.slice(1, -1)));
    else if (/^\*\*[^*]+\*\*$/.test(piece)) paragraph.append(element("b", piece.slice(2, -2)));
    else paragraph.append(piece);
  }
  return paragraph;
}

function say(node, text) {
  node.textContent = text;
  node.hidden = !text;
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const needsWork = (answer) => answer.awaiting || answer.flags.length > 0;

class MarkingView {
  constructor(model, el) {
    this.model = model;
    this.id = Math.random().toString(36).slice(2, 8);
    this.page = null; // the open question and its answers
    this.questions = [];
    this.at = 0;
    this.named = false;
    this.unconfirmed = new Map(); // request number -> the answer it saves
    this.requests = 0;
    this.root = element("div", "", "cl-marking");
    this.root.innerHTML = LAYOUT;
    this.root.tabIndex = -1;
    this.root.dataset.lmSuppressShortcuts = "true";
    el.append(this.root);
    this.listen();
    this.$("who").textContent = "Loading…";
  }

  $(name) { return this.root.querySelector(`.${name}`); }
  get answer() { return this.page?.answers[this.at]; }
  focus() { this.root.focus({ preventScroll: true }); }

  listen() {
    const clicks = {
      previous: () => this.go(this.at - 1),
      next: () => this.go(this.at + 1),
      todo: () => this.nextToDo(),
      clear: () => this.clear(),
      names: () => this.showNames(!this.named),
    };
    for (const [name, act] of Object.entries(clicks)) this.$(name).onclick = act;
    this.$("question").onchange = ({ target }) => this.open(target.value);
    this.$("comment").onblur = () => this.saveComment();
    this.$("other").onchange = () => this.giveOther();
    this.$("finder").oninput = () => this.find();
    this.root.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const act = this.action(event);
      if (!act) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat || event.key.startsWith("Arrow")) act();
    });
  }

  action({ key, target, shiftKey }) {
    if (!this.page || target === this.$("question")) return null;
    if (target.matches("input, textarea")) {
      if (key === "Escape") return () => this.focus();
      if (key !== "Enter" || shiftKey) return null;
      return () => this.focus(); // leaving a box saves it
    }
    if (/^\d$/.test(key)) return () => this.give(Number(key));
    const reused = key.length === 1 && this.page.bank[BANK_KEYS.indexOf(key)];
    if (reused) return () => this.reuse(reused);
    return {
      ArrowLeft: () => this.go(this.at - 1),
      ArrowRight: () => this.go(this.at + 1),
      ArrowUp: () => this.turn(-1),
      ArrowDown: () => this.turn(1),
      Delete: () => this.clear(),
      Backspace: () => this.clear(),
      n: () => this.nextToDo(),
      c: () => this.$("comment").focus(),
      m: () => (this.$("other").focus(), this.$("other").select()),
      "/": () => (this.showNames(true), this.$("finder").focus(), this.$("finder").select()),
    }[key];
  }

  // Talking to the kernel

  send(request, answer = null) {
    const number = ++this.requests;
    this.unconfirmed.set(number, answer);
    this.model.send({ ...request, window: this.id, number });
    setTimeout(() => {
      if (!this.unconfirmed.has(number)) return;
      say(this.$("trouble"), "The kernel is not answering, so nothing is being saved. Run the cell again.");
    }, PATIENCE_MS);
  }

  open(question) {
    this.saveComment();
    this.opening = true; // a key pressed now would mark an answer that is about to vanish
    this.send({ do: "open", question });
  }

  receive(reply) {
    if (reply.do === "refreshed") return this.warn({ refresh: reply.trouble });
    if (reply.window !== this.id) return;
    const saved = this.unconfirmed.get(reply.number);
    this.unconfirmed.delete(reply.number);
    if (reply.do === "open") this.opening = false;
    if (reply.error && saved) {
      Object.assign(saved, saved.confirmed);
      this.warn({ save: [`A mark was NOT saved. ${reply.error}`] });
      return this.page.answers.includes(saved) && this.go(this.page.answers.indexOf(saved));
    }
    this.warn({ save: reply.error ? [reply.error] : reply.trouble });
    if (reply.error) return;
    this.questions = reply.questions;
    if (reply.page) this.show(reply.page);
    else this.update(reply.answers, saved);
  }

  warn(troubles) {
    this.troubles = { ...this.troubles, ...troubles };
    say(this.$("trouble"), [...new Set(Object.values(this.troubles).flat())].join("\n"));
  }

  show(page) {
    const student = this.named && this.answer?.student;
    this.page = { ...page, bank: [] };
    for (const answer of page.answers) answer.confirmed = { ...answer }; // as the files have it
    const same = page.answers.findIndex((answer) => answer.student === student);
    this.at = same >= 0 ? same : Math.max(0, page.answers.findIndex(needsWork));
    this.$("guide").replaceChildren(
      ...page.guide.flatMap(([label, text]) => [element("div", label, "label"), prose(text)]),
    );
    this.drawAnswer();
    this.focus();
  }

  /** Take in what the kernel saved, and what other markers have saved meanwhile. */
  update(changes, saved) {
    const waiting = new Set(this.unconfirmed.values());
    const typing = this.answer && this.$("comment").value.trim() !== this.answer.comment;
    for (const answer of this.page.answers) {
      const change = changes[answer.id];
      if (!change || waiting.has(answer) || (typing && answer === this.answer && answer !== saved)) continue;
      Object.assign(answer, change, { confirmed: { ...answer.confirmed, ...change } });
    }
    if (!typing && this.answer && this.$("comment").value.trim() !== this.answer.comment) {
      this.$("comment").value = this.answer.comment;
    }
    this.drawState();
  }

  save(points, comment) {
    const { answer } = this;
    const { student, revision: base, seen } = answer;
    Object.assign(answer, { points, comment, flags: [], awaiting: answer.written && points === null });
    this.send({ do: "save", question: this.page.name, student, points, comment, base, seen }, answer);
    this.drawState();
  }

  // What the marker does

  give(points) {
    const { answer } = this;
    if (!answer || this.opening) return;
    if (!(points >= 0 && points <= this.page.points)) {
      return this.$("status").replaceChildren(`Not saved: give a mark from 0 to ${this.page.points}.`);
    }
    const comment = this.$("comment").value.trim();
    if (!answer.written && !comment) {
      this.draft = points;
      this.drawState();
      return this.$("comment").focus();
    }
    this.draft = null;
    this.save(points, comment);
    this.focus();
    if (answer.written) this.advance();
  }

  giveOther() {
    const text = this.$("other").value.trim();
    if (text) this.give(Number(text.replace(",", ".")));
  }

  saveComment() {
    const { answer } = this;
    if (!answer) return;
    const comment = this.$("comment").value.trim();
    const points = this.draft ?? answer.points;
    if (comment === answer.comment && points === answer.points) return;
    if (!answer.written && points !== null && !comment) return this.drawState();
    this.draft = null;
    this.save(points, comment);
  }

  reuse(line) {
    if (this.opening) return;
    const lines = this.$("comment").value.split("\n").filter(Boolean);
    const others = lines.filter((other) => other !== line);
    this.$("comment").value = (others.length < lines.length ? others : [...lines, line]).join("\n");
    this.saveComment();
    this.focus();
  }

  clear() {
    if (!this.answer || this.opening) return;
    this.draft = null;
    this.save(null, "");
    this.drawAnswer();
  }

  go(index) {
    if (!this.page?.answers[index]) return;
    this.at = index;
    this.drawAnswer();
  }

  advance() {
    const { answers } = this.page;
    const later = answers.findIndex((answer, i) => i > this.at && needsWork(answer));
    const index = later >= 0 ? later : answers.findIndex(needsWork);
    if (index >= 0) this.go(index);
    return index >= 0;
  }

  nextToDo() {
    if (this.advance()) return;
    const other = this.questions.find((q) => q.todo && q.name !== this.page.name);
    if (other) this.open(other.name);
  }

  turn(step) {
    const other = this.questions[this.questions.findIndex((q) => q.name === this.page.name) + step];
    if (other) this.open(other.name);
  }

  showNames(named) {
    this.named = named;
    this.$("finder").hidden = !named;
    this.$("names").setAttribute("aria-pressed", named);
    this.drawState();
  }

  find() {
    const words = folded(this.$("finder").value).split(/\s+/);
    const index = this.page.answers.findIndex((a) => words.every((w) => folded(a.student).includes(w)));
    if (index >= 0) this.go(index);
    else this.$("status").textContent = "Nobody has that name.";
  }

  // Drawing

  drawAnswer() {
    const { answer, page } = this;
    this.draft = null;
    this.$("answer").classList.toggle("code", !page.written);
    this.$("answer").scrollTop = 0;
    const purpose = answer?.written ? "Comment for the student" : "Reason, which the student will read";
    Object.assign(this.$("comment"), { value: answer?.comment ?? "", placeholder: purpose, ariaLabel: purpose });
    this.$("other").value = "";
    this.$("what").textContent = answer?.written ? "Mark" : "Override";
    this.$("clear").textContent = answer?.written ? "Clear" : "Use the automatic mark";
    const whole = Array.from({ length: Math.min(10, Math.floor(page.points)) + 1 }, (_, n) => n);
    this.$("points").replaceChildren(...whole.map((n) => {
      return Object.assign(element("button", n), { onclick: () => this.give(n) });
    }));
    this.drawState();
  }

  drawState() {
    const { answer, page } = this;
    this.drawProgress();
    if (!answer) return this.$("who").replaceChildren("There are no submissions.");
    const text = answer.text || "(nothing handed in for this question)";
    if (this.$("answer").textContent !== text) this.$("answer").textContent = text;
    this.$("verdict").replaceChildren(...prose(answer.verdict).childNodes);
    this.$("verdict").hidden = !answer.verdict;
    const place = `Answer ${this.at + 1} of ${page.answers.length}`;
    this.$("who").textContent = this.named ? `${place}: ${answer.student}` : place;
    this.$("status").textContent = this.status();
    say(this.$("flags"), answer.flags.length ? [...answer.flags, "Give the mark again to settle it."].join("\n") : "");
    const points = this.draft ?? answer.points;
    for (const button of this.$("points").children) {
      button.setAttribute("aria-pressed", button.textContent === String(points));
    }
    if (document.activeElement !== this.$("other")) {
      this.$("other").value = points === null || (Number.isInteger(points) && points <= 10) ? "" : points;
    }
    this.drawBank();
  }

  status() {
    const { answer } = this;
    const reasonless = !answer.written && !this.$("comment").value.trim();
    if (reasonless && (this.draft ?? answer.points) !== null) return "Not saved: type a reason, then Enter.";
    if ([...this.unconfirmed.values()].some(Boolean)) return "Saving…";
    if (answer.points !== null) return `Saved: ${answer.points} of ${this.page.points}`;
    return answer.written ? "Not marked yet" : "";
  }

  drawProgress() {
    const { page } = this;
    const groups = [true, false].map((written) => {
      const group = document.createElement("optgroup");
      group.label = written ? "Written answers" : "Automatic marks";
      for (const q of this.questions.filter((q) => q.written === written)) {
        group.append(new Option(q.todo ? `${q.name} (${q.todo} to do)` : q.name, q.name));
      }
      return group;
    });
    this.$("question").replaceChildren(...groups);
    this.$("question").value = page.name;
    const written = page.answers.filter((answer) => answer.written);
    const done = written.filter((answer) => !needsWork(answer)).length;
    const overridden = page.answers.filter((a) => !a.written && a.points !== null).length;
    Object.assign(this.root.querySelector("progress"), { max: written.length || 1, value: done, hidden: !page.written });
    const more = this.questions.some((q) => q.todo && q.name !== page.name);
    const finished = done < written.length ? "" : more ? ". Press n for the next question." : ". All done.";
    this.$("count").textContent = page.written ? `${done} of ${written.length} marked${finished}` : `${overridden} overridden`;
  }

  /** Comments keep their key while the question is open, so that fingers can learn them. */
  drawBank() {
    const { page } = this;
    const uses = new Map();
    for (const line of page.answers.flatMap((answer) => answer.comment.split("\n"))) {
      if (line) uses.set(line, (uses.get(line) ?? 0) + 1);
    }
    const fresh = [...uses.keys()].filter((line) => !page.bank.includes(line));
    page.bank.push(...fresh.sort((a, b) => uses.get(b) - uses.get(a)));
    const bank = this.$("bank");
    if (this.banked !== page) bank.replaceChildren();
    this.banked = page;
    for (const line of page.bank.slice(bank.children.length)) {
      const button = Object.assign(element("button", ` ${line}`), { onclick: () => this.reuse(line) });
      const key = BANK_KEYS[bank.children.length];
      if (key) button.prepend(element("kbd", key));
      bank.append(button);
    }
    const chosen = this.answer.comment.split("\n");
    page.bank.forEach((line, i) => bank.children[i].setAttribute("aria-pressed", chosen.includes(line)));
  }
}

export default {
  render({ model, el }) {
    const view = new MarkingView(model, el);
    const receive = (reply) => view.receive(reply);
    model.on("msg:custom", receive);
    view.open(null);
    return () => model.off("msg:custom", receive);
  },
};
