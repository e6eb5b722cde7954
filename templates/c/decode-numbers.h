/* The lowest `count` bits, of which there are at most 64. */
static unsigned long long SpvregOnes_(unsigned int count) {
    return count ? ~0ull >> (64 - count) : 0;
}

static unsigned long long SpvregBitsOf_(const SpvregDecodedOperand *operand) {
    unsigned long long high = SpvregWord(&operand->words, 1);
    return (high << 32 | operand->word) & SpvregOnes_(operand->type.width);
}

int SpvregIntegerOf(const SpvregDecodedOperand *operand, uint64_t *bits) {
    unsigned int width = operand->type.width;
    int isSigned = operand->type.format == SpvregFormatSigned;
    if (width < 1 || width > 64 || (!isSigned && operand->type.format != SpvregFormatUnsigned)) return 0;
    *bits = SpvregBitsOf_(operand);
    if (isSigned && *bits >> (width - 1)) *bits |= ~SpvregOnes_(width);
    return 1;
}

static const SpvregFloatLayout_ *SpvregLayoutOf_(const SpvregNumberType *type) {
    static const SpvregFloatLayout_ ieee[] = {
        { 0, SpvregFormIeee_, 5, 10 }, { 0, SpvregFormIeee_, 8, 23 }, { 0, SpvregFormIeee_, 11, 52 }, { 0, SpvregFormIeee_, 0, 0 }
    };
    const SpvregFloatLayout_ *layout = type->format == SpvregFormatFloat ? ieee : SpvregFloatEncodings_;
    if (type->format != SpvregFormatFloat && type->format != SpvregFormatEncodedFloat) return NULL;
    for (; layout->exponentBits; ++layout) {
        unsigned int width = (layout->form != SpvregFormScale_ ? 1u : 0u) + layout->exponentBits + layout->fractionBits;
        if (layout->encoding == type->encoding && width == type->width) return layout;
    }
    return NULL;
}

/* 53 bits times two to the power of `up` minus `down`, with no help from the maths library. */
static double SpvregScale_(unsigned long long significand, unsigned long long up, unsigned long long down) {
    double value = 0;
    unsigned long long bit;
    for (bit = 1ull << 52; bit; bit >>= 1) value = 2 * value + (significand & bit ? 1 : 0);
    for (; up > down; --up) value *= 2;
    for (; up < down; ++up) value /= 2;
    return value;
}

static void SpvregSpellDecimal_(char *text, unsigned long long number) {
    unsigned long long unit = 1;
    while (number / unit >= 10) unit *= 10;
    for (; unit; unit /= 10) *text++ = "0123456789"[number / unit % 10];
    *text = '\0';
}

/* Writes 1.fraction times two to a power, as if the highest exponent were like any other. */
static void SpvregSpellHexadecimal_(char *text, int isNegative, unsigned long long fraction, unsigned int fractionBits, unsigned long long power) {
    if (isNegative) *text++ = '-';
    memcpy(text, "0x1.", 4);
    text += fraction ? 4 : 3;
    for (fraction = fraction << (63 - fractionBits) << 1; fraction; fraction <<= 4) *text++ = "0123456789abcdef"[fraction >> 60];
    *text++ = 'p';
    *text++ = '+';
    SpvregSpellDecimal_(text, power);
}

int SpvregFloatOf(const SpvregDecodedOperand *operand, SpvregFloat *number) {
    const SpvregFloatLayout_ *layout = SpvregLayoutOf_(&operand->type);
    unsigned long long magnitude, fraction, exponent, bias, mostMagnitude;
    int isNegative, isHighest;
    SpvregForm_ form;
    if (!layout) return 0;
    form = layout->form;
    mostMagnitude = SpvregOnes_(layout->exponentBits + layout->fractionBits);
    isNegative = SpvregBitsOf_(operand) > mostMagnitude;
    magnitude = SpvregBitsOf_(operand) & mostMagnitude;
    fraction = magnitude & SpvregOnes_(layout->fractionBits);
    exponent = magnitude >> layout->fractionBits;
    bias = SpvregOnes_(layout->exponentBits - 1);
    isHighest = exponent == 2 * bias + 1;
    number->isFinite = form == SpvregFormIeee_ ? !isHighest : magnitude != mostMagnitude || (form != SpvregFormOneNan_ && form != SpvregFormScale_);

    if (!number->isFinite) number->value = 0;
    else if (form == SpvregFormFixedPoint_) number->value = SpvregScale_(isNegative ? mostMagnitude - magnitude + 1 : magnitude, 0, layout->fractionBits);
    else if (exponent == 0 && form != SpvregFormScale_) number->value = SpvregScale_(fraction, 1, bias + layout->fractionBits);
    else number->value = SpvregScale_(1ull << layout->fractionBits | fraction, exponent, bias + layout->fractionBits);
    if (isNegative) number->value = -number->value;

    number->special[0] = '\0';
    if (form != SpvregFormScale_ && form != SpvregFormFixedPoint_) {
        if (isHighest) SpvregSpellHexadecimal_(number->special, isNegative, fraction, layout->fractionBits, bias + 1);
    } else if (!number->isFinite || (isNegative && !magnitude)) {
        /* spirv-as has no literal for these two, and takes them as raw words. */
        number->special[0] = '!';
        SpvregSpellDecimal_(number->special + 1, SpvregBitsOf_(operand));
    }
    return 1;
}
