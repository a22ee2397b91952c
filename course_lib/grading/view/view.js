// What the marker does. Digits and letters only tick and fill in the boxes, and Enter saves them and
// moves on. So a sentence typed in the wrong place never runs on to other students.

class MarkingView extends Saving {
  constructor(model, el, signal) {
    super(model, el);
    const clicks = {
      previous: () => this.step(-1),
      next: () => this.step(1),
      todo: () => this.nextToDo(),
      clear: () => this.clear(),
      undo: () => this.undo(),
      names: () => this.insist() && this.showNames(!this.named),
    };
    for (const [name, act] of Object.entries(clicks)) this.$(name).onclick = this.onPress(act);
    this.$("question").onchange = ({ target }) => this.turnTo(target.value);
    this.$("other").oninput = () => this.give(this.$("other").value);
    this.$("comment").oninput = () => this.hint(null);
    this.$("finder").oninput = () => this.find(() => 0);
    const leaveFor = (target) => this.root.contains(target) || this.commit();
    this.root.addEventListener("focusout", ({ relatedTarget }) => leaveFor(relatedTarget));
    // JupyterLab's tabs and menus can close the notebook without taking the focus.
    addEventListener("pointerdown", ({ target }) => leaveFor(target), { signal, capture: true });
    addEventListener("beforeunload", () => leaveFor(null), { signal });
    this.root.addEventListener("keydown", (event) => {
      event.stopPropagation(); // to JupyterLab, a letter may mean "delete this cell"
      const act = this.page && !event.isComposing && this.action(event);
      if (!act) return;
      event.preventDefault();
      if (!this.opening && (!event.repeat || event.key.startsWith("Arrow"))) act();
    });
  }

  /** A button's handler. After a click, Enter must not press the button again. */
  onPress(act) {
    return ({ detail: clicks }) => {
      if (clicks) this.focus();
      if (this.answer && !this.opening) act();
    };
  }

