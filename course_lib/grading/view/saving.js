// The marking view's talk with the kernel: it asks for a question's answers and sends each mark.

const PATIENCE_MS = 8000;

class Saving extends Drawing {
  constructor(model, el) {
    super(el);
    this.model = model;
    this.id = Math.random().toString(36).slice(2, 8);
    this.requests = 0;
  }

  send(request, answer = null) {
    const number = ++this.requests;
    this.unconfirmed.set(number, answer);
    this.model.send({ ...request, window: this.id, number });
    setTimeout(() => {
      if (!this.unconfirmed.has(number)) return;
      this.warn({ kernel: ["The kernel is not answering, so nothing is being saved. Run the cell again."] });
    }, PATIENCE_MS);
  }

  open(question, then = () => {}) {
    this.opening = then; // until it comes, a key would act on an answer that is about to vanish
    this.send({ do: "open", question });
  }

  receive(reply) {
    if (reply.do === "refreshed") return this.warn({ refresh: reply.trouble });
    if (reply.window !== this.id) return;
    const [saved, then] = [this.unconfirmed.get(reply.number), this.opening];
    this.unconfirmed.delete(reply.number);
    if (reply.do === "open") this.opening = null;
    if (reply.error && saved) return this.refuse(saved, reply.error);
    this.warn({ kernel: reply.error ? [reply.error] : reply.trouble, ...(saved && { [saved.id]: [] }) });
    if (reply.error) return;
    this.questions = reply.questions;
    if (!reply.page) return this.update(reply.answers, saved);
    this.show(reply.page);
    then?.();
  }

  /** The marker may be at work on another answer, and stays there. */
  refuse(answer, why) {
    const isDrawn = answer === this.answer && !this.edited;
    this.warn({ [answer.id]: [`${answer.place} was NOT saved. ${why}`] });
    this.undos = this.undos.filter(({ id }) => id !== answer.id);
    Object.assign(answer, answer.confirmed);
    if (isDrawn) this.drawBoxes();
    this.drawState();
  }

  warn(troubles) {
    this.troubles = { ...this.troubles, ...troubles };
    say(this.$("trouble"), [...new Set(Object.values(this.troubles).flat())].join("\n"));
  }

  show(page) {
    const student = this.named && this.answer?.student;
    this.page = { ...page, bank: [] };
    page.answers.forEach((answer, i) => {
      answer.place = `Answer ${i + 1} to ${page.name}`;
      answer.confirmed = { ...answer }; // as the files have it
    });
    const same = page.answers.findIndex((answer) => answer.student === student);
    this.at = same >= 0 ? same : Math.max(0, page.answers.findIndex(needsWork));
    this.drawQuestion();
    this.drawAnswer();
    this.focus();
  }

  /** Take in what the kernel saved, and what other markers have saved meanwhile. */
  update(changes, saved) {
    const waiting = new Set(this.unconfirmed.values());
    const { edited } = this;
    for (const answer of this.page.answers) {
      const change = changes[answer.id];
      if (!change || waiting.has(answer) || (edited && answer === this.answer && answer !== saved)) continue;
      Object.assign(answer, change, { confirmed: { ...answer.confirmed, ...change } });
    }
    if (!edited) this.drawBoxes();
    this.drawState();
  }

  /** `judged` is the code of the answer that the mark is for. An older one keeps its flag. */
  save({ points, comment, judged }) {
    const { answer } = this;
    const { student, revision: base } = answer;
    const flags = judged === answer.seen ? [] : answer.flags;
    Object.assign(answer, { points, comment, judged, flags, awaiting: answer.written && points === null });
    this.send({ do: "save", question: this.page.name, student, points, comment, base, seen: judged }, answer);
    this.drawBoxes();
    this.hint(null);
  }
}
