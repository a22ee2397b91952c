// The marking view's talk with the kernel: it asks for a question's answers and sends each mark.

const PATIENCE_MS = 8000;

class Saving extends Drawing {
  constructor(model, el) {
    super(el);
    this.model = model;
    this.id = Math.random().toString(36).slice(2, 8);
    this.requests = 0;
  }

  send(request, answers = []) {
    const number = ++this.requests;
    this.unconfirmed.set(number, answers);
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
    if (reply.error && saved.length) return this.refuse(saved, reply.error);
    this.warn({ kernel: reply.error ? [reply.error] : reply.trouble, ...Object.fromEntries(saved.map(({ id }) => [id, []])) });
    if (reply.error) return;
    this.questions = reply.questions;
    if (!reply.page) return this.update(reply.answers, saved);
    this.show(reply.page);
    then?.();
  }

  /** The marker may be at work on another answer, and stays there. */
  refuse(answers, why) {
    const isDrawn = answers.includes(this.answer) && !this.edited;
    this.warn({ [answers[0].id]: [`${answers[0].place} was NOT saved. ${why}`] });
    this.undos = this.undos.filter(({ ids }) => !ids.includes(answers[0].id));
    for (const answer of answers) Object.assign(answer, answer.confirmed);
    if (isDrawn) this.drawBoxes();
    this.drawState();
  }

  warn(troubles) {
    this.troubles = { ...this.troubles, ...troubles };
    say(this.$("trouble"), [...new Set(Object.values(this.troubles).flat())].join("\n"));
  }

  show(page) {
    const student = this.named && this.answer?.student;
    this.page = { ...page, bank: [], news: new Map() };
    for (const answer of page.answers) answer.confirmed = { ...answer }; // as the files have it
    const same = page.answers.findIndex((answer) => answer.student === student);
    this.at = same >= 0 ? same : Math.max(0, page.answers.findIndex(needsWork));
    this.drawQuestion();
    this.drawAnswer();
    this.focus();
  }

  /** Take in what the kernel saved, and what other markers have saved meanwhile. */
  update(changes, saved) {
    const waiting = new Set([...this.unconfirmed.values()].flat());
    const { edited } = this;
    const underHand = new Set(edited && !saved.includes(this.answer) ? this.together : []);
    const { answers, news } = this.page;
    for (const [id, change] of Object.entries(changes)) news.set(id, change);
    for (const answer of answers) {
      const change = news.get(answer.id);
      if (!change || waiting.has(answer) || underHand.has(answer)) continue;
      news.delete(answer.id);
      Object.assign(answer, change, { confirmed: { ...answer.confirmed, ...change } });
    }
    if (!edited) this.drawBoxes();
    this.drawState();
  }

  /** `judged` is the code of the answer that the mark is for. An older one keeps its flag. */
  save({ points, ticks, comment, judged }, answers) {
    const { answer, page } = this;
    const place = `Answer ${this.groups.findIndex((group) => group.includes(this.at)) + 1} to ${page.name}`;
    const flags = judged === answer.seen ? [] : answer.flags;
    const state = { points, ticks, comment, judged, flags, awaiting: answer.written && points === null, marker: "", place };
    const bases = answers.map(({ id, revision }) => ({ id, base: revision }));
    for (const one of answers) Object.assign(one, state);
    this.send({ do: "save", question: page.name, answers: bases, points, ticks, comment, seen: judged }, answers);
    this.drawBoxes();
    this.hint(null);
  }
}
