/* The decoder: from a module's words to instructions and typed operands, in either byte order.
**
**     SpvregDecoder decoder;
**     SpvregDecodedInstruction instruction;
**     SpvregDecodedOperand operand;
**     if (SpvregOpenModule(&decoder, words, count, slots, SPVREG_ID_SLOTS(count))) return;
**     while (SpvregNextInstruction(&decoder, &instruction)) {
**         while (SpvregNextOperand(&instruction, &operand)) use(&operand);
**         if (instruction.error.fault) report(&instruction.error);
**     }
**
** Under SPVREG_TABLES_COMPACT, each `entry`, `kind` and `name` below is NULL. The numbers beside
** them are always set. */

/* Why something cannot be decoded. Later releases may add more. */
typedef enum SpvregFault_ {
    SpvregFaultNone,
    /* The first word is not the magic number, in either byte order. */
    SpvregFaultNoMagicNumber,
    /* The module ends inside its header or an instruction. */
    SpvregFaultCutShort,
    SpvregFaultZeroWordCount,
    /* Core has no instruction with the error's `number`. */
    SpvregFaultUnknownOpcode,
    /* The error's `set` has none. */
    SpvregFaultUnknownSetOpcode,
    /* The error's `kind` has no such value. */
    SpvregFaultUnknownEnumerant,
    /* The error's `kind` has none of these bits. */
    SpvregFaultUnknownBits,
    /* No earlier instruction gives the numeric type that a literal has. */
    SpvregFaultUnknownWidth,
    /* The instruction ends before an operand of the error's `kind` does. */
    SpvregFaultMissingOperand,
    /* The instruction goes on after its last operand. */
    SpvregFaultExtraWords,
    /* The words left may be ids or literals: their set, or this version of it, is not known, or
    ** the grammar is known to be wrong about them. */
    SpvregFaultUnknownOperands,
    /* The slots are too few. */
    SpvregFaultOutOfSlots,
    /* Parameters and composites are nested more than SpvregMostDepth deep. */
    SpvregFaultTooDeep
} SpvregFault;

enum { SpvregMostDepth = 16 };

typedef struct SpvregError_ {
    SpvregFault fault;
    /* In words from the start of the module, as every offset is. */
    size_t offset;
    /* These three are set where the fault says so. */
    unsigned int number;
    const SpvregKind *kind;
    SpvregSet set;
    /* That of `kind`, or SpvregKindCount. */
    SpvregKindId kindId;
} SpvregError;

/* How the bits of a number are read. */
typedef enum SpvregFormat_ {
    SpvregFormatNone,
    SpvregFormatUnsigned,
    SpvregFormatSigned,
    /* IEEE 754. */
    SpvregFormatFloat,
    /* Floating point in the type's `encoding`. */
    SpvregFormatEncodedFloat
} SpvregFormat;

typedef struct SpvregNumberType_ {
    SpvregFormat format;
    unsigned int width;
    /* The enumerant that follows the width in an encoded float's declaration. */
    unsigned int encoding;
} SpvregNumberType;

/* What decoding needs to know about an id: that it is a number or its type, or that it is a set. */
typedef struct SpvregMeaning_ {
    SpvregNumberType type;
    /* SpvregSetNone unless the tables have the set, in this version or an earlier one. */
    SpvregSet set;
    unsigned char isLater, isNonSemantic;
} SpvregMeaning_;

/* Memory for one id. Lend the decoder an array of them, which need not be initialised. */
typedef struct SpvregIdSlot_ {
    unsigned int root_, id_, children_[2];
    SpvregMeaning_ meaning_;
} SpvregIdSlot;

/* Enough slots for any module of so many words. For a valid one, its bound is enough too. */
#define SPVREG_ID_SLOTS(wordCount) ((wordCount) / 3 + 1)

/* Some words of a module. SpvregWord reads them in its byte order. */
typedef struct SpvregWords_ {
    size_t offset;
    /* It stands between the two, or gcc would update them with slow vector instructions. */
    const unsigned int *module_;
    size_t count;
    int isSwapped_;
} SpvregWords;

