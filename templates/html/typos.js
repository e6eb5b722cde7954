// Suggests topics for a misspelt query. `near_misses` in src/base/text.rs measures in the same way.

const MOST_SUGGESTIONS = 8;
/** Each word is compared with every name, which for pasted prose would keep the reader waiting. */
const MOST_WORDS_CHECKED = 4;

const topicsByLowercaseName = groupBy(topics, (topic) =>
  [topic.name, ...topic.synonyms].map((name) => name.toLowerCase()),
);

/**
 * How many letters must be added, dropped, changed or swapped to turn one text into the other.
 * @param {string} a
 * @param {string} b
 * @param {number} most past this distance, the result is `Infinity`
 */
function editDistance(a, b, most) {
  if (Math.abs(a.length - b.length) > most) return Infinity;
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  let beforePrevious = previous;
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      current[j] = Math.min(
        previous[j] + 1,
        current[j - 1] + 1,
        previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
        isSwap ? beforePrevious[j - 2] + 1 : Infinity,
      );
    }
    if (Math.min(...current) > most) return Infinity;
    [beforePrevious, previous] = [previous, current];
  }
  return previous[b.length] <= most ? previous[b.length] : Infinity;
}

/**
 * The topics whose name the word could be a misspelling of, nearest first.
 * @param {string} word in lowercase
 */
function nearMisses(word) {
  const near = [...topicsByLowercaseName].flatMap(([name, named]) => {
    const most = Math.max(1, Math.floor(Math.max(word.length, name.length) / 3));
    const distance = editDistance(word, name, most);
    return distance < Infinity ? [{ distance, named }] : [];
  });
  return near.sort((a, b) => a.distance - b.distance).flatMap(({ named }) => named);
}

/**
 * Corrections for the first word of the text that is no name, and that has any.
 * @param {string} text
 * @param {string[]} firstTries
 */
function suggestionsFor(text, firstTries = []) {
  const words = [...firstTries, ...text.split(/[^\w%]+/)].map((word) => word.toLowerCase());
  const unknown = words.filter((word) => /^[a-z]/.test(word) && !topicsByLowercaseName.has(word));
  for (const word of [...new Set(unknown)].slice(0, MOST_WORDS_CHECKED)) {
    const near = nearMisses(word);
    if (near.length > 0) return [...new Set(near)].slice(0, MOST_SUGGESTIONS);
  }
  return [];
}
