static inline const SpvregEntry *SpvregEntryOf_(const SpvregTable *table, const SpvregRow_ *row) {
    return row ? table->entries + (row - SpvregRows_ - table->rows_.first) : NULL;
}

const SpvregEntry *SpvregInstruction(unsigned int opcode) {
    return SpvregEntryOf_(&SpvregCore.instructions, SpvregFindInstruction_(opcode));
}

const SpvregEntry *SpvregNumbered(const SpvregTable *table, unsigned int number) {
    return table == &SpvregCore.instructions ? SpvregInstruction(number) : SpvregEntryOf_(table, SpvregFindRow_(table->rows_, number));
}

const SpvregEntry *SpvregNamed(const SpvregTable *table, const char *name) {
    return SpvregEntryOf_(table, SpvregFindName_(table->rows_, name));
}

const SpvregKind *SpvregKindNamed(const SpvregGrammar *grammar, const char *name) {
    size_t index;
    for (index = 0; index < grammar->kindCount; ++index) {
        const SpvregKind *kind = grammar->kinds[index];
        if (*kind->name == *name && strcmp(kind->name, name) == 0) return kind;
    }
    return NULL;
}

const SpvregGrammar *SpvregImportedGrammar(const char *importString) {
    SpvregImport parsed = SpvregParseImport(importString);
    return parsed.match == SpvregMatchOutside ? NULL : SpvregSets[parsed.set];
}

const SpvregGenerator *SpvregFindGenerator(unsigned int id) {
    /* Ids are given out in order, so one stands at its own index, or very near it. */
    size_t index = id < SpvregGeneratorCount ? id : SpvregGeneratorCount;
    while (index > 0 && SpvregGenerators[index - 1].id >= id) --index;
    while (index < SpvregGeneratorCount && SpvregGenerators[index].id < id) ++index;
    return index < SpvregGeneratorCount && SpvregGenerators[index].id == id ? &SpvregGenerators[index] : NULL;
}

/* `seen` has a bit for each capability, so that none is visited twice. */
static int SpvregReaches_(const SpvregTable *table, unsigned int from, unsigned int to, unsigned int *seen) {
    const SpvregEntry *entry = SpvregNumbered(table, from);
    ptrdiff_t place = entry ? entry - table->entries : 0;
    unsigned int index;
    if (!entry || (seen[place / 32] >> place % 32 & 1u)) return 0;
    seen[place / 32] |= 1u << place % 32;
    for (index = 0; index < entry->capabilityCount; ++index) {
        if (entry->capabilities[index] == to || SpvregReaches_(table, entry->capabilities[index], to, seen)) return 1;
    }
    return 0;
}

int SpvregImplies(unsigned int capability, unsigned int other) {
    const SpvregKind *kind = SpvregKindNamed(&SpvregCore, "Capability");
    unsigned int seen[SpvregCapabilityRoom_ / 32] = { 0 };
    return kind && SpvregReaches_(&kind->enumerants, capability, other, seen);
}
