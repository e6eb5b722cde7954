const SpvregEntry *SpvregNamed(const SpvregTable *table, const char *name) {
    const SpvregEntry *entry = table->count ? SpvregNumbered(table, table->guessNumber_(name)) : NULL;
    unsigned int index;
    if (!entry || strcmp(entry->name, name) == 0) return entry;
    for (index = 0; index < entry->aliasCount; ++index) {
        if (strcmp(entry->aliases[index], name) == 0) return entry;
    }
    return NULL;
}

const SpvregKind *SpvregKindNamed(const SpvregGrammar *grammar, const char *name) {
    const SpvregKind *kind = grammar->kindCount ? grammar->guessKind_(name) : NULL;
    return kind && strcmp(kind->name, name) == 0 ? kind : NULL;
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

/* Appends a name to the `length` characters of a mask's text, and returns the new length. */
static size_t SpvregAppendName_(char *text, size_t size, size_t length, const char *name) {
    if (length > 0 && ++length < size) text[length - 1] = '|';
    for (; *name; ++name) {
        if (++length < size) text[length - 1] = *name;
    }
    return length;
}

size_t SpvregFormatMask(SpvregKindId kind, unsigned int mask, char *text, size_t size) {
    const SpvregEntry *entry = SpvregEnumerant(kind, 0);
    size_t length = mask ? 0 : SpvregAppendName_(text, size, 0, entry ? entry->name : "0");
    unsigned int bit, unknown = 0;
    for (bit = 1; bit; bit <<= 1) {
        if (!(mask & bit)) continue;
        entry = SpvregEnumerant(kind, bit);
        if (entry) length = SpvregAppendName_(text, size, length, entry->name);
        else unknown |= bit;
    }
    if (unknown) {
        char digits[] = "0x00000000";
        char *digit;
        for (digit = digits + sizeof digits - 2; unknown; unknown >>= 4) *digit-- = "0123456789abcdef"[unknown & 15];
        length = SpvregAppendName_(text, size, length, digits);
    }
    if (size > 0) text[length < size ? length : size - 1] = '\0';
    return length;
}

/* FNV-1a. A `switch` on it is a search by name that the compiler sorts. */
static inline unsigned long long SpvregHash_(const char *name) {
    unsigned long long hash = 0xcbf29ce484222325ull;
    for (; *name; ++name) hash = (hash ^ (*name & 0xff)) * 0x100000001b3ull;
    return hash;
}
