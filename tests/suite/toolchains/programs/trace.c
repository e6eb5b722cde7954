/* Prints all that the decoder finds, as tests/crates/modules/src/bin/trace.rs does. Each module
** and its slots get memory of their exact size, so that the sanitisers see any step outside. */

#include "spirv/unified1/spirv_tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    printf(" %s@%zu(%zu)=", operand->kind->name, operand->words.offset, operand->name ? strlen(operand->name) : 0);
    if (operand->set != SpvregSetNone) printf("%s/", SpvregSets[operand->set]->name);
    if (operand->entry) fputs(operand->entry->name, stdout);
    else if (operand->encoding == SpvregEncodingNumber) printNumber(operand);
    else if (operand->encoding == SpvregEncodingString) printString(operand);
    else if (operand->encoding == SpvregEncodingFloat) printf("f%u", operand->word);
    else printf(operand->encoding <= SpvregEncodingId ? "%%%u" : "%u", operand->word);
}

static void printInstruction(SpvregDecodedInstruction *instruction) {
    const SpvregError *error = &instruction->error;
    if (instruction->entry) {
        printf("%zu %s %u %u", instruction->words.offset, instruction->entry->name, instruction->resultType, instruction->resultId);
    }
    for (SpvregDecodedOperand operand; SpvregNextOperand(instruction, &operand);) printOperand(&operand);
    if (error->fault) {
        const char *name = error->kind ? error->kind->name : error->set != SpvregSetNone ? SpvregSets[error->set]->name : "";
        printf(" fault %d@%zu %s %u", (int)error->fault, error->offset, name, error->number);
    }
    if (instruction->entry) printf(" rest %zu", instruction->rest.count);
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
