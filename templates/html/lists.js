// The front view, the views of a set and a version, and the lists.

/** @returns {Content} */
function frontView() {
  const sets = [...setTopics.values()];
  return [
    element("section", element("h2", "Search"), searchHelp()),
    section("Versions", versionTopics, () => rows(versionTopics, versionRow)),
    section("Instruction sets", sets, () => rows(sets, setRow)),
  ];
}

/** @param {SetTopic} topic */
function setRow(topic) {
  const {
    set,
    tables: [instructions],
  } = topic.grammar;
  return row(
    topic,
    topic.name,
    "",
    counted(instructions.entries.length, "instruction"),
    set?.import ?? "",
  );
}

/** @param {KindTopic} topic */
function kindRow(topic) {
  const { category, entries } = topic.table;
  const note =
    entries.length > 0 ? `${category}, ${counted(entries.length, "enumerant")}` : category;
  return row(
    topic,
    topic.name,
    "",
    note,
    entries
      .slice(0, 12)
      .map((entry) => entry.names[0].name)
      .join(", "),
  );
}

/** @param {ExtensionTopic} topic */
function extensionRow(topic) {
  const added = entriesAt(topic.extension.entries.map(({ path }) => path));
  const counts = [...groupBy(added, ({ noun }) => [noun])].map(([noun, group]) =>
    counted(group.length, noun),
  );
  const capabilities = added.filter(({ entry }) => entry.relations).map(({ name }) => name);
  return row(topic, topic.name, "", counts.join(", ") || "adds no token", capabilities.join(", "));
}

/** @param {VersionTopic} topic */
function versionRow(topic) {
  const { added, removed } = topic.version;
  const capabilities = entriesAt(added).filter(({ entry }) => entry.relations);
  const note = `${added.length} added` + (removed.length > 0 ? `, ${removed.length} removed` : "");
  return row(topic, topic.name, "", note, capabilities.map(({ name }) => name).join(", "));
}

/**
 * @param {Version} version
 * @returns {Content}
 */
function versionView(version) {
  const earlierVersions = reference.versions
    .filter(({ word }) => word < version.word)
    .map(({ name }) => name);
  /** @param {EntryTopic} topic */
  const earlierBy = ({ entry }) => {
    const { ways } = reference.declarations[entry.declaration];
    const earlier = ways.filter((way) => earlierVersions.includes(way.version));
    const extensions = new Set(earlier.flatMap((way) => way.extensions));
    return extensions.size > 0 ? "earlier with " + [...extensions].join(" or ") : "";
  };
  return [
    facts([
      ["Header word", element("code", hexWord(version.word))],
      ["Removed", version.removed.length === 0 ? "nothing" : null],
      specificationFact(reference.grammars[0].links),
    ]),
    section("Removed", entriesAt(version.removed), groupedRows),
    section("Added", entriesAt(version.added), (added) => groupedRows(added, earlierBy)),
  ];
}

const kindsByGrammar = groupBy(kindTopics, ({ grammar }) => [grammar]);

/**
 * @param {Grammar} grammar
 * @returns {Content}
 */
function setView(grammar) {
  const { set } = grammar;
  const instructions = entriesAt(grammar.tables[0].entries.map((entry) => entry.path));
  const classes = [...new Set(instructions.flatMap(({ entry }) => entry.class ?? []))].sort();
  const first = set?.first_version ?? null;
  return [
    facts([
      ["Imported as", set ? element("code", set.import) : null],
      [
        "Versions",
        first === null ? null : `${first} and later; each has all that the earlier ones have`,
      ],
      ["Header", set ? element("code", set.header) : null],
      specificationFact(grammar.links),
    ]),
    set ? declarationView(set.declaration) : null,
    section("Classes", classes, () =>
      element("p", links(classes.map((name) => known(classTopics, name)))),
    ),
    section("Instructions", instructions, () => rows(instructions, (topic) => entryRow(topic))),
    section("Operand kinds", kindsByGrammar.get(grammar) ?? [], (kinds) => rows(kinds, kindRow)),
  ];
}

/** @returns {Content} */
function kindsView() {
  return [...kindsByGrammar].map(([grammar, kinds]) =>
    section(link(known(setTopics, grammar)), kinds, () => rows(kinds, kindRow)),
  );
}

/** @returns {Content} */
function privateView() {
  /** @param {Topic | Block | GeneratorId} item */
  const isPrivate = (item) => item.private;
  /** @param {EntryTopic} topic */
  const privateAliases = ({ entry }) =>
    entry.names.filter((name) => name.private).map(({ name }) => name);
  const aliased = entryTopics.filter((topic) => !topic.private && privateAliases(topic).length > 0);
  const sections = [
    section("Sets", [...setTopics.values()].filter(isPrivate), (sets) => rows(sets, setRow)),
    section("Extensions", extensionTopics.filter(isPrivate), (extensions) =>
      rows(extensions, extensionRow),
    ),
    section("Operand kinds", kindTopics.filter(isPrivate), (kinds) => rows(kinds, topicRow)),
    section("Entries", entryTopics.filter(isPrivate), groupedRows),
    section("Private aliases of published entries", aliased, () =>
      groupedRows(aliased, (topic) => privateAliases(topic).join(", ")),
    ),
    ...blockSections(isPrivate),
    generatorSection(isPrivate),
  ];
  const words = sections.some(Boolean)
    ? "These come from an overlay, and are not published."
    : "This page has no private entries.";
  return [element("p.faint", words), sections];
}
