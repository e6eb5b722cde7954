/* Prints all of spirv_tables.h and spirv_lists.inc as JSON, one value a line. It is C and C++, and
** finds every entry by each look-up on the way. The data comes from another file. */

#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <stdio.h>

static void printText(const char *text) {
    if (!text) {
        printf("null,");
        return;
    }
    putchar('"');
    for (; *text; ++text) {
        if (*text == '"' || *text == '\\' || (*text > 0 && *text < ' ')) printf("\\u%04x", (unsigned)*text);
        else putchar(*text);
    }
    printf("\",");
}

/* Each list ends with a filler, which spares the last comma. */
static void endList(void) { printf("null],"); }

static void printTexts(const char *const *texts, unsigned count) {
    putchar('[');
    for (unsigned index = 0; index < count; ++index) printText(texts[index]);
    endList();
}

static void printEntry(const SpvregGrammar *grammar, const char *kind, const SpvregEntry *entry) {
    printf("[\"entry\",\"%s\",\"%s\",\"%s\",%u,", grammar->name, kind, entry->name, entry->number);
    printText(entry->printingClass);
    printTexts(entry->aliases, entry->aliasCount);
    printTexts(entry->extensions, entry->extensionCount);
    putchar('[');
    for (unsigned index = 0; index < entry->capabilityCount; ++index) {
        printText(SpvregEnumerant(SpvregKind_Capability, entry->capabilities[index])->name);
    }
    endList();
    putchar('[');
    for (unsigned index = 0; index < entry->operandCount; ++index) {
        const SpvregOperand *operand = &entry->operands[index];
        const SpvregKind *own = SpvregKindNamed(grammar, operand->kind->name);
        const char *const symbols[] = { NULL, "?", "*" };
        assert(operand->kind == (own ? own : SpvregKindNamed(&SpvregCore, operand->kind->name)));
        printText(operand->kind->name);
        printText(symbols[operand->quantifier]);
        printText(operand->name);
    }
    endList();
    printf("%u,%u,%u]\n", entry->version, entry->lastVersion, entry->provisional);
}

static void printTable(const SpvregGrammar *grammar, const char *kind, const SpvregTable *table) {
    size_t small = 0, found = 0;
    for (size_t index = 0; index < table->count; ++index) {
        const SpvregEntry *entry = &table->entries[index];
        assert(SpvregNumbered(table, entry->number) == entry && SpvregNamed(table, entry->name) == entry);
        for (unsigned alias = 0; alias < entry->aliasCount; ++alias) {
            assert(SpvregNamed(table, entry->aliases[alias]) == entry);
        }
        small += entry->number < 70000;
        printEntry(grammar, kind, entry);
    }
    for (unsigned number = 0; number < 70000; ++number) found += SpvregNumbered(table, number) != NULL;
    assert(found == small && !SpvregNumbered(table, 0xffffffffu) && !SpvregNamed(table, ""));
}

static void printGrammar(const SpvregGrammar *grammar) {
    printTable(grammar, "", &grammar->instructions);
    for (size_t index = 0; index < grammar->kindCount; ++index) {
        const SpvregKind *kind = grammar->kinds[index];
        assert(SpvregKindNamed(grammar, kind->name) == kind && &SpvregKinds[kind->id] == kind);
        printf("[\"kind\",\"%s\",\"%s\",[", grammar->name, kind->name);
        for (size_t base = 0; base < kind->baseCount; ++base) printText(kind->bases[base]->name);
        printf("null]]\n");
        printTable(grammar, kind->name, &kind->enumerants);
    }
    assert(!SpvregKindNamed(grammar, "no kind"));
}

static void printLists(void) {
#define SPVREG_ENTRY(list, name, number) printf("[\"listed\",\"" #list "\",\"" #name "\",%u]\n", number##u);
#define SPVREG_ALIAS(list, alias, name, number) printf("[\"alias\",\"" #list "\",\"" #alias "\",\"" #name "\",%u]\n", number##u);
#define SPVREG_OP(stem, opcode) puts("[\"op\",\"" #stem "\"," #opcode "]");
#define SPVREG_IMPLIES(capability, implied) puts("[\"implies\",\"" #capability "\",\"" #implied "\"]");
#define SPVREG_EXTENSION(extension) puts("[\"extension\",\"" #extension "\"]");
#define SPVREG_PROVIDES(extension, list, name, number) puts("[\"provides\",\"" #extension "\",\"" #list "\",\"" #name "\"]");
#include "spirv/unified1/spirv_lists.inc"
}

int main(void) {
    printGrammar(&SpvregCore);
    for (const SpvregGrammar *const *set = SpvregSets; *set; ++set) printGrammar(*set);
    for (size_t index = 0; index < SpvregGeneratorCount; ++index) {
        const SpvregGenerator *generator = &SpvregGenerators[index];
        assert(SpvregFindGenerator(generator->id) == generator);
        printf("[\"generator\",");
        printText(generator->vendor);
        printText(generator->tool);
        printf("%u]\n", generator->id);
    }
    printLists();
    return 0;
}
