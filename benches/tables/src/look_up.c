#include "spirv/unified1/spirv_tables.h"

/* Returns how many of the opcodes are known. The volatile store is C's `black_box`. */
size_t look_up_in_c(const unsigned int *opcodes, size_t count) {
    size_t known = 0;
    for (size_t index = 0; index < count; ++index) {
        const SpvregEntry *entry = SpvregInstruction(opcodes[index]);
        const SpvregEntry *volatile kept = entry;
        (void)kept;
        known += entry != NULL;
    }
    return known;
}
