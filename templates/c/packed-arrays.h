#define SPVREG_ALL_(grammar_, kind_, end_, list_, entry_, alias_) \
    SPVREG_CORE_(grammar_, kind_, end_, list_, entry_, alias_) SPVREG_SETS_(grammar_, kind_, end_, list_, entry_, alias_)
#define SPVREG_SKIP_(...)
#define SPVREG_GRAMMARS_(grammar_) SPVREG_ALL_(grammar_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_)
#define SPVREG_KINDS_(kind_) SPVREG_ALL_(SPVREG_SKIP_, kind_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_)
#define SPVREG_LISTS_(list_) SPVREG_ALL_(SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, list_, SPVREG_SKIP_, SPVREG_SKIP_)
#define SPVREG_ENTRIES_(entry_) SPVREG_ALL_(SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, entry_, SPVREG_SKIP_)
#define SPVREG_ALIASES_(alias_) SPVREG_ALL_(SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, SPVREG_SKIP_, alias_)

/* The index of each row, and where each table starts and ends. A mark takes no row, since the
** enumerator after it steps back. */
#define SPVREG_COUNT_START_(table, ...) SpvregStart_##table, SpvregBeforeStart_##table = SpvregStart_##table - 1,
#define SPVREG_COUNT_END_(table) SpvregEnd_##table, SpvregBeforeEnd_##table = SpvregEnd_##table - 1,
#define SPVREG_COUNT_ROW_(entry, ...) SpvregRow_##entry,
enum { SPVREG_ALL_(SPVREG_COUNT_START_, SPVREG_COUNT_START_, SPVREG_COUNT_END_, SPVREG_SKIP_, SPVREG_COUNT_ROW_, SPVREG_SKIP_) SpvregRowCount_ };

/* Where each list starts and ends among the items, and each kind's encoding. */
#define SPVREG_COUNT_LIST_(list, length, operands) SpvregList_##list, SpvregListEnd_##list = SpvregList_##list + length,
#define SPVREG_NOTE_ENCODING_(table, name, encoding, parts) SpvregEncodingOf_##table = SpvregEncoding##encoding,
enum { SpvregList_empty, SpvregList_bits, SPVREG_LISTS_(SPVREG_COUNT_LIST_) SpvregItemCount_ };
enum { SPVREG_KINDS_(SPVREG_NOTE_ENCODING_) SpvregNoEncoding_ };

#define SPVREG_ITEM_(table, quantifier) { SpvregKind_##table, SpvregEncodingOf_##table, SpvregQuantifier##quantifier },
#define SPVREG_MISPLACED_(table, quantifier) { SpvregKind_##table, SpvregEncodingMisplaced_, SpvregQuantifier##quantifier },
#define SPVREG_LAST_ITEM_ { 0, SpvregEncodingEnd_, SpvregQuantifierOptional },
#define SPVREG_PACK_LIST_(list, length, operands) operands SPVREG_LAST_ITEM_
static const SpvregItem_ SpvregItems_[SpvregItemCount_] = {
    SPVREG_LAST_ITEM_ { 0, SpvregEncodingBits_, SpvregQuantifierOne }, SPVREG_LISTS_(SPVREG_PACK_LIST_)
};

/* An instruction or an enumerant. */
typedef struct SpvregRow_ {
    unsigned int number;
    unsigned int role : 3, contextWord : 7, list : 22;
} SpvregRow_;

/* This array and others end with a filler, since an array cannot be empty. */
#define SPVREG_PACK_ROW_(entry, number, name, hash, list, role, contextWord) { number, SpvregRole##role, contextWord, SpvregList_##list },
static const SpvregRow_ SpvregRows_[] = { SPVREG_ENTRIES_(SPVREG_PACK_ROW_) { 0, 0, 0, 0 } };

/* Core's instructions, and then those of each SpvregSet. What is left out has no rows. */
#define SPVREG_PACK_GRAMMAR_(table, name) { SpvregStart_##table, SpvregEnd_##table - SpvregStart_##table },
static const SpvregRange_ SpvregInstructionRows_[SpvregSetNone + 2] = { SPVREG_GRAMMARS_(SPVREG_PACK_GRAMMAR_) };

typedef struct SpvregPackedKind_ {
    SpvregRange_ enumerants;
    unsigned int parts;
} SpvregPackedKind_;

#define SPVREG_PACK_KIND_(table, name, encoding, parts) { { SpvregStart_##table, SpvregEnd_##table - SpvregStart_##table }, SpvregList_##parts },
static const SpvregPackedKind_ SpvregPackedKinds_[SpvregKindCount + 1] = { SPVREG_KINDS_(SPVREG_PACK_KIND_) { { 0, 0 }, 0 } };

/* The compiler refuses this type if a grammar outgrows the fields above. */
typedef char SpvregFits_[SpvregItemCount_ < 1 << 22 && SpvregKindCount < 1 << 16 ? 1 : -1];
