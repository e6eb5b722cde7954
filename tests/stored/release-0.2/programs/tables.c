/* A user's program on spirv_tables.h, as C and as C++. Its switches name every released member, and
** it reads every public field. Link it with data.c. */

#include "spirv/unified1/spirv.h"
#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <string.h>

static char letterOf(SpvregEncoding encoding) {
    switch (encoding) {
    case SpvregEncodingResultType: return 'T';
    case SpvregEncodingResultId: return 'R';
    case SpvregEncodingId: return 'i';
    case SpvregEncodingInteger:
    case SpvregEncodingFloat:
    case SpvregEncodingString:
    case SpvregEncodingNumber: return 'l';
    case SpvregEncodingSetInstruction:
    case SpvregEncodingCoreInstruction: return 'o';
    case SpvregEncodingValue:
    case SpvregEncodingMask: return 'e';
    case SpvregEncodingComposite: return 'c';
    }
    return '!';
}

static char markOf(SpvregQuantifier quantifier) {
    switch (quantifier) {
    case SpvregQuantifierOne: return ' ';
    case SpvregQuantifierOptional: return '?';
    case SpvregQuantifierVariadic: return '*';
    }
    return '!';
}

static int declaresNumber(SpvregRole role) {
    switch (role) {
    case SpvregRoleIntegerType:
    case SpvregRoleFloatType: return 1;
    case SpvregRoleNone:
    case SpvregRoleImport:
    case SpvregRoleSwitch: break;
    }
    return 0;
}

static int hasShape(const SpvregEntry *entry, const char *shape) {
    for (unsigned index = 0; index < entry->operandCount; ++index) {
        const SpvregOperand *operand = &entry->operands[index];
        if (*shape++ != letterOf(operand->kind->encoding) || *shape++ != markOf(operand->quantifier)) return 0;
    }
    return !*shape;
}

static void findsEveryEntry(const SpvregTable *table) {
    const SpvregTable copy = *table;
    for (size_t index = 0; index < table->count; ++index) {
        const SpvregEntry *entry = &table->entries[index];
        assert(SpvregNumbered(&copy, entry->number) == entry && SpvregNamed(table, entry->name) == entry);
    }
    assert(!SpvregNumbered(table, 0x7fffffff) && !SpvregNamed(table, "no name"));
}

int main(void) {
    const SpvregEntry *dot = SpvregNamed(&SpvregCore.instructions, "OpSDotKHR");
    assert(dot == SpvregInstruction(SpvOpSDot) && hasShape(dot, "T R i i e?") && !SpvregInstruction(9));
    assert(strcmp(dot->printingClass, "Arithmetic") == 0 && strcmp(dot->operands[2].name, "Vector 1") == 0);
    assert(dot->aliasCount > 0 && strcmp(dot->aliases[0], "OpSDotKHR") == 0);
    assert(dot->capabilityCount > 0 && dot->capabilities[0] == SpvCapabilityDotProduct);
    assert(dot->extensionCount > 0 && strcmp(dot->extensions[0], "SPV_KHR_integer_dot_product") == 0);
    assert(dot->version == 0x10600 && !dot->lastVersion && !dot->since && !dot->provisional && !dot->operands[0].since);
    assert(dot->predicates == (SpvregPredicate_HasResult | SpvregPredicate_HasResultType));
    assert(hasShape(SpvregInstruction(SpvOpSwitch), "i i c*") && declaresNumber(SpvregInstruction(SpvOpTypeInt)->role));

    assert(SpvregSatisfies(SpvOpTypeInt, SpvregPredicate_IsType | SpvregPredicate_HasResult));
    assert(SpvregSatisfies(SpvOpNop, SpvregPredicateNone) && !SpvregSatisfies(9, SpvregPredicateNone));
    for (unsigned opcode = 0; opcode < 0x10010; ++opcode) {
        const SpvregEntry *entry = SpvregInstruction(opcode);
        assert(SpvregSatisfies(opcode, entry ? entry->predicates : 0) == (entry != NULL));
        assert(SpvregOpIsType(opcode) == (entry && (entry->predicates & SpvregPredicate_IsType)));
    }
    assert(SpvregOpIsBranch(SpvOpSwitch) && !SpvregOpHasResultType(SpvOpLabel) && SpvregOpIsConstant(SpvOpConstant));

    const SpvregKind *pair = SpvregKindNamed(&SpvregCore, "PairIdRefIdRef");
    assert(pair == &SpvregKinds[pair->id] && pair->baseCount == 2 && strcmp(pair->bases[0]->name, "IdRef") == 0);
    assert(strcmp(SpvregEnumerant(SpvregKind_Dim, SpvDimCube)->name, "Cube") == 0);
    findsEveryEntry(&SpvregCore.instructions);
    for (size_t index = 0; index < SpvregCore.kindCount; ++index) findsEveryEntry(SpvregEnumerants(SpvregCore.kinds[index]->id));
    for (const SpvregGrammar *const *set = SpvregSets; *set; ++set) findsEveryEntry(&(*set)->instructions);
    const SpvregGrammar *debug = SpvregImportedGrammar("OpenCL.DebugInfo.100");
    assert(debug == SpvregSets[SpvregSet_OpenCLDebugInfo100] && strcmp(debug->name, "opencl.debuginfo.100") == 0);
    assert(SpvregEnumerant(SpvregKind_OpenCLDebugInfo100DebugOperation, 4)->operandCount == 2);

    char names[32];
    assert(SpvregFormatMask(SpvregKind_ImageOperands, 0xa, names, sizeof names) == 15 && strcmp(names, "Lod|ConstOffset") == 0);
    assert(SpvregImplies(SpvCapabilityGeometry, SpvCapabilityMatrix) && !SpvregImplies(SpvCapabilityShader, SpvCapabilityShader));
    const SpvregGenerator *tool = SpvregFindGenerator(8);
    assert(tool->id == 8 && strcmp(tool->vendor, "Khronos") == 0 && tool->tool && tool < SpvregGenerators + SpvregGeneratorCount);
    return 0;
}
