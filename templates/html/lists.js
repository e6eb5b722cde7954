// The front view, a set's view, and the lists.

/** @returns {Content} */
function frontView() {
  const sets = [...setTopics.values()];
  return [
    element("section", element("h2", "Search"), searchHelp()),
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
  return row(topic, topic.name, "", counts.join(", "), capabilities.join(", "));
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
      ["Classes", links(classes.map((name) => known(classTopics, name)))],
    ]),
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