  action({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
    const isIn = (name) => target === this.$(name);
    if (ctrlKey || metaKey || altKey) {
      if (altKey || shiftKey) return null;
      const undoesTyping = isIn("finder") || (isIn("comment") && this.edited);
      const save = () => this.insist() && isIn("other") && this.focus();
      return { s: save, z: !undoesTyping && (() => this.undo()) }[key.toLowerCase()];
    }
    if (isIn("question") || !this.answer) return null;
    if (isIn("finder")) {
      return {
        Enter: () => this.found.length && this.focus(),
        Escape: () => this.focus(),
        ArrowDown: () => this.find((nth) => nth + 1),
        ArrowUp: () => this.find((nth) => nth - 1),
      }[key];
    }
    if (key === "Escape") return () => this.cancel();
    if (key === "Enter") return !shiftKey && !target.matches("button") && (() => this.enter());
    if (isIn("comment")) return null;
    if (isIn("other")) return /^[^\d.,-]$/.test(key) && (this.letter(key) ?? (() => {}));
    if (/^[\d.,]$/.test(key)) return () => this.type(key);
    return this.letter(key) ?? {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.turn(-1),
      ArrowDown: () => this.turn(1),
      Delete: () => this.clear(),
    }[key];
  }

  letter(key) {
    const reused = key.length === 1 && this.page.bank[BANK_KEYS.indexOf(key)];
    if (reused) return () => this.reuse(reused);
    const criterion = key.length === 1 ? TICK_KEYS.indexOf(key) : -1;
    if (this.criteria[criterion]) return () => (this.tick(criterion), this.focus());
    const unlessEdited = (act) => () => (this.edited ? this.hint(null) : act());
    return {
      c: () => this.$("comment").focus(),
      m: () => this.enterBox("other"),
      n: unlessEdited(() => this.nextToDo()),
      x: this.criteria.length ? () => (this.tick(null), this.focus()) : null,
      "/": this.answer.student ? unlessEdited(() => (this.showNames(true), this.enterBox("finder"))) : null,
    }[key];
  }

  enterBox(name) {
    this.$(name).focus();
    this.$(name).select();
  }

  // Filling in the boxes

  type(character) {
    this.give(character);
    this.$("other").focus();
    this.$("other").setSelectionRange(1, 1);
  }

  /** Turn one criterion's tick on or off, or with null say that none is met. */
  tick(place) {
    const met = new Map(this.ticks);
    const ticks = this.criteria.map(({ name }, i) => [name, place !== null && Boolean(met.get(name)) !== (i === place)]);
    this.give(earned(this.criteria, ticks), ticks);
  }

  give(points, ticks = []) {
    this.ticks = ticks;
    if (this.$("other").value !== String(points)) this.$("other").value = points;
    this.given = true;
    this.hint(null);
  }

  reuse(line) {
    const lines = this.$("comment").value.split("\n").filter(Boolean);
    const others = lines.filter((other) => other !== line);
    this.$("comment").value = (others.length < lines.length ? others : [...lines, line]).join("\n");
    this.hint(null);
  }

  cancel() {
    const comment = this.$("comment").value;
    if (comment.trim() !== this.answer.comment) this.remember({ typed: comment }, this.answer);
    this.drawBoxes();
    this.hint(null);
    this.focus();
  }

  // Saving and undoing

  /** Save what is in the boxes. False if that cannot be done, and the status then says why. */
  commit() {
    const { answer, draft } = this;
    if (!this.edited) return true;
    if (this.fault) return false;
    if (!sameMark(draft, answer) || answer.flags.length) {
      this.remember({ before: { ...answer } }, draft);
      this.save({ ...draft, judged: this.given ? answer.seen : answer.judged }, this.together);
    } else {
      this.drawBoxes();
      this.hint(null);
    }
    return true;
  }

  /** As `commit`, and put the cursor where something is wrong. */
  insist() {
    if (this.commit()) return true;
    if (this.fault === NO_REASON) this.$("comment").focus();
    else this.enterBox("other");
    this.drawState();
    return false;
  }

  enter() {
    if (!this.insist()) return;
    this.focus();
    if (this.answer.written && this.answer.points !== null) this.advance();
  }

  clear() {
    this.$("comment").value = "";
    this.give("");
    this.commit();
  }

  /** `after` is what the answer must still hold for this step to be undone. */
  remember(step, { points, ticks, comment }) {
    const ids = [...new Set([this.answer, ...this.together])].map(({ id }) => id);
    this.undos.push({ ...step, question: this.page.name, ids, after: { points, ticks, comment, seen: this.answer.seen } });
  }

  undo() {
    this.focus();
    if (this.edited) return this.drawAnswer();
    const step = this.undos.at(-1);
    if (!step) return this.hint("There is nothing to undo.");
    if (step.question !== this.page.name) {
      return this.open(step.question, () => (step.question === this.page.name ? this.undo() : this.undos.pop()));
    }
    this.undos.pop();
    const answers = this.page.answers.filter(({ id }) => step.ids.includes(id));
    this.go(this.page.answers.findIndex(({ id }) => id === step.ids[0]));
    if (!answers.length || answers.some((one) => !sameMark(one, step.after) || one.seen !== step.after.seen)) {
      return this.hint("Not undone: another marker or a regrade has changed this since.");
    }
    if (step.before) return this.save(step.before, answers);
    this.$("comment").value = step.typed;
    this.$("comment").focus();
    this.hint(null);
  }

  // Moving about

  go(index) {
    if (!this.insist() || !this.page.answers[index]) return;
    this.at = index;
    this.drawAnswer();
  }

  step(by) {
    if (!this.insist()) return;
    const { groups } = this;
    this.go(groups[groups.findIndex((group) => group.includes(this.at)) + by]?.[0]);
  }

  advance() {
    const { answers } = this.page;
    const later = answers.findIndex((answer, i) => i > this.at && needsWork(answer));
    const index = later >= 0 ? later : answers.findIndex(needsWork);
    if (index >= 0) this.go(index);
    return index >= 0;
  }

  nextToDo() {
    if (!this.insist() || this.advance()) return;
    const other = this.questions.find((q) => q.todo && q.name !== this.page.name);
    if (other) this.turnTo(other.name);
  }

  turn(step) {
    const other = this.questions[this.questions.findIndex((q) => q.name === this.page.name) + step];
    if (other) this.turnTo(other.name);
  }

  turnTo(question) {
    if (this.insist()) this.open(question);
  }

  showNames(named) {
    this.named = named;
    this.$("finder").hidden = !named;
    this.$("names").setAttribute("aria-pressed", named);
    this.drawAnswer();
  }

  get found() { return placesOf(this.$("finder").value, this.page.answers); }

  /** `pick` is given which of those found is in view, counting from 0, and says which is next. */
  find(pick) {
    const { found } = this;
    if (!found.length) return this.hint(this.$("finder").value.trim() && "Nobody has that name.");
    const nth = (pick(found.indexOf(this.at)) + found.length) % found.length;
    this.go(found.at(nth));
    if (found.length > 1 && !this.edited) this.hint(`${nth + 1} of ${found.length} with that name. ↓ for the next.`);
  }
}
