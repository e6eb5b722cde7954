const SPECIFICATION: ExampleSite = File("SPV_EXT_other.asciidoc");
const EXTENSION: ExampleSite = File("SPV_EXT_example.asciidoc");

/// Whether only `check --specs` applies the rule.
pub fn is_about_specifications(rule: &Rule) -> bool {
    FAMILY.rules.contains(&rule)
}

rules! {
    "Specifications";

    SPEC_NUMBER = "spec-number", WARNING, SPECIFICATION,
    "An entry has another number in its specification. In these examples the grammar has `OpUpstream` as 7, with no operands and no capability, and the capabilities `Shader` and, from SPV_EXT_example, `ExampleEXT`.",
    bad "|===\n2+| *OpUpstream*\n| 1 | 8\n|===",
    good "|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_NAME = "spec-name", WARNING, SPECIFICATION,
    "An entry has another name in its specification, which is not among its aliases.",
    bad "|===\n2+| *OpUpstreamEXT*\n| 1 | 7\n|===",
    good "|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_OPERANDS = "spec-operands", WARNING, SPECIFICATION,
    "An entry has other operands in its specification. Compared are the result and its type, the count, the order, which are optional or variadic, id against literal, and any kind that the table names.",
    bad "|===\n3+| *OpUpstream*\n| 2 | 7 | Result <id>\n|===",
    good "|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_OPERAND_NAME = "spec-operand-name", NOTE, SPECIFICATION,
    "An operand has another name in its specification. Case and punctuation do not count. Many published entries differ, so this is one note for each extension; `review` fails on it for an entry that the change adds or edits. In these examples the grammar has `OpCopyEXT` with the operand `Source`.",
    bad "|===\n3+| *OpCopyEXT*\n| 2 | 20 | <id> Origin\n|===",
    good "|===\n3+| *OpCopyEXT*\n| 2 | 20 | <id> Source\n|===";

    SPEC_PROVISIONAL = "spec-provisional", NOTE, EXTENSION,
    "An entry is marked provisional though its specification's status says that it is finished, or is not marked though the status is provisional or experimental. This is one note for each extension; `review` fails on it for an entry that the change adds or edits.",
    bad "== Status\n\nProvisional\n\n== Tokens\n\nExampleEXT = 2",
    good "== Status\n\nComplete\n\n== Tokens\n\nExampleEXT = 2";

    SPEC_CAPABILITIES = "spec-capabilities", WARNING, SPECIFICATION,
    "Other capabilities enable an entry in its specification, or a capability implicitly declares others there. It is a note if the two lists have the same effect.",
    bad "|===\n| *OpUpstream* | Capability: *Shader*\n| 1 | 7\n|===",
    good "|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_EXTENSION = "spec-extension", WARNING, EXTENSION,
    "A capability does not name an extension that defines it. The same goes for an entry that only extensions enable. A row that is quoted from core or from another extension defines nothing.",
    bad "|===\n2+| Capability | Implicitly Declares\n| 9 | *WarpEXT* |\n| 2 | *ExampleEXT* |\n|===",
    good "|===\n2+| Capability | Implicitly Declares\n| 2 | *ExampleEXT* |\n|===";

    SPEC_MISSING = "spec-missing", WARNING, EXTENSION,
    "The grammar has an extension, but lacks an entry or a kind that its specification defines.",
    bad "ExampleEXT = 2\nOpFurtherEXT = 8",
    good "ExampleEXT = 2";

    SPEC_UNLISTED = "spec-unlisted", WARNING, EXTENSION,
    "An entry names an extension whose specification never mentions it.",
    bad "OpUpstream = 7",
    good "OpUpstream = 7\nExampleEXT = 2";

    SPEC_CONTRADICTION = "spec-contradiction", WARNING, SPECIFICATION,
    "A specification contradicts itself. It gives a name two numbers, a number two names, or an instruction a word count that its operands do not add up to.",
    bad "OpUpstream = 8\n\n|===\n2+| *OpUpstream*\n| 1 | 7\n|===",
    good "OpUpstream = 7\n\n|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_NUMBER_TAKEN = "spec-number-taken", WARNING, EXTENSION,
    "A specification takes a number that another specification, or the grammar, gives to something else.",
    bad "ExampleEXT = 2\nOpUnrelatedEXT = 7",
    good "ExampleEXT = 2";

    SPEC_VERSION = "spec-version", WARNING, File("SPV_EXT_warp.asciidoc"),
    "The facts give an extension another least version of SPIR-V than its specification requires. In these examples they give SPV_EXT_warp 1.3.",
    bad "== Dependencies\n\nThis extension requires SPIR-V 1.4.\n\nWarpEXT = 9",
    good "== Dependencies\n\nThis extension requires SPIR-V 1.3.\n\nWarpEXT = 9";

    SPEC_REQUIREMENT = "spec-requirement", WARNING, File("SPV_EXT_warp.asciidoc"),
    "A specification says that a module must also have another extension or capability, and the facts do not; or the other way round. `show` and the reference page take what a module must declare from the facts.",
    bad "== Dependencies\n\nThis extension requires SPV_EXT_example.\n\nWarpEXT = 9",
    good "== Dependencies\n\nThis extension interacts with SPV_EXT_example.\n\nWarpEXT = 9";

    SPEC_UNREAD = "spec-unread", WARNING, SPECIFICATION,
    "A file, a table, a row or a number could not be read, and so was not compared; or no entry at all was found in the specification of an extension that the grammar has.",
    bad "|===\n2+| *OpUpstream*\n| 1 | TBD\n|===",
    good "|===\n2+| *OpUpstream*\n| 1 | 7\n|===";

    SPEC_ABSENT = "spec-absent", NOTE, SPECIFICATION,
    "The registry has nothing of an extension or a set. A specification is often published first, so this is one note and never fails.",
    bad "OpNewEXT = 8",
    good "OpUpstream = 7";
}
