/* One use of the tables, which a macro chooses. The input is unknown to the compiler. */

#include <stddef.h>

#if defined(USE_decoder) || defined(USE_names)
#define SPVREG_TABLES_IMPLEMENTATION
#endif
#if defined(USE_spirv_tools)
#include <spirv-tools/libspirv.h>
#elif !defined(USE_nothing)
#include "spirv/unified1/spirv_tables.h"
#endif

static const unsigned int *volatile words;
static volatile size_t sink;

#if defined(USE_decoder) || defined(USE_names)
static void visit(const SpvregDecodedOperand *operand) {
    sink = operand->word;
#ifdef USE_names
    unsigned int number = 0;
    SpvregEnumerantNumber(operand->kindId, SpvregEnumerantName(operand->kindId, operand->word), &number);
    sink = number;
#endif
}
#endif

int main(void) {
#if defined(USE_predicate)
    return SpvregOpHasResult(*words);
#elif defined(USE_decoder) || defined(USE_names)
    SpvregIdSlot slots[64];
    SpvregDecoder decoder;
    SpvregOpenModule(&decoder, words, sink, slots, 64);
    for (SpvregDecodedInstruction instruction; SpvregNextInstruction(&decoder, &instruction);) {
        for (SpvregDecodedOperand operand; SpvregNextOperand(&instruction, &operand);) visit(&operand);
    }
    return 0;
#elif defined(USE_spirv_tools)
    return spvBinaryParse(spvContextCreate(SPV_ENV_UNIVERSAL_1_6), NULL, words, sink, NULL, NULL, NULL);
#else
    return (int)(*words + sink);
#endif
}
