/* Prints all that the decoder finds, as tests/crates/modules/src/bin/trace.rs does. Each module
** and its slots get memory of their exact size, so that the sanitisers see any step outside.
**
** The compact decoder has no names of operands, so the lengths in parentheses are left out. */

#include "spirv/unified1/spirv_tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef SPVREG_TABLES_COMPACT
#define KIND_NAME(decoded) (decoded->kindId == SpvregKindCount ? NULL : SpvregKindName(decoded->kindId))
#define INSTRUCTION_NAME(instruction) (instruction->isKnown ? SpvregInstructionName(instruction->opcode) : NULL)

static const char *entryName(const SpvregDecodedOperand *operand) {
    if (operand->encoding == SpvregEncodingValue) return SpvregEnumerantName(operand->kindId, operand->word);
    if (operand->encoding == SpvregEncodingSetInstruction) return SpvregSetInstructionName(operand->set, operand->word);
    return operand->encoding == SpvregEncodingCoreInstruction ? SpvregInstructionName(operand->word) : NULL;
}
#else
#define KIND_NAME(decoded) (decoded->kind ? decoded->kind->name : NULL)
#define INSTRUCTION_NAME(instruction) (instruction->entry ? instruction->entry->name : NULL)

static const char *entryName(const SpvregDecodedOperand *operand) {
    return operand->entry ? operand->entry->name : NULL;
}
#endif

static void printNumber(const SpvregDecodedOperand *operand) {
    uint64_t bits;
    SpvregFloat number;
    printf("%c%u:%u:", "-usfe"[operand->type.format], operand->type.width, operand->type.encoding);
    if (SpvregIntegerOf(operand, &bits)) {
        printf("%llu", (unsigned long long)bits);
    } else if (!SpvregFloatOf(operand, &number)) {
        for (size_t index = 0; index < operand->words.count; ++index) printf("%u,", SpvregWord(&operand->words, index));
    } else {
        memcpy(&bits, &number.value, sizeof bits);
        if (number.isFinite) printf("%llu", (unsigned long long)bits);
        fputs(number.special, stdout);
    }
}

static void printString(const SpvregDecodedOperand *operand) {
    size_t length = SpvregCopyString(&operand->words, NULL, 0);
    char *text = malloc(length + 1);
    SpvregCopyString(&operand->words, text, length + 1);
    for (const char *next = text; *next; ++next) printf("%02x", *next & 0xff);
    free(text);
}

static void printOperand(const SpvregDecodedOperand *operand) {
    const char *kind = KIND_NAME(operand), *entry = entryName(operand);
    printf(" %s@%zu", kind ? kind : "", operand->words.offset);
#ifndef SPVREG_TABLES_COMPACT
    printf("(%zu)", operand->name ? strlen(operand->name) : 0);
#endif
    putchar('=');
    if (operand->set != SpvregSetNone) printf("%d/", (int)operand->set);
    if (entry) fputs(entry, stdout);
    else if (operand->encoding == SpvregEncodingNumber) printNumber(operand);
    else if (operand->encoding == SpvregEncodingString) printString(operand);
    else if (operand->encoding == SpvregEncodingFloat) printf("f%u", operand->word);
    else printf(operand->encoding <= SpvregEncodingId ? "%%%u" : "%u", operand->word);
}

static void printInstruction(SpvregDecodedInstruction *instruction) {
    const SpvregError *error = &instruction->error;
    const char *name = INSTRUCTION_NAME(instruction);
    if (name) printf("%zu %s %u %u", instruction->words.offset, name, instruction->resultType, instruction->resultId);
    for (SpvregDecodedOperand operand; SpvregNextOperand(instruction, &operand);) printOperand(&operand);
    if (error->fault) {
        const char *kind = KIND_NAME(error);
        printf(" fault %d@%zu %s", (int)error->fault, error->offset, kind ? kind : "");
        if (error->set != SpvregSetNone) printf("%d", (int)error->set);
        printf(" %u", error->number);
    }
    if (name) printf(" rest %zu", instruction->rest.count);
    putchar('\n');
}

int main(int argc, char **argv) {
    FILE *file = fopen(argv[argc - 1], "rb");
    for (unsigned int count; fread(&count, sizeof count, 1, file);) {
        unsigned int *words = malloc(count * sizeof *words);
        SpvregIdSlot *slots = malloc(SPVREG_ID_SLOTS(count) * sizeof *slots);
        SpvregDecoder decoder;
        if (fread(words, sizeof *words, count, file) != count) return EXIT_FAILURE;
        SpvregFault fault = SpvregOpenModule(&decoder, words, count, slots, SPVREG_ID_SLOTS(count));
        if (fault) printf("module %d\n", (int)fault);
        else printf("module %u.%u %u %u %u %u\n", decoder.version >> 16 & 0xff, decoder.version >> 8 & 0xff, decoder.generator,
                    decoder.generatorVersion, decoder.bound, decoder.schema);
        for (SpvregDecodedInstruction instruction; SpvregNextInstruction(&decoder, &instruction);) printInstruction(&instruction);
        free(words);
        free(slots);
    }
    return fclose(file);
}
