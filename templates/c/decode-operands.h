/* Makes `left` operands due before all others: those at `operands`, or else the last parts of a
** composite, or the parameters of these bits of a mask. Returns 0 if they are nested too deeply. */
static inline int SpvregPutFirst_(SpvregDecodedInstruction *instruction, const SpvregOperand *operands, const SpvregKind *kind, unsigned int left) {
    if (!left) return 1;
    if (instruction->due_.left) {
        if (instruction->depth_ == SpvregMostDepth) return SpvregFail_(instruction, SpvregFaultTooDeep, instruction->rest.offset, NULL, 0);
        instruction->later_[instruction->depth_++] = instruction->due_;
    }
    instruction->due_.operands = operands;
    instruction->due_.kind = kind;
    instruction->due_.left = left;
    return 1;
}

static inline int SpvregPutEntryFirst_(SpvregDecodedInstruction *instruction, const SpvregEntry *entry) {
    return SpvregPutFirst_(instruction, entry->operands, NULL, entry->operandCount);
}

/* Starts the next operand. Returns 0 if none is due, or at an error. */
static inline int SpvregNextDue_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    SpvregDue_ *due = &instruction->due_;
    for (;;) {
        if (!due->left) {
            if (!instruction->depth_) return 0;
            *due = instruction->later_[--instruction->depth_];
        }
        if (due->operands) {
            const SpvregOperand *next = due->operands;
            int isAbsent = !instruction->rest.count && next->quantifier != SpvregQuantifierOne;
            if (isAbsent || next->quantifier != SpvregQuantifierVariadic) {
                ++due->operands;
                --due->left;
            }
            if (isAbsent) continue;
            SpvregStartOperand_(operand, next->kind, next->name);
        } else if (due->kind->baseCount) {
            SpvregStartOperand_(operand, due->kind->bases[due->kind->baseCount - due->left--], NULL);
        } else {
            unsigned int lowestBit = due->left & (0u - due->left);
            due->left ^= lowestBit;
            if (!SpvregPutEntryFirst_(instruction, SpvregNumbered(&due->kind->enumerants, lowestBit))) return 0;
            continue;
        }
        if (!operand->kind->baseCount) return 1;
        if (!SpvregPutFirst_(instruction, NULL, operand->kind, operand->kind->baseCount & 0xffffffffu)) return 0;
    }
}

static int SpvregReadMask_(SpvregDecodedInstruction *instruction, const SpvregDecodedOperand *operand) {
    unsigned int left, unknown = 0, withParameters = 0;
    for (left = operand->word; left; left &= left - 1) {
        unsigned int bit = left & (0u - left);
        const SpvregEntry *entry = SpvregNumbered(&operand->kind->enumerants, bit);
        if (!entry) unknown |= bit;
        else if (entry->operandCount) withParameters |= bit;
    }
    if (unknown) return SpvregFail_(instruction, SpvregFaultUnknownBits, operand->words.offset, operand->kind, unknown);
    return SpvregPutFirst_(instruction, NULL, operand->kind, withParameters);
}

/* Core's grammar goes on with any ids. Only a non-semantic set promises that what the tables do
** not know of it is that. */
static int SpvregReadSetInstruction_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregMeaning_ *context = &instruction->context_;
    const SpvregGrammar *grammar = SpvregSets[context->set];
    operand->entry = grammar ? SpvregNumbered(&grammar->instructions, operand->word) : NULL;
    if (!operand->entry && grammar && !context->isNonSemantic) {
        return SpvregFail_(instruction, SpvregFaultUnknownSetOpcode, operand->words.offset, NULL, operand->word);
    }
    if (!context->isNonSemantic) instruction->due_.left = 0;
    if (!operand->entry || context->isLater) instruction->leftOver_ = SpvregFaultUnknownOperands;
    if (!operand->entry) {
        operand->encoding = SpvregEncodingInteger;
        return 1;
    }
    operand->set = context->set;
    return SpvregPutEntryFirst_(instruction, operand->entry);
}

static int SpvregReadCoreInstruction_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    const SpvregEntry *entry = operand->entry = SpvregInstruction(operand->word);
    unsigned int index;
    if (!entry) return SpvregFail_(instruction, SpvregFaultUnknownOpcode, operand->words.offset, NULL, operand->word);
    for (index = 0; index < entry->operandCount; ++index) {
        SpvregEncoding encoding = entry->operands[index].kind->encoding;
        if (encoding != SpvregEncodingResultType && encoding != SpvregEncodingResultId) {
            return SpvregPutFirst_(instruction, &entry->operands[index], NULL, entry->operandCount - index);
        }
    }
    return 1;
}

/* Takes the operand's words. Returns 0 if they are not there. */
static inline int SpvregTakeOperand_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand, size_t count) {
    if (count == 0 || count > instruction->rest.count) {
        return SpvregFail_(instruction, SpvregFaultMissingOperand, instruction->rest.offset, operand->kind, 0);
    }
    operand->word = SpvregWordAt_(&instruction->rest, 0);
    SpvregTake_(&instruction->rest, count, &operand->words);
    return 1;
}

static int SpvregReadNumber_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    unsigned int width = instruction->context_.type.width;
    operand->encoding = SpvregEncodingNumber;
    operand->type = instruction->context_.type;
    if (operand->type.format == SpvregFormatNone) return SpvregFail_(instruction, SpvregFaultUnknownWidth, instruction->rest.offset, NULL, 0);
    return SpvregTakeOperand_(instruction, operand, width ? (width - 1) / 32 + 1 : 1);
}

int SpvregNextAnyOperand_(SpvregDecodedInstruction *instruction, SpvregDecodedOperand *operand) {
    if (instruction->error.fault) return 0;
    if (!SpvregNextDue_(instruction, operand)) {
        if (instruction->rest.count && !instruction->error.fault) SpvregFail_(instruction, instruction->leftOver_, instruction->rest.offset, NULL, 0);
        return 0;
    }
    switch (operand->encoding) {
    case SpvregEncodingInteger:
        if (instruction->entry->role == SpvregRoleSwitch) return SpvregReadNumber_(instruction, operand);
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
    case SpvregEncodingValue:
        if (!SpvregTakeOperand_(instruction, operand, 1)) return 0;
        operand->entry = SpvregNumbered(&operand->kind->enumerants, operand->word);
        if (operand->entry) return SpvregPutEntryFirst_(instruction, operand->entry);
        return SpvregFail_(instruction, SpvregFaultUnknownEnumerant, operand->words.offset, operand->kind, operand->word);
    case SpvregEncodingResultType:
    case SpvregEncodingResultId:
    case SpvregEncodingId: break;
    case SpvregEncodingComposite: /* One with no parts. */
        operand->encoding = SpvregEncodingInteger;
        break;
    }
    return SpvregTakeOperand_(instruction, operand, 1);
}
