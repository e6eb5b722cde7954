/* The names and the decoder under SPVREG_TABLES_COMPACT, which only the file with the data has. */

#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <string.h>

static const unsigned int words[] = {
    0x07230203, 0x10000, 0, 6, 0,
    0x40047, 1, 11, 0,         /* OpDecorate %1 BuiltIn Position */
    0x516ff, 0x40000, 1, 2, 4, /* OpLoopControlINTEL, whose grammar has no id for the %2 */
    0x1ffff
};

static void useNames(void) {
    unsigned int number = 7;
    char text[20];
#define SPVREG_ENTRY_Op(name, value) assert(strcmp(SpvregInstructionName(value), #name) == 0);
#define SPVREG_ALIAS_Op(alias, name, value) assert(SpvregInstructionNumber(#alias, &number) && number == value);
#define SPVREG_ENTRY_Capability(name, value) assert(SpvregEnumerantNumber(SpvregKind_Capability, #name, &number) && number == value);
#include "spirv/unified1/spirv_lists.inc"
    assert(SpvregSetInstructionNumber(SpvregSet_GLSLstd450, "Sin", &number) && number == 13);
    assert(!SpvregInstructionNumber("Sin", &number) && !SpvregEnumerantNumber(SpvregKind_Dim, "OpSDotKHR", &number) && number == 13);
    assert(strcmp(SpvregSetInstructionName(SpvregSet_GLSLstd450, 13), "Sin") == 0 && !SpvregSetInstructionName(SpvregSetNone, 13));
    assert(strcmp(SpvregEnumerantName(SpvregKind_Dim, 1), "2D") == 0 && !SpvregEnumerantName(SpvregKind_IdRef, 0));
    assert(strcmp(SpvregKindName(SpvregKind_Dim), "Dim") == 0 && !SpvregKindName(SpvregKindCount) && !SpvregInstructionName(0xffff));
    SpvregFormatMask(SpvregKind_ImageOperands, 0xa, text, sizeof text);
    assert(strcmp(text, "Lod|ConstOffset") == 0);
}

int main(void) {
    SpvregDecoder decoder;
    SpvregDecodedInstruction instruction;
    SpvregDecodedOperand operand;
    useNames();
    assert(!SpvregOpenModule(&decoder, words, sizeof words / sizeof *words, NULL, 0));

    assert(SpvregNextInstruction(&decoder, &instruction) && instruction.isKnown && instruction.opcode == 71 && !instruction.entry);
    while (SpvregNextOperand(&instruction, &operand)) assert(!operand.kind && !operand.name && !operand.entry);
    assert(!instruction.error.fault && operand.kindId == SpvregKind_BuiltIn && operand.word == 0);

    assert(SpvregNextInstruction(&decoder, &instruction) && !SpvregNextOperand(&instruction, &operand));
    assert(instruction.error.fault == SpvregFaultUnknownOperands && instruction.rest.count == 4);

    assert(SpvregNextInstruction(&decoder, &instruction) && !instruction.isKnown && instruction.opcode == 0xffff);
    return 0;
}
