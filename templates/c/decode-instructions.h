static const SpvregMeaning_ SpvregNoMeaning_ = { { SpvregFormatNone, 0, 0 }, SpvregSetNone, 0, 0 };

static unsigned int SpvregAtMost_(size_t count, unsigned int most) {
    return count < most ? count & 0xffffffffu : most;
}

SpvregFault SpvregOpenModule(SpvregDecoder *decoder, const unsigned int *words, size_t wordCount, SpvregIdSlot *slots, size_t slotCount) {
    SpvregWords header = { 0, wordCount, words, wordCount > 0 && words[0] != SpvregMagicNumber_ };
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
        if (parsed.match != SpvregMatchOutside && SpvregSets[parsed.set]) meaning->set = parsed.set;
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

/* Which word holds an id of this sort, if one of the first `count` operands is that; or 0. */
static inline size_t SpvregResultWord_(const SpvregDecodedInstruction *instruction, SpvregEncoding encoding, size_t count) {
    size_t index;
    for (index = 0; index < count && index < instruction->entry->operandCount; ++index) {
        if (instruction->entry->operands[index].kind->encoding == encoding) return index + 1 < instruction->words.count ? index + 1 : 0;
    }
    return 0;
}

/* Sets the results, and notes what the result means. Returns 0 if no slot is left. */
static inline int SpvregReadResults_(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction) {
    const SpvregWords *words = &instruction->words;
    size_t type = SpvregResultWord_(instruction, SpvregEncodingResultType, 1);
    size_t result = SpvregResultWord_(instruction, SpvregEncodingResultId, 2);
    SpvregRole role = instruction->entry->role;
    SpvregMeaning_ declared;
    const SpvregMeaning_ *ofType;
    if (type) instruction->resultType = SpvregWordAt_(words, type);
    if (!result) return 1;
    instruction->resultId = SpvregWordAt_(words, result);
    if (role != SpvregRoleNone && role != SpvregRoleSwitch) {
        return !SpvregDeclare_(role, *words, &declared) || SpvregRemember_(decoder, instruction->resultId, &declared);
    }
    ofType = SpvregMeaningAt_(decoder, words, type);
    return ofType->type.format == SpvregFormatNone || SpvregRemember_(decoder, instruction->resultId, ofType);
}

/* Returns 0, for the callers that end with it. */
static int SpvregFail_(SpvregDecodedInstruction *instruction, SpvregFault fault, size_t offset, const SpvregKind *kind, unsigned int number) {
    instruction->due_.left = instruction->depth_ = 0;
    instruction->error.fault = fault;
    instruction->error.offset = offset;
    instruction->error.number = number;
    instruction->error.kind = kind;
    instruction->error.set = fault == SpvregFaultUnknownSetOpcode ? instruction->context_.set : SpvregSetNone;
    return 0;
}

int SpvregNextInstruction(SpvregDecoder *decoder, SpvregDecodedInstruction *instruction) {
    size_t offset = decoder->rest_.offset, count;
    unsigned int first;
    int fits;
    if (!decoder->rest_.count) return 0;
    first = SpvregWordAt_(&decoder->rest_, 0);
    count = first >> 16;
    fits = count > 0 && count <= decoder->rest_.count;
    SpvregTake_(&decoder->rest_, fits ? count : decoder->rest_.count, &instruction->words);
    instruction->rest.offset = offset + 1;
    instruction->rest.count = instruction->words.count - 1;
    instruction->rest.module_ = decoder->rest_.module_;
    instruction->rest.isSwapped_ = decoder->rest_.isSwapped_;
    instruction->entry = fits ? SpvregInstruction(first & 0xffff) : NULL;
    instruction->resultType = instruction->resultId = 0;
    instruction->error.fault = SpvregFaultNone;
    if (!instruction->entry) {
        if (fits) SpvregFail_(instruction, SpvregFaultUnknownOpcode, offset, NULL, first & 0xffff);
        else SpvregFail_(instruction, count ? SpvregFaultCutShort : SpvregFaultZeroWordCount, offset, NULL, 0);
        return 1;
    }
    instruction->context_ = *SpvregMeaningAt_(decoder, &instruction->words, SpvregContextWord_(first & 0xffff));
    instruction->leftOver_ = SpvregFaultExtraWords;
    instruction->due_.operands = instruction->entry->operands;
    instruction->due_.left = instruction->entry->operandCount;
    instruction->depth_ = 0;
    if (!SpvregReadResults_(decoder, instruction)) SpvregFail_(instruction, SpvregFaultOutOfSlots, offset, NULL, 0);
    return 1;
}
