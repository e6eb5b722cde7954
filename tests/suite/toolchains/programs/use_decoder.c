/* What only the C decoder has: slots that may run out, and sets that may be left out. */

#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <string.h>

static const unsigned int words[] = {
    0x07230203, 0x10000, 0, 6, 0,
    0x6000b, 1, 0x4c534c47, 0x6474732e, 0x3035342e, 0, /* %1 = OpExtInstImport "GLSL.std.450" */
    0x30016, 2, 32,                                    /* %2 = OpTypeFloat 32 */
    0x4002b, 2, 3, 0x3fc00000,                         /* %3 = OpConstant %2 1.5 */
    0x6000c, 2, 4, 1, 13, 3                            /* %4 = OpExtInst %2 %1 Sin %3 */
};

static SpvregDecodedInstruction instruction;

static SpvregFault firstFault(SpvregIdSlot *slots, size_t slotCount) {
    SpvregDecoder decoder;
    SpvregDecodedOperand operand;
    assert(!SpvregOpenModule(&decoder, words, sizeof words / sizeof *words, slots, slotCount));
    while (SpvregNextInstruction(&decoder, &instruction)) {
        while (SpvregNextOperand(&instruction, &operand)) {
            char text[5];
            if (operand.encoding != SpvregEncodingString) continue;
            assert(SpvregCopyString(&operand.words, text, sizeof text) == 12 && strcmp(text, "GLSL") == 0);
        }
        if (instruction.error.fault) break;
    }
    return instruction.error.fault;
}

int main(void) {
    SpvregIdSlot slots[4];
    assert(firstFault(NULL, 0) == SpvregFaultOutOfSlots && instruction.error.offset == 5);
    assert(firstFault(slots, 2) == SpvregFaultOutOfSlots && instruction.error.offset == 14);
#ifdef SPVREG_TABLES_NO_SETS
    assert(!SpvregImportedGrammar("GLSL.std.450") && !SpvregEnumerant(SpvregKind_DebugInfoDebugOperation, 0));
    assert(firstFault(slots, 4) == SpvregFaultUnknownOperands && SpvregWord(&instruction.rest, 0) == 3);
#else
    assert(firstFault(slots, 4) == SpvregFaultNone && instruction.resultId == 4);
#endif
    return 0;
}
