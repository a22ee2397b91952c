// The marking view. It asks the kernel for one question's answers and sends back each mark.

const PATIENCE_MS = 8000;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

class MarkingView extends Drawing {
  constructor(model, el) {
    super(el);
    this.model = model;
    this.id = Math.random().toString(36).slice(2, 8);
    this.requests = 0;
    this.listen();
  }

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
    this.drawGuide();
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
    this.hinted = null;
    Object.assign(answer, { points, comment, flags: [], awaiting: answer.written && points === null });
    this.send({ do: "save", question: this.page.name, student, points, comment, base, seen }, answer);
    this.drawState();
  }

  // What the marker does

  give(points) {
    const { answer } = this;
    if (!answer || this.opening) return;
    if (!(points >= 0 && points <= this.page.points)) {
      return this.hint(`Not saved: give a mark from 0 to ${this.page.points}.`);
    }
    const comment = this.$("comment").value.trim();
    if (!answer.written && !comment) {
      this.draft = points;
      this.hint(null);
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
    else this.hint("Nobody has that name.");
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
