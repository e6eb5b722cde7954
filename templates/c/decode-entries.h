/* All that the decoder takes from the tables of entries: the pointers that it hands on. */
#ifdef SPVREG_TABLES_COMPACT
#define SPVREG_POINTER_(pointer) NULL
#else
#define SPVREG_POINTER_(pointer) (pointer)
#endif

static inline const SpvregEntry *SpvregCoreEntry_(const SpvregRow_ *row) {
    (void)row;
    return SPVREG_POINTER_(SpvregEntryOf_(&SpvregCore.instructions, row));
}

static inline const SpvregEntry *SpvregSetEntry_(SpvregSet set, const SpvregRow_ *row) {
    (void)set;
    (void)row;
    return SPVREG_POINTER_(SpvregEntryOf_(&SpvregSets[set]->instructions, row));
}

static inline const SpvregEntry *SpvregEnumerantEntry_(SpvregKindId kind, const SpvregRow_ *row) {
    (void)kind;
    (void)row;
    return SPVREG_POINTER_(SpvregEntryOf_(&SpvregKinds[kind].enumerants, row));
}

/* Without the first `skipped`. */
static inline const SpvregOperand *SpvregOperandsOf_(const SpvregEntry *entry, unsigned int skipped) {
    return entry && entry->operands ? entry->operands + skipped : NULL;
}
