// The data that src/generate/view/reference/ writes into the page, and the types that the scripts share.

interface Reference {
  /** Core, then the sets. */
  grammars: Grammar[];
  extensions: Extension[];
  versions: Version[];
  spaces: Space[];
  generators: GeneratorId[];
  suffixes: [suffix: string, vendor: string][];
  magic_number: number | null;
  /** The name of the instruction that imports a set. */
  importer: string | null;
  /** Every other `declaration` and `links` holds indexes of these two. */
  declarations: Declaration[];
  links: { title: string; url: string }[];
}

/** As `spvreg show --format json` has it. */
interface Declaration {
  state: "stated" | "unstated" | "reserved";
  ways: Way[];
  remark: string | null;
}

interface Way {
  version: string;
  /** The versions and conditions of the way, in words. */
  versions: string;
  capability: string | null;
  extensions: string[];
  lines: string[];
}

interface Version {
  name: string;
  word: number;
  /** Both hold paths. */
  added: string[];
  removed: string[];
}

interface Grammar {
  name: string;
  /** What goes before a name in a path: `set/`, or nothing in core. */
  scope: string;
  private: boolean;
  set: SetFacts | null;
  links: number[];
  /** The instructions, then the kinds. */
  tables: Table[];
}

interface SetFacts {
  import: string;
  /** What precedes the version, if the import string has one. */
  import_stem: string | null;
  /** A rolling set's first version. */
  first_version: number | null;
  header: string;
  declaration: number;
}

interface Table {
  /** Empty for the instructions. */
  kind: string;
  category: string;
  /** Paths of kinds. */
  bases: string[];
  private: boolean;
  /** How a literal lies in a module's words, unless it is one integer. */
  literal: string | null;
  /** `IdScope`, for `Scope`. */
  id_kind: string | null;
  /** `Scope`, for `IdScope`. */
  value_kind: string | null;
  /** Paths of the entries that take the kind. */
  users: string[];
  links: number[];
  /** Where its numbers are reserved. */
  space: string | null;
  spellings: Spelling[];
  entries: Entry[];
}

type Spelling = [language: string, name: string];

interface Entry {
  path: string;
  /** The primary name, then the aliases. */
  names: { name: string; private: boolean; spellings: Spelling[] }[];
  number: number;
  literal: string;
  /** What it takes up in its space: its number, or the index of its bit. */
  slot: number | null;
  class: string | null;
  /** The word count, which only core's instructions have. */
  words: [least: number, most: number | null, text: string] | null;
  operands: Operand[];
  /** Paths. Any one of them enables the entry; a capability implies them all. */
  capabilities: string[];
  extensions: string[];
  version: string | null;
  last_version: string | null;
  provisional: boolean;
  since: number | null;
  /** Only a capability has these. Both lists hold paths. */
  relations: { enables: string[]; implied_by: string[] } | null;
  declaration: number;
  links: number[];
}

interface Operand {
  /** A path. */
  kind: string;
  quantifier: "" | "?" | "*";
  name: string | null;
  since: number | null;
}

interface Extension {
  name: string;
  private: boolean;
  /** `through` is empty if the entry names the extension itself. */
  entries: { path: string; through: string[] }[];
  kinds: string[];
  declaration: number;
  links: number[];
}

interface Space {
  name: string;
  bits: boolean;
  blocks: Block[];
}

interface Block {
  start: number;
  end: number;
  /** None for a free block and for padding. */
  owner: string | null;
  free: boolean;
  private: boolean;
}

interface GeneratorId {
  id: number;
  owner: string;
  tool: string | null;
  private: boolean;
}

/** Something that has a view, and that a search can find. */
interface Topic {
  address: string;
  /** Shown faintly before the name. */
  prefix: string;
  name: string;
  /** What it is, as in "operand kind". */
  noun: string;
  private: boolean;
  /** Other names that it answers to. */
  synonyms: string[];
  /** Words that narrow a search to it. */
  context: string;
  view: () => Content;
  entry?: Entry;
}

interface EntryTopic extends Topic {
  entry: Entry;
  table: Table;
  grammar: Grammar;
}

interface KindTopic extends Topic {
  table: Table;
  grammar: Grammar;
}

interface SetTopic extends Topic {
  grammar: Grammar;
}

interface ExtensionTopic extends Topic {
  extension: Extension;
}

interface VersionTopic extends Topic {
  version: Version;
}

/** What a query stands for, beyond the names that it matches. */
interface Decoded {
  readings: Reading[];
  found: Topic[];
  /** The tokens of a line that mean nothing where they stand. */
  unknown?: string[];
}

interface Reading {
  /** As `spvreg show` has it. */
  text: string;
  detail?: Content;
}

interface Dump {
  /** There is at least one. */
  words: number[];
  /** The line starts with an offset, so a tool cut it, perhaps in the middle of an instruction. */
  hasOffset: boolean;
}

/** One operand of `|`, as a value of one kind. */
interface Term {
  value: number;
  isNumber: boolean;
  namesKind: boolean;
}

/** The entries in some tokens of a line, and the tokens that are none. */
interface Parse {
  found: Topic[];
  unknown: string[];
}

type Content = Node | string | null | Content[];

/** An inclusive range of numbers. */
type Run = [start: number, end: number];

interface View {
  title: string;
  heading: Content;
  content: Content;
  /** The number of a search's results. */
  count?: number;
}

/** Where the reader was in a view. */
interface Place {
  scroll: number;
  /** The height of each part of the view's lists, since a part is not laid out until it comes into sight. */
  heights: number[];
  /** The link that had the focus. */
  link: { href: string; top: number } | null;
}

/** What an entry of the browser's history holds. */
interface Visit {
  place?: Place;
  /** For a search: the view in which it was typed. */
  origin?: Origin;
}

interface Origin {
  url: string;
  place: Place;
}

/** A deleted search whose `history.back()` has not arrived yet. */
interface PendingBack {
  origin: Origin;
  url: string;
  resume: () => void;
}
