// The views of an instruction, an enumerant, an operand kind and an extension.

const usersByKind = groupBy(entryTopics, ({ entry }) =>
  entry.operands.map((operand) => operand.kind),
);
const extensionsByEntry = groupBy(extensionTopics, ({ extension }) =>
  extension.entries.map((added) => added.path),
);

/**
 * @param {EntryTopic} topic
 * @returns {Content}
 */
function entryView(topic) {
  const { entry, table, grammar } = topic;
  const aliases = entry.names
    .slice(1)
    .map((alias) => [element("code", alias.name), privateBadge(alias.private)]);
  return [
    facts([
      [table.kind ? "Value" : "Opcode", numberFacts(topic)],
      ["Kind", table.kind ? link(known(kindsByPath, grammar.scope + table.kind)) : null],
      ["Set", grammar.set ? link(known(setTopics, grammar)) : null],
      ["Class", entry.class === null ? null : link(known(classTopics, entry.class))],
      ["Aliases", commas(aliases)],
      ...availability(topic),
      ["Reserved by", reservationOf(topic)],
    ]),
    section(table.kind ? "Parameters" : "Operands", entry.operands, operandTable),
    inCode(entry.names[0].spellings),
    entry.relations ? capabilityRelations(topic) : null,
    neighbours(topic),
  ];
}

/** @param {EntryTopic} topic */
function numberFacts({ entry, table }) {
  const bit = entry.slot === null ? null : `bit ${entry.slot}`;
  const other = table.category === "BitEnum" ? bit : "0x" + entry.number.toString(16);
  return [
    element("code", entry.literal),
    other === null ? null : element("span.faint", ` (${other})`),
  ];
}

/**
 * @param {EntryTopic} topic
 * @returns {[string, Content][]}
 */
function availability({ entry }) {
  const named = entry.extensions.map((name) => linkIfKnown(extensionsByName, name));
  const indirect = (extensionsByEntry.get(entry.path) ?? []).filter(
    (topic) => !entry.extensions.includes(topic.name),
  );
  const isCore = entry.version !== null && entry.version !== "None";
  return [
    ["SPIR-V", versionWords(entry)],
    ["Since", entry.since === null ? null : `version ${entry.since} of the set`],
    [
      "Needs capability",
      entry.relations
        ? null
        : anyOf(entry.capabilities.map((path) => linkIfKnown(entriesByPath, path))),
    ],
    [isCore ? `Before ${entry.version}, needs` : "Needs extension", anyOf(named)],
    ["Capability from", links(indirect)],
  ];
}

/** @param {Entry} entry */
function versionWords({ version, last_version: last }) {
  if (version === null) return null;
  if (version === "None") return "None: not part of any core version";
  return last === null || last === "None" ? `${version} and later` : `${version} to ${last}`;
}

/** @param {Content[]} choices */
function anyOf(choices) {
  return choices.length > 1 ? ["any one of ", commas(choices)] : choices;
}

/** @param {Operand[]} operands */
function operandTable(operands) {
  const quantities = { "": null, "?": "optional", "*": "any number" };
  const cells = operands.map((operand, index) => {
    const notes = [
      quantities[operand.quantifier],
      operand.since === null ? null : `since version ${operand.since}`,
    ];
    const kind = element("code", linkIfKnown(kindsByPath, operand.kind), operand.quantifier);
    return [
      String(index + 1),
      kind,
      [operand.name, " ", element("span.faint", notes.filter(Boolean).join(", "))],
    ];
  });
  const made = dataTable(["#", "Kind", "Name"], cells);
  made.className = "operands";
  return made;
}

/** @param {Spelling[]} spellings */
function inCode(spellings) {
  if (spellings.length === 0) return null;
  const languages = [...groupBy(spellings, ([language]) => [language])];
  const list = facts(
    languages.map(([language, own]) => [
      language,
      commas(own.map(([, name]) => element("code", name))),
    ]),
  );
  return element("section.long-facts", element("h2", "In code"), list);
}

/** @param {EntryTopic} topic */
function neighbours({ entry, table }) {
  const index = table.entries.indexOf(entry);
  const [before, after] = [table.entries[index - 1], table.entries[index + 1]];
  /** @param {Entry} other */
  const to = (other) => link(known(entriesByPath, other.path));
  return element(
    "p.neighbours",
    element("span", before ? ["Previous: ", to(before)] : null),
    element("span", after ? ["Next: ", to(after)] : null),
  );
}

/**
 * The capabilities that one step leads to, and those that only further steps do.
 * @param {EntryTopic} start
 * @param {(entry: Entry) => string[]} step
 */
function reachable(start, step) {
  const direct = entriesAt(step(start.entry));
  const all = new Set(direct);
  // A set's loop also visits what is added during it.
  for (const topic of all) {
    for (const next of entriesAt(step(topic.entry))) all.add(next);
  }
  return { all: [...all], direct, indirect: [...all].slice(direct.length) };
}

/** @param {EntryTopic} topic */
function capabilityRelations(topic) {
  /**
   * @param {string} heading
   * @param {string} meaning
   * @param {(entry: Entry) => string[]} step
   */
  const relation = (heading, meaning, step) => {
    const { all, direct, indirect } = reachable(topic, step);
    return section(heading, all, () => [
      element("p.faint", meaning),
      element(
        "div.long-facts",
        facts([
          ["Directly", links(direct)],
          ["Through those", links(indirect)],
        ]),
      ),
    ]);
  };
  /** @param {EntryTopic} enabled */
  const alternatives = ({ entry }) => {
    const others = entry.capabilities.filter((path) => path !== topic.entry.path);
    return others.length > 0 ? "or with " + others.map(lastName).join(" or ") : "";
  };
  return [
    relation(
      "Implies",
      `Declaring ${topic.name} declares all of these too.`,
      (entry) => entry.capabilities,
    ),
    relation(
      "Implied by",
      `Declaring any one of these declares ${topic.name} too.`,
      (entry) => entry.relations?.implied_by ?? [],
    ),
    section("Enables", entriesAt(topic.entry.relations?.enables ?? []), (enabled) =>
      groupedRows(enabled, alternatives),
    ),
  ];
}

/**
 * @param {KindTopic} topic
 * @returns {Content}
 */
function kindView({ table, grammar }) {
  const members = entriesAt(table.entries.map((entry) => entry.path));
  return [
    facts([
      ["Category", table.category],
      ["Set", grammar.set ? link(known(setTopics, grammar)) : null],
      ["Made of", commas(table.bases.map((path) => linkIfKnown(kindsByPath, path)))],
    ]),
    section("Enumerants", members, () => rows(members, (member) => entryRow(member))),
    inCode(table.spellings),
    section("Operand of", usersByKind.get(grammar.scope + table.kind) ?? [], (users) =>
      rows(users, topicRow),
    ),
  ];
}

/**
 * @param {Extension} extension
 * @returns {Content}
 */
function extensionView(extension) {
  const through = new Map(extension.entries.map((added) => [added.path, added.through]));
  /** @param {EntryTopic} topic */
  const note = ({ entry }) => {
    const capabilities = known(through, entry.path).map(lastName);
    const inCore =
      entry.version === null || entry.version === "None" ? "" : `in SPIR-V ${entry.version}`;
    return [capabilities.length > 0 ? "through " + capabilities.join(" or ") : "", inCore]
      .filter(Boolean)
      .join("; ");
  };
  const kinds = extension.kinds.map((path) => known(kindsByPath, path));
  return [
    section("Adds", entriesAt([...through.keys()]), (added) => groupedRows(added, note)),
    section("New operand kinds", kinds, () => rows(kinds, kindRow)),
  ];
}
