/* The functions of spirv_tables.h and the macros of spirv_lists.inc, as a consumer uses them. */

#include "spirv/unified1/spirv.h"
#include "spirv/unified1/spirv_tables.h"

#include <assert.h>
#include <string.h>

/* As X11 does. */
#define None 0L

static const char *dimName(unsigned dim) {
    switch (dim) {
#define SPVREG_ENTRY_Dim(name, number) case number: return #name;
#include "spirv/unified1/spirv_lists.inc"
    default: return "";
    }
}

static unsigned opcodeOfAlias(const char *text) {
#define SPVREG_ALIAS_Op(alias, name, number) if (strcmp(text, #alias) == 0) return number;
#include "spirv/unified1/spirv_lists.inc"
    return 0;
}

#define SPVREG_BEGIN(list) const char *nameOf##list(unsigned value); const char *nameOf##list(unsigned value) { switch (value) {
#define SPVREG_ENTRY(list, name, number) case number: return #name;
#define SPVREG_END(list) default: return ""; } }
#include "spirv/unified1/spirv_lists.inc"

static void lists(void) {
    assert(strcmp(dimName(SpvDim2D), "2D") == 0 && !*dimName(SpvOpIAdd));
    assert(opcodeOfAlias("OpSDotKHR") == SpvOpSDot && opcodeOfAlias("OpSDot") == 0);
    assert(strcmp(nameOfGLSLstd450Instructions(13), "Sin") == 0 && strcmp(nameOfLoopControl(0), "None") == 0);
}

static void masks(void) {
    char text[40];
    assert(SpvregFormatMask(SpvregKind_ImageOperands, 0x4000000a, text, sizeof text) == 26);
    assert(strcmp(text, "Lod|ConstOffset|0x40000000") == 0);
    assert(SpvregFormatMask(SpvregKind_ImageOperands, 0, text, sizeof text) == 4 && strcmp(text, "None") == 0);
    memset(text, 'x', sizeof text);
    assert(SpvregFormatMask(SpvregKind_ImageOperands, 0xa, text, 5) == 15 && strcmp(text, "Lod|") == 0 && text[5] == 'x');
    assert(SpvregFormatMask(SpvregKind_ImageOperands, 0xa, NULL, 0) == 15);
}

static void predicates(void) {
    assert(SpvregOpIsType(SpvOpTypeVmeImageINTEL) && !SpvregOpIsType(SpvOpRayQueryGetIntersectionTypeKHR));
    assert(SpvregOpIsConstant(SpvOpConstantPipeStorage) && !SpvregOpIsConstant(SpvOpUndef));
    assert(SpvregOpIsBlockTerminator(SpvOpEmitMeshTasksEXT) && !SpvregOpIsBlockTerminator(SpvOpTerminateRayNV));
    assert(SpvregOpIsBranch(SpvOpSwitch) && !SpvregOpIsBranch(SpvOpReturn));
    assert(SpvregOpHasResult(SpvOpLabel) && !SpvregOpHasResultType(SpvOpLabel) && SpvregOpHasResultType(SpvOpIAdd));
    assert(!SpvregOpHasResult(SpvOpStore) && !SpvregOpHasResult(9));
}

int main(void) {
    const SpvregGrammar *reflection = SpvregImportedGrammar("NonSemantic.ClspvReflection.5");
    const SpvregEntry *kernel = SpvregNamed(&reflection->instructions, "Kernel");
    assert(kernel->since == 0 && kernel->operands[1].since == 0 && kernel->operands[2].since == 5);
    assert(SpvregNamed(&reflection->instructions, "ArgumentStorageTexelBuffer")->since == 4);
    assert(!SpvregImportedGrammar("NonSemantic.Shader.DebugInfo.200") && !SpvregImportedGrammar("GLSL.std.45"));
    assert(SpvregImplies(SpvCapabilityGeometry, SpvCapabilityMatrix));
    assert(!SpvregImplies(SpvCapabilityMatrix, SpvCapabilityGeometry) && !SpvregImplies(0x7fffffff, 0));
    assert(!SpvregFindGenerator(0xffff) && !SpvregFindGenerator(0xffffffff));
    lists();
    masks();
    predicates();
    return 0;
}
