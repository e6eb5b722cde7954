/* Makes a list due before all others. Returns 0 if the lists are nested too deeply. */
static inline int SpvregPutFirst_(SpvregDecodedInstruction *instruction, unsigned int list, const SpvregOperand *described) {
    if (SpvregItems_[list].encoding == SpvregEncodingEnd_) return 1;
    if (instruction->due_.item->encoding != SpvregEncodingEnd_) {
        if (instruction->depth_ == SpvregMostDepth) return SpvregFail_(instruction, SpvregFaultTooDeep, instruction->rest.offset, SpvregKindCount, 0);
        instruction->later_[instruction->depth_++] = instruction->due_;
    }
    instruction->due_.item = &SpvregItems_[list];
    instruction->due_.operand = described;
    return 1;
}

/* Makes the parameters of the lowest bit that is left due. */
static int SpvregPutBitFirst_(SpvregDecodedInstruction *instruction) {
    SpvregDue_ *due = &instruction->due_;
    unsigned int lowestBit = due->bits & (0u - due->bits);
    const SpvregRow_ *row = SpvregFindRow_(SpvregPackedKinds_[due->mask].enumerants, lowestBit);
    due->bits ^= lowestBit;
    if (!due->bits) due->item = &SpvregItems_[SpvregList_empty];
    return SpvregPutFirst_(instruction, row->list, SpvregOperandsOf_(SpvregEnumerantEntry_(due->mask, row), 0));
}

/* Starts the next operand. Returns 0 if none is due, or at an error. */
static inline int SpvregNextDue_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    SpvregDue_ *due = &instruction->due_;
    for (;;) {
        unsigned int encoding = due->item->encoding;
        if (encoding == SpvregEncodingEnd_) {
            if (!instruction->depth_) return 0;
            *due = instruction->later_[--instruction->depth_];
        } else if (!instruction->rest.count && due->item->quantifier != SpvregQuantifierOne) {
            ++due->item;
            if (due->operand) ++due->operand;
        } else if (encoding <= SpvregEncodingComposite) {
            SpvregStartOperand_(due, operand);
            if (encoding != SpvregEncodingComposite) return 1;
            if (!SpvregPutFirst_(instruction, SpvregPackedKinds_[operand->kindId].parts, operand->kind ? operand->kind->parts_ : NULL)) return 0;
        } else if (encoding == SpvregEncodingBits_) {
            if (!SpvregPutBitFirst_(instruction)) return 0;
        } else if (instruction->rest.count) {
            return SpvregFail_(instruction, SpvregFaultUnknownOperands, instruction->rest.offset, SpvregKindCount, 0);
        } else {
            return SpvregFail_(instruction, SpvregFaultMissingOperand, instruction->rest.offset, SPVREG_CAST_(SpvregKindId, due->item->kind), 0);
        }
    }
}

static inline int SpvregReadValue_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregRow_ *row = SpvregFindRow_(SpvregPackedKinds_[operand->kindId].enumerants, operand->word);
    if (!row) return SpvregFail_(instruction, SpvregFaultUnknownEnumerant, operand->words.offset, operand->kindId, operand->word);
    operand->entry = SpvregEnumerantEntry_(operand->kindId, row);
    return SpvregPutFirst_(instruction, row->list, SpvregOperandsOf_(operand->entry, 0));
}

static int SpvregReadMask_(SpvregDecodedInstruction *instruction, const SpvregDecodedOperand *operand) {
    unsigned int left, unknown = 0, withParameters = 0;
    for (left = operand->word; left; left &= left - 1) {
        unsigned int bit = left & (0u - left);
        const SpvregRow_ *row = SpvregFindRow_(SpvregPackedKinds_[operand->kindId].enumerants, bit);
        if (!row) unknown |= bit;
        else if (SpvregItems_[row->list].encoding != SpvregEncodingEnd_) withParameters |= bit;
    }
    if (unknown) return SpvregFail_(instruction, SpvregFaultUnknownBits, operand->words.offset, operand->kindId, unknown);
    if (!withParameters) return 1;
    if (!SpvregPutFirst_(instruction, SpvregList_bits, NULL)) return 0;
    instruction->due_.mask = operand->kindId;
    instruction->due_.bits = withParameters;
    return 1;
}

