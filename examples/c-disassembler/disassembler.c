/* Prints a SPIR-V module as `spirv-dis --raw-id` does, from spirv_tables.h alone.
**
**     cc -I generated/include examples/c-disassembler/disassembler.c -o disassembler
*/

#define SPVREG_TABLES_IMPLEMENTATION
#include "spirv/unified1/spirv_tables.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC_NUMBER = 0x07230203, HEADER_WORDS = 5, MOST_WORDS = 1 << 24, MOST_IDS = 1 << 22, DEEPEST = 64 };

/* What is known about an id: its numeric type, or the set that it imports. */
typedef struct {
    uint32_t width;
    int isFloat, isSigned;
    const SpvregGrammar *set;
} Meaning;

/* The instruction that is being printed. */
typedef struct {
    const SpvregEntry *entry;
    const uint32_t *start, *next, *end;
    int depth;
} Cursor;

static uint32_t words[MOST_WORDS];
static Meaning meanings[MOST_IDS];

static void fail(const uint32_t *at, const char *why) {
    fprintf(stderr, "word %ld: %s\n", (long)(at - words), why);
    exit(EXIT_FAILURE);
}

static uint32_t take(Cursor *cursor) {
    if (cursor->next == cursor->end) fail(cursor->next, "an operand is missing");
    return *cursor->next++;
}

static Meaning *meaningOf(const uint32_t *id) {
    if (*id >= MOST_IDS) fail(id, "the id is too large");
    return &meanings[*id];
}

/* Takes a string, and returns a copy that lasts until the next one is taken. */
static const char *takeString(Cursor *cursor) {
    static char text[4 << 16];
    size_t length = 0;
    do {
        uint32_t word = take(cursor);
        for (int shift = 0; shift < 32; shift += 8) text[length++] = (char)(word >> shift);
    } while (!memchr(text + length - 4, 0, 4));
    return text;
}

static void printString(const char *text) {
    fputs(" \"", stdout);
    for (; *text; ++text) printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    putchar('"');
}

