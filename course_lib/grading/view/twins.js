// Identical answers are shown and marked as one, for as long as their marks are the same too.

const sameMark = (a, b) => a.points === b.points && a.comment === b.comment && String(a.ticks) === String(b.ticks);
const areTwins = (a, b) => a.twin === b.twin && a.seen === b.seen && a.judged === b.judged && sameMark(a, b) && String(a.flags) === String(b.flags);

/** Each list is the places of answers that are marked as one. Identical answers are neighbours. */
function inGroups(answers) {
  const groups = [];
  let alike = [];
  answers.forEach((answer, place) => {
    if (answer.twin !== answers[place - 1]?.twin) alike = [];
    const group = alike.find(([first]) => areTwins(answers[first], answer));
    if (group) return group.push(place);
    alike.push([place]);
    groups.push(alike.at(-1));
  });
  return groups;
}

/** What others got who wrote the same, and are not being marked `together` with this one. */
function aboutTwins(answer, answers, together) {
  const others = answers.filter((one) => one.twin === answer.twin && !together.includes(one) && one.points !== null);
  const marks = [...new Set(others.map(({ points }) => points))].join(" or ");
  return marks && `The same answer from ${others.length === 1 ? "another student" : `${others.length} others`} got ${marks}.`;
}
