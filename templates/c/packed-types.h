/* The packed tables, which the decoder reads. They hold no pointer, so they need no relocation. */

/* Items that are no plain operand. */
enum {
    /* The grammar is wrong about which words are ids, from this operand on. */
    SpvregEncodingMisplaced_ = SpvregEncodingComposite + 1,
    /* Stands for the parameters of a mask's bits. */
    SpvregEncodingBits_,
    SpvregEncodingEnd_
};

/* An operand in a list, or the end of that list. */
typedef struct SpvregItem_ {
    unsigned short kind;
    unsigned char encoding, quantifier;
} SpvregItem_;

/* The rows of one table, which are in numerical order. */
typedef struct SpvregRange_ {
    unsigned int first, count;
} SpvregRange_;
