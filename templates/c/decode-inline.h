SPVREG_FUNCTION unsigned int SpvregWordAt_(const SpvregWords *words, size_t index) {
    unsigned int word = words->module_[words->offset + index];
    return words->isSwapped_ ? word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24 : word;
}

/* Moves the first `count` words of `rest` to `taken`. A copy of the whole struct would stall the
** processor, since a part of it has just been written. */
SPVREG_FUNCTION void SpvregTake_(SpvregWords *rest, size_t count, SpvregWords *taken) {
    size_t offset = rest->offset;
    rest->offset = offset + count;
    rest->count -= count;
    taken->offset = offset;
    taken->count = count;
    taken->module_ = rest->module_;
    taken->isSwapped_ = rest->isSwapped_;
}

/* Sets all but its words, as for an operand that is one plain word. */
SPVREG_FUNCTION void SpvregStartOperand_(SpvregDecodedOperand *operand, const SpvregKind *kind, const char *name) {
    operand->kind = kind;
    operand->name = name;
    operand->encoding = kind->encoding;
    operand->entry = NULL;
    operand->set = SpvregSetNone;
    operand->type.format = SpvregFormatNone;
    operand->type.width = operand->type.encoding = 0;
}

/* Each operand in the order of its words, from the result type on. Parameters follow their
** enumerant, a composite gives its parts, and a nested opcode is followed by its operands.
** Returns 0 after the last one, or at an error. */
SPVREG_FUNCTION int SpvregNextOperand(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    SpvregDue_ *due = &instruction->due_;
    const SpvregOperand *next = instruction->rest.count && due->left ? due->operands : NULL;
    /* Most operands are ids, and most instructions end where they should. Those need no call. */
    if (next && next->kind->encoding <= SpvregEncodingId && !next->kind->baseCount) {
        if (next->quantifier != SpvregQuantifierVariadic) {
            ++due->operands;
            --due->left;
        }
        SpvregStartOperand_(operand, next->kind, next->name);
        operand->word = SpvregWordAt_(&instruction->rest, 0);
        SpvregTake_(&instruction->rest, 1, &operand->words);
        return 1;
    }
    return (due->left || instruction->depth_ || instruction->rest.count) && SpvregNextAnyOperand_(instruction, operand);
}
