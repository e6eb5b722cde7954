/* For a user's own spirv_tables.h.tera whose tables have slots: they get none, and are bisected. */
const SpvregEntry *SpvregSearch_(const SpvregTable *table, unsigned int number) {
    size_t low = 0, high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table->entries[middle].number == number) return &table->entries[middle];
        if (table->entries[middle].number < number) low = middle + 1;
        else high = middle;
    }
    return NULL;
}
