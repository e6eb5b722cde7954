static const SpvregMeaning_ SpvregNoMeaning_ = { { SpvregFormatNone, 0, 0 }, SpvregSetNone, 0, 0 };

static unsigned int SpvregAtMost_(size_t count, unsigned int most) {
    return count < most ? count & 0xffffffffu : most;
}

SpvregFault SpvregOpenModule(SpvregDecoder *decoder, const unsigned int *words, size_t wordCount, SpvregIdSlot *slots, size_t slotCount) {
    SpvregWords header = { 0, words, wordCount, wordCount > 0 && words[0] != SpvregMagicNumber_ };
    unsigned int index;
    memset(decoder, 0, sizeof *decoder);
    if (wordCount == 0 || SpvregWord(&header, 0) != SpvregMagicNumber_) return SpvregFaultNoMagicNumber;
    if (wordCount < 5) return SpvregFaultCutShort;
    decoder->version = SpvregWord(&header, 1);
    decoder->generator = SpvregWord(&header, 2) >> 16;
    decoder->generatorVersion = SpvregWord(&header, 2) & 0xffff;
    decoder->bound = SpvregWord(&header, 3);
    decoder->schema = SpvregWord(&header, 4);
    decoder->rest_ = header;
    SpvregSkip_(&decoder->rest_, 5);
    decoder->slots_ = slots;
    decoder->slotCount_ = SpvregAtMost_(slotCount, SpvregAtMost_(SPVREG_ID_SLOTS(wordCount), 0xffffffffu));
    decoder->rootCount_ = SpvregAtMost_(decoder->slotCount_, decoder->bound ? decoder->bound : 1);
    for (index = 0; index < decoder->rootCount_; ++index) slots[index].root_ = 0;
    return SpvregFaultNone;
}

/* The link to an id's slot, which counts from 1, or is 0 where a new one belongs. The bound is only
** a claim, so the ids that share a root form a tree by their bits: no module makes a search long. */
static inline unsigned int *SpvregLinkTo_(const SpvregDecoder *decoder, unsigned int id) {
    unsigned int roots = decoder->rootCount_, bits = id < roots ? 0 : id / roots;
    unsigned int *link = &decoder->slots_[id - bits * roots].root_;
    for (; *link && decoder->slots_[*link - 1].id_ != id; bits >>= 1) link = &decoder->slots_[*link - 1].children_[bits & 1];
    return link;
}

/* Of the id in one of the instruction's words. Word 0 stands for none. */
static inline const SpvregMeaning_ *SpvregMeaningAt_(const SpvregDecoder *decoder, const SpvregWords *words, size_t index) {
    unsigned int link = decoder->usedSlots_ && index && index < words->count ? *SpvregLinkTo_(decoder, SpvregWordAt_(words, index)) : 0;
    return link ? &decoder->slots_[link - 1].meaning_ : &SpvregNoMeaning_;
}

/* Returns 0 if no slot is left. */
static inline int SpvregRemember_(SpvregDecoder *decoder, unsigned int id, const SpvregMeaning_ *meaning) {
    unsigned int *link = decoder->rootCount_ ? SpvregLinkTo_(decoder, id) : NULL;
    if (!link || (!*link && decoder->usedSlots_ == decoder->slotCount_)) return 0;
    if (!*link) {
        SpvregIdSlot *slot = &decoder->slots_[decoder->usedSlots_];
        slot->id_ = id;
        slot->children_[0] = slot->children_[1] = 0;
        *link = ++decoder->usedSlots_;
    }
    decoder->slots_[*link - 1].meaning_ = *meaning;
    return 1;
}

/* What a type's declaration or an import makes of its result. Returns 0 if it is cut short. */
static int SpvregDeclare_(SpvregRole role, SpvregWords words, SpvregMeaning_ *meaning) {
    *meaning = SpvregNoMeaning_;
    if (words.count < 3) return 0;
    SpvregSkip_(&words, 2);
    if (role == SpvregRoleImport) {
        /* No set has a name as long, so it does no harm to truncate one. */
        char name[256];
        SpvregImport parsed;
        if (!SpvregStringWords_(&words)) return 0;
        SpvregCopyString(&words, name, sizeof name);
        parsed = SpvregParseImport(name);
#ifndef SPVREG_TABLES_NO_SETS
        if (parsed.match != SpvregMatchOutside) meaning->set = parsed.set;
#endif
        meaning->isLater = parsed.match == SpvregMatchLater;
        meaning->isNonSemantic = strncmp(name, "NonSemantic.", strlen("NonSemantic.")) == 0;
    } else if (role == SpvregRoleFloatType) {
        meaning->type.format = words.count > 1 ? SpvregFormatEncodedFloat : SpvregFormatFloat;
        meaning->type.width = SpvregWord(&words, 0);
        meaning->type.encoding = SpvregWord(&words, 1);
    } else {
        meaning->type.format = words.count > 1 && !SpvregWord(&words, 1) ? SpvregFormatUnsigned : SpvregFormatSigned;
        meaning->type.width = SpvregWord(&words, 0);
    }
    return 1;
}

