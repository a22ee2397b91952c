// Find a student by name.

const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Where the answers of those with this name are. For "Li": Li, Wei Li, Alice Lin, then Alice. */
function placesOf(name, answers) {
  const wanted = wordsOf(name);
  const tests = [
    (words) => words.join(" ") === wanted.join(" "),
    (words) => wanted.every((part) => words.includes(part)),
    (words) => wanted.every((part) => words.some((word) => word.startsWith(part))),
    (words) => wanted.every((part) => words.join("").includes(part)),
  ];
  return answers
    .map(({ student }, place) => ({ student, place, rank: tests.findIndex((fits) => fits(wordsOf(student))) }))
    .filter(({ rank }) => wanted.length && rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.student.localeCompare(b.student))
    .map(({ place }) => place);
}
