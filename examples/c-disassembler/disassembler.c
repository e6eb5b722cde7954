/* Prints a SPIR-V module as `spirv-dis --raw-id` does. spirv_tables.h decodes; this only prints.
**
**     cc -I generated/include examples/c-disassembler/disassembler.c -o disassembler
*/

#define SPVREG_TABLES_IMPLEMENTATION
#include "spirv/unified1/spirv_tables.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_WORDS = 1 << 24 };

static unsigned int words[MOST_WORDS];
static SpvregIdSlot slots[SPVREG_ID_SLOTS(MOST_WORDS)];
/* As long as an instruction can be. */
static char text[4 << 16];

static void printString(const SpvregDecodedOperand *operand) {
    SpvregCopyString(&operand->words, text, sizeof text);
    fputs(" \"", stdout);
    for (const char *next = text; *next; ++next) printf(*next == '"' || *next == '\\' ? "\\%c" : "%c", *next);
    putchar('"');
}

static void printNumber(const SpvregDecodedOperand *operand) {
    uint64_t bits;
    SpvregFloat number;
    if (SpvregIntegerOf(operand, &bits)) {
        if (operand->type.format == SpvregFormatSigned) printf(" %lld", (long long)bits);
        else printf(" %llu", (unsigned long long)bits);
    } else if (SpvregFloatOf(operand, &number)) {
        if (*number.special) printf(" %s", number.special);
        else printf(" %.*g", operand->type.format == SpvregFormatFloat && operand->type.width <= 32 ? 9 : 17, number.value);
    } else {
        fputs(" 0x", stdout);
        for (size_t index = operand->words.count; index-- > 0;) printf("%08x", SpvregWord(&operand->words, index));
    }
}

static void printOperand(const SpvregDecodedOperand *operand) {
    switch (operand->encoding) {
    case SpvregEncodingResultId: break;
    case SpvregEncodingResultType:
    case SpvregEncodingId: printf(" %%%u", operand->word); break;
    case SpvregEncodingString: printString(operand); break;
    case SpvregEncodingFloat:
    case SpvregEncodingNumber: printNumber(operand); break;
    case SpvregEncodingValue:
    case SpvregEncodingSetInstruction: printf(" %s", operand->entry->name); break;
    case SpvregEncodingCoreInstruction: printf(" %s", operand->entry->name + strlen("Op")); break;
    case SpvregEncodingMask:
        SpvregFormatMask(operand->kind->id, operand->word, text, sizeof text);
        printf(" %s", text);
        break;
    default: printf(" %u", operand->word);
    }
}

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return fail("usage: disassembler MODULE");
    size_t bytes = fread(words, 1, sizeof words, file), count = bytes / sizeof *words;
    fclose(file);
    if (count == MOST_WORDS) return fail("the module is too large");
    if (bytes % sizeof *words) return fail(SpvregFaultText(SpvregFaultCutShort));

    SpvregDecoder decoder;
    SpvregFault fault = SpvregOpenModule(&decoder, words, count, slots, SPVREG_ID_SLOTS(count));
    if (fault) return fail(SpvregFaultText(fault));
    int status = EXIT_SUCCESS;
    for (SpvregDecodedInstruction instruction; SpvregNextInstruction(&decoder, &instruction);) {
        if (instruction.entry) {
            if (instruction.resultId) printf("%%%u = ", instruction.resultId);
            fputs(instruction.entry->name, stdout);
            for (SpvregDecodedOperand operand; SpvregNextOperand(&instruction, &operand);) printOperand(&operand);
            putchar('\n');
        }
        if (instruction.error.fault) {
            fprintf(stderr, "word %zu: ", instruction.error.offset);
            status = fail(SpvregFaultText(instruction.error.fault));
        }
    }
    return status;
}
