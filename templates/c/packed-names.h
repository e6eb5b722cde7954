/* All names side by side, each with its final zero. */
#define SPVREG_KIND_FIELD_(table, name, ...) char kind_##table[sizeof name];
#define SPVREG_ENTRY_FIELD_(entry, number, name, ...) char of_##entry[sizeof name];
#define SPVREG_ALIAS_FIELD_(alias, entry, name, hash) char of_##alias[sizeof name];
#define SPVREG_KIND_TEXT_(table, name, ...) name,
#define SPVREG_ENTRY_TEXT_(entry, number, name, ...) name,
typedef struct SpvregNameFields_ {
    char filler;
    SPVREG_ALL_(SPVREG_SKIP_, SPVREG_KIND_FIELD_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_ENTRY_FIELD_, SPVREG_ALIAS_FIELD_)
} SpvregNameFields_;
static const SpvregNameFields_ SpvregNames_ = {
    0, SPVREG_ALL_(SPVREG_SKIP_, SPVREG_KIND_TEXT_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_ENTRY_TEXT_, SPVREG_ENTRY_TEXT_)
};

/* Where each name starts, and one byte of its hash: for the rows, and then for the aliases. */
#define SPVREG_KIND_START_(table, ...) offsetof(SpvregNameFields_, kind_##table),
#define SPVREG_NAME_START_(entry, ...) offsetof(SpvregNameFields_, of_##entry),
#define SPVREG_ENTRY_HASH_(entry, number, name, hash, ...) hash,
#define SPVREG_ALIAS_HASH_(alias, entry, name, hash) hash,
#define SPVREG_ALIAS_ROW_(alias, entry, ...) SpvregRow_##entry,
static const unsigned int SpvregKindNameStarts_[SpvregKindCount + 1] = { SPVREG_KINDS_(SPVREG_KIND_START_) 0 };
static const unsigned int SpvregNameStarts_[] = { SPVREG_ENTRIES_(SPVREG_NAME_START_) SPVREG_ALIASES_(SPVREG_NAME_START_) 0 };
static const unsigned char SpvregNameHashes_[] = { SPVREG_ENTRIES_(SPVREG_ENTRY_HASH_) SPVREG_ALIASES_(SPVREG_ALIAS_HASH_) 0 };
static const unsigned int SpvregAliasRows_[] = { SPVREG_ALIASES_(SPVREG_ALIAS_ROW_) 0 };

static const char *SpvregNameAt_(unsigned int start) {
    return start ? SPVREG_CAST_(const char *, SPVREG_CAST_(const void *, &SpvregNames_)) + start : NULL;
}

static const char *SpvregNameOf_(const SpvregRow_ *row) {
    return row ? SpvregNameAt_(SpvregNameStarts_[row - SpvregRows_]) : NULL;
}

/* Looks among the names from `start` to `end`. memchr finds the few whose hash fits. */
static const SpvregRow_ *SpvregFindNameAmong_(SpvregRange_ table, const char *name, unsigned char hash, size_t start, size_t end) {
    const size_t rowCount = SpvregRowCount_;
    const unsigned char *next = SpvregNameHashes_ + start, *stop = SpvregNameHashes_ + end;
    for (; (next = SPVREG_CAST_(const unsigned char *, memchr(next, hash, SPVREG_CAST_(size_t, stop - next)))) != NULL; ++next) {
        size_t index = SPVREG_CAST_(size_t, next - SpvregNameHashes_), row = index < rowCount ? index : SpvregAliasRows_[index - rowCount];
        if (row - table.first < table.count && strcmp(SpvregNameAt_(SpvregNameStarts_[index]), name) == 0) return &SpvregRows_[row];
    }
    return NULL;
}

static const SpvregRow_ *SpvregFindName_(SpvregRange_ table, const char *name) {
    const SpvregRow_ *row;
    const char *next;
    /* The lowest byte of 64-bit FNV-1a, which depends only on the lowest bytes of its constants. */
    unsigned int hash = 0x25;
    for (next = name; *next; ++next) hash = (hash ^ (*next & 0xff)) * 0xb3;
    row = SpvregFindNameAmong_(table, name, hash & 0xff, table.first, table.first + table.count);
    return row ? row : SpvregFindNameAmong_(table, name, hash & 0xff, SpvregRowCount_, sizeof SpvregNameHashes_ - 1);
}

static int SpvregNumberOf_(const SpvregRow_ *row, unsigned int *number) {
    if (row) *number = row->number;
    return row != NULL;
}

const char *SpvregInstructionName(unsigned int opcode) {
    return SpvregNameOf_(SpvregFindInstruction_(opcode));
}

const char *SpvregSetInstructionName(SpvregSet set, unsigned int opcode) {
    return SpvregNameOf_(SpvregFindRow_(SpvregInstructionRows_[set + 1], opcode));
}

const char *SpvregEnumerantName(SpvregKindId kind, unsigned int value) {
    return SpvregNameOf_(SpvregFindRow_(SpvregPackedKinds_[kind].enumerants, value));
}

const char *SpvregKindName(SpvregKindId kind) {
    return SpvregNameAt_(SpvregKindNameStarts_[kind]);
}

int SpvregInstructionNumber(const char *name, unsigned int *opcode) {
    return SpvregNumberOf_(SpvregFindName_(SpvregInstructionRows_[0], name), opcode);
}

int SpvregSetInstructionNumber(SpvregSet set, const char *name, unsigned int *opcode) {
    return SpvregNumberOf_(SpvregFindName_(SpvregInstructionRows_[set + 1], name), opcode);
}

int SpvregEnumerantNumber(SpvregKindId kind, const char *name, unsigned int *value) {
    return SpvregNumberOf_(SpvregFindName_(SpvregPackedKinds_[kind].enumerants, name), value);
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
    const char *name = SpvregEnumerantName(kind, 0);
    size_t length = mask ? 0 : SpvregAppendName_(text, size, 0, name ? name : "0");
    unsigned int bit, unknown = 0;
    for (bit = 1; bit; bit <<= 1) {
        if (!(mask & bit)) continue;
        name = SpvregEnumerantName(kind, bit);
        if (name) length = SpvregAppendName_(text, size, length, name);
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
