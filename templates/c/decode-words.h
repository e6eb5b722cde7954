unsigned int SpvregWord(const SpvregWords *words, size_t index) {
    return index < words->count ? SpvregWordAt_(words, index) : 0;
}

static inline void SpvregSkip_(SpvregWords *words, size_t count) {
    words->offset += count;
    words->count -= count;
}

/* How many words the string at their start takes, or 0 if it does not end. */
static size_t SpvregStringWords_(const SpvregWords *words) {
    size_t index;
    for (index = 0; index < words->count; ++index) {
        unsigned int word = words->module_[words->offset + index];
        /* Only a zero byte can be the first to borrow while its own top bit is clear. */
        if ((word - 0x01010101u) & ~word & 0x80808080u) return index + 1;
    }
    return 0;
}

size_t SpvregCopyString(const SpvregWords *words, char *text, size_t size) {
    size_t length;
    for (length = 0;; ++length) {
        unsigned char byte = SpvregWord(words, length / 4) >> length % 4 * 8 & 0xff;
        if (!byte) break;
        if (length < size) memcpy(text + length, &byte, 1);
    }
    if (size > 0) text[length < size ? length : size - 1] = '\0';
    return length;
}

const char *SpvregFaultText(SpvregFault fault) {
    switch (fault) {
    case SpvregFaultNone: break;
    case SpvregFaultNoMagicNumber: return "this is no SPIR-V module";
    case SpvregFaultCutShort: return "the module is cut short";
    case SpvregFaultZeroWordCount: return "the word count is zero";
    case SpvregFaultUnknownOpcode: return "unknown opcode";
    case SpvregFaultUnknownSetOpcode: return "unknown opcode of a set";
    case SpvregFaultUnknownEnumerant: return "unknown enumerant";
    case SpvregFaultUnknownBits: return "unknown bits";
    case SpvregFaultUnknownWidth: return "the literal's type is no known number type";
    case SpvregFaultMissingOperand: return "the instruction ends before an operand does";
    case SpvregFaultExtraWords: return "the instruction goes on after its last operand";
    case SpvregFaultUnknownOperands: return "the words that are left may be ids or literals";
    case SpvregFaultOutOfSlots: return "the decoder has too few slots for ids";
    case SpvregFaultTooDeep: return "the operands are nested too deeply";
    }
    return "no fault";
}

typedef enum SpvregForm_ {
    /* The highest exponent is for infinities and NaNs. */
    SpvregFormIeee_,
    /* No infinity. With every bit of the exponent and the fraction set, it is a NaN. */
    SpvregFormOneNan_,
    SpvregFormFinite_,
    /* As one NaN, with no sign, no zero and no subnormal number. */
    SpvregFormScale_,
    /* Two's complement, with the exponent's bits before the point. */
    SpvregFormFixedPoint_
} SpvregForm_;

typedef struct SpvregFloatLayout_ {
    unsigned int encoding;
    SpvregForm_ form;
    unsigned int exponentBits, fractionBits;
} SpvregFloatLayout_;
