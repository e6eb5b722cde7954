// The views of an instruction, an enumerant and an extension.

/**
 * @param {EntryTopic} topic
 * @returns {Content}
 */
function entryView(topic) {
  const { entry, table, grammar } = topic;
  const aliases = entry.names
    .slice(1)
    .map((alias) => [element("code", alias.name), privateBadge(alias.private)]);
  const summary = [
    facts([
      [table.kind ? "Value" : "Opcode", numberFacts(topic)],
      ["Word count", entry.words?.[2] ?? null],
      ["Kind", table.kind ? link(known(kindsByPath, grammar.scope + table.kind)) : null],
      ["Set", grammar.set ? link(known(setTopics, grammar)) : null],
      ["Class", entry.class === null ? null : link(known(classTopics, entry.class))],
      ["Aliases", commas(aliases)],
      ...availability(topic),
      ["Reserved by", reservationOf(topic)],
      specificationFact(entry.links),
    ]),
    section(table.kind ? "Parameters" : "Operands", entry.operands, operandTable),
  ];
  return [
    element(
      "div.columns",
      element("div", summary),
      declarationView(entry.declaration, entry),
      inCode(entry.names[0].spellings),
    ),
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
  const hasWays = reference.declarations[entry.declaration].ways.length > 0;
  const capabilities = hasWays || entry.relations ? [] : entry.capabilities;
  return [
    ["SPIR-V", versionWords(entry)],
    ["Since", entry.since === null ? null : `version ${entry.since} of the set`],
    ["Needs capability", commas(capabilities.map((path) => linkIfKnown(entriesByPath, path)))],
  ];
}

/** @param {Entry} entry */
function versionWords(entry) {
  if (!isReleased(entry)) return entry.version && "None: not part of any core version";
  /** @param {VersionTopic} topic */
  const to = (topic) => link(topic, topic.version.name);
  const first = to(known(versionsByName, entry.version));
  if (!hasEnded(entry)) return [first, " and later"];
  const remover = versionTopics.find(({ version }) => version.removed.includes(entry.path));
  return [first, ` until ${entry.last_version}`, remover ? ["; removed in ", to(remover)] : null];
}

/**
 * An id's kind also leads to the kind of its values.
 * @param {Operand} operand
 */
function operandKind({ kind, quantifier }) {
  const values = kindsByPath.get(kind)?.table.value_kind;
  return [
    element("code", linkIfKnown(kindsByPath, kind), quantifier),
    values
      ? element("span.faint", " \u2192 ", element("code", linkIfKnown(kindsByPath, values)))
      : null,
  ];
}

/** @param {Operand[]} operands */
function operandTable(operands) {
  const quantities = { "": null, "?": "optional", "*": "any number" };
  const cells = operands.map((operand, index) => {
    const notes = [
      quantities[operand.quantifier],
      operand.since === null ? null : `since version ${operand.since}`,
    ];
    return [
      String(index + 1),
      operandKind(operand),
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
 * The capabilities that `step` leads to from `start`: directly, and only by way of others.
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
 * @param {Extension} extension
 * @returns {Content}
 */
function extensionView(extension) {
  const through = new Map(extension.entries.map((added) => [added.path, added.through]));
  /** @param {EntryTopic} topic */
  const note = ({ entry }) => {
    const capabilities = known(through, entry.path).map(lastName);
    const inCore = isReleased(entry) ? `in SPIR-V ${entry.version}` : "";
    return [capabilities.length > 0 ? "through " + capabilities.join(" or ") : "", inCore]
      .filter(Boolean)
      .join("; ");
  };
  const kinds = extension.kinds.map((path) => known(kindsByPath, path));
  return [
    facts([specificationFact(extension.links)]),
    declarationView(extension.declaration),
    through.size === 0 ? element("p.faint", "It adds no instruction and no enumerant.") : null,
    section("Adds", entriesAt([...through.keys()]), (added) => groupedRows(added, note)),
    section("New operand kinds", kinds, () => rows(kinds, kindRow)),
  ];
}
