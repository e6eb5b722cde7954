// Finds topics by name, by words, by a generated spelling and by number.

/**
 * A name without case and punctuation, so that `Op::Image_Read` and "op image read" are equal.
 * Spaces stay, to separate one name from the next.
 * @param {string} text
 */
function folded(text) {
  return text.toLowerCase().replace(/[^ a-z0-9\u0080-\uffff]+/g, "");
}

/**
 * Each name stands between spaces, so one `includes` tests for a whole name, its start or a part.
 * @param {string[]} names
 */
function searchable(names) {
  return ` ${folded(names.join(" "))} `;
}

/**
 * `spv::Op::OpNop` is also written without its namespace, and a name in Rust without its module.
 * @param {Entry} entry
 */
function spellingsOf(entry) {
  const spellings = entry.names.flatMap((name) => name.spellings);
  return spellings.flatMap(([, name]) => [name, name.replace(/^(sets::)?\w+::/, "")]);
}

const searchIndex = topics.map((topic) => ({
  topic,
  names: searchable([topic.name.replaceAll(" ", ""), ...topic.synonyms]),
  spellings: searchable([
    topic.prefix + topic.name,
    ...(topic.entry ? spellingsOf(topic.entry) : []),
  ]),
  context: searchable([topic.context, topic.private ? "private" : ""]),
  number: topic.entry?.number ?? NaN,
  // A vendor ranks first if its whole name is typed, and after the entries if only a part is.
  bias: topic.noun === "vendor" ? 1.5 : 0,
}));

/**
 * `NaN` unless the word is all decimal, or hex with its `0x`.
 * @param {string} word
 */
function numberIn(word) {
  return /^(\d+|0x[\da-f]+)$/i.test(word) ? Number(word) : NaN;
}

/**
 * An import string with any version stands for its set, unless a set has that very string.
 * @param {string} word
 */
function withoutVersion(word) {
  const stem = folded(word.replace(/\d+$/, ""));
  const sets = reference.grammars.flatMap((grammar) => grammar.set ?? []);
  if (sets.some((set) => folded(set.import) === folded(word))) return word;
  return sets.some((set) => set.import_stem !== null && folded(set.import_stem) === stem)
    ? stem
    : word;
}

/** How well a word fits a topic. The topic's rank is the sum over the words; lower is better. */
const Fit = { WHOLE: 0, START: 2, PART: 3, CONTEXT: 4, SPELLING: 6, NONE: Infinity };

/**
 * @param {string} word folded
 * @param {boolean} isAlone
 * @returns {(row: (typeof searchIndex)[number]) => number} how well the word fits a row
 */
function ranker(word, isAlone) {
  const number = numberIn(word);
  if (!Number.isNaN(number)) {
    return (row) => {
      if (row.number === number) return Fit.WHOLE;
      // Beside other words, digits may be part of a name, as in "int 64" or "glsl 450".
      return !isAlone && row.names.includes(word) ? Fit.SPELLING : Fit.NONE;
    };
  }
  const [whole, start] = [` ${word} `, ` ${word}`];
  return (row) => {
    if (row.names.includes(word)) {
      if (row.names.includes(whole)) return Fit.WHOLE;
      return row.names.includes(start) ? Fit.START : Fit.PART;
    }
    if (row.context.includes(word)) return Fit.CONTEXT;
    return row.spellings.includes(word) ? Fit.SPELLING : Fit.NONE;
  };
}

/**
 * Folding would make a number of `1.6` or `-1`. Those stay as they are, and so fit no name.
 * @param {string} word
 */
function foldedWord(word) {
  const bare = word.replace(/^[([+]+|[)\],;:.]+$/g, "");
  return Number.isNaN(numberIn(folded(word))) ? folded(word) : bare.toLowerCase();
}

/** @param {string} query */
function wordsIn(query) {
  return query.split(/\s+/).map(withoutVersion).map(foldedWord).filter(Boolean);
}

/**
 * The topics that fit every word, best first.
 * @param {string} query
 * @returns {Topic[]}
 */
function search(query) {
  const words = wordsIn(query);
  if (words.length === 0) return [];
  const whole = ` ${words.join("")} `;
  const rankers = words.map((word) => ranker(word, words.length === 1));
  const matches = [];
  for (const row of searchIndex) {
    const isExact = row.names.includes(whole) || row.spellings.includes(whole);
    const rank = isExact ? -1 - row.bias : rankers.reduce((sum, fit) => sum + fit(row), row.bias);
    if (rank < Fit.NONE) matches.push({ topic: row.topic, rank });
  }
  return matches.sort((a, b) => a.rank - b.rank).map((match) => match.topic);
}
