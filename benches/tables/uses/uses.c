/* One use of the tables, which a macro chooses. The input is unknown to the compiler. */

#ifdef USE_decoder
#define SPVREG_TABLES_IMPLEMENTATION
#endif
#ifndef USE_nothing
#include "spirv/unified1/spirv_tables.h"
#endif

int main(int argc, char **argv) {
    unsigned int word = (unsigned int)argc + (unsigned int)**argv;
#if defined(USE_predicate)
    return SpvregOpHasResult(word);
#elif defined(USE_decoder)
    SpvregDecoder decoder;
    return (int)SpvregOpenModule(&decoder, &word, 1, NULL, 0);
#else
    return (int)word;
#endif
}
