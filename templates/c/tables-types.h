/* The tables of entries. SPVREG_TABLES_COMPACT leaves out the data and the functions of this part. */

typedef struct SpvregKind_ SpvregKind;

/* An operand of an instruction, or a parameter of an enumerant. */
typedef struct SpvregOperand_ {
    const SpvregKind *kind;
    /* As in the specification, or NULL. */
    const char *name;
    SpvregQuantifier quantifier;
    /* In a rolling set: the version that added this optional operand, or 0 for the first. */
    unsigned int since;
} SpvregOperand;

/* An instruction or an enumerant. */
typedef struct SpvregEntry_ {
    const char *name;
    /* An instruction's printing class, or NULL. */
    const char *printingClass;
    const char *const *aliases;
    /* An instruction's operands, or an enumerant's parameters. */
    const SpvregOperand *operands;
    /* Any one of these enables the entry. Of a capability: those that it implies directly. */
    const unsigned int *capabilities;
    /* Any one of these provides the entry. */
    const char *const *extensions;
    unsigned int aliasCount, operandCount, capabilityCount, extensionCount;
    /* The opcode or value. */
    unsigned int number;
    /* The first and the last SPIR-V version that has it without an extension, as in a module's
    ** header (0x10300 for 1.3), or 0. */
    unsigned int version, lastVersion;
    /* In a rolling set: the version that added it, or 0 for the first. */
    unsigned int since;
    /* Whether it may still change. */
    unsigned int provisional;
    unsigned int predicates;
    SpvregRole role;
} SpvregEntry;

/* The instructions of a grammar, or the enumerants of a kind. */
typedef struct SpvregTable_ {
    /* In numerical order. */
    const SpvregEntry *entries;
    size_t count;
    SpvregRange_ rows_;
} SpvregTable;

struct SpvregKind_ {
    const char *name;
    SpvregKindId id;
    SpvregEncoding encoding;
    /* Empty unless it is a value or a mask. */
    SpvregTable enumerants;
    /* The parts of a composite. */
    const SpvregKind *const *bases;
    size_t baseCount;
    const SpvregOperand *parts_;
};

/* Core, or an extended instruction set. */
typedef struct SpvregGrammar_ {
    /* `core`, or the middle of extinst.<name>.grammar.json. */
    const char *name;
    SpvregTable instructions;
    /* The kinds that it defines. A set also borrows core's. */
    const SpvregKind *const *kinds;
    size_t kindCount;
} SpvregGrammar;

/* A tool that makes modules. */
typedef struct SpvregGenerator_ {
    /* The upper half of a module's generator word. */
    unsigned int id;
    const char *vendor;
    /* May be NULL. */
    const char *tool;
} SpvregGenerator;

extern const SpvregGrammar SpvregCore;
/* By SpvregSet. NULL for SpvregSetNone, and for all under SPVREG_TABLES_NO_SETS. */
extern const SpvregGrammar *const SpvregSets[];
/* By SpvregKindId. */
extern const SpvregKind SpvregKinds[];
/* In order of their ids. */
extern const SpvregGenerator SpvregGenerators[];
extern const size_t SpvregGeneratorCount;

/* An instruction of core. */
const SpvregEntry *SpvregInstruction(unsigned int opcode);

/* The entry with this opcode or value. */
const SpvregEntry *SpvregNumbered(const SpvregTable *table, unsigned int number);

/* The entry with this name or alias. */
const SpvregEntry *SpvregNamed(const SpvregTable *table, const char *name);

/* One of the grammar's own kinds. */
const SpvregKind *SpvregKindNamed(const SpvregGrammar *grammar, const char *name);

/* The grammar that decodes an import string's instructions: that of a known version, or of a
** rolling set for a later one. SpvregParseImport tells more. */
const SpvregGrammar *SpvregImportedGrammar(const char *importString);

const SpvregGenerator *SpvregFindGenerator(unsigned int id);

/* Whether declaring `capability` also declares `other`, directly or through others. */
int SpvregImplies(unsigned int capability, unsigned int other);
