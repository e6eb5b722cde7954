/* Visits every operand of a module, and returns its number of instructions. */

#include "spirv/unified1/spirv_tables.h"

#include <stdlib.h>

static volatile unsigned int sink;

__attribute__((visibility("default"))) size_t decode(const unsigned int *words, size_t count) {
    SpvregIdSlot *slots = malloc(SPVREG_ID_SLOTS(count) * sizeof *slots);
    SpvregDecoder decoder;
    size_t decoded = 0;
    SpvregOpenModule(&decoder, words, count, slots, SPVREG_ID_SLOTS(count));
    for (SpvregDecodedInstruction instruction; SpvregNextInstruction(&decoder, &instruction);) {
        for (SpvregDecodedOperand operand; SpvregNextOperand(&instruction, &operand);) sink = operand.word + operand.encoding;
        decoded += !instruction.error.fault;
    }
    free(slots);
    return decoded;
}
