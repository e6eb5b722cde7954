// The view of a search: what the query decodes to, and then the topics that it matches.

/**
 * As in `1.6`, `SPIR-V 1.6`, `spv1.6` and a disassembly's `; Version: 1.6`.
 * @param {string} query
 */
function versionCalled(query) {
  const number = /^[ :]*(?:v|spv|spir-?v|version)?[ :]*(\d+\.\d+)$/i.exec(query)?.[1];
  return versionsByName.get(number ?? "");
}

/**
 * Tries each form of query in turn until one gives something, as src/query/show/mod.rs does.
 * @param {string} query
 * @returns {Decoded}
 */
function decode(query) {
  const numbers = numbersIn(query);
  const found = entryTopics.filter(({ entry }) => numbers.includes(entry.number));
  const words = merged({ readings: [], found }, decodeWords(query, found.length > 0));
  if (!isEmptyAnswer(words)) return words;
  const version = versionCalled(query);
  if (version) return { readings: [], found: [version] };
  const assembly = decodeAssembly(query);
  return isEmptyAnswer(assembly) ? decodeValues(query) : assembly;
}

/**
 * @param {string} query
 * @returns {Decoded}
 */
function findAll(query) {
  const matches = search(query);
  const decoded = decode(query);
  // `OpImage Read` is a search by words, and no line with a wrong operand.
  if (decoded.unknown && matches.length > 0) return { readings: [], found: matches };
  return { ...decoded, found: [...new Set([...decoded.found, ...matches])] };
}

/**
 * @param {string} typed
 * @returns {Pick<View, "content" | "count">}
 */
function resultsView(typed) {
  const query = withoutComments(typed);
  const { readings, found, unknown } = findAll(query);
  const owners = ownersView(wordsIn(query), readings.length > 0);
  const count = found.length || readings.length;
  if (count === 0 && owners === null) {
    const nothing = element("p", `Nothing matches \u201c${typed}\u201d.`);
    const suggestions = suggestionsView(suggestionsFor(query, [query]));
    return { content: [nothing, suggestions, searchHelp()], count };
  }
  const suggestions = suggestionsView(suggestionsFor(unknown?.join(" ") ?? ""));
  const vendor = query.toLowerCase();
  const blocks = vendorTopics.has(vendor)
    ? [blockSections(isReservedBy(vendor)), element("h2", "Matches")]
    : null;
  const results = element("section", rows(found, topicRow));
  results.id = "results";
  const version = versionCalled(query)?.view() ?? null;
  return {
    content: [readingsView(readings), owners, blocks, results, suggestions, version],
    count,
  };
}

/** @param {Topic[]} suggestions */
function suggestionsView(suggestions) {
  if (suggestions.length === 0) return null;
  return element("section.suggestions", element("h2", "Did you mean"), rows(suggestions, topicRow));
}

/** @param {Reading[]} readings */
function readingsView(readings) {
  if (readings.length === 0) return null;
  const parts = readings.map(({ text, detail }) => [element("p.reading", text), detail ?? null]);
  return element("section.panel", parts);
}

function searchHelp() {
  /** @param {string[]} queries */
  const examples = (...queries) =>
    commas(queries.map((query) => element("code", anchor(searchAddress(query), query))));
  /** @param {string} name */
  const key = (name) => element("kbd", name);
  return facts([
    ["Names", examples("OpImageRead", "image read", "capability ray")],
    ["In C, C++, Rust", examples("SpvOpImageRead", "spv::Capability::Shader")],
    ["Numbers", examples("5345", "0x14e1", "glsl 13")],
    ["Dumped words", examples("0x0004003b", "3b00 0400", "00000000: 0302 2307 0006 0100")],
    ["Masks", examples("ImageOperands 0xa", "Lod|ConstOffset")],
    ["Assembly", examples("OpDecorate %4 BuiltIn Layer")],
    ["Others", "a version, an extension, a vendor, or a set's name or import string"],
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
