/* How an operand of some kind lies in a module's words. */
typedef enum SpvregEncoding_ {
    SpvregEncodingResultType,
    SpvregEncodingResultId,
    /* Any other id. */
    SpvregEncodingId,
    /* One word. Among the operands of SpvregRoleSwitch, as wide as the first one's type. */
    SpvregEncodingInteger,
    /* One word. */
    SpvregEncodingFloat,
    /* UTF-8 up to a zero, lowest byte of each word first. */
    SpvregEncodingString,
    /* As wide as the result type. */
    SpvregEncodingNumber,
    /* An opcode of the set that the id before it names, and then that instruction's operands. */
    SpvregEncodingSetInstruction,
    /* An opcode of core, and then that instruction's operands after its result. */
    SpvregEncodingCoreInstruction,
    /* One enumerant, and then its parameters. */
    SpvregEncodingValue,
    /* A word of bits, and then the parameters of each, lowest bit first. */
    SpvregEncodingMask,
    /* One of each of the kind's bases. */
    SpvregEncodingComposite
} SpvregEncoding;

typedef enum SpvregQuantifier_ {
    SpvregQuantifierOne,
    SpvregQuantifierOptional,
    SpvregQuantifierVariadic
} SpvregQuantifier;

/* What a decoder must know of an instruction beyond its operands. */
typedef enum SpvregRole_ {
    SpvregRoleNone,
    /* After the result come a width and a signedness. */
    SpvregRoleIntegerType,
    /* After the result come a width and perhaps an encoding. */
    SpvregRoleFloatType,
    /* After the result comes an import string. */
    SpvregRoleImport,
    /* Its integers are as wide as the type of its first operand. */
    SpvregRoleSwitch
} SpvregRole;
