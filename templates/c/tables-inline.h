/* The entry with this opcode or value, in constant time. Masks, and values above 65535, which no
** block of spir-v.xml reserves, have no slots: they are few, and found by bisection. */
SPVREG_FUNCTION const SpvregEntry *SpvregNumbered(const SpvregTable *table, unsigned int number) {
    if (number < table->slotCount_) {
        const unsigned char *slot = table->slots_ + sizeof(unsigned char[2]) * number;
        const SpvregEntry *entry = table->entries + (slot[0] | slot[1] << 8);
        return entry->number == number ? entry : NULL;
    }
    return SpvregSearch_(table, number);
}

/* An instruction of core. */
SPVREG_FUNCTION const SpvregEntry *SpvregInstruction(unsigned int opcode) {
    return SpvregNumbered(&SpvregCore.instructions, opcode);
}

SPVREG_FUNCTION const SpvregTable *SpvregEnumerants(SpvregKindId kind) {
    return &SpvregKinds[kind].enumerants;
}

SPVREG_FUNCTION const SpvregEntry *SpvregEnumerant(SpvregKindId kind, unsigned int value) {
    return SpvregNumbered(SpvregEnumerants(kind), value);
}

/* Whether an instruction of core has all of these predicates. An unknown one has none. */
SPVREG_FUNCTION int SpvregSatisfies(unsigned int opcode, unsigned int predicates) {
    const SpvregEntry *entry = SpvregInstruction(opcode);
    return entry && (entry->predicates & predicates) == predicates;
}
