// Finds topics by name, by words, by a generated spelling and by number.

/**
 * A name without case and punctuation, so that `Op::Image_Read` and "op image read" are equal.
 * Spaces stay, to part one name from the next.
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

/** How well a word fits. A topic is as good as the sum for its words, and lower is better. */
const Fit = { WHOLE: 0, START: 2, PART: 3, CONTEXT: 4, SPELLING: 6, NONE: Infinity };

/**
 * @param {string} word folded
 * @param {boolean} isAlone
 * @returns {(row: (typeof searchIndex)[number]) => number} how well the word fits a row
 */
function judge(word, isAlone) {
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

/** @param {string} query */
function wordsIn(query) {
  return query.split(/\s+/).map(withoutVersion).map(folded).filter(Boolean);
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
  const judges = words.map((word) => judge(word, words.length === 1));
  const matches = [];
  for (const row of searchIndex) {
    const isExact = row.names.includes(whole) || row.spellings.includes(whole);
    const rank = isExact ? -1 : judges.reduce((sum, fit) => sum + fit(row), 0);
    if (rank < Fit.NONE) matches.push({ topic: row.topic, rank });
  }
  return matches.sort((a, b) => a.rank - b.rank).map((match) => match.topic);
}

/**
 * @param {string} query
 * @param {Topic[]} found
 * @returns {Content}
 */
function resultsView(query, found) {
  const owners = ownersView(wordsIn(query));
  if (found.length === 0 && owners === null) {
    return [element("p", `Nothing matches \u201c${query}\u201d.`), searchHelp()];
  }
  const vendor = query.toLowerCase();
  const blocks = vendorTopics.has(vendor)
    ? [blockSections(isHeldBy(vendor)), element("h2", "Matches")]
    : null;
  const results = element("section", rows(found, topicRow));
  results.id = "results";
  return [owners, blocks, results];
}

function searchHelp() {
  /** @param {string[]} queries */
  const examples = (...queries) => commas(queries.map((query) => element("code", query)));
  /** @param {string} name */
  const key = (name) => element("kbd", name);
  return facts([
    [
      "Names",
      ["whole or in part, or as words: ", examples("OpImageRead", "image read", "capability ray")],
    ],
    [
      "Spellings",
      ["as in C, C++ and Rust: ", examples("SpvOpImageRead", "spv::Capability::Shader")],
    ],
    ["Numbers", ["with who reserved them: ", examples("5345", "0x14e1", "glsl 13")]],
    ["Others", "an extension, a vendor, or a set's name or import string"],
    [
      "Keys",
      commas([
        [key("/"), " to search"],
        [key("\u2191"), " ", key("\u2193"), " to choose"],
        [key("Enter"), " to open"],
        [key("Esc"), " to go back to where you were"],
      ]),
    ],
  ]);
}