typedef struct SpvregDecoder_ {
    /* The header: 0x10300 for SPIR-V 1.3, and an id for SpvregFindGenerator. */
    unsigned int version, generator, generatorVersion, bound, schema;
    SpvregWords rest_;
    SpvregIdSlot *slots_;
    unsigned int slotCount_, usedSlots_, rootCount_;
} SpvregDecoder;

/* What is still due of a list of operands, or of the parameters of a mask's bits. */
typedef struct SpvregDue_ {
    const SpvregItem_ *item;
    /* The same operand in the tables of entries, or NULL. */
    const SpvregOperand *operand;
    SpvregKindId mask;
    unsigned int bits;
} SpvregDue_;

typedef struct SpvregDecodedInstruction_ {
    /* NULL if the opcode is unknown or the word count is wrong. */
    const SpvregEntry *entry;
    /* The lower half of its first word. */
    unsigned int opcode;
    /* 0 in the cases where `entry` would be NULL. */
    int isKnown;
    /* 0 if it has none. */
    unsigned int resultType, resultId;
    /* All of its words, and those that SpvregNextOperand has not read. */
    SpvregWords words, rest;
    /* Look at it once SpvregNextOperand has returned 0. */
    SpvregError error;
    SpvregMeaning_ context_;
    SpvregFault leftOver_;
    /* The encodings up to this one are a single plain word. */
    int lastPlainEncoding_;
    unsigned int depth_;
    SpvregDue_ due_, later_[SpvregMostDepth];
} SpvregDecodedInstruction;

typedef struct SpvregDecodedOperand_ {
    const SpvregKind *kind;
    /* As in the specification, or NULL. */
    const char *name;
    /* How to read it. That is never a composite, and differs from the kind's in two cases: a
    ** switch's integer is a number, and a set's opcode that has no entry is an integer. */
    SpvregEncoding encoding;
    SpvregWords words;
    /* Its first word: the id, the integer, the value, the mask or the opcode. */
    unsigned int word;
    /* Of a value or a nested opcode; otherwise NULL. */
    const SpvregEntry *entry;
    /* Of a set's instruction; otherwise SpvregSetNone. */
    SpvregSet set;
    /* Of a number or a float; otherwise its format is SpvregFormatNone. */
    SpvregNumberType type;
    /* That of `kind`. */
    SpvregKindId kindId;
} SpvregDecodedOperand;

/* A floating-point literal. */
typedef struct SpvregFloat_ {
    /* It is exact. For an infinity or a NaN it is 0. */
    double value;
    int isFinite;
    /* As spirv-as reads it, where decimal would not do, and otherwise empty. That is so for the
    ** highest exponent, as in the infinity `0x1p+128` and the NaN `-0x1.8p+128`. */
    char special[32];
} SpvregFloat;

/* Reads the header. The words and the slots must last as long as the decoder is used. After a
** fault, the decoder gives no instruction. */
SpvregFault SpvregOpenModule(SpvregDecoder *decoder, const unsigned int *words, size_t wordCount, SpvregIdSlot *slots, size_t slotCount);

/* Returns 0 after the last instruction. One that cannot be decoded comes too, with its `error`.
** Only a word count that is zero or too large ends the walk early. */
int SpvregNextInstruction(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction);

/* For SpvregNextOperand, which is below. */
int SpvregNextAnyOperand_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand);

/* The word at this index, or 0 past the end. */
unsigned int SpvregWord(const SpvregWords *words, size_t index);

/* Copies the string that the words hold. It truncates, and returns the whole length, as snprintf does. */
size_t SpvregCopyString(const SpvregWords *words, char *text, size_t size);

/* Returns 0 unless the operand is an integer of 1 to 64 bits. A signed one is sign-extended. */
int SpvregIntegerOf(const SpvregDecodedOperand *operand, uint64_t *bits);

/* Returns 0 unless the operand is a float in a known encoding, and of that encoding's width. */
int SpvregFloatOf(const SpvregDecodedOperand *operand, SpvregFloat *number);

/* The fault in a few words. */
const char *SpvregFaultText(SpvregFault fault);
