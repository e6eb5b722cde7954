/* The input is a module's body. The C decoder accounts for every word, in both byte orders alike.
** fuzz/run builds it with and without SPVREG_TABLES_COMPACT. */

#define SPVREG_TABLES_IMPLEMENTATION
#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <stdlib.h>

/* Reads the operand in every way, and returns a sum of what it holds. */
static size_t content(const SpvregDecodedOperand *operand) {
    uint64_t bits = 0;
    SpvregFloat number = { 0, 0, "" };
    char text[7];
    unsigned int value;
    SpvregIntegerOf(operand, &bits);
    SpvregFloatOf(operand, &number);
    if (operand->encoding == SpvregEncodingMask) bits = SpvregFormatMask(operand->kindId, operand->word, text, sizeof text);
    if (operand->encoding == SpvregEncodingValue) {
        assert(SpvregEnumerantNumber(operand->kindId, SpvregEnumerantName(operand->kindId, operand->word), &value) && value == operand->word);
    }
#ifndef SPVREG_TABLES_COMPACT
    assert(operand->kind->id == operand->kindId && (!operand->entry || operand->entry->number == operand->word));
#endif
    return operand->word + bits + strlen(number.special) + SpvregCopyString(&operand->words, text, sizeof text);
}

static size_t walk(const unsigned int *words, size_t count, size_t slotCount) {
    SpvregIdSlot *slots = malloc(slotCount * sizeof *slots);
    SpvregDecoder decoder;
    size_t offset = SpvregOpenModule(&decoder, words, count, slots, slotCount) ? count : 5, sum = 0;
    for (SpvregDecodedInstruction instruction; SpvregNextInstruction(&decoder, &instruction);) {
        size_t next = offset + 1;
        assert(instruction.words.offset == offset);
        offset += instruction.words.count;
        for (SpvregDecodedOperand operand; SpvregNextOperand(&instruction, &operand);) {
            assert(operand.words.offset == next && operand.words.count > 0);
            next += operand.words.count;
            sum = 31 * sum + content(&operand);
        }
        assert(instruction.error.fault ? next <= offset : next == offset);
        assert(instruction.error.fault != SpvregFaultOutOfSlots || slotCount < SPVREG_ID_SLOTS(count));
        sum = 31 * sum + strlen(SpvregFaultText(instruction.error.fault));
    }
    assert(offset == count);
    free(slots);
    return sum;
}

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size) {
    const unsigned int header[] = { 0x07230203, 0x10600, 0, 16, 0 };
    size_t count = 5 + size / 4;
    unsigned int *words = malloc(count * sizeof *words);
    memcpy(words, header, sizeof header);
    memcpy(words + 5, bytes, size / 4 * 4);
    walk(words + 5, count - 5, SPVREG_ID_SLOTS(count));
    walk(words, count, size % 4);
    size_t sum = walk(words, count, SPVREG_ID_SLOTS(count));
    for (size_t index = 0; index < count; ++index) words[index] = __builtin_bswap32(words[index]);
    assert(walk(words, count, SPVREG_ID_SLOTS(count)) == sum);
    free(words);
    return 0;
}