/* Core's grammar goes on with any ids. Only a non-semantic set promises that what the tables do
** not know of it is that. */
static int SpvregReadSetInstruction_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregMeaning_ *context = &instruction->context_;
    const SpvregRow_ *row = SpvregFindRow_(SpvregInstructionRows_[context->set + 1], operand->word);
    if (!row && context->set != SpvregSetNone && !context->isNonSemantic) {
        return SpvregFail_(instruction, SpvregFaultUnknownSetOpcode, operand->words.offset, SpvregKindCount, operand->word);
    }
    if (!context->isNonSemantic) instruction->due_.item = &SpvregItems_[SpvregList_empty];
    if (!row || context->isLater) instruction->leftOver_ = SpvregFaultUnknownOperands;
    if (!row) {
        operand->encoding = SpvregEncodingInteger;
        return 1;
    }
    operand->set = context->set;
    operand->entry = SpvregSetEntry_(context->set, row);
    return SpvregPutFirst_(instruction, row->list, SpvregOperandsOf_(operand->entry, 0));
}

static int SpvregReadCoreInstruction_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregRow_ *row = SpvregFindInstruction_(operand->word);
    unsigned int results = 0;
    if (!row) return SpvregFail_(instruction, SpvregFaultUnknownOpcode, operand->words.offset, SpvregKindCount, operand->word);
    operand->entry = SpvregCoreEntry_(row);
    while (SpvregItems_[row->list + results].encoding <= SpvregEncodingResultId) ++results;
    return SpvregPutFirst_(instruction, row->list + results, SpvregOperandsOf_(operand->entry, results));
}

/* Takes the operand's words. Returns 0 if they are not there. */
static inline int SpvregTakeOperand_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand, size_t count) {
    if (count == 0 || count > instruction->rest.count) {
        return SpvregFail_(instruction, SpvregFaultMissingOperand, instruction->rest.offset, operand->kindId, 0);
    }
    operand->word = SpvregWordAt_(&instruction->rest, 0);
    SpvregTake_(&instruction->rest, count, &operand->words);
    return 1;
}

static int SpvregReadNumber_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    unsigned int width = instruction->context_.type.width;
    operand->encoding = SpvregEncodingNumber;
    operand->type = instruction->context_.type;
    if (operand->type.format == SpvregFormatNone) return SpvregFail_(instruction, SpvregFaultUnknownWidth, instruction->rest.offset, SpvregKindCount, 0);
    return SpvregTakeOperand_(instruction, operand, width ? (width - 1) / 32 + 1 : 1);
}

int SpvregNextAnyOperand_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    /* After the plain words, this is the commonest case. */
    if (instruction->due_.item->encoding == SpvregEncodingValue && instruction->rest.count) {
        SpvregStartOperand_(&instruction->due_, operand);
        return SpvregTakeOperand_(instruction, operand, 1) && SpvregReadValue_(instruction, operand);
    }
    if (instruction->error.fault) return 0;
    if (!SpvregNextDue_(instruction, operand)) {
        if (instruction->rest.count && !instruction->error.fault) SpvregFail_(instruction, instruction->leftOver_, instruction->rest.offset, SpvregKindCount, 0);
        return 0;
    }
    switch (operand->encoding) {
    case SpvregEncodingInteger:
        if (instruction->lastPlainEncoding_ < SpvregEncodingInteger) return SpvregReadNumber_(instruction, operand);
        break;
    case SpvregEncodingFloat:
        operand->type.format = SpvregFormatFloat;
        operand->type.width = 32;
        break;
    case SpvregEncodingString: return SpvregTakeOperand_(instruction, operand, SpvregStringWords_(&instruction->rest));
    case SpvregEncodingNumber: return SpvregReadNumber_(instruction, operand);
    case SpvregEncodingSetInstruction: return SpvregTakeOperand_(instruction, operand, 1) && SpvregReadSetInstruction_(instruction, operand);
    case SpvregEncodingCoreInstruction: return SpvregTakeOperand_(instruction, operand, 1) && SpvregReadCoreInstruction_(instruction, operand);
    case SpvregEncodingMask: return SpvregTakeOperand_(instruction, operand, 1) && SpvregReadMask_(instruction, operand);
    case SpvregEncodingValue: return SpvregTakeOperand_(instruction, operand, 1) && SpvregReadValue_(instruction, operand);
    case SpvregEncodingResultType:
    case SpvregEncodingResultId:
    case SpvregEncodingId:
    case SpvregEncodingComposite: break;
    }
    return SpvregTakeOperand_(instruction, operand, 1);
}