static double asFloat(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* A number of the type of the first operand. */
static void printNumber(Cursor *cursor) {
    const Meaning *type = meaningOf(cursor->start + 1);
    uint32_t low = take(cursor);
    uint64_t bits = low | (type->width > 32 ? (uint64_t)take(cursor) << 32 : 0);
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    if (type->width == 0 || type->width > 64) fail(cursor->start, "the number's width is not supported");
    else if (type->isFloat && type->width == 64) printf(" %.17g", wide);
    else if (type->isFloat && type->width == 32) printf(" %.9g", asFloat(low));
    else if (type->isFloat) printf(" %a", asFloat((low & 0x8000) << 16 | (low & 0x7fff) << 13) * 0x1p112);
    else if (type->isSigned) printf(" %" PRId64, type->width > 32 ? (int64_t)bits : (int32_t)low);
    else printf(" %" PRIu64, bits);
}

static void printOperands(Cursor *cursor, const SpvregEntry *entry, unsigned int first);

/* Prints the entry that the last word named, without the first letters of its name. */
static void printEntry(Cursor *cursor, const SpvregEntry *entry, size_t letters, unsigned int firstOperand) {
    if (!entry) fail(cursor->next - 1, "the number is unknown");
    printf(" %s", entry->name + letters);
    printOperands(cursor, entry, firstOperand);
}

static void printMask(Cursor *cursor, SpvregKindId kind) {
    char names[2048];
    uint32_t mask = take(cursor);
    SpvregFormatMask(kind, mask, names, sizeof names);
    printf(" %s", names);
    for (uint32_t bit = 1; bit; bit <<= 1) {
        const SpvregEntry *entry = mask & bit ? SpvregEnumerant(kind, bit) : NULL;
        if (entry) printOperands(cursor, entry, 0);
    }
}

static void printSetInstruction(Cursor *cursor) {
    const SpvregGrammar *set = meaningOf(cursor->next - 1)->set;
    uint32_t opcode = take(cursor);
    if (set) printEntry(cursor, SpvregNumbered(&set->instructions, opcode), 0, 0);
    else printf(" %" PRIu32, opcode);
}

static void printOperand(Cursor *cursor, const SpvregKind *kind) {
    switch (kind->encoding) {
    case SpvregEncodingResultId: take(cursor); break;
    case SpvregEncodingResultType:
    case SpvregEncodingId: printf(" %%%" PRIu32, take(cursor)); break;
    case SpvregEncodingInteger:
        if (cursor->entry->role == SpvregRoleSwitch) printNumber(cursor);
        else printf(" %" PRIu32, take(cursor));
        break;
    case SpvregEncodingFloat: printf(" %.9g", asFloat(take(cursor))); break;
    case SpvregEncodingString: printString(takeString(cursor)); break;
    case SpvregEncodingNumber: printNumber(cursor); break;
    case SpvregEncodingSetInstruction: printSetInstruction(cursor); break;
    case SpvregEncodingCoreInstruction: printEntry(cursor, SpvregInstruction(take(cursor)), strlen("Op"), 2); break;
    case SpvregEncodingValue: printEntry(cursor, SpvregEnumerant(kind->id, take(cursor)), 0, 0); break;
    case SpvregEncodingMask: printMask(cursor, kind->id); break;
    case SpvregEncodingComposite:
        for (size_t index = 0; index < kind->baseCount; ++index) printOperand(cursor, kind->bases[index]);
        break;
    }
}

static void printOperands(Cursor *cursor, const SpvregEntry *entry, unsigned int first) {
    if (++cursor->depth > DEEPEST) fail(cursor->next, "the operands are nested too deeply");
    for (unsigned int index = first; index < entry->operandCount; ++index) {
        const SpvregOperand *operand = &entry->operands[index];
        if (operand->quantifier != SpvregQuantifierOne && cursor->next == cursor->end) continue;
        do printOperand(cursor, operand->kind);
        while (operand->quantifier == SpvregQuantifierVariadic && cursor->next != cursor->end);
    }
    --cursor->depth;
}

/* Prints `%id = `, and notes what the id means. */
static void printResult(Cursor cursor) {
    Meaning meaning = { 0, 0, 0, NULL };
    if (SpvregOpHasResultType(cursor.entry->number)) {
        take(&cursor);
        meaning = *meaningOf(cursor.next - 1);
    }
    printf("%%%" PRIu32 " = ", take(&cursor));
    Meaning *result = meaningOf(cursor.next - 1);
    SpvregRole role = cursor.entry->role;
    if (role == SpvregRoleIntegerType || role == SpvregRoleFloatType) {
        meaning.width = take(&cursor);
        meaning.isFloat = role == SpvregRoleFloatType;
        meaning.isSigned = !meaning.isFloat && take(&cursor);
    } else if (role == SpvregRoleImport) {
        meaning.set = SpvregImportedGrammar(takeString(&cursor));
    }
    *result = meaning;
}

static uint32_t swapped(uint32_t word) {
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: disassembler MODULE\n", stderr);
        return EXIT_FAILURE;
    }
    size_t count = fread(words, sizeof *words, MOST_WORDS, file);
    fclose(file);
    if (swapped(words[0]) == MAGIC_NUMBER) {
        for (size_t index = 0; index < count; ++index) words[index] = swapped(words[index]);
    }
    if (count < HEADER_WORDS || words[0] != MAGIC_NUMBER) fail(words, "this is no SPIR-V module");
    if (count == MOST_WORDS) fail(words, "the module is too large");

    for (size_t at = HEADER_WORDS, length; at < count; at += length) {
        length = words[at] >> 16;
        if (length == 0 || length > count - at) fail(words + at, "the word count is wrong");
        Cursor cursor = { SpvregInstruction(words[at] & 0xffff), words + at, words + at + 1, words + at + length, 0 };
        if (!cursor.entry) fail(cursor.start, "the opcode is unknown");
        if (SpvregOpHasResult(cursor.entry->number)) printResult(cursor);
        fputs(cursor.entry->name, stdout);
        printOperands(&cursor, cursor.entry, 0);
        if (cursor.next != cursor.end) fail(cursor.next, "the instruction goes on after its last operand");
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
