/* The entry with this opcode or value. In an optimised build, that takes constant time. */
SPVREG_FUNCTION const SpvregEntry *SpvregNumbered(const SpvregTable *table, unsigned int number) {
    const SpvregEntry *entry = table->count ? &table->entries[table->guessIndex_(number)] : NULL;
    return entry && entry->number == number ? entry : NULL;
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
