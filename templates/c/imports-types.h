typedef enum SpvregMatch_ {
    SpvregMatchNone,
    /* A version that these headers describe. */
    SpvregMatchKnown,
    /* A later version of a rolling set: what is known still decodes, but its meaning may differ. */
    SpvregMatchLater,
    /* A version outside the rolling rule, or another one of a set that does not roll. */
    SpvregMatchOutside
} SpvregMatch;

typedef struct SpvregImport_ {
    SpvregMatch match;
    SpvregSet set;
    /* For a version that is mapped to a published one, that one. */
    unsigned int version;
} SpvregImport;
