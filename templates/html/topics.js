// Everything that has a view, and the addresses that lead to it.

/** @type {Reference} */
const reference = JSON.parse(
  /** @type {HTMLTemplateElement} */ (document.getElementById("reference")).content.textContent ??
    "",
);

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K[]} keysOf
 * @returns {Map<K, T[]>}
 */
function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

/** @param {Grammar} grammar */
function grammarSearchWords(grammar) {
  return `${grammar.name} ${grammar.set?.import ?? ""}`;
}

/**
 * @param {Grammar} grammar
 * @param {Table} table
 * @param {Entry} entry
 * @returns {EntryTopic}
 */
function entryTopic(grammar, table, entry) {
  const prefix = grammar.scope + (table.kind ? table.kind + "." : "");
  const noun = table.kind ? "enumerant" : "instruction";
  const topic = {
    address: entry.path,
    prefix,
    name: entry.names[0].name,
    noun: entry.relations ? "capability" : noun,
    private: entry.names[0].private,
    synonyms: entry.names.flatMap(({ name }) => [name, name.replace(/^Op(?=[A-Z])/, "")]),
    context: `${grammarSearchWords(grammar)} ${table.kind || "opcode"} ${noun}`,
    view: () => entryView(topic),
    entry,
    table,
    grammar,
  };
  return topic;
}

/**
 * @param {Grammar} grammar
 * @param {Table} table
 * @returns {KindTopic}
 */
function kindTopic(grammar, table) {
  const topic = {
    address: grammar.scope + table.kind,
    prefix: grammar.scope,
    name: table.kind,
    noun: "operand kind",
    private: table.private,
    synonyms: table.spellings.map(([, name]) => name),
    context: `${grammarSearchWords(grammar)} operand kind`,
    view: () => kindView(topic),
    table,
    grammar,
  };
  return topic;
}

/**
 * @param {Grammar} grammar
 * @returns {SetTopic}
 */
function setTopic(grammar) {
  const { set } = grammar;
  return {
    address: "set:" + grammar.name,
    prefix: "",
    name: grammar.name,
    noun: set ? "extended instruction set" : "instruction set",
    private: grammar.private,
    synonyms: set ? [set.import, set.import_stem ?? set.import, set.header] : [],
    context: "extended instruction set",
    view: () => setView(grammar),
    grammar,
  };
}

/**
 * A topic that is known by its name alone.
 * @param {string} address
 * @param {string} name
 * @param {string} noun
 * @param {() => Content} view
 * @returns {Topic}
 */
function plainTopic(address, name, noun, view) {
  return { address, prefix: "", name, noun, private: false, synonyms: [], context: noun, view };
}

/**
 * @param {Extension} extension
 * @returns {ExtensionTopic}
 */
function extensionTopic(extension) {
  const topic = plainTopic(extension.name, extension.name, "extension", () =>
    extensionView(extension),
  );
  return { ...topic, private: extension.private, extension };
}

/**
 * @param {string} key
 * @param {(Block | GeneratorId)[]} reservations
 * @returns {Topic}
 */
function vendorTopic(key, reservations) {
  const name = reservations[0].owner ?? "";
  const tools = reservations.map((reservation) =>
    "tool" in reservation ? (reservation.tool ?? "") : "",
  );
  return {
    ...plainTopic("vendor:" + name, name, "vendor", () => vendorView(key)),
    synonyms: reference.suffixes
      .filter(([, owner]) => owner.toLowerCase() === key)
      .map(([suffix]) => suffix),
    private: reservations.every((reservation) => reservation.private),
    context: `vendor reserved blocks ${tools.join(" ")}`,
  };
}

/**
 * spir-v.xml spells one vendor in several cases.
 * @param {Block | GeneratorId} reservation
 */
function vendorKey(reservation) {
  return reservation.owner?.toLowerCase() ?? "";
}

const setTopics = new Map(reference.grammars.map((grammar) => [grammar, setTopic(grammar)]));
const tables = reference.grammars.flatMap((grammar) =>
  grammar.tables.map((table) => ({ grammar, table })),
);
const entryTopics = tables.flatMap(({ grammar, table }) =>
  table.entries.map((entry) => entryTopic(grammar, table, entry)),
);
const kindTopics = tables
  .filter(({ table }) => table.kind)
  .map(({ grammar, table }) => kindTopic(grammar, table));
const extensionTopics = reference.extensions.map(extensionTopic);
/** @type {VersionTopic[]} */
const versionTopics = reference.versions.map((version) => ({
  ...plainTopic(`version:${version.name}`, `SPIR-V ${version.name}`, "version", () =>
    versionView(version),
  ),
  version,
}));

const reservations = [
  ...reference.spaces.flatMap((space) => space.blocks),
  ...reference.generators,
];
const reservationsByVendor = groupBy(reservations, (reservation) =>
  reservation.owner === null ? [] : [vendorKey(reservation)],
);
const vendorTopics = new Map(
  [...reservationsByVendor].map(([key, reserved]) => [key, vendorTopic(key, reserved)]),
);

const entriesByClass = groupBy(entryTopics, ({ entry }) =>
  entry.class === null ? [] : [entry.class],
);
const classTopics = new Map(
  [...entriesByClass].map(([name, members]) => [
    name,
    plainTopic("class:" + name, name, "instruction class", () => groupedRows(members)),
  ]),
);

const listTopics = [
  plainTopic("list:kinds", "Operand kinds", "list", kindsView),
  plainTopic("list:extensions", "Extensions", "list", () => rows(extensionTopics, extensionRow)),
  plainTopic("list:sets", "Instruction sets", "list", () => rows([...setTopics.values()], setRow)),
  plainTopic("list:versions", "Versions", "list", () => rows(versionTopics, versionRow)),
  plainTopic("list:reservations", "Reserved numbers", "list", reservationsView),
  plainTopic("list:private", "Private entries", "list", privateView),
];

const entriesByPath = new Map(entryTopics.map((topic) => [topic.address, topic]));
const kindsByPath = new Map(kindTopics.map((topic) => [topic.address, topic]));
const extensionsByName = new Map(extensionTopics.map((topic) => [topic.name, topic]));
const versionsByName = new Map(versionTopics.map((topic) => [topic.version.name, topic]));

/**
 * For a key that the map is sure to have.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 */
function known(map, key) {
  return /** @type {V} */ (map.get(key));
}

/** @param {string[]} paths */
function entriesAt(paths) {
  return paths.flatMap((path) => entriesByPath.get(path) ?? []);
}

/**
 * A registry may name a kind or a capability that it lacks, if it waives the finding.
 * @param {Map<string, Topic>} topicsByPath
 * @param {string} path
 * @returns {Content}
 */
function linkIfKnown(topicsByPath, path) {
  const topic = topicsByPath.get(path);
  return topic ? link(topic) : lastName(path);
}

/** In the order in which a search lists equal matches. */
const topics = [
  ...entryTopics,
  ...kindTopics,
  ...extensionTopics,
  ...setTopics.values(),
  ...versionTopics,
  ...vendorTopics.values(),
  ...classTopics.values(),
  ...listTopics,
];

/** @type {Map<string, Topic>} */
const addresses = new Map();
for (const topic of topics) {
  // A set may give one name to an instruction and a kind. The instruction has the plain address.
  const explicit = `${topic.noun.split(" ").at(-1)}:${topic.address}`;
  if (addresses.has(topic.address)) topic.address = explicit;
  addresses.set(topic.address, topic);
}
for (const topic of entryTopics) {
  for (const { name } of topic.entry.names) {
    if (!addresses.has(topic.prefix + name)) addresses.set(topic.prefix + name, topic);
  }
}
