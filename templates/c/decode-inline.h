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

/* Sets all but its words, as for an operand that is one plain word, and moves `due` on. */
SPVREG_FUNCTION void SpvregStartOperand_(SpvregDue_ *due, SpvregDecodedOperand *operand) {
    const SpvregItem_ *item = due->item;
    const SpvregOperand *described = due->operand;
    if (item->quantifier != SpvregQuantifierVariadic) {
        due->item = item + 1;
        if (described) due->operand = described + 1;
    }
    operand->kindId = SPVREG_CAST_(SpvregKindId, item->kind);
    operand->encoding = SPVREG_CAST_(SpvregEncoding, item->encoding);
    operand->kind = NULL;
    operand->name = NULL;
    operand->entry = NULL;
    operand->set = SpvregSetNone;
    operand->type.format = SpvregFormatNone;
    operand->type.width = operand->type.encoding = 0;
    if (described) {
        operand->kind = described->kind;
        operand->name = described->name;
    }
}

/* Each operand in the order of its words, from the result type on. Parameters follow their
** enumerant, a composite gives its parts, and a nested opcode is followed by its operands.
** Returns 0 after the last one, or at an error. */
SPVREG_FUNCTION int SpvregNextOperand(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregItem_ *item = instruction->due_.item;
    SpvregDecodedOperand other;
    /* Most operands are one plain word, and most instructions end where they may. Those need no call. */
    if (instruction->rest.count) {
        if (item->encoding <= instruction->lastPlainEncoding_) {
            SpvregStartOperand_(&instruction->due_, operand);
            operand->word = SpvregWordAt_(&instruction->rest, 0);
            SpvregTake_(&instruction->rest, 1, &operand->words);
            return 1;
        }
    } else if (!instruction->depth_ && item->quantifier != SpvregQuantifierOne && item[item->encoding != SpvregEncodingEnd_].encoding == SpvregEncodingEnd_) {
        return 0;
    }
    /* The caller's operand stays out of the call, so the compiler can drop the fields that are not read. */
    if (!SpvregNextAnyOperand_(instruction, &other)) return 0;
    *operand = other;
    return 1;
}