/* Sets the results, and notes what the result means. Returns 0 if no slot is left. */
static inline int SpvregReadResults_(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction, const SpvregRow_ *row) {
    const SpvregWords *words = &instruction->words;
    const SpvregItem_ *items = &SpvregItems_[row->list];
    size_t type = items[0].encoding == SpvregEncodingResultType, result = 1;
    SpvregRole role = SPVREG_CAST_(SpvregRole, row->role);
    SpvregMeaning_ declared;
    const SpvregMeaning_ *ofType;
    if (words->count < 2 || items[0].encoding == SpvregEncodingEnd_) return 1;
    if (type) instruction->resultType = SpvregWordAt_(words, 1);
    if (items[0].encoding != SpvregEncodingResultId) {
        if (items[1].encoding != SpvregEncodingResultId || words->count < 3) return 1;
        result = 2;
    }
    instruction->resultId = SpvregWordAt_(words, result);
    if (role != SpvregRoleNone && role != SpvregRoleSwitch) {
        return !SpvregDeclare_(role, *words, &declared) || SpvregRemember_(decoder, instruction->resultId, &declared);
    }
    ofType = SpvregMeaningAt_(decoder, words, type);
    return ofType->type.format == SpvregFormatNone || SpvregRemember_(decoder, instruction->resultId, ofType);
}

/* Returns 0, for the callers that end with it. */
static int SpvregFail_(SpvregDecodedInstruction *instruction, SpvregFault fault, size_t offset, SpvregKindId kind, unsigned int number) {
    instruction->due_.item = &SpvregItems_[SpvregList_empty];
    instruction->depth_ = 0;
    instruction->error.fault = fault;
    instruction->error.offset = offset;
    instruction->error.number = number;
    instruction->error.kindId = kind;
    instruction->error.kind = SPVREG_POINTER_(kind == SpvregKindCount ? NULL : &SpvregKinds[kind]);
    instruction->error.set = fault == SpvregFaultUnknownSetOpcode ? instruction->context_.set : SpvregSetNone;
    return 0;
}

/* Takes an instruction of `count` words, and sets what holds until its row is known. */
static inline void SpvregStartInstruction_(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction, unsigned int opcode, size_t count) {
    SpvregWords words;
    SpvregTake_(&decoder->rest_, count, &words);
    instruction->words.offset = words.offset;
    instruction->words.count = count;
    instruction->rest.offset = words.offset + 1;
    instruction->rest.count = count - 1;
    instruction->words.module_ = instruction->rest.module_ = words.module_;
    instruction->words.isSwapped_ = instruction->rest.isSwapped_ = words.isSwapped_;
    instruction->opcode = opcode;
    instruction->resultType = instruction->resultId = 0;
    instruction->lastPlainEncoding_ = SpvregEncodingInteger;
}

/* For an instruction whose opcode is unknown, or whose word count is wrong. Returns 1. */
static int SpvregTakeUnknown_(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction, unsigned int opcode, size_t count) {
    int fits = count > 0 && count <= decoder->rest_.count;
    SpvregFault fault = fits ? SpvregFaultUnknownOpcode : count ? SpvregFaultCutShort : SpvregFaultZeroWordCount;
    SpvregStartInstruction_(decoder, instruction, opcode, fits ? count : decoder->rest_.count);
    instruction->isKnown = 0;
    instruction->entry = NULL;
    return !SpvregFail_(instruction, fault, instruction->words.offset, SpvregKindCount, fits ? opcode : 0);
}

int SpvregNextInstruction(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction) {
    const SpvregRow_ *row;
    unsigned int first, opcode;
    size_t count;
    if (!decoder->rest_.count) return 0;
    first = SpvregWordAt_(&decoder->rest_, 0);
    opcode = first & 0xffff;
    count = first >> 16;
    row = SpvregFindInstruction_(opcode);
    if (!row || count - 1 >= decoder->rest_.count) return SpvregTakeUnknown_(decoder, instruction, opcode, count);
    SpvregStartInstruction_(decoder, instruction, opcode, count);
    instruction->isKnown = 1;
    instruction->entry = SpvregCoreEntry_(row);
    instruction->error.fault = SpvregFaultNone;
    instruction->leftOver_ = SpvregFaultExtraWords;
    instruction->due_.item = &SpvregItems_[row->list];
    instruction->due_.operand = SPVREG_POINTER_(instruction->entry->operands);
    instruction->depth_ = 0;
    instruction->context_ = SpvregNoMeaning_;
    if (row->contextWord) {
        instruction->context_ = *SpvregMeaningAt_(decoder, &instruction->words, row->contextWord);
        if (row->role == SpvregRoleSwitch) instruction->lastPlainEncoding_ = SpvregEncodingId;
    }
    if (!SpvregReadResults_(decoder, instruction, row)) SpvregFail_(instruction, SpvregFaultOutOfSlots, instruction->words.offset, SpvregKindCount, 0);
    return 1;
}
