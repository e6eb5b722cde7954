// The entries in lines of a disassembly. src/query/show/assembly.rs does the same.

/**
 * @param {string} prefix of the list's paths
 * @param {string} name
 */
function entryCalled(prefix, name) {
  const topic = addresses.get(prefix + name);
  return topic?.entry && topic.prefix === prefix ? /** @type {EntryTopic} */ (topic) : undefined;
}

/**
 * Splits all of the text into strings with their quotes, comments, words and single characters.
 * @param {string} text
 * @returns {string[]}
 */
function tokensOf(text) {
  return text.match(/"(?:[^"\\]|\\[^]?)*"?|(?:;|\/\/)[^\n]*|[^\s,;/|"]+|[^]/g) ?? [];
}

/**
 * The text without its `;` and `//` comments. If it is all comments, as `; CHECK: OpKill` is, their
 * content is taken for the text.
 * @param {string} text
 */
function withoutComments(text) {
  /** @param {string} lines */
  const code = (lines) =>
    tokensOf(lines)
      .filter((token) => !/^(;|\/\/)/.test(token))
      .join("")
      .trim();
  return code(text) || code(text.replace(/^[ \t]*[;/]+/gm, ""));
}

/**
 * What stands before the first instruction, such as `%5 =`, is ignored.
 * @param {string} text without comments
 * @returns {Decoded}
 */
function decodeAssembly(text) {
  /** @type {[head: EntryTopic, operands: string[]][]} */
  const statements = [];
  for (const token of tokensOf(text).filter((token) => !/^[\s,]/.test(token))) {
    const instruction = entryCalled("", token);
    if (instruction) {
      statements.push([instruction, []]);
    } else {
      statements.at(-1)?.[1].push(token);
    }
  }
  const parses = statements.map(([head, operands]) => parseStatement(head, operands, false));
  const found = parses.flatMap((parse) => parse.found);
  const unknown = parses.flatMap((parse) => parse.unknown);
  if (unknown.length === 0) return { readings: [], found };
  return { ...reading(`Not known in this place: ${unknown.join(", ")}.`, found), unknown };
}

/**
 * Ids and numbers are ignored, so a line may leave them out. Each name is looked up in the first
 * remaining operand whose kind has it.
 * @param {EntryTopic} head
 * @param {string[]} tokens
 * @param {boolean} isInner
 * @returns {Parse}
 */
function parseStatement(head, tokens, isInner) {
  /** @type {Parse} */
  const parse = { found: [head], unknown: [] };
  const pending = [...head.entry.operands];
  for (const [index, token] of tokens.entries()) {
    const at = pending.findIndex(({ kind }) => entryCalled(kind + ".", token));
    const enumerant = at < 0 ? undefined : entryCalled(pending[at].kind + ".", token);
    if (enumerant) {
      parse.found.push(enumerant);
      const repeats = pending[at].quantifier === "*" || tokens[index + 1] === "|";
      pending.splice(0, repeats ? at : at + 1, ...enumerant.entry.operands);
    } else if (token.startsWith('"')) {
      const named = namedByString(head, token.replace(/^"+|"+$/g, ""));
      if (named?.length === 0) parse.unknown.push(token);
      parse.found.push(...(named ?? []));
    } else if (/^[a-z]/i.test(token)) {
      const inner = isInner ? null : parseInner(head, token, tokens.slice(index + 1));
      parse.found.push(...(inner?.found ?? []));
      parse.unknown.push(...(inner?.unknown ?? [token]));
      if (inner) break;
    }
  }
  return parse;
}

/**
 * @param {EntryTopic} head
 * @param {string} text
 * @returns {Topic[] | null} none if the string is free text
 */
function namedByString(head, text) {
  if (head.entry.names.some(({ name }) => name === reference.importer)) return setsImportedAs(text);
  if (!/^SPV_[A-Z\d]+_\w+$/.test(text)) return null;
  return extensionTopics.filter(({ name }) => name === text);
}

/**
 * A set's import string matches with any version number, unless another set has that exact string.
 * @param {string} text
 */
function setsImportedAs(text) {
  const sets = [...setTopics.values()];
  const exact = sets.filter(({ grammar: { set } }) => set?.import === text && !set.import_stem);
  const stem = text.replace(/\d+$/, "");
  return exact.length > 0 ? exact : sets.filter(({ grammar }) => grammar.set?.import_stem === stem);
}

/**
 * An instruction that is an operand of `head`, as in `OpExtInst`. The line does not say which set an
 * id stands for, so this takes every set that leaves the fewest tokens unknown.
 * @param {EntryTopic} head
 * @param {string} name
 * @param {string[]} tokens
 * @returns {Parse | null}
 */
function parseInner(head, name, tokens) {
  const literals = head.entry.operands.map(({ kind }) => kindsByPath.get(kind)?.table.literal);
  const sets = literals.includes("set-instruction") ? reference.grammars.slice(1) : [];
  const heads = literals.includes("core-instruction")
    ? [entryCalled("", "Op" + name)]
    : sets.map(({ scope }) => entryCalled(scope, name));
  const parses = heads.flatMap((inner) => (inner ? parseStatement(inner, tokens, true) : []));
  const fewest = Math.min(...parses.map(({ unknown }) => unknown.length));
  const best = parses.filter(({ unknown }) => unknown.length === fewest);
  if (best.length === 0) return null;
  return { found: best.flatMap(({ found }) => found), unknown: best[0].unknown };
}
