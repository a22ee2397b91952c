// Starts the view on a marker's own page, where the browser's storage stands in for the kernel.
// What is stored is also the file that is sent back, which marks/returned.py reads.

const NOT_KEPT = "This browser is not keeping your marks. Download them before you close the page.";

class Alone {
  constructor({ heading, folder, pages }) {
    Object.assign(this, { heading, pages, marks: new Map(), downloaded: 0, isKept: true });
    this.place = `course-marking/${heading.version}/${folder}/${heading.marker}`;
    this.keep();
  }

  get all() { return [...this.marks.values()]; }
  get unsent() { return this.all.filter(({ time }) => Date.parse(time) > this.downloaded).length; }

  /** Take in what another tab has stored, and store it all. */
  keep() {
    try {
      const { marks = [], downloaded = 0 } = JSON.parse(localStorage.getItem(this.place)) ?? {};
      for (const mark of marks) {
        if (!(this.marks.get(mark.id)?.time >= mark.time)) this.marks.set(mark.id, mark);
      }
      this.downloaded = Math.max(this.downloaded, downloaded);
      localStorage.setItem(this.place, JSON.stringify({ ...this.heading, marks: this.all, downloaded: this.downloaded }));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    const { unsent } = this;
    document.getElementById("unsent").textContent = unsent ? `Not downloaded yet: ${unsent}.` : "";
  }

  /** The answer with the marker's own mark, unless the page was made after that one came back. */
  marked(page, answer) {
    const mark = this.marks.get(answer.id);
    if (!mark || Date.parse(answer.time) >= Date.parse(mark.time)) return { ...answer };
    const { ticks, comment, seen: judged } = mark;
    const points = earned(page.variants[answer.slot].criteria, ticks) ?? mark.points;
    const flags = judged.split("/")[0] === answer.seen.split("/")[0] ? [] : ["The answer has changed since it was marked."];
    return { ...answer, points, ticks, comment, judged, flags, marker: "", awaiting: points === null };
  }

  /** Later than every mark that is known here, even if this computer's clock is slow. */
  now() {
    const times = [...this.all, ...this.pages.flatMap(({ answers }) => answers)].map(({ time }) => Date.parse(time) || 0);
    return new Date(Math.max(Date.now(), Math.max(this.downloaded, ...times) + 1)).toISOString();
  }

  reply(request) {
    const { points, ticks, comment, seen } = request;
    if (request.answers) {
      const time = this.now();
      for (const { id, base } of request.answers) this.marks.set(id, { id, base, seen, points, ticks, comment, time });
    }
    this.keep();
    const pages = this.pages.map((page) => ({ ...page, answers: page.answers.map((one) => this.marked(page, one)) }));
    const questions = pages.map(({ name, written, answers }) => ({ name, written, todo: answers.filter(needsWork).length }));
    const wanted = request.question ?? (questions.find(({ todo }) => todo) ?? questions[0]).name;
    const page = pages.find(({ name }) => name === wanted);
    const news = request.do === "open" ? { page } : { answers: Object.fromEntries(page.answers.map((one) => [one.id, one])) };
    return { ...request, ...news, questions, trouble: this.isKept ? [] : [NOT_KEPT] };
  }

  download() {
    this.downloaded = Date.parse(this.now());
    this.keep();
    const file = new Blob([JSON.stringify({ ...this.heading, marks: this.all }, null, 1)], { type: "application/json" });
    const download = `${this.heading.assignment}-marks-${this.heading.marker}.json`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  }
}

const alone = new Alone(JSON.parse(document.getElementById("packet").textContent));
const model = {
  send(request) {
    const reply = alone.reply(request); // stored at once, since the page may be closing
    setTimeout(() => view.receive(reply));
  },
};
const view = new MarkingView(model, document.querySelector("main"));
view.$("names").hidden = view.$("find").hidden = true;
view.open(null);
document.getElementById("download").onclick = () => view.insist() && (alone.download(), view.focus());
addEventListener("beforeunload", (event) => !alone.isKept && alone.unsent && event.preventDefault());
